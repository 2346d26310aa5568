"""`check --watch`, and that a project which lives through edits reports what a fresh run does."""

import json
import os
import queue
import random
import re
import subprocess
import threading
from contextlib import contextmanager

import pytest
from conftest import BINARY, ROOT, read_case

MANIFEST = '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">={}"\n'
SHOP = {"pyproject.toml": MANIFEST.format("3.12"), "Dockerfile": "FROM python:3.12\nCOPY . .\nRUN pip install .\n"}
MISMATCH = "Dockerfile:1:1: error[python/image-version-mismatch]"

#: `SEAMLINT_SEEDS=200` makes a longer search.
SEEDS = range(int(os.environ.get("SEAMLINT_FIRST_SEED", "0")), int(os.environ.get("SEAMLINT_SEEDS", "4")))
STEPS = 15
CASES = 12


@contextmanager
def watching(project, *flags):
    """Gives a function that waits for the next report, with what went to standard error."""
    command = [BINARY, "check", "--watch", *flags]
    child = subprocess.Popen(command, cwd=project.path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    reports = queue.Queue()

    def read():
        text = ""
        for line in child.stdout:
            text += line.decode()
            if line.startswith(b"watching for changes"):
                reports.put(text)
                text = ""
        reports.put(f"it ended with {child.wait()}: {text}")

    threading.Thread(target=read, daemon=True).start()
    try:
        yield lambda seconds=60: reports.get(timeout=seconds)
    finally:
        child.terminate()
        child.wait()


def report_with(next_report, text):
    """A change may be reported in several steps."""
    while text not in (report := next_report()):
        assert not report.startswith("it ended"), report
    return report


def test_it_marks_what_is_new_and_what_was_fixed(project):
    with watching(project.commit(SHOP)) as next_report:
        assert "no findings" in next_report()
        # As editors save.
        project.write({".draft": MANIFEST.format("3.13")})
        (project.path / ".draft").rename(project.path / "pyproject.toml")
        assert "1 error" in report_with(next_report, f"\nnew: {MISMATCH}")

        project.git("switch", "-qc", "newer")
        project.commit({"web/new/page.txt": ""}).git("switch", "-q", "main")
        report_with(next_report, f"\nfixed: {MISMATCH}")
        project.git("switch", "-q", "newer")
        report_with(next_report, f"\nnew: {MISMATCH}")
        project.write({"web/new/package.json": "{"})
        report_with(next_report, "\nnew: web/new/package.json")


def test_it_outlives_broken_settings(project):
    with watching(project.commit({**SHOP, "seamlint.toml": "selcet = []\n"})) as next_report:
        assert "did you mean `select`?" in next_report()
        project.write({"seamlint.toml": 'select = ["docker/build-file-missing"]\n'})
        report_with(next_report, "ran 1 lint ")


def test_an_edit_runs_only_the_lints_that_read_the_file(project):
    def lints_in(report):
        return set(re.findall(r"ms  (\w+/[\w-]+)$", report, re.MULTILINE))

    lints = "python/image-version-mismatch,repo/codeowners-unmatched"
    project.commit({**SHOP, "CODEOWNERS": "/Dockerfile @ops\n", ".gitignore": "*.log\n"})
    with watching(project, "--timings", "--select", lints, "--output", "sarif=report.sarif") as next_report:
        assert lints_in(next_report()) == set(lints.split(","))
        # Neither an ignored file nor its own report starts a run.
        project.write({"build.log": "", "CODEOWNERS": "/deploy/Dockerfile @ops\n"})
        assert lints_in(next_report()) == {"repo/codeowners-unmatched"}
        project.write({"Dockerfile": SHOP["Dockerfile"].replace("3.12", "3.11")})
        report = next_report()
        assert lints_in(report) == {"python/image-version-mismatch"} and "1 error, 1 warning" in report


def test_a_search_through_all_files_sees_an_edit(project):
    lint = 'query @lint(severity: ERROR, message: "a note") { Repo { text_match(regex: "TO[D]O") @report } }'
    with watching(project.commit({".seamlint/lints/team/note.graphql": lint, "a.txt": ""})) as next_report:
        assert "no findings" in next_report()
        project.write({"a.txt": "TODO\n"})
        report_with(next_report, "\nnew: a.txt:1:1")


def mixed_cases(chance):
    """The files of some cases, one at the root and the others in folders."""
    groups = [folder for folder in sorted((ROOT / "fixtures").iterdir()) if any(folder.glob("*/*.txtar"))]
    groups = [sorted(folder.glob("*/*.txtar")) for folder in groups if not folder.name.endswith("-api")]
    files = {}
    for number in range(CASES):
        for name, text in read_case(chance.choice(chance.choice(groups)))[1].items():
            is_at_root = number == 0 or name.startswith((".github/", ".gitlab-ci"))
            if not name.startswith(("@", ".seamlint/")) and (is_at_root or name != "seamlint.toml"):
                files[name if is_at_root else f"part{number}/{name}"] = text
    return files


def change_something(project, originals, chance):
    files = [path for name in sorted(originals) if (path := project.path / name).is_file()]
    file = chance.choice(files)
    name = str(file.relative_to(project.path))
    lines = file.read_bytes().splitlines(keepends=True) or [b""]
    at = chance.randrange(len(lines))
    kind = chance.choice(
        ["word", "word", "number", "drop", "repeat", "cut", "restore", "swap", "create", "rename", "delete"]
    )
    if kind in ("create", "rename"):
        new = file.parent / chance.choice(["", "new", "../other"]) / chance.choice(files).name
        if new.resolve().is_relative_to(project.path) and not new.exists():
            originals[str(new.resolve().relative_to(project.path))] = originals[name]
            project.write({new: file.read_bytes()})
    if kind in ("rename", "delete"):
        file.unlink()
        return f"{kind} {name}"
    if kind == "word":
        words = re.findall(rb"\w+", lines[at]) or [b"x"]
        lines[at] = lines[at].replace(chance.choice(words), chance.choice([b"x", *words]), 1)
    elif kind == "number":
        lines = [re.sub(rb"\d+", lambda found: b"%d" % (int(found[0]) + chance.randrange(2)), line) for line in lines]
    elif kind in ("drop", "repeat"):
        lines[at] *= 0 if kind == "drop" else 2
    elif kind == "cut":
        lines[at:] = [lines[at][: chance.randrange(len(lines[at]) + 1)]]
    elif kind == "restore":
        lines = [originals[name].encode()]
    elif kind == "swap":
        lines = [chance.choice([other for other in files if other.suffix == file.suffix]).read_bytes()]
    content = b"".join(lines)
    file.write_bytes(content if content != file.read_bytes() else content + b"\n")
    return f"{kind} {name}"


@pytest.mark.parametrize("seed", SEEDS)
def test_the_report_always_equals_that_of_a_fresh_run(project, seed):
    def parsed(text):
        assert not text.startswith("it ended"), (text, changes)
        return json.JSONDecoder().raw_decode(text)[0] if text.startswith("{") else None

    chance = random.Random(seed)
    files, changes = mixed_cases(chance), []
    with watching(project.commit(files), "--format", "json", "--unproven") as next_report:
        latest = parsed(next_report())
        for _ in range(STEPS):
            changes += [change_something(project, files, chance) for _ in range(chance.randint(1, 2))]
            fresh = parsed(project.run("check", "--format", "json", "--unproven", "--no-cache").stdout)
            while True:
                try:
                    latest = parsed(next_report(0 if latest == fresh else 20))
                except queue.Empty:
                    break
            assert latest == fresh, changes
