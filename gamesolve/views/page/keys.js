// The keyboard. Letters and digits only ever play moves, so no slip at them can lose a game.
function giveKeys(buttons) {
  const labels = buttons.map((each) => each.querySelector("strong").textContent);
  const initials = labels.map((label) => label.charAt(0).toLowerCase());
  // Where moves are named by digits, any other numbering would mislead.
  const numbered = labels.some((label) => /^\d+$/.test(label));
  buttons.forEach((each, place) => {
    const initial = initials[place];
    const digit = /^\d$/.exec(numbered ? labels[place] : `${place + 1}`)?.[0];
    const isOwnLetter = /\p{L}/u.test(initial) && initials.indexOf(initial) === initials.lastIndexOf(initial);
    const keys = [digit, isOwnLetter && initial].filter(Boolean);
    if (keys.length) each.setAttribute("aria-keyshortcuts", keys.join(" "));
    if (digit && !numbered) each.append(element("kbd", "", digit));
    each.querySelector("kbd")?.setAttribute("aria-hidden", "true");
  });
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const moves = [...document.querySelectorAll(".move:enabled")];
  const place = moves.indexOf(document.activeElement);
  // Up and down scroll the page, until a card has the focus.
  const step = { ArrowRight: 1, ArrowLeft: -1, ...(place < 0 ? {} : { ArrowDown: 1, ArrowUp: -1 }) }[event.key];
  const control = { Backspace: event.shiftKey ? "forward" : "back", "?": "hints", "=": "auto" }[event.key];
  const keysOf = (move) => move.getAttribute("aria-keyshortcuts")?.split(" ") ?? [];
  const move = moves.find((each) => keysOf(each).includes(event.key.toLowerCase()));
  if (step && moves.length) {
    moves[place < 0 ? 0 : (place + step + moves.length) % moves.length].focus();
  } else if (control) {
    byId(control).click();
  } else if (move) {
    if (!event.repeat) move.click();
  } else {
    return;
  }
  event.preventDefault();
}
