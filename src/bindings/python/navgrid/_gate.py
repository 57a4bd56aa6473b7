"""The rule that many threads may read a world, or one may edit it.

Ctrl+C raises wherever Python code runs, and must not leave a lock held. Even `with lock:` can, in Python 3.14. So
locks are taken, and noted as taken, within one call of a built-in, and each `__exit__` is a lock's own method.
"""

import ctypes
import operator
import threading
from typing import Any, Callable, Generic, Sequence, TypeVar

from . import _c
from ._calls import Address, create

Given = TypeVar("Given")
Step = Callable[[], object]

_run = operator.methodcaller("__call__")


class Hold(Generic[Given]):
    """Holds a lock for a `with`, which gets `given`.

    The steps acquire and release locks. Wherever one but the first can wait, and after the last, only `lock` is held.
    """

    __slots__ = ("lock", "_steps", "_given", "__exit__")

    def __init__(self, lock: "threading.RLock", steps: Sequence[Step], given: Given) -> None:
        self.lock = lock
        self._steps = steps
        self._given = given
        self.__exit__: Callable[[Any, Any, Any], None] = lock.__exit__

    def __enter__(self) -> Given:
        done: list[object] = []
        try:
            done.extend(map(_run, self._steps))
            return self._given
        except BaseException:
            if done:
                self.lock.release()
            raise


class Reader(Hold["Reader"]):
    """Leave for one thread to read a world, with the scratch memory for that."""

    __slots__ = ("search", "error", "error_address")

    def __init__(self, search: Address, door: "threading.RLock") -> None:
        self.search = search
        self.error = _c.ng_error()
        self.error_address = ctypes.addressof(self.error)
        lock = threading.RLock()
        super().__init__(lock, (door.acquire, lock.acquire, door.release), self)


class Gate(Hold[Address]):
    """Entering it waits for the readers to end, keeps new ones out, and gives a search. Its thread may still read.

    A thread that is reading must ask for nothing more, as an editor may be waiting for it.
    """

    __slots__ = ("readers", "_by_thread", "_world", "_way_in")

    def __init__(self, world: Address) -> None:
        door = threading.RLock()
        self._world = world
        self._by_thread: dict[int, Reader] = {}
        self._way_in: list[Step] = [door.acquire]
        self.readers: list[Reader] = []
        super().__init__(door, self._way_in, self._add_reader(door).search)

    def _add_reader(self, door: "threading.RLock") -> Reader:
        reader = Reader(create(_c.ng_search_create, self._world), door)
        self._way_in += reader.lock.acquire, reader.lock.release
        self.readers.append(reader)
        return reader

    def _assign_reader(self) -> Reader:
        """Threads that have ended hand theirs on."""
        living = {thread.ident for thread in threading.enumerate()}
        with Hold(self.lock, [self.lock.acquire], self.lock) as door:
            taken = {thread: reader for thread, reader in self._by_thread.items() if thread in living}
            reader = next((each for each in self.readers if each not in taken.values()), None) or self._add_reader(door)
            self._by_thread = taken | {threading.get_ident(): reader}
        return reader

    def reader(self) -> Reader:
        return self._by_thread.get(threading.get_ident()) or self._assign_reader()
