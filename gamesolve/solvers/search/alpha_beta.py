"""Null-window alpha-beta with a transposition table, without recursion.

The same functions run interpreted and compiled. They ask whether the root scores at least a threshold, and
are fail-soft: the result bounds the score from the side that answers the question.

A score is seat 0's lead times `STEP`. Where plies count, each move until the end brings it one nearer to 0,
so that a quick win is better than a slow one. With rewards it includes all that is scored on the way.
Nodes are rows of a stack: the children of each node on the path lie together, above it. `work` has `FIELDS`
numbers a row. The table's bounds are counted from their own node, and all other scores from the root.

No score passes a cap, so a threshold that is n short of the cap cuts every line off after n moves. Such a
search may go round cycles, and its bounds are true whatever the path. With a lower bound on the moves that a
lone player still needs, it is an iteration of IDA*.

Threads all search from the root, and meet only in the table and in the marks that each leaves on its path.
They keep together in a node until one of its moves has failed, as a second move is seldom needed where the
first is good. Then each takes a move that no other is in. This is Weill's ABDADA, and affects only the order.
"""

from collections.abc import Callable
from types import FunctionType
from typing import Any, Final, NamedTuple

STEP: Final = 1 << 24
INFINITY: Final = 1 << 60
MOST_DEPTH: Final = 2_000_000
MOST_LEAD: Final = 1 << 30
NO_TOTAL: Final = -(1 << 31)

SIGNATURES: Final = 1 << 16
"""A move has three: for its name, for what it changes, and for that in reply to the change before it. The
lowest bit of each is the mover."""
MERIT: Final = 1 << 24
"""In the history, what a move is worth that raises the result of random play by a standard deviation."""
_POINT, _EXTRA_TURN, _COMPANY = 16 * MERIT, 64 * MERIT, 1 << 59
_SWING, _FADING = MERIT // 10, 5
"""A success or a failure draws a move's history a 32nd of the way to its prior, plus or minus the swing. A
history that can stray farther, or for longer, soon forgets what random play has shown, and does worse."""

# `branch` fills these. `GAINED` and `PAID` are the lead and the total of the rewards since the root, and
# `LEAD` and `TOTAL` those of a finished node. `NAME`, `CHANGE` and `REPLY` are the signatures of the move
# to the node, and `BOUND` is what `moves_at_least` says of an unfinished node, or 0.
MOVER, LEAD, TOTAL, GAINED, PAID, NAME, CHANGE, REPLY, BOUND = range(9)
# `KILLER` is the place, from 1, of the move that at once refuted the node's latest child; or 0.
FIRST, END, BEST, STATUS, BEGAN, KILLER = range(9, 15)
FIELDS: Final = 16
FINISHED: Final = -1
OPEN, TRIED, SKIPPED = range(3)

# The places in `run`, which carries a search from one call to the next. `SHARED` is what two players share
# from the root on, once an ending has shown it. `CUT` is the latest child to settle its parent, and `FAULT` a
# verdict that must be given before anything more is remembered.
DEPTH, VISITS, RESULT, SHARED, CUT, FAULT, DICE = range(7)
RUN_FIELDS: Final = 7
PAUSED, DONE, CYCLE, TOO_DEEP, TOTAL_VARIES, TOO_MANY_POINTS, NEEDS_PYTHON, INCONSISTENT = range(8)

# Each engine gives these their values, by `with_primitives`.
branch: Any = None
"""`(nodes, work, node, first, only)` puts the children from row `first` on. Their end, or minus a verdict.

If there are none, it fills the node's own `LEAD` and `TOTAL`. Unless `only` is 0, it may make just that
child, counted from 1, or the last if there are fewer.
"""
recall: Any = None
"""`(nodes, node)` gives a lower and an upper bound on the score, and the total still to be paid."""
remember: Any = None
"""`(nodes, node, lower, upper, total, effort)` narrows those bounds."""
same: Any = None
is_marked: Any = None
"""`(nodes, node)` says whether some thread has been seen to work there."""


class Question(NamedTuple):
    """Whether the root scores at least `threshold`, where no score passes `cap`."""

    threshold: int
    cap: int
    counts_plies: int
    has_horizon: int
    """The threshold cuts every line off."""
    has_rewards: int


class Stack(NamedTuple):
    """What one thread works on."""

    nodes: Any
    work: Any
    path: Any
    run: Any
    history: Any
    priors: Any
    """For each signature, its merit of late, and its merit in random play."""


