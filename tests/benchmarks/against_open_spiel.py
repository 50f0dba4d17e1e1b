"""Hold our answers against OpenSpiel's own solvers: python tests/benchmarks/against_open_spiel.py [NAME ...]

Every game that OpenSpiel registers gets a row, at the smallest settings at which it is still a game. One that
is too large is tried on an endgame, if OpenSpiel can search it. This needs `uv run --group bench`, and fails
if any answer differs.
"""

import signal
import sys
import time
from contextlib import chdir
from functools import partial
from importlib import import_module
from itertools import product, takewhile
from math import prod
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pyspiel
from open_spiel.python.algorithms import minimax

from gamesolve import InputError, LimitError, UnsupportedError, load_game, solve

MOST_STATES, MOST_SECONDS = 120_000, 15
_PROBES, _PLAYS = 20, 10
_VAST, _ENDGAME = 3_000_000, 2000
"""In histories."""
_CLOSE = 1e-5
"""Their linear programs are solved in floats, by an interior point method."""

SETTINGS = """
2048(max_tile=4)
add_noise(game=kuhn_poker(),epsilon=0.1,seed=1)
bargaining(max_turns=2,max_num_instances=2)
battleship(board_width=2,board_height=2,ship_sizes=[1],ship_values=[1],num_shots=2)
blotto(coins=2,fields=2,players=3)
blotto(coins=5,fields=3)
breakthrough(rows=4,columns=2)
cached_tree(game=kuhn_poker())
capture_the_flag(grid=a.b,horizon=2)
catch(rows=4,columns=5)
chinese_checkers(max_moves=2)
cliff_walking(height=3,width=3,horizon=6)
clobber(rows=3,columns=3)
connect_four(rows=3,columns=3,x_in_row=3)
coop_to_1p(game=tiny_hanabi())
dark_hex(board_size=2)
dark_hex_ir(board_size=2)
dots_and_boxes(num_rows=1,num_cols=2)
efg_game(filename=sample.efg)
first_sealed_auction(max_value=3)
go(board_size=2,komi=0.5)
go_fish(ranks=2,suits=2,initial_cards=1)
gomoku(size=2,connect=2,dims=3)
goofspiel(num_cards=2,players=3)
goofspiel(num_cards=3)
goofspiel(num_cards=4,imp_info=True,points_order=descending)
havannah(board_size=2)
hex(board_size=2,swap=True)
hex(num_rows=2,num_cols=3)
kuhn_poker
kuhn_poker(players=3)
laser_tag(grid=S.S,horizon=1,zero_sum=True)
liars_dice(dice_sides=3)
liars_dice_ir(dice_sides=3,recall_length=2)
lines_of_action(max_game_length=2)
markov_soccer(grid=AOB,horizon=3)
misere(game=hex(board_size=2))
mnk(m=3,n=2,k=2)
nfg_game(filename=sample.nfg)
nim(pile_sizes=1;2;2,is_misere=False)
nim(pile_sizes=1;2;3)
normal_form_extensive_game(game=kuhn_poker())
oh_hell(num_suits=2,num_cards_per_suit=2,num_tricks_fixed=1)
oshi_zumo(coins=4,size=1,horizon=4)
oware(num_houses_per_player=2,num_seeds_per_house=1)
pathfinding(grid=A.a,horizon=4)
pig(winscore=4,horizon=6,diceoutcomes=3)
python_dynamic_routing(max_num_time_step=3)
python_iterated_prisoners_dilemma(max_game_length=2)
python_liars_poker(hand_length=1,num_digits=2)
quoridor(board_size=3,wall_count=0)
repeated_game(stage_game=matrix_brps(),num_repetitions=2)
repeated_leduc_poker(num_hands=1)
restricted_nash_response(game=kuhn_poker())
sheriff(max_bribe=1,max_items=1,num_rounds=2)
snake(rows=4,columns=4,horizon=2)
social_deduction(players=3,max_rounds=1)
start_at(game=tic_tac_toe(),history=4;1)
trade_comm(num_items=2)
turn_based_simultaneous_game(game=matrix_brps())
universal_poker(betting=limit,numRounds=2,maxRaises=1 1,numRanks=4,numSuits=1)
y(board_size=3)
yacht(players=1,num_dice=1,dice_sides=2,rolls_per_turn=1)
zerosum(game=first_sealed_auction(max_value=3))
""".strip().splitlines()
"""A game that is not here is taken as it comes."""


