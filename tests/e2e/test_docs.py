"""The docs against the program: every query runs, each cookbook lint does its job, generated pages are current."""

import re
import subprocess

import pytest
from conftest import BINARY, ROOT, Project

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROJECT = '[project]\nname = "shop"\nversion = "1.10.0"\ndependencies = ["attrs>=23"]\n'
WORKFLOW = """on: push
jobs:
  a:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@{}
      - run: {}
"""
CI_FILE = ".github/workflows/ci.yml"
POD = """apiVersion: apps/v1
kind: Deployment
metadata: {name: a, annotations: {expires: 2999-01-01}}
spec:
  template:
    spec:
      containers:
        - name: a
          env: [{name: JOB_QUEUE, value: jobs}]
          resources: {requests: {memory: 512Mi}, limits: {memory: 1Gi}}
"""
SERVICE = "apiVersion: v1\nkind: Service\nmetadata: {name: cart-api}\n"
BUILD = "services:\n  a:\n    build: cart\n    image: registry.example/shop/{}:1\n"
POM = "<project><properties><maven.compiler.release>{}</maven.compiler.release></properties></project>\n"
QUEUE = 'resource "aws_sqs_queue" "main" {{\n  name = "{}"\n}}\n'

# For each recipe: the files on which it fires, where, and the change that silences it.
RECIPES = {
    "An action is not pinned": (
        {CI_FILE: WORKFLOW.format("v4", "true")},
        f"{CI_FILE}:6",
        {CI_FILE: WORKFLOW.format("a" * 40, "true")},
    ),
    "No job runs a tool": (
        {
            "pyproject.toml": PROJECT,
            CI_FILE: WORKFLOW.format("v4", "make audit"),
            "Makefile": "audit:\n\techo pip-audit\n",
        },
        "pyproject.toml",
        {"Makefile": "audit:\n\tuv run pip-audit\n"},
    ),
    "A shell runs a computed command": (
        {"a.py": "from subprocess import run as go\ndef f(x):\n    go(x, shell=True)\n"},
        "a.py:3",
        {"a.py": "from subprocess import run as go\ndef f(x):\n    go('ls', shell=True)\n"},
    ),
    "A variable is not documented": (
        {"a.py": "import os\nos.environ['TOKEN']\n", ".env.example": "HOST=\n"},
        "a.py:2",
        {".env.example": "HOST=\nTOKEN=\n"},
    ),
    "A feature flag is not defined": (
        {"a.ts": "isEnabled('cart')\n", "flags.json": '{"carts": true}'},
        "a.ts:1",
        {"flags.json": '{"cart": false}'},
    ),
    "Library code unwraps": (
        {"src/lib.rs": "fn f() { g().unwrap() }\n"},
        "src/lib.rs:1",
        {"src/lib.rs": "mod tests { fn f() { g().unwrap() } }\n"},
    ),
    "A chart is behind its project": (
        {"pyproject.toml": PROJECT, "chart/Chart.yaml": "name: shop\nappVersion: 1.9.0\n"},
        "chart/Chart.yaml:2",
        {"chart/Chart.yaml": "name: shop\nappVersion: 1.10.0\n"},
    ),
    "Two projects cannot share an environment": (
        {"a/pyproject.toml": PROJECT, "b/pyproject.toml": PROJECT.replace(">=23", "<22")},
        "b/pyproject.toml:4",
        {"b/pyproject.toml": PROJECT.replace(">=23", "<24")},
    ),
    "A container's image floats": (
        {"compose.yaml": "services:\n  db:\n    image: postgres\n"},
        "compose.yaml:3",
        {"compose.yaml": "services:\n  db:\n    image: postgres:17\n"},
    ),
    "A service runs as root": (
        {"Dockerfile": "FROM python:3.13\n"},
        "Dockerfile:1",
        {"Dockerfile": "FROM python:3.13 AS base\nUSER app\nFROM base\n"},
    ),
    "A link points at a file that is gone": (
        {"README.md": "[a](old.txt)\n"},
        "README.md:1",
        {"old.txt": "back\n"},
    ),
    "A schema changes without its client": ({"api.proto": "message A {}\n"}, "api.proto", {"client/a.py": ""}),
    "A memory limit is over twice its request": ({"a.yaml": POD.replace("1Gi", "1.1G")}, "a.yaml:10", {"a.yaml": POD}),
    "A Service is not named after its folder": (
        {"Cart_API/a.yaml": SERVICE.replace("cart-api", "cart")},
        "Cart_API/a.yaml",
        {"Cart_API/a.yaml": SERVICE},
    ),
    "An image is not named after its folder": (
        {"cart/Dockerfile": "FROM scratch\n", "compose.yaml": BUILD.format("basket")},
        "compose.yaml:4",
        {"compose.yaml": BUILD.format("cart")},
    ),
    "An annotation has expired": ({"a.yaml": POD.replace("2999", "2020")}, "a.yaml:3", {"a.yaml": POD}),
    "A Dockerfile has no owner": (
        {"services/cart/Dockerfile": "FROM scratch\n", "CODEOWNERS": "/service/ @a\n"},
        "services/cart/Dockerfile",
        {"CODEOWNERS": "/services/** @a\n"},
    ),
    "An image has another Java than its project": (
        {"a/Dockerfile": "FROM eclipse-temurin:17-jre\n", "a/pom.xml": POM.format(21), "b/pom.xml": POM.format(8)},
        "a/Dockerfile:1",
        {"a/pom.xml": POM.format(17)},
    ),
    "A queue is not declared": (
        {"a.yaml": POD, "main.tf": QUEUE.format("tasks")},
        "a.yaml:9",
        {"main.tf": QUEUE.format("jobs")},
    ),
}


