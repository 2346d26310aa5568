"""Fixtures for the tests that drive the built program. `SEAMLINT` names it."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from case_files import read_case as read_case

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("SEAMLINT", ROOT / "build/release/seamlint")).resolve()


class Project:
    """A scratch folder in which to write files and run git and seamlint."""

    def __init__(self, path):
        self.path = path
        path.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        for name, content in files.items():
            file = self.path / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def git(self, *args):
        return subprocess.run(["git", *args], cwd=self.path, check=True, capture_output=True, text=True).stdout.strip()

    def commit(self, files=None, tag=None):
        if not (self.path / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", tag or "change")
        if tag:
            self.git("tag", tag)
        return self

    def commit_case(self, files):
        """Commits the files of a case, after a tagged commit for each `@TAG/` among them."""
        trees = {}
        for name, content in files.items():
            tag, path = name[1:].split("/", 1) if name.startswith("@") else (None, name)
            trees.setdefault(tag, {})[path] = content
        last = trees.pop(None, {})
        for tag, tree in trees.items():
            self.commit(tree, tag=tag).git("rm", "-rq", ".")
        return self.commit(last)

    def run(self, *args, **options):
        return subprocess.run([BINARY, *args], cwd=self.path, capture_output=True, text=True, timeout=300, **options)

    def report(self, *args):
        done = self.run(*args, "--format", "json")
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)

    def rows(self, query, *args):
        done = self.run("query", "-", "--format", "json", *args, input=query)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


@pytest.fixture(autouse=True)
def isolated_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    # 1 June 2020, so that no test starts to fail when a release loses its support.
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1590969600")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
    for name in ("FORCE_COLOR", "NO_COLOR", "GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")
