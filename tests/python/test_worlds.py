"""Obstacles, agents, links, questions, walkers and crowds."""
import dataclasses
import math

import numpy as np
import pytest
from plain import ROOT

import navgrid
from navgrid import Agent, Box, Capsule, Crowd, Field, Link, Mesh, Model, Sphere, Walker, World

START, GOAL = (1.5, 1.5), (18.5, 1.5)
WAY_ROUND = pytest.approx(14 * math.sqrt(2) + 15, rel=1e-4)
WALL = Box((10, 0, 0), (1, 2, 27), layer="walls")
PLUG = Box((10, 0, 17), (1, 2, 8))


@pytest.fixture
def world():
    made = World((20, 20))
    made.add(WALL)
    return made


def test_edits_change_the_answer(world):
    (wall,) = world.obstacles
    path = world.find_path(START, GOAL)
    assert path.cost == WAY_ROUND and path.is_optimal and path.is_walkable()
    with world.batch():
        plug = world.add(PLUG)
        with pytest.raises(navgrid.StateError):
            world.find_path(START, GOAL)
    assert not path.is_walkable() and not world.can_reach(START, GOAL)
    world.remove(plug)
    world.update(wall, dataclasses.replace(WALL, rotation=(0, 90, 0)))
    world.move(wall, (10, 0, 10))
    assert world.find_path(START, GOAL).cost == 17
    assert set(world.find_path(START, GOAL).headings) == {90}
    assert world.place((2, 10)).obstacle == wall


def test_a_flat_world_takes_shapes_of_two_numbers():
    world = World.from_array(np.zeros((9, 9)), agent=Agent(0.3))
    wall = world.add(Box((0, 0), (0.2, 4), rotation=90))
    world.move(wall, (4, 6))
    world.add(Sphere((1, 1), 0.2))
    assert np.argwhere(world.blocked).tolist() == [[1, 1], [2, 6], [3, 6], [4, 6], [5, 6], [6, 6]]
    assert world.find_nearest((0, 0), [(1, 1)])[1] is None


def test_every_kind_of_item_reads_back():
    world = World((20, 20))
    mesh = Mesh(np.eye(3), [[0, 1, 2]])
    shared = {"rotation": (0, 1, 0, 0), "layer": "mud", "cost": 3, "priority": -2, "dynamic": True}
    items = [Sphere((1, 2, 3), 4, **shared), Capsule((1, 2, 3), 1, 5, **shared),
             Model(mesh, (1, 2, 3), (2, 2, 2), hollow=True, rotation=(0, 0, 0, 1))]
    added = {world.add(item): item for item in items}
    link = Link((1, 0, 1), (5, 0, 5), cost=2, one_way=True, layer="doors")
    assert {world.add(link): link} == world.links and added == world.obstacles


def test_each_agent_has_its_own_layers_links_and_costs(world):
    door = world.add(Link((8.5, 1.5), (11.5, 1.5), layer="doors"))
    world.add(Box((15, 0, 10), (2, 2, 20), cost=5, layer="mud"))
    path = world.find_path(START, GOAL)
    assert [leap.link for leap in path.leaps] == [door] and path.points[path.leaps[0].point, 0] == 8.5
    assert path.cost == pytest.approx(17 + 8)
    ghost = world.add_agent(Agent(0.4, unwalkable=[], links=[], costs={"mud": 1}))
    assert ghost.find_path(START, GOAL).cost == pytest.approx(17)
    assert world.add_agent(Agent(0.4, links="ladders")).find_path(START, GOAL).cost > 35
    world.remove(door)
    assert world.find_path(START, GOAL).leaps == []


def test_each_query_on_the_mesh_has_its_own_doors_and_costs(world):
    world.add(Box((10, 0, 17), (1, 2, 8), cost=1, layer="doors"))
    world.add(Box((15, 0, 10), (2, 2, 20), cost=5, layer="mud"))
    guard = world.add_agent(Agent(0.4))
    guard.prepare(algorithm="navmesh")
    waded = guard.find_path(START, GOAL, costs={"mud": 1})
    assert waded.cost == pytest.approx(waded.length)
    assert 2 * math.hypot(8, 12) + 1 < waded.length < 2 * math.hypot(8, 12) + 4
    assert guard.find_path(START, GOAL, algorithm="navmesh").cost > waded.cost + 7.9
    assert guard.find_path(START, GOAL, avoid="doors").outcome == "no_path"
    assert guard.barrier(START, GOAL, avoid="doors").kind == "avoided"
    walker = Walker(guard, START, speed=50)
    walker.set_goal(GOAL, avoid=["doors"])
    walker.step(1)
    assert walker.state == "waiting" and walker.options["avoid"] == ["doors"]
    walker.set_goal(GOAL, algorithm="navmesh")
    walker.step(1)
    assert walker.state == "arrived"
    with pytest.warns(UserWarning, match="dors"):
        guard.find_path(START, GOAL, avoid=["dors"])
    with pytest.raises(ValueError, match="avoid"):
        guard.find_path(START, GOAL, avoid=["doors"], algorithm="astar")


