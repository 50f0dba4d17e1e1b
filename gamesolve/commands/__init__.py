"""The `gamesolve` command."""
