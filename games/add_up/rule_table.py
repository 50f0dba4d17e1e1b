"""The winning rule as a small table: look up the distance left, or its remainder, and play what it says."""

from collections.abc import Iterator, Sequence

from gamesolve.toolkit import columns

from .losing import least_repeat
from .rules import AddUpRules
from .winning_steps import WinningSteps

_FARTHEST, _MOST_COLUMNS, _WIDTH, _MOST_STEPS = 400, 40, 88, 6

Column = tuple[str, ...]


def rule_table(game: AddUpRules, lead: str) -> list[str]:
    """Sentences and tables. There are none if the table would not be small."""
    found = WinningSteps.of(game, _FARTHEST)
    if game.bars_steps and any(len(steps) > _MOST_STEPS for row in found.rows for steps in row):
        return []
    cells = [tuple(_cell(game, steps) for steps in row) for row in found.rows]
    # Equal columns share a letter. Nobody moves at the distance 0, so no period may start there.
    letters = "".join([chr(cells.index(each, 1) if distance else 0) for distance, each in enumerate(cells)])
    repeat, text = found.repeat and least_repeat(letters, found.repeat), game.unit.text
    noun, farthest = "number left" if game.count_down else "distance left", game.reach - bool(game.opening)
    lead += ", the opening aside" * bool(game.opening)
    if repeat and sum(repeat) <= _MOST_COLUMNS:
        first, period = repeat
        near = [(text(distance), *cells[distance]) for distance in range(1, first)]
        if period == 1:
            table = _banded(game, noun, [*near, (f"{text(first)} or more", *cells[first])])
            return [f"{lead}, look up the {noun}.", *table, _how_to_read(game)]
        by_remainder = [(text(rest), *cells[repeat.fold(rest + first * period)]) for rest in range(period)]
        lines = [f"{lead}, divide the {noun} by {text(period)}, and look up the remainder."]
        lines += _banded(game, "remainder", by_remainder)
        if near:
            lines += [f"But when the {noun} is less than {text(first)}:", *_banded(game, noun, near)]
        return [*lines, _how_to_read(game)]
    if not 0 < farthest <= _MOST_COLUMNS or not found.covers(farthest):
        return []
    # With no pattern to show, the number that was said is easier to look up than the distance.
    by_total = [
        (text(game.spoken(game.last_total - distance)), *(_cell(game, each) for each in found.row(distance)))
        for distance in range(farthest, 0, -1)
        if not game.is_forbidden(game.last_total - distance) or distance == game.reach
    ]
    noun = noun if game.count_down else "total"
    return [f"{lead}, look up the {noun}.", *_banded(game, noun, by_total), _how_to_read(game)]


def _how_to_read(game: AddUpRules) -> str:
    unless = ", unless you have no legal step at all" * game.misere
    if game.bars_steps:
        return f"Any of those steps wins, if it is allowed. If none is, you lose against best play{unless}."
    return f'That step wins. Where it says "none", you lose against best play{unless}.'


def _cell(game: AddUpRules, steps: Sequence[int | str]) -> str:
    """One step is enough, unless it may be barred."""
    shown = steps if game.bars_steps else steps[:1]
    return ",".join(each if isinstance(each, str) else game.unit.text(each) for each in shown) or "none"


def _banded(game: AddUpRules, name: str, entries: Sequence[Column]) -> Iterator[str]:
    """A table that runs across the page, in as many bands as it takes."""
    verb = "take" if game.count_down else "add"
    names = (name, f"first player {verb}s", f"second player {verb}s") if game.partizan else (name, verb)
    band: list[Column] = [names]
    for entry in entries:
        if sum(2 + max(map(len, each)) for each in (*band, entry)) > _WIDTH and len(band) > 1:
            yield columns(zip(*band, strict=True)) + "\n"
            band = [names]
        band.append(entry)
    yield columns(zip(*band, strict=True))
