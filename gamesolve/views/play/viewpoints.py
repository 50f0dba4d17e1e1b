"""What the seats of a match may know: all that is shown to the person, and the computer's strategies."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from gamesolve.errors import InputError, did_you_mean
from gamesolve.results.decisions import Decision
from gamesolve.results.positions import (
    dead_end_note_of,
    ending_payoffs,
    labels_at,
    rules_of,
    stage_of,
    state_of,
    tree_node,
)
from gamesolve.results.records import Figure, Figures
from gamesolve.results.scoring import PayoffKind
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Verdict, verdict_of
from gamesolve.rules.blame import blaming
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.hooks import hook
from gamesolve.rules.lines import find_move, listed
from gamesolve.rules.protocol import CHANCE, plain_text
from gamesolve.rules.rulebook import CHANCE_NODE
from gamesolve.rules.written_tree import written_nodes
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.views.move_phrases import described
from gamesolve.views.play.coaching import Mistake, hint, judge, judge_decision, outlook, review
from gamesolve.views.play.opponent import strategies_against
from gamesolve.views.play.typed_moves import menu, options_of, phrase_of, read_label
from gamesolve.views.terminal import columns, printable
from gamesolve.views.tree_text import local_mix_text, short_chance
from gamesolve.views.words import capitalised, figure_text, joined, seat_name

if TYPE_CHECKING:
    from gamesolve.results.tree_node import TreeNode

_WIDEST_TABLE = 8


class Viewpoint(ABC):
    """A match reads a position only through one of these. `seat` is the person's."""

    def __init__(self, start: Solution, seat: int) -> None:
        self._start, self._seat = start, seat

    @abstractmethod
    def opening(self, *, learning: bool) -> Iterator[str]: ...

    @abstractmethod
    def board(self, here: Solution) -> list[str]: ...

    @abstractmethod
    def menu(self, here: Solution) -> tuple[str, Sequence[str]]:
        """The person's moves in words, and their labels."""

    @abstractmethod
    def read(self, here: Solution, text: str) -> str:
        """The label of the move that is meant, or an `InputError` for the person to read."""

    @abstractmethod
    def hint(self, here: Solution) -> str: ...

    @abstractmethod
    def mix(self, here: Solution, seat: int) -> Mapping[str, Figure]:
        """What the computer plays for a seat."""

    @abstractmethod
    def told(self, here: Solution, label: str) -> str | None:
        """What the person learns of a move that is not theirs. None if they may not know of it."""

    @abstractmethod
    def judge(self, here: Solution, following: Solution, label: str) -> Mistake | None: ...

    @abstractmethod
    def review(self, mistakes: Mapping[int, Mistake]) -> str | None:
        """The keys count the person's own moves from 1."""

    def by_seat(self, figures: Figures) -> str:
        seats = sorted(range(len(figures)), key=lambda seat: seat != self._seat)
        return joined(f"{figure_text(figures[seat])} to {self.name(seat)}" for seat in seats)

    def name(self, seat: int) -> str:
        if seat == self._seat:
            return "you"
        return "the computer" if self._start.players == 2 else seat_name(self._start, seat)

    def speaker(self, mover: int) -> str:
        """The name that goes before a move."""
        if mover == CHANCE_NODE:
            return "Chance"
        return "Computer" if self._start.players == 2 else capitalised(self.name(mover))

    @property
    def hides_state(self) -> bool:
        """Whether the state holds what the person may not see, even once play is over."""
        return False

    def last_board(self, end: Solution) -> list[str]:
        """A written tree's states are only the numbers of its nodes."""
        is_shown = hook(end.rules, "show") and not (self.hides_state or written_nodes(end.rules))
        return _shown(end) if is_shown else []

    def ending(self, end: Solution) -> str:
        """From the rules alone, so that it is exact, and needs no solution."""
        if stage_of(end).payoffs is STUCK:
            text = "You did not finish."
        else:
            verdict = Verdict.of(Evaluation.sure(paid := ending_payoffs(end) or (), 0), self._kind(end))
            text = self._result(verdict)
            if verdict.result is None or not verdict.value_is_plain or self.hides_state:
                text += f" {capitalised(verdict.payoff_word())}: {self.by_seat(paid)}."
        return " ".join(filter(None, [dead_end_note_of(end), text]))

    def _kind(self, end: Solution) -> PayoffKind:
        return verdict_of(end).kind

    def _result(self, verdict: Verdict) -> str:
        result, seat = verdict.result, verdict.seat
        if result is None:
            return "The game is over."
        if verdict.is_puzzle:
            return f"The puzzle is {result.label}."
        if seat is None:
            return f"It is {result.noun}."
        return f"{capitalised(self.name(seat))} {result.your_verb if seat == self._seat else result.verb}."


def viewpoint_of(start: Solution, seat: int) -> Viewpoint:
    return (OwnSet if tree_node(start) else WholeState)(start, seat)


