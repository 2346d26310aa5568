"""Writes docs/lints.md and docs/lints/ from the lints and their cases: lint_pages.py SEAMLINT FOLDER [GROUP...]."""

import difflib
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from case_files import both_sides, read_case, read_rust_changes, rust_manifest

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
INDEX_INTRO = """\
# Lints
Each lint's page has an example and its report, and says when the lint stays silent. `seamlint explain ID` prints the
same, with the query. `scripts/docs` writes these pages from the lints and their cases.

`seamlint semver` has its own lints, for [Python](lints/python-api.md), [C and C++](lints/cpp-api.md) and
[Rust](lints/rust-api.md). The lints below are those of `seamlint check`.
"""

Files = dict[str, str]
Finding = dict[str, Any]


@dataclass
class Seamlint:
    binary: Path
    # It is empty, so it has no lints or settings of its own.
    folder: Path

    def run(self, *arguments: str | Path) -> str:
        done = subprocess.run([self.binary, *arguments], cwd=self.folder, capture_output=True, encoding="utf-8")
        if done.returncode not in (0, 1):
            sys.exit(done.stderr)
        return done.stdout

    def compare(self, files: Files) -> list[Finding]:
        with tempfile.TemporaryDirectory() as folder:
            for name, text in files.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_text(text, encoding="utf-8")
            report = self.run("semver", Path(folder, "new"), "--baseline", Path(folder, "old"), "--format", "json")
        findings: list[Finding] = json.loads(report)["findings"]
        return findings


def fenced(language: str, text: str) -> str:
    fence = "````" if "```" in text else "```"
    return f"{fence}{language}\n{text.rstrip()}\n{fence}\n"


def example(language: str, files: str, report: str) -> str:
    return f"Example:\n\n{fenced(language, files)}\n{fenced('text', report)}"


def changed_lines(old: str, new: str) -> str:
    lines = difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm="")
    return "".join(f"{line.rstrip()}\n" for line in list(lines)[2:] if not line.startswith("@@"))


def changed_files(files: Files) -> str:
    names = dict.fromkeys(name.partition("/")[2] for name in files)
    sides = {name: (files.get(f"old/{name}"), files.get(f"new/{name}")) for name in names}
    return "".join(
        f"{'+++' if old is None else '---'} {name}{' (removed)' if new is None else ''}\n"
        + changed_lines(old or "", new or "")
        for name, (old, new) in sides.items()
        if old != new
    )


def finding_line(finding: Finding) -> str:
    return f"{finding['severity']}[{finding['lint']}]: {finding['message']}"


def cases_by_fitness(group: str) -> list[tuple[Path, dict[str, Any], Files]]:
    """Those called `example` come first, and then the smallest."""
    cases = [(path, *read_case(path)) for path in sorted((FIXTURES / group).rglob("*.txtar"))]
    return sorted(cases, key=lambda case: (case[0].stem != "example", len(str(case[2]))))


def case_examples(seamlint: Seamlint, group: str, examples: dict[str, str]) -> None:
    """Adds, for each lint that has no example yet, the first case in which it fires."""
    for path, header, files in cases_by_fitness(group):
        if header.get("findings") and header["lint"] not in examples:
            first = re.split(r"\n\n(?=\S)", seamlint.run("test", "--show", path))[0]
            shown = "".join(f"-- {name} --\n{text}" for name, text in files.items())
            examples[header["lint"]] = example("text", shown, first)
        elif wanted := set(header.get("lints", [])) - set(examples):
            for finding in seamlint.compare(files):
                if finding["lint"] in wanted:
                    examples.setdefault(finding["lint"], example("diff", changed_files(files), finding_line(finding)))


def rust_examples(seamlint: Seamlint) -> dict[str, str]:
    """The shortest for each lint. A file of changes is one crate, with a module for each change."""
    examples: dict[str, str] = {}
    for path in sorted((FIXTURES / "rust-api/changes").glob("*.txt")):
        changes, *sources = read_rust_changes(path)
        for step in (1, -1):
            old, new = sources[::step]
            manifests = {f"{side}/Cargo.toml": rust_manifest() for side in ("old", "new")}
            for finding in seamlint.compare({**manifests, "old/src/lib.rs": old, "new/src/lib.rs": new}):
                change = [change for change in changes if change.line <= finding["line"]][-1]
                line = finding_line(finding).replace(f"at{change.line}::", "")
                text = example("diff", changed_lines(*both_sides(change.code)[::step]), line)
                examples[finding["lint"]] = min(examples.get(finding["lint"], text), text, key=len)
    return examples


def group_page(seamlint: Seamlint, group: str) -> str:
    examples = rust_examples(seamlint) if group == "rust-api" else {}
    case_examples(seamlint, group, examples)
    page = f"# The `{group}` lints\n"
    for section in seamlint.run("list", group, "--format", "markdown").split("\n### ")[1:]:
        lint, summary, rest = section.split("\n\n", 2)
        page += "\n".join(filter(None, [f"\n## {lint}\n", f"{summary}\n", examples.get(lint), rest]))
    return page


def index_page(lints: list[dict[str, Any]]) -> str:
    lines = [INDEX_INTRO, "| Lint | Level | Reports that |", "|---|---|---|"]
    for lint in lints:
        if lint["command"] != "semver":
            page = f"lints/{lint['id'].partition('/')[0]}.md#{lint['id'].replace('/', '')}"
            summary = lint["summary"].replace("|", "\\|")
            lines.append(f"| [`{lint['id']}`]({page}) | {lint['severity']} | {summary} |")
    return "\n".join(lines) + "\n"


def main(binary: Path, folder: Path, groups: list[str]) -> None:
    (folder / "lints").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as empty:
        seamlint = Seamlint(binary, Path(empty))
        lints = json.loads(seamlint.run("list", "--format", "json"))
        (folder / "lints.md").write_text(index_page(lints), encoding="utf-8")
        for group in groups or sorted({lint["id"].partition("/")[0] for lint in lints}):
            (folder / "lints" / f"{group}.md").write_text(group_page(seamlint, group), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), sys.argv[3:])
