"""A body that walks to a goal through a world that changes."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any, Literal, Mapping, NamedTuple, cast

import numpy as np

from . import _c
from ._arrays import EVENT, VEC3, Floats, copy_list, vectors
from ._calls import call, create, defaults, info
from ._drawing import Lines, lines_of
from ._home import Part, expect
from ._space import Point, Vector, level_vec
from .field import Field
from .grid import Grid
from .options import Options, native_options, options_of, whole
from .path import Outcome, outcome_name

if TYPE_CHECKING:
    from typing_extensions import Unpack

State = Literal["idle", "moving", "waiting", "arrived", "planning", "blocked"]
USUAL_WALKER = defaults("ng_walker_desc")


class Event(NamedTuple):
    """What has happened to a walker: "arrived", "waiting", "blocked", "replanned", "entered_link" or "left_link".

    link: the one that it has entered or left. None for a drop, and for the other kinds.
    """

    kind: str
    walker: Walker
    link: int | None


def event_of(native: Any, walker: Walker) -> Event:
    return Event(_c.ng_event_name(native["kind"]).decode(), walker, int(native["link"]) or None)


class Walker(Part):
    """It finds a new route when an edit cuts its own, and waits while there is none.

    Walkers keep out of each other's way only in a Crowd.
    """

    _KIND = "walker"

    def __init__(self, grid: Grid, position: Point, speed: float = USUAL_WALKER.speed, *,
                 acceleration: float = USUAL_WALKER.acceleration, turn_rate: float = USUAL_WALKER.turn_rate,
                 slowed_by_cost: bool = False, user_data: int = 0) -> None:
        """`speed` is in lengths a second and `turn_rate` in degrees a second. A cost factor may divide its speed."""
        self._grid = expect(grid, Grid)
        self._field: Field | None = None
        desc = defaults("ng_walker_desc", speed=speed, acceleration=acceleration, turn_rate=turn_rate,
                        flags=_c.NG_WALKER_SLOWED_BY_COST if slowed_by_cost else 0,
                        user_data=whole(user_data, "user_data"))
        with grid._editing():
            grid._home.bury()
            desc.position = grid._space.vec(position, grid._address)
            self._move_in(grid._home, create(_c.ng_walker_create, grid._address, ctypes.byref(desc)))

    def set_goal(self, goal: Point, **options: Unpack[Options]) -> None:
        """It plans at its next step. The goal may be set before every step."""
        with self._editing():
            place = self._space.vec(goal, self._grid._address)
            call(_c.ng_walker_set_goal, self._address, place, native_options(self._home.layers, options))
            self._field = None

    def chase(self, quarry: "Walker", **options: Unpack[Options]) -> None:
        """Heads for another walker, or as near to it as its own body can. Call it before every step."""
        with self._editing():
            address = expect(quarry, Walker)._address_in(self._home)
            call(_c.ng_walker_chase, self._address, address, native_options(self._home.layers, options))
            self._field = None

    def follow(self, field: Field, **options: Unpack[Options]) -> None:
        """Heads for the field's nearest goal, and never searches."""
        with self._editing():
            address = expect(field, Field)._address_in(self._home)
            try:
                call(_c.ng_walker_follow_field, self._address, address, native_options(self._home.layers, options))
                self._field = field
            except KeyboardInterrupt:
                # It may be following a field that it does not keep alive.
                self.stop()
                raise

    def stop(self) -> None:
        """Makes it idle where it stands."""
        with self._editing():
            _c.ng_walker_stop(self._address)
            self._field = None

    def step(self, seconds: float) -> None:
        """Moves it on. A member of a crowd is stepped by that."""
        with self._editing() as search:
            self._home.catch_up()
            call(_c.ng_walker_step, self._address, search, seconds)

    def push(self, offset: Point) -> None:
        """Slides it along the walls by (x, z). It keeps its route."""
        with self._editing():
            call(_c.ng_walker_push, self._address, level_vec(offset, "offset"))

    def report(self, position: Point) -> None:
        """For a member whose body the game moves: where that has got to since the last step. It keeps its route."""
        with self._editing():
            call(_c.ng_walker_report, self._address, self._space.vec(position, self._grid._address))

    def _desc(self) -> Any:
        with self._reading():
            return info(_c.ng_walker_get_desc, _c.ng_walker_desc, self._address)

    @property
    def speed(self) -> float:
        """In lengths a second. It can be set."""
        return float(self._desc().speed)

    @speed.setter
    def speed(self, speed: float) -> None:
        with self._editing():
            call(_c.ng_walker_set_speed, self._address, speed)

    @property
    def limits(self) -> tuple[float, float]:
        """Its acceleration and its turn rate. They can be set."""
        desc = self._desc()
        return desc.acceleration, desc.turn_rate

    @limits.setter
    def limits(self, limits: tuple[float, float]) -> None:
        with self._editing():
            call(_c.ng_walker_set_limits, self._address, *limits)

    @property
    def user_data(self) -> int:
        """A whole number of your own. It can be set."""
        return int(self._desc().user_data)

    @user_data.setter
    def user_data(self, user_data: int) -> None:
        with self._editing():
            _c.ng_walker_set_user_data(self._address, whole(user_data, "user_data"))

    @property
    def options(self) -> Mapping[str, Any]:
        """Those of its goal that are not the defaults, as it uses them."""
        with self._reading():
            return options_of(info(_c.ng_walker_get_options, _c.ng_options, self._address), self._home.layers)

    @property
    def position(self) -> Point:
        """Where it is. Setting it puts it elsewhere."""
        with self._reading():
            return self._space.vector_out(_c.ng_walker_position(self._address))

    @position.setter
    def position(self, point: Point) -> None:
        with self._editing():
            call(_c.ng_walker_set_position, self._address, self._space.vec(point, self._grid._address))

    def _info(self) -> Any:
        with self._reading():
            return info(_c.ng_walker_get_info, _c.ng_walker_info, self._address)

    @property
    def state(self) -> State:
        """It is "waiting" while it has no route, and "planning" until its crowd has had time to find one.

        It is "blocked" while other members keep it from its goal.
        """
        return cast(State, _c.ng_walker_state_name(self._info().state).decode())

    @property
    def outcome(self) -> Outcome:
        """Of its last search, which tells why it waits."""
        return outcome_name(self._info().outcome)

    @property
    def goal(self) -> Vector:
        """As it was last set."""
        return self._space.vector_out(self._info().goal)

    @property
    def velocity(self) -> Vector:
        """Over its last step."""
        return self._space.vector_out(self._info().velocity)

    @property
    def heading(self) -> float:
        """In degrees: 0 along +z, and 90 along +x."""
        return float(self._info().heading)

    @property
    def replans(self) -> int:
        """How many routes it has taken up after the first, since its goal was set."""
        return int(self._info().replans)

    @property
    def route(self) -> Floats:
        """The points that are still ahead."""
        with self._reading():
            return self._space.rows_out(vectors(copy_list(_c.ng_walker_copy_route, VEC3, self._address)))

    @property
    def events(self) -> list[Event]:
        """What happened in its last step, or its crowd's, in order."""
        with self._reading():
            return [event_of(each, self) for each in copy_list(_c.ng_walker_copy_events, EVENT, self._address)]

    def lines(self) -> Lines:
        """Its body, its velocity and its route, to draw."""
        with self._reading():
            return lines_of(self._space, _c.ng_walker_copy_lines, self._address)

    def __repr__(self) -> str:
        return f"<Walker {self.state} at {np.round(self.position, 3).tolist()}>"
