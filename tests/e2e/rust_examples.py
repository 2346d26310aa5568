"""Reads the examples of `fixtures/rust-api/changes`, and decides whether the Rust tests can run."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass, field

import pytest


def cargo_problem():
    if not shutil.which("cargo"):
        return "Cargo is not installed"
    version = subprocess.run(["cargo", "--version"], capture_output=True, text=True).stdout
    numbers = re.search(r"(\d+)\.(\d+)", version)
    return "" if numbers and tuple(map(int, numbers.groups())) >= (1, 93) else "Cargo is older than 1.93"


PROBLEM = cargo_problem()
needs_cargo = pytest.mark.skipif(bool(PROBLEM) and not os.environ.get("CI"), reason=PROBLEM)


def manifest(more="", version="1.0.0", name="shop", edition="2021"):
    return f'[package]\nname = "{name}"\nversion = "{version}"\nedition = "{edition}"\n{more}'


@dataclass
class Example:
    title: str
    line: int
    forward: list[str] = field(default_factory=list)
    backward: list[str] = field(default_factory=list)
    spares: list[str] = field(default_factory=list)


def read_examples(path):
    """The examples, and the crate's old and new source. Lines keep their numbers."""
    examples, lines = [], []
    for number, line in enumerate(path.read_text().splitlines(), start=1):
        key, _, names = line.partition(": ")
        if line.startswith("## "):
            opening = "}" if examples else "#![feature(associated_type_defaults)] #![allow(warnings)]"
            examples.append(Example(line[3:], number))
            line = f"{opening} pub mod at{number} {{"
        elif key in ("forward", "backward", "spares"):
            getattr(examples[-1], key).extend(names.split())
            line = ""
        lines.append(line)
    text = "\n".join([*lines, "}\n"])
    edit = re.compile(r"\[-(.*?)-\]|\{\+(.*?)\+\}")
    return examples, edit.sub(lambda match: match[1] or "", text), edit.sub(lambda match: match[2] or "", text)
