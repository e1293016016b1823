// Draws the home screen's icons from icon.svg. They are committed, so that the build needs no browser.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromiumPath, ICON_SIZES, inRepository } from "./paths";

// The phone rounds the corners itself.
const icon = readFileSync(inRepository("web/src/style/icon.svg"), "utf8").replace(/ rx="\d+"/, "");
const browser = await chromium.launch({ executablePath: chromiumPath() });
for (const size of ICON_SIZES) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin: 0; display: grid">${icon}`);
  await page.screenshot({ path: inRepository(`web/src/style/icon-${size}.png`) });
}
await browser.close();
