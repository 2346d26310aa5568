"""A wheel or an sdist is one package that must work, and nothing in it runs."""

import pytest
from shop import BOTH, FEWER, outcome, package, sdist, wheel

CODE = {"shop/__init__.py": BOTH}


@pytest.mark.parametrize("pack", [wheel, sdist])
@pytest.mark.parametrize("folder", ["", "shop/native/"])
@pytest.mark.parametrize("more", ["", '[dependencies]\nbase = { path = "../absent" }\n'], ids=["builds", "does not"])
def test_a_crate_inside_is_data(project, tmp_path, pack, folder, more):
    crate = {
        f"{folder}Cargo.toml": f'[package]\nname = "native"\nversion = "0.1.0"\n{more}',
        f"{folder}src/lib.rs": "",
        f"{folder}build.rs": f'fn main() {{ std::fs::write("{tmp_path}/ran", "").unwrap(); }}',
    }
    old = pack(tmp_path, "1.0.0", package("1.0.0", BOTH) | crate)
    new = pack(tmp_path, "1.0.1", package("1.0.1", FEWER) | crate)
    assert outcome(project, new, "--baseline", old) == ("1.0.0", ["shop.total"])
    assert not (tmp_path / "ran").exists()


def import_findings(project, old, new):
    findings = project.report("semver", new, "--baseline", old)["findings"]
    return [(one["severity"], one["item"]) for one in findings if one["lint"] == "python-api/import-undeclared"]


@pytest.mark.parametrize(
    ("code", "requirements", "severity"),
    [
        ("import yaml", [], "error"),
        ("import yaml", ["click", 'pyyaml; extra == "yaml"'], "error"),
        ("import yaml", ['pyyaml; python_version < "3.11"'], "error"),
        ("import yaml", ["click"], "warning"),
        ("import yaml", ["PyYAML>=6"], None),
        ("import yaml", ['pyyaml<6; python_version < "3.11"', 'pyyaml; python_version >= "3.11"'], None),
        ("try:\n    import yaml\nexcept ImportError:\n    pass", [], None),
        ("def _load():\n    import yaml", [], None),
        ("import json, _helper", [], None),
    ],
)
def test_a_wheel_needs_what_it_imports(project, tmp_path, code, requirements, severity):
    files = {"store/__init__.py": "from . import _io\n", "store/_io.py": "", "_helper.abi3.so": ""}
    metadata = [f"Requires-Dist: {one}" for one in requirements]
    old = wheel(tmp_path, "1.0.0", files)
    new = wheel(tmp_path, "2.0.0", files | {"store/_io.py": code + "\n"}, *metadata)
    assert import_findings(project, old, new) == ([(severity, "yaml")] if severity else [])
    assert project.run("semver", new, "--baseline", old).returncode == (severity == "error")


@pytest.mark.parametrize(("metadata", "found"), [([], []), (["Requires-Dist: pyyaml"], [("error", "yaml")])])
def test_an_old_import_counts_once_its_requirement_is_dropped(project, tmp_path, metadata, found):
    files = {"shop/__init__.py": "import yaml\n"}
    assert (
        import_findings(project, wheel(tmp_path, "1.0.0", files, *metadata), wheel(tmp_path, "1.0.1", files)) == found
    )


@pytest.mark.parametrize(("lost", "status"), [("", 0), ("shop/_bundled/rounding.py", 1), ("shop/_native.abi3.so", 1)])
def test_a_wheel_needs_its_own_modules_under_any_version(project, tmp_path, lost, status):
    imports = "from shop._bundled.rounding import nearest as _nearest\nfrom . import _native\n"
    files = {
        "shop/__init__.py": imports + "try:\n    from . import _faster\nexcept ImportError:\n    pass\n" + BOTH,
        "shop/_native.abi3.so": "",
        "shop/_bundled/__init__.py": "",
        "shop/_bundled/rounding.py": "def nearest(): ...\n",
    }
    files.pop(lost, None)
    done = project.run("semver", wheel(tmp_path, "2.0.0", files), "--baseline", wheel(tmp_path, "1.0.0", CODE))
    assert done.returncode == status
    assert not lost or f"lacks `{lost.partition('.')[0].replace('/', '.')}`" in done.stdout


def sdist_failures(project, folder, files):
    old, new = (sdist(folder, version, CODE | files) for version in ("1.0.0", "2.0.0"))
    return outcome(project, new, "--baseline", old)[1]


def setup_script(code):
    imports = "import os, pathlib, shutil\nfrom setuptools import setup\n"
    return {"setup.py": f'{imports}{code}\nsetup(name="shop", packages=["shop"])\n'}


@pytest.mark.parametrize(
    "code",
    [
        'with open("doc/needs.txt") as file:\n    needs = file.read()',
        'here = os.path.abspath(os.path.dirname(__file__))\nopen(os.path.join(here, "doc", "needs.txt"), "rb")',
        '(pathlib.Path(__file__).resolve().parent / "doc" / "needs.txt").read_text()',
        'def read(name):\n    return open(name).read()\nread("./doc/needs.txt")',
        'def read(*parts):\n    return open(os.path.join("doc", *parts)).read()\nread("needs.txt")',
    ],
)
def test_an_sdist_needs_what_its_setup_script_reads(project, tmp_path, code):
    assert sdist_failures(project, tmp_path, setup_script(code)) == ["doc/needs.txt"]
    assert sdist_failures(project, tmp_path, setup_script(code) | {"doc/needs.txt": ""}) == []


@pytest.mark.parametrize(
    "code",
    [
        'try:\n    open("needs.txt")\nexcept OSError:\n    pass',
        'open("needs.txt").read() if os.path.exists("needs.txt") else ""',
        'open("needs.txt", "w").close()\nopen("needs.txt")',
        'shutil.copy("PKG-INFO", "needs.txt")\nopen("needs.txt")',
        'os.chdir("shop")\nopen("__init__.py")',
        'def unused():\n    open("needs.txt")',
        'def read(name):\n    if os.environ:\n        return ""\n    return open(name)\nread("needs.txt")',
        'def read(name):\n    name = "shop/" + name\n    return open(name)\nread("__init__.py")',
        'name = "x"\ndef read():\n    name = "PKG-INFO"\n    return open(name)\nread()',
        'open("/etc/os-release")',
    ],
)
def test_a_read_that_need_not_fail_is_no_fault(project, tmp_path, code):
    assert sdist_failures(project, tmp_path, setup_script(code)) == []


@pytest.mark.parametrize(("backend", "failing"), [("hatchling.build", ["README.md"]), ("setuptools.build_meta", [])])
def test_an_sdist_needs_the_readme_that_its_backend_insists_on(project, tmp_path, backend, failing):
    manifest = f'[build-system]\nbuild-backend = "{backend}"\n[project]\nname = "shop"\ndynamic = ["version"]\n'
    assert sdist_failures(project, tmp_path, {"pyproject.toml": manifest + 'readme = "README.md"\n'}) == failing
