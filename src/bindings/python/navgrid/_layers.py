"""Layers, which have names here and numbers in the library."""

import threading
import warnings
from typing import Iterable, Union

from . import _c
from .errors import LimitError

Names = Union[str, Iterable[str]]


class Layers:
    """A name gets its number when it is first used."""

    _naming = threading.Lock()

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = list(names)

    def number(self, name: str) -> int:
        if not isinstance(name, str):
            raise TypeError(f"a layer is a name, not {name!r}")
        with self._naming:
            if name not in self.names:
                if len(self.names) == _c.NG_MAX_LAYERS:
                    raise LimitError(f"the limit is {_c.NG_MAX_LAYERS} layers, so there is no room for {name!r}")
                self.names.append(name)
        return self.names.index(name)

    def expected(self, name: str) -> int:
        """A new name may be a slip of the pen, or a layer whose obstacles are yet to come."""
        if name in self.names:
            return self.names.index(name)
        number = self.number(name)
        warnings.warn(f"nothing is on the layer {name!r} yet; the world has {self.names[:number]}", stacklevel=5)
        return number

    def factors(self, costs: Iterable[float]) -> dict[str, float]:
        return {name: factor for name, factor in zip(self.names, costs) if factor}

    def name(self, number: int) -> str:
        return self.names[number] if number < len(self.names) else "default"

    def mask(self, names: Names | None) -> int:
        """None is every layer."""
        if names is None:
            return int(_c.NG_ALL_LAYERS)
        return sum({1 << self.number(name) for name in ([names] if isinstance(names, str) else names)})

    def named(self, mask: int) -> list[str] | None:
        return None if mask == _c.NG_ALL_LAYERS else [name for n, name in enumerate(self.names) if mask >> n & 1]
