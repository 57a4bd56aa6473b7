"""The answer to a search."""

import ctypes
import functools
from typing import Any, Literal, NamedTuple, cast

import numpy as np

from . import _c
from ._arrays import PATH_LINK, Floats, Integers, copy_list, read_only
from ._calls import Address, call, info
from ._drawing import png_of
from ._home import Part
from .errors import StateError

Outcome = Literal[
    "found", "partial", "no_path", "out_of_budget", "start_outside", "goal_outside", "start_blocked", "goal_blocked"
]

_POINT = np.dtype((np.float64, 3))
_POINT_BYTES = _POINT.itemsize
_DOUBLE = _POINT.base
_CELL = np.dtype((np.int32, 2))


def outcome_name(number: int) -> Outcome:
    return cast(Outcome, _c.ng_outcome_name(number).decode())


class Leap(NamedTuple):
    """A step of a path that is not walked, from its point number `point` to the next. `link` is None for a drop."""

    link: int | None
    point: int
    cost: float


class Path:
    """A path, or the reason why there is none. It is true if it has points, and later edits leave it alone.

    A pickled path keeps its figures and leaves its world behind.
    """

    __slots__ = ("_address", "_pointer", "_grid", "_kept", "__del__", "__weakref__")

    def __init__(self, grid: Part, address: Address | None = None) -> None:
        """Searches make paths."""
        self._own(address)
        self._grid = grid
        self._kept: dict[str, Any] = {}

    def _own(self, address: Address | None) -> None:
        self._address = ctypes.c_void_p(address)
        self._pointer = ctypes.byref(self._address)
        # A finalizer in Python code would swallow a Ctrl+C that fell in it.
        self.__del__ = functools.partial(_c.ng_python_drop_path, self._pointer)

    def _info(self) -> Any:
        if "info" not in self._kept:
            facts = info(_c.ng_path_get_info, _c.ng_path_info, self._address)
            self._kept["info"] = {name: getattr(facts, name) for name, _ in facts._fields_}
        return self._kept["info"]

    @property
    def points(self) -> Floats:
        """A row for each, from the start to the goal: (x, z) in a planar world, and otherwise (x, y, z)."""
        points: Floats | None = self._kept.get("points")
        if points is None:
            # The quickest way to a copy that cannot be written.
            count = _c.ng_path_point_count(self._address)
            rows = ctypes.string_at(_c.ng_path_points(self._address), _POINT_BYTES * count)
            points = np.ndarray((count, 3), _DOUBLE, rows)
            points = self._kept["points"] = self._grid._space.rows_out(points)
        return points

    @property
    def cells(self) -> Integers:
        """The index of every cell that it steps on, whatever the smoothing. `array[tuple(path.cells.T)]` reads them."""
        if "cells" not in self._kept:
            self._kept["cells"] = read_only(copy_list(_c.ng_path_copy_cells, _CELL, self._address).astype(np.int64))
        return cast(Integers, self._kept["cells"])

    @property
    def headings(self) -> Floats:
        """The way that it leaves each point, in degrees: 0 along +z, and 90 along +x."""
        if "headings" not in self._kept:
            self._kept["headings"] = read_only(copy_list(_c.ng_path_copy_headings, np.float64, self._address))
        return cast(Floats, self._kept["headings"])

    @property
    def leaps(self) -> list[Leap]:
        """The links and drops that it takes."""
        if "leaps" not in self._kept:
            self._kept["leaps"] = copy_list(_c.ng_path_copy_links, PATH_LINK, self._address).tolist()
        return [Leap(link or None, point, cost) for link, point, cost in self._kept["leaps"]]

    @property
    def outcome(self) -> Outcome:
        """Whether it was found, is partial, or why there is none."""
        return outcome_name(self._info()["outcome"])

    @property
    def cost(self) -> float:
        """Of its cells: the length of each step times its cost factor. Infinite without a path."""
        return float(self._info()["cost"] if self else np.inf)

    @property
    def length(self) -> float:
        """Of the line through its points. Infinite without a path."""
        return float(self._info()["length"] if self else np.inf)

    @property
    def is_optimal(self) -> bool:
        """Whether it is certain to be the cheapest on the grid."""
        return bool(self._info()["flags"] & _c.NG_PATH_OPTIMAL)

    @property
    def expanded(self) -> int:
        """How many cells the search expanded."""
        return int(self._info()["expanded"])

    def is_walkable(self) -> bool:
        """Whether it can still be walked, after edits of its world."""
        if not self._address:
            raise StateError("a path that was pickled or copied has no world")
        answer = ctypes.c_int32()
        with self._grid._reading():
            call(_c.ng_path_is_walkable, self._address, self._grid._address, 0, ctypes.byref(answer))
        return bool(answer)

    def __bool__(self) -> bool:
        return self._info()["outcome"] in (_c.NG_FOUND, _c.NG_PARTIAL)

    def __getstate__(self) -> dict[str, Any]:
        return {"info": self._info(), "points": self.points, "cells": self.cells, "headings": self.headings,
                "leaps": [tuple(leap) for leap in self.leaps]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._own(None)
        self._kept = state

    def __repr__(self) -> str:
        figures = f": {len(self.points)} points, cost {self.cost:g}" if self else ""
        return f"<Path {self.outcome}{figures}>"

    def _repr_png_(self) -> bytes | None:
        if not self._address:
            return None
        with self._grid._reading():
            return png_of(self._grid._space, _c.ng_export_picture, self._grid._address, self._address)
