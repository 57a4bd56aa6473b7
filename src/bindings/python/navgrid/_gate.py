"""Calls into the library, and the rule that lets many threads read a world or one edit it."""

import ctypes
import queue
import threading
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


class Reader:
    """Leave to read a world, with the scratch memory for that. It goes back at the end of its `with`.

    A thread must not ask for a second, as an editor may be waiting for the first.
    """

    def __init__(self, search: Address, idle: "queue.SimpleQueue[Reader]") -> None:
        self.search = search
        self.error = _c.ng_error()
        self.error_address = ctypes.addressof(self.error)
        self._idle = idle

    def __enter__(self) -> "Reader":
        return self

    def __exit__(self, kind: object, value: object, trace: object) -> None:
        self._idle.put(self)


class Gate:
    """Entering it waits for the readers to end and keeps new ones out. Its thread may still read."""

    def __init__(self, world: Address) -> None:
        self.searches: list[Address] = []
        self._world = world
        self._door = threading.RLock()
        self._idle: queue.SimpleQueue[Reader] = queue.SimpleQueue()
        self._add_reader()

    def _add_reader(self) -> None:
        search = create(_c.ng_search_create, self._world)
        self._idle.put(Reader(search, self._idle))
        self.searches.append(search)

    def reader(self) -> Reader:
        with self._door:
            if self._idle.empty():
                self._add_reader()
            return self._idle.get()

    def _wait_for_readers(self) -> None:
        ended: list[Reader] = []
        try:
            while len(ended) < len(self.searches):
                ended.append(self._idle.get())
        except BaseException:
            self._door.release()
            raise
        finally:
            for reader in ended:
                self._idle.put(reader)

    def __enter__(self) -> Address:
        """Gives a search."""
        self._door.acquire()
        if self._idle.qsize() < len(self.searches):
            self._wait_for_readers()
        return self.searches[0]

    def __exit__(self, kind: object, value: object, trace: object) -> None:
        self._door.release()
