"""Null-window alpha-beta with a transposition table and the history heuristic, without recursion.

The same function runs interpreted and compiled. It asks whether the root scores at least a threshold, and is
fail-soft: the result bounds the score from the side that answers the question.

A score is seat 0's lead times `STEP`. In a game without rewards each move until the end brings it one nearer
to 0, so that a quick win is better than a slow one. With rewards it includes all that is scored on the way.
Nodes are rows of a stack: the children of each node on the path lie together, above it. `work` has `FIELDS`
numbers a row. The table's bounds are counted from their own node, and all other scores from the root.

No score passes a cap, so a threshold that is n short of the cap cuts every line off after n moves. Such a
search may go round cycles, and its bounds are true whatever the path. With a lower bound on the moves that a
lone player still needs, it is an iteration of IDA*.
"""

from typing import Any, Final

STEP: Final = 1 << 24
INFINITY: Final = 1 << 60
MOST_DEPTH: Final = 2_000_000
MOST_LEAD: Final = 1 << 30
HISTORY: Final = 1 << 16
NO_TOTAL: Final = -(1 << 31)

# `branch` fills these. `GAINED` and `PAID` are the lead and the total of the rewards since the root, and
# `LEAD` and `TOTAL` those of a finished node. `MOVE` is the move's place in the history table, and
# `BOUND` is what `moves_at_least` says of an unfinished node, or 0.
MOVER, LEAD, TOTAL, GAINED, PAID, MOVE, BOUND = range(7)
FIRST, END, BEST, STATUS, BEGAN = range(7, 12)
FIELDS: Final = 12
FINISHED: Final = -1
OPEN, TRIED, SKIPPED = range(3)

# The places in `run`, which carries a search from one call to the next. `SHARED` is what two players share
# from the root on, once an ending has shown it. `COUNTS_PLIES` is 0 in a game with rewards, and else 1.
# `HAS_HORIZON` is 1 where the threshold cuts every line off. `CUT` is the latest child to settle its parent.
THRESHOLD, CAP, DEPTH, VISITS, RESULT, SHARED, COUNTS_PLIES, HAS_HORIZON, CUT = range(9)
RUN_FIELDS: Final = 9
DONE, PAUSED, CYCLE, TOO_DEEP, TOTAL_VARIES, TOO_MANY_POINTS, NEEDS_PYTHON, INCONSISTENT = range(8)

# Each engine gives these their values.
branch: Any = None
"""`(nodes, work, node, first)` puts the children from row `first` on. Their end, or minus a verdict.

If there are none, it fills the node's own `LEAD` and `TOTAL`.
"""
recall: Any = None
"""`(nodes, node)` gives a lower and an upper bound on the score, and the total still to be paid."""
remember: Any = None
"""`(nodes, node, lower, upper, total, effort)` narrows those bounds."""
same: Any = None


def later(score: int, moves: int) -> int:
    """The same score, counted from `moves` earlier in the game."""
    return score - moves * ((score > 0) - (score < 0))


def shares(run: Any, total: int) -> bool:
    """Note the total of a whole play. False if an earlier one had another."""
    if run[SHARED] == NO_TOTAL:
        run[SHARED] = total
    return bool(run[SHARED] == total)


