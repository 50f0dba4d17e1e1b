// A state's text as a board with squares to click. A square is [line, character, height, width].
const squareName = (square) => square.join();

// Where a game's squares lie, which sets the size of every board in it. Null if it has none.
function boardLayout() {
  if (!game.clickable) return null;
  const boards = positions.filter(({ moves }) => moves.some((move) => move.squares));
  const named = new Map();
  for (const { moves } of boards)
    for (const { squares = [] } of moves) for (const square of squares) named.set(squareName(square), square);
  const squares = [...named.values()];
  if (!squares.length) return null;
  const top = Math.min(...squares.map(([line]) => line));
  const bottom = Math.max(...squares.map(([line, , height]) => line + height));
  const shapeOf = ({ text }) => `${text.split("\n").slice(top, bottom).map((line) => [...line].length)}`;
  const sample = boards[0].text.split("\n");
  return {
    top,
    bottom,
    across: leastGap(squares.map(([line, at]) => columnOf(sample[line], at))),
    down: leastGap(squares.map(([line]) => line)),
    headings: columnHeadings(boards),
    marks: game.partizan && drawsSidesAlike(boards) ? sideMarks() : null,
    // Squares that no move needs just now are drawn too, unless the text shifts about under them.
    tiles: new Set(boards.map(shapeOf)).size === 1 ? squares : [],
  };
}

// [square, label] for each move that is a whole column, if a column's move always has the same label.
function columnHeadings(boards) {
  const isColumn = ({ squares }) => squares?.length === 1 && squares[0][2] > 1;
  const columns = boards.flatMap(({ moves }) => moves.filter(isColumn));
  const all = columns.map((move) => [move.squares[0], move.label]);
  const headings = new Map(all.map((each) => [squareName(each[0]), each]));
  const isSteady = ([square, label]) => headings.get(squareName(square))[1] === label;
  return all.every(isSteady) ? [...headings.values()] : [];
}

function textIn(text, [line, at, , width]) {
  return [...(text.split("\n")[line] ?? "")].slice(at, at + width).join("");
}

// Whether all moves fill their squares with one character, so that the text cannot tell whose they are.
function drawsSidesAlike(boards) {
  const left = ({ to, squares = [] }) => squares.map((square) => textIn(positions[to].text, square));
  const [only, ...others] = new Set(boards.flatMap(({ moves }) => moves.flatMap(left)));
  return !others.length && /^[^\s.]$/u.test(only);
}

// The sides' initials, or else their numbers.
function sideMarks() {
  const initials = game.shortNames.map((name) => [...name][0].toUpperCase());
  return initials[0] === initials[1] ? ["1", "2"] : initials;
}

// The lines of a text, with each side's mark on the squares that it played.
function withMarks(lines, steps, marks) {
  const characters = lines.map((line) => [...line]);
  for (const { from, move } of steps)
    for (const [line, at] of move.squares) characters[line][at] = marks[from.mover];
  return characters.map((line) => line.join(""));
}

function leastGap(numbers) {
  const sorted = [...new Set(numbers)].sort((a, b) => a - b);
  return sorted.length > 1 ? Math.min(...sorted.slice(1).map((each, place) => each - sorted[place])) : 1;
}

const widthOf = (character) => (/\p{M}|\u200d/u.test(character) ? 0 : WIDE.test(character) ? 2 : 1);

// How many columns the first characters of a line take up. A line goes on in spaces.
function columnOf(line = "", count) {
  const characters = [...line].slice(0, count);
  return characters.reduce((sum, each) => sum + widthOf(each), count - characters.length);
}

// The squares picked so far fit a move if they are among its own. Where that leaves several moves that are
// complete, as a to b and b to a are, the order decides.
function movesFitting(moves, picked) {
  const names = (move) => (move.squares || []).map(squareName);
  const fitting = moves.filter((move) => picked.every((name) => names(move).includes(name)));
  const isComplete = (move) => new Set(names(move)).size === picked.length;
  const inOrder = fitting.filter((move) => `${names(move)}` === `${picked}`);
  return fitting.every(isComplete) && inOrder.length ? inOrder : fitting;
}

