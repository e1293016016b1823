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
  for (const point of ["e15", "i15"]) {
    await user.tap(point);
    await user.sees(`${point} holds`);
  }
  await user.press("Answer");
  await user.sees(/Better was [ei]15/);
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
