"""What each build backend ships, and where it finds a version. The expected values are those of real wheels."""

import pytest

BACKENDS = {
    "hatch": "hatchling.build",
    "maturin": "maturin",
    "pdm": "pdm.backend",
    "poetry": "poetry.core.masonry.api",
    "scikit-build": "scikit_build_core.build",
    "uv": "uv_build",
}
WHEEL = "hatch.build.targets.wheel"
SOURCES = ["src/shop/__init__.py", "src/shop/café.py", "src/shop/old/__init__.py", "tests/__init__.py"]
ALL = "shop shop.café shop.old"
NEW = "shop shop.café"


def manifest(table, settings):
    return (
        f'[build-system]\nbuild-backend = "{BACKENDS[table.split(".")[0]]}"\n'
        f'[project]\nname = "shop"\ndynamic = ["version"]\n[tool.{table}]\n{settings}\n'
    )


def shipped(project):
    rows = project.rows("{ Repo { python_project { shipped_module { name @output } } } }")
    return " ".join(sorted(row["name"] for row in rows))


def versions(project):
    return [row["value"] for row in project.rows("{ Repo { python_project { version { value @output } } } }")]


@pytest.mark.parametrize(
    ("table", "settings", "modules"),
    [
        (WHEEL, 'include = ["shop"]\nsources = ["src"]', ALL),
        (WHEEL, 'include = ["/src", "!old"]\nsources = ["src"]', NEW),
        (WHEEL, 'packages = ["src/shop"]\nonly-include = ["tests"]', "tests"),
        (WHEEL, 'only-include = ["src/shop/old"]\nsources = { "src/shop" = "till" }', "till.old"),
        (WHEEL, 'packages = ["src/shop"]\nexclude = ["*.py", "!café.py"]', "shop.café"),
        (WHEEL, 'packages = ["src/shop"]\nexclude = ["old"]\nartifacts = ["old"]', ALL),
        ("poetry", 'packages = [{ include = "old", from = "src/shop", to = "acme" }]', "acme.old"),
        ("poetry", 'exclude = ["./src/shop/old/"]', NEW),
        ("poetry", 'exclude = ["src/shop/old"]\ninclude = [{ path = "src/shop/old/*", format = "wheel" }]', ALL),
        ("poetry", 'include = [{ path = "tests", format = "wheel" }]', ALL + " tests"),
        ("maturin", 'python-source = "src"\nexclude = [{ path = "**/old/*", format = "wheel" }]', NEW),
        ("pdm.build", 'excludes = ["src/shop/old/"]', NEW),
        ("pdm.build", 'source-includes = ["src/shop/old"]', NEW),
        ("uv.build-backend", 'wheel-exclude = ["shop/old"]', NEW),
        ("scikit-build", 'wheel.exclude = ["shop/old"]', NEW),
        ("scikit-build", 'wheel.packages = { "acme/old" = "src/shop/old" }', "acme.old"),
    ],
)
def test_shipped_modules(project, table, settings, modules):
    project.write(dict.fromkeys(SOURCES, "") | {"pyproject.toml": manifest(table, settings)})
    assert shipped(project) == modules


def test_hatch_can_leave_out_what_is_in_no_package(project):
    files = dict.fromkeys([*SOURCES, "src/shop/loose/tool.py"], "")
    project.write(files | {"pyproject.toml": manifest(WHEEL, 'packages = ["src/shop"]\nonly-packages = true')})
    assert shipped(project) == ALL


@pytest.mark.parametrize(
    ("table", "settings", "folder", "package"),
    [("maturin", 'module-name = "till._core"', "till", "till"), ("scikit-build", "", "python/shop", "shop")],
)
def test_the_package_of_a_compiled_project(project, table, settings, folder, package):
    project.write({"pyproject.toml": manifest(table, settings), f"{folder}/__init__.py": ""})
    assert shipped(project) == package


@pytest.mark.parametrize(
    ("table", "settings", "expected"),
    [
        ("hatch.version", 'path = "about.py"', "3.0"),
        ("hatch.version", 'path = "about.py"\nsource = "code"', "2.0"),
        ("hatch.version", 'path = "VERSION"', "4.0"),
        ("pdm.version", 'source = "file"\npath = "about.py"', "3.0"),
        ("scikit-build.metadata.version", 'provider = "scikit_build_core.metadata.regex"\ninput = "VERSION"', "4.0"),
    ],
)
def test_dynamic_versions(project, table, settings, expected):
    project.write({"about.py": 'VERSION = "3.0"  # first\n__version__ = "2.0"\n', "VERSION": "__version__ = '4.0'\n"})
    assert versions(project.write({"pyproject.toml": manifest(table, settings)})) == [expected]


def test_hatch_toml_replaces_the_tables_of_the_manifest(project):
    project.write(dict.fromkeys(SOURCES, '__version__ = "2.0"\n'))
    own = '[version]\npath = "tests/__init__.py"\n[build]\npackages = ["src/shop/old"]\n'
    project.write({"pyproject.toml": manifest(WHEEL, 'packages = ["src/shop"]'), "hatch.toml": own})
    assert (shipped(project), versions(project)) == ("old", ["2.0"])
