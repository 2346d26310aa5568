"""What a version permits, and how the verdict says so."""

import pytest
from shop import BOTH, FEWER, MORE, outcome, package, released

GONE = ["shop.total"]


@pytest.mark.parametrize(
    ("version", "settings", "status", "severity"),
    [
        ("1.0.1", "", 0, "warning"),
        ("1.1.0", "", 0, "note"),
        ("1.0.1", "semver.strict-additions = true", 1, "note"),
        ("1.1.0", "semver.strict-additions = true", 0, "note"),
        ("1.0.1", "semver.packages.shop.strict-additions = false", 0, "note"),
    ],
)
def test_an_addition(project, version, settings, status, severity):
    done = released(project).write(package(version, MORE) | {"seamlint.toml": settings}).run("semver")
    assert done.returncode == status
    assert f"{severity}[python-api/name-added]" in done.stdout


@pytest.mark.parametrize(
    ("version", "code", "verdict"),
    [
        (None, MORE, "passed: the next release needs 1.1.0, no version declared"),
        (None, FEWER, "failed: needs 2.0.0, no version declared"),
        ("1.0.0", MORE, "passed: the next release needs 1.1.0, declared 1.0.0 (unchanged)"),
        ("1.0.0.post1", BOTH, "passed: 1.0.0.post1 is a post-release, and needs no new version"),
        ("1.1.0rc1", MORE, "passed: needs 1.1.0, declared 1.1.0rc1 (on the way to 1.1.0)"),
        ("2.0.0.dev3", FEWER, "passed: needs 2.0.0, declared 2.0.0.dev3 (on the way to 2.0.0)"),
        ("1.0.1", MORE, "passed: strict semver needs 1.1.0, declared 1.0.1; a patch release may add to this API"),
        ("0.9.9", BOTH, "failed: the version goes down, from 1.0.0 to 0.9.9"),
    ],
)
def test_the_sentence(project, version, code, verdict):
    done = released(project).commit(package(version, code)).run("semver")
    assert done.stdout.endswith(f"against v1.0.0: {verdict}\n")
    assert done.returncode == verdict.startswith("failed")


def test_a_break_after_a_candidate_is_measured_from_the_last_release(project):
    released(project).commit(package("1.1.0rc1", BOTH), tag="v1.1.0rc1").commit(package("1.1.1", FEWER))
    for flags in ([], ["--baseline", "v1.1.0rc1"]):
        assert project.report("semver", *flags)["packages"][0]["required_version"] == "2.0.0"


@pytest.mark.parametrize(
    ("version", "tag", "failing"),
    [("1.1.0.dev0", None, GONE), ("2.0.0.dev0", None, []), ("2.0.0", None, []), ("2.0.0", "v2.0.0", GONE)],
)
def test_a_pull_request_may_break_an_unreleased_major(project, version, tag, failing):
    released(project).commit(package(version, BOTH), tag=tag).commit({"README.md": ""}).git("checkout", "-qb", "topic")
    assert outcome(project.commit(package(version, FEWER)), "--baseline", "main") == (version, failing)


WARNS = "import warnings\n\n"
PYTHON_MARKS = {
    "decorator": WARNS + '@warnings.deprecated("use tax")\ndef total(): ...\n',
    "own decorator": "from tools import deprecate_function\n\n@deprecate_function()\ndef total(): ...\n",
    "warning": WARNS + 'def total():\n    warnings.warn("use tax", DeprecationWarning)\n',
    "helper": 'from tools import warn_deprecated\n\ndef total():\n    warn_deprecated("use tax")\n',
    "docstring": 'def total():\n    """Sums.\n\n    .. deprecated:: 1.0\n    """\n',
    "constructor": WARNS + 'class total:\n    def __init__(self):\n        warnings.warn("no", FutureWarning)\n',
    "getattr": WARNS
    + 'def __getattr__(name):\n    if name == "total":\n        warnings.warn("no")\n        return 1\n'
    "    raise AttributeError(name)\n",
}
AFTER_DEPRECATION = {"seamlint.toml": 'semver.removals = "after-deprecation"'}


@pytest.mark.parametrize("marked", PYTHON_MARKS.values(), ids=PYTHON_MARKS)
def test_a_deprecated_item_may_go_in_a_minor_release(project, marked):
    project.commit(package("1.0.0", marked + FEWER), tag="v1.0.0").write(package("1.1.0", FEWER))
    assert outcome(project) == ("1.0.0", GONE)
    assert outcome(project.write(AFTER_DEPRECATION)) == ("1.0.0", [])
    assert outcome(project.write(package("1.0.1", FEWER))) == ("1.0.0", GONE)


def test_what_was_not_deprecated_may_change_in_a_major_release_but_not_go(project):
    old = 'def total():\n    """Sums.\n\n    :param x:\n        .. deprecated:: 1.0\n    """\n' + FEWER
    project.commit(package("1.0.0", old), tag="v1.0.0")
    project.write(package("2.0.0", "def tax(rate): ...\n") | AFTER_DEPRECATION)
    assert outcome(project) == ("1.0.0", GONE)
    assert "1 removal of what the baseline had not deprecated" in project.run("semver").stdout


@pytest.mark.parametrize(("kept", "failing"), [("rate=0", []), ("old=None", GONE)])
def test_a_deprecated_parameter_may_go(project, kept, failing):
    body = '    if old is not None:\n        warnings.warn("no", DeprecationWarning)\n'
    project.commit(package("1.0.0", f"{WARNS}def total(*, rate=0, old=None):\n{body}"), tag="v1.0.0")
    project.write(package("1.1.0", f"def total(*, {kept}): ...\n") | AFTER_DEPRECATION)
    assert outcome(project) == ("1.0.0", failing)


def test_deprecation_in_cpp(project):
    def library(version, *lines):
        manifest = f"project(gauge VERSION {version} LANGUAGES CXX)\n"
        return {"CMakeLists.txt": manifest, "include/gauge.hpp": "\n".join(["#define GAUGE_DEPRECATED", *lines, ""])}

    marked = ["[[deprecated]] int level(int);", "/** @deprecated */", "int height();", "GAUGE_DEPRECATED", "int top();"]
    project.commit(library("1.4.0", *marked, "int level();", "int peak();") | AFTER_DEPRECATION, tag="v1.4.0")
    assert outcome(project.write(library("1.5.0", "int level();", "int peak();"))) == ("1.4.0", [])
    assert outcome(project.write(library("2.0.0", *marked))) == ("1.4.0", ["level", "peak"])


@pytest.mark.parametrize(("year", "settings"), [(2024, ""), (24, 'semver.scheme = "calver"')])
def test_a_calendar_version_gates_on_deprecation_alone(project, year, settings):
    project.commit(package(f"{year}.2.0", PYTHON_MARKS["warning"] + FEWER) | {"seamlint.toml": settings})
    project.commit(tag=f"v{year}.2.0")
    assert outcome(project.write(package(f"{year}.2.1", FEWER)))[1] == []
    for code in ("", "def tax(rate): ...\n"):
        assert outcome(project.write(package(f"{year + 1}.1.0", code)))[1] == ["shop.tax"]
    assert outcome(project.write({"seamlint.toml": 'semver.scheme = "semver"'}))[1] == []
