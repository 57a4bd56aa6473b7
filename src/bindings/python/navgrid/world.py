"""Making and editing a world."""

import ctypes
import json
import math
from typing import Any, ContextManager, Generator, Iterator, NamedTuple, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c
from ._arrays import Bools, address_of, in_library_order, table, table_with_gaps
from ._calls import Address, ask, call, create, defaults, written
from ._home import Home, Owner, expect, grids_of
from ._layers import Layers, Names
from ._scope import Scope
from ._space import Point, Space, View, level_vec, pair, triple, tuple_of
from .agent import Agent
from .errors import ArgumentError, FormatError, exception_of
from .grid import Grid
from .mesh import Mesh
from .options import whole
from .shapes import Link, Model, Obstacle, Shape, obstacle_of
from .tiles import build_stale_tiles

_USUAL = defaults("ng_world_desc")
_NOTES = b"navgrid python 1\0"


class Hit(NamedTuple):
    """Where a line through the air meets an obstacle."""

    obstacle: int
    point: tuple[float, float, float]
    normal: tuple[float, float, float]


def _length(value: float, name: str) -> float:
    if not 0 < value < math.inf:
        raise ArgumentError(f"{name} must be above 0, not {value}")
    return float(value)


def _ids(next_id: Any, world: Address) -> Iterator[int]:
    found = 0
    while found := next_id(world, found):
        yield found


def _free_rows(blocked: ArrayLike, name: str) -> Bools:
    return in_library_order(table_with_gaps(blocked, name) == 0, np.bool_)


def _rect_under(rows: NDArray[Any], at: tuple[int, int]) -> Any:
    first = (whole(index, "at", 0, _c.NG_MAX_SIDE) for index in pair(at, "at"))
    sides = (whole(side, "the array's side", 0, _c.NG_MAX_SIDE) for side in rows.shape[::-1])
    return _c.ng_rect(*first, *sides)


