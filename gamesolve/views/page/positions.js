// The game's positions: each a node, which says where its moves lead, with the view that is shown of it.
const positions = game.nodes.map(({ view, to = [], points, discounts, ...ending }) => ({
  verdict: [],
  ...game.views[view],
  ...ending,
  moves: game.views[view].moves.map((move, place) => ({
    ...move,
    to: to[place],
    points: points?.[place],
    discount: discounts?.[place],
  })),
}));

const hasChoice = (seat) => positions.some(({ mover, mixes }) => mover === seat || mixes);
const choosers = [...game.seats.keys()].filter((seat) => !game.fixed.includes(seat) && hasChoice(seat));

// If so, then until the game is over all that is shown comes from the human's own information sets.
const hides = !game.open && choosers.length > 0;

// The seats that the human can take. With null they move for everyone, and so see everything.
const playableSeats = hides ? choosers : [null, ...choosers];
