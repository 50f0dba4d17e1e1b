"""Playing a solved game against the computer."""
