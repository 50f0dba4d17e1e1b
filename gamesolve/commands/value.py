"""`gamesolve value`."""

import click

from gamesolve.commands.output_files import OutputOption
from gamesolve.commands.printing import print_json, print_text


class _ValueCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A value may begin with a minus. With a space before it, click does not take it for an option."""
        flags = {flag for option in self.get_params(ctx) for flag in option.opts}
        spaced = [f" {word}" if word[:1] == "-" != word[1:2] and word not in flags else word for word in args]
        return super().parse_args(ctx, spaced)


@click.command(cls=_ValueCommand)
@click.argument("expression", nargs=-1, required=True)
@click.option("--compare", metavar="VALUE", help="Say whether it is less, equal, greater or confused.")
@click.option("--cool", metavar="TAX", help="Give the value when each move costs this much, too.")
@click.option(
    "-o",
    "--output",
    cls=OutputOption,
    metavar="FILE",
    help="Plot the thermograph, to a .svg, .png or .pdf file.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def value(
    expression: tuple[str, ...], compare: str | None, cool: str | None, output: str | None, as_json: bool
) -> None:
    """Simplify one of Conway's values, and say what it means.

    Put EXPRESSION in quotes, as in: gamesolve value "{2|-1/2} + *". It may hold numbers, nimbers (*2), ups
    and downs (^, v3), switches (+-1), Tiny(2), options in braces, sums and differences.
    """
    from gamesolve.solvers.conway.game_value import GameValue
    from gamesolve.views.partizan import value_dict, value_text

    found = GameValue(" ".join(word.strip() for word in expression))
    other, tax = (None if text is None else GameValue(text) for text in (compare, cool))
    report = value_dict(found, other, tax)
    if output:
        from gamesolve import api
        from gamesolve.solvers.conway.typed_game import CanonicalForm
        from gamesolve.views.plots.plotting import write_plot

        write_plot(output, api.plot_subject(CanonicalForm, {"value": found}, {}), "thermograph", {}, None)
    if as_json:
        print_json(report)
    else:
        print_text(value_text(found, report, other, tax))
