"""Which game a save is of, and whether the game at hand is still that one.

A difference in the fingerprint, in a file that the rules read, or in a few plays, is a change. It is only
doubtful, and left to an audit, if:

- the rules read a file that the save does not list, or look outside the process as they are played;
- what differs may not matter, as a file that they also write, or an object of a library's class;
- Python or a package has been upgraded, and the fingerprint may depend on that;
- the save is of version 1, whose fingerprint takes in generated code and does not follow `getattr`.
"""

import os
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from hashlib import sha256
from typing import Any, NamedTuple, NotRequired, TypedDict

from gamesolve.errors import InputError
from gamesolve.files.discovery import find_game
from gamesolve.files.saves.data_files import DataFile, files_read, is_unchanged
from gamesolve.files.saves.fingerprint.version_1 import Version1Fingerprint
from gamesolve.files.saves.fingerprint.version_2 import Fingerprint
from gamesolve.files.saves.values import decoded, encoded, identity
from gamesolve.opened_files import watching
from gamesolve.plugins import load_plugin, name_of, registered
from gamesolve.rules.blame import blaming
from gamesolve.rules.parameters import build, parameters_of, upgraded, values_of
from gamesolve.rules.payoff_table import PayoffTable
from gamesolve.rules.protocol import AnyGame
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.shipping import PYTHON
from gamesolve.rules.source import getter

_MEANING = 2
"""Of `discount` and of dead ends. A save that gives none has the first."""
_SAMPLED_STATES = 60
_MOST_SAMPLED_MOVES = 500
_CELLS_AT_A_TIME = 65_536


class SavedGame(TypedDict):
    """The `game` of a manifest. Earlier releases wrote fewer keys."""

    name: str
    registered: bool
    parameters: dict[str, object]
    source: str | None
    """A digest of the syntax trees and constants that the rules use; None for a bundled game."""
    basis: NotRequired[list[str]]
    """The versions of Python and of packages on which that digest depends. Usually there are none."""
    meaning: NotRequired[int]
    python: NotRequired[str]
    behaviour: str
    """A digest of what the rules do at the positions of a few fixed plays."""
    files: NotRequired[list[DataFile]]
    table: NotRequired[str | None]
    """A digest of the payoffs, if the game is a table."""
    objects: NotRequired[str | None]
    """A digest of the libraries' objects that the rules hold."""


class Comparison(NamedTuple):
    """How the rules at hand stand to those of a save."""

    description: SavedGame
    """Of those at hand, as from `describe_game`."""
    other_game: str | None = None
    """If the save is of another game, or of other options, a predicate that says so."""
    change: str | None = None
    """If the rules have changed, a clause with its colon that says how. It may be empty."""
    doubtful: bool = False
    """True if the fingerprint cannot tell whether they have changed, so that only the answers can."""

    def difference(self, folder: str) -> str | None:
        """A sentence, unless the rules are known to be the same."""
        name = self.description["name"]
        if self.other_game:
            return f"{folder} {self.other_game}."
        if self.change is not None:
            return f"The rules of {name} have changed since {folder} was saved{self.change}."
        return f"The rules of {name} may have changed since {folder} was saved." if self.doubtful else None

    def error(self, folder: str, unkept: Sequence[str] = ()) -> InputError:
        """For rules that differ. `unkept` are the options for which the save holds no value."""
        message = str(self.difference(folder))
        if not self.other_game:
            message += " Restore them, or solve again with --save and --replace."
        if unkept and not self.other_game:
            message += (
                f" Or the solve had another value for {' or '.join(unkept)}: a save holds an option only "
                "if the game keeps it in an attribute of the same name."
            )
        return InputError(message)


def describe_game(rules: Rulebook) -> SavedGame:
    game, behaviour = rules.game, _behaviour(rules)
    fingerprint = _fingerprint(game)
    return {
        "name": name_of(game),
        "registered": name_of(game) in registered("game") and name_of(game) != type(game).__name__,
        "parameters": {name: encoded(value) for name, value in values_of(game).items()},
        "source": fingerprint.digest if fingerprint else None,
        "basis": fingerprint.basis if fingerprint else [],
        "meaning": _MEANING,
        "python": PYTHON,
        "behaviour": behaviour,
        "files": _files(game, fingerprint),
        "table": _table_digest(game),
        "objects": fingerprint.objects if fingerprint else None,
    }


