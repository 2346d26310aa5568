"""What the scripts that compare seamlint with another tool share."""

import argparse
import json
import subprocess
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def query_rows(seamlint: str, root: Path, query: str) -> list[Row]:
    command = [seamlint, "query", "-", "--format", "json", "-C", str(root)]
    return list(json.loads(subprocess.run(command, input=query, capture_output=True, text=True, check=True).stdout))


def compare_all(
    description: str | None, tool: str, query: str, compare: Callable[[str, Path, list[Row], Counter[str]], None]
) -> Counter[str]:
    """Gives `compare` the tool's path, each repository of the command line and its rows, and prints the counts."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("repositories", type=Path, nargs="+")
    parser.add_argument("--seamlint", default="build/release/seamlint")
    parser.add_argument(f"--{tool}", dest="tool", metavar="PATH", required=True, help="its absolute path")
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    for root in arguments.repositories:
        compare(arguments.tool, root.resolve(), query_rows(arguments.seamlint, root, query), counts)
    print(", ".join(f"{count} {what}" for what, count in counts.items()))
    return counts
