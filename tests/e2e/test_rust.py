"""`semver` on Rust crates: Cargo, features, lint tables, ready-made JSON and published releases."""

import hashlib
import json
import os
import shutil
import subprocess

import pytest
from rust_examples import manifest, needs_cargo
from shop import write_tar

pytestmark = needs_cargo

BOTH = "pub fn total() {}\npub fn discount() {}\n"
ONE = "pub fn total() {}\n"


def write_pair(project, old=BOTH, new=ONE, more=""):
    files = {"old/src/lib.rs": old, "new/src/lib.rs": new}
    return project.write({**files, "old/Cargo.toml": manifest(more), "new/Cargo.toml": manifest(more)})


def changes(project, *args):
    findings = project.report("semver", *args)["findings"]
    return {(finding["lint"].removeprefix("rust-api/"), finding["item"]) for finding in findings}


def compare(project, *args):
    return changes(project, "new", "--baseline", "old", *args)


def tool_that_logs(folder, name):
    """An environment in which `name` notes its arguments in the log before it runs."""
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f'#!/bin/sh\necho "$@" >> {folder}/log\nexec {shutil.which(name)} "$@"\n')
    (folder / name).chmod(0o755)
    return {**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"}, folder / "log"


def test_a_tag_is_built_once_and_the_work_tree_stays_untouched(project, tmp_path):
    helper = {"helper/Cargo.toml": manifest(name="helper"), "helper/src/lib.rs": "pub struct Id;"}
    stale_lock = 'version = 4\n\n[[package]]\nname = "shop"\nversion = "0.1.0"\n'
    files = {"Cargo.toml": manifest('[dependencies]\nhelper = { path = "helper" }\n'), "Cargo.lock": stale_lock}
    project.commit({**files, **helper, "src/lib.rs": BOTH}, tag="v1.0.0").commit({"src/lib.rs": ONE})
    env, log = tool_that_logs(tmp_path / "bin", "cargo")

    first = project.run("semver", "--package", "shop", env=env)
    assert first.returncode == 1, first.stderr
    assert "function `shop::discount` is gone" in first.stdout
    assert "baseline/for/shop" in log.read_text()
    assert project.git("status", "--porcelain", "--ignored") == ""

    log.unlink()
    project.write({"src/lib.rs": "pub fn discount() {}\n"})
    second = project.run("semver", "--package", "shop", env=env)
    assert "function `shop::total` is gone" in second.stdout
    assert "shop::discount" not in second.stdout
    assert "baseline/for/shop" not in log.read_text()


def test_settings_of_cargo_above_the_repository_are_part_of_the_cache_key(project):
    project.commit({"Cargo.toml": manifest(), "src/lib.rs": "#[cfg(extra)] pub fn extra() {}"}, tag="v1.0.0")
    assert changes(project.commit({"src/lib.rs": ""})) == set()
    project.write({"../.cargo/config.toml": '[build]\nrustdocflags = ["--cfg", "extra"]\n'})
    assert changes(project) == {("function-missing", "shop::extra")}


def test_a_damaged_cache_is_a_miss(project, tmp_path):
    project.commit({"Cargo.toml": manifest(), "src/lib.rs": BOTH}, tag="v1.0.0").commit({"src/lib.rs": ONE})
    expected = changes(project)
    cached = list((tmp_path / "cache").rglob("shop.json"))
    assert len(cached) == 2
    for file in cached:
        file.write_text(file.read_text()[:500])
    assert changes(project) == expected == {("function-missing", "shop::discount")}


def test_a_change_in_an_ignored_file_is_seen(project):
    files = {"Cargo.toml": manifest(), "src/lib.rs": 'include!("made.rs");', ".gitignore": "made.rs"}
    write_pair(project).write({f"new/{name}": text for name, text in files.items()}).write({"new/src/made.rs": BOTH})
    assert compare(project) == set()
    project.write({"new/src/made.rs": ONE})
    assert compare(project) == {("function-missing", "shop::discount")}


@pytest.mark.parametrize(
    ("flags", "gone"),
    [
        ([], {"usual", "chosen"}),
        (["--all-features"], {"usual", "chosen", "unstable"}),
        (["--default-features"], {"usual"}),
        (["--only-explicit-features", "--features", "chosen"], {"chosen"}),
    ],
)
def test_feature_flags(project, flags, gone):
    old = "".join(f'#[cfg(feature = "{name}")] pub fn {name}() {{}}\n' for name in ("usual", "chosen", "unstable"))
    write_pair(project, old, "", '[features]\ndefault = ["usual"]\nusual = []\nchosen = []\nunstable = []\n')
    # The first run leaves other JSON in the cache.
    compare(project, "--only-explicit-features")
    assert compare(project, *flags) == {("function-missing", f"shop::{name}") for name in gone}


def test_default_features_that_do_not_compile_get_a_notice(project):
    guard = '#[cfg(not(feature = "a"))] pub use absent::Cart;\n'
    report = write_pair(project, guard + BOTH, guard + ONE, "[features]\na = []\n").report(
        "semver", "new", "--baseline", "old"
    )
    assert [finding["item"] for finding in report["findings"]] == ["shop::discount"]
    assert "with its default features cannot be built" in report["notices"][0]["message"]


def test_flags_of_the_user_apply_and_warnings_stop_nothing(project, monkeypatch):
    old = "#[cfg(extra)] pub fn extra() {}\n"
    write_pair(project, old, "", '[dependencies]\nhelper = { path = "../helper" }\n')
    project.write({"helper/Cargo.toml": manifest(name="helper"), "helper/src/lib.rs": "fn unused() {}"})
    monkeypatch.setenv("RUSTFLAGS", "-Dwarnings")
    assert compare(project) == set()
    monkeypatch.setenv("RUSTDOCFLAGS", "--cfg extra -Dwarnings")
    assert compare(project) == {("function-missing", "shop::extra")}


def test_items_of_a_dependency(project):
    helper = "pub struct A; pub struct B; pub type Alias = A; pub trait Base {} pub trait Derived: Base {}\n"
    signatures = [
        ("pub fn other(_: A) {}", "pub fn other(_: B) {}"),
        ("pub fn bound<T>(_: T) {} pub struct S;", "pub fn bound<T: Base>(_: T) {} pub struct S;"),
        ("impl Base for S {}", ""),
        ("pub fn alias() -> A { A }", "pub fn alias() -> Alias { A }"),
        ("pub fn implied<T: Derived>(_: T) {}", "pub fn implied<T: Derived + Base>(_: T) {}"),
        ("pub struct Moved; pub fn moved(_: Moved) {}", "pub use helper::B as Moved; pub fn moved(_: Moved) {}"),
    ]
    old, new = ("use helper::*;\n" + "\n".join(side) for side in zip(*signatures, strict=True))
    write_pair(project, old, new, '[dependencies]\nhelper = "1"\n[patch.crates-io]\nhelper = { path = "../helper" }\n')
    project.write({"helper/Cargo.toml": manifest(name="helper"), "helper/src/lib.rs": helper})
    use_local_registry(project, "new")
    assert compare(project) == {
        ("parameter-type-changed", "shop::other"),
        ("bound-tightened", "shop::bound"),
        ("trait-impl-removed", "shop::S"),
    }


def test_edition_2024_lets_an_opaque_result_borrow(project):
    source = "pub fn count(_: &str) -> impl Sized {}\n"
    write_pair(project, source, source).write({"new/Cargo.toml": manifest(edition="2024")})
    assert compare(project) == {("return-type-changed", "shop::count")}


def test_a_renamed_library_loses_its_paths(project):
    write_pair(project).write({"new/Cargo.toml": manifest('[lib]\nname = "store"\n')})
    assert compare(project) == {("module-missing", "shop"), ("function-missing", "shop::discount")}


@pytest.mark.parametrize(
    ("optional", "expected"), [("true", {("feature-not-enabled-by-default", "shop/helper")}), ("false", set())]
)
def test_a_feature_of_a_dependency_turns_on_its_namesake_only_if_that_is_optional(project, optional, expected):
    tables = f'[dependencies]\nhelper = {{ path = "../helper", optional = {optional} }}\n[features]\n'
    tables += 'helper = ["dep:helper"]\n' if optional == "true" else "helper = []\n"
    write_pair(project, ONE, ONE, tables).write({"old/Cargo.toml": manifest(tables + 'default = ["helper/a"]')})
    project.write({"helper/Cargo.toml": manifest("[features]\na = []", name="helper"), "helper/src/lib.rs": ""})
    assert compare(project) == expected


def test_excluded_paths(project):
    write_pair(project, "pub mod internal { pub fn f() {} }\n" + BOTH, "pub mod internal {}\n" + ONE)
    project.write({"new/seamlint.toml": '[semver]\nexclude = ["shop::internal"]\n'})
    assert compare(project) == {("function-missing", "shop::discount")}


WORKSPACE = "[workspace]\n[workspace.lints]\n[workspace.metadata.cargo-semver-checks.lints]\n"
OWN = "[package.metadata.cargo-semver-checks.lints]\n"
WARN_MINOR = 'function_missing = { level = "warn", required-update = "minor" }\n'


@pytest.mark.parametrize(
    ("tables", "severity", "bump", "status"),
    [
        (OWN + 'function_missing = "allow"\n', "note", "major", 0),
        (WORKSPACE + WARN_MINOR, "error", "major", 1),
        (WORKSPACE + WARN_MINOR + "[lints]\nworkspace = true\n", "warning", "minor", 0),
        (WORKSPACE + WARN_MINOR + OWN + 'workspace = true\nfunction_missing = "deny"\n', "error", "minor", 1),
    ],
)
def test_lint_tables(project, tables, severity, bump, status):
    write_pair(project).write({"new/Cargo.toml": manifest(tables, version="1.0.1")})
    done = project.run("semver", "new", "--baseline", "old", "--format", "json")
    (finding,) = json.loads(done.stdout)["findings"]
    assert (finding["severity"], finding["bump"], done.returncode) == (severity, bump, status)


@pytest.mark.parametrize(
    ("files", "args", "cause"),
    [
        ({"new/src/lib.rs": "pub fn total() -> Missing {}"}, [], "cannot find type `Missing`"),
        ({"new/Cargo.toml": manifest(OWN + 'function_missing = "forbid"')}, [], "is not a lint level"),
        ({}, ["--features", "nope"], "has no feature `nope`"),
        ({}, ["--target", "no-such-target"], "no-such-target"),
    ],
)
def test_what_cannot_be_built_exits_with_its_cause(project, files, args, cause):
    done = write_pair(project).write(files).run("semver", "new", "--baseline", "old", *args)
    assert done.returncode == 2
    assert cause in done.stderr


def test_cargo_is_missing_or_too_old(project, tmp_path):
    def run():
        done = write_pair(project).run("semver", "new", "--baseline", "old", env={"PATH": str(tmp_path)})
        assert done.returncode == 2
        return done.stderr

    assert "`cargo` is not on the PATH" in run()
    (tmp_path / "cargo").write_text("#!/bin/sh\necho 'cargo 1.80.1 (376290515 2024-07-16)'\n")
    (tmp_path / "cargo").chmod(0o755)
    assert "Cargo 1.80.1 is too old" in run()


def test_a_query_never_runs_cargo(project, tmp_path):
    env, log = tool_that_logs(tmp_path / "bin", "cargo")
    query = "{ Diff { rust_removed { path @output } } }"
    done = write_pair(project).run("query", "-", "-C", "new", "--baseline", "old", input=query, env=env)
    assert done.returncode == 0, done.stderr
    assert not log.exists()


@pytest.fixture
def documents(project):
    """The rustdoc JSON of two versions, with no manifest beside them."""
    sources = {"1.0.0": BOTH + "pub fn fee(_: u8) {}", "1.1.0": ONE + "pub fn fee(_: u16) {}"}
    flags = ["-Zunstable-options", "--output-format=json", "--document-private-items", "--document-hidden-items"]
    for version, source in sources.items():
        command = ["rustdoc", "-", "--crate-name=shop", f"--crate-version={version}", f"-o{version}", *flags]
        env = {**os.environ, "RUSTC_BOOTSTRAP": "1"}
        subprocess.run(command, input=source, text=True, cwd=project.path, check=True, env=env)
    return [json.loads((project.path / version / "shop.json").read_text()) for version in sources]


def compare_documents(project, old, new):
    project.write({"old.json": old, "new.json": new})
    return project.run("semver", "--baseline-rustdoc", "old.json", "--current-rustdoc", "new.json", "--format", "json")


@pytest.mark.parametrize("version", [57, 58, 59, 60, 61, 62])
def test_ready_made_json_of_each_format(project, documents, version):
    old, new = documents
    new["format_version"] = version
    for item in new["index"].values():
        item |= {"stability": None, "const_stability": {"feature": "x"}}
    done = compare_documents(project, json.dumps(old), "\ufeff" + json.dumps(new, indent=2, sort_keys=True))
    assert done.returncode == 1, done.stderr
    report = json.loads(done.stdout)
    assert {finding["item"] for finding in report["findings"]} == {"shop::discount", "shop::fee"}
    assert [report["packages"][0][key] for key in ("baseline_version", "current_version")] == ["1.0.0", "1.1.0"]
    assert len(report["notices"]) == (version > 61)


def test_unknown_kinds_are_never_a_change(project, documents):
    old, new = documents
    items = {item["name"]: item for item in new["index"].values()}
    items["fee"]["inner"]["function"]["sig"]["inputs"][0][1] = {"future_type": {}}
    items["total"]["inner"] = {"future_item": {}}
    done = compare_documents(project, json.dumps(old), json.dumps(new))
    assert [finding["item"] for finding in json.loads(done.stdout)["findings"]] == ["shop::discount"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda new: json.dumps(new)[:-200], "it ends too early"),
        (lambda new: "<html>", "is not rustdoc JSON"),
        (lambda new: json.dumps({**new, "root": 9999}), "no root module"),
        (lambda new: json.dumps(new).replace('{"function":', '{"variant":'), "cannot be a member of `shop`"),
        (lambda new: json.dumps({**new, "format_version": 45}), "has rustdoc format 45"),
        (lambda new: json.dumps({**new, "includes_private": False}), "lacks the private items"),
    ],
)
def test_json_that_cannot_be_used(project, documents, damage, cause):
    done = compare_documents(project, json.dumps(documents[0]), damage(documents[1]))
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_deprecated_item_may_go_in_a_minor_release(project):
    marked = "#[deprecated]\npub fn old() {}\n#[deprecated]\npub mod legacy { pub fn run() {} }\n"
    write_pair(project, BOTH + marked).write({"new/seamlint.toml": 'semver.removals = "after-deprecation"'})
    findings = project.report("semver", "new", "--baseline", "old", "--release-type", "minor")["findings"]
    assert len(findings) > 2
    assert [finding["item"] for finding in findings if not finding["covered"]] == ["shop::discount"]


