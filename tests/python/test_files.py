"""Loading files, pickles, and the manual's page."""
import copy
import inspect
import json
import os
import pickle
import re
import subprocess

import numpy as np
import pytest
from plain import ROOT, costs_from, scatter

import navgrid
from navgrid import Agent, Box, Crowd, Field, Walker, World

FIXTURES = ROOT / "tests/scene/fixtures"


@pytest.mark.parametrize("file", sorted(ROOT.glob("scenes/*.yaml")), ids=lambda file: file.stem)
def test_an_example_gives_the_paths_of_the_command(file):
    answer = subprocess.run([os.environ["NAVGRID"], "path", file, "--format", "json", "--at", "3"], capture_output=True)
    scene = navgrid.load(file)
    scene.time = 3
    for path, wanted in zip(scene.find_paths(), json.loads(answer.stdout)["paths"], strict=True):
        assert path.outcome == wanted["status"]
        np.testing.assert_allclose(path.points, np.reshape(wanted["points"], (-1, 3)), atol=1e-4)


def test_a_ros_map_takes_and_gives_the_robots_x_and_y(tmp_path):
    blocked = scatter(3)
    pixels = np.where(blocked, 0, 254).astype(np.uint8).T[::-1]
    (tmp_path / "карта.pgm").write_bytes(b"P5 23 17 255\n" + pixels.tobytes())
    (tmp_path / "map.yaml").write_text("image: карта.pgm\nresolution: 0.5\norigin: [-2, 1, 0]\nnegate: 0\n"
                                       "occupied_thresh: 0.65\nfree_thresh: 0.196\n", encoding="utf-8")
    world = navgrid.load(tmp_path / "map.yaml").world
    assert np.array_equal(world.blocked, blocked)
    costs = costs_from((0, 0), blocked)
    goal = np.argwhere(np.isfinite(costs))[-1]
    path = world.find_path((-1.75, 1.25), goal * 0.5 + (-1.75, 1.25))
    assert path.cost == pytest.approx(costs[tuple(goal)] / 2, rel=1e-4) and path.points[0].tolist() == [-1.75, 1.25]
    with pytest.warns(UserWarning, match="every pixel is dark"):
        assert navgrid.load(tmp_path / "карта.pgm", cell_size=2, threshold=255).world.blocked.all()


def test_masks_are_laid_over_a_ros_map(tmp_path):
    for name, pixels in {"map": "0 0 0 0", "out": "0 0 0 100", "slow": "0 75 0 0"}.items():
        (tmp_path / f"{name}.pgm").write_text(f"P2 4 1 255 {pixels}")
        (tmp_path / f"{name}.yaml").write_text(f"image: {name}.pgm\nmode: raw\nresolution: 1\norigin: [0, 0, 0]\n")
    world = navgrid.load(tmp_path / "map.yaml", keepout=tmp_path / "out.yaml", speed_mask=tmp_path / "slow.yaml").world
    assert world.blocked[:, 0].tolist() == [False, False, False, True]
    assert world.find_path((0.5, 0.5), (2.5, 0.5)).cost == pytest.approx(5)


@pytest.fixture(params=["room.map", "painted.yaml"])
def walled(request, tmp_path):
    """Eleven cells by two, of which (1, 0) and (9, 1) are walls."""
    (tmp_path / "room.map").write_text("type octile\nheight 2\nwidth 11\nmap\n.@.........\n.........@.\n")
    (tmp_path / "painted.yaml").write_text(
        "world: {size: [11, 2], origin: [0, 0, 0], node_radius: 0.5}\n"
        "paint: [{from: [1, 0], to: [2, 1], blocked: true}, {from: [9, 1], to: [10, 2], blocked: true}]\n")
    return navgrid.load(tmp_path / request.param).world


def blocked_cells(world):
    return np.argwhere(world.blocked).tolist()


def test_a_keep_out_mask_comes_and_goes_and_leaves_a_files_walls(walled):
    keep_out = np.zeros(walled.shape, bool)
    keep_out[4, 1] = True
    walled.write_blocked(keep_out)
    for world in walled, copy.deepcopy(walled):
        assert blocked_cells(world) == [[1, 0], [4, 1], [9, 1]]
        world.write_blocked(np.zeros((8, 1)), at=(3, 1))
        assert blocked_cells(world) == [[1, 0], [9, 1]]


def test_a_files_wall_is_erased_on_request_and_does_not_come_back(walled):
    walled.write_blocked([[0]], at=(9, 1), erase_walls=True)
    walled.write_blocked(np.zeros(walled.shape))
    assert blocked_cells(walled) == [[1, 0]]
    with pytest.raises(navgrid.ArgumentError):
        walled.write_blocked(np.zeros((12, 2)), erase_walls=True)
    walled.write_blocked([[0]], at=(1, 0))
    assert blocked_cells(walled) == [[1, 0]]


