import { brain } from "./native";
import { expect, test } from "./user";

const IDLE_POINTS = "a1 a4 a7 a10 a13 o1 o4 o7 o10 o13 d1 g1 j1 d15 g15 j15".split(" ");

test("a game is played to its end, survives a reload, and is reviewed in one click", async ({ user, page }) => {
  await user.visit();
  await user.playOneOf(IDLE_POINTS);
  await user.playOneOf(IDLE_POINTS);
  const before = await user.points(" stone");
  await page.reload();
  await expect(user.stones).toHaveCount(4);
  expect(await user.points(" stone")).toEqual(before);

  while (!(await user.cells("winning row").count())) await user.playOneOf(IDLE_POINTS);
  await user.sees("White wins with five in a row.");
  await expect(user.cells("white stone")).toHaveCount(await user.cells("black stone").count());
  await expect(user.cells("winning row")).toHaveCount(5);
  await expect(user.cells("last move")).toHaveCount(1);
  await user.press("Review the game");
  await user.sees("black was lost by force");
  await user.sees("wuzi normal");
});

test("undo, hint and resign", async ({ user, page }) => {
  await user.visit();
  await expect(user.button("Undo")).toBeDisabled();
  await user.playOneOf(["h8"]);
  await user.press("Hint");
  await expect(user.cells("Hint")).toHaveCount(1);
  await user.sees(`Hint: ${await user.points("Hint")}. It `);
  await user.press("Resign");
  await page.reload();
  await user.sees("White wins by resignation.");
  await user.tap("a1");
  await user.press("Undo");
  await user.sees("Your turn.");
  await expect(user.stones).toHaveCount(2);
  await user.press("Undo");
  await expect(user.stones).toHaveCount(0);
});

test("undo while the engine thinks drops its answer", async ({ user }) => {
  await user.visit("?nodes=100000000000");
  await user.choose({ Level: "hell" });
  await user.tap("h8");
  await user.sees("wuzi is thinking");
  await user.tap("a1");
  await expect(user.stones).toHaveCount(1);
  await user.press("Undo");
  await user.choose({ Level: "easy" });
  await user.playOneOf(["c3"]);
  expect(await user.points("black stone")).toEqual(["c3"]);
  await expect(user.cells("white stone")).toHaveCount(1);
});

test("in renju the engine starts on the centre", async ({ user }) => {
  await user.visit();
  await user.newGame({ "You play": "responder", Level: "random", Rule: "renju" });
  await user.sees("Your turn.");
  expect(await user.points("black stone")).toEqual(["h8"]);
  await expect(user.button("Undo")).toBeDisabled();
});

test("two people play renju, and a forbidden point says why", async ({ user }) => {
  await user.visit();
  await user.newGame({ "You play": "both", Rule: "renju" });
  await user.tap("f8 a1 g8 a15 h6 o1 h7 o15");
  expect(await user.points("forbidden")).toEqual(["h8"]);
  await user.tap("h8");
  await expect(user.alert).toHaveText("h8 is forbidden to black: it makes a double three.");
  expect(await user.points("marked row")).toEqual(["f8", "g8", "h8", "h7", "h6"]);
  await user.tap("a1");
  await expect(user.alert).toHaveText("a1 is occupied.");
  await user.press("Undo");
  await expect(user.stones).toHaveCount(7);
});

test("a six in standard and a shut five in caro say why they do not win", async ({ user }) => {
  await user.visit();
  await user.paste("a8 a1 b8 c1 c8 e1 e8 g1 f8 i1", { Rule: "standard" });
  await user.press("Play from here");
  await user.choose({ Level: "random" });
  await user.press("Start");
  await user.playOneOf(["d8"]);
  await user.sees("it must be exactly five long");
  await expect(user.cells("marked row")).toHaveCount(6);
  await user.paste("b8 a8 c8 g8 d8 a1 e8 c1 f8", { Rule: "caro" });
  await user.sees("it is blocked at both ends");
  await expect(user.cells("marked row")).toHaveCount(5);
});

test("New game changes nothing unless it starts, and a game names the levels that played", async ({ user, page }) => {
  await user.visit();
  await user.choose({ Level: "random" });
  await user.playOneOf(["h8"]);
  await user.press("New game");
  await user.choose({ Level: "hell", "Opening rule": "rif" });
  await expect(page.getByRole("dialog")).toContainText(/offers two fifth moves.*Black may not/);
  await user.choose({ "Opening rule": "None" });
  await expect(page.getByRole("combobox", { name: "Rule", exact: true })).toHaveValue("freestyle");
  await user.press("Close");
  await user.playOneOf(["a1", "a2"]);
  await user.press("Resign");
  await user.choose({ Level: "hard" });
  await user.sees("White · Random");
  expect(`${await user.save("SGF")}`).toContain("PW[wuzi random]");
});

test("every rule plays on boards of any shape, and an earlier game goes on", async ({ user, page }) => {
  await user.visit();
  const boards = { standard: [5, 5], caro: [26, 26], "caro-exact": [20, 7], renju: [6, 9], freestyle: [19, 19] };
  for (const [rule, [width, height]] of Object.entries(boards)) {
    await user.newGame({ Level: "hell", Rule: rule, Board: "Other…", Columns: `${width}`, Rows: `${height}` });
    await expect(page.getByRole("gridcell")).toHaveCount(width * height);
    await user.playOneOf(["c3"]);
    await expect(user.stones).toHaveCount(2);
  }
  await user.reopen("Renju");
  await user.sees("Renju · 6×9");
  await expect(user.stones).toHaveCount(2);
});

for (const [level, rule, code] of [
  ["random", "freestyle", 0],
  ["beginner", "freestyle", 0],
  ["easy", "caro", 8],
  ["normal", "freestyle", 0],
  ["hard", "standard", 1],
  ["strength70", "freestyle", 0],
  ["hell", "renju", 4],
] as const) {
  test(`with a seed and a node limit, ${level} plays the native engine's moves`, async ({ user, page }) => {
    const native = brain(
      ["--seed", "42", "--difficulty", level],
      [`rule ${code}`, "max_node 20000", "timeout_turn 600000", "timeout_match 0"],
    );
    await user.visit("?seed=42&nodes=20000");
    await user.newGame({ Rule: rule, Level: level === "strength70" ? "dial" : level });
    if (level === "strength70") await page.getByRole("slider").fill("70");
    for (let round = 0; round < 4; round++) {
      const taken = await user.points(" stone");
      const point = ["h8", "j10", "e9", "g5", "k6", "d12", "l12"].find((it) => !taken.includes(it));
      await user.playOneOf([point]);
      expect(await user.points("last move")).toEqual([await native.reply(point)]);
    }
    native.end();
  });
}