def files_of(game: object) -> list[DataFile]:
    """Those that the rules have read since the watch that is under way began."""
    return _files(game, _fingerprint(game))


def _files(game: object, fingerprint: Fingerprint | None) -> list[DataFile]:
    if not fingerprint:
        return []
    with watching() as watch:
        return list(files_read(watch, game, fingerprint.modules))


def expose_cached_reads(game: object) -> None:
    """See to it that a file which has filled one of the rules' `functools` caches is read again."""
    if not (fingerprint := _fingerprint(game)):
        return
    for cached in fingerprint.caches:
        cached.cache_clear()
    for name in fingerprint.reached.intersection(getattr(game, "__dict__", dir(game))):
        if compute := getter(type(game), str(name)):
            with suppress(Exception):
                compute(game)


def rules_for(saved: SavedGame, given: Any, folder: str, *, is_small: bool) -> tuple[Rulebook, Comparison]:
    """The rules of the saved game. Code is only ever taken from `given`, or from an installed plugin."""
    name = saved["name"]
    if given is None and not _is_installed(saved):
        raise InputError(
            f"{folder} holds a solution of {name!r}, which did not come from an installed game. "
            "Give the game again, as in --game my_game.py."
        )
    unkept: list[str] = []
    with watching() if saved["source"] else nullcontext():
        if given is None or isinstance(given, str | os.PathLike | type):
            try:
                given, unkept = _rebuilt(saved, given)
            except InputError:
                # For a file's text, earlier releases fell back on Latin-1.
                if "meaning" not in saved and saved["parameters"].get("encoding", "") is None:
                    as_latin: SavedGame = {
                        **saved,
                        "parameters": saved["parameters"] | {"encoding": "latin-1"},
                    }
                    with suppress(InputError):
                        return rules_for(as_latin, given, folder, is_small=is_small)
                raise
        rules = rules_as_meant(saved, given)
        comparison = compared(saved, rules, is_small=is_small)
    if comparison.other_game or comparison.change is not None:
        raise comparison.error(folder, unkept)
    return rules, comparison


def rules_as_meant(saved: SavedGame, game: AnyGame) -> Rulebook:
    """A game's rules, read as they were by the release that wrote a save."""
    return Rulebook(game, earlier_meaning="meaning" not in saved)


def compared(saved: SavedGame, rules: Rulebook, *, is_small: bool = False) -> Comparison:
    """A save that `is_small` can be audited whole."""
    is_version_1 = saved["source"] is not None and "basis" not in saved
    # Before any play, which may leave its marks on the game.
    same = _same_as_in_version_1(str(saved["source"]), rules.game) if is_version_1 else None
    now = describe_game(rules)
    if not is_version_1:
        # Another Python may have renamed a class of its library, or rewritten a function in C.
        may_be_upgrade = saved.get("basis") != now["basis"] or (is_small and saved.get("python") != PYTHON)
        same = saved["source"] in (None, now["source"]) or (None if may_be_upgrade else False)
    change = _change(saved, now, rules.game, "" if same is False else None)
    if saved["name"] != now["name"] and (change is not None or saved["source"] is None):
        return Comparison(now, f"holds a solution of {saved['name']}, not of {now['name']}")
    for name, before in _saved_options(saved).items():
        if (after := now["parameters"].get(name, before)) != before:
            was = f"was saved with {name} = {decoded(before)!r:.80}"
            return Comparison(now, f"{was}, but the game given has {decoded(after)!r:.80}")
    doubtful = same is None or _has_unrecorded_data(saved, now, rules.game)
    return Comparison(now, change=change, doubtful=doubtful)


def _change(saved: SavedGame, now: SavedGame, game: object, in_source: str | None) -> str | None:
    for file in saved.get("files", ()):
        if not file.get("may_be_scratch") and not is_unchanged(file, game):
            return f": they read {file['name']}, which is not as it was"
    if in_source is None and saved["behaviour"] != now["behaviour"]:
        return ": they play differently"
    return ": the payoffs differ" if saved.get("table") not in (None, now["table"]) else in_source


