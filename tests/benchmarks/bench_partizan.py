"""Domineering, whole process, against cgt-py (Rust) and pycgt (Python).

Run by itself, this finds how large a board takes under ten minutes: python tests/benchmarks/bench_partizan.py
"""

import subprocess
import sys
import time

from harness import GAMESOLVE, Row, installed, timed_process

from gamesolve import GameValue

PEERS = {
    "cgt_py": (3, "print(cgt_py.Domineering('|'.join(['.....'] * 5)).canonical_form)"),
    "pycgt": (30, "from pycgt.rulesets import domineering; print(pycgt.render(domineering.rectangle(5, 5)))"),
}
BY_AREA = [(4, 7), (5, 6), (4, 8), (3, 11), (5, 7), (6, 6), (4, 9), (5, 8)]
PATIENCE_SECONDS = 600


def board(rows, columns):
    return [GAMESOLVE, "solve", "domineering", "--rows", str(rows), "--columns", str(columns), "--json"]


def rows():
    ours = timed_process(*board(5, 5), repeats=3)
    value = GameValue(ours.json()["details"]["canonical_form"])
    assert value == 0
    for peer, (ratio, code) in PEERS.items():
        if installed(peer):
            theirs = timed_process(sys.executable, "-c", f"import {peer}; {code}", repeats=1 + (ratio < 10))
            assert (
                GameValue(theirs.result.strip().removeprefix("CanonicalForm('").removesuffix("')")) == value
            )
            yield Row("Domineering 5x5", ours.seconds, peer.replace("_", "-"), theirs.seconds, at_least=ratio)
    yield Row("Its peak memory", ours.peak_bytes / 1e6, "The limit", 500, at_most=1, unit="MB")


if __name__ == "__main__":
    for size in BY_AREA:
        began = time.perf_counter()
        try:
            code = subprocess.run(board(*size), capture_output=True, timeout=PATIENCE_SECONDS).returncode
        except subprocess.TimeoutExpired:
            code = None
        ending = {0: "solved", None: "out of time"}.get(code, f"exit code {code}")
        print(f"{size[0]}x{size[1]}: {ending} after {time.perf_counter() - began:.0f} s", flush=True)
        if code != 0:
            break
