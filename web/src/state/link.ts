// A position in the address, after its `#`. docs/web.md describes the format.

import { Refusal } from "../engine/instance";
import { sizeText } from "../engine/terms";
import type { Detail } from "../engine/types";
import { emptyBoard, type Opened, type OpenRecord, reopen } from "./record";

const VERSION = "1";

export function linkTo(record: OpenRecord): string {
  const { node, size, rule, hasSetup, openingRule } = record.view.peek();
  const fields = new URLSearchParams({ v: VERSION });
  if (hasSetup || openingRule) {
    fields.set("sgf", record.line());
  } else {
    fields.set("rule", rule);
    fields.set("size", sizeText(size));
    fields.set("moves", record.ask("moves", { node, origin: "bottom" }));
  }
  return `${location.href.split(/[?#]/)[0]}#${fields}`;
}

/** The fields of `text`, if it is one of this page's links, wherever that copy of the page was. */
export function fieldsOf(text: string): URLSearchParams | null {
  const [, fields] = /^[^\s#(]*#(v=\S*)$/.exec(text.trim()) ?? [];
  return fields ? new URLSearchParams(fields) : null;
}

export function follow(fields: URLSearchParams): Opened {
  const version = fields.get("v") ?? "";
  if (version !== VERSION) throw refusal(`link version ${version}`, { kind: "link-version", version });
  const [sgf, moves, size, rule] = ["sgf", "moves", "size", "rule"].map((name) => fields.get(name));
  if (sgf) return reopen({ sgf });
  if (!size || !rule || moves == null) throw refusal("incomplete link", { kind: "cut-short" });
  const { desk, node } = emptyBoard({ size, rule, opening: null });
  if (!moves) return { desk, node };
  desk.ask("read", { size, rule, origin: "bottom" }, new TextEncoder().encode(moves));
  return { desk, node: desk.edit("take", { index: 0 }) };
}

function refusal(message: string, detail: Detail): Refusal {
  return new Refusal({ message, detail });
}
