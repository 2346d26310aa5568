"""Applies the safe fixes to the repositories of sample.tsv, and prints each patch for a reader to judge.

It also names each error or warning that a patch adds.
"""

import argparse
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from clones import Clone, add_clone_options, read_table, source_of
from supplies import BENCH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", type=Path, default=BENCH / "sample.tsv", help="the repositories and their commits")
    add_clone_options(parser)
    options = parser.parse_args()

    counts: Counter[str] = Counter()
    for row in read_table(options.table):
        name = row["repository"]
        with tempfile.TemporaryDirectory() as scratch:
            clone = Clone(source_of(name, options.clones), Path(scratch))
            clone.go_to(row["commit"])
            clone.check_out()
            counts["repositories"] += 1
            before = clone.check(options.seamlint)
            if not any(fix["safe"] for finding in before for fix in finding["fixes"]):
                continue
            subprocess.run([options.seamlint, "check", "--fix", "--no-cache"], cwd=clone.root, capture_output=True)
            after = clone.check(options.seamlint)
            new = Counter((one["lint"], one["file"]) for one in after) - Counter(
                (one["lint"], one["file"]) for one in before
            )
            counts.update({"with a safe fix": 1, "findings mended": len(before) - len(after), "added": new.total()})
            print(f"# {name}", *(f"added: {lint} in {file}" for lint, file in new), sep="\n")
            print(clone.git("diff", "--unified=0", "--diff-filter=M", "--no-renames"), flush=True)
    print(dict(counts))


if __name__ == "__main__":
    main()
