"""Opening files."""

import ctypes
import warnings
from typing import Any, Iterable, Mapping, NamedTuple, Union

import numpy as np

from . import _c
from ._arrays import read_cells
from ._calls import Address, ask, call, create, defaults, info
from ._home import Home, Owner, expect
from ._layers import Layers, Names
from ._space import Point, Space, Vector, View, level_vec, pair, triple
from .agent import Agent
from .grid import Grid
from .mesh import FileName, Up, c_string, up_axis
from .options import options_of
from .path import Path
from .world import World


class Query(NamedTuple):
    """A path that a scene asks for. `agent` is None for the world's own body."""

    name: str
    start: Vector
    goal: Vector
    agent: str | None
    options: Mapping[str, Any]


def _names(function: Any, scene: Address, count: int) -> list[str]:
    return [function(scene, number).decode(errors="replace") for number in range(count)]


class Scene:
    """What `load` has read.

    world: the world, as the scene's time has it. It can be edited and pickled as any other.
    agents: the names of the scene's agents.
    warnings: what loading could not honour, such as a collider that it cannot read.
    duration: the time at which the last event is over, in seconds.
    """

    def __init__(self, address: Address, owner: Owner, agent: Agent | None) -> None:
        """`load` makes scenes."""
        facts = info(_c.ng_scene_get_info, _c.ng_scene_info, address)
        self._address = address
        self._facts = facts
        self._time = 0.0
        self.agents = _names(_c.ng_scene_agent_name, address, facts.agent_count)
        self.warnings = _names(_c.ng_scene_warning, address, facts.warning_count)
        self.duration: float = facts.duration
        self._stage = owner.add(_c.ng_stage_destroy, create(_c.ng_stage_create, address))

        world = _c.ng_stage_world(self._stage)
        cells = info(_c.ng_world_get_info, _c.ng_world_info, world)
        has_ground, is_sparse = cells.ground, cells.flags & _c.NG_WORLD_SPARSE
        view: View = "z_down" if facts.flags & _c.NG_SCENE_RIGHT_HANDED else "z_up"
        space = Space.of(world, bool(facts.flags & _c.NG_SCENE_HAS_MAP) and not has_ground, view)
        home = Home(world, owner, space, Layers(_names(_c.ng_scene_layer_name, address, facts.layer_count)))
        if facts.flags & _c.NG_SCENE_HAS_MAP or facts.paint_count:
            home.walls += (~read_cells(_c.ng_world_read_walkable, world, space.shape, np.bool_)).T.tobytes()
        self.world = World.__new__(World)
        if is_sparse:
            call(_c.ng_world_defer_builds, world, 1)
        if agent is None:
            self.world._move_in(home, create(_c.ng_stage_grid, self._stage, _c.ng_scene_usual_agent(address)))
        else:
            self.world._move_in(home, World._map(home, agent))
        if is_sparse:
            self.world.build()
            self.world.defer_builds(False)

    def grid(self, agent: str | None) -> Grid:
        """The grid of one of the scene's agents. None is the world's own."""
        if agent is None:
            return self.world
        number = ctypes.c_uint32()
        with self.world._editing():
            call(_c.ng_scene_find_agent, self._address, c_string(agent), ctypes.byref(number))
            return Grid._at(self.world._home, create(_c.ng_stage_grid, self._stage, number))

    def _query(self, number: int, name: str) -> Query:
        path = ask(_c.ng_stage_get_path, _c.ng_scene_path, self._stage, number)
        options = options_of(ask(_c.ng_scene_get_path_options, _c.ng_options, self._address, number),
                             self.world._home.layers)
        out = self.world._space.vector_out
        agent = None if path.agent == _c.NG_NO_AGENT else self.agents[path.agent]
        return Query(name, out(path.start), out(path.goal), agent, options)

    @property
    def queries(self) -> list[Query]:
        """The paths that it asks for."""
        with self.world._editing():
            names = _names(_c.ng_scene_path_name, self._address, self._facts.path_count)
            return [self._query(number, name) for number, name in enumerate(names)]

    def find_paths(self) -> list[Path]:
        """The answer to each query, as `navgrid path` gives it."""
        return [self.grid(query.agent).find_path(query.start, query.goal, **query.options) for query in self.queries]

    def save(self, file: FileName) -> None:
        """Writes the scene as it was loaded: as YAML, as JSON, or for a name that ends in ".nav" as a baked file."""
        call(_c.ng_scene_save, self._address, c_string(file))

    def obstacle_id(self, name: str) -> int:
        """The world's id for the first obstacle of that name that is in it now."""
        with self.world._editing():
            count = self._facts.obstacle_count + self._facts.added_obstacle_count
            for number, each in enumerate(_names(_c.ng_scene_obstacle_name, self._address, count)):
                if each == name and (found := _c.ng_stage_obstacle_id(self._stage, number)):
                    return int(found)
        raise KeyError(name)

    @property
    def time(self) -> float:
        """In seconds. Setting it plays the scene's events, forwards or back."""
        return self._time

    @time.setter
    def time(self, seconds: float) -> None:
        with self.world._editing():
            call(_c.ng_stage_set_time, self._stage, seconds)
            self._time = seconds

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Scene is kept in its file; pickle or copy its world")

    def __repr__(self) -> str:
        return f"<Scene with {self._facts.path_count} queries on {self.world!r}>"

    def _repr_png_(self) -> bytes:
        return self.world._repr_png_()


