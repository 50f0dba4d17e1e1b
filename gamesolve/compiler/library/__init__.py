"""Python's builtins and containers, written in the Python that the compiler takes.

None of this runs in CPython. The compiler inlines it, and so makes a version for the types at each call.
Tests such as `isinstance` and `is_fixed` are settled by then, and cost nothing at run time.
"""
