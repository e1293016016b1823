// The npm package, as a game's maker uses it.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { Engine, Game, init, LEVELS, WuziError } from "wuzi";
import { inRepository } from "../tools/paths";
import { host } from "./host";

test.beforeAll(init);

test("packed and installed in a fresh project, the example type-checks and plays in Node and through Vite", async ({
  page,
}) => {
  const project = mkdtempSync(join(tmpdir(), "wuzi-"));
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: project, encoding: "utf8" });
  const tool = (name: string) => inRepository(`web/node_modules/.bin/${name}`);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  const packed = run("npm", "pack", "--silent", inRepository("web/package")).trim();
  run("npm", "install", "--offline", "--no-audit", "--no-fund", packed);
  copyFileSync(join(project, "node_modules/wuzi/example.ts"), join(project, "main.ts"));

  run(tool("tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "--skipLibCheck", "false", "main.ts");
  const end = /Winner: (black|white)( [a-o]\d+){5,}/;
  expect(run("node", "main.js")).toMatch(new RegExp(`h8 is occupied.*Hint for black: \\w+.*${end.source}`, "s"));

  writeFileSync(join(project, "index.html"), '<script type="module" src="./main.ts"></script>');
  run(tool("vite"), "build", "--base", "./", "--logLevel", "error");
  const server = await host(join(project, "dist"));
  const ended = page.waitForEvent("console", { predicate: (message) => end.test(message.text()), timeout: 60_000 });
  await page.goto(server.url);
  await ended;
  server.close();
  rmSync(project, { recursive: true });
});

test("a game knows its fouls, refuses bad moves whole, and undoes", () => {
  const game = new Game({ rule: "renju" });
  game.play(..."f9 a1 g9 a15 h7 o1 h8 o15".split(" "));
  expect(game.forbidden).toEqual([{ point: "h9", foul: "double three" }]);
  expect(() => game.play("h9")).toThrow("h9 is forbidden to black");
  expect(() => game.play("c3", "c3")).toThrow(WuziError);
  for (const point of ["a16", "p1", "a0", "", "swap"]) expect(() => game.play(point)).toThrow(WuziError);
  expect([game.stones.length, game.at("F9"), game.at("c3")]).toEqual([8, "black", null]);
  expect([game.pointAt(0, 0), game.coordinates(game.stones[0].point)]).toEqual(["a15", { x: 5, y: 6 }]);
  game.resign("black");
  expect(game.result).toEqual({ kind: "resigned", winner: "white" });
  game.undo();
  game.pass();
  expect(game.actions.slice(-2)).toEqual(["o15", null]);
  game.undo();
  game.undo();
  expect(game.at("o15")).toBeNull();
  game.redo();
  expect([game.at("o15"), game.result]).toEqual(["white", null]);
});

test("a move that is taken back is not written, unless it came from a file and the format holds a tree", () => {
  const game = new Game();
  game.play("h8", "i9");
  game.pass();
  game.setNames("Ann", "Bo");
  game.undo();
  game.undo();
  const copy = Game.read(game.toSgf());
  expect([copy.actions, copy.names]).toEqual([["h8"], ["Ann", "Bo"]]);

  const loaded = Game.read("h8 i9");
  loaded.undo();
  expect(new TextDecoder().decode(loaded.write("pos").bytes)).toBe("h8\n");
  expect(Game.read(loaded.toSgf()).actions).toEqual(["h8", "i9"]);
});

test("formats are read and written, and a point keeps its name", () => {
  for (const text of ["c2 d3", "c2d3", "https://gomocalc.com/#/c2d3"]) {
    const game = Game.read(text);
    expect([game.actions, Game.read(game.toSgf()).actions]).toEqual([
      ["c2", "d3"],
      ["c2", "d3"],
    ]);
  }
  const [good, bad] = Game.readAll("(;PB[山田];B[hh]C[x])(;B[hh];W[hh])");
  expect([good.names[0], good.rule, bad instanceof WuziError]).toEqual(["山田", null, true]);
  expect(good.write("psq").warning).toContain("cannot hold the comments");
  expect(Game.read(good.write("lib").bytes).actions).toEqual(["h8"]);
});

test("every level moves, and hints, analysis, the solver and a review use the game's names", async () => {
  const engine = new Engine();
  const game = new Game();
  game.play(..."c3 a15 d3 c15 e3 o15".split(" "));
  const limits = { nodes: 2000 };
  const [hint, analysis, proof] = await Promise.all([
    engine.hint(game, limits),
    engine.analyse(game, limits),
    engine.solve(game),
  ]);
  for (const point of [hint.actions[0], analysis.lines[0].moves[0], proof.win.point]) expect(point).toMatch(/^[bf]3$/);
  expect((await engine.review(game, limits)).moves[5]).toMatchObject({ point: "o15", score: { percent: 0 } });
  for (const level of [...LEVELS, "strength50"]) {
    engine.level = level;
    expect(game.at((await engine.move(game, limits))[0])).toBeNull();
  }
  engine.level = "wizard";
  await expect(engine.move(game)).rejects.toThrow(/wizard/);
  await expect(engine.hint(game, { nodes: -1 })).rejects.toThrow("nodes must be a whole number");
  engine.close();
});

test("a signal stops a running search and a waiting one, and the engine goes on", async () => {
  const [engine, game] = [new Engine(), Game.read("h8 i9 f11")];
  for (const kind of ["analyse", "move"]) {
    const [running, waiting] = [new AbortController(), new AbortController()];
    const endless = engine[kind](game, { ms: Number.POSITIVE_INFINITY, signal: running.signal });
    const [dropped, next] = [engine.hint(game, { signal: waiting.signal }), engine.hint(game, { nodes: 500 })];
    waiting.abort(new Error("not wanted"));
    await expect(dropped).rejects.toThrow("not wanted");
    setTimeout(() => running.abort(), 500);
    await expect(endless).rejects.toThrow(/aborted/);
    expect((await next).actions).toHaveLength(1);
  }
  const unfinished = engine.analyse(game, { ms: Number.POSITIVE_INFINITY });
  engine.close();
  await expect(unfinished).rejects.toThrow(/aborted/);
});
