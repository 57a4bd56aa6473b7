"""Searching a grid, and reading its cells."""

from __future__ import annotations

import concurrent.futures
import ctypes
import os
import struct
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c
from ._arrays import FLOOR, Bools, Floats, address_of, read_cells, read_list, read_only
from ._calls import Address, call, create, defaults
from ._drawing import Lines, Navmesh, lines_of, navmesh_of, png_of
from ._home import Home
from ._space import Point, Vector
from .agent import Agent, agent_of
from .errors import ArgumentError, exception_of
from .options import Algorithm, Diagonals, Options, choice, native_options, whole
from .path import Path
from .questions import Questions
from .tiles import Tiles

if TYPE_CHECKING:
    from typing_extensions import Unpack

_pack_ends = struct.Struct("6d").pack
# Enough that taking the interpreter's lock between two is rare, and few enough to share out evenly.
_QUERIES_A_JOB = 64


class Grid(Questions, Tiles):
    """What one body sees of a world. A World is a Grid itself, and World.add_agent makes more.

    An array from it is a copy, indexed [x, z]. On ground it tells of each cell's lowest floor.
    """

    _KIND = "grid"

    def __init__(self) -> None:
        raise TypeError("a Grid comes from World.add_agent or Scene.grid")

    @staticmethod
    def _at(home: Home, address: Address) -> Grid:
        made = Grid.__new__(Grid)
        made._move_in(home, address)
        return made

    def find_path(self, start: Point, goal: Point, **options: Unpack[Options]) -> Path:
        """The cheapest path. If there is none, the Path is false and its `outcome` says why. See Options."""
        grid = self._address
        xyz = self._space.xyz
        chosen = native_options(self._home.layers, options) if options else None
        path = Path(self)
        with self._reading() as reader:
            try:
                ends = _pack_ends(*xyz(start, grid), *xyz(goal, grid))
            except struct.error:
                raise TypeError(f"a point must be numbers: {start!r}, {goal!r}") from None
            if _c.ng_python_find_path(reader.search, grid, ends, chosen, path._pointer, reader.error_address):
                raise exception_of(reader.error)
        return path

    def _find_some(self, ends: Floats, options: Any, is_cancelled: ctypes.c_int32) -> list[Path]:
        found = (ctypes.c_void_p * len(ends))()
        try:
            with self._reading() as reader:
                call(_c.ng_python_find_paths, reader.search, self._address, address_of(ends), len(ends), options,
                     ctypes.byref(is_cancelled), found)
        finally:
            paths = [Path(self, address) for address in found]
        return paths

    def find_paths(self, starts: ArrayLike, goals: ArrayLike, *, threads: int | None = None,
                   **options: Unpack[Options]) -> list[Path]:
        """A path for each row of `starts` and `goals`. Either may be one point for all.

        They are found without the interpreter's lock, by default on as many threads as there are processors.
        """
        chosen = native_options(self._home.layers, options)
        workers = (os.cpu_count() or 1) if threads is None else whole(threads, "threads", 1, 1024)
        # Inside a batch of edits this fails, where the other threads would wait for ever.
        self.can_reach(self._space.origin, self._space.origin)
        with self._reading():
            sources = self._space.rows(starts, self._address)
            targets = self._space.rows(goals, self._address)
        if len(sources) != len(targets) and 1 not in (len(sources), len(targets)):
            raise ArgumentError(f"there are {len(sources)} starts and {len(targets)} goals")
        ends = np.ascontiguousarray(np.hstack(np.broadcast_arrays(sources, targets)))
        share = max(1, min(_QUERIES_A_JOB, len(ends) // (4 * workers)))
        jobs = [ends[first:first + share] for first in range(0, len(ends), share)]
        is_cancelled = ctypes.c_int32()
        with concurrent.futures.ThreadPoolExecutor(workers) as pool:
            try:
                futures = [pool.submit(self._find_some, job, chosen, is_cancelled) for job in jobs]
                return [path for future in futures for path in future.result()]
            finally:
                is_cancelled.value = 1

    def _new_path(self) -> Path:
        return Path(self, create(_c.ng_path_create, self._home.world))

    def find_nearest(self, start: Point, goals: ArrayLike, **options: Unpack[Options]) -> tuple[Path, int | None]:
        """The path to whichever goal is cheapest to reach, and that goal's number or None. It takes one search."""
        which = ctypes.c_size_t()
        with self._reading() as reader:
            path = self._new_path()
            call(_c.ng_find_nearest, reader.search, self._address, self._space.vec(start, self._address),
                 self._space.points(goals, self._address), native_options(self._home.layers, options),
                 path._address, ctypes.byref(which))
        return path, which.value if path else None

    def find_escape(self, start: Point, threats: ArrayLike, cost: float, **options: Unpack[Options]) -> Path:
        """A path of at most this cost to the cell that is furthest, by walking, from the nearest threat."""
        with self._reading() as reader:
            path = self._new_path()
            call(_c.ng_find_escape, reader.search, self._address, self._space.vec(start, self._address),
                 self._space.points(threats, self._address), cost, native_options(self._home.layers, options),
                 path._address)
        return path

    def prepare(self, *, algorithm: Algorithm = "auto", diagonals: Diagonals = "strict",
                max_bytes: int | None = None) -> None:
        """Builds an index that makes searches faster.

        That of the cells lasts while obstacles are only added, or dynamic ones move. With algorithm="navmesh" it is
        the mesh that is indexed, and that lasts through every edit.
        """
        options = defaults("ng_prepare_options", algorithm=choice("algorithm", algorithm),
                           diagonals=choice("diagonals", diagonals))
        if max_bytes is not None:
            options.max_bytes = whole(max_bytes, "max_bytes", 0, 2**63 - 1)
        with self._editing():
            call(_c.ng_grid_prepare, self._address, ctypes.byref(options))

    @property
    def shape(self) -> tuple[int, int]:
        """The number of cells along x and along z."""
        return self._space.shape

    @property
    def cell_size(self) -> float:
        """The length of a cell's side."""
        return self._space.cell_size

    @property
    def origin(self) -> Vector:
        """The corner with the least x and z."""
        return self._space.vector_out(_c.ng_vec3(*self._space.origin))

    def cell_at(self, point: Point) -> tuple[int, int] | None:
        """The index of the cell that a point is in, or None outside the world."""
        cell = _c.ng_cell()
        with self._reading():
            is_in = _c.ng_world_cell_at(self._home.world, self._space.vec(point, self._address), ctypes.byref(cell))
        return (cell.i, cell.k) if is_in else None

    def cell_center(self, cell: tuple[int, int]) -> Vector:
        """The point in the middle of a cell, at the origin's height."""
        index = _c.ng_cell(*(whole(n, "a cell's index", 0, side - 1) for n, side in zip(cell, self.shape, strict=True)))
        with self._reading():
            return self._space.vector_out(_c.ng_world_cell_center(self._home.world, index))

    def _require_cells(self) -> None:
        """A sparse world must refuse before an array for all its cells is made."""
        read_cells(_c.ng_grid_read_walkable, self._address, (1, 1), np.bool_)

    def _read(self, function: Any, dtype: type, *options: int) -> NDArray[Any]:
        with self._reading():
            self._require_cells()
            return read_cells(function, self._address, self.shape, dtype, *options)

    @property
    def walkable(self) -> Bools:
        """Where the body can stand."""
        return self._read(_c.ng_grid_read_walkable, np.bool_)

    @property
    def blocked(self) -> Bools:
        """Where it cannot."""
        return read_only(~self.walkable)

    @property
    def costs(self) -> NDArray[np.float32]:
        """Each cell's cost factor."""
        return self._read(_c.ng_grid_read_costs, np.float32)

    @property
    def heights(self) -> Floats:
        """The height of each cell's highest walkable floor, and NaN where it has none."""
        with self._reading():
            self._require_cells()
            floors = read_list(_c.ng_grid_read_floors, FLOOR, self.shape[0] * self.shape[1], self._address,
                               _c.ng_rect(0, 0, *self.shape))
        floors = floors[floors["flags"] & _c.NG_FLOOR_WALKABLE != 0]
        heights = np.full(self.shape, np.nan)
        heights[floors["cell"]["i"], floors["cell"]["k"]] = floors["height"]
        return read_only(heights)

    @property
    def agent(self) -> Agent | None:
        """The body that it is for, or None if a sphere tests each cell."""
        native = _c.ng_agent()
        with self._reading():
            has_body = _c.ng_grid_get_agent(self._address, ctypes.byref(native), ctypes.sizeof(native))
            return agent_of(native, self._home.layers) if has_body else None

    def lines(self) -> Lines:
        """The borders of its walkable cells and of its costs, and its links and drops, to draw."""
        with self._reading():
            return lines_of(self._space, _c.ng_grid_copy_lines, self._address, _c.ng_rect(0, 0, *self.shape))

    def navmesh(self) -> Navmesh:
        """The polygons that algorithm="navmesh" searches, as triangles to draw or to give to an engine."""
        with self._reading():
            return navmesh_of(self._address, _c.ng_rect(0, 0, *self.shape))

    def regions(self, *, diagonals: Diagonals = "strict") -> NDArray[np.uint32]:
        """One number, from 1, for all cells that can reach one another. Blocked cells have 0."""
        return self._read(_c.ng_grid_read_regions, np.uint32, choice("diagonals", diagonals))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.shape[0]} x {self.shape[1]} cells of size {self.cell_size:g}>"

    def _repr_png_(self) -> bytes:
        with self._reading():
            return png_of(self._space, _c.ng_export_picture, self._address, None)