class Disagreement(AssertionError):
    pass


def compare(name, *, merge=False):
    """Our solution, and in words what OpenSpiel makes of it."""
    solution = solve("open-spiel", name=name, merge=merge, max_states=MOST_STATES)
    game = pyspiel.load_game(name)
    kind = game.get_type()
    if _can_be_searched(game):
        method = _search
    elif _is_opposed(game):
        method = _linear_program if kind.provides_information_state_string else _value_iteration
    else:
        method = None
    if method is None:
        return solution, _as_equilibria(game, solution)
    title, value = method(game)
    _agree(title, value, solution.value[0])
    return solution, f"{title}: {round(value, 6) + 0:g}"


def compare_endgame(name):
    """The same for the end of a random play, from as far back as a small tree allows."""
    game = pyspiel.load_game(name)
    state = _endgame(game)
    solution = solve("open-spiel", name=name, after=state.history(), max_states=MOST_STATES)
    title, value = _search(game, state)
    _agree(title, value, solution.value[0])
    return solution, f"endgame after {len(state.history())} random moves; {title}: {round(value, 6) + 0:g}"


def _endgame(game):
    """Where a play ends by a sudden win, other moves may go on for long. So several plays are tried."""
    for random in map(Random, range(_PLAYS)):
        states = [game.new_initial_state()]
        while not states[-1].is_terminal():
            states.append(states[-1].child(random.choice(states[-1].legal_actions())))
        if small := list(takewhile(lambda state: _histories(state) < _ENDGAME, reversed(states[:-1]))):
            return small[-1]
    raise LimitError("No endgame is small enough.")


def _is_opposed(game):
    return game.num_players() == 2 and game.get_type().utility == pyspiel.GameType.Utility.ZERO_SUM


def _can_be_searched(game):
    kind = game.get_type()
    return (
        kind.information == kind.Information.PERFECT_INFORMATION
        and kind.dynamics == kind.Dynamics.SEQUENTIAL
        and (_is_opposed(game) or game.num_players() == 1)
    )


def _agree(what, theirs, ours):
    if not abs(theirs - ours) <= _CLOSE:
        raise Disagreement(f"{what} gives {theirs}, not {ours}")


def _search(game, state=None):
    kind, depth, state = game.get_type(), sys.maxsize, state or game.new_initial_state()
    if kind.chance_mode == kind.ChanceMode.DETERMINISTIC and game.num_players() == 2:
        return "alpha-beta", minimax.alpha_beta_search(game, state, None, depth, 0)[0]
    return "expectiminimax", minimax.expectiminimax(state, depth, None, 0)[0]


def _linear_program(game):
    from open_spiel.python.algorithms.sequence_form_lp import solve_zero_sum_game

    return "sequence-form LP", solve_zero_sum_game(_in_turns(game))[0]


def _value_iteration(game):
    from open_spiel.python.algorithms.value_iteration import value_iteration

    values = value_iteration(game, -1, _CLOSE / 10)

    def worth(state):
        if not state.is_chance_node():
            return values[str(state)]
        return sum(chance * worth(state.child(action)) for action, chance in state.chance_outcomes())

    return "value iteration", worth(game.new_initial_state())


def _in_turns(game):
    kind = game.get_type()
    return game if kind.dynamics == kind.Dynamics.SEQUENTIAL else pyspiel.convert_to_turn_based(game)


def _as_equilibria(game, solution):
    """Where there may be several answers, OpenSpiel's best replies test each of ours."""
    if not game.get_type().provides_information_state_string:
        return "it has no solver for this game"
    turns, answers = _in_turns(game), solution.equilibria or [solution]
    for answer in answers:
        table = {}
        _fill(table, game.new_initial_state(), turns.new_initial_state(), (), solution, answer)
        policy = pyspiel.TabularPolicy(table)
        _agree("NashConv", pyspiel.nash_conv(turns, policy), 0)
        returns = pyspiel.expected_returns(turns.new_initial_state(), policy, -1, True)
        for theirs, ours in zip(returns, answer.value, strict=True):
            _agree("playing our strategies", theirs, ours)
    return "NashConv 0, and the same returns" + f", for all {len(answers)}" * (len(answers) > 1)


