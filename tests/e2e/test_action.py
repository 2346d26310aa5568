"""The GitHub Action's script, with the events that GitHub gives it."""

import json
import os
import subprocess

import pytest
from conftest import BINARY, ROOT
from marks import DRIFT


def run_step(project, step, event=("schedule", {}), **inputs):
    scratch = project.path.parent
    (scratch / "event.json").write_text(json.dumps(event[1]))
    defaults = {"COMMAND": "check", "PATH": ".", "SINCE": "", "ARGS": "", "SARIF_FILE": "", "EXECUTABLE": str(BINARY)}
    variables = {f"INPUT_{name}": value for name, value in (defaults | inputs).items()} | {
        "RUNNER_TEMP": str(scratch),
        "GITHUB_STEP_SUMMARY": str(scratch / "summary"),
        "GITHUB_OUTPUT": str(scratch / "output"),
        "GITHUB_EVENT_NAME": event[0],
        "GITHUB_EVENT_PATH": str(scratch / "event.json"),
    }
    command = [ROOT / "scripts/action", step]
    return subprocess.run(command, cwd=project.path, env=os.environ | variables, capture_output=True, text=True)


def annotated(done):
    return [line.split(",")[1].removeprefix("file=") for line in done.stdout.splitlines()]


def push(ref, before):
    return "push", {"ref": ref, "before": before, "repository": {"default_branch": "main"}}


@pytest.fixture
def branch(project):
    project.commit(DRIFT, tag="base").git("update-ref", "refs/remotes/origin/main", "HEAD")
    return project.commit({"b.app": "needs milk\n"}, tag="pushed").commit({"c.app": "needs milk\n"})


def test_the_action_annotates_summarises_and_fails(project, tmp_path):
    project.commit(DRIFT).write({"b.app": "needs milk\n"})
    done = run_step(project, "run", SINCE="HEAD", ARGS="--select\nteam/*", SARIF_FILE="a b.sarif")
    assert (done.returncode, annotated(done)) == (1, ["b.app"])
    assert "`needs milk` is forbidden" in (tmp_path / "summary").read_text()
    assert (project.path / "a b.sarif").exists()


@pytest.mark.parametrize(
    ("event", "files"),
    [
        (("pull_request", {"pull_request": {"base": {"sha": "base"}}}), "bc"),
        (("merge_group", {"merge_group": {"base_sha": "pushed"}}), "c"),
        (push("refs/heads/main", "pushed"), "c"),
        (push("refs/heads/feature", "pushed"), "bc"),
        (push("refs/heads/feature", "0" * 40), "bc"),
        (push("refs/heads/main", "1" * 40), "abc"),
        (push("refs/tags/v1", "0" * 40), "abc"),
        (("schedule", {}), "abc"),
    ],
)
def test_the_event_names_the_baseline(branch, event, files):
    assert annotated(run_step(branch, "run", event)) == [f"{name}.app" for name in files]


def test_the_input_outranks_the_event(branch):
    event = push("refs/heads/main", "pushed")
    counts = [
        len(annotated(run_step(branch, "run", event, **given)))
        for given in ({"SINCE": "none"}, {"ARGS": "--since base"})
    ]
    assert counts == [3, 2]


def test_a_push_keeps_older_alerts_open(branch):
    done = run_step(branch, "run", push("refs/heads/main", "pushed"), SARIF_FILE="../a.sarif")
    results = json.loads((branch.path.parent / "a.sarif").read_text())["runs"][0]["results"]
    assert (annotated(done), len(results)) == (["c.app"], 3)


def test_the_cache_key_covers_the_sources(project, tmp_path):
    assert run_step(project, "identify").returncode == 0
    assert (tmp_path / "output").read_text().startswith("key=seamlint-")


def test_runs_that_differ_have_their_own_sarif_category(project):
    project.commit(DRIFT | {"web/index.html": ""})
    runs = [project.run("check", "--format", "sarif", *more) for more in ([], ["web"], ["--select", "team"])]
    categories = [json.loads(done.stdout)["runs"][0]["automationDetails"]["id"] for done in runs]
    assert categories == ["check/", "check/web/", "check/select=team/"]
