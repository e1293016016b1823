"use strict";

// Text from the game's file reaches the page only through textContent.
const byId = (id) => document.getElementById(id);
const { title, ending, conclusion, opening, reasons, fromBottom, review } = JSON.parse(byId("data").textContent);
const { moves } = review;
const board = byId("board").firstElementChild;
const drawn = [...board.querySelectorAll(".stone")];
/** Each move's stone; none for a pass, or for one that a later setup took over. */
const stones = moves.map(({ number }) => drawn.find((stone) => stone.textContent === `${number}`));
const graph = byId("graph");
const { width: graphWidth, height: graphHeight } = graph.viewBox.baseVal;
const layer = addShape(board, "g", {});
const rows = moves.map(addRow);
const cursor = drawGraph();

/** How many moves are on the board. */
let shown = 0;
/** Whether the better line stands in place of the last of them. */
let inVariation = false;

function addShape(parent, tag, attributes) {
  const shape = document.createElementNS(board.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return parent.appendChild(shape);
}

/** A point of the data as the board labels it. */
function label(point) {
  return fromBottom && point !== "pass" ? point[0] + (review.height + 1 - point.slice(1)) : point;
}

function chance({ win_chance }) {
  if (win_chance === 1) return "won";
  if (win_chance === 0) return "lost";
  return `${Math.min(99, Math.max(1, Math.round(win_chance * 100)))}%`;
}

function addRow(entry) {
  const row = byId("moves").appendChild(document.createElement("button"));
  row.className = entry.mistake?.kind ?? "";
  const mark = { mistake: "?", blunder: "??" }[row.className] ?? "";
  for (const text of [entry.number, label(entry.move) + mark, chance(entry)]) {
    row.appendChild(document.createElement("span")).textContent = text;
  }
  row.onclick = () => show(entry.number);
  return row;
}

function graphX(number) {
  return (graphWidth * number) / Math.max(1, moves.length);
}

function graphY({ side, win_chance }) {
  return graphHeight * (side === "black" ? 1 - win_chance : win_chance);
}

/** Draws the graph, and returns the line that marks the current move. */
function drawGraph() {
  const middle = graphHeight / 2;
  const curve = moves.map((entry) => `L${graphX(entry.number)} ${graphY(entry)}`).join("");
  const start = moves.length ? graphY(moves[0]) : middle;
  addShape(graph, "rect", { class: "white", width: graphWidth, height: graphHeight });
  addShape(graph, "path", { class: "black", d: `M0 ${graphHeight}V${start}${curve}H${graphWidth}V${graphHeight}` });
  addShape(graph, "path", { class: "level", d: `M0 ${middle}H${graphWidth}` });
  const line = addShape(graph, "path", { class: "cursor" });
  for (const entry of moves.filter(({ mistake }) => mistake)) {
    addShape(graph, "circle", { class: entry.mistake.kind, cx: graphX(entry.number), cy: graphY(entry), r: 5 });
  }
  return line;
}

/** The transform that puts a shape on a point such as "h8". */
function place(point) {
  const grid = byId("grid").getBBox();
  const step = grid.width / (review.width - 1);
  const [column, row] = [point.charCodeAt(0) - "a".charCodeAt(0), Number(point.slice(1)) - 1];
  return `translate(${grid.x + column * step} ${grid.y + row * step})`;
}

function drawBoard(mistake) {
  stones.forEach((stone, index) => {
    if (!stone) return;
    stone.style.display = index < shown - Number(inVariation) ? "" : "none";
    stone.classList.toggle("current", index === shown - 1);
  });
  byId("board").className = inVariation ? "variation" : shown === moves.length ? "finished" : "";
  layer.replaceChildren();
  if (inVariation) {
    mistake.line.forEach(drawSuggestion);
  } else if (mistake) {
    addShape(layer, "circle", { class: "hint", r: 13, transform: place(mistake.better.move) }).onclick = toggleVariation;
  }
}

function drawSuggestion(point, index) {
  const isBlack = (moves[shown - 1].side === "black") === (index % 2 === 0);
  const stone = addShape(layer, "g", { class: "stone suggested", transform: place(point) });
  addShape(stone, "circle", { r: 18, fill: isBlack ? "#1c1c1c" : "#fafafa" });
  addShape(stone, "text", { dy: ".35em", fill: isBlack ? "#fff" : "#111" }).textContent = index + 1;
}

function describe(entry) {
  const mistake = entry?.mistake;
  byId("heading").textContent = entry ? `Move ${entry.number}: ${entry.side} ${label(entry.move)}` : "The start";
  byId("verdict").textContent = entry ? verdict(entry) : "Step with the arrow keys, or click a move or the graph.";
  byId("verdict").className = mistake?.kind ?? "";
  byId("advice").hidden = !mistake;
  byId("variation").textContent = inVariation ? "Back to the game" : "Show the better line";
  byId("line").textContent = mistake?.line.map(label).join(" ") ?? "";
}

function verdict(entry) {
  const worth = { won: `${entry.side} wins by force`, lost: `${entry.side} is lost by force` }[chance(entry)];
  const sentence = `After it, ${worth ?? `${entry.side}'s win chance is ${chance(entry)}`}.`;
  if (!entry.mistake) return sentence;
  const { kind, better, refutation } = entry.mistake;
  const line = refutation.length ? ` (${refutation.slice(0, 9).map(label).join(" ")})` : "";
  const reason = `A ${kind}: it ${reasons[entry.number - 1]}${line}.`;
  return `${reason} ${sentence} Better was ${label(better.move)} (${chance(better)}).`;
}

function show(number, variation = false) {
  shown = Math.max(0, Math.min(moves.length, number));
  const entry = moves[shown - 1];
  inVariation = variation && Boolean(entry?.mistake);
  drawBoard(entry?.mistake);
  describe(entry);
  cursor.setAttribute("d", `M${graphX(shown)} 0V${graphHeight}`);
  for (const [index, row] of rows.entries()) row.setAttribute("aria-current", index === shown - 1);
  // Only the list scrolls: scrollIntoView would move the board off a small screen.
  byId("moves").scrollTop = (rows[shown - 1]?.offsetTop ?? 0) - byId("moves").clientHeight / 2;
}

function toggleVariation() {
  show(shown, !inVariation);
}

function nextMistake() {
  const mistakes = moves.filter(({ mistake }) => mistake);
  show((mistakes.find(({ number }) => number > shown) ?? mistakes[0])?.number ?? shown);
}

const actions = {
  first: [() => show(0), "Home"],
  back: [() => show(shown - 1), "ArrowLeft"],
  forward: [() => show(shown + 1), "ArrowRight"],
  last: [() => show(moves.length), "End"],
  mistake: [nextMistake, "m", "M"],
  variation: [toggleVariation, "b", "B"],
};
for (const [id, [action]] of Object.entries(actions)) byId(id).onclick = action;
document.onkeydown = (event) => {
  const [action] = Object.values(actions).find((binding) => binding.includes(event.key)) ?? [];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
};
graph.onpointerdown = graph.onpointermove = (event) => {
  const { left, width } = graph.getBoundingClientRect();
  if (event.buttons === 1) show(Math.round(((event.clientX - left) / width) * moves.length));
};
for (const [index, stone] of stones.entries()) stone?.addEventListener("click", () => show(index + 1));

document.title = byId("title").textContent = title;
byId("ending").textContent = ending;
byId("opening").textContent = opening;
byId("conclusion").textContent = conclusion;
byId("conclusion").disabled = !review.lost_after;
byId("conclusion").onclick = () => show(review.lost_after.number);
byId("mistake").disabled = !moves.some(({ mistake }) => mistake);
show(review.lost_after?.number ?? 0);
