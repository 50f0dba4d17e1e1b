"""The installed version. Finding it means a search of the installed packages, so this is imported late."""

from importlib.metadata import version

__version__ = version("gamesolve")
