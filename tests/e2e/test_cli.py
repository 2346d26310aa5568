"""Usage, exit statuses, the standard streams, and the commands that describe things."""

import csv
import io
import json
import os
import subprocess

import pytest
from conftest import BINARY, Project
from marks import DRIFT, ID, LINT, LINT_FILE, places

FILES = "{ Repo { file { path @output } } }"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["check", "nowhere"], "cannot open `nowhere`"),
        (["chekc"], "did you mean `check`?"),
        (["check", "--selcet", "x"], "did you mean `--select`?"),
        (["check", ".", "extra"], "unexpected argument `extra`"),
        (["check", "--format", "yaml"], "the choices are text, concise, json"),
        (["check", "--select", "team/forbiden"], "did you mean `team/forbidden`?"),
        (["check", "--ignore", "nothing/*"], "unknown lint `nothing/*`"),
        (["check", "--select", ID, "--ignore", ID], "no lint to run"),
        (["check", "--select", "release/version-went-backwards"], "pass `--since REV`"),
        (["check", "--since", "v9"], "no revision `v9`"),
        (["check", "--since", ""], "empty value"),
        (["check", "--since", "HEAD", "--accept"], "pass only one"),
        (["check", "--staged", "--rev", "HEAD"], "pass only one"),
        (["check", "--jobs", "many"], "whole number"),
        (["check", "--output", "report.sarif"], "FORMAT=FILE"),
        (["check", "--output", "json=/dev/full"], "cannot write `/dev/full`"),
        (["semver"], "nothing was compared"),
        (["query", "missing.graphql"], "missing.graphql"),
        (["query", ID, "--arg", "word"], "NAME=JSON"),
        (["explain", "forbidden"], "did you mean `team/forbidden`?"),
        (["schema", "Reop"], "did you mean `Repo`?"),
        (["new", "../escape"], "cannot be a lint's id"),
        (["new", ID], "already"),
        (["test"], "no case was found"),
    ],
)
def test_a_job_that_cannot_be_done_exits_2_with_the_cause(project, args, cause):
    done = project.commit(DRIFT).run(*args)
    assert done.returncode == 2
    assert cause in done.stderr


def test_only_errors_fail_unless_asked(project):
    assert project.write(DRIFT).run("check").returncode == 1
    project.write({"seamlint.toml": f'lints."{ID}" = "warning"\n'})
    assert project.run("check").returncode == 0
    assert project.run("check", "--fail-on", "warning").returncode == 1


def test_findings_are_kept_if_either_end_touches_the_path(project):
    project.commit(DRIFT | {"sub/b.app": "needs milk\n", "other/c.txt": ""})
    assert places(project, "sub") == ["sub/b.app:1"]
    assert places(project, "other") == []
    assert places(project, "forbidden.cfg") == ["a.app:2", "sub/b.app:1"]
    assert places(Project(project.path / "sub")) == ["sub/b.app:1"]


def test_a_path_with_nothing_to_check_gets_a_notice(project):
    project.commit({".gitignore": "out/\n", "out/a.app": ""})
    assert "there is no file to check" in project.run("check", "out").stdout


def test_output_is_the_same_on_any_number_of_threads(project):
    project.commit(DRIFT | {f"many/{i}.app": "needs tea\nneeds milk\n" for i in range(30)})
    assert project.run("check", "--jobs", "1").stdout == project.run("check", "--jobs", "8").stdout


@pytest.mark.parametrize(("args", "status"), [(["check"], 1), (["query", ID], 0), (["schema"], 0)])
def test_a_closed_pipe_ends_quietly_and_keeps_the_verdict(project, args, status):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([BINARY, *args], cwd=project.write(DRIFT).path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"")


