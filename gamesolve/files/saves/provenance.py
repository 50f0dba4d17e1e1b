"""Which game a save is of, and whether the game at hand is still that one."""

import os
from hashlib import sha256
from typing import Any

from gamesolve.errors import InputError
from gamesolve.files.discovery import find_game
from gamesolve.files.saves.values import decoded, encoded, identity
from gamesolve.plugins import load_plugin, name_of, registered
from gamesolve.rules.blame import blaming
from gamesolve.rules.fingerprint import lasting_fingerprint
from gamesolve.rules.parameters import build, parameters_of, values_of
from gamesolve.rules.rulebook import Rulebook

_SAMPLED_STATES = 60
_MOST_SAMPLED_MOVES = 500


def describe_game(rules: Rulebook) -> dict[str, Any]:
    game = rules.game
    # A bundled game's source changes with releases, and its saves must still open.
    bundled = type(game).__module__.startswith("gamesolve.")
    return {
        "name": name_of(game),
        "registered": name_of(game) in registered("game") and name_of(game) != type(game).__name__,
        "parameters": {name: encoded(value) for name, value in values_of(game).items()},
        "source": None if bundled else lasting_fingerprint(game),
        "behaviour": _behaviour(rules),
    }


def rules_for(saved: dict[str, Any], given: Any, folder: str) -> Rulebook:
    """The rules of the saved game. Code is only ever taken from `given`, or from an installed plugin."""
    name = saved["name"]
    if given is None and not (saved["registered"] and name in registered("game")):
        raise InputError(
            f"{folder} holds a solution of {name!r}, which did not come from an installed game. "
            "Give the game again, as in --game my_game.py."
        )
    unkept: list[str] = []
    if given is None or isinstance(given, str | os.PathLike | type):
        given, unkept = _rebuilt(saved, given)
    rules = Rulebook(given)
    _compare(saved, describe_game(rules), folder, unkept)
    return rules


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


def _compare(saved: dict[str, Any], now: dict[str, Any], folder: str, unkept: list[str]) -> None:
    cure = "Restore them, or solve again with --save."
    if unkept:
        cure += (
            f" Or the solve had another value for {' or '.join(unkept)}: a save holds an option only if "
            "the game keeps it in an attribute of the same name."
        )
    changed = saved["source"] is not None and saved["source"] != now["source"]
    if saved["name"] != now["name"] and (changed or saved["source"] is None):
        raise InputError(f"{folder} holds a solution of {saved['name']}, not of {now['name']}.")
    for name, before in saved["parameters"].items():
        if (after := now["parameters"].get(name, before)) != before:
            raise InputError(
                f"{folder} was saved with {name} = {decoded(before)!r:.80}, but the game given has "
                f"{decoded(after)!r:.80}."
            )
    if changed:
        raise InputError(f"The rules of {now['name']} have changed since {folder} was saved. {cure}")
    if saved["behaviour"] != now["behaviour"]:
        raise InputError(
            f"The rules of {now['name']} have changed since {folder} was saved: they play differently. {cure}"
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
