"""Pictures from above, for notebooks: SVG, with the cells as an image inside it."""

import base64
import pathlib
import tempfile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _c
from ._arrays import Floats, address_of, on_top, read_cells, read_floors
from ._calls import Address, call, create
from ._space import Space
from .mesh import c_string

PIXELS = 512
BLOCKED = (52, 59, 72)
COSTS = [(140, 214, 206), (246, 244, 239), (166, 118, 58)]
HEIGHTS = [(150, 166, 158), (246, 244, 239)]
HEAT = [(255, 243, 168), (143, 214, 160), (58, 166, 185), (53, 99, 176), (74, 44, 133)]


def _png(rgb: NDArray[np.uint8]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        file = pathlib.Path(folder, "cells.png")
        output = create(_c.ng_output_open, c_string(file))
        try:
            call(_c.ng_export_image, address_of(rgb), rgb.shape[1], rgb.shape[0], output)
        except BaseException:
            _c.ng_output_discard(output)
            raise
        call(_c.ng_output_commit, output)
        return file.read_bytes()


def _shrunk(shares: Floats) -> Floats:
    """A thin wall must not fall between the samples."""
    step = -(-max(shares.shape) // (2 * PIXELS))
    for axis in range(2):
        shares = np.maximum.reduceat(shares, np.arange(0, shares.shape[axis], step), axis=axis)
    return shares


def as_shares(values: Floats) -> Floats:
    """From 0 for the least to 1 for the greatest. NaN stays."""
    known = values[np.isfinite(values)]
    return np.asarray((values - known.min()) / (np.ptp(known) or 1)) if known.size else values


def _marks(space: Space, points: Floats) -> str:
    cells = (points[:, ::2] - space.origin[::2]) / space.cell_size
    places = {"x_down": cells[:, ::-1], "z_down": cells, "z_up": cells * (1, -1) + (0, space.shape[1])}[space.view]
    width = max(space.shape) / PIXELS * 3
    corners = " ".join(f"{x:.7g},{y:.7g}" for x, y in places)
    marks = f'<polyline points="{corners}" fill="none" stroke="#0072b2" stroke-width="{width:.4g}"/>'
    for (x, y), colour in zip(places[[0, -1]], ("#009e73", "#d55e00")):
        marks += f'<circle cx="{x:.7g}" cy="{y:.7g}" r="{2 * width:.4g}" fill="{colour}"/>'
    return marks


def draw(space: Space, shares: Floats, ramp: Any, points: Floats | None = None) -> str:
    """`shares` run from 0 to 1 along the ramp of colours, and are NaN where a cell is blocked."""
    shown = {"x_down": shares, "z_down": shares.T, "z_up": shares.T[::-1]}[space.view]
    down, across = shown.shape
    shown = _shrunk(shown)
    stops = np.linspace(0, 1, len(ramp))
    colours = np.stack([np.interp(shown, stops, channel) for channel in zip(*ramp)], axis=-1)
    colours[np.isnan(shown)] = BLOCKED
    image = base64.b64encode(_png(np.ascontiguousarray(colours, np.uint8))).decode()
    scale = PIXELS / max(across, down)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {across} {down}"'
        f' width="{across * scale:.0f}" height="{down * scale:.0f}">'
        f'<image width="{across}" height="{down}" preserveAspectRatio="none"'
        f' image-rendering="{"pixelated" if scale >= 1 else "auto"}" href="data:image/png;base64,{image}"/>'
        f'{_marks(space, points) if points is not None and len(points) else ""}</svg>'
    )


def top_heights(grid: Address, space: Space) -> Floats:
    floors = read_floors(grid, space.shape)
    floors = floors[floors["flags"] & _c.NG_FLOOR_WALKABLE != 0]
    return on_top(floors, floors["height"], space.shape)


def draw_grid(grid: Address, space: Space, points: Floats | None = None) -> str:
    """Heights on ground, and costs on a flat world."""
    if space.has_ground:
        return draw(space, as_shares(top_heights(grid, space)), HEIGHTS, points)
    orders = np.log(read_cells(_c.ng_grid_read_costs, grid, space.shape, np.float32))
    shares = 0.5 + 0.5 * orders / max(np.abs(orders).max(), 1)
    walkable = read_cells(_c.ng_grid_read_walkable, grid, space.shape, np.bool_)
    return draw(space, np.where(walkable, shares, np.nan), COSTS, points)
