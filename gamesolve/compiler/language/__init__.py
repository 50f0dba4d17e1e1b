"""From Python functions to LLVM code, by abstract interpretation of their syntax trees.

Every call is inlined, and every value has a static type. An operation is compiled only where its meaning in
Python is written down here or in `library`. Anything else becomes a guard, which hands the state to Python.
"""
