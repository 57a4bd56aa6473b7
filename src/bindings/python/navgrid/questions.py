"""What a grid answers without a path."""

from __future__ import annotations

import ctypes
import math
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike

from . import _c
from ._arrays import REACHED, Bools, Floats, Integers, address_of, copy_list, read_list, vectors
from ._calls import ask, call, words
from ._home import Part, expect
from ._space import Point, Vector
from .options import Diagonals, Options, choice, native_options, whole
from .shapes import Obstacle

if TYPE_CHECKING:
    from typing_extensions import Unpack

Met = Literal["nothing", "obstacle", "tile", "edge", "ledge", "slope"]
_MET_NAMES = cast(list[Met], words("NG_MET_"))


class Contact(NamedTuple):
    """Where a cast has stopped, and the point and normal at which it touches."""

    met: Met
    stop: Vector
    point: Vector
    normal: Vector
    distance: float
    obstacle: int | None


class Place(NamedTuple):
    """A point on the ground, with "free" or why a body cannot stand there. `obstacle` blocks it, or is its ground."""

    verdict: str
    point: Vector
    obstacle: int | None


class Barrier(NamedTuple):
    """What parts two ends, and where the body can stand before and beyond it.

    kind: "rise", "slope", "ceiling", "narrows", "fall", "gap", "wall" or "avoided".
    opens_with: the change to the agent that gets it past, such as {"step": 0.5}. Empty if none was found.
    has_more: the way is also barred by something that takes another change.
    """

    kind: str
    before: Vector
    beyond: Vector
    opens_with: dict[str, float]
    has_more: bool
    obstacle: int | None


class Reach(NamedTuple):
    """A row for each cell that can be reached: its index, its centre, and the cost of getting there."""

    cells: Integers
    points: Floats
    costs: Floats


