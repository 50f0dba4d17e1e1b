"""The `gamesolve` command: it finds subcommands, and turns errors into sentences and exit codes."""

import atexit
import gc
import os
import sys
import warnings
from contextlib import suppress
from typing import Any, NoReturn, TextIO

import click

from gamesolve.commands.output_files import asks_for_output
from gamesolve.commands.progress_bar import progress_bar
from gamesolve.errors import (
    GameSolveError,
    GameSolveWarning,
    InputError,
    LimitError,
    did_you_mean,
    disk_error,
)
from gamesolve.opened_files import watching
from gamesolve.plugins import load_bundled_first, registered
from gamesolve.views.terminal import printable

_BAD_INPUT, _LIMIT_REACHED, _INTERRUPTED = 2, 3, 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        working = []
        for name in registered("command"):
            with suppress(InputError):  # `gamesolve list` reports it
                self.get_command(ctx, name)
                working.append(name)
        return working

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        entries = registered("command").get(cmd_name)
        if not entries:
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            is_game = cmd_name in registered("game") or os.path.isfile(cmd_name)
            hint = f" Did you mean `gamesolve solve {cmd_name}`?" if is_game else ""
            raise InputError(
                f"There is no command {cmd_name!r}.{hint or did_you_mean(cmd_name, registered('command'))} "
                "Run `gamesolve --help` to see them all."
            )
        command = load_bundled_first("command", cmd_name)
        if not isinstance(command, click.Command):
            raise InputError(f"The command {cmd_name!r}, {entries[0].value}, is not a click command.")
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, words = super().resolve_command(ctx, args)
        if command and asks_for_output(command, words):
            ctx.with_resource(watching())
        return name, command, words

    def invoke(self, ctx: click.Context) -> Any:
        digits = sys.get_int_max_str_digits()
        sys.set_int_max_str_digits(0)
        for stream in (sys.stdout, sys.stderr):
            if reconfigure := getattr(stream, "reconfigure", None):
                reconfigure(errors="backslashreplace")
        try:
            with warnings.catch_warnings(), progress_bar():
                warnings.simplefilter("default", GameSolveWarning)
                warnings.showwarning = _show_warning
                return super().invoke(ctx)
        except GameSolveError as error:
            _stop(f"Error: {error}", _LIMIT_REACHED if isinstance(error, LimitError) else _BAD_INPUT)
        except MemoryError:
            _stop("Error: The machine ran out of memory. Try a smaller game.", _LIMIT_REACHED)
        except (KeyboardInterrupt, click.Abort):
            _stop("Interrupted.", _INTERRUPTED)
        finally:
            sys.set_int_max_str_digits(digits)

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        # Not in `invoke`, since --help and --version write before that.
        try:
            # On Windows, click would take the star in `value "2*"` for a pattern of files' names.
            return super().main(*arguments, **{"windows_expand_args": False, **keywords})
        except BrokenPipeError:
            raise
        except OSError as error:
            is_full = isinstance(disk_error(error, "", ""), LimitError)
            message = f"Error: {error.strerror or error}: {error.filename or 'the output'}."
            _stop(message, _LIMIT_REACHED if is_full else _BAD_INPUT)


def _stop(message: str, code: int) -> NoReturn:
    with suppress(OSError):
        click.echo(printable(message), err=True)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        _drop_if_unwritable(stream)
    sys.exit(code)


def _drop_if_unwritable(stream: TextIO) -> None:
    """Python flushes once more as it exits, and a failure then would replace the exit code with 120."""
    try:
        stream.flush()
    except OSError:
        with suppress(OSError), open(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def _show_warning(message: Warning | str, *_where: object, **_more: object) -> None:
    click.echo(printable(f"Warning: {message}"), err=True)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="gamesolve", prog_name="gamesolve", message="%(prog)s %(version)s")
def main() -> None:
    """Write a game's rules in a few lines of Python; get who wins, how and why, with a picture."""
    # Millions of states may be alive at exit, and a last search for cycles among them would only waste time.
    atexit.register(gc.freeze)
