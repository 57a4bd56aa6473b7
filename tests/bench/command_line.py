#!/usr/bin/env python3
"""Times whole runs of the command, and reads their peak memory: command_line.py NAVGRID"""
import filecmp
import json
import os
import pathlib
import random
import subprocess
import sys
import tempfile
import time

NAVGRID = os.path.abspath(sys.argv[1])
PASSES = 3


def run(*words):
    """Seconds and peak bytes."""
    began = time.perf_counter()
    process = subprocess.Popen([NAVGRID, *map(str, words)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"navgrid exits {process.returncode}")
    return time.perf_counter() - began, usage.ru_maxrss * 1024


def run_with_timings(scene):
    seconds, peak = run("path", scene, "--timings", "-o", "path.json")
    timings = json.loads(pathlib.Path("path.json").read_text())["timings"]
    return seconds, peak, timings["load_ms"], timings["bake_ms"]


def write_scene(side, count):
    """Line by line, because a child's peak memory counts that of this process."""
    between = random.Random(1).uniform
    file = pathlib.Path(f"{side}-{count}.yaml")
    with file.open("w") as out:
        out.write(f"world: {{size: [{side}, {side}], node_radius: 0.5, origin: [0, 0, 0]}}\nsearch: {{snap: 50}}\n"
                  f"paths: [{{start: [0, 0, 0], goal: [{side}, 0, {side}]}}]\nobstacles:\n")
        for n in range(count):
            shape = (f"sphere, radius: {between(1, 4):.2f}" if n % 2 else
                     f"box, size: [{between(1, 10):.2f}, 3, {between(1, 10):.2f}], rotation: [0, {n % 360}, 0]")
            out.write(f"- {{type: {shape}, position: [{between(0, side):.2f}, 0, {between(0, side):.2f}]}}\n")
    return file


def write_queries(side, count, reach):
    between = random.Random(2).uniform
    file = pathlib.Path(f"{count}.csv")
    with file.open("w") as out:
        out.write("start_x,start_z,goal_x,goal_z\n")
        for _ in range(count):
            x, z = between(0, side - reach), between(0, side - reach)
            out.write(f"{x:.1f},{z:.1f},{x + between(0, reach):.1f},{z + between(0, reach):.1f}\n")
    return file


def large_worlds():
    print("\n## large worlds\n\n`navgrid path` from corner to corner of 4096 × 4096 cells.\n\n"
          "| Obstacles | Loading, ms | Mapping, ms | Whole run, ms | Peak bytes a cell |\n|--:|--:|--:|--:|--:|")
    for count in (4000, 40000, 400000):
        scene = write_scene(4096, count)
        seconds, peak, load_ms, bake_ms = min(run_with_timings(scene) for _ in range(PASSES))
        bytes_a_cell = peak / 4096 ** 2
        print(f"| {count} | {load_ms:.0f} | {bake_ms:.0f} | {seconds * 1000:.0f} | {bytes_a_cell:.1f} |", flush=True)


def batches():
    print("\n## batches\n\n"
          "`navgrid path --queries` on 1024 × 1024 cells with 10,000 obstacles, as JSON to /dev/null.\n\n"
          "| Queries | Cells each way, at most | One thread, s | Two, s | Speed-up | Peak MiB on one |\n"
          "|--:|--:|--:|--:|--:|--:|")
    scene = write_scene(1024, 10000)
    for count, reach in ((1000, 16), (1000000, 16), (30000, 700)):
        queries = write_queries(1024, count, reach)
        words = ("path", scene, "--queries", queries, "--smooth", "corners", "--format", "json")
        for threads in (1, 2):
            run(*words, "--threads", threads, "-o", f"{threads}.json")
        if not filecmp.cmp("1.json", "2.json", shallow=False):
            sys.exit("two threads wrote other bytes than one")
        passes = [[run(*words, "--threads", threads) for threads in (1, 2)] for _ in range(PASSES)]
        (one, peak), (two, _) = map(min, zip(*passes))
        print(f"| {count} | {reach} | {one:.2f} | {two:.2f} | {one / two:.2f} | {peak / 2 ** 20:.0f} |", flush=True)


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    large_worlds()
    batches()
