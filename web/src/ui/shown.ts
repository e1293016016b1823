// The record that the current tab shows.

import { computed } from "@preact/signals";
import type { OpeningRule } from "wuzi/core";
import { catalogue } from "wuzi/core";
import { type Namer, pointName } from "../board/points";
import { game } from "../state/play";
import { tab, words } from "../state/settings";
import { study } from "../state/study";

export const record = computed(() => (tab.value === "play" ? game : study));
export const view = computed(() => record.value.view.value);

export const nameOf: Namer = (point) => pointName(point, view.value.size, view.value.origin);

export function openingTitle(rule: OpeningRule): string {
  return words.value.openingTitle(catalogue().openingRules.find(({ name }) => name === rule)?.title ?? rule);
}

/** Such as "Renju · 15×15 · Soosyrv-8 · Kagetsu (D4)". */
export const terms = computed(() => {
  const { rule, size, openingRule, standardOpening } = view.value;
  return [
    rule && words.value.rules[rule],
    `${size.width}×${size.height}`,
    openingRule && openingTitle(openingRule),
    standardOpening && words.value.standardOpening(standardOpening),
  ]
    .filter(Boolean)
    .join(" · ");
});
