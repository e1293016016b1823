import { expect, test } from "./user";

/** White ignores a lone open three, which either end would have stopped. */
const GAME = "(;SZ[15]AB[fa][ga][ha]AW[hh][ij]PL[W];W[ao];B[ia];W[ja];B[ea])";

test("a review names the mistake, and lets the user try until a move holds", async ({ user, page }) => {
  await user.visit();
  await user.paste(GAME);
  await user.tab("Review");
  await user.sees("After move 1, a1, white was lost by force.");
  await expect(page.getByRole("region", { name: "Mistakes" })).toContainText(
    /1\. a1.*It allows an open four at [ei]15\./,
  );
  await page.getByRole("slider").fill("4");
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", "Move 4: black 100%");
  await expect(user.cells("winning row")).toHaveCount(5);

  await user.sees("Five in a row");
  await user.press("First mistake", "Show why");
  await expect(user.cells("black would play here, move 1")).toHaveAccessibleName(/^[ei]15/);
  await user.press("Try again");
  await user.sees("Find a better move for white than a1.");
  await expect(user.stones).toHaveCount(5);
  await user.tap("h15");
  await expect(user.alert).toHaveText("h15 is occupied.");
  for (const point of ["o1", "a1", "k15"]) {
    await user.tap(point);
    await user.sees(`${point} does not hold. It allows an open four`);
  }
  await user.press("Show why");
  await expect(user.cell("k15")).toHaveAccessibleName(/white would play here/);
  await expect(user.cells("black would play here, move 1")).toHaveAccessibleName(/^[ei]15/);
  for (const point of ["e15", "i15"]) {
    await user.tap(point);
    await user.sees(`${point} holds`);
  }
  await user.press("Answer");
  await user.sees(/The best move is [ei]15/);
  expect(`${await user.save("SGF")}`).not.toContain("(;W");
});

test("a review follows the main line when that changes", async ({ user }) => {
  await user.visit();
  await user.tab("Review");
  await user.sees("There are no moves to review yet.");
  await user.paste(GAME);
  await user.sees("white was lost by force");
  await user.tab("Analyse");
  await user.tap("i15");
  await user.press("Make main line");
  await user.tab("Review");
  await user.sees("The search found no forced win");
});

test("Review opens on the game just played, at the move that lost, even after a file was opened", async ({
  user,
  page,
}) => {
  await user.visit();
  await user.newGame({ "You play": "both" });
  await user.tap("h8 h9 i8 i9 j8 a1 k8 l8 g8");
  await user.paste("c3 d4");
  await user.tab("Play");
  await user.tab("Review");
  const card = page.getByRole("region", { name: "This move" });
  await expect(card).toContainText(/Black wins with five in a row\. Decided by:.*It allows.*Show why/);
  await expect(card.locator(".pebble")).toHaveClass(/white/);
});

test("where nothing holds, no try is praised, and the longest defence is asked for", async ({ user, page }) => {
  await user.visit("?nodes=20000");
  await user.review("h9h7i8g6j7j6k6f8l5");
  await page.getByRole("slider").fill("4");
  await user.press("Try again");
  await user.sees("Find the longest defence.");
  for (const point of ["g8", "i7", "j7"]) {
    await user.tap(point);
    await user.sees(new RegExp(`but (${point} resists as well|another move resists better than ${point})`));
    await expect(user.panel).not.toContainText("Well done");
  }
  await user.press("Answer");
  await user.sees("The best resistance is");
});
