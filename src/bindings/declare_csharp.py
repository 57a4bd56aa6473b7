#!/usr/bin/env python3
"""Usage: declare_csharp.py

Writes the C# declarations of the core's headers. The result is kept in the repository, as Unity builds nothing.
The tables here hold only what C cannot say: C#'s names, and which enum a number stands for.
"""

import re
from pathlib import Path
from typing import Iterator

import declarations

OUTPUT = Path(__file__).resolve().parent / "csharp/Runtime/Native/Declarations.cs"

SCALARS = {
    "void": "void", "float": "float", "double": "double", "size_t": "UIntPtr", "uint8_t": "byte", "int32_t": "int",
    "int64_t": "long", "uint32_t": "uint", "uint64_t": "ulong", "ng_status": "Status", "ng_outcome": "Outcome",
    "ng_obstacle_id": "ulong", "ng_link_id": "ulong", "ng_member_id": "ulong",
}
# By their first constants.
ENUMS = {
    "AGENT_OWN_LAYERS": "AgentFlags", "ALGORITHM_AUTO": "Algorithm", "BARRIER_NONE": "BarrierKind",
    "BARRIER_OPENS": "BarrierFlags", "CHANGE_CLOSED": "ChangeKinds", "DIAGONALS_STRICT": "Diagonals",
    "EVENT_ARRIVED": "EventKind", "FIELD_TO_WALLS": "FieldFlags", "FLOOR_WALKABLE": "FloorFlags", "FOUND": "Outcome",
    "HEURISTIC_OCTILE": "Heuristic", "JOIN_FROM_LOOSE": "JoinFlags", "LINE_BORDER": "LineKind",
    "LINK_ONE_WAY": "LinkFlags", "MEMBER_PINNED": "MemberFlags", "MESH_HEIGHTMAP": "ModelFlags", "MET_NOTHING": "Met",
    "NODE_UNSEEN": "NodeState", "OBSTACLE_DYNAMIC": "ObstacleFlags", "OFF_LINK": "LinkState", "OK": "Status",
    "OPTION_CLASSIC": "OptionFlags", "ORDER_KEEP_FORMATION": "OrderFlags", "PATH_OPTIMAL": "PathFlags",
    "PLACE_FREE": "Verdict", "SEARCH_RUNNING": "SearchProgress", "SHAPE_SPHERE": "Shape", "SMOOTH_NONE": "Smooth",
    "UNPREPARED": "Preparation", "WALKER_IDLE": "WalkerState", "WALKER_SLOWED_BY_COST": "WalkerFlags",
    "WORLD_EDGE_WALL": "WorldFlags", "NAVMESH_NONE": "NavmeshState", "SIDE_INNER": "Side",
    "NAVMESH_NO_DRAPE": "NavmeshFlags", "OPEN_UNLOADED": "OpenFlags",
}
# Those that are not simply in Pascal case. Unity has its own Mesh and Rect, and .NET its own Range.
NAMES = {
    "NG_ALGORITHM_ASTAR": "AStar", "NG_ALGORITHM_DSTAR": "DStar", "NG_SHAPE_MESH": "Model", "NG_OFF_LINK": "Off",
    "NG_ON_LINK": "On", "NG_HELD_ON_LINK": "Held", "NG_PREPARED_STALE": "Stale",
    "ng_mesh": "NavModel", "ng_mesh_desc": "ModelDesc", "ng_mesh_info": "ModelInfo", "ng_rect": "CellRect",
    "ng_range": "WalkRange", "ng_options": "PathOptions", "ng_node": "SearchNode", "ng_change": "GridChange",
    "ng_hit": "RayHit", "ng_job_runner": "JobRunnerDesc", "ng_points": "Items", "ng_floors": "Items",
    "ng_members": "Items",
}
INTERNAL = {"Allocator", "CrowdDesc", "Game", "HeightmapDesc", "Items", "JobRunnerDesc", "ModelDesc", "OpenOptions"}
# What a uint32_t is, by its owner and its name, or by its name alone.
MEANINGS = {
    "algorithm": "Algorithm", "diagonals": "Diagonals", "heuristic": "Heuristic", "smooth": "Smooth", "met": "Met",
    "verdict": "Verdict", "shape": "Shape", "preparation": "Preparation", "progress": "SearchProgress",
    "on_link": "LinkState", "kinds": "ChangeKinds", "unwalkable": "Layers", "ground": "Layers", "links": "Layers",
    "layers": "Layers", "state": "WalkerState", "ng_node.state": "NodeState", "ng_walker_state.": "WalkerState",
    "ng_barrier.kind": "BarrierKind", "ng_barrier_name.kind": "BarrierKind", "ng_barrier_setting.kind": "BarrierKind",
    "ng_walker_event.kind": "EventKind", "ng_event_name.kind": "EventKind", "ng_debug_line.kind": "LineKind",
    "ng_options.flags": "OptionFlags", "ng_mesh_info.flags": "ModelFlags", "ng_crowd_order.flags": "OrderFlags",
    "avoid": "Layers", "navmesh": "NavmeshState", "side": "Side", "ng_options_algorithm.": "Algorithm",
    "ng_grid_read_navmesh.flags": "NavmeshFlags",
}
# These take an address that no handle owns.
UNOWNED = re.compile(r"_(destroy|retain|release|commit|discard)\.|ng_world_next_grid\.grid")
SINGULAR = {"options", "progress", "reaches"}


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


