"""The batch function, in the Python that the compiler takes. It does for each row what `Rulebook.stage` does.

It reads no number. What the rules return as an ending, a reward or a list of probabilities is spelt out in
words and looked up in a codebook, which Python fills the first time that each is met.
"""

from collections.abc import Callable, Iterable, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from gamesolve.compiler.library import registers as r
from gamesolve.compiler.library.constants import SPREAD
from gamesolve.compiler.library.copying import deep_copy
from gamesolve.compiler.library.models import by_class
from gamesolve.compiler.library.primitives import (
    address,
    at,
    concatenated,
    is_flat,
    is_record,
    may_change,
    may_share,
    parts,
    peek,
    poke,
    publish_probes,
    push,
    register,
    require,
    set_register,
    shift_right,
    stop_if_probed,
    unsupported,
    words_of,
    wrapping_add,
    wrapping_mul,
)
from gamesolve.rules.lower_bound import LARGEST_BOUND
from gamesolve.rules.protocol import CHANCE, SIMULTANEOUS, AnyState
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, SIMULTANEOUS_NODE

ENDING, DEAD_END, REWARD, ARRANGEMENT = range(4)
"""The first word of an entry. An arrangement says who moves, and which moves are played in what order."""

_MAPPINGS = dict, MappingProxyType
_OfState: TypeAlias = Callable[[AnyState], object]
_OfMove: TypeAlias = Callable[[AnyState, object], object]


class Hooks(NamedTuple):
    """The game's methods, or None for those that it lacks, and what the driver needs beside them."""

    players: int
    moves: Callable[[AnyState], Iterable[object]]
    play: Callable[[AnyState, object], AnyState]
    outcome: _OfState | None
    turn: _OfState | None
    probability: _OfMove | None
    reward: _OfMove | None
    canonical: Callable[[AnyState], AnyState] | None
    tier: _OfState | None
    label: _OfMove | None
    moves_at_least: _OfState | None
    policies: tuple[Any, ...]
    """For each seat: None if it is free, True if it plays at random, or a function of the state."""
    load: Callable[[int], tuple[AnyState, int]]
    """From the address of a key to its state, and its found tier."""
    store: Callable[[int, AnyState], int]
    """Writes a state's key at an address, and gives its found tier."""
    sum_at: Callable[[int], int]
    """From the address of a key to a weighted sum of the words of its state's code."""
    sum_of: Callable[[AnyState], int]
    """The same from a state. It means nothing for one of another shape."""
    finds_tier: bool


def expand_rows(hooks: Hooks) -> None:
    bottom = register(r.TOP)
    for row in range(register(r.ROW), register(r.STOP)):
        set_register(r.ROW, row)
        set_register(r.TOP, bottom)
        _expand(hooks, row)
        stop_if_probed()
    set_register(r.TOP, bottom)


def _row_address(array: int, row: int) -> int:
    return wrapping_add(register(array), wrapping_mul(wrapping_mul(row, register(r.WIDTH)), 8))


def _finish(row: int, mover: int, entry: int, edge: int) -> None:
    poke(register(r.MOVERS), row, mover)
    poke(register(r.ENTRIES), row, entry)
    poke(register(r.FIRST_EDGE), wrapping_add(row, 1), edge)


