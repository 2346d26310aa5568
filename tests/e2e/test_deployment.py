"""The facts about Dockerfiles, Compose and containers that a user's own lint can query."""

import subprocess
import sys

import pytest
from conftest import ROOT, Project

FILES = "{ Repo { docker_build { shipping_stage { image_file { path @output file @output } } } } }"


def found(report):
    return [(finding["lint"], finding["file"], finding["line"]) for finding in report["findings"]]


def test_the_demo_repository_has_just_its_planted_faults():
    report = Project(ROOT / "fixtures/shop").report("check", "--no-cache")
    assert found(report) == [
        ("docker/build-arg-undeclared", ".github/workflows/images.yml", 19),
        ("python/image-version-mismatch", "services/api/Dockerfile", 1),
        ("python/import-not-in-image", "services/mailer/main.py", 4),
        ("python/required-env-unset", "services/mailer/outbox.py", 6),
        ("shop/image-not-approved", "services/web/Dockerfile", 7),
    ]
    assert "Deployment/api" in report["findings"][1]["message"]
    assert report["notices"] == []


def test_the_lints_of_the_demo_repository_hold_their_cases():
    done = Project(ROOT / "fixtures/shop").run("test")
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_generated_monorepo_has_just_its_drift(tmp_path):
    subprocess.run([sys.executable, ROOT / "bench/monorepo.py", tmp_path / "mono", "--services", "3"], check=True)
    report = Project(tmp_path / "mono").report("check")
    assert found(report) == [("python/image-version-mismatch", "services/service-00000/Dockerfile", 1)]


def test_files_arrive_where_docker_puts_them(project):
    dockerfile = """\
FROM alpine AS build
COPY src /build/
FROM alpine
WORKDIR /app
COPY --from=build /build/pkg lib
COPY conf/*.ini etc/
COPY conf/a.ini renamed.cfg
COPY --parents src/./pkg/a.py /opt/
COPY --parents=false src/pkg/a.py /flat/
COPY **/*.py /one-level/
COPY src\\\\other.py /windows/
"""
    sources = dict.fromkeys(["src/pkg/a.py", "src/pkg/a.pyc", "src/other.py", "conf/a.ini", "conf/b.txt"], "")
    project.write({"Dockerfile": dockerfile, ".dockerignore": "**/*.pyc\n", **sources})
    assert {row["path"]: row["file"] for row in project.rows(FILES)} == {
        "/app/lib/a.py": "src/pkg/a.py",
        "/app/etc/a.ini": "conf/a.ini",
        "/app/renamed.cfg": "conf/a.ini",
        "/opt/pkg/a.py": "src/pkg/a.py",
        "/flat/a.py": "src/pkg/a.py",
        "/one-level/other.py": "src/other.py",
        "/windows/other.py": "src/other.py",
    }


@pytest.mark.parametrize(
    ("lines", "value"),
    [
        ("ENV X a b  c", "a b  c"),
        ('ENV W=1 X="a \\"b\\""\\ c', 'a "b" c'),
        ("ENV W=1\nENV W=2 X=$W", "1"),
        ("ENV X='$W'\\$W", "$W$W"),
        ("ARG W=1\nENV X=${W:+yes}${V:-no}", "yesno"),
        ("ENV X=$W", None),
        ("ENV X a\\\\\\", "a\\"),
        ("ARG TARGETARCH\nENV X=${TARGETARCH:-amd64}", None),
        ("ARG W=a.b.c\nENV X=${W%.*}", "a.b"),
        ("ARG W=a.b.c\nENV X=${W%%.*}", "a"),
        ("ARG W=a.b.c\nENV X=${W#*.}", "b.c"),
        ("ARG W=a.b.c\nENV X=${W##*.}", "c"),
        ("ARG W=a.b.c\nENV X=${W#x}", "a.b.c"),
        ("ARG W=a.b.c\nENV X=${W/./-}", "a-b.c"),
        ("ARG W=a.b.c\nENV X=${W//./-}", "a-b-c"),
        ("ARG W=a.b.c\nENV X=${W/.?/}", "a.c"),
        ("ARG W=a.b.c\nENV X=${W%\\\\*}", None),
        ("ARG W=1\nENV X=$$W", None),
        ("ARG W=1\nENV X=$Wé", None),
        ("ARG 1=a\nENV X=$1st", "ast"),
        ("ARG TARGETARCH=arm64\nENV X=$TARGETARCH", "arm64"),
        ("ENV W=1 V=2\nENV --unset V W\nENV X=${W:-gone}", "gone"),
        ("ARG W=1\nENV --unset W\nARG W=2\nENV X=$W", "2"),
        ("ENV W=1\nFROM --reset=user,env base\nENV X=${W:-gone}", "gone"),
        ("ENV X=1\nONBUILD ENV X=2\nFROM base", "2"),
        ("ENV X=1\nONBUILD ENV X=2\nFROM --reset=all base\nENV X=${X}3", "3"),
        ("ENV W=1\nENV " + "V=1 " * 5000 + "\nENV X=${W:-gone}", None),
    ],
)
def test_variables_expand_as_in_a_build(project, lines, value):
    project.write({"Dockerfile": f"FROM alpine AS base\n{lines}\n"})
    query = '{ Repo { docker_build { shipping_stage { variable(name: "X") { value @output } } } } }'
    assert project.rows(query) == [{"value": value}]


