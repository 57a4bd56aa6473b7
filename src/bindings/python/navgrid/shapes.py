"""What is added to a world: obstacles and links. They are plain values, which dataclasses.replace can vary."""

import dataclasses
from typing import Any, Union

import numpy as np

from . import _c
from ._calls import defaults
from ._home import expect
from ._layers import Layers
from ._space import Point, Space, triple, tuple_of
from .mesh import Mesh
from .options import whole

_PILLAR_HEIGHT = 1e4


@dataclasses.dataclass(frozen=True, kw_only=True)
class Obstacle:
    """The keywords that every shape takes. On a flat world, a position may be (x, z), which lies in the plane.

    rotation: degrees about y, from +z towards +x; or three Euler degrees as in Unity; or a quaternion (x, y, z, w).
    layer: any name. A world says which layers block and which are ground.
    cost: 0.1 to 1000. With it the shape blocks nothing, and gives its cells this factor.
    priority: where such cost areas overlap, the highest wins.
    dynamic: it is likely to move, so Grid.prepare does not count on it.
    user_data: a whole number of your own, which is saved with the world.
    """

    rotation: Union[float, Point] = 0.0
    layer: str = "default"
    cost: float | None = None
    priority: int = 0
    dynamic: bool = False
    user_data: int = 0

    def _shape(self, space: Space) -> dict[str, Any]:
        raise TypeError("an obstacle must be a Sphere, a Box, a Capsule or a Model")

    def _native(self, layers: Layers, space: Space) -> Any:
        made = defaults("ng_obstacle", **self._shape(space), layer=layers.number(self.layer))
        turn = np.ravel(self.rotation)
        if len(turn) == 4:
            made.rotation = _c.ng_quat(*turn)
        else:
            made.rotation = _c.ng_quat_from_euler(triple((0, turn[0], 0) if len(turn) == 1 else turn, "rotation"))
        made.priority = whole(self.priority, "priority", -(2**31), 2**31 - 1)
        made.user_data = whole(self.user_data, "user_data")
        if self.dynamic:
            made.flags |= _c.NG_OBSTACLE_DYNAMIC
        if self.cost is not None:
            made.flags |= _c.NG_OBSTACLE_COST_AREA
            made.cost = self.cost
        return made


@dataclasses.dataclass(frozen=True)
class Sphere(Obstacle):
    """`position` is its centre."""

    position: Point
    radius: float

    def _shape(self, space: Space) -> dict[str, Any]:
        return {"shape": _c.NG_SHAPE_SPHERE, "position": space.position(self.position, "position"),
                "radius": self.radius}


@dataclasses.dataclass(frozen=True)
class Box(Obstacle):
    """`position` is its centre, and `size` its full lengths. With only (x, z), it is higher than any body."""

    position: Point
    size: Point

    def _shape(self, space: Space) -> dict[str, Any]:
        size = (self.size[0], _PILLAR_HEIGHT, self.size[1]) if len(self.size) == 2 else self.size
        return {"shape": _c.NG_SHAPE_BOX, "position": space.position(self.position, "position"),
                "size": triple(size, "size")}


@dataclasses.dataclass(frozen=True)
class Capsule(Obstacle):
    """`position` is its centre, and `height` runs along its own y, caps included."""

    position: Point
    radius: float
    height: float

    def _shape(self, space: Space) -> dict[str, Any]:
        return {"shape": _c.NG_SHAPE_CAPSULE, "position": space.position(self.position, "position"),
                "radius": self.radius, "height": self.height}


@dataclasses.dataclass(frozen=True)
class Model(Obstacle):
    """A mesh, with its own origin at `position`. With `hollow` it is only a surface, even where that is closed."""

    mesh: Mesh
    position: Point = (0.0, 0.0, 0.0)
    scale: Union[float, Point] = 1.0
    hollow: bool = False

    def _shape(self, space: Space) -> dict[str, Any]:
        return {
            "shape": _c.NG_SHAPE_MESH,
            "mesh": expect(self.mesh, Mesh)._address,
            "position": space.position(self.position, "position"),
            "size": triple(np.broadcast_to(self.scale, 3), "scale"),
            "flags": _c.NG_OBSTACLE_HOLLOW if self.hollow else 0,
        }


@dataclasses.dataclass(frozen=True)
class Link:
    """A way between two points that is not walked, such as a ladder or a teleport. By default it costs its length."""

    start: Point
    end: Point
    _: dataclasses.KW_ONLY
    cost: float | None = None
    one_way: bool = False
    layer: str = "default"
    user_data: int = 0


Shape = Union[Sphere, Box, Capsule, Model]


def obstacle_of(native: Any, layers: Layers) -> Shape:
    position = tuple_of(native.position)
    shared: dict[str, Any] = {
        "rotation": (*tuple_of(native.rotation), native.rotation.w),
        "layer": layers.name(native.layer),
        "cost": native.cost if native.flags & _c.NG_OBSTACLE_COST_AREA else None,
        "priority": native.priority,
        "user_data": native.user_data,
        "dynamic": bool(native.flags & _c.NG_OBSTACLE_DYNAMIC),
    }
    if native.shape == _c.NG_SHAPE_SPHERE:
        return Sphere(position, native.radius, **shared)
    if native.shape == _c.NG_SHAPE_BOX:
        return Box(position, tuple_of(native.size), **shared)
    if native.shape == _c.NG_SHAPE_CAPSULE:
        return Capsule(position, native.radius, native.height, **shared)
    is_hollow = bool(native.flags & _c.NG_OBSTACLE_HOLLOW)
    return Model(Mesh._share(native.mesh), position, tuple_of(native.size), is_hollow, **shared)
