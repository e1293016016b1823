import { expect, test } from "./user";

test.describe("on a Chinese phone in the dark", () => {
  test.use({
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
    locale: "zh-CN",
    colorScheme: "dark",
  });

  test("a tap aims, and only a second places the stone", async ({ user, page }) => {
    await user.visit();
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
    await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
    await user.cell("g8").tap();
    await user.cell("o1").tap();
    await expect(user.button("落子于 o1")).toBeVisible();
    await expect(user.cells("黑子")).toHaveCount(0);
    await user.cell("o1").tap();
    await expect(user.cells("白子")).toHaveCount(1);
    await user.cell("a15").tap();
    await user.button("落子于 a15").tap();
    expect(await user.points("黑子")).toEqual(["a15", "o1"]);

    // The stone is drawn under the finger.
    const [cell, stone] = [await user.cell("o1").boundingBox(), await page.locator(".stone").first().boundingBox()];
    expect(Math.hypot(cell.x - stone.x, cell.y - stone.y)).toBeLessThan(2);
  });
});

test("a game is played and stepped through by keyboard alone", async ({ user, page }) => {
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await user.visit();
  await keys(...Array(8).fill("Tab"));
  await expect(user.cell("h8")).toBeFocused();
  await keys("ArrowUp", "ArrowRight", "Enter");
  await expect(user.stones).toHaveCount(2);
  expect(await user.points("black stone")).toEqual(["i9"]);
  await expect(page.locator("body > [aria-live].unseen")).toHaveText(`White ${await user.points("white stone")}.`);

  await keys("Shift+Tab", "Enter");
  await expect(page.getByRole("dialog", { name: "Settings" })).toBeVisible();
  await keys("Escape");
  await expect(user.button("Settings")).toBeFocused();
  await keys(...Array(5).fill("Shift+Tab"), "Enter", "ArrowLeft");
  await expect(user.stones).toHaveCount(1);
  await keys(...Array(6).fill("Tab"), "Home", " ", "PageUp", "PageDown", "Tab", "ArrowDown");
  expect(await user.points("white stone")).toEqual(["a9"]);
});

test("row 1 is at the bottom until it is switched, and settings are kept", async ({ user, page }) => {
  await user.visit();
  await expect(page.getByRole("gridcell").first()).toHaveAccessibleName("a15");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
  await user.tab("Settings");
  await user.choose({ "Row 1": "top", Theme: "dark", Language: "zh" });
  await page.reload();
  await expect(page.getByRole("gridcell").first()).toHaveAccessibleName("a1");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await user.sees("轮到你了");
});
