// @ts-check
"use strict";
// Plays a strategy of the proof. It knows nothing of the page. Players are 0 and 1, and payoffs are to player 0.

/**
 * @typedef {{ name: string, number: number }} Move
 * @typedef {{ number: number, reason: string }} Reply
 * @typedef {{ routes: { middle: number, links: Link[] }[] }} Link
 * @typedef {{ kind: string } & Record<string, any>} Step
 * @typedef {{ nodes: Step[], root: number, symmetries: number[][][] }} Plan
 * @typedef {{ movers: number[], first_moves: number[], waits: number[][], completion: (number | null)[],
 *   sets: number[][][], full_board: number, edges: number[][], sides: number[][][] | null,
 *   targets: number[] | null }} Rules
 * @typedef {{ picture: string, mover: number | null, payoff: number | null, moves: [string, number, number][] }} Row
 * @typedef {{ claim: string, owner: number, aim: number, referee: Rules, plan: Plan, table?: Row[] }} Strategy
 * @typedef {{ result: string, players: string[], scorer: number | null, board: string | null,
 *   strategies: Strategy[] }} Proof
 */

const STONES = "XO";
const FREE = ".";

/** The parts that some edges join. */
class Parts {
  /** @param {number[][]} edges */
  constructor(edges) {
    /** @type {Map<number, number>} */
    this.parents = new Map();
    for (const [one, other] of edges) {
      if (this.root(one) !== this.root(other)) this.parents.set(this.root(one), this.root(other));
    }
  }

  /** @param {number} node @returns {number} */
  root(node) {
    const parent = this.parents.get(node);
    if (parent === undefined) return node;
    const root = this.root(parent);
    this.parents.set(node, root);
    return root;
  }
}

/** A play of a regular game. */
class Referee {
  /** @param {Rules} rules @param {string} board */
  constructor(rules, board) {
    this.rules = rules;
    this.marks = [...board];
    this.ply = 0;
    /** @type {number | null} */
    this.payoff = null;
  }

  /** @param {number} vertex */
  isFree(vertex) {
    return this.marks[vertex] === FREE;
  }

  /** @returns {number[]} */
  legal() {
    if (this.payoff !== null) return [];
    if (this.ply === 0) return this.rules.first_moves;
    const waiting = new Set(this.rules.waits.filter((pair) => this.isFree(pair[1])).map((pair) => pair[0]));
    return [...this.marks.keys()].filter((vertex) => this.isFree(vertex) && !waiting.has(vertex));
  }

  /** @param {number} vertex */
  claim(vertex) {
    const { movers, completion, full_board } = this.rules;
    const mover = movers[this.ply++];
    this.marks[vertex] = STONES[mover];
    if (completion[mover] !== null && this.holdsSet(mover)) this.payoff = completion[mover];
    else if (this.ply === movers.length) this.payoff = full_board;
  }

  /** @param {number} player */
  holdsSet(player) {
    const { sets, edges, sides, targets } = this.rules;
    const owns = (/** @type {number} */ vertex) => this.marks[vertex] === STONES[player];
    if (targets) {
      const parts = new Parts(edges.filter((_, edge) => owns(edge)));
      return targets.every((node) => parts.root(node) === parts.root(targets[0]));
    }
    if (!sides) return sets[player].some((set) => set.every(owns));
    const parts = new Parts(edges.filter((ends) => ends.every(owns)));
    const [first, ...others] = sides[player].map((side) => side.filter(owns).map((vertex) => parts.root(vertex)));
    return (first ?? []).some((group) => others.every((groups) => groups.includes(group)));
  }

  /** What each of the player's live sets lacks. @param {number} player */
  liveSets(player) {
    const claims = this.rules.movers.slice(this.ply).filter((mover) => mover === player).length;
    const open = this.rules.sets[player].filter((set) => !set.some((vertex) => this.marks[vertex] === STONES[1 - player]));
    return open.map((set) => set.filter((vertex) => this.isFree(vertex))).filter((set) => set.length <= claims);
  }
}

