"""The engine alone, beside the trustfall crate. Each program times its own query, without making the data."""

from itertools import pairwise
from pathlib import Path
from statistics import geometric_mean, median

from measure import Command, Result, WorkNotDone, measure, print_row, run_once
from supplies import BENCH, ROOT, trustfall

OURS = ROOT / "build/release/engine-bench"


def time_query(program: Path, query: str, count: int, limit: int) -> Result:
    words = [program, "schema.graphql", f"queries/{query}.graphql", str(count), str(limit)]
    command = Command(words, BENCH / "engine", lambda output: int(output.split()[0]) > 0, (0,))
    (result,) = measure(command)
    seconds = median(float(run_once(command)[1].split()[2]) for _ in range(5))
    return Result(seconds, result.megabytes, " ".join(result.output.split()[:2]))


def engine() -> None:
    ratios = []
    for query, count in (("scan", 1_000_000), ("hop", 100_000), ("fold", 200_000), ("recurse", 100_000)):
        ours, peer = (time_query(program, query, count, 5) for program in (OURS, trustfall()))
        if ours.output != peer.output:
            raise WorkNotDone(f"{query}: the rows differ: {ours.output} against {peer.output}")
        print_row(f"Engine, {query} over {count:,} items", ours, "trustfall", peer)
        ratios.append(peer.seconds / ours.seconds)
    print(f"| Engine, geometric mean | | trustfall | | {geometric_mean(ratios):.1f}× faster |")

    joins = {count: time_query(OURS, "join", count, 0) for count in (100_000, 1_000_000, 10_000_000)}
    for small, large in pairwise(joins):
        work = f"Tag, filter, count is zero, over {large:,} items"
        print_row(work, joins[large], f"itself on {small:,}", joins[small])
