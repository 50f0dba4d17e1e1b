"""Writing a file so that after a crash or a full disk it is either as it was or as it should be."""

import errno
import os
from collections.abc import Iterable
from contextlib import suppress
from uuid import uuid4

# Network shares, FUSE and folders shared with a virtual machine may refuse to sync. Nothing is wrong with the
# data then, and the checksums would show it if a crash lost some.
_CANNOT_SYNC = {errno.EINVAL, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS, errno.EBADF}


def write_whole(path: str, pieces: Iterable[bytes | memoryview], partial: str | None = None) -> None:
    """Write under another name, `partial` if that is given, and then rename. A failure leaves no file."""
    partial = partial or os.path.join(os.path.dirname(path), uuid4().hex)
    try:
        with open(partial, "wb") as file:
            file.writelines(pieces)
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
