"""`--repos`, `--shard`, `--format jsonl`, `merge`, and the examples that use them."""

import json
import os
import pty
import re
import select
import shutil
import signal
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import duckdb
import kubernetes_validate
import pytest
import yaml
from conftest import BINARY, ROOT, Project
from marks import DRIFT, ID, LINT

FILES = {name: text for name, text in DRIFT.items() if not name.startswith(".")}
CLEAN = {"a.app": "start\n"}
POLICY = {"policy.toml": 'lint-folders = ["lints"]\nselect = ["team"]\n', f"lints/{ID}.graphql": LINT}
CHECK = ("check", "--repos", "repos.txt", "--config", "policy.toml")
STATUSES = {"bare.git": "failed", "cart": "failed", "clean": "passed", "team/till": "failed"}


@pytest.fixture
def fleet(project):
    for name, files in {"cart": FILES, "clean": CLEAN, "team/till": FILES}.items():
        Project(project.path / name).commit(files)
    project.git("clone", "--bare", "cart", "bare.git")
    return listing(project.write(POLICY), *STATUSES)


def listing(fleet, *names):
    return fleet.write({"repos.txt": "".join(f"{name}\n" for name in names)})


def lines_of(text, kind):
    return [line for line in map(json.loads, text.splitlines()) if line["kind"] == kind]


def statuses(done):
    return {line["repository"]: line["status"] for line in lines_of(done.stdout, "repository")}


def write_shards(fleet, count):
    parts = {
        f"{k}.jsonl": fleet.run(*CHECK, "--shard", f"{k}/{count}", "--format", "jsonl") for k in range(1, count + 1)
    }
    fleet.write({name: done.stdout for name, done in parts.items()})
    return list(parts)


def test_each_repository_gets_the_findings_of_a_run_of_its_own(fleet):
    done = fleet.run(*CHECK, "--format", "jsonl")
    assert (done.returncode, statuses(done)) == (1, STATUSES)
    assert json.loads(done.stdout.splitlines()[-1])["repositories"] == 4
    (alone,) = fleet.report("check", "cart", "--config", "policy.toml")["findings"]
    assert alone | {"repository": "cart"} in fleet.report(*CHECK)["findings"]
    commits = {line["repository"]: line["commit"] for line in lines_of(done.stdout, "repository")}
    assert commits["bare.git"] == fleet.git("-C", "cart", "rev-parse", "HEAD")


def test_the_list_starts_at_its_folder_however_it_was_saved(fleet):
    fleet.write({"team/list.txt": "\ufeff# ours\r\ntill \r\n\r\n../clean"})
    done = fleet.run("check", "--repos", "team/list.txt", "--config", "policy.toml", "--format", "jsonl")
    assert statuses(done) == {"till": "failed", "../clean": "passed"}


def test_a_damaged_repository_is_named_and_stops_no_other(fleet):
    fleet.git("init", "-q")
    for name in ("hollow/.git", "empty"):
        (fleet.path / name).mkdir(parents=True)
    Project(fleet.path / "lost").commit(CLEAN)
    for folder in (fleet.path / "lost/.git/objects").glob("??"):
        shutil.rmtree(folder)
    Project(fleet.path / "settings").commit({"seamlint.toml": "exclde = []"})
    Project(fleet.path / "lint").commit(FILES | {".seamlint/lints/team/broken.graphql": "{"})
    damaged = ["absent", "hollow", "empty", "lost", "settings", "lint", "repos.txt"]
    done = listing(fleet, *damaged, *STATUSES).run(*CHECK, "--format", "jsonl")
    assert (done.returncode, statuses(done)) == (2, dict.fromkeys(damaged, "error") | STATUSES)
    assert all(f"`{name}` could not be checked" in done.stderr for name in damaged)
    assert "seamlint.toml:1:1: unknown key" in done.stderr
    merged = fleet.write({"all.jsonl": done.stdout}).run("merge", "all.jsonl")
    assert (merged.returncode, merged.stdout) == (2, fleet.run(*CHECK).stdout)


def with_stuck_repository(fleet):
    """One of its files is a pipe that nobody writes, as on a disk that does not answer."""
    index = Project(fleet.path / "stuck").commit(CLEAN).path / ".git/index"
    index.unlink()
    os.mkfifo(index)
    return listing(fleet, "clean", "stuck", "cart")


def test_a_repository_past_its_time_stops_no_other(fleet):
    done = with_stuck_repository(fleet).run(*CHECK, "--repo-timeout", "3", "-j1", "--format", "jsonl")
    assert statuses(done) == {"clean": "passed", "stuck": "error", "cart": "failed"}
    assert "more than 3 s" in done.stderr


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs Linux")
def test_lines_and_progress_come_early_and_a_crash_stops_no_other(fleet):
    screen, terminal = pty.openpty()
    command = [BINARY, *CHECK, "-j1", "--format", "jsonl", "--repo-timeout", "60"]
    options = {"stdout": subprocess.PIPE, "stderr": terminal, "env": os.environ | {"TERM": "xterm"}}
    with subprocess.Popen(command, cwd=with_stuck_repository(fleet).path, text=True, **options) as run:
        assert json.loads(run.stdout.readline())["repository"] == "clean"
        shown = b""
        while b"2 to go" not in shown and select.select([screen], [], [], 30)[0]:
            shown += os.read(screen, 1000)
        assert b"2 to go; 1 repository: 1 passed" in shown
        (worker,) = Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().split()
        os.kill(int(worker), signal.SIGKILL)
        rest = lines_of(run.stdout.read(), "repository")
    assert [(line["status"], line["error"]) for line in rest] == [
        ("error", "its worker was killed by SIGKILL"),
        ("failed", None),
    ]