def _has_unrecorded_data(saved: SavedGame, now: SavedGame, game: object) -> bool:
    """An earlier release recorded none. Nor is a file recorded that filled a cache before the solve began."""
    recorded = {file["sha256"] for file in saved.get("files", ())}
    return (
        any(file["sha256"] not in recorded for file in now["files"])
        or not all(is_unchanged(file, game) for file in saved.get("files", ()) if file.get("may_be_scratch"))
        or _looks_outside(game)
        or now["table"] != saved.get("table")
        or now["objects"] != saved.get("objects", now["objects"])
    )


def covers_all_read(description: SavedGame, game: object) -> bool:
    """Whether a description holds all that the rules have learnt since the watch that is under way began."""
    return not _looks_outside(game) and all(file in description["files"] for file in files_of(game))


def _looks_outside(game: object) -> bool:
    fingerprint = _fingerprint(game)
    return fingerprint is not None and fingerprint.looks_outside


def _fingerprint(game: object) -> Fingerprint | None:
    # A bundled game's source changes with releases, and its saves must still open.
    return None if type(game).__module__.startswith("gamesolve.") else Fingerprint.of(game)


def _table_digest(game: object) -> str | None:
    """Of a game that is given as a table of payoffs. A bundled game's table follows from its options."""
    table = getattr(game, "table", None)
    if not isinstance(table, PayoffTable) or type(game).__module__.startswith("gamesolve.games."):
        return None
    seen = sha256(ascii((table.labels, hex(table.denominator))).encode())
    for own in table.wholes:
        for start in range(0, len(own), _CELLS_AT_A_TIME):
            seen.update("".join(map(hex, own[start : start + _CELLS_AT_A_TIME])).encode())
    return seen.hexdigest()


def _is_installed(saved: SavedGame) -> bool:
    return saved["registered"] and saved["name"] in registered("game")


def _saved_options(saved: SavedGame) -> dict[str, object]:
    """As they are written today."""
    options = saved["parameters"]
    return upgraded(load_plugin("game", saved["name"]), options) if _is_installed(saved) else options


def _same_as_in_version_1(digest: str, game: object) -> bool | None:
    """Whether a game has the rules that gave this digest. None if that cannot be told."""
    for as_in_3_11 in (True, False):
        fingerprint = Version1Fingerprint.of(game, as_in_3_11=as_in_3_11)
        if fingerprint.digest == digest:
            return Fingerprint.of(game).reached <= fingerprint.reached or None
    return False if fingerprint.is_portable else None


def _rebuilt(saved: SavedGame, spec: Any) -> tuple[Any, list[str]]:
    """The game, and those of its options that it does not keep, so that no save holds them."""
    if spec is None:
        factory = load_plugin("game", saved["name"])
    else:
        factory = spec if isinstance(spec, type) else find_game(os.fspath(spec))
    if not callable(factory):
        return factory, []
    known, forms = parameters_of(factory), _saved_options(saved)
    values = {name: decoded(forms[name], known[name].parse) for name in known if name in forms}
    game = build(factory, values)
    return game, [name for name in known if name not in forms and name not in values_of(game)]


def _behaviour(rules: Rulebook) -> str:
    """A digest of a few plays, for changes that neither the source nor a file shows."""
    seen, position = sha256(identity((rules.players, rules.discount)).encode()), rules.start()
    for _ in range(_SAMPLED_STATES):
        with blaming(position.state):
            stage = rules.stage(*position)
            seen.update(
                identity((position, stage.mover, stage.payoffs, len(stage.moves))).encode(
                    errors="surrogatepass"
                )
            )
            if not 0 < len(stage.moves) <= _MOST_SAMPLED_MOVES:
                position = rules.start()
                continue
            chances = stage.probabilities or [None] * len(stage.moves)
            options = {
                identity((move, str(chance), rules.scored_by(position.state, move, stage.mover))): move
                for move, chance in zip(stage.moves, chances, strict=True)
            }
            seen.update(",".join(sorted(options)).encode(errors="surrogatepass"))
            position = rules.play(
                position, options[sorted(options)[int(seen.hexdigest(), 16) % len(options)]]
            )
    return seen.hexdigest()