def with_primitives(function: Callable[..., int], **primitives: Any) -> Callable[..., int]:
    """A copy of a function in which it, and all that it calls in its module, use these primitives."""
    scope = {**function.__globals__, **primitives}
    for name, each in function.__globals__.items():
        if isinstance(each, FunctionType) and each.__globals__ is function.__globals__:
            scope[name] = FunctionType(each.__code__, scope)
    copy: Callable[..., int] = scope[function.__name__]
    return copy


def advance(stack: Stack, question: Question, until: int) -> int:
    """Go on until the question is answered, or `until` nodes have been opened."""
    work, path, run = stack.work, stack.path, stack.run
    while run[VISITS] < until:
        depth = run[DEPTH]
        node = path[depth]
        at, above = node * FIELDS, path[max(depth - 1, 0)] * FIELDS
        # From here on, scores are seen from the mover's side.
        side = 1 if work[at + MOVER] == 0 else -1
        need = question.threshold if side == 1 else 1 - question.threshold
        best, is_new, ends_at_once = work[at + BEST], work[at + FIRST] == 0, False
        if is_new:
            first, killer = (work[above + END], work[above + KILLER]) if depth else (1, 0)
            end = branch(stack.nodes, work, node, first, killer)
            if end < 0:
                return int(-end)
            work[at + FIRST], work[at + END], work[at + BEGAN], work[at + KILLER] = first, end, run[VISITS], 0
            best = _best_ending(stack, question, at, side, depth)
            ends_at_once = best >= need and end > first
            # A threat that one move has not met, the next seldom meets. If it does, all replies are needed.
            if killer and not ends_at_once:
                work[at + FIRST] = work[above + KILLER] = 0
                continue
            if ends_at_once and not killer:
                work[above + KILLER] = run[CUT] - first + 1
            run[VISITS] += 1
            for child in range(first, end):
                if best < need and work[child * FIELDS + STATUS] == OPEN:
                    best = max(best, _look_up(stack, question, at, child, side, depth))

        chosen = 0
        while best < need:
            chosen = _most_promising(stack, node, side)
            if is_new or not chosen:
                break
            # The search of its elders, or another thread, may have settled it since.
            best = max(best, _look_up(stack, question, at, chosen, side, depth))
            if work[chosen * FIELDS + STATUS] == OPEN:
                break
        if run[FAULT]:
            return int(run[FAULT])

        if chosen and best < need:
            if not question.has_horizon and same(stack.nodes, chosen, path[_landmark(depth)]):
                return CYCLE
            if depth == MOST_DEPTH:
                return TOO_DEEP
            work[at + BEST], work[chosen * FIELDS + STATUS], work[chosen * FIELDS + FIRST] = best, TRIED, 0
            path[depth + 1], run[DEPTH] = chosen, depth + 1
            continue

        score = side * best
        if ends_at_once:
            # That is as quick to see again as to look up, and tells nothing of the move in other positions.
            work[at + STATUS] = SKIPPED
        else:
            _remember(stack, question, node, score, depth)
        if depth == 0:
            run[RESULT] = score
            return DONE
        run[DEPTH], side = depth - 1, 1 if work[above + MOVER] == 0 else -1
        work[above + BEST] = max(work[above + BEST], side * score)
        if (score >= question.threshold) == (side == 1):
            run[CUT] = node
            _reward_cut(stack, above, node)
    return PAUSED


def settled_score(stack: Stack, question: Question, at: int, child: int, depth: int) -> int:
    """The bound by which the table answers the question for a child of the row at `at`; else `INFINITY`."""
    work, there, cap = stack.work, child * FIELDS, question.cap
    lower, upper, total = recall(stack.nodes, child)
    # A bound that leaps is not trusted until its node has been opened, which checks it.
    if question.has_horizon and 0 < work[there + BOUND] <= work[at + BOUND] + 1:
        upper = min(upper, cap - work[there + BOUND])
    lower, upper = max(lower, -cap), min(upper, cap)
    if question.counts_plies:
        lower, upper = _later(lower, depth + 1), _later(upper, depth + 1)
    if question.has_rewards:
        lower, upper = lower + work[there + GAINED] * STEP, upper + work[there + GAINED] * STEP
        if total != NO_TOTAL:
            _note_total(stack.run, work[there + PAID] + total)
    return int(lower if lower >= question.threshold else upper if upper < question.threshold else INFINITY)


def _later(score: int, moves: int) -> int:
    """The same score, counted from `moves` earlier in the game."""
    return score - moves * ((score > 0) - (score < 0))


def _landmark(depth: int) -> int:
    """Brent's check: one look back along the path, to here, finds any cycle that is gone round for long."""
    return (1 << ((depth + 1).bit_length() - 1)) - 1


