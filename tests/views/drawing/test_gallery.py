"""The gallery's pictures are what its commands draw. Set REDRAW=1 to bring them up to date."""

import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from views.drawing.pictures import SVG, svg_groups, svg_texts

DOCS = Path(__file__).parents[3] / "docs"
PAGES = [page.read_text("utf-8") for page in sorted(DOCS.glob("*.md"))]
GAME_FILE = re.compile(r"^```python\n(# (\w+\.py)\n.*?)^```$", re.M | re.S)
SHOWN = re.compile(r"^\$ gamesolve (.* -o (\S+))\n```\n\n!\[.*\]\(pictures/\2\)", re.M)
GALLERY = [(page, command, name) for page in PAGES for command, name in SHOWN.findall(page)]


def content(svg):
    """The words and colours of each part. Positions hang on the fonts and on Graphviz's version."""
    parts = [
        (
            group.find(f"{SVG}title").text,
            "".join("".join(svg_texts(group)).split()),
            sorted(set(re.findall("#[0-9a-f]{6}", ElementTree.tostring(group, "unicode"))) - {"#ffffff"}),
        )
        for group in svg_groups(svg, "node") + svg_groups(svg, "edge")
    ]
    heading = "".join(text.text or "" for text in svg_groups(svg, "graph")[0].findall(f"{SVG}text"))
    return "".join(heading.split()), sorted(parts)


def test_every_picture_is_shown_below_its_command():
    plots = set((DOCS / "pictures").glob("plot-*"))  # these are tested with the other plots
    assert {DOCS / "pictures" / name for *_, name in GALLERY} == set((DOCS / "pictures").iterdir()) - plots


@pytest.mark.parametrize(("page", "command", "name"), GALLERY, ids=[name for *_, name in GALLERY])
def test_a_picture_is_what_its_command_draws(cli, page, command, name):
    shutil.copytree(DOCS / "examples", "docs/examples")
    for source, file in GAME_FILE.findall(page):
        Path(file).write_text(source, "utf-8")
    cli.text(command)
    if os.environ.get("REDRAW"):
        shutil.copy(name, DOCS / "pictures")
    assert content((DOCS / "pictures" / name).read_bytes()) == content(Path(name).read_bytes())
