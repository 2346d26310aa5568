"""Prints the errors and warnings of `check` in the repositories of a table, for a reader to label.

Each severity is shuffled with a fixed seed, so its first rows are a random sample.
"""

import argparse
import random
import tempfile
from pathlib import Path
from statistics import median

from clones import Clone, add_clone_options, read_table, source_of
from supplies import BENCH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", type=Path, default=BENCH / "unseen.tsv", help="the repositories and their commits")
    add_clone_options(parser)
    options = parser.parse_args()

    counts: list[int] = []
    lines: dict[str, list[tuple[str, ...]]] = {"error": [], "warning": []}
    for row in read_table(options.table):
        with tempfile.TemporaryDirectory() as scratch:
            clone = Clone(source_of(row["repository"], options.clones), Path(scratch))
            clone.go_to(row["commit"])
            findings = clone.check(options.seamlint, "--rev", "HEAD")
        counts.append(len(findings))
        for one in findings:
            place = f"{one['file']}:{one['line']}"
            lines[one["severity"]].append((row["repository"], one["lint"], place, one["message"]))
    for severity, found in lines.items():
        random.Random(severity).shuffle(found)
        for line in found:
            print(severity, *line, sep="\t")
    totals = " and ".join(f"{len(found)} {severity}s" for severity, found in lines.items())
    print(f"{totals} in {len(counts)} repositories; the median repository has {median(counts):g}")


if __name__ == "__main__":
    main()
