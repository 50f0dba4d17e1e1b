"""The working of a solution. Every relation is read back from the text, and from the LaTeX, and evaluated."""

import json
import re
from fractions import Fraction
from itertools import pairwise
from operator import eq, ge, gt, le, lt
from pathlib import Path
from random import Random

import pytest
from attrs import frozen
from markdown_it import MarkdownIt
from tree_oracles import RandomHidden
from typesetting import typeset

from gamesolve import CHANCE, SIMULTANEOUS, Game, GameTree, InputError, JointMoves, load_game, solve
from gamesolve.views.working.document import Passage
from gamesolve.views.working.maths import NoWorking, Term, exceeds, number, stated
from gamesolve.views.working.steps import working_of

RELATIONS = {"=": eq, ">": gt, "<": lt, "≥": ge, "≤": le, "≈": lambda a, b: a == pytest.approx(b, 1e-4, 1e-4)}
UNKNOWN = r"[PVE]\(\w+\)|(?<![a-z])[p-z]\d*(?![a-z])"


class Payoffs(tuple):
    def __add__(self, other):
        return Payoffs(a + b for a, b in zip(self, other, strict=True))

    def __rmul__(self, factor):
        return Payoffs(factor * each for each in self)


def from_latex(code):
    code = re.sub(r"\\big[lr]|\\mathrm", "", code)
    code = re.sub(r"([a-z])_\{\{(\w+)\}\}", r"\1\2", re.sub(r"([PVE])_\{\{(\w+)\}\}", r"\1(\2)", code))
    code = re.sub(r"\^\{(\d+)\}", r"^\1", re.sub(r" \\times 10\^\{(.*?)\}", r"e\1", code))
    while r"\frac" in code:
        code = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", code)
    for command, sign in {"cdots": "...", "cdot": "·", "approx": "≈", "max": "max", "min": "min"}.items():
        code = code.replace(f"\\{command}", sign)
    return code


def value_of(side, known):
    code = re.sub(UNKNOWN, lambda found: f"({known[found[0]]})", side)
    code = re.sub(r"(?<=[\d)]) ?\(", "*(", code).replace("·", "*").replace("^", "**")
    code = re.sub(r"[\d.]*\d(e[-+]?\d+)?", lambda found: f"F('{found[0]}')", code)
    code = re.sub(r"(?<![a-zF])\((?=(?:[^(),]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*,)", "V(", code)
    names = {
        "F": Fraction,
        "V": lambda *items: Payoffs(items),
        "max": lambda *items: max(items),
        "min": lambda *items: min(items),
    }
    if "..." not in code:
        return eval(code, names)
    # The sum of 1 + r + r^2 + ... is 1/(1 - r).
    ratio = re.search(r"F\('1'\) \+ \(?(.+?)\)? \+ \(\1\)\*\*F\('2'\) \+ \.\.\.", code)
    assert 0 < eval(ratio[1], names) < 1
    return eval(code.replace(ratio[0], f"1/(1 - ({ratio[1]}))"), names)


def checked_relations(solution, **symbols):
    """How many there are. An unknown has the value that its own section ends by giving it."""
    sections = [[]]
    for block in working_of(solution):
        words = "".join(each for each in getattr(block, "pieces", ()) if isinstance(each, str))
        if not isinstance(block, Passage) or "from position x" in words or "all move at once" in words:
            sections.append([])
        sections[-1] += [each for each in getattr(block, "pieces", ()) if isinstance(each, Term)]
    count = 0
    for terms in sections:
        for texts in ([each.text for each in terms], [from_latex(each.latex) for each in terms]):
            chains, known = [re.split(r" ([=≈<>≥≤]) ", text) for text in texts], dict(symbols)
            for first, *rest in chains:
                if rest and re.fullmatch(UNKNOWN, first) and set(re.findall(UNKNOWN, rest[-1])) <= {*symbols}:
                    known[first] = value_of(rest[-1], symbols)
            for chain in (each for each in chains if len(each) > 1):
                sides = pairwise(value_of(side, known) for side in chain[::2])
                for relation, (left, right) in zip(chain[1::2], sides, strict=True):
                    is_rounded = relation == "=" and not solution.exact
                    assert RELATIONS["≈" if is_rounded else relation](left, right), chain
                    count += 1
    return count


@frozen
class RandomGraph(Game):
    """A few states, with chance, choices, joint moves and points. With `cyclic`, play can go back."""

    seed: int
    turns: tuple
    cyclic: bool = False
    scored: bool = False
    discount: Fraction = Fraction(1)

    def dice(self, *keys):
        return Random(repr((self.seed, *keys)))

    def start(self):
        return 0

    def turn(self, state):
        return self.dice("turn", state).choice(self.turns)

    def moves(self, state):
        return JointMoves("ab", "cd") if self.turn(state) == SIMULTANEOUS else "abc"

    def play(self, state, move):
        goes_back = self.cyclic and move == "c"
        return self.dice(state, move).randint(*((0, state) if goes_back else (state + 1, 7)))

    def outcome(self, state):
        return None if state < 5 else [(1, -1), (-1, 1), (0, 0)][state - 5]

    def reward(self, state, move):
        points = self.dice("points", state, move).randint(-3, 3) * self.scored
        return points, -points


