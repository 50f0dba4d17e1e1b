"""Every view speaks in words that fit the game's payoffs."""

import json
import re
from fractions import Fraction
from random import Random

import pytest
from attrs import evolve, frozen

from gamesolve import CHANCE, LAST_MOVER_WINS, TIE, Game, MatrixGame, draw, load, plot, solve, sweep
from gamesolve.analysis.simulation import simulate
from gamesolve.results import scoring
from gamesolve.results.scoring import PayoffKind
from gamesolve.results.verdict import verdict_of
from gamesolve.testing import TableGame, TableRow
from gamesolve.views.page.contents import contents_of
from gamesolve.views.play.match import Match
from gamesolve.views.simulation import simulation_text

CONTEST_WORDS = re.compile(
    r"\b(wins?|won|winning|los(es?|t|s)|ties?(?!-break)|draw|fair|favoured|even)\b", re.I
)


@frozen
class Tree(Game):
    """A node is a leaf's payoffs, or a mover and its branches. The last seat gets `bonus` more."""

    root: tuple
    players: int = 2
    bonus: int = 0

    def node(self, history):
        node = self.root
        for move in history:
            node = dict(node[1])[move]
        return node

    def start(self):
        return ()

    def turn(self, history):
        return self.node(history)[0]

    def moves(self, history):
        return list(dict(self.node(history)[1]))

    def play(self, history, move):
        return (*history, move)

    def outcome(self, history):
        *others, last = self.node(history)
        return None if isinstance(last, tuple) else (*others, last + self.bonus)


def choice(mover, **branches):
    return mover, tuple(branches.items())


def one_choice(*leaves):
    return Tree((0, tuple(zip("abcd", leaves, strict=False))), len(leaves[0]))


ENTRY = Tree(choice(0, Out=(0, 2), In=choice(1, Fight=(-1, -1), Accommodate=(1, 1))))
TIED = Tree(choice(0, stop=(3, 1), go=choice(1, finish=(3, 3))))


def random_tree(seed):
    dice = Random(seed)
    players = dice.choice([1, 2, 2, 3])

    def node(depth):
        if not depth or dice.random() < 0.2:
            return tuple(dice.randint(-2, 3) for _ in range(players))
        return choice(dice.choice([*range(players), CHANCE]), a=node(depth - 1), b=node(depth - 1))

    return Tree(choice(0, a=node(2), b=node(2), c=(0,) * players, d=(-4,) * players), players)


def played(solution, *typed):
    said, lines = [], iter(typed)
    Match(solution, seat=0, rounds=1, seed=0, say=said.append, ask=lambda: next(lines, None)).play()
    return "\n".join(said)


def every_view(game):
    solution = solve(game)
    page = contents_of(solution)
    return [
        str(solution),
        *(str(solution.after(move)) for move in solution.moves),
        *(labels(draw(solution, view=view)) for view in ("graph", "tree", "strategy")),
        json.dumps([page["endings"], [each["verdict"] for each in page["views"]]]),
        played(solution, "hint", "d", "a", "a"),
        played(solution, "c"),
        simulation_text(solution, simulate(solution, 20)),
        str(sweep(game, {"players": [game.players]})),
    ]


def labels(diagram):
    """The text, but for the title, which gives the game's fields; and the strokes of the best moves."""
    source = re.sub(r'POINT-SIZE="17">.*?</FONT>', ">", diagram.source)
    return " ".join(re.findall(r">([^<>\n]+)<|penwidth", source)) + str(source.count("penwidth") * "b")


@pytest.mark.parametrize("seed", range(12))
def test_adding_ten_to_one_player_s_payoffs_changes_no_word(seed):
    game = random_tree(seed)
    for plain, raised in zip(every_view(game), every_view(evolve(game, bonus=10)), strict=True):
        assert re.findall("[A-Za-z]+", plain) == re.findall("[A-Za-z]+", raised)
        assert not CONTEST_WORDS.search(plain)


def test_the_answer_names_the_concept_the_path_and_whole_strategies():
    text = str(solve(Tree(choice(0, Out=(2, 2), In=choice(1, Fight=(-1, -1), Accommodate=(1, 1))))))
    assert (
        "subgame-perfect Nash equilibrium" in text and "The path of play: Out, with payoffs 2 and 2." in text
    )
    assert "The second player's strategy:\n  after In  Accommodate" in text
    assert "In, then Accommodate, with payoffs 1 and 1." in str(solve(ENTRY))
    assert "equilibrium" not in str(solve(ENTRY, fix={1: "Fight"}))
    assert "Nash equilibrium" in str(solve(MatrixGame("3 0; 5 1", "3 5; 0 1")))


