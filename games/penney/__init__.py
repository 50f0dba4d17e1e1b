"""Penney's game: whose pattern of coin tosses comes first?"""

from .beats import draw_beats
from .pick import PenneyPick
from .race import Penney

__all__ = ["Penney", "PenneyPick", "draw_beats"]
