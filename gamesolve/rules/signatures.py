"""The signature of a function or class that an author wrote."""

import inspect
import sys
from collections.abc import Callable


def signature_of(thing: Callable[..., object], *, follow_wrapped: bool = True) -> inspect.Signature:
    """As `inspect.signature`, but an annotation may name what is imported only for a type checker."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        # Annotations are evaluated when they are read, and by default a missing name raises NameError.
        return inspect.signature(thing, follow_wrapped=follow_wrapped, annotation_format=Format.FORWARDREF)
    return inspect.signature(thing, follow_wrapped=follow_wrapped)