@pytest.mark.parametrize("form", ["text", "json", "markdown", "sarif", "github", "gitlab", "junit"])
def test_merged_shards_give_the_report_of_the_whole(fleet, form):
    merged = fleet.run("merge", *reversed(write_shards(fleet, 3)), "--format", form)
    assert (merged.returncode, merged.stdout) == (1, fleet.run(*CHECK, "--format", form).stdout)
    assert ("team/till" if form == "json" else "team/till/a.app") in merged.stdout


def test_a_repository_keeps_its_shard(fleet):
    def shards(*names):
        listing(fleet, *names)
        return [fleet.run(*CHECK, "--shard", f"{k}/3", "--list-repos").stdout.split() for k in (1, 2, 3)]

    names = [f"service-{i}" for i in range(300)]
    whole = shards(*names)
    assert sorted(sum(whole, [])) == sorted(names) and min(map(len, whole)) > 70
    assert shards(*names[:20]) == [[name for name in part if name in names[:20]] for part in whole]
    # The hash is git's, and so the same in every release.
    blob = subprocess.run(["git", "hash-object", "--stdin"], input=names[0], capture_output=True, text=True).stdout
    assert names[0] in whole[int(blob[:16], 16) % 3]


def test_merge_refuses_what_is_not_whole(fleet):
    one, two = write_shards(fleet, 2)
    whole = fleet.run(*CHECK, "--format", "jsonl").stdout
    lines = whole.splitlines(keepends=True)
    finding = next(line for line in lines if '"kind":"finding"' in line)
    damaged = {
        "": "cut short",
        whole[:-20]: "cut short",
        "".join(lines[:-1]): "cut short",
        whole.replace(finding, ""): "not all there",
        "".join(line for line in lines if '"clean"' not in line): "not all there",
        whole + whole: "given twice",
        "[1, 2]\n": "not from",
    }
    runs = [((one,), "a shard is missing: 2/2"), ((one, two, two), "shard 2/2 is given twice")]
    fleet.write({f"bad{i}": text for i, text in enumerate(damaged)} | {"whole": whole})
    runs += [((f"bad{i}",), said) for i, said in enumerate(damaged.values())] + [((one, two, "whole"), "given twice")]
    listing(fleet, "cart").write({"other": fleet.run(*CHECK, "--shard", "2/2", "--format", "jsonl").stdout})
    for files, said in [*runs, ((one, "other"), "different lists")]:
        done = fleet.run("merge", *files)
        assert (done.returncode, done.stdout, said in done.stderr) == (2, "", True), done.stderr


def test_merge_takes_its_own_output_and_that_of_single_runs(fleet):
    merged = fleet.run("merge", *write_shards(fleet, 2), "--format", "jsonl").stdout
    saved = fleet.write({"all": "\ufeff" + merged.replace("\n", "\r\n")})
    assert saved.run("merge", "all", "--format", "jsonl").stdout == merged
    for name in ("cart", "clean"):
        fleet.run("check", name, "--config", "policy.toml", "--output", f"jsonl={name}.jsonl")
    done = fleet.run("merge", "cart.jsonl", "clean.jsonl", "--format", "jsonl")
    assert statuses(done) == {"cart": "failed", "clean": "passed"}


def test_reports_open_with_tables_and_keep_names_as_text(fleet):
    name = "<b>|\x1b[31m"
    (fleet.path / "cart").rename(fleet.path / name)
    listing(fleet, name, "clean", "bare.git")
    text, markdown, junit = (fleet.run(*CHECK, "--format", form).stdout for form in ("text", "markdown", "junit"))
    assert [line.split() for line in text.splitlines()[:2]] == [
        ["lint", "repositories", "errors", "warnings", "notes"],
        [ID, "2", "2", "0", "0"],
    ]
    assert text.endswith("3 repositories: 1 passed, 2 failed\n")
    assert "| bare.git | failed | 1 | 0 | 0 |" in markdown and "| &lt;b&gt;\\|" in markdown
    assert "\x1b" not in text + markdown and len(ElementTree.fromstring(junit).findall(".//failure")) == 2


