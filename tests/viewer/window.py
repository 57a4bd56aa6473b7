#!/usr/bin/env python3
"""Works the real window under Xvfb with real mouse and key events: window.py NAVGRID NAVGRID_VIEW"""
import contextlib
import itertools
import json
import os
import pathlib
import shutil
import signal
import subprocess
import sys
import tempfile
import time

NAVGRID, VIEWER = (os.path.abspath(name) for name in sys.argv[1:3])
SKIPPED = 77
WIDTH, HEIGHT, PANEL = 830, 400, 330
UNDO_BUTTON, REDO_BUTTON = (30, 44), (80, 44)
# From above, the world's 20 units fill the view's height but for a margin.
PIXELS_PER_UNIT = HEIGHT / 20 / 1.08
SCENE = """
world: {size: [20, 20], node_radius: 0.5}
obstacles: [{type: box, name: crate, position: [0, 1, 6], size: [3, 2, 3]}]
paths: [{start: [-8.5, 0, -3.5], goal: [8.5, 0, 5.5]}]
"""


@contextlib.contextmanager
def running(*words, **options):
    with subprocess.Popen(words, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(2)
            except subprocess.TimeoutExpired:
                process.kill()


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True, timeout=30).stdout.strip()


def wait_for(what, condition):
    deadline = time.monotonic() + 40
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def wait_for_title(window, title):
    wait_for(f"the title {title}", lambda: xdotool("getwindowname", window) == title)


def point_at(window, x, z):
    xdotool("mousemove", "--window", window, round((PANEL + WIDTH) / 2 + x * PIXELS_PER_UNIT),
            round(HEIGHT / 2 - z * PIXELS_PER_UNIT))


