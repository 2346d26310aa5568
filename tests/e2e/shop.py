"""A small Python package in several releases, as a tree, a wheel or an sdist."""

import io
import tarfile
import zipfile

BOTH = "def total(): ...\ndef tax(): ...\n"
FEWER = "def tax(): ...\n"
MORE = BOTH + "def tip(): ...\n"


def package(version, code, name="shop", folder=""):
    stated = f'version = "{version}"' if version else 'dynamic = ["version"]'
    return {f"{folder}pyproject.toml": f'[project]\nname = "{name}"\n{stated}\n', f"{folder}{name}/__init__.py": code}


def released(project):
    return project.commit(package("1.0.0", BOTH), tag="v1.0.0")


def baselines(project, *args):
    return {found["name"]: found["baseline"] for found in project.report("semver", *args)["packages"]}


def outcome(project, *args):
    """The version of the only package's baseline, and the items that fail it."""
    report = project.report("semver", *args)
    (found,) = report["packages"]
    failing = [one["item"] for one in report["findings"] if one["severity"] == "error" and not one["covered"]]
    assert found["passed"] == (not failing)
    return found["baseline_version"], failing


def wheel(folder, version, files, *metadata, tag="py3-none-any"):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"shop-{version}-{tag}.whl"
    info = f"shop-{version}.dist-info"
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
        lines = ["Metadata-Version: 2.1", "Name: shop", f"Version: {version}", *metadata]
        archive.writestr(f"{info}/METADATA", "\n".join(lines) + "\n")
        archive.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
    return path


def write_tar(path, top, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(f"{top}/{name}")
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
    return path


def sdist(folder, version, files):
    metadata = {"PKG-INFO": f"Metadata-Version: 2.1\nName: shop\nVersion: {version}\n"}
    return write_tar(folder / f"shop-{version}.tar.gz", f"shop-{version}", metadata | files)
