// The first release's storage, and a browser that stores badly or not at all.

import { expect, test } from "./user";

const RELEASED = {
  "wuzi.settings": '{"version":1,"tab":"play","origin":"top","level":"dial","strength":12}',
  "wuzi.game": '{"version":1,"seat":"responder","sgf":"(;FF[4]GM[4]SZ[15]RU[renju];B[ab])"}',
  "wuzi.study": '{"version":1,"sgf":"(;SZ[9];B[aa](;W[bb])(;W[cc]C[this]))","path":[0,1],"isOwn":true}',
};

/** Stores the values before the page first loads. */
function store(page, values: Record<string, string>) {
  return page.addInitScript((values) => {
    if (!sessionStorage.seeded) Object.assign(localStorage, values);
    sessionStorage.seeded = true;
  }, values);
}

function refuseDatabase() {
  indexedDB.open = () => {
    throw new DOMException("denied", "SecurityError");
  };
}

test("what the first release stored moves over whole, and only once", async ({ user, page }) => {
  await store(page, RELEASED);
  await user.visit();
  await user.reload();
  await user.sees(/Your turn.*wuzi Black · Strength 12.*Renju/);
  expect(await user.points(" stone")).toEqual(["a2"]);
  await user.tab("Analyse");
  expect(await user.points(" stone")).toEqual(["a1", "c3"]);
  await expect(user.comment).toHaveValue("this");
  await expect(user.button("2 b2, White")).toBeVisible();
  await expect(user.alert).toHaveCount(0);
  expect(await user.myGames()).toHaveLength(2);
  expect(await page.evaluate(() => Object.keys(localStorage).sort())).toEqual(["wuzi.boards", "wuzi.settings"]);
});

test("the first release's storage stays while the database is refused", async ({ user, page }) => {
  await store(page, RELEASED);
  await page.addInitScript(refuseDatabase);
  await user.visit();
  await expect(user.alert).toContainText("The browser refuses to store games (SecurityError)");
  expect(await page.evaluate(() => localStorage["wuzi.study"])).toBe(RELEASED["wuzi.study"]);
  await user.playOneOf(["h8"]);
  expect(await user.myGames()).toHaveLength(2);
  expect(`${await user.save("Export all")}`).toMatch(/C\[this\].*W\[hh\]/s);
});

test("damaged storage is reported and put aside, and a later version's is left alone", async ({ user, page }) => {
  const [damaged, later] = ['{"version":1,"seat":"both","sgf":"(;B[hh];W[hh])"}', '{"version":2,"more":1}'];
  await store(page, { "wuzi.settings": "{", "wuzi.game": damaged, "wuzi.boards": later });
  await user.visit();
  await expect(user.alert).toHaveText([/settings could not be read/, /A later version/, /game could not be read/]);
  await user.playOneOf(["h8"]);
  const stored = await page.evaluate(() => ({ ...localStorage }));
  expect(stored).toMatchObject({ "wuzi.game.damaged": damaged, "wuzi.boards": later });
});

test("a later version's database is left alone", async ({ user, page }) => {
  await page.addInitScript(() => indexedDB.open("wuzi", 2));
  await user.visit();
  await user.playOneOf(["h8"]);
  await expect(user.alert).toContainText("A later version of wuzi stored your games");
});

test("a full store keeps the last good version, says so, and catches up when there is room", async ({ user, page }) => {
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      if (window.isFull && this.name === "texts") throw new DOMException("full", "QuotaExceededError");
      return put.apply(this, values);
    };
  });
  await user.visit();
  await user.paste("h8");
  await page.evaluate("window.isFull = true");
  await user.tap("i9 j10");
  await expect(user.alert).toContainText("The browser's storage is full");
  const other = await user.newTab();
  expect(await other.myGames()).toEqual([expect.stringContaining("1 move")]);
  await user.paste("a1 b2");
  expect(await user.myGames()).toHaveLength(2);

  await page.evaluate("window.isFull = false");
  await user.tap("c3");
  await expect(user.alert).toHaveCount(0);
  expect(await other.myGames()).toEqual([expect.stringContaining("3 moves"), expect.stringContaining("3 moves")]);
});

test("an edit that still waits for the database survives a reload", async ({ user, page }) => {
  await user.visit();
  await user.paste("h8");
  await page.evaluate(async () => {
    const request = indexedDB.open("wuzi");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const entries = request.result.transaction("entries", "readwrite").objectStore("entries");
    const stayBusy = () => entries.count().addEventListener("success", stayBusy);
    stayBusy();
  });
  await user.tap("i9 j10");
  await user.reload();
  await expect(user.stones).toHaveCount(3);
  expect(await user.myGames()).toEqual([expect.stringContaining("3 moves")]);
});

test("games are stored even if localStorage is refused", async ({ user, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  await user.visit();
  await expect(user.alert).toContainText("The browser refuses storage (SecurityError)");
  await user.playOneOf(["h8"]);
  await user.reload();
  await expect(user.stones).toHaveCount(2);
});

for (const agrees of [true, false]) {
  test(`the browser is asked to keep the storage, and ${agrees ? "agrees" : "its refusal is told"}`, async ({
    user,
    page,
  }) => {
    await page.addInitScript((agrees) => {
      navigator.storage.persist = async () => {
        window.wasAsked = true;
        return agrees;
      };
    }, agrees);
    await user.visit();
    await user.playOneOf(["h8"]);
    await page.waitForFunction("window.wasAsked");
    await user.tab("My games");
    await expect(user.rows).toHaveCount(1);
    await expect(page.getByText("has not agreed to keep")).toHaveCount(agrees ? 0 : 1);
  });
}
