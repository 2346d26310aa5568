"""A chart is a stranger's program. See `docs/limits.md`."""

import json

import pytest
from charts import chart, config_map, packed
from limits import DEEP, capped, chain, chain_of_files, named_by_a_notice, nested, notices_of_check, survived

SUB = chart(name="sub", folder="sub")
ARCHIVE = "chart/charts/sub.tgz"
FOREVER = "{{ range 1000000000000 }}"
DOUBLED_LIST = "{{ $a := list 1 }}{{ range 60 }}{{ $a = list $a $a }}{{ end }}"
LOOPED_MAP = '{{ $a := dict }}{{ $_ := set $a "a" $a }}'


def archives_in_archives(depth):
    archive = packed(SUB)
    for _ in range(depth):
        archive = packed(SUB | {"sub/charts/sub.tgz": archive})
    return archive


def with_dependencies(*entries, **options):
    return chart(more=f"dependencies: [{', '.join(entries)}]\n", **options)


def doubling_subcharts(levels):
    files = {}
    for level in range(levels):
        entry = f"{{name: c{level + 1}, version: 1.0.0, repository: 'file://../c{level + 1}', alias: %s}}"
        files |= with_dependencies(entry % "a", entry % "b", name=f"c{level}", folder=f"c{level}")
    return files


NAMED = {
    "endless include": (chart('{{ define "a" }}{{ include "a" . }}{{ end }}{{ template "a" . }}'), "100 deep"),
    "endless tpl": (chart("{{ tpl .Values.a . }}", "a: '{{ tpl .Values.a . }}'"), "100 deep"),
    "doubling includes": (
        chart(
            chain('{{ define "@0" }}{{ include "@1" . }}{{ include "@1" . }}{{ end }}', 60)
            + '{{ define "60" }}{{ end }}{{ include "0" . }}'
        ),
        "a release of this chart is not checked",
    ),
    "endless loop": (chart(FOREVER + "{{ end }}"), "10000000 steps"),
    "failures under unknown conditions": (chart(FOREVER + '{{ if now }}{{ fail "" }}{{ end }}{{ end }}'), "steps"),
    "long until": (chart("{{ until 100001 }}"), "100000 times"),
    "long repeat": (chart('{{ repeat 100001 "a" }}'), "100000 times"),
    "wide indent": (chart('{{ indent 9000000000 "a" }}'), "100000 times"),
    "endless text": (chart(FOREVER + "a" * 1000 + "{{ end }}"), "16 MiB of text"),
    "doubling text": (chart('{{ $a := "a" }}{{ range 60 }}{{ $a = print $a $a }}{{ end }}'), "is not checked"),
    "doubling list": (chart("{{ $a := list 1 }}{{ range 60 }}{{ $a = concat $a $a }}{{ end }}"), "128 MiB"),
    "doubled list as YAML": (chart(DOUBLED_LIST + "{{ toYaml $a }}"), "is not checked"),
    "doubled list copied": (chart(DOUBLED_LIST + "{{ deepCopy $a }}"), "is not checked"),
    "looped map printed": (chart(LOOPED_MAP + "{{ $a }}"), "1000 deep"),
    "looped map as JSON": (chart(LOOPED_MAP + "{{ toJson $a }}"), "1000 deep"),
    "deep brackets": (chart("{{ " + nested("(", ")", "1") + " }}"), "1000 deep"),
    "deep blocks": (chart(nested("{{ if 1 }}", "{{ end }}")), "1000 deep"),
    "long else chain": (chart("{{ if 0 }}" + "{{ else if 0 }}" * DEEP + "{{ end }}"), "1000 deep"),
    "doubling aliases": (chart("a0: &a0 [a]\n" + chain("a@1: &a@1 [*a@0, *a@0]\n", 60)), "500000 values"),
    "doubling aliases in values": (chart("", "a0: &a0 [a]\n" + chain("a@1: &a@1 [*a@0, *a@0]\n", 60)), "500000 values"),
    "looped schema": (chart() | {"chart/values.schema.json": '{"$ref": "#"}'}, "1000 deep"),
    "looped dependency": (
        with_dependencies("{name: shop, version: 1.0.0, repository: 'file://.'}") | {"a.sh": "helm install a ./chart"},
        "16 deep",
    ),
    "doubling subcharts": (doubling_subcharts(16), "is not checked"),
    "archive bomb": (chart() | {ARCHIVE: packed(SUB | {"sub/a": bytes(65 << 20)})}, "64 MiB"),
    "archives in archives": (chart() | {ARCHIVE: archives_in_archives(20)}, "16 deep"),
    "archive cut short": (chart() | {ARCHIVE: packed(SUB)[:60]}, "no whole `.tgz`"),
    "releases": (chart() | chain_of_files("chart/ci/@0-values.yaml", "{}", 201), "first 200 releases"),
}

