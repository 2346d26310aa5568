"""`check` does not pass by accident: subfolders, odd checkouts, and changes that edit their own gate."""

import json
import os
import resource
import shutil

import pytest
from conftest import Project
from marks import DRIFT, ID, LINT, LINT_FILE, notices, places

CLEAN = DRIFT | {"a.app": "start\n"}
HOOK = ("check", "--staged", "--since", "HEAD")
BROKEN_LINT = {".seamlint/lints/team/draft.graphql": LINT.replace("text_line", "no_such_edge")}


def test_a_run_in_a_subfolder_counts_the_findings_outside(project):
    project.commit(DRIFT | {"b.app": "needs milk\n", "web/index.html": ""})
    web = Project(project.path / "web")
    assert "2 outside the checked path" in web.run("check").stdout
    project.run("check", "--accept", "a.app")
    summary = web.report("check")["summary"]
    assert (summary["outside"], summary["accepted"]) == (1, 0)


def test_the_hook_judges_the_whole_commit_from_a_subfolder(project):
    project.commit(CLEAN | {"web/index.html": ""}).write(DRIFT).git("add", "-A")
    assert places(Project(project.path / "web"), *HOOK[1:]) == ["a.app:2"]


@pytest.mark.parametrize("settings", ['ignore = ["*"]', 'lints."*" = "off"', 'select = ["python-api"]'])
def test_a_run_with_no_lint_is_refused(project, settings):
    done = project.commit(DRIFT | {"seamlint.toml": settings}).run("check")
    assert (done.returncode, "no lint is on" in done.stderr) == (2, True)


def test_a_bare_repository_is_checked_at_its_head_with_its_own_lints(project, tmp_path):
    project.commit(DRIFT).git("clone", "-q", "--bare", ".", "inside.git")
    bare = Project(project.path / "inside.git")
    project.write(CLEAN)
    assert places(bare) == places(bare, "--rev", "main") == ["a.app:2"]
    assert [bare.run("check", flag).returncode for flag in ("--staged", "--accept")] == [2, 2]
    project.git("init", "-q", "--bare", str(tmp_path / "empty.git"))
    assert Project(tmp_path / "empty.git").run("check").returncode == 2


def test_a_sparse_checkout_is_steered_by_what_it_leaves_out(project):
    files = {"sub/b.app": "needs milk\n", "old/c.app": "needs milk\n", "seamlint.toml": 'exclude = ["old/"]'}
    project.commit(DRIFT | files).run("check", "--accept", "a.app")
    project.commit().git("sparse-checkout", "set", "--no-cone", "/sub/")
    assert not (project.path / ".seamlint").exists()
    assert places(project) == ["sub/b.app:1"]


@pytest.mark.parametrize(
    "broken",
    [BROKEN_LINT, {".seamlint/lints/draft.graphql": LINT}, {".seamlint/lints/draft/a.graphql": "query {"}],
)
def test_a_lint_that_does_not_load_stops_no_other(project, broken):
    done = project.commit(DRIFT | broken).run("check", "--format", "json")
    report = json.loads(done.stdout)
    assert (done.returncode, [finding["lint"] for finding in report["findings"]]) == (2, [ID])
    assert "draft" in done.stderr
    assert [notice["message"].startswith("a lint did not run") for notice in report["notices"]] == [True]


def test_a_users_lint_keeps_an_id_that_a_built_in_one_gets(project):
    files = {path: text for path, text in DRIFT.items() if path not in LINT_FILE}
    report = project.commit(files | {".seamlint/lints/repo/duplicate-key.graphql": LINT}).report("check")
    assert [finding["lint"] for finding in report["findings"]] == ["repo/duplicate-key"]
    assert "in place of the built-in" in report["notices"][0]["message"]


def test_since_compares_with_where_the_branch_started(project):
    project.commit(DRIFT).git("branch", "feature")
    project.commit(CLEAN | {"b.app": "needs milk\n"}).git("switch", "-q", "feature")
    project.commit({"README.md": "Shop\n"})
    assert places(project, "--since", "main") == []
    project.commit({"b.app": "needs milk\n"})
    assert places(project, "--since", "main") == ["b.app:1"]