class WholeState(Viewpoint):
    """Everyone sees the state."""

    _has_judged_all = True

    def opening(self, *, learning: bool) -> Iterator[str]:
        if learning:
            yield "The computer watches for patterns in your play, and will use any that it finds."
        elif self._start.strategies is None and self._start.equilibria:
            yield (
                "The game has no single equilibrium. "
                "The computer plays its part in the one that it likes best."
            )
        yield from _payoff_table(self._start, self._seat)

    def board(self, here: Solution) -> list[str]:
        if hook(here.rules, "show"):
            return _shown(here)
        is_blank = state_of(here) is None or state_of(here) in ((), "")
        return [] if is_blank else _indented(f"State: {plain_text(here.state)}")

    def menu(self, here: Solution) -> tuple[str, Sequence[str]]:
        return menu(here, self._seat), list(options_of(here, self._seat) or ())

    def read(self, here: Solution, text: str) -> str:
        return read_label(here, self._seat, text)

    def hint(self, here: Solution) -> str:
        return hint(here, self._seat)

    def mix(self, here: Solution, seat: int) -> Mapping[str, Figure]:
        return strategies_against(here, self._seat)[seat]

    def told(self, here: Solution, label: str) -> str:
        if here.to_move == CHANCE:
            move = stage_of(here).moves[labels_at(here).index(label)]
            return described(rules_of(here), state_of(here), move, label)
        return label if here.options else phrase_of(here, label)

    def judge(self, here: Solution, following: Solution, label: str) -> Mistake | None:
        # A joint move is judged against all the others, which may be too many to list.
        self._has_judged_all &= not here.options or here.moves is not None
        return judge(here, following, self._seat, label)

    def review(self, mistakes: Mapping[int, Mistake]) -> str | None:
        if mistakes:
            return review(mistakes)
        if not self._start.value or not self._has_judged_all:
            return None
        best = outlook(self._start, self._seat).text
        return f"You made no mistake. From the start, best play gives you {best}."


class OwnSet(Viewpoint):
    """Each seat knows only its information set. If anything is hidden, no hook is given the state."""

    def opening(self, *, learning: bool) -> Iterator[str]:
        solved = self._node(self._start).solved
        if len(solved.equilibria) > 1:
            yield "The game has several equilibria. The computer plays its part in the first."
        if not solved.tree.hides_nothing:
            yield "You are told only what your seat can see, and the computer sees only what its own can."

    def board(self, here: Solution) -> list[str]:
        return _indented(printable(self._decision(here).sight))

    def menu(self, here: Solution) -> tuple[str, Sequence[str]]:
        labels = self._decision(here).own.labels
        return listed(labels), labels

    def read(self, here: Solution, text: str) -> str:
        labels = self._decision(here).own.labels
        if (place := find_move(text, labels, labels)) is None:
            raise InputError(f"{text!r} is not a move here.{did_you_mean(text.lower(), labels)}")
        return labels[place]

    def hint(self, here: Solution) -> str:
        decision = self._decision(here)
        advice, value = local_mix_text(decision.mix), short_chance(decision.value)
        return f"Hint: {advice}. From what you know, you can then expect {value}."

    def mix(self, here: Solution, seat: int) -> Mapping[str, Figure]:
        return self._node(here).choosing[seat].mix

    def told(self, here: Solution, label: str) -> str | None:
        return label if self._node(here).tree.hides_nothing else None

    def judge(self, here: Solution, following: Solution, label: str) -> Mistake | None:
        decision = self._decision(here)
        mistake = judge_decision(here, decision).get(label)
        return mistake and mistake._replace(played=f"{label} ({decision.sight})")

    @property
    def hides_state(self) -> bool:
        return not self._node(self._start).tree.hides_nothing

    def review(self, mistakes: Mapping[int, Mistake]) -> str:
        if not mistakes:
            return "You made no mistake, given what you could see."
        worst = max(mistakes.values(), key=lambda each: each.cost)
        more = f" You made {len(mistakes) - 1:,} more." * (len(mistakes) > 1)
        return f"Your costliest move was {worst.played}: {worst.reason}{more}"

    def _decision(self, here: Solution) -> Decision:
        return self._node(here).choosing[self._seat]

    def _node(self, here: Solution) -> "TreeNode":
        node = tree_node(here)
        assert node
        return node


def _shown(here: Solution) -> list[str]:
    with blaming(here.state):
        return _indented(rules_of(here).show(state_of(here)))


def _indented(text: str) -> list[str]:
    return [f"  {row}" for row in text.splitlines()]


def _payoff_table(start: Solution, seat: int) -> Iterator[str]:
    """In a game of one joint move, the payoffs are the rules, and so no hint."""
    options, moves = start.options, start.moves
    if not options or not moves or len(options) != 2 or max(map(len, options)) > _WIDEST_TABLE:
        return
    if not all(start.after(move).finished for move in moves):
        return
    values = [move.value or () for move in moves]
    opposed = not any(map(sum, values))

    def cell(own: int, other: int) -> str:
        row, column = (other, own) if seat else (own, other)
        value = values[row * len(options[1]) + column]
        return ", ".join(map(figure_text, [value[seat]] if opposed else [value[seat], value[1 - seat]]))

    others = options[1 - seat]
    rows = [
        [label, *(cell(own, other) for other in range(len(others)))]
        for own, label in enumerate(options[seat])
    ]
    whose = "Your payoff" if opposed else "Your payoff and then the computer's"
    yield f"{whose}, with your moves as rows:"
    yield columns([["", *others], *rows])
