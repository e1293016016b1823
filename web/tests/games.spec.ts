// My games: nothing that the user does loses a game.

import { expect, test } from "./user";

const FIVE = "h8 a1 i8 a2 j8 a3 k8 a4 l8";

test("Play again, New game and a double click on Resign each leave the game in the list", async ({ user }) => {
  await user.visit();
  await user.newGame({ "You play": "both" });
  await user.tap(FIVE);
  await user.press("Play again");
  await user.tap("c3 d4");
  await user.button("Resign").dblclick();
  await user.sees("White wins by resignation.");
  await user.newGame({ "You play": "opener", Level: "easy" });
  await user.playOneOf(["h8"]);
  await user.reload();
  expect(await user.myGames()).toEqual([
    expect.stringMatching(/^Human – wuzi easy \d{4}-\d\d-\d\d · No result · 2 moves · Freestyle$/),
    expect.stringContaining("White won · 2 moves"),
    expect.stringContaining("Black won · 9 moves"),
  ]);
  await user.reopen("Black won");
  await expect(user.cells("winning row")).toHaveCount(5);
});

test("a link, a file and a paste each leave the study before them", async ({ user, page }) => {
  await user.visit();
  await user.paste("h8");
  await user.comment.fill("my idea");
  await page.evaluate(() => location.assign("#v=1&rule=renju&size=15&moves=h8i9"));
  await expect(user.stones).toHaveCount(2);
  await user.drop({ "game.txt": "h8 i9 j10" });
  await expect(user.stones).toHaveCount(3);
  await user.paste("h8 i9 j10 k11");
  await user.paste("h8 i9 j10 k11");
  await user.reload();
  expect(await user.myGames()).toHaveLength(4);
  await user.reopen("1 move");
  await expect(user.comment).toHaveValue("my idea");
});

test("edits are undone and redone, and a double click deletes once", async ({ user, page }) => {
  await user.visit();
  await user.paste("h8 i9 j10 k11");
  await user.button("Delete from here").dblclick();
  await expect(user.stones).toHaveCount(3);
  await user.press("Delete from here", "Undo", "Undo");
  await expect(user.stones).toHaveCount(4);
  await user.press("Redo");
  await page.keyboard.press("Control+Shift+Z");
  await expect(user.stones).toHaveCount(2);
  await page.keyboard.press("Control+Z");
  await user.reload();
  await expect(user.stones).toHaveCount(3);
});

test("games are searched, renamed, deleted, restored after a reload, exported and brought back", async ({
  user,
  page,
}) => {
  await user.visit();
  await user.paste("(;PB[Ann]PW[Bo];B[hh]C[first])");
  await user.paste("(;PB[Cy]PW[Di];B[hh];W[ii])");
  await user.tab("My games");
  await page.getByLabel("Search").fill("ann");
  await expect(user.rows).toHaveCount(1);
  await user.press("Rename");
  await page.getByLabel("Name", { exact: true }).fill("Final ]<b>");
  await page.keyboard.press("Enter");
  await expect(user.rows).toHaveText([/^Final \]<b> Ann – Bo/]);
  await page.getByLabel("Search").fill("");
  await user.button("Delete").first().dblclick();
  await expect(user.button("Deleted (1)")).toBeVisible();
  await user.reload();
  await user.tab("My games");
  await expect(user.rows).toHaveText([/Final/]);
  await user.press("Deleted (1)", "Restore", "Close");
  const exported = await user.save("Export all");
  expect(`${exported}`).toMatch(/PB\[Ann\].*GN\[Final \\\]<b>\].*C\[first\].*PB\[Cy\]/s);

  await user.tab("My games");
  await user.press("Delete");
  await expect(user.rows).toHaveCount(1);
  await user.press("Delete", "Deleted (2)", "Erase these…", "Erase for good", "Deleted (0)", "Close");
  await user.openFile("backup.sgf", exported);
  await user.press("Add all to My games");
  await expect(page.getByRole("dialog", { name: "My games" }).locator("li")).toHaveCount(2);
  await expect(user.rows.filter({ hasText: "Final ]<b>" })).toHaveCount(1);
});

test("two tabs stay in step, and only one of them replies", async ({ user }) => {
  await user.visit();
  await user.playOneOf(["h8"]);
  const other = await user.newTab();
  await other.playOneOf(["a1"]);
  await expect(user.stones).toHaveCount(4);
  await user.paste("h8 i9");
  await other.reopen("Study");
  await user.tap("j10");
  await expect(other.button("3 j10, Black")).toBeVisible();
  await other.press("Back");
  await user.reload();
  await expect(user.stones).toHaveCount(3);
  expect(await user.myGames()).toHaveLength(2);
});

