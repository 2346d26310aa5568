"""Replays the commits of fixes.tsv, and counts the faults that seamlint would have reported.

A fault is caught if `check` at the fix's parent has an error or warning that is gone at the fix, with a place in a
file that the row names or the fix changes. Only the rows that are marked as decidable are replayed.
"""

import argparse
import tempfile
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path

from clones import Clone, add_fault_options, places, read_table, source_of
from supplies import BENCH


def lints_that_catch(clone: Clone, row: dict[str, str], seamlint: Path) -> set[str]:
    fix = row["fix"]
    files = {*row["files"].split(), *clone.git("diff-tree", "-r", "--name-only", f"{fix}^", fix).splitlines()}

    def counts(revision: str) -> Counter[str]:
        clone.go_to(revision)
        return Counter(one["lint"] for one in clone.check(seamlint, "--rev", "HEAD") if places(one) & files)

    before = counts(f"{fix}^")
    return set(before - counts(fix)) if before else set()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", type=Path, default=BENCH / "fixes.tsv", help="the commits and their labels")
    add_fault_options(parser)
    options = parser.parse_args()

    tried: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    for row in read_table(options.table):
        if row["decidable"] != "yes" or not fnmatch(row["kind"], options.kinds):
            continue
        with tempfile.TemporaryDirectory() as scratch:
            clone = Clone(source_of(row["repository"], options.clones), Path(scratch))
            lints = lints_that_catch(clone, row, options.seamlint)
        tried[row["kind"]] += 1
        caught[row["kind"]] += bool(lints)
        if options.misses:
            verdict = ",".join(sorted(lints)) or "missed"
            print(verdict, row["kind"], row["repository"], row["fix"][:10], row["fault"], sep="\t", flush=True)
    for kind, count in tried.most_common():
        print(f"{kind:30} {caught[kind]:3} of {count}")
    print(f"{caught.total()} of {tried.total()} real faults are caught")


if __name__ == "__main__":
    main()
