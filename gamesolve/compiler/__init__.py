"""Running a game's own methods as machine code."""
