"""What picture was asked for."""

from typing import Final, Literal, TypeAlias, get_args

from attrs import asdict, frozen

from gamesolve.errors import InputError, LimitError, did_you_mean
from gamesolve.views.words import counted, joined

View: TypeAlias = Literal["graph", "tree", "strategy", "strip", "table"]
Style: TypeAlias = Literal["boxes", "textbook"]

MOST_NODES: Final = 5_000


@frozen(kw_only=True)
class Framing:
    """None leaves the choice to whatever suits the game."""

    view: View | None = None
    style: Style | None = None
    answers: bool = True
    depth: int | None = None
    max_nodes: int | None = None
    seat: int | None = None
    equilibrium: int | None = None
    """Counted from 1."""

    def __attrs_post_init__(self) -> None:
        for name, known in (("view", get_args(View)), ("style", get_args(Style))):
            if (given := getattr(self, name)) is not None and given not in known:
                hint = did_you_mean(str(given), known)
                raise InputError(f"There is no {name} {given!r}.{hint} The {name}s are {joined(known)}.")
        if self.answers not in (True, False):
            raise InputError(f"answers is {self.answers!r}, but it must be True or False.")
        for name, least in (("depth", 0), ("max_nodes", 1), ("seat", 0), ("equilibrium", 1)):
            number = getattr(self, name)
            if number is not None and not (hasattr(number, "__index__") and number >= least):
                raise InputError(f"{name} is {number!r}, but it must be a whole number from {least} up.")
        if self.seat is not None and self.view != "strategy":
            raise InputError("A seat is chosen only for the strategy view. Add --view strategy.")
        if self.view == "strategy" and not self.answers:
            raise InputError("A strategy is the answer, so it cannot be drawn without one. Try --view tree.")
        if self.equilibrium and not self.answers:
            raise InputError("A worksheet shows no equilibrium. Leave out --equilibrium or --no-answers.")
        if self.equilibrium and (self.style == "boxes" or self.view in ("graph", "strip")):
            raise InputError(
                "Only a textbook's tree or a table shows one equilibrium. Leave out --view and --style."
            )
        if self.style and self.view in ("strip", "table"):
            raise InputError(f"A {self.view} has only one style. Leave out --style.")
        if self.style == "textbook" and self.view == "graph":
            raise InputError("The textbook style draws a tree, not a graph. Leave out --view or --style.")

    def refuse_for_a_page(self) -> None:
        for name, value in asdict(self).items():
            if value is not None and name != "answers":
                raise InputError(
                    f"--{name.replace('_', '-')} is for diagrams: a page holds the whole game. Leave it out, "
                    "or write a .svg file."
                )

    @property
    def is_sized(self) -> bool:
        """Whether how much to draw was asked for. If not, it is what fits on the page."""
        return self.depth is not None or self.max_nodes is not None


def too_many_nodes() -> LimitError:
    return LimitError(
        f"A diagram has at most {MOST_NODES:,} nodes. Lower --max-nodes, or narrow the picture with --depth "
        "or --after."
    )


def cut_note(
    framing: Framing, depth: int, *, is_tree: bool = True, fits_on_strip: bool = False
) -> str | None:
    """What to say of a picture that ran out of room. Only a tree takes more nodes without tangling."""
    if framing.max_nodes is not None:
        return None
    ways = ["--view strip shows all of it"] * fits_on_strip + ["--after starts it later in the game"]
    if framing.answers and framing.view != "strategy":
        ways.append("--view strategy keeps to one seat's best moves")
    ways.append("--max-nodes makes it larger" if is_tree else "--depth shows more moves")
    return f"The game does not fit, so the picture stops after {counted(depth, 'move')}. {'; '.join(ways)}."
