"""Writes docs/schema.md from the program: schema_page.py SEAMLINT FOLDER."""

import subprocess
import sys
import tempfile
from pathlib import Path

from graphql import (
    EnumTypeDefinitionNode,
    FieldDefinitionNode,
    InterfaceTypeDefinitionNode,
    NamedTypeNode,
    ObjectTypeDefinitionNode,
    ScalarTypeDefinitionNode,
    StringValueNode,
    TypeNode,
    parse,
    print_ast,
)

SCHEMA_INTRO = """\
# The schema
Every type that a [query](query-language.md) can reach, from the entry points of [Root](#root). A type also has
the fields of its interfaces. `scripts/docs` writes this page; `seamlint schema TYPE` shows how to reach a type.
"""

Composite = ObjectTypeDefinitionNode | InterfaceTypeDefinitionNode
Documented = Composite | ScalarTypeDefinitionNode | EnumTypeDefinitionNode
# The language gives these to every type.
IMPLICIT = ("self", "_id", "any_of", "all_of", "not", "compute")


def prose(description: StringValueNode | None) -> str:
    return " ".join(description.value.split()) if description else ""


def link(name: str, text: str) -> str:
    return f"[`{text}`](#{name.lower()})"


def type_cell(node: TypeNode, known: set[str]) -> str:
    text = print_ast(node)
    name = text.strip("[]!")
    return link(name, text) if name in known else f"`{text}`"


def field_row(field: FieldDefinitionNode, known: set[str]) -> str:
    parameters, notes = [], [prose(field.description)]
    for parameter in field.arguments or ():
        default = f" = {print_ast(parameter.default_value)}" if parameter.default_value else ""
        parameters.append(f"{parameter.name.value}: {print_ast(parameter.type)}{default}")
        if parameter.description:
            notes.append(f"`{parameter.name.value}`: {prose(parameter.description)}")
    signature = field.name.value + (f"({', '.join(parameters)})" if parameters else "")
    cells = (f"`{signature}`", type_cell(field.type, known), " ".join(notes))
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def composite_section(node: Composite, composites: dict[str, Composite], known: set[str]) -> list[str]:
    interfaces: list[NamedTypeNode] = list(node.interfaces or ())
    inherited = {print_ast(field) for one in interfaces for field in composites[one.name.value].fields or ()}
    own = [f for f in node.fields or () if f.name.value not in IMPLICIT and print_ast(f) not in inherited]
    lines = []
    if interfaces:
        lines += ["", f"Implements {', '.join(link(one.name.value, one.name.value) for one in interfaces)}."]
    if own:
        lines += ["", "| Field | Type | Means |", "|---|---|---|", *(field_row(field, known) for field in own)]
    return lines


def enum_section(node: EnumTypeDefinitionNode) -> list[str]:
    lines = [""]
    for value in node.values or ():
        texts = [print_ast(argument.value) for one in value.directives or () for argument in one.arguments or ()]
        name = f"`{value.name.value}`" + "".join(f" (`{text}`)" for text in texts)
        lines.append(f"- {name}: {prose(value.description)}" if value.description else f"- {name}")
    return lines


def schema_page(sdl: str) -> str:
    types = [node for node in parse(sdl).definitions if isinstance(node, Documented)]
    composites = {node.name.value: node for node in types if isinstance(node, Composite)}
    known = {node.name.value for node in types}
    lines = [SCHEMA_INTRO.rstrip()]
    for node in sorted(types, key=lambda node: (node.name.value != "Root", node.name.value != "Repo", node.name.value)):
        lines += ["", f"## {node.name.value}", prose(node.description)]
        if isinstance(node, Composite):
            lines += composite_section(node, composites, known)
        elif isinstance(node, EnumTypeDefinitionNode):
            lines += enum_section(node)
    return "\n".join(lines) + "\n"


def main(binary: Path, folder: Path) -> None:
    # An empty folder has no settings of its own.
    with tempfile.TemporaryDirectory() as empty:
        sdl = subprocess.check_output([binary, "schema"], cwd=empty, encoding="utf-8")
    (folder / "schema.md").write_text(schema_page(sdl), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
