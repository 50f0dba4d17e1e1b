"""Unrolling a game's rules into its tree. A seat remembers what it saw and did, and knows nothing else."""

from collections.abc import Hashable
from typing import Final

from gamesolve.collector import collector_paused
from gamesolve.errors import LimitError, RulesError, UnsupportedError
from gamesolve.graph.limits import check_memory
from gamesolve.graph.trees.forks import Fork, Forks
from gamesolve.graph.trees.size import estimated_nodes
from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.progress import report_progress
from gamesolve.rules.blame import blame, brief, line_text
from gamesolve.rules.lines import listed
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import FINISHED_NODE, Rulebook
from gamesolve.rules.state_size import MOST_GROWTH, GrowthLimit

MOST_TREE_NODES: Final = 2_000_000
LONGEST_PLAY: Final = 5_000
"""In moves. A written tree has no such limit, as it cannot be endless."""

_NODES_BETWEEN_CHECKS = 25_000
_SURELY_OVER = 2
_SMALLER = "Make the game smaller, or let `observe` and `moves` leave out what makes no difference"


def grow_tree(rules: Rulebook, most_nodes: int | None = None, root: Position | None = None) -> Tree:
    """The whole tree, by default from the start. Without `observe`, all see every move that is complete."""
    with collector_paused():
        return _Growth(rules, root or rules.start(), most_nodes).tree()


