"""Between NumPy's arrays, indexed [x, z], and the library's, which run along x first."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c
from ._calls import Address, call
from .errors import ArgumentError

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Bools = NDArray[np.bool_]

# Made once. If Ctrl+C falls while NumPy reads a ctypes struct, it makes an array of objects, which C must not fill.
DEBUG_LINE, EVENT, FIELD_SAMPLE, FLOOR, NAVMESH_TRIANGLE, PATH_LINK, REACHED, VEC3, WALKER_INFO = map(np.dtype, (
    _c.ng_debug_line, _c.ng_walker_event, _c.ng_field_sample, _c.ng_floor, _c.ng_navmesh_triangle, _c.ng_path_link,
    _c.ng_reached, _c.ng_vec3, _c.ng_walker_info))


def address_of(array: NDArray[Any]) -> Address:
    return array.ctypes.data


def numbers(values: ArrayLike, name: str) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray) and np.any(values.mask):
        raise ArgumentError(f"{name} has masked items")
    array = np.asarray(values)
    if array.dtype.kind == "O":
        array = array.astype(np.float64)
    if array.dtype.kind not in "biuf":
        raise ArgumentError(f"{name} must hold real numbers, not {array.dtype}")
    return array


def table(values: ArrayLike, name: str) -> NDArray[Any]:
    array = numbers(values, name)
    if array.ndim != 2:
        raise ArgumentError(f"{name} must have two axes, not the shape {array.shape}")
    return array


def table_with_gaps(values: ArrayLike, name: str) -> NDArray[Any]:
    """A masked item is NaN."""
    if not isinstance(values, np.ma.MaskedArray):
        return table(values, name)
    return np.where(values.mask, np.nan, table(values.data, name))


def in_library_order(array: NDArray[Any], dtype: type) -> NDArray[Any]:
    return np.ascontiguousarray(array.T, dtype)


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """For a copy, so that writing to it fails and does not merely change nothing."""
    array.flags.writeable = False
    return array


def read_cells(function: Any, source: Address, shape: tuple[int, int], dtype: Any, *options: int) -> NDArray[Any]:
    rows = np.empty(shape[::-1], dtype)
    call(function, source, _c.ng_rect(0, 0, *shape), *options, address_of(rows))
    return read_only(rows.T)


def copy_list(function: Any, dtype: Any, *arguments: Any) -> NDArray[Any]:
    """For a function that ends with an array and its capacity, and returns the count."""
    items = np.empty(function(*arguments, None, 0), dtype)
    function(*arguments, address_of(items), len(items))
    return items


def read_list(function: Any, dtype: Any, guess: int, *arguments: Any) -> NDArray[Any]:
    """For one that can fail, and writes the count."""
    count = ctypes.c_size_t(guess)
    while True:
        items = np.empty(count.value, dtype)
        call(function, *arguments, address_of(items), len(items), ctypes.byref(count))
        if count.value <= len(items):
            return items[: count.value]


def vectors(records: NDArray[Any]) -> Floats:
    return np.stack([records["x"], records["y"], records["z"]], axis=-1)
