"""A folder's name suggests its role, and what it holds decides."""

import pytest

ROLES = "{ Repo { file { path @output role @output } } }"
BROKEN_SCRIPT = '[project]\nname = "handbook"\nversion = "1.0.0"\nscripts.handbook = "handbook.server:main"\n'


@pytest.mark.parametrize(
    ("path", "beside", "role"),
    [
        ("shop/cart.py", [], "product"),
        ("shop/test_cart.py", [], "test"),
        ("README.md", [], "docs"),
        ("compose.yaml.j2", [], "template"),
        ("{{cookiecutter.name}}/app.py", [], "template"),
        ("docs/conf.py", ["docs/index.rst"], "docs"),
        ("services/docs/app.py", ["services/docs/pyproject.toml", "services/docs/README.md"], "product"),
        ("apps/docs/app.js", ["apps/docs/package.json", "apps/docs/pages/start.mdx"], "docs"),
        ("shop/testing/client.py", ["shop/__init__.py", "shop/testing/__init__.py"], "product"),
        ("shop/testing/__init__.py", ["shop/__init__.py", "shop/testing/test_cart.py"], "test"),
        ("src/sample/__init__.py", [], "product"),
        ("demo/__init__.py", ["pyproject.toml"], "product"),
        ("examples/web/app.py", ["examples/web/pyproject.toml"], "example"),
        ("src/main/java/com/example/App.java", [], "product"),
        ("tests/fixtures/app.py", [], "test_data"),
        ("deps/zlib/zlib.c", ["deps/zlib/LICENSE"], "vendored"),
        ("deps/graph.c", [], "product"),
        ("vendor/lib/tests/a.py", [], "vendored"),
    ],
)
def test_role(project, path, beside, role):
    project.write(dict.fromkeys([path, *beside], '[project]\nname = "demo"\n'))
    assert {row["path"]: row["role"] for row in project.rows(ROLES)}[path] == role


@pytest.mark.parametrize(
    ("folder", "is_checked"), [("services/docs", True), ("e2e", True), ("examples/handbook", False)]
)
def test_a_project_is_checked_or_counted(project, folder, is_checked):
    project.write({f"{folder}/pyproject.toml": BROKEN_SCRIPT, f"{folder}/handbook/__init__.py": ""})
    project.write({f"{folder}/poetry.lock": ""} if folder != "services/docs" else {})
    report = project.report("check")
    assert (bool(report["findings"]), bool(report["summary"]["left_out"])) == (is_checked, not is_checked)
