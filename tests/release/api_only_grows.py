#!/usr/bin/env python3
"""Usage: api_only_grows.py RELEASED_INCLUDE CURRENT_INCLUDE COMPILER...

Writes a C file that compiles against the current headers only if they keep all that the released ones declare.
"""

import re
import subprocess
import sys
from pathlib import Path
from typing import Iterator

import declarations

MAY_CHANGE = {"NG_VERSION_MINOR", "NG_VERSION_PATCH"}

# Each of these, done to the released headers, must be noticed. Otherwise the check itself is broken.
BREAKS = [
    ("double g, h, f;", "double h, g, f;"),
    ("double weight;", "uint64_t weight;"),
    ("char message[1012];", "char message[1012]; int32_t more;"),
    ("NG_SMOOTH_CURVE = 3", "NG_SMOOTH_CURVE = 4"),
    ("NG_MAX_COST 1000.0", "NG_MAX_COST 100.0"),
    ("ng_path_destroy(", "ng_path_free("),
    ("double speed, ng_error", "float speed, ng_error"),
    ("typedef uint64_t ng_obstacle_id", "typedef int64_t ng_obstacle_id"),
]
GROWTH = ("} ng_options;", "double slope; } ng_options;")


def claim(condition: str, subject: str) -> str:
    return f'_Static_assert({condition}, "{subject} has changed");'


def struct_claims(name: str, body: str) -> Iterator[str]:
    old = f"struct released_{name}"
    fields = declarations.fields(body)
    yield f"{old} {{{body}}};"
    yield claim(f"sizeof({name}) {'>=' if fields[0] == 'struct_size' else '=='} sizeof({old})", f"the size of {name}")
    # A reserved field is there to be given a name and a use.
    for field in (field for field in fields if "reserved" not in field):
        types = ", ".join(f"__typeof__((({owner} *)0)->{field})" for owner in (name, old))
        yield claim(f"offsetof({name}, {field}) == offsetof({old}, {field})", f"the offset of {name}.{field}")
        yield claim(f"__builtin_types_compatible_p({types})", f"the type of {name}.{field}")


def claims(released: str) -> Iterator[str]:
    for name, body in declarations.structs(released).items():
        yield from struct_claims(name, body)
    for enum in declarations.enums(released):
        yield re.sub(r"\bNG_", "RELEASED_NG_", enum)
        yield from (claim(f"(int){name} == (int)RELEASED_{name}", name) for name in re.findall(r"(NG_\w+) =", enum))
    # C lets a macro, a typedef or a function be declared again only if nothing about it differs.
    for name, value in declarations.macros(released).items():
        if name not in MAY_CHANGE:
            yield f"#ifndef {name}\n#error {name} is gone\n#endif\n#define {name} {value}"
    for name, declaration in (declarations.aliases(released) | declarations.functions(released)).items():
        yield f"typedef __typeof__({name}) *still_has_{name};\n{declaration}"


def headers_in(include: str) -> list[Path]:
    return sorted(Path(include, "navgrid").glob("*.h"))


def complaints(compiler: tuple[str, ...], headers: str, released: str) -> str:
    source = "\n".join([headers, *claims(released)])
    command = [*compiler, "-std=c11", "-Werror", "-fsyntax-only", "-xc", "-"]
    result = subprocess.run(command, input=source, capture_output=True, text=True)
    return (result.stderr or "the compiler failed") if result.returncode else ""


def as_one_file(include: str, compiler: tuple[str, ...]) -> str:
    """The headers in the order in which they need each other, with their macros."""
    source = "".join(f"#include <navgrid/{header.name}>\n" for header in headers_in(include))
    command = [*compiler, "-std=c11", "-I", include, "-E", "-dD", "-xc", "-"]
    output = subprocess.run(command, input=source, check=True, capture_output=True, text=True).stdout
    parts = re.split(r"^(?=# \d+ )", output, flags=re.M)
    ours = [part for part in parts if re.match(r'# \d+ ".*navgrid/\w+\.h"', part)]
    return "#include <stddef.h>\n#include <stdint.h>\n" + "".join(part.split("\n", 1)[1] for part in ours)


def main(released_include: str, current_include: str, *compiler: str) -> int:
    released = declarations.read_code(headers_in(released_include))
    faults = [complaints(compiler, as_one_file(current_include, compiler), released)]
    untouched = as_one_file(released_include, compiler)
    faults.append(complaints(compiler, untouched.replace(*GROWTH), released))
    for old, new in BREAKS:
        if not complaints(compiler, untouched.replace(old, new), released):
            faults.append(f"changing '{old}' to '{new}' went unnoticed\n")
    print("".join(faults), end="")
    return 1 if any(faults) else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
