"""The rule that many threads may read a world, or one may edit it.

Ctrl+C raises wherever Python code runs, and must not leave a lock held. So each `__exit__` is a lock's own method,
which runs no Python code, and each `__enter__` takes its lock inside a `try`, at a moment when that cannot wait.
"""

import ctypes
import threading
from typing import Any, Callable

from . import _c
from ._calls import Address, create


class Reader:
    """Leave for one thread to read a world, with the scratch memory for that."""

    __slots__ = ("search", "error", "error_address", "lock", "_door", "__exit__")

    def __init__(self, search: Address, door: "threading.RLock") -> None:
        self.search = search
        self.error = _c.ng_error()
        self.error_address = ctypes.addressof(self.error)
        self.lock = threading.RLock()
        self._door = door
        self.__exit__: Callable[[Any, Any, Any], None] = self.lock.__exit__

    def __enter__(self) -> "Reader":
        is_held = False
        try:
            with self._door, self.lock:
                is_held = True
                self.lock.acquire()
            return self
        except BaseException:
            if is_held:
                self.lock.release()
            raise


class Gate:
    """Entering it waits for the readers to end and keeps new ones out. Its thread may still read.

    A thread that is reading must ask for nothing more, as an editor may be waiting for it.
    """

    __slots__ = ("readers", "_by_thread", "_world", "_door", "__exit__")

    def __init__(self, world: Address) -> None:
        self._world = world
        self._door = threading.RLock()
        self._by_thread: dict[int, Reader] = {}
        self.readers = [Reader(create(_c.ng_search_create, world), self._door)]
        self.__exit__: Callable[[Any, Any, Any], None] = self._door.__exit__

    def _assign_reader(self) -> Reader:
        """Threads that have ended hand theirs on."""
        living = {thread.ident for thread in threading.enumerate()}
        with self._door:
            taken = {thread: reader for thread, reader in self._by_thread.items() if thread in living}
            reader = next((each for each in self.readers if each not in taken.values()), None)
            if reader is None:
                reader = Reader(create(_c.ng_search_create, self._world), self._door)
                self.readers.append(reader)
            self._by_thread = taken | {threading.get_ident(): reader}
        return reader

    def reader(self) -> Reader:
        return self._by_thread.get(threading.get_ident()) or self._assign_reader()

    def __enter__(self) -> Address:
        """Gives a search."""
        is_held = False
        try:
            with self._door:
                for reader in self.readers:
                    with reader.lock:
                        pass
                is_held = True
                self._door.acquire()
            return self.readers[0].search
        except BaseException:
            if is_held:
                self._door.release()
            raise
