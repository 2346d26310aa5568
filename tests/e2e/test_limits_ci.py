"""Limits and cycles in CI and task runners. See `docs/limits.md`."""

import json

import pytest
from limits import (
    DEEP,
    JOB,
    WORKFLOW,
    capped,
    chain,
    chain_of_files,
    ci_runs,
    named_by_a_notice,
    nested,
    survived,
)

PIPELINE = ".gitlab-ci.yml"
LONG = "x" * 60_000


def script(text):
    return ci_runs("sh a.sh") | {"a.sh": text}


def make(text):
    return ci_runs("make test") | {"Makefile": text}


def tox(text):
    return ci_runs("tox") | {"tox.ini": text}


def nox(text):
    return ci_runs("nox") | {"noxfile.py": text}


def matrix_job(name, axes, steps="[]"):
    """A job with `2 ** axes` rows."""
    return f"  {name}: {{strategy: {{matrix: {{{chain('a@0: [1, 2], ', axes)}}}}}, steps: {steps}}}\n"


def workflow(jobs):
    return {WORKFLOW: "on: push\njobs:\n" + jobs}


NAMED = {
    "github matrix": (workflow(matrix_job("a", 12)), "2048 matrix rows"),
    "github legs": (workflow("".join(matrix_job(name, 11) for name in "abcde")), "8192 legs"),
    "github steps": (workflow(matrix_job("a", 9, "[" + "{}, " * 400 + "]")), "200000 steps"),
    "levels of actions": (
        {WORKFLOW: JOB + "      - uses: ./a0\n"}
        | chain_of_files("a@0/action.yml", "runs: {steps: [{uses: ./a@1}]}", 40),
        "32 levels of actions",
    ),
    "levels of calls": (
        workflow("  a: {uses: ./.github/workflows/a0.yml}")
        | chain_of_files(
            ".github/workflows/a@0.yml", "on: workflow_call\njobs: {a: {uses: ./.github/workflows/a@1.yml}}", 40
        ),
        "32 levels of calls",
    ),
    "rows times values": (
        workflow(
            matrix_job("a", 11).replace("matrix: {", "matrix: {include: [{" + chain(f"b@0: {LONG}, ", 5) + "}], ")
        ),
        "512 MiB",
    ),
    "legs times scripts": (workflow(matrix_job("a", 11, "[" + f"{{run: a {LONG}}}, " * 2 + "]")), "512 MiB"),
    "legs times reached scripts": (
        workflow(matrix_job("a", 11, "[{run: sh a.sh}]")) | {"a.sh": f"a {LONG}\n" * 2},
        "512 MiB",
    ),
    "legs times plans": (
        workflow(matrix_job("a", 11, "[{run: tox}]")) | {"tox.ini": "[testenv]\ncommands =\n" + f"  b: {LONG}\n" * 5},
        "512 MiB",
    ),
    "reached commands": (ci_runs(chain("sh a.sh @0; ", 60)) | {"a.sh": "a\n" * 1000}, "50000 commands"),
    "gitlab legs": ({PIPELINE: chain("a@0: {script: ls}\n", 8200)}, "8192 legs"),
    "gitlab includes": ({PIPELINE: "include: ci/*"} | chain_of_files("ci/@0.yml", ".a: {}", 1001), "1000 includes"),
    "gitlab extends": ({PIPELINE: "a: {extends: .a0}\n" + chain(".a@0: {extends: .a@1}\n", 40)}, "32 levels of `ext"),
    "levels of references": (
        {PIPELINE: "a: {script: !reference [.a0, b]}\n" + chain(".a@0: {b: !reference [.a@1, b]}\n", 40)},
        "32 levels of `!reference`",
    ),
    "gitlab matrix": (
        {PIPELINE: "a: {script: ls, parallel: {matrix: [{" + chain("A@0: [1, 2], ", 80) + "}]}}"},
        "2048 matrix rows",
    ),
    "gitlab reference": ({PIPELINE: "a: {script: [" + "!reference [a, script], " * 2 + "]}"}, "200000 steps"),
    "gitlab jobs times variables": (
        {PIPELINE: f"variables:\n  A: {LONG}\n" + chain("  A@0: $A\n", 200) + chain("a@0: {script: ls}\n", 50)},
        "512 MiB",
    ),
    "unclosed braces": (script("${" * DEEP), "too many syntax errors"),
    "unclosed tests": (script("[[ a \n" * DEEP), "too many syntax errors"),
    "here-documents": (script("cat " + "<<E " * DEEP), "too many syntax errors"),
    "absent paths": (ci_runs(chain("./a@0.sh; ", 600)), "500 absent paths"),
}

