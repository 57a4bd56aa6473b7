"""The keywords that say how to search."""

import ctypes
import functools
import itertools
import operator
from typing import Any, Literal, Mapping, TypedDict

from . import _c
from ._calls import defaults
from .errors import ArgumentError

Algorithm = Literal["auto", "astar", "dijkstra", "greedy", "jps", "dstar"]
Heuristic = Literal["octile", "euclidean", "manhattan"]
Diagonals = Literal["strict", "loose", "always", "none"]
Smooth = Literal["none", "corners", "line", "curve"]


class Options(TypedDict, total=False):
    """The keywords of find_path and its kin. They are a scene file's `search` keys.

    smooth: "none" gives every cell's centre, "corners" only the turns, "line" a taut line, "curve" a rounded one.
    diagonals: how many of the two cells beside a diagonal step must be walkable: both ("strict", the default), one
        ("loose") or neither ("always"). "none" forbids such steps.
    algorithm, heuristic: the defaults are exact, and the fastest.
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


_KEYS = itertools.takewhile(bool, map(_c.ng_search_key_name, itertools.count()))
_VALUES: dict[str, str] = {key.decode(): _c.ng_search_key_values(n).decode() for n, key in enumerate(_KEYS)}
_WORDS = {key: values.split("|") for key, values in _VALUES.items() if "|" in values}
_FLAGS = {key: getattr(_c, "NG_OPTION_" + key.upper()) for key, values in _VALUES.items() if not values}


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
def native_options(**options: Any) -> Any:
    """A pointer that keeps its struct alive."""
    made = defaults("ng_options")
    for key, value in options.items():
        if key not in _VALUES:
            raise TypeError(f"{key!r} is no option; they are {', '.join(_VALUES)}")
        if key in _FLAGS:
            made.flags |= _FLAGS[key] if value else 0
        elif key in _WORDS:
            setattr(made, key, choice(key, value))
        else:
            setattr(made, key, whole(value, key) if key == "max_expansions" else value)
    return ctypes.byref(made)


def options_of(native: Any) -> Mapping[str, Any]:
    """Those that are not the defaults."""
    usual = defaults("ng_options")
    found: dict[str, Any] = {key: True for key, bit in _FLAGS.items() if native.flags & bit}
    for key in _VALUES:
        if key not in _FLAGS and (value := getattr(native, key)) != getattr(usual, key):
            found[key] = _WORDS[key][value] if key in _WORDS else value
    return found
