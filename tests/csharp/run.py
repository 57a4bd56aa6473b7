#!/usr/bin/env python3
"""Usage: run.py LIBRARY COMPILER...

Checks that the package binds every function of the core. Then it runs the tests as Unity would compile the package,
and the manual's examples with and without Unity.
"""
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import declarations
import declare_csharp

SKIPPED = 77
HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
INCLUDE = ROOT / "src/include"
PACKAGE = sorted((ROOT / "src/bindings/csharp").rglob("*.cs"))
AS_UNITY = ["-define:UNITY_5_3_OR_NEWER", "-r:System.Numerics", HERE / "UnityStandIns.cs"]


def core_code():
    return declarations.read_code(declarations.core_headers())


def unbound_functions():
    """An import that nothing calls is no binding."""
    calls = "".join(file.read_text() for file in PACKAGE if file != declare_csharp.OUTPUT)
    return [name for name in declarations.functions(core_code()) if f"{name}(" not in calls]


def layouts(work, compiler):
    lines = ["#include <navgrid/navgrid.h>", "#include <stdio.h>", "int main(void) {"]
    for name, body in declarations.structs(core_code()).items():
        lines.append(f'printf("{name} %zu", sizeof({name}));')
        lines += [f'printf(" %zu", offsetof({name}, {field}));' for field in declarations.fields(body)]
        lines.append('puts("");')
    (work / "layouts.c").write_text("\n".join(lines) + "}")
    subprocess.run([*compiler, "-I", INCLUDE, work / "layouts.c", "-o", work / "layouts"], check=True)
    return subprocess.check_output(work / "layouts")


def run(work, *sources):
    subprocess.run(["mcs", "-warnaserror", "-optimize", f"-out:{work}/program.exe", *PACKAGE, *sources], check=True)
    subprocess.run(["mono", "program.exe"], cwd=work, check=True)


def main(library, *compiler):
    assert declare_csharp.OUTPUT.read_text() == declare_csharp.source(), "run src/bindings/declare_csharp.py"
    assert unbound_functions() == [], unbound_functions()
    if not shutil.which("mcs") or not shutil.which("mono"):
        return SKIPPED
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        shutil.copy(library, work / "libnavgrid.so")
        (work / "layouts.txt").write_bytes(layouts(work, compiler))
        run(work, *AS_UNITY, HERE / "Runner.cs", *HERE.glob("*Tests.cs"))

        plain, with_unity = re.findall(r"```csharp\n(.*?)```", (ROOT / "docs/csharp.md").read_text(), re.S)
        example = work / "Example.cs"
        example.write_text(f"using System; using Navgrid; class Example {{ static void Main() {{ {plain} }} }}")
        run(work, example)
        example.write_text(f"using Navgrid; using UnityEngine; class Example {{ {with_unity} static void Main() {{ "
                           "MapLevel(new Collider[0], 1, 1).Dispose(); } }")
        run(work, *AS_UNITY, example)
    return 0


sys.exit(main(*sys.argv[1:]))
