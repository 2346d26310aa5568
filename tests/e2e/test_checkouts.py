"""Each kind of checkout gives the findings of a plain clone, or fewer with a notice, and never others."""

import shutil
import subprocess

import pytest
from conftest import Project

FILES = {
    "Dockerfile": "FROM python:3.11\nCOPY app/src /src\nCOPY app/*.toml app/gone.txt /src/\nRUN pip install /src\n",
    "app/pyproject.toml": '[project]\nname = "till"\nversion = "1.0"\nrequires-python = ">=3.12"\n',
    "app/src/till.py": "RATE = 19\n",
    "compose.yaml": "services:\n  till:\n    build: .\n    env_file: deploy/till.env\n",
    "deploy/till.env": "RATE=7\n",
}
FAULTS = {("python/image-version-mismatch", 1), ("docker/copy-source-missing", 3)}


def faults_and_notices(project):
    report = project.report("check")
    faults = {(finding["lint"], finding["line"]) for finding in report["findings"]}
    return faults, " ".join(notice["message"] for notice in report["notices"])


def clone(origin, *flags):
    origin.git("config", "uploadpack.allowFilter", "true")
    origin.git("clone", "-q", *flags, origin.path.as_uri(), "../clone")
    return Project(origin.path.parent / "clone")


def linked_work_tree(origin):
    origin.git("worktree", "add", "-q", "--detach", "../linked")
    return Project(origin.path.parent / "linked")


def merge_in_progress(origin):
    origin.git("switch", "-qc", "other")
    origin.commit({"notes.txt": "theirs\n"}).git("switch", "-q", "main")
    origin.commit({"notes.txt": "ours\n"})
    with pytest.raises(subprocess.CalledProcessError):
        origin.git("merge", "other")
    return origin


def without_git(origin):
    shutil.rmtree(origin.path / ".git")
    return origin


def after(*commands, start=lambda origin: origin):
    def prepare(origin):
        checkout = start(origin)
        for command in commands:
            checkout.git(*command.split())
        return checkout

    return prepare


WHOLE = {
    "shallow": lambda origin: clone(origin, "--depth=1"),
    "partial": lambda origin: clone(origin, "--filter=blob:none"),
    "autocrlf": lambda origin: clone(origin, "--config=core.autocrlf=true"),
    "linked": linked_work_tree,
    "merging": merge_in_progress,
    "no git": without_git,
    "detached": after("switch -q --detach"),
    "unborn": after("init -q", start=without_git),
    "sparse": after("sparse-checkout set none"),
    "sparse index": after("sparse-checkout set --sparse-index none"),
    "split index": after("update-index --split-index"),
    "sha-256": after("init -q --object-format=sha256", "add -A", "commit -qm all", start=without_git),
}


@pytest.mark.parametrize("kind", WHOLE)
def test_every_fault_is_found(project, kind):
    assert faults_and_notices(WHOLE[kind](project.commit(FILES).commit()))[0] == FAULTS


def test_files_named_as_in_a_bare_repository_do_not_stand_for_one(project):
    project.commit(FILES | {"HEAD": "ref: refs/heads/main\n", "objects/a": "", "refs/a": "", "info/exclude": "*\n"})
    assert faults_and_notices(project) == (FAULTS, "")


def test_what_a_sparse_partial_clone_lacks_is_named(project):
    faults, notices = faults_and_notices(clone(project.commit(FILES), "--sparse", "--filter=blob:none"))
    assert faults == {("docker/copy-source-missing", 3)}
    assert "partial clone has not fetched it" in notices


@pytest.mark.parametrize("is_linked", [False, True])
def test_nothing_is_missing_from_a_sparse_checkout_that_cannot_be_opened(project, is_linked):
    origin = WHOLE["sha-256"](project.commit(FILES))
    checkout = linked_work_tree(origin) if is_linked else origin
    checkout.git("sparse-checkout", "set", "none")
    faults, notices = faults_and_notices(checkout)
    assert faults == set()
    assert "SHA-256" in notices
    assert "sparse checkout" in notices


def test_the_index_is_read_although_a_file_of_the_same_size_is_checked_out(project):
    padding = "Words.\n" * 1000
    project.commit({"README.md": "[A](gone.md)\n" + padding, "here.md": ""})
    project.write({"README.md": "[A](here.md)\n" + padding})
    assert "`gone.md` leads to nothing" in project.run("check", "--staged", "--no-cache").stdout
