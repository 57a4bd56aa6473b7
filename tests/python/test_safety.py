"""No order of deletion and no use of threads may crash the interpreter."""
import concurrent.futures
import contextlib
import gc
import itertools
import pickle
import random
import signal
import subprocess
import sys
import threading
import traceback

import numpy as np
import pytest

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


def test_searches_let_other_threads_run():
    """With this interval the other thread runs only if the search lets go of the interpreter's lock."""
    world = World.from_array(np.zeros((1500, 1500)))
    may_run, ran = threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(may_run.wait()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        may_run.set()
        assert not ran
        for _ in range(5):
            world.find_path((0, 0), (1499, 1498), algorithm="dijkstra")
        assert ran
    finally:
        sys.setswitchinterval(interval)


def interrupted(action, seconds):
    """Returns the exception. A prompt or a notebook keeps it, and so every frame that it came through."""
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            # It repeats, as one that falls in a finalizer is lost.
            signal.setitimer(signal.ITIMER_REAL, seconds, 1)
            while True:
                action()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    return caught.value


def test_an_interrupt_anywhere_leaves_a_world_to_other_threads():
    world = World.from_array(np.zeros((30, 30)))
    fields = [Field(world, (0, 0)) for _ in range(20)]

    def edit_in_a_batch():
        with world.batch():
            pass

    for action in (lambda: world.find_path((0, 0), (20, 20)), lambda: world.write_blocked([[0]]), edit_in_a_batch,
                   lambda: pickle.dumps(fields)):
        for n in range(300):
            interrupt = interrupted(action, 1e-4 + n * 1e-6)
            answers = []
            other = threading.Thread(target=lambda: answers.append(world.prepare() or world.can_reach((0, 0), (1, 1))),
                                     daemon=True)
            other.start()
            other.join(20)
            assert answers == [True], traceback.format_exception(interrupt)


def test_an_interrupt_never_has_records_read_into_an_array_of_objects():
    world = World.from_array(np.zeros((3, 3)))
    field, crowd = Field(world, (2, 2)), Crowd(world)
    (walker,) = crowd.spawn((0, 0))
    for action in (lambda: field.costs, lambda: crowd.positions, lambda: walker.route, lambda: world.heights,
                   lambda: world.reachable((0, 0), cost=2), lambda: world.find_path((0, 0), (2, 2)).leaps):
        for n in range(300):
            interrupted(action, 1e-4 + n * 1e-6)
    assert field.costs[2, 0] == 2


def test_an_interrupt_ends_a_batch_that_would_take_an_hour():
    world = World.from_array(np.zeros((1000, 1000)))
    interrupted(lambda: world.find_paths(np.zeros((10**5, 2)), (999, 998), algorithm="dijkstra", threads=2), 0.2)
    assert world.find_path((0, 0), (0, 5)).cost == 5


def test_a_batch_may_run_inside_a_batch_of_edits_only_to_fail():
    world = World((9, 9))
    with world.batch(), pytest.raises(navgrid.StateError):
        world.find_paths(np.ones((40, 2)), (5, 5), threads=2)


def test_a_batch_ends_with_its_exit_stack_or_an_exception():
    world = World((9, 9))
    with pytest.raises(ZeroDivisionError), contextlib.ExitStack() as stack:
        stack.enter_context(world.batch())
        world.write_blocked([[1]])
        raise ZeroDivisionError
    assert world.find_path((0.5, 0.5), (5, 5)).outcome == "start_blocked"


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
