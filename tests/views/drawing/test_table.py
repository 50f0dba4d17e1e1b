"""The payoff table, read back from its DOT and its LaTeX and checked against the definitions."""

import random
import re
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from attrs import frozen
from typesetting import typeset
from views.drawing.pictures import AWKWARD, Entry, Picture, centre, drawn_texts, places

from gamesolve import SIMULTANEOUS, Game, api, draw


@frozen
class Table(Game):
    shape: tuple
    cells: tuple
    """In the order of `product`."""
    texts: tuple = ()

    @property
    def players(self):
        return len(self.shape)

    @property
    def payoffs(self):
        return dict(zip(product(*map(range, self.shape)), self.cells, strict=True))

    def start(self):
        return ()

    def turn(self, state):
        return SIMULTANEOUS

    def moves(self, state):
        return list(product(*(self.texts or range(count) for count in self.shape)))

    def play(self, state, moves):
        return tuple(map(self.texts.index, moves)) if self.texts else tuple(moves)

    def outcome(self, state):
        return self.payoffs.get(state)


class EndlessPennies(Game):
    """Match, and the first player has won. Otherwise the count goes up for ever."""

    def start(self):
        return 0

    def turn(self, count):
        return SIMULTANEOUS

    def moves(self, count):
        return list(product("HT", "HT"))

    def play(self, count, coins):
        return -1 if coins[0] == coins[1] else count + 1

    def outcome(self, count):
        return (1, -1) if count < 0 else None


class Drawn(Picture):
    def __init__(self, game, **options):
        super().__init__(draw(game, view="table", **options))
        self.cells = {
            tuple(map(int, name.split("_")[1:])): node
            for name, node in self.nodes.items()
            if name.startswith("cell")
        }
        self.labels = [node for name, node in self.nodes.items() if name.startswith("label")]

    @property
    def payoffs(self):
        return {
            moves: tuple(number(line) for line in cell.lines if line != ",")
            for moves, cell in self.cells.items()
        }

    @property
    def underlined(self):
        return {
            (moves, seat)
            for moves, cell in self.cells.items()
            for seat, figure in enumerate(cell.style["label"].split("</TD>")[::2])
            if "<U>" in figure
        }

    @property
    def marked(self):
        return {moves for moves, cell in self.cells.items() if cell.style.get("penwidth")}

    @property
    def mixes(self):
        """For each, the probabilities beside the rows and those under the columns."""
        texts = {centre(label): label.lines[0] for label in self.labels}
        xs = sorted({centre(cell)[0] for cell in self.cells.values()})
        ys = sorted({centre(cell)[1] for cell in self.cells.values()}, reverse=True)
        named = sorted((text, x, y) for (x, y), text in texts.items() if text.startswith("mix"))
        return [
            ([number(texts[beside, y]) for y in ys], [number(texts[x, under]) for x in xs])
            for (_, _, under), (_, beside, _) in zip(named[::2], named[1::2], strict=True)
        ]


def number(text):
    return Fraction(text.replace("\N{MINUS SIGN}", "-"))


def random_table(shape, seed):
    """Few different payoffs, so that ties and degenerate games are common. Some are zero-sum."""
    rng = random.Random(seed)
    cells = [[rng.randint(-3, 3) for _ in shape] for _ in product(*map(range, shape))]
    is_opposed = len(shape) == 2 and (seed % 3 == 0 or max(shape) > 5)
    return Table(shape, tuple((cell[0], -cell[0]) if is_opposed else tuple(cell) for cell in cells))


def best_replies(game):
    payoffs = game.payoffs
    return {
        (moves, seat)
        for moves, cell in payoffs.items()
        for seat, count in enumerate(game.shape)
        if all(
            payoffs[(*moves[:seat], other, *moves[seat + 1 :])][seat] <= cell[seat] for other in range(count)
        )
    }