# Each gives files in which CI comes to `seen it` for the first number, and is in doubt for the second.
UNKNOWN = {
    "make includes": (
        lambda n: make("include *.mk") | chain_of_files("a@0.mk", "", n) | {"z.mk": "test:\n\tseen it"},
        (990, 1000),
    ),
    "levels of scripts": (
        lambda n: ci_runs("sh 0.sh") | chain_of_files("@0.sh", "sh @1.sh", n) | {f"{n}.sh": "seen it"},
        (31, 32),
    ),
    "shell nesting": (lambda n: script(nested("( ", " )", "seen it", n)), (390, 400)),
    "shell defaults": (lambda n: script("A=\nseen " + nested("${A:-", "}", "it", n)), (32, 33)),
    "shell value": (lambda n: script(f"A='it {'x' * n}'\nseen $A"), (65_000, 66_000)),
    "shell values in a command": (lambda n: script(f"A={LONG}\nseen it {'$A' * n}"), (17, 18)),
    "shell pieces": (lambda n: script(f"B=.\nA=it{'$B' * n}\nseen $A"), (1000, 1024)),
    "shell variables": (lambda n: script("A=it\n" + chain("A@0=1\n", n) + "seen $A"), (2000, 2400)),
    "make references": (lambda n: make(f"A =\nB = it\ntest:\n\tseen {'$A' * n}$B"), (9990, 10_000)),
    "make depth": (lambda n: make(chain("A@0 = $(A@1)\n", n) + f"A{n} = it\ntest:\n\tseen $(A0)"), (30, 32)),
    "make values": (lambda n: make(f"A = {LONG}\ntest:\n\tseen it {'$A' * n}"), (17, 18)),
    "make prerequisites": (lambda n: make("test: a0\n" + chain("a@0: a@1\n", n) + f"a{n}:\n\tseen it"), (199, 200)),
    "make patterns tried": (
        lambda n: make(chain("%.a@0: b\n", n) + "%.z:\n\tseen it\ntest: " + chain("c@0 ", n) + "a.z"),
        (990, 1000),
    ),
    "make patterns applied": (
        lambda n: make("%.a: ;\n%.z:\n\tseen it\ntest: " + chain("@0.a ", n) + "a.z"),
        (9990, 10_000),
    ),
    "make targets times lines": (
        lambda n: make(f"test: {chain('a@0 ', n)}z\nz:\n\tseen it\n{chain('a@0 ', n)}: {LONG}"),
        (10, 600),
    ),
    "nox functions": (
        lambda n: nox(chain("def a@0(): pass\n", n) + "@nox.session\ndef a(s): s.run('seen', 'it')"),
        (1999, 2000),
    ),
    "tox substitutions": (lambda n: tox("[testenv]\ncommands = seen it " + "{/}" * n), (10_000, 10_001)),
    "tox depth": (lambda n: tox("[testenv]\ncommands = seen " + nested("{posargs:", "}", "it", n)), (16, 17)),
    "tox names": (lambda n: tox(f"[tox]\nenvlist = a{{1-{n}}}\n[testenv]\ncommands = a1: seen it"), (2000, 20_001)),
    "tox environments times lines": (
        lambda n: tox(f"[tox]\nenvlist = a{{1-{n}}},z\n[testenv]\ncommands =\n  b: {LONG}\n  z: seen it"),
        (10, 600),
    ),
    "tox sections times lines": (
        lambda n: tox(f"[tox]\nenvlist = a{n}\n[testenv:a{{1-{n}}}]\ndeps = {LONG}\ncommands = seen it"),
        (10, 600),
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
    "gitlab cycles": {PIPELINE: "include: .gitlab-ci.yml\na: {extends: b, script: ls}\nb: {extends: a}"},
    "gitlab variables": {PIPELINE: "variables: {A: $B$B, B: $A$A}\na: {script: cd $A}"},
    "make cycles": make("include Makefile\nA = $(A)$(A)\ntest: test\n\t$(MAKE) test $(A)\n"),
    "path filters": {WORKFLOW: "on:\n  push:\n    paths:\n" + chain("      - '**/a@0*'\n", 2000)}
    | chain_of_files("b@0", "", 500),
    "make references": make("test:\n\t" + nested("$(", ")")),
    "make prerequisites": make("test: a0\n" + chain("a@0: a@1\n\tls\n", 2000)),
    "make doubling": make("A := x\n" + "A := $(A)$(A)\n" * 100 + "test:\n\t$(A)\n"),
    "make long values": make(f"A = {'x' * 200_000}\ntest:\n\t{'$(A)' * 9000}\n"),
    "tox names": tox("[tox]\nenvlist = " + "{a,b}" * 100),
    "make patterns": make(chain("%.a@0: b\n", 10_000) + "test: " + chain("c@0 ", 10_000)),
    "nox names": nox(chain("x@0 = 'a'\n", DEEP) + "@nox.session\ndef a(s): s.run(" + chain("x@0, ", DEEP) + ")"),
    "tox open list": tox("[tox]\nenvlist = {\n" + " a,\n" * 50_000),
    "tox cycle": tox("[testenv]\ncommands = " + "{[testenv]commands}" * 2),
}


test_a_notice_names_the_limit = named_by_a_notice(NAMED)


@pytest.mark.parametrize("name", UNKNOWN)
def test_what_lies_past_a_limit_is_in_doubt(project, name):
    files, (within, past) = UNKNOWN[name]

    def is_certain(count):
        query = "{ Repo { ci_command { text @output is_opaque @output } } }"
        rows = json.loads(capped(project.write(files(count)), "query", "-", input=query).stdout)
        has_doubt = any(row["is_opaque"] or "…" in row["text"] for row in rows)
        assert has_doubt or any(row["text"].startswith("seen it") for row in rows)
        return not has_doubt

    assert (is_certain(within), is_certain(past)) == (True, False)


SEARCHED = {
    "PATH": lambda count: ci_runs(chain("echo a@0 >> $GITHUB_PATH; ", count) + "bash gone.sh"),
    "VPATH": lambda count: make("VPATH = " + chain("a@0 ", count)),
}


@pytest.mark.parametrize("name", SEARCHED)
@pytest.mark.parametrize(("count", "findings"), [(100, 1), (101, 0)])
def test_a_search_path_past_the_limit_may_hold_anything(project, name, count, findings):
    done = capped(project.write(SEARCHED[name](count)), "check")
    assert len(json.loads(done.stdout)["findings"]) == findings


@pytest.mark.parametrize(("length", "findings"), [(4096, 1), (4097, 0)])
def test_a_directory_past_the_limit_is_unknown(project, length, findings):
    done = capped(project.write(ci_runs(f"cd {'a' * length}; cd ..; ./gone.sh")), "check")
    assert len(json.loads(done.stdout)["findings"]) == findings


test_the_rest_is_still_checked = survived(SURVIVED)
