"""Files and git history as queries see them."""


def test_commits_come_newest_first_with_their_changes(project):
    project.commit({"a.txt": "1"}, tag="v1").commit({"b.txt": "2"}, tag="v2").commit({"a.txt": "3"}, tag="v3")
    query = """{ Repo { git_commit(limit: 2) {
        summary @output author { name @output } changed_file { path @output status @output } } } }"""
    assert project.rows(query) == [
        {"summary": "v3", "name": "test", "path": "a.txt", "status": "modified"},
        {"summary": "v2", "name": "test", "path": "b.txt", "status": "added"},
    ]


def test_each_tag_has_its_own_files(project):
    project.commit({"VERSION": "1"}, tag="api/v1")
    project.git("checkout", "-qb", "side")
    project.commit({"VERSION": "2"}).git("tag", "-am", "notes", "v2")
    project.git("checkout", "-q", "main")
    query = """{ Repo { git_tag { name @output is_annotated @output is_reachable @output
        repo { file(path: "VERSION") { text @output } } } } }"""
    assert project.rows(query) == [
        {"name": "api/v1", "is_annotated": False, "is_reachable": True, "text": "1"},
        {"name": "v2", "is_annotated": True, "is_reachable": False, "text": "2"},
    ]


def test_files_are_found_by_glob_and_name(project):
    project.write({"a/x.py": "", "a/b/x.py": "", "a/y.txt": "", "x.py": ""})

    def paths(arguments):
        return [row["path"] for row in project.rows(f"{{ Repo {{ file({arguments}) {{ path @output }} }} }}")]

    assert paths('glob: "a/**/*.py"') == ["a/b/x.py", "a/x.py"]
    assert paths('name: "x.py", glob: "*"') == ["x.py"]
    assert paths('path: "./a/y.txt"') == ["a/y.txt"]


def test_an_ignored_path_is_not_known_to_be_missing(project):
    project.write({".gitignore": "dist/\n"})
    for path, exists in {".gitignore": True, "absent": False, "dist/app": None}.items():
        assert project.rows(f'{{ Repo {{ lookup(path: "{path}") {{ exists @output }} }} }}') == [{"exists": exists}]


def test_a_commit_from_before_the_trunk_was_renamed_may_wait_for_master(project, monkeypatch):
    workflow = "on: {push: {branches: [master]}}\njobs: {a: {runs-on: ubuntu-latest, steps: [{run: 'true'}]}}\n"
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-01-01T00:00:00Z")
    project.commit({".github/workflows/ci.yml": workflow})
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2021-01-01T00:00:00Z")
    project.commit()
    reports = [project.report("check", "--select", "ci/trigger-ref-missing", "--rev", at) for at in ("HEAD^", "HEAD")]
    assert [len(report["findings"]) for report in reports] == [0, 1]
