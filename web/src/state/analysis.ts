// The engine's running analysis of the position on the analysis board.

import { computed, effect, signal } from "@preact/signals";
import type { Analysis, Point } from "wuzi/core";
import { isProving } from "./proof";
import { limits, reportFailure, searcher } from "./searching";
import { settings, tab } from "./settings";
import { hasRule, isDecided, isSettingUp, study } from "./study";

/** Until the user stops it, the engine follows from one position to the next. */
export const isEngineOn = signal(true);
export const analysis = signal<Analysis | null>(null);
export const isSearching = signal(false);
/** The first move of the line that the mouse is over. */
export const hovered = signal<Point | null>(null);
/** A line that the user has chosen to look at. It stands still while the search goes on. */
export const pinned = signal<Point[] | null>(null);

export const preview = computed(
  () => pinned.value ?? analysis.value?.lines.find(({ moves }) => moves[0] === hovered.value)?.moves ?? null,
);

const lines = computed(() => settings.value.lines);
const isWanted = computed(
  () =>
    tab.value === "analyse" &&
    hasRule.value &&
    isEngineOn.value &&
    !isSettingUp.value &&
    !isProving.value &&
    !isDecided.value,
);

study.position.subscribe(() => {
  analysis.value = null;
  hovered.value = null;
  pinned.value = null;
});

effect(() => {
  isSearching.value = isWanted.value;
  if (!isWanted.value) return;
  const [, count] = [study.position.value, lines.value];
  return searcher.start({ kind: "analyse", lines: count, limits: limits({}) }, study.line(), {
    onProgress: (_, soFar) => {
      analysis.value = soFar;
    },
    onResult: (final) => {
      analysis.value = final;
      isSearching.value = false;
    },
    onFailure: (error) => {
      isEngineOn.value = false;
      reportFailure(error);
    },
  });
});
