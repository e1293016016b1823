import { PAGE_URL } from "../tools/paths";
import { expect, test } from "./user";

function store(page, values: Record<string, string>) {
  return page.addInitScript((values) => Object.assign(localStorage, values), values);
}

test("what version 1 stored is read", async ({ user, page }) => {
  await store(page, {
    "wuzi.settings": '{"version":1,"tab":"play","origin":"top","level":"dial","strength":12}',
    "wuzi.game": '{"version":1,"seat":"responder","sgf":"(;FF[4]GM[4]SZ[15]RU[renju];B[ab])"}',
    "wuzi.study": '{"version":1,"sgf":"(;SZ[9];B[aa](;W[bb])(;W[cc]C[this]))","path":[0,1],"isOwn":true}',
  });
  await user.visit();
  await user.sees(/wuzi Black · Strength 12.*Your turn.*Renju/);
  expect(await user.points(" stone")).toEqual(["a2"]);
  await user.tab("Analyse");
  expect(await user.points(" stone")).toEqual(["a1", "c3"]);
  await expect(user.alert).toHaveCount(0);
});

test("damaged storage is reported and put aside, and a later version's is left alone", async ({ user, page }) => {
  const [damaged, later] = ['{"version":1,"seat":"both","sgf":"(;B[hh];W[hh])"}', '{"version":2,"more":1}'];
  await store(page, { "wuzi.settings": "{", "wuzi.game": damaged, "wuzi.study": later });
  await user.visit();
  await expect(user.alert).toHaveText([
    /stored settings could not be read/,
    /stored game could not be read/,
    /A later version/,
  ]);
  await user.playOneOf(["h8"]);
  await user.tab("Analyse");
  const stored = await page.evaluate(() => ({ ...localStorage }));
  expect(stored).toMatchObject({ "wuzi.game.damaged": damaged, "wuzi.study": later });
});

for (const [trouble, sabotage] of Object.entries({
  SecurityError: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  QuotaExceededError: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
})) {
  test(`the game goes on after a ${trouble} of storage`, async ({ user, page }) => {
    await page.addInitScript(sabotage);
    await user.visit();
    await expect(user.alert).toContainText(`The browser refuses storage (${trouble})`);
    await user.playOneOf(["h8"]);
    await expect(user.stones).toHaveCount(2);
  });
}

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
