from dataclasses import dataclass

from gamesolve import LAST_MOVER_WINS, Game


@dataclass(frozen=True)
class Hex(Game):
    n: int = 3

    def start(self):
        return frozenset(), frozenset()

    def moves(self, s):
        return [(r, c) for r in range(self.n) for c in range(self.n) if (r, c) not in s[0] | s[1]]

    def play(self, s, cell):
        black, white = s
        return (black | {cell}, white) if len(black) == len(white) else (black, white | {cell})

    def _connected(self, stones, axis):
        todo = [c for c in stones if c[axis] == 0]
        seen = set(todo)
        while todo:
            r, c = cell = todo.pop()
            if cell[axis] == self.n - 1:
                return True
            for nb in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1), (r - 1, c + 1), (r + 1, c - 1):
                if nb in stones and nb not in seen:
                    seen.add(nb)
                    todo.append(nb)
        return False

    def outcome(self, s):
        if self._connected(s[0], 0) or self._connected(s[1], 1):
            return LAST_MOVER_WINS

    def show(self, s):
        return "\n".join(
            " " * r
            + " ".join("B" if (r, c) in s[0] else "W" if (r, c) in s[1] else "." for c in range(self.n))
            for r in range(self.n)
        )
