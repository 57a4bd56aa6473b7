"""Pictures for notebooks, and lines for a program's own drawing. The library makes both."""

import pathlib
import tempfile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _c
from ._arrays import DEBUG_LINE, NAVMESH_TRIANGLE, Floats, Integers, copy_list, read_list, vectors
from ._calls import Address, call, create, words
from ._space import Space
from .mesh import c_string

_LINE_KINDS = np.array(words("NG_LINE_"))
_SIDES = np.array(words("NG_SIDE_"))


class Lines(NamedTuple):
    """A row for each line. Its kind is "border", "cost_border", "link", "drop", "route", "body" or "velocity"."""

    starts: Floats
    ends: Floats
    kinds: NDArray[np.str_]


def lines_of(space: Space, function: Any, *arguments: Any) -> Lines:
    found = copy_list(function, DEBUG_LINE, *arguments)
    starts, ends = (space.rows_out(vectors(found[end])) for end in ("from_", "to"))
    return Lines(starts, ends, _LINE_KINDS[found["kind"]])


class Navmesh(NamedTuple):
    """Convex polygons, cut into triangles that follow the ground. `vertices` has a row of x, y and z for each.

    The rest have a row for each triangle: the numbers of its three vertices, that of its polygon, its cost factor, and
    what lies along the side from its first vertex to its second: "inner", "portal" or "wall".
    """

    vertices: Floats
    triangles: Integers
    polygons: Integers
    costs: NDArray[np.float32]
    sides: NDArray[np.str_]


def navmesh_of(grid: Address, cells: Any) -> Navmesh:
    found = read_list(_c.ng_grid_read_navmesh, NAVMESH_TRIANGLE, 0, grid, cells, 0)
    corners = np.stack([vectors(found[corner]) for corner in "abc"], axis=1).reshape(-1, 3)
    vertices, numbers = np.unique(corners, axis=0, return_inverse=True)
    return Navmesh(vertices, numbers.reshape(-1, 3), found["polygon"].astype(np.int64), found["cost"].copy(),
                   _SIDES[found["side"]])


def png_of(space: Space, function: Any, *arguments: Any) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        file = pathlib.Path(folder, "picture.png")
        output = create(_c.ng_output_open, c_string(file))
        try:
            call(function, *arguments, getattr(_c, "NG_VIEW_" + space.view.upper()), output)
        except BaseException:
            _c.ng_output_discard(output)
            raise
        call(_c.ng_output_commit, output)
        return file.read_bytes()
