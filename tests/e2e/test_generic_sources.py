"""Data files, text matches and syntax trees."""

import json

import pytest
from conftest import Project


def syntax_texts(project, language, query):
    text = f'{{ Repo {{ syntax_match(language: "{language}", query: {json.dumps(query)}) {{ INNER }} }} }}'
    return [row["text"] for row in project.rows(text.replace("INNER", 'capture(name: "it") { text @output }'))]


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.yaml", "base: &b\n  a.b: [1, 7]\nx:\n  <<: *b\n", 2),
        ("a.toml", '\n[x]\n"a.b" = [1, 7]\n', 3),
        ("a.json", '\ufeff{"x":\r\n{"a.b": [1, 7]}}', 2),
    ],
)
def test_a_path_finds_a_located_node(project, name, content, line):
    project.write({name: content})
    rows = project.rows("""{ Repo { file { at(path: "x.'a.b'.1") { integer @output line @output } } } }""")
    assert rows == [{"integer": 7, "line": line}]


def test_wildcards_give_each_node_once(project):
    project.write({"a.yaml": "a: {a: {image: x}}\nb: [{image: y}]\n"})
    rows = project.rows('{ Repo { file { at(path: "**.*.**.image") { text @output } } } }')
    assert rows == [{"text": "x"}, {"text": "y"}]


def test_a_broken_document_proves_no_absence(project):
    project.write({"good.yaml": "a: 1\n", "broken.yaml": "a: [\n"})
    assert project.rows('{ Repo { file { path @output at(path: "b") @none } } }') == [{"path": "good.yaml"}]


def test_text_matches_have_groups_and_skip_binary_files(project):
    project.write({"a.txt": "é go 1.22\ngo\n", "b.bin": b"\0go 1.0"})
    query = """{ Repo { text_match(regex: "go(?: (?P<v>.+))?$") { line @output column @output
      capture(name: "v") @optional { version @output } } } }"""
    assert project.rows(query) == [
        {"line": 1, "column": 3, "version": "1.22"},
        {"line": 2, "column": 1, "version": None},
    ]


@pytest.mark.parametrize(("content", "is_named"), [("go".encode("utf-16"), True), (b"\0go", False)])
def test_text_that_cannot_be_searched_is_named_and_proves_no_absence(project, content, is_named):
    query = '{ Repo { root @output text_match(regex: "go") @none } }'
    done = project.write({"a.txt": content}).run("query", "-", "--format", "jsonl", input=query)
    assert ("a.txt" in done.stderr, done.stdout == "") == (is_named, is_named)


@pytest.mark.parametrize(
    ("language", "name", "content", "kind"),
    [
        ("python", "a.py", "f(1)\n", "call"),
        ("c", "a.c", "int x = f(1);\n", "call_expression"),
        ("cpp", "a.h", "auto x = f(1);\n", "call_expression"),
        ("rust", "a.rs", "const X: u8 = f(1);\n", "call_expression"),
        ("go", "a.go", "package a\nvar x = f(1)\n", "call_expression"),
        ("javascript", "a.mjs", "f(1)\n", "call_expression"),
        ("typescript", "a.tsx", "const x = <b>{f(1)}</b>\n", "call_expression"),
        ("shell", "a.sh", "echo 'f(1)'\n", "raw_string"),
    ],
)
def test_each_language_is_searched(project, language, name, content, kind):
    project.write({name: content})
    assert [text.strip("'") for text in syntax_texts(project, language, f"({kind}) @it")] == ["f(1)"]


@pytest.mark.parametrize(
    "query",
    [
        '(function_definition "async"? name: (identifier) @it)',
        '(function_definition ["async" "def"] name: (identifier) @it)',
        '(function_definition name: (identifier) @it return_type: (_)? @r (#eq? @r "absent"))',
        '(function_definition name: (identifier) @it (#match? @it "^absent$|^run$"))',
        '(function_definition name: (identifier) @it (#match? @it "^r.n$"))',
        '(function_definition name: (identifier) @it (#not-eq? @it "absent"))',
        '; "absent"\n(function_definition name: (identifier) @it (#any-of? @it "absent" "run"))',
    ],
)
def test_skipping_files_loses_no_match(project, query):
    project.write({"a.py": "def run(): pass\n"})
    assert syntax_texts(project, "python", query) == ["run"]


@pytest.mark.parametrize("root", ["call", "_", "primary_expression/call"])
def test_skipping_parts_of_a_tree_loses_no_match(project, root):
    project.write({"a.py": "run(run(1))\nother()\nx = " + "[" * 50 + "run()" + "]" * 50 + "\n"})
    assert syntax_texts(project, "python", f'({root} function: (identifier) @it (#eq? @it "run"))') == ["run"] * 3


def test_a_file_without_the_word_is_not_parsed(project):
    project.write({"a.py": "evaluate(\n", "b.py": "eval(\n"})
    query = json.dumps('(call function: (identifier) @f (#eq? @f "eval"))')
    done = project.run("query", "-", input=f'{{ Repo {{ syntax_match(language: "python", query: {query}) }} }}')
    assert "b.py" in done.stderr
    assert "a.py" not in done.stderr


@pytest.mark.parametrize(
    ("edge", "cause"),
    [
        ('syntax_match(language: "python", query: "(cal) @c")', "no node `cal`"),
        ('syntax_match(language: "python", query: "(call)")', "captures nothing"),
        ('syntax_match(language: "cobol", query: "(a) @a")', "no grammar for `cobol`"),
        ('text_match(regex: "(")', "no regular expression"),
        ('file { at(path: "a[0]") }', "is no path"),
    ],
)
def test_a_bad_argument_is_an_error_at_its_line(project, edge, cause):
    done = project.run("query", "-", input=f"{{ Repo {{\n {edge} }} }}")
    assert done.returncode == 2
    assert cause in done.stderr
    assert "<stdin>:2:" in done.stderr


def test_one_query_spans_several_repositories(tmp_path):
    for name, version in (("old", "3.9"), ("new", "3.13")):
        Project(tmp_path / name).commit({"config.toml": f'python = "{version}"\n'})
    query = '{ Repo { root @output file { at(path: "python") { version @filter(op: "<", literal: "3.10") } } } }'
    rows = Project(tmp_path).rows(query, "-C", "old", "-C", "new")
    assert [row["root"].rpartition("/")[2] for row in rows] == ["old"]


def test_descendants_and_the_way_back_to_the_file(project):
    project.write({"a.yaml": "a: [{image: x}, {b: {image: y}}]\n", "b.py": "f(g(1))\n"})
    rows = project.rows('{ Repo { file { at(path: "a") { descendant(key: "image") { text @output } } } } }')
    assert [row["text"] for row in rows] == ["x", "y"]
    rows = project.rows("""{ Repo { syntax_match(language: "python", query: "(module) @it") { capture(name: "it") {
        source_file { path @output } descendant(kind: "(") { is_named @output } } } } }""")
    assert rows == [{"path": "b.py", "is_named": False}] * 2


def test_a_search_that_each_row_repeats_gives_each_the_same(project):
    project.write({"a.txt": "one", "b.txt": "none here", "c.md": "one"})
    query = """{ Repo { file { path @output }
      texts: text_match(regex: "^one", glob: "*.txt") @fold { file @output }
      all: text_match(regex: "^one") @fold { file @output } } }"""
    assert [(row["textsfile"], row["allfile"]) for row in project.rows(query)] == [(["a.txt"], ["a.txt", "c.md"])] * 3
