import { computed, signal } from "@preact/signals";
import { range } from "../board/points";
import { browserLanguage, WORDS } from "../words";
import { keep, load, oneOf, type Stored } from "./storage";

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

function revive(stored: Stored): Settings {
  const given = Object.entries(CHOICES).filter(([name]) => name in stored);
  const checked = given.map(([name, allowed]) => [name, oneOf<unknown>(stored[name], allowed)]);
  return { ...DEFAULTS, ...Object.fromEntries(checked) };
}

export const settings = signal(load("settings", revive) ?? DEFAULTS);
keep("settings", () => settings.value);

export function change(changes: Partial<Settings>): void {
  settings.value = { ...settings.peek(), ...changes };
}

export const tab = computed(() => settings.value.tab);
export const origin = computed(() => settings.value.origin);
export const words = computed(() => {
  const { language } = settings.value;
  return WORDS[language === "auto" ? browserLanguage() : language];
});
