// Photographs every screen at each size, in both themes and languages, to be looked through after a change of layout.
// It writes one sheet for each into target/web/screens.
//
//   npm run screens [-- FILTER]     such as 320x568 or zh-dark

import { mkdirSync } from "node:fs";
import { chromium, type Page } from "@playwright/test";
import { WORDS } from "../src/words";
import type { Words } from "../src/words/en";
import { chromiumPath, inRepository, PAGE_URL } from "./paths";

const SIZES = [
  { width: 320, height: 568, columns: 6 },
  { width: 360, height: 640, columns: 6 },
  { width: 750, height: 342, columns: 3 },
  { width: 1280, height: 760, columns: 3 },
];
const STUDY =
  "(;RU[renju]PB[Ann]PW[Bo]DT[2024-05-01];B[hh];W[ig];B[fj]C[A comment that is long enough to need a second line on a phone.]" +
  "LB[gh:A][if:B][hi:C](;W[gh])(;W[jg])(;W[hj]))";
const FILE = `${STUDY}(;PB[Cy]PW[Di]RE[W+R];B[hh];W[ii])(;B[hh];W[hh])`;

async function tour(page: Page, say: Words, shoot: () => Promise<void>): Promise<void> {
  const press = (name: string) => page.getByRole("button", { name, exact: true }).last().dispatchEvent("click");
  const cell = (point: string) => page.locator(`[data-point=${point}]`);
  const see = async (selector: string) => {
    await page.locator(selector).first().waitFor();
    await shoot();
  };
  const dialog = async (name: string) => {
    await press(name);
    await see("dialog");
    await page.keyboard.press("Escape");
  };
  const start = async (opening: string, rule: string) => {
    await press(say.newGame);
    for (const [name, value] of [
      [say.seat, "both"],
      [say.openingRule, opening],
      [say.rule, rule],
    ] as const) {
      await page.getByRole("combobox", { name, exact: true }).selectOption(value);
    }
  };
  const play = async (points: string) => {
    for (const point of points.split(" ")) await cell(point).dispatchEvent("click");
  };

  await cell("h8").tap();
  await see(".slot button");
  await start("swap2", "standard");
  await see("dialog");
  await press(say.start);
  await play("h8 i9 j7");
  await see(".guide");
  await start("null", "renju");
  await press(say.start);
  await play("f8 a1 g8 f7 h6 g9 h7 i6 h8");
  await see(".ruling");
  await play("e8 a3 d8 a5 c8");
  await see(".winning");
  await press(say.reviewGame);
  await see(".graph");
  await press(say.tryAgain);
  await play("k10");
  await page.getByRole("button", { name: say.showWhy, disabled: false }).dispatchEvent("click");
  await see(".ghosts");

  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, FILE);
  await see(".games li");
  await page.locator(".game").nth(1).dispatchEvent("click");
  await see(".guide");
  await press(say.backToList(3));
  await page.locator(".game").first().dispatchEvent("click");
  await page.locator("dialog").waitFor({ state: "hidden" });
  await page.locator("header").getByRole("button", { name: say.tabs.analyse }).dispatchEvent("click");
  await press(say.directions.back);
  await see(".lines[aria-busy=false] button");
  await page.locator(".cards").evaluate((cards) => cards.scrollTo(0, cards.scrollHeight));
  await shoot();
  await page.locator(".cards").evaluate((cards) => cards.scrollTo(0, 0));
  await press(say.findWin);
  await see("[role=alert], .guide");
  await press(say.setUp);
  await shoot();
  await press(say.done);
  await dialog(say.playOn);
  await press(say.games);
  await see(".games li");
  await page.keyboard.press("Escape");
  for (const name of [say.open, say.save, say.settings]) await dialog(name);
}

const folder = inRepository("target/web/screens");
mkdirSync(folder, { recursive: true });
const browser = await chromium.launch({ executablePath: chromiumPath() });
for (const { width, height, columns } of SIZES) {
  for (const [locale, say] of Object.entries(WORDS)) {
    for (const colorScheme of ["light", "dark"] as const) {
      const name = `${width}x${height}-${locale}-${colorScheme}`;
      if (!new RegExp(process.argv[2] ?? "").test(name)) continue;
      const options = { viewport: { width, height }, locale, colorScheme, hasTouch: true, isMobile: width < 1000 };
      const page = await browser.newPage({ ...options, reducedMotion: "reduce" });
      await page.goto(`${PAGE_URL}?seed=1&nodes=2000`);
      const pictures: string[] = [];
      await tour(page, say, async () => {
        const picture = await page.screenshot({ type: "jpeg" });
        pictures.push(`<img width="100%" src="data:image/jpeg;base64,${picture.toString("base64")}">`);
      });
      await page.close();
      const sheet = await browser.newPage({ viewport: { width: 2000, height: 100 } });
      const style = `margin: 0; background: grey; display: grid; gap: 6px; grid: auto / repeat(${columns}, 1fr)`;
      await sheet.setContent(`<body style="${style}">${pictures.join("")}`);
      await sheet.screenshot({ path: `${folder}/${name}.png`, fullPage: true });
      await sheet.close();
    }
  }
}
await browser.close();
