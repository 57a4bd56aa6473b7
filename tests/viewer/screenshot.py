#!/usr/bin/env python3
"""Checks the viewer without a display: screenshot.py NAVGRID NAVGRID_VIEW"""
import colorsys
import json
import os
import pathlib
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib

NAVGRID, VIEWER = (os.path.abspath(name) for name in sys.argv[1:3])
EXAMPLES = pathlib.Path(__file__).resolve().parents[2] / "scenes"
WIDTH, DEPTH = 16, 10
HUES = {"start": 209, "goal": 347, "node": 39}
SCENE = """
world: {size: [16, 10], node_radius: 0.5, handedness: %s}
obstacles: [{type: box, position: [0, 0.1, -2], size: [0.5, 0.2, 6.5]}]
paths: [{start: [-6.5, 0, -3.5], goal: [5.5, 0, -1.5]}]
"""

# A deck over the right half of a lawn. The goal and a crate are under it.
STOREYS = """
world: {node_radius: 0.25, ground: [level]}
obstacles:
  - {type: box, position: [0, -0.5, 0], size: [16, 1, 10], layer: level}
  - {type: box, position: [4, 2.9, 0], size: [8, 0.2, 10], layer: level}
  - {type: box, position: [4, 0.5, 3], size: [0.2, 1, 0.2]}
agents: [{name: wide, radius: 1, height: 1.8}]
paths: [{start: [-6, 0, -3], goal: [6, 0, -3], agent: wide}]
"""


