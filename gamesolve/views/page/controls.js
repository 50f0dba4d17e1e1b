// What every page shares. The game's text is only ever set as text.
const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
const hintsShown = () => byId("hints").checked;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter((child) => child !== null));
  return made;
}

function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

function showState(into, text) {
  const isBoard = text.includes("\n");
  // Emoji and East Asian characters are two columns wide on a board, whatever font has them.
  const wide = /(\p{Emoji_Presentation}|[\u2e80-\ua4cf\uac00-\ud7a3\uff01-\uff60])/u;
  const parts = isBoard ? text.split(wide) : [text];
  into.replaceChildren(...parts.map((part, place) => (place % 2 ? element("span", "wide", part) : part)));
  into.classList.toggle("board", isBoard);
  into.classList.toggle("long", isLarge(text));
  return into;
}

function isLarge(text) {
  const lines = text.split("\n");
  return lines.length > 8 || lines.some((line) => line.length > 16);
}

function cards(buttons) {
  const labels = buttons.map((each) => each.querySelector("strong").textContent);
  // Where moves are named by digits, any other numbering would mislead.
  const numbered = labels.some((label) => /^\d+$/.test(label));
  buttons.forEach((each, place) => {
    const key = numbered ? labels[place] : `${place + 1}`;
    if (!/^\d$/.test(key)) return;
    each.setAttribute("aria-keyshortcuts", key);
    if (!numbered) each.append(element("kbd", "", key));
    each.querySelector("kbd")?.setAttribute("aria-hidden", "true");
  });
  const roomy = buttons.some((each) => [...each.children].some((part) => isLarge(part.textContent)));
  return element("div", roomy ? "cards roomy" : "cards", ...buttons);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const moves = [...document.querySelectorAll(".move")];
  const control = { backspace: "back", r: "restart", h: "hints", p: "auto" }[event.key.toLowerCase()];
  if (step && moves.length && event.target !== byId("seat")) {
    const place = moves.indexOf(document.activeElement);
    moves[place < 0 ? 0 : (place + step + moves.length) % moves.length].focus();
  } else if (control) {
    byId(control).click();
  } else if (/^\d$/.test(event.key)) {
    moves.find((move) => move.getAttribute("aria-keyshortcuts") === event.key)?.click();
  } else {
    return;
  }
  event.preventDefault();
}

// The place of one entry, each being drawn with its own chance.
function drawFrom(entries) {
  let [left, drawn] = [Math.random(), -1];
  for (const [place, { chance }] of entries.entries()) {
    if (!chance) continue;
    drawn = place;
    if ((left -= chance) < 0) break;
  }
  return drawn;
}
