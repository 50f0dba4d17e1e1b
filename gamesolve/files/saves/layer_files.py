"""The compact form of a save, for compiled games: the layers themselves."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from attrs import asdict, evolve, frozen

from gamesolve.compiler.keys import KeyForm
from gamesolve.files.saves.checked_files import CheckedFiles
from gamesolve.files.saves.values import decoded, encoded
from gamesolve.graph.grundy import grundy_values
from gamesolve.kernels import Ints
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.induction.layers.layer import Layer, Layers, Scoring
from gamesolve.solvers.induction.layers.store import Block, Piece, Store
from gamesolve.solvers.induction.retrograde import ENDLESS, Retrograde
from gamesolve.solvers.levels import Levels


@frozen
class LayerFiles:
    """Checked files as the files of a `Store`."""

    files: CheckedFiles

    def write(self, block: Block, array: Ints) -> None:
        self.files.write(block.name, array.reshape(-1).view(np.uint8).data)

    def read(self, piece: Piece) -> Ints:
        block, size = piece.block, piece.block.row_bytes
        contents = self.files.read(block.name, piece.start * size, piece.stop * size)
        return np.frombuffer(bytearray(contents), block.dtype).reshape(-1, *block.shape[1:])

    def remove(self, block: Block) -> None:
        with suppress(FileNotFoundError):
            os.remove(self.files.path(block.name))


def layers_form(layers: Sequence[Layer]) -> list[dict[str, Any]]:
    return [{name: encoded(value) for name, value in asdict(each, recurse=False).items()} for each in layers]


def read_layers(forms: Sequence[dict[str, Any]]) -> list[Layer]:
    layers = [Layer(**{name: decoded(value) for name, value in form.items()}) for form in forms]
    return [evolve(each, keys=_blocks(each.keys), scores=_blocks(each.scores)) for each in layers]


def file_sizes(layers: Sequence[Layer]) -> dict[str, int]:
    blocks = [block for layer in layers for block in (*layer.keys, *layer.scores)]
    return {block.name: block.row_bytes * block.shape[0] for block in blocks}


def layout_of(solved: Layers) -> dict[str, Any]:
    scoring = solved.scoring
    return {
        "kind": "layers",
        "by_seat": solved.form.by_seat,
        "tiered": solved.tiered,
        "leads": encoded(scoring.levels.sizes),
        "total": encoded(scoring.levels.total),
        "shift": scoring.shift,
        "most_grundy": scoring.most_grundy,
        "endless": encoded(scoring.endless),
        "layers": layers_form(solved.layers),
        "files": file_sizes(solved.layers),
    }


def open_layers(rules: Rulebook, root: Any, files: CheckedFiles, layout: dict[str, Any]) -> Layers:
    form = KeyForm.of(root)
    assert form
    scoring = Scoring(
        levels=Levels(decoded(layout["leads"]), decoded(layout["total"])),
        shift=layout["shift"],
        most_grundy=layout["most_grundy"],
        endless=decoded(layout["endless"]),
    )
    return Layers(
        rules=rules,
        form=evolve(form, by_seat=layout["by_seat"]),
        layers=read_layers(layout["layers"]),
        scoring=scoring,
        store=Store(LayerFiles(files), 0),
        tiered=layout["tiered"],
    )


def as_one_layer(rules: Rulebook, solved: Retrograde, files: CheckedFiles) -> Layers:
    """Write a compiled graph's answers as if all its positions had one tier."""
    graph = solved.graph
    states: Any = graph.states
    grundy, plies = grundy_values(graph), np.asarray(solved.plies)
    levels = np.asarray(solved.levels if grundy is None else grundy, np.int64)
    scoring = Scoring(
        levels=solved.scale,
        shift=(int(plies.max()) + 2).bit_length(),
        most_grundy=None if grundy is None else int(levels.max()),
        endless=graph.endless_payoffs(0) if graph.order is None else (),
    )
    scores = (levels << scoring.shift) + np.where(plies == ENDLESS, scoring.endless_score, plies)
    store, keys = Store(LayerFiles(files), 0), states.numbering.keys()
    order = keys[:, 0].argsort()
    layer = Layer(
        tier=0,
        keys=(store.put("0-0.keys", keys.take(order, axis=0)),),
        scores=(store.put("0-0.scores", scores.astype(scoring.dtype).take(order)),),
        states=graph.state_count,
        seats=tuple(range(graph.players)),
    )
    return Layers(rules=rules, form=states.form, layers=[layer], scoring=scoring, store=store, tiered=False)


def _blocks(forms: Sequence[Any]) -> tuple[Block, ...]:
    return tuple(Block(*form) for form in forms)
