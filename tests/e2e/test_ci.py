"""CI facts as a query sees them, and input that is too large or broken."""

import re

from conftest import ROOT

WORKFLOW = ".github/workflows/ci.yml"
COMMANDS = "{ Repo { ci_command { text @output directory @output file @output line @output } } }"
PYTHON_PROJECT = '[project]\nname = "shop"\nversion = "1.0.0"\n'


def workflow(*scripts, strategy=""):
    steps = "".join(f"      - run: {script}\n" for script in scripts)
    return f"on: push\njobs:\n  check:\n{strategy}    steps:\n      - uses: actions/checkout@v4\n{steps}"


def commands(project):
    return [(row["text"], row["directory"], f"{row['file']}:{row['line']}") for row in project.rows(COMMANDS)]


def notices(project):
    return [(notice["file"], notice["message"]) for notice in project.report("check")["notices"]]


def test_the_manuals_query_finds_a_program_that_no_job_runs(project):
    query = re.search(r"```graphql\n(.*?)```", (ROOT / "docs/ci-facts.md").read_text(), re.DOTALL)[1]
    project.commit({"pyproject.toml": PYTHON_PROJECT, WORKFLOW: workflow("pip install bandit")})
    assert project.rows(query) == [{"name": "shop"}]
    project.commit({WORKFLOW: workflow("uv run python -m bandit -r .")})
    assert project.rows(query) == []


def test_include_extends_rows_or_adds_its_own(project):
    strategy = """\
    strategy:
      matrix:
        os: [linux, mac]
        python: ["3.12", "3.13"]
        exclude: [{ os: mac, python: "3.12" }]
        include:
          - { flag: plain }
          - { os: mac, flag: arm }
          - { os: windows }
"""
    script = "go ${{ matrix.os }}:${{ matrix['python'] }}:${{ matrix.flag }}"
    project.commit({WORKFLOW: workflow(script, strategy=strategy)})
    assert [text for text, _, _ in commands(project) if text.startswith("go")] == [
        "go linux:3.12:plain",
        "go linux:3.13:plain",
        "go mac:3.13:arm",
        "go windows::",
    ]


def test_reached_commands_keep_their_directory_and_line(project):
    project.commit(
        {
            WORKFLOW: workflow("make -C api check MODE=fast"),
            "api/Makefile": "check: lint\n\tcd tests && ./run.sh $(MODE)\nlint:\n\t@-tox -e style\n",
            "api/tests/run.sh": "# comment\npytest $HOME\n",
            "api/tox.ini": "[testenv:style]\ncommands =\n    ruff check {posargs:src}\n",
        }
    )
    assert commands(project)[1:] == [
        ("make -C api check MODE=fast", "api", f"{WORKFLOW}:6"),
        ("tox -e style", "api", "api/Makefile:4"),
        ("ruff check src", "api", "api/tox.ini:3"),
        ("cd tests", "api", "api/Makefile:2"),
        ("./run.sh fast", "api/tests", "api/Makefile:2"),
        ("pytest …", "api/tests", "api/tests/run.sh:2"),
    ]


def test_a_huge_matrix_is_named_and_unknown(project):
    axes = "".join(f"        axis{index}: [1, 2, 3, 4, 5, 6, 7, 8]\n" for index in range(12))
    project.commit({WORKFLOW: workflow("go ${{ matrix.axis0 }}", strategy=f"    strategy:\n      matrix:\n{axes}")})
    assert [text for text, _, _ in commands(project)] == ["actions/checkout", "go …"]
    assert notices(project) == [(WORKFLOW, "is not checked in full: it has more than 2048 matrix rows")]


def test_definitions_that_keep_doubling_end(project):
    levels = range(1, 60)
    variables = "".join(f"  V{n}: $V{n - 1}$V{n - 1}\n" for n in levels)
    templates = "".join(f".t{n}:\n  extends: [.t{n - 1}, .t{n - 1}]\n" for n in range(1, 30))
    pipeline = f"variables:\n  V0: x\n{variables}.t0:\n  script: [make $V59]\n{templates}go:\n  extends: .t29\n"
    project.commit(
        {
            ".gitlab-ci.yml": pipeline,
            "Makefile": "V0 = x\n"
            + "".join(f"V{n} = $(V{n - 1})$(V{n - 1})\n" for n in levels)
            + "go:\n\tdone_ $(V59)\n",
        }
    )
    assert [text.split()[0] for text, _, _ in commands(project)] == ["make", "done_"]


def test_a_broken_workflow_is_named_and_proves_nothing(project):
    project.commit(
        {
            "pyproject.toml": PYTHON_PROJECT,
            "shop/__init__.py": "",
            "shop/py.typed": "",
            WORKFLOW: workflow("pytest"),
        }
    )
    assert [found["lint"] for found in project.report("check")["findings"]] == ["python/typed-without-type-check"]
    project.commit({".github/workflows/types.yml": "jobs: [\n"})
    report = project.report("check")
    assert [found["lint"] for found in report["findings"]] == ["repo/file-unreadable"]
    assert [notice["file"] for notice in report["notices"]] == [".github/workflows/types.yml"]


def test_a_commit_of_pre_commit_ci_shows_that_hooks_run(project):
    hooks = "repos:\n  - repo: local\n    hooks:\n      - { id: types, entry: mypy src }\n"
    project.commit({".pre-commit-config.yaml": hooks})
    assert commands(project) == []
    project.git("commit", "-q", "--allow-empty", "-m", "[pre-commit.ci] pre-commit autoupdate")
    assert [text for text, _, _ in commands(project)] == ["types", "mypy src"]


def test_a_filter_that_matches_only_submodules_is_silent(project):
    project.commit({WORKFLOW: 'on:\n  push:\n    paths: ["libs/**", "libs/codec/src/*.c"]\n'})
    assert [found["lint"] for found in project.report("check")["findings"]] == ["ci/path-filter-unmatched"] * 2
    project.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},libs/codec")
    project.git("commit", "-q", "-m", "add a submodule")
    assert project.report("check", "--rev", "HEAD")["findings"] == []
