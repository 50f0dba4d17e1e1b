"""Octal games: take counters from a heap, and perhaps split what is left."""

from .rules import Octal

__all__ = ["Octal"]
