"""Plants one-sided edits in the repositories of recall.tsv, and counts those that the pre-commit hook stops.

Each edit renames a file, target or key, and leaves alone the file that names it. It is stopped if
`check --staged --since HEAD` then has an error or warning with a place in that file. The second count is of the
edits that add such a finding to a run without `--since`. The edits of no-faults.tsv are left out. Needs PyYAML.
"""

import argparse
import posixpath
import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from clones import Clone, Finding, add_fault_options, places, read_table, source_of
from seams import KINDS, Fault, Tree
from supplies import BENCH


def chosen_faults(tree: Tree, kinds: str, each: int) -> Iterator[tuple[str, Fault]]:
    for kind, find in KINDS.items():
        faults = {fault for fault in find(tree) if tree.text(fault.changed)} if fnmatch(kind, kinds) else set()
        usable = [one for one in faults if not one.edit or re.search(one.edit[0], tree.text(one.changed), re.M)]
        for fault in random.Random(kind).sample(sorted(usable, key=repr), min(each, len(usable))):
            yield kind, fault


def stage(tree: Tree, fault: Fault) -> None:
    mode, blob = tree.entries[fault.changed]
    if fault.edit:
        text = re.sub(*fault.edit, tree.text(fault.changed), flags=re.M)
        change = f"{mode} {tree.clone.git('hash-object', '-w', '--stdin', text=text).strip()}\t{fault.changed}\n"
    else:
        folder, name = posixpath.split(fault.changed)
        moved = posixpath.join(folder, "moved", "new-" + name)
        change = f"0 {'0' * len(blob)}\t{fault.changed}\n{mode} {blob}\t{moved}\n"
    tree.clone.git("read-tree", "HEAD")
    tree.clone.git("update-index", "--index-info", text=change)


def said_of(path: str, findings: list[Finding]) -> set[tuple[str, str]]:
    return {(finding["lint"], finding["message"]) for finding in findings if path in places(finding)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", type=Path, default=BENCH / "recall.tsv", help="the repositories and their commits")
    parser.add_argument("--each", type=int, default=2, help="edits of one kind in one repository")
    add_fault_options(parser)
    options = parser.parse_args()

    no_faults = {(row["repository"], row["user"], row["changed"]) for row in read_table(BENCH / "no-faults.tsv")}
    planted: Counter[str] = Counter()
    stopped: Counter[str] = Counter()
    specific: Counter[str] = Counter()
    for row in read_table(options.table):
        with tempfile.TemporaryDirectory() as scratch:
            clone = Clone(source_of(row["repository"], options.clones), Path(scratch))
            clone.go_to(row["commit"])
            tree = Tree(clone)
            known = clone.check(options.seamlint, "--staged")
            for kind, fault in chosen_faults(tree, options.kinds, options.each):
                if (row["repository"], fault.user, fault.changed) in no_faults:
                    continue
                stage(tree, fault)
                hook = said_of(fault.user, clone.check(options.seamlint, "--staged", "--since", "HEAD"))
                plain = said_of(fault.user, clone.check(options.seamlint, "--staged")) - said_of(fault.user, known)
                planted[kind] += 1
                stopped[kind] += bool(hook)
                specific[kind] += bool(plain)
                if options.misses and not (hook and plain):
                    what = (row["repository"], fault.user, fault.changed, *(fault.edit or ())[1:])
                    print("hook only" if hook else "missed", kind, *what, sep="\t", flush=True)
    print(f"{'kind':20} planted stopped specific")
    for kind in (kind for kind in KINDS if planted[kind]):
        print(f"{kind:20} {planted[kind]:7} {stopped[kind]:7} {specific[kind]:8}")
    print(f"{'all':20} {planted.total():7} {stopped.total():7} {specific.total():8}")


if __name__ == "__main__":
    main()
