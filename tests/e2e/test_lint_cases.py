"""Every built-in lint has a case in which it fires, and one in which it must not."""

import pytest
from conftest import ROOT, read_case

# `test_rust_lints.py` enforces this for its own examples.
GROUPS = sorted(folder.name for folder in (ROOT / "lints").iterdir() if folder.name != "rust-api")
# A case cannot hold the registry that this needs, so `test_published_baseline` runs it both ways.
NEEDS_A_REGISTRY = {"release/published-commit-mismatch"}


@pytest.mark.parametrize("group", GROUPS)
def test_every_lint_has_a_case_that_fires_and_one_that_must_not(group):
    fires, spared = set(), set()
    for path in (ROOT / "fixtures" / group).rglob("*.txtar"):
        header = read_case(path)[0]
        if "lint" in header:
            assert path.parent == ROOT / "fixtures" / header["lint"]
            (fires if header["findings"] else spared).add(header["lint"])
        fires.update(header.get("lints", []))
        spared.update(header.get("silent", []))

    lints = {f"{group}/{path.stem}" for path in (ROOT / "lints" / group).glob("[a-z]*.graphql")} - NEEDS_A_REGISTRY
    assert lints
    assert lints - fires == set(), "no case has these in `lints`, or as its `lint` with findings"
    assert lints - spared == set(), "no case has these in `silent`, or as its `lint` without findings"
