"""`--fix`, `--diff` and the short reports."""

import json
import subprocess

import pytest
from conftest import BINARY

SITE = "listen 80;\nroot /srv;\n"
MANIFEST = '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.13"\n'
OLD_IMAGE = {"pyproject.toml": MANIFEST, "Dockerfile": "FROM python:3.12-slim\nCOPY . .\nRUN pip install .\n"}
KUSTOMIZATION = "resources:\n  - app.yaml # the app\n"
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: app\n"


def move(project, old, new):
    (project.path / new).parent.mkdir(parents=True, exist_ok=True)
    project.git("mv", old, new)
    return project.commit()


def moved_source(project, dockerfile="FROM alpine:3.22\nCOPY conf/site.conf /etc/site.conf\n"):
    files = {"conf/site.conf": SITE, "Dockerfile": dockerfile, "compose.yaml": "services:\n  shop:\n    build: .\n"}
    return move(project.commit(files), "conf/site.conf", "conf/www.conf")


def with_lint(project, directives, files, place='text_match(regex: "OLD")', field="text"):
    """A lint that reports `place` in the files named `data.*`."""
    lint = f"""query @lint(severity: ERROR, message: "{{text}}") {{
      Repo {{ file(glob: "data.*") {{ {place} @report {directives} {{ text: {field} @output }} }} }} }}"""
    return project.commit({".seamlint/lints/team/old.graphql": lint, **files})


def test_a_fix_keeps_every_other_byte_and_the_mode(project):
    before = "\ufeff# café 😀\r\nFROM alpine:3.22\r\nCOPY conf/site.conf /etc/site.conf".encode()
    file = moved_source(project, before).path / "Dockerfile"
    file.chmod(0o750)
    done = project.run("check", "--fix")
    assert (done.returncode, done.stderr) == (0, "applied 1 fix to 1 file\n")
    assert file.read_bytes() == before.replace(b"conf/site.conf", b"conf/www.conf")
    assert file.stat().st_mode & 0o777 == 0o750


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_git_applies_the_diff_and_nothing_is_written(project, encoding):
    text = KUSTOMIZATION.replace("\n", "\r\n")
    project.commit({"k 8/kustomization.yaml": text.encode(encoding), "k 8/app.yaml": CONFIG_MAP})
    move(project, "k 8/app.yaml", "k 8/größe.yaml")
    done = subprocess.run([BINARY, "check", "--diff"], cwd=project.path, capture_output=True)
    assert done.returncode == 1 and project.git("status", "--short") == ""
    subprocess.run(["git", "apply"], cwd=project.path, input=done.stdout, check=True)
    assert (project.path / "k 8/kustomization.yaml").read_bytes() == text.replace("app.", "größe.").encode(encoding)
    assert project.run("check", "--diff").returncode == 0


def test_reports_carry_the_edits(project):
    moved_source(project)
    edit = {"file": "Dockerfile", "line": 2, "column": 6, "end_line": 2, "end_column": 20, "text": "conf/www.conf"}
    (fix,) = project.report("check")["findings"][0]["fixes"]
    assert fix["safe"] and fix["edits"] == [edit]
    (result,) = json.loads(project.run("check", "--format", "sarif").stdout)["runs"][0]["results"]
    region = {"startLine": 2, "startColumn": 6, "endLine": 2, "endColumn": 20}
    assert result["fixes"][0]["artifactChanges"] == [
        {
            "artifactLocation": {"uri": "Dockerfile"},
            "replacements": [{"deletedRegion": region, "insertedContent": {"text": "conf/www.conf"}}],
        }
    ]
    assert "= with --fix: name `conf/www.conf`" in project.run("check").stdout


def test_only_the_author_chooses_an_end(project):
    project.commit(OLD_IMAGE)
    fixes = project.report("check")["findings"][0]["fixes"]
    assert [(fix["safe"], fix["edits"][0]["file"], fix["edits"][0]["text"]) for fix in fixes] == [
        (False, "Dockerfile", "3.13"),
        (False, "pyproject.toml", "3.12"),
    ]
    done = project.run("check", "--fix")
    assert done.returncode == 1 and "`--unsafe-fixes` has one" in done.stderr and project.git("diff") == ""
    assert project.run("check", "--fix", "--unsafe-fixes").returncode == 0
    assert (project.path / "Dockerfile").read_text().startswith("FROM python:3.13-slim\n")


