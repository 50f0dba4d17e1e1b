"""The game in a .efg file."""

import os
import re

from gamesolve.files.payoffs.decoding import decoded, read_bytes
from gamesolve.rules.written_tree import WrittenTree

_SNIFFED_BYTES = 200


class TreeFile(WrittenTree):
    """A game tree in Gambit's .efg format.

    --encoding is for text that is not UTF-8, UTF-16 or Windows-1252.
    """

    def __init__(self, path: str, encoding: str | None = None) -> None:
        from gamesolve.files.trees.efg import read_efg

        self.path, self.encoding = path, encoding
        text = decoded(read_bytes(path, path), path, encoding, "UTF-8, or give its --encoding")
        self._title, names, nodes, notes = read_efg(text, path)
        super().__init__(nodes, names, notes)


def is_tree_file(path: str) -> bool:
    """By its ending, or by how it begins."""
    if not os.path.isfile(path):
        return False
    if path.lower().endswith(".efg"):
        return True
    try:
        with open(path, "rb") as file:
            start = file.read(_SNIFFED_BYTES).replace(b"\0", b"")
    except OSError:
        return False
    return bool(re.match(rb'\W*EFG\s+\d\s+[RD]\s+"', start))


# Results and captions call an unregistered game after its class.
TreeFile.__name__ = "tree"
