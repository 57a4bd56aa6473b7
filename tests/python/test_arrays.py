"""Arrays in and out: their axes, layouts and types."""
import struct
import typing
import zlib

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


def pixels_of(thing):
    """Undoes the filters of a PNG that has one chunk of data."""
    png = thing._repr_png_()
    width, height = struct.unpack(">2I", png[16:24])
    rows = np.frombuffer(zlib.decompress(png[41:]), np.uint8).reshape(height, -1)
    done = np.zeros((height + 1, width + 1, 3), int)
    kinds, deltas = rows[:, 0], rows[:, 1:].reshape(height, width, 3)
    for diagonal in range(width + height - 1):
        y = np.arange(max(0, diagonal - width + 1), min(height, diagonal + 1))
        x = diagonal - y
        left, up, corner = near = done[y + 1, x], done[y, x + 1], done[y, x]
        nearest = np.choose(np.argmin(np.abs(left + up - corner - np.array(near)), axis=0), near)
        guess = np.choose(kinds[y, None], [0 * left, left, up, (left + up) // 2, nearest])
        done[y + 1, x + 1] = (deltas[y, x] + guess) % 256
    return done[1:, 1:]


def place_of(colour, pixels, cells):
    """The row and the column in which most of a colour lies, where the longer side has so many cells."""
    found = np.argwhere((pixels[:1024 // cells * cells] == colour).all(axis=-1))
    return tuple(np.median(found, axis=0).astype(int) // (1024 // cells))


WALL, START, GOAL = (0x34, 0x3b, 0x48), (0, 0x9e, 0x73), (0xd5, 0x5e, 0)


def test_a_map_file_is_drawn_the_way_up_that_it_is_written(tmp_path):
    (tmp_path / "m.map").write_text("type octile\nheight 3\nwidth 2\nmap\n..\n..\n.@\n")
    world = navgrid.load(tmp_path / "m.map").world
    pixels = pixels_of(world.find_path((0, 0), (1, 0)))
    assert [place_of(colour, pixels, 3) for colour in (WALL, START, GOAL)] == [(2, 1), (0, 0), (0, 1)]
    assert world.blocked[1, 2] and navgrid.load(tmp_path / "m.map", agent=navgrid.Agent(0.6)).world.blocked[0, 2]


def test_an_array_is_drawn_as_it_is_printed_and_a_world_from_above():
    blocked = np.zeros((2, 5))
    blocked[1, 3] = 1
    array, world = World.from_array(blocked), World((2, 5))
    pixels = pixels_of(array.find_path((0, 0), (0, 4)))
    assert [place_of(colour, pixels, 5) for colour in (WALL, START, GOAL)] == [(1, 3), (0, 0), (0, 4)]
    assert place_of(GOAL, pixels_of(navgrid.Field(world, (1.5, 1.5))), 5) == (3, 1)
    assert World.from_heights(np.zeros((9, 5)))._repr_png_().startswith(b"\x89PNG")


def test_the_annotations_have_the_words_of_the_library():
    from navgrid import _calls, options, questions, walker
    assert set(options.Options.__annotations__) == set(options._VALUES)
    for key, words in options._WORDS.items():
        assert list(typing.get_args(options.Options.__annotations__[key])) == words
    assert list(typing.get_args(questions.Met)) == _calls.words("NG_MET_")
    assert set(typing.get_args(walker.State)) < set(_calls.words("NG_WALKER_"))


def test_a_game_reads_events_settings_and_lines():
    world = World.from_array([[0, 0, 1, 0, 0]], agent=navgrid.Agent(0.25, costs={"mud": 3}))
    link = world.add(navgrid.Link((0, 1), (0, 3), user_data=9))
    crowd = navgrid.Crowd(world)
    (walker,) = crowd.spawn([(0, 0)], 2)
    walker.user_data, walker.limits = 7, (50, 720)
    walker.set_goal((0, 4), smooth="line")
    heard = []
    for _ in range(100):
        crowd.step(0.1)
        assert crowd.events == walker.events
        heard += crowd.events
    assert heard == [("entered_link", walker, link), ("left_link", walker, link), ("arrived", walker, None)]
    assert (walker.speed, walker.user_data, walker.options) == (2, 7, {"smooth": "line"})
    assert walker.limits == pytest.approx((50, 720)) and world.links[link].user_data == 9
    assert (world.agent.radius, world.agent.costs) == (0.25, {"mud": 3}) and World((1, 1)).agent is None
    assert set(world.lines().kinds) == {"border", "link"} and "body" in crowd.lines().kinds
    assert np.allclose(np.hypot(*(walker.lines().starts[0] - (0, 4))), 0.25)


def test_many_points_are_read_in_one_call():
    world = World.from_array([[0, 0, 1]])
    field = navgrid.Field(world, (0, 0))
    costs, directions = field.samples([(0, 1), (0, 2)])
    assert costs.tolist() == [1, np.inf] and directions.tolist() == [[0, -1], [0, 0]]
    assert [place.verdict for place in world.places([(0, 1), (0, 9)])] == ["free", "outside the world"]
    assert field.goals.tolist() == [[0, 0]]


def test_errors_name_the_keyword_at_fault(tmp_path):
    with pytest.raises(navgrid.ArgumentError) as refusal:
        World((4, 4), agent=navgrid.Agent(-1))
    assert refusal.value.field == "radius"
    (tmp_path / "dark.pgm").write_bytes(b"P5 2 1 255\n\0\0")
    with pytest.warns(UserWarning, match="; threshold sets"):
        navgrid.load(tmp_path / "dark.pgm")
    (tmp_path / "s.yaml").write_text("world: {size: [4, 4]}")
    with pytest.raises(navgrid.FormatError) as refusal:
        navgrid.load(tmp_path / "s.yaml")
    assert refusal.value.field == "node_radius"