def _expand(hooks: Hooks, row: int) -> None:
    key, edge = _row_address(r.KEYS, row), peek(register(r.FIRST_EDGE), row)
    state, tier = hooks.load(key)
    seat = peek(key, register(r.WIDTH) - 1) if register(r.BY_SEAT) else 0
    if hooks.outcome is not None and register(r.MODE) != r.SEARCHING:
        # Set inside the test above, it would have no value on some paths, which costs the compiler a pass.
        ending = hooks.outcome(_own(hooks, state))
        if ending is not None:
            return _finish(row, FINISHED_NODE, peek(_look_up(_spelt(ENDING, seat, ending)), 0), edge)
    who = seat if hooks.turn is None else hooks.turn(_own(hooks, state))
    mover = _mover(hooks.players, who)
    if register(r.MODE) == r.SHALLOW:
        bound = 0 if hooks.moves_at_least is None else _bound(hooks.moves_at_least(_own(hooks, state)))
        return _finish(row, mover, bound, edge)
    moves = _sequence(written := hooks.moves(given := _own(hooks, state)))
    if may_change(state) and may_share(moves, given):
        unsupported(
            "a move holds a part of the state, which the rules change", "Let it say where that part is."
        )
    if not moves:
        return _finish(row, FINISHED_NODE, peek(_look_up((DEAD_END, mover)), 0), edge)
    arrangement = _arrangement(hooks, state, who, moves, (written,))
    count = peek(arrangement, 2) if arrangement else len(moves)
    require(edge + count <= register(r.EDGE_ROOM), "the batch has no room for more children", "room")
    if hooks.tier is not None:
        tier = _whole(hooks.tier(_own(hooks, state)))
    top, before, first = register(r.TOP), hooks.sum_at(key), 0
    if register(r.MODE) == r.SEARCHING and register(r.ONLY_MOVE):
        count = min(count, register(r.ONLY_MOVE))
        first, edge = count - 1, edge - (count - 1)
    for step in range(first, count):
        set_register(r.TOP, top)
        move = at(moves, peek(arrangement, 3 + step) if arrangement else step)
        child = hooks.play(_own(hooks, state), _own_move(move))
        # A representative may be turned round, which would hide what the move changed. This is done in every
        # mode, so that a replay passes the same probes as a search.
        after = hooks.sum_of(child) if hooks.canonical is not None else 0
        _add_child(hooks, _representative(hooks, child), wrapping_add(edge, step), seat, tier)
        if register(r.MODE) == r.SEARCHING:
            if hooks.canonical is None:
                after = hooks.sum_at(_row_address(r.CHILDREN, wrapping_add(edge, step)))
            poke(register(r.TIERS), wrapping_add(edge, step), _signature(before, after, move, step))
        if hooks.reward is not None:
            set_register(r.UNKNOWN_MOVE, step)
            entry = peek(
                _look_up(_spelt(REWARD, mover, hooks.reward(_own(hooks, state), _own_move(move)))), 0
            )
            poke(register(r.REWARDS), wrapping_add(edge, step), entry)
    if arrangement:
        return _finish(row, peek(arrangement, 0), peek(arrangement, 1), edge + count)
    return _finish(row, mover, 0, edge + count)


def _own(hooks: Hooks, state: AnyState) -> AnyState:
    """Each rule gets a copy of its own, if any rule changes what it is given."""
    return hooks.load(_row_address(r.KEYS, register(r.ROW)))[0] if may_change(state) else state


def _own_move(move: object) -> object:
    return deep_copy(move) if may_change(move) else move


def _representative(hooks: Hooks, child: AnyState) -> AnyState:
    if hooks.canonical is None:
        return child
    # It may change the child in place.
    who = None if hooks.turn is None else hooks.turn(child)
    representative = hooks.canonical(child)
    if hooks.turn is not None:
        require(who == hooks.turn(representative), "`canonical` changes whose turn it is")
    return representative


def _signature(before: int, after: int, move: object, step: int) -> int:
    """By which a search knows a move in other positions: 32 bits for what it changes, and 32 for its name."""
    change = _hashed((wrapping_add(after, wrapping_mul(before, -1)),))
    name = _hashed(words_of(move) if is_flat(move) else (step,))
    return change & -(2**32) | shift_right(name, 32)


def _hashed(words: Sequence[int]) -> int:
    code = 0
    for word in words:
        code = wrapping_mul(code ^ shift_right(code, 29) ^ word, SPREAD)
    return code


def _add_child(hooks: Hooks, child: AnyState, edge: int, seat: int, tier: int) -> None:
    key = _row_address(r.CHILDREN, edge)
    following = hooks.store(key, child)
    if register(r.BY_SEAT):
        poke(key, register(r.WIDTH) - 1, seat + 1 if seat + 1 < hooks.players else 0)
    if hooks.tier is not None:
        following = _whole(hooks.tier(child))
        require(following >= tier, "`tier` falls")
    elif hooks.finds_tier and following <= tier:
        set_register(r.TIER_FELL, 1)
    if hooks.tier is not None or hooks.finds_tier:
        poke(register(r.TIERS), edge, following)


@by_class
def _whole(number: Any) -> int:
    require(isinstance(number, int), "`tier` or `turn` gives no int")
    return int(number)


@by_class
def _bound(number: Any) -> int:
    require(isinstance(number, int), "`moves_at_least` gives no int")
    return max(0, min(int(number), LARGEST_BOUND))


