"""Plants the edits of recall_planted.py that move a file, and counts those that `check --fix` mends.

An edit counts if it adds an error or warning with a place in the file that names the moved one. It is mended if the
run that fixes has no finding that the repository lacked before. Needs PyYAML.
"""

import argparse
import posixpath
import tempfile
from collections import Counter
from pathlib import Path

from clones import Clone, Finding, add_fault_options, places, read_table, source_of
from recall_planted import chosen_faults
from seams import Tree
from supplies import BENCH

MODES = {"plain": (), "since": ("--since", "HEAD")}


def added(findings: list[Finding], known: list[Finding], moved: str) -> list[Finding]:
    """Those of the moved file itself are not the move's."""
    old = {(finding["lint"], finding["file"], finding["line"]) for finding in known}
    return [one for one in findings if (one["lint"], one["file"], one["line"]) not in old and one["file"] != moved]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", type=Path, default=BENCH / "recall.tsv", help="the repositories and their commits")
    parser.add_argument("--each", type=int, default=2, help="edits of one kind in one repository")
    add_fault_options(parser)
    options = parser.parse_args()

    found: Counter[tuple[str, str]] = Counter()
    mended: Counter[tuple[str, str]] = Counter()
    for row in read_table(options.table):
        with tempfile.TemporaryDirectory() as scratch:
            clone = Clone(source_of(row["repository"], options.clones), Path(scratch))
            clone.go_to(row["commit"])
            clone.check_out()
            # To `--since`, the files that a partial clone lacks look deleted.
            known = [finding for flags in MODES.values() for finding in clone.check(options.seamlint, *flags)]
            for kind, fault in chosen_faults(Tree(clone), options.kinds, options.each):
                folder, name = posixpath.split(fault.changed)
                moved = posixpath.join(folder, "moved", "new-" + name)
                for mode, flags in () if fault.edit else MODES.items():
                    (clone.root / moved).parent.mkdir(exist_ok=True)
                    clone.git("mv", fault.changed, moved)
                    before = added(clone.check(options.seamlint, *flags), known, moved)
                    if any(fault.user in places(finding) for finding in before):
                        left = added(clone.check(options.seamlint, "--fix", *flags), known, moved)
                        found[kind, mode] += 1
                        mended[kind, mode] += not left
                        if options.misses and left:
                            where = f"{left[0]['file']}:{left[0]['line']}"
                            print(mode, kind, row["repository"], where, left[0]["message"], sep="\t", flush=True)
                    clone.check_out()

    print(f"{'kind':20}", *(f"{mode:>12}" for mode in MODES))
    for kind in [*sorted({kind for kind, _ in found}), "all"]:
        keys = [[key for key in found if key[1] == mode and kind in (key[0], "all")] for mode in MODES]
        cells = (f"{sum(mended[key] for key in some)} of {sum(found[key] for key in some)}" for some in keys)
        print(f"{kind:20}", *(f"{cell:>12}" for cell in cells))


if __name__ == "__main__":
    main()
