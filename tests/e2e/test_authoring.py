"""What a lint's author meets: the example lints, and the commands that help to write one."""

import pytest
from conftest import ROOT

EXAMPLES = ROOT / "examples/lints"
GOOD = 'query @lint(severity: NOTE, message: "{path}") { Repo { file(name: "a.txt") @report { path @output } } }'


def test_each_example_lint_passes_a_case_that_fires_and_a_silent_one(project):
    count = 2 * len(list(EXAMPLES.glob("*/*.graphql")))
    done = project.run("test", str(EXAMPLES), "--lints", str(EXAMPLES))
    assert (done.returncode, done.stdout) == (0, f"{count} cases: {count} passed\n"), done.stderr


@pytest.mark.parametrize("source", ["-", "team/good"])
def test_a_mistake_in_another_lint_stops_check_but_no_query(project, source):
    lints = {".seamlint/lints/team/good.graphql": GOOD, ".seamlint/lints/team/bad.graphql": GOOD.replace("file", "fil")}
    project.write(lints | {"a.txt": ""})
    done = project.run("query", source, input=GOOD)
    assert (done.returncode, "a.txt" in done.stdout) == (0, True), done.stderr
    assert project.run("query", "team/bad").returncode == 2
    assert project.run("check", "--select", "team/good").returncode == 2


def test_a_misspelt_id_gets_a_suggestion(project):
    done = project.run("query", "python/lock-stal")
    assert (done.returncode, "did you mean `python/lock-stale`?" in done.stderr) == (2, True)


@pytest.mark.parametrize("edge", ["file", "git_past_path"])
@pytest.mark.parametrize("glob", ["", "*.{yml,yaml", "[ab.txt"])
def test_a_bad_glob_is_an_error_at_its_place(project, edge, glob):
    done = project.run("query", "-", input=f'{{ Repo {{ {edge}(glob: "{glob}") {{ path @output }} }} }}')
    assert (done.returncode, "<stdin>:1:" in done.stderr, "Glob" in done.stderr) == (2, True, True), done.stderr


def test_a_glob_can_come_from_a_file(project):
    project.write({"wanted.yaml": "glob: '*.txt'\n", "a.txt": ""})
    query = """{ Repo {
        file(path: "wanted.yaml") { at(path: "glob") { text @tag } }
        file(glob: $text) { path @output }
    } }"""
    assert project.run("query", "-", "--format", "csv", input=query).stdout.split() == ["path", "a.txt"]


@pytest.mark.parametrize(
    ("written", "row"),
    [("url: db:5432", "5432,1,9"), ('url: "\\tdb:5432"', "5432,1,12"), ("url: |\n  first\n  db:5432", "5432,3,6")],
)
def test_a_match_in_a_value_is_where_the_file_spells_it(project, written, row):
    query = """{ Repo { file { at(path: "url") { text_match(regex: ":([0-9]+)") {
        capture { integer @output line @output column @output }
    } } } } }"""
    done = project.write({"a.yaml": written + "\n"}).run("query", "-", "--format", "csv", input=query)
    assert done.stdout.split() == ["integer,line,column", row]


def test_a_type_is_shown_with_the_edge_that_gives_all_of_it(project):
    assert "{ Repo { python_module { call { ... } } } }" in project.run("schema", "PythonCall").stdout


def lints_that_supersede(**weaker):
    arguments = 'NOTE, item: "it", supersedes: [{}],'.format
    files = {
        f".seamlint/lints/team/{name}.graphql": GOOD.replace("NOTE,", arguments(ids)) for name, ids in weaker.items()
    }
    return files | {"a.txt": ""}


@pytest.mark.parametrize(("written", "left"), [('"team/b"', "ac"), ('"team/b+"', "a"), ('"team/*"', "a")])
def test_a_plus_supersedes_what_a_lint_does_even_if_that_is_off(project, written, left):
    project.write(lints_that_supersede(a=written, b='"team/c+", "team/b+"', c=""))
    findings = project.report("check", "--select", "team/a,team/c")["findings"]
    assert [finding["lint"] for finding in findings] == [f"team/{name}" for name in left]


def test_a_plus_needs_a_lint(project):
    done = project.write(lints_that_supersede(a='"team/gone+"')).run("check")
    assert (done.returncode, "supersedes the unknown lint `team/gone`" in done.stderr) == (2, True)