def test_a_bare_repository_is_checked_again_only_when_something_has_changed(fleet):
    def status(*args):
        return statuses(fleet.run(*CHECK, "--format", "jsonl", *args))["bare.git"]

    listing(fleet, "bare.git")
    assert status() == "failed"
    # Only a result that was kept can know what this file held.
    blob = fleet.git("-C", "cart", "rev-parse", "HEAD:a.app")
    stored = fleet.path / "bare.git/objects" / blob[:2] / blob[2:]
    stored.rename(fleet.path / "aside")
    assert (status(), status("--no-cache")) == ("failed", "passed")
    (fleet.path / "aside").rename(stored)

    assert status("--since", "HEAD") == "passed"
    for change in (
        {"policy.toml": POLICY["policy.toml"] + 'exclude = ["a.app"]'},
        {f"lints/{ID}.graphql": LINT.replace("ERROR", "NOTE")},
    ):
        fleet.write(POLICY | change)
        assert status() == "passed"
    fleet.write(POLICY)
    Project(fleet.path / "cart").commit(CLEAN).git("push", "-q", "../bare.git", "main")
    assert (status(), status("--rev", "HEAD~1")) == ("passed", "failed")


@pytest.mark.parametrize(
    ("names", "flags", "said"),
    [
        (["# none"], [], "lists no repository"),
        (["cart", "cart"], [], "repos.txt:2"),
        (["cart"], ["--shard", "0/2"], "no shard"),
        (["cart"], ["--shard", "3/2"], "no shard"),
        (["cart"], ["--accept"], "about one repository"),
        (["cart"], ["cart"], "about one repository"),
        (["cart"], ["--select", "teem"], "unknown lint"),
    ],
)
def test_bad_usage_is_one_error(project, names, flags, said):
    done = listing(project.write(POLICY), *names).run(*CHECK, *flags)
    assert (done.returncode, done.stdout, said in done.stderr) == (2, "", True), done.stderr


def test_a_query_names_the_repository_of_each_row(project):
    for name, python in {"old": "3.8", "new": "3.13"}.items():
        Project(project.path / name).commit({"Dockerfile": f"FROM python:{python}\n"})
    query = ROOT / "examples/fleet/unsupported-python.graphql"
    done = listing(project, "absent", "new", "old").run(
        "query", query, "--repos", "repos.txt", "--format", "jsonl", "--today", "2025-01-01"
    )
    assert json.loads(done.stdout) == {
        "repository": "old",
        "file": "Dockerfile",
        "python": "3.8",
        "last_day": "2024-10-07",
    }
    assert (done.returncode, "`absent` could not be read" in done.stderr) == (2, True)


def run_shell(command, folder, **variables):
    environment = os.environ | {"PATH": f"{BINARY.parent}:{os.environ['PATH']}"} | variables
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_the_job_is_valid_and_its_command_checks_the_fleet(fleet):
    job = yaml.safe_load((ROOT / "examples/fleet/job.yaml").read_text())
    kubernetes_validate.validate(job, "1.36", strict=True)
    (container,) = job["spec"]["template"]["spec"]["containers"]
    variables = {variable["name"]: variable["value"] for variable in container["env"]}

    def pod(index):
        return run_shell(container["command"], fleet.path, JOB_COMPLETION_INDEX=str(index), **variables).returncode

    listing(fleet, "absent", *STATUSES)
    assert {pod(index) for index in range(job["spec"]["completions"])} == {0}
    merged = fleet.run("merge", *fleet.path.glob("results/*.jsonl"), "--format", "jsonl")
    assert statuses(merged) == STATUSES | {"absent": "error"}
    (fleet.path / "policy.toml").unlink()
    assert pod(0) != 0


def test_the_steps_of_the_matrix_clone_check_and_merge(fleet, tmp_path):
    jobs = yaml.safe_load((ROOT / "examples/fleet/matrix.yml").read_text())["jobs"]
    runner = listing(Project(tmp_path / "runner").write(POLICY), "absent", *STATUSES)
    variables = {"GITHUB_SERVER_URL": str(fleet.path), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}

    def run_job(name, **more):
        scripts = [step["run"] for step in jobs[name]["steps"] if "run" in step]
        return [run_shell(["sh", "-ec", script], runner.path, **variables, **more).returncode for script in scripts]

    shards = jobs["shard"]["strategy"]["matrix"]["shard"]
    assert [run_job("shard", SHARD=f"{shard}/{len(shards)}") for shard in shards] == [[0, 0]] * len(shards)
    assert run_job("report") == [2]
    assert "1 passed, 3 failed, 1 could not be checked" in (tmp_path / "summary").read_text()


def test_the_questions_of_the_manual_get_their_answers(fleet, monkeypatch):
    def run_on(day):
        for k in (1, 2):
            done = fleet.run(*CHECK, "--shard", f"{k}/2", "--today", day, "--format", "jsonl")
            fleet.write({f"results/{day}/{k}.jsonl": done.stdout})

    run_on("2030-01-01")
    Project(fleet.path / "clean").commit(FILES)
    run_on("2030-01-02")
    monkeypatch.chdir(fleet.path)
    view, *questions = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/fleet.md").read_text(), re.DOTALL)
    database = duckdb.connect(config={"autoinstall_known_extensions": False}).execute(view)
    answers = [[tuple(map(str, row)) for row in database.execute(question).fetchall()] for question in questions]
    assert answers == [[(ID, "4")], [("2030-01-01", "3", "1"), ("2030-01-02", "4", "0")], [("clean", "failed")]]
