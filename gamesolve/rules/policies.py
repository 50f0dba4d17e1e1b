"""Policies: the ways in which a seat can be held to fixed play."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from gamesolve.errors import InputError, did_you_mean
from gamesolve.rules.blame import Fault, blaming, brief, plugin_exception
from gamesolve.rules.lines import find_move, listed
from gamesolve.rules.numbers import parse_number
from gamesolve.rules.probabilities import Distribution, uniform
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Holding, Rulebook, hook

Policy: TypeAlias = str | Mapping[Any, Any] | Callable[[Any], Any]
"""A name; one mix of moves for every state; or a function from a state to a move or to such a mix."""

BestPlay = Callable[[Position, int], Mapping[str, Any]]


def named_policies(rules: Rulebook) -> Mapping[str, Callable[[Any], Any]]:
    policies = hook(rules.game, "policies")
    with blaming(rules.start().state):
        return dict(policies()) if policies else {}


def policy_name(policy: Policy) -> str:
    if isinstance(policy, Mapping):
        return ",".join(f"{move}:{chance}" for move, chance in policy.items())
    return policy if isinstance(policy, str) else getattr(policy, "__name__", type(policy).__name__)


def holding(rules: Rulebook, seat: int, policy: Policy, best_play: BestPlay) -> Holding:
    """A policy in the form that the engine reads."""
    if not isinstance(seat, int) or not 0 <= seat < rules.players:
        raise InputError(f"There is no seat {seat!r} to fix. The seats are 0 to {rules.players - 1}.")
    named = named_policies(rules)
    if policy == "random" and policy not in named:
        return lambda _position, moves: uniform(len(moves))
    name = policy_name(policy)
    choose: Callable[[Position], Any]
    if policy == "best" and policy not in named:
        choose = lambda position: best_play(position, seat)  # noqa: E731
    elif callable(function := named.get(policy) if isinstance(policy, str) else policy):
        choose = lambda position: function(position.state)  # noqa: E731
    else:
        mix = _parse_mix(policy) if isinstance(policy, str) and ":" in policy else policy
        choose = lambda _position: mix  # noqa: E731
    unknown = isinstance(policy, str) and ":" not in policy and policy not in (*named, "best")

    def hold(position: Position, moves: Sequence[Any]) -> Distribution:
        labels = rules.labels(position.state, moves)
        if unknown and find_move(name, moves, labels) is None:
            known = [*named, "random", "best"]
            raise InputError(
                f"{name!r} is not a policy of this game, nor a move at the state {brief(position.state)}."
                f"{did_you_mean(name, known)} Use {', '.join(known)}, a move, or a mix such as A:0.7,B:0.3."
            )
        try:
            chosen = choose(position)
        except (InputError, Fault):
            raise
        except Exception as error:
            if policy == "best":
                raise
            raise Fault(f"The policy {name} raised {plugin_exception(error)}.") from error
        return _spread(rules, name, chosen, moves, labels)

    return hold


def _spread(
    rules: Rulebook, name: str, chosen: Any, moves: Sequence[Any], labels: tuple[str, ...]
) -> Distribution:
    chances: list[Any] = [0] * len(moves)
    for wanted, chance in chosen.items() if isinstance(chosen, Mapping) else [(chosen, 1)]:
        # A policy speaks of moves first: one move's value may be another's label.
        own = name != "best" and wanted in moves
        number = moves.index(wanted) if own else find_move(wanted, moves, labels)
        if number is not None:
            chances[number] += chance
        elif chance:
            raise Fault(f"The policy {name} plays {brief(wanted)}, but the legal moves are {listed(labels)}.")
    try:
        return rules.distribution(chances)
    except Fault as fault:
        raise Fault(f"The policy {name} is not a distribution. {fault}") from None


def _parse_mix(text: str) -> dict[str, Fraction]:
    mix: dict[str, Fraction] = {}
    label = ""
    for piece in text.split(","):
        label += piece
        head, colon, chance = label.rpartition(":")
        if not colon:
            label += ","
            continue
        if head.strip() in mix:
            raise InputError(f"The mix {text!r} names {head.strip()!r} twice.")
        mix[head.strip()], label = parse_number(chance), ""
    if label:
        raise InputError(f"{label[:-1]!r} has no probability in the mix {text!r}. Write it like A:0.7,B:0.3.")
    return mix
