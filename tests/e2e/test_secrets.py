"""No report shows the value of a variable from an env file or a Secret."""

import pytest

VALUE = "hunter2hunter2"
SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: web}\n"
COMPOSE = "services:\n  web:\n    image: web\n    {}\n  db:\n    image: postgres\n"
URL = f"postgres://shop:{VALUE}@db:5544/shop"
OWN_LINT = 'query @lint(severity: ERROR, message: "a") { Repo { text_match(regex: "(hunter2){2}") @report } }'

# For each way to a value: the lint that comes near it, and the files.
FAULTS = {
    "env file": (
        "net/port-mismatch",
        {"compose.yaml": COMPOSE.format("env_file: settings"), "settings": f"DATABASE_URL={URL}\n"},
    ),
    "host in an env file": (
        "net/host-unreachable",
        {"compose.yaml": COMPOSE.format("env_file: .env"), ".env": f"DATABASE_URL=postgres://{VALUE}/shop\n"},
    ),
    "interpolated": (
        "docker/build-file-missing",
        {"compose.yaml": COMPOSE.format("build: ${FOLDER}"), ".env": f"FOLDER={VALUE}\n"},
    ),
    "secret": ("team/a", {"k8s/a.yaml": f"{SECRET}stringData:\n  a: {VALUE}\n"}),
    "block in a secret": ("team/a", {"k8s/a.yaml": f"{SECRET}stringData:\n  a: |\n    {VALUE}: b\n"}),
    "flow map in a secret": ("team/a", {"k8s/a.yaml": f"{SECRET}stringData: {{a: {VALUE}}}\n"}),
    "later line of a value": ("team/a", {".env": f'KEY="a\n{VALUE}=b"\n'}),
    "saved on Windows": ("team/a", {".env": f"\ufeffKEY={VALUE}\r\n"}),
    "broken secret": ("repo/file-unreadable", {"k8s/a.yaml": f"{SECRET}stringData:\n  a: {VALUE}: b\n"}),
    "generator": (
        "repo/duplicate-key",
        {"kustomization.yaml": f"secretGenerator:\n- name: a\n  literals: [a={VALUE}]\n  literals: [b={VALUE}]\n"},
    ),
}


@pytest.mark.parametrize("way", FAULTS)
def test_no_report_shows_a_value(project, way):
    lint, files = FAULTS[way]
    formats = ["json", "sarif", "github", "gitlab", "junit", "markdown"]
    outputs = [f"--output={name}=../{name}" for name in formats]
    text = (
        project.commit(files | {".seamlint/lints/team/a.graphql": OWN_LINT})
        .run("check", "--select", lint, *outputs)
        .stdout
    )
    project.run("check", "--select", lint, "--accept")
    written = [project.path / ".seamlint/accepted.txt", *(project.path.parent / name for name in formats)]
    for report in (text, *(file.read_text() for file in written)):
        assert lint in report
        assert VALUE not in report


def test_a_digit_of_a_host_is_not_taken_for_a_value(project):
    settings = "DEBUG=1\nDATABASE_URL=postgres://shop-database-1:5432/shop\n"
    project.commit({"compose.yaml": COMPOSE.format("env_file: .env"), ".env.example": settings})
    assert "`shop-database-1:5432`" in project.run("check", "--select", "net/host-unreachable").stdout


def test_a_word_of_a_tracked_path_is_not_taken_for_a_value(project):
    files = {
        ".env.example": "TOKEN=test\n",
        "Dockerfile": "FROM rust:1.90\nCOPY Cargo.toml .\nRUN cargo build\n",
        "Cargo.toml": '[workspace]\nmembers = ["test-utils"]\n',
        "test-utils/Cargo.toml": '[package]\nname = "utils"\n',
    }
    assert "`test-utils/Cargo.toml`" in project.commit(files).run("check", "--select", "docker").stdout
