// Draws a match. Nothing that can be pressed may slide under a finger that is about to tap again.
const LONGEST_TRAIL = 200;
const MOST_LISTED_REPLIES = 12;
const MOST_RESERVED_LINES = 12;
const LEAST_SHOWN_PIXELS = 60;

const layout = boardLayout();
const texts = [...new Set(positions.map((position) => position.text))];
const hasLargeText = texts.some(isLarge);
const mostLines = texts.reduce((most, text) => Math.max(most, text.split("\n").length), 1);

// `now` is the match as far as it is shown, which lags while the replies are played out.
function render(match, now, picked) {
  const focused = document.activeElement;
  const busy = now.length < match.length;
  document.body.classList.toggle("no-hints", !hintsShown());
  byId("role").textContent = roleText(match);
  for (const [place, each] of byId("seats").querySelectorAll("button").entries())
    each.setAttribute("aria-pressed", playableSeats[place] === match.seat);
  renderPosition(now, busy, picked);
  renderMoves(now, busy, picked);
  for (const each of document.querySelectorAll(".move, .square")) each.disabled ||= busy;
  byId("review").replaceChildren(...(now.finished ? reviewView(now) : []));
  byId("notes").hidden = !showsMistakes(now);
  byId("trail").replaceChildren(...trailView(match, now, busy));
  byId("back").disabled = match.lengthBack < 0;
  byId("forward").disabled = match.length === match.line.length;
  byId("auto").disabled = busy || !now.canPlayItself;
  if (!busy) byId("auto").textContent = autoText(now);
  // A redrawn button takes the focus with it.
  if (!focused.isConnected || focused.disabled) focusOnPlay();
}

// From here Tab and the arrows find the moves, and Enter does nothing.
const focusOnPlay = () => byId("turn").focus({ preventScroll: true });

function autoText({ waitsForHuman, position }) {
  return !waitsForHuman ? "Play on" : position.mover === "chance" ? "Let chance pick" : "Move for me";
}

// Where the position is hidden, what the human last saw stays.
function stateText({ finished, position, line, lengthBack, waitsForHuman }) {
  if (!hides || (finished ? position.text : waitsForHuman)) return position.text;
  return line[lengthBack]?.from.text ?? "";
}

function renderPosition(now, busy, picked) {
  const [state, text, panel] = [byId("state"), stateText(now), byId("position")];
  const { moves, fill } = now.position;
  const waits = !busy && now.waitsForHuman;
  // What a seat sees need not be laid out like the board, unless its moves have squares.
  if (layout && (game.showsStates || now.finished || moves.some((move) => move.squares))) {
    const steps = now.steps.filter((step) => step.move.squares && (step.byHand || isAllSeen(now)));
    showBoard(state, layout, { text, moves: waits ? moves : [], steps, picked });
  } else {
    state.className = hasLargeText ? "long" : "";
    showText(state, text).style.setProperty("--lines", Math.min(mostLines, MOST_RESERVED_LINES));
  }
  byId("news").textContent = picked.length ? pickingText(moves, picked) : newsText(now);
  byId("turn").textContent = hides && !now.waitsForHuman ? "Play goes on." : turnText(now);
  byId("score").textContent = scoreText(now);
  // The verdict waits for the replies, since a longer one would push the cards down.
  byId("verdict").classList.toggle("waiting", busy);
  if (!busy) paint(byId("verdict"), fill).textContent = hintsShown() ? verdictText(now) : "";
  // A panel that leaves room for the cards stays in sight while they are scrolled to.
  panel.classList.toggle("sticky", panel.offsetHeight < 0.45 * innerHeight);
}

function pickingText(moves, picked) {
  const needsMore = movesFitting(moves, picked).map((move) => move.squares.length > picked.length);
  if (needsMore.every(Boolean)) return "Now pick one of the marked squares.";
  return `Several moves fit. Pick ${needsMore.some(Boolean) ? "a marked square, or " : ""}one of the cards.`;
}

