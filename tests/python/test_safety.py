"""No order of deletion and no use of threads may crash the interpreter."""
import concurrent.futures
import gc
import itertools
import pickle
import random
import subprocess
import sys
import threading

import numpy as np
import pytest
from plain import scatter

import navgrid
from navgrid import Agent, Box, Crowd, Field, World


def everything():
    world = World((12, 12))
    grid = world.add_agent(Agent(0.3))
    field = Field(grid, (10.5, 10.5))
    crowd = Crowd(world)
    (walker,) = crowd.spawn((1, 1), grid=grid)
    walker.follow(field)
    path = grid.find_path((1, 1), (9, 9))
    return [lambda: world.walkable[1, 1], lambda: grid.can_reach((1, 1), (2, 2)), lambda: field.costs[10, 10] == 0,
            lambda: crowd.step(0.1) or crowd.positions[0, 0] > 1, lambda: walker.position[0] >= 1, path.is_walkable]


def test_what_is_left_works_in_every_order_of_deletion():
    for order in itertools.permutations(range(6)):
        uses = dict(enumerate(everything()))
        for number in order:
            del uses[number]
            assert all(use() for use in uses.values())


def test_a_finalizer_in_a_cycle_gets_an_error_and_no_freed_memory():
    rescued = []

    class Rescuer:
        def __del__(self):
            rescued.extend(self.uses)

    rescuer = Rescuer()
    rescuer.uses, rescuer.cycle = everything(), rescuer
    del rescuer
    gc.collect()
    assert len(rescued) == 6
    for use in rescued:
        with pytest.raises(navgrid.StateError):
            use()


def test_threads_edit_search_pickle_and_drop_at_once():
    world = World((64, 64))
    wall = world.add(Box((32, 0, 0), (1, 2, 40)))
    crowd = Crowd(world)
    field = Field(world, (60.5, 60.5))

    def come_and_go():
        (walker,) = crowd.spawn((3, 3))
        walker.follow(Field(world, (50, 3)))
        crowd.step(0.1)
        crowd.remove(walker)
        walker.cycle = walker

    def search():
        # The wall is in one of two places, and never half moved.
        assert round(world.find_path((1.5, 1.5), (62.5, 1.5)).cost) in (61, 78)

    def work(seed):
        chance = random.Random(seed)
        actions = [come_and_go, search, search, gc.collect, lambda: field.costs, lambda: crowd.positions,
                   lambda: world.move(wall, (32, 0, chance.choice([0, 40]))), lambda: pickle.loads(pickle.dumps(crowd)),
                   lambda: world.find_paths(np.ones((20, 2)), (60, 60), threads=2), lambda: world.prepare()]
        for _ in range(100):
            chance.choice(actions)()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with concurrent.futures.ThreadPoolExecutor(6) as pool:
            list(pool.map(work, range(6)))
    finally:
        sys.setswitchinterval(interval)
    assert len(crowd) == 0


def test_a_batch_lets_other_threads_run():
    """With this interval the other thread runs only if the batch lets go of the interpreter's lock."""
    world = World.from_array(scatter(0, (300, 300), 0.05))
    may_run, ran = threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(may_run.wait()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        may_run.set()
        assert not ran
        world.find_paths(np.zeros((50, 2)), (298, 299), threads=1, algorithm="dijkstra", snap=3)
        assert ran
    finally:
        sys.setswitchinterval(interval)


def test_a_batch_may_run_inside_a_batch_of_edits_only_to_fail():
    world = World((9, 9))
    with world.batch(), pytest.raises(navgrid.StateError):
        world.find_paths(np.ones((40, 2)), (5, 5), threads=2)


def test_the_interpreter_exits_quietly_while_a_thread_still_searches():
    script = """
import threading, navgrid
world = navgrid.World((200, 200))
crowd = navgrid.Crowd(world)
crowd.spawn((1, 1))[0].follow(navgrid.Field(world, (9, 9)))
navgrid.keep = path = world.find_path((1, 1), (9, 9))
other = navgrid.World((200, 200))
def search():
    while True:
        other.find_path((1, 1), (199, 150), algorithm="dijkstra")
threading.Thread(target=search, daemon=True).start()
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")
