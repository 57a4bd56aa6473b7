#!/usr/bin/env python3
"""Usage: api_breaks.py INCLUDE COMPILER...
       api_breaks.py --record INCLUDE COMPILER... > released_api.h

Finds what the last release declared and the headers no longer do. The changelog must name each such break in its first
table of upgrade steps. The second form makes the record, at a release.
"""

import re
import subprocess
import sys
from pathlib import Path
from typing import Iterator

import declarations

HERE = Path(__file__).resolve().parent
MAY_CHANGE = {"NG_VERSION_MINOR", "NG_VERSION_PATCH"}

# Each of these, done to the record, must be noticed. Otherwise the check itself is broken.
BREAKS = [
    ("double g, h, f;", "double h, g, f;", "ng_node.g"),
    ("double weight;", "uint64_t weight;", "ng_options.weight"),
    ("} ng_quat;", "double more; } ng_quat;", "ng_quat"),
    ("NG_SMOOTH_CURVE = 3", "NG_SMOOTH_CURVE = 4", "NG_SMOOTH_CURVE"),
    ("NG_MAX_COST 1000.0", "NG_MAX_COST 100.0", "NG_MAX_COST"),
    ("ng_path_destroy(", "ng_path_free(", "ng_path_destroy"),
    ("double speed, ng_error", "float speed, ng_error", "ng_walker_set_speed"),
    ("typedef uint64_t ng_obstacle_id", "typedef int64_t ng_obstacle_id", "ng_obstacle_id"),
]
GROWTH = ("} ng_options;", "double slope; } ng_options;")

Claim = tuple[str, str]


def struct_claims(name: str, body: str) -> Iterator[Claim]:
    old = f"struct released_{name}"
    fields = declarations.fields(body)
    yield name, f"{old} {{{body}}};"
    yield name, f'_Static_assert(sizeof({name}) {">=" if fields[0] == "struct_size" else "=="} sizeof({old}), "");'
    # A reserved field is there to be given a name and a use.
    for field in (field for field in fields if "reserved" not in field):
        types = ", ".join(f"__typeof__((({owner} *)0)->{field})" for owner in (name, old))
        yield f"{name}.{field}", (f"_Static_assert(offsetof({name}, {field}) == offsetof({old}, {field}) && "
                                  f'__builtin_types_compatible_p({types}), "");')


def claims(released: str) -> Iterator[Claim]:
    """Each is a name, and C that compiles only if that is as it was."""
    for name, body in declarations.structs(released).items():
        yield from struct_claims(name, body)
    for enum in declarations.enums(released):
        for name, value in re.findall(r"(NG_\w+) = ([^,}]+)", enum):
            yield name, f'_Static_assert({name} == ({value}), "");'
    # C lets a macro, a typedef or a function be declared again only if nothing about it differs.
    for name, value in declarations.macros(released).items():
        if name not in MAY_CHANGE:
            yield name, f"#ifndef {name}\n#error\n#endif\n#define {name} {value}"
    for name, declaration in (declarations.aliases(released) | declarations.functions(released)).items():
        yield name, f"typedef __typeof__({name}) *still_has_{name};\n{declaration}"


def breaks(compiler: tuple[str, ...], headers: str, released: str) -> set[str]:
    source = "".join([headers, *(f'\n#line 1 "{name}"\n{code}' for name, code in claims(released)), "\n"])
    command = [*compiler, "-std=c11", "-Werror", "-fsyntax-only", "-xc", "-"]
    result = subprocess.run(command, input=source, capture_output=True, text=True)
    found = set(re.findall(r"^((?:ng|NG)_[\w.]+):\d+:(?:\d+:)? error", result.stderr, re.M))
    assert found or not result.returncode, result.stderr
    return found


def as_one_file(include: str, compiler: tuple[str, ...]) -> str:
    """The declarations and the macros of the headers, in the order in which they need each other."""
    source = "".join(f"#include <navgrid/{header.name}>\n" for header in sorted(Path(include, "navgrid").glob("*.h")))
    command = [*compiler, "-std=c11", "-I", include, "-E", "-dD", "-xc", "-"]
    output = subprocess.run(command, input=source, check=True, capture_output=True, text=True).stdout
    parts = re.split(r"^(?=# \d+ )", output, flags=re.M)
    code = "".join(part.split("\n", 1)[1] for part in parts if re.match(r'# \d+ ".*navgrid/\w+\.h"', part))
    code = re.sub(r"^__attribute__\(\(visibility\(\"default\"\)\)\) ", "NG_API ", code, flags=re.M)
    code = re.sub(r"^(#define (NAVGRID_|NG_API).*| *)\n", "", code, flags=re.M)
    return "#include <stddef.h>\n#include <stdint.h>\n#define NG_API\n" + code


def main(include: str, *compiler: str) -> int:
    released = (HERE / "released_api.h").read_text()
    assert not breaks(compiler, released.replace(*GROWTH), released)
    for old, new, name in BREAKS:
        assert name in breaks(compiler, released.replace(old, new), released), f"'{new}' went unnoticed"
    steps = (HERE.parents[1] / "docs/changelog.md").read_text().split("### To upgrade")[1].split("\n#")[0]
    unlisted = [name for name in breaks(compiler, as_one_file(include, compiler), released) if f"`{name}`" not in steps]
    for name in sorted(unlisted):
        print(f"{name} has changed or gone, and the changelog has no upgrade step for it")
    return 1 if unlisted else 0


if __name__ == "__main__":
    if sys.argv[1] == "--record":
        print("/* The API of the last release, as api_breaks.py has recorded it. */\n/* clang-format off */")
        print(as_one_file(sys.argv[2], tuple(sys.argv[3:])), end="")
    else:
        sys.exit(main(*sys.argv[1:]))
