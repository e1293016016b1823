// A game, an analysis and a reload in the browsers that Playwright cannot drive as they are installed.
// Each opens a page of the same host, which holds the real page in a frame, uses it, and reports back.

import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { onPath, SITE } from "../tools/paths";
import { host } from "./host";

async function usePage() {
  const frame = document.querySelector("iframe");
  const all = (selector: string) => [...(frame.contentDocument?.querySelectorAll(selector) ?? [])] as HTMLElement[];
  const until = async (what: string, isSo: () => unknown) => {
    for (let tries = 0; !isSo(); tries++) {
      if (tries > 600) throw new Error(`no ${what}: ${all(".splash, .panel").map((it) => it.textContent)}`);
      await new Promise((done) => setTimeout(done, 100));
    }
  };
  const says = (pattern: RegExp) => all(".panel").some((panel) => pattern.test(panel.textContent));
  const stones = () => all("[role=gridcell][aria-label*=stone]").length;

  await until("board", () => says(/Your turn/));
  while (!says(/wins/)) {
    const before = stones();
    all("[role=gridcell].open")[3 * before].click();
    await until("reply", () => stones() === before + 2);
  }
  const played = stones();
  all(".tabs button")[1].click();
  await until("analysis board", () => all("[aria-label='To the start']").length);
  all("[aria-label='To the start']")[0].click();
  await until("analysis", () => says(/Depth \d/));
  all(".tabs button")[0].click();
  await until("game", () => says(/Play again/));
  await new Promise((loaded) => {
    frame.onload = loaded;
    frame.contentWindow.location.reload();
  });
  await until("game after the reload", () => says(/White wins/) && stones() === played);
  all("[aria-label='My games']")[0].click();
  await until("list", () => all(".games li").length === 1);
  return (
    all("[role=alert]")
      .map((alert) => alert.textContent)
      .join() || "passed"
  );
}

const DRIVER = `<iframe src="./?seed=1&nodes=5000" width="1000" height="700"></iframe>
<script>
  localStorage["wuzi.settings"] = '{"version":1,"language":"en"}';
  (${usePage})().catch(String).then((result) => fetch("result/" + encodeURIComponent(result)));
</script>`;

const firefox = onPath("firefox-esr", "firefox");
const webKit = (existsSync("/usr/lib") ? readdirSync("/usr/lib") : [])
  .flatMap((system) => ["4.1", "4.0"].map((version) => `/usr/lib/${system}/webkit2gtk-${version}/MiniBrowser`))
  .find(existsSync);

const BROWSERS = {
  Firefox: firefox && ((home: string) => [firefox, "--headless", "--no-remote", "--profile", home]),
  WebKit: webKit && onPath("xvfb-run") && (() => ["xvfb-run", "--auto-servernum", webKit]),
};

for (const [name, command] of Object.entries(BROWSERS)) {
  test(`a game, an analysis and a reload run in ${name}`, async () => {
    test.skip(!command, `${name} is not installed`);
    const home = test.info().outputPath("home");
    mkdirSync(home, { recursive: true });
    let result: string | undefined;
    const server = await host(SITE, (file, read) => {
      if (file.startsWith("result/")) result = decodeURIComponent(file.slice("result/".length));
      return file === "driver.html" ? DRIVER : read();
    });
    const [program, ...args] = command(home);
    const options = { env: { ...process.env, HOME: home }, detached: true, stdio: "ignore" } as const;
    const browser = spawn(program, [...args, `${server.url}driver.html`], options);
    try {
      await expect.poll(() => result, { timeout: 100_000 }).toBeDefined();
      expect(result).toBe("passed");
    } finally {
      process.kill(-browser.pid);
      server.close();
    }
  });
}
