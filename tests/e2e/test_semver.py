"""The flow that all languages share: packages, baselines, the version rule and the verdict."""

import re
import tarfile
import zipfile

import pytest
from conftest import ROOT, Project
from marks import notices
from rust_examples import needs_cargo
from shop import BOTH, FEWER, MORE, baselines, package, released


@pytest.mark.parametrize(
    ("old", "new", "code", "status", "needed"),
    [
        ("1.3.0", "1.4.0", FEWER, 1, "2.0.0"),
        ("1.3.0", "2.0.0", FEWER, 0, "2.0.0"),
        ("1.3.0", "2.0.0.dev0", FEWER, 0, "2.0.0"),
        ("1.3.0", "1.3.0", FEWER, 1, "2.0.0"),
        ("1.3.0", "1.3.0", MORE, 0, "1.4.0"),
        ("1.3.0", "1.3.0+local", MORE, 0, "1.4.0"),
        ("1.3.0", "1.3.1", MORE, 0, "1.4.0"),
        ("1.3.0", "1.3.0.post1", MORE, 0, "1.4.0"),
        ("1.3.0", "1.3.1", BOTH + "\n", 0, "1.3.1"),
        ("0.3.0", "0.4.0", FEWER, 0, "0.4.0"),
        ("0.3.0", "0.3.1", FEWER, 1, "0.4.0"),
        ("0.3.0", "0.3.1", MORE, 0, "0.3.1"),
        ("0.0.3", "0.0.4", FEWER, 0, "0.0.4"),
        ("0.0.3", "0.0.3", FEWER, 1, "0.0.4"),
        ("2.0.0rc1", "2.0.0", FEWER, 0, "2.0.0"),
        ("3.2.0rc2", "3.2.0", FEWER, 1, "4.0.0"),
        ("3.2.0rc2", "3.2.0", MORE, 0, "3.2.0"),
        ("0.5.0rc1", "0.5.0", FEWER, 0, "0.5.0"),
        ("0.5.1rc1", "0.5.1", FEWER, 1, "0.6.0"),
        ("1.5.0rc1", "1.5.1", FEWER, 1, "2.0.0"),
        ("1.3.0", "1.3.0.post1", FEWER, 1, "2.0.0"),
    ],
)
def test_the_version_rule(project, old, new, code, status, needed):
    project.write(package(old, BOTH, folder="old/") | package(new, code, folder="new/"))
    done = project.run("semver", "new", "--baseline", "old")
    assert done.returncode == status
    assert f"needs {needed}, declared {new}" in done.stdout


def test_a_covered_break_is_listed_and_does_not_fail(project):
    released(project).write(package("1.1.0", FEWER))
    for flags, is_covered in (([], False), (["--release-type", "major"], True)):
        report = project.report("semver", *flags)
        assert [(found["item"], found["covered"]) for found in report["findings"]] == [("shop.total", is_covered)]
        assert (report["packages"][0]["required_bump"], report["packages"][0]["passed"]) == ("major", is_covered)


def test_the_default_baseline_is_the_latest_release_behind_head(project):
    released(project).git("checkout", "-qb", "next")
    project.commit(package("3.0.0", ""), tag="v3.0.0").git("checkout", "-q", "main")
    project.commit(package("1.9.0", BOTH), tag="v1.9.0").commit(package("1.10.0", BOTH), tag="v1.10.0")
    project.commit(package("1.11.0rc1", FEWER), tag="v1.11.0rc1").commit(package("1.11.0", FEWER), tag="nightly")
    assert baselines(project) == {"shop": "v1.10.0"}


def test_a_tag_on_the_very_tree_is_left_out(project):
    project.commit(package(None, BOTH), tag="v1.0.0").commit(package(None, FEWER), tag="v2.0.0")
    (found,) = project.write({"dist/left-by-a-build": ""}).report("semver")["packages"]
    assert (found["baseline_version"], found["current_version"], found["passed"]) == ("1.0.0", "2.0.0", True)
    assert baselines(project.write(package(None, ""))) == {"shop": "v2.0.0"}


