"""What a game can pay, as far as the source of `outcome` and `reward` proves without listing any state."""

from contextlib import suppress
from itertools import pairwise
from numbers import Real

from attrs import frozen

from gamesolve.rules.blame import Fault
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.possible_values import ZERO_SUM_PAIR, possible_results
from gamesolve.rules.protocol import Ending
from gamesolve.rules.rulebook import Rulebook


@frozen
class WrittenEndings:
    """Some of these may never occur, but nothing else can."""

    written: frozenset[Payoffs] | None
    """What `outcome` can give. None if its source leaves that open."""
    dead_ends: frozenset[Payoffs]
    """What a player's having no move would pay. No source shows whether that can happen."""
    is_zero_sum: bool
    """There are two players, and every ending and every reward gives one what it takes from the other."""

    @property
    def possible(self) -> frozenset[Payoffs] | None:
        return None if self.written is None else self.written | self.dead_ends

    @property
    def never_favour_both(self) -> bool:
        """For two players: whether, of any two endings, the one with the greater lead suits the leader."""
        if self.possible is None:
            return False
        by_lead = sorted(self.possible, key=lambda ending: ending[0] - ending[1])
        return all(a[0] <= b[0] and a[1] >= b[1] for a, b in pairwise(by_lead))


def written_endings(game_rules: Rulebook) -> WrittenEndings:
    # Rules of its own, so that a float which play never meets does not mark a solution inexact.
    rules = Rulebook(game_rules.game)
    dead_ends = frozenset(map(rules.dead_end, range(rules.players)))
    endings, has_pairs = _payoffs(rules, rules.outcome)
    rewards, _ = _payoffs(rules, rules.reward, bare_numbers=True)
    is_zero_sum = (
        rules.players == 2
        and endings is not None
        and rewards is not None
        and not any(map(sum, endings | rewards))
    )
    return WrittenEndings(None if has_pairs else endings, dead_ends, is_zero_sum)


def _payoffs(
    rules: Rulebook, method: object, *, bare_numbers: bool = False
) -> tuple[frozenset[Payoffs] | None, bool]:
    """What a method can pay, or None; and whether it can also give zero-sum pairs of unknown size."""
    results = possible_results(method) if method else []
    if results is None:
        return None, False
    found: set[Payoffs] = set()
    for result in results:
        if result is None or result is ZERO_SUM_PAIR:
            continue
        if not isinstance(result, tuple | Real if bare_numbers else tuple | Ending):
            return None, False
        # What is no payoff would be reported as a fault, if play ever met it.
        with suppress(Fault):
            for seat in range(1 if isinstance(result, tuple) else rules.players):
                found.add(rules.rewards(result, seat) if bare_numbers else rules.payoffs(result, seat))
    return frozenset(found), any(each is ZERO_SUM_PAIR for each in results)
