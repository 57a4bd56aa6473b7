"""The shapes that calls into the library take."""

import ctypes
from typing import Any

from . import _c
from .errors import exception_of

Address = int


def call(function: Any, *arguments: Any) -> None:
    """For a function that returns a status and ends with an error."""
    error = _c.ng_error()
    if function(*arguments, ctypes.addressof(error)):
        raise exception_of(error)


def create(function: Any, *arguments: Any) -> Address:
    """For one that makes an object."""
    made = ctypes.c_void_p()
    call(function, *arguments, ctypes.byref(made))
    return Address(made.value or 0)


def defaults(name: str, **fields: Any) -> Any:
    """A struct as its init function leaves it, with some fields set."""
    made = getattr(_c, name)()
    getattr(_c, name + "_init")(ctypes.byref(made), ctypes.sizeof(made))
    for field, value in fields.items():
        setattr(made, field, value)
    return made


def info(function: Any, kind: Any, *arguments: Any) -> Any:
    """For a function that fills a struct and cannot fail."""
    filled = kind()
    function(*arguments, ctypes.addressof(filled), ctypes.sizeof(filled))
    return filled


def ask(function: Any, kind: Any, *arguments: Any) -> Any:
    """For one that can."""
    filled, error = kind(), _c.ng_error()
    if function(*arguments, ctypes.addressof(filled), ctypes.sizeof(filled), ctypes.addressof(error)):
        raise exception_of(error)
    return filled


def written(function: Any, *arguments: Any) -> bytes:
    """For a function that tells its size when it is given no bytes."""
    size = ctypes.c_size_t()
    call(function, *arguments, None, 0, ctypes.byref(size))
    made = ctypes.create_string_buffer(size.value)
    call(function, *arguments, made, len(made), ctypes.byref(size))
    return made.raw


def words(prefix: str) -> list[str]:
    """The rest of the name of each constant that begins so, in the order of their numbers."""
    names = sorted((value, name) for name, value in vars(_c).items() if name.startswith(prefix))
    return [name.removeprefix(prefix).lower() for _, name in names]