def test_two_paths_on_one_line(project):
    project.commit({"a.conf": SITE, "b.conf": "b\n", "Dockerfile": "FROM alpine:3.22\nCOPY a.conf b.conf /etc/\n"})
    project.write({"compose.yaml": "services:\n  shop:\n    build: .\n"})
    move(move(project, "a.conf", "etc/a.conf"), "b.conf", "etc/b.conf")
    assert project.run("check", "--fix").returncode == 0
    assert (project.path / "Dockerfile").read_text().endswith("COPY etc/a.conf etc/b.conf /etc/\n")


def test_a_fix_that_breaks_another_leg_is_left_out(project):
    workflow = """on: push
jobs:
  test:
    runs-on: ubuntu-latest
    strategy: {matrix: {part: [api, web]}}
    steps:
      - uses: actions/checkout@v4
      - run: sh check.sh
        working-directory: ${{ matrix.part }}
"""
    project.commit({".github/workflows/ci.yml": workflow, "api/check.sh": "echo api\n", "web/check.sh": "echo web\n"})
    project.write({"api/main.py": ""})
    done = move(project, "api/check.sh", "api/verify.sh").run("check", "--fix")
    assert done.returncode == 1 and "is left out, since after it: " in done.stdout and project.git("diff") == ""


def test_a_name_that_a_shell_would_split_is_written_only_as_data(project):
    project.commit({"kustomization.yaml": KUSTOMIZATION, "app.yaml": CONFIG_MAP})
    move(project, "app.yaml", "my: app #1.yaml")
    move(moved_source(project), "conf/www.conf", "conf/my site; rm.conf").run("check", "--fix")
    assert project.git("diff", "--name-only") == "kustomization.yaml"
    assert (project.path / "kustomization.yaml").read_text() == 'resources:\n  - "my: app #1.yaml" # the app\n'


@pytest.mark.parametrize(
    ("name", "before", "new", "after"),
    [
        ("data.yaml", "a: OLD # c\n", "3.10", 'a: "3.10" # c\n'),
        ("data.yaml", "a: OLD\n", "null", 'a: "null"\n'),
        ("data.yaml", "a: [OLD, b]\n", "x, y", 'a: ["x, y", b]\n'),
        ("data.yaml", "a: 'the OLD'\n", "it's", "a: 'the it''s'\n"),
        ("data.yaml", "OLD: 1\n", "a: b", '"a: b": 1\n'),
        ("data.yaml", "a: |\n  one\n  OLD\n", '"x"', 'a: |\n  one\n  "x"\n'),
        ("data.json", '{"a": "OLD"}', 'x"\\', '{"a": "x\\"\\\\"}'),
        ("data.toml", "[t]\na = 'OLD'\n", "it's", '[t]\na = "it\'s"\n'),
        ("data.txt", "a OLD\r\n", "b\nc", "a b\r\nc\r\n"),
    ],
)
def test_new_text_is_quoted_as_its_format_needs(project, name, before, new, after):
    with_lint(project, f'@fix(title: "t", new: {json.dumps(new)}, safe: true)', {name: before})
    assert project.run("check", "--fix").returncode == 0
    assert (project.path / name).read_bytes().decode() == after


@pytest.mark.parametrize(
    ("name", "before", "removed", "added"),
    [
        ("data.yaml", "a:\n- OLD # c\n- b\n", "a:\n- b\n", "a:\n- OLD # c\n- new\n- b\n"),
        ("data.yaml", "a: [b, OLD]\n", "a: [b]\n", 'a: [b, OLD, "new"]\n'),
        ("data.yaml", "a:\n  - OLD\nb: 1\n", "a:\n  - OLD\nb: 1\n", "a:\n  - OLD\n  - new\nb: 1\n"),
        ("data.yaml", "a: [OLD]\n", "a: [OLD]\n", 'a: [OLD, "new"]\n'),
        ("data.json", '[\n  "b",\n  "OLD"\n]', '[\n  "b"\n]', '[\n  "b",\n  "OLD",\n  "new"\n]'),
        ("data.toml", 'a = [\n "OLD",\n "b",\n]\n', 'a = [\n "b",\n]\n', 'a = [\n "OLD",\n "new",\n "b",\n]\n'),
        ("data.txt", "a\n OLD \\\nb\nc\n", "a\nc\n", "a\n OLD \\\nb\n new\nc\n"),
    ],
)
def test_entries_are_removed_and_added(project, name, before, removed, added):
    for edit, after in (("edit: REMOVE", removed), ('edit: ADD, new: "new"', added)):
        with_lint(project, f'@fix(title: "t", {edit})', {name: before}).run("check", "--fix", "--unsafe-fixes")
        assert (project.path / name).read_text() == after


