"""`semver` in each language."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

import supplies
from libraries import LANGUAGES, last_dropped_function
from measure import Command, compare, run_once
from supplies import SEAMLINT, STORE

SEMVER_CACHE = STORE / "semver-cache"


def semver(folder: Path, shows: str, *flags: str | Path, prepare: Callable[[], object] = lambda: None) -> Command:
    return Command([SEAMLINT, "semver", *flags], folder, lambda output: shows in output, prepare=prepare)


def griffe(folder: Path, package: str, baseline: str, *flags: str) -> Command:
    words = [supplies.python_peer("griffe"), "check", package, "--against", baseline, *flags]
    return Command(words, folder, lambda output: package in output and "Traceback" not in output)


def python() -> None:
    django = supplies.django()
    module = django / "django/shortcuts.py"
    original = module.read_text()
    warm = ("--baseline", "5.2", "--cache-dir", SEMVER_CACHE)

    def edit() -> None:
        module.write_text(f"{original}# {module.stat().st_mtime_ns}\n")

    def restore() -> None:
        if module.read_text() != original:
            module.write_text(original)

    ours = {
        "`semver`, Django 5.2 to 6.0": semver(django, "needs 6.0", "--baseline", "5.2", "--no-cache"),
        "The same, warm, one file changed": semver(django, "needs 6.0", *warm, prepare=edit),
        "The same, warm": semver(django, "needs 6.0", *warm, prepare=restore),
    }
    compare("griffe check", griffe(django, "django", "5.2", "--search", "."), ours)
    restore()

    for name, source_root, baseline in (
        ("sqlalchemy/sqlalchemy", "lib", "rel_1_4_54"),
        ("pallets/flask", "src", "2.2.5"),
    ):
        folder = supplies.repository(name)
        command = semver(folder, "needs", "--baseline", baseline, "--no-cache")
        work = f"`semver`, {folder.name} {baseline} to {supplies.REVISIONS[name]}"
        compare("griffe check", griffe(folder, folder.name, baseline, "--search", source_root), {work: command})


def cpp() -> None:
    old, new = (supplies.release("libgit2/libgit2", tag) for tag in ("v1.8.4", "v1.9.0"))
    # The peer wants a library even to compare headers alone, and refuses libgit2's stdint.h for old compilers.
    library = STORE / "libempty.so"
    supplies.call("cc", "-shared", "-xc", os.devnull, "-o", library)
    for side in (old, new):
        parts = {"version": side.name, "libs": library, "skip_headers": "stdint.h"}
        parts |= dict.fromkeys(("headers", "include_paths"), side / "include")
        descriptor = "".join(f"<{key}>\n{value}\n</{key}>\n" for key, value in parts.items())
        (STORE / f"{side.name}.xml").write_text(descriptor)
    words = [
        "abi-compliance-checker",
        "-l",
        "git2",
        "-headers-only",
        "-old",
        f"{old.name}.xml",
        "-new",
        f"{new.name}.xml",
    ]
    peer = Command(words, STORE, lambda output: "Source compatibility:" in output)
    ours = semver(new, "git_config_entry::free", "--baseline", old, "--no-cache")
    compare("abi-compliance-checker", peer, {"`semver`, libgit2 v1.8.4 to v1.9.0": ours})


def rust_pair(flags: list[str | Path], prepare: Callable[[], object] = lambda: None) -> tuple[Command, Command]:
    # With a patch release declared, the peer skips no lint for being covered by the version.
    flags = [*flags, "--release-type", "patch"]
    words = [supplies.cargo_semver_checks(), "semver-checks", *flags]
    peer = Command(words, STORE, lambda output: "checks:" in output, (0, 100), prepare)
    return peer, semver(STORE, "needs", *flags, "--cache-dir", SEMVER_CACHE, prepare=prepare)


def rustdoc_file(name: str, version: str) -> Path:
    def document(folder: Path) -> None:
        flags = (
            "-Zunstable-options --output-format=json --document-private-items --document-hidden-items --cap-lints=allow"
        )
        words = (
            "cargo",
            "rustdoc",
            "--quiet",
            "--lib",
            "--no-default-features",
            f"--target-dir={folder}",
            "--",
            *flags.split(),
        )
        supplies.call("env", "RUSTC_BOOTSTRAP=1", *words, folder=supplies.crate(name, version))

    return next(supplies.stored(f"{name}-{version}-rustdoc", document).glob("doc/*.json"))


def rust() -> None:
    target = STORE / "cargo-target"
    os.environ["CARGO_TARGET_DIR"] = str(target)

    def forget() -> None:
        for folder in (target, SEMVER_CACHE):
            shutil.rmtree(folder, ignore_errors=True)

    old_file, new_file = (rustdoc_file("aws-sdk-ec2", version) for version in ("1.290.0", "1.294.0"))
    peer, ours = rust_pair(["--baseline-rustdoc", old_file, "--current-rustdoc", new_file], forget)
    compare("cargo-semver-checks", peer, {"`semver`, rustdoc files of aws-sdk-ec2 1.290 and 1.294": ours})

    old, new = (supplies.crate("serde_json", version) for version in ("1.0.128", "1.0.140"))
    sides: list[str | Path] = ["--baseline-root", old, "--manifest-path", new / "Cargo.toml", "--default-features"]
    peer, ours = rust_pair(sides, forget)
    compare("cargo-semver-checks", peer, {"`semver`, serde_json 1.0.128 to 1.0.140, first run": ours})
    peer, ours = rust_pair(sides)
    for command in (peer, ours):
        run_once(command)
    compare("cargo-semver-checks", peer, {"The same, repeated": ours})


def libraries() -> None:
    def command(language: str, modules: int) -> Command:
        folder = supplies.library(language, modules)
        return semver(folder, last_dropped_function(modules), "--baseline", "v1.0.0", "--no-cache")

    for language in LANGUAGES:
        compare(
            "itself on 200", command(language, 200), {f"`semver`, {language}, 2,000 modules": command(language, 2000)}
        )
