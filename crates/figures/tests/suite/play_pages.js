"use strict";
// Plays against each strategy of each page, with the page's own script, and prints a line of plays for each page.
// Small games are played in every way. In a larger one the choices thin out at random.

const fs = require("node:fs");
const MOST_PLAYS = 400;
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647);

for (const path of process.argv.slice(2)) {
  const html = fs.readFileSync(path, "utf8");
  const script = (id) => html.match(new RegExp(`<script id="${id}"[^>]*>([^]*?)</script>`))[1];
  const { proof, names } = JSON.parse(script("data"));
  const replay = new Function(`${script("strategy")}; return replay;`)();
  const plays = (strategy, moves, share) => {
    const { match, log } = replay(proof, strategy, names, moves);
    if (match.mover() === null) return [[log.map((move) => move.name), match.payoff()]];
    const legal = match.moves().map(({ number }) => [random(), number]).sort(([one], [other]) => one - other);
    const tried = legal.slice(0, Math.ceil(share));
    return tried.flatMap(([, number]) => plays(strategy, [...moves, number], share / tried.length));
  };
  console.log(JSON.stringify(proof.strategies.map((strategy) => [strategy.owner, plays(strategy, [], MOST_PLAYS)])));
}
