// The game that is being played.

import { batch, computed, effect, signal } from "@preact/signals";
import {
  type Action,
  Document,
  type Edit,
  type GameOptions,
  type Hint,
  type Role,
  type Side,
  type View,
} from "wuzi/core";
import { SIDES, sizeText } from "../engine/terms";
import type { Seat, Stored } from "./database";
import { attempt } from "./notices";
import { OpenRecord, reopen } from "./record";
import { drawSeed, limits, reportFailure, searcher } from "./searching";
import { change, difficulty, levelOf, settings, tab, words } from "./settings";

export type Board = Omit<GameOptions, "origin">;

/** A reply that came at once would be missed. */
const PAUSE_MS = 200;
/** The tab in which the person moved gets this long a start, so that only one of them replies. */
const FOLLOWER_PAUSE_MS = 3000;
const HINT_MS = 1000;

export const game = new OpenRecord({ seat: "opener", levels: [] });
export const seat = computed(() => game.play.value?.seat ?? "opener");
export const levels = computed(() => game.play.value?.levels ?? []);

export const hint = signal<Hint | "wanted" | null>(null);
/** Whether the engine has failed to take its turn. */
export const isStalled = signal(false);
let seed = drawSeed();

export const isEnginesTurn = computed(() => !game.view.value.ending && !isPerson(game.view.value.turn));
export const isPersonsTurn = computed(() => !game.view.value.ending && isPerson(game.view.value.turn));

export function isPerson(role: Role): boolean {
  return seat.value === "both" || seat.value === role;
}

export function sideOf(role: Role, view: View): Side {
  return view.black === role ? "black" : "white";
}

export function roleOf(side: Side, view: View): Role {
  return sideOf("opener", view) === side ? "opener" : "responder";
}

function startGame(document: Document, taken: Seat): void {
  batch(() => {
    game.replace(document, null, { seat: taken, levels: [] });
    seed = drawSeed();
    change({ tab: "play" });
  });
}

export function newGame(board: Board, taken: Seat): boolean {
  return attempt(() => startGame(new Document({ ...board, origin: settings.peek().origin }), taken));
}

export function playAgain(): void {
  const { size, rule, openingRule } = game.view.peek();
  newGame({ size: sizeText(size), rule: rule ?? "freestyle", opening: openingRule }, seat.peek());
}

/** Goes on from the end of an SGF's main line, with the person holding `side`. */
export function playOn(sgf: string, side: Side | "both"): boolean {
  return attempt(() => {
    const document = reopen({ sgf });
    document.edit("truncate");
    startGame(document, side === "both" ? side : roleOf(side, document.view()));
  });
}

/** Takes up a game of My games, at the level at which it was left. */
export function resume(stored: Stored): void {
  const level = stored.entry.play?.levels.at(-1);
  batch(() => {
    game.open(stored);
    change({ tab: "play", ...(level ? levelOf(level) : {}) });
  });
}

/** Names the players as they stand, since a swap changes their colours. wuzi is named by the levels that have played. */
function namePlayers(document: Document): void {
  const view = document.view();
  const [black = false, white = false] = SIDES.map((side) => isPerson(roleOf(side, view)));
  const person = seat.peek() === "both" ? "" : words.peek().human;
  const name = (isHuman: boolean) => (isHuman ? person : `wuzi ${levels.peek().join(", ")}`.trim());
  document.edit({ setPlayers: { names: [name(black), name(white)], humans: [black, white] } });
}

function edit(change: Edit): boolean {
  return attempt(() =>
    game.update((document) => {
      document.edit(change);
      namePlayers(document);
    }),
  );
}

export function act(action: Action): void {
  if (isPersonsTurn.peek()) edit({ act: action });
}

/** The person's last action, and all of the engine's after it. */
const actionsToUndo = computed(() => {
  const { played } = game.view.value;
  const last = played.findLastIndex(({ role }) => isPerson(role));
  return last < 0 ? 0 : played.length - last;
});
const hasResigned = computed(() => game.view.value.ending?.kind === "resigned");
export const canUndo = computed(() => hasResigned.value || actionsToUndo.value > 0);

export function undo(): void {
  const count = hasResigned.peek() ? 0 : actionsToUndo.peek();
  attempt(() =>
    game.update((document) => {
      for (let done = 0; done < count; done++) document.takeBack();
      document.edit("truncate");
      namePlayers(document);
    }),
  );
}

export function resign(): void {
  const [view, taken] = [game.view.peek(), seat.peek()];
  edit({ resign: sideOf(taken === "both" ? view.turn : taken, view) });
}

/** A row that did not win. It stays through the engine's reply, which comes too soon to read of it. */
export const voidRow = signal<View["voidRow"]>(null);

game.position.subscribe(() => {
  const { voidRow: made, stones, played } = game.view.peek();
  const [before, last] = [voidRow.peek(), played.at(-1)];
  const stands = before?.stones.every((point) => stones.some((stone) => stone.point === point));
  voidRow.value = made ?? (stands && last && !isPerson(last.role) ? before : null);
  hint.value = null;
  isStalled.value = false;
});

function takeTurn(level: string): () => void {
  const ms = 1000 * settings.peek().seconds;
  return searcher.start(
    { kind: "turn", difficulty: level, seed, matchId: game.serial.peek(), limits: limits({ ms }) },
    game.line(),
    {
      onResult: (actions) =>
        batch(() => {
          game.play.value = { seat: seat.peek(), levels: [...levels.peek().filter((it) => it !== level), level] };
          isStalled.value = !actions.every((action) => edit({ act: action }));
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
  const [, level] = [game.position.value, difficulty.value];
  let cancel = () => clearTimeout(pause);
  const pause = setTimeout(
    () => {
      cancel = takeTurn(level);
    },
    game.isFollowing ? FOLLOWER_PAUSE_MS : PAUSE_MS,
  );
  return () => cancel();
});

effect(() => {
  if (tab.value !== "play" || hint.value !== "wanted") return;
  return searcher.start({ kind: "hint", limits: limits({ ms: HINT_MS }) }, game.line(), {
    onResult: (found) => {
      hint.value = found;
    },
    onFailure: (error) => {
      hint.value = null;
      reportFailure(error);
    },
  });
});
