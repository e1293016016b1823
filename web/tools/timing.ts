import type { Page } from "@playwright/test";
import { PAGE_URL } from "./paths";

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** From the start of loading to the frame after a click that is made as soon as there is a board. */
export async function timeToFirstMove(host: { newPage(): Promise<Page> }): Promise<number> {
  const page = await host.newPage();
  await page.addInitScript(`
    window.firstMove = new Promise((resolve) => new MutationObserver(() => {
      if (document.querySelector(".stone")) requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      else document.querySelector('[data-point="h8"]')?.click();
    }).observe(document, { childList: true, subtree: true }));`);
  await page.goto(PAGE_URL);
  return page.evaluate<number>("firstMove").finally(() => page.close());
}
