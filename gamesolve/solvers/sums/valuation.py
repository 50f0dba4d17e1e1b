"""The value of every position of a partizan game, found from those of its parts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Final

from gamesolve.collector import collector_paused
from gamesolve.errors import RulesError
from gamesolve.graph.limits import check_memory, check_size
from gamesolve.progress import report_progress
from gamesolve.rules.blame import Fault, blame, blaming, brief
from gamesolve.rules.partizan import LEFT, RIGHT
from gamesolve.rules.protocol import LAST_MOVER_LOSES, LAST_MOVER_WINS, AnyState
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.state_size import GrowthLimit
from gamesolve.solvers.conway.arithmetic import (
    add,
    at_most,
    calculate,
    from_options,
    negative,
    sum_within,
)
from gamesolve.solvers.conway.forms import ZERO, Form
from gamesolve.solvers.conway.printing import text_of
from gamesolve.solvers.conway.sum_search import SumSearch
from gamesolve.solvers.protocol import Declined

MOST_MOVES_IN_A_ROW: Final = 200_000
WORK_FOR_SUMS: Final = 600_000
"""In comparisons and sums, for the totals of whole positions. Past it, only the easy ones are worked out."""
MISERE: Final = "it is played misère"

_WORK_FOR_ANY_SUM = 2000
_MOST_RECENT = 4_000_000
_BYTES_PER_PART = 200
_FIRST_SAMPLED = 100
_SAMPLE_GROWTH = 1.1
_MOST_MOVES_CHECKED = 1000
_DONE = object()
_TO_NEGATE = "Return the state in which the two players' moves are exchanged."


class NoValue(Declined):
    """The theory does not apply. The message is a clause that says why."""


class Valuation:
    """Depth first, without recursion. Both players' moves are followed from every part."""

    def __init__(self, rules: Rulebook, max_states: int | None) -> None:
        assert rules.offered_to
        self._rules, self._moves_for, self._max_states = rules, rules.offered_to, max_states
        self._split, self._negative = rules.hook("parts"), rules.hook("negative")
        self._parts: dict[AnyState, Form] = {}
        """By representative."""
        self._recent: dict[AnyState, Form] = {}
        """States as play gives them. They are many times as numerous, and can be worked out again."""
        self.sample: list[AnyState] = []
        """Some states that were valued, the simplest first: all the early ones, and then ever fewer."""
        self._until_sampled = self._valued = 0
        self._work_left, self._search = WORK_FOR_SUMS, SumSearch()

    def __len__(self) -> int:
        return len(self._parts)

    @property
    def has_claims(self) -> bool:
        """Whether anything but the moves goes into a value."""
        return bool(self._split or self._negative or self._rules.canonical)

    def of(self, state: AnyState) -> Form | None:
        """A state's value. None if it is a sum whose canonical form takes too much work."""
        with blaming(state):
            self._rules.check_hashable(state, "state")
        if (form := self._recent.get(state)) is None:
            forms = self.summands(state)
            with collector_paused():
                form, work = sum_within(forms, max(self._work_left, _WORK_FOR_ANY_SUM))
            self._work_left -= work
            if form:
                self._recent[state] = form
        return form

    def summands(self, state: AnyState) -> list[Form]:
        """The value of each of a state's parts."""
        with blaming(state):
            if self._is_over(state):
                return []
        with collector_paused():
            return [self._recent.get(part) or self._run(part) for part in self.parts_of(state)]

    def wins_moving_first(self, state: AnyState, seat: int) -> bool:
        """Whether a seat wins a state if it is to move."""
        if form := self._recent.get(state) or (self._work_left > 0 and self.of(state)):
            return not (at_most(ZERO, form) if seat else at_most(form, ZERO))
        return self._search.wins_moving_first(self.summands(state), seat)

    def parts_of(self, state: AnyState) -> list[AnyState]:
        """A state's parts, as the game gives them."""
        with blaming(state):
            parts = self._split(state) if self._split else [state]
            if not isinstance(parts, Iterable):
                raise Fault(f"`parts` returned {brief(parts)}. Return a list of states.")
            for part in (parts := list(parts)):
                self._rules.check_hashable(part, "part")
            return parts

    def check(self, state: AnyState, line: Callable[[], Sequence[str] | None] = lambda: None) -> None:
        """The value that `parts`, `canonical` and `negative` give a state must be that of its moves."""
        if not self.has_claims:
            return
        with blaming(state, line):
            if not (claimed := self.of(state)):
                return
            if (by_moves := self._by_moves(state)) and by_moves is not claimed:
                raise self._fault(state, claimed, by_moves)
            if self._negative and self.parts_of(state) == [state]:
                worth = self._by_moves(opposite := self._negative(state))
                if worth and worth is not calculate(negative, claimed):
                    raise Fault(
                        f"`negative` gives {brief(opposite)}, worth {text_of(worth, 80)}, for a state worth "
                        f"{text_of(claimed, 80)}. {_TO_NEGATE}"
                    )

    def _run(self, root: AnyState) -> Form:
        found: set[Form] = set()
        path, begun, growth = [(root, self._gather([root], found))], set(), None
        while path:
            state, work = path[-1]
            try:
                part = next(work, _DONE)
            except Exception as error:
                blamed = blame(self._clearer(state) or error if type(error) is TypeError else error, state)
                raise blamed from blamed.__cause__
            if part is _DONE:
                begun.discard(path.pop()[0])
            elif part not in self._parts:
                if part in begun:
                    raise NoValue("it has a cycle")
                begun.add(part)
                path.append((part, self._settle(part)))
                if not len(path) % 16:
                    growth = growth or GrowthLimit(root)
                    self._check_length(len(path), growth, part)
        return found.pop()

    def _gather(self, states: list[AnyState], values: set[Form]) -> Iterator[AnyState]:
        """Collect the values of some states, pausing for each part whose value is needed first."""
        recent, known, canonical = self._recent, self._parts, self._rules.canonical
        split, can_end = self._split, self._rules.outcome
        for state in states:
            if (total := recent.get(state)) is None:
                for part in () if can_end and self._is_over(state) else split(state) if split else (state,):
                    if (form := recent.get(part)) is None:
                        representative = canonical(part) if canonical else part
                        if representative not in known:
                            yield representative
                        form = recent[part] = known[representative]
                    total = form if total is None else calculate(add, total, form)
                total = recent[state] = total or ZERO
                self._until_sampled -= 1
                if self._until_sampled < 0:
                    self.sample.append(state)
                    self._until_sampled = int(_SAMPLE_GROWTH ** (len(self.sample) - _FIRST_SAMPLED))
            values.add(total)

    def _settle(self, part: AnyState) -> Iterator[AnyState]:
        """Record a part's value, with the same pauses."""
        play, moves_for = self._rules.following, self._moves_for
        left: set[Form] = set()
        right: set[Form] = set()
        if not (self._rules.outcome and self._is_over(part)):
            yield from self._gather([play(part, move) for move in moves_for(part, LEFT)], left)
            yield from self._gather([play(part, move) for move in moves_for(part, RIGHT)], right)
        form = self._parts[part] = calculate(from_options, left, right)
        if self._negative:
            opposite, canonical = self._negative(part), self._rules.canonical
            self._parts.setdefault(canonical(opposite) if canonical else opposite, calculate(negative, form))
        self._check_room()

    def _is_over(self, state: AnyState) -> bool:
        outcome = self._rules.outcome and self._rules.outcome(state)
        if outcome is None or outcome is LAST_MOVER_WINS:
            return outcome is not None
        raise NoValue(MISERE if outcome is LAST_MOVER_LOSES else "not every ending is LAST_MOVER_WINS")

    def _check_room(self) -> None:
        self._valued += 1
        if self._max_states or not self._valued % 500:
            check_size(len(self._parts), self._max_states, _BYTES_PER_PART)
        if not self._valued % 500:
            report_progress("Valuing parts", len(self._parts))
            if len(self._recent) > _MOST_RECENT:
                self._recent.clear()
        if not self._valued % 20_000:
            check_memory(len(self._parts))

    def _check_length(self, moves: int, growth: GrowthLimit, state: AnyState) -> None:
        """Play that ends if the players alternate need not end if one of them may move again and again."""
        check_size(len(self._parts) + moves - 1, self._max_states)
        if moves > MOST_MOVES_IN_A_ROW:
            raise NoValue(f"play can last over {MOST_MOVES_IN_A_ROW:,} moves if turns need not alternate")
        if (moves < 64 or moves.bit_count() <= 2) and growth.measure(state).exceeds(growth.largest):
            raise NoValue("its states keep growing if turns need not alternate")

    def _by_moves(self, state: AnyState) -> Form | None:
        """None if the moves are too many, or their values too complex."""
        sides = [
            list(islice(self._rules.stage(state, seat).moves, _MOST_MOVES_CHECKED + 1))
            for seat in (LEFT, RIGHT)
        ]
        if sum(map(len, sides)) > _MOST_MOVES_CHECKED:
            return None
        left, right = ([self.of(self._rules.following(state, move)) for move in moves] for moves in sides)
        if not all(left + right):
            return None
        return calculate(from_options, set(filter(None, left)), set(filter(None, right)))

    def _fault(self, state: AnyState, claimed: Form, by_moves: Form) -> Fault:
        """Which of the three methods is at fault, as far as one position can show."""
        parts, canonical = self.parts_of(state), self._rules.canonical
        for part in parts:
            own = self._by_moves(part)
            if canonical and own is not (other := self._by_moves(canonical(part))) and own and other:
                return Fault(
                    f"`canonical` gives {brief(canonical(part))}, worth {text_of(other, 80)}, for "
                    f"{brief(part)}, worth {text_of(own, 80)}. A symmetry must leave each player their moves."
                )
            worth = self.of(part)
            if self._negative and own and worth and own is not worth and self.parts_of(part) == [part]:
                return Fault(
                    f"`negative` makes {brief(part)} worth {text_of(worth, 80)}, but its moves give "
                    f"{text_of(own, 80)}. {_TO_NEGATE}"
                )
        return Fault(
            f"`parts` gives {brief(parts)}, worth {text_of(claimed, 80)} in all, but the moves give "
            f"{text_of(by_moves, 80)}. A move must change one part only, whatever the others are."
        )

    def _clearer(self, state: AnyState) -> RulesError | None:
        """The broken rule behind a TypeError, which the loops are too hurried to look for."""
        try:
            moves = [move for seat in (LEFT, RIGHT) for move in self._rules.stage(state, seat).moves]
            for each in (state, *(self._rules.following(state, move) for move in moves)):
                self._rules.check_hashable(each, "state")
                self.parts_of(each)
        except RulesError as fault:
            return fault
        except Exception:
            return None
        return None
