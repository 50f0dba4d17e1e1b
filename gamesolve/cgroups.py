"""The limits that Linux control groups put on this process, as in a container or a batch job."""

import re
from collections.abc import Iterator
from math import ceil
from pathlib import Path, PurePosixPath

_THIS_PROCESS = Path("/proc/self")


def memory_limit() -> int | None:
    """The fewest bytes that this process's group, or any group above it, allows."""
    limits = [
        int(text)
        for folder in _groups("memory")
        for name in ("memory.max", "memory.high", "memory.limit_in_bytes")
        if (text := _read(folder / name)).isdecimal()
    ]
    return min(limits, default=None)


def core_limit() -> int | None:
    """The fewest cores' worth of time that any of those groups allows, rounded up."""
    limits = []
    for folder in _groups("cpu"):
        text = _read(folder / "cpu.max") or " ".join(
            _read(folder / name) for name in ("cpu.cfs_quota_us", "cpu.cfs_period_us")
        )
        if quota := re.fullmatch(r"([1-9]\d*) ([1-9]\d*)", text):
            limits.append(ceil(int(quota[1]) / int(quota[2])))
    return min(limits, default=None)


def _groups(controller: str) -> Iterator[Path]:
    """The folders of this process's group and of those above it, in version 1 or 2 of cgroups."""
    # Version 2 has one hierarchy for all controllers, and lists it under the empty name.
    memberships = re.findall(r"^\d+:([^:]*):(.*)$", _read(_THIS_PROCESS / "cgroup"), re.MULTILINE)
    paths = {name: PurePosixPath(path) for names, path in memberships for name in names.split(",")}
    mount = r"^\S+ \S+ \S+ (\S+) (\S+) .*- (cgroup2?) \S* (\S+)$"
    for root, place, kind, options in re.findall(mount, _read(_THIS_PROCESS / "mountinfo"), re.MULTILINE):
        path = paths.get("" if kind == "cgroup2" else controller)
        if path is None or (kind == "cgroup" and controller not in options.split(",")):
            continue
        # A container is often shown only its own group, mounted as if it were the top.
        root = _unescaped(root)
        below = path.relative_to(root).parts if path.is_relative_to(root) and ".." not in path.parts else ()
        yield from (Path(_unescaped(place), *below[:depth]) for depth in range(len(below) + 1))


def _unescaped(field: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), field)


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8", "surrogateescape").strip()
    except OSError:
        return ""