def test_the_mesh_covers_the_floor_but_for_the_wall(world):
    mesh = world.add_agent(Agent(0.4)).navmesh()
    a, b, c = mesh.vertices[mesh.triangles].transpose(1, 0, 2)
    areas = np.abs(np.cross(b - a, c - a)[:, 1]) / 2
    assert 400 - 4 * 15 - 40 < areas.sum() < 400 - 1.8 * 13.5
    assert not np.any((np.abs(mesh.vertices[:, 0] - 10) < 0.9) & (mesh.vertices[:, 2] < 13.5))
    assert set(mesh.sides) >= {"portal", "wall"} and set(mesh.costs) == {1}


def test_questions_have_the_answers_of_the_geometry(world):
    (wall,) = world.obstacles
    body = world.add_agent(Agent(1))
    assert body.cast_ray(START, GOAL).stop[0] == pytest.approx(9.5, abs=0.01)
    contact = body.cast_body(START, GOAL)
    assert (contact.met, contact.obstacle) == ("obstacle", wall) and contact.distance == pytest.approx(7, abs=0.01)
    assert body.slide(START, (18.5, 5)) == pytest.approx((8.5, 0, 5), abs=0.05)
    assert not world.line_is_clear(START, GOAL) and world.is_walkable(START) and world.place(START).verdict == "free"
    assert world.nearest_walkable((9.2, 1.5)) == (8.5, 0, 1.5) and world.nearest_walkable((10, 1.5), 0.1) is None
    assert sorted(world.reachable((0.5, 0.5), 1.1).cells.tolist()) == [[0, 0], [0, 1], [1, 0]]
    assert len(World((100, 100)).reachable(START, math.inf).costs) == 10000
    assert math.dist(world.random_point(START, 3, seed=1)[::2], START) < 4
    assert world.would_cut_off(PLUG, [START, GOAL], GOAL).tolist() == [True, False]
    assert world.find_nearest((8.5, 1.5), [(11.5, 1.5), (1.5, 9.5)])[1] == 1
    assert world.find_escape((4.5, 9.5), (4.5, 5.5), 4).points[-1, 2] > 11
    assert world.first_hit((10, 9, 1), (10, -9, 1)).point == pytest.approx((10, 1, 1))
    assert world.first_hit((10, 9, 1), (10, -9, 1), layers="other") is None
    world.prepare()
    assert world.find_path(START, GOAL).cost == WAY_ROUND


def test_a_mesh_is_ground_with_storeys():
    mesh = Mesh.load(ROOT / "tests/scene/fixtures/obj/deck.obj")
    low, high = mesh.corners.min((0, 1)), mesh.corners.max((0, 1))
    world = World((high - low)[::2], origin=low, cell_size=0.1, ground="level", agent=Agent(0.3, 1.8))
    world.add(Model(mesh, layer="level"))
    assert world.heights_at((6, 1)) == pytest.approx([0, 2.5], abs=0.01)
    path = world.find_path((6, 1), (6, 2.5, 1))
    assert path.points[[0, -1], 1] == pytest.approx([0, 2.5], abs=0.01) and path.length > 5


def test_a_barrier_names_the_change_that_opens_the_way():
    world = World((10, 4), origin=(0, 0, 0), cell_size=0.1, ground="level", agent=Agent(0.3, 1.8))
    world.add(Box((5, -0.5, 2), (10, 1, 4), layer="level"))
    world.add(Box((8, 0.25, 2), (4, 0.5, 4), layer="level"))
    ends = (1, 0, 2), (9, 0.5, 2)
    barrier = world.barrier(*ends)
    assert (barrier.kind, barrier.opens_with, barrier.has_more) == ("rise", {"step": 0.5}, False)
    assert 5.5 < barrier.before[0] < 6 < barrier.beyond[0] < 6.5
    assert world.add_agent(Agent(0.3, 1.8, **barrier.opens_with)).barrier(*ends) is None
    assert world.barrier(*ends, max_cells=0).opens_with == {}


