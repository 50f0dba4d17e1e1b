// One play of the game: its moves, those taken back too, and the score.
const MOST_UNATTENDED_MOVES = 200;

// The place of one entry, each being drawn with its own chance.
function drawFrom(entries) {
  let [left, drawn] = [Math.random(), -1];
  for (const [place, { chance }] of entries.entries()) {
    if (!chance) continue;
    drawn = place;
    if ((left -= chance) < 0) break;
  }
  return drawn;
}

// Each seat's own part of a joint move.
function partsOf({ options }, place) {
  const parts = [];
  for (const own of [...options].reverse()) {
    parts.unshift(place % own.length);
    place = Math.floor(place / own.length);
  }
  return parts;
}

class Match {
  constructor(seat) {
    this.seat = seat; // the human's; null while they move for everyone
    this.line = []; // each {from, place, move, byHand}
    this.length = 0; // how much of the line is played; the rest was taken back
    this.reviewed = false; // whether the review was asked for, with the hints off
  }

  // The same match as it stood after so many steps. Changing it leaves this one alone.
  upTo(length) {
    return Object.assign(new Match(this.seat), this, { line: [...this.line], length });
  }

  get steps() {
    return this.line.slice(0, this.length);
  }

  get position() {
    return positions[this.length ? this.line[this.length - 1].move.to : game.root];
  }

  get finished() {
    return this.position.mover === null;
  }

  // False where probabilities are formulas, or no equilibrium is known.
  get canPlayItself() {
    return Boolean(this.position.mixes) || this.position.moves.some((move) => move.chance);
  }

  get waitsForHuman() {
    const { mover } = this.position;
    return this.seat === null || mover === this.seat || mover === "simultaneous" || !this.canPlayItself;
  }

  step(place) {
    const from = this.position;
    this.line.length = this.length;
    this.line.push({ from, place, move: from.moves[place], byHand: this.waitsForHuman });
    this.length += 1;
  }

  // All the replies are drawn at once, and only shown one by one, so that a reload cannot draw them again.
  playReplies() {
    for (let count = 0; count < MOST_UNATTENDED_MOVES && !this.waitsForHuman; count++) this.step(this.draw());
  }

  // The place of a move drawn from the solved strategies. `option` is the human's own part of a joint move.
  draw(option = null) {
    const { moves, mixes } = this.position;
    if (!mixes) return drawFrom(moves);
    const part = (mix, seat) => (seat === this.seat && option !== null ? option : drawFrom(mix));
    return mixes.reduce((sum, mix, seat) => sum * mix.length + part(mix, seat), 0);
  }

  // The length before the human's last move; -1 if they have made none.
  get lengthBack() {
    return this.steps.map((step) => step.byHand).lastIndexOf(true);
  }

  // The length at which the replies that follow a step are over.
  restAfter(length) {
    while (length < this.line.length && !this.line[length].byHand) length += 1;
    return length;
  }

  isOwn({ from }) {
    return this.seat !== null && (from.mover === this.seat || from.mover === "simultaneous");
  }

  // What the human chose in a step, as a card's `choice`.
  choiceIn({ from, place }) {
    return from.mixes && this.seat !== null ? partsOf(from, place)[this.seat] : place;
  }

  // The {cost, text} of a step that was a mistake of the human's.
  mistakeIn(step) {
    if (!this.isOwn(step)) return undefined;
    const { mixes, moves } = step.from;
    return game.mistakes[(mixes ? mixes[this.seat] : moves)[this.choiceIn(step)].mistake];
  }

  // Each seat's points so far, with the final payoffs once the game is over.
  get score() {
    let weight = Fraction.parse(game.weight);
    let totals = (game.scored || game.seats.map(() => "0")).map(Fraction.parse);
    const add = (points) => {
      if (points)
        totals = totals.map((total, seat) => total.plus(weight.times(Fraction.parse(points[seat]))));
    };
    for (const { move } of this.steps) {
      add(move.points);
      if (move.discount) weight = weight.times(Fraction.parse(move.discount));
    }
    add(this.position.payoffs);
    return totals;
  }

  // The seat alone on top and the seat alone at the bottom, or -1. A lone player is measured against 0.
  get standing() {
    const score = this.score;
    const rivals = (seat) =>
      score.length > 1 ? score.filter((_, other) => other !== seat) : [Fraction.parse("0")];
    return {
      winner: score.findIndex((own, seat) => rivals(seat).every((rival) => own.exceeds(rival))),
      loser: score.findIndex((own, seat) => rivals(seat).every((rival) => rival.exceeds(own))),
    };
  }
}
