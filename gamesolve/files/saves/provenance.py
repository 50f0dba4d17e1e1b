"""Which game a save is of, and whether the game at hand is still that one."""

import os
from hashlib import sha256
from typing import Any, NamedTuple

from gamesolve.errors import InputError
from gamesolve.files.discovery import find_game
from gamesolve.files.saves.fingerprint.version_1 import Version1Fingerprint
from gamesolve.files.saves.fingerprint.version_2 import Fingerprint
from gamesolve.files.saves.values import decoded, encoded, identity
from gamesolve.plugins import load_plugin, name_of, registered
from gamesolve.rules.blame import blaming
from gamesolve.rules.parameters import build, parameters_of, upgraded, values_of
from gamesolve.rules.rulebook import Rulebook

_SAMPLED_STATES = 60
_MOST_SAMPLED_MOVES = 500


class Recognised(NamedTuple):
    """The rules that are given for a save."""

    rules: Rulebook
    description: dict[str, Any]
    """As from `describe_game`."""
    doubtful: bool
    """True if the fingerprint cannot tell whether they have changed, so that only the answers can."""


def describe_game(rules: Rulebook) -> dict[str, Any]:
    """The `game` of a save's manifest."""
    game, behaviour = rules.game, _behaviour(rules)
    # A bundled game's source changes with releases, and its saves must still open.
    fingerprint = None if type(game).__module__.startswith("gamesolve.") else Fingerprint.of(game)
    return {
        "name": name_of(game),
        "registered": name_of(game) in registered("game") and name_of(game) != type(game).__name__,
        "parameters": {name: encoded(value) for name, value in values_of(game).items()},
        "source": fingerprint and fingerprint.digest,
        "basis": fingerprint.basis if fingerprint else [],
        "behaviour": behaviour,
    }


def changed_rules(name: str, folder: str, how: str = "") -> InputError:
    """The error for a save of rules that are no longer those at hand. `how` is a clause with its colon."""
    return InputError(
        f"The rules of {name} have changed since {folder} was saved{how}. "
        "Restore them, or solve again with --save."
    )


def rules_for(saved: dict[str, Any], given: Any, folder: str) -> Recognised:
    """The rules of the saved game. Code is only ever taken from `given`, or from an installed plugin."""
    name = saved["name"]
    if given is None and not (saved["registered"] and name in registered("game")):
        raise InputError(
            f"{folder} holds a solution of {name!r}, which did not come from an installed game. "
            "Give the game again, as in --game my_game.py."
        )
    if saved["registered"] and name in registered("game"):
        saved = saved | {"parameters": upgraded(load_plugin("game", name), saved["parameters"])}
    unkept: list[str] = []
    if given is None or isinstance(given, str | os.PathLike | type):
        given, unkept = _rebuilt(saved, given)
    rules = Rulebook(given)
    is_version_1 = saved["source"] is not None and "basis" not in saved
    # Before any play, which may leave its marks on the game.
    same = _same_as_in_version_1(saved["source"], given) if is_version_1 else None
    now = describe_game(rules)
    if not is_version_1:
        same = saved["source"] in (None, now["source"]) or (False if saved["basis"] == now["basis"] else None)
    _compare(saved, now, same, folder, unkept)
    return Recognised(rules, now, doubtful=same is None)


def _same_as_in_version_1(digest: str, game: object) -> bool | None:
    """Whether a game has the rules that gave this digest. None if that cannot be told."""
    for as_in_3_11 in (True, False):
        fingerprint = Version1Fingerprint.of(game, as_in_3_11=as_in_3_11)
        if fingerprint.digest == digest:
            return Fingerprint.of(game).reached <= fingerprint.reached or None
    return False if fingerprint.is_portable else None


def _rebuilt(saved: dict[str, Any], spec: Any) -> tuple[Any, list[str]]:
    """The game, and those of its options for which the save holds no value."""
    if spec is None:
        factory = load_plugin("game", saved["name"])
    else:
        factory = spec if isinstance(spec, type) else find_game(os.fspath(spec))
    if not callable(factory):
        return factory, []
    known, forms = parameters_of(factory), saved["parameters"]
    values = {name: decoded(forms[name], known[name].parse) for name in known if name in forms}
    return build(factory, values), [name for name in known if name not in forms]


def _compare(
    saved: dict[str, Any], now: dict[str, Any], same: bool | None, folder: str, unkept: list[str]
) -> None:
    changed = same is False or saved["behaviour"] != now["behaviour"]
    if saved["name"] != now["name"] and (changed or saved["source"] is None):
        raise InputError(f"{folder} holds a solution of {saved['name']}, not of {now['name']}.")
    for name, before in saved["parameters"].items():
        if (after := now["parameters"].get(name, before)) != before:
            raise InputError(
                f"{folder} was saved with {name} = {decoded(before)!r:.80}, but the game given has "
                f"{decoded(after)!r:.80}."
            )
    if changed:
        error = changed_rules(now["name"], folder, "" if same is False else ": they play differently")
        if not unkept:
            raise error
        raise InputError(
            f"{error} Or the solve had another value for {' or '.join(unkept)}: a save holds an option only "
            "if the game keeps it in an attribute of the same name."
        )


def _behaviour(rules: Rulebook) -> str:
    """A digest of a few plays, for changes that the source does not show, such as in a file that it reads."""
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
