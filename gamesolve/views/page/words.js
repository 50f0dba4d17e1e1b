// What the page says of a match.
const MOST_REVIEWED = 5;
const JUDGED_BY_ONE = "There are several equilibria. Moves are judged against the one that the computer plays.";

const nameOf = (seat, match) => (seat === match.seat ? "you" : game.seats[seat]);
const listed = (words) => new Intl.ListFormat("en-GB").format(words);

function ordinal(number) {
  const form = new Intl.PluralRules("en", { type: "ordinal" }).select(number);
  return `${number}${{ one: "st", two: "nd", few: "rd" }[form] ?? "th"}`;
}

function roleText({ seat }) {
  const others = game.seats.filter((_, each) => each !== seat);
  if (seat === null && kind.seats.length === 1) return "Nobody has a choice to make in this game.";
  if (seat === null)
    return game.seats.length > 1
      ? "You move for everyone. Pick a player to play against the computer."
      : "You make every move, chance's too. Pick the player to have your play judged.";
  if (!others.length) return "";
  const rivals = others.length > 3 ? "the others" : listed(others);
  return `You are ${game.seats[seat]}, and the computer plays ${rivals}.${kind.caveat}`;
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

function scoreText(match) {
  // Points scored on the way could tell of a hidden move.
  if (!match.finished) return game.scored && !kind.hides ? `Score: ${sharesText(match)}.` : "";
  const { winner, loser } = match.standing;
  const plain = winner >= 0 || loser >= 0 ? ["-1", "1"] : ["0"];
  const saysNoMore = match.score.every((each) => plain.includes(`${each}`));
  return !game.scored && !kind.hides && endingText(match) && saysNoMore ? "" : `Payoffs: ${sharesText(match)}.`;
}

// Who did what, such as ["You: 3", "Player 2: 1"]. `brief` gives labels in place of phrases.
function stepParts({ from, place, move }, match, brief = false) {
  const said = (seat, what) => `${capitalised(nameOf(seat, match))}: ${what}`;
  if (from.options) return partsOf(from, place).map((part, seat) => said(seat, from.options[seat][part]));
  if (from.mover === "chance") return [`Chance: ${move.label}`];
  return [said(from.mover, (!brief && move.phrase) || move.label)];
}

const isSeen = (step, match) => !kind.hides || step.byHand || (match.revealed && match.finished);

function newsText(match) {
  const steps = match.steps.slice(Math.max(match.lengthBack, 0)).filter((step) => isSeen(step, match));
  return steps
    .slice(-3)
    .flatMap((step) => stepParts(step, match))
    .map((part) => `${part}.`)
    .join(" ");
}

// The costliest mistakes, in the order in which they were made. Only the human's own moves are counted.
function reviewSentences(match) {
  const own = match.steps.filter((step) => match.isOwn(step));
  const all = own.map((step, place) => ({ place, ...match.mistakeIn(step) })).filter((each) => each.text);
  if (!all.length) return [`You made no mistake${kind.hides ? ", given what you could see" : ""}.`];
  const worst = [...all].sort((a, b) => b.cost - a.cost).slice(0, MOST_REVIEWED);
  const more = all.length - worst.length;
  const sentence = ({ place, text }) => `Your ${ordinal(place + 1)} move ${text}`;
  return [
    ...all.filter((each) => worst.includes(each)).map(sentence),
    ...(more ? [`The history below marks ${more} more.`] : []),
    ...(own.some((step) => step.from.oneOfSeveral && match.mistakeIn(step)) ? [JUDGED_BY_ONE] : []),
  ];
}
