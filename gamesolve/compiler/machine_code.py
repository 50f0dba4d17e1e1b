"""Compiling a kernel together with a game's rules, and keeping the result between runs."""

import os
import re
import shutil
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import RLock
from types import FunctionType
from typing import Any

import numba
from cachetools import LRUCache
from platformdirs import user_cache_dir

from gamesolve.compiler.intrinsics import ending_operation, key_operations
from gamesolve.compiler.keys import KeyForm
from gamesolve.compiler.translation import INLINED, Translation
from gamesolve.errors import UnsupportedError
from gamesolve.rules.fingerprint import code_fingerprint
from gamesolve.rules.protocol import TIE
from gamesolve.rules.rulebook import Rulebook

_MOST_KEPT = 200
_HOOKS = ("outcome", "turn", "canonical", "tier")

_loaded: LRUCache[str, Any] = LRUCache(32)
_lock = RLock()


class NotCompilable(UnsupportedError):
    """The message is a clause that says what numba could not take, and where."""


def compile_kernel(
    kernel: Callable[..., Any],
    signature: Any,
    rules: Rulebook,
    form: KeyForm,
    helpers: Sequence[Callable[..., Any]] = (),
) -> Any:
    """Compile a function whose globals include `the_game`, the key operations and the facts below.

    `helpers` are further functions of that kind that the kernel calls.
    """
    facts = {
        "PLAYERS": rules.players,
        "WIDTH": form.length,
        **{f"HAS_{name.upper()}": bool(getattr(rules, name)) for name in _HOOKS},
    }
    shape = (form.kind.__name__, form.length, getattr(form.kind, "_fields", ()))
    inputs = (code_fingerprint(rules.game), kernel.__name__, facts, shape, _engine_fingerprint())
    identity = sha256(repr(inputs).encode()).hexdigest()[:32]
    scope = {
        **{name: value for each in (kernel, *helpers) for name, value in each.__globals__.items()},
        **facts,
        **key_operations(form),
        "ending_code": ending_operation(rules.players),
    }
    # `moves` comes last, so that it is known by then whether the other methods call it.
    methods = ["play", *(name for name in _HOOKS if getattr(rules, name)), "moves"]
    with _lock, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if identity in _loaded:
            return _loaded[identity]
        failure = None
        # No numba type holds both TIE and a tuple, but a tuple of zeros means the same.
        for attempt, tie in enumerate((TIE, rules.nothing)):
            translation = None
            try:
                translation = Translation(rules.game, form, methods, f"{identity}_{attempt}", tie)
                scope["the_game"] = translation.the_game
                for helper in helpers:
                    scope[helper.__name__] = numba.njit(_rebound(helper, scope, identity), **INLINED)
                _loaded[identity] = _compiled(_rebound(kernel, scope, identity), signature, identity)
                return _loaded[identity]
            except Exception as error:
                failure = failure or NotCompilable(_explained(error, translation))
                if "unify" not in str(error):
                    break
        assert failure
        raise failure


def _rebound(function: Callable[..., Any], scope: dict[str, Any], identity: str) -> FunctionType:
    copy = FunctionType(function.__code__, scope)
    copy.__qualname__ = f"{function.__name__}_{identity}"
    return copy


def _compiled(kernel: FunctionType, signature: Any, identity: str) -> Any:
    # numba keeps code beside the function's file, so the kernel claims to be from a file of its own.
    folder = Path(os.environ.get("GAMESOLVE_CACHE") or user_cache_dir("gamesolve"), "code", identity)
    code = kernel.__code__
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "kernel.py").touch()
        os.utime(folder)
        _forget_oldest(folder.parent)
        kernel.__code__ = code.replace(co_filename=str(folder / "kernel.py"))
        return numba.njit(signature, nogil=True, cache=True)(kernel)
    except (numba.core.errors.NumbaError, numba.core.errors.UnsupportedBytecodeError):
        shutil.rmtree(folder, ignore_errors=True)
        raise
    except Exception:  # the cache is damaged, or cannot be written
        shutil.rmtree(folder, ignore_errors=True)
        kernel.__code__ = code
        return numba.njit(signature, nogil=True)(kernel)


def _forget_oldest(parent: Path) -> None:
    with suppress(OSError):
        ours = [each for each in parent.iterdir() if re.fullmatch(r"[0-9a-f]{32}", each.name)]
        for folder in sorted(ours, key=os.path.getmtime)[:-_MOST_KEPT]:
            shutil.rmtree(folder)


@cache
def _engine_fingerprint() -> str:
    here = Path(__file__).parent
    sources = sorted([*here.glob("*.py"), *here.parent.glob("solvers/search/*.py")])
    return sha256(b"".join(map(Path.read_bytes, sources))).hexdigest() + str(numba.__version__)


def _explained(error: Exception, translation: Translation | None) -> str:
    """The innermost complaint in numba's report, and the first line of the author's that it quotes."""
    report = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    functions = list(translation.functions) if translation else []
    complaint = report.rpartition("raised a specific error:")[2]
    lines = [line.strip() for line in complaint.splitlines()]
    cause = next((line for line in lines if line and "mode pipeline" not in line), type(error).__name__)
    cause = re.sub(r"^\w+Error: |\. Raised from .*|(_\d+_)?_?[0-9a-f]{32}_\d", "", cause).rstrip(".:")[:200]
    cause = re.sub(
        r"No implementation of function .*?(\w+)'?>\) found.*", r"`\1` has no form for these types", cause
    )
    cause = re.sub(r"Untyped global name '(\w+)'.*", r"`\1` is not supported", cause)
    cause = re.sub(r"Module\(<module '(\S+)'.*", r"module \1", cause)
    place = next(_places(complaint + report, functions), None)
    return f"numba cannot take {place or 'them'} ({cause})"


def _places(report: str, functions: list[FunctionType]) -> Iterator[str]:
    codes = [function.__code__ for function in functions]
    for found in re.finditer(r'File "([^"]+)", line (\d+)|(?:from|at) (\S+) \((\d+)\)', report):
        name, line = os.path.basename(found[1] or found[3]), int(found[2] or found[4])
        for code in codes:
            if os.path.basename(code.co_filename) == name:
                yield f"{code.co_filename}, line {line}"
    blamed = "outcome" if "`outcome`" in report else "tier" if "`tier`" in report else "play"
    for code in sorted(codes, key=lambda code: code.co_name != blamed):
        yield f"{code.co_name}, in {code.co_filename}, line {code.co_firstlineno}"
