"""Compares the Compose services that seamlint sees in repositories with those of `docker-compose config`.

It runs Compose on the repositories, so give it only ones that you trust. A value that seamlint does not know
is not compared. It exits with 1 if anything differs, or if nothing was compared.
"""

import json
import os
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from comparison import Row, compare_all

QUERY = """
{ Repo { compose_service {
  name @output  project_file @output  image @output  entrypoint @output  command @output
  working_directory @output  user @output  network_mode @output
  variable_: variable @fold { name @output  value @output }
  port_: port @fold { published @output  target @output  last_target @output  protocol @output }
  mount_: mount @fold { key @filter(op: "=", literal: "volumes")  target @output }
  build_: build @optional {
    context_: context { path @output }
    dockerfile_: dockerfile_path { path @output }
    target_: target @optional { text @output }
    argument_: argument @fold { name @output  value @output }
  }
} } }
"""

MAIN_NAMES = ("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml")


def compose_config(compose: str, project_file: Path) -> Row | None:
    """What Compose makes of a main file and its override, or of another file over the main one."""
    directory = project_file.parent
    main = next((name for name in MAIN_NAMES if (directory / name).exists()), None)
    files = [] if project_file.name == main else [name for name in (main, project_file.name) if name]
    command = [compose, *(f"--file={name}" for name in files), "--profile=*", "config", "--format=json"]
    done = subprocess.run(command, cwd=directory, env={"PATH": os.defpath}, capture_output=True, text=True)
    if done.returncode != 0:
        print(f"{project_file}: Compose refuses it: {done.stderr.strip().splitlines()[-1]}")
        return None
    # Compose escapes each `$` again as it prints.
    services: Row = json.loads(done.stdout.replace("$$", "$"))["services"]
    return services


def settings(field: str, row: Row, theirs: Row) -> Iterator[tuple[str, Any, Any]]:
    ours = dict(zip(row[f"{field}_name"], row[f"{field}_value"], strict=True))
    yield f"{field} names", sorted(ours), sorted(theirs)
    for name, value in ours.items():
        if value is not None:
            yield f"{field} {name}", value, theirs.get(name)


def fields(root: Path, row: Row, service: Row) -> Iterator[tuple[str, Any, Any]]:
    """Each field's name, with our value and that of Compose."""
    keys = {key: key for key in ("image", "entrypoint", "command", "user", "network_mode")}
    for field, key in (keys | {"working_directory": "working_dir"}).items():
        if row[field] is not None or service.get(key):
            yield field, row[field], service.get(key, [])
    yield from settings("variable", row, service.get("environment", {}))
    ranges = zip(row["port_target"], row["port_last_target"], row["port_protocol"], strict=True)
    yield (
        "ports",
        None
        if None in row["port_target"]
        else sorted((port, protocol) for first, last, protocol in ranges for port in range(first, last + 1)),
        sorted((port["target"], port["protocol"]) for port in service.get("ports", [])),
    )
    yield (
        "volumes",
        None if None in row["mount_target"] else sorted(os.path.normpath(path) for path in row["mount_target"]),
        sorted(os.path.normpath(volume["target"]) for volume in service.get("volumes", [])),
    )
    if (build := service.get("build")) and row["build_context_path"] is not None:
        yield "context", root / row["build_context_path"], Path(build["context"])
        if row["build_dockerfile_path"] is not None:
            dockerfile = os.path.normpath(Path(build["context"], build["dockerfile"]))
            yield "dockerfile", root / row["build_dockerfile_path"], Path(dockerfile)
        yield "target", row["build_target_text"] or "", build.get("target", "")
        # Compose leaves out an argument that has no value.
        bare = dict.fromkeys(
            name
            for name, value in zip(row["build_argument_name"], row["build_argument_value"], strict=True)
            if not value
        )
        yield from settings("build_argument", row, bare | build.get("args", {}))


def compare(compose: str, root: Path, rows: list[Row], counts: Counter[str]) -> None:
    by_file = defaultdict(list)
    for row in rows:
        by_file[row["project_file"]].append(row)
    for path, listed in by_file.items():
        services = compose_config(compose, root / path)
        counts["files" if services is not None else "files that Compose refuses"] += 1
        for row in listed if services is not None else []:
            counts["services"] += 1
            for field, ours, theirs in fields(root, row, (services or {}).get(row["name"], {})):
                outcome = "unknown values" if ours is None else "equal values" if ours == theirs else "differences"
                counts[outcome] += 1
                if outcome != "equal values":
                    print(f"{root / path}: {row['name']}: {field}: seamlint has {ours!r}, Compose {theirs!r}")


def main() -> None:
    counts = compare_all(__doc__, "compose", QUERY, compare)
    sys.exit(counts["differences"] > 0 or counts["equal values"] == 0)


if __name__ == "__main__":
    main()
