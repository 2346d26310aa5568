"""The Action and the build backend take a release's program only if it was built from their own sources."""

import os
import platform
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT, Project
from shop import wheel, write_tar

NAME = f"seamlint-1.2.3-{platform.system()}-{platform.machine()}"
RECORD = {"shop-1.2.3.dist-info/RECORD": ""}
#: Stands in for the backend that compiles.
COMPILER = "def build_wheel(*_): return 'compiled'\ndef get_requires_for_build_wheel(_): return ['cmake']\n"

pytestmark = pytest.mark.skipif(sys.platform == "linux" and platform.libc_ver()[0] != "glibc", reason="needs glibc")


def python(checkout, *args):
    return subprocess.run([sys.executable, "-B", *args], cwd=checkout.path, capture_output=True, text=True)


@pytest.fixture
def checkout(project, tmp_path, monkeypatch):
    """Sources, and a release of them in a folder."""
    project.write({"CMakeLists.txt": "project(seamlint VERSION 1.2.3 )\n", "lints/a.graphql": "{}"})
    shutil.copytree(ROOT / "scripts", project.path / "scripts")
    release = tmp_path / "releases/v1.2.3"
    files = [write_tar(release / f"{NAME}.tar.gz", NAME, {"bin/seamlint": "prebuilt"}), wheel(release, "1.2.3", RECORD)]
    (release / f"{NAME}.sha256").write_text(python(project, "scripts/prebuilt.py", "list", *files).stdout)
    monkeypatch.setenv("SEAMLINT_RELEASES", release.parent.as_uri())
    monkeypatch.setenv("PYTHONPATH", f"{project.path}/scripts:{tmp_path}/backend")
    Project(tmp_path / "backend").write({"scikit_build_core/__init__.py": "", "scikit_build_core/build.py": COMPILER})
    return project


def backend(checkout, settings=None):
    calls = f"p.get_requires_for_build_wheel({settings}), p.build_wheel('.', {settings})"
    done = python(checkout, "-c", f"import prebuilt as p; print({calls})")
    return done.stdout.strip() or done.stderr


def action_finds_a_program(checkout, tmp_path):
    variables = {"RUNNER_TEMP": str(tmp_path), "GITHUB_OUTPUT": str(tmp_path / "output")}
    subprocess.run([checkout.path / "scripts/action", "prebuilt"], env=os.environ | variables, check=True)
    return "found=true" in (tmp_path / "output").read_text()


def test_a_release_of_these_sources_is_taken(checkout, tmp_path):
    assert action_finds_a_program(checkout, tmp_path)
    assert (tmp_path / "seamlint/bin/seamlint").read_text() == "prebuilt"
    assert backend(checkout) == "[] shop-1.2.3-py3-none-any.whl"
    assert backend(checkout, {"build-dir": "mine"}) == "['cmake'] compiled"


@pytest.mark.parametrize("change", [{"lints/a.graphql": "{ }"}, {"CMakeLists.txt": "project(seamlint VERSION 2.0 )"}])
def test_other_sources_are_compiled(checkout, tmp_path, change):
    assert not action_finds_a_program(checkout.write(change), tmp_path)
    assert backend(checkout) == "['cmake'] compiled"


def test_a_file_with_another_checksum_is_refused(checkout, tmp_path):
    wheel(tmp_path / "releases/v1.2.3", "1.2.3", {"more.py": ""})
    assert "does not have the checksum" in backend(checkout)
    assert list(checkout.path.glob("*.whl")) == []


def test_pip_installs_the_released_wheel_through_the_backend(checkout, tmp_path):
    settings = (ROOT / "pyproject.toml").read_text().split("[project]")[0]
    checkout.write({"pyproject.toml": settings})
    flags = ("--no-index", "--no-build-isolation", "--disable-pip-version-check", "--target", tmp_path / "installed")
    done = python(checkout, "-m", "pip", "install", *flags, ".")
    assert (tmp_path / "installed/shop-1.2.3.dist-info").is_dir(), done.stderr


@pytest.mark.parametrize(
    ("origin", "address"),
    [
        ("https://git.example/org/seamlint.git", "https://git.example/org/seamlint/releases/download"),
        ("https://user:secret@git.example/org/seamlint", "None"),
        ("/srv/seamlint", "None"),
    ],
)
def test_a_clone_knows_where_its_releases_are(checkout, monkeypatch, origin, address):
    monkeypatch.delenv("SEAMLINT_RELEASES")
    checkout.commit().git("remote", "add", "origin", origin)
    assert python(checkout, "-c", "import prebuilt; print(prebuilt.releases_address())").stdout.strip() == address
