"""Policies: the ways in which a seat can be held to fixed play."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, Self, TypeAlias

from gamesolve.errors import GameSolveError, InputError, did_you_mean
from gamesolve.rules.blame import Fault, blaming, brief, line_text, plugin_exception
from gamesolve.rules.hooks import hook
from gamesolve.rules.lines import find_move, listed
from gamesolve.rules.numbers import Number, parse_number
from gamesolve.rules.plays import Visit, nearest
from gamesolve.rules.probabilities import Distribution, uniform
from gamesolve.rules.protocol import Position, plain_text
from gamesolve.rules.rulebook import FixedPolicy, Rulebook

Policy: TypeAlias = str | Mapping[Any, Any] | Callable[[Any], Any]
"""A name, a move, or a mix of those; or a function from a state to a move or a mix of moves."""

BestPlay = Callable[[Position, int], Mapping[str, Number]]

MCTS = "mcts"

_MOST_MOVES_SEARCHED = 2000


class PolicyAnswer(NamedTuple):
    """What a policy plays, by label, at the state to which a line of play leads."""

    mix: Mapping[str, Number]
    state: object
    line: Sequence[str]

    @classmethod
    def of(cls, labels: Sequence[str], chances: Distribution, state: object, line: Sequence[str]) -> Self:
        """Moves that are never played are left out."""
        return cls({label: p for label, p in zip(labels, chances, strict=True) if p}, state, tuple(line))

    def __str__(self) -> str:
        return f"{policy_name(self.mix)} at the state {brief(self.state)}, {line_text(self.line)}"


def peeking_error(seat: int, first: PolicyAnswer, second: PolicyAnswer) -> InputError:
    """For two answers that differ within one information set."""
    return InputError(
        f"The policy of seat {seat} uses what that seat cannot see. It plays {first}; but {second}. "
        "The seat cannot tell these apart, so let the policy use only what `observe` gives."
    )


def named_policies(rules: Rulebook) -> Mapping[str, Policy]:
    """The game's own policies, by name."""
    policies = hook(rules.game, "policies")
    with blaming(rules.start().state):
        return dict(policies()) if policies else {}


def names_mcts(rules: Rulebook, policy: Policy) -> bool:
    """Whether a policy is the search, or a mix with it."""
    return MCTS not in named_policies(rules) and (
        policy == MCTS or bool(_mix_naming_policies(policy, [MCTS]))
    )


def policy_name(policy: Policy) -> str:
    """What results call a policy."""
    if isinstance(policy, Mapping):
        return ",".join(f"{plain_text(move)}:{chance}" for move, chance in policy.items())
    return getattr(policy, "__name__", type(policy).__name__) if callable(policy) else plain_text(policy)


def fixed_policy(
    rules: Rulebook,
    seat: int,
    policy: Policy,
    best_play: BestPlay,
    mcts: Callable[[], FixedPolicy] | None = None,
) -> FixedPolicy:
    """A policy in the form that the engine reads. `mcts` makes that policy, where it can be played."""
    if not isinstance(seat, int) or not 0 <= seat < rules.players:
        raise InputError(f"There is no seat {seat!r} to fix. The seats are 0 to {rules.players - 1}.")
    built_in = {"random": lambda: any_move_alike, "best": lambda: _from_best_play(rules, seat, best_play)}
    return _holding(rules, policy, built_in | ({MCTS: mcts} if mcts else {}), named_policies(rules))


def _holding(
    rules: Rulebook,
    policy: Policy,
    built_in: Mapping[str, Callable[[], FixedPolicy]],
    named: Mapping[str, Policy],
) -> FixedPolicy:
    name = policy_name(policy)
    if isinstance(policy, str) and policy in named:
        # Without its own name, so that no policy can be a mix of itself.
        policy, named = named[policy], {other: each for other, each in named.items() if other != name}
    known = [*named, *built_in]
    if mix := _mix_naming_policies(policy, known):
        parts = {
            each: _holding(rules, each, built_in, named)
            for each, chance in mix.items()
            if each in known and chance != 0
        }
        return _mixture(rules, name, mix, parts, known)
    if callable(policy):
        return _decided_by(policy, _from_function(rules, name, policy))
    if not isinstance(policy, str):
        return _decided_by(None, lambda position, moves: _spread(rules, name, policy, position.state, moves))
    if policy in built_in:
        return built_in[policy]()
    if policy == MCTS:
        raise InputError(
            f"{MCTS} plays by sampling, so it has no strategy to solve for. Use playtest or play."
        )
    return _decided_by(None, _from_text(rules, policy, known))


def _mix_naming_policies(policy: Policy, known: Sequence[str]) -> Mapping[Any, Any] | None:
    if isinstance(policy, str):
        if not any(piece.rpartition(":")[0].strip() in known for piece in policy.split(",")):
            return None
        policy = _parse_mix(policy)
    return policy if isinstance(policy, Mapping) and any(each in known for each in policy) else None


