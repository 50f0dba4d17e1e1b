from dataclasses import dataclass

from gamesolve import LAST_MOVER_WINS, Game


@dataclass(frozen=True)
class Hexapawn(Game):
    cols: int = 3

    def start(self):
        return "W" * self.cols + "." * self.cols + "B" * self.cols, "W"

    def moves(self, s):
        board, me = s
        n = self.cols
        for i, p in enumerate(board):
            if p == me:
                j = i + (n if me == "W" else -n)
                if board[j] == ".":
                    yield i, j
                for d in -1, 1:
                    if 0 <= i % n + d < n and board[j + d] not in (".", me):
                        yield i, j + d

    def play(self, s, m):
        b = list(s[0])
        b[m[1]], b[m[0]] = b[m[0]], "."
        return "".join(b), "B" if s[1] == "W" else "W"

    def outcome(self, s):
        if "B" in s[0][: self.cols] or "W" in s[0][-self.cols :]:
            return LAST_MOVER_WINS

    def show(self, s):
        return "\n".join(s[0][i : i + self.cols] for i in (2 * self.cols, self.cols, 0))