SETS_IN_EACH = "{{ range list " + chain(".Values.k@0 ", 3000) + "}}" + '{{ $_ := set . "a" . }}' * 2000 + "{{ end }}"

SURVIVED = {
    "wide printf": chart('{{ printf "%9000000000d %.9000000000f" 1 1.5 }}'),
    "long pattern": chart('{{ regexMatch (repeat 1000 "(a{1000})") "a" }}'),
    "long glob": chart('{{ .Files.Glob (repeat 20000 "{a,*}") }}') | {"chart/" + "a" * 200: ""},
    "looped maps merged": chart(LOOPED_MAP + LOOPED_MAP.replace("$a", "$b") + "{{ merge $a $b | deepEqual $b }}"),
    "many values set in many": chain_of_files("c@0/Chart.yaml", "apiVersion: v2\nname: c@1\nversion: 1.0.0\n", 12)
    | chain_of_files("c@0/templates/a.yaml", SETS_IN_EACH, 12),
    "deep output": chart("a: " + nested("[", "]")),
    "deep flag": chart() | {"a.sh": f"helm install a ./chart --set {'a.' * DEEP}a=b"},
}

test_a_limit_is_named = named_by_a_notice(NAMED)
test_the_rest_is_still_checked = survived(SURVIVED)


def test_many_releases_of_an_endless_chart_end_soon(project):
    files = chart(FOREVER + "{{ end }}") | chain_of_files("chart/ci/@0-values.yaml", "{}", 199)
    assert "together take more than 50000000 steps" in notices_of_check(project.write(files))


def test_a_small_chart_may_take_more_than_its_share(project):
    project.write(chart(config_map("{{ range 100000 }}{{ end }}b")))
    assert project.rows("{ Repo { kubernetes_object { name @output } } }") == [{"name": "a"}]


@pytest.mark.parametrize("is_committed", [False, True])
def test_files_reads_nothing_outside_the_chart(project, tmp_path, is_committed):
    outside = tmp_path / "outside.txt"
    outside.write_text("secret")
    paths = ("inner.txt", "../beside.txt", "../../outside.txt", outside, "link.txt", "folder/outside.txt")
    reads = "".join(f'{{{{ .Files.Get "{path}" }}}}' for path in paths)
    reads += (
        '{{ range .Files.Glob "../*" }}{{ toString . }}{{ end }}{{ range .Files.Glob "**" }}{{ toString . }}{{ end }}'
    )
    archive = packed(chart(config_map(f"'{reads}'", "b"), name="sub", folder="sub"), [("sub/link.txt", outside)])
    project.write(
        chart(config_map(f"'{reads}'")) | {"chart/inner.txt": "own", "beside.txt": "secret", ARCHIVE: archive}
    )
    (project.path / "chart/link.txt").symlink_to(outside)
    (project.path / "chart/folder").symlink_to(tmp_path)
    if is_committed:
        project.commit()
    done = capped(project, "query", "-", input="{ Repo { helm_release { documents @output } } }")
    [release] = json.loads(done.stdout)
    assert [json.loads(text)["data"]["a"] for text in release["documents"]] == ["", "ownown"]
