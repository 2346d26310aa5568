"""Compares the objects that seamlint renders from the overlays of repositories with those of `kustomize build`.

An overlay is left out if it names anything, directly or through its bases, that is not a file or directory of the
repository, so Kustomize fetches nothing. Needs PyYAML. It exits with 1 if anything differs, or if nothing was compared.
"""

import base64
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped]
from comparison import Row, compare_all

QUERY = """
{ Repo { kubernetes_scope {
  directory @output  is_open @output  kustomization { is_overlay }
  object @optional { kind @output  node @fold { descendant {
    key @output  text @output  type: kind @output  child @fold @transform(op: "count") @output(name: "size")
  } } }
} } }
"""

PATH_KEYS = {"resources", "bases", "components", "crds", "configurations", "patchesStrategicMerge"}
PATH_KEYS |= {"path", "files", "envs", "env"}
PLUGIN_KEYS = {"generators", "transformers", "validators"}
HASH = re.compile(r"-[2456789bcdfghkmt]{10}\b")


def named_paths(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, entry in value.items():
            if name not in ("fields", "pairs", "commonLabels", "commonAnnotations"):
                yield from named_paths(entry, name)
    elif isinstance(value, list):
        for item in value:
            yield from named_paths(item, key)
    elif key in PLUGIN_KEYS or (key in PATH_KEYS and "\n" not in value):
        yield key, value.split("=")[-1] if key == "files" else value


@cache
def is_local(directory: Path, depth: int = 0) -> bool:
    files = [
        path for name in ("kustomization.yaml", "kustomization.yml", "Kustomization") for path in directory.glob(name)
    ]
    if len(files) != 1 or depth > 20:
        return False
    for key, text in named_paths(yaml.load(files[0].read_text(), yaml.CBaseLoader) or {}):
        path = directory / text
        if ":" in text or not path.exists():
            return False
        if key in PLUGIN_KEYS and (path.is_dir() or re.search(r"path: *\S*://", path.read_text())):
            return False
        if path.is_dir() and not is_local(path.resolve(), depth + 1):
            return False
    return True


def object_of(row: Row) -> Row:
    """Builds the tree again from its nodes, which come parents first."""
    nodes = iter(zip(row["key"], row["text"], row["type"], row["size"], strict=True))

    def value(text: str, kind: str, size: int) -> Any:
        children = [(key, value(*rest)) for key, *rest in (next(nodes) for _ in range(size))]
        return dict(children) if kind == "map" else [child for _, child in children] if kind == "list" else text

    return {key: value(*rest) for key, *rest in nodes}


def plain(text: str) -> str:
    """Kustomize spells scalars its own way, adds blank lines to a folded text, and appends a hash to names."""
    if re.fullmatch(r"0[0-7]+", text):
        return str(int(text, 8))
    if re.fullmatch(r"-?\d+\.\d+", text):
        return f"{float(text):g}"
    return text.lower() if text.lower() in ("true", "false") else HASH.sub("", re.sub("\n+", "\n", text))


def values(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from values(child, f"{path}/{key}")
    elif value not in (None, "", "null", "~") and "/openAPIV3Schema/" not in path:
        yield path, plain(value)


def by_identity(objects: list[Row]) -> dict[str, dict[str, str]]:
    found = {}
    for one in objects:
        if one["kind"] == "Secret":
            texts = {
                key: base64.b64encode((text or "").encode()).decode()
                for key, text in (one.pop("stringData", None) or {}).items()
            }
            one["data"] = {
                key: (text or "").replace("\n", "") for key, text in ((one.get("data") or {}) | texts).items()
            }
        fields = dict(values(one))
        found[f"{one['kind']} {fields.get('/metadata/namespace', '')}/{fields.get('/metadata/name')}"] = fields
    return found


def compare_overlay(overlay: Path, rows: list[Row], built: str, counts: Counter[str]) -> None:
    theirs = by_identity([one for one in yaml.load_all(built, yaml.CBaseLoader) if one])
    ours = by_identity([object_of(row) for row in rows if row["key"]])
    differences = [
        f"{name}: {path}: seamlint has {fields.get(path)!r}, Kustomize {theirs.get(name, {}).get(path)!r}"
        for name, fields in ours.items()
        for path in sorted(fields.keys() | theirs[name].keys() if name in theirs else ["/kind"])
        if fields.get(path) != theirs.get(name, {}).get(path)
    ]
    unknown = len(theirs.keys() - ours.keys())
    if unknown > sum(1 for row in rows if row["kind"] and not row["key"]) and not rows[0]["is_open"]:
        differences.append("objects are missing, though the scope is closed")
    for difference in differences:
        print(f"{overlay}: {difference}")
    counts[
        "overlays that differ" if differences else "overlays with unknown objects" if unknown else "equal overlays"
    ] += 1
    counts["objects compared"] += len(ours)
    counts["objects unknown"] += unknown


def compare(kustomize: str, root: Path, all_rows: list[Row], counts: Counter[str]) -> None:
    by_overlay = defaultdict(list)
    for row in all_rows:
        by_overlay[root / row["directory"]].append(row)
    for overlay, rows in by_overlay.items():
        if not is_local(overlay):
            counts["overlays left out"] += 1
            continue
        command = [kustomize, "build", "--load-restrictor=LoadRestrictionsNone", str(overlay)]
        done = subprocess.run(command, env={"PATH": ""}, capture_output=True, text=True)
        if done.returncode == 0:
            compare_overlay(overlay, rows, done.stdout, counts)
        else:
            counts["overlays that Kustomize refuses"] += 1


def main() -> None:
    counts = compare_all(__doc__, "kustomize", QUERY, compare)
    sys.exit(counts["overlays that differ"] > 0 or counts["equal overlays"] == 0)


if __name__ == "__main__":
    main()
