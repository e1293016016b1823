// Names and reasons reach the page only through textContent.

/** @typedef {[number: number, black: number, white: number, halfPoints: number, reason: number, opening: number, moves: string]} Game */
/** @typedef {{ rank: number, name: string, figures: string[], against: ([points: number, games: number] | null)[] }} Player */
/** @typedef {{ headline: string, notes: string, size: number, players: Player[], reasons: string[], games: Game[] }} Data */

const PAGE_LENGTH = 15;
const RESULTS = ["0-1", "½-½", "1-0"];

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const filters = /** @type {[HTMLSelectElement, HTMLSelectElement]} */ ([byId("player"), byId("opponent")]);
let listed = data.games;
let firstListed = 0;
let open = data.games[0];
/** How many of the open game's stones are on the board. */
let shown = 0;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {string | number} text
 */
function add(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = String(text);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string | number} text
 */
function draw(tag, attributes, text = "") {
  const shape = byId("board").appendChild(document.createElementNS(byId("board").namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = String(text);
}

/** @param {number} row */
function nameOf(row) {
  return data.players[row]?.name ?? "";
}

/**
 * Fills a table that has a row for each player.
 * @param {string} id
 * @param {(string | number)[]} headings
 * @param {(row: HTMLTableRowElement, player: Player, index: number) => string} fill Returns the row's heading.
 */
function tabulate(id, headings, fill) {
  const head = add(byId(id), "tr");
  for (const heading of ["Player", ...headings]) add(head, "th", heading).scope = "col";
  data.players.forEach((player, index) => {
    const row = add(byId(id), "tr");
    const heading = add(row, "th");
    heading.scope = "row";
    heading.textContent = heading.title = fill(row, player, index);
  });
}

function filter() {
  const wanted = filters.map(({ selectedIndex }) => selectedIndex - 1).filter((row) => row >= 0);
  listed = data.games.filter(([, black, white]) => wanted.every((row) => row === black || row === white));
  list(0);
}

/** @param {number} first */
function list(first) {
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
      show(Infinity);
      byId("viewer").scrollIntoView({ block: "nearest" });
    };
  }
  byId("count").textContent = page.length ? `${first + 1} to ${first + page.length} of ${listed.length}` : "No games";
  byId("earlier").toggleAttribute("disabled", first === 0);
  byId("later").toggleAttribute("disabled", first + PAGE_LENGTH >= listed.length);
}

function drawGrid() {
  const { size } = data;
  byId("board").replaceChildren();
  byId("board").setAttribute("viewBox", `-0.3 -0.3 ${size + 1.1} ${size + 1.1}`);
  draw("rect", { x: -0.3, y: -0.3, width: size + 1.1, height: size + 1.1, rx: 0.25, fill: "#e6c07b" });
  for (let line = 1; line <= size; line++) {
    draw("path", { d: `M1 ${line}H${size}M${line} 1V${size}`, stroke: "#4a3618", "stroke-width": 0.025 });
    draw("text", { x: line, y: 0.3, fill: "#4a3618" }, String.fromCharCode(96 + line));
    draw("text", { x: 0.15, y: line + 0.15, fill: "#4a3618" }, line);
  }
}

/** @param {number} count */
function show(count) {
  byId("viewer").hidden = !open;
  if (!open) return;
  const [number, black, white, , reason, opening, text] = open;
  const moves = text.match(/[a-z]\d+/g) ?? [];
  shown = Math.max(0, Math.min(moves.length, count));
  byId("title").textContent = `Game ${number}: ${nameOf(black)} (black) vs ${nameOf(white)} (white)`;
  byId("reason").textContent = data.reasons[reason] ?? "";
  const stage = shown > 0 && shown <= opening ? ", opening" : "";
  byId("move").textContent = `${shown} of ${moves.length} ${moves[shown - 1] ?? ""}${stage}`;
  drawGrid();
  moves.slice(0, shown).forEach((move, index) => {
    const [x, y] = [move.charCodeAt(0) - 96, Number(move.slice(1))];
    const [fill, ink] = index % 2 ? ["#fafafa", "#111"] : ["#1c1c1c", "#fff"];
    const [stroke, width] = index === shown - 1 ? ["#e03a2f", 0.09] : ["#333", 0.025];
    draw("circle", { cx: x, cy: y, r: 0.45, fill, stroke, "stroke-width": width });
    draw("text", { x, y: y + 0.15, fill: ink }, index + 1);
  });
}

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

/** @type {[id: string, key: string, count: () => number][]} */
const steps = [
  ["first", "Home", () => 0],
  ["back", "ArrowLeft", () => shown - 1],
  ["forward", "ArrowRight", () => shown + 1],
  ["last", "End", () => Infinity],
];
for (const [id, , count] of steps) byId(id).onclick = () => show(count());
document.onkeydown = (event) => {
  const count = steps.find(([, key]) => key === event.key)?.[2];
  const isOwnKey = event.target instanceof Element && event.target.matches("select, .scroll");
  if (!count || isOwnKey || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(count());
};
list(0);
show(Infinity);
