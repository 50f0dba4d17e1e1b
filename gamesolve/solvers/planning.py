"""Whether a game that promises `compiled` is compiled, and which engine then takes it."""

import warnings
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final, TypeVar

from attrs import evolve

from gamesolve.compiler.keys import KeyForm
from gamesolve.errors import GameSolveWarning, LimitError
from gamesolve.graph.explorer import SeatsDiffer, explore
from gamesolve.graph.graph import Graph
from gamesolve.rules.blame import brief
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.settings import Settings

if TYPE_CHECKING:
    from gamesolve.compiler.expander import Expander
    from gamesolve.solvers.induction.layers.solving import Journal

Result = TypeVar("Result")

COMPILED_ABOVE: Final = 20_000


def obstacle(rules: Rulebook, state: Any) -> str | None:
    """Why the compiled path cannot take a game, as far as that shows without compiling it."""
    named = getattr(getattr(rules.turn, "__code__", None), "co_names", ())
    if KeyForm.of(state) is None:
        return f"the state {brief(state)} is not a 64-bit integer or a flat tuple of them"
    if rules.probability or "CHANCE" in named or "SIMULTANEOUS" in named:
        return "only games of choices are compiled, and this one has chance or simultaneous moves"
    if rules.reward:
        return "games with `reward` are not compiled"
    if rules.holdings:
        return "a seat that is held to a policy is not compiled"
    return None


def try_compiling(rules: Rulebook, state: Any, compile_for: Callable[[KeyForm], Result]) -> Result | None:
    """What `compile_for` makes for states like this one; or None, after a warning that says why not."""
    reason, form = obstacle(rules, state), KeyForm.of(state)
    if form and not reason:
        from gamesolve.compiler.machine_code import NotCompilable

        try:
            return compile_for(form)
        except NotCompilable as error:
            reason = str(error)
    warnings.warn(f"The rules run interpreted, which is slower: {reason}.", GameSolveWarning, stacklevel=2)
    return None


class Plan:
    """Each question is answered once. None always means "go on in plain Python"."""

    def __init__(self, rules: Rulebook, line: Line, settings: Settings, journal: "Journal | None") -> None:
        self._rules, self._line, self._settings, self._journal = rules, line, settings, journal
        self._by_seat = bool(journal and journal.by_seat)

    @cached_property
    def layered_answers(self) -> Answers | None:
        rules = self._rules
        if not self._expander:
            return None
        from gamesolve.solvers.induction.layers.listing import NotLayered
        from gamesolve.solvers.induction.layers.solving import solve_in_layers

        if not rules.tier or rules.players > 2 or rules.discount != 1:
            return None
        try:
            return self._with_seats_if_needed(
                lambda expander: solve_in_layers(expander, self._line, self._settings, self._journal)
            ).answers()
        except NotLayered:
            return None

    def graph(self, merge: bool) -> Graph | None:
        if not self._expander:
            return self._small_graph if merge else None
        from gamesolve.graph.flat_explorer import explore_compiled

        settings = self._settings
        try:
            return self._with_seats_if_needed(
                lambda expander: explore_compiled(
                    expander, self._line, settings.max_states, settings.threads
                ),
                by_seat=not merge,
            )
        except LimitError as error:
            if not self._rules.tier or settings.memory or settings.max_states:
                raise
            raise LimitError(
                f"{error} If some moves stay in their tier, --memory solves it in layers."
            ) from None

    @cached_property
    def _small_graph(self) -> Graph | None:
        """The whole graph, if exploring it takes less time than compiling would."""
        settings = self._settings
        if settings.compiled or settings.cluster:
            return None
        limit = min(COMPILED_ABOVE, settings.max_states or COMPILED_ABOVE)
        try:
            return explore(self._rules, self._line, merge=True, max_states=limit)
        except LimitError:
            if limit == settings.max_states:
                raise
        return None

    @cached_property
    def _expander(self) -> "Expander | None":
        if self._small_graph is not None:
            return None
        return try_compiling(self._rules, self._line.position.state, self._expander_for)

    def _expander_for(self, form: KeyForm) -> "Expander":
        from gamesolve.compiler.expander import Expander

        return Expander(self._rules, form)

    def _with_seats_if_needed(self, work: Callable[["Expander"], Result], by_seat: bool = False) -> Result:
        assert self._expander
        if not (by_seat or self._by_seat) or not self._rules.rotates:
            try:
                return work(self._expander)
            except SeatsDiffer:
                self._by_seat = True
        return work(self._expander_for(evolve(self._expander.form, by_seat=True)))
