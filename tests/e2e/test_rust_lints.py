"""Every Rust lint reports what it should and no more, and its witnesses are true."""

import json
import os
import platform
import subprocess
from fnmatch import fnmatch

import pytest
from case_files import read_rust_changes
from conftest import ROOT, read_case
from rust_examples import manifest, needs_cargo

FILES = sorted((ROOT / "fixtures/rust-api/changes").glob("*.txt"))


def rustc(folder, *args):
    command = ["rustc", "--edition=2021", "--crate-type=lib", "--emit=metadata", "--error-format=json", *args]
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, env={**os.environ, "RUSTC_BOOTSTRAP": "1"}
    )


def failing_witnesses(folder, witnesses):
    """Those that do not compile against the crate in `folder`, each with its error."""
    built = rustc(folder, "--crate-name=shop", "src/lib.rs")
    assert built.returncode == 0, built.stderr
    failing = {}
    # An early error hides those of later passes, so the rest is compiled again.
    while rest := [witness for witness in witnesses if witness not in failing]:
        (folder / "user.rs").write_text("".join(f"mod w{i} {{ {witness} }}\n" for i, witness in enumerate(rest)))
        done = rustc(folder, "--extern=shop=libshop.rmeta", "-Dambiguous_glob_imports", "user.rs")
        if done.returncode == 0:
            break
        found = {
            rest[span["line_start"] - 1]: error["message"]
            for error in map(json.loads, done.stderr.splitlines())
            for span in error["spans"]
            if span["is_primary"] and span["file_name"] == "user.rs" and error["level"] == "error"
        }
        assert found, done.stderr
        failing |= found
    return failing


def assert_witnesses_hold(folder, findings, old, new):
    witnesses = sorted({finding["witness"] for finding in findings if finding.get("witness")})
    assert failing_witnesses(folder / old, witnesses) == {}
    assert set(witnesses) - set(failing_witnesses(folder / new, witnesses)) == set()
    return witnesses


@needs_cargo
@pytest.mark.parametrize("direction", ["forward", "backward"])
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_examples(project, file, direction):
    if file.stem == "target_features" and platform.machine() != "x86_64":
        pytest.skip("these name features of x86-64")
    examples, *sources = read_rust_changes(file)
    for side, source in zip(("old", "new"), sources, strict=True):
        project.write({f"{side}/Cargo.toml": manifest(), f"{side}/src/lib.rs": source})
    old, new = ("old", "new") if direction == "forward" else ("new", "old")
    findings = project.report("semver", new, "--baseline", old)["findings"]

    reported = {example.title: set() for example in examples}
    for finding in findings:
        example = [example for example in examples if example.line <= finding["line"]][-1]
        reported[example.title].add(finding["lint"].removeprefix("rust-api/"))
    assert reported == {example.title: set(getattr(example, direction)) for example in examples}
    assert assert_witnesses_hold(project.path, findings, old, new) or file.stem == "target_features"


def test_every_lint_has_an_example_that_it_reports_and_one_that_it_spares():
    reported, spared = set(), set()
    lints = {path.stem for path in (ROOT / "lints/rust-api").glob("[a-z]*.graphql")}

    def add(fired, patterns):
        near = {lint for lint in lints if any(fnmatch(lint, pattern) for pattern in patterns)}
        assert not near & set(fired)
        reported.update(fired)
        spared.update(near)

    for file in FILES:
        for example in read_rust_changes(file)[0]:
            add(example.forward, example.spares)
            reported.update(example.backward)
    for file in (ROOT / "fixtures/rust-api").glob("*.txtar"):
        header = read_case(file)[0]
        add(*([name.removeprefix("rust-api/") for name in header.get(key, [])] for key in ("lints", "silent")))
    assert lints - reported == set()
    assert lints - spared == set()
