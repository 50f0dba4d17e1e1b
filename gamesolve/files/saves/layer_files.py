"""The compact form of a save, for compiled games: the layers themselves.

Each entry of the layout's `layers` has a `tier`, and for each shard a `keys` and a `scores` entry: a file
name, a numpy type and an array's shape. If `tiered` is false, one layer holds all the tiers. To look a state
up, find its key in the layer of its tier, and read the score at the same place.

A state's code is a number whose bits are laid out by the layout's `shape`, lowest first. Version 1 has no
shape, and each integer of the state is one word.

| Shape | Code |
|---|---|
| ["whole", low, bits, has_bools] | The int, less `low`. |
| ["symbols", names] | The value's place in `names`. A name is a `repr`, or `Class:MEMBER` for an enum. |
| ["fixed", class, parts] | Each field's code in turn. |
| ["series", is_text, item, shortest, longest] | The length less `shortest`, then room for `longest` items. |
| ["subset", item, codes] | A bit for each possible member, which `codes` lists by its code as an `item`. |
| ["changing", class, inner, keys, attributes] | The code, by `inner`, of the contents: see `Changing`. |
| ["either", options] | The place of the first option that holds the value, then its code by that option. |

`KeyForm` makes a key of the code: signed 64-bit words, of which the first is a hash. Shards split the signed
range of the hash evenly, and each is sorted by it. The tier is the game's own, or the sum of the `Term`s in
`found_tier`.

A score is `level * 2^shift + plies`. If every bit of `plies` is set, play is endless, and is worth `endless`.
The level gives the lead of seat 0, or of the mover where seats rotate and the key has no seat:

- With `leads` and `total`, the lead is `leads[abs(level)]`, with the level's sign.
- With `most_grundy`, the level is the Grundy value.
- With `points`, which is [unit, most_lead, most_total], it is the lead in units of 1/unit, shifted left by
  the bits of `2 * most_total`, plus `most_total` and the units still to be shared.

The kind `turns` has a `Plan` in place of all that follows the key. A layer has one file of keys, in the order
of `Plan.place`, and one of rows of float64, whose columns `solvers/turns/figures.py` names.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from attrs import asdict, astuple, evolve, frozen

from gamesolve.arrays import Ints
from gamesolve.compiler.keys import KeyForm
from gamesolve.compiler.shapes import read_shape, shape_form
from gamesolve.compiler.tiers import Term
from gamesolve.files.saves.checked_files import CheckedFiles
from gamesolve.files.saves.values import decoded, encoded
from gamesolve.graph.turns.plan import Plan
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.layers.layer import Layer, Layers, ScoreFormat
from gamesolve.solvers.layers.store import Block, BlockRows, Store
from gamesolve.solvers.levels import Levels, Points
from gamesolve.solvers.turns.solved import TurnLayers


@frozen
class LayerFiles:
    """Checked files as the files of a `Store`."""

    files: CheckedFiles

    def write(self, block: Block, array: Ints) -> None:
        self.files.write(block.name, array.reshape(-1).view(np.uint8).data)

    def read(self, piece: BlockRows) -> Ints:
        block, size = piece.block, piece.block.row_bytes
        contents = self.files.read(block.name, piece.start * size, piece.stop * size)
        return np.frombuffer(bytearray(contents), block.dtype).reshape(-1, *block.shape[1:])

    def remove(self, block: Block) -> None:
        with suppress(FileNotFoundError):
            os.remove(self.files.path(block.name))


def layers_form(layers: Sequence[Layer]) -> list[dict[str, Any]]:
    """`STUCK` is written as an ending with no payoffs."""
    layers = [evolve(each, endings=tuple(() if e is STUCK else e for e in each.endings)) for each in layers]
    return [{name: encoded(value) for name, value in asdict(each, recurse=False).items()} for each in layers]


def read_layers(forms: Sequence[dict[str, Any]]) -> list[Layer]:
    layers = [Layer(**{name: decoded(value) for name, value in form.items()}) for form in forms]
    return [
        evolve(
            each,
            keys=_blocks(each.keys),
            scores=_blocks(each.scores),
            exits=_blocks(each.exits),
            endings=tuple(e or STUCK for e in each.endings),
        )
        for each in layers
    ]


def file_sizes(layers: Sequence[Layer]) -> dict[str, int]:
    blocks = [block for layer in layers for block in (*layer.keys, *layer.scores, *layer.exits)]
    return {block.name: block.row_bytes * block.shape[0] for block in blocks}


def layout_of(solved: Layers | TurnLayers) -> dict[str, Any]:
    shape: Any = solved.form.codec
    shared = {
        "shape": shape_form(shape),
        "layers": layers_form(solved.layers),
        "files": file_sizes(solved.layers),
    }
    if isinstance(solved, TurnLayers):
        return {"kind": "turns", "plan": solved.plan.form, **shared}
    scoring, form = solved.scoring, solved.form
    if isinstance(levels := scoring.levels, Points):
        scale = {"points": encoded(astuple(levels))}
    else:
        scale = {"leads": encoded(levels.sizes), "total": encoded(levels.total)}
    return {
        "kind": "layers",
        "by_seat": form.by_seat,
        "tiered": solved.tiered,
        "found_tier": form.found_tier and [list(term) for term in form.found_tier],
        **scale,
        "shift": scoring.shift,
        "most_grundy": scoring.most_grundy,
        "endless": encoded(scoring.endless),
        **shared,
    }


def open_layers(
    rules: Rulebook, root: object, files: CheckedFiles, layout: dict[str, Any]
) -> Layers | TurnLayers:
    layers, store = read_layers(layout["layers"]), Store(LayerFiles(files), 0)
    codec = (
        read_shape(layout["shape"])
        if "shape" in layout
        else _Integers(len(root) if isinstance(root, tuple) else None)
    )
    if layout["kind"] == "turns":
        return TurnLayers(
            rules=rules, form=KeyForm(codec), plan=Plan.read(layout["plan"]), layers=layers, store=store
        )
    tier = tuple(Term(*term) for term in layout.get("found_tier") or ())
    scoring = ScoreFormat(
        levels=Points(*map(decoded, layout["points"]))
        if "points" in layout
        else Levels(decoded(layout["leads"]), decoded(layout["total"])),
        shift=layout["shift"],
        most_grundy=layout["most_grundy"],
        endless=decoded(layout["endless"]),
    )
    return Layers(
        rules=rules,
        form=KeyForm(codec, layout["by_seat"], tier or None),
        layers=layers,
        scoring=scoring,
        store=store,
        tiered=layout["tiered"],
    )


@frozen
class _Integers:
    """The keys of version 1, which have a word for each integer of a tuple, or for one alone."""

    length: int | None

    @property
    def bits(self) -> int:
        return 64 * (self.length or 1)

    def encode(self, state: Any) -> int | None:
        if isinstance(state, tuple) == (self.length is None):
            return None
        parts = state if self.length else (state,)
        if len(parts) != (self.length or 1) or not all(
            hasattr(part, "__index__") and -(2**63) <= part < 2**63 for part in parts
        ):
            return None
        return sum(int(part) % 2**64 << 64 * place for place, part in enumerate(parts))

    def decode(self, code: int) -> Any:
        raise NotImplementedError("A save is only searched.")


def _blocks(forms: Sequence[Any]) -> tuple[Block, ...]:
    return tuple(Block(*form) for form in forms)