/** @param {Link[]} links @returns {number[]} */
function carrier(links) {
  return links.flatMap((link) => link.routes.flatMap((route) => [route.middle, ...carrier(route.links)]));
}

/** A play against a plan. The plan may speak of another position, of which the real one is a copy or better. */
class PlannedMatch {
  /** @param {Strategy} strategy @param {string} board @param {string[]} names */
  constructor(strategy, board, names) {
    this.strategy = strategy;
    this.names = names;
    this.referee = new Referee(strategy.referee, board);
    /** For each real vertex, the one that the plan speaks of. */
    this.imagined = [...names.keys()];
    /** Pairs of which the plan counts the second as the owner's already. @type {number[][]} */
    this.exchanges = [];
    /** @type {Link[]} */
    this.links = [];
    /** The opponent's last move, and why the plan has come to its present step. */
    this.last = -1;
    this.because = "";
    this.step = this.enter(strategy.plan.root);
  }

  mover() {
    return this.referee.payoff === null ? this.strategy.referee.movers[this.referee.ply] : null;
  }

  payoff() {
    return this.referee.payoff;
  }

  picture() {
    return this.referee.marks.join("");
  }

  /** @returns {Move[]} */
  moves() {
    return this.referee.legal().map((number) => ({ name: this.names[number], number }));
  }

  /** The opponent's move. @param {number} vertex */
  play(vertex) {
    this.referee.claim(vertex);
    this.last = vertex;
    if (this.step.kind !== "answers" || this.exchanges.some((pair) => pair.includes(vertex))) return;
    const group = this.step.groups.find((/** @type {Step} */ { moves }) => moves.includes(this.imagined[vertex]));
    const name = this.names[vertex];
    this.because = group ? `This is the proof's answer to ${name}.` : `${name} needs no answer of its own.`;
    this.step = this.enter(group ? group.next : this.step.otherwise);
  }

  /** Makes the owner's move. @returns {Reply} */
  reply() {
    const reply = this.exchangeReply() ?? this.ruleReply() ?? this.idleReply();
    if (!this.referee.legal().includes(reply.number)) throw new Error("The strategy has no legal move.");
    this.referee.claim(reply.number);
    this.exchanges = this.exchanges.filter((pair) => !pair.includes(reply.number));
    return reply;
  }

  /** Follows the steps that are no moves. @param {number} id @returns {Step} */
  enter(id) {
    const { nodes, symmetries } = this.strategy.plan;
    const step = nodes[id];
    let moved;
    if (step.kind === "symmetric") {
      moved = symmetries[step.symmetry];
      this.because = "The position is symmetric to another in the proof.";
    } else if (step.kind === "dominated") {
      moved = [[this.imagined[this.last], step.better], [step.better, this.imagined[this.last]]];
      const [played, better] = [this.last, this.real(step.better)].map((vertex) => this.names[vertex]);
      this.because = `${played} is no better than ${better}, and is answered like it.`;
    } else if (step.kind === "exchange") {
      this.exchanges.push(step.pair);
    } else {
      this.links = step.links ?? [];
      return step;
    }
    const images = new Map(moved?.map((pair) => [pair[0], pair[1]]));
    this.imagined = this.imagined.map((vertex) => images.get(vertex) ?? vertex);
    return this.enter(step.next);
  }

  /** @param {number} imagined */
  real(imagined) {
    return this.imagined.indexOf(imagined);
  }

  /** @param {number[][]} pairs in the plan's terms @returns {number | undefined} */
  partnerOfLast(pairs) {
    const own = this.imagined[this.last];
    const pair = pairs.find((pair) => pair.includes(own));
    const partner = pair && this.real(pair[0] + pair[1] - own);
    return partner !== undefined && this.referee.isFree(partner) ? partner : undefined;
  }

  /** @returns {Reply | undefined} */
  exchangeReply() {
    return because(this.partnerOfLast(this.exchanges), `It serves as well as ${this.names[this.last]}, so the two were paired.`);
  }

