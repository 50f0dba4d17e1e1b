"""What the author of a solver, a command, or a game's optional hooks builds on."""

from typing import TYPE_CHECKING

from gamesolve.arrays import Ints, filled
from gamesolve.compiler.kernels import Kernel
from gamesolve.errors import did_you_mean
from gamesolve.graph.graph import Graph
from gamesolve.graph.grundy import least_missing
from gamesolve.lazy import export_lazily
from gamesolve.progress import report_progress
from gamesolve.rules.numbers import parse_integer, parse_number, read_number
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, SIMULTANEOUS_NODE
from gamesolve.solvers.answers import Answers, Remarks
from gamesolve.solvers.evaluation import Branch, Evaluation, blend
from gamesolve.solvers.protocol import Problem, Scope

if TYPE_CHECKING:
    from gamesolve.analysis.periodicity import Repeat, find_repeat
    from gamesolve.commands.table_output import TableOutput, table_options
    from gamesolve.rules.number_lists import without_thousands
    from gamesolve.solvers.impartial import is_small, nim_sum_text
    from gamesolve.solvers.matrix_game import solve_matrix_game
    from gamesolve.views.diagram.relation import Arrow, write_relation
    from gamesolve.views.terminal import columns
    from gamesolve.views.words import amount_text, chance_text, figure_text, joined

export_lazily(
    globals(),
    {
        "analysis.periodicity": "Repeat find_repeat",
        "commands.table_output": "TableOutput table_options",
        "rules.number_lists": "without_thousands",
        "solvers.matrix_game": "solve_matrix_game",
        "solvers.impartial": "is_small nim_sum_text",
        "views.diagram.relation": "Arrow write_relation",
        "views.terminal": "columns",
        "views.words": "amount_text chance_text figure_text joined",
    },
)

__all__ = [
    "CHANCE_NODE",
    "FINISHED_NODE",
    "SIMULTANEOUS_NODE",
    "Answers",
    "Arrow",
    "Branch",
    "Evaluation",
    "Graph",
    "Ints",
    "Kernel",
    "Position",
    "Problem",
    "Remarks",
    "Repeat",
    "Scope",
    "TableOutput",
    "amount_text",
    "blend",
    "chance_text",
    "columns",
    "did_you_mean",
    "figure_text",
    "filled",
    "find_repeat",
    "is_small",
    "joined",
    "least_missing",
    "nim_sum_text",
    "parse_integer",
    "parse_number",
    "read_number",
    "report_progress",
    "solve_matrix_game",
    "table_options",
    "without_thousands",
    "write_relation",
]
