"""Testing a save's answers themselves, where the description of its rules cannot vouch for them.

That is so if `provenance.py` is in doubt whether the rules have changed, or if an earlier release took some
claim of the game's on trust. The game is then solved again, or past a million states sampled.
"""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from enum import Enum, auto
from math import isclose
from pathlib import Path
from random import Random
from typing import Any, Final

import attrs

from gamesolve.errors import GameSolveWarning, InputError, LimitError
from gamesolve.files.saves.provenance import Comparison, covers_all_read
from gamesolve.files.saves.values import decoded, encoded
from gamesolve.opened_files import watching
from gamesolve.plugins import registered
from gamesolve.progress import report_progress
from gamesolve.results.choices import MOST_LISTED_MOVES
from gamesolve.results.solving import solve_from
from gamesolve.results.table import Table
from gamesolve.rules.blame import blaming
from gamesolve.rules.hooks import claims_left_behind, hook
from gamesolve.rules.lines import Line
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.source import is_bundled
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.verification import check_merges

MOST_AUDITED_STATES: Final = 1_000_000

_PLAYS, _LONGEST_PLAY, _ENDGAME_STATES = 40, 2000, 2000
_ROUNDING = 1e-9


class _Agreement(Enum):
    """How a save's answers stand to those of the rules at hand."""

    WHOLE = auto()
    """Every figure of every position agrees."""
    IN_VALUES = auto()
    """The values agree, but not all else. Other strategies may come of a later solver, or of other rules."""
    IN_SAMPLE = auto()
    """The save is too large to solve again, and a sample of it agrees."""
    NONE = auto()


def audited(saved: Table, comparison: Comparison, key: str, folder: str) -> Table:
    """The table to answer from, or an error. `key` names both the save and the rules at hand."""
    # The save of a tree holds a digest of the whole tree, which was checked as it was opened.
    if saved.is_tree:
        return saved
    game = saved.problem.game
    is_untested = saved.free_rules.earlier_meaning and not is_bundled(game)
    rests_on_claims = is_untested and _rests_on_claims(saved)
    if comparison.doubtful or rests_on_claims:
        # A whole agreement is noted in the user's cache. The save itself is never written to.
        if os.path.exists(receipt := _receipt(key)):
            return saved
        with watching():
            agreement, table = _audit(saved)
            if agreement is _Agreement.WHOLE and covers_all_read(comparison.description, game):
                with suppress(OSError):
                    receipt.mkdir(parents=True, exist_ok=True)
        # The first release gave no meaning to a method `observe`, which now makes the game a tree.
        if table.is_tree:
            raise InputError(
                f"The save in {folder} was solved with nothing hidden, but the game has `observe`. Solve "
                "again with --save and --replace. To open it as it is, rename that method `_observe`."
            )
        if agreement is _Agreement.NONE:
            # A base's shortcut explains the difference, even where an upgrade of the base may hide a change.
            if comparison.doubtful and not (rests_on_claims and "shortcuts" in claims_left_behind(game)):
                raise comparison._replace(change=": they give other answers").error(folder)
            return saved.solve_from(saved.problem.line) if table is saved else table
        if agreement is not _Agreement.IN_SAMPLE:
            return table
        warnings.warn(
            f"The save in {folder} does not show for certain whether it fits the rules as they are, "
            "and is too large to check whole. A sample of its answers agrees with them. If you have edited "
            "them, or to be sure, solve again with --save and --replace.",
            GameSolveWarning,
            stacklevel=5,
        )
    if is_untested:
        # Any new solve tests `canonical` and the equality of states, as an earlier release did not.
        check_merges(saved.problem, saved.answers, seconds=0)
    return saved


def _audit(saved: Table) -> tuple[_Agreement, Table]:
    """How far a save agrees with its rules, and the table to answer from."""
    states = saved.answers.states
    if (states or 0) > MOST_AUDITED_STATES:
        return _sample(saved), saved
    # An earlier release let a subclass inherit `canonical` and the like, and so may have met fewer states.
    expected = None if claims_left_behind(saved.problem.game) else states
    try:
        fresh = _solved(saved, saved.problem.line, expected and 2 * expected + _ENDGAME_STATES)
    except LimitError:
        if not expected:
            raise
        return _Agreement.NONE, saved
    # It also counted the start twice, if that was not its own representative.
    counts = (expected, (expected or 0) - bool(saved.problem.rules.canonical), None)
    if fresh.is_tree or (expected and fresh.answers.states not in counts):
        return _Agreement.NONE, fresh
    agreement = _compare(saved, fresh, _saved_positions(saved))
    return agreement, (saved if agreement is _Agreement.WHOLE else fresh)


