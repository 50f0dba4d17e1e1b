import os
import shutil
from importlib.util import find_spec

import pytest
from views.page.visitor import STOPPED_CLOCK, Visitor

from gamesolve import Solution, solve
from gamesolve.views.page.document import page_html

SCREENS = {
    "desktop": {"viewport": {"width": 900, "height": 800}},
    "phone": {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True},
}
# Nobody sees the window. Its address bar, a new frame for each page, and an emulated GPU only cost time.
ECONOMIES = [
    "--disable-gpu-compositing",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,RenderDocument",
]


@pytest.fixture(scope="package")
def browser():
    """Playwright holds this thread's event loop, so it must be gone before other tests run."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    if not program:
        give_up("There is no Chromium on the PATH.")
    if not find_spec("playwright"):
        give_up("There is no playwright. Run `uv run --group browser pytest`.")
    from playwright.sync_api import sync_playwright

    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=ECONOMIES + ["--no-sandbox"] * as_root)


@pytest.fixture(scope="package")
def visitors(browser):
    """One for each screen, offline, and a list of whatever goes wrong for them."""
    trouble, found = [], {}
    for screen, options in SCREENS.items():
        page = browser.new_page(offline=True, **options)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda request: request.url.endswith(".html") or trouble.append(request.url))
        page.add_init_script(STOPPED_CLOCK)
        found[screen] = Visitor(page, has_touch="has_touch" in options)
    return found, trouble


@pytest.fixture
def screen():
    """A phone's, which is the harder. A test names others by parametrising this."""
    return "phone"


@pytest.fixture
def visit(visitors, screen, tmp_path):
    """Opens the page of a game or a solution, which must not fail, or ask for any other file."""
    (found, trouble), paths = visitors, (tmp_path / f"{number}.html" for number in range(99))

    def open_page(game, **options):
        path = next(paths)
        path.write_text(page_html(game if isinstance(game, Solution) else solve(game), **options), "utf-8")
        found[screen].page.goto(path.as_uri())
        return found[screen]

    trouble.clear()
    yield open_page
    assert not trouble
