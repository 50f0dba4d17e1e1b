from dataclasses import dataclass

from gamesolve import Game

DIRS = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]


@dataclass(frozen=True)
class Othello(Game):
    rows: int = 4
    cols: int = 4
    komi: int = 0

    def start(self):
        b = [[0] * self.cols for _ in range(self.rows)]
        r, c = self.rows // 2, self.cols // 2
        b[r - 1][c - 1] = b[r][c] = -1
        b[r - 1][c] = b[r][c - 1] = 1
        return tuple(map(tuple, b)), 1

    def _flips(self, b, p, r, c):
        out = []
        if b[r][c] == 0:
            for dr, dc in DIRS:
                run, y, x = [], r + dr, c + dc
                while 0 <= y < self.rows and 0 <= x < self.cols and b[y][x] == -p:
                    run.append((y, x))
                    y, x = y + dr, x + dc
                if 0 <= y < self.rows and 0 <= x < self.cols and b[y][x] == p:
                    out += run
        return out

    def _legal(self, b, p):
        return [(r, c) for r in range(self.rows) for c in range(self.cols) if self._flips(b, p, r, c)]

    def moves(self, s):
        return self._legal(*s) or ["pass"]

    def play(self, s, m):
        b, p = s
        if m == "pass":
            return b, -p
        new = [list(row) for row in b]
        for y, x in self._flips(b, p, *m) + [m]:  # noqa: RUF005
            new[y][x] = p
        return tuple(map(tuple, new)), -p

    def outcome(self, s):
        b = s[0]
        if not self._legal(b, 1) and not self._legal(b, -1):
            lead = sum(map(sum, b)) + self.komi
            return lead, -lead

    def show(self, s):
        return "\n".join(" ".join(".XO"[v] for v in row) for row in s[0])
