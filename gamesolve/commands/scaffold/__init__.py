"""The files that `gamesolve new` writes."""
