"""Compares the objects that seamlint renders from the charts of repositories with those of `helm template`.

Each chart is rendered with its defaults, and with each `ci/*-values.yaml`. That happens in a copy, where a dependency
is taken from the same repository or else struck out, as is a schema with a remote `$ref`, so Helm fetches nothing.
An unknown value fits any. Needs PyYAML. It exits with 1 if anything differs, or if nothing was compared.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped]
from comparison import Row

QUERY = """
{ Repo { helm_release {
  file @where(is: "compare.sh")  line @output  documents @output  may_have_more_documents @output
  failure @fold { failures: message @output }  violation @fold { violations: path @output }
} } }
"""

UNKNOWN = "{{ unknown }}"


class Loader(yaml.CSafeLoader):  # type: ignore[misc]
    """As Helm reads YAML: dates and `=` are strings."""


for tag in ("timestamp", "value"):
    Loader.add_constructor(f"tag:yaml.org,2002:{tag}", Loader.construct_yaml_str)


def charts_in(root: Path) -> dict[Path, Row]:
    """The charts that lie in no other, with their `Chart.yaml`."""
    charts: dict[Path, Row] = {}
    for path in sorted(root.rglob("Chart.yaml"), key=lambda path: (len(path.parts), path)):
        if not any(folder in charts for folder in path.parents) and "%%" not in path.read_text():
            charts[path.parent] = yaml.load(path.read_text(), yaml.CBaseLoader)
    return charts


def copy_chart(source: Path, target: Path, charts: dict[Path, Row]) -> None:
    shutil.copytree(source, target, ignore=shutil.ignore_patterns("*.md", "*.lock"))
    for schema in target.rglob("values.schema.json"):
        if re.search(r'"\$ref": *"https?:', schema.read_text()):
            schema.unlink()
    by_name = {metadata["name"]: folder for folder, metadata in charts.items()}
    manifest = next(path for name in ("requirements.yaml", "Chart.yaml") for path in target.glob(name))
    metadata = yaml.load(manifest.read_text(), Loader)
    kept = [one for one in metadata.get("dependencies") or [] if by_name.get(one["name"], source) != source]
    for dependency in kept:
        dependency.update(version=">=0.0.0-0", repository="oci://example.com/charts")
        if not (folder := target / "charts" / dependency["name"]).exists():
            copy_chart(by_name[dependency["name"]], folder, charts)
    manifest.write_text(yaml.safe_dump(metadata | {"dependencies": kept}))


def commands_for(root: Path, copy: Path) -> Iterator[list[str]]:
    """Copies each chart, and gives the arguments of `helm` for each of its releases."""
    charts = charts_in(root)
    for folder, metadata in charts.items():
        if metadata.get("type") != "library":
            chart = folder.relative_to(root)
            copy_chart(folder, copy / chart, charts)
            for flags in ([], *(["-f", f"{chart}/ci/{path.name}"] for path in sorted(folder.glob("ci/*-values.yaml")))):
                yield ["template", "trial", f"./{chart}", "-n", "space", *flags]


def differences(ours: Any, theirs: Any, path: str = "") -> Iterator[str]:
    if isinstance(ours, str) and UNKNOWN in ours:
        pattern = ".*".join(re.escape(part.strip()) for part in ours.split(UNKNOWN))
        if not re.fullmatch(pattern, str(theirs).strip(), re.DOTALL):
            yield f"{path}: seamlint has {ours!r:.200}, Helm {theirs!r:.200}"
    elif isinstance(ours, dict) and isinstance(theirs, dict):
        theirs = {str(key): value for key, value in theirs.items()}
        known = {str(key): value for key, value in ours.items() if UNKNOWN not in str(key)}
        for key in sorted((known.keys() if len(known) < len(ours) else known.keys() | theirs) - {"openAPIV3Schema"}):
            yield from differences(known.get(key), theirs.get(key), f"{path}/{key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and UNKNOWN in ours:
        rest = iter(theirs)
        if not all(any(not any(differences(one, other)) for other in rest) for one in ours if one != UNKNOWN):
            yield f"{path}: Helm lacks an item"
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for index, (one, other) in enumerate(zip(ours, theirs, strict=True)):
            yield from differences(one, other, f"{path}/{index}")
    elif ours != theirs:
        yield f"{path}: seamlint has {ours!r:.200}, Helm {theirs!r:.200}"


def identity(document: Row) -> Row:
    return {"kind": document.get("kind"), "name": document.get("metadata", {}).get("name")}


def compare_objects(release: str, row: Row, printed: str, counts: Counter[str]) -> None:
    ours = [yaml.load(text, Loader) for text in row["documents"]]
    for theirs in filter(None, (yaml.load(text.strip(), Loader) for text in re.split(r"^---", printed, flags=re.M))):
        fitting = [one for one in ours if not any(differences(identity(one), identity(theirs)))]
        if not fitting:
            is_unknown = row["may_have_more_documents"]
            counts["objects under an unknown condition" if is_unknown else "objects that differ"] += 1
            print(f"{release}: {identity(theirs)} is {'unknown' if is_unknown else 'missing'}")
            continue
        found, nearest = min(((list(differences(one, theirs)), one) for one in fitting), key=lambda pair: len(pair[0]))
        ours.remove(nearest)
        counts["objects that differ" if found else "equal objects"] += 1
        counts["equal objects with an unknown value"] += not found and UNKNOWN in str(nearest)
        for difference in found:
            print(f"{release}: {identity(theirs)}: {difference}")
    for surplus in ours:
        counts["objects that differ"] += 1
        print(f"{release}: Helm does not render {identity(surplus)}")


def compare(helm: str, seamlint: str, root: Path, copy: Path, counts: Counter[str]) -> None:
    commands = list(commands_for(root, copy))
    (copy / "compare.sh").write_text("".join(f"helm {' '.join(words)}\n" for words in commands))
    query = [seamlint, "query", "-", "--format", "json", "--no-cache", "-C", str(copy)]
    rows = json.loads(subprocess.run(query, input=QUERY, stdout=subprocess.PIPE, text=True, check=True).stdout)
    by_line = {row["line"]: row for row in rows}
    for line, words in enumerate(commands, 1):
        release, row = " ".join([words[2], *words[6:]]), by_line[line]
        done = subprocess.run([helm, *words], cwd=copy, env={"HOME": str(copy)}, capture_output=True, text=True)
        faults = row["failures"] + row["violations"]
        if done.returncode == 0:
            compare_objects(release, row, done.stdout, counts)
        if bool(faults) == (done.returncode != 0):
            counts["releases that both refuse" if faults else "releases that both render"] += 1
        else:
            counts["releases that only seamlint refuses" if faults else "releases that only Helm refuses"] += 1
            print(f"{release}: seamlint says {faults}, Helm {done.stderr.strip()[-300:]!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", type=Path, nargs="+")
    parser.add_argument("--seamlint", default="build/release/seamlint")
    parser.add_argument("--helm", metavar="PATH", required=True, help="its absolute path")
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    for root in arguments.repositories:
        with tempfile.TemporaryDirectory() as scratch:
            compare(arguments.helm, arguments.seamlint, root.resolve(), Path(scratch) / "copy", counts)
    print(", ".join(f"{count} {what}" for what, count in counts.items()))
    differs = counts["objects that differ"] + counts["releases that only seamlint refuses"]
    sys.exit(differs > 0 or counts["equal objects"] == 0)


if __name__ == "__main__":
    main()
