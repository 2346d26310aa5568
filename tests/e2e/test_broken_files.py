"""A file that its tool rejects is a finding of its own, and causes none in another file."""

import pytest
from conftest import ROOT, read_case

UNREADABLE = "repo/file-unreadable"
# Written apart, so that this file holds no ignore comment of its own.
TOOL = "seamlint"
COMPOSE = "services:\n  api:\n    build:\n      context: .\n      target: runtime\n"
BUILD = {"compose.yaml": COMPOSE, "Dockerfile": "FROM alpine:3.20 AS runtime\n"}
BROKEN = COMPOSE + "    command: [serve\n"
MANIFEST = '[project]\nname = "shop"\nversion = "1.0.0"\ndependencies = ["redis"]\n'
POD = """apiVersion: v1
kind: Pod
metadata: {name: api}
spec:
  containers:
    - name: api
      image: shop/api:1.0
      env: [{name: LEVEL, valueFrom: {configMapKeyRef: {name: settings, key: level}}}]
"""
SETTINGS = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {region: north}\n"
# A sound repository, in which the first file rules out a fault in another.
SOUND = {
    "GitLab include": {
        "ci/defaults.yml": "default:\n  before_script: [cd backend]\n",
        ".gitlab-ci.yml": "include: [local: ci/defaults.yml]\ntest:\n  script: [bash scripts/test.sh]\n",
        "backend/scripts/test.sh": "pytest\n",
    },
    "overlay": {
        "prod/kustomization.yaml": "resources: [../base]\n"
        "configMapGenerator: [{name: settings, behavior: merge, literals: [level=info]}]\n",
        "base/kustomization.yaml": "resources: [all.yaml]\n",
        "base/all.yaml": f"{POD}---\n{SETTINGS}",
    },
    "pyproject.toml": {
        "pyproject.toml": MANIFEST,
        "Dockerfile": "FROM python:3.12\nCOPY pyproject.toml main.py ./\nRUN pip install .\nCMD python main.py\n",
        "main.py": "import redis\n",
        "redis/__init__.py": "",
    },
    ".env": {".env": "STAGE=runtime\n", **BUILD, "compose.yaml": COMPOSE.replace("runtime", "${STAGE:-release}")},
    "Compose variant": {
        "compose.prod.yaml": "services: {api: {environment: [QUEUE_URL]}}\n",
        "compose.yaml": "services: {api: {build: .}}\n",
        "Dockerfile": "FROM python:3.12\nCOPY . .\nCMD python main.py\n",
        "main.py": 'import os\nURL = os.environ["QUEUE_URL"]\n',
    },
    "manifest in another folder": {
        "platform/settings.yaml": SETTINGS.replace("region", "level"),
        "api/all.yaml": f"{POD}---\n{SETTINGS.replace('settings', 'setting')}",
    },
    "Compose override": {
        "compose.override.yaml": "services: {api: {build: {target: runtime}}}\n",
        **BUILD,
        "compose.yaml": COMPOSE.replace("runtime", "release"),
    },
}


def found(project):
    return [(finding["lint"], finding["file"]) for finding in project.report("check")["findings"]]


@pytest.mark.parametrize("name", SOUND)
def test_a_broken_file_causes_no_finding_in_another(project, name):
    assert found(project.write(SOUND[name])) == []
    path, text = next(iter(SOUND[name].items()))
    assert found(project.write({path: text + '[left open "\n'})) == [(UNREADABLE, path)]


@pytest.mark.parametrize("runner", ["make", "bash prepare.sh"])
def test_a_script_that_cannot_be_read_may_write_anything(project, runner):
    job = {".gitlab-ci.yml": f"test:\n  script: [{runner}, bash made.sh]\n"}
    name = "Makefile" if runner == "make" else "prepare.sh"
    assert found(project.write(job | {name: "all:\n\ttrue\n"})) == [("ci/path-missing", ".gitlab-ci.yml")]
    assert found(project.write({name: "version https://git-lfs.github.com/spec/v1\n"})) == []


@pytest.mark.parametrize(
    "case",
    [
        "docker/copy-source-missing/written-by-cp",
        "python/image-version-mismatch/script-may-set-the-default",
        "python/typed-without-type-check/via-make-prerequisite",
    ],
)
def test_a_script_in_an_encoding_that_is_not_read_may_say_anything(project, case):
    _, files = read_case(ROOT / f"fixtures/{case}.txtar")
    (script,) = (name for name in files if name.endswith(("Makefile", ".sh")))
    project.write(files | {script: files[script].encode("utf-16")})
    assert found(project) == [(UNREADABLE, script)] * script.endswith("Makefile")


def test_the_hook_refuses_a_commit_that_breaks_a_file(project):
    project.commit(BUILD).write({"compose.yaml": BROKEN}).git("add", "-A")
    done = project.run("check", "--staged", "--since", "HEAD")
    assert (done.returncode, UNREADABLE in done.stdout) == (1, True)


def test_a_broken_file_can_be_accepted(project):
    project.commit({"compose.yaml": BROKEN}).run("check", "--accept")
    assert UNREADABLE in (project.path / ".seamlint/accepted.txt").read_text()
    assert project.run("check").returncode == 0


@pytest.mark.parametrize(
    "files",
    [
        {"seamlint.toml": f'[[overrides]]\npaths = ["compose.yaml"]\nlints."{UNREADABLE}" = "off"\n'},
        {"compose.yaml": BROKEN.replace("[serve", f"[serve  # {TOOL}: ignore[{UNREADABLE}]")},
    ],
    ids=["settings", "comment"],
)
def test_a_broken_file_can_be_ignored(project, files):
    assert found(project.write({"compose.yaml": BROKEN})) == [(UNREADABLE, "compose.yaml")]
    assert found(project.write(files)) == []


@pytest.mark.parametrize(
    ("name", "content", "is_at_fault"),
    [
        ("compose.yaml", COMPOSE + "\0", True),
        ("compose.yaml", COMPOSE + "#" * 9000 + "\0", True),
        ("pyproject.toml", MANIFEST.encode("utf-16"), True),
        ("Dockerfile", "FROM alpine\n".encode("utf-16"), True),
        ("compose.yaml", b"\0GITCRYPT\0\x93\x11", False),
        ("compose.yaml", "version https://git-lfs.github.com/spec/v1\noid sha256:1\n", False),
        ("compose.yaml", COMPOSE + "x-tree: " + "[" * 250 + "]" * 250, False),
    ],
    ids=["NUL", "late NUL", "TOML in UTF-16", "Dockerfile in UTF-16", "encrypted", "LFS", "past a limit"],
)
def test_what_cannot_be_read_is_named_and_a_finding_only_by_its_own_fault(project, name, content, is_at_fault):
    report = project.write({name: content}).report("check")
    assert [notice["file"] for notice in report["notices"]] == [name]
    assert [finding["lint"] for finding in report["findings"]] == [UNREADABLE] * is_at_fault


def test_a_symlink_that_leaves_the_tree_is_named_and_its_values_are_unknown(project):
    project.write(SOUND[".env"] | {"../shop.env": "STAGE=runtime\n"})
    (project.path / ".env").unlink()
    (project.path / ".env").symlink_to("../shop.env")
    report = project.commit().report("check")
    assert ([notice["file"] for notice in report["notices"]], report["findings"]) == ([".env"], [])
