// A whole game of renju. It runs as it is in Node.js, and in a browser through any bundler.

import { Engine, Game, init, WuziError } from "wuzi";

await init();
const game = new Game({ rule: "renju" });
const players = { black: new Engine({ level: "hard" }), white: new Engine({ level: "easy" }) };

// A person's moves go in the same way. A foul or a taken point is refused, with its cause.
game.play("h8", "i9");
try {
  game.play("h8");
} catch (error) {
  if (error instanceof WuziError) console.log(error.message);
}

const hint = await players.black.hint(game, { ms: 200 });
console.log(`Hint for ${game.sideToMove}: ${hint.actions.join(" ")}`);

while (!game.result) {
  const signal = AbortSignal.timeout(60_000);
  game.play(...(await players[game.sideToMove].move(game, { ms: 200, signal })));
}

console.log(game.toString());
console.log(`Winner: ${game.result.winner ?? "nobody"} ${game.winningRow.join(" ")}`);
players.black.close();
players.white.close();
