#!/usr/bin/env python3
"""Usage: python_binding.py LIBRARY, with src/bindings on PYTHONPATH."""

import math
import sys
import unittest
from ctypes import CDLL

from first_path import find_path

LIBRARY = CDLL(sys.argv[1])


class PythonExample(unittest.TestCase):
    def test_an_open_world_gives_a_straight_line(self) -> None:
        self.assertEqual(find_path(LIBRARY, 10, [], (1, 0, 2), (8, 0, 7)), [(1, 0, 2), (8, 0, 7)])

    def test_the_line_bends_round_a_rock(self) -> None:
        points = find_path(LIBRARY, 20, [((10, 0, 10), 4)], (1, 0, 10), (19, 0, 10))
        self.assertGreater(len(points), 2)
        self.assertGreater(min(math.dist(point, (10, 0, 10)) for point in points), 4)

    def test_a_goal_in_a_rock_gives_no_points(self) -> None:
        self.assertEqual(find_path(LIBRARY, 10, [((5, 0, 5), 1)], (0, 0, 5), (5, 0, 5)), [])

    def test_an_error_names_its_field(self) -> None:
        with self.assertRaisesRegex(ValueError, "radius"):
            find_path(LIBRARY, 10, [((5, 0, 5), -1)], (0, 0, 5), (9, 0, 5))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
