"""The bottom of the compiler: the functions whose LLVM code is written by hand.

Most builtins have a model in `library`, which is Python and is inlined as the rules are. What Python cannot
say is a native. That is a function here, which runs while compiling. It is given the emitter, and a `Value`
(a static type, with an LLVM operand for each word) for each argument of the call. It appends instructions,
and returns the result's `Value`. `NATIVES` finds it by what the compiled code calls: a builtin such as `len`,
or a stub from `library/primitives.py`, which says what each takes and gives.

So `xs.append(3)` inlines the model `library.lists.append`, whose `push(items, item)` is a native that widens
the list's item type and emits the stores. A native that returns `known(...)` emits nothing at all. An `if` on
such an answer is settled at once, which is how one model serves values that are held in different ways.

| Module | Natives for |
|---|---|
| `machine` | Single instructions on words, floats and addresses, and CPython's hashes |
| `values` | Questions about static types, records, sequences and guards |
| `sets` | Whether a set is a word of bits or a hash table |
| `objects` | Whatever can change, and so may be shared or copied |
| `reflection` | `isinstance`, `type`, `getattr`, and the operators as functions |
| `arrays` | The arrays that a kernel is given |
"""

# Importing a module registers its natives.
from gamesolve.compiler.language.natives import arrays, machine, objects, reflection, sets, values  # noqa: F401
from gamesolve.compiler.language.natives.table import NATIVES

__all__ = ["NATIVES"]