@pytest.mark.parametrize(("name", "text"), [("data.json", '["OLD"]\n'), ("data.py", "x = 1\nOLD = 2\n")])
def test_no_fix_leaves_a_file_that_does_not_parse(project, name, text):
    with_lint(project, '@fix(title: "t", edit: REWRITE, new: "\\"(", safe: true)', {name: text})
    assert project.run("check", "--fix").returncode == 1
    assert (project.path / name).read_text() == text


def test_a_safe_fix_that_leaves_its_finding_is_left_out(project):
    with_lint(project, '@fix(title: "t", new: "OLD!", safe: true)', {"data.txt": "OLD\n"})
    done = project.run("check", "--fix")
    assert done.returncode == 1 and "is left out" in done.stdout and project.git("diff") == ""


def test_a_symlink_is_left_alone_and_named(project):
    with_lint(project, '@fix(title: "t", new: "NEW", safe: true)', {"real.txt": "OLD\n"})
    (project.path / "data.txt").symlink_to("real.txt")
    done = project.run("check", "--fix")
    assert done.returncode == 1 and "data.txt: is not fixed: it is a symlink" in done.stdout
    assert (project.path / "data.txt").is_symlink() and (project.path / "real.txt").read_text() == "OLD\n"


@pytest.mark.parametrize(
    ("directive", "mistake"),
    [
        ('@fix(title: "t")', "needs the argument `new`"),
        ('@fix(title: "t", new: "{txet}")', "did you mean `text`?"),
        ('@fix(title: "t", new: "", matching: "(")', "no regular expression"),
        ('@fix(title: "t", edit: DELETE)', "expected one of"),
    ],
)
def test_mistakes_in_a_fix_are_located(project, directive, mistake):
    done = with_lint(project, directive, {}).run("check")
    assert done.returncode == 2 and mistake in done.stderr and "old.graphql:2:" in done.stderr


@pytest.mark.parametrize(
    "flags", [("--fix", "--staged"), ("--diff", "--rev", "HEAD"), ("--fix", "--accept"), ("--unsafe-fixes",)]
)
def test_flags_that_do_not_go_with_fixes(project, flags):
    done = moved_source(project).run("check", *flags)
    assert done.returncode == 2 and flags[0] in done.stderr and project.git("status", "--short") == ""


def test_a_case_states_its_fixed_files(project):
    case = 'lint = "team/old"\nfindings = ["data.txt:1"]\n-- data.txt --\nOLD\n-- +fixed/data.txt --\n{}\n'
    with_lint(project, '@fix(title: "t", new: "NEW", safe: true)', {"a.txtar": case.format("NEW")})
    assert project.run("test", "a.txtar").returncode == 0
    done = project.write({"a.txtar": case.format("OTHER")}).run("test", "a.txtar")
    assert done.returncode == 1 and "-OTHER\n  +NEW" in done.stdout


def test_short_reports(project):
    project.commit(OLD_IMAGE)
    done = project.run("check", "--format", "concise")
    assert done.returncode == 1 and len(done.stdout.splitlines()) == 1
    assert done.stdout.startswith("Dockerfile:1:1: error[python/image-version-mismatch] the image has Python 3.12")
    done = project.run("check", "--statistics", "--exit-zero")
    assert (done.returncode, done.stdout) == (0, "1  error    python/image-version-mismatch\n")
    assert project.report("check", "--statistics") == [
        {"lint": "python/image-version-mismatch", "severity": "error", "count": 1, "fixable": 0}
    ]
    assert project.run("check", "--exit-zero", "--select", "no/lint").returncode == 2


def test_a_document_follows_a_move_that_is_not_committed_yet(project):
    project.commit({"conf/site.conf": SITE, "README.md": "Edit `conf/site.conf`.\n"})
    project.git("mv", "conf/site.conf", "conf/www.conf")
    assert project.run("check", "--fix").returncode == 0
    assert (project.path / "README.md").read_text() == "Edit `conf/www.conf`.\n"


def test_a_fix_may_bring_a_lesser_finding_to_light(project):
    compose = "services:\n  shop:\n    build: {context: ., dockerfile: old.Dockerfile, args: {UNUSED: x}}\n"
    project.commit({"old.Dockerfile": "FROM scratch\n", "compose.yaml": compose})
    done = move(project, "old.Dockerfile", "new.Dockerfile").run("check", "--fix")
    assert "new.Dockerfile" in (project.path / "compose.yaml").read_text()
    assert "docker/build-arg-undeclared" in done.stdout
