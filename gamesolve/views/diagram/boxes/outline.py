"""Which states and moves a picture shows."""

from array import array
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import accumulate

from attrs import Factory, define, evolve, frozen

from gamesolve.graph.tarjan import strong_components
from gamesolve.results.positions import (
    afresh,
    move_of,
    representative,
    reward_of,
    rules_of,
    shown,
    stage_of,
    state_of,
)
from gamesolve.results.records import MoveValue
from gamesolve.results.solution import Solution
from gamesolve.results.unsolved import is_unsolved
from gamesolve.rules.blame import blaming
from gamesolve.rules.hooks import hook
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.protocol import CHANCE
from gamesolve.rules.seats import turns_with_seats
from gamesolve.views.diagram.framing import MOST_NODES, Framing, View, too_many_nodes
from gamesolve.views.diagram.move_order import moves_in_order
from gamesolve.views.diagram.strategy import strategist, strategy_moves

_READABLE_NODES, _READABLE_EDGES, _READABLE_WIDTH = 60, 130, 18
_READABLE_TANGLE = 40
"""How many more edges than nodes a picture may have, if it is cut short anyway."""
_NODES_TO_A_DEPTH, _EDGES_TO_A_DEPTH = 400, 1_000


@define(eq=False)
class BoxNode:
    number: int
    solution: Solution
    depth: int
    parent: "BoxNode | None" = None
    hidden: int = 0
    """How many of its moves are cut off."""
    is_settled: bool = False
    """In a tree of chance alone, the winner is sure here, and what follows is left out."""
    moves_so_far: str = ""
    """In a tree whose states are endings of the moves made, all those moves."""

    @property
    def name(self) -> str:
        return f"n{self.number}"


@define(eq=False)
class BoxEdge:
    """The moves from one node that lead to the same node, and score alike."""

    source: BoxNode
    target: BoxNode
    reward: Payoffs
    moves: list[MoveValue] = Factory(list)
    back: bool = False

    @property
    def best(self) -> bool:
        return any(move.rank == 0 for move in self.moves)


@frozen(eq=False)
class Outline:
    solution: Solution
    view: View
    seat: int | None
    """Whose strategy it is."""
    nodes: Sequence[BoxNode]
    edges: Sequence[BoxEdge]
    relative: bool
    """Some node stands for a state with either seat to move, so the picture speaks of the mover."""
    symmetric: bool
    """Some node stands for several symmetric states."""

    @property
    def is_tree(self) -> bool:
        return sum(not edge.back for edge in self.edges) == len(self.nodes) - 1


def outline_of(solution: Solution, framing: Framing) -> Outline:
    if framing.view == "strategy":
        # A strategy is one seat's, so there it matters who is to move.
        return _framed(solution, evolve(framing, seat=strategist(solution, framing.seat)), merge_seats=False)
    outline = _framed(solution, framing, merge_seats=solution.seats_alike)
    if outline.relative and is_unsolved(solution) and _names_seats(outline):
        return _framed(solution, framing, merge_seats=False)
    return outline


def _framed(solution: Solution, framing: Framing, *, merge_seats: bool) -> Outline:
    def grown(depth: int | None, most_nodes: int, most_edges: int | None = None) -> Outline:
        return _Growth(solution, evolve(framing, depth=depth), merge_seats, most_nodes, most_edges).outline()

    if framing.max_nodes is not None:
        outline = grown(framing.depth, min(framing.max_nodes, MOST_NODES))
        if framing.max_nodes > MOST_NODES == len(outline.nodes) and _shallowest_cut(outline) != framing.depth:
            raise too_many_nodes()
        return outline
    if framing.depth is not None:
        return grown(framing.depth, _NODES_TO_A_DEPTH, _EDGES_TO_A_DEPTH)
    outline = grown(None, _READABLE_NODES, _READABLE_EDGES)
    if (depth := _shallowest_cut(outline)) is None:
        return outline
    if depth == 0:
        return grown(1, 1 + _READABLE_WIDTH)
    # Whole layers only: a ragged one would suggest that its moves matter more than those left out.
    depth = next((each for each in range(1, depth) if not _is_readable(outline, each + 1)), depth)
    return grown(depth, _READABLE_NODES)


def _is_readable(outline: Outline, depth: int) -> bool:
    """Whether the picture, cut at this depth, is neither too wide nor too tangled."""
    nodes = [node for node in outline.nodes if node.depth <= depth]
    edges = sum(edge.source.depth < depth for edge in outline.edges)
    return (
        sum(node.depth == depth for node in nodes) <= _READABLE_WIDTH
        and edges - len(nodes) <= _READABLE_TANGLE
    )


def _shallowest_cut(outline: Outline) -> int | None:
    return next((node.depth for node in outline.nodes if node.hidden), None)


