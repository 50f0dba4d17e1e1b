"""What is kept between runs. A file that is missing, damaged or cannot be written costs only time."""

import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from gamesolve.atomic import write_whole

_MOST_KEPT = 400
_NAME = re.compile(r"[0-9a-f]{40}")


def cache_name(*inputs: object) -> str:
    return sha256(repr(inputs).encode(errors="replace")).hexdigest()[:40]


def _folder() -> Path:
    if not (root := os.environ.get("GAMESOLVE_CACHE")):
        from platformdirs import user_cache_dir

        root = user_cache_dir("gamesolve")
    return Path(root, "code")


def _seal(name: str, contents: bytes) -> bytes:
    return sha256(name.encode() + contents).digest()


def read_kept(name: str) -> bytes | None:
    with suppress(OSError):
        path = _folder() / name
        if path.is_file() and (data := path.read_bytes())[:32] == _seal(name, data[32:]):
            with suppress(OSError):
                os.utime(path)
            return data[32:]
    return None


def keep(name: str, contents: bytes) -> None:
    """The files that were used longest ago make room."""
    folder = _folder()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, [_seal(name, contents), contents])
        ours = [each for each in folder.iterdir() if _NAME.fullmatch(each.name)]
        for path in sorted(ours, key=os.path.getmtime)[:-_MOST_KEPT]:
            path.unlink()
