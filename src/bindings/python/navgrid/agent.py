"""The size and the abilities of a body."""

import dataclasses
from typing import Any, Mapping

from . import _c
from ._calls import defaults
from ._layers import Layers, Names

_USUAL = defaults("ng_agent")
_NUMBERS = ("radius", "height", "margin", "max_slope", "slope_cost", "drop")


@dataclasses.dataclass(frozen=True)
class Agent:
    """An upright cylinder, which keeps its radius from every wall.

    step: anything lower is stepped over. By default 0.05 or, on ground, a fifth of its height.
    margin: more distance to keep from walls where there is room.
    max_slope: the steepest ground that it walks, in degrees.
    slope_cost: the cost factor at that slope.
    drop: it steps off ledges up to this high.
    unwalkable: the layers that block it, in place of the world's.
    links: the layers whose links it takes; by default all.
    costs: for some layers, the factor that their cost areas have for it.
    """

    radius: float
    height: float = _USUAL.height
    _: dataclasses.KW_ONLY
    step: float | None = None
    margin: float = _USUAL.margin
    max_slope: float = _USUAL.max_slope
    slope_cost: float = _USUAL.slope_cost
    drop: float = _USUAL.drop
    unwalkable: Names | None = dataclasses.field(default=None, hash=False)
    links: Names | None = dataclasses.field(default=None, hash=False)
    costs: Mapping[str, float] = dataclasses.field(default_factory=dict, hash=False)

    def _native(self, layers: Layers) -> Any:
        made = defaults("ng_agent", unwalkable=layers.mask(self.unwalkable), links=layers.mask(self.links))
        for name in _NUMBERS:
            setattr(made, name, getattr(self, name))
        if self.step is not None:
            made.step = self.step
        if self.unwalkable is not None:
            made.flags = _c.NG_AGENT_OWN_LAYERS
        for layer, factor in self.costs.items():
            made.costs[layers.number(layer)] = factor
        return made


def agent_of(native: Any, layers: Layers) -> Agent:
    return Agent(**{name: getattr(native, name) for name in _NUMBERS}, step=native.step,
                 unwalkable=layers.named(native.unwalkable) if native.flags & _c.NG_AGENT_OWN_LAYERS else None,
                 links=layers.named(native.links),
                 costs=layers.factors(native.costs))
