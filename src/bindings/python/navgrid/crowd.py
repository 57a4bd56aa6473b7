"""Walkers that keep out of each other's way."""

from __future__ import annotations

import ctypes
import operator
from typing import TYPE_CHECKING, Any, Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c
from ._arrays import EVENT, WALKER_INFO, Bools, Floats, address_of, copy_list, read_list, vectors
from ._calls import call, create, defaults, info
from ._drawing import Lines, lines_of
from ._home import Part, expect
from ._space import Point
from .errors import ArgumentError, StaleIdError
from .grid import Grid
from .options import Options, native_options, whole
from .walker import USUAL_WALKER, Event, Walker, event_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

_ALL_TEAMS = (1 << _c.NG_MAX_TEAMS) - 1


def _team(team: int) -> int:
    if not 0 <= operator.index(team) < _c.NG_MAX_TEAMS:
        raise ArgumentError(f"a team is a number from 0 to {_c.NG_MAX_TEAMS - 1}, not {team}")
    return int(team)


def _team_bits(teams: Iterable[int]) -> int:
    return sum({1 << _team(team) for team in teams})


class Crowd(Part):
    """Steps its walkers together. They queue at doors, and come to rest round a shared goal.

    Going through it gives its members in the order in which they were added, which its arrays have too.
    """

    _KIND = "crowd"

    def __init__(self, world: Grid, *, planning_budget: int | None = None) -> None:
        """`planning_budget` is about how many cells a step may search. With more, members set out sooner."""
        self._grid = expect(world, Grid)
        self._members: dict[int, Walker] = {}
        desc = defaults("ng_crowd_desc")
        if planning_budget is not None:
            desc.planning_budget = whole(planning_budget, "planning_budget")
        with world._editing():
            world._home.bury()
            self._move_in(world._home, create(_c.ng_crowd_create, world._home.world, ctypes.byref(desc)))

    def add(self, walker: Walker) -> None:
        """A walker can be in one crowd at a time."""
        member = ctypes.c_uint64()
        with self._editing():
            self._home.bury()
            call(_c.ng_crowd_add, self._address, expect(walker, Walker)._address_in(self._home), ctypes.byref(member))
            self._members[member.value] = walker

    def spawn(self, positions: ArrayLike, speed: float = USUAL_WALKER.speed, *,
              grid: Grid | None = None) -> list[Walker]:
        """Adds a new walker at each point, with the body of `grid` or of the crowd's world."""
        body = self._grid if grid is None else expect(grid, Grid)
        with self._editing():
            points = self._space.rows(positions, body._address_in(self._home))
            walkers = [Walker(body, point, speed) for point in points]
            for walker in walkers:
                self.add(walker)
        return walkers

    def _id(self, walker: Walker) -> int:
        member = int(_c.ng_walker_member(expect(walker, Walker)._address_in(self._home)))
        if self._members.get(member) is not walker:
            raise StaleIdError("the walker is not in this crowd")
        return member

    def remove(self, walker: Walker) -> None:
        """The walker lives on alone."""
        with self._editing():
            member = self._id(walker)
            call(_c.ng_crowd_remove, self._address, member)
            del self._members[member]

    def set_weight(self, walker: Walker, weight: float) -> None:
        """Where two meet, the lighter gives way more. The default is 1."""
        with self._editing():
            call(_c.ng_crowd_set_weight, self._address, self._id(walker), weight)

    def set_pinned(self, walker: Walker, is_pinned: bool = True) -> None:
        """The crowd does not move a pinned member. If `walker.report` does, the others see its velocity."""
        with self._editing():
            call(_c.ng_crowd_set_pinned, self._address, self._id(walker), bool(is_pinned))

    def set_holds_ground(self, walker: Walker, holds_ground: bool = True) -> None:
        """While it stands, the others walk round it. It steps aside only for one who cannot, and then returns."""
        with self._editing():
            call(_c.ng_crowd_set_holds_ground, self._address, self._id(walker), bool(holds_ground))

    def set_headway(self, walker: Walker, seconds: float) -> None:
        """It keeps the gap that it covers in that time behind the one ahead. People keep about 1 s."""
        with self._editing():
            call(_c.ng_crowd_set_headway, self._address, self._id(walker), seconds)

    def set_team(self, walker: Walker, team: int, ignored_teams: Iterable[int] = ()) -> None:
        """Teams are numbered from 0 to 31. It walks through the members of those that it ignores."""
        with self._editing():
            call(_c.ng_crowd_set_team, self._address, self._id(walker), _team(team), _team_bits(ignored_teams))

    def order(self, goal: Point, walkers: Iterable[Walker] | None = None, *, formation: bool = False,
              **options: Unpack[Options]) -> None:
        """Sends some members, or all, to one goal. They settle round it, or keep their formation."""
        with self._editing():
            group = list(self if walkers is None else walkers)
            ids = np.array([self._id(walker) for walker in group], np.uint64)
            body = group[0]._grid if group else self._grid
            place = self._space.vec(goal, body._address)
            call(_c.ng_crowd_order, self._address, _c.ng_members(address_of(ids), len(ids)), place,
                 native_options(self._home.layers, options), _c.NG_ORDER_KEEP_FORMATION if formation else 0)
            for walker in group:
                walker._field = None

    def step(self, seconds: float) -> None:
        """Moves every member on."""
        with self._editing():
            self._home.catch_up()
            call(_c.ng_crowd_step, self._address, seconds, None)

    def near(self, point: Point, distance: float, *, teams: Iterable[int] | None = None) -> list[Walker]:
        """The members whose bodies are within that distance of the point, of those teams or of all."""
        with self._reading():
            place = self._space.vec(point, self._grid._address)
            ids = read_list(_c.ng_crowd_find_near_in_teams, np.uint64, 64, self._address, place, distance,
                            _ALL_TEAMS if teams is None else _team_bits(teams))
            return [self._members[member] for member in ids.tolist()]

    @property
    def is_at_rest(self) -> bool:
        """Whether nobody walks, makes way, or waits for a route or a turn."""
        with self._reading():
            return not info(_c.ng_crowd_get_info, _c.ng_crowd_info, self._address).busy_count

    def _infos(self) -> NDArray[Any]:
        with self._reading():
            walkers = np.array([walker._address for walker in self._members.values()], np.uintp)
            infos = np.empty(len(walkers), WALKER_INFO)
            _c.ng_read_walkers(address_of(walkers), len(walkers), address_of(infos), WALKER_INFO.itemsize)
        return infos

    @property
    def positions(self) -> Floats:
        """A row for each member."""
        return self._space.rows_out(vectors(self._infos()["position"]))

    @property
    def velocities(self) -> Floats:
        """A row for each member, over the last step."""
        return self._space.rows_out(vectors(self._infos()["velocity"]))

    @property
    def arrived(self) -> Bools:
        """For each member, whether it has."""
        return np.array(self._infos()["state"] == _c.NG_WALKER_ARRIVED)

    @property
    def events(self) -> list[Event]:
        """What happened in its last step, member by member."""
        with self._reading():
            return [event_of(each, self._members[_c.ng_walker_member(int(each["walker"]))])
                    for each in copy_list(_c.ng_crowd_copy_events, EVENT, self._address)]

    def lines(self) -> Lines:
        """Those of every member."""
        with self._reading():
            return lines_of(self._space, _c.ng_crowd_copy_lines, self._address)

    def __iter__(self) -> Iterator[Walker]:
        return iter(list(self._members.values()))

    def __len__(self) -> int:
        return len(self._members)

    def __repr__(self) -> str:
        return f"<Crowd of {len(self)}>"
