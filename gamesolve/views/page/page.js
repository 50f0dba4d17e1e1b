// Shows a match, and takes moves by click, tap and key. The game's text is only ever set as text.
const THINKING_MILLISECONDS = 500;
const LARGEST_TABLE = 12;
const LONGEST_TRAIL = 60;

const match = new Match(game);
const nameOf = (seat) => (seat === match.seat ? "you" : game.seats[seat]);
let timer;

function play(move, byHand = true) {
  match.play(move, byHand);
  render(byHand);
}

function goBackTo(length) {
  match.steps.length = length;
  render(true);
}

function moveButton(action, fill, ...children) {
  const made = button("move", action, ...children);
  if (hintsShown() && fill) made.style.setProperty("--fill", fill);
  return made;
}

function moveCard(move) {
  const next = game.positions[move.to];
  const isChance = match.position.mover === "chance";
  const note = (text, kind = "") => element("span", kind, text);
  const points = (move.points || []).flatMap((each, seat) =>
    each === "0" ? [] : [`${game.shortNames[seat]} ${each.startsWith("-") ? "" : "+"}${each}`],
  );
  const hints = [
    ...(move.value ? [`value ${move.value}`] : next.verdict).map((line) => note(line)),
    move.odds && !isChance ? note(`played with chance ${move.odds}`) : null,
    move.rank === undefined ? null : note(move.rank ? "as good in value" : "★ best", "mark"),
  ];
  const card = moveButton(
    () => play(move),
    move.value ? null : next.fill,
    element("strong", "", move.label),
    move.phrase && move.phrase !== move.label ? note(move.phrase) : null,
    isChance ? note(`chance ${move.odds}`) : null,
    move.phrase || isLarge(next.text) ? null : preview(next.text),
    points.length ? note(points.join(", ")) : null,
    ...(hintsShown() ? hints : []),
  );
  card.classList.toggle("best", hintsShown() && move.rank === 0);
  return card;
}

function preview(text) {
  return showState(element("pre", ""), text.includes("\n") ? text : `→ ${text}`);
}

function optionCard(label, option) {
  const { chance, odds } = match.position.mixes[match.seat][option];
  const advice = chance === 1 ? "★ best" : chance ? `play with chance ${odds}` : "leave out";
  const hint = hintsShown() ? element("span", "", advice) : null;
  const card = moveButton(() => play(match.perfectMove(option)), null, element("strong", "", label), hint);
  card.classList.toggle("best", hintsShown() && chance > 0);
  return card;
}

function payoffTable({ options: [rows, columns], mixes, moves }) {
  const heading = (seat, place, label) =>
    element("th", "", label, hintsShown() && mixes ? element("small", "", mixes[seat][place].odds) : null);
  const cell = (move) => {
    const text = hintsShown() && move.value ? move.value : move.label;
    const made = moveButton(() => play(move), game.scored ? null : game.positions[move.to].fill, text);
    made.setAttribute("aria-label", text === move.label ? text : `${move.label}: value ${text}`);
    return element("td", "", made);
  };
  const row = (label, place) =>
    element(
      "tr",
      "",
      heading(0, place, label),
      ...moves.slice(place * columns.length, (place + 1) * columns.length).map(cell),
    );
  const key = hintsShown() ? " Cells give their values; under each move is its chance in best play." : "";
  const top = element(
    "tr",
    "",
    element("td", ""),
    ...columns.map((label, place) => heading(1, place, label)),
  );
  return [
    element("p", "faint", `${capitalised(game.seats[0])} picks a row, and ${game.seats[1]} a column.${key}`),
    element("table", "", top, ...rows.map(row)),
  ];
}

function movesView() {
  const { options, mixes, moves } = match.position;
  if (!match.waitsForHuman || match.finished) return [];
  if (mixes && match.seat !== null) return [cards(options[match.seat].map(optionCard))];
  const tabular = options && options.length === 2 && options.every((own) => own.length <= LARGEST_TABLE);
  return tabular ? payoffTable(match.position) : [cards(moves.map(moveCard))];
}

function turnText() {
  const { mover } = match.position;
  if (mover === "chance") return "Chance moves next.";
  if (mover === "simultaneous")
    return match.seat === null ? "All move at once." : "All move at once. Pick yours.";
  if (mover !== null) return mover === match.seat ? "Your move." : `${capitalised(nameOf(mover))} to move.`;
  const ending = endingText();
  return ending ? `Game over: ${ending}.` : "Game over.";
}

