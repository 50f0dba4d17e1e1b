"""The moves that a person may type, and reading what they typed."""

from gamesolve.errors import InputError, LimitError, did_you_mean
from gamesolve.results.choices import MOST_LISTED_MOVES
from gamesolve.results.positions import rules_of, stage_of
from gamesolve.results.records import MoveValue
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import blaming
from gamesolve.rules.hooks import hook
from gamesolve.rules.lines import find_move, listed
from gamesolve.rules.protocol import AnyMove
from gamesolve.views.words import move_phrase

_LONGEST_MENU = 88


def options_of(solution: Solution, seat: int) -> dict[str, AnyMove] | None:
    """One seat's own moves, by label; None if there are too many to list."""
    moves, labels = solution.moves, solution.options
    if labels is None:
        return None if moves is None else {each.label: each.move for each in moves}
    own = map(rules_of(solution).own_copy, stage_of(solution).options[seat]) if moves else labels[seat]
    return dict(zip(labels[seat], own, strict=True))


def phrase_of(solution: Solution, label: str) -> str:
    """The game's own words for a move of the one seat that chooses, else its label."""
    known = options_of(solution, stage_of(solution).mover) or _best_options(solution)
    return _phrase(solution, label, known[label]) if label in known else label


def menu(solution: Solution, seat: int) -> str:
    options = options_of(solution, seat)
    if options is None:
        return "too many to list"
    typed, entries = zip(*(_entry(solution, *each) for each in options.items()), strict=True)
    # In a long list, one move spelt out shows how to read the rest.
    return listed(entries if len(listed(entries)) <= _LONGEST_MENU else (entries[0], *typed[1:]))


def read_label(solution: Solution, seat: int, text: str) -> str:
    """The label of the move that is meant, or an `InputError` for the person to read."""
    options, refusal = options_of(solution, seat), f"{text!r} is not a move here."
    wanted: object = text
    if hook(solution.rules, "read_move") and (wanted := _game_reads(solution, text)) is None:
        raise InputError(refusal)
    if options is None:
        return _unlisted_label(solution, wanted)
    labels, moves = list(options), list(options.values())
    if hook(solution.rules, "read_move"):
        *held, wanted = map(rules_of(solution).held_move, (*moves, wanted))
        number = held.index(wanted) if wanted in held else None
    elif (number := find_move(text, moves, labels)) is None:
        phrases = [_phrase(solution, *each) for each in options.items()]
        number = find_move(text, phrases, phrases) if len(set(phrases)) == len(phrases) else None
        refusal += did_you_mean(text, labels)
    if number is None:
        raise InputError(refusal)
    return labels[number]


def after_label(solution: Solution, label: str) -> Solution:
    """A best move is known by its value, and so need not be searched for among very many."""
    is_unlisted = len(stage_of(solution).moves) > MOST_LISTED_MOVES
    if is_unlisted and label in (best := _best_options(solution)):
        return solution.after(
            MoveValue(move=best[label], label=label, value=None, plies=None, probability=None, rank=0)
        )
    return solution.after(label)


def _best_options(solution: Solution) -> dict[str, AnyMove]:
    return dict(zip(solution.best_labels or (), solution.best_moves or (), strict=True))


def _phrase(solution: Solution, label: str, move: AnyMove) -> str:
    is_described = hook(solution.rules, "describe") and not solution.options
    return move_phrase(solution, move, label) if is_described else label


def _unlisted_label(solution: Solution, wanted: object) -> str:
    for label, move in _best_options(solution).items():
        if wanted in (move, label, _phrase(solution, label, move)):
            return label
    try:
        return (solution.after(wanted).history or ("",))[-1]
    except LimitError:
        raise InputError("There are too many moves to search, so only a hinted one can be played.") from None


def _game_reads(solution: Solution, text: str) -> object:
    """`read_move` refuses with None, with an `InputError` that says why, or as `int` and a lookup do."""
    with blaming(solution.state):
        try:
            return solution.rules.read_move(solution.state, text)
        except InputError:
            raise
        except (ValueError, LookupError):
            return None


def _entry(solution: Solution, label: str, move: AnyMove) -> tuple[str, str]:
    """What to type; and the same with its meaning, if that is not plain."""
    words, typed = _phrase(solution, label, move), label
    if hook(solution.rules, "read_move"):
        guesses = (words.rpartition(" ")[2], label)
        typed = next((guess for guess in guesses if _reads_as(solution, guess, move)), words)
    return typed, typed if typed in (words, words.partition(" ")[2]) else f"{typed} ({words})"


def _reads_as(solution: Solution, text: str, move: AnyMove) -> bool:
    try:
        return bool(_game_reads(solution, text) == move)
    except InputError:
        return False