def _note_total(run: Any, total: int) -> None:
    """That of a whole play, which must be the same as that of any earlier one."""
    if run[SHARED] == NO_TOTAL:
        run[SHARED] = total
    if run[SHARED] != total:
        run[FAULT] = TOTAL_VARIES


def _final_score(stack: Stack, question: Question, at: int, depth: int) -> int:
    work = stack.work
    if not question.has_rewards:
        return _later(work[at + LEAD] * STEP, depth * question.counts_plies)
    _note_total(stack.run, work[at + PAID] + work[at + TOTAL])
    return int((work[at + LEAD] + work[at + GAINED]) * STEP)


def _best_ending(stack: Stack, question: Question, at: int, side: int, depth: int) -> int:
    """The most that the mover gets if play ends here or in one move. The other children are left open."""
    work, run, best = stack.work, stack.run, -INFINITY
    if work[at + FIRST] == work[at + END]:
        return side * _final_score(stack, question, at, depth)
    for child in range(work[at + FIRST], work[at + END]):
        there = child * FIELDS
        is_finished = work[there + MOVER] == FINISHED
        work[there + STATUS] = SKIPPED if is_finished else OPEN
        if question.has_rewards and max(abs(work[there + GAINED]), abs(work[there + PAID])) >= MOST_LEAD // 2:
            run[FAULT] = TOO_MANY_POINTS
        if (
            question.has_horizon
            and work[at + BOUND] > work[there + BOUND] + 1
            and (not is_finished or work[there + LEAD] > 0)
            and not run[FAULT]
        ):
            run[FAULT], run[RESULT] = INCONSISTENT, child
        if is_finished and (score := side * _final_score(stack, question, there, depth + 1)) > best:
            best, run[CUT] = score, child
    return best


def _look_up(stack: Stack, question: Question, at: int, child: int, side: int, depth: int) -> int:
    """Skip a child if the table settles it. What the mover then gets by it; else `-INFINITY`."""
    score = settled_score(stack, question, at, child, depth)
    if score == INFINITY:
        return -INFINITY
    stack.work[child * FIELDS + STATUS], stack.run[CUT] = SKIPPED, child
    return side * score


def _most_promising(stack: Stack, node: int, side: int) -> int:
    """The open child that gains most, and among those the one with the best history. 0 if none is open."""
    work, history, at = stack.work, stack.history, node * FIELDS
    company = _COMPANY if is_marked(stack.nodes, node) else 0
    if company and _has_failed(stack, at):
        company = -company
    chosen, strongest = 0, -INFINITY
    for child in range(work[at + FIRST], work[at + END]):
        there = child * FIELDS
        promise = side * work[there + GAINED] * _POINT + _EXTRA_TURN * (
            work[there + MOVER] == work[at + MOVER]
        )
        promise += history[work[there + NAME]] + history[work[there + CHANGE]] + history[work[there + REPLY]]
        if company and is_marked(stack.nodes, child):
            promise += company
        if (work[there + STATUS] == OPEN) & (promise > strongest):
            chosen, strongest = child, promise
    return chosen


def _has_failed(stack: Stack, at: int) -> bool:
    """Whether some thread has searched a move here in vain."""
    for child in range(stack.work[at + FIRST], stack.work[at + END]):
        status = stack.work[child * FIELDS + STATUS]
        if status == TRIED or (status == SKIPPED and is_marked(stack.nodes, child)):
            return True
    return False


def _remember(stack: Stack, question: Question, node: int, score: int, depth: int) -> None:
    work, run, at = stack.work, stack.run, node * FIELDS
    known = _later(score - work[at + GAINED] * STEP, -depth * question.counts_plies)
    lower, upper = (known, INFINITY) if score >= question.threshold else (-INFINITY, known)
    total = NO_TOTAL if run[SHARED] == NO_TOTAL else run[SHARED] - work[at + PAID]
    remember(stack.nodes, node, lower, upper, total, run[VISITS] - work[at + BEGAN])


def _reward_cut(stack: Stack, above: int, node: int) -> None:
    """This move gains in history what the moves that were tried in vain before it lose."""
    work = stack.work
    for child in range(work[above + FIRST], work[above + END]):
        if work[child * FIELDS + STATUS] == TRIED and child != node:
            for field in (NAME, CHANGE, REPLY):
                _nudge(stack, work[child * FIELDS + field], -_SWING)
                _nudge(stack, work[node * FIELDS + field], _SWING)


def _nudge(stack: Stack, signature: int, swing: int) -> None:
    stack.history[signature] += (stack.priors[signature] + swing - stack.history[signature]) >> _FADING