@by_class
def _mover(players: int, who: object) -> int:
    if isinstance(who, str):
        require(who in (CHANCE, SIMULTANEOUS), "`turn` gives a word")
        return CHANCE_NODE if who == CHANCE else SIMULTANEOUS_NODE
    require(0 <= _whole(who) < players, "`turn` gives no seat")
    return _whole(who)


@by_class
def _sequence(moves: Iterable[object]) -> Sequence[object]:
    return moves if type(moves) is list else list(moves)


@by_class
def _arrangement(hooks: Hooks, state: AnyState, who: object, moves: Any, offered: tuple[object]) -> int:
    """Its address in the codebook: the mover, an entry, a count, and so many places. 0 if all are played.

    `offered` holds what `moves` returned, in a tuple so that this is not compiled for each class of it.
    """
    if not isinstance(who, str) and not any(hooks.policies):
        return 0
    words = [ARRANGEMENT, _mover(hooks.players, who), len(moves)]
    if who == CHANCE:
        _spell_chances(words, offered[0], (hooks, state, moves))
        return _look_up(words)
    if who == SIMULTANEOUS:
        _spell(words, moves)
    for seat, policy in _numbered(hooks.policies, 0):
        if policy is None and who == seat:
            return 0
        if policy is not None and policy is not True and (who in (seat, SIMULTANEOUS)):
            # A policy may name a move by its label.
            _spell(words, (policy(_own(hooks, state)), moves))
            if hooks.label is not None:
                for move in moves:
                    own = move[seat] if who == SIMULTANEOUS else move
                    _spell(words, hooks.label(_own(hooks, state), own))
    return _look_up(words)


@by_class
def _spell_chances(words: list[int], written: object, rest: tuple[Hooks, AnyState, Sequence[object]]) -> None:
    """Add all that the distribution hangs on. `rest` is a tuple, so as not to be split by class."""
    hooks, state, moves = rest
    push(words, int(isinstance(written, _MAPPINGS)))
    if isinstance(written, _MAPPINGS):
        for chance in written.values():
            _spell(words, chance)
    elif hooks.probability is not None:
        for move in moves:
            _spell(words, hooks.probability(_own(hooks, state), _own_move(move)))
    elif not isinstance(written, range | set | frozenset):
        # Which moves repeat which is all that their weights hang on.
        firsts: dict[Any, int] = {}
        for place in range(len(moves)):
            if (first := firsts.setdefault(at(moves, place), place)) != place:
                push(words, place)
                push(words, first)


def _numbered(items: tuple[Any, ...], number: int) -> Any:
    """`enumerate`, with each item a constant however long the loop's body is."""
    if number < len(items):
        yield number, items[number]
        yield from _numbered(items, number + 1)


def _spelt(kind: int, seat: int, value: object) -> Sequence[int]:
    """A flat value needs no list, which keeps the common look-up quick."""
    if is_flat(value):
        return (kind, seat, *words_of(value))
    words = [kind, seat]
    _spell(words, value)
    return words


@by_class
def _spell(words: list[int], value: object) -> None:
    """Add words that only this value gives."""
    if is_flat(value):
        for word in words_of(value):
            push(words, word)
        return
    push(words, words_of(value)[0])
    if is_record(value):
        _spell(words, parts(value))
    elif isinstance(value, tuple | list | str | frozenset | dict):
        push(words, len(value))
        for each in value.items() if isinstance(value, dict) else value:
            _spell(words, each)
    else:
        unsupported("a payoff, a probability or a move is not made of numbers, strings and tuples")


def _look_up(words: Sequence[int]) -> int:
    """The address of what the codebook says of some words. Word 0 of the book is the mask of its slots."""
    book, code = register(r.CODEBOOK), _hashed(words)
    slot = shift_right(code, 32)
    while start := peek(book, 1 + (slot & peek(book, 0))):
        place, same = start, peek(book, start) == len(words)
        if same:
            for word in words:
                place = wrapping_add(place, 1)
                same &= peek(book, place) == word
        if same:
            return wrapping_add(book, wrapping_mul(place + 1, 8))
        slot += 1
    publish_probes()
    set_register(r.UNKNOWN, address(concatenated(list, words)))
    set_register(r.UNKNOWN_HASH, shift_right(code, 32))
    require(False, "the codebook lacks an entry", "codebook")
    return 0