  /** @returns {Reply | undefined} */
  ruleReply() {
    const step = this.step;
    const last = this.names[this.last];
    switch (step.kind) {
      case "choice":
        return this.plannedReply();
      case "blocking":
      case "exits":
        return because(this.partnerOfLast(step.pairs), `It is paired with ${last}, so no set that holds both can be yours.`) ?? this.greedyReply();
      case "responses": {
        const kind = step.is_mirror ? "the mirror image of" : "paired with";
        return because(this.partnerOfLast(step.follow_ups), `It follows up ${last}, which opened it.`) ?? because(this.partnerOfLast(step.pairs), `It is ${kind} ${last}.`);
      }
      case "links":
        return this.linkReply();
      case "trees":
        return this.treeReply();
      case "cut": {
        const edge = step.edges.find((/** @type {number} */ edge) => this.referee.isFree(edge));
        return because(edge, `It runs between two of ${step.parts} parts, which have too few edges between them.`);
      }
    }
    return undefined;
  }

  /** @returns {Reply} */
  plannedReply() {
    const { owner, referee: rules } = this.strategy;
    const number = this.real(this.step.choice);
    const reasons = [this.because];
    const helps = (/** @type {number} */ player) => rules.completion[player] === 1 - 2 * player;
    const sets = (/** @type {number} */ player) => (helps(player) ? this.referee.liveSets(player) : []).filter((set) => set.includes(number));
    const threats = new Set(sets(owner).filter((set) => set.length === 2).map((set) => this.names[set[0] + set[1] - number]));
    if (sets(owner).some((set) => set.length === 1)) reasons.push("It completes a set.");
    else if (sets(1 - owner).some((set) => set.length === 1)) reasons.push("It blocks your threat.");
    else if (threats.size > 0) reasons.push(`It makes a threat at ${[...threats].join(" and ")}.`);
    this.step = this.enter(this.step.next);
    this.because = "";
    reasons.push(OUTLOOKS[this.step.kind === "blocking" && this.step.danger ? "potential" : this.step.kind] ?? "");
    return { number, reason: reasons.filter(Boolean).join(" ") || "The proof covers each reply to it." };
  }

  /** @returns {Reply | undefined} */
  greedyReply() {
    if (!this.step.danger) return undefined;
    const lambda = (this.step.danger.b + 1) ** (-1 / this.step.danger.m);
    const pairs = /** @type {number[][]} */ (this.step.pairs).map((pair) => pair.map((vertex) => this.real(vertex)));
    const paired = new Set(pairs.flat());
    const potentials = this.names.map(() => 0);
    let danger = 0;
    for (const set of this.referee.liveSets(1 - this.strategy.owner)) {
      if (pairs.some((pair) => pair.every((vertex) => set.includes(vertex)))) continue;
      const open = set.filter((vertex) => !paired.has(vertex));
      danger += lambda ** open.length;
      for (const vertex of open) potentials[vertex] += lambda ** open.length;
    }
    const greatest = Math.max(...potentials);
    const [before, after] = [danger, danger - greatest].map((figure) => Number(Math.max(figure, 0).toPrecision(4)));
    const reason = `It has the greatest potential, and lowers the danger from ${before} to ${after}. A set of yours would weigh 1.`;
    return because(greatest > 0 ? potentials.indexOf(greatest) : undefined, reason);
  }

  /** @returns {Reply | undefined} */
  linkReply() {
    const attacked = this.links.find((link) => carrier([link]).includes(this.last));
    const link = attacked ?? this.links[0];
    const route = link?.routes.find(({ middle, links }) => ![middle, ...carrier(links)].includes(this.last));
    if (!route) return undefined;
    /** A link is made once the middle of one of its routes is the owner's. @type {(link: Link) => Link[]} */
    const rest = (link) => link.routes.find(({ middle }) => middle === route.middle)?.links.flatMap(rest) ?? [link];
    this.links = [...this.links.filter((other) => other !== link), ...route.links].flatMap(rest);
    const last = this.names[this.last];
    return because(route.middle, attacked ? `It keeps the link that ${last} attacks.` : `${last} attacks no link, so one is filled in.`);
  }

