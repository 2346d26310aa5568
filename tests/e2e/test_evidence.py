"""What history, writers and signs make of a path that is missing."""

import pytest

COMPOSE = "services:\n  shop:\n    build: .\n"
START = "#!/bin/sh\nexec shop --serve\n"


def shop(project, source="bin/start.sh", files=None):
    dockerfile = f"FROM alpine:3.22\nCOPY {source} /\n"
    return project.commit({"compose.yaml": COMPOSE, "Dockerfile": dockerfile} | (files or {source: START}))


def found(project, *args):
    return [(one["lint"], one["file"], one["line"]) for one in project.report("check", *args)["findings"]]


def only_help(project, *args):
    (finding,) = project.report("check", *args)["findings"]
    assert (finding["lint"], finding["severity"]) == ("docker/copy-source-missing", "error")
    return finding["help"]


def test_a_finding_names_the_commit_and_follows_later_renames(project):
    shop(project).git("mv", "bin", "scripts")
    moved = project.commit().git("rev-parse", "--short=7", "HEAD")
    project.git("mv", "scripts/start.sh", "scripts/serve.sh")
    project.commit({"README.md": "shop\n"})
    for _ in ("cold", "cached"):
        assert only_help(project).startswith(f"commit {moved}")
        assert "moved it to `scripts/serve.sh`" in only_help(project)


def test_a_removal_on_a_merged_branch_names_its_own_commit(project):
    shop(project).git("switch", "-qc", "tidy")
    project.git("rm", "-q", "bin/start.sh")
    removed = project.commit().git("rev-parse", "--short=7", "HEAD")
    project.git("switch", "-q", "main")
    project.commit({"README.md": "shop\n"}).git("merge", "-q", "--no-edit", "tidy")
    assert only_help(project).startswith(f"commit {removed}")


@pytest.mark.parametrize("flags", [(), ("--staged", "--since", "HEAD")])
def test_a_move_that_is_not_committed_is_this_change(project, flags):
    shop(project).git("mv", "bin", "scripts")
    assert only_help(project, *flags).startswith("this change moved it to `scripts/start.sh`")


def test_without_history_a_sign_decides(project, tmp_path):
    shop(project).git("rm", "-q", "bin/start.sh")
    project.commit()
    assert "deleted it" in only_help(project)
    project.git("clone", "-q", "--depth=1", project.path.as_uri(), str(tmp_path / "shallow"))
    assert found(type(project)(tmp_path / "shallow")) == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_hook_warns_where_any_file_names_a_moved_path(project, line_end):
    unit = f"\ufeff[Service]{line_end}ExecStart=/usr/bin/shop --config conf/server.properties{line_end}"
    project.commit({"conf/server.properties": "port=8080\n", "deploy/shop.service": unit})
    project.commit({"CHANGELOG.md": "# Changelog\n\n## 1.0.0\n- Added `conf/server.properties`.\n"})
    project.git("mv", "conf/server.properties", "conf/http.properties")
    (finding,) = project.report("check", "--staged", "--since", "HEAD")["findings"]
    assert (finding["lint"], finding["file"], finding["line"]) == ("repo/reference-broken", "deploy/shop.service", 2)
    assert "conf/http.properties" in finding["help"]


def test_a_specific_lint_replaces_the_general_one_on_its_line_only(project):
    shop(project).commit({"notes.txt": "It starts in bin/start.sh.\n"}).git("rm", "-q", "bin/start.sh")
    flags = ("--staged", "--since", "HEAD")
    general = ("repo/reference-broken", "notes.txt", 1)
    assert sorted(found(project, *flags)) == [("docker/copy-source-missing", "Dockerfile", 2), general]
    alone = found(project, *flags, "--select", "repo/reference-broken")
    assert sorted(alone) == [("repo/reference-broken", "Dockerfile", 2), general]


def test_a_value_that_is_known_in_part_is_a_pattern(project):
    steps = "      - uses: acme/ship@v1\n        with:\n          file: dist/${{ github.sha }}/app\n"
    project.commit({".github/workflows/ci.yml": "on: push\njobs:\n  ship:\n    steps:\n" + steps})
    query = '{ Repo { ci_leg { step { input { name @output text @where(is_not: "%s") } } } } }'
    assert project.rows(query % "docker/Dockerfile") == [{"name": "file"}]
    assert project.rows(query % "dist/linux/app") == []


def test_a_path_that_the_change_moved_is_reported_once(project):
    project.commit({"conf/a.yaml": "a: 1\n", "dev.sh": "CONFIG=conf/a.yaml\n"})
    project.git("mv", "conf/a.yaml", "conf/b.yaml")
    for flags, lint in ((), "repo/path-stale"), (("--since", "HEAD"), "repo/reference-broken"):
        lines = project.run("check", "--format", "concise", *flags).stdout.splitlines()
        assert [lint in line for line in lines if line.startswith("dev.sh:1:")] == [True]
