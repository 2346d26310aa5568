"""`semver` on Python packages: witnesses, broken input, settings and published releases."""

import json
import os
import re
import subprocess
import zipfile

import pytest
from conftest import ROOT, read_case
from python313 import python313

MANIFEST = '[project]\nname = "shop"\nversion = "1.0.0"\n'
# Their witnesses need the package to be installed.
PACKAGING = {"python-api/extra-removed", "python-api/script-removed", "python-api/entry-point-removed"}
NEEDS_LIBRARY = re.compile("from pydantic|import lazy_loader")
BREAKS = [
    path
    for path in sorted((ROOT / "fixtures/python-api").glob("*.txtar"))
    if read_case(path)[0]["bump"] == "major" and not NEEDS_LIBRARY.search(path.read_text())
]
# Runs each witness on its own, and prints what it raised. Dataclasses stand in for attrs.
RUN_WITNESSES = """
import dataclasses, json, sys, types
sys.modules["attrs"] = types.SimpleNamespace(define=dataclasses.dataclass, field=dataclasses.field)
raised = []
for witness in json.load(sys.stdin):
    code = compile(witness, "witness", "exec")
    try:
        exec(code, {})
        raised.append(None)
    except Exception as error:
        raised.append(repr(error))
print(json.dumps(raised))
"""


def raised_by(witnesses, side):
    root = next((side / name for name in ("src", "lib") if (side / name).is_dir()), side)
    command = [python313(), "-B", "-S", "-c", RUN_WITNESSES]
    done = subprocess.run(command, cwd=root, input=json.dumps(witnesses), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def sides(project, old, new):
    for side, files in (("old", old), ("new", new)):
        project.write({f"{side}/{name}": text for name, text in {"pyproject.toml": MANIFEST, **files}.items()})
    return project


def changes(project, *args):
    report = project.report("semver", "new", "--baseline", "old", *args)
    return [(finding["lint"].removeprefix("python-api/"), finding["item"]) for finding in report["findings"]]


@pytest.mark.parametrize("case", BREAKS, ids=lambda path: path.stem)
def test_each_witness_works_on_the_old_side_and_fails_on_the_new(project, case):
    project.write(read_case(case)[1])
    findings = project.report("semver", "new", "--baseline", "old", "--no-cache")["findings"]
    breaks = [finding for finding in findings if finding.get("bump") == "major"]
    assert breaks
    assert len({finding["item"] for finding in breaks}) == len(breaks)
    assert all(finding["witness"] for finding in breaks)

    witnesses = [finding["witness"] for finding in breaks if finding["lint"] not in PACKAGING]
    assert raised_by(witnesses, project.path / "old") == [None] * len(witnesses), witnesses
    assert None not in raised_by(witnesses, project.path / "new"), witnesses


@pytest.mark.parametrize(
    "broken",
    [
        {"shop/_cart.py": "def total(prices:\n"},
        {"shop/_cart.py": "def total(prices):\n    prices = = 1\n    return prices\ndef tax(): ...\n"},
        {"shop/__init__.py": "from ._cart import *\n  x = 1\n"},
    ],
    ids=["header", "changed-body", "public-module"],
)
def test_a_module_that_does_not_parse_is_named_and_causes_no_removals(project, broken):
    files = {
        "shop/__init__.py": "from ._cart import *\n",
        "shop/_cart.py": "def total(prices):\n    return prices\ndef tax(): ...\n",
    }
    done = sides(project, files, files | broken).run("semver", "new", "--baseline", "old")
    assert done.returncode == 2
    assert next(iter(broken)) in done.stdout + done.stderr
    assert "removed" not in done.stdout


def test_a_broken_module_that_the_api_does_not_reach_is_no_obstacle(project):
    files = {"shop/__init__.py": "", "shop/_scratch.py": "def (", "shop/tests/test_bad.py": "def ("}
    assert sides(project, files, files).run("semver", "new", "--baseline", "old").returncode == 0


def test_a_project_without_modules_never_passes(project):
    done = sides(project, {"shop.py": "def total(): ...\n"}, {}).run("semver", "new", "--baseline", "old")
    assert done.returncode == 2
    assert "found no Python module of `shop`" in done.stdout + done.stderr


def test_settings_leave_modules_names_and_members_out(project):
    old = {
        "shop/__init__.py": "from .internal.db import connect\ndebug = 1\nclass Cart:\n    def dump(self): ...\n",
        "shop/internal/__init__.py": "def helper(): ...\n",
        "shop/internal/db.py": "def connect(url): ...\ndef pool(): ...\n",
    }
    new = {
        "shop/__init__.py": "from .internal.db import connect\nclass Cart: ...\n",
        "shop/internal/db.py": "def connect(): ...\n",
        "pyproject.toml": MANIFEST + '[tool.seamlint.semver]\nexclude = ["shop.internal.*", "shop.debug", "*.dump"]\n',
    }
    assert changes(sides(project, old, new)) == [("parameter-removed", "shop.connect")]


def test_a_module_that_git_ignores_may_be_generated(project):
    sides(
        project, {"shop/__init__.py": "", "shop/version.py": ""}, {"shop/__init__.py": "", ".gitignore": "version.py\n"}
    )
    assert changes(project) == [("possibly-removed", "shop.version")]


def test_the_way_a_file_is_saved_changes_nothing(project):
    source = 'NAME = """a\nb"""\nclass Cart:\n    def add(self, sku,\n            count=1):\n        return sku\n'
    saved = "\ufeff" + source.replace("    ", "\t").replace("\n", "\r\n").rstrip()
    assert changes(sides(project, {"shop.py": source}, {"shop.py": saved})) == []


def test_long_chains_of_aliases_and_bases_end(project):
    source = "def f0(): ...\nclass C0: ...\n"
    source += "".join(f"_f{i + 1} = {'_f' if i else 'f'}{i}\n" for i in range(5000)) + "a = _f5000\n"
    source += "".join(f"class C{i + 1}(C{i}): ...\n" for i in range(300))
    assert changes(sides(project, {"shop.py": source}, {"shop.py": source + "def new(): ...\n"})) == [
        ("name-added", "shop.new")
    ]


@pytest.fixture
def pip(project, tmp_path, monkeypatch):
    """A `pip` that notes its arguments and hands out a wheel of shop 1.0.0."""
    wheel = tmp_path / "shop-1.0.0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("shop/__init__.py", "def tax(): ...\n")
        archive.writestr("shop-1.0.0.dist-info/METADATA", "Name: shop\nVersion: 1.0.0\n")
    program = tmp_path / "bin/pip"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\necho "$@" > "{tmp_path}/arguments"\ncp "{wheel}" .\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    project.write({"pyproject.toml": MANIFEST.replace("1.0.0", "1.1.0"), "shop/__init__.py": ""})
    return program


def test_the_published_release_comes_as_a_wheel_through_pip(project, pip, tmp_path):
    report = project.report("semver", "--baseline", "published")
    assert [finding["item"] for finding in report["findings"]] == ["shop.tax"]
    assert report["packages"][0]["baseline_version"] == "1.0.0"
    assert "--only-binary :all:" in (tmp_path / "arguments").read_text()


def test_a_failed_download_gives_pips_reason(project, pip):
    pip.write_text("#!/bin/sh\necho 'ERROR: No matching distribution found for shop' >&2\nexit 1\n")
    done = project.run("semver", "--baseline", "published")
    assert done.returncode == 2
    assert "No matching distribution" in done.stderr