test("a tab that missed a change overwrites nothing: both versions are kept", async ({ user, page }) => {
  await page.addInitScript(() => {
    window.BroadcastChannel = class {
      postMessage() {}
    };
  });
  await user.visit();
  await user.paste("h8 i9");
  const other = await user.newTab();
  await other.tap("j10 k11");
  await user.press("Back");
  expect(await other.myGames()).toEqual([expect.stringContaining("4 moves")]);
  await user.comment.fill("in the older tab");
  await user.reload();
  await expect(user.comment).toHaveValue("in the older tab");
  expect(await user.myGames()).toEqual([expect.stringContaining("2 moves"), expect.stringContaining("4 moves")]);
});

test("a record of five million characters and 100,000 nodes is stored with its edits", async ({ user }) => {
  const points = [..."abcdefgijklmno"].flatMap((x) => [..."abcdefghijklmno"].map((y) => x + y));
  const replies = (taken: string) =>
    points.filter((it) => it !== taken).map((it) => `(;B[${it}]C[${"a note ".repeat(20)}];W[ha];B[hb])`);
  const library = `(;RU[renju];B[hh]${points
    .slice(0, 160)
    .map((it) => `(;W[${it}]${replies(it).join("")})`)
    .join("")})`;
  expect([library.length > 5_000_000, library.split(";").length > 100_000]).toEqual([true, true]);
  await user.visit();
  await user.openFile("library.sgf", library);
  await user.sees("This tree is large");
  await user.comment.fill("kept");
  await expect(user.alert).toHaveCount(0);
  expect(await user.myGames()).toHaveLength(1);
  await user.reload();
  await expect(user.comment).toHaveValue("kept");
  await user.press("Back", "Back", "Back");
  await expect(user.cells("in the tree")).toHaveCount(209);
});

test.describe("a random walk", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  for (const seed of (process.env.WALKS ?? "1 2").split(" ").map(Number)) {
    test(`of clicks, double taps, links and reloads loses no game (seed ${seed})`, async ({ user, page }) => {
      let state = seed * 7919;
      const random = (below: number) => {
        state = (state * 48271) % 2147483647;
        return state % below;
      };
      const doubleTap = async (x: number, y: number) => {
        await page.touchscreen.tap(x, y);
        await page.touchscreen.tap(x, y);
      };
      // Anything in sight may be hit, except what deletes a game on purpose.
      const target = (pick: number) =>
        page.evaluate((pick) => {
          const controls = [...document.querySelectorAll("dialog button, body:not(:has(dialog)) button:not([role])")];
          const harmless = controls.filter((it) => !/^(Delete|Deleted.*)$/.test(it.ariaLabel ?? it.textContent));
          const control = harmless[pick % harmless.length];
          control.scrollIntoView({ block: "nearest" });
          const { x, y, width, height } = control.getBoundingClientRect();
          return [x + width / 2, y + height / 2] as const;
        }, pick);

      await user.visit("?seed=1&nodes=200");
      // Each game and link has a board of its own width, by which it is found again.
      const begun: number[] = [];
      for (let step = 0; step < 70; step++) {
        const choice = step % 10 === 0 ? 0 : 1 + random(12);
        if (choice <= 2 && (await page.getByRole("dialog").isVisible())) await page.keyboard.press("Escape");
        if (choice === 0) {
          await user.tab("Play");
          await user.newGame({
            Board: `${5 + begun.length}`,
            "You play": random(2) ? "both" : "opener",
            "Opening rule": "None",
          });
          await user.tap("c3");
          begun.push(5 + begun.length);
        } else if (choice === 1 && begun.length < 14) {
          const size = 5 + begun.length;
          await page.evaluate((hash) => location.assign(hash), `#v=1&rule=renju&size=${size}&moves=a1b2`);
          await expect(page.getByRole("gridcell")).toHaveCount(size * size);
          begun.push(size);
        } else if (choice === 2) await doubleTap(40 + random(280), 90 + random(280));
        else if (choice === 3) await user.reload();
        else if (choice < 8) await page.mouse.click(...(await target(random(1000))));
        else await doubleTap(...(await target(random(1000))));
      }
      await user.reload();
      const exported = `${await user.save("Export all")}`;
      expect(begun.filter((size) => !exported.includes(`SZ[${size}]`))).toEqual([]);
      expect(await user.myGames()).toHaveLength(exported.split("SZ[").length - 1);
    });
  }
});