@pytest.mark.parametrize("cyclic", [False, True])
@pytest.mark.parametrize("turns", [(CHANCE,), (0, 1, CHANCE), (0, 1, CHANCE, SIMULTANEOUS)])
def test_every_relation_holds_in_random_graphs(turns, cyclic):
    for seed in range(4):
        scored = bool(seed % 2)
        solution = solve(RandomGraph(seed, turns, cyclic, scored, Fraction(3, 4) if scored else Fraction(1)))
        assert checked_relations(solution) or "Whoever" in solution.working(), solution.working()


@pytest.mark.parametrize(("players", "opposed"), [(2, True), (2, False), (3, False)])
def test_every_relation_holds_in_random_trees(players, opposed):
    counts = []
    for seed in range(5):
        game = RandomHidden(seed, players, 3, opposed, seed % 3 == 0, Fraction(1, 2) if seed % 2 else 1)
        counts.append(checked_relations(solution := solve(game)))
        assert "No working" not in solution.working()
    assert sum(counts) > 20


@frozen
class RandomTable(Game):
    seed: int
    shape: tuple

    @property
    def players(self):
        return len(self.shape)

    def start(self):
        return ()

    def turn(self, state):
        return SIMULTANEOUS

    def moves(self, state):
        return JointMoves(*("abcd"[:count] for count in self.shape))

    def play(self, state, move):
        return move

    def outcome(self, cell):
        dice = Random(repr((self.seed, cell)))
        return tuple(dice.randint(-4, 4) for _ in cell) or None


@pytest.mark.parametrize("shape", [(2, 2), (3, 4), (2, 2, 2)])
def test_every_relation_holds_in_random_tables(shape):
    for seed in range(8):
        solution = solve(RandomTable(seed, shape))
        assert checked_relations(solution)
        text = solution.working()
        for count, by_seat in enumerate(solution.details["eliminated"], 1):
            said = text.split(f"Round {count}.")[1].split("That leaves")[0]
            assert re.findall(r"(\w) is strictly", said) == [each["move"] for own in by_seat for each in own]


def test_a_false_relation_cannot_be_stated():
    for relation in (stated, exceeds):
        with pytest.raises(NoWorking):
            relation(number(1), number(2))


def test_21_is_worked_back_in_the_game_s_own_words():
    text = solve("add-up").working()
    assert "Round 1. Whoever says 18, 19 or 20 loses: the other player can then say 21." in text
    assert re.findall(r"Whoever says (\d+) wins", text) == ["21", "17", "13", "9", "5", "1"]
    assert text.endswith("the first player can say 1, and so wins.")


class FirstSeatWinsAt3(Game):
    def start(self):
        return 0

    def moves(self, total):
        return [step for step in (1, 2) if total + step <= 3]

    def play(self, total, step):
        return total + step

    def outcome(self, total):
        return (1, -1) if total == 3 else None


@pytest.mark.parametrize("game", [FirstSeatWinsAt3(), "toads-and-frogs"])
def test_no_position_is_said_both_to_win_and_to_lose(game):
    claims = re.findall(r"Whoever moves to (.*?) (wins|loses)[.:]", solve(game).working())
    results = {(name, result) for names, result in claims for name in re.split(", | or ", names)}
    assert len(results) == len(dict(results)) > 4


@pytest.mark.parametrize("bias", [None, "p"])
def test_hth_against_hht_has_its_geometric_series(bias):
    solution = solve("penney", patterns="HTH,HHT", bias=bias)
    assert checked_relations(solution, p=Fraction(2, 7)) > 40
    assert bias or "P(H) = 1/4·(1 + 1/4 + (1/4)^2 + ...) = (1/4)/(1 - 1/4) = 1/3" in solution.working()


def test_an_answer_in_symbols_is_set_as_mathematics(tmp_path):
    solve("penney", bias="p").write(tmp_path / "key.md")
    assert r"with probability $\frac{1 - p}{2 - p}$." in (tmp_path / "key.md").read_text("utf-8")


def test_a_search_that_stops_short_has_no_working():
    assert "did not settle every value" in solve("add-up", winner_only=True).working()


def test_a_mix_comes_from_its_equation():
    assert "p = 2(1 - p)\n  So 3p = 2, and p = 2/3." in solve("battle-of-the-sexes").working()
    assert checked_relations(solve("kuhn-poker")) > 50


@pytest.mark.parametrize(("seen", "name"), [([1, 2], "[1, 2]"), ((1, 2), "(1, 2)"), ("a b", "[a b]")])
def test_what_a_seat_sees_has_one_pair_of_brackets(seen, name):
    class Guess:
        players = 1

        def start(self):
            return []

        def turn(self, coins):
            return 0 if coins else CHANCE

        def moves(self, coins):
            return ["H", "T"]

        def play(self, coins, coin):
            return [*coins, coin]

        def observe(self, coins, seat):
            return seen

        def outcome(self, coins):
            return (int(coins[0] == coins[1]),) if len(coins) == 2 else None

    assert f"The player, at {name}. " in solve(Guess()).working()


