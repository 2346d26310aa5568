"""Compares the tracked files that seamlint expects in a package with those that its own tool packs.

The tools are `python -m build`, `npm pack` and `cargo package --list`. They work on a scratch clone, and the first runs
the project's build code. It exits with 1 if any file differs, or if nothing was compared.
"""

import argparse
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections import Counter, defaultdict
from pathlib import Path, PurePosixPath

from comparison import Row, query_rows

QUERY = """
{ Repo { package(ecosystem: %s) {
  is_publishable @true  role @where(is: PRODUCT)  directory @output
  archive { kind @output  file @fold { file @output  is_shipped @output } }
} } }
"""

#: For each kind of archive, the paths in it from the package's folder.
Packed = dict[str, set[str]]


def output_of(words: list[str], folder: Path) -> str:
    # A toolchain file must not make rustup fetch another Rust.
    environment = os.environ | {"RUSTUP_TOOLCHAIN": os.environ.get("RUSTUP_TOOLCHAIN", "stable")}
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True, check=True, timeout=600)
    return done.stdout


def pack_npm(folder: Path, _: list[str]) -> Packed:
    report = json.loads(output_of(["npm", "pack", "--dry-run", "--json", "--ignore-scripts"], folder))
    return {"tarball": {file["path"] for file in report[0]["files"]}}


def pack_cargo(folder: Path, _: list[str]) -> Packed:
    words = ["cargo", "package", "--list", "--allow-dirty", "--exclude-lockfile", "--offline"]
    # Cargo writes the lock file anew, so leaving it out here spares only the registry.
    return {"crate": {*output_of(words, folder).splitlines(), "Cargo.lock"}}


def sources_of_wheel(wheel: zipfile.ZipFile, folder: Path, tracked: list[str]) -> set[str]:
    """A wheel moves files, so each stands for a tracked one of its path or content: that whose path ends most alike."""
    by_name = defaultdict(list)
    for path in tracked:
        by_name[PurePosixPath(path).name].append(path)
    sources = set()
    for member in wheel.namelist():
        content = wheel.read(member)
        twins = [
            path
            for path in by_name[PurePosixPath(member).name]
            if f"/{path}".endswith(f"/{member}") or (folder / path).read_bytes() == content
        ]
        twins.sort(key=lambda path: (-len(os.path.commonprefix([f"/{path}"[::-1], f"/{member}"[::-1]])), len(path)))
        sources.update(twins[:1])
    return sources


def pack_python(folder: Path, tracked: list[str]) -> Packed:
    with tempfile.TemporaryDirectory() as out:
        output_of([sys.executable, "-m", "build", "--installer", "uv", "--outdir", out], folder)
        with tarfile.open(next(Path(out).glob("*.tar.gz"))) as sdist:
            in_sdist = {name.partition("/")[2] for name in sdist.getnames()}
        with zipfile.ZipFile(next(Path(out).glob("*.whl"))) as wheel:
            return {"sdist": in_sdist, "wheel": sources_of_wheel(wheel, folder, tracked)}


PACKERS = {"python": pack_python, "npm": pack_npm, "cargo": pack_cargo}


def compare_package(label: str, folder: Path, ecosystem: str, archives: list[Row], counts: Counter[str]) -> None:
    def own_path(path: str) -> str:
        return str(PurePosixPath(path).relative_to(archives[0]["directory"]))

    tracked = [path for path in map(own_path, archives[0]["file"]) if (folder / path).is_file()]
    try:
        packed = PACKERS[ecosystem](folder, tracked)
    except subprocess.SubprocessError:
        print(f"{label}: the tool refuses it")
        counts["packages refused"] += 1
        return
    differences = 0
    for archive in archives:
        kind = archive["kind"].lower()
        for path, expected in zip(map(own_path, archive["file"]), archive["is_shipped"], strict=True):
            if not isinstance(expected, bool):
                counts["files unknown"] += 1
            elif expected == (path in packed[kind]):
                counts["files equal"] += 1
            else:
                differences += 1
                print(f"{label}: the {kind} {'lacks' if expected else 'also has'} {path}")
    counts["files differ"] += differences
    counts["packages differ" if differences else "packages equal"] += 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ecosystem", choices=PACKERS)
    parser.add_argument("repositories", type=Path, nargs="+")
    parser.add_argument("--seamlint", default="build/release/seamlint")
    parser.add_argument("--each", type=int, default=3, help="how many packages of one repository, at most")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for source in options.repositories:
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(scratch, "repo")
            subprocess.run(["git", "clone", "--quiet", "--shared", source, root], capture_output=True)
            # A partial clone cannot check out its largest files, and is then left without an index.
            subprocess.run(["git", "reset", "--quiet"], cwd=root, capture_output=True)
            packages = defaultdict(list)
            for row in query_rows(options.seamlint, root, QUERY % options.ecosystem.upper()):
                packages[row["directory"]].append(row)
            for directory in sorted(packages)[: options.each]:
                label = f"{source.name}/{directory}"
                compare_package(label, root / directory, options.ecosystem, packages[directory], counts)
    print(", ".join(f"{count} {what}" for what, count in sorted(counts.items())))
    return int(counts["files differ"] > 0 or not counts["files equal"])


if __name__ == "__main__":
    sys.exit(main())
