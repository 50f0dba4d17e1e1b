from array import array
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate, chain, product

from gamesolve.graph.kahn import backward_order


def test_an_order_is_found_just_where_there_is_no_cycle_wherever_the_root_is():
    choices = [(), (0,), (1,), (2,), (0, 1), (0, 2), (1, 2), (1, 1)]
    for successors in product(choices, repeat=3):
        first_edge = array("q", accumulate(map(len, successors), initial=0))
        order = backward_order(first_edge, array("i", chain(*successors)))
        try:
            TopologicalSorter(dict(enumerate(successors))).prepare()
        except CycleError:
            assert order is None
        else:
            assert all(
                order.index(each) < order.index(node) for node in range(3) for each in successors[node]
            )
