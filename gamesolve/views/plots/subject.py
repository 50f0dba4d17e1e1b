"""What is to be plotted. It is made, and solved, only if the plot needs that."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from attrs import frozen

from gamesolve.analysis.sweeps import Sweep
from gamesolve.analysis.varied_mixes import letters_in
from gamesolve.plugins import name_of
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import blaming
from gamesolve.rules.hooks import hook
from gamesolve.rules.parameters import Factory, build, parameters_of, values_of, values_to_remake
from gamesolve.rules.protocol import AnyGame
from gamesolve.views.diagram.captions import setting_text
from gamesolve.views.json_form import plain

_LONGEST_SETTING = 40


@frozen(eq=False, slots=False, kw_only=True)
class Subject:
    solve: Callable[..., Solution]
    sweep: Callable[..., Sweep]
    factory: Factory
    values: Mapping[str, object]
    settings: Mapping[str, Any]
    """The keywords for `solve`."""
    made: AnyGame | None = None
    solved: Solution | None = None

    @cached_property
    def game(self) -> AnyGame:
        return build(self.factory, self.values) if self.made is None else self.made

    @cached_property
    def solution(self) -> Solution:
        return self.solved or self.solve(self.game, **self.settings)

    @property
    def is_plain(self) -> bool:
        """Whether it is the whole game, with no seat fixed."""
        if self.solved:
            return self.solved.history == () and not self.solved.fixed_policies
        return not self.settings.get("after") and not self.settings.get("fix")

    def swept(self, vary: Mapping[str, object]) -> Sweep:
        values = self.values if self.made is None else values_to_remake(self.made)
        return self.sweep(self.factory, values, vary, **self.settings)

    def seat_names(self, found: Sweep) -> Callable[[int, int], str]:
        """The game's own names for the seats, unless they vary over the sweep."""
        games = self._solved_games(found)

        def name(seat: int, players: int) -> str:
            namers = [hook(game, "seat_name") for game in games if getattr(game, "players", 2) == players]
            with blaming(None):
                names = {str(namer(seat)) for namer in namers if namer}
            if len(names) == 1 and len(namers) == len(games):
                return names.pop()
            return f"player {seat + 1}" if players > 1 else "the player"

        return name

    def sweep_caption(self, found: Sweep) -> str:
        """The game, and what was set for the whole sweep."""
        game = self._solved_games(found)[0]
        defaults = {name: each.default for name, each in parameters_of(self.factory).items()}
        pieces = [
            setting_text(name, value)
            for name, value in values_of(game).items()
            if name not in found.axes and name in self.values and plain(value) != plain(defaults.get(name))
        ]
        if after := self.settings.get("after"):
            pieces.append(setting_text("after", after if isinstance(after, str) else tuple(after)))
        pieces += [
            f"{'seat ' * isinstance(seat, int)}{seat} "
            + (f"plays {policy}" if set(letters_in({seat: policy})) & set(found.axes) else "fixed")
            for seat, policy in (self.settings.get("fix") or {}).items()
        ]
        shown = "; ".join(piece for piece in pieces if 0 < len(piece) <= _LONGEST_SETTING)
        return f"{name_of(game)}: {shown}" if shown else name_of(game)

    def _solved_games(self, found: Sweep) -> list[AnyGame]:
        """The first and the last, and a few between."""
        points = [point for point in found.points if not point.failure]
        sample = [*points[:2], *points[:: len(points) // 8 + 1], points[-1]]
        fields = parameters_of(self.factory)
        varied = (
            {name: each for name, each in point.parameters.items() if name in fields} for point in sample
        )
        return [build(self.factory, {**self.values, **values}) for values in varied]
