"""Null-window alpha-beta without recursion. The same function runs interpreted and compiled.

A score is seat 0's lead times `STEP`, brought one nearer to 0 by each move until the end. Nodes are rows of
a stack: the children of each node on the path lie together, above it. `work` has `FIELDS` numbers a row.
"""

from typing import Any, Final

STEP: Final = 1 << 24
INFINITY: Final = 1 << 60
MOST_DEPTH: Final = 2_000_000
MOST_LEAD: Final = 1 << 30
HABITS: Final = 1 << 16

MOVER, LEAD, HABIT, FIRST, END, BEST, STATUS, BEGAN = range(8)
FIELDS: Final = 8
FINISHED: Final = -1
OPEN, TRIED, SKIPPED = range(3)

# The places in `run`, which carries a search from one call to the next.
THRESHOLD, CAP, DEPTH, VISITS, RESULT = range(5)
DONE, PAUSED, CYCLE, TOO_DEEP, UNFIT = range(5)

# Each engine gives these their values.
branch: Any = None
"""`(nodes, work, node, first)` puts the children from row `first` on. Their end, or minus a verdict."""
recall: Any = None
"""`(table, nodes, node)` gives a lower and an upper bound on the score, counted from that node."""
remember: Any = None
"""`(table, nodes, node, lower, upper, effort)` narrows those bounds."""
same: Any = None
PLAYERS: int = 0


def later(score: int, moves: int) -> int:
    """The same score, counted from `moves` earlier in the game."""
    return score - moves * ((score > 0) - (score < 0))


def advance(nodes: Any, work: Any, path: Any, table: Any, habits: Any, run: Any, until: int) -> int:
    """Go on asking whether the root scores at least the threshold, until `until` nodes have been opened.

    The result bounds the score from the side that answers the question. No score passes `run[CAP]`.
    """
    threshold, cap = run[THRESHOLD], run[CAP]
    while run[VISITS] < until:
        depth = run[DEPTH]
        node = path[depth]
        at = node * FIELDS
        side = 1 if work[at + MOVER] == 0 else -1
        need = threshold if side == 1 else 1 - threshold
        best = work[at + BEST]
        if work[at + FIRST] == 0:
            first = work[path[depth - 1] * FIELDS + END] if depth else 1
            end = branch(nodes, work, node, first)
            if end < 0:
                return int(-end)
            work[at + FIRST], work[at + END], work[at + BEGAN] = first, end, run[VISITS]
            run[VISITS] += 1
            best = -INFINITY if end > first else later(-PLAYERS * STEP, depth)
            for child in range(first, end):
                there = child * FIELDS
                work[there + FIRST], work[there + STATUS] = 0, OPEN
                if work[there + MOVER] == FINISHED:
                    work[there + STATUS] = SKIPPED
                    best = max(best, side * later(work[there + LEAD] * STEP, depth + 1))

        chosen, strongest = 0, -INFINITY
        for child in range(work[at + FIRST], work[at + END]):
            there = child * FIELDS
            if best >= need:
                break
            if work[there + STATUS] == OPEN:
                lower, upper = recall(table, nodes, child)
                lower, upper = later(max(lower, -cap), depth + 1), later(min(upper, cap), depth + 1)
                least, most = (lower, upper) if side == 1 else (-upper, -lower)
                if least >= need or most < need:
                    work[there + STATUS] = SKIPPED
                    best = max(best, least if least >= need else most)
                elif habits[work[there + HABIT]] > strongest:
                    chosen, strongest = child, habits[work[there + HABIT]]

        if chosen and best < need:
            # Brent's check: one look back along the path finds any cycle that is gone round for long.
            mark = 1
            while 2 * mark <= depth + 1:
                mark *= 2
            if same(nodes, chosen, path[mark - 1]):
                return CYCLE
            if depth == MOST_DEPTH:
                return TOO_DEEP
            work[at + BEST], work[chosen * FIELDS + STATUS] = best, TRIED
            path[depth + 1], run[DEPTH] = chosen, depth + 1
            continue

        score = side * best
        known = later(score, -depth)
        lower, upper = (known, INFINITY) if score >= threshold else (-INFINITY, known)
        remember(table, nodes, node, lower, upper, run[VISITS] - work[at + BEGAN])
        if depth == 0:
            run[RESULT] = score
            return DONE
        run[DEPTH] = depth - 1
        above = path[depth - 1] * FIELDS
        side = 1 if work[above + MOVER] == 0 else -1
        work[above + BEST] = max(work[above + BEST], side * score)
        if (score >= threshold) == (side == 1):
            # The history heuristic: this move gains what the moves that were tried in vain before it lose.
            for child in range(work[above + FIRST], work[above + END]):
                if work[child * FIELDS + STATUS] == TRIED and child != node:
                    habits[work[child * FIELDS + HABIT]] -= 1
                    habits[work[at + HABIT]] += 1
    return PAUSED
