"""What a failed call raises. It has then changed nothing. "No path" is an answer, and no error."""

from typing import Any

from . import _c


class Error(Exception):
    """The base of navgrid's errors. Its text is the library's message.

    field: the keyword or the key at fault, such as "radius", or None.
    """

    field: str | None = None


class ArgumentError(Error, ValueError):
    """A value is out of range, or in conflict with another."""


class LimitError(Error, ValueError):
    """One of the library's limits would be passed."""


class StaleIdError(Error, LookupError):
    """The obstacle, link or member was removed, or never existed."""


class StateError(Error, RuntimeError):
    """The call does not suit this moment, as a query inside a batch of edits does not."""


class FileError(Error, OSError):
    """A file cannot be read or written."""


class FormatError(Error, ValueError):
    """The content of a file or a pickle is wrong."""


_KINDS: dict[int, type[Exception]] = {
    _c.NG_ERROR_ARGUMENT: ArgumentError,
    _c.NG_ERROR_MEMORY: MemoryError,
    _c.NG_ERROR_LIMIT: LimitError,
    _c.NG_ERROR_STALE_ID: StaleIdError,
    _c.NG_ERROR_STATE: StateError,
    _c.NG_ERROR_IO: FileError,
    _c.NG_ERROR_FORMAT: FormatError,
}


def exception_of(error: Any) -> Exception:
    made = _KINDS[error.status](error.message.decode(errors="replace"))
    if isinstance(made, Error):
        made.field = error.field.decode().removeprefix("options.") or None
    return made
