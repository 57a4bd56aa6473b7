"""The keywords that say how to search."""

import ctypes
import functools
import itertools
import operator
from typing import Any, Literal, Mapping, TypedDict

from . import _c
from ._calls import defaults
from ._layers import Layers, Names
from .errors import ArgumentError

Algorithm = Literal["auto", "astar", "dijkstra", "greedy", "jps", "dstar", "navmesh"]
Heuristic = Literal["octile", "euclidean", "manhattan"]
Diagonals = Literal["strict", "loose", "always", "none"]
Smooth = Literal["none", "corners", "line", "curve"]


class Options(TypedDict, total=False):
    """The keywords of find_path and its kin. They are a scene file's `search` keys.

    smooth: "none" gives every cell's centre, "corners" only the turns, "line" a taut line, "curve" a rounded one.
    diagonals: how many of the two cells beside a diagonal step must be walkable: both ("strict", the default), one
        ("loose") or neither ("always"). "none" forbids such steps.
    algorithm, heuristic: the defaults are exact. For an agent, "navmesh" is faster, and gives a nearly shortest line.
    avoid: layers whose cost areas the path does not enter.
    costs: for some layers, the factor that their cost areas have for this path, in place of the agent's.
    drape: False leaves out the points that only follow the ground. This and the two above imply "navmesh".
    weight: 1 to 100. The search is quicker, and its path may cost that many times the least.
    snap: how far a blocked or outside end may move to a walkable cell.
    partial: head for the nearest cell to a goal that cannot be reached.
    within: end at the cheapest cell that is this near to the goal.
    spacing: the most distance between two points.
    max_expansions: give up after so many cells.
    classic: match the widely taught Unity script node for node.
    """

    smooth: Smooth
    diagonals: Diagonals
    algorithm: Algorithm
    heuristic: Heuristic
    weight: float
    snap: float
    partial: bool
    within: float
    spacing: float
    max_expansions: int
    classic: bool
    avoid: Names
    costs: Mapping[str, float]
    drape: bool


_KEYS = itertools.takewhile(bool, map(_c.ng_search_key_name, itertools.count()))
_VALUES: dict[str, str] = {key.decode(): _c.ng_search_key_values(n).decode() for n, key in enumerate(_KEYS)}
_WORDS = {key: values.split("|") for key, values in _VALUES.items() if "|" in values}
# For each switch, its flag and the value that sets it.
_FLAGS = {key: (getattr(_c, "NG_OPTION_" + key.upper()), True) for key in ("classic", "partial")}
_FLAGS["drape"] = _c.NG_OPTION_NO_DRAPE, False


def choice(key: str, word: str) -> int:
    if word not in _WORDS[key]:
        raise ArgumentError(f"{key} must be one of {', '.join(_WORDS[key])}, not {word!r}")
    return _WORDS[key].index(word)


def whole(value: Any, name: str, low: int = 0, high: int = 2**64 - 1) -> int:
    """ctypes would drop the bits that do not fit."""
    if not low <= operator.index(value) <= high:
        raise ArgumentError(f"{name} must be from {low} to {high}, not {value}")
    return operator.index(value)


@functools.lru_cache(maxsize=256)
def _struct_of(**options: Any) -> Any:
    made = defaults("ng_options")
    for key, value in options.items():
        if key not in _VALUES:
            raise TypeError(f"{key!r} is no option; they are {', '.join(_VALUES)}")
        if key in _FLAGS:
            made.flags |= _FLAGS[key][0] if bool(value) == _FLAGS[key][1] else 0
        elif key in _WORDS:
            setattr(made, key, choice(key, value))
        elif key == "costs":
            for layer, factor in value:
                made.costs[layer] = factor
        else:
            setattr(made, key, whole(value, key) if key == "max_expansions" else value)
    return ctypes.byref(made)


def native_options(layers: Layers, options: Mapping[str, Any]) -> Any:
    """A pointer that keeps its struct alive."""
    if "avoid" not in options and "costs" not in options:
        return _struct_of(**options)
    avoided, costs = options.get("avoid") or (), options.get("costs") or {}
    if not isinstance(costs, Mapping):
        raise TypeError(f"costs must map layers to factors, not be {costs!r}")
    mask = sum({1 << layers.expected(name) for name in ([avoided] if isinstance(avoided, str) else avoided)})
    factors = tuple((layers.expected(name), factor) for name, factor in costs.items())
    return _struct_of(**{**options, "avoid": mask, "costs": factors})


def options_of(native: Any, layers: Layers) -> Mapping[str, Any]:
    """Those that are not the defaults."""
    usual = defaults("ng_options")
    found: dict[str, Any] = {key: value for key, (bit, value) in _FLAGS.items() if native.flags & bit}
    for key in _VALUES:
        if key not in (*_FLAGS, "avoid", "costs") and (value := getattr(native, key)) != getattr(usual, key):
            found[key] = _WORDS[key][value] if key in _WORDS else value
    filters = {"avoid": [name for n, name in enumerate(layers.names) if native.avoid >> n & 1],
               "costs": layers.factors(native.costs)}
    return found | {key: value for key, value in filters.items() if value}
