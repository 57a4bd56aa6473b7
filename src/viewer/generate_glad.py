#!/usr/bin/env python3
"""Generates the OpenGL loader with glad 1 or 2: generate_glad.py GLAD FOLDER

glad writes a tree, and Meson wants its outputs side by side, so this flattens it into gl.c, gl.h and khrplatform.h.
"""
import pathlib
import re
import subprocess
import sys
import tempfile

glad: str = sys.argv[1]
is_first_version: bool = "--generator" in subprocess.run([glad, "--help"], capture_output=True, text=True).stdout
request: list[str] = (["--api", "gl=3.3", "--profile", "core", "--no-loader", "--generator", "c"] if is_first_version
                      else ["--api", "gl:core=3.3", "c"])

with tempfile.TemporaryDirectory() as tree:
    # --reproducible uses the specification that glad ships, and so keeps it off the network.
    subprocess.run([glad, "--quiet", "--reproducible", "--extensions", "", "--out-path", tree, *request], check=True)
    for made in pathlib.Path(tree).rglob("*.[ch]"):
        text = re.sub(r"<glad/gl(ad)?\.h>", '"gl.h"', made.read_text())
        text = text.replace("<KHR/khrplatform.h>", '"khrplatform.h"')
        if made.suffix == ".h":
            # Generated code is not ours to lint.
            text = "#pragma GCC system_header\n" + text
        pathlib.Path(sys.argv[2], made.name.replace("glad", "gl")).write_text(text)
