"""Triangles, from arrays or from a file."""

import ctypes
import os
from typing import Any, Iterable, Literal, Union

import numpy as np
from numpy.typing import ArrayLike

from . import _c
from ._arrays import Floats, address_of, in_library_order, read_only, table
from ._calls import Address, create, defaults, info
from ._home import Owner
from .errors import ArgumentError

FileName = Union[str, os.PathLike[str]]
Up = Literal["y", "z"]


def c_string(text: FileName) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise ArgumentError(f"{text!r} has a null character")
    return encoded


def up_axis(up: Up) -> int:
    if up not in ("y", "z"):
        raise ArgumentError(f"up must be 'y' or 'z', not {up!r}")
    return int(_c.NG_UP_Y if up == "y" else _c.NG_UP_Z)


class Mesh:
    """Triangles that any number of Models, in any worlds, can share. It never changes."""

    def __init__(self, points: ArrayLike, triangles: ArrayLike) -> None:
        """`points` has a row of (x, y, z) for each, and `triangles` a row of three of their numbers.

        A closed piece whose faces point outwards is solid inside.
        """
        corners = np.ascontiguousarray(table(points, "points"), np.float64)
        given = table(triangles, "triangles")
        if corners.shape[1] != 3 or given.shape[1] != 3:
            raise ArgumentError(f"points and triangles need three columns, not {corners.shape} and {given.shape}")
        if not np.all((given >= 0) & (given < len(corners)) & (given == np.floor(given))):
            raise ArgumentError(f"triangles must hold whole numbers from 0 to {len(corners) - 1}")
        indices = np.ascontiguousarray(given, np.uint32)
        desc = defaults("ng_mesh_desc", points=address_of(corners), point_count=len(corners),
                        indices=address_of(indices), triangle_count=len(indices))
        self._own(create(_c.ng_mesh_create, ctypes.byref(desc)))

    def _own(self, address: Address) -> "Mesh":
        self._owner = Owner()
        self._owner.add(_c.ng_mesh_release, address)
        return self

    @property
    def _address(self) -> Address:
        return self._owner.natives[0][1]

    @classmethod
    def _share(cls, address: Address) -> "Mesh":
        return cls.__new__(cls)._own(_c.ng_mesh_retain(address))

    @classmethod
    def from_heights(cls, heights: ArrayLike) -> "Mesh":
        """A heightmap, indexed [x, z]. It spans -0.5 to 0.5 along both, so a Model's scale gives it its extent."""
        rows = in_library_order(table(heights, "heights"), np.float32)
        desc = defaults("ng_heightmap_desc", heights=address_of(rows), columns=rows.shape[1], rows=rows.shape[0])
        return cls.__new__(cls)._own(create(_c.ng_mesh_create_heightmap, ctypes.byref(desc)))

    @classmethod
    def load(cls, file: FileName, *, up: Up = "y", skip: Iterable[str] = (), heightmap: bool = False) -> "Mesh":
        """Reads an OBJ, glTF, GLB, FBX, DAE, STL or PLY, without the nodes named in `skip`.

        With `heightmap` it reads a PNG, PGM, .raw or Unity terrain, whose white is 1 high.
        """
        names = [c_string(name) for name in ([skip] if isinstance(skip, str) else skip)]
        skipped = (ctypes.c_char_p * len(names))(*names)
        wanted = defaults("ng_mesh_file", file=c_string(file), up=up_axis(up), skip=ctypes.addressof(skipped),
                          skip_count=len(names), flags=_c.NG_MESH_FILE_HEIGHTMAP if heightmap else 0)
        owner = Owner()
        world = defaults("ng_world_desc", size_x=1, size_z=1)
        scene = owner.add(_c.ng_scene_destroy, create(_c.ng_scene_create, ctypes.byref(world)))
        return cls._share(create(_c.ng_scene_load_mesh, scene, ctypes.byref(wanted)))

    def __len__(self) -> int:
        """The number of triangles."""
        return int(info(_c.ng_mesh_get_info, _c.ng_mesh_info, self._address).triangle_count)

    @property
    def corners(self) -> Floats:
        """Of the shape (triangles, 3, 3): the three points of each, in no particular order of triangles."""
        corners = np.empty((len(self), 3, 3))
        _c.ng_mesh_copy_triangles(self._address, 0, len(corners), address_of(corners))
        return read_only(corners)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mesh) and self._address == other._address

    def __hash__(self) -> int:
        return self._address

    def __reduce__(self) -> tuple[Any, ...]:
        points, numbers = np.unique(self.corners.reshape(-1, 3), axis=0, return_inverse=True)
        return Mesh, (points, numbers.reshape(-1, 3))

    def __repr__(self) -> str:
        return f"<Mesh of {len(self)} triangles>"
