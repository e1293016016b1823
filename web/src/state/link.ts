// A position in the address, after its `#`. docs/web.md describes the format.

import { Collection, Document, type Refusal, type Rule } from "#wuzi";
import { sizeText } from "../engine/terms";
import { type OpenRecord, reopen } from "./record";
import { words } from "./settings";

const VERSION = "1";

export function linkTo(record: OpenRecord): string {
  const { size, rule, hasSetup, openingRule } = record.view.peek();
  const fields = new URLSearchParams({ v: VERSION });
  if (hasSetup || openingRule) {
    fields.set("sgf", record.line());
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

export function follow(fields: URLSearchParams): Document {
  const version = fields.get("v") ?? "";
  if (version !== VERSION) throw { message: words.peek().linkVersion(version), detail: null } satisfies Refusal;
  const [sgf, moves, size, rule] = ["sgf", "moves", "size", "rule"].map((name) => fields.get(name));
  if (sgf) return reopen({ sgf });
  if (!size || !rule || moves == null) throw { message: "", detail: { kind: "cut-short" } } satisfies Refusal;
  const board = { size, rule: rule as Rule };
  if (!moves) return new Document({ ...board, opening: null });
  return new Collection(new TextEncoder().encode(moves), { ...board, origin: "bottom" }).open(0);
}
