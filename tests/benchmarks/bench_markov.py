"""The general `markov` solver against Storm's exact engine, and on chains of a million states."""

import random
import tempfile
from fractions import Fraction
from pathlib import Path

from attrs import frozen
from harness import GAMESOLVE, Row, installed, timed, timed_process

from gamesolve import CHANCE, Game, solve
from gamesolve.games.penney import Penney


@frozen
class Ruin(Game[int, int]):
    """A fair gambler's ruin from a third of the way up."""

    goal: int
    players = 1

    def start(self):
        return self.goal // 3

    def turn(self, purse):
        return CHANCE

    def moves(self, purse):
        return (1, -1)

    def play(self, purse, change):
        return purse + change

    def outcome(self, purse):
        return (1,) if purse == self.goal else (-1,) if purse == 0 else None


@frozen
class Streaks(Game[int, str]):
    """Toss until 60 heads in a row have come so many times."""

    streaks: int
    players = 1

    def start(self):
        return 0

    def turn(self, heads):
        return CHANCE

    def moves(self, heads):
        return "HT"

    def play(self, heads, toss):
        return heads + 1 if toss == "H" else heads - heads % 60

    def outcome(self, heads):
        return (1,) if heads == 60 * self.streaks else None


def prism_program(game):
    """The same chain, state for state, with the label "won" where the first pattern has come."""
    runs, numbers, commands = [game.start()], {game.start(): 0}, []
    for number, run in enumerate(runs):
        updates = []
        for letter in () if game.outcome(run) else game.moves(run):
            following = game.play(run, letter)
            if numbers.setdefault(following, len(runs)) == len(runs):
                runs.append(following)
            updates.append(f"{game.probability(run, letter)} : (s'={numbers[following]})")
        commands.append(f"[] s={number} -> {' + '.join(updates) or 'true'};")
    lines = ["dtmc", "module penney", f"s : [0..{len(runs)}] init 0;", *commands, "endmodule"]
    return "\n".join([*lines, f'label "won" = s={numbers[game.patterns[0]]};'])


def storm(game):
    """Only the model checking is timed: not the parsing, nor the building of the chain."""
    import stormpy

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "penney.pm")
        path.write_text(prism_program(game))
        program = stormpy.parse_prism_program(str(path))
    (won,) = properties = stormpy.parse_properties('P=? [F "won"]', program)
    model = stormpy.build_model[stormpy.Rational](program, properties)
    run = timed(lambda: stormpy.model_checking(model, won, only_initial_states=True), repeats=2)
    return run._replace(result=Fraction(str(run.result.get_value(model.initial_states[0]))))


def against_storm(count=50, length=30):
    choose = random.Random(1).choices
    patterns = ["".join(choose("HT", k=length)) for _ in range(count)]

    def solved():
        solution = solve(Penney(patterns, bias="1/3"), solver="markov", exact=True)
        return solution.states, solution.win_probability

    ours = timed(solved, repeats=5)
    states, chances = ours.result
    work = f"{count} patterns of length {length}, bias 1/3, {states:,} states, exact, every player"
    if not installed("stormpy"):
        return Row(work, ours.seconds)
    theirs = storm(Penney(patterns, bias="1/3"))
    assert theirs.result == chances[0]
    return Row(work, ours.seconds, "Storm's exact engine, one player", theirs.seconds, at_least=20)


def in_floats(work, game, true_length):
    run = timed(lambda: solve(game), repeats=1)
    solution = run.result
    assert abs(Fraction(solution.expected_moves) - true_length) <= solution.error * true_length
    return Row(f"{work}, {solution.states:,} states, to within {solution.error:.0e}", run.seconds)


def rows(states=1_000_000):
    yield against_storm()
    yield in_floats("A fair gambler's ruin", Ruin(states), states // 3 * (states - states // 3))
    streaks = -(-states // 60)
    yield in_floats("60 heads in a row, again and again", Streaks(streaks), streaks * (2**61 - 2))
    for options in (["--length", "16"], ["--length", "8", "--secret"]):
        run = timed_process(GAMESOLVE, "solve", "penney-pick", *options)
        yield Row(f"`solve penney-pick {' '.join(options)}`, whole process", run.seconds)
