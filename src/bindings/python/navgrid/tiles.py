"""The tiles of a sparse world: building them, and loading and dropping them."""

import concurrent.futures
import functools
import math
import os
from typing import Any, NamedTuple

from . import _c
from ._calls import call, create, info
from ._home import Home, Part
from ._space import Point, level_vec
from .options import whole

# This bounds the copies of what they are built from.
_TILES_AT_ONCE = 1024


class TileCounts(NamedTuple):
    """`stale` tiles wait for World.build."""

    total: int
    loaded: int
    stale: int


def _build_some(home: Home, pool: concurrent.futures.Executor) -> int:
    with home.gate.editing():
        build = create(_c.ng_build_begin, home.world, _TILES_AT_ONCE)
    count: int = _c.ng_build_job_count(build)
    try:
        list(pool.map(functools.partial(_c.ng_build_run_job, build), range(count)))
    except BaseException:
        pool.shutdown(cancel_futures=True)
        with home.gate.editing():
            _c.ng_build_discard(build)
        raise
    with home.gate.editing():
        call(_c.ng_build_commit, build)
    return count


def build_stale_tiles(home: Home, threads: int | None) -> None:
    workers = (os.cpu_count() or 1) if threads is None else whole(threads, "threads", 1, 1024)
    with concurrent.futures.ThreadPoolExecutor(workers) as pool:
        while _build_some(home, pool) == _TILES_AT_ONCE:
            pass


class Tiles(Part):
    """The part of a Grid that streams. `low` and `high` are two corners, and stand for every tile between them."""

    def _cells_between(self, low: Point, high: Point) -> Any:
        space = self._space
        corners = [level_vec(low, "low"), level_vec(high, "high")]
        spans = [sorted(math.floor(min(max((getattr(corner, axis) - origin) / space.cell_size, -1), side))
                        for corner in corners)
                 for axis, origin, side in zip("xz", space.origin[::2], space.shape)]
        return _c.ng_rect(*(first for first, _ in spans), *(last - first + 1 for first, last in spans))

    @property
    def tiles(self) -> TileCounts:
        """All are 0 unless the world is sparse."""
        with self._reading():
            facts = info(_c.ng_grid_get_tiles_info, _c.ng_tiles_info, self._address)
        return TileCounts(facts.total, facts.loaded, facts.stale)

    def _load(self, function: Any, low: Point, high: Point, baked: bytes | None) -> None:
        if not isinstance(baked, bytes | None):
            raise TypeError(f"expected bytes, not {type(baked).__name__}")
        with self._editing():
            call(function, self._address, self._cells_between(low, high), baked, len(baked or b""))

    def load_tiles(self, low: Point, high: Point, baked: bytes | None = None) -> None:
        """Loads those that are not loaded, from the bytes of a baked world. Without any, it builds them."""
        self._load(_c.ng_grid_load_tiles, low, high, baked)

    def stream_tiles(self, low: Point, high: Point, baked: bytes | None = None) -> None:
        """The same, and drops all the others."""
        self._load(_c.ng_grid_stream_tiles, low, high, baked)

    def drop_tiles(self, low: Point, high: Point) -> None:
        """Frees their polygons. The world keeps its shapes there."""
        with self._editing():
            call(_c.ng_grid_drop_tiles, self._address, self._cells_between(low, high))
