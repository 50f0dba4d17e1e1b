"""The seam between the engine, which holds frozen values, and rules that take and give the author's own."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial, wraps
from itertools import islice
from operator import is_
from random import Random
from typing import Any, Final, ParamSpec, TypeVar
from weakref import WeakSet

from gamesolve.errors import RulesError
from gamesolve.rules.blame import Fault, brief, plugin_exception
from gamesolve.rules.hooks import hook
from gamesolve.rules.joint_moves import JointMoves
from gamesolve.rules.mutable.anatomy import anatomy, is_plain
from gamesolve.rules.mutable.freezing import TOO_DEEP, Freezer, Unreadable, goes_by_identity
from gamesolve.rules.mutable.frozen import (
    ATOMS,
    KEPT,
    SHARING,
    Aside,
    Frozen,
    Memo,
    are_flat,
    frozen_parts,
    is_kept,
    thawed,
)
from gamesolve.rules.mutable.reach import reached
from gamesolve.rules.partizan import Partizan
from gamesolve.rules.signatures import signature_of
from gamesolve.rules.source import is_bundled, own_names_used

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

LEFT_LAZY: Final = 10_000
"""A sequence of more moves than this is not listed."""

_MOVES_TRIED_ON_COPIES = 50

_found_to_need_one: WeakSet[type] = WeakSet()


class Unfrozen(Fault):
    """Something that can change has turned up in a game whose first state and move could not."""

    def __init__(self, game: object, message: str) -> None:
        super().__init__(message)
        self.kind = type(game)

    def __reduce__(self) -> tuple[Any, ...]:
        return Fault, self.args


def freezing_if_need_be(work: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Begin some work again if it meets `Unfrozen`. Games of that class have a seam from then on."""

    @wraps(work)
    def attempt(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Result:
        try:
            return work(*arguments, **keywords)
        except RulesError as error:
            cause: BaseException | None = error
            while cause and not isinstance(cause, Unfrozen):
                cause = cause.__cause__
            if not isinstance(cause, Unfrozen) or cause.kind in _found_to_need_one:
                raise
            _found_to_need_one.add(cause.kind)
        return work(*arguments, **keywords)

    return attempt


def insist_on_seam(game: object) -> None:
    """For another process, which does not know what this one has met."""
    _found_to_need_one.add(type(game))


def seam_for(game: Any) -> "Seam | None":
    """None for a game whose states and moves cannot change, as far as the first of each shows."""
    key = _key_method(game)
    is_known = type(game) in _found_to_need_one
    if not key and not is_known and is_bundled(game):
        return None
    freezer, has_changing_state = Freezer(game), False
    # A rule that fails is for the solver to report.
    with suppress(Exception):
        state = game.start()
        if key or not is_plain(state):
            _release_templates(game, state, freezer)
        has_changing_state, outcome = can_change(freezer, state), hook(game, "outcome")
        if not has_changing_state and not is_known and (not outcome or outcome(state) is None):
            move = next(iter(_offered(game, state, 0)))
            is_known = can_change(freezer, move) or can_change(freezer, game.play(state, move))
    # Where states need no key, a method of that name that the game itself uses is a helper: for sorting, say.
    if key and not has_changing_state and "key" in own_names_used(game, but_in="key"):
        key = None
    return Seam(game, freezer, key) if key or has_changing_state or is_known else None


def refuse_changing(game: object, states: Iterable[object]) -> None:
    """For a game with no seam. An instance can be hashed, and so may have gone unnoticed."""
    freezer = Freezer(game)
    for state in states:
        if can_change(freezer, state):
            raise Unfrozen(game, f"The state {brief(state)} can change.")


def _offered(game: Any, state: Any, seat: int) -> Any:
    return game.moves_for(state, seat) if isinstance(game, Partizan) else game.moves(state)


def _release_templates(game: Any, start: Any, freezer: Freezer) -> None:
    """An object that the game keeps and starts from is no constant if a trial on a copy shows it changing."""
    held = [each for each in reached(start, game) if goes_by_identity(type(each))]
    if not (held := [each for each in held if id(each) in freezer.constants]):
        return
    copies, dice = {id(game): game}, Random(0)
    with suppress(Exception):
        state = deepcopy(start, copies)
        before = {id(each): anatomy(copies[id(each)], game) for each in held if id(each) in copies}
        with suppress(Exception):
            for step in range(_MOVES_TRIED_ON_COPIES):
                moves = list(islice(_offered(game, state, step % 2), _MOVES_TRIED_ON_COPIES))
                state = game.play(state, dice.choice(moves))
        for number, parts in before.items():
            if anatomy(copies[number], game) != parts:
                del freezer.constants[number]


def can_change(freezer: Freezer, value: object) -> bool:
    try:
        return freezer.frozen(value) is not value
    except Unreadable as fault:
        return fault.what != TOO_DEEP


def _key_method(game: object) -> Callable[[Any], Any] | None:
    method = hook(game, "key")
    try:
        if method:
            signature_of(method).bind("state")
    except TypeError:
        return None
    except ValueError:
        pass  # a builtin need not say what it takes
    return method


class Seam:
    """A value that cannot change passes through as it is, and so does one that is already the author's."""

    def __init__(self, game: object, freezer: Freezer, key: Callable[[Any], Any] | None) -> None:
        self._game, self._freezer, self.key = game, freezer, key
        self.frozen_state = self._kept if key else freezer.frozen

    def frozen(self, value: object) -> Any:
        """A move, or an observation."""
        if type(value) is tuple and not ATOMS.issuperset(map(type, value)):
            # A joint move stays a tuple.
            entries = tuple(map(self.frozen, value))
            return value if all(map(is_, entries, value)) else entries
        made = self._freezer.frozen(value)
        # A part of a kept state must be copied with it.
        return Frozen((KEPT, made, Aside(value))) if self.key and made is not value else made

    def own_copy(self, value: object) -> Any:
        """A state or a move for a caller to keep."""
        return self._copied(thawed(value)) if self.key else thawed(value)

    def given_state(self, state: object) -> Any:
        """A state that a caller gave, and may go on to change."""
        return self.frozen_state(self._copied(state) if self.key and not is_kept(state) else state)

    def wrapped(self, name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        """The game's method of this name, for frozen states and moves."""
        frozen_state = self.frozen_state
        match name:
            case "start":
                return lambda: self.given_state(method())
            case "moves" | "moves_for":
                return partial(self._moves, method)
            case "play":
                return partial(self._play, method)
            case "canonical" | "negative":
                return lambda state: frozen_state(method(self.own_copy(state)))
            case "parts":
                return lambda state: _each(frozen_state, method(self.own_copy(state)))
            case "observe" | "read_move":
                return lambda state, other: self.frozen(method(thawed(state), other))
        return lambda *arguments: (
            method(*thawed(arguments)) if len(arguments) > 1 else method(*map(thawed, arguments))
        )

    def _copied(self, value: object) -> Any:
        try:
            return deepcopy(value, dict(self._freezer.constants))
        except Exception as error:
            raise Fault(
                f"With `key`, a state is deep-copied for `play`, but that raised {plugin_exception(error)}. "
                "Give its class a `__deepcopy__`."
            ) from None

    def _kept(self, state: object) -> Any:
        assert self.key
        if is_kept(state):
            return state
        try:
            key = self._freezer.frozen(written := self.key(state))
        except Unreadable:
            raise Fault(
                f"`key` returned {brief(written)}. Return a hashable value, such as a tuple."
            ) from None
        return Frozen((KEPT, key, Aside(state)))

    def _play(self, play: Callable[[Any, Any], Any], state: object, move: object) -> Any:
        if self.key:
            given = self._copied((thawed(state), thawed(move)))
        else:
            memo: Memo = {}
            given = thawed(state, memo), move if type(move) in ATOMS else thawed(move, memo)
        if (following := play(*given)) is None and self.frozen_state(given[0]) != state:
            raise Fault("`play` changes the state that it is given, but returns None. Return the next state.")
        return self.frozen_state(following)

    def _moves(self, moves: Callable[..., Any], state: object, *seat: int) -> Any:
        made: Memo = {}
        written = moves(given := thawed(state, made), *seat)
        if type(written) in (list, tuple) and are_flat(written):
            return written
        is_lazy = isinstance(written, Sequence) and type(written) not in (list, tuple, JointMoves)
        if is_lazy and (type(written) is range or len(written) > LEFT_LAZY):
            return written
        offered: dict[Any, list[list[int]]] = {}

        def frozen(move: object) -> Any:
            if type(move) in ATOMS or (type(move) is tuple and are_flat(move)):
                return move
            if (alone := self.frozen(move)) is move or self.key:
                return alone
            # A move may hold a part of the state, such as a piece, and `play` expects that very part.
            if self.frozen_state(given) != state:
                return alone
            held = self._freezer.part(move, _origins(state, made))
            # Two pieces may be alike, and yet to move one is not to move the other.
            own = {id(part) for _, part in frozen_parts(state)}
            parts = [id(part) for _, part in frozen_parts(held) if id(part) in own]
            if parts not in (twins := offered.setdefault(held, [])):
                twins.append(parts)
            return Frozen((SHARING, held, number)) if (number := twins.index(parts)) else held

        if type(written) is JointMoves:
            return JointMoves(*(map(frozen, own) for own in written.options))
        if isinstance(written, Mapping):
            chances = {frozen(move): chance for move, chance in written.items()}
            return Counter(chances) if type(written) is Counter else chances
        return (
            list(map(frozen, written))
            if type(written) in (list, tuple)
            else _each(frozen, written, lazily=True)
        )


def _each(freeze: Callable[[Any], Any], written: object, lazily: bool = False) -> Any:
    """What is no collection is left for the rulebook to refuse."""
    if not isinstance(written, Iterable):
        return written
    return map(freeze, written) if lazily else list(map(freeze, written))


def _origins(state: object, made: Memo) -> Memo:
    """The frozen form of each object that thawing a state has made, as a `Freezer` takes them."""
    return {id(made[id(part)]): (part, None) for _, part in frozen_parts(state) if id(part) in made}
