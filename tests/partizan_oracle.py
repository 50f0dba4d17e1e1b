"""Games as bare trees, with every notion taken straight from its definition.

A tree is a pair of tuples: Left's options and Right's.
"""

from functools import cache

from hypothesis import strategies as st

from gamesolve import GameValue

ZERO = ((), ())


def integer(n):
    return ZERO if n == 0 else ((integer(n - 1),), ()) if n > 0 else ((), (integer(n + 1),))


def _grown(leaves, least, size):
    def pairs(inner):
        return st.tuples(*[st.lists(inner, min_size=least, max_size=3).map(tuple)] * 2)

    return st.recursive(leaves, pairs, max_leaves=size)


trees = _grown(st.integers(-2, 2).map(integer), 0, 10) | _grown(st.integers(-3, 3).map(integer), 1, 12)
all_small_trees = _grown(st.just(ZERO), 1, 16)


@cache
def at_most(g, h):
    return not any(at_most(h, left) for left in g[0]) and not any(at_most(right, g) for right in h[1])


def equal(g, h):
    return at_most(g, h) and at_most(h, g)


@cache
def plus(g, h):
    return tuple((*(plus(each, h) for each in g[s]), *(plus(g, each) for each in h[s])) for s in (0, 1))


def is_canonical(g):
    left, right = g
    dominated = any(at_most(a, b) for side in g for a in side for b in side if a is not b)
    reversible = any(at_most(reply, g) for each in left for reply in each[1]) or any(
        at_most(g, reply) for each in right for reply in each[0]
    )
    return not dominated and not reversible and all(map(is_canonical, (*left, *right)))


@cache
def value_of(g):
    return GameValue.from_options(map(value_of, g[0]), map(value_of, g[1]))


@cache
def tree_of(value):
    return tuple(map(tree_of, value.left_options)), tuple(map(tree_of, value.right_options))


values = trees.map(value_of)