def _mixture(
    rules: Rulebook, name: str, mix: Mapping[Any, Any], parts: Mapping[str, FixedPolicy], known: Sequence[str]
) -> FixedPolicy:
    """At each turn, one of some policies and moves is drawn. A move's own label comes before a policy."""
    try:
        weights = dict(zip(mix, rules.distribution(list(mix.values())), strict=True))
    except Fault as fault:
        raise InputError(f"The policy {name} is not a distribution. {fault}") from None
    for each in mix:
        if isinstance(each, str) and each not in known and _is_never_a_move(rules, each):
            raise InputError(
                f"{each!r}, in the mix {name}, is neither a policy of this game nor a move in it."
                f"{did_you_mean(each, known)} The policies are {', '.join(known)}."
            )

    def hold(position: Position, moves: Sequence[object]) -> Distribution:
        labels, chances = rules.labels(position.state, moves), [0] * len(moves)
        for each, weight in weights.items():
            if not weight:
                continue
            if each in parts and each not in labels:
                own = parts[each](position, moves)
            else:
                own = _spread(rules, name, {each: 1}, position.state, moves, by_label=isinstance(each, str))
            chances = [so_far + weight * chance for so_far, chance in zip(chances, own, strict=True)]
        return rules.distribution(list(chances))

    others = [vars(part) for part in parts.values() if part is not any_move_alike]
    vars(hold)["reads_best"] = any(part.get("reads_best") for part in others)
    functions = [part["choice"] for part in others if part.get("choice")]
    if len(functions) > 1 or not all("choice" in part for part in others):
        return hold
    return _decided_by(functions[0] if functions else None, hold)


def _decided_by(choice: Callable[[Any], Any] | None, hold: FixedPolicy) -> FixedPolicy:
    """Tell the compiler that a policy depends only on the moves, their labels, and `choice(state)`."""
    vars(hold)["choice"] = choice
    return hold


def any_move_alike(_position: Position, moves: Sequence[object]) -> Distribution:
    """The policy `random`."""
    return uniform(len(moves))


def _from_function(rules: Rulebook, name: str, function: Callable[[Any], Any]) -> FixedPolicy:
    def hold(position: Position, moves: Sequence[object]) -> Distribution:
        try:
            chosen = function(rules.own_copy(position.state))
        except (GameSolveError, MemoryError):
            raise
        except Exception as error:
            raise Fault(f"The policy {name} raised {plugin_exception(error)}.") from error
        return _spread(rules, name, chosen, position.state, moves)

    return hold


def _from_best_play(rules: Rulebook, seat: int, best_play: BestPlay) -> FixedPolicy:
    def hold(position: Position, moves: Sequence[object]) -> Distribution:
        by_label = best_play(position, seat)
        return rules.distribution([by_label.get(label, 0) for label in rules.labels(position.state, moves)])

    vars(hold)["reads_best"] = True
    return hold


def _from_text(rules: Rulebook, text: str, known: Sequence[str]) -> FixedPolicy:
    """One move, or a mix. Labels may hold colons, so only a state's own moves can tell which is meant."""
    mix = cache(lambda: _parse_mix(text))
    names_a_move = False

    def unknown(where: str) -> InputError:
        return InputError(
            f"{text!r} is not a policy of this game, nor a move {where}."
            f"{did_you_mean(text, known)} Use {', '.join(known)}, a move, or a mix such as A:0.7,B:0.3."
        )

    def hold(position: Position, moves: Sequence[object]) -> Distribution:
        nonlocal names_a_move
        labels = rules.labels(position.state, moves)
        if (place := find_move(text, moves, labels)) is not None:
            names_a_move = True
            return rules.distribution([int(each == place) for each in range(len(moves))])
        if names_a_move:
            raise _illegal(text, text, labels)
        if ":" in text:
            return _spread(rules, text, mix(), position.state, moves, by_label=True)
        raise unknown(f"at the state {brief(position.state)}")

    # A seat that never moves is never asked, and a slip in its policy would pass in silence.
    if ":" not in text and _is_never_a_move(rules, text):
        raise unknown("in it")
    return hold


def _is_never_a_move(rules: Rulebook, text: str) -> bool:
    """False too for a game that is too large to tell quickly, or has a fault that solving it will report."""
    visits, is_whole = nearest(Visit(rules, rules.start()), _MOST_MOVES_SEARCHED)
    with suppress(Exception):
        for position in (visit.position for visit in visits if is_whole):
            stage = rules.stage(*position)
            for own in stage.options or [stage.moves] * (stage.mover >= 0):
                if find_move(text, own, rules.labels(position.state, own)) is not None:
                    return False
        return is_whole
    return False


def _spread(
    rules: Rulebook,
    name: str,
    chosen: object,
    state: object,
    moves: Sequence[object],
    *,
    by_label: bool = False,
) -> Distribution:
    """A probability for each move. One move may be another's label, so `by_label` says which comes first."""
    chances: list[Any] = [0] * len(moves)
    given: dict[int, object] = {}
    # A move may itself be a dict.
    is_mix = isinstance(chosen, Mapping) and not (rules.seam and rules.held_move(chosen) in moves)
    for written, chance in chosen.items() if isinstance(chosen, Mapping) and is_mix else [(chosen, 1)]:
        wanted = rules.held_move(written)
        own = not by_label and wanted in moves
        place = moves.index(wanted) if own else find_move(wanted, moves, rules.labels(state, moves))
        if place is None:
            if chance != 0:
                raise _illegal(name, wanted, rules.labels(state, moves))
        elif given.setdefault(place, wanted) is not wanted:
            raise Fault(
                f"The policy {name} names one move twice, as {brief(given[place])} and {brief(wanted)}."
            )
        else:
            chances[place] = chance
    try:
        return rules.distribution(chances)
    except Fault as fault:
        raise Fault(f"The policy {name} is not a distribution. {fault}") from None


def _illegal(name: str, wanted: object, labels: Sequence[str]) -> Fault:
    return Fault(f"The policy {name} plays {brief(wanted)}, but the legal moves are {listed(labels)}.")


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
        if (letter := chance.strip().removeprefix("1-")).isidentifier():
            raise InputError(
                f"In the mix {text!r}, {letter} is not a number. Give one, "
                f"or sweep or plot it with --vary {letter}=0..1:0.1."
            )
        mix[head.strip()], label = parse_number(chance), ""
    if label:
        raise InputError(f"{label[:-1]!r} has no probability in the mix {text!r}. Write it like A:0.7,B:0.3.")
    return mix
