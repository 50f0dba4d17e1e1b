"""The backward sweep: each layer's scores from those of its children."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count

from attrs import evolve

from gamesolve.crossovers import SHARDS_AT_ONCE_IN_FILES, SHARDS_AT_ONCE_IN_MEMORY
from gamesolve.graph.explorer import Explorer
from gamesolve.graph.whose_turn import NODES_LOOKED_AT, says_whose_turn
from gamesolve.progress import report_progress
from gamesolve.rules.lines import Line
from gamesolve.solvers.layers import tasks
from gamesolve.solvers.layers.layer import Layer, ScoreFormat
from gamesolve.solvers.layers.store import Block, BlockRows
from gamesolve.solvers.layers.tasks import Backup, Job, NotLayered, Request, Workers
from gamesolve.solvers.levels import Levels, Points

Responses = list[list[BlockRows]]
"""For each shard that asked, the scores of its children in one tier or more, in the order asked."""


class BackwardSweep:
    """A layer whose moves all leave it takes one pass. Any other is passed over until nothing changes."""

    def __init__(self, job: Job, workers: Workers, line: Line, layers: Sequence[Layer]) -> None:
        self._job, self._workers, self._layers = job, workers, {layer.tier: layer for layer in layers}
        self._states, self._names = sum(layer.states for layer in layers), count()
        players, endings = job.expander.rules.players, {each for layer in layers for each in layer.endings}
        most_moves, with_inner_moves = (
            max(layer.most_moves for layer in layers),
            list(filter(_has_inner_moves, layers)),
        )
        longest = players * self._states + 1 if with_inner_moves else len(layers)
        rewards = {each for layer in layers for each in layer.rewards}
        scored = any(map(any, rewards))
        levels = Points.of(endings, rewards, longest) if scored else Levels.of(endings, players)
        if levels is None or (not scored and players == 2 and len(set(map(sum, endings))) > 1):
            raise NotLayered
        self.scoring = ScoreFormat(levels=levels, shift=longest.bit_length(), most_grundy=None)
        if self.scoring.dtype is None:
            raise NotLayered
        self._cyclic = any(map(self._has_cycle, with_inner_moves))
        if self._cyclic:
            if isinstance(levels, Points):
                raise NotLayered
            share = Fraction(levels.total or 0, 2) if most_moves > 1 else 0
            self.scoring = evolve(self.scoring, endless=(share,) * players)
        elif job.expander.merged and endings == {(-1, 1)} and not scored and _is_impartial(job, line):
            self.scoring = evolve(self.scoring, most_grundy=most_moves)

    def __iter__(self) -> Iterator[Layer]:
        """Each layer that had no scores, now with them, from the last to the first."""
        done = 0
        for layer in reversed(list(self._layers.values())):
            if not layer.scores:
                step = self._shards_at_once(layer)
                scores: list[Block] = []
                for first in range(0, len(layer.keys), step):
                    scores += self._scores(layer, layer.keys[first : first + step])
                    report_progress(
                        "Solving states", done + layer.states * len(scores) // len(layer.keys), self._states
                    )
                self._layers[layer.tier] = evolve(layer, scores=tuple(scores))
                yield self._layers[layer.tier]
            done += layer.states

    def _shards_at_once(self, layer: Layer) -> int:
        """A quarter of a layer bounds the requests in flight, but each step reads all that it leads to."""
        if _has_inner_moves(layer):
            return len(layer.keys)
        each = SHARDS_AT_ONCE_IN_MEMORY if self._job.exchange.budget else SHARDS_AT_ONCE_IN_FILES
        return max(len(layer.keys) // 4, each * self._workers.count)

    def _scores(self, layer: Layer, shards: Sequence[Block]) -> list[Block]:
        asked = self._requests(shards)
        names = [block.name.removesuffix(".keys") + ".scores" for block in shards]
        later = self._responses(asked, [self._layers[tier] for tier in layer.reaches if tier != layer.tier])
        if _has_inner_moves(layer):
            scores = self._initial_scores(layer)
            # Ties wait until wins are settled: one that proved false could be passed round a cycle for ever.
            for backup in (Backup.NO_TIES, Backup.QUICKEST_TIE) if self._cyclic else (Backup.FIRST_TIE,):
                scores = self._fixed_point(layer, asked, later, scores, backup)
            scores = tasks.renamed(self._job, self._workers, scores, names)
        else:
            self._drop([each.children.block for each in asked])
            backup = Backup.QUICKEST_TIE if self._cyclic else Backup.FIRST_TIE
            calls = [(*call, self.scoring, backup) for call in zip(names, asked, later, strict=True)]
            scores = [block for block, _ in self._workers.run(tasks.back_up, calls)]
        self._drop_messages(asked, later)
        return scores

    def _has_cycle(self, layer: Layer) -> bool:
        asked = self._requests(layer.keys)
        scores = self._fixed_point(
            layer, asked, [[] for _ in asked], self._initial_scores(layer), Backup.CAN_GO_ON
        )
        found = any(list(self._workers.run(tasks.has_any, [(block,) for block in scores])))
        self._drop(scores)
        self._drop_messages(asked, [])
        return found

    def _fixed_point(
        self, layer: Layer, asked: list[Request], later: Responses, scores: list[Block], backup: Backup
    ) -> list[Block]:
        """Back the layer up from its own scores and the `later` tiers' until a pass changes nothing."""
        changed = True
        while changed:
            own = self._responses(asked, [evolve(layer, scores=tuple(scores))])
            calls = [
                (self._name(), request, first + rest, self.scoring, backup, before)
                for request, first, rest, before in zip(asked, own, later, scores, strict=True)
            ]
            backed_up = list(self._workers.run(tasks.back_up, calls))
            self._drop(scores)
            self._drop_messages([], own)
            scores, changed = [block for block, _ in backed_up], any(differs for _, differs in backed_up)
        return scores

    def _initial_scores(self, layer: Layer) -> list[Block]:
        calls = [(self._name(), block.shape[0], self.scoring) for block in layer.keys]
        return list(self._workers.run(tasks.initial_scores, calls))

    def _requests(self, shards: Sequence[Block]) -> list[Request]:
        return list(
            self._workers.run(tasks.request, [(self._name(), block, self.scoring) for block in shards])
        )

    def _responses(self, asked: list[Request], layers: Sequence[Layer]) -> Responses:
        calls: list[tuple[object, ...]] = []
        spans = defaultdict(list)
        for layer in layers:
            askers = [number for number, each in enumerate(asked) if layer.tier in each.children.starts]
            for shard, (keys, scores) in enumerate(zip(layer.keys, layer.scores, strict=True)):
                pieces = [
                    asked[number].children.piece(layer.tier, shard, len(layer.keys)) for number in askers
                ]
                row = 0
                for number, piece in zip(askers, pieces, strict=True):
                    if piece.stop > piece.start:
                        spans[number].append((len(calls), row, row := row + piece.stop - piece.start))
                if row:
                    calls.append((self._name(), keys, scores, pieces))
        blocks = list(self._workers.run(tasks.respond, calls))
        return [
            [BlockRows(blocks[call], start, stop) for call, start, stop in spans[n]]
            for n in range(len(asked))
        ]

    def _name(self) -> str:
        return f"exchange-{next(self._names)}"

    def _drop_messages(self, asked: list[Request], responses: Responses) -> None:
        self._drop([block for each in asked for block in (each.children.block, *each.parents)])
        self._drop(list({piece.block for pieces in responses for piece in pieces}))

    def _drop(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            self._job.exchange.drop(block)


def _is_impartial(job: Job, line: Line) -> bool:
    """Layers hold no edges, so the first few are listed again."""
    explorer = Explorer(job.expander.rules, line, merge=True, max_states=None)
    explorer.run(lambda graph: len(graph) >= NODES_LOOKED_AT)
    return not says_whose_turn(explorer.graph)


def _has_inner_moves(layer: Layer) -> bool:
    """Whether some move stays in the tier."""
    return layer.tier in layer.reaches
