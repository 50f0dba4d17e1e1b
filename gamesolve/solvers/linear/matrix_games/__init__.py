"""Linear programming for zero-sum matrix games: exact pivoting, and guesses in floats for large ones."""
