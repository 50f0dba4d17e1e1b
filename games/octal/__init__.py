"""Octal games: take counters from a heap, and perhaps split what is left."""

from gamesolve.games.octal.rules import Octal

__all__ = ["Octal"]
