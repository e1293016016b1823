// The game that is being played.

import { batch, computed, effect, signal } from "@preact/signals";
import { SIDES, sizeText } from "../engine/terms";
import type { Action, Edits, Hint, Role, Side, Table } from "../engine/types";
import { attempt, notify } from "./notices";
import { emptyBoard, type Opened, OpenRecord, reopen, USUAL_BOARD } from "./record";
import { change, settings, tab, words } from "./settings";
import { keep, load, oneOf } from "./storage";
import { drawSeed, limits, reportFailure, thinker } from "./thinking";

/** Which of the players the person is. */
export const SEATS = ["opener", "responder", "both"] as const;
export type Seat = (typeof SEATS)[number];

/** A reply that came at once would be missed. */
const PAUSE_MS = 200;
const HINT_MS = 1000;

const stored = load("game", ({ seat, sgf }) => ({ seat: oneOf(seat, SEATS), ...reopen({ sgf }) }));
export const game = new OpenRecord(stored ?? emptyBoard(USUAL_BOARD));
export const seat = signal<Seat>(stored?.seat ?? "opener");
keep("game", () => ({ seat: seat.value, sgf: game.kept.value.sgf }));

export const hint = signal<Hint | "wanted" | null>(null);
/** Whether the engine has failed to take its turn. */
export const isStalled = signal(false);
let sitting = { id: 0, seed: drawSeed() };

export const isEnginesTurn = computed(() => !game.view.value.ending && !isPerson(game.view.value.table.turn));
export const isPersonsTurn = computed(() => !game.view.value.ending && isPerson(game.view.value.table.turn));
/** Changes with a swap or an offer too. */
const situation = computed(() => `${game.position.value} ${game.view.value.table.deeds.length}`);
const difficulty = computed(() => {
  const { level, strength } = settings.value;
  return level === "dial" ? `strength${strength}` : level;
});

export function isPerson(role: Role): boolean {
  return seat.value === "both" || seat.value === role;
}

export function sideOf(role: Role, table: Table): Side {
  return table.black === role ? "black" : "white";
}

export function roleOf(side: Side, table: Table): Role {
  return sideOf("opener", table) === side ? "opener" : "responder";
}

function sitDown(opened: Opened, taken: Seat): void {
  batch(() => {
    game.replace(opened);
    seat.value = taken;
    sitting = { id: sitting.id + 1, seed: drawSeed() };
    change({ tab: "play" });
  });
}

/** Offers the game before back, if it was under way. */
function replaceGame(opened: Opened, taken: Seat): void {
  const [before, seatBefore] = [game.snapshot(), seat.peek()];
  const wasUnderWay = !game.view.peek().ending && deedsToUndo.peek() > 0;
  sitDown(opened, taken);
  const undo = () => sitDown(reopen(before), seatBefore);
  if (wasUnderWay) notify({ phrase: (words) => words.gameReplaced, kind: "news", undo });
}

export function newGame(board: Edits["newGame"], taken: Seat): boolean {
  return attempt(() => replaceGame(emptyBoard(board), taken));
}

export function playAgain(): void {
  const { size, rule, openingRule } = game.view.peek();
  newGame({ size: sizeText(size), rule, opening: openingRule }, seat.peek());
}

/** Goes on from the end of an SGF's main line, with the person holding `side`. */
export function playOn(sgf: string, side: Side | "both"): boolean {
  return attempt(() => {
    const { desk } = reopen({ sgf });
    const node = desk.edit("resign", { side: null });
    const { table } = desk.ask("view", { node, origin: "top" });
    replaceGame({ desk, node }, side === "both" ? side : roleOf(side, table));
  });
}

export function act(action: Action): void {
  if (isPersonsTurn.peek()) attempt(() => game.edit("act", { action }));
}

/** The person's last deed, and all of the engine's after it. */
const deedsToUndo = computed(() => {
  const { deeds } = game.view.value.table;
  const last = deeds.findLastIndex(({ role }) => isPerson(role));
  return last < 0 ? 0 : deeds.length - last;
});
const hasResigned = computed(() => game.view.value.ending?.kind === "resigned");
export const canUndo = computed(() => hasResigned.value || deedsToUndo.value > 0);

export function undo(): void {
  if (hasResigned.peek()) attempt(() => game.edit("resign", { side: null }));
  else attempt(() => game.edit("takeBack", { count: deedsToUndo.peek() }));
}

export function resign(): void {
  const { table } = game.view.peek();
  const taken = seat.peek();
  attempt(() => game.edit("resign", { side: sideOf(taken === "both" ? table.turn : taken, table) }));
}

/** Writes the players into the record, for when it leaves the table. */
export function namePlayers(): void {
  const humans = SIDES.map((side) => isPerson(roleOf(side, game.view.peek().table)));
  const person = seat.peek() === "both" ? "" : words.peek().human;
  game.edit("seat", { humans, names: humans.map((isHuman) => (isHuman ? person : `wuzi ${difficulty.peek()}`)) });
}

situation.subscribe(() => {
  hint.value = null;
  isStalled.value = false;
});

function takeTurn(level: string): () => void {
  const ms = 1000 * settings.peek().seconds;
  return thinker.start(
    "turn",
    { game: game.line(), difficulty: level, limits: limits({ ms }), sitting },
    {
      onResult: (actions) =>
        batch(() => {
          isStalled.value = !actions.every((action) => attempt(() => game.edit("act", { action })));
        }),
      onFailure: (error) => {
        isStalled.value = true;
        reportFailure(error);
      },
    },
  );
}

effect(() => {
  if (tab.value !== "play" || !isEnginesTurn.value || isStalled.value) return;
  const [, level] = [situation.value, difficulty.value];
  let cancel = () => clearTimeout(pause);
  const pause = setTimeout(() => {
    cancel = takeTurn(level);
  }, PAUSE_MS);
  return () => cancel();
});

effect(() => {
  if (tab.value !== "play" || hint.value !== "wanted") return;
  return thinker.start(
    "hint",
    { game: game.line(), limits: limits({ ms: HINT_MS }) },
    {
      onResult: (found) => {
        hint.value = found;
      },
      onFailure: (error) => {
        hint.value = null;
        reportFailure(error);
      },
    },
  );
});
