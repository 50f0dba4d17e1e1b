"""The explorer: from any game's rules to its graph, breadth first."""

import itertools
import struct
from collections import defaultdict, deque
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from gamesolve.arrays import filled
from gamesolve.collector import collector_paused
from gamesolve.errors import LimitError
from gamesolve.graph.completion import completed
from gamesolve.graph.graph import Graph
from gamesolve.graph.growth import GrowthWatch
from gamesolve.graph.known_size import check_known_size
from gamesolve.graph.limits import check_memory, check_size
from gamesolve.graph.shortest_line import shortest_line
from gamesolve.graph.tiers import check_tiers
from gamesolve.progress import report_progress
from gamesolve.rules.blame import Fault, blame
from gamesolve.rules.checks.census import SMALL_GAME, census_for
from gamesolve.rules.checks.movers import checked_canonical
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.probabilities import Distribution, uniform
from gamesolve.rules.protocol import CHANCE, AnyMove, AnyState, Ending, Position
from gamesolve.rules.rulebook import (
    CHANCE_NODE,
    FINISHED_NODE,
    Rulebook,
    Stage,
    check_listable,
)
from gamesolve.rules.seats import SeatsDiffer, check_ending_turns, check_reward_turns

Entry = TypeVar("Entry")

_CLOSELY_CHECKED = 2000
_EDGES_BETWEEN_CHECKS = 20_000
_EDGES_IN_A_BATCH = 4000
_MOST_ARRIVALS = 100_000
_REPRESENTATIVES_KEPT = 1 << 15
_LISTS = (tuple, list, range)


class _Paused(Exception):
    pass


def explore(rules: Rulebook, line: Line, *, merge: bool, max_states: int | None) -> Graph:
    """The graph of all that can follow a line, in plain Python."""
    check_known_size(rules, line.position.state, max_states)
    graph = Explorer(rules, line, merge=merge, max_states=max_states).run(lambda _: False)
    assert graph
    return graph


class Explorer:
    """`merge` asks for one node a state, if seats are all alike. It begins again if they prove not to be."""

    def __init__(self, rules: Rulebook, line: Line, *, merge: bool, max_states: int | None) -> None:
        merged = merge and rules.rotates and not rules.fixed_policies and rules.partizan is None
        self._search = _BreadthFirst(rules, line, merged, max_states)

    @property
    def graph(self) -> Graph:
        """As much as has been explored."""
        return self._search.graph

    def run(self, is_enough: Callable[[Graph], bool]) -> Graph | None:
        """The whole graph; or None if `is_enough`, which is asked now and then, says so. It can go on."""
        with collector_paused():
            while True:
                search = self._search
                try:
                    return completed(search.run(is_enough), search.rules, search.line)
                except _Paused:
                    return None
                except SeatsDiffer:
                    self._search = _BreadthFirst(search.rules, search.line, False, search.max_states)


