"""Writing a file so that after a failure, or beside another writer, it is either as it was or whole."""

import errno
import os
from collections.abc import Iterable
from contextlib import suppress

# Network shares, FUSE and folders shared with a virtual machine may refuse to sync. Nothing is wrong with the
# data then, and a save's checksums would show it if a crash lost some.
_CANNOT_SYNC = {errno.EINVAL, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS, errno.EBADF}


def write_whole(
    path: str | os.PathLike[str], pieces: Iterable[bytes | memoryview], *, durable: bool = False
) -> None:
    """Write to `.NAME.RANDOM.partial`, and rename that. A `durable` file survives a power cut too."""
    folder, name = os.path.split(path)
    # The name is cut short, as it may be as long as the system allows already.
    partial = os.path.join(folder, f".{name[:40]}.{os.urandom(8).hex()}.partial")
    try:
        with open(partial, "xb") as file:
            if os.path.exists(path):
                with suppress(OSError):
                    os.chmod(partial, os.stat(path).st_mode)
            file.writelines(pieces)
            if durable:
                file.flush()
                _sync(file.fileno())
        os.replace(partial, path)
    except BaseException:
        with suppress(OSError):
            os.remove(partial)
        raise


def sync_folder(path: str) -> None:
    """Make the names in a folder last, where the system has a way to."""
    if os.name == "posix":
        descriptor = os.open(path or ".", os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in _CANNOT_SYNC:
            raise
