import { wuzi } from "./native";
import { expect, test } from "./user";

test("the engine runs until it is stopped, with its chances on the board and its lines to preview", async ({
  user,
  page,
}) => {
  await user.visit("");
  await user.paste("h8 i9 f11");
  const effort = page.locator(".effort");
  await expect(effort).toContainText(/Depth \d\d/);
  await expect(user.cells("%")).toHaveCount(3);
  await user.press("Stop");
  const stopped = await effort.innerText();

  const line = page.getByRole("list", { name: "Best lines" }).getByRole("button").first();
  const [chance, first, second] = (await line.innerText()).split(/\s+/);
  await expect(user.cell(first)).toHaveAccessibleName(`${first}, ${chance}`);
  await line.hover();
  await expect(user.cell(second)).toHaveAccessibleName(`${second}, black would play here, move 2`);
  await expect(effort).toHaveText(stopped);
  await line.click();
  await user.press("Add the line to the tree");
  await expect(user.cell(second)).toHaveAccessibleName(/black stone/);
  await expect(effort).toBeEmpty();
});

test("under a node limit, the analysis is the native engine's", async ({ user, page }) => {
  const native = JSON.parse(
    wuzi(["analyze", "h8i7f5g9", "--nodes", "30000", "--best", "3", "--rule", "freestyle", "--json"]),
  );
  await user.visit("?nodes=30000");
  await user.tab("Settings");
  await user.choose({ "Row 1": "top" });
  await user.press("Close");
  await user.paste("h8i7f5g9");
  await expect(page.locator(".lines .moves")).toHaveText(native.moves.map(({ line }) => line.join(" ")));
});

test("variations and comments are made, promoted, deleted, and kept over a reload", async ({ user, page }) => {
  await user.visit();
  await user.tab("Analyse");
  await user.tap("h8 i9 j10");
  await user.press("Back", "Back");
  await user.tap("h9 g7");
  await page.getByLabel("Comment", { exact: true }).fill("花月? [direct]");
  await page.reload();
  await expect(page.getByLabel("Comment", { exact: true })).toHaveValue("花月? [direct]");
  expect(await user.points("last move")).toEqual(["g7"]);
  expect(`${await user.save("SGF")}`.replaceAll("\n", "")).toContain(
    ";B[hh](;W[ig];B[jf])(;W[hg];B[gi]C[花月? [direct\\]])",
  );

  await user.press("Make main line", "To the start", "To the end");
  expect(await user.points("last move")).toEqual(["g7"]);
  await user.press("2 i9, White", "Delete from here");
  await expect(user.button("3 j10, Black")).toBeHidden();
  await user.press("Undo", "3 j10, Black", "Pass");
  await user.sees("Black to move");
});

test("stones are set up freely, with either side to move", async ({ user }) => {
  await user.visit();
  await user.tab("Analyse");
  await user.press("Set up", "White");
  await user.tap("d4 e4 f4 g4 m12 m12");
  await user.press("Black");
  await user.tap("c4 k10");
  await user.press("Erase");
  await user.tap("k10");
  await user.choose({ "To move": "white" });
  await user.press("Done");
  await expect(user.stones).toHaveCount(5);
  await user.sees("wins in 1 h4");
  await user.press("Play from here");
  await user.choose({ "You play": "black" });
  await user.press("Start");
  await user.sees("White wins with five in a row.");
});

test("a proof answers idle defences and the best ones, to the five", async ({ user, page }) => {
  await user.visit();
  await user.paste("h8a1i9o1j8a15");
  await user.press("Find a win");
  await user.sees("Black has a win by threats.");
  await expect(user.cells("a defence").first()).toBeVisible();
  await user.tap("n14");
  await expect(user.stones).toHaveCount(9);
  await page.getByRole("region", { name: "Find a win" }).getByRole("button", { name: "Undo" }).click();
  for (let count = 7; !(await user.cells("winning row").count()); count += 2) {
    await expect(user.stones).toHaveCount(count);
    await user.press("Best defence");
    await expect(user.stones).toHaveCount(count + 2);
  }
  await user.sees("Black wins with five in a row.");
  await expect(user.button("8 n14, White")).toBeVisible();
});

test("a position with no win says so", async ({ user }) => {
  await user.visit();
  await user.paste("h8");
  await user.press("Find a win");
  await user.sees("White has no win by fours and threes here");
});

test("analysing leaves the game as it is, and a copy follows the game", async ({ user }) => {
  await user.visit();
  await user.playOneOf(["h8"]);
  await user.tab("Analyse");
  await expect(user.stones).toHaveCount(2);
  await user.tap("a1");
  await user.tab("Play");
  await expect(user.stones).toHaveCount(2);
  await user.tab("Analyse");
  await expect(user.stones).toHaveCount(3);
  await user.tab("Play");
  await user.playOneOf(["a15"]);
  await user.tab("Analyse");
  await expect(user.stones).toHaveCount(4);
  await user.reopen("Study");
  await expect(user.cell("a1")).toHaveAccessibleName(/black stone/);
});

test("a record with no rule is not judged until the user names one, and the rule can be changed", async ({
  user,
  page,
}) => {
  await user.visit();
  await user.paste("f8 a1 g8 a15 h6 o1 h7 o15", {});
  await user.sees("This record names no rule");
  await expect(user.button("Find a win")).toBeHidden();
  expect(`${await user.save("SGF")}`).not.toContain("RU[");
  await user.tab("Review");
  await user.press("Renju");
  await user.sees("The game is unfinished.");
  await user.tab("Analyse");
  await page.keyboard.press("End");
  expect(await user.points("forbidden")).toEqual(["h8"]);
  await user.choose({ Rule: "standard" });
  await user.reload();
  await user.sees("Standard · 15×15");
  await expect(user.cells("forbidden")).toHaveCount(0);
});

test("a library opens as renju", async ({ user }) => {
  await user.visit();
  await user.openFile("book.lib", wuzi(["show", "f8 a1 g8 a15 h6 o1 h7 o15", "--format", "lib"], undefined, "buffer"));
  await user.sees("Renju · 15×15");
  expect(await user.points("forbidden")).toEqual(["h8"]);
});

test("mirror images are listed once, and marked on the board", async ({ user, page }) => {
  await user.visit();
  await user.paste("h8");
  await expect(page.locator(".twins").first()).toHaveText(/^\w+( = \w+){3,7}$/);
  expect(await user.cells("%").count()).toBeGreaterThanOrEqual(12);
});

test("a line says so when a draw is likely", async ({ user, page }) => {
  await user.visit();
  await user.openFile("cramped.sgf", Buffer.from("(;GM[4]SZ[6]RU[freestyle];B[cc];W[bb];B[dc];W[bc])"));
  await page.keyboard.press("End");
  await expect(page.locator(".lines .draw").first()).toHaveText(/^draw \d\d%$/);
});