def test_a_bridge_is_upright_and_a_heightmap_is_no_map_of_walls():
    for name in "bridge", "stairs":
        assert navgrid.load(ROOT / f"scenes/models/{name}.obj").warnings == []
    with pytest.warns(UserWarning, match="looks like a heightmap"):
        navgrid.load(ROOT / "scenes/models/hill.png")


def test_a_model_is_walked_with_its_own_body():
    path = navgrid.load(FIXTURES / "obj/deck.obj").world.find_path((6, 1), (6, 2.5, 1), smooth="line")
    assert path.points[[0, -1], 1] == pytest.approx([0, 2.5], abs=0.01)
    with pytest.warns(UserWarning, match="very small"):
        assert not navgrid.load(FIXTURES / "obj/deck.obj", agent=Agent(1.4)).world.find_path((6, 1), (6, 2.5, 1))


def test_what_loading_finds_odd_is_a_warning_and_a_fault_names_its_line(tmp_path):
    file = tmp_path / "scene.yaml"
    file.write_text("world: {unwalkable: [wall]}\nobstacles:\n"
                    "- {type: sphere, name: ball, layer: Wall, position: [0, 0, 0], radius: 1}\n")
    with pytest.warns(UserWarning, match="Wall"):
        scene = navgrid.load(file, size=(8, 4), node_radius=0.25, origin=(-1, -1))
    assert scene.world.shape == (16, 8) and scene.world.obstacles[scene.obstacle_id("ball")].layer == "Wall"
    file.write_text("world: {size: [4, 4], node_radius: 1}\nobstacles: [{type: cone}]")
    with pytest.raises(navgrid.FormatError, match="scene.yaml:2"):
        navgrid.load(file)


def a_game():
    world = World.from_array(scatter(2, share=0.05))
    world.add(Box((9, 0, 9), (3, 2, 3), cost=3, layer="mud"))
    grid = world.add_agent(Agent(0.3))
    crowd = Crowd(grid)
    crowd.spawn([(0, 0), (1, 0), (0, 1), (1, 1)])
    crowd.order((20, 14))
    loner = Walker(grid, (0, 0))
    loner.follow(Field(grid, (20, 3)))
    play(crowd, loner)
    return loner, crowd, world


def play(crowd, loner):
    for _ in range(40):
        crowd.step(0.1)
        loner.step(0.1)
    return crowd.positions.tolist(), loner.position


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_shares_one_world_and_goes_on_as_the_original_does(clone):
    game = a_game()
    twin = clone(game)
    before = game[1].positions
    futures = []
    for loner, crowd, world in twin, game:
        assert np.array_equal(crowd.positions, before)
        world.add(Box((8, 0, 4), (1, 2, 9)))
        futures.append(play(crowd, loner))
        assert [each.layer for each in world.obstacles.values()] == ["mud", "default"]
    assert futures[0] == futures[1] != play(*a_game()[1::-1])


def test_a_pickle_of_release_1_1_opens():
    loner, crowd, world, path, mesh = pickle.loads((ROOT / "tests/python/game-1.1.pickle").read_bytes())
    assert np.array_equal(world.blocked, scatter(2, share=0.05)) and world.costs[9, 9] == 3
    assert path.points.tolist() == [[0, 0], [1, 1]] and path.is_optimal and len(mesh) == 1
    for _ in range(12):
        play(crowd, loner)
    assert crowd.arrived.all() and loner.position == (20, 3)


def test_a_walker_pickled_alone_leaves_its_crowd():
    walker = pickle.loads(pickle.dumps(next(iter(a_game()[1]))))
    walker.set_goal((20, 14))
    walker.step(100)
    assert walker.state == "arrived"


def test_a_loaded_level_is_pickled_with_its_body():
    world = navgrid.load(FIXTURES / "obj/deck.obj").world
    assert copy.copy(world).find_path((6, 1), (6, 2.5, 1)).cost == world.find_path((6, 1), (6, 2.5, 1)).cost < 99


def test_a_damaged_pickle_is_refused():
    saved = bytearray(pickle.dumps(World.from_array(scatter(1, (200, 200)))))
    saved[len(saved) // 2] ^= 1
    with pytest.raises(navgrid.FormatError):
        pickle.loads(saved)


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_manuals_code_runs(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)
    assert blocks
    exec("\n".join(blocks), {})


def test_everything_public_has_a_docstring():
    for name in set(navgrid.__all__) - {"Point", "Outcome"}:
        item = getattr(navgrid, name)
        methods = inspect.getmembers(item, lambda each: inspect.isfunction(each) or isinstance(each, property))
        assert item.__doc__ and [own for own, method in methods if own[0] != "_" and not method.__doc__] == []
