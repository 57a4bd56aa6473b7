#!/usr/bin/env python3
"""Writes shaders as C arrays: embed_shaders.py OUTPUT SHADER...

shape.vert becomes `shape_vert`. They are lists of bytes because C limits the length of a string literal.
"""
import pathlib
import sys

arrays = []
for shader in map(pathlib.Path, sys.argv[2:]):
    numbers = ",".join(map(str, shader.read_bytes() + b"\0"))
    arrays.append(f"static const char {shader.name.replace('.', '_')}[] = {{{numbers}}};\n")
pathlib.Path(sys.argv[1]).write_text("".join(arrays))
