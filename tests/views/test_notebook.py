"""Results as a notebook shows them, and the example notebook run by a real kernel."""

import json
import os
import pickle
import re
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

import attrs
import pytest

from gamesolve import Game, count, length_distribution, playtest, score_distribution, simulate, solve, sweep
from gamesolve.analysis import counting
from gamesolve.results import listing
from gamesolve.views.notebook import _with_own_ids

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "tour.ipynb"
MARKUP = '<b id="x">$a$ & b</b>'


@attrs.frozen
class Marked(Game):
    name: str = MARKUP

    def start(self):
        return 2

    def moves(self, left):
        return [self.name] * bool(left)

    def play(self, left, move):
        return left - 1

    def show(self, left):
        return f"{self.name}\n  {left}"

    def seat_name(self, seat):
        return f"{self.name}{seat}"


def shown(result):
    return ElementTree.fromstring(result._repr_html_())


def cells_of(page):
    return [["".join(cell.itertext()) for cell in row] for row in page.iter("tr")]


def text_of(page):
    return " ".join(page.itertext())


def test_the_example_notebook_runs(tmp_path, monkeypatch):
    if not (find_spec("nbclient") and find_spec("ipykernel")):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("There is no Jupyter kernel. Run `uv run --group notebook pytest`.")
    import nbformat
    from nbclient import NotebookClient

    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    notebook = nbformat.read(EXAMPLE, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    assert all([each.output_type for each in cell.outputs] == ["execute_result"] for cell in cells)
    pages = [ElementTree.fromstring(cell.outputs[0].data["text/html"]) for cell in cells]
    solution, losing, swept, counts, _, _, simulated, poker, played = pages
    assert "The first player wins in 5 moves" in text_of(solution)
    # Taking 1, 3 or 4, a pile loses if it leaves 0 or 2 on division by 7.
    assert [row[0] for row in cells_of(losing)[1:]] == [str(n) for n in range(1, 26) if n % 7 in (0, 2)]
    assert [row[0] for row in cells_of(swept) if row[1] == "player 2 wins"] == ["2", "7", "9"]
    assert ["complete games", "25"] in cells_of(counts)
    assert cells_of(simulated)[2][:2] == ["player 2 (HHT) wins", "2/3 (0.666667)"]
    assert ["holding Q, after bet", "fold 2/3, call 1/3"] in cells_of(poker)
    assert cells_of(played)[1][0] == "the first player wins"
    ids = [each.get("id") for page in pages for each in page.iter() if each.get("id")]
    assert len(ids) == len(set(ids)) > 0


@pytest.mark.parametrize(
    "make",
    [
        lambda: solve(Marked()),
        lambda: solve(Marked()).positions(),
        lambda: sweep(Marked, {"name": [MARKUP]}),
        lambda: simulate(solve(Marked()), 2),
        lambda: score_distribution(solve(Marked())),
        lambda: playtest(Marked(), 2),
    ],
)
def test_text_stays_text(make):
    page = shown(make())
    assert MARKUP in text_of(page) and page.find(".//b") is None
    assert "mathjax_ignore" in page.get("class")


def test_a_solution_gives_its_reason_in_the_open_and_a_picture_of_modest_height():
    page = shown(solve("add-up"))
    assert any("The ladder is 1, 5, 9, 13, 17, 21" in each.text for each in page.findall("p") if each.text)
    (frame,) = page.findall("div[{http://www.w3.org/2000/svg}svg]")
    assert int(re.search(r"max-height: (\d+)px", frame.get("style"))[1]) <= 500


def test_strategies_are_shown_once_with_the_rest_of_the_reason():
    page = shown(solve("kuhn-poker"))
    prose = " ".join(each.text or "" for tag in ("p", "pre") for each in page.iter(tag))
    assert len(cells_of(page)) == 14 and "holding Q" not in prose and "no player gains" in prose


def test_references_within_a_picture_follow_its_ids():
    svg = '<svg><g id="l_0"/><path fill="url(#l_0)"/><text> id="l_0"</text></svg>'
    gradient, path, text = ElementTree.fromstring(_with_own_ids(svg))
    assert path.get("fill") == f"url(#{gradient.get('id')})" != "url(#l_0)"
    assert text.text == ' id="l_0"'


def test_long_tables_are_cut_and_say_so():
    for result in (solve("add-up", target=60).positions(), sweep("add-up", {"target": range(1, 31)})):
        page = shown(result)
        assert len(cells_of(page)) == 26 and "the first 25" in text_of(page)


def test_showing_positions_uses_none_up():
    rows = solve("add-up").positions(result="loss")
    assert "The mover loses at 1, 5, 9, 13, 17." in text_of(shown(rows))
    assert [row.state for row in rows] == ["1", "5", "9", "13", "17"]


def test_a_preview_of_rare_positions_stops_looking(monkeypatch):
    monkeypatch.setattr(listing, "MOST_EXAMINED", 6)
    rows = solve("add-up").positions(result="loss")
    page = shown(rows)
    assert [row[0] for row in cells_of(page)] == ["state", "1", "5"] and "Only the nearest" in text_of(page)
    assert len(list(rows)) == 5


def test_the_slow_counts_of_a_large_game_are_not_worked_out_unasked(monkeypatch):
    assert ["3", "504"] in cells_of(shown(count("tic-tac-toe")))
    monkeypatch.setattr(counting, "_MOST_MOVES_IF_SMALL", 100)
    counts = count("tic-tac-toe")
    assert cells_of(shown(counts))[1:] == [
        ["complete games", "255,168"],
        ["nodes in the game tree", "549,946"],
    ]
    assert "longest" not in vars(counts)


def test_lengths_show_as_a_histogram():
    assert re.search(r"3 +1/4 +25%", shown(length_distribution(solve("penney"))).find("pre").text)


def test_a_simulation_is_still_plain_data():
    found = simulate(solve("penney"), 10)
    assert json.loads(json.dumps(attrs.asdict(found)))["plays"] == 10
    assert pickle.loads(pickle.dumps(found)) == found