class _Growth:
    def __init__(self, rules: Rulebook, root: Position, most_nodes: int | None) -> None:
        self._forks, self._most_nodes = Forks(rules, root), most_nodes or MOST_TREE_NODES
        growth = max(MOST_GROWTH, most_nodes or 0)
        self._tree = Tree(rules, [[] for _ in range(rules.players)], [1] * rules.players)
        self._sets: dict[Hashable, InformationSet] = {}
        self._growth, self._deepest = GrowthLimit(root.state, growth), 0
        self._path: dict[Fork, int] = {}
        """The line of play that is being followed, with the node of each fork."""

    def tree(self) -> Tree:
        tree, path, open_fork = self._tree, self._path, self._forks.open
        children, next_check = tree.children, min(_NODES_BETWEEN_CHECKS, self._most_nodes)
        merging = self._forks.observe and not self._forks.written
        shared: dict[tuple[Fork, tuple[int, ...]], int] = {}
        waiting = [(self._forks.root, (0,) * tree.players, -1, 0)]
        while waiting:
            fork, sequences, parent, depth = waiting.pop()
            if len(path) > depth:
                self._retreat(depth)
            new = len(children)
            node = shared.setdefault((fork, sequences), new) if merging and fork.labels else new
            place = len(children[parent]) if parent >= 0 else 0
            if parent >= 0:
                children[parent].append(node)  # type: ignore[attr-defined]
            if fork in path:
                raise self._cycle(fork, parent, place)
            if node != new:
                tree.other_steps.setdefault(node, []).append((parent, place))
                continue
            if node == next_check:
                next_check = self._check_size(node)
            tree.parents.append(parent)
            tree.places.append(place)
            tree.sequences.append(sequences)
            was_open = bool(fork.labels)
            try:
                open_fork(fork)
            except Exception as error:
                blamed = blame(error, fork.position.state, tree.labels_to(node))
                raise blamed from blamed.__cause__
            if fork.mover == FINISHED_NODE:
                tree.forks.append(fork)
                tree.set_at.append(None)
                children.append(())
                continue
            if merging and not was_open:
                shared[fork, sequences] = node
            path[fork] = node
            children.append([])
            if depth > self._deepest:
                self._check_length(fork, depth)
            waiting += self._branches(fork, node, depth + 1)
        self._retreat(0)
        tree.order.reverse()
        for fork in self._forks.known.values() if tree.rules.findings.has_gain else ():
            # The gain may have been met after the first dead end.
            fork.payoffs = tuple(fork.payoffs)
        tree.states = len({position.state for position in self._forks.known})
        return tree

    def _branches(self, fork: Fork, node: int, depth: int) -> list[tuple[Fork, tuple[int, ...], int, int]]:
        """Record a node's fork and set, and give its children, last first."""
        tree, seat, sequences = self._tree, fork.mover, self._tree.sequences[node]
        own = self._set_of(fork, node) if seat >= 0 else None
        if own and own.labels is not fork.labels:
            if set(own.labels) != set(fork.labels):
                raise self._unlike_moves(own, fork, node)
            fork = fork.reordered(own.labels)
        tree.forks.append(fork)
        tree.set_at.append(own)
        if own is None:
            return [(each, sequences, node, depth) for each in reversed(fork.following)]
        before, after = sequences[:seat], sequences[seat + 1 :]
        return [
            (each, (*before, sequence, *after), node, depth)
            for sequence, each in enumerate(fork.following, own.first)
        ][::-1]

    def _set_of(self, fork: Fork, node: int) -> InformationSet:
        tree, seat, written = self._tree, fork.mover, self._forks.written
        past, seen = tree.sequences[node][seat], fork.seen
        if not self._forks.observe:
            seen = node
            for _ in fork.chosen:
                seen = tree.parents[seen]
        key = (seat, seen) if written else (seat, past, seen)
        if own := self._sets.get(key):
            if own.parent != past and not tree.forgetting:
                tree.forgetting = own.members[0], node
            own.members.append(node)
            return own
        number = written[fork.position.state].number if written else len(tree.sets[seat]) + 1
        own = InformationSet(seat, number, seen, fork.labels, past, tree.sequence_counts[seat], [node])
        self._sets[key] = own
        tree.sets[seat].append(own)
        tree.sequence_counts[seat] += len(fork.labels)
        return own

    def _retreat(self, depth: int) -> None:
        tree = self._tree
        while len(self._path) > depth:
            node = self._path.popitem()[1]
            tree.order.append(node)
            tree.last_below[node] = len(tree.forks) - 1

    def _check_size(self, nodes: int) -> int:
        """Stop if the tree is too large, or is bound to be. Gives the count at which to check again."""
        size = None
        if nodes >= self._most_nodes:
            size = "more"
        elif nodes == _NODES_BETWEEN_CHECKS and not self._tree.other_steps and not self._forks.written:
            estimate = estimated_nodes(self._forks, _SURELY_OVER * self._most_nodes)
            size = "far more, to judge by a sample" if estimate > _SURELY_OVER * self._most_nodes else None
        if size:
            raise LimitError(
                f"A game tree may have {self._most_nodes:,} nodes, which is the limit, and this one has "
                f"{size}. {_SMALLER}; or raise --max-states."
            )
        check_memory(nodes)
        report_progress("Growing the tree", nodes)
        return min(nodes + _NODES_BETWEEN_CHECKS, self._most_nodes)

    def _check_length(self, fork: Fork, depth: int) -> None:
        self._deepest = depth
        if self._forks.written:
            return
        self._growth.check(self._growth.measure(fork.position.state))
        if depth % LONGEST_PLAY == 0 and sum(each.ends_move for each in self._path) >= LONGEST_PLAY:
            raise LimitError(
                f"One line of play is still going after {LONGEST_PLAY:,} moves, which is the limit in a "
                f"game tree, at the state {brief(fork.position.state, 80)}. Make `outcome` end it."
            )

    def _cycle(self, fork: Fork, parent: int, place: int) -> UnsupportedError:
        tree = self._tree
        steps = [*tree.steps_to(parent), (parent, place)]
        return UnsupportedError(
            f"Play can go round in a cycle, so the game has no finite tree: the state "
            f"{brief(fork.position.state)} comes {line_text(tree.labels_to(self._path[fork]))}, and again "
            f"{line_text(tree.labels_along(steps))}. Count the moves in the state, and end play at a limit."
        )

    def _unlike_moves(self, own: InformationSet, fork: Fork, node: int) -> RulesError:
        tree, earlier = self._tree, own.members[0]
        where = [line_text(tree.labels_to(each)) for each in (earlier, node)]
        if written := self._forks.written:
            return RulesError(
                f"Two nodes are in the information set {written[fork.position.state].name!r}, but have "
                f"different moves: {listed(own.labels)} {where[0]}; and {listed(fork.labels)} {where[1]}."
            )
        same_moves = list(tree.forks[earlier].moves) == list(fork.moves)
        return RulesError(
            f"Seat {own.seat} cannot tell two states apart, as it sees {brief(own.seen)} at both and "
            f"remembers the same, yet they offer different moves. The state "
            f"{brief(tree.forks[earlier].position.state)}, {where[0]}, offers {listed(own.labels)}. The "
            f"state {brief(fork.position.state)}, {where[1]}, offers {listed(fork.labels)}. "
            + (
                "Let `label` use only what the seat can see."
                if same_moves
                else "Offer the same moves at both, or let `observe` show the difference."
            )
        )
