"""Finding the faults in a game's rules, each with a line of play that shows it."""