def is_equilibrium(game, rows, columns):
    payoffs, (height, width) = game.payoffs, game.shape
    by_row = [sum(payoffs[r, c][0] * columns[c] for c in range(width)) for r in range(height)]
    by_column = [sum(payoffs[r, c][1] * rows[r] for r in range(height)) for c in range(width)]
    return all(
        sum(mix) == 1 and all(pay == max(pays) for chance, pay in zip(mix, pays, strict=True) if chance)
        for mix, pays in ((rows, by_row), (columns, by_column))
    )


@pytest.mark.parametrize("shape", [(2, 2), (1, 3), (3, 2), (3, 4), (12, 12), (2, 2, 2), (2, 3, 2)], ids=str)
def test_best_replies_and_pure_equilibria_are_those_of_the_definition(shape):
    for seed in range(2 if max(shape) > 5 else 6):
        game = random_table(shape, seed)
        drawn, replies = Drawn(game), best_replies(game)
        assert drawn.payoffs == game.payoffs
        assert drawn.underlined == replies
        assert drawn.marked == {
            moves for moves in game.payoffs if all((moves, seat) in replies for seat in range(len(shape)))
        }


def test_each_mix_in_the_margins_is_an_equilibrium():
    checked = 0
    for shape, seed in product([(2, 2), (2, 3), (3, 3)], range(9)):
        game = random_table(shape, seed)
        drawn = Drawn(game)
        assert drawn.mixes or drawn.marked
        assert all(is_equilibrium(game, *mix) for mix in drawn.mixes)
        checked += len(drawn.mixes)
    assert checked > 15


def test_the_battle_of_the_sexes():
    drawn, third = Drawn("battle-of-the-sexes"), Fraction(1, 3)
    assert drawn.marked == {(0, 0), (1, 1)}
    assert drawn.mixes == [([2 * third, third], [third, 2 * third])]
    assert "2 pure equilibria, and 1 mixed" in drawn.heading and "pays 2/3, 2/3" in drawn.heading


def test_a_mix_is_all_fractions_or_all_decimals():
    game = Table((3, 3), tuple((n, -n) for n in (1009, 0, 0, 0, 2, 0, 0, 0, 2003)))
    figures = [label.lines[0] for label in Drawn(game).labels if "<I>" in label.style["label"]]
    weights = [1 / 1009, 1 / 2, 1 / 2003]
    assert [float(text.removeprefix("≈")) for text in figures if text != "mix"] == pytest.approx(
        [weight / sum(weights) for weight in weights] * 2, rel=1e-3
    )


def test_a_tree_gives_its_strategic_form_with_the_empty_threat():
    drawn = Drawn(Entry())
    assert drawn.payoffs == {(0, 0): (0, 2), (0, 1): (0, 2), (1, 0): (-1, -1), (1, 1): (1, 1)}
    assert drawn.marked == {(0, 0), (1, 1)}
    assert "infinitely many mixed" in drawn.heading and "need not be subgame-perfect" in drawn.heading


def test_a_fixed_seat_has_no_best_replies():
    drawn = Drawn(api.solve("prisoners-dilemma", fix={1: "cooperate"}))
    assert drawn.underlined == {((1, 0), 0), ((1, 1), 0)} and drawn.marked == {(1, 0)}


def test_where_play_goes_on_the_cells_are_values_and_a_worksheet_leaves_them_empty():
    key, worksheet = (Drawn("goofspiel", cards=3, after=[2], answers=answers) for answers in (True, False))
    # The game is symmetric, so swapping the bids swaps the values.
    assert all(key.payoffs[row, column] == key.payoffs[column, row][::-1] for row, column in key.cells)
    assert any(map(any, key.payoffs.values())) and set(worksheet.payoffs.values()) == {()}
    assert list(map(centre, worksheet.cells.values())) == [centre(key.cells[at]) for at in worksheet.cells]


def test_a_game_with_no_end_has_a_worksheet():
    payoffs = Drawn(EndlessPennies(), answers=False).payoffs
    assert payoffs == {(0, 0): (1, -1), (0, 1): (), (1, 0): (), (1, 1): (1, -1)}


