"""A table as a plain LaTeX `tabular`."""

from collections.abc import Iterator

from gamesolve.views.diagram.payoff_table.figures import LONGEST_VALUE
from gamesolve.views.diagram.payoff_table.sheet import Panel, PayoffCell, TableSheet
from gamesolve.views.diagram.tikz import HEADING_WIDTH, heading_latex, within_the_page
from gamesolve.views.latex import document, escaped


def table_latex(sheet: TableSheet) -> str:
    parts = [
        "  % The heading and the legend. The table stands without them.\n"
        f"  \\parbox{{{HEADING_WIDTH}}}{{\\centering\n{heading_latex(sheet.heading)}\n  }}",
        *(within_the_page("\n".join(_lines(sheet, panel))) for panel in sheet.panels),
    ]
    rows = " \\\\ \\noalign{\\medskip}\n".join(parts)
    whole = within_the_page(f"\\begin{{tabular}}{{@{{}}c@{{}}}}\n{rows}\n\\end{{tabular}}")
    return document(whole, packages=["graphicx"])


def _lines(sheet: TableSheet, panel: Panel) -> Iterator[str]:
    count, margins = len(sheet.columns), sheet.margins
    rule = rf" \cline{{3-{count + 2}}}"

    def outside(first: str, cells: list[str]) -> str:
        """A row with no rules between its columns."""
        return (
            "    & " + " & ".join(rf"\multicolumn{{1}}{{c}}{{{each}}}" for each in (first, *cells)) + r" \\"
        )

    def spanning(code: str) -> str:
        return rf"    \multicolumn{{2}}{{c}}{{}} & \multicolumn{{{count}}}{{c}}{{{code}}} \\"

    yield r"  \renewcommand{\arraystretch}{1.8}%"
    yield rf"  \begin{{tabular}}{{rr|{'c|' * count}{'c' * len(margins)}}}"
    if panel.caption:
        yield spanning(
            rf"\textbf{{{escaped(panel.caption)}}}" + f" ({_italic(panel.chances)})" * bool(panel.chances)
        )
    yield spanning(rf"\textbf{{{_text(sheet.players[1])}}}")
    rows, columns = (
        [_struck(_text(label)) if is_struck else _text(label) for label, is_struck in labels]
        for labels in (sheet.rows, sheet.columns)
    )
    yield outside("", [*columns, *(_italic(each.name * any(each.rows)) for each in margins)]) + rule
    for row, (label, cells) in enumerate(zip(rows, panel.cells, strict=True)):
        name = rf"\textbf{{{_text(sheet.players[0])}}}" if row == (len(sheet.rows) - 1) // 2 else ""
        entries = [_cell(each, len(sheet.players)) for each in cells]
        chances = [_italic(each.rows[row]) for each in margins]
        yield "    " + " & ".join([name, label, *entries, *chances]) + r" \\" + rule
    for margin in (each for each in margins if any(each.columns)):
        yield outside(_italic(margin.name), list(map(_italic, margin.columns)))
    yield r"  \end{tabular}"


def _cell(cell: PayoffCell, players: int) -> str:
    figures = [_number(figure) for figure in cell.figures]
    code = ", ".join(
        rf"\underline{{{figure}}}" if underlined else figure
        for figure, underlined in zip(figures, cell.underlined, strict=False)
    )
    if cell.is_struck:
        code = _struck(code)
    if cell.marked:
        code = rf"\fbox{{{code}}}"
    # A value's room is the same whether or not it is filled.
    return code if cell.is_given else rf"\makebox[{0.6 * LONGEST_VALUE * players:g}em]{{{code}}}"


def _struck(code: str) -> str:
    return rf"{{\sbox0{{{code}}}\rlap{{\rule[.55ex]{{\wd0}}{{.6pt}}}}\usebox0}}"


def _number(figure: str) -> str:
    return "$" + figure.replace("\N{MINUS SIGN}", "-").replace("≈", r"{\approx}") + "$"


def _text(text: str) -> str:
    lines = list(map(escaped, text.split("\n")))
    return (
        lines[0]
        if len(lines) == 1
        else r"\begin{tabular}{@{}c@{}}" + r"\\[-1.5ex]{}".join(lines) + r"\end{tabular}"
    )


def _italic(text: str) -> str:
    return rf"\textit{{{escaped(text)}}}"
