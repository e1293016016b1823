import type { Role } from "wuzi/core";
import { seat } from "../../state/play";
import { words } from "../../state/settings";

export function playerName(role: Role): string {
  if (seat.value === "both") return words.value.players[role];
  return role === seat.value ? words.value.you : "wuzi";
}