def blocks(page, language="graphql"):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), flags=re.MULTILINE | re.DOTALL)


QUERIES = {f"{page.name}-{i}": text for page in PAGES for i, text in enumerate(blocks(page))}


@pytest.mark.parametrize("name", QUERIES)
def test_a_query_in_the_docs_runs(name):
    done = Project(ROOT / "fixtures/shop").run("query", "-", input=QUERIES[name])
    assert done.returncode == 0, done.stderr


def test_the_query_command_in_the_docs_runs(monkeypatch):
    (command,) = re.findall(r"```sh\n(echo .*?)```", (ROOT / "docs/cli.md").read_text(), flags=re.DOTALL)
    monkeypatch.setenv("PATH", str(BINARY.parent), prepend=":")
    done = subprocess.run(["sh", "-c", command], cwd=ROOT / "fixtures/shop", capture_output=True, text=True)
    assert "services/api/pyproject.toml" in done.stdout, done.stderr


@pytest.mark.parametrize("title", re.findall(r"^## (.*)", (ROOT / "docs/cookbook.md").read_text(), flags=re.MULTILINE))
def test_a_recipe_fires_and_its_fix_silences_it(project, title):
    lint = blocks(ROOT / "docs/cookbook.md")[list(RECIPES).index(title)]
    files, place, fix = RECIPES[title]
    project.commit({".seamlint/lints/team/recipe.graphql": lint, "old.txt": "old\n"}, tag="base")
    (project.path / "old.txt").unlink()

    def places():
        findings = project.report("check", "--select", "team", "--since", "base")["findings"]
        return [f"{one['file']}:{one['line']}" if ":" in place else one["file"] for one in findings]

    project.commit(files)
    assert places() == [place]
    project.commit(fix)
    assert places() == []


def test_the_tutorial_ends_with_a_lint_that_passes_its_case(project):
    page = ROOT / "docs/writing-lints.md"
    (case,) = blocks(page, "txtar")
    near_miss = case.replace('["Dockerfile:1"]', "[]").replace("node:20", "node:22.4")
    base = ".seamlint/lints/team/node-differs"
    project.write(
        {f"{base}.graphql": blocks(page)[-1], f"{base}--fires.txtar": case, f"{base}--silent.txtar": near_miss}
    )
    done = project.run("test")
    assert (done.returncode, "2 passed" in done.stdout) == (0, True), done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)
    targets = re.findall(r"\]\(([^):#]+)[)#]", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
