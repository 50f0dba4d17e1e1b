"""A strategy comes back from a spreadsheet as it went in, or the error says what happened to it."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from gamesolve import InputError, solve
from gamesolve.files.trees.strategy_file import read_strategy, write_strategy

THIRDS = {"fold": Fraction(2, 3), "call": Fraction(1, 3)}


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    path = tmp_path_factory.mktemp("strategy") / "kuhn.csv"
    write_strategy(solve("kuhn-poker"), str(path))
    return path.read_text()


def test_nothing_is_written_that_a_spreadsheet_takes_for_a_date(written):
    assert "/" not in written and '"holding Q, after bet",fold,0.666666666666667\n' in written


@pytest.mark.parametrize(
    ("two_thirds", "a_third", "mix"),
    [
        ("0.666666666666667", "0.333333333333333", THIRDS),
        ("0.666666667", "0.333333333", THIRDS),
        ('"0,666666667"', '"0,333333333"', THIRDS),
        ("6.66666667E-01", "33.3333333%", THIRDS),
        ("2/3", "1/3", THIRDS),
        ("0.80952381", "0.19047619", {"fold": Fraction(17, 21), "call": Fraction(4, 21)}),
        ("0.6667", "33.33%", {"fold": Fraction("0.6667"), "call": Fraction("0.3333")}),
        ("0.666666660", "0.333333340", {"fold": Fraction("0.66666666"), "call": Fraction("0.33333334")}),
    ],
)
def test_probabilities(written, two_thirds, a_third, mix):
    Path("mine.csv").write_text(re.sub(r"0\.3+", a_third, re.sub(r"0\.6+7", two_thirds, written)))
    assert read_strategy("mine.csv", 1).mixes["holding Q, after bet"] == mix


def test_another_ending_a_fence_and_retyped_names(written):
    retyped = written.replace("holding K, after bet", "Holding k,  after bet")
    retyped = retyped.replace("Holding k", "Holding\N{NO-BREAK SPACE}k", 1)
    Path("mine.txt").write_text(f"```csv\n{retyped}```\n", "utf-8")
    assert solve("kuhn-poker", fix={1: "mine.txt"}).fixed[0].cost == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("call,0\n", "call,\n", "the probability is empty"),
        ("call,0\n", "call,-1\n", "line 25: the probability -1 is not from 0 to 1"),
        ("seat,number", "seat,probability", "two columns headed probability"),
        ("seat", "PK\3\4\0", r"not plain text\. Save it as CSV in UTF-8\.$"),
        (
            "holding K, after check",
            "HOLDING K, after bet",
            r"mine.csv, line \d+: .* gives 'holding K, after bet' twice",
        ),
        ("call,0\n", "call,0.5\n", r"mine.csv, line 24: The probabilities .* total 1.5"),
        ("holding K, after check", "holding A", r"mine.csv, line \d+: Seat 1 has no information set"),
        ("call,0.3", "cal,0.3", r"mine.csv, line \d+: The policy plays 'cal', but the legal moves"),
    ],
)
def test_faults(written, old, new, message):
    Path("mine.csv").write_text(written.replace(old, new))
    with pytest.raises(InputError, match=message):
        solve("kuhn-poker", fix={1: "mine.csv"})
