"""A game tree as a diagram, with a dashed line through each information set."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final

from attrs import define

from gamesolve.errors import LimitError
from gamesolve.graph.trees.names import sight
from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.plugins import name_of
from gamesolve.results.records import Figure
from gamesolve.results.seats import name_of_seat
from gamesolve.results.solution import Solution
from gamesolve.results.tree_positions import figures_of, tree_of, worths_at
from gamesolve.rules.blame import blaming
from gamesolve.rules.numbers import Number
from gamesolve.rules.rulebook import check_seat
from gamesolve.rules.written_tree import title_of
from gamesolve.views.diagram.annotations import SEAT_COLOURS, Tone, short_figure
from gamesolve.views.diagram.captions import circumstances, game_title
from gamesolve.views.diagram.framing import MOST_NODES, Framing
from gamesolve.views.diagram.legend import Entry, glyph, heading, stroke, swatch
from gamesolve.views.diagram.markup import FAINT_INK, INK, bold, cell, escaped, font, table, wrapped
from gamesolve.views.diagram.rendering import Diagram
from gamesolve.views.diagram.style import blank_diagram
from gamesolve.views.headline import headline
from gamesolve.views.words import counted, joined

_READABLE_NODES: Final = 130
_NODES_TO_A_DEPTH: Final = 400
_WIDEST_DOWNWARD: Final = 12


@define(eq=False)
class _Drawn:
    """A node of the picture. Lines of play that share a node of the tree are drawn apart."""

    number: int
    node: int
    depth: int
    scored: Sequence[Number]
    weight: Number
    parent: "_Drawn | None" = None
    place: int = 0
    cut_off: int = 0


def solved_tree_diagram(
    solution: Solution, framing: Framing, title: str | None
) -> tuple[Diagram, int | None]:
    """The diagram of the first equilibrium, and how many nodes it stops at if cut short unasked."""
    picture = _Picture(tree_of(solution)[0].tree, solution, framing)
    subtitle = [*circumstances(solution), headline(solution, advice=False)]
    return picture.diagram(game_title(solution) if title is None else title, subtitle), picture.stopped_at


def unsolved_tree_diagram(
    tree: Tree, labels: Sequence[str], framing: Framing, title: str | None
) -> tuple[Diagram, int | None]:
    """The same for a tree that lacks perfect recall, from where some moves lead."""
    picture = _Picture(tree, None, framing, labels)
    subtitle = ["The game lacks perfect recall, so it is drawn with no solution."]
    own_title = title_of(tree.rules.game) or name_of(tree.rules.game)
    return picture.diagram(own_title if title is None else title, subtitle), picture.stopped_at


class _Picture:
    def __init__(
        self, tree: Tree, solution: Solution | None, framing: Framing, labels: Sequence[str] = ()
    ) -> None:
        self._tree, self._solution, self._framing = tree, solution, framing
        self._seat = (framing.seat or 0) if framing.view == "strategy" and solution else None
        check_seat(self._seat or 0, tree.players)
        with blaming(tree.forks[0].position.state):
            self._names = [name_of_seat(tree.rules.game, tree.players, seat) for seat in range(tree.players)]
        root = _Drawn(0, 0, 0, tree.rules.nothing, 1)
        for label in (solution.history or ()) if solution else labels:
            target = tree.after(root.node, label)
            moves = [steps for steps, end in tree.whole_moves(root.node) if end == target]
            for _, place in next(steps for steps in moves if tree.labels_along(steps) == [label]):
                root = self._child(root, place, 0)
        root.depth, root.parent = 0, None
        self.stopped_at: int | None = None
        self._worths: dict[InformationSet, list[Figure]] = {}
        self._nodes = self._grown(root)

    def diagram(self, title: str, subtitle: Sequence[str]) -> Diagram:
        nodes, tree = self._nodes, self._tree
        groups: defaultdict[InformationSet, list[_Drawn]] = defaultdict(list)
        for drawn in nodes:
            if own := tree.set_at[drawn.node]:
                groups[own].append(drawn)
        linked = {own: members for own, members in groups.items() if len(members) > 1}
        diagram = blank_diagram(
            heading(title, "\n".join(subtitle), self._legend(bool(linked)), self._remarks())
        )
        tips = len(nodes) - len({drawn.parent for drawn in nodes[1:]})
        diagram.graph_attr.update(nodesep="0.3", ranksep="0.35", ordering="out")
        if tips > _WIDEST_DOWNWARD:
            diagram.graph_attr.update(rankdir="LR", nodesep="0.12")
        diagram.node_attr.update(margin="0.09,0.05", width="0.3", height="0.25")
        for drawn in nodes:
            diagram.node(f"n{drawn.number}", **self._node_style(drawn))
        for drawn in nodes[1:]:
            assert drawn.parent
            diagram.edge(f"n{drawn.parent.number}", f"n{drawn.number}", **self._edge_style(drawn))
        for own, members in linked.items():
            link = {"style": "dashed", "dir": "none", "constraint": "false", "penwidth": "1.4", "weight": "0"}
            for first, second in pairwise(members):
                diagram.edge(f"n{first.number}", f"n{second.number}", color=_colour(own.seat), **link)
        return diagram

    def _grown(self, root: _Drawn) -> list[_Drawn]:
        """Layer by layer. Unless a number of nodes was asked for, a layer is drawn whole or not at all."""
        tree, framing, nodes, layer = self._tree, self._framing, [root], [root]
        most = min(
            framing.max_nodes or (_READABLE_NODES if framing.depth is None else _NODES_TO_A_DEPTH), MOST_NODES
        )
        while layer:
            branches = [
                (drawn, place)
                for drawn in layer
                if drawn.depth != framing.depth
                for place in self._places(drawn)
            ]
            if len(nodes) + len(branches) > most:
                if (framing.max_nodes or 0) > MOST_NODES:
                    raise LimitError(
                        f"A diagram has at most {MOST_NODES:,} nodes. Lower --max-nodes, or narrow the "
                        "picture with --depth or --after."
                    )
                branches = branches[: most - len(nodes)] if framing.max_nodes or len(nodes) == 1 else []
                self.stopped_at = None if framing.max_nodes else len(nodes) + len(branches)
            for drawn in layer:
                drawn.cut_off = len(self._places(drawn)) if tree.children[drawn.node] else 0
            layer = [self._child(drawn, place, len(nodes) + at) for at, (drawn, place) in enumerate(branches)]
            for drawn, _ in branches:
                drawn.cut_off -= 1
            nodes += layer
        return nodes

    def _places(self, drawn: _Drawn) -> list[int]:
        places = range(len(self._tree.children[drawn.node]))
        if self._tree.forks[drawn.node].mover != self._seat:
            return list(places)
        return [place for place in places if self._chance(drawn.node, place)]

    def _child(self, drawn: _Drawn, place: int, number: int) -> _Drawn:
        fork, scored, weight = self._tree.forks[drawn.node], drawn.scored, drawn.weight
        if fork.rewards:
            scored = [a + weight * b for a, b in zip(scored, fork.rewards[place], strict=True)]
        if fork.ends_move:
            weight *= self._tree.rules.discount
        child = self._tree.children[drawn.node][place]
        return _Drawn(number, child, drawn.depth + fork.ends_move, scored, weight, drawn, place)

    def _chance(self, node: int, place: int) -> Number | None:
        if chances := self._tree.forks[node].chances:
            return chances[place]  # type: ignore[no-any-return]
        if not self._solution:
            return None
        return figures_of(self._solution, [tree_of(self._solution)[0].outlooks[0].chances(node)[place]])[0]

    def _node_style(self, drawn: _Drawn) -> dict[str, str]:
        fork, own = self._tree.forks[drawn.node], self._tree.set_at[drawn.node]
        if not fork.labels:
            totals = (a + drawn.weight * b for a, b in zip(drawn.scored, fork.payoffs, strict=True))
            text = escaped(wrapped(", ".join(map(short_figure, totals))))
            return {"label": f"<{bold(text)}>", "shape": "plaintext", "fontsize": "13", "margin": "0.04,0.02"}
        rows = [
            bold(escaped(wrapped(self._names[own.seat].removeprefix("the ")))) if own else escaped("chance")
        ]
        if own and len(own.members) > 1:
            rows.append(font(escaped(wrapped(sight(self._tree, own), 26, 26)), size=10))
        if drawn.cut_off:
            rows.append(font(escaped(f"… {counted(drawn.cut_off, 'move')}"), size=10))
        return {
            "label": f"<{table([cell(row)] for row in rows)}>",
            "shape": "box" if own else "ellipse",
            "style": "filled" + ",rounded" * bool(own) + ",dashed" * bool(drawn.cut_off),
            "fillcolor": _fill(own.seat) if own else "white",
            "fontsize": "12",
        }

    def _edge_style(self, drawn: _Drawn) -> dict[str, str]:
        assert drawn.parent
        fork, chance = self._tree.forks[drawn.parent.node], self._chance(drawn.parent.node, drawn.place)
        text = wrapped(fork.labels[drawn.place], 24, 24)
        # What floats leave of a move that is dying out is not worth showing.
        played = chance is not None and chance > (1e-4 if isinstance(chance, float) else 0)
        if chance is not None and (fork.chances or (played and chance != 1)):
            text += f" ({short_figure(chance, 9)})"
        label = escaped("\n".join(f" {line} " for line in text.split("\n")))
        if fork.chances or chance is None:
            return {"label": f"<{label}>", "color": FAINT_INK, "fontcolor": INK}
        if played:
            return {"label": f"<{bold(label)}>", "color": INK, "fontcolor": INK, "penwidth": "2.4"}
        if self._is_as_good(drawn):
            return {"label": f"<{bold(label)}>", "color": INK, "fontcolor": INK, "penwidth": "1"}
        return {"label": f"<{label}>"}

    def _is_as_good(self, drawn: _Drawn) -> bool:
        """Whether the move into a node is not played, though its mover could expect no more of another."""
        own = drawn.parent and self._tree.set_at[drawn.parent.node]
        if not own or not self._solution or self._chance(own.members[0], drawn.place):
            return False
        if own not in self._worths:
            self._worths[own] = worths_at(self._solution, own)
        return self._worths[own][drawn.place] == max(self._worths[own])

    def _legend(self, linked: bool) -> list[list[Entry]]:
        movers = sorted({self._tree.forks[drawn.node].mover for drawn in self._nodes})
        shapes = [
            (swatch(_fill(seat), style="ROUNDED"), f"{self._names[seat][:40]} chooses")
            for seat in movers
            if seat >= 0
        ]
        shapes += [(glyph("○"), "chance moves")] * any(self._tree.forks[d.node].chances for d in self._nodes)
        shapes += [(swatch(style="DASHED"), "… cut off")] * any(drawn.cut_off for drawn in self._nodes)
        lines = [(stroke(INK, 3), "played")] * bool(self._solution and movers[-1] >= 0)
        lines += [(stroke(INK, 1), "just as good")] * any(map(self._is_as_good, self._nodes))
        lines += [(stroke(FAINT_INK, 1, dashed=True), "the player cannot tell these apart")] * linked
        return [shapes, lines]

    def _remarks(self) -> Iterator[str]:
        solution, tree = self._solution, self._tree
        if tree.players > 1:
            yield f"Payoffs are to {joined(self._names)}, in that order."
        if tree.rules.reward or tree.rules.discount != 1:
            yield "They are totals for the whole line of play."
        if solution and len(found := tree_of(solution)[0].equilibria) > 1:
            payoffs = joined(map(short_figure, figures_of(solution, found[0].value)))
            kind = "is subgame-perfect and " * found[0].subgame_perfect
            yield f"The equilibrium shown is the first of {len(found):,}: it {kind}pays {payoffs}."
        if self._seat is not None:
            yield f"Only the moves that {self._names[self._seat]} plays are drawn, with every reply."
        if any(tree.forks[drawn.node].chosen for drawn in self._nodes):
            yield "Moves made at once are drawn in turn."
        if solution and not solution.exact:
            yield "The figures are not exact."


def _colour(seat: int) -> str:
    return SEAT_COLOURS[seat % len(SEAT_COLOURS)]


def _fill(seat: int) -> str:
    return Tone(_colour(seat), 0.2, "").fill
