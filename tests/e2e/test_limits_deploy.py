"""Limits and cycles in images and containers. See `docs/limits.md`."""

import json

import pytest
from limits import DEEP, MANIFEST, capped, chain, chain_of_files, image, named_by_a_notice, nested, notices_of_check

MEGABYTE = "x" * 10**6


def manifest(kind, name, rest=""):
    return f"---\napiVersion: v1\nkind: {kind}\nmetadata: {{name: {name}, labels: {{a: b}}}}\n{rest}\n"


def pod(name="a", fields=""):
    return manifest("Pod", name, f"spec: {{containers: [{{name: a, image: a, {fields}}}]}}")


def overlay(text, resources):
    return {"kustomization.yaml": f"resources: [all.yaml]\n{text}", "all.yaml": resources}


def doubling(levels, resources):
    last = {f"k{levels}/{name}": text for name, text in overlay("", resources).items()}
    return chain_of_files("k@0/kustomization.yaml", "resources: [../k@1, ../k@1]", levels) | last


def services(fields, count=1):
    return {"compose.yaml": "services:\n" + chain(f"  s@0: {{{fields}}}\n", count)}


def to_all(step):
    return overlay(step, chain(pod("p@0"), 300))


NAMED = {
    "stages": (image("FROM alpine\n" * 500), "500 stages"),
    "instructions": (image("USER a\n" * 10_000), "10000 instructions"),
    "compose include": ({"compose.yaml": "include: [compose.yaml, compose.yaml]\n"}, "back to itself"),
    "compose extends": ({"compose.yaml": "services: {a: {extends: b}, b: {extends: a}}"}, "back to itself"),
    "long extends": (services("extends: s@1", 100), "over 32 levels"),
    "long include": (
        {"compose.yaml": "include: [0.yaml]"} | chain_of_files("@0.yaml", "include: [@1.yaml]", 40),
        "over 32 levels",
    ),
    "doubling include": (
        {"compose.yaml": "include: [0.yaml]"} | chain_of_files("@0.yaml", "include: [@1.yaml, @1.yaml]", 25),
        "50000 files",
    ),
    "long file included often": (
        {"compose.yaml": "include:\n" + "- a.yaml\n" * 300, "a.yaml": f"x-a: {MEGABYTE}"},
        "share of 256 MiB",
    ),
    "long service extended often": (
        {"compose.yaml": f"services:\n  a: {{x-a: {MEGABYTE}}}\n" + chain("  s@0: {extends: a}\n", 300)},
        "share of 256 MiB",
    ),
    "long service extended from many directories": (
        {"a.yaml": f"services: {{a: {{x-a: {MEGABYTE}}}}}"}
        | chain_of_files("d@0/compose.yaml", "services: {a: {extends: {file: ../a.yaml, service: a}}}", 300),
        "share of 256 MiB",
    ),
    "kustomize cycle": (
        {"a/kustomization.yaml": "resources: [../b]", "b/kustomization.yaml": "resources: [../a]"},
        "in turn",
    ),
    "kustomize chain": (chain_of_files("k@0/kustomization.yaml", "resources: [../k@1]", 150), "100 deep"),
    "doubling overlays": (doubling(60, manifest("A", "a", f"x: {MEGABYTE}")), "MiB in all"),
    "doubling components": (
        chain_of_files("k@0/kustomization.yaml", "kind: Component\ncomponents: [../k@1, ../k@1]", 60),
        "MiB in all",
    ),
    "long file of many generators": (
        {"kustomization.yaml": "configMapGenerator:\n" + chain("- {name: a@0, files: [a]}\n", 2000), "a": MEGABYTE},
        "MiB in all",
    ),
    "resources": (
        {"kustomization.yaml": "resources:\n" + "- a.yaml\n" * 501, "a.yaml": "---\nkind: A\n" * 100},
        "50000 resources",
    ),
    "patches that look at all": (
        {"kustomization.yaml": "resources:\n" + "- a.yaml\n" * 20 + "patches:\n" + "- {target: {kind: B}}\n" * 600}
        | {"a.yaml": "---\nkind: A\n" * 100},
        "write over 256 MiB",
    ),
    "long patch for all": (to_all(f"patches: [{{target: {{kind: Pod}}, patch: 'x: {MEGABYTE}'}}]"), "write over"),
    "long label for all": (to_all(f"commonLabels: {{a: {MEGABYTE}}}"), "write over"),
    "long replacement for all": (
        to_all(f"replacements: [{{sourceValue: {MEGABYTE}, targets: [{{select: {{kind: Pod}}}}]}}]"),
        "write over",
    ),
}

