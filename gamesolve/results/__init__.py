"""Results: the `Solution` that every view reads."""