def _rests_on_claims(saved: Table) -> bool:
    """Earlier releases took parts and shortcuts on trust, and a base's symmetry for a subclass's.

    In floats they also lost track of what two players had still to share, where rewards pay that out.
    """
    game, rules = saved.problem.game, saved.problem.rules
    if saved.answers.error is not None and rules.players == 2 and rules.reward:
        return True
    if "canonical" in claims_left_behind(game) and _merges_states(saved):
        return True
    is_by_shortcut = saved.answers.states is None or saved.solver not in registered("solver")
    return is_by_shortcut or bool(hook(game, "parts"))


def _merges_states(saved: Table) -> bool:
    """Whether some random plays meet a state for which another stands in the save."""
    rules, random = saved.problem.rules, Random(0)
    plays = (_random_play(rules, saved.problem.root, random) for _ in range(_PLAYS))
    return any(rules.representative(position) != position for play in plays for position in play)


def _receipt(key: str) -> Path:
    from platformdirs import user_cache_dir

    return Path(os.environ.get("GAMESOLVE_CACHE") or user_cache_dir("gamesolve"), "audited", key)


def _solved(saved: Table, line: Line, max_states: int | None) -> Table:
    return solve_from(saved.free_rules, line, attrs.evolve(saved.problem.settings, max_states=max_states), {})


def _saved_positions(saved: Table) -> Iterator[Position]:
    """All that play reaches through saved positions. Any other is solved afresh when it is asked about."""
    rules, positions = saved.problem.rules, [saved.problem.root]
    met = set(positions)
    for done, position in enumerate(positions):
        if not done % 5000:
            report_progress("Checking the save", done)
        with blaming(position.state):
            if saved.answers.evaluate(position) is None:
                continue
            moves = rules.stage(*position).moves
            # After a shortcut, a position may have more moves than can be listed.
            listed = moves if saved.answers.states or len(moves) <= MOST_LISTED_MOVES else ()
            children = {rules.play(position, move) for move in listed} - met
        met |= children
        positions += children
        yield position


def _compare(saved: Table, fresh: Table, positions: Iterable[Position]) -> _Agreement:
    margin = _ROUNDING + 2 * ((saved.answers.error or 0) + (fresh.answers.error or 0))
    agreement = _Agreement.WHOLE
    for position in positions:
        old, new = saved.answers.evaluate(position), fresh.answers.evaluate(position)
        if old is None or new is None:
            agreement = _Agreement.IN_VALUES
        elif differing := _differing_figures(old, new, margin):
            if "value" in differing or ("plies" in differing and None not in (old.plies, new.plies)):
                return _Agreement.NONE
            agreement = _Agreement.IN_VALUES
    return agreement


def _differing_figures(old: Evaluation, new: Evaluation, margin: float) -> list[str]:
    return [
        name
        for name, figure in attrs.asdict(new, recurse=False).items()
        # A solver may leave the Grundy value until it is asked for.
        if (name != "grundy" or figure is not None) and not _agree(getattr(old, name), figure, margin)
    ]


def _agree(old: Any, new: Any, margin: float) -> bool:
    if isinstance(old, tuple | list) and isinstance(new, tuple | list):
        return len(old) == len(new) and all(_agree(*pair, margin) for pair in zip(old, new, strict=True))
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        return _agree(sorted(old.items()), sorted(new.items()), margin)
    if float in (type(old), type(new)) and all(hasattr(each, "as_integer_ratio") for each in (old, new)):
        return isclose(old, new, rel_tol=margin, abs_tol=margin)
    return bool(old == new or old == decoded(encoded(new)))


def _sample(saved: Table) -> _Agreement:
    """Every position of some random plays must be in the save, and their endgames must be worth the same."""
    rules, random = saved.problem.rules, Random(0)
    for done in range(_PLAYS):
        report_progress("Checking the save", done, _PLAYS)
        play = _random_play(rules, saved.problem.root, random)
        if any(saved.answers.evaluate(position) is None for position in play):
            return _Agreement.NONE
        with suppress(LimitError):
            for length in (2**power for power in range(len(play).bit_length())):
                fresh = _solved(saved, Line(play[-length], None, rules.nothing), _ENDGAME_STATES)
                if _compare(saved, fresh, play[-length:]) is _Agreement.NONE:
                    return _Agreement.NONE
    return _Agreement.IN_SAMPLE


def _random_play(rules: Rulebook, position: Position, random: Random) -> list[Position]:
    play = [position]
    while len(play) < _LONGEST_PLAY:
        with blaming(play[-1].state):
            if not (moves := rules.stage(*play[-1]).moves):
                break
            play.append(rules.play(play[-1], random.choice(moves)))
    return play
