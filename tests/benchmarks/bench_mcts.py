"""The policy mcts beside OpenSpiel's C++ bot, on Connect Four 7x6: its speed, and its strength."""

from collections import Counter

from harness import Row, installed, timed
from processes import HERE

from gamesolve import load_game
from gamesolve.analysis.mcts.player import TreeSearch
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import Rulebook

_TIMED_ROLLOUTS, _MATCH_ROLLOUTS, _GAMES = 20_000, 1000, 200


def _search(game, rollouts):
    return TreeSearch(game, Line.from_start(Rulebook(game)), rollouts, compiled=True)


def _bot(pyspiel, rollouts, seed):
    """With the constant of OpenSpiel's own examples, and with its solver on."""
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(
        pyspiel.load_game("connect_four"), evaluator, 2.0, rollouts, 1000, True, seed, False
    )


def match(pyspiel, game, rollouts, games):
    """How often we are paid 1, 0 and -1, moving first in every other game."""
    rules, search, results = Rulebook(game), _search(game, rollouts), Counter()
    policy = search.policy()
    for number in range(games):
        bot, seat = _bot(pyspiel, rollouts, number), number % 2
        position, theirs = rules.start(), pyspiel.load_game("connect_four").new_initial_state()
        while moves := rules.stage(*position).moves:
            search.reseed(hash((number, position.state)))
            move = moves[policy(position, moves).index(1)] if position.seat == seat else bot.step(theirs)
            position = rules.play(position, move)
            theirs.apply_action(move)
        assert list(rules.stage(*position).payoffs) == theirs.returns()
        results[theirs.returns()[seat]] += 1
    return results


def rows():
    if not installed("pyspiel"):
        return
    import pyspiel

    bot, start = _bot(pyspiel, _TIMED_ROLLOUTS, 0), pyspiel.load_game("connect_four").new_initial_state()
    theirs = timed(lambda: bot.step(start)).seconds
    bundled = load_game("connect-four", width=7, height=6)
    on_a_string = load_game(HERE.parent / "as_written/connect_four.py", width=7, height=6)
    for name, game, limit in (("a bitboard", bundled, 2), ("a string", on_a_string, None)):
        search, root = _search(game, _TIMED_ROLLOUTS), Rulebook(game).start()
        ours = timed(lambda search=search, root=root: search.grown(root), repeats=4)
        assert search.is_compiled and ours.result.visits[0] == _TIMED_ROLLOUTS
        yield Row(
            f"{_TIMED_ROLLOUTS:,} rollouts, on {name}", ours.seconds, "OpenSpiel", theirs, at_most=limit
        )
    results = match(pyspiel, bundled, _MATCH_ROLLOUTS, _GAMES)
    work = f"Losses in {_GAMES} games at {_MATCH_ROLLOUTS:,} rollouts"
    yield Row(work, results[-1], "OpenSpiel", results[1], at_most=1, unit="games")
