"""Reads the files of `fixtures/`, for the tests and for the examples in the manual."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

RUST_EDIT = re.compile(r"\[-(.*?)-\]|\{\+(.*?)\+\}")


def read_case(path: Path) -> tuple[dict[str, Any], dict[str, str]]:
    """The header and the files of a `.txtar` case."""
    header, *rest = re.split(r"^-- (\S.*?) --\n", path.read_bytes().decode(), flags=re.MULTILINE)
    files = zip(rest[::2], rest[1::2], strict=True)
    return tomllib.loads(header), {name: text for name, text in files if not name.startswith(("+fixed/", "+unsafe/"))}


@dataclass
class RustChange:
    title: str
    line: int
    forward: list[str] = field(default_factory=list)
    backward: list[str] = field(default_factory=list)
    spares: list[str] = field(default_factory=list)
    code: str = ""


def both_sides(code: str) -> tuple[str, str]:
    """The old and the new text of code that marks its edits as `[-old-]{+new+}`."""
    return RUST_EDIT.sub(lambda match: match[1] or "", code), RUST_EDIT.sub(lambda match: match[2] or "", code)


def read_rust_changes(path: Path) -> tuple[list[RustChange], str, str]:
    """The changes in a file of `rust-api/changes`, and a crate's old and new source. Lines keep their numbers."""
    changes: list[RustChange] = []
    lines = []
    for number, line in enumerate(path.read_text().splitlines(), start=1):
        key, _, names = line.partition(": ")
        if line.startswith("## "):
            opening = "}" if changes else "#![feature(associated_type_defaults)] #![allow(warnings)]"
            changes.append(RustChange(line[3:], number))
            line = f"{opening} pub mod at{number} {{"
        elif key in ("forward", "backward", "spares"):
            getattr(changes[-1], key).extend(names.split())
            line = ""
        elif changes and line:
            changes[-1].code += f"{line}\n"
        lines.append(line)
    return changes, *both_sides("\n".join([*lines, "}\n"]))


def rust_manifest(more: str = "", version: str = "1.0.0", name: str = "shop", edition: str = "2021") -> str:
    return f'[package]\nname = "{name}"\nversion = "{version}"\nedition = "{edition}"\n{more}'
