// Plays one game with the page's WebAssembly module, and prints its actions. Needs scripts/web.sh.
//
//   node web/tests/self-play.js LEVEL SEED NODES RULE OPENING     OPENING may be `none`

import { readFileSync } from "node:fs";
import { Document, initSync, JobRunner } from "#wuzi";

const [difficulty, seed, nodes, rule, opening] = process.argv.slice(2);
initSync({ module: readFileSync(new URL("../generated/wuzi_bg.wasm", import.meta.url)) });

const game = new Document({ size: "15", rule, opening: opening === "none" ? null : opening });
const players = { opener: new JobRunner(performance), responder: new JobRunner(performance) };
const job = { kind: "turn", difficulty, seed, matchId: 0, limits: { nodes: Number(nodes) } };
for (let view = game.view(); !view.ending; view = game.view()) {
  for (const act of players[view.turn].start(job, game.line()).answer.value) game.edit({ act });
}
const { played } = game.view();
console.log(played.map(({ action }) => action).join(" "));
