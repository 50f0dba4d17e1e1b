"""Compiles LaTeX with pdflatex, and reads the result back with Poppler."""

import os
import re
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest


def typeset(path: Path) -> str:
    """The text of the PDF, laid out as on the page. The PDF and the log are left beside the file."""
    for program in ("pdflatex", "pdftotext"):
        if not shutil.which(program):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"There is no {program} on the PATH.")
    command = ["pdflatex", "-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode", path.name]
    run = subprocess.run(command, cwd=path.parent, capture_output=True, encoding="utf-8", errors="replace")
    assert run.returncode == 0, run.stdout[-2000:]
    assert "Missing character" not in path.with_suffix(".log").read_text("utf-8", "replace")
    text = subprocess.check_output(["pdftotext", "-layout", path.with_suffix(".pdf"), "-"], encoding="utf-8")
    # TeX sets an accent as a character of its own, and over an i that has no dot.
    return unicodedata.normalize("NFC", re.sub("ı(?=[\u0300-\u030c])", "i", text))


def page_size(pdf: Path) -> list[float]:
    """In points. There must be only one page."""
    facts = subprocess.check_output(["pdfinfo", pdf], text=True)
    assert re.search(r"Pages: +1\n", facts)
    return list(map(float, re.search(r"Page size: +([\d.]+) x ([\d.]+)", facts).groups()))
