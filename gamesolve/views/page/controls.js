// What the buttons, the squares and the browser's history do to the match.
const REPLY_MILLISECONDS = 500;
const SLOW_REPLIES = 6; // later ones come twice as fast
const MOST_SHOWN_REPLIES = 40; // later ones come all at once
const DOUBLE_TAP_MILLISECONDS = 300;

let match;
let shown = 0; // how many of its steps are on the screen
let picked = []; // the squares of a move that is not yet complete
let isSettling = false; // from a move until its replies are shown and the lock is off
let abandoned = null; // the last match that lost moves to a new game or another line
let replyTimer, lockTimer;

function redraw() {
  render(match, match.upTo(shown), picked);
  byId("return").hidden = !abandoned;
  settle();
}

function settle() {
  if (!isSettling || document.body.classList.contains("locked") || shown < match.length) return;
  isSettling = false;
  if (match.finished) byId("choices").style.minHeight = "";
  uncoverChoices(match.finished);
}

// Shows the match from the step `from` on, and puts it in the address unless `method` is null.
function show(method, from = match.length) {
  clearTimeout(replyTimer);
  picked = [];
  if (method) writeAddress(match, method);
  const showUpTo = (length) => {
    const count = length - from;
    // Even the number of the others' moves may be hidden, so there they come with no pause.
    shown = !hides && count < MOST_SHOWN_REPLIES ? length : match.length;
    redraw();
    const pause = REPLY_MILLISECONDS / (count < SLOW_REPLIES ? 1 : 2);
    if (shown < match.length) replyTimer = setTimeout(() => showUpTo(length + 1), pause);
  };
  showUpTo(from);
}

// `place` is null to have only the replies go on.
function play(place) {
  if (match.length < match.line.length) abandoned = match.upTo(match.line.length);
  match.reviewed = false;
  if (place !== null) match.step(place);
  const from = match.length;
  match.playReplies();
  holdRoom();
  isSettling = true;
  show("pushState", from);
}

// Runs before any control acts. The second of two quick taps was aimed at the page as it was, so it presses
// nothing. No button keeps the focus, or the Enter that follows a typed move would press it again.
function onPress({ target, detail: taps }) {
  if (target.closest("button")) focusOnPlay();
  if (!taps || !target.closest("button, label, summary")) return;
  document.body.classList.add("locked");
  clearTimeout(lockTimer);
  lockTimer = setTimeout(() => {
    document.body.classList.remove("locked");
    settle();
  }, DOUBLE_TAP_MILLISECONDS);
}

function choose(choice) {
  play(match.position.mixes && match.seat !== null ? match.draw(choice) : choice);
}

// A square that fits no move together with those already picked starts a new move.
function pick(name) {
  const { moves } = match.position;
  if (picked.includes(name)) picked = picked.filter((each) => each !== name);
  else picked = movesFitting(moves, [...picked, name]).length ? [...picked, name] : [name];
  const [move, ...others] = picked.length ? movesFitting(moves, picked) : [];
  const isComplete = move?.squares.every((square) => picked.includes(squareName(square)));
  if (isComplete && !others.length) play(moves.indexOf(move));
  else redraw();
}

function goTo(length) {
  if (length === match.length) return;
  match.length = length;
  show("pushState");
}

function askForReview() {
  match.reviewed = true;
  show("replaceState");
}

function setAside() {
  if (match?.line.some((step) => step.byHand)) abandoned = match;
  releaseRoom();
}

function newGame(seat, method = "pushState") {
  setAside();
  match = new Match(seat);
  match.playReplies();
  if (method) byId("notice").textContent = "";
  show(method, 0);
}

function returnToAbandoned() {
  const earlier = abandoned;
  abandoned = null;
  setAside();
  match = earlier;
  show("pushState");
}

// Going back and forth in the browser's history leaves the hints as they are now.
function followAddress(keepsHints) {
  const address = readAddress();
  if (!keepsHints) byId("hints").checked = address.hints ?? byId("hints").defaultChecked;
  byId("notice").textContent = address.trouble ?? "";
  if (address.match) {
    match = address.match;
    show("replaceState");
  } else {
    // A bad address is left in place until play begins, so that it can be mended.
    newGame(playableSeats[0], address.trouble ? null : "replaceState");
  }
}

function setUp() {
  const seatButton = (seat) =>
    button("", () => seat === match.seat || newGame(seat), seat === null ? "everyone" : game.seats[seat]);
  byId("seats").append(...playableSeats.map(seatButton));
  byId("seats").hidden = playableSeats.length < 2;
  byId("rules").append(...payoffsView());
  byId("rules").hidden = byId("rules").children.length < 2;
  const actions = {
    back: () => goTo(match.lengthBack),
    forward: () => goTo(match.restAfter(match.length + 1)),
    restart: () => newGame(match.seat),
    auto: () => play(match.waitsForHuman ? match.draw() : null),
    return: returnToAbandoned,
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  byId("hints").addEventListener("change", () => {
    releaseRoom();
    writeAddress(match, "replaceState");
    redraw();
  });
  document.addEventListener("click", onPress, { capture: true });
  document.addEventListener("keydown", onKey);
  addEventListener("popstate", ({ state }) => followAddress(state === "played"));
  followAddress(false);
  uncoverFirstCard();
}

setUp();