def drag(window, start, end):
    point_at(window, *start)
    xdotool("mousedown", 1)
    point_at(window, (start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    point_at(window, *end)
    xdotool("mouseup", 1)


@contextlib.contextmanager
def within_one_frame(viewer):
    """Lets input pile up, as it does while a slow machine draws."""
    viewer.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        viewer.send_signal(signal.SIGCONT)


def saved_path(name):
    """The path of a saved scene, as the command line finds it."""
    answer = subprocess.run([NAVGRID, "path", name, "--format", "json"], capture_output=True, check=True)
    return json.loads(answer.stdout)["paths"][0]


def saved_cells():
    return saved_path("scene.yaml")["cells"]


def save(window):
    wait_for_title(window, "*scene.yaml - navgrid")
    xdotool("key", "ctrl+s")
    wait_for_title(window, "scene.yaml - navgrid")
    return saved_cells()


def find_window():
    window = wait_for("the window", lambda: xdotool("search", "--onlyvisible", "--name", " - navgrid"))
    xdotool("windowfocus", "--sync", window)
    return window


def edit_a_scene(viewer):
    window = find_window()
    straight = [[i, 6] for i in range(1, 19)]

    drag(window, (8.5, 5.5), (8.5, -3.5))
    assert save(window) == straight, "the goal did not follow the drag"

    drag(window, (0, 6), (0, -3.5))
    detour = save(window)
    assert detour[-1] == straight[-1] and [10, 6] not in detour, "the path does not go round the dragged crate"

    xdotool("key", "ctrl+z")
    assert save(window) == straight, "undo did not take the crate back"

    with within_one_frame(viewer):
        xdotool("mousemove", "--window", window, *UNDO_BUTTON, "click", 1)
        xdotool("mousemove", "--window", window, *REDO_BUTTON, "click", 1, "click", 1)
        point_at(window, 0, 0)
        xdotool("key", "Escape")
        point_at(window, -6.5, -3.5)
        xdotool("keydown", "shift", "click", 1, "keyup", "shift")
        xdotool("key", "ctrl+s")
    wait_for("the start to follow a shift-click", lambda: saved_cells()[0] == [3, 6])
    assert [10, 6] not in saved_cells(), "clicks on the panel were lost"

    point_at(window, 4.5, -3.5)
    xdotool("click", 1)
    wait_for_title(window, "*scene.yaml - navgrid")
    xdotool("key", "ctrl+q", "key", "Return")
    assert viewer.wait(40) == 0, "the viewer did not quit cleanly"
    assert "goal: [4." in pathlib.Path("scene.yaml").read_text(), "quitting did not offer to save the clicked goal"
    assert os.listdir() == ["scene.yaml"], f"stray files: {os.listdir()}"


def press_key_at(window, key, place):
    point_at(window, *place)
    xdotool("key", key)


def build_from_nothing(viewer):
    """A walled room with a door, a room on a raised floor, and a ramp up to that one's door."""
    window = find_window()
    xdotool("key", "4")
    for start, end in itertools.pairwise([(-3, -4), (-3, -2), (-9, -2), (-9, -9), (-3, -9), (-3, -6)]):
        drag(window, start, end)
    xdotool("key", "5")
    drag(window, (2, 1), (9, 9))
    xdotool("key", "4")
    for start, end in itertools.pairwise([(2.5, 7), (2.5, 8.5), (8.5, 8.5), (8.5, 1.5), (2.5, 1.5), (2.5, 3)]):
        drag(window, start, end)
    xdotool("key", "6")
    drag(window, (-4, 5), (3, 5))
    press_key_at(window, "s", (-7.5, -7.5))
    press_key_at(window, "g", (7, 3))
    xdotool("key", "ctrl+s", "key", "Return")
    wait_for_title(window, "level.yaml - navgrid")

    points = saved_path("level.yaml")["points"]
    assert points[0][1] == 0 and points[-1][1] == 1.5, "the path does not go from the ground to the raised floor"
    on_ramp = [(x, z) for x, y, z in points if 0.2 < y < 1.3]
    assert on_ramp and all(-4 < x < 2.5 and 4 < z < 6 for x, z in on_ramp), "the path does not climb the ramp"
    assert all(-6 < z < -4 for x, _, z in points if abs(x + 3) < 0.2 and z < -2), "the path misses the door"


def export_twice(viewer):
    window = find_window()
    for name in "first.svg", "second.csv":
        xdotool("key", "ctrl+e")
        # The name's field takes the keys a few frames later, and nothing outside the window shows when.
        time.sleep(2)
        with within_one_frame(viewer):
            xdotool("type", name)
            xdotool("key", "Return")
        wait_for(f"the export to {name}", pathlib.Path(name).exists)
    wait_for_title(window, "scene.yaml - navgrid")


def type_in_russian(viewer):
    """The keys are X's codes for the places of B and S."""
    window = find_window()
    subprocess.run(["setxkbmap", "ru"], check=True)
    press_key_at(window, "56", (0, -8))
    wait_for_title(window, "*scene.yaml - navgrid")
    xdotool("key", "ctrl+39")
    wait_for_title(window, "scene.yaml - navgrid")
    assert pathlib.Path("scene.yaml").read_text().count("type: box") == 2, "the key B added no box"


def main():
    if not shutil.which("Xvfb") or not shutil.which("xdotool"):
        return SKIPPED
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x600x24", "-nolisten", "tcp", "-noreset"]
    with tempfile.TemporaryDirectory() as folder, running(*server, stdout=subprocess.PIPE, text=True) as screen:
        os.chdir(folder)
        os.environ.update(DISPLAY=":" + screen.stdout.readline().strip(), SDL_VIDEODRIVER="x11", NAVGRID_SCALE="1")
        pathlib.Path("scene.yaml").write_text(SCENE)
        for work in edit_a_scene, build_from_nothing, export_twice, type_in_russian:
            inputs = [] if work is build_from_nothing else ["scene.yaml"]
            with running(VIEWER, *inputs, "--top", "--size", f"{WIDTH}x{HEIGHT}") as viewer:
                work(viewer)
    return 0


sys.exit(main())