def test_a_monorepo_has_a_baseline_for_each_package(project):
    project.commit(package("1.0.0", BOTH, "cart", "libs/cart/"), tag="cart-v1.0.0")
    project.commit(package("0.2.0", BOTH, "till", "libs/till/"), tag="till/v0.2.0")
    project.commit(package("1.1.0", FEWER, "cart", "libs/cart/") | package("0.1.0", BOTH, "fresh", "libs/fresh/"))
    assert baselines(project) == {"cart": "cart-v1.0.0", "till": "till/v0.2.0"}
    assert project.report("semver")["summary"]["left_out"] == {"unreleased package": 1}
    for only_till in (["--package", "till"], ["libs/till/till"], ["--exclude", "cart"]):
        assert baselines(project, *only_till) == {"till": "till/v0.2.0"}
    assert "did you mean `till`?" in project.run("semver", "-p", "til").stderr


def test_with_no_baseline_it_exits_2_and_says_what_to_do(project, tmp_path):
    def cause(place, *args):
        done = place.run("semver", *args)
        assert done.returncode == 2
        return done.stderr

    assert "--baseline" in cause(project.write(package("1.0.0", BOTH)))
    assert "git fetch --tags" in cause(project.commit())
    assert "very tree" in cause(released(project))
    assert "`v7`" in cause(project, "--baseline", "v7")
    project.commit(package("1.1.0", FEWER)).git("clone", "-q", "--depth=1", project.path.as_uri(), "../shallow")
    shallow = Project(tmp_path / "shallow")
    assert "fetch-depth: 0" in cause(shallow)
    shallow.git("fetch", "-q", "--depth=1", "--tags")
    assert baselines(shallow) == {"shop": "v1.0.0"}


def test_an_api_that_cannot_be_read_never_passes(project):
    done = released(project).write(package("2.0.0", "def total(:\n")).run("semver")
    assert done.returncode == 2
    assert "incomplete" in done.stdout
    assert "shop/__init__.py" in done.stdout


def test_archives_on_either_side(project, tmp_path):
    released(project)
    with tarfile.open(tmp_path / "shop-1.0.0.tar.gz", "w:gz") as sdist:
        for name in package("1.0.0", BOTH):
            sdist.add(project.path / name, f"shop-1.0.0/{name}")
    project.commit(package("1.1.0", BOTH), tag="v1.1.0").write({"dist/.keep": ""})
    wheel = "dist/shop-1.1.0-py3-none-any.whl"
    with zipfile.ZipFile(project.path / wheel, "w") as built:
        built.writestr("shop/__init__.py", FEWER)
        built.writestr("shop-1.1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: shop\nVersion: 1.1.0\n")

    assert project.run("semver", "--baseline", "../shop-1.0.0.tar.gz").returncode == 0
    for flags, baseline in (([], "v1.0.0"), (["--baseline", "../shop-1.0.0.tar.gz"], "shop-1.0.0.tar.gz")):
        done = project.run("semver", wheel, *flags)
        assert done.returncode == 1
        assert f"shop 1.1.0 against {baseline}: failed: needs 2.0.0, declared 1.1.0" in done.stdout


@pytest.mark.parametrize("folder", ["", "shop-1.0.0.data/purelib/", "shop-1.0.0.data/platlib/"])
def test_a_wheel_is_read_as_it_installs(project, tmp_path, folder):
    with zipfile.ZipFile(tmp_path / "old.whl", "w") as built:
        built.writestr(f"{folder}shop/__init__.py", BOTH)
        built.writestr("shop-1.0.0.data/scripts/tool.py", BOTH)
        built.writestr("shop-1.0.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: shop\nVersion: 1.0.0\n")
    report = project.write(package("1.0.0", FEWER)).report("semver", "--baseline", "../old.whl")
    assert [finding["item"] for finding in report["findings"]] == ["shop.total"]


def test_a_break_is_accepted_for_one_release(project):
    released(project).write(package("1.1.0", FEWER))
    assert project.run("semver", "--accept").returncode == 0
    assert project.run("semver").returncode == 0
    assert notices(project, "check") == []
    project.commit(package("1.1.0", BOTH), tag="v1.1.0").write(package("1.2.0", FEWER))
    done = project.run("semver")
    assert done.returncode == 1
    assert "no longer needed" in done.stdout


@pytest.mark.parametrize(("name", "status"), [("total", 0), ("subtotal", 1)])
def test_a_comment_that_names_what_is_gone_hides_its_removal(project, name, status):
    comment = f"# seamlint: ignore[python-api/function-removed] `{name}` never worked\n"
    done = released(project).write(package("1.1.0", comment + FEWER)).run("semver")
    assert (done.returncode, "unused ignore comment" in done.stdout) == (status, status == 1)