  /** @returns {Reply | undefined} */
  treeReply() {
    const { edges } = this.strategy.referee;
    const trees = /** @type {number[][]} */ (this.step.trees).map((tree) => tree.filter((edge) => this.referee.isFree(edge)));
    for (const [tree, other] of [trees, [trees[1], trees[0]]]) {
      const parts = new Parts(edges.filter((_, edge) => tree.includes(edge) || this.referee.marks[edge] === STONES[0]));
      const mending = other.find((edge) => parts.root(edges[edge][0]) !== parts.root(edges[edge][1]));
      if (mending !== undefined) return because(mending, `It mends the tree that ${this.names[this.last]} cut, with an edge of the other.`);
    }
    return because(trees.flat()[0], "Both trees are whole, so any of their edges will do.");
  }

  /** @returns {Reply} */
  idleReply() {
    const pending = because(this.exchanges[0]?.[1], "It was paired with a vertex that serves as well, and now fills the gap.");
    const reason = this.step.kind === "spent" ? "No set is left that could win for you" : "Nothing needs an answer";
    return pending ?? { number: this.referee.legal()[0], reason: `${reason}, so any move will do.` };
  }
}

/** @type {Record<string, string>} */
const OUTLOOKS = {
  spent: "No set is now left that could win for you.",
  blocking: "From now on each of your sets holds a pair.",
  exits: "From now on each of your paths holds a pair.",
  potential: "From now on greedy play keeps the danger below 1.",
  responses: "From now on each move of yours has a fixed answer.",
  links: "It is now linked to all its sides, whatever you do.",
  trees: "Two trees with no common edge now join all that must be joined.",
  cut: "Too few edges are now left between the parts of the graph.",
};

/** @param {number | undefined} number @param {string} reason @returns {Reply | undefined} */
function because(number, reason) {
  return number === undefined ? undefined : { number, reason };
}

/** A play against a strategy that lists every position. Each row stands after those that it leads to. */
class TabledMatch {
  /** @param {Row[]} table */
  constructor(table) {
    this.table = table;
    this.row = table[table.length - 1];
  }

  mover() {
    return this.row.mover;
  }

  payoff() {
    return this.row.payoff;
  }

  picture() {
    return this.row.picture;
  }

  /** @returns {Move[]} */
  moves() {
    return this.row.moves.map(([name, number]) => ({ name, number }));
  }

  /** @param {number} number */
  play(number) {
    this.row = this.table[this.row.moves.filter((move) => move[1] === number)[0][2]];
  }

  /** @returns {Reply} */
  reply() {
    const [, number, next] = this.row.moves[0];
    this.play(number);
    /** @type {number[]} */
    const lengths = [];
    for (const row of this.table.slice(0, next + 1)) {
      lengths.push(row.moves.reduce((longest, move) => Math.max(longest, lengths[move[2]] + 1), 0));
    }
    const left = lengths[next];
    const outlook = `The proof lists each play from here, and the longest has ${left} ${left === 1 ? "move" : "moves"}.`;
    return { number, reason: left === 0 ? "It ends the game." : outlook };
  }
}

/**
 * Plays the opponent's `moves` from the start, with the owner's replies.
 * @param {Proof} proof @param {Strategy} strategy @param {string[]} names @param {number[]} moves
 */
function replay(proof, strategy, names, moves) {
  const match = strategy.table ? new TabledMatch(strategy.table) : new PlannedMatch(strategy, proof.board ?? "", names);
  /** @type {(Move & { player: number, reason: string })[]} */
  const log = [];
  const pending = [...moves];
  for (let player = match.mover(); player !== null; player = match.mover()) {
    if (player !== strategy.owner && pending.length === 0) break;
    const legal = match.moves();
    const { number, reason } = player === strategy.owner ? match.reply() : { number: pending.splice(0, 1)[0], reason: "" };
    if (player !== strategy.owner) match.play(number);
    log.push({ ...legal.filter((move) => move.number === number)[0], player, reason });
  }
  return { match, log };
}
