// The page in Chromium beside `wuzi bench`: speed, the time to the first move, Stop, and memory.
//
//   npm run bench [-- PROGRAM]     by default target/release/wuzi

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "@playwright/test";
import type { Analysis } from "wuzi/core";
import { chromiumPath, inRepository, PAGE_URL } from "./paths";
import { median, timeToFirstMove } from "./timing";

const DEPTH = Number(process.env.DEPTH ?? 16);
const ROUNDS = 3;
const STOPS = 20;
const LONG_ANALYSIS_MS = 15_000;

interface Search {
  link: string;
  nodes: number;
}

/** What the page and its worker said to each other, in the page's own time. */
declare const spied: { results: Analysis[]; idleAt: number[] };
const SPY = `
  localStorage["wuzi.settings"] ??= '{"version":1,"lines":1}';
  window.spied = { results: [], idleAt: [] };
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        if (data.update?.state === "done") spied.results.push(data.update.answer.value);
        if (data === "idle") spied.idleAt.push(performance.now());
      });
    }
  };`;

function native(): { searches: Search[]; speed: number } {
  const program = process.argv[2] ?? inRepository("target/release/wuzi");
  const lines = execFileSync(program, ["bench", "--depth", `${DEPTH}`], { encoding: "utf8" })
    .trim()
    .split("\n");
  const speed = Number(/(\d+) nodes\/s/.exec(lines.pop() ?? "")?.[1]);
  const search = (line: string): Search => {
    const [rule, size, , , nodes, moves = ""] = line.split(/\s+/);
    const fromBottom = moves.replace(/\d+/g, (row) => String(Number(size) + 1 - Number(row)));
    return { link: `#v=1&rule=${rule}&size=${size}&moves=${fromBottom}`, nodes: Number(nodes) };
  };
  return { searches: lines.map(search), speed };
}

const browser = await chromium.launch({ executablePath: chromiumPath() });

async function withPage<T>(address: string, use: (page: Page) => Promise<T>): Promise<T> {
  const page = await browser.newPage({ locale: "en" });
  await page.addInitScript(SPY);
  await page.goto(PAGE_URL + address);
  await page.waitForSelector("[role=grid]");
  return use(page).finally(() => page.close());
}

async function speedOfPage(page: Page, searches: Search[]): Promise<number> {
  for (const [index, { link }] of searches.entries()) {
    await page.evaluate((hash) => location.assign(hash), link);
    await page.waitForFunction((count) => spied.results.length > count, index, { polling: 100 });
  }
  const results = await page.evaluate(() => spied.results);
  if (results.some(({ nodes }, index) => nodes !== searches[index]?.nodes)) {
    throw new Error("the page and the program search differently: build both from the same source");
  }
  const total = (key: "nodes" | "ms") => results.reduce((sum, result) => sum + result[key], 0);
  return (1000 * total("nodes")) / total("ms");
}

/** From a click on Stop until the worker has left its search. */
async function slowestStop(page: Page): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < STOPS; round++) {
    await sleep(200 + 7 * round);
    const [clickedAt, count] = await page.getByRole("button", { name: "Stop" }).evaluate((button: HTMLElement) => {
      const before = [performance.now(), spied.idleAt.length] as const;
      button.click();
      return before;
    });
    const idleAt = await page.waitForFunction((index) => spied.idleAt[index], count);
    times.push(Number(await idleAt.jsonValue()) - clickedAt);
    await page.locator(".panel").getByRole("button", { name: "Analyse", exact: true }).click();
  }
  return Math.max(...times);
}

/** The page's process with its worker, counting its share of what Chromium's processes share. Linux only. */
async function megabytes(): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const sizes = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))?.[1]));
  return (Math.max(...sizes) * 1024) / 1e6;
}

const rounds: { program: number; page: number; firstMove: number }[] = [];
for (let round = 0; round < ROUNDS; round++) {
  const { searches, speed } = native();
  const page = await withPage(`?depth=${DEPTH}`, (opened) => speedOfPage(opened, searches));
  rounds.push({ program: speed, page, firstMove: await timeToFirstMove(browser) });
}
const [program, page] = [median(rounds.map((it) => it.program)), median(rounds.map((it) => it.page))];
console.log(`native      ${program.toFixed(0)} nodes/s`);
console.log(`page        ${page.toFixed(0)} nodes/s, ${((100 * page) / program).toFixed(0)}% of native`);
console.log(`first move  ${median(rounds.map((it) => it.firstMove)).toFixed(0)} ms after opening`);

await withPage("#v=1&rule=renju&size=15&moves=h8i9f6", async (opened) => {
  await sleep(LONG_ANALYSIS_MS);
  console.log(`memory      ${(await megabytes()).toFixed(0)} MB after ${LONG_ANALYSIS_MS / 1000} s of analysis`);
  console.log(`Stop        ${(await slowestStop(opened)).toFixed(0)} ms, the slowest of ${STOPS}`);
});
await browser.close();
