"""`check --repos` on real bare repositories, beside a shell loop. `FLEET_CLONES` names a folder that has them."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from clones import source_of
from measure import Result, WorkNotDone, print_row
from supplies import BENCH, SEAMLINT

LOOP = 'while read -r name; do "$0" check "$name" --rev HEAD --cache-dir cache --format json; done < "$1"'


@dataclass
class Run:
    wall: Result
    cpu: Result


def resident_megabytes(process: int) -> float:
    """Of a process and all below it."""
    with suppress(OSError):
        folder = Path(f"/proc/{process}")
        pages = int((folder / "statm").read_text().split()[1])
        children = [int(child) for file in folder.glob("task/*/children") for child in file.read_text().split()]
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20 + sum(map(resident_megabytes, children))
    return 0


def run(folder: Path, *words: str | Path) -> Run:
    with tempfile.TemporaryFile("w+") as output:
        started, peak = time.perf_counter(), 0.0
        child = subprocess.Popen(words, cwd=folder, stdout=output, stderr=subprocess.DEVNULL)
        while not (ending := os.wait4(child.pid, os.WNOHANG))[0]:
            peak = max(peak, resident_megabytes(child.pid))
            time.sleep(0.02)
        seconds = time.perf_counter() - started
        output.seek(0)
        return Run(Result(seconds, peak, output.read()), Result(ending[2].ru_utime + ending[2].ru_stime, peak))


def check_all(folder: Path, listing: str, *flags: str) -> Run:
    done = run(folder, SEAMLINT, "check", "--repos", listing, "--format", "jsonl", *flags)
    closing = json.loads(done.wall.output.splitlines()[-1])
    if closing.get("repositories") != len((folder / listing).read_text().split()):
        raise WorkNotDone(f"the run over {listing} did not end")
    return done


def compare(work: str, ours: Run, peer_name: str, peer: Run) -> None:
    print_row(work, ours.wall, peer_name, peer.wall)
    print_row(f"{work}, in CPU time", ours.cpu, peer_name, peer.cpu)


def link_all(folder: Path, listing: str, sources: list[Path]) -> None:
    names = [f"{listing}-{number}" for number in range(len(sources))]
    for name, source in zip(names, sources, strict=True):
        (folder / name).symlink_to(source)
    (folder / listing).write_text("".join(f"{name}\n" for name in names))


def fleet() -> None:
    clones = Path(os.environ["FLEET_CLONES"]) if "FLEET_CLONES" in os.environ else None
    names = [line for line in (BENCH / "fleet.txt").read_text().splitlines() if not line.startswith("#")]
    sources = [source_of(name, clones) for name in names]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        link_all(folder, "all", sources)
        loop = run(folder, "sh", "-c", LOOP, SEAMLINT, "all")
        shutil.rmtree(folder / "cache")
        first, second = (check_all(folder, "all", "--cache-dir", "cache") for _ in range(2))
        if len({done.wall.output.count('"severity":') for done in (loop, first, second)}) != 1:
            raise WorkNotDone("the loop and the two runs differ in their findings")
        compare(f"`check --repos`, {len(names)} bare repositories", first, "a shell loop", loop)
        compare("The same, with nothing changed", second, "the first run", first)

        sample = sources[:: len(sources) // 10]
        link_all(folder, "few", sample)
        link_all(folder, "many", sample * 10)
        few, many = (check_all(folder, listing, "--no-cache") for listing in ("few", "many"))
        print_row(f"`check --repos`, {len(sample)} of them ten times", many.wall, "once", few.wall)