def test_a_strategy_is_cut_short_only_when_it_is_long():
    def ultimatum(pie):
        offers = {f"offer{each}": choice(1, yes=(pie - each, each), no=(0, 0)) for each in range(1, pie)}
        return str(solve(Tree(choice(0, **offers))))

    assert "after offer100  yes" in ultimatum(101) and "and so on" not in ultimatum(101)
    assert "and so on" in ultimatum(300) and len(ultimatum(300).splitlines()) < 50


def test_a_path_that_goes_round_is_given_once():
    rows = (
        TableRow(turn=0, moves={"share": 0, "grab": 1}, rewards={"share": (2, 2)}),
        TableRow(outcome=(3, 0)),
    )
    text = str(solve(TableGame(rows, discount=Fraction(9, 10))))
    assert "The path of play: share, and round again for ever." in text and not CONTEST_WORDS.search(text)


def test_json_still_says_who_ends_on_top():
    form = solve(evolve(ENTRY, bonus=10)).to_dict()
    assert (form["winner"], form["win_probability"], form["plies"]) == (1, ["0", "1"], 2)


@pytest.mark.parametrize(
    ("game", "kind"),
    [
        (one_choice((1, -1), (0, 0)), PayoffKind.WIN_OR_LOSE),
        (one_choice((1, 0), (0, 1), (Fraction(1, 2),) * 2), PayoffKind.WIN_OR_LOSE),
        (one_choice((1, 1, -1), (1, -1, 1)), PayoffKind.WIN_OR_LOSE),
        (one_choice((3, -3), (-2, 2)), PayoffKind.POINTS),
        (one_choice((3, 1), (0, 4)), PayoffKind.POINTS),
        (one_choice((1, 9), (-1, 11)), PayoffKind.UTILITIES),
        (one_choice((1, 1), (0, 0)), PayoffKind.UTILITIES),
        (one_choice((1, -1), (-1, -1)), PayoffKind.UTILITIES),
        (one_choice((3, 1, 0), (0, 2, 2)), PayoffKind.UTILITIES),
        (
            TableGame((TableRow(moves={"a": 1, "b": 2}), TableRow(), TableRow(outcome=(5, 9)))),
            PayoffKind.UTILITIES,
        ),
        (one_choice((5,), (2,)), PayoffKind.UTILITIES),
        (one_choice((1,), (0,)), PayoffKind.PUZZLE),
    ],
)
def test_the_kind_is_that_of_the_whole_game(game, kind, monkeypatch, tmp_path):
    assert verdict_of(solve(game, save=tmp_path)).kind is kind
    assert verdict_of(load(tmp_path, game)).kind is kind
    assert verdict_of(solve(game, after="a")).kind is kind
    assert verdict_of(solve(game, fix={0: "b"})).kind is kind
    monkeypatch.setattr(scoring, "_MOST_EXPLORED", 1)
    monkeypatch.setattr(scoring, "_MOST_SAMPLED_MOVES", 50)
    assert verdict_of(solve(game, after="b")).kind is kind


@pytest.mark.parametrize("game", [TIED, Tree(choice(0, stop=(3, -3), go=choice(1, finish=(3, -3))))])
def test_moves_that_pay_the_mover_alike_are_equally_best(game):
    solution = solve(game)
    assert [move.rank for move in solution.moves] == [0, 0]
    assert len(re.findall(r"^  (stop|go) .* best$", str(solution), re.M)) == 2
    assert len(re.findall(r"n0 -> .*penwidth=2.4", draw(solution, style="boxes").source)) == 2


def test_a_move_that_could_put_the_payoff_off_for_ever_is_not_best():
    rows = (TableRow(moves={"wait": 0, "take": 1}), TableRow(outcome=(5,)))
    assert [move.rank for move in solve(TableGame(rows, players=1)).moves] == [1, 0]