def _names_seats(outline: Outline) -> bool:
    """Whether an ending or a reward in the picture pays some seat by its number."""
    rules = rules_of(outline.solution)
    steps: list[tuple[BoxNode, object]] = [(node, None) for node in outline.nodes if node.solution.finished]
    steps += [(edge.source, move_of(edge.source.solution, edge.moves[0])) for edge in outline.edges]
    for node, move in steps:
        with blaming(node.solution.state):
            if not turns_with_seats(rules, state_of(node.solution), move):
                return True
    return False


class _Growth:
    """A breadth-first search that stops at a depth, or when the picture is full."""

    def __init__(
        self, solution: Solution, framing: Framing, merge_seats: bool, most_nodes: int, most_edges: int | None
    ) -> None:
        self.solution, self.framing = solution, framing
        self.most_nodes, self.most_edges = most_nodes, most_edges
        # The positions of a solved tree are known only by their lines of play.
        self.unrolled = framing.view == "tree" or bool(hook(solution.rules, "observe"))
        self.merge_seats = merge_seats
        self.relative = self.symmetric = self.full = False
        self.nodes: list[BoxNode] = []
        self.edges: list[BoxEdge] = []
        self.keys: list[Hashable] = []
        self.known: dict[Hashable, BoxNode] = {}

    def outline(self) -> Outline:
        self._add(self.solution, self._key(self.solution), None)
        for node in self.nodes:
            if not (node.is_settled or node.solution.finished):
                self._expand(node)
        if self.unrolled:
            _spell_out_runs(self.nodes, self.edges)
        else:
            _mark_back_edges(self.nodes, self.edges)
        view: View = "tree" if self.unrolled else self.framing.view or "graph"
        seat = self.framing.seat
        return Outline(self.solution, view, seat, self.nodes, self.edges, self.relative, self.symmetric)

    def _key(self, solution: Solution) -> Hashable:
        position = representative(solution)
        return (position.state,) if self.merge_seats else position

    def _add(self, solution: Solution, key: Hashable, parent: BoxNode | None) -> BoxNode:
        # In a tree one line of play leads to a node, so what it scored can count.
        solution = solution if self.unrolled else afresh(solution)
        node = BoxNode(len(self.nodes), solution, parent.depth + 1 if parent else 0, parent)
        if self.unrolled and parent and solution.to_move == CHANCE == self.solution.to_move:
            node.is_settled = self.solution.winner is None and solution.winner is not None
        self.nodes.append(node)
        self.keys.append(key)
        self.known[key] = node
        return node

    def _earlier(self, node: BoxNode | None, key: Hashable) -> BoxNode | None:
        """The node to which a move returns. In a tree, it is on the same line of play."""
        if not self.unrolled or key not in self.known:
            return self.known.get(key)
        while node and self.keys[node.number] != key:
            node = node.parent
        return node

    def _expand(self, node: BoxNode) -> None:
        here = node.solution
        if self.full or node.depth == self.framing.depth or here.moves is None:
            node.hidden = len(stage_of(here).moves)
            return
        seat = self.framing.seat
        edges: dict[Hashable, BoxEdge] = {}
        for move in moves_in_order(here) if seat is None else strategy_moves(here, seat):
            following, reward = here.after(move), reward_of(here, move)
            key = self._key(following)
            branch = (key, reward, move.label if self.unrolled and not rules_of(here).canonical else None)
            if branch not in edges:
                target = self._earlier(node, key)
                if len(self.edges) + len(edges) == self.most_edges or (
                    target is None and len(self.nodes) == self.most_nodes
                ):
                    node.hidden += 1
                    self.full = True
                    continue
                edges[branch] = BoxEdge(node, target or self._add(following, key, node), reward)
                edges[branch].back = self.unrolled and target is not None
            edges[branch].moves.append(move)
            self.relative |= edges[branch].target.solution.seat != following.seat
            self.symmetric |= state_of(edges[branch].target.solution) != state_of(following)
        self.edges += edges.values()


def _spell_out_runs(nodes: Sequence[BoxNode], edges: Sequence[BoxEdge]) -> None:
    """Where a state is the last few moves, a node that is reached by H and T must not seem to be just T."""
    for separator in ("", " "):
        lines = {nodes[0]: separator.join(nodes[0].solution.history or ())}
        for edge in (edge for edge in edges if not edge.back):
            lines[edge.target] = f"{lines[edge.source]}{separator}{edge.moves[0].label}".strip()
        if all(isinstance(n.solution.state, str) and lines[n].endswith(shown(n.solution)) for n in nodes[1:]):
            for node in nodes[1:]:
                node.moves_so_far = lines[node]
            return


def _mark_back_edges(nodes: Sequence[BoxNode], edges: Sequence[BoxEdge]) -> None:
    """Mark the edges that lie on a cycle and lead to an earlier node. The others form no cycle."""
    leaving = Counter(edge.source.number for edge in edges)
    first_edge = array("i", accumulate((leaving[node.number] for node in nodes), initial=0))
    component = strong_components(first_edge, array("i", (edge.target.number for edge in edges))).of_node
    for edge in edges:
        source, target = edge.source.number, edge.target.number
        edge.back = target <= source and bool(component[target] == component[source])
