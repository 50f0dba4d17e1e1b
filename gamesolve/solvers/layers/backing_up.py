"""The backward sweep: each layer's scores from those of its children."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count

from attrs import evolve

from gamesolve.progress import report_progress
from gamesolve.solvers.layers import tasks
from gamesolve.solvers.layers.layer import Layer, ScoreFormat
from gamesolve.solvers.layers.store import Block, BlockRows
from gamesolve.solvers.layers.tasks import Job, NotLayered, Questions, Rule, Workers
from gamesolve.solvers.levels import Levels, Points

Replies = list[list[BlockRows]]
"""For each shard that asked, the scores of its children in one tier or more, in the order asked."""


class BackingUp:
    """A layer whose moves all leave it takes one pass. Any other is passed over until nothing changes."""

    def __init__(self, job: Job, workers: Workers, layers: Sequence[Layer]) -> None:
        self._job, self._workers, self._layers = job, workers, {layer.tier: layer for layer in layers}
        self._states, self._names = sum(layer.states for layer in layers), count()
        players, endings = job.expander.rules.players, {each for layer in layers for each in layer.endings}
        most_moves, inward = max(layer.most_moves for layer in layers), list(filter(_leads_inward, layers))
        longest = players * self._states + 1 if inward else len(layers)
        rewards = {each for layer in layers for each in layer.rewards}
        scored = any(map(any, rewards))
        levels = Points.of(endings, rewards, longest) if scored else Levels.of(endings, players)
        if levels is None or (not scored and players == 2 and len(set(map(sum, endings))) > 1):
            raise NotLayered
        self.scoring = ScoreFormat(levels=levels, shift=longest.bit_length(), most_grundy=None)
        if self.scoring.dtype is None:
            raise NotLayered
        self._cyclic = any(map(self._has_cycle, inward))
        if self._cyclic:
            if isinstance(levels, Points):
                raise NotLayered
            share = Fraction(levels.total or 0, 2) if most_moves > 1 else 0
            self.scoring = evolve(self.scoring, endless=(share,) * players)
        elif job.expander.merged and endings == {(-1, 1)} and not scored:
            self.scoring = evolve(self.scoring, most_grundy=most_moves)

    def __iter__(self) -> Iterator[Layer]:
        """Each layer that had no scores, now with them, from the last to the first."""
        done = 0
        for layer in reversed(list(self._layers.values())):
            if not layer.scores:
                # A quarter of the layer at a time bounds the questions that are in flight.
                step = (
                    len(layer.keys)
                    if _leads_inward(layer)
                    else max(len(layer.keys) // 4, 4 * self._workers.count)
                )
                scores: list[Block] = []
                for first in range(0, len(layer.keys), step):
                    scores += self._scores(layer, layer.keys[first : first + step])
                    report_progress(
                        "Solving states", done + layer.states * len(scores) // len(layer.keys), self._states
                    )
                self._layers[layer.tier] = evolve(layer, scores=tuple(scores))
                yield self._layers[layer.tier]
            done += layer.states

    def _scores(self, layer: Layer, shards: Sequence[Block]) -> list[Block]:
        asked = self._ask(shards)
        names = [block.name.removesuffix(".keys") + ".scores" for block in shards]
        later = self._replies(asked, [self._layers[tier] for tier in layer.reaches if tier != layer.tier])
        if _leads_inward(layer):
            scores = self._blank(layer)
            # Ties wait until wins are settled: one that proved false could be passed round a cycle for ever.
            for rule in (Rule.NO_TIES, Rule.QUICKEST_TIE) if self._cyclic else (Rule.FIRST_TIE,):
                scores = self._steady(layer, asked, later, scores, rule)
            scores = tasks.renamed(self._job, self._workers, scores, names)
        else:
            self._drop([each.children.block for each in asked])
            rule = Rule.QUICKEST_TIE if self._cyclic else Rule.FIRST_TIE
            calls = [(*call, self.scoring, rule) for call in zip(names, asked, later, strict=True)]
            scores = [block for block, _ in self._workers.run(tasks.settle, calls)]
        self._forget(asked, later)
        return scores

    def _has_cycle(self, layer: Layer) -> bool:
        asked = self._ask(layer.keys)
        scores = self._steady(layer, asked, [[] for _ in asked], self._blank(layer), Rule.CAN_GO_ON)
        found = any(list(self._workers.run(tasks.has_any, [(block,) for block in scores])))
        self._drop(scores)
        self._forget(asked, [])
        return found

    def _steady(
        self, layer: Layer, asked: list[Questions], later: Replies, scores: list[Block], rule: Rule
    ) -> list[Block]:
        changed = True
        while changed:
            own = self._replies(asked, [evolve(layer, scores=tuple(scores))])
            calls = [
                (self._name(), questions, first + rest, self.scoring, rule, before)
                for questions, first, rest, before in zip(asked, own, later, scores, strict=True)
            ]
            settled = list(self._workers.run(tasks.settle, calls))
            self._drop(scores)
            self._forget([], own)
            scores, changed = [block for block, _ in settled], any(differs for _, differs in settled)
        return scores

    def _blank(self, layer: Layer) -> list[Block]:
        """Scores that say "endless", which is where each position begins."""
        calls = [(self._name(), block.shape[0], self.scoring) for block in layer.keys]
        return list(self._workers.run(tasks.blank, calls))

    def _ask(self, shards: Sequence[Block]) -> list[Questions]:
        return list(self._workers.run(tasks.ask, [(self._name(), block, self.scoring) for block in shards]))

    def _replies(self, asked: list[Questions], layers: Sequence[Layer]) -> Replies:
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
        answers = list(self._workers.run(tasks.answer, calls))
        return [
            [BlockRows(answers[call], start, stop) for call, start, stop in spans[n]]
            for n in range(len(asked))
        ]

    def _name(self) -> str:
        return f"mail-{next(self._names)}"

    def _forget(self, asked: list[Questions], replies: Replies) -> None:
        self._drop([block for each in asked for block in (each.children.block, *each.parents)])
        self._drop(list({piece.block for pieces in replies for piece in pieces}))

    def _drop(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            self._job.mail.drop(block)


def _leads_inward(layer: Layer) -> bool:
    return layer.tier in layer.reaches
