"""Games and answers in files: game files, payoff tables and saves."""