def test_since_says_when_there_is_no_common_commit(project):
    project.commit(DRIFT).git("switch", "-q", "--orphan", "other")
    project.commit(DRIFT | {"b.app": "needs milk\n"})
    assert places(project, "--since", "main") == ["b.app:1"]
    assert "`main` itself" in notices(project, "check", "--since", "main")[0][2]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"a.app": "# seamlint: ignore[team/*] for now\nneeds tea\n"}, "ignore comment"),
        ({"forbidden.cfg": "# seamlint: ignore[team/*] for now\nneeds tea\n"}, "ignore comment"),
        ({".seamlint/accepted.txt": f"a.app | {ID} | `needs tea` is forbidden\n"}, "accepted entry"),
        ({"seamlint.toml": 'exclude = ["a.app"]'}, "settings"),
        ({"pyproject.toml": '[tool.seamlint]\nignore = ["team"]'}, "settings"),
        ({"seamlint.toml": 'lints.team = "warning"'}, "settings"),
        ({"seamlint.toml": 'lints.team.options.word = "wants"'}, "settings"),
        ({path: text.replace("*.app", "*.none") for path, text in LINT_FILE.items()}, "lints"),
    ],
)
def test_since_lists_what_the_change_hides_from_itself(project, change, cause):
    project.commit(CLEAN, tag="base").commit(DRIFT | change, tag="hidden")
    assert project.run("check", "--since", "base").returncode == 0
    [(path, line, message)] = notices(project, "check", "--since", "base")
    assert (path, line, cause in message, ID in message) == ("a.app", 2, True, True)
    project.commit({"README.md": "Shop\n"})
    assert notices(project, "check", "--since", "hidden") == []


@pytest.mark.parametrize(
    "change", [{"a.app": "# seamlint: ignore[team/*] old\nneeds tea\n"}, {"seamlint.toml": 'exclude = ["a.app"]'}]
)
def test_since_does_not_list_a_hidden_finding_that_is_not_new(project, change):
    assert notices(project.commit(DRIFT).write(change), "check", "--since", "HEAD") == []


def hook_places(project, **variables):
    done = project.run(*HOOK, "--format", "json", env=os.environ | {"PRE_COMMIT": "1"} | variables)
    return [finding["file"] for finding in json.loads(done.stdout)["findings"]]


def test_pre_commit_gets_the_tree_or_the_range_where_nothing_is_staged(project):
    project.commit(DRIFT, tag="from").commit({"b.app": "needs milk\n"})
    assert hook_places(project) == ["a.app", "b.app"]
    assert hook_places(project, PRE_COMMIT_FROM_REF="from", PRE_COMMIT_TO_REF="HEAD") == ["b.app"]
    assert hook_places(project, GIT_INDEX_FILE=".git/index") == []
    project.write({"c.app": "needs milk\n"}).git("add", "-A")
    assert hook_places(project) == ["c.app"]


def test_a_lint_can_report_a_directory(project):
    lint = """query @lint(severity: ERROR, message: "`{path}` has no README") { Repo { directory(path: "services") {
      directory @report { path @output file @none { name @where(is: "README.md") } } } } }"""
    files = {"services/api/README.md": "", "services/cart/main.py": "", ".seamlint/lints/team/bare.graphql": lint}
    assert places(project.commit(files)) == ["services/cart:None"]
    assert project.run("check", "--accept").returncode == 0


def test_query_prints_the_rows_of_each_operation_of_a_lint(project):
    lint = """query A @lint(severity: ERROR, message: "x") { Repo { file(name: "a") @report { path @output } } }
      query B @lint(severity: ERROR, message: "x") { Repo { file(name: "b") @report { path @output size @output } } }"""
    project.write({"a": "", "b": "12"})
    assert project.rows(lint) == [{"path": "a", "size": None}, {"path": "b", "size": 2}]
    assert project.rows(lint, "--limit", "1") == [{"path": "a", "size": None}]


def test_query_has_one_repository_open_at_a_time(project, tmp_path):
    project.commit({"README.md": "Shop\n"}).git("gc", "-q")
    shutil.rmtree(project.path / ".git/hooks", ignore_errors=True)
    flags = [f"--directory={shutil.copytree(project.path, tmp_path / str(number))}" for number in range(80)]
    done = project.run(
        *("query", "-", "--format", "json", *flags),
        input='{ Repo { file(name: "README.md") { text @output } } }',
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)),
    )
    assert json.loads(done.stdout) == [{"text": "Shop\n"}] * 80


@pytest.mark.parametrize("form", ["json", "sarif", "gitlab"])
def test_json_escapes_invisible_controls(project, form):
    line = "needs \x9b\u202e\u2066tea"
    done = project.write(DRIFT | {"a.app": line, "forbidden.cfg": line}).run("check", "--format", form)
    assert (done.returncode, done.stdout.isascii()) == (1, True)
    assert form != "json" or line in json.loads(done.stdout)["findings"][0]["message"]


def test_text_shows_ten_warnings_of_a_lint_and_every_error(project):
    project.write(DRIFT | {"a.app": "needs tea\n" * 13})
    assert project.run("check").stdout.count(f"error[{ID}]") == 13
    project.write({"seamlint.toml": 'lints.team = "warning"'})
    text = project.run("check").stdout
    assert (text.count(f"warning[{ID}]: `"), "3 more" in text, "13 warnings" in text) == (10, True, True)
    assert project.run("check", "--select", ID).stdout.count(f"warning[{ID}]: `") == 13
