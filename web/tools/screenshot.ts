// Makes docs/web.jpg: an analysis on a desktop, beside a review on a Chinese phone.

import { type BrowserContextOptions, chromium, type Page } from "@playwright/test";
import { chromiumPath, inRepository, PAGE_URL } from "./paths";

const OPENING = "h8i9f6g9h9h10j8i8i7h6";
const GAME = "h8i9j9i7i8g8j8k8j7j10j6j5k7h10l6m5k6i6l5m4l7";

const browser = await chromium.launch({ executablePath: chromiumPath() });

async function picture(options: BrowserContextOptions, address: string, pose: (page: Page) => Promise<unknown>) {
  const page = await browser.newPage({ ...options, reducedMotion: "reduce" });
  page.setDefaultTimeout(120_000);
  await page.goto(PAGE_URL + address);
  await pose(page);
  const png = await page.screenshot({ animations: "disabled" });
  await page.close();
  return `<img src="data:image/png;base64,${png.toString("base64")}">`;
}

const desktop = await picture(
  { viewport: { width: 1120, height: 730 }, locale: "en" },
  `?depth=16#v=1&rule=renju&size=15&moves=${OPENING}`,
  (page) => page.getByText("Depth 16").waitFor(),
);
const phone = await picture(
  { viewport: { width: 360, height: 730 }, locale: "zh-CN", colorScheme: "dark" },
  `#v=1&rule=freestyle&size=15&moves=${GAME}`,
  async (page) => {
    for (const name of ["复盘", "查看原因"]) await page.getByRole("button", { name }).click();
  },
);
const sheet = await browser.newPage({ viewport: { width: 1480, height: 730 } });
await sheet.setContent(`<body style="margin: 0; display: flex">${desktop}${phone}`);
await sheet.screenshot({ path: inRepository("docs/web.jpg"), quality: 88 });
await browser.close();
