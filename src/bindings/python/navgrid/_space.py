"""A world's cells, and how its points are spelt."""

import dataclasses
from typing import Any, Literal, Sequence, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c
from ._arrays import Floats, address_of, numbers
from ._calls import Address, info
from .errors import ArgumentError

Point = Union[Sequence[Any], NDArray[Any]]
Vector = tuple[float, ...]
# Which way a picture's axes run.
View = Literal["x_down", "z_up", "z_down"]


def triple(values: Point, name: str) -> Any:
    if len(values) != 3:
        raise ArgumentError(f"{name} must be (x, y, z), not {values!r}")
    return _c.ng_vec3(*values)


def pair(values: Point, name: str) -> tuple[float, float]:
    if len(values) != 2:
        raise ArgumentError(f"{name} must be (x, z), not {values!r}")
    return values[0], values[1]


def level_vec(values: Point, name: str) -> Any:
    """Two numbers have the height 0."""
    return _c.ng_vec3(values[0], 0, values[1]) if len(values) == 2 else triple(values, name)


def tuple_of(vector: Any) -> tuple[float, float, float]:
    return vector.x, vector.y, vector.z


@dataclasses.dataclass(frozen=True)
class Space:
    shape: tuple[int, int]
    origin: tuple[float, float, float]
    cell_size: float
    has_ground: bool
    is_planar: bool
    view: View

    @classmethod
    def of(cls, world: Address, is_planar: bool, view: View) -> "Space":
        facts = info(_c.ng_world_get_info, _c.ng_world_info, world)
        if is_planar and facts.ground:
            raise ArgumentError("a world with ground cannot be planar")
        origin = tuple_of(facts.origin)
        return cls((facts.width, facts.depth), origin, facts.cell_size, facts.ground != 0, is_planar, view)

    def xyz(self, point: Point, grid: Address) -> Sequence[float]:
        """On ground, two numbers stand for the lowest floor there, so the caller must be reading the world."""
        count = len(point)
        if count == 3:
            return point[0], point[1], point[2]
        if count != 2:
            raise ArgumentError(f"a point must be (x, z) or (x, y, z), not {point!r}")
        level = (point[0], self.origin[1], point[1])
        return tuple_of(_c.ng_lowest_floor_at(grid, _c.ng_vec3(*level))) if self.has_ground else level

    def vec(self, point: Point, grid: Address) -> Any:
        return _c.ng_vec3(*self.xyz(point, grid))

    def position(self, point: Point, name: str) -> Any:
        """Of a thing that is put into the world. Its height is never guessed on ground."""
        if len(point) == 2 and not self.has_ground:
            return _c.ng_vec3(point[0], self.origin[1], point[1])
        return triple(point, name)

    def rows(self, points: ArrayLike, grid: Address) -> Floats:
        """From one point, or a row for each."""
        array = numbers(points, "points")
        if array.size == 0:
            return np.empty((0, 3))
        if array.ndim not in (1, 2) or array.shape[-1] not in (2, 3):
            raise ArgumentError(f"points must have the shape (n, 2) or (n, 3), not {array.shape}")
        array = np.atleast_2d(array).astype(np.float64, order="C")
        if array.shape[1] == 3:
            return array
        if self.has_ground:
            return np.array([self.xyz(point, grid) for point in array])
        return np.ascontiguousarray(np.insert(array, 1, self.origin[1], axis=1))

    def points(self, points: ArrayLike, grid: Address) -> Any:
        rows = self.rows(points, grid)
        made = _c.ng_points(address_of(rows), len(rows))
        made.rows = rows  # The struct holds only an address.
        return made

    def vector_out(self, vector: Any) -> Vector:
        return (vector.x, vector.z) if self.is_planar else (vector.x, vector.y, vector.z)

    def rows_out(self, rows: Floats) -> Floats:
        return rows[..., ::2] if self.is_planar else rows