SURVIVED = {
    "one directory includes all others": chain_of_files("d@0/compose.yaml", f"x-a: {'a' * 2000}", 1000)
    | {"compose.yaml": "include:\n" + chain("- d@0/compose.yaml\n", 1000)},
    "long ignore rules": image("") | {".dockerignore": "*a" * DEEP, ".gitignore": "[" * DEEP},
    "docker defaults": image("ENV A=" + nested("${a:-", "}")),
    "docker long line": image("RUN " + "a \\\n" * DEEP + "b"),
    "doubling stages": image(chain("FROM alpine\nCOPY --from=@0 / /a\nCOPY --from=@0 / /b\n", 60)),
    "image cycle": {
        "compose.yaml": "services: {a: {build: a, image: x/a}, b: {build: b, image: x/b}}",
        "a/Dockerfile": "FROM x/b\n",
        "b/Dockerfile": "FROM x/a\n",
    },
}


def chain_of_images(count):
    builds = chain("  s@0: {image: x/@0, build: {dockerfile: Dockerfile.@0}}\n", count)
    return chain_of_files("Dockerfile.@0", "FROM x/@1\n", count) | {"compose.yaml": "services:\n" + builds}


def shells(depth):
    command = "make"
    for _ in range(depth):
        command = "sh -c " + "".join("\\" + c if c in "\\ " else c for c in command)
    return command


def named(name, selection):
    return f'name @filter(op: "=", literal: "{name}") {selection}'


