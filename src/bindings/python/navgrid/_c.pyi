"""The C API through ctypes. The build writes this module from the headers."""

from typing import Any


def __getattr__(name: str) -> Any: ...
