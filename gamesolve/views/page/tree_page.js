// The `kind` of page for a game tree. Until the game is over, all that is shown comes from the player's own
// information sets. The others move with no pause, as even the number of their moves may be hidden.
const positions = game.nodes.map(({ to = [], set, moves, points, discounts, ...rest }) => {
  const own = game.sets[set];
  return {
    text: own?.sight ?? "",
    ...rest,
    mover: own ? own.seat : to.length ? "chance" : null,
    known: own?.known,
    oneOfSeveral: game.severalEquilibria,
    moves: to.map((next, place) => ({
      ...(own?.moves ?? moves)[place],
      to: next,
      points: points?.[place],
      discount: discounts?.[place],
    })),
  };
});

const kind = {
  positions,
  root: game.root,
  // With no seat to take, the human watches from none.
  seats: choosers(positions).length ? choosers(positions) : [null],
  hides: !game.open && choosers(positions).length > 0,
  pausesForReplies: false,
  caveat: game.open ? "" : " Each sees only what their own seat can.",
  listsPayoffs: game.written || !game.endings,
  verdictText: ({ finished }) => (game.severalEquilibria && !finished ? JUDGED_BY_ONE : ""),
  // What a seat sees need not be laid out like the board, unless its moves have squares.
  showsBoard: ({ finished, position }) => finished || position.moves.some((move) => move.squares),

  stateText(match) {
    const { finished, position, line, lengthBack } = match;
    if (!kind.hides || (finished ? position.text : match.waitsForHuman)) return position.text;
    return line[lengthBack]?.from.text ?? "";
  },

  movesView: ({ position }) => [cards(position.moves.map(moveCard))],
};

function moveCard({ label, phrase, hint, odds, best }, place) {
  const hints = hint && hintsShown() ? [note(hint), ...adviceNotes(best, odds)] : [];
  return card(place, label, [phrase ? note(phrase) : null, ...hints], { best });
}
