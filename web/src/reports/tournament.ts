// The page of `wuzi report --html`. src/app/cli/report/page.rs writes its data.

import type { Point } from "wuzi/core";
import { lineOfStones } from "../board/scene";
import { add, bindControls, byId, drawBoard, embeddedData } from "./viewer";

type Game = [
  number: number,
  black: number,
  white: number,
  halfPoints: number,
  reason: number,
  opening: number,
  moves: string,
];

interface Player {
  rank: number;
  name: string;
  figures: string[];
  against: ([points: number, games: number] | null)[];
}

const PAGE_LENGTH = 15;
const RESULTS = ["0-1", "½-½", "1-0"];

const data = embeddedData<{
  headline: string;
  notes: string;
  size: number;
  players: Player[];
  reasons: string[];
  games: Game[];
}>();
const filters = [byId("player"), byId("opponent")] as [HTMLSelectElement, HTMLSelectElement];
let listed: Game[];
let firstListed = 0;
let open: Game | undefined;
/** How many of the open game's stones are on the board. */
let shown = 0;

function nameOf(row: number): string {
  return data.players[row]?.name ?? "";
}

/** Fills a table that has a row for each player. `fill` adds a row's cells, and returns its heading. */
function tabulate(
  id: string,
  headings: (string | number)[],
  fill: (row: HTMLTableRowElement, player: Player, index: number) => string,
): void {
  const head = add(byId(id), "tr");
  for (const heading of ["Player", ...headings]) add(head, "th", heading).scope = "col";
  data.players.forEach((player, index) => {
    const row = add(byId(id), "tr");
    const heading = add(row, "th");
    heading.scope = "row";
    heading.textContent = fill(row, player, index);
  });
}

function filter(): void {
  const wanted = filters.map(({ selectedIndex }) => selectedIndex - 1).filter((row) => row >= 0);
  listed = data.games.filter(([, black, white]) => wanted.every((row) => row === black || row === white));
  list(0);
}

function list(first: number): void {
  firstListed = first;
  const page = listed.slice(first, first + PAGE_LENGTH);
  byId("list").replaceChildren();
  for (const game of page) {
    const [number, black, white, halfPoints] = game;
    const row = add(byId("list"), "button");
    for (const text of [number, nameOf(black), RESULTS[halfPoints], nameOf(white)]) add(row, "span", text);
    row.setAttribute("aria-current", String(game === open));
    row.onclick = () => {
      open = game;
      for (const other of byId("list").children) other.setAttribute("aria-current", String(other === row));
      show(Number.POSITIVE_INFINITY);
      byId("viewer").scrollIntoView({ block: "nearest" });
    };
  }
  byId("count").textContent = page.length ? `${first + 1} to ${first + page.length} of ${listed.length}` : "No games";
  byId("earlier").toggleAttribute("disabled", first === 0);
  byId("later").toggleAttribute("disabled", first + PAGE_LENGTH >= listed.length);
}

function show(count: number): void {
  byId("viewer").hidden = !open;
  if (!open) return;
  const [number, black, white, , reason, opening, text] = open;
  const moves = (text.match(/[a-z]\d+/g) ?? []) as Point[];
  shown = Math.max(0, Math.min(moves.length, count));
  const last = moves[shown - 1] ?? null;
  byId("title").textContent = `Game ${number}: ${nameOf(black)} (black) vs ${nameOf(white)} (white)`;
  byId("reason").textContent = data.reasons[reason] ?? "";
  byId("move").textContent = `${shown} of ${moves.length} ${last ?? ""}${last && shown <= opening ? ", opening" : ""}`;
  const size = { width: data.size, height: data.size };
  drawBoard({ size, stones: lineOfStones(moves.slice(0, shown), "black"), last }, "top");
}

export function showTournament(): void {
  byId("headline").textContent = data.headline;
  byId("notes").textContent = data.notes;
  tabulate("standings", ["Points", "Games", "Tie-break", "Rating", "95% interval", "Forfeits"], (row, player) => {
    for (const figure of player.figures) add(row, "td", figure);
    return `${player.rank}. ${player.name}`;
  });
  const numbers = data.players.map((_, index) => index + 1);
  tabulate("cross", numbers, (row, player, index) => {
    player.against.forEach((met, opponent) => {
      const cell = add(row, "td", met?.[0] ?? "");
      if (!met) return;
      cell.className = ["lost", "level", "won"][1 + Math.sign(2 * met[0] - met[1])] ?? "";
      cell.onclick = () => {
        [filters[0].selectedIndex, filters[1].selectedIndex] = [index + 1, opponent + 1];
        filter();
        byId("games").scrollIntoView();
      };
    });
    return `${index + 1} ${player.name}`;
  });
  filters.forEach((select, index) => {
    add(select, "option", index ? "Any opponent" : "Any player");
    for (const { name } of data.players) add(select, "option", name);
    select.onchange = filter;
  });
  byId("earlier").onclick = () => list(firstListed - PAGE_LENGTH);
  byId("later").onclick = () => list(firstListed + PAGE_LENGTH);
  bindControls(show, () => shown);
  open = data.games[0];
  filter();
  show(Number.POSITIVE_INFINITY);
}
