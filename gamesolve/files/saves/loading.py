"""A saved solution, opened without solving again."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve

from gamesolve.errors import InputError
from gamesolve.files.given_game import repeatable
from gamesolve.files.saves.audit import MOST_AUDITED_STATES, audited
from gamesolve.files.saves.checked_files import CheckedFiles, DamagedSave
from gamesolve.files.saves.documents import DATA_FOLDER, MANIFEST, digest, read_document
from gamesolve.files.saves.provenance import rules_for
from gamesolve.files.saves.records import Records, record_finder
from gamesolve.files.saves.values import decoded
from gamesolve.results.scoring import PayoffKind, Scoring, remember_scoring
from gamesolve.results.solution import Solution, solution_at
from gamesolve.results.solving import solve_from
from gamesolve.results.table import Table
from gamesolve.rules.hooks import claims_left_behind
from gamesolve.rules.lines import Line, follow
from gamesolve.rules.mutable.seam import freezing_if_need_be
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Problem
from gamesolve.solvers.settings import Settings


def load(
    directory: str | os.PathLike[str], game: object = None, *, after: str | Iterable[object] = ()
) -> Solution:
    """The solution that `solve(..., save=directory)` gave. Positions are read as they are asked about.

    A game that is not an installed plugin is given again: as an object, a class, or a file's name.
    `after` goes on from the saved position.
    """
    return _load(os.fspath(directory), game, repeatable(after))


@freezing_if_need_be
def _load(folder: str, game: object, after: str | Iterable[object]) -> Solution:
    if os.path.basename(folder) == MANIFEST:
        folder = os.path.dirname(folder) or "."
    manifest = os.path.join(folder, MANIFEST)
    if not os.path.exists(manifest):
        raise _nothing_saved(folder)
    saved = read_document(manifest)
    try:
        is_small = (decoded(saved["result"]["states"]) or 0) <= MOST_AUDITED_STATES
        game = _as_once_read(folder, saved, game)
        rules, comparison = rules_for(saved["game"], game, folder, is_small=is_small)
        table = _table(folder, saved, rules)
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise DamagedSave(manifest, f"does not follow the format ({error!r})") from error
    table = audited(table, comparison, digest([saved, comparison.description]), folder)
    table = _with_notes(table, rules.earlier_meaning_notes())
    return solution_at(table, follow(table.free_rules, table.problem.line, after))


def _as_once_read(folder: str, saved: dict[str, Any], game: object) -> object:
    """For a payoff file, the game that an earlier release took it for."""
    about = saved["game"]
    if "meaning" in about or (about["name"], about["registered"], about["source"]) != ("matrix", False, None):
        return game
    from gamesolve.files.saves.earlier_tables import SavedCells, game_as_saved

    record = record_finder(_data_files(folder, saved), saved["layout"])
    # Every state but the start is a cell.
    cells = SavedCells(decoded(saved["result"]["states"]) - 1, lambda moves: record(Position(moves, None)))
    return game_as_saved(game, about["parameters"], cells)


def _with_notes(table: Table, notes: Sequence[str]) -> Table:
    """On the positions that are solved afresh too, as those take the save's meaning."""
    if not notes:
        return table
    noted: Table = evolve(
        table,
        answers=evolve(table.answers, notes=[*table.answers.notes, *notes]),
        solve_from=lambda line: _with_notes(table.solve_from(line), notes),
        unfixed=lambda: noted,
    )
    return noted


def _nothing_saved(folder: str) -> InputError:
    if not os.path.isdir(folder):
        return InputError(f"There is no folder {folder}. Name one that `gamesolve solve --save` wrote.")
    if any(re.fullmatch(DATA_FOLDER, name) for name in os.listdir(folder)):
        return InputError(f"The save in {folder} is not complete. Run the same solve again to resume it.")
    return InputError(
        f"{folder} holds no saved solution. Make one with `gamesolve solve GAME --save {folder}`."
    )


def _table(folder: str, saved: dict[str, Any], free_rules: Rulebook) -> Table:
    settings, result = Settings(**saved["settings"]), saved["result"]
    line = follow(free_rules, Line.from_start(free_rules), saved["after"])
    rules = free_rules.variant(symmetry=settings.tie_break == "uniform")
    if (
        rules.earlier_meaning
        and settings.tie_break == "uniform"
        and "canonical" in claims_left_behind(rules.game)
    ):
        # The positions were saved under it. An audit, which solves without it, shows whether that was sound.
        rules.canonical = getattr(rules.game, "canonical", None)
    answers = evolve(
        _answers(folder, saved, rules, line),
        states=decoded(result["states"]),
        compiled=result["compiled"],
        error=decoded(result["error"]),
        notes=result["notes"],
    )
    table: Table = Table(
        problem=Problem(rules, line, settings),
        solver=result["solver"],
        answers=answers,
        free_rules=free_rules,
        numbers_exact=result["numbers_exact"],
        policies={},
        solve_from=lambda other: solve_from(free_rules, other, settings, {}),
        unfixed=lambda: table,
    )
    # Earlier saves do not have this, and their kind of payoffs is worked out as for any large game.
    if known := result.get("scoring"):
        kind, may_cycle = PayoffKind(known["kind"]), bool(known["may_cycle"])
        remember_scoring(table, Scoring(kind, known["opposed"], lambda: may_cycle, known["is_proved"]))
    return table if table.is_tree or answers.evaluate(line.position) else table.solve_from(line)


def _data_files(folder: str, saved: dict[str, Any]) -> CheckedFiles:
    if not re.fullmatch(DATA_FOLDER, saved["folder"]):
        raise ValueError(saved["folder"])
    files = CheckedFiles(os.path.abspath(os.path.join(folder, saved["folder"])))
    for name, size in saved["layout"]["files"].items():
        files.check_size(name, size)
    return files


def _answers(folder: str, saved: dict[str, Any], rules: Rulebook, line: Line) -> Answers:
    files, layout = _data_files(folder, saved), saved["layout"]
    if layout["kind"] == "tree":
        from gamesolve.files.saves.tree_records import open_tree_records

        return open_tree_records(rules, files, layout)
    if layout["kind"] == "records":
        return Records(rules, files, layout).answers()
    from gamesolve.files.saves.layer_files import open_layers

    return open_layers(rules, line.position.state, files, layout).answers()
