import pytest

from gamesolve.testing import other_runs


@pytest.fixture
def one_run(monkeypatch):
    """Each other run starts Python, which is most of the cost of checking a small game."""
    monkeypatch.setattr(other_runs, "RUNS", 1)


@pytest.fixture
def no_runs(monkeypatch):
    monkeypatch.setattr("gamesolve.testing.full.check_other_runs", lambda *_: True)
