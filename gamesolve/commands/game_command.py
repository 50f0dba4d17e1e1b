"""Commands that take a GAME, and gain an option for each of its fields."""

import inspect
import os
from collections import deque
from collections.abc import Iterator, Mapping
from enum import Enum
from itertools import pairwise
from typing import Any

import click
from attrs import NOTHING, frozen
from click.shell_completion import CompletionItem

from gamesolve.errors import GameSolveError, InputError
from gamesolve.files.discovery import find_game
from gamesolve.plugins import registered
from gamesolve.rules.parameters import REQUIRED, Factory, Parameter, build, find_parameter, parameters_of
from gamesolve.rules.protocol import AnyGame

_SECOND_FILE = "column_file"
"""The one field that needs no flag, as in `solve A.csv B.csv`."""


@frozen
class GameChoice:
    """The game that a command line names, and the values that it gives."""

    spec: str
    factory: Factory
    values: Mapping[str, object]

    def build(self) -> AnyGame:
        game: AnyGame = build(self.factory, self.values)
        return game


class _FieldOption(click.Option):
    def __init__(self, parameter: Parameter, taken: set[str]) -> None:
        self.parameter = parameter
        flag, *opposite = _flags_of(parameter)
        is_switch = _is_switch(parameter)
        if opposite and opposite[0] not in taken:
            flag += f"/{opposite[0]}"
        super().__init__(
            [flag, f"field_{parameter.name}"],
            is_flag=is_switch or None,
            default=None,
            metavar=None if is_switch else "N" if parameter.kind is int else "VALUE",
            help=f"{parameter.help} {_default_text(parameter.default)}".strip(),
        )


