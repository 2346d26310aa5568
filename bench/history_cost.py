"""Prints the CPU time of `check` on a made repository of 100,000 commits, with and without a missing path."""

import argparse
import resource
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from supplies import SEAMLINT, git, stored

COMMITS = 100_000
RUNS = 5
#: Each source that the Dockerfile is made to copy, with the number of the commit that deletes it, if one does.
SOURCES = {
    "present": ("src/0/0.txt", None),
    "deleted 10 commits ago": ("src/late.txt", COMMITS - 10),
    "deleted by the tenth commit": ("src/early.txt", 9),
    "never tracked": ("src/never.txt", None),
}


def written(path: str, text: str) -> str:
    return f"M 644 inline {path}\ndata {len(text)}\n{text}\n"


def history() -> Iterator[str]:
    """For `git fast-import`: each commit edits one of 900 files."""
    deleted = {number: path for path, number in SOURCES.values() if number}
    for number in range(COMMITS):
        yield f"commit refs/heads/main\ncommitter bench <bench@example.com> {1_500_000_000 + number} +0000\ndata 0\n"
        yield written(f"src/{number % 30}/{number // 30 % 30}.txt", str(number))
        if number == 0:
            yield written("compose.yaml", "services: {shop: {build: .}}")
            yield from (written(path, path) for path in deleted.values())
        if number in deleted:
            yield f"D {deleted[number]}\n"


def make_repository(folder: Path) -> None:
    folder.mkdir()
    git(folder, "init", "-q", "-b", "main")
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input="".join(history()), text=True, check=True)
    git(folder, "reset", "-q", "--hard")


def timed_check(seamlint: Path, folder: Path, cache: str) -> tuple[float, str]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([seamlint, "check", "--cache-dir", cache], cwd=folder, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seamlint", type=lambda text: Path(text).resolve(), default=SEAMLINT)
    seamlint = parser.parse_args().seamlint

    folder = stored("long-history", make_repository)
    print("| The source | First run | Next run |\n|---|---|---|")
    for title, (source, deleted_by) in SOURCES.items():
        (folder / "Dockerfile").write_text(f"FROM alpine\nCOPY {source} /\n")
        seconds = []
        for _ in range(RUNS):
            with tempfile.TemporaryDirectory() as cache:
                (first, output), (second, _) = (timed_check(seamlint, folder, cache) for _ in range(2))
            if ("copy-source-missing" in output) == (title == "present") or ("deleted it" in output) != bool(
                deleted_by
            ):
                raise SystemExit(f"{title}: `check` says something else:\n{output}")
            seconds.append((first, second))
        print(f"| {title} |", *(f"{median(column):.2f} s |" for column in zip(*seconds, strict=True)))


if __name__ == "__main__":
    main()
