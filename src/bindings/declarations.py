"""Finds the declarations in navgrid's public headers, which are regular enough to need no C parser."""

import re
from pathlib import Path
from typing import Iterable


def core_headers() -> list[Path]:
    folder = Path(__file__).resolve().parents[1] / "include/navgrid"
    return [folder / name for name in re.findall(r'#include "(.*)"', (folder / "navgrid.h").read_text("utf-8"))]


def read_code(headers: Iterable[Path]) -> str:
    text = "\n".join(header.read_text(encoding="utf-8") for header in headers)
    return re.sub(r"/\*.*?\*/", "", text, flags=re.S)


def functions(code: str) -> dict[str, str]:
    """Each prototype, by name."""
    return {match[1]: match[0] for match in re.finditer(r"^NG_API [^;(]*?(\w+)\([^;]*;", code, re.M)}


def signature(prototype: str) -> tuple[str, list[str]]:
    """What comes before the parameters, and each of those."""
    head, tail = prototype.removeprefix("NG_API ").removesuffix(");").split("(")
    return head, [part.strip() for part in tail.split(",") if part != "void"]


def structs(code: str) -> dict[str, str]:
    """Each struct's body, by name."""
    return dict(re.findall(r"typedef struct (\w+) \{(.*?)\}", code, re.S))


def fields(body: str) -> list[str]:
    names = []
    for declaration in body.split(";")[:-1]:
        names += re.findall(r"\(\*(\w+)\)", declaration) or re.findall(r"(\w+)(?:\[\w+\])?\s*(?:,|$)", declaration)
    return names


def enums(code: str) -> list[str]:
    return re.findall(r"^enum \{.*?\};", code, re.M | re.S)


def macros(code: str) -> dict[str, str]:
    """The value of each macro that is a constant, by name."""
    return dict(re.findall(r"^#define (NG_(?!API)\w+) +(.*\S)", code, re.M))


def aliases(code: str) -> dict[str, str]:
    """Each typedef without a body, by name."""
    return {match[1]: match[0] for match in re.finditer(r"^typedef [\w ]+ (\w+);", code, re.M)}
