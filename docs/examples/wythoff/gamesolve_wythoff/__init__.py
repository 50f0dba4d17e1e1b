"""One game and one solver, which gamesolve finds by the entry points in pyproject.toml."""