class Headers:
    def __init__(self) -> None:
        files = declarations.core_headers()
        self.text = "".join(file.read_text(encoding="utf-8") for file in files)
        self.code = declarations.read_code(files)
        self.structs = declarations.structs(self.code)
        self.handles = {name for name, line in declarations.aliases(self.code).items() if "struct" in line}

    def type_of(self, base: str, owner: str, name: str) -> str:
        flags = pascal(owner.split("_")[1]) + "Flags"
        if base == "uint32_t":
            usual = flags if name == "flags" and flags in ENUMS.values() else "uint"
            return MEANINGS.get(f"{owner}.{name}", MEANINGS.get(name, usual))
        return SCALARS.get(base) or NAMES.get(base) or "Nav" * (base in self.handles) + pascal(base[3:])

    def enums(self) -> Iterator[str]:
        for enum in declarations.enums(self.code):
            values = dict(re.findall(r"(NG_\w+) = ([^,}\n]*[^,}\s])", enum))
            name = ENUMS[next(iter(values))[3:]]
            stems = {each.split("_")[1] for each in values if each != "NG_OK"}
            prefix = f"NG_{stems.pop()}_" if len(stems) == 1 else "NG_"
            members = [f"{NAMES.get(each) or pascal(each.removeprefix(prefix).removeprefix('NG_'))} = {value}"
                       for each, value in values.items()]
            is_bits = "<<" in enum
            size = "" if name in SCALARS.values() else " : uint"
            yield f"{'[Flags] ' * is_bits}public enum {name}{size} {{ {'None = 0, ' * is_bits}{', '.join(members)} }}"

    def summary(self, struct: str, field: str) -> Iterator[str]:
        body = self.text[self.text.index(f"typedef struct {struct} {{"):self.text.index(f"}} {struct};")]
        if found := re.search(rf"[ *]{field}(?:\[\w+\])?; */\*\*< (.*?) \*/", body):
            yield f"    /// <summary>{found[1].replace('&', '&amp;').replace('<', '&lt;')}</summary>"

    def field(self, struct: str, declaration: str, name: str, is_public: bool) -> Iterator[str]:
        kind = "IntPtr" if "*" in declaration else self.type_of(declaration.split()[0], struct, name)
        if name in ("struct_size", "allocator") or "reserved" in name:
            yield f"    {kind} {camel(name)};"
        elif kind == "UIntPtr" and is_public:
            yield f"    UIntPtr {camel(name)};"
            yield f"    public int {pascal(name)} => (int){camel(name)};"
        else:
            if is_public and kind != "IntPtr":
                yield from self.summary(struct, name)
            kind = "LayerCosts" if "[NG_MAX_LAYERS]" in declaration else kind
            yield f"    {'internal' if kind == 'IntPtr' else 'public'} {kind} {pascal(name)};"

    def structures(self) -> Iterator[str]:
        named = {self.type_of(struct, struct, ""): struct for struct in self.structs if struct != "ng_error"}
        for name, struct in named.items():
            yield f"{'' if name in INTERNAL else 'public '}partial struct {name} {{"
            for declaration in map(str.strip, self.structs[struct].split(";")[:-1]):
                for field in declarations.fields(declaration + ";"):
                    field = "first" if field == "items" else field
                    yield from self.field(struct, declaration, field, name not in INTERNAL)
            yield "}"

    def parameter(self, function: str, declaration: str) -> str:
        base, name = declaration.removeprefix("const ").split()[0], re.split(r"[ *]", declaration)[-1]
        stars, is_input = declaration.count("*"), declaration.startswith("const")
        kind = "byte" if base == "void" else self.type_of(base, function, name)
        if base == "ng_error":
            kind = "byte[]"
        elif stars == 2:
            kind = "IntPtr[]" if is_input else "out IntPtr"
        elif base in self.handles or base == "ng_job_runner":
            kind = "IntPtr" if base not in self.handles or UNOWNED.search(f"{function}.{name}") else kind
        elif stars and (kind in ("byte", "float") or name.endswith("s") and name not in SINGULAR):
            kind = f"{'' if is_input else '[Out] '}{kind}[]"
        elif stars:
            is_filled = not is_input and (base != "ng_game" or function.endswith("_init"))
            kind = f"{'out' if is_filled else 'ref'} {kind}"
        return f"{kind} {camel(name)}"

    def imports(self) -> Iterator[str]:
        yield "static partial class Native {"
        at = 12
        for name, length in re.findall(r"char (\w+)\[(\d+)\]", self.structs["ng_error"]):
            yield f"    const int {pascal(name)}Offset = {at};"
            at += int(length)
        yield f"    const int ErrorBytes = {at};"
        for name, prototype in declarations.functions(self.code).items():
            head, parameters = declarations.signature(prototype)
            result = "IntPtr" if "*" in head else self.type_of(head.split()[0], name, "")
            listed = ", ".join(self.parameter(name, each) for each in parameters)
            yield f"    [DllImport(Library)] public static extern {result} {name}({listed});"
        yield "}"


def source() -> str:
    headers = Headers()
    body = "".join(f"    {line}\n" for line in (*headers.enums(), *headers.structures(), *headers.imports()))
    return ("// <auto-generated>Written by declare_csharp.py from the C headers.</auto-generated>\n"
            "using System;\nusing System.Runtime.InteropServices;\n\n"
            "#pragma warning disable 169, 414, 649 // Some fields are read or written only by the library.\n\n"
            f"namespace Navgrid {{\n{body}}}\n")


if __name__ == "__main__":
    OUTPUT.write_text(source(), encoding="utf-8")
