from datetime import date, timedelta  # noqa: F401

from attrs import frozen

from gamesolve import *  # noqa: F403


@frozen
class Doubling(Game):  # noqa: F405
    """Add 1 or double."""

    target: int = 20

    def start(self):
        return 1

    def moves(self, n):
        return [m for m in ("+1", "x2") if self.play(n, m) <= self.target]

    def play(self, n, m):
        return n + 1 if m == "+1" else 2 * n

    def outcome(self, n):
        return LAST_MOVER_WINS if n == self.target else None  # noqa: F405


class Calendar(Game):  # noqa: F405
    """Increase the day or the month; Dec 31 wins."""

    def start(self):
        return date(2025, 1, 1)

    def moves(self, d):
        out = []
        for day in range(d.day + 1, 32):
            try:  # noqa: SIM105
                out.append(d.replace(day=day))
            except ValueError:
                pass
        for m in range(d.month + 1, 13):
            try:  # noqa: SIM105
                out.append(d.replace(month=m))
            except ValueError:
                pass
        return out

    def play(self, d, m):
        return m

    def show(self, d):
        return d.strftime("%b %d")

    def label(self, d, m):
        return m.strftime("%b %d")


@frozen
class Strike(Game):  # noqa: F405
    top: int = 10

    def start(self):
        return frozenset(range(self.top + 1)), None

    def moves(self, s):
        free, c = s
        firsts = [c] if c is not None else sorted(free)
        return [
            (a, b, r)
            for a in firsts
            for b in sorted(free)
            if b != a and (c is not None or a < b)
            for r in {a + b, abs(a - b)}
            if r in free and r not in (a, b)
        ]

    def play(self, s, m):
        return s[0] - set(m), m[2]


@frozen
class Dice21(Game):  # noqa: F405
    """Roll a die, then add 1..roll."""

    target: int = 21

    def start(self):
        return 0, 0, None

    def turn(self, s):
        return CHANCE if s[2] is None else s[1]  # noqa: F405

    def moves(self, s):
        return range(1, 7) if s[2] is None else [k for k in range(1, s[2] + 1) if s[0] + k <= self.target]

    def play(self, s, m):
        return (s[0], s[1], m) if s[2] is None else (s[0] + m, 1 - s[1], None)

    def outcome(self, s):
        if s[0] == self.target:
            return (1, -1) if s[1] == 1 else (-1, 1)


@frozen
class Fib(Game):  # noqa: F405
    pile: int = 20

    def start(self):
        return self.pile, self.pile - 1

    def moves(self, s):
        return range(1, s[1] + 1)

    def play(self, s, t):
        return s[0] - t, min(s[0] - t, 2 * t)
