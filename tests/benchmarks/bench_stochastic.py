"""Pig and Goofspiel, beside OpenSpiel's value iteration; and three players at dice."""

from fractions import Fraction

from harness import GAMESOLVE, Row, installed, timed, timed_process
from processes import HERE

from gamesolve import solve
from gamesolve.games.goofspiel import Goofspiel
from gamesolve.games.pig import Pig

TOLERANCE = 1e-9


def open_spiel(name, parameters, *, cyclic, repeats):
    """The time of its value iteration, and the value that it gives the first state with a decision."""
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    game = pyspiel.load_game(name, parameters)
    run = timed(lambda: value_iteration(game, -1, TOLERANCE, cyclic), repeats)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(0)
    return run._replace(result=run.result[str(state)])


def whole_command(*arguments):
    """The quicker of two runs, since the first one after installing compiles the kernels."""
    run = timed_process(GAMESOLVE, "solve", *arguments, "--json", repeats=2)
    assert Fraction(run.json()["error"]) <= TOLERANCE
    return run


def pig(peer):
    small, large = timed(lambda: solve(Pig(20)), repeats=5), whole_command("pig", "--goal", 100)
    assert small.result.error <= TOLERANCE
    assert large.json()["win_probability"][0].startswith("0.5305927")
    theirs = None
    if peer:
        theirs, value, _ = open_spiel("pig", {"winscore": 20}, cyclic=True, repeats=3)
        assert abs(value - small.result.value[0]) < 1e-6
    baseline = "OpenSpiel value_iteration, goal 20"
    yield Row("Pig to 20, in-process", small.seconds, baseline, theirs, at_least=10)
    yield Row("Pig to 100, whole command", large.seconds, baseline, theirs, at_most=4)
    yield Row("Pig to 100, peak memory", large.peak_bytes / 1e9, unit="GB")


def goofspiel(peer, their_cards=4):
    ours, theirs = whole_command("goofspiel", "--cards", 6), None
    assert abs(Fraction(ours.json()["value"][0])) <= TOLERANCE
    if peer:
        parameters = {"num_cards": their_cards, "returns_type": "point_difference"}
        theirs, value, _ = open_spiel("goofspiel", parameters, cyclic=False, repeats=1)
        assert abs(value - solve(Goofspiel(their_cards), after=[1]).value[0]) < 1e-5
    baseline = f"OpenSpiel value_iteration, {their_cards} cards"
    yield Row("Goofspiel with 6 cards, whole command", ours.seconds, baseline, theirs, at_least=10)


def three_at_dice():
    run = whole_command(HERE.parent / "as_written/zombie.py", "--players", 3)
    assert max(map(Fraction, run.json()["regret"])) <= TOLERANCE
    yield Row("A race of three to 13, whole command", run.seconds, "A minute", 60, at_most=1)


def rows():
    peer = installed("pyspiel") and installed("cvxpy")
    yield from pig(peer)
    yield from goofspiel(peer)
    yield from three_at_dice()
