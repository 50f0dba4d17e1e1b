"""Solving into a folder. The manifest is replaced last, so until then an earlier save stands untouched."""

import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from filelock import FileLock, Timeout

from gamesolve.errors import InputError, RulesError, disk_error
from gamesolve.files.saves.checked_files import CheckedFiles, DamagedSave
from gamesolve.files.saves.documents import (
    DATA_FOLDER,
    MANIFEST,
    digest,
    read_document,
    sync_folder,
    write_document,
)
from gamesolve.files.saves.journal import SaveJournal
from gamesolve.files.saves.provenance import describe_game
from gamesolve.files.saves.records import write_records
from gamesolve.files.saves.values import encoded
from gamesolve.graph.graph import Graph
from gamesolve.results.table import Table
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.induction.retrograde import Retrograde
from gamesolve.solvers.settings import Settings


def solve_and_save(
    directory: str, rules: Rulebook, line: Line, settings: Settings, solve: Callable[[SaveJournal], Table]
) -> Table:
    if settings.solver == "search":
        raise InputError(
            "The search solver lists no positions, so it has nothing to save. Leave out --solver."
        )
    question = {
        "game": describe_game(rules),
        "after": line.labels,
        "settings": {name: getattr(settings, name) for name in ("exact", "tolerance", "tie_break")},
    }
    try:
        os.makedirs(directory, exist_ok=True)
        with FileLock(os.path.join(directory, ".gamesolve.lock"), timeout=0):
            return _write(os.path.abspath(directory), question, solve)
    except Timeout:
        raise InputError(
            f"Another solve is saving to {directory}. Wait for it, or name another folder."
        ) from None
    except FileExistsError:
        raise InputError(f"Cannot save to {directory}: it is a file. Name a folder.") from None
    except OSError as error:
        cure = "An earlier save there is unharmed. Make room, or name another folder."
        raise disk_error(error, f"save to {directory}", cure) from error


def _write(directory: str, question: dict[str, Any], solve: Callable[[SaveJournal], Table]) -> Table:
    manifest, in_use = os.path.join(directory, MANIFEST), None
    if os.path.exists(manifest):
        with suppress(DamagedSave):
            in_use = read_document(manifest).get("folder")
    journal = SaveJournal(directory, digest(question), in_use)
    folder = journal.checked.folder
    try:
        table = solve(journal)
        layout = _write_answers(table, journal.checked)
    except BaseException as error:
        if not journal.can_resume or isinstance(error, RulesError):
            shutil.rmtree(folder, ignore_errors=True)
        raise
    sync_folder(folder)
    answers = table.answers
    result = {
        "solver": table.solver,
        "states": encoded(answers.states),
        "compiled": answers.compiled,
        "error": encoded(answers.error),
        "numbers_exact": table.numbers_exact,
        "notes": list(answers.notes),
    }
    write_document(
        manifest, {**question, "result": result, "folder": os.path.basename(folder), "layout": layout}
    )
    _tidy(directory, folder, layout["files"])
    return table


def _write_answers(table: Table, files: CheckedFiles) -> dict[str, Any]:
    source: Any = table.answers.source
    if isinstance(source, Retrograde) and not source.graph.compiled:
        source = source.graph
    if source is None or isinstance(source, Graph):
        return write_records(table, source, files)
    from gamesolve.files.saves.layer_files import as_one_layer, layout_of

    is_graph = isinstance(source, Retrograde)
    return layout_of(as_one_layer(table.problem.rules, source, files) if is_graph else source)


def _tidy(directory: str, folder: str, wanted: dict[str, int]) -> None:
    """Only what a save writes is removed: the user's own files in the directory stay."""
    for name in os.listdir(directory):
        if re.fullmatch(DATA_FOLDER, name) and name != os.path.basename(folder):
            shutil.rmtree(os.path.join(directory, name), ignore_errors=True)
    for name in set(os.listdir(folder)) - set(wanted):
        with suppress(OSError):
            os.remove(os.path.join(folder, name))
