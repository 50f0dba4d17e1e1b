"""A match in a game that is not solved, where the computer searches for its moves."""

from collections.abc import Iterator, Mapping
from random import Random

from gamesolve.analysis.mcts.player import TreeSearch
from gamesolve.results.positions import labels_at, line_to, stage_of
from gamesolve.results.records import Figure
from gamesolve.results.scoring import PayoffKind, kind_of_rules
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import blaming
from gamesolve.rules.rulebook import FixedPolicy
from gamesolve.views.play.coaching import Mistake
from gamesolve.views.play.typed_moves import phrase_of
from gamesolve.views.play.viewpoints import WholeState
from gamesolve.views.terminal import one_line
from gamesolve.views.words import counted


class UnsolvedGame(WholeState):
    """`start` knows no answers. A seat that has none of the `policies` plays by the `search`."""

    def __init__(
        self,
        start: Solution,
        seat: int,
        search: TreeSearch,
        policies: Mapping[int, FixedPolicy],
        *,
        seed: int | None,
        why: str,
    ) -> None:
        super().__init__(start, seat)
        self._search, self._policies, self._why = search, policies, why
        self._searching, self._random = search.policy(), Random(seed)

    def opening(self, *, learning: bool) -> Iterator[str]:
        rollouts = counted(self._search.rollouts, "rollout")
        what = "Your opponent, like any hint," if self._start.players > 1 else "A hint"
        yield one_line(
            f"{self._why} {what} is not perfect: it uses Monte Carlo tree search (mcts), with {rollouts} "
            "a move. More --rollouts make it stronger."
        ).strip()

    def hint(self, here: Solution) -> str:
        (label,) = self._played(here, self._searching)
        return f"Hint: {phrase_of(here, label)}. That is the search's guess, and may not be best."

    def mix(self, here: Solution, seat: int) -> Mapping[str, Figure]:
        return self._played(here, self._policies.get(seat, self._searching))

    def judge(self, here: Solution, following: Solution, label: str) -> None:
        """Only a solution can tell a mistake."""

    def review(self, mistakes: Mapping[int, Mistake]) -> None:
        """Nor can anything else tell that there was none."""

    def _kind(self, end: Solution) -> PayoffKind:
        return kind_of_rules(end.rules)

    def _played(self, here: Solution, policy: FixedPolicy) -> dict[str, Figure]:
        self._search.reseed(self._random.getrandbits(63))
        with blaming(here.state, lambda: here.history):
            chances = policy(line_to(here).position, stage_of(here).moves)
        return {
            label: float(chance) for label, chance in zip(labels_at(here), chances, strict=True) if chance
        }
