// A position in the address, after its `#`. docs/web.md describes the format.

import { Collection, Document, type Refusal, type Rule } from "wuzi/core";
import { sizeText } from "../engine/terms";
import { type OpenRecord, reopen } from "./record";
import { settings, words } from "./settings";

const VERSION = "1";

/** It holds the record's names, comments and labels only if `withTexts`. */
export function linkTo(record: OpenRecord, withTexts: boolean): string {
  const { size, rule, hasSetup, openingRule } = record.view.peek();
  const fields = new URLSearchParams({ v: VERSION });
  if (withTexts || hasSetup || openingRule || !rule) {
    fields.set(
      "sgf",
      record.read((document) => (withTexts ? document.line() : document.bareLine())),
    );
  } else {
    fields.set("rule", rule);
    fields.set("size", sizeText(size));
    fields.set(
      "moves",
      record.read((document) => document.moves("bottom")),
    );
  }
  return `${location.href.split(/[?#]/)[0]}#${fields}`;
}

/** The fields of `text`, if it is one of this page's links, wherever that copy of the page was. */
export function fieldsOf(text: string): URLSearchParams | null {
  const [, fields] = /^[^\s#(]*#(v=\S*)$/.exec(text.trim()) ?? [];
  return fields ? new URLSearchParams(fields) : null;
}

/** A record that states where its row 1 is keeps that, since its comments may name points. */
export function statesOrigin(sgf: string): boolean {
  return sgf.includes("]ORIGIN[");
}

export function follow(fields: URLSearchParams): Document {
  const document = positionOf(fields);
  if (!statesOrigin(fields.get("sgf") ?? "")) document.setOrigin(settings.peek().origin);
  return document;
}

function positionOf(fields: URLSearchParams): Document {
  const version = fields.get("v") ?? "";
  if (version !== VERSION) throw { message: words.peek().linkVersion(version), detail: null } satisfies Refusal;
  const [sgf, moves, size, rule] = ["sgf", "moves", "size", "rule"].map((name) => fields.get(name));
  if (sgf) return reopen({ sgf });
  if (!size || !rule || moves == null) throw { message: "", detail: { kind: "cut-short" } } satisfies Refusal;
  const board = { size, rule: rule as Rule, origin: "bottom" } as const;
  if (!moves) return new Document({ ...board, opening: null });
  const collection = new Collection();
  collection.add(new TextEncoder().encode(moves), board);
  return collection.open(0);
}
