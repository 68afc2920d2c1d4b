// @ts-check
"use strict";
// Shows a play against the strategy. Names come from the user, so they are only ever set as text.

/** @typedef {{ centre: number[], radius: number, ends: number[][] | null }} Place */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement & HTMLSelectElement} */ (document.getElementById(id));

/** @type {{ title: string, proof: Proof, places: Place[], names: string[] }} */
const { title, proof, places, names } = JSON.parse(part("data").textContent ?? "");
const COLOURS = ["#0072B2", "#D55E00"];
const svg = document.querySelector("#board svg");
const layer = svg && draw(svg, "g", {});
/** The reader's moves so far. @type {number[]} */
let played = [];

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes */
function draw(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return parent.appendChild(element);
}

/** @param {string} tag @param {string} text */
function holding(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** @param {number[]} moves */
function show(moves) {
  played = moves;
  const strategy = proof.strategies[part("claim").selectedIndex];
  const { match, log } = replay(proof, strategy, names, moves);
  const legal = match.moves();
  const payoff = match.payoff();
  const reader = proof.players[1 - strategy.owner].replace(/^The /, "the ");
  part("status").textContent = payoff === null ? `Your move. You are ${reader}.` : ending(payoff);
  part("undo").disabled = part("restart").disabled = moves.length === 0;
  part("moves").replaceChildren(
    ...legal.map(({ name, number }) => Object.assign(holding("button", name), { onclick: () => show([...moves, number]) })),
  );
  const entries = log.map(({ name, player, reason }) => {
    const entry = holding("li", player === strategy.owner ? `${proof.players[player]}: ` : "You: ");
    entry.append(holding("b", name), `. ${reason}`);
    return entry;
  });
  part("log").replaceChildren(...entries.reverse());
  if (layer) showBoard(layer, match.picture(), log, legal);
  else part("picture").textContent = match.picture();
}

/** @param {number} payoff */
function ending(payoff) {
  if (proof.scorer !== null) return `The game is over, with the score ${proof.scorer === 0 ? payoff : -payoff}.`;
  return payoff === 0 ? "The game is a draw." : `${proof.players[payoff > 0 ? 0 : 1]} has won.`;
}

/** @param {Element} layer @param {string} marks @param {Move[]} log @param {Move[]} legal */
function showBoard(layer, marks, log, legal) {
  layer.replaceChildren();
  const [edges, discs] = [draw(layer, "g", {}), draw(layer, "g", {})];
  places.forEach(({ centre: [cx, cy], radius: r, ends }, vertex) => {
    const owner = STONES.indexOf(marks[vertex]);
    if (ends && marks[vertex] !== FREE) {
      // The line stops short of the nodes' names.
      const [[x1, y1], [x2, y2]] = ends;
      const share = 13 / Math.hypot(x2 - x1, y2 - y1);
      const [dx, dy] = [share * (x2 - x1), share * (y2 - y1)];
      const stroke = COLOURS[owner] ?? (marks[vertex] === "?" ? "#E69F00" : "white");
      const pen = { stroke, "stroke-width": 4, "stroke-dasharray": owner === 1 ? "8 7" : "none" };
      draw(edges, "line", { x1: x1 + dx, y1: y1 + dy, x2: x2 - dx, y2: y2 - dy, ...pen });
    }
    if (owner >= 0) {
      draw(discs, "circle", { cx, cy, r: 0.88 * r, fill: [COLOURS[0], "white"][owner], stroke: COLOURS[owner], "stroke-width": 0.24 * r });
      const number = log.findLastIndex((move) => move.number === vertex) + 1;
      const label = draw(discs, "text", { x: cx, y: cy + 0.36 * r, "font-size": r, "text-anchor": "middle", fill: ["white", "black"][owner] });
      label.textContent = number > 0 ? String(number) : "";
    } else if (marks[vertex] === "?") {
      draw(discs, "circle", { cx, cy, r, fill: "none", stroke: "#E69F00", "stroke-width": 4 });
    } else if (marks[vertex] !== FREE && !ends) {
      draw(discs, "circle", { cx, cy, r, fill: "#BBBBBB" });
    }
    if (legal.some((move) => move.number === vertex)) {
      const target = draw(discs, "circle", { cx, cy, r: 1.2 * r, class: "legal", "data-vertex": vertex });
      draw(target, "title", {}).textContent = names[vertex];
      target.addEventListener("click", () => show([...played, vertex]));
    }
  });
}

document.title = part("title").textContent = title;
part("result").textContent = `${proof.result}.`;
part("claim").append(...proof.strategies.map(({ claim }) => holding("option", claim)));
part("claim").onchange = part("restart").onclick = () => show([]);
part("undo").onclick = () => show(played.slice(0, -1));
show([]);
