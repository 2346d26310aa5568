"""`map`, and the `[[images]]` setting that ties a loose end."""

import re

import pytest
from charts import chart
from conftest import ROOT

POD = """apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - {name: web, image: "registry.example/team/storefront:1.4", securityContext: {runAsNonRoot: true}}
"""
SHOP = {
    "api/pyproject.toml": '[project]\nname = "shop"\nversion = "1.0.0"\n',
    "api/Dockerfile": "FROM python:3.12\nCOPY . .\nRUN pip install .\n",
    "compose.yaml": "services:\n  api:\n    build: api\n",
    "deploy/web.yaml": POD,
}
WEB = {"web/Dockerfile": "FROM alpine:3.22 AS safe\nUSER 1000\nFROM alpine:3.22\nRUN adduser -D shop\nUSER shop\n"}
TIE = '[[images]]\nname = "registry.example/*/storefront"\ndockerfile = "web/Dockerfile"\n'


def links(project, *args):
    drawn = project.report("map", *args)
    names = [node["name"] for node in drawn["nodes"]]
    return {(names[link["from"]], link["relation"], names[link["to"]]) for link in drawn["links"]}


def lints(project):
    return [(finding["lint"], finding["file"]) for finding in project.report("check")["findings"]]


def test_the_map_in_the_docs_is_what_the_program_prints(project):
    shown = (ROOT / "docs/map.md").read_text().split("$ seamlint map\n")[1].split("```")[0]
    assert project.commit(SHOP).run("map").stdout == shown


def test_the_map_runs_from_the_source_of_a_build_to_its_container(project):
    build = "Compose service `api`"
    assert links(project.commit(SHOP)) == {
        ("compose.yaml", "states", build),
        (build, "builds", "api/Dockerfile"),
        (build, "ships", "api/pyproject.toml"),
        (build, "runs in", "compose/api"),
    }
    assert links(project, "deploy") == set()


def test_a_container_of_a_chart_is_shown_for_each_release(project):
    template = POD.replace("registry.example/team/storefront", "{{ .Values.image }}")
    environments = {"chart/values-dev.yaml": "image: shop/dev\n"}
    project.commit(SHOP | chart(template) | environments | {"seamlint.toml": TIE.replace("web/", "api/")})
    project.write({"chart/values-prod.yaml": "image: registry.example/team/storefront\n"})
    name = "Pod/web in the release `shop` with `chart/values-{}.yaml`"
    assert ("Compose service `api`", "runs in", name.format("prod")) in links(project)
    assert f"image `shop/dev`\n  at {name.format('dev')} (chart/templates/a.yaml:6)" in project.run("map").stdout


def test_a_setting_ties_an_image_so_that_lints_see_through_it(project):
    assert lints(project.commit(SHOP | WEB)) == []
    assert len(project.report("map")["loose_ends"]) == 2
    assert [lint for lint, _ in lints(project.write({"seamlint.toml": TIE}))] == ["k8s/non-root-image-conflict"]
    assert project.report("map")["loose_ends"] == []
    assert lints(project.write({"seamlint.toml": TIE + 'target = "safe"\n'})) == []


def test_a_setting_joins_the_build_that_is_there(project):
    project.commit(SHOP | {"seamlint.toml": TIE.replace("web/", "./api/")})
    assert ("Compose service `api`", "runs in", "Pod/web") in links(project)


def test_the_offered_setting_names_the_likely_dockerfile(project):
    project.commit(SHOP | {"storefront/Dockerfile": WEB["web/Dockerfile"]})
    [setting] = [end["setting"] for end in project.report("map")["loose_ends"] if end["setting"]]
    assert project.write({"seamlint.toml": setting}).report("map")["loose_ends"] == []


@pytest.mark.parametrize(
    ("setting", "lint"),
    [
        (TIE.replace("web/", "gone/"), "docker/build-file-missing"),
        (TIE + 'target = "gone"\n', "docker/build-target-missing"),
    ],
)
def test_a_setting_that_leads_nowhere_is_a_finding(project, setting, lint):
    assert (lint, "seamlint.toml") in lints(project.commit(SHOP | WEB | {"seamlint.toml": setting}))


@pytest.mark.parametrize("setting", ['[[images]]\nname = "a"\n', TIE.replace("web/", "../"), TIE + "tag = 1\n"])
def test_a_mistaken_setting_is_an_error(project, setting):
    assert project.commit(SHOP | {"seamlint.toml": setting}).run("map").returncode == 2


@pytest.mark.parametrize(("form", "label"), [("mermaid", r'\["[^"<>\[\]]*"\]'), ("dot", r'\[label="([^"\\]|\\.)*"')])
def test_a_name_stays_text_in_a_drawing(project, form, label):
    project.commit({'a"]<b>\\/Dockerfile': "FROM alpine\n"})
    nodes = [line for line in project.run("map", "--format", form).stdout.splitlines() if "Dockerfile" in line]
    assert [bool(re.fullmatch(rf"  n\d+ ?{label}[^\"]*", line)) for line in nodes] == [True, True]
