"""Reading and printing values, and the command that does both."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from partizan_oracle import values

from gamesolve import GameValue as V
from gamesolve import InputError, LimitError, plot

# What is typed, and what is printed.
SPELLINGS = """
{|} = 0; { · | · } = 0; {∅|0} = -1; {0|1} = 1/2; 1½ = 3/2; −¾ = -3/4; 0.25 = 1/4; {-5|8} = 0; {*|*} = 0
{0|0} = *; {0,*|0,*} = *2; *2+*3 = *; ∗ = *; star2 = *2; *0 = 0; 2*3 = 2*3
{0|*} = ^; ↑ = ^; ↓* = v*; {0|↑} = ^^*; ⇑ = ^^; ⇓* = vv*; ^2 = ^^; 2^ = 2^; ^^^* = ^3*; up+down = 0
3·↑ = ^3; 3.^* = ^3*; 2×{1|0} = 1; -1^ = -1^; 3-1^ = 2v; -^* = v*; -(1^) = -1v; {0,*|0} = ^*
±1 = +-1; {1|-1} = +-1; 2+-1 = {3|1}; 2 ± 1 = {3|1}; 2+ -1 = 1; ±1* = +-(1*); ±1±1 = 0; +-{2|1} = +-{2|1}
{2|0||-1} = {{2|0}|-1}; 2|0‖−1 = {{2|0}|-1}; {3||2|1|||0} = {{3|{2|1}}|0}; +-(0,{1|0}) = +-{0,{1|0}}
{0||0|-2} = Tiny(2); +₂ = Tiny(2); +_2 = Tiny(2); ⧿2 = Miny(2); tiny-2 = Tiny(2); {{2|0}|0} = Miny(2)
2+Tiny(2) = 2Tiny(2); -2Miny(1/2) = -2Miny(1/2); Tiny(0) = ^; Tiny({2|1}) = Tiny({2|1}); 1 -_2 = 1Miny(2)
2·↑* = ^^*; 4.v*2 = v4*2; -2·↑* = vv*; 2·-^* = vv*; 2·3·^* = ^6*; 2·(^*) = ^^; 3·1* = 3*; 2·-1 = -2
^[1] = ^; ^<1> = ^; ^[2] = {^|*}; ^<2> = {0|v*}; v<2> = {^*|0}; ^[2]* = {0,^*|0}; 1v[2] = {1*|1v}
"""


def test_what_books_print_is_read_and_short_names_are_printed():
    pairs = dict(
        each.strip().split(" = ") for line in SPELLINGS.strip().splitlines() for each in line.split(";")
    )
    assert {typed: str(V(typed)) for typed in pairs} == pairs


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "no value"),
        ("1/3", "power of 2"),
        ("0.1", "power of 2"),
        ("1/0", "power of 2"),
        ("{1|0", "closing }"),
        ("{1}", "no bar"),
        ("1,2", "no bar"),
        ("{1|0|-1}", "second bar"),
        ("1 1/2", "cannot come there"),
        ("2 * 3", "cannot come there"),
        ("2*^", "for copies"),
        ("2{1|0}", "for copies"),
        ("2·1*", "copied too"),
        ("3·{1|0}^", "copied too"),
        ("^<0>", "not known"),
        ("↑²", "not known"),
        ("on", "not known"),
        ("{0|{...}}", "left out"),
        ("1+", "the end"),
    ],
)
def test_bad_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        V(text)


@pytest.mark.parametrize("text", ["(" * 30_000, "{0|" * 5000, "*99999999", "9" * 5000, "0" * 10**6], ids=len)
def test_text_past_a_limit_is_refused(text):
    with pytest.raises(LimitError):
        V(text)


@pytest.mark.parametrize("power", [2, 3, 4])
def test_each_uptimal_is_positive_but_far_below_the_last(power):
    assert V(0) < V(f"9·^<{power}>") < V(f"^<{power - 1}>")
    assert V(f"^[{power}]") == V("+".join(f"^<{each + 1}>" for each in range(power)))


PIECES = [*"{{}}()||,,+-^v*±·./_ 0012349½₂↑²٣\0", "||", "+-", "Tiny", "miny(", "up"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=5))
def test_any_text_is_read_or_refused(text):
    with suppress(InputError, LimitError):
        value = V(text)
        assert eval(repr(value), {"GameValue": V}) == value


@given(values, values)
def test_what_is_printed_reads_back(a, b):
    assert str(a + b).isascii() and V(str(a + b)) == a + b
    assert V(a._repr_html_().removeprefix("<span>").removesuffix("</span>")) == a


def test_a_form_too_long_to_print_is_cut_short_and_says_so(cli):
    found = cli.json("value", "".join(f"+-{n}" for n in range(1, 17)))
    assert len(found["canonical_form"]) <= 10_000 and "{...}" in found["canonical_form"]
    assert found["temperature"] == "16" and "10,000" in found["notes"][0]


def test_the_command(cli):
    found = cli.json("value '{2|-1/2}' --compare -1/2 --cool 1")
    assert found == {
        "canonical_form": "{2|-1/2}",
        "outcome_class": "N",
        "temperature": "5/4",
        "mean": "3/4",
        "left_stop": "2",
        "right_stop": "-1/2",
        "atomic_weight": None,
        "notes": [],
        "comparison": "confused",
        "cooled": "{1|1/2}",
    }
    assert cli.text("value -3/2").startswith(
        "Right wins whoever starts: the game is worth -3/2, a move and a"
    )
    assert cli.json("value -down + ^")["atomic_weight"] == "2"
    assert "power of 2" in cli.error("value 1/3")


def test_thermographs(cli):
    lines = plot(V("{{10|1}|-1}")).axes[0].lines
    # Scores are drawn from the mean, which is 1.
    assert [line.get_xydata().tolist() for line in lines[:2]] == [[[0, 0], [0, 2]], [[-2, 0], [0, 2]]]
    for command in (
        "value '{2|-1/2}'",
        "plot '{2|-1/2}'",
        "plot domineering --rows 2 --columns 3 --kind thermograph",
    ):
        cli.text(command, "-o", "t.svg")
        assert "temperature 5/4" in Path("t.svg").read_text("utf-8")
    assert "partizan game that has a value" in cli.error("plot nim --kind thermograph -o t.svg")
