"""Partizan games, solved by Conway's values."""
