#!/usr/bin/python3
"""Times the Python package beside scikit-image's route_through_array, and what a call adds to the C one.

The package must be importable.
"""
import statistics
import time
import timeit

import numpy as np
from skimage.graph import route_through_array

import navgrid

SIDE = 1024
QUERIES = 12


def buildings(chance):
    blocked = np.zeros((SIDE, SIDE), bool)
    for x, z, width, depth in zip(*chance.integers(0, SIDE, (2, 400)), *chance.integers(8, 48, (2, 400))):
        blocked[x:x + width, z:z + depth] = True
    return blocked


def rooms(chance):
    blocked = np.zeros((SIDE, SIDE), bool)
    blocked[::32] = blocked[:, ::32] = True
    for x in range(0, SIDE, 32):
        for z in range(0, SIDE, 32):
            along_x, along_z = chance.integers(1, 29, 2)
            blocked[x, z + along_z:z + along_z + 3] = blocked[x + along_x:x + along_x + 3, z] = False
    return blocked


def scatter(chance):
    return chance.random((SIDE, SIDE)) < 0.2


def seconds(action):
    began = time.perf_counter()
    result = action()
    return time.perf_counter() - began, result


def compare(make_map):
    """Both find the same costs: scikit-image steps diagonally past any corner."""
    chance = np.random.default_rng(1)
    blocked = make_map(chance)
    factors = np.where(blocked, -1.0, 1.0)
    regions = navgrid.World.from_array(blocked).regions()
    free = np.argwhere(regions == np.bincount(regions[regions > 0]).argmax())
    corners = tuple(free[free.sum(axis=1).argmin()]), tuple(free[free.sum(axis=1).argmax()])
    pairs = [tuple(map(tuple, ends)) for ends in chance.choice(free, (QUERIES, 2))]

    theirs = min(seconds(lambda: route_through_array(factors, *corners))[0] for _ in range(3))
    ours = min(seconds(lambda: navgrid.World.from_array(blocked).find_path(*corners).points)[0] for _ in range(3))
    first = theirs / ours

    world = navgrid.World.from_array(blocked)
    their_runs = [seconds(lambda: route_through_array(factors, *ends)) for ends in pairs]
    for ends, (_, (_, cost)) in zip(pairs, their_runs):
        assert abs(world.find_path(*ends, diagonals="always").cost - cost) < 1e-3 * cost
    their_mean = statistics.mean(took for took, _ in their_runs)

    def further():
        return their_mean / statistics.mean(seconds(lambda: world.find_path(*ends).points)[0] for ends in pairs)

    plain = further()
    preparing, _ = seconds(world.prepare)
    print(f"{make_map.__name__:10} first path {ours * 1e3:5.1f} ms, {first:4.0f}x;  further {plain:5.0f}x;  "
          f"prepared in {preparing * 1e3:4.0f} ms, {further():5.0f}x")


def search_in_c(world):
    """Microseconds, from the loop in C that a batch runs."""
    ends = np.tile([0.0, 0, 0, 1, 0, 0], (200, 1))
    paths = np.zeros(len(ends), np.uintp)
    times = []
    with world._reading() as reader:
        arguments = reader.search, world._address, ends.ctypes.data, len(ends), None, bytes(4), paths.ctypes.data
        for _ in range(20):
            times.append(seconds(lambda: navgrid._c.ng_python_find_paths(*arguments, reader.error_address))[0])
            for path in paths.tolist():
                navgrid._c.ng_path_destroy(path)
    return min(times) / len(ends) * 1e6


def time_calls():
    """The library's own time is taken off only for a search. The others' is still in their figures."""
    world = navgrid.World.from_array(np.zeros((8, 8)))
    names = {"world": world, "walker": navgrid.Walker(world, (0, 0))}
    calls = ["world.find_path((0, 0), (1, 0))", "world.find_path((0, 0), (1, 0)).points", "world.is_walkable((1, 1))",
             "world.can_reach((0, 0), (1, 0))", "world.cast_ray((0, 0), (1, 0))", "walker.step(0.01)"]
    times = [min(timeit.repeat(call, globals=names, number=10_000, repeat=7)) * 100 for call in calls]
    times = [took - (search_in_c(world) if "find_path" in call else 0) for call, took in zip(calls, times)]
    for call, microseconds in zip(calls, times):
        print(f"{call:42} adds {microseconds:.1f} us")


def time_threads():
    chance = np.random.default_rng(2)
    world = navgrid.World.from_array(rooms(chance))
    starts, goals = chance.integers(0, SIDE, (2, 2000, 2))
    one, two = (min(seconds(lambda: world.find_paths(starts, goals, threads=count))[0] for _ in range(3))
                for count in (1, 2))
    print(f"a batch on two threads is {one / two:.2f} times as fast as on one")


def main():
    print(f"From an array of {SIDE} x {SIDE}, as times the speed of route_through_array")
    for make_map in buildings, rooms, scatter:
        compare(make_map)
    time_calls()
    time_threads()


main()
