"""Layers, which have names here and numbers in the library."""

from typing import Iterable, Union

from . import _c
from .errors import LimitError

Names = Union[str, Iterable[str]]


class Layers:
    """A name gets its number when it is first used, which must be inside the world's gate."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = list(names)

    def number(self, name: str) -> int:
        if not isinstance(name, str):
            raise TypeError(f"a layer is a name, not {name!r}")
        if name not in self.names:
            if len(self.names) == _c.NG_MAX_LAYERS:
                raise LimitError(f"the limit is {_c.NG_MAX_LAYERS} layers, so there is no room for {name!r}")
            self.names.append(name)
        return self.names.index(name)

    def name(self, number: int) -> str:
        return self.names[number] if number < len(self.names) else "default"

    def mask(self, names: Names | None) -> int:
        """None is every layer."""
        if names is None:
            return int(_c.NG_ALL_LAYERS)
        return sum({1 << self.number(name) for name in ([names] if isinstance(names, str) else names)})

    def named(self, mask: int) -> list[str] | None:
        return None if mask == _c.NG_ALL_LAYERS else [name for n, name in enumerate(self.names) if mask >> n & 1]