@pytest.mark.parametrize("other", [(2, 3), (2, -2), (1, -1)])
@pytest.mark.parametrize("view", ["graph", "tree"])
def test_every_leaf_shows_its_payoffs(other, view):
    source = draw(one_choice((0, 0), other), view=view, style="boxes").source
    assert "payoffs 0, 0" in source and f"payoffs {other[0]}, {other[1]}" in source


@frozen
class Jugs(Game):
    """Measure out the goal with two jugs, as in the old puzzle."""

    goal: int = 4
    sizes: tuple[int, int] = (3, 5)
    players = 1

    def start(self):
        return 0, 0

    def moves(self, jugs):
        return ["fill0", "fill1", "empty0", "empty1", "pour0", "pour1"]

    def play(self, jugs, move):
        jugs, one = list(jugs), int(move[-1])
        if move.startswith("pour"):
            poured = min(jugs[one], self.sizes[1 - one] - jugs[1 - one])
            jugs[one], jugs[1 - one] = jugs[one] - poured, jugs[1 - one] + poured
        else:
            jugs[one] = self.sizes[one] * move.startswith("fill")
        return tuple(jugs)

    def outcome(self, jugs):
        return LAST_MOVER_WINS if self.goal in jugs else None


def test_a_puzzle_is_solved():
    solution = solve(Jugs())
    assert str(solution).startswith("The puzzle is solved in 6 moves: play fill1.")
    moves = ["fill1", "pour1", "empty0", "pour1", "fill1", "pour1"]
    for text in str(solution.after(*moves)), played(solution, *moves), labels(draw(solution)):
        assert "solved" in text and not CONTEST_WORDS.search(text)
    assert "the policy does not solve" in str(solve(Jugs(), fix={0: "fill0"})).lower()
    assert "on average" in str(solve(Jugs(), fix={0: "random"})).partition("\n")[0]


@pytest.mark.parametrize(
    "game",
    [
        Jugs(3, (2, 4)),
        TableGame((TableRow(moves={"a": 1}), TableRow()), players=1),
        TableGame((TableRow(moves={"a": 1}), TableRow(outcome=TIE)), players=1),
    ],
)
def test_a_puzzle_that_cannot_be_solved_is_no_draw(game):
    solution = solve(game)
    assert str(solution).startswith("The puzzle cannot be solved.")
    for text in str(solution), played(solution, "hint", "a"), labels(draw(solution)):
        assert "cannot be solved" in text and not CONTEST_WORDS.search(text) and "best move" not in text


def test_sweeps_and_plots():
    assert re.findall(r"^\d +((?:not )?solved)", str(sweep(Jugs(sizes=(2, 4)), {"goal": "2..3"})), re.M) == [
        "solved",
        "not solved",
    ]
    for figure, title in [
        (plot(Jugs(sizes=(2, 4)), vary={"goal": "1..4"}), "Whether it can be solved"),
        (plot(ENTRY, vary={"bonus": "0..3"}), "Value, by bonus"),
        (plot(ENTRY), "What each move is worth"),
    ]:
        assert figure.axes[0].get_title().startswith(title)
        assert not CONTEST_WORDS.search(" ".join(text.get_text() for text in figure.axes[0].texts))


@pytest.mark.parametrize(
    ("rows", "fix", "said"),
    [
        ([TableRow(moves={"a": 0})], {}, "Play never ends"),
        ([TableRow(moves={"a": 0, "b": 0})], {}, "Best play never ends"),
        ([TableRow(moves={"a": 0, "b": 0})], {0: "random"}, "Best play never ends"),
        ([TableRow(moves={"a": 0, "b": 0})], {0: "random", 1: "random"}, "Play never ends"),
        ([TableRow(moves={"a": 1}), TableRow(outcome=TIE)], {}, "Play ends in a tie"),
        (
            [TableRow(moves={"a": 1}), TableRow(moves={"a": 2, "b": 2}), TableRow(outcome=TIE)],
            {},
            "Best play ends",
        ),
    ],
)
def test_play_is_called_best_only_where_somebody_chooses(rows, fix, said):
    assert str(solve(TableGame(rows), fix=fix)).startswith(said)


def test_so_it_is_not_in_a_game_of_chance_alone_nor_in_its_save(tmp_path):
    solved = solve("penney", patterns="HH,HT", bias=0, save=tmp_path)
    assert str(solved).startswith("Play never ends") and str(load(tmp_path)).startswith("Play never ends")
