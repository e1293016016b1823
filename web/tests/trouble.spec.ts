import { PAGE_URL } from "../tools/paths";
import { expect, test } from "./user";

/** Gives the first `count` workers this script in place of their own. */
function spoilWorkers(page, count: number, script: string) {
  return page.addInitScript(
    ([count, script]) => {
      window.Worker = class extends Worker {
        constructor(url) {
          super(count-- > 0 ? URL.createObjectURL(new Blob([script])) : url);
        }
      };
    },
    [count, script],
  );
}

test("a worker that dies is replaced, and the move is made", async ({ user, page }) => {
  await spoilWorkers(page, 1, "onmessage = () => { throw new Error('out of memory') }");
  await user.visit();
  await user.playOneOf(["h8"]);
  await expect(user.alert).toContainText(/The engine stopped \(.*out of memory\)/);
  await expect(user.stones).toHaveCount(2);
});

test("workers that stay silent are given up, and the user can try once more", async ({ user, page }) => {
  await page.clock.install();
  await spoilWorkers(page, 2, "");
  await user.visit();
  await user.tap("h8");
  await page.clock.runFor(60_000);
  await user.sees("wuzi could not move.");
  await expect(user.alert).toContainText("it does not answer");
  await user.press("Try once more");
  await expect(user.stones).toHaveCount(2);
});

test("a crash of the library on the page's own thread loses no move", async ({ user, page }) => {
  await page.addInitScript(() => {
    const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Instance.prototype, "exports");
    Object.defineProperty(WebAssembly.Instance.prototype, "exports", {
      get() {
        const exports = get.call(this);
        let isBroken = false;
        const document_edit = (...values) => {
          [isBroken, window.crashes] = [isBroken || window.crashes, false];
          if (isBroken) throw new WebAssembly.RuntimeError("unreachable");
          return exports.document_edit(...values);
        };
        return { ...exports, document_edit };
      },
    });
  });
  await user.visit();
  await user.playOneOf(["h8"]);
  await page.evaluate("window.crashes = true");
  await user.tap("a1");
  await expect(user.alert).toHaveText("That failed: unreachable");
  await user.playOneOf(["a1"]);
  await expect(user.stones).toHaveCount(4);
});

test("a bad seed is reported", async ({ user }) => {
  await user.visit("?seed=-1");
  await expect(user.alert).toContainText('"seed" is ignored');
});

test("a browser without WebAssembly is told what it lacks", async ({ user, page }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(PAGE_URL);
  await expect(user.alert).toContainText("It needs WebAssembly with SIMD");
});
