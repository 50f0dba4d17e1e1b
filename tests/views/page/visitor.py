"""A person at a page, with a mouse or a finger, and with time and luck in the test's hands."""

import pytest

# Stands in for the page's timers, so that no test waits or depends on the machine's speed.
STOPPED_CLOCK = """{
  let [now, count] = [0, 0];
  const timers = new Map();
  window.setTimeout = (action, delay) => (timers.set(++count, { action, due: now + delay }), count);
  window.clearTimeout = (id) => timers.delete(id);
  window.passTime = (milliseconds) => {
    const end = now + milliseconds;
    for (;;) {
      const [id, timer] = [...timers].sort((a, b) => a[1].due - b[1].due)[0] ?? [];
      if (!timer || timer.due > end) break;
      timers.delete(id);
      now = timer.due;
      timer.action();
    }
    now = end;
  };
}"""

_LONG_ENOUGH = 60_000

_CENTRE = """([selector, words]) => {
  const label = (each) => (each.querySelector("strong") ?? each).textContent;
  const found = [...document.querySelectorAll(selector)].find((each) => !words || label(each) === words);
  if (!found?.offsetParent) throw new Error(`There is no ${selector} ${words ?? ""} to be seen.`);
  found.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = found.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""

_PRESS = f"""(target) => {{
  const hit = document.elementFromPoint(...({_CENTRE})(target));
  hit.closest("button, input, summary")?.focus({{ preventScroll: true }});
  hit.dispatchEvent(new MouseEvent("click", {{ bubbles: true, cancelable: true, detail: 1 }}));
  passTime({_LONG_ENOUGH});
}}"""

_TYPE = f"""(keys) => keys.forEach((key) => {{
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {{ key, bubbles: true }}));
  passTime({_LONG_ENOUGH});
}})"""


class Visitor:
    """A press lands on a point of the screen, so it misses whatever is covered or has moved.

    The browser draws a frame for each input of its own, which is slow. So only `tap`, and the keys that the
    browser itself acts on, go through it. Other events are sent from within the page.
    """

    def __init__(self, page, has_touch):
        self.page, self.has_touch = page, has_touch

    def open(self, address):
        """As from a link: nothing is left of the page that was open."""
        self.page.goto("about:blank")
        self.page.goto(address)
        return self

    @property
    def address(self):
        return self.page.evaluate("location.href")

    def wait(self, milliseconds=_LONG_ENOUGH):
        self.page.evaluate("passTime", milliseconds)

    def rig(self, *draws):
        """The next random numbers. The last of them repeats."""
        rigged = "draws => { Math.random = () => (draws.length > 1 ? draws.shift() : draws[0]); }"
        self.page.evaluate(rigged, draws)

    def find(self, selector, words=None):
        return self.page.evaluate(_CENTRE, [selector, words])

    def tap(self, point):
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*point)

    def double_tap(self, selector):
        point = self.find(selector)
        self.tap(point)
        self.wait(120)
        self.tap(point)

    def press(self, selector, words=None):
        """Press something, and wait for the replies."""
        self.page.evaluate(_PRESS, [selector, words])

    def sit(self, seat):
        self.press("#seats button", seat)

    def play(self, *labels):
        for label in labels:
            self.press(".move", label)

    def type(self, *keys):
        if all(len(key) == 1 or key == "Backspace" for key in keys):
            self.page.evaluate(_TYPE, keys)
            return
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def each(self, selector, expression):
        """A JavaScript expression in `it`, for every element that matches."""
        return self.page.evaluate(
            f"selector => [...document.querySelectorAll(selector)].map(it => {expression})", selector
        )

    def texts(self, selector):
        return self.each(selector, "it.innerText")

    def __getitem__(self, name):
        """The text that shows in the element with this id."""
        (text,) = self.each(
            f"#{name}", "(it.offsetParent ?? it.firstElementChild?.offsetParent) ? it.innerText : ''"
        )
        return text

    @property
    def cards(self):
        return self.each(
            ".move", "[...it.querySelectorAll(':scope > :not(kbd)')].map(part => part.innerText)"
        )

    @property
    def seat(self):
        return self.texts("#seats [aria-pressed=true]")[0]

    @property
    def fits_the_screen(self):
        return self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]


on_both_screens = pytest.mark.parametrize("screen", ["desktop", "phone"])
