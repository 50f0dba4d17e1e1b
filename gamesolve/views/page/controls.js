// What the buttons, the squares and the browser's history do to the match, for either kind of page.
const REPLY_MILLISECONDS = 500;
const SLOW_REPLIES = 6; // later ones come twice as fast
const MOST_SHOWN_REPLIES = 40; // later ones come all at once
const DOUBLE_TAP_MILLISECONDS = 300;

let match;
let shown = 0; // how many of its steps are on the screen
let picked = []; // the squares of a move that is not yet complete
let locked = false;
let isSettling = false; // from a move until its replies are shown and the lock is off
let abandoned = null; // the last match that lost moves to a new game or another line
let replyTimer, lockTimer;

function redraw() {
  render(match, match.upTo(shown), { picked, locked });
  byId("return").hidden = !abandoned;
  if (!isSettling || locked || shown < match.length) return;
  isSettling = false;
  uncoverChoices(match.finished);
}

// Shows the match from the step `from` on, and puts it in the address unless `method` is null.
function show(method, from = match.length) {
  clearTimeout(replyTimer);
  picked = [];
  if (method) writeAddress(match, method);
  const showUpTo = (length) => {
    const count = length - from;
    shown = kind.pausesForReplies && count < MOST_SHOWN_REPLIES ? length : match.length;
    redraw();
    const pause = REPLY_MILLISECONDS / (count < SLOW_REPLIES ? 1 : 2);
    if (shown < match.length) replyTimer = setTimeout(() => showUpTo(length + 1), pause);
  };
  showUpTo(from);
}

// `place` is null to have only the replies go on.
function play(place, event) {
  if (match.length < match.line.length) abandoned = match.upTo(match.line.length);
  match.revealed = match.reviewed = false;
  if (place !== null) match.step(place);
  const from = match.length;
  match.playReplies();
  // The second of two quick taps was aimed at the old cards, and must not play one of the new.
  clearTimeout(lockTimer);
  locked = event.detail > 0;
  if (locked) lockTimer = setTimeout(unlock, DOUBLE_TAP_MILLISECONDS);
  holdRoom();
  isSettling = true;
  show("pushState", from);
}

function unlock() {
  locked = false;
  redraw();
}

function choose(choice, event) {
  play(match.position.mixes && match.seat !== null ? match.draw(choice) : choice, event);
}

// A square that fits no move together with those already picked starts a new move.
function pick(name, event) {
  const { moves } = match.position;
  if (picked.includes(name)) picked = picked.filter((each) => each !== name);
  else picked = movesFitting(moves, [...picked, name]).length ? [...picked, name] : [name];
  const [move, ...others] = picked.length ? movesFitting(moves, picked) : [];
  const isComplete = move?.squares.every((square) => picked.includes(squareName(square)));
  if (isComplete && !others.length) play(moves.indexOf(move), event);
  else redraw();
}

function goTo(length) {
  if (length === match.length) return;
  match.length = length;
  show("pushState");
}

function disclose(flag) {
  match[flag] = true;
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
    newGame(kind.seats[0], address.trouble ? null : "replaceState");
  }
}

function setUp() {
  const seatButton = (seat) =>
    button("", () => seat === match.seat || newGame(seat), seat === null ? "everyone" : game.seats[seat]);
  byId("seats").append(...kind.seats.map(seatButton));
  byId("seats").hidden = kind.seats.length < 2;
  byId("rules").append(...payoffsView());
  byId("rules").hidden = byId("rules").children.length < 2;
  const actions = {
    back: () => goTo(match.lengthBack),
    forward: () => goTo(match.restAfter(match.length + 1)),
    restart: () => newGame(match.seat),
    auto: (event) => play(match.waitsForHuman ? match.draw() : null, event),
    return: returnToAbandoned,
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  byId("hints").addEventListener("change", () => {
    releaseRoom();
    writeAddress(match, "replaceState");
    redraw();
  });
  document.addEventListener("keydown", onKey);
  addEventListener("popstate", ({ state }) => followAddress(state === "played"));
  followAddress(false);
}

setUp();
