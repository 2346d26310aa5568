"""Finds the released program that was built from these very sources.

The GitHub Action runs this as a command. It is also the build backend of `pyproject.toml`, so that pre-commit and
`pip install` compile only where there is no such release.
"""

from __future__ import annotations

import hashlib
import importlib
import os
import platform
import re
import subprocess
import sys
import urllib.request
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("CMakeLists.txt", "adapters", "base", "cli", "cmake", "engine", "examples/adapter", "lints", "schemas")
#: The name under which a release lists the checksum of its sources.
SOURCES_ENTRY = "sources"
OLDEST_GLIBC = (2, 28)


def sources_checksum() -> str:
    files = (file for name in SOURCES for file in (ROOT / name, *(ROOT / name).rglob("*")) if file.is_file())
    checksum = hashlib.sha256()
    for name in sorted(file.relative_to(ROOT).as_posix() for file in files if "__pycache__" not in file.parts):
        checksum.update(name.encode() + hashlib.sha256((ROOT / name).read_bytes()).digest())
    return checksum.hexdigest()


def version() -> str:
    return str(re.findall(r"project\(seamlint VERSION ([0-9.]+)", (ROOT / "CMakeLists.txt").read_text())[0])


def releases_address() -> str | None:
    """`SEAMLINT_RELEASES`, else the releases of the repository that this is a clone of."""
    if chosen := os.environ.get("SEAMLINT_RELEASES"):
        return None if chosen == "none" else chosen
    if not (ROOT / ".git").exists():
        return None
    command = ["git", "config", "--file", str(ROOT / ".git/config"), "remote.origin.url"]
    origin = subprocess.run(command, capture_output=True, text=True).stdout.strip()
    found = re.fullmatch(r"(https://[^@]+?)(\.git)?/?", origin)
    return f"{found[1]}/releases/download" if found else None


def runs_here(names: list[str]) -> bool:
    """Whether this system is as new as the one that the release's wheel names."""
    if sys.platform == "darwin":
        wanted = re.findall(r"macosx_(\d+)", " ".join(names))
        return all(int(platform.mac_ver()[0].split(".")[0]) >= int(major) for major in wanted)
    library, number = platform.libc_ver()
    return library == "glibc" and tuple(map(int, number.split(".")[:2])) >= OLDEST_GLIBC


def read(name: str) -> bytes:
    with urllib.request.urlopen(f"{releases_address()}/v{version()}/{name}", timeout=60) as answer:
        return bytes(answer.read())


def released_files() -> dict[str, str]:
    """The checksum of each file of the release by its name. Empty unless the release suits these sources here."""
    if releases_address() is None:
        return {}
    try:
        listing = read(f"seamlint-{version()}-{platform.system()}-{platform.machine()}.sha256")
    except OSError as problem:
        print(f"seamlint: there is no prebuilt program: {problem}", file=sys.stderr)
        return {}
    entries = re.findall(r"^([0-9a-f]{64})  (\w[\w.+-]*)$", listing.decode(errors="replace"), re.MULTILINE)
    files = {name: checksum for checksum, name in entries}
    return files if files.pop(SOURCES_ENTRY, None) == sources_checksum() and runs_here(list(files)) else {}


def download(suffix: str, folder: Path) -> str | None:
    """Writes the release's file with that suffix into the folder, and gives its name."""
    for name, checksum in released_files().items():
        if name.endswith(suffix):
            content = read(name)
            if hashlib.sha256(content).hexdigest() != checksum:
                raise SystemExit(f"seamlint: `{name}` does not have the checksum that its release lists")
            (folder / name).write_bytes(content)
            return name
    return None


def compiling_backend() -> Any:
    return importlib.import_module("scikit_build_core.build")


def get_requires_for_build_wheel(config_settings: Any = None) -> Any:
    if not config_settings and released_files():
        return []
    return compiling_backend().get_requires_for_build_wheel(config_settings)


def build_wheel(wheel_directory: str, config_settings: Any = None, metadata_directory: Any = None) -> Any:
    """Whoever passes settings wants a build of their own."""
    name = None if config_settings else download(".whl", Path(wheel_directory))
    return name or compiling_backend().build_wheel(wheel_directory, config_settings, metadata_directory)


def build_sdist(sdist_directory: str, config_settings: Any = None) -> Any:
    return compiling_backend().build_sdist(sdist_directory, config_settings)


def main(command: str = "", *paths: str) -> None:
    if command == "sources":
        print(sources_checksum())
    elif command == "list":
        for path in map(Path, paths):
            print(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}")
        print(f"{sources_checksum()}  {SOURCES_ENTRY}")
    elif command == "tarball":
        print(download(".tar.gz", Path(paths[0])) or "")
    else:
        raise SystemExit("usage: prebuilt.py sources | list FILE... | tarball FOLDER")


if __name__ == "__main__":
    main(*sys.argv[1:])
