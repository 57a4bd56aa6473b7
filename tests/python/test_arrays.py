"""Arrays in and out: their axes, layouts and types."""
import base64
import re
import struct
import xml.etree.ElementTree

import numpy as np
import pytest
from plain import costs_from, scatter

import navgrid
from navgrid import World


@pytest.mark.parametrize("seed", range(6))
def test_paths_and_fields_cost_what_a_plain_search_finds(seed):
    blocked = scatter(seed)
    factors = np.random.default_rng(seed).choice([1, 2, 4.5], blocked.shape) if seed % 2 else None
    world = World.from_array(blocked, factors)
    wanted = costs_from((0, 0), blocked, factors)
    goals = np.argwhere(~blocked)
    paths = world.find_paths((0, 0), goals, threads=3)
    np.testing.assert_allclose([path.cost for path in paths], wanted[tuple(goals.T)], rtol=1e-4)
    np.testing.assert_allclose(navgrid.Field(world, (0, 0)).costs, wanted, rtol=1e-4)
    assert np.array_equal(world.regions() == world.regions()[0, 0], np.isfinite(wanted))
    for path, goal in zip(paths, goals):
        assert not blocked[tuple(path.cells.T)].any()
        assert np.array_equal(path.points, path.cells)
        assert not path or np.array_equal(path.points[-1], goal)


