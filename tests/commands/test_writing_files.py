"""What is written is whole, is read as it was meant, and costs the user no other file."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from threading import Barrier

import pytest

from gamesolve.views.output import write_file
from gamesolve.views.spreadsheets import guarded, unguarded
from gamesolve.views.tables import table_csv


@pytest.mark.parametrize("names", ["abcd", "aaaa"])
def test_writes_that_overlap_do_not_mix(tmp_path, names):
    all_under_way = Barrier(len(names), timeout=60)

    def write(name, text):
        def pieces():
            yield text * 10_000
            all_under_way.wait()
            yield text * 10_000

        write_file(tmp_path / name, pieces())

    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(write, names, "1234"))
    assert sorted(os.listdir(tmp_path)) == sorted(set(names))
    for name in set(names):
        whole = [text * 20_000 for each, text in zip(names, "1234", strict=True) if each == name]
        assert (tmp_path / name).read_text() in whole


def test_a_private_file_stays_private_and_a_long_name_is_taken(tmp_path):
    path = tmp_path / ("n" * 250)
    path.touch(0o600)
    write_file(path, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o600)


@pytest.mark.parametrize(
    "text",
    [
        *("=1+1", " @x", "-", "1/2", "1 1/2", "1-3", "3 - 1", "2:1", "1.2.3", "2-Jan", "March 1", "SEPT2"),
        *("5pm", "011", "0.70", ".7", "1e2", "(3)", "1234567890123456", "'1/2", "''=1"),
    ],
)
def test_text_that_a_spreadsheet_would_change_is_guarded(text):
    assert guarded(text) == f"'{text}" and unguarded(guarded(text)) == text


@pytest.mark.parametrize("text", ["", "21", "0", "0.5", "May", "a1-b2", "(1, 2)", "2 6 10", "'tis", "HTH"])
def test_other_text_is_left_alone(text):
    assert guarded(text) == text == unguarded(text)


def test_numbers_survive_a_spreadsheet():
    numbers = [Fraction(1, 2), Fraction(-2, 3), Fraction(2020, 3), Fraction(123, 4567), -7, 10**18 + 1, 0.25]
    assert (
        table_csv([numbers])
        == "0.5,-0.666666666666667,673.333333333333,123/4567,-7,'1000000000000000001,0.25\n"
    )
