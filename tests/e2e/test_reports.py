"""The report formats, and the GitHub Action that uses them."""

import json
import os
import subprocess
from xml.etree import ElementTree

import pytest
from conftest import BINARY, ROOT
from marks import DRIFT, ID, LINT_FILE

MARKUP = "needs `a` <b>&</b> [x](y) {0} 100% @team \x1b[31m ##[error]"
AWKWARD = LINT_FILE | {"x,y: é\n::error::z.app": MARKUP + "\n", "forbidden.cfg": MARKUP + "\n"}


def report(project, name, *args):
    return project.run("check", "--select", ID, "--format", name, *args).stdout


def test_text_shows_both_ends(project):
    assert report(project.write(DRIFT), "text") == (
        "error[team/forbidden]: `needs tea` is forbidden\n"
        " --> a.app:2:1\n"
        "  |\n"
        "2 | needs tea\n"
        "  | ^^^^^^^^^\n"
        " ==> forbidden.cfg:1:1\n"
        "  |\n"
        "1 | needs tea\n"
        "  | --------- forbidden here\n"
        "  = help: drop one of them\n"
        "\n"
        "ran 1 lint on 3 files\n"
        "1 error\n"
    )


def test_marks_are_as_wide_as_the_text_above_them(project):
    line = "needs\t茶e\u0301\n"
    assert "  | " + "^" * 12 + "\n" in report(project.write(DRIFT | {"a.app": line, "forbidden.cfg": line}), "text")


@pytest.mark.parametrize(
    ("variables", "flags", "has_color"),
    [
        ({}, [], False),
        ({"FORCE_COLOR": "0", "NO_COLOR": "1"}, [], True),
        ({"FORCE_COLOR": ""}, [], False),
        ({"FORCE_COLOR": "1"}, ["--color", "never"], False),
        ({"NO_COLOR": "1"}, ["--color", "always"], True),
        ({}, ["--color", "always", "--format", "github"], False),
    ],
)
def test_color(project, variables, flags, has_color):
    assert ("\x1b[" in project.write(DRIFT).run("check", *flags, env=os.environ | variables).stdout) == has_color


@pytest.mark.parametrize("name", ["text", "github", "junit", "markdown"])
def test_the_repository_cannot_steer_a_terminal_or_a_runner(project, name):
    text = report(project.write(AWKWARD), name)
    assert "\x1b" not in text
    assert "##[" not in text
    assert sum(line.strip().startswith("::") for line in text.splitlines()) == (1 if name == "github" else 0)


def test_github_annotations(project):
    assert report(project.write(DRIFT), "github") == (
        "::error title=team/forbidden,file=a.app,line=2,endLine=2,col=1,endColumn=10::"
        "a.app:2:1: `needs tea` is forbidden [team/forbidden]%0A"
        "forbidden.cfg:1:1: forbidden here%0Ahelp: drop one of them\n"
    )
    escaped = report(project.write(AWKWARD), "github")
    assert "file=x%2Cy%3A é" in escaped
    assert "100%25" in escaped


def test_sarif(project):
    (run,) = json.loads(report(project.write(AWKWARD), "sarif"))["runs"]
    (result,) = run["results"]
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == ID
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "x%2Cy%3A%20%C3%A9%0A%3A%3Aerror%3A%3Az.app"},
        "region": {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": len(MARKUP) + 1},
    }
    assert r"\[x\](y) {{0}}" in result["message"]["text"]
    assert "[forbidden.cfg:1:1: forbidden here](1)" in result["message"]["text"]
    assert result["relatedLocations"][0]["id"] == 1


def test_gitlab_fingerprints_are_distinct_and_survive_moved_lines(project):
    def entries(text):
        return json.loads(report(project.write(DRIFT | {"a.app": text}), "gitlab"))

    first, moved = entries("needs tea\nneeds tea\n"), entries("\nneeds tea\n\nneeds tea\n")
    assert [entry["fingerprint"] for entry in first] == [entry["fingerprint"] for entry in moved]
    assert first[0]["fingerprint"] != first[1]["fingerprint"]
    assert (moved[1]["severity"], moved[1]["location"]) == ("major", {"path": "a.app", "lines": {"begin": 4}})


def test_junit_names_are_unique_and_text_stays_text(project):
    project.write(AWKWARD | {"a.app": f"{MARKUP}\n{MARKUP}\n"})
    cases = ElementTree.fromstring(report(project, "junit")).findall("testsuite/testcase")
    assert len({case.get("name") for case in cases}) == 3
    assert all("<b>&</b>" in case.find("failure").text for case in cases)


def test_markdown_escapes_what_a_backtick_lets_out(project):
    line = "needs ` <img src=x> [x](y) @team `\n"
    text = report(project.write(DRIFT | {"a.app": line, "forbidden.cfg": line}), "markdown")
    assert r"&lt;img src=x&gt; \[x\](y) @&zwj;team" in text


@pytest.mark.parametrize(
    ("name", "written"),
    [("github", "file={},"), ("sarif", '"uri": "{}"'), ("gitlab", '"path": "{}"'), ("junit", 'file="{}"')],
)
def test_ci_systems_get_paths_from_the_top_of_the_checkout(project, name, written):
    project.commit({f"api/{path}": text for path, text in (DRIFT | {"seamlint.toml": ""}).items()})
    assert written.format("api/a.app") in report(project, name, "api")


def test_one_run_gives_a_log_and_files(project):
    done = project.write(DRIFT).run("check", "--output", "sarif=out/a.sarif", "-o", "junit=out/a.xml")
    assert (done.returncode, done.stderr) == (1, "")
    assert "error[team/forbidden]" in done.stdout
    assert len(json.loads((project.path / "out/a.sarif").read_text())["runs"][0]["results"]) == 1
    assert ElementTree.parse(project.path / "out/a.xml").find("testsuite").get("failures") == "1"


def test_the_action_annotates_summarises_and_fails(project, tmp_path):
    project.commit(DRIFT).write({"b.app": "needs milk\n"})
    inputs = {"COMMAND": "check", "PATH": ".", "SINCE": "HEAD", "ARGS": "--select\nteam/*", "SARIF_FILE": "a b.sarif"}
    variables = {f"INPUT_{name}": value for name, value in (inputs | {"EXECUTABLE": str(BINARY)}).items()}
    variables |= {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    done = subprocess.run(
        [ROOT / "scripts/action", "run"], cwd=project.path, env=os.environ | variables, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert [line.split(",")[1] for line in done.stdout.splitlines()] == ["file=b.app"]
    assert "`needs milk` is forbidden" in (tmp_path / "summary").read_text()
    assert (project.path / "a b.sarif").exists()
