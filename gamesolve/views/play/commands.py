"""What a person may type at the prompt, other than a move."""

from collections.abc import Iterable
from typing import Final

COMMANDS: Final = {
    "hint": "hint",
    "undo": "undo",
    "quit": "quit",
    "exit": "quit",
    "help": "help",
    "?": "help",
}
HELP: Final = "Type a move, or hint, undo or quit."


def command_in(text: str, labels: Iterable[str]) -> str | None:
    """A move comes before a command of the same name, which a slash still reaches."""
    if text.lower() in map(str.lower, labels):
        return None
    return COMMANDS.get(text.lower().removeprefix("/"))
