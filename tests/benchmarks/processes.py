"""The whole-process runs that the benchmarks of choices share."""

import subprocess
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

from harness import GAMESOLVE, timed_process

HERE = Path(__file__).parent
PURSUIT = HERE.parents[1] / "docs/examples/fox_and_hounds.py"


def solved(game, options="", *, cold=False, repeats=1):
    """A run whose result is [states, the first player's value, plies]. `cold` compiles everything afresh."""
    with tempfile.TemporaryDirectory() as empty:
        env = {"GAMESOLVE_CACHE": empty} if cold else {}
        run = timed_process(GAMESOLVE, "solve", game, *options.split(), "--json", env=env, repeats=repeats)
    found = run.json()
    return run._replace(result=[found["states"], Fraction(found["value"][0]), found["plies"]])


def by_recursion(game, fields, repeats=1):
    run = timed_process(sys.executable, HERE / "cached_recursion.py", game, *fields.split(), repeats=repeats)
    return run._replace(result=run.json())


def in_c(source, repeats=1, **constants):
    with tempfile.TemporaryDirectory() as folder:
        program, defined = Path(folder, "baseline"), [f"-D{name}={each}" for name, each in constants.items()]
        subprocess.run(
            ["cc", "-O3", "-march=native", *defined, HERE / source, "-lm", "-o", program], check=True
        )
        run = timed_process(program, repeats=repeats)
    return run._replace(result=run.json())
