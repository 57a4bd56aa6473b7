#!/usr/bin/env python3
"""Generates the OpenGL loader: generate_glad.py GLAD FOLDER

glad writes a tree, and Meson wants its outputs side by side, so this flattens it into gl.c, gl.h and khrplatform.h.
"""
import pathlib
import subprocess
import sys
import tempfile

with tempfile.TemporaryDirectory() as tree:
    # --reproducible uses the specification that glad ships, and so keeps it off the network.
    subprocess.run([sys.argv[1], "--quiet", "--reproducible", "--api", "gl:core=3.3", "--extensions", "",
                    "--out-path", tree, "c"], check=True)
    for made in pathlib.Path(tree).rglob("*.[ch]"):
        text = made.read_text().replace("<glad/gl.h>", '"gl.h"').replace("<KHR/khrplatform.h>", '"khrplatform.h"')
        if made.suffix == ".h":
            # Keeps compilers and linters from reporting on code that is not ours.
            text = "#pragma GCC system_header\n" + text
        pathlib.Path(sys.argv[2], made.name).write_text(text)
