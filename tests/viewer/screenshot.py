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
WIDTH, DEPTH = 16, 10
HUES = {"start": 209, "goal": 347, "node": 39}
SCENE = """
world: {size: [16, 10], node_radius: 0.5, handedness: %s}
obstacles: [{type: box, position: [0, 0.1, -2], size: [0.5, 0.2, 6.5]}]
paths: [{start: [-6.5, 0, -3.5], goal: [5.5, 0, -1.5]}]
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

    def test_the_picture_is_the_same_every_time(self):
        self.assertEqual(self.screenshot(), self.screenshot())

    def test_refusals_name_their_cause_and_write_nothing(self):
        for flags, cause in [([], "navgrid path"),
                             (["--screenshot", "absent/shot.png", "--size", "64x64"], "absent/shot.png"),
                             (["--screenshot", "scene.yaml"], "is the input"),
                             (["--screenshot", "shot.png", "--size", "0x9"], "--size"),
                             (["--screenshot", "shot.png", "--radius", "1", "--diagonals", "always"], "diagonals")]:
            done = self.run_program(VIEWER, "scene.yaml", *flags)
            self.assertEqual((done.returncode, done.stdout), (2, ""), flags)
            self.assertIn(cause, done.stderr)
            self.assertEqual(os.listdir(self.folder), ["scene.yaml"])


unittest.main(argv=sys.argv[:1])