class _BreadthFirst:
    def __init__(self, rules: Rulebook, line: Line, merged: bool, max_states: int | None) -> None:
        self.rules, self.line, self.max_states = rules, line, max_states
        if line.labels == () and not rules.fixed_policies:
            # This meets all that a survey would, and `completed` mends the dead ends if a gain comes late.
            rules.findings.was_surveyed_for_gains = True
        state, seat = line.position
        by_seat = rules.rotates and not merged
        self.states = [state]
        self.nodes: defaultdict[object, int] = defaultdict(None, {(state, seat) if by_seat else state: 0})
        self.graph = Graph(
            players=rules.players,
            discount=rules.discount,
            root_seat=seat,
            merged=merged,
            states=self.states,
            seats=filled("h", 1, seat or 0) if by_seat else None,
            reward_entries=filled("i", 0) if rules.reward else None,
            nodes=self.nodes,
            census=census_for(rules),
        )
        self.arrivals = deque([state], _MOST_ARRIVALS)
        """The states that moves have led to, merged or not, and that the census has yet to count."""
        self.payoff_entries: dict[Payoffs, int] = {}
        self.named_entries: dict[int, int] = {}
        self.reward_entries: dict[object, int] = {}
        self.distribution_entries: dict[Distribution, int] = {}
        self.distribution_ids: dict[int, int] = {}
        self.next_check = 0
        self.growth = GrowthWatch(rules, line.position, max_states)
        self.play = self._play_to_representative() if rules.canonical else rules.following

    def run(self, is_enough: Callable[[Graph], bool]) -> Graph:
        graph, self.is_enough = self.graph, is_enough
        try:
            self._expand_any(_CLOSELY_CHECKED, closely=True)
            if graph.merged and not self.rules.reward:
                self._expand_plain()
            elif self.rules.turn and not self.rules.reward:
                self._expand_turns()
            else:
                self._expand_any(None, closely=False)
        except (SeatsDiffer, _Paused, Warning):
            raise
        except Exception as error:
            blamed = self._blamed(error)
            raise blamed from blamed.__cause__
        self._check_limits()
        if self.rules.tier:
            check_tiers(self.rules, self.line, graph)
        return graph

    def _expand_any(self, stop: int | None, *, closely: bool) -> None:
        rules, graph, states, play = self.rules, self.graph, self.states, self.play
        seats, targets, number = graph.seats, graph.targets, self.nodes.setdefault
        seat = 0 if graph.merged else None
        for node, state in enumerate(itertools.islice(states, len(graph), stop), len(graph)):
            if seats is not None:
                seat = seats[node]
            stage = rules.stage(state, seat)
            if closely:
                check_listable(state, stage.moves)
            following = None if seats is None else rules.next_seat(seat)
            for move in stage.moves:
                self.arrivals.append(child := play(state, move))
                count = len(states)
                target = number(child if following is None else (child, following), count)
                if target == count:
                    states.append(child)
                    if following is not None:
                        seats.append(following)
                targets.append(target)
            if rules.reward:
                self._record_rewards(state, stage)
            self._record(state, stage, node)
            if len(targets) >= self.next_check:
                self._check_limits()

    def _expand_plain(self) -> None:
        """`_expand_any` for rotating seats and no rewards, with a batch's children numbered all at once."""
        graph, states, nodes = self.graph, self.states, self.nodes
        nodes.default_factory = itertools.count(len(nodes)).__next__
        size = 1
        try:
            while batch := states[len(graph) : len(graph) + size]:
                children, ends, finished = self._open(batch)
                targets = list(map(nodes.__getitem__, children))
                self.arrivals += children
                states += reversed(list(itertools.islice(reversed(nodes), len(nodes) - len(states))))
                graph.first_edge.fromlist(ends)
                graph.targets.frombytes(struct.pack(f"{len(targets)}i", *targets))
                first = len(graph)
                graph.movers += filled("h", len(batch))
                graph.entries += filled("i", len(batch))
                for row, entry in finished:
                    graph.movers[first + row], graph.entries[first + row] = FINISHED_NODE, entry
                size = min(2 * size, _EDGES_IN_A_BATCH * len(batch) // (len(children) + len(batch)) + 1)
                if len(graph.targets) >= self.next_check:
                    self._check_limits()
        except (SeatsDiffer, LimitError, _Paused, Warning):
            raise
        except Exception:
            while len(nodes) > len(states):
                nodes.popitem()
        finally:
            nodes.default_factory = None
        # Anything left is a batch that failed. One state at a time, the error gets its state and line.
        self._expand_any(None, closely=True)

    def _open(self, batch: list[AnyState]) -> tuple[list[AnyState], list[int], list[tuple[int, int]]]:
        """The children, where each state's edges end, and the row and entry of each finished state."""
        moves, play, outcome, named = self.rules.offered, self.play, self.rules.outcome, self.named_entries
        children: list[AnyState] = []
        ends: list[int] = []
        finished, before, edges = [], len(self.graph.targets), 0
        for state in batch:
            ending = outcome(state) if outcome else None
            if ending is None:
                for move in moves(state):
                    children.append(play(state, move))
                if len(children) > edges:
                    edges = len(children)
                    ends.append(before + edges)
                    continue
            entry = named.get(id(ending))
            if entry is None:
                entry = self._payoff_entry(state, self.rules.stage(state, 0))
                if ending is None or isinstance(ending, Ending):
                    named[id(ending)] = entry
            finished.append((len(ends), entry))
            ends.append(before + edges)
        return children, ends, finished

    def _expand_turns(self) -> None:
        """`_expand_any` for a game with `turn` and no rewards. Free choices and fair dice need no `Stage`."""
        rules, graph, states, play = self.rules, self.graph, self.states, self.play
        moves, outcome, turn, number = rules.offered, rules.outcome, rules.turn, self.nodes.setdefault
        assert turn
        targets, add_state, add_target = graph.targets, states.append, graph.targets.append
        add_mover, add_entry, end_edges = graph.movers.append, graph.entries.append, graph.first_edge.append
        free = set(range(rules.players)) - set(rules.fixed_policies)
        die = object() if rules.probability else CHANCE
        dice: dict[int, int] = {}
        endings: dict[object, int] = {}
        count = len(states)
        for state in itertools.islice(states, len(graph), None):
            if outcome and (ending := outcome(state)) is not None:
                key = ending if type(ending) is tuple and set(map(type, ending)) == {int} else None
                if key is None or key not in endings:
                    endings[key] = self._payoff_entry(state, rules.stage(state, None))
                add_mover(FINISHED_NODE)
                add_entry(endings[key])
                end_edges(len(targets))
                continue
            mover = turn(state)
            legal: Any = moves(state) if mover is die or (type(mover) is int and mover in free) else None
            is_plain = type(legal) in _LISTS and legal
            if is_plain and mover is die and type(legal) is not range:
                is_plain = len(set(legal)) == len(legal)
            stage = None if is_plain else rules.stage(state, None)
            for move in legal if stage is None else stage.moves:
                self.arrivals.append(child := play(state, move))
                target = number(child, count)
                if target == count:
                    add_state(child)
                    count += 1
                add_target(target)
            edges = len(targets)
            if stage is not None:
                self._record(state, stage, len(graph))
            elif mover is die:
                if (entry := dice.get(len(legal))) is None:
                    entry = dice[len(legal)] = self._distribution_entry(uniform(len(legal)))
                add_mover(CHANCE_NODE)
                add_entry(entry)
                end_edges(edges)
            else:
                add_mover(mover)
                add_entry(0)
                end_edges(edges)
            if edges >= self.next_check:
                self._check_limits()

    def _record(self, state: AnyState, stage: Stage, node: int) -> None:
        graph, mover, entry = self.graph, stage.mover, 0
        if mover == FINISHED_NODE:
            entry = self._payoff_entry(state, stage)
        elif stage.is_random:
            mover, entry = CHANCE_NODE, self._distribution_entry(stage.probabilities or ())
        elif stage.options:
            graph.shapes[node] = tuple(map(len, stage.options))
            if stage.held:
                graph.held[node] = stage.held
        graph.movers.append(mover)
        graph.entries.append(entry)
        graph.first_edge.append(len(graph.targets))

    def _payoff_entry(self, state: AnyState, stage: Stage) -> int:
        assert stage.payoffs is not None
        if self.graph.merged:
            check_ending_turns(self.rules, state, stage.payoffs)
        return _entry(stage.payoffs, self.payoff_entries, self.graph.payoff_table)

    def _distribution_entry(self, probabilities: Distribution) -> int:
        entry = self.distribution_ids.get(id(probabilities))
        if entry is None:
            table = self.graph.distribution_table
            entry = _entry(probabilities, self.distribution_entries, table)
            # Only the table's own tuple is sure to outlive its id.
            self.distribution_ids[id(table[entry])] = entry
        return entry

    def _record_rewards(self, state: AnyState, stage: Stage) -> None:
        rules, graph, known = self.rules, self.graph, self.reward_entries
        assert rules.reward
        for move in stage.moves:
            written = rules.reward(state, move)
            key = (stage.mover, written) if type(written) in (int, tuple) else None
            entry = known.get(key)
            if entry is None:
                points = rules.rewards(written, stage.mover)
                if graph.merged:
                    check_reward_turns(rules, written, points)
                entry = _entry(points, known, graph.reward_table, key=("read", points))
                if key:
                    known[key] = entry
            graph.reward_entries.append(entry)

    def _check_limits(self) -> None:
        count, edges = len(self.states), len(self.graph.targets)
        distinct = count if self.graph.seats is None else -(-count // self.rules.players)
        check_size(distinct, self.max_states)
        if census := self.graph.census:
            is_whole = distinct <= SMALL_GAME and len(self.arrivals) < _MOST_ARRIVALS
            self.graph.census = census if is_whole and census.add(list(self.arrivals)) else None
        self.arrivals = deque(maxlen=_MOST_ARRIVALS if self.graph.census else 0)
        if len(self.graph) == count and self.max_states is not None:
            check_size(self.graph.state_count, self.max_states)
        if edges > _EDGES_BETWEEN_CHECKS:
            check_memory(count, edges if self.graph.distribution_table else 0)
            report_progress("Exploring states", count)
        if len(self.graph) < count:
            seat = self.graph.seats[-1] if self.graph.seats else 0 if self.graph.merged else None
            self.growth.check(Position(self.states[-1], seat), count)
        room = _EDGES_BETWEEN_CHECKS if self.max_states is None else self.max_states - distinct + 1
        self.next_check = edges + min(room, edges + 4, _EDGES_BETWEEN_CHECKS)
        if len(self.graph) < count and self.is_enough(self.graph):
            raise _Paused

    def _play_to_representative(self) -> Callable[[AnyState, AnyMove], AnyState]:
        play = self.rules.following
        canonical = lru_cache(_REPRESENTATIVES_KEPT)(checked_canonical(self.rules))
        return lambda state, move: canonical(play(state, move))

    def _blamed(self, error: Exception) -> Exception:
        node = min(len(self.graph), len(self.states) - 1)
        state = self.states[node]
        if isinstance(error, TypeError):
            error = self._clearer(state, node) or error
        if blame(error, state) is error:
            return error
        return blame(error, state, shortest_line(self.rules, self.line, self.graph, node))

    def _clearer(self, state: AnyState, node: int) -> Fault | None:
        """The broken rule behind a TypeError, which the loops are too hurried to look for."""
        seat = self.graph.seats[node] if self.graph.seats else 0 if self.graph.merged else None
        try:
            for move in self.rules.stage(state, seat).moves:
                self.rules.check_hashable(self.rules.following(state, move), "state")
                self.rules.check_hashable(self.play(state, move), "state")
        except Fault as fault:
            return fault
        except Exception:
            return None
        return None


def _entry(value: Entry, entries: dict[Any, int], table: list[Entry], key: object = None) -> int:
    entry = entries.setdefault(value if key is None else key, len(table))
    if entry == len(table):
        table.append(value)
    return entry
