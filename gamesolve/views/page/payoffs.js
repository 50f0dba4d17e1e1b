// Tables of joint moves, and the payoffs of a small game, which are part of its rules and so no hint.
const LARGEST_TABLE = 12;
const MOST_LISTED_PLAYS = 12;

const isTabular = ({ options }) => options?.length === 2 && options.every((own) => own.length <= LARGEST_TABLE);

const rowsAndColumnsText = () => `${capitalised(game.seats[0])} picks a row, and ${game.seats[1]} a column.`;

// `cell` gives what stands at the place of a joint move, and `margin` what stands under a seat's option.
function optionsTable({ options: [rows, columns] }, cell, margin = () => null) {
  const heading = (seat) => (label, place) => element("th", "", label, margin(seat, place));
  const cells = (row) => columns.map((_, column) => element("td", "", cell(row * columns.length + column)));
  return element(
    "table",
    "",
    element("tr", "", element("td", ""), ...columns.map(heading(1))),
    ...rows.map((label, row) => element("tr", "", heading(0)(label, row), ...cells(row))),
  );
}

// Every complete play, if there are few enough. Else null.
function fewPlays(most) {
  const [waiting, plays] = [[new Match(null)], []];
  while (waiting.length) {
    const match = waiting.pop();
    if (match.finished) plays.push(match);
    const count = plays.length + waiting.length + match.position.moves.length;
    if (count > most || match.length > MOST_LISTED_PLAYS) return null;
    for (const place of [...match.position.moves.keys()].reverse()) {
      waiting.push(match.upTo(match.length));
      waiting[waiting.length - 1].step(place);
    }
  }
  return plays;
}

function payoffsView() {
  const root = positions[game.root];
  const payoffs = (match) => withDecimals(match.score.join(", "));
  const order = `Payoffs are to ${listed(game.seats)}${game.seats.length > 1 ? ", in that order" : ""}.`;
  if (isTabular(root) && root.moves.every((move) => positions[move.to].mover === null)) {
    const plays = fewPlays(root.moves.length);
    const table = optionsTable(root, (place) => payoffs(plays[place]));
    return [element("p", "", `${rowsAndColumnsText()} ${order}`), element("div", "payoffs", table)];
  }
  const plays = game.listsPayoffs && fewPlays(MOST_LISTED_PLAYS);
  if (!plays || plays.length < 2) return [];
  const row = (match) => {
    const moves = match.steps.map((step) => moveParts(step, match).join(", ")).join(" › ");
    return element("tr", "", element("td", "moves", moves), element("td", "", payoffs(match)));
  };
  const table = element("div", "payoffs", element("table", "", ...plays.map(row)));
  return [element("details", "", element("summary", "", "Payoffs"), element("p", "", order), table)];
}
