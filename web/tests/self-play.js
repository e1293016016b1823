// Plays one game with the npm package, and prints its actions. Needs scripts/web.sh.
//
//   node web/tests/self-play.js LEVEL SEED NODES RULE OPENING     OPENING may be `none`

import { Engine, Game, init } from "wuzi";

const [level, seed, nodes, rule, opening] = process.argv.slice(2);
await init();

const game = new Game({ rule, opening: opening === "none" ? undefined : opening, origin: "top" });
const options = { level, seed: BigInt(seed) };
const players = { opener: new Engine(options), responder: new Engine(options) };
while (!game.result) game.play(...(await players[game.turn].move(game, { nodes: Number(nodes) })));
console.log(game.actions.join(" "));
