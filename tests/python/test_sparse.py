"""Sparse worlds: baking, streaming and deferred builds."""
import pickle

import pytest
from plain import ROOT

import navgrid
from navgrid import Agent, Box, Walker, World

START, GOAL = (2, 5), (298, 5)


def strip():
    """Three tiles in a row."""
    return World((300, 10), node_radius=0.25, agent=Agent(0.4), sparse=True)


def test_a_walker_goes_as_far_as_the_tiles_and_on_when_they_come():
    baked = strip().bake()
    world = World.from_baked(baked, loaded=False)
    world.stream_tiles(START, START, baked)
    assert world.tiles == (3, 1, 0)
    walker = Walker(world, START, speed=50)
    walker.set_goal(GOAL)
    for _ in range(10):
        walker.step(1)
    assert walker.state != "arrived" and 120 < walker.position[0] < 129
    world.load_tiles(START, GOAL, baked)
    for _ in range(10):
        walker.step(1)
    assert walker.state == "arrived"
    world.drop_tiles(START, START)
    assert world.tiles.loaded == 2


def test_a_deferred_edit_counts_once_it_is_built():
    world = strip()
    world.defer_builds()
    world.add(Box((200, 0, 5), size=(1, 2, 12)))
    assert world.tiles.stale == 1
    world.build(threads=2)
    assert world.tiles.stale == 0
    for each in world, pickle.loads(pickle.dumps(world)), World.from_baked(world.bake()):
        assert each.find_path(START, GOAL).outcome == "no_path"
        assert each.find_path(START, (190, 5)).length == pytest.approx(188)


def test_what_needs_cells_and_damaged_bytes_are_refused():
    with pytest.raises(navgrid.Error, match="sparse"):
        strip().walkable
    with pytest.raises(navgrid.FormatError):
        World.from_baked(strip().bake()[:-1])


def test_a_scene_is_baked_and_opened(tmp_path):
    navgrid.load(ROOT / "tests/scene/fixtures/baked/farm.yaml").save(tmp_path / "farm.nav")
    paths = navgrid.load(tmp_path / "farm.nav").find_paths()
    assert [path.outcome for path in paths] == ["found", "found", "no_path"]
    assert paths[0].length == pytest.approx(28)
