"""Matching the moves of the state that was solved to those of the state that is asked about."""

from collections.abc import Sequence

from attrs import evolve

from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.evaluation import Evaluation, Mixes


def renumbered(evaluation: Evaluation, rules: Rulebook, solved: Position, asked: Position) -> Evaluation:
    """The states are mirror images, or equal. Even equal ones, such as sets, may order moves differently."""
    if not names_moves(evaluation):
        return evaluation
    old, new = rules.stage(*solved), rules.stage(*asked)
    if solved == asked and (old.options or old.moves) == (new.options or new.moves):
        return evaluation
    if old.options and solved == asked:
        places = list(map(_matched, old.options, new.options))
    elif old.mover >= 0:
        places = [_matched(_effects(rules, solved), _effects(rules, asked))] * rules.players
    else:
        return evolve(evaluation, strategies=None, ranks=None, equilibria=None, equilibria_complete=None)
    if any(-1 in own for own in places):
        raise rules.broken_symmetry(solved.state)
    return moved(evaluation, places)


def names_moves(evaluation: Evaluation) -> bool:
    return bool(any(evaluation.strategies or ()) or evaluation.ranks or evaluation.equilibria)


def moved(evaluation: Evaluation, places: Sequence[Sequence[int]]) -> Evaluation:
    """The same, with the move at each place of each seat now at `places[seat][place]`."""
    strategies, ranks, equilibria = evaluation.strategies, evaluation.ranks, evaluation.equilibria

    def shifted(mixes: Mixes) -> Mixes:
        return tuple(
            {own[place]: chance for place, chance in mix.items()}
            for own, mix in zip(places, mixes, strict=True)
        )

    return evolve(
        evaluation,
        strategies=strategies and shifted(strategies),
        ranks=ranks and tuple(tuple(places[0][place] for place in rank) for rank in ranks),
        equilibria=equilibria and tuple((shifted(mixes), value) for mixes, value in equilibria),
    )


def _effects(rules: Rulebook, position: Position) -> list[object]:
    stage = rules.stage(*position)
    return [
        (
            rules.representative(following := rules.play(position, move)),
            rules.scored_by(position.state, move, stage.mover),
            rules.discount_on(position, move, following),
        )
        for move in stage.moves
    ]


def _matched(old: Sequence[object], new: Sequence[object]) -> list[int]:
    """For each old item, the place of an equal new one; -1 is among them unless all pair off."""
    places: dict[object, list[int]] = {}
    for place, item in enumerate(new):
        places.setdefault(item, []).append(place)
    matches = [places[item].pop(0) if places.get(item) else -1 for item in old]
    return matches if len(old) == len(new) else [-1]
