"""Paths, fields and crowds on grids in 3D worlds.

    points = navgrid.World.from_array(blocked).find_path(start, goal).points

Y is up. A point is (x, y, z) or, without its height, (x, z). An array over cells is indexed [x, z], in the same order.
"""

from . import _c
from ._drawing import Lines, Navmesh
from ._space import Point
from .agent import Agent
from .crowd import Crowd
from .errors import ArgumentError, Error, FileError, FormatError, LimitError, StaleIdError, StateError
from .field import Field
from .grid import Grid
from .mesh import Mesh
from .options import Options
from .path import Leap, Outcome, Path
from .questions import Barrier, Contact, Place, Reach
from .scene import Query, Scene, load
from .shapes import Box, Capsule, Link, Model, Obstacle, Sphere
from .tiles import TileCounts
from .walker import Event, Walker
from .world import Hit, World

__version__: str = _c.ng_version().decode()

__all__ = [
    "Agent", "ArgumentError", "Barrier", "Box", "Capsule", "Contact", "Crowd", "Error", "Event", "Field", "FileError",
    "FormatError", "Grid", "Hit", "Leap", "LimitError", "Lines", "Link", "Mesh", "Model", "Navmesh", "Obstacle",
    "Options", "Outcome", "Path", "Place", "Point", "Query", "Reach", "Scene", "Sphere", "StaleIdError", "StateError",
    "TileCounts", "Walker", "World", "load",
]