LAYOUTS = {
    "fortran": np.asfortranarray,
    "strided": lambda a: np.repeat(np.repeat(a, 2, 0), 3, 1)[::2, ::3],
    "reversed": lambda a: a[::-1, ::-1].copy()[::-1, ::-1],
    "lists": np.ndarray.tolist,
    "big-endian": lambda a: a.astype(">f4"),
    "half": lambda a: a.astype(np.float16),
    "objects": lambda a: a.astype(object),
    "long": lambda a: a.astype(np.int64),
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_any_layout_and_type_reads_alike(layout):
    blocked = scatter(1)
    factors = 1.0 + np.arange(blocked.size).reshape(blocked.shape) % 5
    world = World.from_array(layout(blocked), layout(factors))
    assert np.array_equal(world.blocked, blocked)
    assert np.array_equal(world.costs[~blocked], factors[~blocked])
    paths = world.find_paths(layout(np.array([[0, 1], [1, 0]])), layout(np.array([[1, 1], [0, 0]])))
    assert [path.points.tolist() for path in paths] == [[[0, 1], [1, 1]], [[1, 0], [0, 0]]]


def test_anything_but_zero_blocks():
    assert World.from_array([[0, 256, 0.25, np.nan, -1, 0]]).walkable.tolist() == [[1, 0, 0, 0, 0, 1]]


def test_masked_and_infinite_items_block_and_costs_are_kept_under_walls():
    assert World.from_array(np.ma.array([[0, 0]], mask=[[1, 0]])).blocked.tolist() == [[1, 0]]
    costs = np.ma.array([[2, np.inf, np.nan, 3]], mask=[[0, 0, 0, 1]])
    assert World.from_array(costs=costs).blocked.tolist() == [[0, 1, 1, 1]]
    world = World.from_array([[1, 1]], [[5, -1]], cell_size=np.uint8(2))
    world.write_blocked([[0, 0]])
    assert world.costs.tolist() == [[5, 1]] and world.origin == (-1, -1)


def test_block_adds_to_what_is_blocked():
    world = World.from_array([[1, 0], [0, 0], [0, 1]])
    world.block([[1, 0], [0, 0]], at=(1, 0))
    assert world.blocked.tolist() == [[1, 0], [1, 0], [0, 1]]


def test_the_first_axis_is_x():
    world = World((6, 4), node_radius=0.25, cell_size=1)
    world.add(navgrid.Sphere((4.5, 0, 1.5), 0.1))
    world.write_blocked([[1, 0, 1]], at=(1, 0))
    assert np.argwhere(world.blocked).tolist() == [[1, 0], [1, 2], [4, 1]]
    assert world.cell_at((4.2, 1.9)) == (4, 1) and world.cell_at((4.2, 5)) is None
    assert world.cell_center((4, 1)) == (4.5, 0, 1.5)
    assert navgrid.Field(world, (5.5, 3.5)).directions[3, 3].tolist() == [1, 0, 0]


def test_cell_size_and_origin_place_an_array():
    world = World.from_array(np.zeros((3, 1)), cell_size=0.1, origin=(5, 7))
    np.testing.assert_allclose(world.find_path((5.01, 7.01), (5.29, 7.01)).points[:, 0], [5.05, 5.15, 5.25])
    assert world.origin == (5, 7) and world.shape == (3, 1)


def test_heights_run_along_x_first():
    world = World.from_heights(np.fromfunction(lambda x, z: 0.25 * x, (12, 7)), cell_size=0.5)
    points = world.find_path((2, 3), (9, 3)).points
    np.testing.assert_allclose(points[:, 1], 0.25 * points[:, 0], atol=1e-3)
    heights = np.random.default_rng(0).random((9, 5)) / 10
    world = World.from_heights(heights, spacing=2, agent=navgrid.Agent(3))
    np.testing.assert_allclose(world.heights, heights, atol=1e-3)


def test_a_copy_refuses_to_be_written():
    world = World.from_array([[0, 0]])
    with pytest.raises(ValueError, match="read-only"):
        world.blocked[0, 0] = True


@pytest.mark.parametrize("action, kind, words", [
    (lambda w: World.from_array([0, 1]), ValueError, "two axes"),
    (lambda w: World.from_array([["a"]]), ValueError, "real numbers"),
    (lambda w: World.from_array(np.zeros((0, 3))), navgrid.ArgumentError, "size"),
    (lambda w: World.from_array([[0]], [[1, 1]]), ValueError, "shape"),
    (lambda w: World.from_array([[0]], [[0]]), navgrid.ArgumentError, "0.1"),
    (lambda w: World((1e6, 1e6)), navgrid.LimitError, "65536|65,536"),
    (lambda w: w.find_path((0, np.nan), (1, 1)), navgrid.ArgumentError, "start"),
    (lambda w: w.find_path((0,), (1, 1)), ValueError, "a point must be"),
    (lambda w: w.find_path("ab", (1, 1)), TypeError, "numbers"),
    (lambda w: w.find_path((0, 0), (1, 1), smooth="lines"), ValueError, "none, corners, line, curve"),
    (lambda w: w.find_path((0, 0), (1, 1), smoth="line"), TypeError, "no option"),
    (lambda w: w.find_path((0, 0), (1, 1), max_expansions=-1), ValueError, "max_expansions"),
    (lambda w: w.find_paths([(0, 0)] * 2, [(1, 1)] * 3), ValueError, "2 starts and 3 goals"),
    (lambda w: w.find_paths([(0, 0), (0, np.inf)] * 50, (1, 1)), navgrid.ArgumentError, "start"),
    (lambda w: w.write_blocked([[1, 1]], at=(0, 2**32)), ValueError, "at"),
    (lambda w: w.write_blocked(np.ones((9, 9))), navgrid.ArgumentError, "cells"),
    (lambda w: w.add(navgrid.Sphere((0, 0, 0), -1)), navgrid.ArgumentError, "radius"),
    (lambda w: w.add("box"), TypeError, "Obstacle"),
    (lambda w: w.remove(77), navgrid.StaleIdError, "names no obstacle"),
    (lambda w: navgrid.Mesh(np.eye(3), [[0, 1, -1]]), ValueError, "from 0 to 2"),
    (lambda w: navgrid.Crowd(w).add(w), TypeError, "Walker"),
    (lambda w: navgrid.Walker(w, (0, 0)).follow(navgrid.Field(World((3, 3)), (1, 1))), ValueError, "another world"),
    (lambda w: navgrid.load("no such.yaml"), OSError, "no such.yaml"),
])
def test_bad_input_names_its_cause(action, kind, words):
    world = World.from_array(np.zeros((3, 3)))
    with pytest.raises(kind, match=words):
        action(world)
    assert world.find_path((0, 0), (2, 0)).cost == 2


def test_no_path_is_an_answer():
    path = World.from_array([[0, 1, 0]]).find_path((0, 0), (0, 2))
    assert not path and path.outcome == "no_path" and path.points.shape == (0, 2) and path.cost == np.inf
    assert World.from_array([[0]]).find_paths([], (0, 0)) == []


def drawn(thing):
    svg = xml.etree.ElementTree.fromstring(thing._repr_svg_())
    png = base64.b64decode(svg[0].get("href").split(",")[1])
    lines = [re.split("[ ,]", part.get("points")) for part in svg if part.get("points")]
    return struct.unpack(">2I", png[16:24]), lines


def test_a_map_file_is_drawn_the_way_up_that_it_is_written(tmp_path):
    (tmp_path / "m.map").write_text("type octile\nheight 3\nwidth 2\nmap\n..\n..\n.@\n")
    world = navgrid.load(tmp_path / "m.map").world
    assert world.blocked[1, 2] and drawn(world.find_path((0, 0), (1, 0))) == ((2, 3), [["0.5", "0.5", "1.5", "0.5"]])
    assert navgrid.load(tmp_path / "m.map", agent=navgrid.Agent(0.6)).world.blocked[0, 2]


def test_an_array_is_drawn_as_it_is_printed_and_a_world_from_above():
    array, world = World.from_array(np.zeros((2, 5))), World((2, 5))
    assert drawn(array.find_path((0, 0), (0, 4), smooth="corners")) == ((5, 2), [["0.5", "0.5", "4.5", "0.5"]])
    assert drawn(world.find_path((0.5, 0.5), (0.5, 4.5), smooth="corners")) == ((2, 5), [["0.5", "4.5", "0.5", "0.5"]])
    assert drawn(navgrid.Field(world, (1, 1))) == ((2, 5), [])
    assert drawn(World.from_heights(np.zeros((9, 5)))) == ((5, 9), [])
    assert drawn(World.from_array(np.ones((3000, 10))).find_path((0, 0), (1, 1))) == ((4, 1000), [])
