"""Compiling a game for the states that it has shown, and again if it outgrows them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from gamesolve.compiler.budget import Budget
from gamesolve.compiler.expander import Expander, NeedsTables, Suspect
from gamesolve.compiler.keys import KeyForm
from gamesolve.compiler.learning import learn_shape
from gamesolve.compiler.notes import Notes, notes_name, read_notes, write_notes
from gamesolve.compiler.refusal import Cause, NotCompilable, Setback, faults_contained
from gamesolve.compiler.sampling import random_plays
from gamesolve.compiler.shapes import Shape, read_shape, shape_form
from gamesolve.compiler.state_kinds import NamedObjects
from gamesolve.compiler.tiers import Measure, Term, find_tier
from gamesolve.crossovers import MOST_SHARE_HANDED_BACK_ON_TRIAL
from gamesolve.rules.blame import blame
from gamesolve.rules.protocol import AnyState, Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.seats import SeatsDiffer
from gamesolve.rules.survey import survey

Result = TypeVar("Result")

_STEPS, _STEPS_WITH_NOTES, _STEPS_AFTER_MISFIT = 2500, 60, 600
_MOVES_SURVEYED, _MOST_MOVES_SURVEYED = 16_000, 64_000
_MOST_EXAMPLES = 1000
_TRIED = 1000
_MOST_ATTEMPTS = 10


class Compilation:
    """One game's machine code. Every method raises `NotCompilable` or `OverBudget` if Python must go on."""

    def __init__(
        self,
        rules: Rulebook,
        root: Position,
        budget: Budget,
        states: Sequence[AnyState] = (),
        notes: Sequence[Any] | None = None,
    ) -> None:
        """`states` are some that have been met. `notes`, as JSON, replace those that are kept."""
        self.rules, self.root, self._name = rules, root, notes_name(rules, root)
        self._budget = budget
        self._examples = [root.state, *states[:: len(states) // _MOST_EXAMPLES + 1], *states[-1:]]
        self._moves: list[tuple[Position, Position]] = []
        self._hashed_lines, self._seats_differ = frozenset[int](), bool(rules.fixed_policies)
        self._attempts, self._expanders = 0, dict[bool, Expander]()
        self._shape: Shape
        self._tier: Measure | None = None
        self.states = 0
        """The size that an earlier run found."""
        with budget.spending(), faults_contained():
            if not self._recall(Notes(*notes[: len(Notes._fields)]) if notes else read_notes(self._name)):
                self._learn([root], _STEPS)

    def run(self, work: Callable[[Expander], Result], *, by_seat: bool = False) -> Result:
        """Do some work with the machine code. It is begun again if the code has to be made again."""
        while True:
            expander = self.expander(by_seat=by_seat)
            try:
                result = work(expander)
            except (Setback, SeatsDiffer) as setback:
                self.adapt(expander, setback)
                continue
            expander.check_constants()
            return result

    def expander(self, *, by_seat: bool = False) -> Expander:
        while True:
            wanted = self.rules.rotates and (by_seat or self._seats_differ)
            if wanted in self._expanders:
                return self._expanders[wanted]
            form = KeyForm(self._shape, wanted, self._tier)
            expander = Expander(
                self.rules, form, self._hashed_lines, self._budget, self._expanders.get(not wanted)
            )
            try:
                self._try_out(expander)
            except (Setback, SeatsDiffer) as setback:
                self.adapt(expander, setback)
            else:
                self._expanders[wanted] = expander

    def adapt(self, expander: Expander, setback: Exception) -> None:
        """Learn from what stopped an expander."""
        if isinstance(setback, SeatsDiffer):
            self._seats_differ = True
            self._expanders.setdefault(False, expander)
            return
        self._attempts += 1
        self._expanders.clear()
        if self._attempts == _MOST_ATTEMPTS:
            raise NotCompilable(
                Cause("the states keep taking new shapes", "Use ints in place of floats and words.")
            )
        if isinstance(setback, NeedsTables):
            self._hashed_lines |= {setback.args[0]}
        else:
            parent = expander.position(setback.args[0])
            misfits = [parent, *expander.children(parent)]
            if self._attempts > 1:
                self._examples += self._other_misfits(parent)
            self.include(misfits)

    def _other_misfits(self, near: Position) -> list[AnyState]:
        """Random plays get nowhere in a maze, and then each new shape would hold only one state more."""
        moves = min(_MOVES_SURVEYED << 2 * (self._attempts - 2), _MOST_MOVES_SURVEYED)
        rules, misfits = self.rules, []

        def children(position: Position) -> Iterator[Position]:
            return (rules.representative(rules.play(position, move)) for move in rules.stage(*position).moves)

        with self._budget.spending():
            for position in survey(near, children, moves):
                self._budget.check()
                if self._shape.encode(position.state) is None:
                    misfits.append(position.state)
        return misfits[:: len(misfits) // _MOST_EXAMPLES + 1]

    def include(self, positions: Sequence[Position]) -> None:
        """Widen the shape to hold these positions, and what random plays reach from them."""
        if all(self._shape.encode(position.state) is not None for position in positions):
            return
        self._examples += [position.state for position in positions]
        self._expanders.clear()
        steps = _STEPS_AFTER_MISFIT if len(self._moves) > _STEPS_WITH_NOTES else _STEPS
        with self._budget.spending(), faults_contained():
            self._learn([*positions, self.root], steps)

    def compare(self, positions: Sequence[Position]) -> None:
        """Hold the machine code to what Python says at some positions."""

        def replay(expander: Expander) -> None:
            try:
                expander.replay(expander.keys(positions))
            except Suspect as suspect:
                key = suspect.args[0]
                raise blame(expander.diagnose(key), expander.position(key).state) from suspect.__cause__

        self.include(positions)
        self.run(replay, by_seat=False not in self._expanders)

    @property
    def sample(self) -> list[Position]:
        """Some of the positions that random plays have reached."""
        return [after for _, after in self._moves[:: len(self._moves) // _TRIED + 1]]

    @property
    def notes(self) -> Notes:
        tier = self._tier and [list(term) for term in self._tier]
        return Notes(
            shape_form(self._shape), tier or None, sorted(self._hashed_lines), self._seats_differ, self.states
        )

    def remember(self, states: int) -> None:
        """Keep what has been learnt, and the size of the game, for the next run."""
        self.states = states
        write_notes(self._name, self.notes)

    def _recall(self, notes: Notes | None) -> bool:
        """Take up an earlier run's notes. A few plays supply the classes that the shape names."""
        if notes is None:
            return False
        self._moves = random_plays(self.rules, [self.root], _STEPS_WITH_NOTES, self._budget).moves
        try:
            self._shape = read_shape(
                notes.shape, NamedObjects([*self._examples, *(after.state for _, after in self._moves)])
            )
        except KeyError:
            return False
        self._tier = tuple(Term(*term) for term in notes.found_tier) if notes.found_tier else None
        self._hashed_lines, self.states = frozenset(notes.hashed_lines), notes.states
        self._seats_differ |= notes.seats_differ
        return self._shape.encode(self.root.state) is not None

    def _learn(self, starts: Sequence[Position], steps: int) -> None:
        sample = random_plays(self.rules, starts, steps, self._budget)
        self._moves += sample.moves
        self._seats_differ |= sample.seats_differ
        states = [*self._examples, *(after.state for _, after in self._moves)]
        try:
            self._shape = shape = learn_shape(states, spare=(1 << self._attempts) >> 1)
        except NotCompilable as refusal:
            code = getattr(self.rules.game.play, "__code__", None)
            if code is None:
                raise
            cause = refusal.args[0]._replace(file=code.co_filename, line=code.co_firstlineno)
            raise NotCompilable(cause) from None
        if not self.rules.tier:
            few = self._moves[:: len(self._moves) // _MOST_EXAMPLES + 1]
            self._tier = find_tier(
                shape, [(shape.encode(one.state) or 0, shape.encode(other.state) or 0) for one, other in few]
            )

    def _try_out(self, expander: Expander) -> None:
        """Run the sampled positions, to see that the code is right and that Python is seldom needed."""
        positions = dict.fromkeys([self.root, *self.sample])
        keys = expander.keys([each for each in positions if expander.form.key(each) is not None])
        expander.note_orders([self.root])
        with suppress(Suspect):
            expander.expand(keys)
        expander.check_constants()
        if expander.handed_back.total() > max(MOST_SHARE_HANDED_BACK_ON_TRIAL * len(keys), 1):
            guard = expander.commonest_guard()
            raise NeedsTables(guard.cause.line) if guard.kind == "universe" else NotCompilable(guard.cause)