class Questions(Part):
    """The methods of a Grid that give no path."""

    def is_walkable(self, point: Point) -> bool:
        """Whether the point is on a walkable cell."""
        with self._reading():
            return bool(_c.ng_grid_is_walkable(self._address, self._space.vec(point, self._address)))

    def place(self, point: Point) -> Place:
        """Whether a path can start at the point, and if not, why."""
        with self._reading():
            found = ask(_c.ng_grid_get_place, _c.ng_place, self._address, self._space.vec(point, self._address))
        return self._place_of(found)

    def _place_of(self, found: Any) -> Place:
        verdict = _c.ng_place_verdict_name(found.verdict).decode()
        return Place(verdict, self._space.vector_out(found.point), found.obstacle or None)

    def places(self, points: ArrayLike) -> list[Place]:
        """The same for a row of each of many points."""
        with self._reading():
            rows = self._space.points(points, self._address)
            found = (_c.ng_place * rows.count)()
            call(_c.ng_grid_read_places, self._address, rows, found, ctypes.sizeof(_c.ng_place))
        return [self._place_of(each) for each in found]

    def heights_at(self, point: Point) -> Floats:
        """The heights at which a path can start there, lowest first."""
        with self._reading():
            return copy_list(_c.ng_grid_heights_at, np.float64, self._address, self._space.vec(point, self._address))

    def nearest_walkable(self, point: Point, distance: float = math.inf) -> Vector | None:
        """The nearest centre of a walkable cell, if there is one within the distance."""
        nearest, found = _c.ng_vec3(), ctypes.c_int32()
        with self._reading():
            call(_c.ng_grid_nearest_walkable, self._address, self._space.vec(point, self._address), distance,
                 ctypes.byref(nearest), ctypes.byref(found))
        return self._space.vector_out(nearest) if found else None

    def _ends(self, start: Point, end: Point) -> tuple[object, ...]:
        grid, xyz = self._address, self._space.xyz
        return grid, _c.ng_vec3(*xyz(start, grid)), _c.ng_vec3(*xyz(end, grid))

    def can_reach(self, start: Point, goal: Point, *, diagonals: Diagonals = "strict") -> bool:
        """Whether there is a path. It takes no search."""
        answer = ctypes.c_int32()
        with self._reading():
            call(_c.ng_grid_can_reach, *self._ends(start, goal), choice("diagonals", diagonals), ctypes.byref(answer))
        return bool(answer)

    def barrier(self, start: Point, goal: Point, *, max_cells: int | None = None,
                **options: Unpack[Options]) -> Barrier | None:
        """Why a search says "no_path", or None if it does not.

        It maps the world again for 10 to 20 abler bodies, but for at most `max_cells` cells in all.
        """
        budget = _c.NG_UNLIMITED if max_cells is None else whole(max_cells, "max_cells")
        with self._editing():
            chosen = native_options(self._home.layers, options)
            found = ask(_c.ng_find_barrier, _c.ng_barrier, *self._ends(start, goal), chosen, budget)
        if found.kind == _c.NG_BARRIER_NONE:
            return None
        setting = _c.ng_barrier_setting(found.kind).decode()
        out = self._space.vector_out
        return Barrier(_c.ng_barrier_name(found.kind).decode(), out(found.before), out(found.beyond),
                       {setting: found.value} if found.flags & _c.NG_BARRIER_OPENS else {},
                       bool(found.flags & _c.NG_BARRIER_HAS_MORE), found.obstacle or None)

    def line_is_clear(self, start: Point, end: Point) -> bool:
        """Whether the body can walk straight from one to the other."""
        answer = ctypes.c_int32()
        with self._reading():
            call(_c.ng_grid_line_is_clear, *self._ends(start, end), ctypes.byref(answer))
        return bool(answer)

    def _cast(self, function: object, start: Point, end: Point) -> Contact:
        with self._reading():
            found = ask(function, _c.ng_contact, *self._ends(start, end))
        out = self._space.vector_out
        return Contact(_MET_NAMES[found.met], out(found.stop), out(found.point), out(found.normal), found.distance,
                       found.obstacle or None)

    def cast_ray(self, start: Point, end: Point) -> Contact:
        """Sends a ray along the ground until it meets what would stop the body."""
        return self._cast(_c.ng_grid_cast_ray, start, end)

    def cast_body(self, start: Point, end: Point) -> Contact:
        """The same for the body, which stops at its radius."""
        return self._cast(_c.ng_grid_cast_body, start, end)

    def slide(self, start: Point, end: Point) -> Vector:
        """Where the body gets to if it heads for `end` and slides along the walls that it meets."""
        reached = _c.ng_vec3()
        with self._reading():
            call(_c.ng_grid_slide, *self._ends(start, end), ctypes.byref(reached))
        return self._space.vector_out(reached)

    def _range(self, start: Point, cost: float, diagonals: Diagonals) -> object:
        return _c.ng_range(self._space.vec(start, self._address), cost, choice("diagonals", diagonals))

    def reachable(self, start: Point, cost: float, *, diagonals: Diagonals = "strict") -> Reach:
        """The cells that cost at most so much to reach, in no particular order."""
        with self._reading() as reader:
            found = read_list(_c.ng_find_reachable, REACHED, 4096, reader.search, self._address,
                              self._range(start, cost, diagonals))
        cells = np.stack([found["cell"]["i"], found["cell"]["k"]], axis=-1).astype(np.int64)
        return Reach(cells, self._space.rows_out(vectors(found["point"])), found["cost"].copy())

    def random_point(self, start: Point, cost: float = math.inf, *, seed: int,
                     diagonals: Diagonals = "strict") -> Vector | None:
        """A point that costs at most so much to reach. One seed always gives one point."""
        point, found = _c.ng_vec3(), ctypes.c_int32()
        with self._reading() as reader:
            call(_c.ng_find_random_point, reader.search, self._address, self._range(start, cost, diagonals),
                 whole(seed, "seed"), ctypes.byref(point), ctypes.byref(found))
        return self._space.vector_out(point) if found else None

    def would_cut_off(self, obstacle: Obstacle, starts: ArrayLike, goals: ArrayLike, *,
                      diagonals: Diagonals = "strict") -> Bools:
        """For each start, whether it can reach a goal now and could reach none if this obstacle were added."""
        with self._editing() as search:
            native = expect(obstacle, Obstacle)._native(self._home.layers, self._space)
            sources = self._space.points(starts, self._address)
            is_cut = np.zeros(sources.count, np.bool_)
            call(_c.ng_would_cut_off, search, self._address, ctypes.byref(native), sources,
                 self._space.points(goals, self._address), choice("diagonals", diagonals), address_of(is_cut),
                 ctypes.byref(ctypes.c_size_t()))
        return is_cut
