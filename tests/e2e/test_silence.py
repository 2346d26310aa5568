"""`check --unproven` and `why`: what a lint did not say, and the reason."""

import json

import pytest

MISMATCH = "python/image-version-mismatch"
TWIN = {
    "app.conf.example": "port = 80\n",
    "Dockerfile": "FROM alpine:3.22\nCOPY app.conf /etc/app.conf\n",
    "compose.yaml": "services:\n  shop:\n    build: .\n",
}


def service(name, base):
    return {
        f"{name}/Dockerfile": f"{base}\nCOPY . /app\nRUN pip install /app\n",
        f"{name}/pyproject.toml": f'[project]\nname = "{name}"\nversion = "1.0.0"\nrequires-python = ">=3.13"\n',
        f"{name}/{name}/__init__.py": "def total(): ...\n",
    }


@pytest.fixture
def shop(project):
    computed = "ARG PYTHON_RELEASE\nFROM python:${PYTHON_RELEASE}-slim"
    return project.commit(service("api", "FROM python:3.13-slim") | service("web", computed), tag="base")


def why(project, *args):
    done = project.run("why", *args)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_an_unproven_finding_is_counted_and_can_be_listed(shop):
    report = shop.report("check", "--select", MISMATCH)
    assert (report["findings"], report["summary"]["unproven"]) == ([], 1)
    assert "1 unproven" in shop.run("check", "--select", MISMATCH).stdout
    assert shop.report("check", "api", "--select", MISMATCH)["summary"]["unproven"] == 0

    (note,) = shop.report("check", "--select", MISMATCH, "--unproven")["findings"]
    assert (note["severity"], note["unproven"], note["file"]) == ("note", True, "web/Dockerfile")
    assert note["related"][0]["message"].startswith("unproven: ")


@pytest.mark.parametrize("form", ["text", "json", "github", "sarif", "gitlab", "junit", "markdown"])
def test_every_format_shows_the_cause_and_the_run_passes(shop, form):
    shop.write({"seamlint.toml": f'[lints]\n"{MISMATCH}" = "error"\n'})
    done = shop.run("check", "--unproven", "--fail-on", "warning", "--select", MISMATCH, "--format", form)
    assert done.returncode == 0, done.stderr
    assert "unproven: " in done.stdout


def test_a_sign_is_named(project):
    project.commit(TWIN)
    assert project.report("check")["findings"] == []
    (note,) = project.report("check", "--unproven", "--select", "docker/copy-source-missing")["findings"]
    assert "app.conf.example" in json.dumps(note["related"][0])


def test_since_lists_only_new_doubts(shop):
    assert shop.report("check", "--select", MISMATCH, "--unproven", "--since", "base")["findings"] == []
    shop.write(service("api", "ARG V\nFROM python:$V"))
    (note,) = shop.report("check", "--select", MISMATCH, "--unproven", "--since", "base")["findings"]
    assert note["file"] == "api/Dockerfile"


def test_a_finding_that_becomes_proven_is_new(project):
    project.commit(TWIN, tag="base")
    (project.path / "app.conf.example").unlink()
    (error,) = project.report("check", "--unproven", "--since", "base", "--select", "docker")["findings"]
    assert error["severity"] == "error"


def test_an_entry_or_comment_stays_while_its_finding_is_unproven(shop):
    shop.write(service("api", "FROM python:3.9"))
    assert shop.run("check", "--accept").returncode == 0
    accepted = (shop.path / ".seamlint/accepted.txt").read_text()
    assert "api/Dockerfile" in accepted
    shop.write(service("api", "ARG V\nFROM python:$V"))
    shop.write(service("web", f"ARG V\n# seamlint: ignore[{MISMATCH}] it is chosen later\nFROM python:$V"))
    report = shop.report("check", "--select", MISMATCH)
    assert (report["notices"], report["summary"]["unproven"]) == ([], 1)
    assert shop.run("check", "--accept").returncode == 0
    assert (shop.path / ".seamlint/accepted.txt").read_text() == accepted


def test_why_names_the_unknown_or_the_values_that_agree(shop):
    unknown = why(shop, MISMATCH, "web")
    assert "web/Dockerfile:2: unproven: " in unknown
    assert "PYTHON_RELEASE" in unknown
    agreed = why(shop, MISMATCH, "api")
    assert "api/Dockerfile:1: silent: `range` is `>=3.13`" in agreed
    assert "web/" not in agreed


def test_why_shows_a_finding_and_the_settings_that_hide_it(shop):
    shop.write(service("api", "FROM python:3.9") | {"seamlint.toml": f'ignore = ["{MISMATCH}"]\n'})
    said = why(shop, MISMATCH, "api/Dockerfile")
    assert "api/Dockerfile:1: found: the image has Python" in said
    assert "the settings turn this lint off" in said


def test_why_says_when_there_was_nothing_to_look_at(shop):
    assert "had nothing to look at\n  there is no `kubernetes_ingress`" in why(shop, "k8s/ingress-port-missing")


def test_why_explains_a_path_that_only_the_revision_has(shop):
    shop.git("rm", "-rq", "api")
    said = why(shop, MISMATCH, "api/Dockerfile", "--rev", "HEAD")
    assert "api/Dockerfile:1: silent" in said
    assert "web/" not in said


def test_why_names_a_file_that_cannot_be_read(shop):
    shop.write({"api/pyproject.toml": "[project\n"})
    assert "notice: api/pyproject.toml:1" in why(shop, MISMATCH, "api")


def test_why_shows_no_secret(project):
    lint = '{ Repo { file(name: ".env") { text_match(regex: "h.+") @report { text @where(is: "x") } } } }'
    project.commit(
        {
            ".env": "TOKEN=hunter2hunter2\n",
            ".seamlint/lints/team/a.graphql": 'query @lint(severity: ERROR, message: "a") ' + lint,
        }
    )
    said = why(project, "team/a")
    assert ".env:1: silent" in said
    assert "hunter2" not in said


def test_why_serves_lints_that_compare(shop):
    shop.write({"api/api/__init__.py": ""})
    assert "found: " in why(shop, "python-api/function-removed", "--baseline", "base")
    assert "silent: " in why(shop, "release/version-went-backwards", "api", "--baseline", "base")
    assert "pass `--baseline REV`" in shop.run("why", "release/version-went-backwards").stderr


def test_why_suggests_a_lint(shop):
    done = shop.run("why", "python/image-version-mismach")
    assert (done.returncode, MISMATCH in done.stderr) == (2, True)
