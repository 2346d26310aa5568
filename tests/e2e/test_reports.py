"""The report formats."""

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


def commands_in(log):
    """How often a terminal or a CI runner would obey it."""
    return log.count("\x1b") + log.count("##[") + sum(line.strip().startswith("::") for line in log.split("\n"))


@pytest.mark.parametrize("name", ["text", "json", "sarif", "github", "gitlab", "junit", "markdown"])
def test_a_report_cannot_steer_a_terminal_or_a_runner(project, name):
    text = report(project.write(AWKWARD), name)
    assert "@team" in text
    assert commands_in(text) == (1 if name == "github" else 0)


@pytest.mark.parametrize("name", ["table", "csv", "json", "jsonl"])
def test_rows_cannot_steer_a_terminal_or_a_runner(project, name):
    project.write({"a": f"::error::a\n\u2003::error::b\n{MARKUP}"})
    for query in ("{Repo{file{text @output}}}", "{Repo{file{text_line{text @output}}}}"):
        text = project.run("query", "-", "--format", name, input=query).stdout
        assert ("@team" in text, commands_in(text)) == (True, 0)


@pytest.mark.parametrize(
    ("files", "args"),
    [
        ({"seamlint.toml": '"@team\\n::error::a" = "##[error]"'}, ["check"]),
        (
            {path: text.replace("A line", f"A\n::error::a\n{MARKUP}") for path, text in LINT_FILE.items()},
            ["explain", ID],
        ),
        (
            {path: text.replace("A line", f"A\n::error::a\n{MARKUP}") for path, text in LINT_FILE.items()},
            ["list", "--format", "markdown", ID],
        ),
    ],
)
def test_errors_and_pages_cannot_steer_a_terminal_or_a_runner(project, files, args):
    done = project.write(files).run(*args)
    assert ("@team" in done.stdout + done.stderr, commands_in(done.stdout + done.stderr)) == (True, 0)


def test_json_keeps_text_that_a_runner_would_obey(project):
    assert project.write({"a": MARKUP}).rows("{Repo{file{text @output}}}") == [{"text": MARKUP}]


def test_an_error_shows_a_window_of_a_long_line(project):
    done = project.write({"seamlint.toml": f'select = ["team", {" " * 9000}"茶", 3]'}).run("check")
    source, marks = done.stderr.splitlines()[3:5]
    assert len(source) < 200
    assert marks.index("^") == source.index("3") + 1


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


@pytest.mark.parametrize(
    ("link", "target", "flags"),
    [
        ("a.sarif", "../private", ["--output", "sarif=a.sarif"]),
        ("a.sarif", "../absent", ["--output", "sarif=a.sarif"]),
        ("a.sarif", "a.app", ["--output", "sarif=./a.sarif"]),
        ("out", "..", ["--output", "sarif=out/private"]),
        (".cache", "..", ["--cache-dir", ".cache/seamlint"]),
    ],
)
def test_a_symlink_in_the_repository_chooses_nothing_that_is_written(project, link, target, flags):
    project.write(DRIFT | {"../private": "kept"})
    (project.path / link).symlink_to(target)
    done = project.run("check", *flags)
    assert (done.returncode, f"`{link}` is a symlink" in done.stderr) == (2, True)
    assert sorted(path.name for path in project.path.parent.iterdir()) == ["private", "project"]
    assert (project.path / "../private").read_text() == "kept"


def test_a_report_goes_through_the_users_own_symlinks(project, tmp_path):
    (tmp_path / "link").symlink_to(project.write(DRIFT).path)
    done = project.run("check", "-o", f"json={tmp_path}/link/a.json", "-o", "json=/dev/stderr")
    assert json.loads(done.stderr) == json.loads((project.path / "a.json").read_text())


def test_the_gitlab_job_in_the_docs_reports_what_is_new(project):
    job = (ROOT / "docs/ci.md").read_text().split("```yaml")[-1].split("```")[0]

    def setting(path):
        query = '{ Repo { file(path: "job.yml") { at(path: "seamlint.%s") { text @output } } } }'
        return project.write({"job.yml": job}).rows(query.replace("%s", path))[0]["text"]

    project.commit(DRIFT).commit({"b.app": "needs milk\n"})
    for base, count in (("", 2), (project.git("rev-parse", "HEAD~"), 1)):
        variables = {"PATH": f"{BINARY.parent}:{os.environ['PATH']}", "CI_MERGE_REQUEST_DIFF_BASE_SHA": base}
        done = subprocess.run(["sh", "-ec", setting("script.0")], cwd=project.path, env=os.environ | variables)
        reports = {kind: project.path / setting(f"artifacts.reports.{kind}") for kind in ("codequality", "junit")}
        assert (done.returncode, len(json.loads(reports["codequality"].read_text()))) == (1, count)
        assert len(ElementTree.parse(reports["junit"]).findall(".//failure")) == count