@pytest.mark.parametrize(
    ("run", "programs"),
    [
        ("<<EOF\nmake\nEOF", ["make"]),
        ("<<\\EOF\nmake\nEOF", ["make"]),
        ("<<EOF\n#!/usr/bin/env bash\nmake\nEOF", ["make"]),
        ("<<EOF\n#!/usr/bin/env pwsh\nmake\nEOF", []),
        ("<<-'EOF' bash -euo pipefail\n\tmake\n\tEOF", ["make"]),
        ("bash << EOF\nmake\nEOF", ["make"]),
        ("<<EOF cat > notes\nmake\nEOF", ["cat"]),
        ("bash setup.sh <<EOF\nmake\nEOF", ["bash"]),
    ],
)
def test_a_here_document_is_a_script_only_for_a_shell(project, run, programs):
    project.write({"Dockerfile": f"FROM alpine\nRUN {run}\n"})
    rows = project.rows("{ Repo { docker_build { stage { command { program @output } } } } }")
    assert [row["program"] for row in rows] == programs


@pytest.mark.parametrize(
    ("line", "inputs"),
    [
        ("COPY <<my-app.py /app/\nmy-app.py", [("heredoc", "my-app.py")]),
        ("ADD deploy@example.com:shop/api.git /src", [("url", "deploy@example.com:shop/api.git")]),
        ("COPY logo@2x.png /", [("context", "logo@2x.png")]),
        ("RUN --mount=type=BIND,src=a,source=b,dst=/b true", [("context", "b")]),
        ("ARG KIND=bind\nRUN --mount=type=$KIND,src=a,dst=/a --mount=type=cache,dst=/c true", [("context", "a")]),
    ],
)
def test_inputs_are_told_apart(project, line, inputs):
    project.write({"Dockerfile": f"FROM alpine\n{line}\n"})
    rows = project.rows("{ Repo { docker_build { stage { input { kind @output path @output } } } } }")
    assert [tuple(row.values()) for row in rows] == inputs


@pytest.mark.parametrize(
    ("dockerfile", "images"),
    [
        ("FROM alpine:${TARGETARCH:-3}", ["alpine:${...}"]),
        ("FROM docker.io/library/debian:latest", ["ubuntu:24.04"]),
        ("FROM debian:12", ["debian:12"]),
        ("#!/usr/bin/env builder\n# syntax=example/other\nFROM alpine", []),
    ],
)
def test_the_base_of_a_build(project, dockerfile, images):
    compose = "services: {api: {build: {additional_contexts: {debian: 'docker-image://ubuntu:24.04'}}}}"
    project.write({"Dockerfile": dockerfile, "compose.yaml": compose})
    rows = project.rows("{ Repo { docker_build { stage { base_image { text @output } } } } }")
    assert [row["text"] for row in rows] == images


def test_compose_files_merge_by_the_rules_of_compose(project):
    main = """\
services:
  api:
    image: shop/api:${TAG:-1}
    command: serve --name "a b"
    environment: [KEPT=1, CHANGED=1, DROPPED=1]
    ports: ["80:8000"]
    volumes: ["./a:/data"]
"""
    override = """\
services:
  api:
    environment: {CHANGED: "$$2", DROPPED: !reset null, FLAG: False}
    ports: ["80:8000", "90:9000/udp"]
    volumes: [{type: bind, source: ./b, target: /data}]
"""
    project.write({"compose.yaml": main, "compose.override.yaml": override, ".env": "MAJOR=2\nTAG=${MAJOR}.0\n"})
    query = """{ Repo { compose_service { image @output command @output variable @fold { name @output value @output }
                 port @fold { target @output } mount @fold { source @output } } } }"""
    assert project.rows(query) == [
        {
            "image": "shop/api:2.0",
            "command": ["serve", "--name", "a b"],
            "name": ["KEPT", "CHANGED", "FLAG"],
            "value": ["1", "$2", "false"],
            "target": [8000, 9000],
            "source": ["./b"],
        }
    ]


