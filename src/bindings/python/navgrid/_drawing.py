"""Pictures for notebooks, and lines for a program's own drawing. The library makes both."""

import pathlib
import tempfile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _c
from ._arrays import DEBUG_LINE, Floats, copy_list, vectors
from ._calls import call, create, words
from ._space import Space
from .mesh import c_string

_LINE_KINDS = np.array(words("NG_LINE_"))


class Lines(NamedTuple):
    """A row for each line. Its kind is "border", "cost_border", "link", "drop", "route", "body" or "velocity"."""

    starts: Floats
    ends: Floats
    kinds: NDArray[np.str_]


def lines_of(space: Space, function: Any, *arguments: Any) -> Lines:
    found = copy_list(function, DEBUG_LINE, *arguments)
    starts, ends = (space.rows_out(vectors(found[end])) for end in ("from_", "to"))
    return Lines(starts, ends, _LINE_KINDS[found["kind"]])


def png_of(space: Space, function: Any, *arguments: Any) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        file = pathlib.Path(folder, "picture.png")
        output = create(_c.ng_output_open, c_string(file))
        try:
            call(function, *arguments, getattr(_c, "NG_VIEW_" + space.view.upper()), output)
        except BaseException:
            _c.ng_output_discard(output)
            raise
        call(_c.ng_output_commit, output)
        return file.read_bytes()