def predict(kind, left, up, corner):
    if kind == 4:
        return min((left, up, corner), key=lambda near: abs(left + up - corner - near))
    return (0, left, up, (left + up) // 2)[kind]


def read_png(data):
    """Rows of (red, green, blue)."""
    width, height = struct.unpack(">II", data[16:24])
    packed, at = b"", 8
    while at < len(data):
        size, kind = struct.unpack(">I4s", data[at:at + 8])
        packed += data[at + 8:at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    raw, stride, rows = zlib.decompress(packed), 3 * width + 1, []
    above = bytearray(stride + 2)
    for start in range(0, height * stride, stride):
        row = bytearray(3) + raw[start + 1:start + stride]
        for n in range(3, len(row)):
            row[n] = (row[n] + predict(raw[start], row[n - 3], above[n], above[n - 3])) % 256
        rows.append(list(zip(row[3::3], row[4::3], row[5::3])))
        above = row
    return rows


def marker_of(pixel):
    """Goes by hue, which neither shade nor the white gleam on a sphere changes. All else is less saturated."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in pixel))
    if saturation < 0.5 or value < 0.4:
        return None
    return min(HUES, key=lambda marker: abs((360 * hue - HUES[marker] + 180) % 360 - 180))


class WithoutDisplay(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.write_scene(SCENE % "left")

    def write_scene(self, text):
        (self.folder / "scene.yaml").write_text(text)

    def run_program(self, *words):
        bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "XDG_RUNTIME_DIR"}
        return subprocess.run(words, cwd=self.folder, env=bare, capture_output=True, text=True, timeout=60)

    def screenshot(self, *flags):
        done = self.run_program(VIEWER, "scene.yaml", "--screenshot", "shot.png", "--size", "400x260", *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return (self.folder / "shot.png").read_bytes()

    def markers_by_cell(self, z_is_up):
        rows = read_png(self.screenshot("--top"))
        # The grid is the light rectangle on the dark background.
        across = [x for x, pixel in enumerate(rows[len(rows) // 2]) if sum(pixel) > 400]
        down = [y for y, row in enumerate(rows) if sum(row[across[0] + 3]) > 400]
        size = (across[-1] + 1 - across[0]) / WIDTH
        self.assertAlmostEqual((down[-1] + 1 - down[0]) / DEPTH, size, delta=0.3)
        found = {}
        for i in range(WIDTH):
            for k in range(DEPTH):
                row = DEPTH - 1 - k if z_is_up else k
                # Off the centre, where the goal has its flagpole, and off the line to the sun, which gleams.
                found[i, k] = marker_of(rows[int(down[0] + (row + 0.5) * size)][int(across[0] + (i + 0.7) * size)])
        return {cell: marker for cell, marker in found.items() if marker}

    def test_markers_sit_on_the_cells_of_the_path_and_nowhere_else(self):
        for hand in ("left", "right"):
            self.write_scene(SCENE % hand)
            answer = json.loads(self.run_program(NAVGRID, "path", "scene.yaml", "--format", "json").stdout)
            cells = [tuple(cell) for cell in answer["paths"][0]["cells"]]
            wanted = {**dict.fromkeys(cells, "node"), cells[0]: "start", cells[-1]: "goal"}
            self.assertEqual(self.markers_by_cell(hand == "left"), wanted)

    def storeys_from_above(self, *flags):
        """A function from x and z to the pixel there."""
        self.write_scene(STOREYS)
        rows = read_png(self.screenshot("--top", *flags))
        middle = rows[len(rows) // 2]
        across = [x for x, pixel in enumerate(middle) if sum(pixel) > sum(middle[0]) + 30]
        size = (across[-1] + 1 - across[0]) / WIDTH
        return lambda x, z: rows[int(len(rows) / 2 - z * size)][int(len(middle) / 2 + x * size)]

    def test_the_cut_uncovers_the_floors_of_the_storey_under_it(self):
        whole, cut = self.storeys_from_above(), self.storeys_from_above("--cut", "2")
        walkable, near_ledge, near_crate, before_ledge = (-4.25, 0.25), (-7.6, 0.25), (3.25, 3.25), (0.25, 0.25)
        self.assertGreater(sum(whole(*walkable)), sum(whole(*near_ledge)) + 100)
        self.assertGreater(sum(cut(*before_ledge)), sum(whole(*before_ledge)) + 100)
        self.assertLess(whole(*near_crate)[0], whole(*near_crate)[1] + 10)
        self.assertGreater(cut(*near_crate)[0], cut(*near_crate)[1] + 50)

    def test_a_path_shows_faintly_through_the_storey_above(self):
        whole, cut = self.storeys_from_above(), self.storeys_from_above("--cut", "2")
        node = (3.3, -2.75)
        self.assertEqual(marker_of(cut(*node)), "node")
        self.assertIsNone(marker_of(whole(*node)))
        self.assertGreater(whole(*node)[0], whole(*node)[2] + 50)

    def test_the_examples_on_ground_show_their_paths(self):
        for name in ("house.yaml", "hill.yaml"):
            self.assertEqual(self.run_program(NAVGRID, "path", EXAMPLES / name).returncode, 0, name)
            done = self.run_program(VIEWER, EXAMPLES / name, "--screenshot", "shot.png", "--size", "400x260")
            self.assertEqual((done.returncode, done.stderr), (0, ""), name)
            rows = read_png((self.folder / "shot.png").read_bytes())
            self.assertEqual({marker_of(pixel) for row in rows for pixel in row}, {None, *HUES}, name)

    def test_the_picture_is_the_same_every_time(self):
        self.assertEqual(self.screenshot(), self.screenshot())

    def test_refusals_name_their_cause_and_write_nothing(self):
        for flags, cause in [([], "navgrid path"),
                             (["--screenshot", "absent/shot.png", "--size", "64x64"], "absent/shot.png"),
                             (["--screenshot", "scene.yaml"], "is the input"),
                             (["--screenshot", "shot.png", "--size", "0x9"], "--size"),
                             (["--screenshot", "shot.png", "--cut", "2"], "--cut needs ground"),
                             (["--screenshot", "shot.png", "--radius", "1", "--diagonals", "always"], "diagonals")]:
            done = self.run_program(VIEWER, "scene.yaml", *flags)
            self.assertEqual((done.returncode, done.stdout), (2, ""), flags)
            self.assertIn(cause, done.stderr)
            self.assertEqual(os.listdir(self.folder), ["scene.yaml"])


unittest.main(argv=sys.argv[:1])