@pytest.fixture
def publish_crate(tmp_path, monkeypatch):
    """Adds a crate to the only registry that Cargo knows."""
    registry = tmp_path / "registry"
    home = tmp_path / "cargo-home"
    home.mkdir()
    (home / "config.toml").write_text(
        f'[source.crates-io]\nreplace-with = "local"\n[source.local]\nlocal-registry = "{registry}"\n'
    )
    monkeypatch.setenv("CARGO_HOME", str(home))

    def add(name, version, code, needs=None, is_yanked=False):
        text = f'[package]\nname = "{name}"\nversion = "{version}"\n[dependencies]\n'
        files = {"Cargo.toml": text + (f'{needs} = "*"\n' if needs else ""), "src/lib.rs": code}
        index = registry / "index" / name[:2] / name[2:4] / name
        index.parent.mkdir(parents=True, exist_ok=True)
        archive = write_tar(registry / f"{name}-{version}.crate", f"{name}-{version}", files)
        dependency = {"name": needs, "req": "*", "features": [], "optional": False, "default_features": True}
        entry = {"name": name, "vers": version, "deps": [dependency] if needs else [], "features": {}}
        entry |= {"cksum": hashlib.sha256(archive.read_bytes()).hexdigest(), "yanked": is_yanked}
        with index.open("a") as lines:
            lines.write(json.dumps(entry) + "\n")

    return add


