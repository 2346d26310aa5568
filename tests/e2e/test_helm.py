"""Charts are rendered as Helm does it. See `docs/helm.md`."""

import json

import pytest
from charts import chart, config_map, packed
from conftest import ROOT

VALUES = "big: 1000000\nflag: yes\nmap: {b: 1, a: [x]}\ntext: '{{ .Release.Service }}'\n"

# What Helm 4.2 writes for each.
WRITTEN = {
    ".Values.big": "1e+06",
    ".Values.big | int": "1000000",
    ".Values.flag": "true",
    ".Values.none": "",
    "(.Values.none).below": "",
    ".Values.map": "map[a:[x] b:1]",
    "toJson .Values.map": '{"a":["x"],"b":1}',
    "tpl .Values.text .": "Helm",
    'merge (dict "b" 0 "c" 2) .Values.map | toJson': '{"a":["x"],"b":1,"c":2}',
    ".Chart.AppVersion": "1.1",
    "mulf 3 0x1p10": "3072",
    'printf "%03d|%-3s|%q" 7 "a" "b"': '007|a  |"b"',
    'semverCompare ">=1.2-0" "v1.3.0-eks"': "true",
    'regexReplaceAll "(a)b" "abab" "${1}-"': "a-a-",
    '.Capabilities.APIVersions.Has "apps/v1"': "true",
}


def rendered_values(project):
    [release] = project.rows("{ Repo { helm_release { documents @output } } }")
    return [json.loads(text)["data"]["a"] for text in release["documents"]]


def test_actions_write_what_helm_writes(project):
    documents = (config_map(f"'{{{{ {action} }}}}'", f"a{number}") for number, action in enumerate(WRITTEN))
    project.write(chart("---\n".join(documents), VALUES, more="appVersion: 1.10\n"))
    assert dict(zip(WRITTEN, rendered_values(project), strict=True)) == WRITTEN


def test_what_only_an_install_knows_stays_in_its_scalar(project):
    project.write(chart(config_map("pw-{{ randAlpha 8 }}") + "---\n" + config_map("known", "b")))
    assert rendered_values(project) == ["pw-{{ unknown }}", "known"]


@pytest.mark.parametrize(("flags", "value"), [("", "parent"), ("--set other.a=flag", "flag")])
def test_a_packed_dependency_gets_the_values_at_its_alias(project, flags, value):
    archive = packed(chart(config_map("{{ .Chart.Name }}-{{ .Values.a }}"), "a: own", name="sub", folder="sub"))
    parent = chart("", "other: {a: parent}", more="dependencies: [{name: sub, version: 1.x, alias: other}]\n")
    project.write(parent | {"chart/charts/sub-1.0.0.tgz": archive, "up.sh": f"helm install a ./chart {flags}\n"})
    assert rendered_values(project) == [f"other-{value}"]


def test_a_repeated_key_is_reported_once(project):
    project.commit(chart(config_map("{{ .Values.a }}"), "a: 1\na: 2\n"))
    assert [finding["lint"] for finding in project.report("check")["findings"]] == ["helm/duplicate-key"]


def test_the_finding_in_the_docs_is_what_the_program_prints(project):
    shown = (ROOT / "docs/helm.md").read_text().split("$ seamlint check\n")[1].split("```")[0]
    template = (
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: api}\nspec:\n  replicas: {{ .Values.replicaCount }}\n"
    )
    files = {
        "chart/values-prod.yaml": "replicacount: 3\n",
        "deploy.sh": "helm install shop ./chart -f chart/values-prod.yaml\n",
    }
    assert shown in project.commit(chart(template, "replicaCount: 1\n") | files).run("check").stdout