def test_the_cache_follows_the_code_the_flags_and_the_settings(project):
    released(project)
    for files, flags, status in [
        (package("1.1.0", FEWER), [], 1),
        ({}, ["--exclude-api", "shop.total"], 0),
        ({}, ["--ignore", "python-api/function-removed"], 0),
        ({"seamlint.toml": 'semver.exclude = ["shop.total"]'}, [], 0),
        ({"seamlint.toml": 'lints.python-api = "warning"'}, [], 0),
        ({}, ["--fail-on", "warning"], 1),
        ({"seamlint.toml": ""} | package("1.1.0", MORE), [], 0),
    ]:
        runs = [project.write(files).run("semver", *flags, *cache) for cache in ([], [], ["--no-cache"])]
        assert {(done.returncode, done.stdout) for done in runs} == {(status, runs[0].stdout)}


def test_ci_reports_point_into_the_current_tree(project):
    released(project).write(package("1.1.0", ""))
    annotations = project.run("semver", "--format", "github").stdout.splitlines()
    assert len(annotations) == 3
    assert not any("file=shop/__init__.py,line=2" in line for line in annotations)


def test_packages_can_be_chosen_by_language(project):
    crate = {"core/Cargo.toml": '[package]\nname = "core"\nversion = "1.0.0"\n', "core/src/lib.rs": ""}
    project.commit(package("1.0.0", BOTH) | crate, tag="v1.0.0").write(package("1.0.1", BOTH))
    assert baselines(project, "--language", "python") == {"shop": "v1.0.0"}
    assert baselines(project.write({"seamlint.toml": 'semver.languages = ["python"]'})) == {"shop": "v1.0.0"}


CRATE = {
    "Cargo.toml": '[package]\nname = "shop"\nversion = "1.0.0"\n',
    "src/lib.rs": "",
    ".cargo_vcs_info.json": '{"git": {"sha1": "abc", "dirty": true}}',
}
ABSTRACT = "import abc\nclass Sink(abc.ABC):\n    @abc.abstractmethod\n    def put(self): ...\n"


@pytest.mark.parametrize(
    ("files", "selection", "values"),
    [
        (CRATE, "published_crate { is_dirty @output }", [True]),
        (
            package("1.0.0", ABSTRACT),
            "python_api { current { export { item { ... on PythonApiClass { required_member { "
            "item { is_abstract @output } } } } } } }",
            [True],
        ),
        (
            {"CMakeLists.txt": "project(shop CXX)", "include/shop.hpp": "int total(int, int = 0);"},
            "cpp_api { item { call { argument_count @output } } }",
            [1, 2],
        ),
    ],
    ids=["rust", "python", "cpp"],
)
def test_a_query_sees_both_versions(project, files, selection, values):
    rows = project.commit(files).rows(f"{{ Diff {{ {selection} }} }}", "--baseline", "HEAD")
    assert [value for row in rows for value in row.values()] == values


def c_library(header):
    return {"CMakeLists.txt": "project(shop VERSION 1.0.0 LANGUAGES C)", "include/shop.h": header}


@pytest.mark.parametrize(
    ("files", "old", "new"),
    [
        (lambda code: package("1.0.0", code), BOTH, FEWER + "def tip(): ...\n"),
        (c_library, "int total(void);\nint tax(void);\n", "int tip(void);\nint tax(void);\n"),
        pytest.param(
            lambda code: CRATE | {"src/lib.rs": code},
            "pub fn total() {} pub fn tax() {}",
            "pub fn tip() {} pub fn tax() {}",
            marks=needs_cargo,
        ),
    ],
    ids=["python", "cpp", "rust"],
)
def test_one_lint_serves_every_language(project, files, old, new):
    lint = re.search(r"```graphql\n(.*?)```", (ROOT / "docs/publish-gate.md").read_text(), flags=re.DOTALL)[1]
    added = """query @lint(severity: ERROR, bump: PATCH, message: "{kind_text}", item: "{name}") {
      Diff { api { change { baseline @none  current @report { name @output  kind_text @output } } } } }"""
    lints = {".seamlint/lints/team/gone.graphql": lint, ".seamlint/lints/team/new.graphql": added}
    project.commit(files(old) | lints, tag="v1.0.0").commit(files(new))
    findings = project.report("semver", "--select", "team", "--release-type", "major")["findings"]
    found = {one["lint"]: (re.split(r"\W+", one["item"])[-1], one["covered"]) for one in findings}
    assert (len(findings), found) == (2, {"team/gone": ("total", False), "team/new": ("tip", False)})
