// What the page says of a match.
const MOST_REVIEWED = 5;
const MOST_NEWS = 4;
const JUDGED_BY_ONE = "There are several equilibria. Moves are judged against the one that the computer plays.";

const nameOf = (mover, match) => (mover === match.seat ? "you" : (game.seats[mover] ?? "chance"));
const listed = (words) => new Intl.ListFormat("en-GB").format(words);

function ordinal(number) {
  const form = new Intl.PluralRules("en", { type: "ordinal" }).select(number);
  return `${number}${{ one: "st", two: "nd", few: "rd" }[form] ?? "th"}`;
}

function roleText({ seat }) {
  const others = game.seats.filter((_, each) => each !== seat);
  if (seat === null && !choosers.length) return "Nobody has a choice to make in this game.";
  if (seat === null)
    return game.seats.length > 1
      ? "You move for everyone. Pick a player to play against the computer."
      : "You make every move, chance's too. Pick the player to have your play judged.";
  if (!others.length) return "";
  const rivals = others.length > 3 ? "the others" : listed(others);
  const caveat = hides ? " Each sees only what their own seat can." : "";
  return `You are ${game.seats[seat]}, and the computer plays ${rivals}.${caveat}`;
}

function turnText(match) {
  const { mover } = match.position;
  if (mover === "chance") return "Chance moves next.";
  if (mover === "simultaneous")
    return match.seat === null ? "All move at once." : "All move at once. Pick yours.";
  if (mover !== null) return mover === match.seat ? "Your move." : `${capitalised(game.seats[mover])} to move.`;
  const ending = endingText(match);
  return ending ? `Game over: ${ending}.` : "Game over.";
}

// Null where the payoffs say all there is to say.
function endingText(match) {
  if (match.position.stuck) return "a dead end, so the game was not finished";
  if (!game.endings) return null;
  const { winner, loser } = match.standing;
  const [seat, words] = winner >= 0 ? [winner, game.endings.top] : [loser, game.endings.bottom];
  if (seat < 0) return game.endings.level;
  return seat === match.seat ? words[0] : words[1].replace("{}", () => game.seats[seat]);
}

const sharesText = (match) =>
  match.score.map((each, seat) => `${withDecimals(`${each}`)} to ${nameOf(seat, match)}`).join(", ");

// Such as "You lead" or "Player 2 leads".
function does(seat, verb, match) {
  return `${capitalised(nameOf(seat, match))} ${verb}${seat === match.seat ? "" : "s"}`;
}

// Whether whatever one of two players scores, the other loses. A score is then a lead.
const cancelsOut = (points) => !points || points.map(Fraction.parse).reduce((a, b) => a.plus(b)).top === 0n;
const allCancelOut = ({ moves, payoffs }) => cancelsOut(payoffs) && moves.every((m) => cancelsOut(m.points));
const scoresALead = game.scored?.length === 2 && cancelsOut(game.scored) && positions.every(allCancelOut);

function scoreText(match) {
  // Points scored on the way could tell of a hidden move.
  if (!match.finished && (!game.scored || hides)) return "";
  const { winner, loser } = match.standing;
  if (scoresALead) {
    if (winner < 0) return "The scores are level.";
    const lead = withDecimals(`${match.score[winner]}`);
    if (match.finished) return `${does(winner, "end", match)} with a lead of ${lead}.`;
    return `${does(winner, "lead", match)} by ${lead}.`;
  }
  if (!match.finished) return `Score: ${sharesText(match)}.`;
  const plain = winner >= 0 || loser >= 0 ? ["-1", "1"] : ["0"];
  const saysNoMore = match.score.every((each) => plain.includes(`${each}`));
  return !game.scored && !hides && endingText(match) && saysNoMore ? "" : `Payoffs: ${sharesText(match)}.`;
}

// A bare number after a player's name would be read as their score.
function said(mover, what, match) {
  const verb = mover !== "chance" && /^\d+$/.test(what) ? "play " : "";
  return `${capitalised(nameOf(mover, match))}: ${verb}${what}`;
}

// Who did what, such as ["You: H", "Player 2: T"]. The human's part of a joint move comes first.
function moveParts({ from, place, move }, match) {
  if (!from.options) return [said(from.mover, move.phrase ?? move.label, match)];
  const parts = partsOf(from, place).map((part, seat) => said(seat, from.options[seat][part], match));
  return match.seat === null ? parts : [...parts.splice(match.seat, 1), ...parts];
}

const isAllSeen = (match) => !hides || match.finished;

// A move's parts, and who scored by it.
function stepParts(step, match) {
  if (!game.scored || !isAllSeen(match)) return moveParts(step, match);
  const isTold = (points) => points !== "0" && !(scoresALead && points.startsWith("-"));
  const scores = (step.move.points ?? []).flatMap((each, seat) =>
    isTold(each) ? `${does(seat, "score", match)} ${withDecimals(each)}` : [],
  );
  return [...moveParts(step, match), ...(scores.length || !step.from.options ? scores : ["Nobody scores"])];
}

// A run of moves that are not the human's. Of hidden ones, only what the human knows at their next turn.
function replyParts(replies, match) {
  if (isAllSeen(match)) return replies.flatMap((step) => stepParts(step, match));
  const reached = positions[replies.at(-1)?.move.to];
  return reached?.mover === match.seat ? reached.known.map(([mover, what]) => said(mover, what, match)) : [];
}

function newsText(match) {
  const { steps, lengthBack } = match;
  const own = lengthBack < 0 ? [] : stepParts(steps[lengthBack], match);
  const parts = [...own, ...replyParts(steps.slice(lengthBack + 1), match)];
  return parts.slice(-MOST_NEWS).map((part) => `${part}.`).join(" ");
}

// The costliest mistakes, in the order in which they were made. Only the human's own moves are counted.
function reviewSentences(match) {
  const own = match.steps.filter((step) => match.isOwn(step));
  const all = own.map((step, place) => ({ place, ...match.mistakeIn(step) })).filter((each) => each.text);
  if (!all.length) return [`You made no mistake${hides ? ", given what you could see" : ""}.`];
  const worst = [...all].sort((a, b) => b.cost - a.cost).slice(0, MOST_REVIEWED);
  const more = all.length - worst.length;
  const sentence = ({ place, text }) => `Your ${ordinal(place + 1)} move ${text}`;
  return [
    ...all.filter((each) => worst.includes(each)).map(sentence),
    ...(more ? [`The history below marks ${more} more.`] : []),
    ...(own.some((step) => step.from.oneOfSeveral && match.mistakeIn(step)) ? [JUDGED_BY_ONE] : []),
  ];
}
