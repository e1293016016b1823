import { computed, signal } from "@preact/signals";
import { range } from "../board/points";
import { browserLanguage, WORDS } from "../words";
import { type Fields, keep, load, oneOf } from "./storage";

/** The values that each setting can have. */
export const CHOICES = {
  tab: ["play", "analyse", "review"],
  language: ["auto", "en", "zh"],
  theme: ["auto", "light", "dark"],
  origin: ["bottom", "top"],
  numbered: [false, true],
  confirmsTaps: [true, false],
  level: ["random", "beginner", "easy", "normal", "hard", "hell", "dial"],
  strength: range(101),
  seconds: [1, 3, 10, 30],
  lines: [1, 2, 3, 5, 8],
} as const;

export type Settings = { [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };
export type LevelChoice = Pick<Settings, "level" | "strength" | "seconds">;
export type Tab = Settings["tab"];

const DEFAULTS: Settings = {
  tab: "play",
  language: "auto",
  theme: "auto",
  origin: "bottom",
  numbered: false,
  confirmsTaps: true,
  level: "normal",
  strength: 35,
  seconds: 1,
  lines: 3,
};

function revive(stored: Fields): Settings {
  const given = Object.entries(CHOICES).filter(([name]) => name in stored);
  const checked = given.map(([name, allowed]) => [name, oneOf<unknown>(stored[name], allowed)]);
  return { ...DEFAULTS, ...Object.fromEntries(checked) };
}

export const settings = signal(load("settings", revive) ?? DEFAULTS);
keep("settings", () => settings.value);

export function change(changes: Partial<Settings>): void {
  settings.value = { ...settings.peek(), ...changes };
}

/** The choice that the engine calls `difficulty`. */
export function levelOf(difficulty: string): Partial<LevelChoice> & Pick<LevelChoice, "level"> {
  const level = CHOICES.level.find((it) => it === difficulty);
  return level ? { level } : { level: "dial", strength: Number(difficulty.replace("strength", "")) };
}

export const tab = computed(() => settings.value.tab);
/** What the engine calls the chosen level. */
export const difficulty = computed(() => {
  const { level, strength } = settings.value;
  return level === "dial" ? `strength${strength}` : level;
});
export const words = computed(() => {
  const { language } = settings.value;
  return WORDS[language === "auto" ? browserLanguage() : language];
});
