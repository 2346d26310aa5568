"""The pages that `scripts/docs` writes are current, and `explain` shows their examples."""

import subprocess
import sys

import pytest
from conftest import BINARY, ROOT
from rust_examples import needs_cargo

GROUPS = sorted(folder.name for folder in (ROOT / "lints").iterdir())
# A case cannot hold the registry or the archive that these need.
WITHOUT_AN_EXAMPLE = {"release/published-commit-mismatch"}


def assert_current(folder, name):
    is_current = (folder / name).read_text() == (ROOT / "docs" / name).read_text()
    assert is_current, "run scripts/docs"


def test_the_schema_page_is_current(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/schema_page.py", BINARY, tmp_path], check=True)
    assert_current(tmp_path, "schema.md")


@pytest.mark.parametrize("group", [pytest.param(one, marks=[needs_cargo] * (one == "rust-api")) for one in GROUPS])
def test_a_page_of_lints_is_current_and_has_an_example_for_each(tmp_path, group):
    subprocess.run([sys.executable, ROOT / "scripts/lint_pages.py", BINARY, tmp_path, group], check=True)
    assert_current(tmp_path, "lints.md")
    assert_current(tmp_path, f"lints/{group}.md")
    page = (tmp_path / "lints" / f"{group}.md").read_text()
    for lint in {f"{group}/{path.stem}" for path in (ROOT / "lints" / group).glob("[a-z]*.graphql")}:
        assert (f"[{lint}]: " in page) == (lint not in WITHOUT_AN_EXAMPLE), lint


def test_explain_shows_the_example_of_a_built_in_lint_only(project):
    lint = "python/image-version-mismatch"
    page = project.commit().run("explain", lint).stdout
    assert page.index("Example:") < page.index(f"error[{lint}]: the image has Python") < page.index("Severity: error")

    own = 'query @lint(severity: ERROR, message: "a") { Repo { file @report } }'
    page = project.write({f".seamlint/lints/{lint}.graphql": own}).run("explain", lint).stdout
    assert "Severity: error" in page
    assert "Example:" not in page
