"""Who owns what. A home owns one native world, and each part of it keeps the home alive."""

import collections
import copy
import ctypes
import weakref
import zlib
from typing import Any, Callable, ClassVar, Iterable, TypeVar

from . import _c
from ._calls import Address, call, defaults, written
from ._gate import Gate, Reader
from ._layers import Layers
from ._scope import Scope
from ._space import Space
from .errors import ArgumentError, StateError

Native = tuple[Callable[[Address], None], Address]
Same = TypeVar("Same")

# The lists of an ng_game.
SAVED_KINDS = ("field", "walker", "crowd")


class Owner:
    """Destroys native objects, the last first, when it goes."""

    def __init__(self) -> None:
        self.natives: list[Native] = []

    def add(self, destroy: Callable[[Address], None], address: Address) -> Address:
        self.natives.append((destroy, address))
        return address

    def __del__(self) -> None:
        while self.natives:
            destroy, address = self.natives.pop()
            destroy(address)


def grids_of(world: Address) -> list[Address]:
    grids: list[Address] = []
    while grid := _c.ng_world_next_grid(world, grids[-1] if grids else None):
        grids.append(grid)
    return grids


class Home:
    def __init__(self, world: Address, owner: Owner, space: Space, layers: Layers) -> None:
        self.world = world
        self.space = space
        self.layers = layers
        # The collector may run on any thread and within any call, so what it drops waits here for the next edit.
        self.dropped: collections.deque[Native] = collections.deque()
        self.parts: weakref.WeakValueDictionary[int, Part] = weakref.WeakValueDictionary()
        self.fields: set[Address] = set()
        # The cells that a file's map or paint blocks, a byte each in the library's order; empty if there are none.
        self.walls = bytearray()
        self._fields_revision = 0
        self._owner = owner
        self._destroy_search = _c.ng_search_destroy  # The module may be gone at exit.
        self.gate = Gate(world)

    def __del__(self) -> None:
        if hasattr(self, "gate"):
            self.bury()
            while self.gate.readers:
                self._destroy_search(self.gate.readers.pop().search)

    def bury(self) -> None:
        """Inside the gate."""
        while self.dropped:
            destroy, address = self.dropped.popleft()
            self.fields.discard(address)
            destroy(address)

    def catch_up(self) -> None:
        """Inside the gate, before anything that reads a field."""
        if self.dropped:
            self.bury()
        if self.fields and (revision := _c.ng_world_revision(self.world)) != self._fields_revision:
            for field in self.fields:
                call(_c.ng_field_update, field)
            self._fields_revision = revision

    def _save(self, parts: Iterable["Part"]) -> bytes:
        game = defaults("ng_game", world=self.world)
        lists = {kind: [part._address for part in parts if part._KIND == kind] for kind in SAVED_KINDS}
        arrays = {kind: (ctypes.c_void_p * len(items))(*items) for kind, items in lists.items()}
        for kind, array in arrays.items():
            setattr(game, kind + "s", ctypes.addressof(array))
            setattr(game, kind + "_count", len(array))
        return written(_c.ng_game_save, ctypes.byref(game))

    def __getstate__(self) -> dict[str, Any]:
        """Its parts go with it, so that those in one pickle share one world again."""
        with self.gate.editing():
            parts = list(self.parts.values())
            self.catch_up()
            grids = grids_of(self.world)
            return {
                "game": self._save(parts),
                "grids": [(part, grids.index(part._address)) for part in parts if part._KIND == "grid"],
                **{kind + "s": [part for part in parts if part._KIND == kind] for kind in SAVED_KINDS},
                "layers": list(self.layers.names),
                "walls": zlib.compress(self.walls, 1),
                "is_planar": self.space.is_planar,
                "view": self.space.view,
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        game = defaults("ng_game")
        call(_c.ng_game_restore, state["game"], len(state["game"]), ctypes.byref(game))
        owner = Owner()
        world = owner.add(_c.ng_world_destroy, game.world)
        game.world = None
        Home.__init__(self, world, owner, Space.of(world, state["is_planar"], state["view"]),
                      Layers(state["layers"]))
        if "walls" in state:
            self.walls += zlib.decompress(state["walls"])
        grids = grids_of(world)
        for part, number in state["grids"]:
            part._move_in(self, grids[number])
        for kind in SAVED_KINDS:
            addresses = ctypes.cast(getattr(game, kind + "s"), ctypes.POINTER(ctypes.c_void_p))
            for number, part in zip(range(getattr(game, kind + "_count")), state[kind + "s"]):
                part._move_in(self, addresses[number])
                addresses[number] = None
        _c.ng_game_destroy(ctypes.byref(game))


class Part:
    """A native object in a home. Every use of its address is inside _reading or _editing."""

    _KIND: ClassVar[str]

    def _move_in(self, home: Home, address: Address) -> None:
        """Inside the gate."""
        self._home = home
        self._space = home.space
        self._address = address
        self._destroy = None if self._KIND == "grid" else getattr(_c, f"ng_{self._KIND}_destroy")
        # The collector clears this before it finalizes anything in a cycle, where another finalizer might use the part.
        self._pulse: Callable[[], object] = weakref.ref(self)
        home.parts[id(self)] = self
        if self._KIND == "field":
            home.fields.add(address)

    def __del__(self) -> None:
        if destroy := self.__dict__.pop("_destroy", None):
            self._pulse = type(None)
            self._home.dropped.append((destroy, self._address))

    def _living_home(self) -> Home:
        if self._pulse() is None:
            raise StateError(f"the {self._KIND} has been collected")
        return self._home

    def _reading(self) -> Scope[Reader]:
        return self._living_home().gate.reading()

    def _editing(self) -> Scope[Address]:
        return self._living_home().gate.editing()

    def _address_in(self, home: Home) -> Address:
        if self._living_home() is not home:
            raise ArgumentError(f"the {self._KIND} belongs to another world")
        return self._address

    def __getstate__(self) -> dict[str, Any]:
        native = ("_space", "_address", "_destroy", "_pulse")
        # A copy, as another thread may add an attribute meanwhile.
        return {name: value for name, value in self.__dict__.copy().items() if name not in native}

    def __copy__(self: Same) -> Same:
        """Two cannot own one native object, so the world is copied too."""
        return copy.deepcopy(self)


def expect(value: Any, kind: type[Same]) -> Same:
    """The library would take the wrong kind of address on trust."""
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, not {type(value).__name__}")
    return value
