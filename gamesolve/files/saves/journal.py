"""The data folder that a save is being written to, and how far an earlier run got in it."""

import os
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from gamesolve.errors import InputError
from gamesolve.files.saves.checked_files import CheckedFiles
from gamesolve.files.saves.documents import DATA_FOLDER, read_document, write_document

if TYPE_CHECKING:
    from gamesolve.solvers.layers.layer import Layer
    from gamesolve.solvers.layers.store import Files

_PROGRESS = "progress.json"


class SaveJournal:
    def __init__(self, directory: str, question: str, in_use: str | None) -> None:
        """`question` tells this solve from others. `in_use` is the data folder of a finished save."""
        self._question = question
        folder, self._progress = self._unfinished(directory, in_use)
        self.checked = CheckedFiles(os.path.join(directory, folder))
        os.makedirs(self.folder, exist_ok=True)
        # A run that was killed leaves its scratch folder behind.
        for entry in filter(os.DirEntry.is_dir, os.scandir(self.folder)):
            shutil.rmtree(entry, ignore_errors=True)

    @property
    def folder(self) -> str:
        return self.checked.folder

    @property
    def notes(self) -> Any:
        return self._progress.get("notes")

    @property
    def files(self) -> "Files":
        from gamesolve.files.saves.layer_files import LayerFiles

        return LayerFiles(self.checked)

    def resume(self, notes: object) -> Sequence["Layer"]:
        from gamesolve.files.saves.layer_files import file_sizes, read_layers

        layers = read_layers(self._progress.get("layers", ()) if notes == self.notes else ())
        try:
            for name, size in file_sizes(layers).items():
                self.checked.read(name, 0, size)
        except InputError:
            layers = []
        self.checked = CheckedFiles(self.checked.folder)
        return layers

    def record(self, notes: object, layers: Sequence["Layer"]) -> None:
        from gamesolve.files.saves.layer_files import layers_form

        self._progress = {"question": self._question, "notes": notes, "layers": layers_form(layers)}
        write_document(os.path.join(self.checked.folder, _PROGRESS), self._progress)

    @property
    def can_resume(self) -> bool:
        return bool(self._progress)

    def _unfinished(self, directory: str, in_use: str | None) -> tuple[str, dict[str, Any]]:
        for name in sorted(os.listdir(directory)):
            if re.fullmatch(DATA_FOLDER, name) and name != in_use:
                with suppress(InputError):
                    progress = read_document(os.path.join(directory, name, _PROGRESS))
                    if progress.get("question") == self._question:
                        return name, progress
        return f"data-{uuid4().hex[:16]}", {}
