"""What a person reads after `semver`: causes, the last lines and release notes."""

import pytest
from shop import BOTH, FEWER, package, released

RATES = "".join(f"def rate_{number}(): ...\n" for number in range(300))


@pytest.mark.parametrize(
    ("module", "said"), [("rates", "with it: 300 re-exports: `shop.rate_"), ("_rates", "likewise: 299 more items")]
)
def test_a_removed_module_is_one_finding_with_a_count(project, module, said):
    path = f"shop/{module}.py"
    project.commit(package("1.0.0", f"from .{module} import *\n") | {path: RATES}, tag="v1.0.0")
    (project.write(package("1.0.1", "")).path / path).unlink()

    text = project.run("semver").stdout
    assert (text.count("error["), said in text) == (1, True)
    assert len(project.run("semver", "--format", "markdown").stdout.splitlines()) < 15
    everything = len(project.report("semver")["findings"])
    assert project.run("semver", "--verbose").stdout.count("error[") == everything >= 300


def test_a_break_that_fails_is_not_folded_into_covered_ones(project):
    marked = RATES.replace("def ", '@deprecated("no")\ndef ')
    project.commit(package("1.0.0", "from warnings import deprecated\n" + marked + BOTH), tag="v1.0.0")
    project.write(package("1.1.0", FEWER) | {"seamlint.toml": 'semver.removals = "after-deprecation"'})
    text = project.run("semver").stdout
    assert text.count("covered[") == 1
    assert "error[python-api/function-removed]: the function `shop.total` is gone" in text


def test_the_report_says_how_the_baseline_was_chosen(project):
    text = released(project).commit(package("1.0.1", BOTH)).run("semver").stdout
    assert "shop: the baseline is v1.0.0, the highest release tag below 1.0.1\n" in text


@pytest.mark.parametrize(
    ("basket", "till", "line"),
    [
        (FEWER, BOTH, "failed: 1 of 2 packages (basket)"),
        (BOTH, FEWER, "failed: 1 of 2 packages (till)"),
        ("def (", BOTH, "incomplete: 1 of 2 packages (basket)"),
        (BOTH, BOTH, "passed: all 2 packages"),
    ],
)
def test_the_last_line_speaks_for_all_packages(project, basket, till, line):
    def both(version, first, second):
        return package(version, first, "basket", "a/") | package(version, second, "till", "b/")

    project.commit(both("1.0.0", BOTH, BOTH), tag="v1.0.0").write(both("1.0.1", basket, till))
    assert project.run("semver").stdout.splitlines()[-1] == line


def test_markdown_gives_release_notes(project):
    released(project).write(package("2.0.0", FEWER + "def tip(): ...\n"))
    assert project.run("semver", "--format", "markdown").stdout == (
        "## shop 2.0.0 against v1.0.0\n\nVerdict: passed: needs 2.0.0, declared 2.0.0.\n\n"
        "### Breaking changes\n\n- The function **`shop.total`** is gone.\n\n"
        "### Added\n\n- **`shop.tip`** is new.\n"
    )


def test_the_notes_of_a_release_that_fails_say_why(project):
    text = released(project).write(package("1.1.0", FEWER)).run("semver", "--format", "markdown").stdout
    assert "Verdict: failed: needs 2.0.0, declared 1.1.0." in text
    assert "from shop import total" in text


def test_the_notes_name_each_of_many_like_changes(project):
    few = "".join(RATES.splitlines(keepends=True)[:8])
    project.commit(package("1.0.0", few), tag="v1.0.0")
    for code in ("", few.replace("()", "(day)")):
        text = project.write(package("2.0.0", code)).run("semver", "--format", "markdown").stdout
        assert [number for number in range(8) if f"`shop.rate_{number}`" not in text] == []