// Null where the payoffs say all there is to say.
function endingText() {
  if (!game.endings) return null;
  const { winner, loser } = match.standing;
  const [seat, words] = winner >= 0 ? [winner, game.endings.top] : [loser, game.endings.bottom];
  if (seat < 0) return game.endings.level;
  return seat === match.seat ? words[0] : words[1].replace("{}", () => nameOf(seat));
}

function scoreText() {
  if (!game.scored && !match.finished) return "";
  const score = match.score.map(String);
  const { winner, loser } = match.standing;
  const plain = winner >= 0 || loser >= 0 ? ["-1", "1"] : ["0"];
  if (!game.scored && endingText() && score.every((each) => plain.includes(each))) return "";
  const shares = score.map((each, seat) => `${each} to ${nameOf(seat)}`);
  return `${match.finished ? "Payoffs" : "Score"}: ${shares.join(", ")}.`;
}

function verdictText() {
  const { verdict, oneOfSeveral } = match.position;
  if (match.finished || !verdict.length) return "";
  const caveat = oneOfSeveral ? ". The computer plays the first." : "";
  const lead = game.scored ? "Still to come" : byId("seat-choice").hidden ? "From here" : "Under best play";
  return `${lead}: ${verdict.join(" · ").replace(" · on average", " on average")}${caveat}`;
}

function stepText({ from, move }) {
  if (from.mover === "chance") return `Chance: ${move.label}.`;
  if (from.mover === "simultaneous") return `Played: ${move.label}.`;
  return `${capitalised(nameOf(from.mover))}: ${move.phrase || move.label}.`;
}

function newsText() {
  const latest = match.steps.map((step) => step.byHand).lastIndexOf(true);
  return match.steps
    .slice(Math.max(latest, match.steps.length - 6, 0))
    .map(stepText)
    .join(" ");
}

function reviewText() {
  const mistake = match.finished && match.seat !== null && match.firstMistake;
  if (!mistake) return "";
  const named = (move) => move.phrase || move.label;
  const better = mistake.from.moves.find((move) => move.rank === 0);
  const number = match.steps.indexOf(mistake) + 1;
  return `Your first mistake was move ${number} (${named(mistake.move)}). Better: ${named(better)}.`;
}

function trailView() {
  const labels = ["Start", ...match.steps.map((step) => step.move.label)];
  const items = labels.map((label, length) => ({ label, length })).slice(-LONGEST_TRAIL);
  return items.map(({ label, length }) => {
    const made = button("", () => goBackTo(length), label);
    if (length === match.steps.length) made.setAttribute("aria-current", "step");
    return element("li", "", made);
  });
}

// A redrawn button takes the focus with it, so the focus then goes to where Tab and the arrows find the moves.
function render(byHand = false) {
  clearTimeout(timer);
  const { position } = match;
  const focused = document.activeElement;
  document.body.classList.toggle("no-hints", !hintsShown());
  showState(byId("state"), position.text);
  byId("news").textContent = newsText();
  byId("turn").textContent = turnText();
  byId("score").textContent = scoreText();
  byId("verdict").textContent = hintsShown() ? verdictText() : "";
  byId("verdict").style.setProperty("--fill", position.fill);
  byId("review").textContent = reviewText();
  byId("moves").replaceChildren(...movesView());
  byId("trail").replaceChildren(...(match.steps.length ? trailView() : []));
  byId("back").disabled = !match.canGoBack;
  byId("restart").disabled = !match.steps.length;
  byId("auto").disabled = !match.canPlayItself || !match.waitsForHuman;
  byId("auto").textContent = position.mover === "chance" ? "Let chance pick" : "Move for me";
  if (!focused.isConnected || focused.disabled) byId("turn").focus({ preventScroll: true });
  if (byHand) byId("position").scrollIntoView({ block: "nearest" });
  if (!match.finished && !match.waitsForHuman) {
    timer = setTimeout(() => play(match.perfectMove(), false), THINKING_MILLISECONDS);
  }
}

function offerSeats() {
  const chooses = (seat) => game.positions.some(({ mover, mixes }) => mover === seat || mixes);
  for (const [seat, name] of game.seats.entries()) {
    if (chooses(seat) && !game.fixed.includes(seat)) byId("seat").add(new Option(name, seat));
  }
  byId("seat-choice").hidden = byId("seat").options.length === 1;
}

byId("seat").addEventListener("change", ({ target }) => {
  match.seat = target.value === "" ? null : Number(target.value);
  render();
});
byId("hints").addEventListener("change", () => render());
byId("back").addEventListener("click", () => {
  match.back();
  render(true);
});
byId("restart").addEventListener("click", () => goBackTo(0));
byId("auto").addEventListener("click", () => play(match.perfectMove()));
document.addEventListener("keydown", onKey);
offerSeats();
render();
