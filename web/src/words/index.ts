import { en } from "./en";
import { zh } from "./zh";

export const WORDS = { en, zh };
export type Language = keyof typeof WORDS;

/** The first of the browser's languages that the page speaks. */
export function browserLanguage(): Language {
  const spoken = navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code === "en" || code === "zh");
  return spoken ?? "en";
}
