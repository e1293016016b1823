import { batch, computed, type Signal, signal } from "@preact/signals";
import { type Answer, Desk, type Question } from "../engine/desk";
import { Refusal } from "../engine/instance";
import type { Edits, NodeId, Queries, View } from "../engine/types";
import { origin } from "./settings";
import { LONGEST_STORED, type Stored } from "./storage";

/** A record, and the node at which to show it. */
export interface Opened {
  desk: Desk;
  node: NodeId;
}

/** The same, as data. */
export interface Snapshot {
  sgf: string;
  path: number[];
}

export const USUAL_BOARD: Edits["newGame"] = { size: "15", rule: "freestyle", opening: null };

export function emptyBoard(board: Edits["newGame"]): Opened {
  const desk = new Desk();
  return { desk, node: desk.edit("newGame", board) };
}

/** With no path, it is shown at the end of its main line. */
export function reopen({ sgf, path }: Stored | Partial<Snapshot>): Opened {
  if (typeof sgf !== "string") throw new Error("there is no record");
  const desk = new Desk();
  desk.ask("read", { size: null, rule: null, origin: "top" }, new TextEncoder().encode(sgf));
  const first = desk.edit("take", { index: 0 });
  const end = desk.ask("view", { node: first, origin: "top" }).around.end ?? first;
  const node = (path ? desk.ask("follow", { path: path as number[] }) : null) ?? end;
  desk.ask("view", { node, origin: "top" });
  return { desk, node };
}

/** A record on the board. A method that throws a `Refusal` has changed nothing. */
export class OpenRecord {
  readonly desk: Signal<Desk>;
  readonly view: Signal<View>;
  /** Up to date unless it is too long to store, since writing such a tree at each edit is slow. */
  readonly kept: Signal<Snapshot>;
  /** Changes when the engine must think anew, and not for a comment. */
  readonly position = computed(() => {
    const { node, stones, toMove, ending } = this.view.value;
    return JSON.stringify([this.desk.value.id, node, stones, toMove, ending]);
  });

  constructor({ desk, node }: Opened) {
    this.desk = signal(desk);
    this.view = signal(desk.ask("view", { node, origin: origin.peek() }));
    this.kept = signal(this.snapshot());
  }

  get node(): NodeId {
    return this.view.peek().node;
  }

  ask<Name extends keyof Queries>(name: Name, question: Question<Name>): Answer<Name> {
    return this.#guarded((desk) => desk.ask(name, question));
  }

  /** The line up to the node that is shown, for the worker. */
  line(): string {
    return this.ask("line", { node: this.node });
  }

  snapshot(): Snapshot {
    return { sgf: this.ask("sgf", {}), path: this.ask("path", { node: this.node }) };
  }

  goTo(node: NodeId): void {
    batch(() => {
      this.view.value = this.ask("view", { node, origin: origin.peek() });
      this.kept.value = { ...this.kept.peek(), path: this.ask("path", { node }) };
    });
  }

  edit<Name extends keyof Edits>(name: Name, edit: Edits[Name]): void {
    batch(() => {
      this.goTo(this.#guarded((desk) => desk.edit(name, edit)));
      if (this.kept.peek().sgf.length <= LONGEST_STORED) this.kept.value = this.snapshot();
    });
  }

  replace({ desk, node }: Opened): void {
    const view = desk.ask("view", { node, origin: origin.peek() });
    batch(() => {
      this.desk.value = desk;
      this.view.value = view;
      this.kept.value = this.snapshot();
    });
  }

  #guarded<T>(use: (desk: Desk) => T): T {
    try {
      return use(this.desk.peek());
    } catch (error) {
      if (!(error instanceof Refusal)) this.replace(reopen(this.kept.peek()));
      throw error;
    }
  }
}
