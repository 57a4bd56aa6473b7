#!/usr/bin/env python3
"""Usage: exports_match_headers.py NM LIBRARY HEADER...

A shared library exports exactly what its headers declare. An archive cannot hide its inner functions, so there they
must only keep to the prefix, out of the way of a game's own names. Weak symbols, which C++ makes of other
libraries' inline functions, clash with nothing.
"""

import subprocess
import sys
from pathlib import Path

import declarations


def defined_symbols(nm: str, library: str, scope: str) -> set[str]:
    listing = subprocess.run([nm, scope, "--defined-only", library], check=True, capture_output=True, text=True).stdout
    weak = "VW" if library.endswith(".a") else ""
    return {words[2] for words in map(str.split, listing.splitlines()) if len(words) == 3 and words[1] not in weak}


def main(nm: str, library: str, *headers: str) -> int:
    is_archive = library.endswith(".a")
    declared = set(declarations.functions(declarations.read_code(map(Path, headers))))
    defined = defined_symbols(nm, library, "--extern-only" if is_archive else "--dynamic")
    faults = [f"{name} is declared but missing" for name in declared - defined]
    faults += [f"{name} lacks the ng_ prefix" for name in defined if not name.startswith("ng_")]
    if not is_archive:
        faults += [f"{name} is exported but not declared" for name in defined - declared]
    print("\n".join(sorted(faults)) or f"{len(declared)} functions")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
