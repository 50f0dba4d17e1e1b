"""Two sweeps over the tiers: forward to list the positions, backward to score them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import isqrt
from typing import Any, Protocol, TypeVar

import numpy as np
from attrs import evolve

from gamesolve.compiled.expander import Suspect
from gamesolve.graph.limits import check_size
from gamesolve.graph.shortest_line import labels_along
from gamesolve.layers import tasks
from gamesolve.layers.layer import SLICE_BITS, Layer, Scoring
from gamesolve.layers.store import Block, Piece
from gamesolve.layers.tasks import Job, Parcel
from gamesolve.progress import report_progress
from gamesolve.rules.blame import blame
from gamesolve.rules.lines import Line
from gamesolve.solvers.levels import Levels

Result = TypeVar("Result")

REPLAYED_PER_LAYER = 200
_ARRIVALS_PER_SHARD = 200_000
_ROWS_PER_PIECE = 10_000
_MANY_LAYERS, _WORTH_A_LAYER = 500, 200


class NotLayered(Exception):
    """The game cannot be solved in layers. The message is a clause that says why."""


class Workers(Protocol):
    @property
    def count(self) -> int: ...

    def run(self, task: Callable[..., Result], calls: Sequence[tuple[Any, ...]], /) -> Iterable[Result]:
        """`task(job, *call)` for each call, in any order. The results are in the order of the calls."""


class Sweep:
    """`layers` is always a state to resume from, and `finished_layer` is called whenever it has grown."""

    def __init__(
        self,
        job: Job,
        workers: Workers,
        line: Line,
        max_states: int,
        layers: Sequence[Layer] = (),
        finished_layer: Callable[[Sequence[Layer]], None] = lambda _: None,
    ) -> None:
        self.layers = {layer.tier: layer for layer in layers}
        self._job, self._workers, self._line, self._max_states = job, workers, line, max_states
        self._rules = job.expander.rules
        self._finished_layer = finished_layer
        self._waiting: dict[int, list[Parcel]] = defaultdict(list)
        self._endings = {payoffs for layer in layers for payoffs in layer.endings}
        self._states = sum(layer.states for layer in layers)

    def run(self) -> Scoring:
        try:
            self._forward()
            scoring = self._scoring()
            self._backward(scoring)
        except Suspect as suspect:
            blamed = self._blamed(suspect.args[0])
            raise blamed from blamed.__cause__
        return scoring

    def _forward(self) -> None:
        if self.layers:
            self._post_again()
        else:
            self._post_root()
        while self._waiting:
            tier = min(self._waiting)
            parcels = self._waiting.pop(tier)
            self._list_layer(tier, parcels)
            for parcel in parcels:
                if max(parcel.starts) == tier:
                    self._job.mail.drop(parcel.block)
            check_size(self._states, self._max_states)
            if len(self.layers) > _MANY_LAYERS and self._states < _WORTH_A_LAYER * len(self.layers):
                raise NotLayered("its tiers hold too few states each")
            self._finished_layer(list(self.layers.values()))
        check_size(self._states, self._max_states)

    def _post_root(self) -> None:
        assert self._rules.tier
        root = self._job.mail.put("root", self._job.expander.keys([self._line.position]))
        starts = np.minimum(np.arange((1 << SLICE_BITS) + 1), 1)
        tier = int(self._rules.tier(self._line.position.state))
        self._waiting[tier].append(Parcel(root, {tier: starts}))

    def _post_again(self) -> None:
        """Make again the children that were on their way to later tiers when an earlier run stopped."""
        last = max(self.layers)
        for layer in self.layers.values():
            if max(layer.reaches, default=last) > last:
                for shard in self._workers.run(tasks.expand, [(block, 0) for block in layer.keys]):
                    self._post(shard.children, last)

    def _post(self, parcel: Parcel, after: int) -> None:
        later = [tier for tier in parcel.starts if tier > after]
        for tier in later:
            self._waiting[tier].append(parcel)
        if not later:
            self._job.mail.drop(parcel.block)

    def _list_layer(self, tier: int, parcels: list[Parcel]) -> None:
        arrivals = sum(int(each.starts[tier][-1] - each.starts[tier][0]) for each in parcels)
        count = _shard_count(arrivals, self._workers.count)
        sample = max(4, REPLAYED_PER_LAYER // count)
        calls = [
            (f"{len(self.layers)}-{shard}", [each.piece(tier, shard, count) for each in parcels], sample)
            for shard in range(count)
        ]
        shards = []
        for shard in self._workers.run(tasks.gather, calls):
            if tier in shard.children.starts:
                raise NotLayered("some moves stay in their tier")
            shards.append(shard)
            self._post(shard.children, tier)
            self._states += shard.states
            report_progress("Listing states", self._states)
        endings = {payoffs for shard in shards for payoffs in shard.endings}
        self._endings |= endings
        if self._rules.players == 2 and len(set(map(sum, self._endings))) > 1:
            raise NotLayered("the total of its payoffs varies")
        before = [seat for layer in self.layers.values() if tier in layer.reaches for seat in layer.seats]
        seats = {(seat + 1) % self._rules.players for seat in before} or {self._line.position.seat or 0}
        self.layers[tier] = Layer(
            tier=tier,
            keys=tuple(shard.keys for shard in shards),
            states=sum(shard.states for shard in shards),
            seats=tuple(sorted(seats)),
            reaches=tuple(sorted({later for shard in shards for later in shard.children.starts})),
            endings=tuple(sorted(endings)),
            most_moves=max(shard.most_moves for shard in shards),
        )

    def _scoring(self) -> Scoring:
        impartial = self._job.expander.merged and self._endings == {(-1, 1)}
        return Scoring(
            levels=Levels.of(self._endings, self._rules.players),
            shift=len(self.layers).bit_length(),
            most_grundy=max(layer.most_moves for layer in self.layers.values()) if impartial else None,
        )

    def _backward(self, scoring: Scoring) -> None:
        done = 0
        for layer in reversed(list(self.layers.values())):
            if not layer.scores:
                # A quarter of the layer at a time bounds the questions that are in flight.
                step = max(len(layer.keys) // 4, 4 * self._workers.count)
                scores: list[Block] = []
                for first in range(0, len(layer.keys), step):
                    scores += self._score(layer.keys[first : first + step], scoring)
                    part = layer.states * len(scores) // len(layer.keys)
                    report_progress("Solving states", done + part, self._states)
                self.layers[layer.tier] = evolve(layer, scores=tuple(scores))
                self._finished_layer(list(self.layers.values()))
            done += layer.states

    def _score(self, shards: Sequence[Block], scoring: Scoring) -> list[Block]:
        asked = list(self._workers.run(tasks.ask, [(block, scoring) for block in shards]))
        calls: list[tuple[Any, ...]] = []
        spans = defaultdict(list)
        for tier in sorted({tier for each in asked for tier in each.children.starts}):
            layer = self.layers[tier]
            askers = [number for number, each in enumerate(asked) if tier in each.children.starts]
            for shard, (keys, scores) in enumerate(zip(layer.keys, layer.scores, strict=True)):
                pieces = [asked[number].children.piece(tier, shard, len(layer.keys)) for number in askers]
                row = 0
                for number, piece in zip(askers, pieces, strict=True):
                    if piece.stop > piece.start:
                        spans[number].append((len(calls), row, row := row + piece.stop - piece.start))
                if row:
                    calls.append((f"{shards[0].name}.{keys.name}.answers", keys, scores, pieces))
        answers = list(self._workers.run(tasks.answer, calls))
        for each in asked:
            self._job.mail.drop(each.children.block)
        settling = [
            (
                block.name.removesuffix(".keys") + ".scores",
                each.parents,
                [Piece(answers[call], start, stop) for call, start, stop in spans[number]],
                scoring,
            )
            for number, (block, each) in enumerate(zip(shards, asked, strict=True))
        ]
        settled = list(self._workers.run(tasks.settle, settling))
        for block in (*answers, *(block for each in asked for block in each.parents)):
            self._job.mail.drop(block)
        return settled

    def _blamed(self, key: list[int]) -> Exception:
        expander = self._job.expander
        error, path, line = expander.diagnose(key), [key], None
        try:
            for layer in reversed(self.layers.values()):
                parents = self._workers.run(tasks.find_parent, [(block, path[0]) for block in layer.keys])
                path[:0] = list(filter(None, parents))[:1]
            line = labels_along(self._rules, self._line, list(map(expander.form.state, path[1:])))
        except Suspect:
            pass
        return blame(error, expander.form.state(key), line)


def _shard_count(arrivals: int, workers: int) -> int:
    """Shards should fit the processor's cache, but each pair of them trades a piece, and that has a price."""
    wanted = min(arrivals // _ARRIVALS_PER_SHARD, isqrt(arrivals // _ROWS_PER_PIECE))
    busy = min(4 * workers - 1, arrivals // _ROWS_PER_PIECE)
    return 1 << min(SLICE_BITS, max(1, wanted, busy).bit_length() - 1)