class GameCommand(click.Command):
    """Its callback gets `game`, a `GameChoice`, besides the command's own options."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.params.insert(0, click.Argument(["game"], shell_complete=_complete_game))
        self.params.append(
            click.Option(
                ["--set", "assignments"],
                multiple=True,
                metavar="NAME=VALUE",
                help="Set any field of the game, even one that is named like an option here.",
            )
        )

    def find(self, spec: str) -> Factory:
        return find_game(spec)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spec = self._peek_game(ctx, args)
        try:
            if spec is not None:
                factory = ctx.meta["gamesolve.factory"] = self.find(spec)
                ctx.meta["gamesolve.fields"] = self._field_options(ctx, factory)
                if _SECOND_FILE in parameters_of(factory):
                    ctx.meta["gamesolve.arguments"] = [click.Argument([_SECOND_FILE], required=False)]
        except GameSolveError:
            if not ctx.resilient_parsing:
                raise
        if "gamesolve.factory" in ctx.meta and not ctx.resilient_parsing:
            self._refuse_clashes(ctx, args)
        return super().parse_args(ctx, list(self._without_truth_values(ctx, args, spec)))

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        fields, arguments = ctx.meta.get("gamesolve.fields", ()), ctx.meta.get("gamesolve.arguments", ())
        return [*super().get_params(ctx), *fields, *arguments]

    def invoke(self, ctx: click.Context) -> Any:
        factory = ctx.meta.get("gamesolve.factory") or self.find(ctx.params["game"])
        values = {}
        for option in ctx.meta.get("gamesolve.fields", ()):
            given = ctx.params.pop(option.name)
            if ctx.get_parameter_source(option.name) is click.core.ParameterSource.COMMANDLINE:
                values[option.parameter.name] = given if option.is_flag else option.parameter.parse(given)
        for assignment in ctx.params.pop("assignments"):
            name, equals, text = assignment.partition("=")
            if not equals:
                raise InputError(f"--set {assignment} has no value. Write it like --set NAME=VALUE.")
            parameter = find_parameter(parameters_of(factory), name)
            values[parameter.name] = parameter.parse(text)
        if (second_file := ctx.params.pop(_SECOND_FILE, None)) is not None:
            if _SECOND_FILE in values:
                raise InputError("The column player's file is named twice. Leave one out.")
            values[_SECOND_FILE] = second_file
        ctx.params["game"] = GameChoice(ctx.params["game"], factory, values)
        return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        fields = ctx.meta.pop("gamesolve.fields", [])
        if factory := ctx.meta.get("gamesolve.factory"):
            if about := inspect.cleandoc(getattr(factory, "func", factory).__doc__ or ""):
                with formatter.section("The game"):
                    formatter.write_text(about)
            offered = {option.parameter.name for option in fields}
            rows = [option.get_help_record(ctx) for option in fields] + [
                (f"--set {each.name}=VALUE", f"{each.help} {_default_text(each.default)}".strip())
                for each in parameters_of(factory).values()
                if each.name not in offered
            ]
            if rows:
                with formatter.section("Game options"):
                    formatter.write_dl(rows)
        super().format_options(ctx, formatter)
        ctx.meta["gamesolve.fields"] = fields

    def _own_options(self, ctx: click.Context) -> dict[str, click.Option]:
        options = [each for each in super().get_params(ctx) if isinstance(each, click.Option)]
        return {flag: each for each in options for flag in (*each.opts, *each.secondary_opts)}

    def _field_options(self, ctx: click.Context, factory: Factory) -> list[_FieldOption]:
        own, parameters = self._own_options(ctx), parameters_of(factory).values()
        taken = {*own, *(each.flag for each in parameters)}
        return [_FieldOption(each, taken) for each in parameters if each.flag not in own]

    def _refuse_clashes(self, ctx: click.Context, args: list[str]) -> None:
        """A flag that could mean a field is the command's only if the field is given in another way."""
        words = [part for word in args for part in (word.split("=", 1) if word[:2] == "--" else [word])]
        given = {
            value.partition("=")[0].strip().lstrip("-").replace("-", "_")
            for flag, value in pairwise(words)
            if flag in ("--set", "--vary")
        }
        used = (self._own_options(ctx).keys() - {"--set", "--help"}) & set(words)
        for parameter in parameters_of(ctx.meta["gamesolve.factory"]).values():
            if parameter.name not in given and (clashing := used.intersection(_flags_of(parameter))):
                flag, setting = min(clashing), f"--set {parameter.name}=VALUE"
                raise InputError(
                    f"{flag} could be the option of `{self.name}` or the game's field {parameter.name}. For "
                    f"the field, write {setting} instead. For the option, give both {flag} and {setting}. "
                    f"{_default_text(parameter.default)}".strip()
                )

    def _without_truth_values(self, ctx: click.Context, args: list[str], spec: str | None) -> Iterator[str]:
        """The arguments, with `--flag false` and `--flag=true` put as click takes a switch."""
        options = {
            flag: each
            for each in self.get_params(ctx)
            if isinstance(each, click.Option)
            for flag in (*each.opts, *each.secondary_opts)
        }
        rest = deque(args)
        while rest and rest[0] != "--":
            word = rest.popleft()
            flag, equals, text = word.partition("=")
            option = options.get(flag)
            if option is None or not option.is_flag:
                yield word
                if option and not equals and rest:
                    yield rest.popleft()
                continue
            if not equals and rest and rest[0] != spec and _truth(rest[0]) is not None:
                equals, text = "=", rest.popleft()
            wanted = _truth(text) if equals else True
            if wanted is None:
                raise InputError(f"Bad value for {flag}: {text!r} is neither true nor false.")
            yield from [flag] if wanted else _negated(option, flag)
        yield from rest

    def _peek_game(self, ctx: click.Context, args: list[str]) -> str | None:
        """GAME, found before its options are known."""
        own, words = self._own_options(ctx), iter(args)
        maybe_value = after_switch = False
        for word in words:
            is_value = maybe_value or (after_switch and _truth(word) is not None)
            after_switch = word in own and own[word].is_flag
            if word == "--":
                return next(words, None)
            if word.startswith("-") and word != "-":
                maybe_value = word not in own and word.startswith("--") and "=" not in word
                if word in own and not own[word].is_flag:
                    next(words, None)
            elif not is_value or word in registered("game") or os.path.isfile(word.partition(":")[0]):
                return word
            else:
                maybe_value = False
        return None


def _is_switch(parameter: Parameter) -> bool:
    return parameter.kind is bool and not parameter.parser


def _flags_of(parameter: Parameter) -> list[str]:
    """Its flag, and for a switch that may be on, the flag that turns it off."""
    flag = parameter.flag
    if not _is_switch(parameter) or parameter.default is False:
        return [flag]
    return [flag, f"--{flag[5:]}" if flag.startswith("--no-") else f"--no-{flag[2:]}"]


def _truth(word: str) -> bool | None:
    try:
        return bool(Parameter("switch", bool, False).parse(word))
    except InputError:
        return None


def _negated(option: click.Option, flag: str) -> list[str]:
    if option.secondary_opts:
        return (option.secondary_opts if flag in option.opts else option.opts)[:1]
    return ["--set", f"{option.parameter.name}=false"] if isinstance(option, _FieldOption) else []


def _default_text(default: object) -> str:
    if default is REQUIRED:
        return "[required]"
    if (
        default is None
        or default is False
        or default is NOTHING
        or (isinstance(default, tuple) and not default)
    ):
        return ""
    if isinstance(default, Enum):
        return f"[default: {default.name.lower()}]"
    return f"[default: {','.join(map(str, default)) if isinstance(default, tuple | list) else default}]"


def _complete_game(_ctx: click.Context, _parameter: click.Parameter, begun: str) -> list[CompletionItem]:
    names: Iterator[str] = (name for name in registered("game") if name.startswith(begun))
    return list(map(CompletionItem, names)) or [CompletionItem(begun, type="file")]
