"""The gallery's pictures are what its commands draw. Set REDRAW=1 to bring them up to date."""

import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from views.drawing.pictures import SVG, svg_groups, svg_texts

DOCS = Path(__file__).parents[3] / "docs"
PAGES = (
    "add-up.md",
    "drawing.md",
    "hidden-information.md",
    "matching-pennies.md",
    "strips-and-tables.md",
    "trees.md",
)
TEXT = "".join((DOCS / page).read_text("utf-8") for page in PAGES)
GAME_FILES = re.findall(r"^```python\n(# (\w+\.py)\n.*?)^```$", TEXT, re.M | re.S)
GALLERY = re.findall(
    r"^\$ gamesolve (.* -o (\S+))\n```\n\n!\[.*\]\(pictures/\2\)",
    TEXT,
    re.M,
)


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


def test_the_gallery_is_found():
    names = {"21", "21-strategy", "hht-thh-tree", "hth-hht", "beats", "matching-pennies", "tic-tac-toe"}
    assert {Path(name).stem for _, name in GALLERY} >= names


@pytest.mark.parametrize(("command", "name"), GALLERY, ids=[name for _, name in GALLERY])
def test_a_picture_is_what_its_command_draws(cli, command, name):
    for source, file in GAME_FILES:
        Path(file).write_text(source, "utf-8")
    cli.text(command)
    if os.environ.get("REDRAW"):
        shutil.copy(name, DOCS / "pictures")
    assert content((DOCS / "pictures" / name).read_bytes()) == content(Path(name).read_bytes())
