"""The functions whose LLVM code is written by hand. Everything in `library` comes down to these.

`library/primitives.py` says what each primitive takes and gives. Importing a module here registers it.
"""

from gamesolve.compiler.language.natives import arrays, machine, objects, reflection, sets, values
from gamesolve.compiler.language.natives.table import NATIVES

__all__ = ["NATIVES", "arrays", "machine", "objects", "reflection", "sets", "values"]
