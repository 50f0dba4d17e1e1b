"""Run the benchmarks and print a Markdown table for each: python tests/benchmarks/run.py [NAME ...]

Each `bench_NAME.py` has a function `rows()`, which checks that the answers agree and yields `Row`s.
"""

import subprocess
import sys
from compileall import compile_dir
from importlib import import_module
from pathlib import Path

BY_HAND = {"records", "spill"}


def figure(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def table_row(row):
    cells = [row.work, f"{figure(row.ours)} {row.unit}", row.baseline, "", "", ""]
    if row.theirs is not None:
        cells[3] = f"{figure(row.theirs)} {row.unit}"
        cells[4] = f"{figure(row.ours / row.theirs)} times"
        if row.at_least is not None:
            ratio = row.theirs / row.ours
            cells[4] = f"{figure(ratio)} times as fast"
            cells[5] = f"at least {row.at_least:,g}: {'met' if ratio >= row.at_least else '**missed**'}"
        elif row.at_most is not None:
            met = row.ours <= row.at_most * row.theirs
            cells[5] = f"at most {row.at_most:g}: {'met' if met else '**missed**'}"
    return "| " + " | ".join(cells) + " |"


def run_one(name):
    print(f"\n### {name}\n\n| Work | gamesolve | Baseline | Its figure | Ratio | Target |\n{'|---' * 6}|")
    for row in import_module(f"bench_{name}").rows():
        print(table_row(row), flush=True)


if __name__ == "__main__":
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    names = sys.argv[1:] or [name for name in known if name not in BY_HAND]
    if not set(names) <= set(known):
        sys.exit(f"The benchmarks are {', '.join(known)}.")
    if len(names) == 1:
        # An installed package has its bytecode, but a checkout may have been told not to write any.
        for package in ("gamesolve", "games"):
            compile_dir(Path(__file__).parents[2] / package, quiet=1)
        run_one(names[0])
    else:
        # A process each, so that none inherits another's imports or memory.
        sys.exit(max([subprocess.run([sys.executable, __file__, name]).returncode for name in names]))
