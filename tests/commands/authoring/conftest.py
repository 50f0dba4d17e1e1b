import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from gamesolve import plugins


def forget_plugins():
    plugins._installed.cache_clear()
    plugins.registered.cache_clear()


class Site:
    """A folder of installed packages, laid out as an installer would."""

    def __init__(self, folder):
        self.folder = folder

    def add(self, name, entry_points, **modules):
        metadata = self.folder / f"{name.replace('-', '_')}-1.0.dist-info"
        metadata.mkdir()
        (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (metadata / "entry_points.txt").write_text(entry_points)
        for module, source in modules.items():
            (self.folder / f"{module}.py").write_text(source)
        forget_plugins()

    def add_project(self, root):
        project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
        lines = [
            line
            for group, entries in project["entry-points"].items()
            for line in (f"[{group}]", *(f"{name} = {value}" for name, value in entries.items()))
        ]
        sys.path.append(str(root))
        self.add(project["name"], "\n".join(lines))


@pytest.fixture
def site(tmp_path, own_imports):
    folder = tmp_path / "site"
    folder.mkdir()
    sys.path.append(str(folder))
    yield Site(folder)
    forget_plugins()


@pytest.fixture
def shell(cli):
    """Runs a program of this environment in the test's folder."""

    def run(program, *arguments, **environment):
        path = sys.executable if program == "python" else Path(sys.executable).with_name(program)
        done = subprocess.run(
            [path, *arguments], capture_output=True, text=True, env=os.environ | environment
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
