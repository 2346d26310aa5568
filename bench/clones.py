"""Scratch clones of the repositories that the recall benchmarks read."""

import argparse
import csv
import json
import os
import subprocess
from pathlib import Path
from typing import Any

from supplies import SEAMLINT, call, stored

Finding = dict[str, Any]


def add_clone_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seamlint", type=lambda text: Path(text).resolve(), default=SEAMLINT)
    parser.add_argument("--clones", type=Path, help="a folder of git clones called `owner+name`, to fetch none")


def add_fault_options(parser: argparse.ArgumentParser) -> None:
    add_clone_options(parser)
    parser.add_argument("--kinds", default="*", help="a glob over the kinds of fault")
    parser.add_argument("--misses", action="store_true", help="list the faults one by one, to read the misses")


def read_table(path: Path) -> list[dict[str, str]]:
    lines = (line for line in path.read_text().splitlines() if not line.startswith("#"))
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def places(finding: Finding) -> set[str]:
    return {place["file"] for place in (finding, *finding["related"])}


def source_of(repository: str, clones: Path | None) -> Path:
    name = repository.replace("/", "+")
    if clones:
        return clones.resolve() / name
    url = f"https://github.com/{repository}"
    return stored(f"recall/{name}", lambda folder: call("git", "clone", "--quiet", "--bare", url, folder))


class Clone:
    """A clone with no files checked out. Its source is left untouched."""

    def __init__(self, source: Path, scratch: Path) -> None:
        self.root = scratch / "repo"
        self.cache = scratch / "cache"
        call("git", "clone", "--quiet", "--shared", "--no-checkout", source, self.root)

    def git(self, *words: str, text: str | None = None) -> str:
        typed = None if text is None else text.encode()
        done = subprocess.run(["git", *words], cwd=self.root, input=typed, capture_output=True, check=True)
        return done.stdout.decode(errors="replace")

    def go_to(self, revision: str) -> None:
        self.git("update-ref", "--no-deref", "HEAD", self.git("rev-parse", revision + "^{commit}").strip())

    def check_out(self) -> None:
        """Writes the files of HEAD, less the largest ones that a partial clone lacks."""
        self.git("read-tree", "--reset", "HEAD")
        self.git("clean", "-dfq")
        subprocess.run(["git", "checkout-index", "--all", "--force", "--index"], cwd=self.root, capture_output=True)

    def check(self, seamlint: Path, *flags: str) -> list[Finding]:
        """The errors and warnings of `seamlint check`."""
        command = [os.fspath(seamlint), "check", *flags, "--format", "json", "--cache-dir", os.fspath(self.cache)]
        done = subprocess.run(command, cwd=self.root, capture_output=True, text=True, timeout=600)
        if not done.stdout:
            raise SystemExit(f"seamlint exits with {done.returncode}: {done.stderr.strip()[-300:]}")
        return [finding for finding in json.loads(done.stdout)["findings"] if finding["severity"] != "note"]
