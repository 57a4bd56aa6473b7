#!/usr/bin/env python3
"""Finds a path through ctypes. Usage: first_path.py [LIBRARY]"""

import sys
from contextlib import ExitStack
from ctypes import CDLL, Structure, byref, c_char, c_double, c_size_t, c_uint32, c_void_p, sizeof

Point = tuple[float, float, float]
NG_SMOOTH_LINE = 2


class Vec3(Structure):
    _fields_ = [("x", c_double), ("y", c_double), ("z", c_double)]


class Error(Structure):
    _fields_ = [("status", c_uint32), ("line", c_uint32), ("column", c_uint32), ("message", c_char * 1012)]


# A struct that starts with struct_size may stop after any multiple of 8 bytes. The fields left out keep their defaults.
class WorldDesc(Structure):
    _fields_ = [("struct_size", c_uint32), ("flags", c_uint32), ("origin", Vec3),
                ("size_x", c_double), ("size_z", c_double)]


class Obstacle(Structure):
    _fields_ = [("struct_size", c_uint32), ("shape", c_uint32), ("flags", c_uint32), ("layer", c_uint32),
                ("position", Vec3), ("rotation", c_double * 4), ("size", Vec3), ("radius", c_double)]


class Options(Structure):
    _fields_ = [(name, c_uint32) for name in ("struct_size", "flags", "algorithm", "heuristic", "diagonals", "smooth")]


def call(library: CDLL, name: str, *arguments: object) -> None:
    error = Error()
    if library[name](*arguments, byref(error)) != 0:
        raise ValueError(error.message.decode())


def find_path(library: CDLL, size: float, rocks: list[tuple[Point, float]], start: Point, goal: Point) -> list[Point]:
    """The taut line across a square world, round rocks given by centre and radius. Empty if there is no way."""
    library.ng_world_grid.restype = c_void_p
    library.ng_path_point_count.restype = c_size_t
    desc, sphere, options = WorldDesc(), Obstacle(), Options()
    library.ng_world_desc_init(byref(desc), c_size_t(sizeof(desc)))
    library.ng_obstacle_init(byref(sphere), c_size_t(sizeof(sphere)))
    library.ng_options_init(byref(options), c_size_t(sizeof(options)))
    desc.size_x = desc.size_z = size
    options.smooth = NG_SMOOTH_LINE

    world, search, path = c_void_p(), c_void_p(), c_void_p()
    with ExitStack() as cleanup:
        cleanup.callback(library.ng_world_destroy, world)
        cleanup.callback(library.ng_search_destroy, search)
        cleanup.callback(library.ng_path_destroy, path)
        call(library, "ng_world_create", byref(desc), byref(world))
        call(library, "ng_search_create", world, byref(search))
        call(library, "ng_path_create", world, byref(path))
        for center, radius in rocks:
            sphere.position, sphere.radius = Vec3(*center), radius
            call(library, "ng_world_add", world, byref(sphere), None)

        grid = c_void_p(library.ng_world_grid(world))
        call(library, "ng_find_path", search, grid, Vec3(*start), Vec3(*goal), byref(options), path)
        points = (Vec3 * library.ng_path_point_count(path))()
        library.ng_path_copy_points(path, points, c_size_t(len(points)))
    return [(point.x, point.y, point.z) for point in points]


if __name__ == "__main__":
    navgrid = CDLL(sys.argv[1] if len(sys.argv) > 1 else "libnavgrid.so.1")
    print(find_path(navgrid, 10, [((5, 0, 5), 1)], start=(0, 0, 5), goal=(9, 0, 5)))