def test_inner_nodes_have_values():
    late = "2", {"E": (5, 5), "F": ("1", {"G": (2, 10), "H": (1, 0)})}
    text = solve(GameTree(("1", {"A": ("2", {"C": (3, 8), "D": (8, 3)}), "B": late}))).working()
    values = dict(re.findall(r"(A[ft][\w ]+), player.*the value is (.*)\.", text))
    assert values == {
        "After A": "(3, 8)",
        "After B then F": "(2, 10)",
        "After B": "(2, 10)",
        "At the start": "(3, 8)",
    }


@frozen
class Repeated(Game):
    discount = Fraction(1, 4)

    def start(self):
        return "peace"

    def turn(self, state):
        return SIMULTANEOUS

    def moves(self, state):
        return JointMoves("CD", "CD")

    def play(self, state, move):
        return state if move == ("C", "C") else "war"

    def reward(self, state, move):
        return {"CC": (3, 3), "CD": (0, 5), "DC": (5, 0), "DD": (1, 1)}["".join(move)]


def test_grim_trigger_is_set_against_leaving_it():
    solution = solve(Repeated(), fix=dict.fromkeys((0, 1), lambda state: "C" if state == "peace" else "D"))
    assert checked_relations(solution)
    assert (
        "D gives the first player 5 + 1/4·4/3 = 16/3, which is more than the policy's 4."
        in solution.working()
    )


@pytest.mark.parametrize(
    ("game", "fields", "last"),
    [
        ("add-up", {"target": 5000}, "Round 2. Whoever says 4996 wins"),
        ("tic-tac-toe", {}, "Round 1. Whoever moves to ["),
        ("pig", {"goal": 9}, "chooses"),
        ("liars-dice", {}, "Here "),
    ],
)
def test_a_large_game_says_so_and_gives_its_last_rounds(game, fields, last):
    solution = solve(load_game(game, **fields))
    text = solution.working()
    assert "The whole working is given for up to" in text and last in text and len(text) < 12_000
    checked_relations(solution)


def test_the_command_writes_what_python_does(cli):
    solution = solve("penney")
    assert cli("solve penney --working").output == f"{solution}\n\n{solution.working()}\n"
    assert cli.json("solve penney --working")["working"] == solution.working()
    for suffix in ("txt", "md", "tex", "json"):
        assert cli(f"solve penney --working -o command.{suffix}").exit_code == 0
        solution.write(f"python.{suffix}", working=True)
        written = [Path(f"{name}.{suffix}").read_text("utf-8") for name in ("command", "python")]
        if suffix == "json":
            assert json.loads(written[1]).items() <= json.loads(written[0]).items()
        else:
            assert written[0] == written[1] and (r"\frac{1}{3}" in written[0]) == (suffix != "txt")
    cli("solve penney -o plain.md")
    assert "Working" not in Path("plain.md").read_text("utf-8")


def test_a_bad_name_is_refused(cli):
    assert "Name a .txt, .md, .tex or .json file" in cli("solve penney -o key.pdf").output
    assert "leave out --json" in cli("solve penney -o key.md --json").output
    assert not list(Path().glob("key.*"))
    with pytest.raises(InputError, match="text, markdown, latex"):
        solve("penney").working("html")


def test_names_stay_text(tmp_path):
    left, right = r"\input{x} $5 & 10%", "<b>*a*_b_</b> #1"
    replies = [("- B", "^h", {left: (a, -a), right: (b, -b)}) for a, b in [(3, -1), (-2, 1)]]
    solution = solve(GameTree(("A~", dict(zip((left, right), replies, strict=True)))))
    for name in ("key.md", "key.tex"):
        solution.write(tmp_path / name, working=True)
    html = MarkdownIt().enable("table").render((tmp_path / "key.md").read_text("utf-8"))
    assert "<b>" not in html and "<em>" not in html and "&lt;b&gt;*a*_b_&lt;/b&gt; #1" in html
    assert "$5 & 10%" in typeset(tmp_path / "key.tex")
    assert "Overfull" not in (tmp_path / "key.log").read_text("utf-8", "replace")


@frozen
class TwoCoins(Game):
    """Choose a fair coin, or one that is less likely by `gap` to show heads."""

    gap: Fraction
    players = 1

    def start(self):
        return "choose"

    def turn(self, state):
        return 0 if state == "choose" else CHANCE

    def moves(self, state):
        heads = Fraction(1, 2) - self.gap * (state == "bent")
        return ["fair", "bent"] if state == "choose" else {"heads": heads, "tails": 1 - heads}

    def play(self, state, move):
        return move

    def outcome(self, state):
        return {"heads": (1,), "tails": (0,)}.get(state)


@pytest.mark.parametrize("gap", [Fraction(0), Fraction(1, 10**6)])
def test_floats_call_two_moves_equal_only_within_their_bound(gap):
    assert ("has the same value" in solve(TwoCoins(gap), exact=False).working()) == (not gap)
    held = solve(TwoCoins(gap), fix={0: "fair"}, exact=False).working()
    assert f"which is {'less than' if gap else 'the same as'} the policy's" in held