def advance(nodes: Any, work: Any, path: Any, history: Any, run: Any, until: int) -> int:
    """Go on until the question is answered, or `until` nodes have been opened. No score passes `run[CAP]`."""
    threshold, cap, has_horizon = run[THRESHOLD], run[CAP], run[HAS_HORIZON]
    while run[VISITS] < until:
        depth = run[DEPTH]
        node = path[depth]
        at = node * FIELDS
        # From here on, scores are seen from the mover's side.
        side = 1 if work[at + MOVER] == 0 else -1
        need = threshold if side == 1 else 1 - threshold
        best, plies = work[at + BEST], (depth + 1) * run[COUNTS_PLIES]
        if work[at + FIRST] == 0:
            first = work[path[depth - 1] * FIELDS + END] if depth else 1
            end = branch(nodes, work, node, first)
            if end < 0:
                return int(-end)
            work[at + FIRST], work[at + END], work[at + BEGAN] = first, end, run[VISITS]
            run[VISITS] += 1
            best = -INFINITY
            if end == first:
                best = side * (
                    later(work[at + LEAD] * STEP, depth * run[COUNTS_PLIES]) + work[at + GAINED] * STEP
                )
                if not shares(run, work[at + PAID] + work[at + TOTAL]):
                    return TOTAL_VARIES
            for child in range(first, end):
                there = child * FIELDS
                work[there + FIRST], work[there + STATUS] = 0, OPEN
                if max(abs(work[there + GAINED]), abs(work[there + PAID])) >= MOST_LEAD // 2:
                    return TOO_MANY_POINTS
                if (
                    has_horizon
                    and work[at + BOUND] > work[there + BOUND] + 1
                    and (work[there + MOVER] != FINISHED or work[there + LEAD] > 0)
                ):
                    run[RESULT] = child
                    return INCONSISTENT
                if work[there + MOVER] == FINISHED:
                    work[there + STATUS] = SKIPPED
                    score = side * (later(work[there + LEAD] * STEP, plies) + work[there + GAINED] * STEP)
                    if score > best:
                        best, run[CUT] = score, child
                    if not shares(run, work[there + PAID] + work[there + TOTAL]):
                        return TOTAL_VARIES

        # Children that the table settles are skipped. Of the rest, the one that gains most is tried first,
        # and among those the one with the best history.
        chosen, strongest = 0, -INFINITY
        for child in range(work[at + FIRST], work[at + END]):
            there = child * FIELDS
            if best >= need:
                break
            if work[there + STATUS] == OPEN:
                lower, upper, total = recall(nodes, child)
                if total != NO_TOTAL and not shares(run, work[there + PAID] + total):
                    return TOTAL_VARIES
                # A bound that leaps is not trusted until its node has been opened, which checks it.
                if has_horizon and 0 < work[there + BOUND] <= work[at + BOUND] + 1:
                    upper = min(upper, cap - work[there + BOUND])
                gained = work[there + GAINED] * STEP
                lower, upper = later(max(lower, -cap), plies) + gained, later(min(upper, cap), plies) + gained
                least, most = (lower, upper) if side == 1 else (-upper, -lower)
                promise = (side * work[there + GAINED] << 28) + history[work[there + MOVE]]
                if work[there + MOVER] == work[at + MOVER]:
                    promise += 1 << 30
                if least >= need or most < need:
                    work[there + STATUS] = SKIPPED
                    best, run[CUT] = max(best, least if least >= need else most), child
                elif promise > strongest:
                    chosen, strongest = child, promise

        if chosen and best < need:
            # Brent's check: one look back along the path finds any cycle that is gone round for long.
            mark = 1
            while 2 * mark <= depth + 1:
                mark *= 2
            if not has_horizon and same(nodes, chosen, path[mark - 1]):
                return CYCLE
            if depth == MOST_DEPTH:
                return TOO_DEEP
            work[at + BEST], work[chosen * FIELDS + STATUS] = best, TRIED
            path[depth + 1], run[DEPTH] = chosen, depth + 1
            continue

        score = side * best
        known = later(score - work[at + GAINED] * STEP, -depth * run[COUNTS_PLIES])
        lower, upper = (known, INFINITY) if score >= threshold else (-INFINITY, known)
        total = NO_TOTAL if run[SHARED] == NO_TOTAL else run[SHARED] - work[at + PAID]
        remember(nodes, node, lower, upper, total, run[VISITS] - work[at + BEGAN])
        if depth == 0:
            run[RESULT] = score
            return DONE
        run[DEPTH] = depth - 1
        above = path[depth - 1] * FIELDS
        side = 1 if work[above + MOVER] == 0 else -1
        work[above + BEST] = max(work[above + BEST], side * score)
        if (score >= threshold) == (side == 1):
            run[CUT] = node
            # This move gains in history what the moves that were tried in vain before it lose.
            for child in range(work[above + FIRST], work[above + END]):
                if work[child * FIELDS + STATUS] == TRIED and child != node:
                    history[work[child * FIELDS + MOVE]] -= 1
                    history[work[at + MOVE]] += 1
    return PAUSED
