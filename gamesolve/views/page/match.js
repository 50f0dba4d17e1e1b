// One play of the game: the moves so far, the score, and the moves of chance and of the computer.
class Match {
  constructor(game) {
    this.game = game;
    this.seat = null; // the human's; null while they move for everyone
    this.steps = []; // each {from, move, byHand}
  }

  get position() {
    return this.game.positions[this.steps.length ? this.steps[this.steps.length - 1].move.to : 0];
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

  play(move, byHand) {
    this.steps.push({ from: this.position, move, byHand });
  }

  // A move drawn from the solved strategies. `option` is the human's own part of a joint move.
  perfectMove(option = null) {
    const { moves, mixes } = this.position;
    if (!mixes) return moves[drawFrom(moves)];
    const place = (sum, mix, seat) =>
      sum * mix.length + (seat === this.seat && option !== null ? option : drawFrom(mix));
    return moves[mixes.reduce(place, 0)];
  }

  get canGoBack() {
    return this.steps.some((step) => step.byHand);
  }

  // Undoes the human's last move, and the replies to it.
  back() {
    while (this.canGoBack && !this.steps.pop().byHand);
  }

  // The human's first move that lowered the value of the game for them.
  get firstMistake() {
    const judged = (from) => from.mover === this.seat && from.moves.some((move) => move.rank === 0);
    return this.steps.find(({ from, move }) => judged(from) && move.rank === undefined);
  }

  // Each seat's points so far, with the final payoffs once the game is over.
  get score() {
    const { scored, seats } = this.game;
    const discount = Fraction.parse(this.game.discount);
    let weight = Fraction.parse(this.game.weight);
    let totals = (scored || seats.map(() => "0")).map(Fraction.parse);
    const add = (points) => {
      if (points)
        totals = totals.map((total, seat) => total.plus(weight.times(Fraction.parse(points[seat]))));
    };
    for (const { move } of this.steps) {
      add(move.points);
      weight = weight.times(discount);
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
