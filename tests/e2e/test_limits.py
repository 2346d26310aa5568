"""Input past a limit, or in a cycle, ends soon and in little memory. See `docs/limits.md`."""

import gzip
import json
import os
import resource
import select
import shutil
import signal
import subprocess
import tarfile
import time

import pytest
from conftest import BINARY
from rust_examples import manifest, needs_cargo

DEEP = 20_000
WORKFLOW = ".github/workflows/ci.yml"
MANIFEST = '[project]\nname = "a"\nversion = "1.0.0"\n'
JOB = "on: push\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: actions/checkout@v4\n"
POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: a, image: a}]}\n"
# A fault in a corner of its own, which must still be found.
CANARY = {"canary/compose.yaml": "services:\n  a:\n    build: gone\n"}


def cap_resources():
    """Sanitizers reserve more address space than any cap allows, and are slow."""
    is_sanitized = b"__sanitizer_" in BINARY.read_bytes()
    limits = {resource.RLIMIT_CPU: 300} if is_sanitized else {resource.RLIMIT_CPU: 20, resource.RLIMIT_DATA: 1 << 30}
    return lambda: [resource.setrlimit(kind, (most, most)) for kind, most in limits.items()]


CAPS = cap_resources()


def capped(project, *args, **options):
    return project.run(*args, "--no-cache", "--jobs", "2", "--format", "json", preexec_fn=CAPS, **options)


def notices_of_check(project):
    done = capped(project.write(CANARY), "check")
    assert done.returncode == 1, done.stderr
    report = json.loads(done.stdout)
    assert "canary/compose.yaml" in [finding["file"] for finding in report["findings"]]
    return "\n".join(notice["message"] for notice in report["notices"])


def nested(opener, closer, core="x", depth=DEEP):
    return opener * depth + core + closer * depth


def chain(line, count):
    """`line` with `@0` and `@1` as each number and the next."""
    return "".join(line.replace("@0", str(number)).replace("@1", str(number + 1)) for number in range(count))


def chain_of_files(name, text, count):
    return {name.replace("@0", str(number)): text.replace("@1", str(number + 1)) for number in range(count)}


def ci_runs(script):
    return {WORKFLOW: f"{JOB}      - run: |\n          {script}\n", "pyproject.toml": MANIFEST}


def script(text):
    return ci_runs("sh a.sh") | {"a.sh": text}


def make(text):
    return ci_runs("make test") | {"Makefile": text}


def tox(text):
    return ci_runs("tox") | {"tox.ini": text}


def image(text, source=""):
    return {"Dockerfile": f"FROM python:3.12\nCOPY . .\n{text}\nCMD python a.py\n", "a.py": source}


