// The pages that `wuzi review --html` and `wuzi report --html` write.

import { mkdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { wuzi } from "./native";
import { expect, test } from "./user";

test("a review's page opens on the move that lost, and shows the better line", async ({ page, trouble: _ }, info) => {
  mkdirSync(info.outputDir, { recursive: true });
  const file = info.outputPath("review.html");
  const game = "(;SZ[15]RU[freestyle]AB[fa][ga][ha]AW[hh][ij]PL[W];W[ao];B[ia];W[ja];B[ea])";
  wuzi(["review", "-", "--origin", "bottom", "--nodes", "3000", "--html", file], game);
  await page.goto(pathToFileURL(file).href);
  await expect(page.locator("#detail")).toContainText(/Move 1: white a1.*it allows an open four at [ei]15/s);
  await expect(page.locator("#board .stone")).toHaveCount(6);
  await page.keyboard.press("b");
  await expect(page.locator(".ghosts .stone").first()).toBeVisible();
  await page.keyboard.press("End");
  await expect(page.locator("#board .winning")).toHaveCount(5);
  await expect(page.locator("#detail")).toContainText("The game ends: black wins (five in a row).");
  await page.locator("#board .stone").nth(6).click({ force: true });
  await expect(page.locator("#heading")).toHaveText("Move 2: black i15");
});

test("a tournament's page steps through its games on a phone", async ({ page, trouble: _ }, info) => {
  mkdirSync(info.outputDir, { recursive: true });
  const [folder, file] = [info.outputPath("cup"), info.outputPath("cup.html")];
  wuzi(["match", "random", "easy", "--games", "2", "--size", "9", "--out", folder]);
  wuzi(["report", folder, "--html", file]);
  await page.setViewportSize({ width: 320, height: 568 });
  await page.goto(pathToFileURL(file).href);
  await page.locator("#list button").nth(1).click();
  await expect(page.locator("#title")).toContainText("Game 2");
  await page.getByRole("button", { name: "Start" }).click();
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#board .stone")).toHaveCount(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  const [, black, result, white] = await Promise.all(
    (await page.locator("#list button").first().locator("span").all()).map((it) => it.boundingBox()),
  );
  expect(Math.min(result.x - black.x - black.width, white.x - result.x - result.width)).toBeGreaterThan(4);
});
