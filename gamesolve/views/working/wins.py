"""Who wins, round by round from the end, where two take turns and nothing is left to chance; and puzzles."""

from collections.abc import Iterator, Sequence
from functools import partial

from gamesolve.results.solution import Solution
from gamesolve.results.verdict import verdict_of
from gamesolve.rules.hooks import hook
from gamesolve.views.words import capitalised, counted, move_phrase, player_name
from gamesolve.views.working.document import Block, Passage, Title, listed, paragraph, step
from gamesolve.views.working.maths import NoWorking
from gamesolve.views.working.places import Place, graph_places, name_apart

_VERBS = ("say", "leave", "make")
_RESULTS = {1: "wins", -1: "loses", 0: "ties"}


def is_duel(places: Sequence[Place]) -> bool:
    """Whether two take turns freely, and all that is at stake is to win, lose or tie."""
    if not _is_plain(places) or not verdict_of(places[0].solved).has_winners:
        return False
    arrivals = {(move.to, place.mover) for place in places for move in place.moves}
    return (
        all(place.value in ((1, -1), (-1, 1), (0, 0)) for place in places)
        and all(place.mover != mover for place, mover in arrivals)
        and len(dict(arrivals)) == len(arrivals)
    )


def is_puzzle(places: Sequence[Place]) -> bool:
    """Whether one plays, with no chance, and every solution is as good as another."""
    paid = {place.value for place in places if _is_solved(place)}
    return _is_plain(places) and verdict_of(places[0].solved).is_puzzle and len(paid) == 1


def duel_steps(places: Sequence[Place]) -> Iterator[Block]:
    """A place's result is for whoever moves to it, as in "whoever says 17 wins"."""
    root, verb = places[0], _verb(places)
    name_apart(places, by_seat=not root.solved.seats_alike)
    goes, go = f"{verb}s" if verb else "moves to", verb or "move to"
    by = {move.to: place.mover for place in places for move in place.moves}
    results = {place: int((place.value or ())[seat]) for place, seat in by.items() if place.is_end}
    yield Title("Backward induction")
    yield paragraph("Start where the game ends, and work back one move at a time.")
    for result, word in _RESULTS.items():
        if ends := [place for place in results if results[place] == result]:
            yield step(f"The end. Whoever {goes} {_any_of(ends)} {word}.")
    for number in range(1, len(places) + 1):
        reasons: dict[tuple[int, str], list[Place]] = {}
        for place in (each for each in by if each not in results):
            if found := _settled(place, results, go):
                reasons.setdefault(found, []).append(place)
        for (result, reason), alike in reasons.items():
            results |= dict.fromkeys(alike, result)
            claim = f"Whoever {goes} {_any_of(alike)} {_RESULTS[result]}"
            yield step(f"Round {number}. {claim}: the other player {reason}.")
        if not reasons:
            break
    if unsettled := [place for place in by if place not in results]:
        yield step(f"No round settles {_any_of(unsettled)}, so from there neither player can force a win.")
    if any((place.value or ())[seat] != results.get(place, 0) for place, seat in by.items()):
        raise NoWorking("This game is not settled by working back from its endings.")
    best = max(results.get(move.to, 0) for move in root.moves)
    options = _any_of([move.to for move in root.moves if results.get(move.to, 0) == best])
    mover, other = (player_name(root.solved, seat) for seat in (root.mover, 1 - root.mover))
    ending = {
        1: f"can {go} {options}, and so wins",
        0: f"cannot force a win, but can {go} {options} and not lose",
        -1: f"must {go} {options}, and so {other} wins",
    }
    yield paragraph(f"{capitalised(root.where)}, {mover} {ending[best]}.")


def puzzle_steps(places: Sequence[Place]) -> Iterator[Block]:
    name_apart(places)
    root, latest = places[0], [place for place in places if _is_solved(place)]
    yield Title("Working back from the goal")
    yield paragraph("Each round holds the positions that are one move further from a solution.")
    yield step(f"The end. The puzzle is solved at {_any_of(latest)}.")
    done, number = set(latest), 0
    while root not in done:
        number += 1
        moves = {
            place: move
            for place in places
            if place not in done
            for move in place.moves[::-1]
            if move.to in latest
        }
        ways = [[f"from {each.name}, {move.label} leads to {move.to.name}"] for each, move in moves.items()]
        yield Passage([f"Round {number}: ", *listed(ways, "; ", "; "), "."], indented=True)
        done.update(latest := list(moves))
    yield paragraph(f"So {root.where}, the shortest solution takes {counted(number, 'move')}.")


def last_moves(line: Sequence[Solution]) -> Iterator[Block]:
    """The end of a game that has a sure result, where too much can follow to list it all."""
    places = graph_places(line, onward=False)
    name_apart(places)
    for place in places[: len(line)]:
        here, label = place.solved, (place.solved.best_labels or ("",))[0]
        following = next(move.to for move in place.moves if move.label == label)
        result = verdict_of(here).phrase(partial(player_name, here))
        lead = f"{capitalised(place.where)}, the best move for {player_name(here, place.mover)} is {label}"
        yield step(
            f"{lead}, which leads to {following.name}: {result} in {counted(here.plies or 0, 'move')}."
        )


def _is_plain(places: Sequence[Place]) -> bool:
    return all(
        place.mover >= 0 and not place.is_held and not any(move.reward) and move.discount == 1
        for place in places
        for move in place.moves
    )


def _is_solved(place: Place) -> bool:
    return place.is_end and place.value is not None and place.value[0] > 0


def _settled(place: Place, results: dict[Place, int], go: str) -> tuple[int, str] | None:
    """A place's result and the reason for it, if the earlier rounds settle it."""
    following = [move.to for move in place.moves]
    if winning := [each for each in following if results.get(each) == 1]:
        return -1, f"can then {go} {winning[0].name}"
    if not all(each in results for each in following):
        return None
    if tying := [each for each in following if results[each] == 0]:
        return 0, f"has no winning move, but can {go} {tying[0].name}"
    return 1, f"must then {go} {_any_of(following)}"


def _verb(places: Sequence[Place]) -> str:
    """The game's own word, as in "add 2 and say 7", if it describes every move by where it leads."""
    if not hook(places[0].solved.rules, "describe"):
        return ""
    phrases = [
        (f" {move_phrase(place.solved, own.move, own.label)}", move.to.name)
        for place in places
        for own, move in zip(place.solved.moves or (), place.moves, strict=True)
    ]
    fitting = (verb for verb in _VERBS if all(said.endswith(f" {verb} {name}") for said, name in phrases))
    return next(fitting, "")


def _any_of(places: Sequence[Place]) -> str:
    names = list(dict.fromkeys(place.name for place in places))
    if all(name.isdecimal() for name in names):
        names.sort(key=int)
    return "".join(map(str, listed(([name] for name in names), " or ")))