# A query that has rows only while a value is known, the files for a size, and sizes within and past the limit.
UNKNOWN = {
    "variable of a dockerfile": (
        'docker_build { stage { variable { value @filter(op: "has_prefix", literal: "a") @output } } }',
        lambda count: image("ENV X=a\n" + "ENV X=$X$X\n" * count),
        (16, 60),
    ),
    "variable of compose": (
        'compose_service { image @filter(op: "has_prefix", literal: "a") @output }',
        lambda count: services("image: $X") | {".env": "X=a\n" + "X=$X$X\n" * count},
        (16, 100),
    ),
    "settings": (
        'docker_build { stage { variable(name: "FIRST") { value @output } } }',
        lambda count: image("ENV FIRST=a\nENV " + "A=b " * (count - 1)),
        (5000, 5001),
    ),
    "shells": (
        'docker_build { stage { command { program @filter(op: "=", literal: "make") @output } } }',
        lambda depth: image("RUN " + shells(depth)),
        (8, 9),
    ),
    "chain of dockerfiles": (
        'compose_service { name @filter(op: "=", literal: "s0") build { stage { parent { file @output } } } }',
        chain_of_images,
        (9, 10),
    ),
    "copied sources": (
        'docker_build { stage { image_file(name: "last") { path @output } } }',
        lambda count: {"Dockerfile": "FROM alpine\nCOPY " + "a " * (count - 1) + "last /", "a": "", "last": ""},
        (20_000, 20_001),
    ),
    "builds of a name": (
        'container { name @filter(op: "=", literal: "a") build { source @output } }',
        lambda count: services("build: ., image: a", count) | {"Dockerfile": "FROM alpine\n", "pod.yaml": pod()},
        (300, 301),
    ),
    "builds of an argument": (
        f"compose_service {{ {named('s0', 'build { argument { given_to { source @output } } }')} }}",
        lambda count: {"compose.yaml": "x-a: &a {args: [A=b]}\n" + services("build: *a", count)["compose.yaml"]},
        (1000, 1001),
    ),
    "range of ports": (
        'container { port_use { numbers @filter(op: "contains", literal: 1) @output } }',
        lambda count: services(f"image: a, ports: [1-{count}]"),
        (256, 257),
    ),
    "shared env_file": (
        f"compose_service {{ {named('s0', 'variable { name @output }')} }}",
        lambda count: services("image: a, env_file: a", count) | {"a": "A=b" + "\n" * 5000},
        (100, 101),
    ),
    "shared envFrom": (
        f"kubernetes_workload {{ {named('p0', 'pod { container { variable { name @output } } }')} }}",
        lambda count: {
            "all.yaml": chain(pod("p@0", "envFrom: [{configMapRef: {name: c}}]"), count)
            + manifest("ConfigMap", "c", "data:\n" + chain("  k@0: v\n", 1000))
        },
        (500, 501),
    ),
    "selected pods": (
        "kubernetes_service { selected_pod { file @output } }",
        lambda count: {"all.yaml": chain(pod("p@0"), count) + manifest("Service", "s", "spec: {selector: {a: b}}")},
        (706, 707),
    ),
    "value of vars": (
        "kubernetes_workload { pod { container { variable { name @output } } } }",
        lambda size: overlay(
            "vars: [{name: V, objref: {kind: A, name: a}, fieldref: {fieldpath: x}}]",
            pod(fields="env: [{name: E, value: $(V)}]") + manifest("A", "a", "x: " + "x" * size),
        ),
        (4096, 4097),
    ),
    "field that a patch copies": (
        "kubernetes_object { node { line @output } }",
        lambda size: overlay(
            "patches: [{target: {kind: A}, patch: '[{op: copy, from: /x, path: /y}]'}]",
            manifest("A", "a", "x: " + "x" * size),
        ),
        (10**6, 1 << 20),
    ),
    "path of a field": (
        "kubernetes_object { node { line @output } }",
        lambda steps: overlay(
            "replacements: [{sourceValue: a, targets: [{select: {kind: A}, options: {create: true}, "
            f"fieldPaths: [{'.'.join('x' * steps)}]}}]}}]",
            manifest("A", "a"),
        ),
        (200, 201),
    ),
}


test_a_notice_names_the_limit = named_by_a_notice(NAMED)


@pytest.mark.parametrize("name", SURVIVED)
def test_the_rest_is_still_checked(project, name):
    assert notices_of_check(project.write(SURVIVED[name])) == ""


@pytest.mark.parametrize("name", UNKNOWN)
def test_a_value_is_known_up_to_its_limit_only(project, name):
    selection, files, sizes = UNKNOWN[name]
    runs = [capped(project.write(files(size)), "query", "-", input=f"{{ Repo {{ {selection} }} }}") for size in sizes]
    assert [run.returncode for run in runs] == [0, 0], runs[0].stderr
    assert [bool(json.loads(run.stdout)) for run in runs] == [True, False]


def test_a_selector_meets_only_the_pods_of_its_namespace(project):
    tenant = pod("p, namespace: n@0") + manifest("Service", "s, namespace: n@0", "spec: {selector: {a: b}}")
    project.write({"all.yaml": chain(tenant, 600)})
    assert len(project.rows("{ Repo { kubernetes_service { selected_pod { line @output } } } }")) == 600


def test_many_builds_of_the_whole_tree_share_the_work(project):
    count = 2500
    files = {"pyproject.toml": MANIFEST, "tools/pyproject.toml": MANIFEST.replace('"a"', '"b"')}
    for number in range(count):
        files |= {f"s{number}/{module}.py": "A = 1\n" for module in "abcd"}
        files[f"s{number}/Dockerfile"] = f"FROM python:3.12\nCOPY . .\nCMD celery -A s{number}.a worker\n"
    files["compose.yaml"] = "services:\n" + chain("  s@0: {build: {context: ., dockerfile: s@0/Dockerfile}}\n", count)
    done = capped(project.write(files), "check")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["summary"]["checked"]["Dockerfile"] == count
