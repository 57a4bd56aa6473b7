"""The rule that many threads may read a world, or one may edit it."""

import ctypes
import operator
import threading
from typing import Callable, Generator, Sequence, TypeVar

from . import _c
from ._calls import Address, create
from ._scope import Scope

Given = TypeVar("Given")
Step = Callable[[], object]

_run = operator.methodcaller("__call__")


def _hold(lock: "threading.RLock", way_in: Sequence[Step], given: Given) -> Generator[Given, None, None]:
    """`way_in` acquires and releases locks. Wherever a later step can wait, and at the end, it holds only `lock`."""
    done: list[object] = []
    try:
        # Within one call of a built-in, so that Ctrl+C cannot part a step from the note that it is done.
        done.extend(map(_run, way_in))
        yield given
    finally:
        if done:
            lock.release()


class Reader:
    """Leave for one thread to read a world, with the scratch memory for that."""

    __slots__ = ("search", "error", "error_address", "lock", "way_in")

    def __init__(self, search: Address, door: "threading.RLock") -> None:
        self.search = search
        self.error = _c.ng_error()
        self.error_address = ctypes.addressof(self.error)
        self.lock = threading.RLock()
        self.way_in = (door.acquire, self.lock.acquire, door.release)


class Gate:
    """A thread that is reading must ask for nothing more, as an editor may be waiting for it."""

    def __init__(self, world: Address) -> None:
        self._world = world
        self._door = threading.RLock()
        self._by_thread: dict[int, Reader] = {}
        self._way_in: list[Step] = [self._door.acquire]
        self.readers: list[Reader] = []
        self._add_reader()

    def _add_reader(self) -> Reader:
        reader = Reader(create(_c.ng_search_create, self._world), self._door)
        self._way_in += reader.lock.acquire, reader.lock.release
        self.readers.append(reader)
        return reader

    def _assign_reader(self) -> Reader:
        """Threads that have ended hand theirs on."""
        living = {thread.ident for thread in threading.enumerate()}
        with Scope(_hold(self._door, [self._door.acquire], None)):
            taken = {thread: reader for thread, reader in self._by_thread.items() if thread in living}
            reader = next((each for each in self.readers if each not in taken.values()), None) or self._add_reader()
            self._by_thread = taken | {threading.get_ident(): reader}
        return reader

    def reading(self) -> Scope[Reader]:
        reader = self._by_thread.get(threading.get_ident()) or self._assign_reader()
        return Scope(_hold(reader.lock, reader.way_in, reader))

    def editing(self) -> Scope[Address]:
        """Waits for the readers to end, keeps new ones out, and gives a search. Its thread may still read."""
        return Scope(_hold(self._door, self._way_in, self.readers[0].search))