def test_a_yanked_dependency_leads_to_no_older_baseline(project, publish_crate):
    publish_crate("coins", "0.1.0", "", is_yanked=True)
    publish_crate("shop", "1.0.0", ONE)
    publish_crate("shop", "1.1.0", BOTH, needs="coins")
    project.write({"Cargo.toml": '[package]\nname = "shop"\nversion = "1.1.1"\n', "src/lib.rs": ONE})
    done = project.run("semver", "--baseline", "published")
    assert done.returncode != 0
    assert "1.1.0" in done.stdout + done.stderr


def use_local_registry(project, folder):
    registry = project.path.parent / "registry"
    registry.mkdir(exist_ok=True)
    settings = f'[source.crates-io]\nreplace-with = "local"\n[source.local]\ndirectory = "{registry}"\n'
    project.write({f"{folder}/.cargo/config.toml": settings})
    return registry


@pytest.mark.parametrize("is_tag_moved", [False, True])
def test_published_baseline(project, is_tag_moved):
    registry = use_local_registry(project, ".")
    project.commit({"Cargo.toml": manifest(), "src/lib.rs": BOTH}, tag="v1.0.0")
    record = json.dumps({"git": {"sha1": project.git("rev-parse", "HEAD")}})
    for version, source in {"0.9.0": ONE, "1.0.0": BOTH, "2.0.0": ""}.items():
        files = {"Cargo.toml": manifest(version=version), "src/lib.rs": source, ".cargo_vcs_info.json": record}
        type(project)(registry / version).write({**files, ".cargo-checksum.json": '{"files": {}}'})
    project.commit({"Cargo.toml": manifest(version="1.1.0"), "src/lib.rs": ONE})
    if is_tag_moved:
        project.git("tag", "--force", "v1.0.0")

    mismatch = {("release/published-commit-mismatch", "shop")} if is_tag_moved else set()
    assert changes(project, "--baseline", "published") == {("function-missing", "shop::discount"), *mismatch}

    shutil.rmtree(registry / "0.9.0")
    shutil.rmtree(registry / "1.0.0")
    done = project.run("semver", "--baseline", "published")
    assert done.returncode == 2
    assert "no release of `shop`" in done.stderr
