"""Prints what `repo/reference-broken` says of real commits that moved or deleted files, for a reader to label.

For each repository it takes the latest first-parent commits that took a file away.
"""

import argparse
import tempfile
from pathlib import Path

from clones import Clone, add_clone_options, read_table, source_of
from supplies import BENCH

SEARCHED_COMMITS = 300


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", type=Path, default=BENCH / "recall.tsv", help="the repositories and their commits")
    parser.add_argument("--each", type=int, default=5, help="commits of one repository")
    add_clone_options(parser)
    options = parser.parse_args()

    counts: list[int] = []
    for row in read_table(options.table):
        with tempfile.TemporaryDirectory() as scratch:
            clone = Clone(source_of(row["repository"], options.clones), Path(scratch))
            recent = clone.git("rev-list", "--first-parent", f"-{SEARCHED_COMMITS}", row["commit"])
            deletions = ("--diff-merges=first-parent", "--no-renames", "--diff-filter=D", "--no-patch", "--format=%h")
            for commit in clone.git("log", "--no-walk", "--stdin", *deletions, text=recent).split()[: options.each]:
                clone.go_to(commit)
                flags = ("--rev", "HEAD", "--since", "HEAD^", "--select", "repo/reference-broken")
                findings = clone.check(options.seamlint, *flags)
                counts.append(len(findings))
                for one in findings:
                    line = clone.git("show", f"HEAD:{one['file']}").split("\n")[one["line"] - 1].strip()
                    print(row["repository"], commit, f"{one['file']}:{one['line']}", one["message"], line, sep="\t")
    print(f"{sum(counts)} findings in {sum(map(bool, counts))} of {len(counts)} commits")


if __name__ == "__main__":
    main()
