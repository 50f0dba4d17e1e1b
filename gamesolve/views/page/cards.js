// The cards of a position's moves, and the hints on them and above them.
function verdictText({ finished, position: { verdict, oneOfSeveral } }) {
  if (finished) return "";
  if (!verdict.length) return oneOfSeveral ? JUDGED_BY_ONE : "";
  const caveat = oneOfSeveral ? ". The computer plays the first." : "";
  const lead = game.scored ? "Still to come" : choosers.length ? "Under best play" : "From here";
  return `${lead}: ${verdict.map(withOwners).join(" · ").replace(" · on average", " on average")}${caveat}`;
}

function movesView({ seat, position }) {
  const { options, mixes, moves } = position;
  if (mixes && seat !== null)
    return [cards(options[seat].map((label, option) => optionCard(label, option, mixes[seat][option])))];
  if (isTabular(position)) return jointTable(position);
  const key = options ? [element("p", "faint", `Each card lists the moves of ${listed(game.seats)}.`)] : [];
  return [...key, cards(moves.map((move, place) => moveCard(position, move, place)))];
}

// "value 2, -2" becomes "value 2 to P1, -2 to P2". A long list of figures ends in "…".
function withOwners(line) {
  const [, word, figures] = /^(value|payoffs) (.+, .+)/.exec(line) ?? [];
  if (figures && scoresALead) return gainText(figures.split(", "));
  const owned = (figure, seat) => (figure === "…" ? figure : `${figure} to ${game.shortNames[seat]}`);
  return figures ? `${word} ${figures.split(", ").map(owned).join(", ")}` : line;
}

// Of two figures that cancel out.
function gainText(figures) {
  const behind = figures.findIndex((each) => each.startsWith("-"));
  if (behind < 0) return "neither gains on the other";
  return `${game.shortNames[1 - behind]} gains ${figures[1 - behind]} on ${game.shortNames[behind]}`;
}

function moveCard(position, move, place) {
  // In a tree, where a move leads may be hidden, and so may what it scores.
  const next = game.showsStates ? positions[move.to] : { verdict: [] };
  const points = ((!hides && move.points) || []).flatMap((each, seat) =>
    each === "0" ? [] : [`${game.shortNames[seat]} ${each.startsWith("-") ? "" : "+"}${each}`],
  );
  const isChance = position.mover === "chance";
  const worth = move.hint ?? (move.value && `value ${move.value}`);
  const hints = [
    ...(worth ? [worth] : next.verdict).map((line) => note(withOwners(line))),
    move.slower ? note("as good in value", "mark") : null,
    ...adviceNotes(move.best, !isChance && move.odds),
  ];
  const isPlain = !game.showsStates || game.described || (game.clickable && move.squares) || isLarge(next.text);
  const notes = [
    move.phrase ? note(move.phrase) : null,
    isChance ? note(`chance ${move.odds}`) : null,
    isPlain ? null : showText(element("pre", ""), next.text.includes("\n") ? next.text : `→ ${next.text}`),
    points.length ? note(points.join(", ")) : null,
    ...(hintsShown() ? hints : []),
  ];
  return card(place, move.label, notes, { fill: worth ? null : next.fill, best: move.best });
}

// `odds` is null where the seat is sure to lose.
function optionCard(label, option, { chance, odds, best }) {
  const isMixed = chance > 0 && chance < 1;
  const hints = best ? adviceNotes(best, isMixed && odds) : [note(odds ? "not in best play" : "loses")];
  return card(option, label, hintsShown() ? hints : [], { best });
}

function jointTable(position) {
  const { mixes, moves } = position;
  const cell = (place) => {
    const move = moves[place];
    const isPayoff = move.value && positions[move.to].mover === null;
    const text = hintsShown() && move.value ? (isPayoff ? withDecimals(move.value) : move.value) : move.label;
    const made = card(place, text, [], { fill: game.scored ? null : positions[move.to].fill });
    made.setAttribute("aria-label", text === move.label ? text : `${move.label}: value ${text}`);
    return made;
  };
  const odds = (seat, place) =>
    hintsShown() && mixes ? element("small", "", mixes[seat][place].odds ?? "") : null;
  const order = game.seats.join(" and then to ");
  const margins = mixes ? " Under each move is its chance in best play." : "";
  const key = hintsShown() ? ` A cell gives its value to ${order}.${margins}` : "";
  return [optionsTable(position, cell, odds), element("p", "faint", rowsAndColumnsText() + key)];
}
