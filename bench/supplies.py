"""The peers and inputs, each fetched at a pinned version into build/bench on first use."""

import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

from libraries import LANGUAGES, write_release
from monorepo import write_monorepo

BENCH = Path(__file__).resolve().parent
ROOT = BENCH.parent
STORE = ROOT / "build/bench"
SEAMLINT = ROOT / "build/release/seamlint"

PYTHON_PEERS = ("ast-grep-cli==0.51.3", "deptry==0.25.1", "griffe==2.5.0", "ruff==0.17.8")
KNIP = "knip@6.56.0"
LYCHEE = "lychee=0.23.0"
CONFTEST = "conftest=0.68.0"
HELM = "kubernetes-helm=4.2.0"
CARGO_SEMVER_CHECKS = "cargo-semver-checks@0.50.0"
REVISIONS = {
    "GoogleCloudPlatform/bank-of-anthos": "d0af04743a6d951665169ca6370d15725ec51252",
    "apollographql/apollo-server": "4f154060bbe57d3bd612cb09ab63467f319d4ba5",
    "bitnami/charts": "5165628ae06697f8f68a670bef7739d93c4b7f44",
    "feast-dev/feast": "f0bc0700be7029166e6605e407de6d229cd1e93e",
    "libgit2/libgit2": "v1.9.0",
    "litestar-org/litestar": "8bd57248db3fd69aeda9c1ad6250aee2dbabf2b2",
    "pallets/flask": "2.3.0",
    "pydantic/pydantic-ai": "4fda38988f2939fa6ea9cdefcf120693e10ef491",
    "pydata/xarray": "b1c1dc549b62bdfc8de0bdded24f56464cf0db1a",
    "pytest-dev/pytest": "df87db7b0462fb764ef73fa00561adf8ad047572",
    "sqlalchemy/sqlalchemy": "rel_2_0_34",
    "testcontainers/testcontainers-go": "5dec9ddf82f06015084271a2de8e44da00c221b1",
}


def call(*words: str | Path, folder: Path = ROOT) -> None:
    subprocess.run(words, cwd=folder, check=True, stdout=sys.stderr)


def git(folder: Path, *words: str) -> None:
    call("git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", *words, folder=folder)


def commit_all(folder: Path, tag: str) -> None:
    if not (folder / ".git").exists():
        git(folder, "init", "-q", "-b", "main")
    for words in (("add", "-A"), ("commit", "-qm", tag), ("tag", tag)):
        git(folder, *words)


def mark_as_root(folder: Path) -> None:
    """Without this or a `.git`, seamlint takes the folder for a part of this checkout."""
    (folder / "seamlint.toml").touch()


def stored(name: str, make: Callable[[Path], object]) -> Path:
    """The folder of that name, which `make` fills if it is not there."""
    folder = STORE / name
    if not folder.exists():
        print(f"preparing {folder}", file=sys.stderr)
        folder.parent.mkdir(parents=True, exist_ok=True)
        try:
            make(folder)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    return folder


def python_peer(name: str) -> Path:
    def install(folder: Path) -> None:
        call(sys.executable, "-m", "venv", folder)
        call(folder / "bin/pip", "install", "--quiet", *PYTHON_PEERS)

    return stored("python-peers", install) / "bin" / name


def knip() -> Path:
    folder = stored("knip", lambda to: call("npm", "install", "--silent", "--prefix", to, KNIP))
    return folder / "node_modules/.bin/knip"


def conda_peer(name: str, package: str) -> Path:
    folder = stored(name, lambda to: call("micromamba", "create", "-qy", "-p", to, "-c", "conda-forge", package))
    return folder / "bin" / name


def conftest() -> Path:
    return conda_peer("conftest", CONFTEST)


def lychee() -> Path:
    return conda_peer("lychee", LYCHEE)


def helm() -> Path:
    return conda_peer("helm", HELM)


def cargo_semver_checks() -> Path:
    folder = stored(
        "cargo-semver-checks", lambda to: call("cargo", "install", "--locked", "--root", to, CARGO_SEMVER_CHECKS)
    )
    return folder / "bin/cargo-semver-checks"


def trustfall() -> Path:
    def build(folder: Path) -> None:
        shutil.copytree(BENCH / "engine/trustfall", folder)
        call("cargo", "build", "--release", "--quiet", folder=folder)

    return stored("trustfall", build) / "target/release/trustfall-bench"


def repository(name: str) -> Path:
    def clone(folder: Path) -> None:
        call("git", "clone", "--quiet", f"https://github.com/{name}", folder)
        git(folder, "checkout", "--quiet", REVISIONS[name])

    return stored(Path(name).name, clone)


def release(name: str, tag: str) -> Path:
    """The files of a repository at a tag."""

    def unpack(folder: Path) -> None:
        git(repository(name), "archive", f"--output={folder}.tar", tag)
        shutil.unpack_archive(f"{folder}.tar", folder)
        mark_as_root(folder)

    return stored(f"{Path(name).name}-{tag}", unpack)


def crate(name: str, version: str) -> Path:
    def download(folder: Path) -> None:
        holder = STORE / "crate-holder"
        shutil.rmtree(holder, ignore_errors=True)
        (holder / "src").mkdir(parents=True)
        (holder / "src/lib.rs").touch()
        manifest = f'[package]\nname = "holder"\nedition = "2021"\n[dependencies]\n{name} = "={version}"\n[workspace]\n'
        (holder / "Cargo.toml").write_text(manifest)
        call("cargo", "vendor", "--quiet", folder=holder)
        shutil.copytree(holder / "vendor" / name, folder)
        commit_all(folder, version)

    return stored(f"{name}-{version}", download)


def django() -> Path:
    """Django's published 5.2 and 6.0, committed and tagged."""

    def commit_wheels(folder: Path) -> None:
        folder.mkdir()
        for version in ("5.2", "6.0"):
            flags = (
                "--quiet",
                "--no-deps",
                "--only-binary=:all:",
                "--python-version=3.13",
                f"--dest={STORE / 'wheels'}",
            )
            call(python_peer("pip"), "download", *flags, f"django=={version}")
            for earlier in folder.glob("[Dd]jango*"):
                shutil.rmtree(earlier)
            zipfile.ZipFile(next((STORE / "wheels").glob(f"[Dd]jango-{version}-*"))).extractall(folder)
            commit_all(folder, version)

    return stored("django", commit_wheels)


def shop() -> Path:
    return stored("shop", lambda folder: commit_all(shutil.copytree(ROOT / "fixtures/shop", folder), "base"))


def library(language: str, modules: int) -> Path:
    """With its first release tagged `v1.0.0`."""

    def write(folder: Path) -> None:
        for is_second, tag in ((False, "v1.0.0"), (True, "next")):
            write_release(folder, LANGUAGES[language], modules, is_second)
            commit_all(folder, tag)

    return stored(f"library-{language}-{modules}", write)


def monorepo(services: int) -> Path:
    """With one changed file staged."""

    def write(folder: Path) -> None:
        write_monorepo(folder, services)
        commit_all(folder, "base")
        git(folder, "repack", "-adq")
        with sorted(folder.glob("services/*/Dockerfile"))[1].open("a") as dockerfile:
            dockerfile.write("LABEL edited=yes\n")
        git(folder, "add", "-A")

    return stored(f"monorepo-{services}", write)
