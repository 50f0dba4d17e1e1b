"""The forward sweep: every stored state, tier by tier."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np
from attrs import evolve

from gamesolve.arrays import Ints
from gamesolve.crossovers import ROUNDS_BEFORE_JUDGING, STATES_WORTH_A_ROUND
from gamesolve.graph.limits import check_memory, check_size
from gamesolve.graph.numbering import Numbering
from gamesolve.graph.turns.plan import Misplanned
from gamesolve.progress import report_progress
from gamesolve.solvers.layers.layer import Layer
from gamesolve.solvers.layers.store import BlockRows, Store
from gamesolve.solvers.layers.tasks import NotLayered, Workers
from gamesolve.solvers.turns import tasks
from gamesolve.solvers.turns.figures import Scale
from gamesolve.solvers.turns.tasks import EDGES_IN_A_CHUNK, Survey, TurnJob

ROOT_TIER: Final = -(2**63)
"""The root may be a passing state, so it has a layer of its own, whether or not play comes back to it."""

_FEWEST_EDGES_IN_A_CHUNK = EDGES_IN_A_CHUNK // 20


class ForwardSweep:
    def __init__(
        self, job: TurnJob, workers: Workers, store: Store, root: Ints, max_states: int, done: Sequence[Layer]
    ) -> None:
        """`done` is what an earlier run listed."""
        self._job, self._workers, self._store, self._root = job, workers, store, root
        self._max_states, self._layers = max_states, list(done)
        self._frontier: dict[int, list[BlockRows]] = defaultdict(list)
        """For each tier that is still to be listed, the exits that lead into it."""
        self._states = sum(layer.states for layer in done)
        self._turns = sum(layer.keys[0].shape[0] for layer in done)
        self._edges, self._rounds = sum(layer.edges for layer in done), 0
        form, plan = job.expander.form, job.plan
        self._owner_of_root = form.key_of_code(form.code(root[0]) & ~plan.scratch | plan.rest)

    def __iter__(self) -> Iterator[Layer]:
        check_size(self._states, self._max_states)
        for layer in self._layers:
            self._enqueue(layer, self._layers[-1].tier)
        if not self._layers:
            self._frontier[ROOT_TIER] = []
        while self._frontier:
            self._layers.append(layer := self._layer(min(self._frontier)))
            self._enqueue(layer, layer.tier)
            yield layer

    def _enqueue(self, layer: Layer, beyond: int) -> None:
        for tier, start, stop in zip(layer.reaches, layer.first_exit, layer.first_exit[1:], strict=False):
            if tier > beyond:
                self._frontier[tier].append(BlockRows(layer.exits[0], start, stop))

    def _layer(self, tier: int) -> Layer:
        """Each round expands the states of the tier that the last one met."""
        met = Numbering(self._root.shape[1])
        for piece in self._frontier.pop(tier):
            met.number(self._store.rows(piece))
        fresh = self._root if tier == ROOT_TIER else met.keys()
        own, exits, tiers = [], [], []
        layer = Layer(tier=tier, keys=(), states=0, seats=())
        while len(fresh):
            own.append(fresh)
            following = []
            for survey in tasks.results_of(self._workers, tasks.survey, self._chunks(fresh)):
                new, new_tiers = self._new_exits(met, survey, tier)
                following.append(new[stays := new_tiers == tier])
                exits.append(new[~stays])
                tiers.append(new_tiers[~stays])
                layer = self._with(layer, survey)
            fresh = np.concatenate(following)
            self._check(layer)
        keys = np.concatenate(own)
        if tier != ROOT_TIER and (keys == self._owner_of_root).all(axis=1).any():
            layer = evolve(layer, states=layer.states - self._listed_with_root())
        return self._stored(layer, keys, np.concatenate(exits), np.concatenate(tiers))

    def _chunks(self, keys: Ints) -> Iterator[Ints]:
        """Each is sized by the turns that have been seen so far, and so that every worker has some."""
        start = 0
        while start < len(keys):
            edges_in_a_turn = (self._edges + 1) / max(self._turns, 1)
            share = edges_in_a_turn * len(keys) / (2 * self._workers.count)
            edges = min(EDGES_IN_A_CHUNK, max(_FEWEST_EDGES_IN_A_CHUNK, share))
            yield keys[start : (start := start + int(edges / edges_in_a_turn) + 1)]

    def _new_exits(self, met: Numbering, survey: Survey, tier: int) -> tuple[Ints, Ints]:
        """The exits that this tier had not met, and their tiers."""
        job, known = self._job, met.count
        numbers = met.number(survey.exits)
        new = met.keys(slice(known, None))
        if job.expander.rules.tier:
            tiers = np.empty(len(new), np.int64)
            tiers[numbers[numbers >= known] - known] = survey.tiers[numbers >= known]
            return new, tiers
        if (tiers := job.plan.tiers(new)).min(initial=tier) < tier:
            number = int(np.flatnonzero(numbers == known + tiers.argmin())[0])
            owner = tasks.expand(job, survey.owners)[0].turns.owner_of_exit(number)
            raise Misplanned(survey.owners[[owner]], survey.exits[[number]])
        return new, tiers

    def _with(self, layer: Layer, survey: Survey) -> Layer:
        self._states += survey.states
        self._turns, self._edges = self._turns + len(survey.owners), self._edges + survey.edges
        check_size(self._states, self._max_states)
        check_memory(self._turns)
        report_progress("Listing states", self._states)
        return evolve(
            layer,
            states=layer.states + survey.states,
            edges=layer.edges + survey.edges,
            endings=tuple(sorted(survey.endings.union(layer.endings))),
            rewards=tuple(sorted(survey.rewards.union(layer.rewards))),
            most_moves=max(layer.most_moves, survey.most_moves),
        )

    def _check(self, layer: Layer) -> None:
        self._rounds += 1
        too_narrow = (
            self._rounds > ROUNDS_BEFORE_JUDGING and self._states < STATES_WORTH_A_ROUND * self._rounds
        )
        rules = self._job.expander.rules
        if too_narrow or (
            layer.endings and not rules.reward and Scale(rules.players, layer.endings, ()).total is None
        ):
            raise NotLayered

    def _listed_with_root(self) -> int:
        """How many states of the turn that the root is in were counted in the root's own layer."""
        owner = np.array([self._owner_of_root])
        apart, together = [owner, self._root], np.vstack([owner, self._root])
        twice = (
            sum(tasks.survey(self._job, each).states for each in apart)
            - tasks.survey(self._job, together).states
        )
        self._states -= twice
        return twice

    def _stored(self, layer: Layer, keys: Ints, exits: Ints, tiers: Ints) -> Layer:
        name, (reaches, counts) = len(self._layers), np.unique(tiers, return_counts=True)
        return evolve(
            layer,
            keys=(self._store.put(f"{name}.keys", self._job.plan.sorted(keys)),),
            exits=(self._store.put(f"{name}.exits", exits.take(tiers.argsort(), axis=0)),),
            reaches=tuple(reaches.tolist()),
            first_exit=(0, *counts.cumsum().tolist()),
        )
