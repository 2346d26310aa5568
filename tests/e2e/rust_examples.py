"""Decides whether the Rust tests can run."""

import os
import re
import shutil
import subprocess

import pytest
from case_files import rust_manifest as manifest  # noqa: F401


def cargo_problem():
    if not shutil.which("cargo"):
        return "Cargo is not installed"
    version = subprocess.run(["cargo", "--version"], capture_output=True, text=True).stdout
    numbers = re.search(r"(\d+)\.(\d+)", version)
    return "" if numbers and tuple(map(int, numbers.groups())) >= (1, 93) else "Cargo is older than 1.93"


PROBLEM = cargo_problem()
needs_cargo = pytest.mark.skipif(bool(PROBLEM) and not os.environ.get("CI"), reason=PROBLEM)
