"""Algorithms for games in strategic form: one move each, all made at once."""
