import { expect, test, type User } from "./user";

const SPREAD = "h8 j9 f11 c4 m3 e6 k12".split(" ");
/** No two are alike by any symmetry of the board. */
const OFFERS = "a1 b1 c1 d1 e1 f1 g1 h1 b2 c2 d2 e2 f2 g2".split(" ");

/** Does what the guide asks until play is free, pressing one of the `preferred` buttons where it can. */
async function followGuide(user: User, preferred: string[] = []) {
  const guide = user.page.getByRole("region", { name: "Opening rule" });
  const asked = [];
  for (;;) {
    await user.sees("Your turn.");
    const [before, instruction] = [await guide.innerText(), await guide.locator(".status").innerText()];
    if (instruction.includes("play is free")) return asked;
    asked.push(instruction);
    const choices = await guide.getByRole("button").allInnerTexts();
    const taken = [...(await user.points(" stone")), ...(await user.points("would play"))];
    const points = [...(await user.points("allowed")), ...(instruction.startsWith("Offer") ? OFFERS : SPREAD)];
    if (choices.length) await user.press(choices.find((it) => preferred.includes(it)) ?? choices[0]);
    else await user.tap(instruction.startsWith("Keep") ? points[0] : points.find((point) => !taken.includes(point)));
    await expect.poll(() => guide.innerText()).not.toBe(before);
  }
}

async function expectNormalPlay(user: User) {
  const side = (await user.page.locator(".player", { hasText: "You" }).innerText()).includes("Black")
    ? "black"
    : "white";
  const count = await user.stones.count();
  expect(count % 2).toBe(side === "black" ? 0 : 1);
  await user.playOneOf(["o15", "o14"]);
  await expect(user.stones).toHaveCount(count + 2);
  await expect(user.cell("o15")).toHaveAccessibleName(new RegExp(`${side} stone`));
  await expect(user.page.getByRole("region", { name: "Opening rule" })).toBeHidden();
}

for (const [opening, seat, preferred, expected] of [
  ["swap2", "opener", [], "Place stone 3, a black one, anywhere."],
  ["swap2", "responder", ["Swap to black"], "Choose your colour, or add two stones and let your opponent choose."],
  ["swap2", "responder", ["Add two stones"], "Place stone 5, a black one, anywhere."],
  [
    "taraguchi-10",
    "opener",
    ["Offer ten moves", "Stay black", "Swap to black"],
    "Place stone 1, a black one, on the centre.",
  ],
  ["taraguchi-10", "responder", ["Stay white"], "Place stone 2, a white one, within the central 3×3."],
  [
    "soosyrv-8",
    "responder",
    ["Stay white", "3"],
    "Name how many fifth moves black must offer. White will keep one of them.",
  ],
] as const) {
  test(`${opening} as the ${seat} reaches normal play (${preferred})`, async ({ user }) => {
    await user.visit();
    await user.newGame({ "Opening rule": opening, "You play": seat, Level: "hell" });
    await user.sees(opening === "swap2" ? "Standard" : "Renju");
    expect(await followGuide(user, [...preferred])).toContain(expected);
    await expectNormalPlay(user);
  });
}

test("undo goes back through the engine's decisions, to the empty board", async ({ user }) => {
  await user.visit();
  await user.newGame({ "Opening rule": "taraguchi-10", Level: "hard" });
  const asked = await followGuide(user, ["Swap to white"]);
  for (const instruction of asked.reverse()) {
    await user.press("Undo");
    await user.sees(instruction);
  }
  await expect(user.stones).toHaveCount(0);
  await expect(user.page.locator(".player", { hasText: "You" })).toContainText("Black");
});

test("ten offers are marked, refused with their cause, saved, taken up again and reviewed", async ({ user, page }) => {
  await user.visit();
  await user.newGame({ "Opening rule": "taraguchi-10", "You play": "both" });
  await user.tap("h8 h9");
  await expect(user.alert).toContainText("No stone is due yet.");
  await user.press("Swap to black");
  await expect(user.cells("allowed")).toHaveCount(8);
  await user.tap("h10");
  await expect(user.alert).toHaveText("h10 is not within the central 3×3.");
  for (const point of ["h9", "h10", "h11"]) {
    await user.tap(point);
    await page.getByRole("button", { name: point === "h11" ? "Offer ten moves" : "Stay" }).click();
  }
  await user.tap("g8 i8");
  await expect(user.alert).toHaveText("i8 is the same as g8 by symmetry.");
  await user.tap("g9 g10");
  await page.reload();
  await user.sees("Offer fifth move 4 of 10.");

  const saved = await user.save("SGF");
  await user.newGame({ "Opening rule": "None" });
  await user.openFile("middle.sgf", saved);
  await user.press("Play from here");
  await user.choose({ "You play": "both" });
  await user.press("Start");
  expect(await user.points("black would play")).toEqual(["g10", "g9", "g8"]);
  await expect(page.locator(".player", { hasText: "Player 2" })).toContainText("Black");
  await user.tap("g7 g6 f7 f8 f9 f10 f11 a1");
  await expect(user.alert).toHaveText("a1 was not offered.");
  await user.tap("f9");
  await user.sees("play is free");
  await expect(user.cells("would play")).toHaveCount(0);

  await user.press("Resign", "Review the game");
  await user.sees("Kansei (D1)");
  await expect(page.getByRole("region", { name: "Opening decisions" })).toContainText("decided to swap colours");
});

test("a board that the opening rule cannot use is refused", async ({ user }) => {
  await user.visit();
  await user.newGame({ "Opening rule": "rif", Board: "20" });
  await expect(user.alert).toHaveText("RIF needs a square board with an odd side of 9 or more.");
  await user.choose({ Board: "15", "You play": "opener" });
  await user.press("Start", "Hint");
  await user.sees("Hint: place h8, ");
});
