"""What a class knows about its rules is not believed of a subclass that changes them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

import attrs
import pytest
from other_libraries import need

from gamesolve import TIE, Game, MatrixGame, RulesError, load_game, solve
from gamesolve.games.add_up import AddUp
from gamesolve.games.nim import Nim
from gamesolve.games.penney import Penney
from gamesolve.plugins import registered
from gamesolve.results.one_shot_table import one_shot_table
from gamesolve.rules.hooks import CLAIMS, claims_left_behind, hook
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import Rulebook
from gamesolve.testing import check_game


def claims(game):
    return {name for name in CLAIMS if hook(game, name)}


def subclass(base, *mixins, **members):
    return type(base)("Variant", (*mixins, base), members)


@pytest.mark.parametrize("name", registered("game"))
def test_every_bundled_game_keeps_its_claims_until_a_rule_changes(name):
    if name == "open-spiel":
        need("pyspiel")
    game = load_game(name)
    base = type(game)
    assert claims_left_behind(game) == []
    assert claims(subclass(base, show=lambda self, state: "?")()) == claims(game)
    for rule in ("start", "moves", "play", "outcome", "turn", "probability", "reward", "observe"):
        assert claims(subclass(base, **{rule: lambda self, *given: game.start()})()) == set(), rule
    named_again = {each: getattr(base, each) for each in claims(game)}
    assert claims(subclass(base, play=base.play, **named_again)()) == claims(game)


def test_add_up_with_a_forbidden_total():
    class Never13(AddUp):
        def moves(self, total):
            return [step for step in super().moves(total) if total + step != 13]

    wins = {100_001: False}
    for total in reversed(range(100_001)):
        wins[total] = any(total + step != 13 and wins.get(total + step) is False for step in (1, 2, 3))
    assert solve(Never13(100_001)).winner == (0 if wins[0] else 1) == 1
    small = solve(Never13(21))
    assert small.details["ladder"] == [4, 8, 12, 17, 21] and "period" not in small.details
    assert small.explanation == ("The ladder is 4, 8, 12, 17, 21: whoever moves to a number on it wins.",)


def test_nim_with_takes_of_at_most_three(monkeypatch):
    monkeypatch.setattr("gamesolve.testing.full.check_other_runs", lambda *given: True)

    class UpToThree(Nim):
        def moves(self, heaps):
            return [take for take in super().moves(heaps) if take[1] <= 3]

    assert solve(UpToThree((12, 20, 28)), compiled=False).winner == 1
    (note,) = check_game(UpToThree((1, 2))).notes
    assert "changes `moves`, and so does not inherit `parts`, `shortcuts`" in note


def test_penney_with_another_coin():
    class Sticky(Penney):
        def probability(self, run, face):
            return Fraction(9, 10) if face == "H" else Fraction(1, 10)

    solution = solve(Sticky(("HTH", "HHT")))
    assert solution.win_probability[1] == Fraction(10, 11)
    assert not solution.explanation and "leading_numbers" not in solution.details


def test_a_matrix_with_other_payoffs():
    class Reversed(MatrixGame):
        def outcome(self, chosen):
            return (chosen and super().outcome(chosen)[::-1]) or None

    game = Reversed([[1, 2], [3, 4]])
    rules = Rulebook(game)
    assert solve(game).value == (-2, 2)
    assert one_shot_table(rules, Line.from_start(rules)).payoffs(0) == (-1, 1)


def allowed(game, total):
    return [step for step in game.steps() if total + step <= game.target and total + step in game]


class Race(Game):
    LONGEST, MARK = 3, "#"

    def __init__(self, target=21):
        self.target, self.bonus = target, 0
        self.banned = set()
        self.play = cache(self.play)

    def ban(self, total):
        self.banned.add(total)

    def __contains__(self, total):
        return total not in self.banned

    def start(self):
        return 0

    def steps(self):
        return range(self.shortest, self.LONGEST + 1)

    @property
    def shortest(self):
        return 1

    def moves(self, total):
        return allowed(self, total)

    def play(self, total, step):
        return getattr(self, "_" + "add")(total, step) + self.bonus

    def _add(self, total, step):
        return total + step

    def show(self, total):
        return self.MARK * total

    def explain(self, solution):
        return self._words()

    def _words(self):
        return "Leave a multiple of 4."


class Ties:
    def outcome(self, total):
        return TIE if total == 5 else None


class Explains:
    def explain(self, solution):
        return "Count."


def setting(**attributes):
    class Variant(Race):
        def __init__(self):
            super().__init__()
            for name, value in attributes.items():
                setattr(self, name, value)

    return Variant()


class WithBonus(Race):
    def __init__(self):
        super().__init__()
        self.bonus = 1


class Farther(Race):
    def __init__(self):
        super().__init__(30)


class BansInPlace(Race):
    def __init__(self):
        super().__init__()
        self.banned.add(13)


class BansThroughItsBase(Race):
    def __init__(self):
        super().__init__()
        super().ban(13)


def ban_13(game):
    game.banned.add(13)


class BansThroughAFunction(Race):
    def __init__(self):
        super().__init__()
        ban_13(self)


class Titled(Race):
    def __init__(self, title="to thirty"):
        Race.__init__(self, max(30, len(title)))
        self.title = title.upper()

    def __repr__(self):
        return self.title


class Unfinished(Race):
    def steps(self):
        raise NotImplementedError

    explain = Race.explain


class Finished(Unfinished):
    def steps(self):
        return 1, 2, 3


@attrs.frozen
class MisereNim(Nim):
    misere: bool = True


@attrs.frozen
class OtherCoin(Penney):
    @cached_property
    def coin(self):
        return Penney(bias=Fraction(1, 3)).coin


@attrs.frozen
class NimForThree(Nim):
    players: int = 3


class Wrapper:
    def __getattr__(self, name):
        return getattr(Race(), name)


CHANGED = {
    "a wrapper": subclass(Wrapper, Ties)(),
    "a mixin": subclass(Race, Ties)(),
    "a sibling": subclass(subclass(Race, Ties), subclass(Race, explain=Race.explain))(),
    "a helper that a function calls": subclass(Race, steps=lambda self: (1, 2))(),
    "a helper that is found by a string": subclass(Race, _add=lambda self, total, step: 21)(),
    "a property": subclass(Race, shortest=2)(),
    "a constant": subclass(Race, LONGEST=4)(),
    "players": subclass(Race, players=3)(),
    "discount": subclass(Race, discount=0.5)(),
    "misere": subclass(Race, misere=True)(),
    "a rule on the instance": setting(outcome=lambda total: TIE),
    "a helper on the instance": setting(steps=lambda: (1,)),
    "players on the instance": setting(players=3),
    "an attribute that is no field": WithBonus(),
    "a container changed in place": BansInPlace(),
    "a container changed by a base's method": BansThroughItsBase(),
    "a container changed by a function": BansThroughAFunction(),
    "a special method": subclass(Race, __contains__=lambda self, total: total != 13)(),
    "a gap filled twice": subclass(Finished, steps=lambda self: (1, 2))(),
    "a rule under a mixin's claim": subclass(subclass(Race, Explains), Ties)(),
    "a cached property in slots": OtherCoin(),
    "a new field": NimForThree(),
}
KEPT = {
    "a wrapper": Wrapper(),
    "the class itself": Race(),
    "what only show uses": subclass(Race, MARK="*")(),
    "what only the claim uses": subclass(Race, _words=lambda self: "Count.")(),
    "a new helper": subclass(Race, count=lambda self: 0)(),
    "a default": Farther(),
    "a constructor that only assigns": Titled(),
    "a default in slots": MisereNim(),
    "a gap filled": Finished(),
    "a mixin's claim": subclass(subclass(Race, Ties), Explains)(),
    "a claim on the instance": setting(players=3, explain=lambda solution: "Count."),
}


@pytest.mark.parametrize("name", CHANGED)
def test_a_change_of_rules_leaves_the_claims_behind(name):
    assert claims(CHANGED[name]) == set() and claims_left_behind(CHANGED[name])


@pytest.mark.parametrize("name", KEPT)
def test_any_other_change_keeps_them(name):
    assert hook(KEPT[name], "explain")


def test_a_new_symmetry_outdates_only_the_size():
    assert claims_left_behind(subclass(Nim, canonical=lambda self, heaps: tuple(sorted(heaps)))()) == [
        "size_at_least"
    ]


def test_a_setting_that_a_field_would_silently_undo_is_refused():
    @dataclass
    class Counted(Race):
        target: int = 21

    for game in (subclass(Nim, misere=True)(), subclass(Counted, target=30)()):
        with pytest.raises(RulesError, match=r"Variant sets `\w+`, but that is a field of its base class"):
            solve(game)
