"""XML and HCL as documents."""

import json

import pytest

POM = """<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="urn:pom">
  <!-- </project> -->
  <properties><java.version>
    21
  </java.version></properties>
  <dependencies>
    <dependency><artifactId scope='a &amp; b'>one</artifactId></dependency>
    <dependency><artifactId><![CDATA[<two>]]></artifactId><optional/></dependency>
  </dependencies>
</project>
"""

TERRAFORM = """# queues
resource "queue" "orders" {
  name  = "orders\\u002d1" // the first
  delay = 90
  tags  = { team = "a", "b.c": [true, -1.5] }
  rule { port = 80 }
  rule { port = 443 }
}
resource "queue" "mail" {
  name = "${var.prefix == "}" ? "a" : "b"}-mail"
  tags = merge(local.tags, {
    team = "b"
  })
  delay = 2 * 45
  ports = [for rule in var.rules : rule.port]
  text = <<-END
    a
      b
  END
}
"""


def found(project, path, field="text"):
    rows = project.rows(f"{{ Repo {{ file {{ at(path: {json.dumps(path)}) {{ {field} @output line @output }} }} }} }}")
    return [(row[field], row["line"]) for row in rows]


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
@pytest.mark.parametrize(
    ("name", "path", "field", "expected"),
    [
        ("pom.xml", "project.properties.'java.version'", "text", [("21", 5)]),
        ("pom.xml", "project.dependencies.dependency.artifactId", "text", [("one", 8), ("<two>", 9)]),
        ("pom.xml", "**.artifactId.@scope", "text", [("a & b", 8)]),
        ("pom.xml", "**.optional", "written", [("<optional/>", 9)]),
        ("pom.xml", "project", "written", [(POM[POM.index("<project") : -1], 2)]),
        ("main.tf", "resource.queue.orders.name", "text", [("orders-1", 3)]),
        ("main.tf", "resource.queue.*.rule.port", "integer", [(80, 6), (443, 7)]),
        ("main.tf", "resource.queue.orders.tags.'b.c'.*", "kind", [("boolean", 5), ("real", 5)]),
        ("main.tf", "resource.queue.*.delay", "written", [("90", 4), ("2 * 45", 14)]),
        ("main.tf", "resource.queue.mail.ports", "kind", [("expression", 15)]),
        ("main.tf", "resource.queue.mail.text", "text", [("a\n  b\n", 16)]),
    ],
)
def test_a_path_finds_each_value_at_its_line(project, saved, name, path, field, expected):
    project.write({name: saved(POM if name == "pom.xml" else TERRAFORM)})
    assert found(project, path, field) == expected


@pytest.mark.parametrize(
    "absent", ['at(path: "name") @none { text @filter(op: "=", literal: "x") }', 'at(path: "tags.x") @none']
)
def test_a_computed_value_proves_no_absence(project, absent):
    project.write({"main.tf": TERRAFORM})
    query = f'{{ Repo {{ file {{ at(path: "resource.queue.*") {{ key @output {absent} }} }} }} }}'
    assert project.rows(query) == [{"key": "orders"}]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.xml", "<a>\n<b></a>", "a.xml:2"),
        ("a.xml", "<a>" * 300 + "</a>" * 300, "nested more than 200 deep"),
        ("a.tf", 'a {\n b = "c\n}', "a.tf:2"),
        ("a.tf", "a = [1, 2\n", "expected `]`"),
        ("a.tf", "a = <<END\nb\n", "expected a line `END`"),
        ("a.tf", "a = " + "(" * 100_000, "nested more than 200 deep"),
        ("a.tf", "a = " + '"${' * 100_000, "nested more than 200 deep"),
        ("a.tf", "a " * 100_000, "nested more than 200 deep"),
    ],
    ids=range(8),
)
def test_a_broken_file_is_named(project, name, text, said):
    project.write({name: text})
    result = project.run("query", "-", input='{ Repo { file { path @output at(path: "z") @none } } }')
    assert said in result.stderr
    assert name not in result.stdout
