"""Playing a game many times without exploring it."""

import time
from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Final

from attrs import field, frozen

from gamesolve.analysis.context import Context
from gamesolve.analysis.intervals import Spans
from gamesolve.analysis.mcts.player import TreeSearch
from gamesolve.analysis.peeking import PeekingTest
from gamesolve.analysis.playouts import Playout, Playouts
from gamesolve.analysis.simulation import MOST_MOVES, Simulation, summarised, too_long
from gamesolve.compiler.lazy_compiler import LazyCompiler
from gamesolve.errors import InputError, UnsupportedError
from gamesolve.progress import report_progress
from gamesolve.results.display import view
from gamesolve.results.scoring import kind_of_rules
from gamesolve.results.seats import name_of_seat
from gamesolve.results.solving import held_seats
from gamesolve.results.verdict import Verdict
from gamesolve.rules.blame import blaming
from gamesolve.rules.lines import Line
from gamesolve.rules.policies import Policy, any_move_alike
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.settings import Settings

if TYPE_CHECKING:
    from gamesolve.compiler.compilation import Compilation

_SECONDS_TO_JUDGE, _SECONDS_TO_COMPILE = 0.3, 3.0
_MOST_AT_ONCE: Final = 8192
_FIRST_AT_ONCE: Final = 256
_ROLLOUTS: Final = 200


@frozen(kw_only=True)
class Playtest:
    """What came of playing a game by policies.

    Attributes:
        simulation: The estimates, as `simulate` gives them. A play that was stopped counts as endless.
        policies: The name of each seat's policy.
        stopped: How many plays were stopped unfinished, after `max_moves` moves.
        stuck: In a game of costs, how many plays failed at a dead end.
        max_moves: The most moves that a play was allowed.
        rollouts: How many the policy `mcts` made for each move; None if no seat played it.
        compiled: Whether the rules ran as machine code, which changes no figure.
    """

    simulation: Simulation
    policies: tuple[str, ...]
    stopped: int
    stuck: int
    max_moves: int
    rollouts: int | None
    compiled: bool
    _context: Context = field(alias="context", repr=False)

    @property
    def win_share(self) -> tuple[float, ...]:
        """For each seat, the share of plays that it ended alone on top; for a lone player, above 0."""
        return tuple(estimate.mean for estimate in self.simulation.win_probability)

    def __str__(self) -> str:
        return view("playtest_text")(self)

    def _repr_html_(self) -> str:
        return view("playtest_html")(self)


def run_playtest(
    free_rules: Rulebook,
    line: Line,
    fix: Mapping[int, Policy],
    settings: Settings,
    *,
    plays: int,
    seed: int,
    max_moves: int,
    rollouts: int | None,
) -> Playtest:
    for flag, count, least in (("plays", plays, 1), ("max-moves", max_moves, 1), ("seed", seed, 0)):
        if type(count) is not int or count < least:
            raise InputError(f"--{flag} is {count!r}, but it must be a whole number, {least} or more.")
    if plays > MOST_MOVES:
        raise too_long(plays)
    search = TreeSearch(free_rules.game, line, _ROLLOUTS if rollouts is None else rollouts, settings.compiled)
    held, seats = held_seats(free_rules, line, settings, fix, search.policy), range(free_rules.players)
    if rollouts is not None and not search.is_played:
        raise InputError(
            "--rollouts is for the policy mcts, which no seat plays. Add one, as in --fix 0=mcts."
        )
    if held.need_a_tree:
        raise UnsupportedError(
            "Where information is hidden, `best` and tables of strategies need the game's whole tree. "
            "Use `gamesolve solve --simulate N` with the same --fix."
        )
    fixed_policies = {seat: held.fixed_policies.get(seat, any_move_alike) for seat in seats}
    rules = Rulebook(free_rules.game, symmetry=False, fixed_policies=fixed_policies)
    playouts = Playouts(rules, line, seed, max_moves, search.reseed if search.is_played else None)
    run = _Run(playouts, plays, PeekingTest(rules, line, playouts))
    # A search compiles the rules for itself, and beside its rollouts the plays cost nothing.
    run.play(LazyCompiler(rules, line.position, compiled=False if search.is_played else settings.compiled))
    with blaming(line.position.state):
        names = tuple(name_of_seat(rules.game, rules.players, seat) for seat in seats)
    verdict = Verdict(kind=kind_of_rules(free_rules.game), value=None, endless=None)
    return Playtest(
        simulation=summarised(run.found, rules.players, seed, Spans.of_playtest(rules, line)),
        policies=tuple(held.policies.get(seat, "random") for seat in seats),
        stopped=sum(count for playout, count in run.found.items() if playout.was_stopped),
        stuck=playouts.stuck,
        max_moves=max_moves,
        rollouts=search.rollouts if search.is_played else None,
        compiled=run.is_compiled or search.is_compiled,
        context=Context(players=rules.players, names=names, verdict=verdict),
    )


class _Run:
    """Python begins, and machine code takes over if what is left would repay compiling."""

    def __init__(self, playouts: Playouts, plays: int, peeking: PeekingTest) -> None:
        self._playouts, self._plays, self._peeking = playouts, plays, peeking
        self._done = self._moves = 0
        self.found, self.is_compiled = Counter[Playout](), False

    def play(self, compiler: LazyCompiler) -> None:
        began, is_due = time.process_time(), compiler.is_asked_for
        while self._done < self._plays:
            if is_due and compiler.may_compile:
                self.is_compiled = bool(compiler.attempt(self._by_machine_code))
                if compiler.found_fault:
                    self.found = Counter()
                    self._done = self._moves = self._playouts.stuck = 0
                continue
            self._record({self._playouts.one(self._done): [self._done]})
            if compiler.may_compile and (spent := time.process_time() - began) > _SECONDS_TO_JUDGE:
                is_due = spent * (self._plays - self._done) > _SECONDS_TO_COMPILE * self._done

    def _by_machine_code(self, compilation: "Compilation") -> bool:
        from gamesolve.compiler.expander import Suspect

        compilation.expander(by_seat=True).require_same_order(self._playouts.first_positions(self._plays))
        size = _FIRST_AT_ONCE
        while numbers := range(self._done, min(self._done + size, self._plays)):
            try:
                self._record(compilation.run(partial(self._playouts.many, numbers=numbers), by_seat=True))
            except Suspect:
                # Machine code tries every move, and so may meet a fault that no play does. Python decides.
                for number in numbers:
                    self._record({self._playouts.one(number): [number]})
            size = min(4 * size, _MOST_AT_ONCE)
        return True

    def _record(self, found: Mapping[Playout, list[int]]) -> None:
        for playout, numbers in found.items():
            self._peeking.test(playout, numbers)
            self.found[playout] += len(numbers)
            self._done += len(numbers)
            self._moves += playout.moves * len(numbers)
        is_foreseen = self._done >= 20 and self._moves * self._plays > MOST_MOVES * self._done * 1.5
        if is_foreseen or self._moves > MOST_MOVES:
            raise too_long(self._plays)
        report_progress("Playing", self._done, self._plays)
