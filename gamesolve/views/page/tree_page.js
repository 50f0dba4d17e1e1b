// A match in a game tree. Until it is over, all that is shown comes from the player's own information sets.
// The others move with no delay, as even the number of their moves may be hidden.
let seat = 0;
let steps = []; // each {node, place, byHand}
let revealed = false;

const movesAt = (node) => node.moves || game.sets[node.set].moves;
const moverAt = (node) => (node.set === undefined ? null : game.sets[node.set].seat);
const moveOf = ({ node, place }) => movesAt(node)[place];
const nameOf = (mover) => (mover === null ? "chance" : mover === seat ? "you" : game.seats[mover]);

function current() {
  const last = steps[steps.length - 1];
  return game.nodes[last ? last.node.to[last.place] : game.root];
}

function playOthers() {
  for (let node = current(); node.to && moverAt(node) !== seat; node = current()) {
    steps.push({ node, place: drawFrom(movesAt(node)), byHand: false });
  }
}

function play(place) {
  steps.push({ node: current(), place, byHand: true });
  playOthers();
  render();
}

function restart() {
  [steps, revealed] = [[], false];
  playOthers();
  render();
}

function back() {
  while (steps.some((step) => step.byHand) && !steps.pop().byHand);
  revealed = false;
  render();
}

function payoffsText() {
  let weight = Fraction.parse(game.weight);
  let totals = game.scored.map(Fraction.parse);
  const add = (points) => {
    totals = totals.map((total, each) => total.plus(weight.times(Fraction.parse(points[each]))));
  };
  for (const { node, place } of steps) {
    if (node.points) add(node.points[place]);
    if (!node.partial) weight = weight.times(Fraction.parse(game.discount));
  }
  add(current().payoffs);
  return `Payoffs: ${totals.map((total, each) => `${total} to ${nameOf(each)}`).join(", ")}.`;
}

function moveCard(move, place) {
  const note = (text, kind = "") => element("span", kind, text);
  const hints = [
    note(`expect ${move.value}`),
    move.chance === 1 ? note("★ play this", "mark") : null,
    move.chance > 0 && move.chance < 1 ? note(`play with chance ${move.odds}`, "mark") : null,
  ];
  const card = button("move", () => play(place), element("strong", "", move.label), ...(hintsShown() ? hints : []));
  card.classList.toggle("best", hintsShown() && move.chance > 0);
  return card;
}

function reviewText() {
  const mistake = steps.find((step) => step.byHand && !moveOf(step).best);
  if (!mistake) return "";
  const [played, better] = [moveOf(mistake), movesAt(mistake.node).find((move) => move.best)];
  return (
    `Your first mistake was ${played.label} (${game.sets[mistake.node.set].sight}): you could expect ` +
    `${played.value} from it, and ${better.value} from ${better.label}.`
  );
}

function newsText() {
  return steps
    .filter((step) => step.byHand || revealed || game.open)
    .map((step) => `${capitalised(nameOf(moverAt(step.node)))}: ${moveOf(step).label}.`)
    .slice(revealed ? 0 : -8)
    .join(" ");
}

function reveal() {
  revealed = true;
  render();
}

function movesView(node) {
  if (node.to) return [cards(movesAt(node).map(moveCard))];
  return revealed || game.open ? [] : [element("div", "actions", button("", reveal, "Show what was hidden"))];
}

function render() {
  const [node, focused] = [current(), document.activeElement];
  document.body.classList.toggle("no-hints", !hintsShown());
  showState(byId("state"), node.to ? game.sets[node.set].sight : "");
  byId("news").textContent = newsText();
  byId("turn").textContent = node.to ? "Your move." : "Game over.";
  byId("score").textContent = node.to ? "" : payoffsText();
  byId("review").textContent = node.to ? "" : reviewText();
  byId("moves").replaceChildren(...movesView(node));
  byId("back").disabled = !steps.some((step) => step.byHand);
  byId("auto").disabled = !node.to;
  if (!focused.isConnected || focused.disabled) byId("turn").focus({ preventScroll: true });
}

const choosers = [...game.seats.keys()].filter(
  (each) => !game.fixed.includes(each) && game.sets.some((set) => set.seat === each),
);
byId("seat").replaceChildren(...choosers.map((each) => new Option(game.seats[each], each)));
byId("seat-choice").hidden = choosers.length < 2;
seat = choosers.length ? choosers[0] : -1;
byId("seat").addEventListener("change", ({ target }) => {
  seat = Number(target.value);
  restart();
});
byId("hints").addEventListener("change", render);
byId("back").addEventListener("click", back);
byId("restart").addEventListener("click", restart);
byId("auto").textContent = "Move for me";
byId("auto").addEventListener("click", () => play(drawFrom(movesAt(current()))));
document.addEventListener("keydown", onKey);
restart();
