"""Accepted findings last: through runs that cannot judge them, patch releases and rewording."""

import json

import pytest
from conftest import Project
from marks import DRIFT, ID, LINT, LINT_FILE, notices, places

ACCEPTED = ".seamlint/accepted.txt"
MANIFEST = '[project]\nname = "shop"\nversion = "1.0.0"\nrequires-python = ">=3.12"\n'


def service(tag):
    return {"pyproject.toml": MANIFEST, "Dockerfile": f"FROM python:{tag}\nCOPY . .\nRUN pip install .\n"}


def accepted(project, *args):
    assert project.run("check", "--accept", *args).returncode == 0
    return (project.path / ACCEPTED).read_text()


def reworded(message, more=""):
    return {path: LINT.replace('"`{text}` is forbidden"', f'"{message}" {more}') for path in LINT_FILE}


def test_an_entry_stays_while_a_file_that_its_lint_reads_is_broken(project):
    assert ID in accepted(project.commit(DRIFT | service("3.9")))
    project.write({"pyproject.toml": MANIFEST + "dependencies = [", "a.app": ""})
    assert ["team/" in message for _, _, message in notices(project, "check") if "needed" in message] == [True]
    text = accepted(project)
    assert ("python/image-version-mismatch" in text, ID in text) == (True, False)


def test_an_entry_stays_in_a_shallow_clone(project, tmp_path):
    text = accepted(project.commit({"pyproject.toml": MANIFEST}, tag="v1.1.0").commit())
    assert "release/tag-version-mismatch" in text
    project.commit().git("clone", "-q", "--depth", "1", f"file://{project.path}", str(tmp_path / "shallow"))
    assert accepted(Project(tmp_path / "shallow")) == text


def test_an_entry_stays_in_a_sparse_checkout(project):
    text = accepted(project.commit(DRIFT | {"web/index.html": ""}))
    project.commit().git("sparse-checkout", "set", "web")
    assert accepted(project, "web") == text


@pytest.mark.parametrize(
    "settings", ['exclude = ["a.app"]', '[[overrides]]\npaths = ["a.app"]\nlints.team = "off"', 'ignore = ["team"]']
)
def test_an_entry_stays_while_the_settings_skip_it(project, settings):
    text = accepted(project.commit(DRIFT))
    assert accepted(project.write({"seamlint.toml": settings})) == text


def test_an_entry_stays_while_its_lint_is_not_loaded(project):
    text = accepted(project.commit(DRIFT))
    project.git("rm", "-q", *LINT_FILE)
    assert accepted(project) == text
    assert "not a lint of this run" in notices(project, "check")[0][2]


@pytest.mark.parametrize("folder", ["unused in 2020", "unused since 2020", "#1", "a | b"])
def test_an_entry_goes_with_its_finding_whatever_its_path_says(project, folder):
    assert "milk" in accepted(project.commit(DRIFT | {f"{folder}/b.app": "needs milk\n"}))
    assert "milk" not in accepted(project.write({f"{folder}/b.app": ""}))


def fingerprints(project):
    return [found["fingerprint"] for found in json.loads(project.run("check", "--format", "gitlab").stdout)]


@pytest.mark.parametrize(
    ("tag", "is_same"), [("3.9.19-slim", True), ("3.9.19-slim@sha256:" + "0" * 64, True), ("3.10.1-slim", False)]
)
def test_a_finding_survives_a_patch_release_of_its_image(project, tag, is_same):
    before = fingerprints(project.commit(service("3.9.18-slim")))
    assert (fingerprints(project.write(service(tag))) == before) == is_same
    assert (places(project, "--since", "HEAD") == []) == is_same
    accepted(project.write(service("3.9.18-slim")))
    assert (places(project.write(service(tag))) == []) == is_same


@pytest.mark.parametrize("message", ["the line `{text}` is not allowed", "{text}: no", "`{text}` is forbidden here"])
def test_a_finding_survives_rewording_and_hides_no_other(project, message):
    before = fingerprints(project.commit(DRIFT))
    assert fingerprints(project.write(reworded(message))) == before
    project.write({ACCEPTED: f"version 1\n\n# Until May.\na.app | {ID} | `needs tea` is forbidden\n"})
    assert (places(project), notices(project, "check")) == ([], [])
    assert places(project.write({"a.app": "needs milk\nneeds tea\n"})) == ["a.app:1"]
    assert places(project.write({"a.app": "needs milk\n"})) == ["a.app:1"]
    entry = f"# Until May.\na.app | {ID} | {message.format(text='needs tea')}\n"
    assert accepted(project.write({"a.app": "needs tea\n"})).endswith(entry)


def with_count(message, more=""):
    counted = '    others: file(glob: "*.note") @count @output(name: "count")\n    rules:'
    return {path: text.replace("    rules:", counted) for path, text in reworded(message, more).items()}


def test_a_finding_survives_a_rewording_that_adds_a_value(project):
    accepted(project.commit(DRIFT))
    assert places(project.write(with_count("`{text}` is forbidden, despite {count} notes"))) == []


@pytest.mark.parametrize(("identity", "is_same"), [("", False), ('identity: ["text"]', True)])
def test_a_lint_says_which_values_are_context(project, identity, is_same):
    project.commit(DRIFT | with_count("`{text}` is forbidden, despite {count} notes", identity))
    assert (places(project.write({"a.note": ""}), "--since", "HEAD") == []) == is_same
    accepted(project)
    assert (places(project.write({"b.note": ""})) == []) == is_same


def test_identity_names_only_placeholders(project):
    done = project.write(DRIFT | reworded("`{text}`", 'identity: ["txt"]')).run("check")
    assert (done.returncode, "the message has no `{txt}`" in done.stderr) == (2, True)
