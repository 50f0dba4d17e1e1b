// The game's data, and the makers of elements. The game's text is only ever set as text.
const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
const hintsShown = () => byId("hints").checked;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// Emoji and East Asian characters are two columns wide on a board, whatever font has them.
const WIDE = /(\p{Emoji_Presentation}|[\u2e80-\ua4cf\uac00-\ud7a3\uff01-\uff60])/u;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter((child) => child !== null));
  return made;
}

const note = (text, kind = "") => element("span", kind, text);

function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

function showText(into, text) {
  const isBoard = text.includes("\n");
  const parts = isBoard ? text.split(WIDE) : [text];
  into.replaceChildren(...parts.map((part, place) => (place % 2 ? note(part, "wide") : part)));
  into.classList.toggle("board", isBoard);
  return into;
}

function isLarge(text) {
  const lines = text.split("\n");
  return lines.length > 8 || lines.some((line) => line.length > 16);
}

// Gives an element a hint's colour, in a shade for each theme that the theme's ink can be read on.
function paint(made, fill) {
  made.classList.toggle("painted", Boolean(fill) && hintsShown());
  if (!made.classList.contains("painted")) return made;
  const channels = [1, 3, 5].map((at) => parseInt(fill.slice(at, at + 2), 16));
  const [least, most] = [Math.min(...channels), Math.max(...channels)];
  const strength = Math.min(1, 105 / (255 - least));
  const light = channels.map((each) => 255 - (255 - each) * strength);
  const dark = channels.map((each) => 34 + (each - least) * strength * 0.65 + (255 - most) * strength * 0.3);
  made.style.setProperty("--light-fill", `rgb(${light.map(Math.round)})`);
  made.style.setProperty("--dark-fill", `rgb(${dark.map(Math.round)})`);
  return made;
}

// `choice` is the place of a move, or at a joint move of the human's own option.
function card(choice, label, notes, { fill = null, best = false } = {}) {
  const made = button("move", () => choose(choice), element("strong", "", label), ...notes);
  made.dataset.choice = choice;
  made.classList.toggle("best", best && hintsShown());
  return paint(made, fill);
}

// `odds` are given where best play mixes its moves.
const adviceNotes = (best, odds) => [
  best ? note("★ best", "mark") : null,
  odds ? note(`play with chance ${odds}`) : null,
];

function cards(buttons) {
  const roomy = buttons.some((each) => [...each.children].some((part) => isLarge(part.textContent)));
  giveKeys(buttons);
  return element("div", roomy ? "cards roomy" : "cards", ...buttons);
}