def _listed(names: Union[Names, None]) -> bytes | None:
    return None if names is None else c_string(names if isinstance(names, str) else ",".join(names))


def load(file: FileName, *, size: Point | None = None, origin: Point | None = None, node_radius: float | None = None,
         cell_size: float | None = None, unwalkable: Names | None = None, ground: Names | None = None,
         threshold: float | None = None, agent: Agent | None = None, scale: Union[float, Point] = 1.0, up: Up = "y",
         skip: Iterable[str] | None = None, keepout: FileName | None = None,
         speed_mask: FileName | None = None, sparse: bool | None = None) -> Scene:
    """Opens a scene file, a baked file, a ROS map, a Moving AI map, an image, a model or a Unity scene.

    The keywords supply or override what the file says, as the command's flags do. `threshold` is the grey under which
    an image's pixel blocks. `agent` is the body that the world's own searches are for. `scale`, `up` and `skip`, the
    names of nodes to leave out, are for a model. `keepout` and `speed_mask` are Nav2's masks, for a ROS map. Whatever
    cannot be read is a UserWarning. `sparse=True` makes any world sparse. A model that is too large for cells is so by
    itself, unless `sparse=False` gives it coarser ones.

    The world of a map is planar. Its points are the robot's (x, y) on a ROS map, and (column, row) on any other.
    """
    options = defaults("ng_load_options", unwalkable=_listed(unwalkable), ground=_listed(ground), skip=_listed(skip),
                       scale=triple(np.broadcast_to(scale, 3), "scale"), up=up_axis(up),
                       keepout=None if keepout is None else c_string(keepout),
                       speed_mask=None if speed_mask is None else c_string(speed_mask))
    if sparse is not None:
        options.flags |= _c.NG_LOAD_SPARSE if sparse else _c.NG_LOAD_NEEDS_CELLS
    if size is not None:
        options.flags |= _c.NG_LOAD_SIZE
        options.size_x, options.size_z = pair(size, "size")
    given = {"origin": None if origin is None else level_vec(origin, "origin"), "node_radius": node_radius,
             "cell_size": cell_size, "threshold": threshold,
             "body_radius": None if agent is None else expect(agent, Agent).radius}
    for name, value in given.items():
        if value is not None:
            options.flags |= getattr(_c, "NG_LOAD_" + name.upper())
            setattr(options, name, value)
    owner = Owner()
    address = owner.add(_c.ng_scene_destroy, create(_c.ng_scene_load, c_string(file), ctypes.byref(options)))
    scene = Scene(address, owner, agent)
    for warning in scene.warnings:
        warnings.warn(warning, stacklevel=2)
    return scene