def _fill(table, state, in_turns, line, solution, answer):
    """Write our strategies as a policy for the game in turns, going through both games in step."""
    if state.is_terminal():
        return
    is_joint = state.is_simultaneous_node()
    movers = range(state.num_players()) if is_joint else [state.current_player()]
    own = [state.legal_actions(mover) if mover >= 0 else state.legal_actions() for mover in movers]
    names = [
        {action: " ".join(state.action_to_string(mover, action).split()) for action in actions}
        for mover, actions in zip(movers, own, strict=True)
    ]
    for actions in product(*own):
        following, ahead = state.clone(), in_turns.clone()
        for mover, action, labels in zip(movers, actions, names, strict=True):
            if mover >= 0 and (seen := ahead.information_state_string(mover)) not in table:
                mix = _mix(solution, answer, line, state, mover)
                table[seen] = [(each, float(mix.get(label, 0))) for each, label in labels.items()]
            ahead.apply_action(action)
        following.apply_actions(list(actions)) if is_joint else following.apply_action(actions[0])
        move = tuple(enumerate(actions)) if is_joint else actions[0]
        _fill(table, following, ahead, (*line, move), solution, answer)


def _mix(solution, answer, line, state, seat):
    if not answer.behaviour:
        return (solution.after(*line) if line else answer).strategies[seat]
    seen = state.information_state_string(seat) or "nothing"
    (entry,) = [each for each in answer.behaviour[seat] if each.name == seen]
    return dict(zip(entry.moves, entry.probabilities, strict=True))


def _histories(root):
    """Knuth's estimate of the size of the tree, cut short once it is vast."""
    random, total = Random(0), 0
    for _ in range(_PROBES):
        state, width = root.clone(), 1
        while not state.is_terminal() and width < _PROBES * _VAST:
            if state.is_simultaneous_node():
                own = [state.legal_actions(seat) or [0] for seat in range(root.num_players())]
                state.apply_actions(list(map(random.choice, own)))
            else:
                own = [state.legal_actions()]
                state.apply_action(random.choice(own[0]))
            width *= prod(map(len, own))
            total += width
    return total / _PROBES


def _cells(name):
    """Our value, the states, and the result. Where both fit, the game is solved merged and unmerged."""
    try:
        is_hidden = load_game("open-spiel", name=name).observe is not None
    except (InputError, UnsupportedError) as error:
        return "", "", f"refused: {error}"
    game, found, failure = pyspiel.load_game(name), {}, "too large"
    if _histories(game.new_initial_state()) < _VAST:
        attempts = {merge: partial(compare, name, merge=merge) for merge in {False, not is_hidden}}
    else:
        attempts = {False: partial(compare_endgame, name)} if _can_be_searched(game) else {}
    for merge, attempt in attempts.items():
        try:
            found[merge] = attempt()
        except (LimitError, UnsupportedError) as error:
            failure = "too large" if isinstance(error, LimitError) else f"refused: {error}"
    if not found:
        return "", "", failure
    solution, verdict = next(iter(found.values()))
    value = "several" if solution.value is None else str(solution.value[0])
    sizes = [f"{each.states or 0:,}{' merged' * merge}" for merge, (each, _) in found.items()]
    if list(found) == [False] != list(attempts):
        verdict += f"; with --merge, {failure}"
    return value if len(value) < 16 else f"{float(solution.value[0]):.6f}", ", ".join(sizes), verdict


def _print_row(name):
    """In a process of its own, which the system ends if it takes too long."""
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS + 1))
    print(f"| `{name}` | {' | '.join(_cells(name))} | {time.process_time():.1f} |", flush=True)


def main(wanted):
    for module in ("games", "algorithms.sequence_form_lp"):
        import_module(f"open_spiel.python.{module}")
    Path("sample.efg").write_text(pyspiel.get_sample_efg_data())
    Path("sample.nfg").write_text(pyspiel.game_to_nfg_string(pyspiel.load_game("matrix_bos")))
    print(
        "| Game | First player's value | States | OpenSpiel | CPU seconds |\n" + "|---" * 5 + "|", flush=True
    )
    has_failed = False
    for short_name in wanted or sorted(pyspiel.registered_names()):
        for name in [each for each in SETTINGS if each.partition("(")[0] == short_name] or [short_name]:
            process = get_context("fork").Process(target=_print_row, args=(name,))
            process.start()
            process.join()
            if process.exitcode:
                is_slow = process.exitcode == -signal.SIGXCPU
                has_failed |= not is_slow
                result = f"over {MOST_SECONDS} s" if is_slow else "**failed**"
                print(f"| `{name}` | | | {result} | |", flush=True)
    return has_failed


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        sys.exit(main(sys.argv[1:]))
