import json
import shlex
import sys

import pytest
from click.testing import CliRunner, Result
from hypothesis import HealthCheck, settings

from gamesolve.commands.main import main

settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "thorough", max_examples=3000, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

# Before version 8.2, click has to be asked to keep stderr apart, and then leaves it out of `output`.
SEPARATE_STREAMS = {"mix_stderr": False} if hasattr(CliRunner(), "mix_stderr") else {}


class ResultWithBothStreams(Result):
    output = property(lambda self: self.stderr + self.stdout)


class Command:
    """Runs `gamesolve` in this process. Arguments are one shell-like string, then any more as they are."""

    def __call__(self, line, *more, input=None):
        arguments = [*shlex.split(line), *map(str, more)]
        runner = CliRunner(**SEPARATE_STREAMS)
        result = runner.invoke(main, arguments, input=input, catch_exceptions=False, prog_name="gamesolve")
        if SEPARATE_STREAMS:
            result.__class__ = ResultWithBothStreams
        return result

    def text(self, line, *more, input=None):
        result = self(line, *more, input=input)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, line, *more, input=None):
        return json.loads(self.text(line, *more, "--json", input=input))

    def error(self, line, *more, code=2, input=None):
        result = self(line, *more, input=input)
        assert result.exit_code == code, result.output
        assert not result.stdout
        return result.stderr


@pytest.fixture(scope="session", autouse=True)
def private_code_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GAMESOLVE_CACHE", str(tmp_path_factory.mktemp("code")))
        yield


@pytest.fixture(autouse=True)
def own_imports(monkeypatch, request):
    """What a test imports from its folder, and adds to the path, goes with it."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    before = dict(sys.modules)
    yield
    # Every test pays for this, so no folder is made for one that has none, and only new modules are read.
    if folder := request.node.funcargs.get("tmp_path"):
        for name in [name for name, module in sys.modules.copy().items() if module is not before.get(name)]:
            members = getattr(sys.modules[name], "__dict__", {})
            if str(folder) in str(members.get("__file__") or members.get("__spec__")):
                del sys.modules[name]


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """The command, run in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Command()
