import { SITE } from "../tools/paths";
import { host } from "./host";
import { expect, test, User } from "./user";

const STUDY = `(;RU[renju]PB[${"W".repeat(200)}];B[hh];W[aa];B[ih];W[ac];B[jh];W[ae];B[kh]C[A four])`;

/** What is wrong with the screen: anything too wide, and any control that shows but is under something else. */
function faults() {
  const boxes = [...document.querySelectorAll("html, header, .cards, dialog, .contents")];
  const tooWide = boxes.filter((it) => it.scrollWidth > Math.min(innerWidth, it.clientWidth));
  const scope = document.querySelector("dialog") ?? document;
  const covered = [...scope.querySelectorAll("button, select, textarea")].filter((control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const frame = (control.closest(".cards, .contents, .notices") ?? document.body).getBoundingClientRect();
    const middle = y + height / 2;
    const shows = width > 0 && middle > frame.top + 1 && middle < frame.bottom - 1;
    const inTree = control.closest(".tree");
    return shows && !inTree && !control.contains(document.elementFromPoint(x + width / 2, middle));
  });
  return [...tooWide, ...covered].map((it) => it.outerHTML.slice(0, 80));
}

for (const [width, height, locale] of [
  [320, 568, "en"],
  [320, 568, "zh"],
  [360, 640, "en"],
  [750, 342, "en"],
] as const) {
  test.describe(`at ${width}x${height} in ${locale}`, () => {
    test.use({ viewport: { width, height }, hasTouch: true, isMobile: true, locale });

    test("nothing is too wide or covers a control, and the board, arrows and comment show together", async ({
      user,
      page,
    }) => {
      await user.visit(`?nodes=1000#${new URLSearchParams({ v: "1", sgf: STUDY })}`);
      for (const part of [".board", ".bar", ".comment"])
        await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
      await expect(page.getByRole("note")).toHaveText("A four");
      await user.cell("h8").tap();
      await user.cell("o1").tap();
      await expect(user.alert).toBeInViewport();
      await expect(page.locator(".slot button")).toBeInViewport({ ratio: 0.99 });
      for (const [index, part] of [
        [1, ".lines button"],
        [2, ".graph"],
        [0, ".players"],
      ] as const) {
        await page.locator(".tabs button").nth(index).click();
        await expect(page.locator(part).first()).toBeVisible();
        expect(await page.evaluate(faults)).toEqual([]);
      }
      for (const button of await page.locator("header > button").all()) {
        await button.click();
        expect(await page.evaluate(faults)).toEqual([]);
        await page.keyboard.press("Escape");
      }
    });
  });
}

test.describe("with a finger", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a double tap does one thing, but the arrows count every tap", async ({ user, page }) => {
    const doubleTap = async (name: string) => {
      const { x, y, width, height } = await user.button(name).boundingBox();
      // Sent together, so that a busy machine cannot make two slow taps of them.
      const session = await page.context().newCDPSession(page);
      const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
      const timestamp = Date.now() / 1000;
      for (const [index, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
        const event = { type, touchPoints: index % 2 ? [] : touchPoints, timestamp: timestamp + 0.05 * index };
        await session.send("Input.dispatchTouchEvent", event);
      }
    };
    await user.visit();
    await user.newGame({ "You play": "both" });
    await user.tap("h8 a1 i8 a2 j8 a3 k8 a4");
    await doubleTap("Undo");
    await expect(user.stones).toHaveCount(7);
    await user.tap("a4");
    await user.cell("l8").tap();
    await doubleTap("Place at l8");
    await user.sees("Black wins with five in a row.");
    await user.tab("Analyse");
    await doubleTap("Back");
    await expect(user.stones).toHaveCount(7);
  });
});

test("the hosted page can be installed, works offline, and updates without losing a game", async ({ page }) => {
  let isUpdated = false;
  const server = await host(SITE, (name, read) => {
    if (!isUpdated || name.endsWith("png")) return read();
    const [old, fresh] = name.endsWith("js") ? [/[0-9a-f]{64}/, "second"] : ["<head>", '<head><meta name="second">'];
    return `${read()}`.replace(old, fresh);
  });
  const user = new User(page);
  await page.goto(`${server.url}?nodes=1000`);
  await user.playOneOf(["h8"]);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  isUpdated = true;
  await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
  await user.sees("A new version is ready");
  server.close();
  await page.goto(`${server.url}index.html?nodes=2000`);
  await expect(page.locator("meta[name=second]")).toHaveCount(1);
  await expect(user.stones).toHaveCount(2);
  await user.playOneOf(["a1"]);
  await expect(user.stones).toHaveCount(4);
  expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
});