@pytest.mark.parametrize(
    "game", ["battle-of-the-sexes", "rock-paper-scissors", "beer-quiche", random_table((2, 2, 2), 1)]
)
def test_a_worksheet_has_the_same_layout_and_nothing_that_tells(game):
    key, worksheet = (draw(game, view="table", answers=answers) for answers in (True, False))
    layout, whole = places(worksheet), places(key)
    assert set(layout.values()) <= set(whole.values())
    assert all(layout[name] == whole[name] for name in whole if name.startswith("cell"))
    assert not re.search('<U>|<I>|filled|penwidth="?3|equilibri|best|mix|worth|value', worksheet.source)
    # The key draws its marked cells last. A worksheet's order must not follow it.
    names = re.findall(r"^\s*cell_(\d)_(\d)(?:_(\d))?", worksheet.source, re.M)
    assert names == sorted(names, key=lambda name: (name[2], name[:2])) != []


def test_latex_has_the_marks_and_its_worksheet_has_none(cli):
    cli.text("draw battle-of-the-sexes --view table -o key.tex")
    cli.text("draw battle-of-the-sexes --view table --no-answers -o sheet.tex")
    key, sheet = (Path(name).read_text("ascii") for name in ("key.tex", "sheet.tex"))
    assert r"opera & \fbox{\underline{$2$}, \underline{$1$}} & $0$, $0$ & \textit{2/3}" in key
    assert not re.search("underline|fbox|mix|equilibri|/3", sheet)
    assert re.search(r"football +0, 0 +1, 2 +1/3\s+mix +1/3 +2/3", typeset(Path("key.tex")))
    assert re.search(r"opera +2, 1 +0, 0", typeset(Path("sheet.tex")))


def test_three_players_from_a_file_get_a_panel_for_each_move_of_the_third(cli):
    Path("firms.nfg").write_text('NFG 1 R "" { "Ann" "Bob" "Cy" } { 2 1 2 }\n1 2 3 4 5 6 7 8 9 0 -1 -2\n')
    cli.text("draw firms.nfg --view table -o firms.tex")
    text = " ".join(typeset(Path("firms.tex")).split())
    assert re.search("Cy plays 1 .* 1, 2, 3 .* 4, 5, 6 Cy plays 2 .* 7, 8, 9 .* 0, −1, −2", text)


def test_text_stays_text(cli):
    count = len(AWKWARD)
    labels = drawn_texts(draw(Table((count, count), ((0, 0),) * count**2, AWKWARD), view="table"))
    assert all(labels.count("".join(text.split())) == 2 for text in AWKWARD)

    texts = [r"\input{x}", "[5%] $a_b", "*& #1 }", r"\\ {^~"]
    Path("odd.csv").write_text(",{},{}\n{},1,0\n{},0,1\n".format(*texts))
    cli.text("draw odd.csv --view table -o odd.tex --title", r"\end{document}")
    typed = "".join(typeset(Path("odd.tex")).split())
    assert all(text.replace(" ", "") in typed for text in [*texts, r"\end{document}"])


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("snakes-and-ladders", 2, "two players or three, and this game has 1"),
        ("kuhn-poker", 3, "is 27 by 64"),
        ("penney", 2, "no cycle"),
        ("pig", 2, "no cycle"),
        ("matching-pennies --depth 1", 2, "always drawn whole"),
        ("add-up --target 3 --after 3", 2, "The game is over"),
        ("forgets.efg", 2, "perfect recall"),
    ],
)
def test_a_game_that_does_not_suit_is_refused_before_it_is_solved(cli, monkeypatch, arguments, code, cause):
    Path("forgets.efg").write_text(
        'EFG 2 R "" { "A" "B" } ""\n'
        'p "" 1 1 "" { "l" "r" } 0\n'
        + "".join(
            f'p "" 1 2 "" {{ "x" "y" }} 0\nt "" {n} "" {{ {n} 0 }}\nt "" {n + 1} "" {{ 0 {n} }}\n'
            for n in (1, 3)
        )
    )
    monkeypatch.setattr(api, "solve", lambda *_, **__: pytest.fail("It was solved."))
    assert cause in " ".join(cli.error(f"draw {arguments} --view table -o table.svg", code=code).split())
