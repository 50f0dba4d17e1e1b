"""A sound bound, rounding included, on what the maximiser can get when nobody else chooses.

Values bound the game from above if every action falls short of them: its reward, plus the mean of the values
that it leads to, is less than the value of its own node. Such values are found in floats and then checked.
They are kept as an estimate plus a small correction, which together have twice the digits of a float.

The correction is the value of the same arena with each reward replaced by the action's surplus over the
estimate, plus a margin. No values can fall strictly round a cycle that pays nothing, so each maximal end
component of that kind is first collapsed into one node, as de Alfaro does.
"""

import numpy as np
from attrs import evolve

from gamesolve.compiler.kernels import Kernel
from gamesolve.solvers.linear.float_range import EPSILON, NOISE, UNDERFLOW
from gamesolve.solvers.linear.spans import Array, offsets, spans, unsigned
from gamesolve.solvers.stochastic.action_graph import Choice
from gamesolve.solvers.stochastic.arena import Arena, ArenaArrays
from gamesolve.solvers.stochastic.end_components import end_components
from gamesolve.solvers.stochastic.float_numbers import noise_floor
from gamesolve.solvers.stochastic.strategy_iteration import strategy_iteration
from gamesolve.solvers.stochastic.terms import GAIN, TOTAL

_ATTEMPTS = 4
_LIKELY_CORRECTION = 1e-13


def upper_bound(arena: Arena, estimate: Array, choice: Choice | None = None) -> Array:
    """For each node, a number that the value does not exceed; infinite where none could be proved."""
    ceiling = _ceiling(arena)
    if (collapsed := _without_stalls(arena)) is not arena:
        arena, choice = collapsed, None
    surplus = _surplus(arena, estimate)
    shaped = arena.changed(rewards=surplus, reward_sizes=np.abs(surplus))
    correction = _LIKELY_CORRECTION * estimate
    for attempt in range(_ATTEMPTS):
        size = np.abs(correction) + noise_floor(correction)
        margin = 4 * 32**attempt * NOISE * (size[arena.owner] + arena.expected(size)) + 4 * UNDERFLOW
        padded = arena.changed(rewards=surplus + margin + 16 * EPSILON * np.abs(surplus))
        try:
            choice, terms, _ = strategy_iteration(padded, choice, TOTAL + 1)
        except FloatingPointError:
            break
        correction = _with_gains(padded, terms[GAIN], terms[TOTAL])
        unbounded = terms[GAIN] > 0
        short = _surplus(shaped, correction) < 0
        if unbounded.any():
            short = (short & (arena.expected(unbounded * 1.0) == 0)) | unbounded[arena.owner]
        if short.all():
            return np.where(unbounded, ceiling, _rounded_up(estimate + correction, ceiling))
    return np.full(len(arena), ceiling)


def _rounded_up(sums: Array, ceiling: float) -> Array:
    return np.minimum(sums + 2 * EPSILON * np.abs(sums), ceiling)


def _ceiling(arena: Arena) -> float:
    """Where no move scores, nothing beats the best ending or endless play."""
    if arena.reward_sizes[~arena.ends_play].any():
        return np.inf
    return float(arena.rewards.max(initial=0) * (1 + EPSILON)) + UNDERFLOW


def _without_stalls(arena: Arena) -> Arena:
    """The same game, with each end component that pays nothing drawn into one node, which may stop for 0."""
    if not arena.cycles.in_end_component.any():
        return arena
    labels, inner = end_components(arena, arena.reward_sizes == 0)
    inside = np.flatnonzero(labels >= 0)
    if not len(inside):
        return arena
    kept = np.flatnonzero(~inner)
    # Each node inside gets a new action: the hub's ends play, and the others' lead to the hub.
    spokes = labels[inside] != inside
    links = len(arena.targets) + offsets(spokes)
    nodes = np.append(np.where(labels < 0, np.arange(len(arena)), labels)[arena.owner[kept]], inside)
    order = np.argsort(nodes, kind="stable")
    starts = np.append(arena.first_edge[kept], links[:-1])[order]
    stops = np.append(arena.first_edge[kept + 1], links[1:])[order]
    edges, nothing = spans(starts, stops), np.zeros(len(inside))
    return evolve(
        arena,
        sides=np.ones(len(arena), np.int8),
        first_action=offsets(np.bincount(nodes, minlength=len(arena))),
        first_edge=offsets(stops - starts),
        targets=np.append(arena.targets, labels[inside[spokes]].astype(np.int32))[edges],
        chances=np.append(arena.chances, np.ones(spokes.sum()))[edges],
        rewards=np.append(arena.rewards[kept], nothing)[order],
        reward_sizes=np.append(arena.reward_sizes[kept], nothing)[order],
        inherited=None,
    )


def _with_gains(arena: Arena, gains: Array, totals: Array) -> Array:
    """The totals, lowered where play loses without end until no action is tempted to go there."""
    if not (gains < 0).any():
        return totals
    drop = gains[arena.owner] - arena.expected(gains)
    lure = arena.rewards + arena.expected(totals) - totals[arena.owner]
    falling = drop > NOISE * np.abs(gains[arena.owner])
    return totals + float(1 + 2 * (lure[falling] / drop[falling]).max(initial=0)) * gains


def _surplus(arena: Arena, values: Array) -> Array:
    """For each action, no less than the amount by which it beats the value of its node."""
    surplus = np.empty(len(arena.rewards))
    arena.run(_subtract, arena.arrays, unsigned(arena.owner), values, surplus)
    return surplus


@Kernel
def _subtract(arena: ArenaArrays, owner: Array, values: Array, surplus: Array) -> None:
    _, _, first_edge, targets, chances, rewards, reward_sizes, _ = arena
    for action in range(len(surplus)):
        own, count = values[owner[action]], first_edge[action + 1] - first_edge[action]
        total, size = rewards[action] - (0.0 if count else own), reward_sizes[action]
        # Differences keep the rounding small where values are close, and the true chances total exactly 1.
        for edge in range(first_edge[action], first_edge[action + 1]):
            other = values[targets[edge]]
            total += chances[edge] * (other - own)
            size += chances[edge] * abs(other - own)
        # The factor covers this sum, and the roundings that made each chance and reward.
        surplus[action] = total + (2 * count + 6) * EPSILON * (size + abs(total)) + UNDERFLOW