@pytest.mark.parametrize(
    ("main", "override", "selection", "rows"),
    [
        ("command: [a], entrypoint: b", "command: null", "command @output entrypoint @output", [(None, ["b"])]),
        ("command: a 1 2>log b", "", "command @output", [(["a", "1"],)]),
        ("environment: {A: 3.10, B: 010, C: '3.10'}", "", "variable { value @output }", [("3.1",), ("8",), ("3.10",)]),
        ("environment: ['A=${COMPOSE_PROJECT_NAME:-x}']", "", "variable { value @output }", [(None,)]),
        ("ports: ['127.0.0.1:1:1/UDP']", "ports: ['[::1]:1:1/udp']", "port { protocol @output }", [("udp",)] * 2),
        ("volumes: ['C:\\a:/a', './b:/b/']", "volumes: ['./c:/b']", "mount { source @output }", [("C:\\a",), ("./c",)]),
        (
            "secrets: [a, {source: b, target: c}]",
            "",
            "mount { target @output }",
            [("/run/secrets/a",), ("/run/secrets/c",)],
        ),
        ("build: {context: a}", "build: {context: !reset null}", "build { context { path @output } }", [("",)]),
    ],
)
def test_the_fields_of_a_compose_service(project, main, override, selection, rows):
    files = {"compose.yaml": main, "compose.override.yaml": override}
    project.write({name: f"services: {{api: {{{fields}}}}}" for name, fields in files.items()})
    assert [tuple(row.values()) for row in project.rows(f"{{ Repo {{ compose_service {{ {selection} }} }} }}")] == rows


def test_a_raw_env_file_is_taken_as_written(project):
    project.write({"compose.yaml": "services: {a: {env_file: [{path: a, format: raw}]}}", "a": '# A=1\nB="$C" #d\n'})
    assert project.rows("{ Repo { compose_service { variable { value @output } } } }") == [{"value": '"$C" #d'}]


def test_an_env_file_sees_the_project_and_the_files_before_it(project):
    project.write(
        {
            "compose.yaml": "services: {api: {env_file: [a.env, b.env], environment: {OWN: own}}}",
            ".env": "OUTER=outer\n",
            "a.env": 'A=${OUTER:-no}\nexport\tB=1\nC=${B:-no}\nB=2\nD="\\$A"\n',
            "b.env": "E=${A:-no}${OWN:-no}\n",
        }
    )
    rows = project.rows("{ Repo { compose_service { variable { name @output value @output } } } }")
    values = {row["name"]: row["value"] for row in rows}
    assert values == {"A": "outer", "B": "2", "C": "1", "D": "$A", "E": "outerown", "OWN": "own"}


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("FROM alpine\nCPY a b\n", 2, "no instruction"),
        ("RUN true\n", 1, "before the first `FROM`"),
        ("FROM alpine\nRUN <<EOF\ntrue\n", 2, "does not end"),
        ("FROM alpine\nONBUILD FROM alpine\n", 2, "ONBUILD"),
    ],
)
def test_a_dockerfile_that_cannot_be_read_is_named(project, text, line, cause):
    [notice] = project.write({"Dockerfile": text}).report("check")["notices"]
    assert (notice["file"], notice["line"]) == ("Dockerfile", line)
    assert cause in notice["message"]


@pytest.mark.parametrize(
    ("command", "more", "lints"),
    [
        ("podman build .", {}, ["docker/copy-source-ignored", "docker/copy-source-missing"]),
        ("podman build .", {".containerignore": ""}, ["docker/copy-source-missing"]),
        ("docker build .", {".containerignore": ""}, ["docker/copy-source-ignored", "docker/copy-source-missing"]),
        ("podman build --ignorefile other --build-arg-file values .", {}, []),
    ],
)
def test_podman_may_take_its_settings_from_other_files(project, command, more, lints):
    workflow = "on: push\njobs: {image: {runs-on: ubuntu-latest, steps: [{uses: actions/checkout@v4}, {run: %s}]}}\n"
    files = {"Dockerfile": "FROM alpine\nARG NAME=b\nCOPY a /\nCOPY $NAME /\n", ".dockerignore": "a\n", "a": ""}
    project.write({**files, **more, ".github/workflows/image.yml": workflow % command})
    assert [lint for lint, _, _ in found(project.report("check"))] == lints


def test_files_saved_on_windows_give_the_same_finding(project):
    files = {
        "Dockerfile": "# escape=`\nFROM alpine\nCOPY a.txt `\n  /\n",
        ".dockerignore": "a.txt\n",
        "compose.yaml": "services:\n  api:\n    build: ${HERE}\n",
        ".env": "HERE=.\n",
    }
    project.write({"a.txt": ""} | {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in files.items()})
    assert found(project.report("check")) == [("docker/copy-source-ignored", "Dockerfile", 3)]
