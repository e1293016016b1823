import { Instance } from "./instance";
import { engineModule } from "./module";
import type { Edits, NodeId, Queries } from "./types";

export type Question<Name extends keyof Queries> = Parameters<Queries[Name]>[0];
export type Answer<Name extends keyof Queries> = ReturnType<Queries[Name]>;

let lastId = 0;

/** One record, in a copy of the library of its own: a file that cannot be read harms no other. */
export class Desk {
  readonly id = ++lastId;
  readonly #instance = new Instance(engineModule());

  ask<Name extends keyof Queries>(name: Name, question: Question<Name>, attachment?: Uint8Array): Answer<Name> {
    return this.#instance.call({ ask: { [name]: question } }, attachment) as Answer<Name>;
  }

  /** Returns the node to show next. */
  edit<Name extends keyof Edits>(name: Name, edit: Edits[Name]): NodeId {
    return this.#instance.call({ edit: { [name]: edit } }) as NodeId;
  }
}

export const catalogue = new Desk().ask("catalogue", {});