NAMED = {
    "yaml lists": ({"compose.yaml": nested("[", "]")}, "nested more than 200"),
    "yaml blocks": ({"compose.yaml": "- " * DEEP}, "nested more than 200"),
    "yaml aliases": ({"compose.yaml": "a0: &a0 x\n" + chain("a@1: &a@1 [*a@0, *a@0]\n", 60)}, "128 MiB"),
    "toml lists": ({"pyproject.toml": "a = " + nested("[", "]", "1")}, "depth of 32"),
    "toml keys": ({"pyproject.toml": "a." * DEEP + "a = 1"}, "1000 dots"),
    "json": (ci_runs("npm test") | {"package.json": nested("[", "]", "1")}, "nested more than 200"),
    "stages": (image("FROM alpine\n" * 500), "500 stages"),
    "indentation": (image("", "".join(" " * level + "if a:\n" for level in range(200))), "indentation"),
    "compose include": ({"compose.yaml": "include: [compose.yaml, compose.yaml]\n"}, "back to itself"),
    "compose extends": ({"compose.yaml": "services: {a: {extends: b}, b: {extends: a}}"}, "back to itself"),
    "long extends": ({"compose.yaml": "services:\n" + chain("  s@0: {extends: s@1}\n", 40)}, "too deep"),
    "gitlab matrix": (
        {".gitlab-ci.yml": "a: {script: ls, parallel: {matrix: [{" + chain("A@0: [1, 2], ", 80) + "}]}}"},
        "2048 matrix rows",
    ),
    "gitlab reference": ({".gitlab-ci.yml": "a: {script: [" + "!reference [a, script], " * 2 + "]}"}, "200000 steps"),
    "gitlab variables in all": (
        {".gitlab-ci.yml": "variables:\n" + chain("  A@0: a\n", 720) + chain("a@0: {script: ls}\n", 720)},
        "500000 variables",
    ),
    "unclosed braces": (script("${" * DEEP), "too many syntax errors"),
    "unclosed tests": (script("[[ a \n" * DEEP), "too many syntax errors"),
    "here-documents": (script("cat " + "<<E " * DEEP), "too many syntax errors"),
    "stray python": (image("", "import a " + "$ ? a " * DEEP), "too many syntax errors"),
    "absent paths": (ci_runs(chain("./a@0.sh; ", 600)), "500 absent paths"),
    "group chain": (
        {"pyproject.toml": MANIFEST + "[dependency-groups]\n" + chain('g@0 = [{include-group = "g@1"}]\n', 10_000)},
        "100000 entries",
    ),
    "kustomize cycle": (
        {"a/kustomization.yaml": "resources: [../b]", "b/kustomization.yaml": "resources: [../a]"},
        "in turn",
    ),
    "kustomize chain": (chain_of_files("k@0/kustomization.yaml", "resources: [../k@1]", 150), "100 deep"),
    "kustomize doubling": (
        chain_of_files("k@0/kustomization.yaml", "resources: [../k@1, ../k@1]", 60)
        | {"k60/kustomization.yaml": "resources: [pod.yaml]", "k60/pod.yaml": POD},
        "included in all",
    ),
}

