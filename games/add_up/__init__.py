"""Add-up: players take turns adding to one total, and race to say the target."""

from .game import AddUp

__all__ = ["AddUp"]