class World(Grid):
    """A rectangle of square cells, with obstacles and links on it. It is also the Grid of its own body.

    Any thread may use it: searches run side by side, and an edit waits for them. A pickle of it, or of anything made
    from it, holds the whole of it with its fields, walkers and crowds, and goes on exactly as the original does.
    """

    def __init__(self, size: Point, *, origin: Point = (0, 0, 0), node_radius: float = _USUAL.node_radius,
                 cell_size: float | None = None, agent: Agent | None = None, unwalkable: Names | None = None,
                 ground: Names = (), edge_wall: bool = False, planar: bool = False, sparse: bool = False) -> None:
        """An empty world of `size`, along x and z, from the corner `origin`.

        node_radius: without an agent, a cell is blocked if a sphere of this radius on it touches an obstacle.
        cell_size: by default twice that.
        agent: the body that the world's own searches are for.
        unwalkable: the layers that block; by default all.
        ground: the layers that can be stood on. Without any, the world is flat.
        edge_wall: agents keep their radius from the world's edge.
        planar: points come back as (x, z), and not as (x, y, z).
        sparse: it keeps polygons and no cells, so it may be kilometres across.
        """
        layers = Layers()
        desc = defaults("ng_world_desc", origin=level_vec(origin, "origin"), node_radius=node_radius,
                        unwalkable=layers.mask(unwalkable), ground=layers.mask(ground))
        desc.size_x, desc.size_z = pair(size, "size")
        desc.flags = (_c.NG_WORLD_EDGE_WALL if edge_wall else 0) | (_c.NG_WORLD_SPARSE if sparse else 0)
        if cell_size is not None:
            desc.cell_size = cell_size
        self._open(desc, layers, agent, planar, "z_up")

    def _open(self, desc: Any, layers: Layers, agent: Agent | None, is_planar: bool, view: View) -> None:
        owner = Owner()
        world = owner.add(_c.ng_world_destroy, create(_c.ng_world_create, ctypes.byref(desc)))
        home = Home(world, owner, Space.of(world, is_planar, view), layers)
        grid = _c.ng_world_grid(world) if agent is None else self._map(home, agent)
        if not grid:
            raise MemoryError("out of memory")
        self._move_in(home, grid)

    @staticmethod
    def _map(home: Home, agent: Agent) -> Address:
        native = expect(agent, Agent)._native(home.layers)
        return create(_c.ng_grid_create, home.world, ctypes.byref(native))

    @classmethod
    def _over_array(cls, shape: tuple[int, ...], cell_size: float, origin: Point, agent: Agent | None,
                    ground: Names) -> "World":
        layers = Layers()
        desc = defaults("ng_world_desc", origin=level_vec(origin, "origin"), node_radius=cell_size / 2,
                        cell_size=cell_size, size_x=shape[0] * cell_size, size_z=shape[1] * cell_size,
                        ground=layers.mask(ground))
        made = cls.__new__(cls)
        made._open(desc, layers, agent, is_planar=not ground, view="x_down")
        return made

    @classmethod
    def from_array(cls, blocked: ArrayLike | None = None, costs: ArrayLike | None = None, *, cell_size: float = 1.0,
                   origin: Point | None = None, agent: Agent | None = None) -> "World":
        """A planar world with a cell for each item. Any of `blocked` that is not zero is blocked.

        The first axis is x and the second z. Unless `origin` moves the corner, the point (i, k) times `cell_size` is
        the centre of `blocked[i, k]`, so points and indices have the same order. `costs` are factors from 0.1 to 1000.
        In either array, an item that is infinite, NaN or masked is blocked.
        """
        side = _length(cell_size, "cell_size")
        factors = None if costs is None else table_with_gaps(costs, "costs")
        if blocked is None and factors is None:
            raise TypeError("give blocked, costs or both")
        if blocked is None:
            blocked = np.zeros_like(factors, np.bool_)
        is_blocked = table_with_gaps(blocked, "blocked") != 0
        corner = (-side / 2, -side / 2) if origin is None else origin
        made = cls._over_array(is_blocked.shape, side, corner, agent, ())
        with made.batch():
            if factors is not None:
                if factors.shape != is_blocked.shape:
                    raise ArgumentError(f"costs has the shape {factors.shape}, and blocked has {is_blocked.shape}")
                is_blocked |= np.isnan(factors) | (factors == np.inf)
                is_factor = (factors >= _c.NG_MIN_COST) & (factors <= _c.NG_MAX_COST)
                made.write_costs(np.where(is_blocked & ~is_factor, 1, factors))
            made.write_blocked(is_blocked)
        return made

    @classmethod
    def from_heights(cls, heights: ArrayLike, *, spacing: float = 1.0, cell_size: float | None = None,
                     agent: Agent | None = None) -> "World":
        """A world whose layer "ground" is a terrain, `heights[i, k]` high at (i, k) times `spacing`.

        By default each item is the centre of a cell, as in from_array, and the body is as wide as a cell.
        """
        samples = table(heights, "heights")
        if not np.isfinite(samples).all():
            raise ArgumentError("heights must be finite; fill the gaps, and block them with write_blocked")
        step = _length(spacing, "spacing")
        side = step if cell_size is None else _length(cell_size, "cell_size")
        shape = tuple(round(count * step / side) for count in samples.shape)
        made = cls._over_array(shape, side, (-step / 2, -step / 2), agent, "ground")
        # The terrain goes on beyond the world, or its edge would be a ledge.
        border = math.ceil((side + (agent.radius if agent else side)) / step) + 1
        size_x, size_z = ((count - 1) * step for count in samples.shape)
        scale = (size_x + 2 * border * step, 1, size_z + 2 * border * step)
        mesh = Mesh.from_heights(np.pad(samples, border, "edge"))
        made.add(Model(mesh, (size_x / 2, 0, size_z / 2), scale, layer="ground"))
        return made

    @classmethod
    def from_baked(cls, baked: bytes, *, loaded: bool = True) -> "World":
        """The world that `bake` wrote. With loaded=False it has no tiles until stream_tiles brings them."""
        options = defaults("ng_open_options", flags=0 if loaded else _c.NG_OPEN_UNLOADED)
        offset, size = ctypes.c_size_t(), ctypes.c_size_t()
        call(_c.ng_baked_notes, expect(baked, bytes), len(baked), ctypes.byref(offset), ctypes.byref(size))
        notes = baked[offset.value:offset.value + size.value]
        if not notes.startswith(_NOTES):
            raise FormatError("World.bake did not write these bytes; open a baked scene with navgrid.load")
        kept = json.loads(notes.removeprefix(_NOTES))
        owner = Owner()
        world = owner.add(_c.ng_world_destroy, create(_c.ng_world_open, baked, len(baked), ctypes.byref(options)))
        made = cls.__new__(cls)
        home = Home(world, owner, Space.of(world, kept["is_planar"], kept["view"]), Layers(kept["layers"]))
        made._move_in(home, grids_of(world)[kept["grid"]])
        return made

    def bake(self) -> bytes:
        """A sparse world with its grids and their loaded tiles, as bytes that every later release opens."""
        home = self._home
        with self._editing():
            kept = {"layers": list(home.layers.names), "is_planar": home.space.is_planar, "view": home.space.view,
                    "grid": grids_of(home.world).index(self._address)}
            notes = _NOTES + json.dumps(kept).encode()
            return written(_c.ng_world_bake, home.world, notes, len(notes))

    @property
    def grids(self) -> list[Grid]:
        """All of its grids, in the order of their making."""
        with self._editing():
            return [self if grid == self._address else Grid._at(self._home, grid)
                    for grid in grids_of(self._home.world)]

    def defer_builds(self, defers: bool = True) -> None:
        """Edits of a sparse world then leave their tiles stale, and searches use the old ones until `build`."""
        with self._editing():
            call(_c.ng_world_defer_builds, self._home.world, int(defers))

    def build(self, *, threads: int | None = None) -> None:
        """Builds the stale tiles, by default on all processors. Other threads may search and edit meanwhile."""
        build_stale_tiles(self._living_home(), threads)

    def add_agent(self, agent: Agent) -> Grid:
        """A grid for another body. It follows every edit, and lasts as long as the world, so make one for each size."""
        with self._editing():
            return Grid._at(self._home, self._map(self._home, agent))

    def _native(self, item: Union[Obstacle, Link]) -> Any:
        if not isinstance(item, Link):
            return ctypes.byref(expect(item, Obstacle)._native(self._home.layers, self._space))
        made = defaults("ng_link", layer=self._home.layers.number(item.layer),
                        user_data=whole(item.user_data, "user_data"))
        made.from_ = self._space.position(item.start, "start")
        made.to = self._space.position(item.end, "end")
        made.flags = _c.NG_LINK_ONE_WAY if item.one_way else 0
        if item.cost is not None:
            made.cost = item.cost
        return ctypes.byref(made)

    def add(self, item: Union[Obstacle, Link]) -> int:
        """Adds an obstacle or a link, and returns its id."""
        made = ctypes.c_uint64()
        function = _c.ng_world_add_link if isinstance(item, Link) else _c.ng_world_add
        with self._editing():
            call(function, self._home.world, self._native(item), ctypes.byref(made))
        return made.value

    def update(self, id: int, item: Union[Obstacle, Link]) -> None:
        """Puts this in the place of the obstacle or link with that id."""
        function = _c.ng_world_update_link if isinstance(item, Link) else _c.ng_world_update
        with self._editing():
            call(function, self._home.world, whole(id, "id"), self._native(item))

    def move(self, id: int, position: Point) -> None:
        """Gives an obstacle another position."""
        with self._editing():
            call(_c.ng_world_move, self._home.world, whole(id, "id"), self._space.position(position, "position"))

    def remove(self, id: int) -> None:
        """Removes an obstacle or a link."""
        link = _c.ng_link()
        with self._editing():
            world = self._home.world
            status = _c.ng_world_get_link(world, whole(id, "id"), ctypes.byref(link), ctypes.sizeof(link), None)
            call(_c.ng_world_remove_link if status == _c.NG_OK else _c.ng_world_remove, world, id)

    @property
    def obstacles(self) -> dict[int, Shape]:
        """A copy of each, by id. Their rotations are quaternions."""
        world = self._home.world
        with self._reading():
            return {id: obstacle_of(ask(_c.ng_world_get_obstacle, _c.ng_obstacle, world, id), self._home.layers)
                    for id in _ids(_c.ng_world_next_obstacle, world)}

    def _link(self, id: int) -> Link:
        link = ask(_c.ng_world_get_link, _c.ng_link, self._home.world, id)
        return Link(self._space.vector_out(link.from_), self._space.vector_out(link.to),
                    cost=None if link.cost == _c.NG_LINK_COST_AUTO else link.cost,
                    one_way=bool(link.flags & _c.NG_LINK_ONE_WAY), layer=self._home.layers.name(link.layer),
                    user_data=link.user_data)

    @property
    def links(self) -> dict[int, Link]:
        """A copy of each, by id."""
        with self._reading():
            return {id: self._link(id) for id in _ids(_c.ng_world_next_link, self._home.world)}

    def _transfer(self, function: Any, rows: NDArray[Any], at: tuple[int, int]) -> None:
        with self._editing():
            call(function, self._home.world, _rect_under(rows, at), address_of(rows))

    def _written_walkable(self, rows: NDArray[Any], at: tuple[int, int]) -> Bools:
        """Of the cells that `rows` would cover. It refuses any that are outside."""
        walkable = np.empty(rows.shape, np.bool_)
        self._transfer(_c.ng_world_read_walkable, walkable, at)
        return walkable

    def _walls_under(self, rows: NDArray[Any], at: tuple[int, int]) -> Bools:
        """A view of the file's walls, in the shape of `rows` unless that reaches outside."""
        cells = _rect_under(rows, at)
        walls = np.frombuffer(self._home.walls, np.bool_).reshape(-1, self.shape[0])
        return walls[cells.k:cells.k + cells.depth, cells.i:cells.i + cells.width]

    def block(self, mask: ArrayLike, at: tuple[int, int] = (0, 0)) -> None:
        """Blocks the cells where `mask` is not zero, from the index `at`, and leaves the others as they are."""
        is_free = _free_rows(mask, "mask")
        with self._editing():
            is_free &= self._written_walkable(is_free, at)
            self._transfer(_c.ng_world_write_walkable, is_free, at)

    def write_blocked(self, blocked: ArrayLike, at: tuple[int, int] = (0, 0), *, erase_walls: bool = False) -> None:
        """Blocks or frees a rectangle of cells, from the index `at`. To free none, use `block`.

        It replaces what from_array and earlier writes gave. Obstacles still block the cells that it frees, and so do
        the walls of a loaded map or of a scene's paint, unless `erase_walls` removes those for good.
        """
        is_free = _free_rows(blocked, "blocked")
        with self._editing():
            walls = self._walls_under(is_free, at)
            has_walls = walls.shape == is_free.shape
            if has_walls and not erase_walls:
                is_free &= ~walls
            self._transfer(_c.ng_world_write_walkable, is_free, at)
            if has_walls and erase_walls:
                walls &= ~is_free

    def write_costs(self, costs: ArrayLike, at: tuple[int, int] = (0, 0)) -> None:
        """Replaces the cost factors, from 0.1 to 1000, of a rectangle of cells, from the index `at`."""
        self._transfer(_c.ng_world_write_costs, in_library_order(table(costs, "costs"), np.float32), at)

    def batch(self) -> ContextManager[None]:
        """Maps the edits inside its `with` together at the end, which is faster.

        Meanwhile other threads wait, and a search on this one raises StateError.
        """
        return Scope(self._batch())

    def _batch(self) -> Generator[None, None, None]:
        with self._editing():
            world, error = self._home.world, _c.ng_error()
            error_address = ctypes.addressof(error)
            # Neither goes through Python code, in which Ctrl+C could part one from the other.
            try:
                _c.ng_world_begin_batch(world, None)
                yield
            finally:
                if _c.ng_world_end_batch(world, error_address):
                    raise exception_of(error)

    def first_hit(self, start: Point, end: Point, *, layers: Names | None = None) -> Hit | None:
        """The first surface that a straight line between two points (x, y, z) meets, among some layers or all."""
        with self._editing():
            hit = ask(_c.ng_world_cast_ray, _c.ng_hit, self._home.world, triple(start, "start"), triple(end, "end"),
                      self._home.layers.mask(layers))
        return Hit(hit.obstacle, tuple_of(hit.point), tuple_of(hit.normal)) if hit.obstacle else None
