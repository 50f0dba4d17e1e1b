"""Solving into a folder. The manifest is replaced last, so until then an earlier save stands untouched."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from filelock import FileLock, Timeout

from gamesolve.atomic import sync_folder
from gamesolve.errors import InputError, RulesError, disk_error
from gamesolve.files.saves.checked_files import CheckedFiles, DamagedSave
from gamesolve.files.saves.documents import (
    DATA_FOLDER,
    MANIFEST,
    digest,
    read_document,
    write_document,
)
from gamesolve.files.saves.journal import SaveJournal
from gamesolve.files.saves.provenance import (
    compared,
    describe_game,
    expose_cached_reads,
    files_of,
    rules_as_meant,
)
from gamesolve.files.saves.records import write_records
from gamesolve.files.saves.values import encoded
from gamesolve.results.scoring import scoring_of
from gamesolve.results.solving import solve_from
from gamesolve.results.table import Table
from gamesolve.rules.checks.quick import quick_check
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.selection import scope_asked_for
from gamesolve.solvers.settings import Settings


def solve_and_save(
    directory: str, rules: Rulebook, line: Line, settings: Settings, *, replace: bool
) -> Table:
    """Solve, keeping the progress in the folder. Only `replace` lets a save of another question be lost."""
    if scope_asked_for(settings).one_position:
        name = getattr(settings.solver, "name", settings.solver)
        raise InputError(
            f"The {name} solver lists no positions, so it has nothing to save. Leave out --solver."
        )
    expose_cached_reads(rules.game)
    quick_check(rules.game, line)
    question = {
        "game": describe_game(rules),
        "after": line.labels,
        "settings": {name: getattr(settings, name) for name in ("exact", "tolerance", "tie_break")},
    }
    try:
        with _held(directory):
            if not replace and (other := _other_save(directory, question, rules)):
                raise InputError(f"{other} Name another folder, or add --replace to lose that save.")
            return _write(
                os.path.abspath(directory), question, partial(solve_from, rules, line, settings, {})
            )
    except Timeout:
        raise InputError(
            f"Another solve is saving to {directory}. Wait for it, or name another folder."
        ) from None
    except FileExistsError:
        raise InputError(f"Cannot save to {directory}: it is a file. Name a folder.") from None
    except OSError as error:
        cure = "An earlier save there is unharmed. Make room, or name another folder."
        raise disk_error(error, f"save to {directory}", cure) from error


@contextmanager
def _held(directory: str) -> Iterator[None]:
    """Keep other solves out of a folder. A failure leaves neither the lock nor a new, empty folder."""
    is_new, lock = not os.path.exists(directory), os.path.join(directory, ".gamesolve.lock")
    os.makedirs(directory, exist_ok=True)
    try:
        with FileLock(lock, timeout=0):
            try:
                yield
            except BaseException:
                with suppress(OSError):
                    os.remove(lock)
                raise
    except BaseException:
        if is_new:
            with suppress(OSError):
                os.rmdir(directory)
        raise


def _other_save(directory: str, question: dict[str, Any], rules: Rulebook) -> str | None:
    """How the save in a folder differs from the one that is asked for. None if it does not, or is absent."""
    if not os.path.exists(manifest := os.path.join(directory, MANIFEST)):
        return None
    try:
        saved = read_document(manifest)
        as_meant = rules_as_meant(saved["game"], rules.game)
        if difference := compared(saved["game"], as_meant).difference(directory):
            return difference
        if notes := as_meant.earlier_meaning_notes():
            return " ".join([f"{directory} holds the answer to another question.", *notes])
    except (DamagedSave, LookupError, TypeError, ValueError, AttributeError) as error:
        if type(error) is InputError:
            raise
        return f"{directory} holds a damaged save, which may be of another game."
    before = {"after": tuple(saved["after"]), **saved["settings"]}
    for name, value in {"after": question["after"], **question["settings"]}.items():
        if before[name] != value:
            return f"{directory} was saved with {name} = {before[name]!r:.80}, not {value!r:.80}."
    return None


def _write(directory: str, question: dict[str, Any], solve: Callable[[SaveJournal], Table]) -> Table:
    manifest = os.path.join(directory, MANIFEST)
    journal = SaveJournal(directory, digest(question), _folder_in_use(manifest))
    folder, name = journal.checked.folder, os.path.basename(journal.checked.folder)
    try:
        table = solve(journal)
        layout = _write_answers(table, journal.checked)
        sync_folder(folder)
        answer = {"result": _result(table), "folder": name, "layout": layout}
        game = question["game"] | {"files": files_of(table.free_rules.game)}
        write_document(manifest, {**question, "game": game, **answer})
    except BaseException as error:
        # The failure may have come just after the manifest was replaced.
        if (not journal.can_resume or isinstance(error, RulesError)) and _folder_in_use(manifest) != name:
            shutil.rmtree(folder, ignore_errors=True)
        raise
    _tidy(directory, folder, layout["files"])
    return table


def _folder_in_use(manifest: str) -> str | None:
    with suppress(DamagedSave):
        return read_document(manifest).get("folder") if os.path.exists(manifest) else None
    return None


def _result(table: Table) -> dict[str, object]:
    answers, scoring = table.answers, scoring_of(table)
    return {
        "solver": table.solver,
        "states": encoded(answers.states),
        "compiled": answers.compiled,
        "error": encoded(answers.error),
        "numbers_exact": table.numbers_exact,
        "notes": list(answers.notes),
        "scoring": {
            "kind": scoring.kind.value,
            "opposed": scoring.opposed,
            # Finding a cycle takes a pass over the graph, and in a race nothing hangs on it.
            "may_cycle": scoring.is_race or scoring.has_cycle(),
            "is_proved": scoring.is_proved,
        },
    }


def _write_answers(table: Table, files: CheckedFiles) -> dict[str, Any]:
    if table.answers.tree:
        from gamesolve.files.saves.tree_records import write_tree_records

        return write_tree_records(table.answers.tree, files)
    if in_layers := table.answers.layers:
        from gamesolve.files.saves.layer_files import LayerFiles, layout_of

        if layers := in_layers(LayerFiles(files)):
            return layout_of(layers)
    return write_records(table, files)


def _tidy(directory: str, folder: str, wanted: dict[str, int]) -> None:
    """Only what a save writes is removed: the user's own files in the directory stay."""
    for name in os.listdir(directory):
        if re.fullmatch(DATA_FOLDER, name) and name != os.path.basename(folder):
            shutil.rmtree(os.path.join(directory, name), ignore_errors=True)
        elif re.fullmatch(rf"\.{MANIFEST}\.\w+\.partial", name):  # left by a run that was killed
            with suppress(OSError):
                os.remove(os.path.join(directory, name))
    for name in set(os.listdir(folder)) - set(wanted):
        with suppress(OSError):
            os.remove(os.path.join(folder, name))
