"""Files as people save them give the findings of clean ones, at the same lines and columns."""

import json
import re
import shutil
from pathlib import PurePath

import pytest
from conftest import ROOT, Project, read_case
from rust_examples import needs_cargo

CASES = ROOT / "fixtures"
ODD_FOLDER = "Mes dépôts/日本 #1 [50%]"
MARK = "\ufeff"
FORMS = {
    "crlf": lambda text: text.replace("\r\n", "\n").replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\r\n", "\n").replace("\n", "\r"),
    "mark": lambda text: MARK + text.removeprefix(MARK),
}


def saved_on_windows(text):
    return FORMS["mark"](FORMS["crlf"](text))


def covering_cases(pattern, *marks):
    """The cases with a finding that each bring a lint, or a kind of file, that none before them has."""
    seen = set()
    for path in sorted(CASES.glob(pattern)):
        header, files = read_case(path)
        names = map(PurePath, files)
        traits = {header.get("lint")} | {name.suffix or name.name for name in names}
        if (header.get("findings") or header.get("items")) and not traits <= seen:
            seen |= traits
            yield pytest.param(path, id=path.stem, marks=marks)


def unpack(folder, files, save):
    return Project(folder).commit_case({name: save(text) for name, text in files.items()})


def both_reports(tmp_path, files, *command):
    clean = unpack(tmp_path / "clean/project", files, str)
    odd = unpack(tmp_path / ODD_FOLDER / "project", files, saved_on_windows)
    reports = (json.dumps(project.report(*command, "--no-cache")) for project in (clean, odd))
    # Other bytes make other commits, and a fix writes the line ends that its file has.
    return [json.loads(re.sub(r"(?<=commit) [0-9a-f]{10}|\\r(?=\\n)", "", report)) for report in reports]


@pytest.mark.parametrize("case", list(covering_cases("*/*/*.txtar")))
def test_check(tmp_path, case):
    header, files = read_case(case)
    tags = [name[1:].split("/")[0] for name in files if name.startswith("@")]
    compares = tags and "Diff {" in (ROOT / f"lints/{header['lint']}.graphql").read_text()
    since = ["--since", tags[-1]] if compares else []
    clean, odd = both_reports(tmp_path, files, "check", "--select", header["lint"], *since)
    assert clean["findings"]
    assert odd == clean


SEMVER_CASES = [
    *covering_cases("python-api/*.txtar"),
    *covering_cases("cpp-api/*.txtar"),
    *covering_cases("rust-api/*.txtar", needs_cargo),
]


@pytest.mark.parametrize("case", SEMVER_CASES)
def test_semver(tmp_path, case):
    clean, odd = both_reports(tmp_path, read_case(case)[1], "semver", "new", "--baseline", "old")
    assert clean["findings"]
    assert odd == clean


@pytest.mark.parametrize("form", FORMS)
def test_settings_lints_cases_and_accepted_findings(tmp_path, form):
    shop = Project(shutil.copytree(ROOT / "fixtures/shop", tmp_path / ODD_FOLDER))
    assert shop.run("check", "--select", "docker", "--accept").returncode == 0
    clean = shop.report("check")
    assert clean["findings"]
    for file in filter(lambda path: path.is_file(), shop.path.rglob("*")):
        file.write_bytes(FORMS[form](file.read_text()).encode())
    assert shop.report("check") == clean
    cases = shop.run("test")
    assert cases.returncode == 0, cases.stdout + cases.stderr


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("compose.yaml", "services:\n  a:\n    image: b\n\t  user: c\n", "line 4 is indented with a tab"),
        ("compose.yaml", "name:\u00a0a\nservices: {}\n", "line 1 has a no-break space"),
        ("compose.yaml", "```yaml\nservices: {}\n```\n", "starts with a Markdown fence"),
        ("pyproject.toml", '[project]\nname =\u00a0"a"\n', "line 2 has a no-break space"),
        ("Dockerfile", "FROM a\nCOPY\u00a0b c\n", "line 2 has a no-break space"),
        ("seamlint.toml", "exclude =\u00a0[]\n", "line 1 has a no-break space"),
    ],
)
def test_a_syntax_error_names_what_a_paste_left(project, name, text, cause):
    done = project.write({name: text}).run("check")
    assert cause in done.stdout + done.stderr


ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize("encoding", ENCODINGS[1:])
def test_utf16_is_read_where_the_tool_reads_it(tmp_path, encoding):
    files = {"compose.yaml": "# 日本 🙂\nservices:\n  é: {build: gone}\n"}
    clean = unpack(tmp_path / "clean", files, str).report("check")
    assert clean["findings"]
    assert (
        unpack(tmp_path / "wide", files, lambda text: saved_on_windows(text).encode(encoding)).report("check") == clean
    )


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("form", [*FORMS, "mixed"])
def test_a_file_can_be_edited_by_the_bytes_of_a_value(project, encoding, form):
    text = "# 日本 🙂\na: [é, old]\n\nb: old\nc: 'old'"
    text = text.replace("\n", "\r\n", 1) if form == "mixed" else FORMS[form](text)
    text = text if encoding == "utf-8" else FORMS["mark"](text)
    saved = text.encode(encoding)
    query = '{ Repo { text_match(regex: "old") { start_byte @output end_byte @output } } }'
    for row in reversed(project.write({"a.yaml": saved}).rows(query)):
        saved = saved[: row["start_byte"]] + "newer".encode(encoding) + saved[row["end_byte"] :]
    assert saved == text.replace("old", "newer").encode(encoding)
    query = '{ Repo { file(path: "a.yaml") { at(path: "c") { start_byte @output end_byte @output } } } }'
    (row,) = project.write({"a.yaml": saved}).rows(query)
    assert saved[row["start_byte"] : row["end_byte"]].decode(encoding) == "'newer'"


def test_yaml_escapes_give_utf8(project):
    query = '{ Repo { file(path: "a.yaml") { at(path: "a") { text @output } } } }'
    assert project.write({"a.yaml": r'a: "1\_\N\L\xe9"'}).rows(query) == [{"text": "1\u00a0\u0085\u2028é"}]
