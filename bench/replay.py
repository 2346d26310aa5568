"""Runs `semver` with no settings on each release in replay.tsv, against the release before it.

Prints each pair that fails or gets no verdict, and then the counts. The reports stay in the folder of `--reports`.
"""

import argparse
import csv
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from supplies import BENCH, SEAMLINT, STORE, call, stored

OUTCOMES = {0: "passed", 1: "failed"}


def wheel(name: str, version: str) -> Path:
    def download(folder: Path) -> None:
        flags = ("--quiet", "--no-deps", "--only-binary=:all:", "--ignore-requires-python", f"--dest={folder}")
        call(sys.executable, "-m", "pip", "download", *flags, f"{name}=={version}")

    return next(stored(f"replay/{name}-{version}", download).glob("*.whl"))


def crate_archive(name: str, version: str) -> Path:
    downloads = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo")) / "registry/cache"
    pattern = f"*/{name}-{version}.crate"
    if not any(downloads.glob(pattern)):
        subprocess.run(["cargo", "info", "--quiet", f"{name}@{version}"], check=True, stdout=subprocess.DEVNULL)
    return next(downloads.glob(pattern))


def clone(name: str) -> Path:
    url = f"https://github.com/{name}"
    return stored(f"replay/{name}", lambda folder: call("git", "clone", "--quiet", "--no-checkout", url, folder))


#: What `semver` is given for a package, its earlier release and its later one.
OPERANDS: dict[str, Callable[[str, str, str], list[str | Path]]] = {
    "python": lambda name, old, new: [wheel(name, new), "--baseline", wheel(name, old)],
    "rust": lambda name, old, new: [crate_archive(name, new), "--baseline", crate_archive(name, old)],
    "cpp": lambda name, old, new: [clone(name), "--rev", new, "--baseline", old],
}


def replay(seamlint: Path, operands: list[str | Path], report: Path) -> tuple[str, str]:
    """The outcome, and the last line of the text report."""
    flags = ["--cache-dir", str(STORE / "replay/cache"), "--output", f"json={report}.json"]
    done = subprocess.run([seamlint, "semver", *operands, *flags], cwd=report.parent, capture_output=True, text=True)
    text = done.stderr + done.stdout
    Path(f"{report}.txt").write_text(text)
    return OUTCOMES.get(done.returncode, "no verdict"), text.strip().rpartition("\n")[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=OPERANDS)
    parser.add_argument("packages", nargs="*", help="only these")
    parser.add_argument("--seamlint", type=Path, default=SEAMLINT)
    parser.add_argument("--reports", type=Path, default=STORE / "replay/reports")
    arguments = parser.parse_args()
    reports = arguments.reports.resolve()
    reports.mkdir(parents=True, exist_ok=True)

    counts: Counter[str] = Counter()
    for row in csv.DictReader((BENCH / "replay.tsv").read_text().splitlines(), delimiter="\t"):
        name = row["package"]
        if row["language"] != arguments.language or (arguments.packages and name not in arguments.packages):
            continue
        for old, new in pairwise(row["releases"].split()):
            operands = OPERANDS[arguments.language](name, old, new)
            outcome, line = replay(arguments.seamlint.resolve(), operands, reports / f"{Path(name).name}@{new}")
            counts[outcome] += 1
            if outcome != "passed":
                print(name, new, outcome, line, sep="\t", flush=True)
    print(f"{counts.total()} pairs:", ", ".join(f"{count} {outcome}" for outcome, count in counts.items()))


if __name__ == "__main__":
    main()
