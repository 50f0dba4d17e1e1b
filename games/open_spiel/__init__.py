"""The games of OpenSpiel, played by its own rules."""

from .game import OpenSpiel

__all__ = ["OpenSpiel"]