// Of a tall square, such as a column, only the lines that the move changed.
function markedSquares({ from, move }, text) {
  return (move.squares || []).flatMap(([top, at, height, width]) => {
    const parts = Array.from({ length: height }, (_, offset) => [top + offset, at, 1, width]);
    const changed = parts.filter((part) => textIn(from.text, part) !== textIn(text, part));
    return changed.length ? changed : [[top, at, height, width]];
  });
}

// `moves` are those that may be clicked now, and `steps` those played so far that have squares.
function showBoard(into, layout, { text, moves, steps, picked }) {
  const lines = layout.marks ? withMarks(text.split("\n"), steps, layout.marks) : text.split("\n");
  const marked = steps.length ? markedSquares(steps.at(-1), text) : [];
  const lengthOf = (line) => columnOf(line, [...line].length);
  const edges = layout.tiles.map(([line, at, , width]) => columnOf(lines[line], at + width));
  const columns = Math.max(1, ...lines.slice(layout.top, layout.bottom).map(lengthOf), ...edges);

  const lineView = (line, number) => {
    const cell = (each) => note(each, widthOf(each[0]) === 2 || WIDE.test(each) ? "double" : "");
    // A line that outruns the board is a caption, and need not line up with it.
    const made =
      lengthOf(line) > columns
        ? element("div", "caption", line)
        : element("div", "line", ...(line.match(/\P{M}\p{M}*/gu) || []).map(cell));
    made.style.gridRow = number + 1;
    return made;
  };
  const placed = (made, [line, at, height, width]) => {
    const [left, right] = [at, at + width].map((end) => columnOf(lines[line], end));
    made.style.gridArea = `${line + 1} / ${left + 2} / span ${height} / ${right + 2}`;
    made.style.setProperty("--spare-across", Math.max(0, layout.across - (right - left)) / 2);
    made.style.setProperty("--spare-down", Math.max(0, layout.down - height) / 2);
    return made;
  };
  const fitting = movesFitting(moves, picked);
  const squareView = ([name, square]) => {
    const has = (move) => move.squares?.some((each) => squareName(each) === name);
    const own = moves.filter(has);
    const made = button("square", () => pick(name));
    made.tabIndex = -1; // the cards serve the keyboard
    made.dataset.square = square.slice(0, 2);
    made.setAttribute("aria-label", own.map((move) => move.label).join(" or "));
    made.classList.toggle("picked", picked.includes(name));
    made.classList.toggle("next", picked.length > 0 && !picked.includes(name) && fitting.some(has));
    return placed(made, square);
  };
  const live = new Map(moves.flatMap((move) => move.squares || []).map((each) => [squareName(each), each]));
  const isOnBoard = ([line, , height]) => line >= 0 && line + height <= lines.length;

  into.className = "grid";
  for (const [name, value] of Object.entries({ columns, across: layout.across, down: layout.down }))
    into.style.setProperty(`--${name}`, value);
  into.style.setProperty("--lines", lines.length);
  into.replaceChildren(
    ...layout.tiles.filter(isOnBoard).map((square) => placed(note("", "tile"), square)),
    ...(layout.marks ? steps : []).flatMap(({ from, move }) =>
      move.squares.map((square) => placed(note("", `tile side-${from.mover}`), square)),
    ),
    ...marked.filter(isOnBoard).map((each) => placed(note("", "last"), each)),
    ...lines.map(lineView),
    ...layout.headings.map(([[, at, , width], label]) =>
      placed(note(label, "heading"), [lines.length, at, 1, width]),
    ),
    ...[...live].filter(([, square]) => isOnBoard(square)).map(squareView),
  );
}
