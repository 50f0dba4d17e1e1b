"""Small games on states that can change, each in another style."""

import copy
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field, replace

from gamesolve import CHANCE, LAST_MOVER_WINS, TIE, Game, dice

LINES = [(0, 1, 2), (3, 4, 5), (0, 3), (2, 5)]


class Rows(Game):
    """A list of lists, changed in place, with lists for moves."""

    def start(self):
        return [[None] * 3 for _ in range(2)]

    def moves(self, rows):
        return [[r, c] for r in range(2) for c in range(3) if rows[r][c] is None]

    def play(self, rows, move):
        column = move.pop()
        rows[move.pop()][column] = "XO"[sum(row.count(None) for row in rows) % 2]
        return rows

    def reward(self, rows, move):
        return move[1] * rows[move[0]].count(None)


class Record(Game):
    """A dict of unlike things, made anew in each of the usual ways."""

    def start(self):
        return {"hands": {"a": [1, 2, 3], "b": [2, 3, 4]}, "mover": "a", "seen": set(), "last": None}

    def turn(self, s):
        return "ab".index(s["mover"])

    def moves(self, s):
        return [card for card in s["hands"][s["mover"]] if card != s.get("last")]

    def play(self, s, card):
        other = "b" if s["mover"] == "a" else "a"
        hands = {
            name: [each for each in hand if (name, each) != (s["mover"], card)]
            for name, hand in s["hands"].items()
        }
        if card == 1:
            return {"mover": other, "hands": hands, "seen": s["seen"] | {card}, "last": card}
        if card == 2:
            return {**s, "hands": hands, "mover": other}
        if card == 3:
            return dict(s, hands=hands, last=card)
        s["seen"].add(card)
        s.update({"hands": hands, "mover": other}, last=None)
        return s

    def reward(self, s, card):
        return card + len(s["seen"]) * ("last" in s)


class Player:
    bonus = 0

    def __init__(self, place):
        self.place, self.coins = place, set()

    @property
    def score(self):
        return len(self.coins) + self.bonus

    def step(self, count):
        self.place += count
        if self.place % 2:
            self.coins.add(self.place)


class Track:
    __slots__ = ("_mover", "players")

    def __init__(self):
        self.players, self._mover = [Player(0), Player(1)], 0

    @property
    def mover(self):
        return self.players[self._mover]

    @mover.setter
    def mover(self, player):
        self._mover = self.players.index(player)


class Objects(Game):
    """Instances inside an instance."""

    def start(self):
        return Track()

    def moves(self, track):
        return [1, 2]

    def play(self, track, count):
        track = copy.deepcopy(track) if count == 1 else copy.copy(track)
        track.mover.step(count)
        track.mover = next(each for each in track.players if each is not track.mover)
        return track

    def outcome(self, track):
        first, second = track.players
        return (first.score - second.score, second.score - first.score) if first.place > 6 else None


@dataclass
class Bag:
    counts: Counter = field(default_factory=lambda: Counter("aab"))
    queue: deque = field(default_factory=deque)
    placed: defaultdict = field(default_factory=lambda: defaultdict(list))
    roll: int = 0


class Collections(Game):
    def start(self):
        return Bag()

    def turn(self, bag):
        return len(bag.queue) % 2 if bag.roll else CHANCE

    def moves(self, bag):
        return sorted(k for k in bag.counts if bag.counts[k]) if bag.roll else dice(1, 2)

    def play(self, bag, move):
        if not bag.roll:
            return replace(bag, roll=move[0])
        bag.counts[move] -= 1
        bag.queue.appendleft(move)
        bag.placed[bag.roll].append(move)
        bag.roll = 0
        return bag

    def outcome(self, bag):
        if not bag.counts.total():
            lead = bag.placed[1].count("a") - 2 * (bag.queue[1] == "b")
            return lead, -lead
        return None


@dataclass(frozen=True)
class Marks:
    owners: dict
    free: set


class FrozenOutside(Game):
    def start(self):
        return Marks({}, set(range(6))), "X"

    def moves(self, state):
        return state[0].free

    def play(self, state, square):
        marks, mark = copy.deepcopy(state)
        marks.owners[square] = mark
        marks.free.remove(square)
        return marks, "O" if mark == "X" else "X"

    def outcome(self, state):
        owners = state[0].owners
        if any(line[0] in owners and len({owners.get(each) for each in line}) == 1 for line in LINES):
            return LAST_MOVER_WINS
        return None if state[0].free else TIE


class SharesLate(Game):
    """One move in one state makes two rows one list. Random plays do not get there."""

    players = 1

    def start(self):
        return [[0], [0]]

    def moves(self, rows):
        return [1] if rows[1][0] else [0, 1]

    def play(self, rows, move):
        rows[0][0] = (rows[0][0] + 1) * move
        rows[1] = [rows[1], rows[0]][rows[0][0] == 40]
        return rows

    def outcome(self, rows):
        return (1,) if rows[1][0] == 44 else None


class MovesItsPieces(Game):
    def start(self):
        return [Player(0), Player(10)]

    def moves(self, players):
        return [each for each in players if each.place % 10 < 3]

    def play(self, players, player):
        player.place += 1
        return players
