"""One-card poker from a deck with repeats. Players are objects, moves are dicts, and a view is a dict."""

from enum import Enum

from gamesolve import CHANCE, Game


class Phase(Enum):
    DEAL = 1
    BET = 2
    OVER = 3


class Player:
    def __init__(self, name):
        self.name, self.hand, self.stake, self.folded = name, [], 1, False


class Round:
    def __init__(self):
        self.deck = [1, 1, 2, 3]
        self.players = [Player("Ann"), Player("Bob")]
        self.current = self.players[0]
        self.phase = Phase.DEAL
        self.log = []

    def other(self):
        return self.players[self.current is self.players[0]]


class Bluff(Game):
    def start(self):
        return Round()

    def turn(self, state):
        return CHANCE if state.phase is Phase.DEAL else state.players.index(state.current)

    def moves(self, state):
        if state.phase is Phase.DEAL:
            return state.deck
        if state.other().stake > state.current.stake:
            return [{"do": "fold"}, {"do": "call", "chips": 1}]
        return [{"do": "check"}, {"do": "bet", "chips": 1}]

    def play(self, state, move):
        if state.phase is Phase.DEAL:
            state.deck.remove(move)
            state.current.hand.append(move)
            if state.other().hand:
                state.phase = Phase.BET
        else:
            state.current.stake += move.get("chips", 0)
            state.current.folded = move["do"] == "fold"
            state.log.append(move["do"])
            if move["do"] in ("fold", "call") or state.log == ["check", "check"]:
                state.phase = Phase.OVER
        state.current = state.other()
        return state

    def observe(self, state, seat):
        return {"hand": state.players[seat].hand, "log": state.log}

    def outcome(self, state):
        if state.phase is not Phase.OVER:
            return None
        ann, bob = state.players
        if bob.folded or (not ann.folded and ann.hand > bob.hand):
            return bob.stake, -bob.stake
        return (-ann.stake, ann.stake) if ann.folded or ann.hand < bob.hand else (0, 0)
