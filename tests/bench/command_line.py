#!/usr/bin/env python3
"""Times whole runs of the command, and reads their peak memory: command_line.py NAVGRID"""
import json
import os
import pathlib
import random
import subprocess
import sys
import tempfile
import time

NAVGRID = os.path.abspath(sys.argv[1])


def measure(*words):
    """The least seconds of three runs, and the peak bytes."""
    runs = []
    for _ in range(3):
        began = time.perf_counter()
        process = subprocess.Popen([NAVGRID, *map(str, words)], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            sys.exit(f"navgrid exits {process.returncode}")
        runs.append((time.perf_counter() - began, usage.ru_maxrss * 1024))
    return min(runs)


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
        seconds, peak = measure("path", write_scene(4096, count), "--timings", "-o", "path.json")
        timings = json.loads(pathlib.Path("path.json").read_text())["timings"]
        print(f"| {count} | {timings['load_ms']:.0f} | {timings['bake_ms']:.0f} | {seconds * 1000:.0f} "
              f"| {peak / 4096 ** 2:.1f} |", flush=True)


def batches():
    print("\n## batches\n\n`navgrid path --queries` on 1024 × 1024 cells with 10,000 obstacles, as JSON to /dev/null.\n\n"
          "| Queries | Cells each way, at most | One thread, s | Two, s | Speed-up | Peak MiB on one |\n"
          "|--:|--:|--:|--:|--:|--:|")
    scene = write_scene(1024, 10000)
    for count, reach in ((1000, 16), (1000000, 16), (30000, 700)):
        words = ("path", scene, "--queries", write_queries(1024, count, reach), "--smooth", "corners", "--format", "json")
        (one, peak), (two, _) = measure(*words, "--threads", 1), measure(*words, "--threads", 2)
        print(f"| {count} | {reach} | {one:.2f} | {two:.2f} | {one / two:.2f} | {peak / 2 ** 20:.0f} |", flush=True)


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    large_worlds()
    batches()
