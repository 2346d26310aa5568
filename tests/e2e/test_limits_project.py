"""Limits and cycles in manifests and Python source. See `docs/limits.md`."""

import json

import pytest
from limits import (
    DEEP,
    MANIFEST,
    capped,
    chain,
    chain_of_files,
    ci_runs,
    image,
    named_by_a_notice,
    nested,
    survived,
)

NAMED = {
    "indentation": (image("", "".join(" " * level + "if a:\n" for level in range(200))), "indentation"),
    "stray python": (image("", "import a " + "$ ? a " * DEEP), "too many syntax errors"),
    "group chain": (
        {"pyproject.toml": MANIFEST + "[dependency-groups]\n" + chain('g@0 = [{include-group = "g@1"}]\n', 10_000)},
        "100000 entries",
    ),
}

SURVIVED = {
    "requirements cycle": ci_runs("pip install -r requirements.txt") | {"requirements.txt": "-r requirements.txt\n"},
    "long range": {"pyproject.toml": f'{MANIFEST}requires-python = "{"!=1," * DEEP}>0"\n'},
    "deep glob": {"pyproject.toml": f'{MANIFEST}license-files = ["{nested("{a,", "}")}", "{"**/" * DEEP}"]\n'},
    "import cycle": image("", "import b\n") | {"b.py": "import a\n"},
    "many equals signs": image("", "x" + " " * 200_000 + "[" + "a==" * DEEP + "1]\n"),
    "many stars": image("", "def f():\n x = " + "a*(b)+" * 200_000 + "1\n"),
    "imports and requirements": {
        "pyproject.toml": MANIFEST + "dependencies = [" + chain('"d@0",', 10_000) + "]\n",
        "a/__init__.py": chain("import i@0\n", 10_000),
    },
    "many versions": {"pyproject.toml": MANIFEST, "a/__init__.py": chain('__version__ = "2.@0"\n', 50_000)},
    "lock of many packages": {
        "package.json": '{"dependencies": {' + chain('"d@0": "1",', 5000) + '"a": "1"}}',
        "yarn.lock": "# yarn lockfile v1\n" + chain('d@0@*:\n  version "1.0.0"\n', 50_000),
    },
    "workspace of many members": {"package.json": '{"workspaces": ["m/*"]}'}
    | chain_of_files("m/@0/package.json", '{"name": "m@0", "version": "1.0.0", "dependencies": {"m@1": "2"}}', 1000),
    "many links": {"README.md": chain("[a](gone@0.md) `src/gone@0.py`\n", 5000) + "[" * DEEP},
    "long import": image("", "import " + "a." * 50_000 + "a\n"),
}

PYTHON = {
    "brackets": "x = " + nested("(", ")"),
    "operators": "x = " + "1 + " * DEEP + "1",
    "attributes": "x = " + "a." * DEEP + "a",
    "branches": "if a: pass\n" + "elif a: pass\n" * 5000,
    "reassignments": "x = 1\n" * 50_000,
    "cycles": "class A(B): ...\nclass B(A): ...\nx = y\ny = x\nfrom a import *\nfrom a import z",
    "diamonds": "class A0: ...\nclass B0: ...\n" + chain("class A@1(A@0, B@0): ...\nclass B@1(A@0, B@0): ...\n", 60),
    "doubling aliases": "A0 = int\n" + chain("A@1 = tuple[A@0, A@0]\n", 100) + "def f(x: A100): ...",
}

# Each with `@X` as the one thing that differs between the releases.
TOO_COSTLY = {
    "parameters": ("def f(" + chain("a@0=1, ", 1000) + "@X=1): ...", "steps to compare"),
    "bases": (chain("class A@0: ...\n", 1000) + "class Z(" + chain("A@0, ", 1000) + "): ...", "steps to work out"),
    "inherited members": (
        "class B:\n" + chain(" def m@0(s): ...\n", 10_000) + chain("class A@0(B): ...\n", 5000),
        "steps to work out",
    ),
    "doubling __all__": (
        "A0 = [" + "'a', " * 5000 + "]\n" + chain("A@1 = A@0 + A@0\n", 12) + "__all__ = A12",
        "steps to work out",
    ),
}

SETUP = "from setuptools import setup\n%s\nsetup(name='a', install_requires=%s)\n"
REQUIREMENTS = '{ Repo { python_project { requirement @none { name @filter(op: "=", literal: "b") } name @output } } }'
RANGE = "{ Repo { python_project { requires_python { minimum @output } } } }"
LITERAL = '{ Repo { python_module { binding { value { is_literal @filter(op: "=", literal: true) } name @output } } } }'

# The files for a size, the query, and a size within the limit, which gives a row, and one past it, which gives none.
UNKNOWN = {
    "range": (
        lambda size: {"pyproject.toml": f'{MANIFEST}requires-python = "{"!=1," * size}>=3"\n'},
        RANGE,
        1000,
        1100,
    ),
    "expression": (lambda size: {"a.py": "x = " + nested("[", "]", "1", size)}, LITERAL, 140, 160),
    "names in setup.py": (
        lambda size: {"setup.py": SETUP % ("a = 'a'", "[" + "a, " * size + "]")},
        REQUIREMENTS,
        190,
        210,
    ),
    "values in setup.py": (
        lambda size: {"setup.py": SETUP % ("a = 'a'", "[" + "'a', " * size + "a]")},
        REQUIREMENTS,
        1000,
        100_001,
    ),
}