// While the replies are played out, the cards of the human's last choice stay where they were.
function renderMoves(now, busy, picked) {
  const chooser = !busy ? now : now.lengthBack >= 0 ? now.upTo(now.lengthBack) : null;
  const hasCards = chooser && chooser.waitsForHuman && !chooser.finished;
  byId("moves").replaceChildren(...(hasCards ? movesView(chooser) : []));
  const fitting = picked.length && movesFitting(now.position.moves, picked);
  for (const each of document.querySelectorAll(".move")) {
    const choice = Number(each.dataset.choice);
    each.classList.toggle("chosen", busy && choice === now.choiceIn(now.line[now.lengthBack]));
    each.classList.toggle("unfitting", Boolean(fitting) && !fitting.includes(now.position.moves[choice]));
  }
}

// Call before a move is shown. The panel and the cards then keep at least the room that they have.
function holdRoom() {
  byId("position").style.minHeight = `${byId("position").getBoundingClientRect().height}px`;
  byId("choices").style.minHeight = `${byId("moves").getBoundingClientRect().height}px`;
}

function releaseRoom() {
  byId("position").style.minHeight = byId("choices").style.minHeight = "";
}

// On a small screen, the rules give way to the first card.
function uncoverFirstCard() {
  const first = document.querySelector(".square, .move")?.getBoundingClientRect();
  if (first && first.top + scrollY + LEAST_SHOWN_PIXELS > innerHeight) byId("rules").open = false;
}

// After a move, the panel may cover the review, or all of a shorter list of cards.
function uncoverChoices(finished) {
  const [panel, choices] = ["position", finished ? "review" : "moves"].map((id) =>
    byId(id).getBoundingClientRect(),
  );
  const isCovered = (finished ? choices.top : choices.bottom - LEAST_SHOWN_PIXELS) < panel.bottom;
  if (isCovered && choices.height) scrollBy(0, Math.min(0, choices.top - panel.bottom));
}

// A review tells the answer, so with the hints off it waits to be asked for.
const showsMistakes = (match) => hintsShown() || (match.reviewed && match.finished);

function reviewView(match) {
  if (!match.steps.some((step) => match.isOwn(step))) return [];
  if (!showsMistakes(match)) return [element("div", "offers", button("", askForReview, "Review my moves"))];
  return [...reviewSentences(match), game.prospects[match.seat]].map((text) => element("p", "", text));
}

// One item for the start and for each move made by hand, with the replies to it. Those taken back are faint.
function trailView(match, now, busy) {
  const turns = [{ end: 0, replies: [] }];
  let ownMoves = 0;
  for (const [place, step] of (busy ? now.steps : match.line).entries()) {
    if (step.byHand) turns.push({ step, number: match.isOwn(step) && ++ownMoves, replies: [] });
    const turn = turns[turns.length - 1];
    if (!step.byHand) turn.replies.push(step);
    turn.end = place + 1;
  }
  if (turns.length === 1 && !replyParts(turns[0].replies, now).length) return [];
  return turns.slice(-LONGEST_TRAIL).map(({ step, number, replies, end }) => {
    const [own, ...others] = step ? stepParts(step, now) : ["Start"];
    const isMistake = step && showsMistakes(now) && match.mistakeIn(step);
    const made = button("", () => goTo(end), number ? `${number}. ${own}` : own);
    if (isMistake) made.append(note(" ✗ mistake", "mistake"));
    made.disabled = busy;
    if (end === now.length) made.setAttribute("aria-current", "step");
    const told = [...others, ...replyParts(replies, now)];
    if (told.length > MOST_LISTED_REPLIES) told.splice(0, told.length - MOST_LISTED_REPLIES, "…");
    return element("li", end > now.length ? "undone" : "", made, note(told.join(" › "), "faint"));
  });
}
