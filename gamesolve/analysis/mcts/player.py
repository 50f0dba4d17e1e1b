"""Choosing moves by search: in Python at first, and by machine code once that would repay compiling."""

from collections.abc import Sequence
from functools import cached_property, partial
from math import inf
from time import process_time
from typing import TYPE_CHECKING, Final

from gamesolve.analysis.mcts import uct
from gamesolve.analysis.mcts.interpreted import PlainWalk, refused
from gamesolve.analysis.playouts import constant_discount
from gamesolve.compiler.lazy_compiler import LazyCompiler
from gamesolve.crossovers import SECONDS_WORTH_COMPILING
from gamesolve.errors import InputError
from gamesolve.results.scoring import PayoffKind, kind_of_rules
from gamesolve.rules.blame import blame
from gamesolve.rules.hooks import hook
from gamesolve.rules.lines import Line
from gamesolve.rules.probabilities import Distribution
from gamesolve.rules.protocol import AnyGame, Position
from gamesolve.rules.rulebook import FixedPolicy, Rulebook

if TYPE_CHECKING:
    from gamesolve.analysis.mcts.compiled import CompiledSearch
    from gamesolve.compiler.compilation import Compilation
    from gamesolve.compiler.expander import Expander

MOST_ROLLOUTS: Final = 10_000_000

_PLAIN_AT_A_TIME, _COMPILED_AT_A_TIME = 10, 5000


class TreeSearch:
    """The same seed gives the same move, compiled or not. Every seat is taken to choose freely."""

    def __init__(self, game: AnyGame, line: Line, rollouts: int, compiled: bool | None) -> None:
        if type(rollouts) is not int or not 1 <= rollouts <= MOST_ROLLOUTS:
            raise InputError(f"--rollouts is {rollouts!r}, but it must be from 1 to {MOST_ROLLOUTS:,}.")
        self.rollouts, self._rules = rollouts, Rulebook(game, symmetry=False)
        self._compiler = LazyCompiler(self._rules, line.position, compiled=compiled)
        self._compiled: CompiledSearch | None = None
        self._seed, self._seconds_in_python = 0, 0.0
        self.is_played = self.is_compiled = False

    def policy(self) -> FixedPolicy:
        """The policy `mcts`, which plays one move for each seed."""
        if hook(self._rules.game, "observe"):
            raise refused("information is hidden, and its search would see what the seat cannot")
        self.is_played = True

        def hold(position: Position, moves: Sequence[object]) -> Distribution:
            chosen = uct.best_place(self.grown(position)) if len(moves) > 1 else 0
            return tuple([int(place == chosen) for place in range(len(moves))])

        return hold

    def reseed(self, seed: int) -> None:
        self._seed = seed

    def grown(self, position: Position) -> uct.SearchTree:
        """The tree of a search from a position."""
        tree, walk = self._new_tree(), PlainWalk(self._rules, position)
        may_compile = True
        for until in self._slices(_PLAIN_AT_A_TIME):
            if may_compile and self._is_due:
                found = self._compiler.attempt(partial(self._by_machine_code, position))
                if found:
                    self.is_compiled = True
                    return found
                may_compile = False
            began = process_time()
            try:
                uct.advance(walk, tree, until)
            except Exception as error:
                raise blame(error, walk.position.state) from error
            self._seconds_in_python += process_time() - began
        return tree

    @property
    def _is_due(self) -> bool:
        return self._compiler.is_asked_for or self._seconds_in_python > SECONDS_WORTH_COMPILING

    @cached_property
    def _terms(self) -> tuple[int, float, bool, uct.Floats]:
        rules = self._rules
        is_plain = (
            kind_of_rules(rules.game) in (PayoffKind.WIN_OR_LOSE, PayoffKind.PUZZLE) and not rules.reward
        )
        return rules.players, 1.0 if is_plain else inf, rules.is_cost_game, uct.logarithms(self.rollouts)

    def _new_tree(self) -> uct.SearchTree:
        return uct.new_tree(*self._terms, self._seed)

    def _slices(self, size: int) -> list[int]:
        return [*range(size, self.rollouts, size), self.rollouts]

    def _by_machine_code(self, position: Position, compilation: "Compilation") -> uct.SearchTree | None:
        from gamesolve.analysis.mcts.compiled import CompiledSearch
        from gamesolve.compiler.expander import Suspect

        constant_discount(self._rules)

        def search(expander: "Expander") -> uct.SearchTree:
            if self._compiled is None or self._compiled.expander is not expander:
                expander.require_same_order(compilation.sample)
                self._compiled = CompiledSearch(expander)
            expander.require_same_order([position])  # or the best place would name another move
            tree = self._new_tree()
            self._compiled.begin(position)
            for until in self._slices(_COMPILED_AT_A_TIME):
                self._compiled.advance(tree, until)
            return tree

        compilation.include([position])
        try:
            return compilation.run(search, by_seat=True)
        except Suspect:
            return None  # machine code tries every move, and so may meet a fault that no rollout does
