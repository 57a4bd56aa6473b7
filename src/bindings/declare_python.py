#!/usr/bin/env python3
"""Usage: declare_python.py OUTPUT LIBRARY HEADER...

Writes the ctypes declarations of C headers, so that the package cannot drift from them. The headers come in the order
in which they need each other.
"""

import keyword
import re
import sys
from pathlib import Path
from typing import Iterator

import declarations

SCALARS = {
    "void": "None",
    "char": "ctypes.c_char",
    "float": "ctypes.c_float",
    "double": "ctypes.c_double",
    "size_t": "ctypes.c_size_t",
    "int32_t": "ctypes.c_int32",
    "int64_t": "ctypes.c_int64",
    "uint32_t": "ctypes.c_uint32",
    "uint64_t": "ctypes.c_uint64",
}


def type_of(declaration: str) -> str:
    """Every pointer but a string is an address."""
    if "*" in declaration:
        return "ctypes.c_char_p" if re.match(r"const char \*\w", declaration) else "ctypes.c_void_p"
    name = declaration.split()[0]
    return SCALARS.get(name, name)


def constants(code: str) -> Iterator[str]:
    for name, value in declarations.macros(code).items():
        yield f"{name} = {value.removesuffix('u').replace('UINT64_MAX', str(2**64 - 1))}"
    for enum in declarations.enums(code):
        yield from re.findall(r"NG_\w+ = [^,}\n]+", enum)


def aliases(code: str) -> Iterator[str]:
    for name, declaration in declarations.aliases(code).items():
        if "struct" not in declaration:
            yield f"{name} = {type_of(declaration.removeprefix('typedef '))}"


def structure(name: str, body: str) -> Iterator[str]:
    yield f"class {name}(ctypes.Structure):\n    _fields_ = ["
    for declaration in map(str.strip, body.split(";")[:-1]):
        length = re.search(r"\[(\w+)\]", declaration)
        kind = type_of(declaration) + (f" * {length[1]}" if length else "")
        for field in declarations.fields(declaration + ";"):
            yield f"        ({field + '_' * keyword.iskeyword(field)!r}, {kind}),"
    yield "    ]"


def function(name: str, prototype: str) -> Iterator[str]:
    head, parameters = declarations.signature(prototype)
    yield f"{name} = library.{name}"
    yield f"{name}.restype = {type_of(head)}"
    yield f"{name}.argtypes = [{', '.join(map(type_of, parameters))}]"


def main(output: str, library: str, *headers: str) -> None:
    code = declarations.read_code(map(Path, headers))
    lines = [
        '"""Written from the C headers by declare_python.py."""',
        "import ctypes",
        "import os",
        f"library = ctypes.CDLL(os.path.join(os.path.dirname(__file__), {library!r}))",
        *constants(code),
        *aliases(code),
    ]
    for name, body in declarations.structs(code).items():
        lines += structure(name, body)
    for name, prototype in declarations.functions(code).items():
        lines += function(name, prototype)
    Path(output).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