def test_a_chaser_catches_up_and_a_pinned_member_blocks_a_corridor():
    world = World((20, 1), origin=(0, 0, 0), cell_size=0.1, agent=Agent(0.4), edge_wall=True)
    quarry, chaser = Walker(world, (15, 0, 0.5)), Walker(world, (1, 0, 0.5), 2)
    for _ in range(100):
        chaser.chase(quarry)
        chaser.step(0.1)
    assert chaser.state == "arrived" and chaser.position == pytest.approx((15, 0, 0.5))
    crowd = Crowd(world)
    guard, visitor = crowd.spawn([(5, 0, 0.5), (1, 0, 0.5)])
    crowd.set_pinned(guard)
    visitor.set_goal((15, 0, 0.5))
    for _ in range(300):
        crowd.step(0.1)
    assert visitor.state == "blocked" and crowd.is_at_rest and not crowd.arrived.any()


def test_members_keep_a_headway_hold_their_ground_and_are_moved_by_the_game():
    world = World((40, 1), origin=(0, 0, 0), cell_size=0.1, agent=Agent(0.4), edge_wall=True)
    crowd = Crowd(world)
    leader, follower = crowd.spawn([(5, 0, 0.5), (1, 0, 0.5)])
    leader.speed = 0.5
    crowd.set_headway(follower, 3)
    crowd.order((39, 0, 0.5))
    for _ in range(300):
        crowd.step(0.1)
    assert leader.position[0] - follower.position[0] == pytest.approx(0.8 + 1.5, abs=0.05)
    crowd.set_pinned(leader)
    leader.report((leader.position[0] + 0.2, 0, 0.5))
    crowd.step(0.1)
    assert leader.velocity[0] == pytest.approx(2)

    crowd = Crowd(World((20, 10), origin=(0, 0, 0), cell_size=0.1, agent=Agent(0.4)))
    holder, passer = crowd.spawn([(10, 0, 5), (5, 0, 5)])
    crowd.set_holds_ground(holder)
    passer.set_goal((15, 0, 5))
    for _ in range(120):
        crowd.step(0.1)
        assert holder.position == pytest.approx((10, 0, 5))
    assert passer.state == "arrived"


def test_teams_say_who_is_avoided_and_found():
    crowd = Crowd(World((20, 1), origin=(0, 0, 0), cell_size=0.1, agent=Agent(0.4), edge_wall=True))
    guard, ghost = crowd.spawn([(5, 0, 0.5), (1, 0, 0.5)])
    crowd.set_pinned(guard)
    crowd.set_team(ghost, 31, ignored_teams=[0, 0])
    ghost.set_goal((9, 0, 0.5))
    for _ in range(90):
        crowd.step(0.1)
    assert ghost.state == "arrived"
    assert crowd.near((7, 0, 0.5), 3) == [guard, ghost] and crowd.near((7, 0, 0.5), 3, teams=[31]) == [ghost]
    for team in -1, 32, 1 << 32:
        with pytest.raises(ValueError, match="team"):
            crowd.set_team(ghost, team)


def test_a_walker_follows_a_field_that_follows_edits(world):
    field = Field(world, GOAL)
    assert field.sample(START)[0] == WAY_ROUND and field.find_path(START).cost == WAY_ROUND
    walker = Walker(world, START, speed=2)
    walker.follow(field)
    walker.step(1)
    assert walker.state == "moving" and math.hypot(*walker.velocity) == pytest.approx(2, rel=0.1) and len(walker.route)
    plug = world.add(PLUG)
    walker.step(1)
    assert (walker.state, walker.outcome) == ("waiting", "no_path")
    world.remove(plug)
    field.set_goals([(15.5, 3.5)])
    walker.speed = 100
    walker.step(1)
    assert (walker.state, walker.position) == ("arrived", (15.5, 0, 3.5))
    walker.position = START
    walker.push((1, 0))
    walker.stop()
    assert (walker.state, walker.position) == ("idle", (2.5, 0, 1.5))


def test_a_crowd_comes_to_rest_round_its_goal_with_no_overlap(world):
    crowd = Crowd(world.add_agent(Agent(0.3)))
    walkers = crowd.spawn([(2 + x, 2 + z) for x in range(5) for z in range(5)], speed=2)
    crowd.set_pinned(walkers[0])
    crowd.set_weight(walkers[1], 3)
    crowd.order((15, 5), walkers[1:])
    steps = 0
    while not crowd.is_at_rest and steps < 1200:
        crowd.step(0.05)
        steps += 1
    places = crowd.positions
    assert crowd.is_at_rest and crowd.arrived.tolist() == [False] + [True] * 24 and not crowd.velocities.any()
    assert min(math.dist(a, b) for n, a in enumerate(places) for b in places[:n]) > 0.55
    assert set(crowd.near((15, 5), 4)) == set(walkers[1:])
    with pytest.raises(navgrid.StateError):
        Crowd(world).add(walkers[0])
    crowd.remove(walkers[0])
    with pytest.raises(navgrid.StaleIdError):
        crowd.remove(walkers[0])
    assert list(crowd) == walkers[1:]