def compare(project, old, new):
    for side, source in (("old", old), ("new", new)):
        project.write({f"{side}/pyproject.toml": MANIFEST, f"{side}/a/__init__.py": source})
    return capped(project, "semver", "new", "--baseline", "old")


test_a_notice_names_the_limit = named_by_a_notice(NAMED)
test_the_rest_is_still_checked = survived(SURVIVED)


@pytest.mark.parametrize("name", PYTHON)
def test_the_rest_of_an_api_is_still_compared(project, name):
    done = compare(project, f"{PYTHON[name]}\ndef gone(): ...\n", PYTHON[name])
    assert (done.returncode, "a.gone" in done.stdout) == (1, True), done.stderr


@pytest.mark.parametrize("name", TOO_COSTLY)
def test_an_api_that_costs_too_much_is_refused(project, name):
    source, cause = TOO_COSTLY[name]
    done = compare(project, source.replace("@X", "old"), source.replace("@X", "new"))
    assert (done.returncode, cause in done.stdout + done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize("name", UNKNOWN)
def test_a_value_past_its_limit_is_unknown(project, name):
    files, query, within, past = UNKNOWN[name]
    runs = [capped(project.write(files(size)), "query", "-", input=query) for size in (within, past)]
    assert [len(json.loads(done.stdout)) for done in runs] == [1, 0]


def test_nested_calls_are_not_copied_for_each_level(project):
    project.write({"a.py": nested("f(", ")", "[" + "1, " * 50_000 + "]", 140)})
    done = capped(project, "query", "-", input="{ Repo { python_module { call { callee @output } } } }")
    assert len(json.loads(done.stdout)) == 140


@pytest.mark.parametrize(("count", "is_seen"), [(900, True), (1100, False)])
def test_a_union_is_seen_to_narrow_up_to_the_limit(project, count, is_seen):
    source = "from typing import Literal\ndef f(x: Literal[" + chain("@0, ", count) + "%s]): ..."
    done = compare(project, source % "-1", source % "")
    assert (done.returncode, "parameter-type-narrowed" in done.stdout) == (0, is_seen), done.stderr


@pytest.mark.parametrize(("count", "is_seen"), [(1900, True), (2100, False)])
def test_only_the_later_statements_on_a_name_count(project, count, is_seen):
    rest = "x.sort()\n" * count + "if a:\n    x = 1\n"
    done = compare(project, "def x(): ...\n" + rest, rest)
    assert ("a.x" in done.stdout) == is_seen, done.stderr


@pytest.mark.parametrize(("length", "is_seen"), [(150, True), (250, False)])
def test_a_chain_of_star_imports_is_followed_up_to_the_limit(project, length, is_seen):
    for side, last in (("old", "def gone(): ...\n"), ("new", "")):
        project.write(chain_of_files(f"{side}/a/_m@0.py", "from ._m@1 import *\n", length))
        project.write({f"{side}/a/__init__.py": "from ._m0 import *\n", f"{side}/a/_m{length}.py": last})
        project.write({f"{side}/pyproject.toml": MANIFEST})
    done = capped(project, "semver", "new", "--baseline", "old")
    assert (done.returncode, "a.gone" in done.stdout) == (int(is_seen), is_seen), done.stderr


@pytest.mark.parametrize(("count", "is_reported"), [(32, True), (33, False)])
def test_requirements_of_one_name_are_compared_up_to_the_limit(project, count, is_reported):
    lock = '[[package]]\nname = "a"\nversion = "1.0.0"\nsource = { editable = "." }\n'
    lock += f'metadata.requires-dist = [{{ name = "b", specifier = ">={count}" }}]\n'
    project.write({"pyproject.toml": MANIFEST + "dependencies = [" + chain('"b>=@0", ', count) + "]", "uv.lock": lock})
    assert ("python/lock-stale" in capped(project, "check").stdout) == is_reported


@pytest.mark.parametrize(("count", "is_reported"), [(100, True), (101, False)])
def test_locked_versions_of_one_name_are_compared_up_to_the_limit(project, count, is_reported):
    lock = chain('[[package]]\nname = "b"\nversion = "0.@0"\n', count)
    project.write({"pyproject.toml": MANIFEST + 'dependencies = ["b>=1"]', "poetry.lock": lock})
    assert ("python/lock-stale" in capped(project, "check").stdout) == is_reported


@pytest.mark.parametrize("padding", [0, 100_000])
def test_an_import_that_its_package_never_uses_is_public_in_a_file_of_any_size(project, padding):
    for side, source in (("old", "from a._b import offered, used\n_x = used\n"), ("new", "")):
        project.write({f"{side}/a/c/__init__.py": "#" * padding + f"# offered\n{source}"})
        project.write({f"{side}/a/_b.py": "offered = used = 1\n"})
    report = compare(project, "", "").stdout
    assert ("a.c.offered" in report, "a.c.used" in report) == (True, False)