SURVIVED = {
    "listed tox environments": ci_runs("tox -l")
    | {
        "tox.ini": "[tox]\nenvlist = "
        + chain("e@0,", 10_000)
        + "\n[testenv]\ncommands =\n"
        + chain("  e@0: a\n", 10_000)
    },
    "subshells": ci_runs(nested("$(", ")")),
    "shell defaults": ci_runs(nested("${a:-", "}")),
    "shell wrappers": ci_runs("env " * DEEP + "a"),
    "shell doubling": ci_runs("A=$A$A.; " * 100 + "cd $A"),
    "shell directories": ci_runs(f"cd {'a' * 200}; " * 4000),
    "shell appending": script("A=$A.\n" * 10_000),
    "shell variables": script(chain("A@0=1\n", DEEP)),
    "script cycle": ci_runs("sh a.sh") | {"a.sh": "sh a.sh\n. ./a.sh\nf() { f; f; }\nf\n"},
    "npm cycle": ci_runs("npm test") | {"package.json": '{"scripts": {"test": "npm test && npm test"}}'},
    "action cycle": {
        WORKFLOW: JOB + "      - uses: ./a\n",
        "a/action.yml": "runs: {using: composite, steps: [{uses: ./a}, {uses: ./a}]}",
    },
    "workflow cycle": {WORKFLOW: "on: [push, workflow_call]\njobs:\n" + chain(f"  a@0: {{uses: ./{WORKFLOW}}}\n", 2)},
    "gitlab cycles": {".gitlab-ci.yml": "include: .gitlab-ci.yml\na: {extends: b, script: ls}\nb: {extends: a}"},
    "gitlab variables": {".gitlab-ci.yml": "variables: {A: $B$B, B: $A$A}\na: {script: cd $A}"},
    "make cycles": make("include Makefile\nA = $(A)$(A)\ntest: test\n\t$(MAKE) test $(A)\n"),
    "make references": make("test:\n\t" + nested("$(", ")")),
    "make prerequisites": make("test: a0\n" + chain("a@0: a@1\n\tls\n", 2000)),
    "make doubling": make("A := x\n" + "A := $(A)$(A)\n" * 100 + "test:\n\t$(A)\n"),
    "make long values": make(f"A = {'x' * 200_000}\ntest:\n\t{'$(A)' * 9000}\n"),
    "tox names": tox("[tox]\nenvlist = " + "{a,b}" * 100),
    "make patterns": make(chain("%.a@0: b\n", 10_000) + "test: " + chain("c@0 ", 10_000)),
    "nox names": ci_runs("nox")
    | {"noxfile.py": chain("x@0 = 'a'\n", DEEP) + "@nox.session\ndef a(s): s.run(" + chain("x@0, ", DEEP) + ")"},
    "tox open list": tox("[tox]\nenvlist = {\n" + " a,\n" * 50_000),
    "tox cycle": tox("[testenv]\ncommands = " + "{[testenv]commands}" * 2),
    "requirements cycle": ci_runs("pip install -r requirements.txt") | {"requirements.txt": "-r requirements.txt\n"},
    "long range": {"pyproject.toml": f'{MANIFEST}requires-python = "{"!=1," * DEEP}>0"\n'},
    "deep glob": {"pyproject.toml": f'{MANIFEST}license-files = ["{nested("{a,", "}")}", "{"**/" * DEEP}"]\n'},
    "long ignore rules": image("") | {".dockerignore": "*a" * DEEP, ".gitignore": "[" * DEEP},
    "docker defaults": image("ENV A=" + nested("${a:-", "}")),
    "docker long line": image("RUN " + "a \\\n" * DEEP + "b"),
    "image cycle": {
        "compose.yaml": "services: {a: {build: a, image: x/a}, b: {build: b, image: x/b}}",
        "a/Dockerfile": "FROM x/b\n",
        "b/Dockerfile": "FROM x/a\n",
    },
    "dotenv doubling": {"compose.yaml": "services: {a: {build: $X}}", ".env": "X=a\n" + "X=$X$X\n" * 100},
    "import cycle": image("", "import b\n") | {"b.py": "import a\n"},
    "long import": image("", "import " + "a." * 50_000 + "a\n"),
    "block of comments": {"a.py": "# seamlint: ignore\n" * 10_000},
    "cmake": {"CMakeLists.txt": f"project(a VERSION {nested('${', '}')})\nif{nested('(', ')')}\n"},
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

CMAKE = "project(a VERSION 1.0.0 LANGUAGES CXX)\n"
MESON = "project('a', 'cpp', version: '1.0.0')\n"
HEADER = "include/a.hpp"
CPP = {
    "brackets": {HEADER: f"int x = {nested('(', ')', '1')};"},
    "macros": {HEADER: chain("#define A@0 A@1\n", 2000) + "#define B C\n#define C B\n#define A_VERSION_MAJOR B"},
    "includes": {HEADER: '#include "a.hpp"'},
    "cycles": {HEADER: "namespace p {} namespace q { using namespace p; } namespace p { using namespace q; }"},
    "own base": {HEADER: "template <int N> struct R : R<N - 1> { using S = R; };"},
    "doubling in cmake": {"CMakeLists.txt": CMAKE + "set(A a)\n" + "list(APPEND A ${A})\n" * 100},
    "chain in cmake": {"CMakeLists.txt": CMAKE + "include(m0)"}
    | chain_of_files("cmake/m@0.cmake", "include(m@1)", 5000),
    "doubling in meson": {"meson.build": MESON + "x = ['a']\n" + "x = [x, x]\n" * 100 + "subdir('.')"},
}

TRAITS = "pub trait A0 {} pub trait B0 {}" + chain("pub trait A@1: A@0 + B@0 {} pub trait B@1: A@0 + B@0 {}", 40)
RUST = {
    "diamonds": TRAITS + "pub fn f<T: A40>(x: T) {}",
    "aliases": "pub type A0 = u8;" + chain("pub type A@1 = A@0;", 100) + "pub fn f(x: A100) {}",
    "doubling aliases": "pub type A0 = u8;" + chain("pub type A@1 = (A@0, A@0);", 16),
    "doubling modules": "pub mod m0 {}" + chain("pub mod m@1 { pub use crate::{m@0 as l, m@0 as r}; }", 40),
}

QUERIES = {
    "128": "{ Repo " + nested("{ file ", "}", ""),
    "1000": "{ Repo { " + chain("a@0: file { path }", 1001) + "} }",
    "20000": "{ Repo { file { ...F0 } } }"
    + chain("fragment F@0 on File { ...F@1 ...F@1 }", 20)
    + "fragment F20 on File { path }",
    "at most 32": "{ Repo { file { ...F0 } } }"
    + chain("fragment F@0 on File { ...F@1 }", 40)
    + "fragment F40 on File { path }",
    "at most 30": "{ Repo { git_commit { " + nested("parent @fold { ", "}", "_id @output", 40) + "} } }",
}


@pytest.mark.parametrize("name", NAMED)
def test_a_notice_names_the_limit(project, name):
    files, cause = NAMED[name]
    assert cause in notices_of_check(project.write(files))


@pytest.mark.parametrize("name", SURVIVED)
def test_the_rest_is_still_checked(project, name):
    notices_of_check(project.write(SURVIVED[name]))


@pytest.mark.parametrize("name", PYTHON)
def test_the_rest_of_an_api_is_still_compared(project, name):
    for side, more in (("old", "def gone(): ...\n"), ("new", "")):
        project.write({f"{side}/pyproject.toml": MANIFEST, f"{side}/a/__init__.py": f"{PYTHON[name]}\n{more}"})
    done = capped(project, "semver", "new", "--baseline", "old")
    assert (done.returncode, "a.gone" in done.stdout) == (1, True), done.stderr


def compare_headers(project, files):
    for side, name in (("old", "gone"), ("new", "kept")):
        project.write({f"{side}/{path}": text for path, text in ({"CMakeLists.txt": CMAKE} | files).items()})
        project.write({f"{side}/{HEADER}": f"int {name}();\n{files.get(HEADER, '')}\n"})
    return capped(project, "semver", "new", "--baseline", "old")


@pytest.mark.parametrize("name", CPP)
def test_the_rest_of_a_library_is_still_compared(project, name):
    done = compare_headers(project, CPP[name])
    assert (done.returncode, "`gone` was removed" in done.stdout) == (1, True), done.stderr


def test_too_many_names_are_an_error(project):
    hidden = "struct A0 {};" + chain("struct A@1 { using L = A@0; using R = A@0; };", 40)
    done = compare_headers(project, {HEADER: f"namespace detail {{ {hidden} }} using T = detail::A40;"})
    assert (done.returncode, "more than 500000 names" in done.stdout + done.stderr) == (2, True), done.stderr


@needs_cargo
@pytest.mark.parametrize("name", RUST)
def test_the_rest_of_a_crate_is_still_compared(project, name):
    for side, more in (("old", "pub fn gone() {}"), ("new", "")):
        project.write({f"{side}/Cargo.toml": manifest(), f"{side}/src/lib.rs": RUST[name] + more})
    done = capped(project, "semver", "new", "--baseline", "old")
    assert (done.returncode, "shop::gone" in done.stdout) == (1, True), done.stderr


@pytest.mark.parametrize(("length", "is_seen"), [(150, True), (250, False)])
def test_a_chain_of_star_imports_is_followed_up_to_the_limit(project, length, is_seen):
    for side, last in (("old", "def gone(): ...\n"), ("new", "")):
        project.write(chain_of_files(f"{side}/a/_m@0.py", "from ._m@1 import *\n", length))
        project.write({f"{side}/a/__init__.py": "from ._m0 import *\n", f"{side}/a/_m{length}.py": last})
        project.write({f"{side}/pyproject.toml": MANIFEST})
    done = capped(project, "semver", "new", "--baseline", "old")
    assert (done.returncode, "a.gone" in done.stdout) == (int(is_seen), is_seen), done.stderr


@pytest.mark.parametrize("cause", QUERIES)
def test_a_query_past_a_limit_is_an_error(project, cause):
    done = capped(project, "query", "-", input=QUERIES[cause])
    assert done.returncode == 2
    assert cause in done.stderr.splitlines()[0]


@pytest.mark.parametrize("target", ["Dockerfile", "loop/Dockerfile", "../outside/Dockerfile", "out/Dockerfile"])
def test_symlinks_neither_loop_nor_leave_the_tree(project, target):
    project.write({"../outside/Dockerfile": "FROM alpine\nCOPY hidden-word /\n"})
    for name, leads_to in {"Dockerfile": target, "loop": "loop", "out": project.path.parent / "outside"}.items():
        (project.path / name).symlink_to(leads_to)
    assert "symlink" in notices_of_check(project)
    assert "hidden-word" not in capped(project, "query", "-", input="{Repo{file{text_line{text @output}}}}").stdout


def tar_header(name, **fields):
    entry = tarfile.TarInfo(name)
    for field, value in fields.items():
        setattr(entry, field, value)
    return entry.tobuf()


@pytest.mark.parametrize(
    ("header", "thousands", "cause"),
    [
        (tar_header("a", size=3 << 30), 1, "more than 2 GiB"),
        (tar_header("a", type=tarfile.DIRTYPE), 501, "more than 500000 entries"),
        (tar_header("a", type=tarfile.LNKTYPE, linkname="../b"), 1, "lies outside"),
    ],
    ids=["size", "entries", "hard link"],
)
def test_an_archive_past_a_limit_is_an_error(project, header, thousands, cause):
    project.write({"pyproject.toml": MANIFEST, "a.py": "", "../old.tar.gz": gzip.compress(header * 1000) * thousands})
    done = capped(project, "semver", "--baseline", "../old.tar.gz")
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize("baseline", ["old", "old.tar"])
@pytest.mark.parametrize(
    ("files", "link"),
    [
        ({"pyproject.toml": MANIFEST, "a/__init__.py": ""}, "a/b.py"),
        ({"CMakeLists.txt": CMAKE, HEADER: '#include "b.hpp"\nint kept();\n'}, "include/b.hpp"),
    ],
    ids=["python", "cpp"],
)
def test_a_link_in_a_baseline_shows_no_file_from_outside(project, files, link, baseline):
    project.write({f"{side}/{path}": text for side in ("old", "new") for path, text in files.items()})
    project.write({"../outside": "hidden_word = 1" if link.endswith(".py") else "int hidden_word();"})
    (project.path / "old" / link).symlink_to(project.path.parent / "outside")
    with tarfile.open(project.path / "old.tar", "w") as archive:
        archive.add(project.path / "old", "old")
    done = capped(project, "semver", "new", "--baseline", baseline)
    assert link.split("/")[1] in done.stdout + done.stderr
    assert "hidden_word" not in done.stdout + done.stderr


def next_bytes(pipe):
    assert select.select([pipe], [], [], 30)[0], "the child neither wrote nor ended"
    return os.read(pipe, 100)


INTERRUPTED = {
    "git": (
        ["test", "a.txtar"],
        {"a.txtar": 'lint = "docker/build-arg-undeclared"\nfindings = []\n-- @v1/a --\n-- a --\n'},
    ),
    "seamlint-clang": (["semver", "--no-cache"], {"CMakeLists.txt": CMAKE, HEADER: "int kept();"}),
    "cargo": (["semver", "--no-cache"], {"Cargo.toml": manifest(), "src/lib.rs": ""}),
}


def heed_ctrl_c():
    """A shell's background job, and all that it starts, ignores the signal."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("tool", INTERRUPTED)
def test_ctrl_c_leaves_no_temporary_file_and_no_child(project, tmp_path, monkeypatch, tool):
    """The run writes a temporary folder, and then meets a tool whose own child holds a pipe open until it is ended."""
    fifo, scratch, tools = tmp_path / "fifo", tmp_path / "scratch", tmp_path / "bin"
    os.mkfifo(fifo)
    scratch.mkdir()
    command, files = INTERRUPTED[tool]
    stall = f"""[ "$1" = --version ] && exit\nexec > '{fifo}'\n(echo started && exec sleep 60) &\nwait\n"""
    project.commit(files, tag="v1.0.0").commit({"README": ""}).write({f"../bin/{tool}": "#!/bin/sh\n" + stall})
    (tools / tool).chmod(0o755)
    monkeypatch.setenv("PATH", str(tools), prepend=":")
    monkeypatch.setenv("TMPDIR", str(scratch))
    pipe = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
    with subprocess.Popen([shutil.copy(BINARY, tools), *command], cwd=project.path, preexec_fn=heed_ctrl_c) as run:
        assert next_bytes(pipe).startswith(b"started\n")
        deadline = time.monotonic() + 30
        while not list(scratch.iterdir()):
            assert time.monotonic() < deadline, "no temporary folder was made"
            time.sleep(0.01)
        run.send_signal(signal.SIGINT)
        assert run.wait(30) == -signal.SIGINT
    while next_bytes(pipe):
        pass
    assert not list(scratch.iterdir())
    os.close(pipe)