@pytest.mark.parametrize("args", [["check"], ["list"], ["--version"]])
def test_a_failed_write_exits_2(project, args):
    with open("/dev/full", "w") as full:
        done = subprocess.run([BINARY, *args], cwd=project.path, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert "cannot write to standard output" in done.stderr


def test_a_mistake_in_a_lint_is_shown_at_its_line(project):
    done = project.write({f".seamlint/lints/{ID}.graphql": LINT.replace("text_line @report", "text_lin @report")}).run(
        "check"
    )
    assert done.returncode == 2
    assert f".seamlint/lints/{ID}.graphql:7:7" in done.stderr


@pytest.mark.parametrize("link", ["seamlint.toml", ".seamlint/lints/team/x.graphql", ".seamlint/accepted.txt"])
def test_no_message_quotes_a_file_outside_the_root(project, tmp_path, link):
    (tmp_path / "private").write_text("a private line\n")
    (project.path / link).parent.mkdir(parents=True, exist_ok=True)
    (project.path / link).symlink_to(tmp_path / "private")
    done = project.run("check")
    assert done.returncode == 2
    assert "symlink" in done.stderr
    assert "a private line" not in done.stderr


def test_query_formats(project):
    project.write({"=cmd()": "", 'b,"c"': ""})

    def rows(*args):
        return project.run("query", "-", *args, input=FILES).stdout

    assert rows().splitlines() == ["path", "=cmd()", 'b,"c"']
    assert json.loads(rows("--format", "json")) == [{"path": "=cmd()"}, {"path": 'b,"c"'}]
    assert rows("--format", "jsonl", "--limit", "1") == '{"path":"=cmd()"}\n'
    assert rows("--format", "json", "--limit", "0") == "[]\n"
    assert list(csv.reader(io.StringIO(rows("--format", "csv")))) == [["path"], ["'=cmd()"], ['b,"c"']]


def test_query_spans_repositories_and_revisions(project, tmp_path):
    project.commit({"one": ""}, tag="first").commit({"two": ""})
    Project(tmp_path / "other").write({"three": ""})
    assert [row["path"] for row in project.rows(FILES, "-C", ".", "-C", "../other")] == ["one", "two", "three"]
    assert project.rows(FILES, "--rev", "first") == [{"path": "one"}]
    assert project.rows("{ Diff { changed_file { path @output } } }", "--baseline", "first") == [{"path": "two"}]


def test_query_runs_a_lint_file_with_its_fragments(project):
    lint = 'query @lint(severity: NOTE, message: "{path}") { Repo { file(name: $name) @report { ...Named } } }'
    fragments = "fragment Unused on File { size @output }\nfragment Named on File { path @output }\n"
    lint = lint.replace("query", 'query ($name: String = "x")')
    project.write({".seamlint/lints/g/n.graphql": lint, ".seamlint/lints/g/_fragments.graphql": fragments, "y": ""})
    for name in ("g/n", ".seamlint/lints/g/n.graphql"):
        assert project.run("query", name, "--arg", 'name="y"', "--format", "jsonl").stdout == '{"path":"y"}\n'
    page = project.run("explain", "g/n").stdout
    assert "fragment Named on File { path @output }" in page
    assert "Unused" not in page


def test_list_and_explain_treat_own_lints_like_built_in_ones(project):
    project.write(LINT_FILE | {"seamlint.toml": 'lints."python/lock-stale" = "off"\n'})
    listed = {lint["id"]: lint["severity"] for lint in project.report("list", "team", "python/lock-*")}
    assert listed == {ID: "error", "python/lock-stale": "off"}
    page = project.run("explain", ID).stdout
    assert "A line asks for what another file forbids." in page
    assert '`word: String = "needs"`' in page


def test_schema_says_how_to_reach_a_type(project):
    assert "# To reach it: { Repo { file { text_line { ... } } } }" in project.run("schema", "FileLine").stdout


@pytest.mark.parametrize(
    ("line", "offered"),
    [("seamlint che", "check"), ("seamlint check --sin", "--since"), ("seamlint query --format c", "csv")],
)
def test_bash_completes(project, line, offered):
    words = line.split()
    script = project.run("completions", "bash").stdout
    script += f'COMP_WORDS=({line}); _seamlint seamlint {words[-1]} {words[-2]}; echo "${{COMPREPLY[*]}}"'
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout == offered + "\n"


def test_the_manual_names_the_version_and_the_flags(project):
    page = project.run("manual").stdout
    assert project.run("--version").stdout.strip() in page
    assert r"\fB\-\-release\-type\fR" in page
