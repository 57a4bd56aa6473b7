#!/usr/bin/env python3
"""Checks that the source depends only downwards: from folder to folder, and from file to file.

Usage: .ci/layers.py BUILD, where BUILD is a finished Meson build.

A source file and its header are one unit. A unit depends on those that it includes and on those whose symbols it uses.
"""

import graphlib
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"

# From the bottom up. A folder may include from itself and from those before it.
CORE = [
    "core/" + folder
    for folder in (
        "base geometry cells world mapping/ground mapping grid polygons queries navmesh sparse "
        "search/parts search/heuristics "
        "search/engines search plan walk crowd save debug"
    ).split()
]
# The rest see the libraries below them only through the public headers.
IMPORT = ["core/base", "scene/io", "scene", "scene/import"]
EXPORT = ["core/base", "scene/io", "scene", "scene/export"]
VIEWER = ["cli", "viewer/model", "viewer/draw", "viewer/input", "viewer/panel", "viewer"]
STACKS = [CORE, IMPORT, EXPORT, VIEWER, ["bindings"]]

Graph = dict[str, set[str]]


def unit_of(file: Path) -> str:
    return file.resolve().relative_to(SOURCE).with_suffix("").as_posix()


def layer_of(unit: str) -> str:
    layers = [layer for stack in STACKS for layer in stack if unit.startswith(layer + "/")]
    if not layers:
        sys.exit(f"src/{unit} is in no folder that .ci/layers.py knows")
    return max(layers, key=len)


def may_include(unit: str, other: str) -> bool:
    if other in ("core/base/compiler", "scene/io/spelling"):
        return True
    upper, lower = layer_of(unit), layer_of(other)
    return any(upper in stack and lower in stack[: stack.index(upper) + 1] for stack in STACKS)


def read_includes() -> Graph:
    graph: Graph = defaultdict(set)
    for file in SOURCE.rglob("*"):
        if file.suffix not in (".c", ".h", ".cpp") or file.is_relative_to(SOURCE / "include"):
            continue
        for name in re.findall(r'^#include "(.*)"', file.read_text(), re.MULTILINE):
            if not (SOURCE / name).is_file():
                sys.exit(f'src/{file.relative_to(SOURCE)} includes "{name}", which is no path from src')
            graph[unit_of(file)].add(unit_of(SOURCE / name))
    return graph


def read_calls(build: Path) -> Graph:
    definers: dict[str, str] = {}
    used: Graph = defaultdict(set)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = (build / entry["file"]).resolve()
        if not file.is_relative_to(SOURCE) or entry["output"].startswith("tests"):
            continue
        listing = subprocess.check_output(["nm", "--extern-only", "--portability", build / entry["output"]], text=True)
        for symbol, kind, *_ in map(str.split, listing.splitlines()):
            if kind == "U":
                used[unit_of(file)].add(symbol)
            elif kind in "TDRB":
                definers[symbol] = unit_of(file)
    return {unit: {definers[symbol] for symbol in symbols if symbol in definers} for unit, symbols in used.items()}


def find_terrain_readers() -> list[str]:
    above = CORE[CORE.index("core/queries") + 1:]
    files = [file for file in (SOURCE / "core").rglob("*.[ch]") if layer_of(unit_of(file)) in above]
    return [unit_of(file) for file in files if "terrain" in file.read_text()]


def main() -> int:
    includes, calls = read_includes(), read_calls(Path(sys.argv[1]))
    faults = [
        f"src/{unit} may not include src/{other}"
        for unit, others in includes.items()
        for other in others
        if not may_include(unit, other)
    ]
    faults += [f"src/{unit} may see the terrain only through src/core/queries" for unit in find_terrain_readers()]
    graph = {unit: (includes[unit] | calls.get(unit, set())) - {unit} for unit in {*includes, *calls}}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as circle:
        faults.append("these depend on each other in a circle: " + ", ".join(circle.args[1]))
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
