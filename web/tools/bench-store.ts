// The page in Chromium with much stored: 2,000 games, and a library of 100,000 nodes.

import { chromium, type Page } from "@playwright/test";
import { chromiumPath, PAGE_URL } from "./paths";
import { median, timeToFirstMove } from "./timing";

const ROUNDS = 5;
const STORED_GAMES = 2000;

const browser = await chromium.launch({ executablePath: chromiumPath() });

async function drop(page: Page, sgf: string): Promise<void> {
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "games.sgf"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, sgf);
}

/** From a click on a button to the frame after the one in which `selector` matches. */
function timeOfClick(page: Page, label: string, selector = "body"): Promise<number> {
  return page.evaluate<number>(`(async () => {
    const start = performance.now();
    document.querySelector('[aria-label="${label}"]').click();
    do await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    while (!document.querySelector("${selector}"));
    return performance.now() - start;
  })()`);
}

/** The first move and the list with many games stored, and a step in a stored library of 100,000 nodes. */
async function withLargeStore(): Promise<void> {
  const context = await browser.newContext({ locale: "en" });
  const page = await context.newPage();
  await page.goto(PAGE_URL);
  await page.waitForSelector("[role=grid]");
  const letters = [..."abcdefghijklmno"];
  const points = letters.flatMap((x) => letters.map((y) => x + y));
  const moves = points.slice(0, 40).map((point, index) => `;${"BW"[index % 2]}[${point}]`);
  await drop(
    page,
    Array.from({ length: STORED_GAMES }, (_, index) => `(;RU[standard]PB[${index}]${moves.join("")})`).join(""),
  );
  await page.getByRole("button", { name: "Add all" }).click();
  await page
    .getByRole("button", { name: `of ${STORED_GAMES.toLocaleString("en")})` })
    .and(page.locator("[aria-label='My games'] *"))
    .waitFor();
  await page.keyboard.press("Escape");
  const empty: number[] = [];
  const [opening, listing]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    empty.push(await timeToFirstMove(browser));
    opening.push(await timeToFirstMove(context));
    await page.evaluate("localStorage.clear()");
    listing.push(await timeOfClick(page, "My games", ".games li"));
    await page.keyboard.press("Escape");
  }
  console.log(`no games    first move ${median(empty).toFixed(0)} ms`);
  console.log(
    `${STORED_GAMES} games  first move ${median(opening).toFixed(0)} ms, list ${median(listing).toFixed(0)} ms`,
  );

  const replies = points
    .slice(113, 213)
    .map((point) => `(;B[${point}];W[oo];B[on];W[om];B[ol];W[ok];B[oj];W[oi];B[oh];W[og])`);
  const variations = points.slice(0, 100).map((point) => `(;W[${point}]${replies.join("")})`);
  await drop(page, `(;RU[renju];B[hh]${variations.join("")})`);
  await page.getByText("This tree is large").waitFor();
  await page.reload();
  await page.getByText("This tree is large").waitFor();
  const steps: number[] = [];
  for (let step = 0; step < 11; step++) steps.push(await timeOfClick(page, "Back"));
  console.log(`library     ${median(steps).toFixed(0)} ms a step in 100,000 nodes, with the engine running`);
  await context.close();
}

await withLargeStore();
await browser.close();
