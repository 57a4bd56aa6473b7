"""The way to the nearest goal from everywhere."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c
from ._arrays import FIELD_SAMPLE, VEC3, Floats, address_of, copy_list, read_cells, read_only, vectors
from ._calls import call, create, defaults
from ._drawing import png_of
from ._home import Part, expect
from ._space import Point, Vector
from .grid import Grid
from .options import Diagonals, Options, choice, native_options
from .path import Path

if TYPE_CHECKING:
    from typing_extensions import Unpack

_USUAL = defaults("ng_field_options")


class Field(Part):
    """The cost and the direction from every cell to the nearest of some goals. It follows the world's edits."""

    _KIND = "field"

    def __init__(self, grid: Grid, goals: ArrayLike, *, diagonals: Diagonals = "strict", range: float = _USUAL.range,
                 within: float = _USUAL.within, to_walls: bool = False) -> None:
        """`goals` is one point, or a row for each.

        range: cells that cost more count as cut off.
        within: every cell that is this near to a goal is a goal.
        to_walls: a blocked goal stands for the cells round its walls.
        """
        self._grid = expect(grid, Grid)
        options = defaults("ng_field_options", diagonals=choice("diagonals", diagonals), range=range, within=within,
                           flags=_c.NG_FIELD_TO_WALLS if to_walls else 0)
        with grid._editing():
            grid._home.bury()
            points = grid._space.points(goals, grid._address)
            self._move_in(grid._home, create(_c.ng_field_create, grid._address, points, ctypes.byref(options)))

    def set_goals(self, goals: ArrayLike) -> None:
        """Walkers that follow it head for these from their next step."""
        with self._editing():
            call(_c.ng_field_set_goals, self._address, self._space.points(goals, self._grid._address))

    @property
    def goals(self) -> Floats:
        """A row for each."""
        with self._reading():
            return self._space.rows_out(vectors(copy_list(_c.ng_field_copy_goals, VEC3, self._address)))

    def _samples(self) -> NDArray[Any]:
        with self._editing():
            self._home.catch_up()
            return read_cells(_c.ng_field_read, self._address, self._space.shape, FIELD_SAMPLE)

    @property
    def costs(self) -> Floats:
        """Indexed [x, z], and infinite where no goal can be reached. On ground it is of each cell's lowest floor."""
        return read_only(self._samples()["cost"].copy())

    @property
    def directions(self) -> Floats:
        """The same with a last axis: the next step as a unit vector. It is zero on a goal and where there is no way."""
        return read_only(self._space.rows_out(vectors(self._samples()["direction"])))

    def sample(self, point: Point) -> tuple[float, Vector]:
        """The cost and the direction at one point."""
        with self._editing():
            self._home.catch_up()
            found = _c.ng_field_sample_at(self._address, self._space.vec(point, self._grid._address))
        return found.cost, self._space.vector_out(found.direction)

    def samples(self, points: ArrayLike) -> tuple[Floats, Floats]:
        """The costs and the directions at many points, a row for each."""
        with self._editing():
            self._home.catch_up()
            rows = self._space.points(points, self._grid._address)
            found: NDArray[Any] = np.empty(rows.count, FIELD_SAMPLE)
            call(_c.ng_field_read_points, self._address, rows, address_of(found))
        return found["cost"].copy(), self._space.rows_out(vectors(found["direction"]))

    def find_path(self, start: Point, **options: Unpack[Options]) -> Path:
        """The path to the nearest goal, without a search. Of the options, it takes smooth, spacing and snap."""
        with self._editing():
            self._home.catch_up()
            path = self._grid._new_path()
            call(_c.ng_field_find_path, self._address, self._space.vec(start, self._grid._address),
                 native_options(self._home.layers, options), path._address)
        return path

    def __repr__(self) -> str:
        return f"<Field on {self._grid!r}>"

    def _repr_png_(self) -> bytes:
        with self._editing():
            self._home.catch_up()
            return png_of(self._space, _c.ng_export_field_picture, self._address)
