"""Which release `semver` compares with."""

import os

import pytest
from shop import BOTH, FEWER, MORE, baselines, outcome, package, released, sdist, wheel

GONE = ["shop.total"]


@pytest.mark.parametrize(
    "tag",
    "v1.2.3 V1.2.3 v.1.2.3 r1.2.3 rel_1_2_3 R_1_2_3 VER-1-2-3 release-1.2.3 releases/v1.2.3 v1.2.3-stable shop-1_2_3 "
    "shop/v1.2.3 shop@1.2.3 shop==1.2.3 shop_v1.2.3 Shop-release-1.2.3 libshop-1.2.3 python-shop-1.2.3".split(),
)
def test_common_styles_of_tag(project, tag):
    project.commit(package(None, BOTH), tag=tag).commit(package("1.2.4", FEWER))
    assert outcome(project) == ("1.2.3", GONE)


@pytest.mark.parametrize("tag", ["shipped_1.4.46", "shipped_1_4_46"])
def test_a_pattern_names_any_other_style(project, tag):
    project.commit(package(None, BOTH), tag=tag).commit(package(None, FEWER))
    assert "set `tag`" in project.run("semver").stderr
    project.commit({"seamlint.toml": 'semver.tag = "shipped_{version}"'}, tag="v9.0.0").commit({"README.md": ""})
    assert outcome(project) == ("1.4.46", GONE)
    assert "needs `{version}`" in project.write({"seamlint.toml": 'semver.tag = "v*"'}).run("semver").stderr


@pytest.mark.parametrize(("name", "tag"), [("gauge", "gauge-8_5_0"), ("hdf5", "hdf5_8_5_0"), ("c-ares", "cares-8_5_0")])
def test_a_tag_named_after_a_c_library(project, name, tag):
    def library(version, declarations):
        return {"configure.ac": f"AC_INIT([{name}], [{version}])\n", "include/gauge.h": declarations}

    project.commit(library("8.5.0", "int level(void);\nint reset(void);\n"), tag=tag)
    assert outcome(project.commit(library("8.6.0", "int level(void);\n"))) == ("8.5.0", ["reset"])


@pytest.mark.parametrize(
    ("first", "second"), [("v1.0.0", "rel_1_1_0"), ("shop-1.0.0", "v1.1.0"), ("v1.0.0", "shipped_1.1.0")]
)
@pytest.mark.parametrize("folder", ["", "libs/shop/"])
def test_a_change_of_style_leaves_no_stale_baseline(project, first, second, folder):
    project.commit(package("1.0.0", FEWER, folder=folder) | package("7.0.0", BOTH, "till", "libs/till/"), tag=first)
    project.commit(package("1.1.0", BOTH, folder=folder), tag=second).commit(package("1.1.1", FEWER, folder=folder))
    assert outcome(project, "-p", "shop") == ("1.1.0", GONE)


@pytest.mark.parametrize("tag", ["chart-1.1.0", "build-77", "2024-01-05", "release-2024.01.05", "till-v1.0.1"])
def test_other_tags_are_no_releases(project, tag):
    released(project).commit(package("1.0.1", FEWER) | package("1.0.1", BOTH, "till", "libs/till/"), tag=tag)
    assert outcome(project.commit(package("1.2.0", FEWER)), "-p", "shop") == ("1.0.0", GONE)


@pytest.mark.parametrize("is_dynamic", [False, True])
def test_a_release_on_a_release_branch_counts(project, is_dynamic):
    def at(version, code):
        return package(None if is_dynamic else version, code) | {"CHANGES": version}

    project.commit(at("1.0.0", FEWER), tag="v1.0.0").commit(at("1.1.0.dev0", BOTH))
    project.git("checkout", "-qb", "release-1.1")
    project.commit(at("1.1.0", BOTH), tag="v1.1.0").git("checkout", "-qb", "release-1.0", "v1.0.0")
    assert outcome(project.commit(at("1.0.1", FEWER))) == ("1.0.0", [])
    project.git("checkout", "-q", "main")
    assert outcome(project.commit(at("1.2.0", FEWER))) == ("1.1.0", GONE)
    assert "branch" in project.report("semver")["packages"][0]["baseline_reason"]


def test_a_branch_that_is_behind_is_not_compared_with_later_releases(project):
    project.commit(package(None, FEWER), tag="v1.0.0").commit(package(None, BOTH), tag="v1.1.0")
    project.git("checkout", "-qb", "topic", "v1.0.0")
    assert outcome(project.commit({"README.md": ""})) == ("1.0.0", [])


@pytest.mark.parametrize(
    "edit",
    [
        {},
        {"shop/_stamp.py": 'VERSION = "1.0.1"\nCOMMIT = "abc"\n'},
        {"shop/_stamp.py": 'VERSION = "unknown"\nCOMMIT = "abc"\n'},
        {"shop/_version.py": "import json\n\ndef get():\n    return json.loads('\"1.0.1\"')\n"},
        {"CHANGELOG.md": "Released today.\n"},
        package("1.0.1", FEWER),
    ],
)
def test_the_job_of_a_tag_compares_with_the_release_before(project, edit):
    stubs = {"shop/_stamp.py": 'VERSION = "unknown"\nCOMMIT = ""\n', "shop/_version.py": "", "CHANGELOG.md": ""}
    project.commit(package(None, BOTH) | stubs, tag="v1.0.0").commit(package(None, FEWER), tag="v1.0.1")
    assert outcome(project.write(edit)) == ("1.0.0", GONE)


@pytest.mark.parametrize("edit", [package("1.1.1", FEWER), package("1.1.0", FEWER + "def tip(): ...\n")])
def test_once_work_goes_on_that_tag_is_the_baseline(project, edit):
    released(project).commit(package("1.1.0", FEWER), tag="v1.1.0")
    assert outcome(project.write(edit)) == ("1.1.0", [])


def test_a_wheel_of_a_past_release_is_compared_with_the_one_before_it(project, tmp_path):
    released(project).commit(package("1.1.0", FEWER), tag="v1.1.0").commit(package("1.2.0", MORE), tag="v1.2.0")
    assert outcome(project, wheel(tmp_path / "dist", "1.1.0", {"shop/__init__.py": FEWER})) == ("1.0.0", GONE)


@pytest.mark.parametrize("stated", [None, "1.5.0.dev0"])
@pytest.mark.parametrize("flags", [[], ["--baseline", "rel_1_4_46"], ["--baseline", "HEAD~2"]])
def test_the_tag_says_which_release_a_commit_is(project, stated, flags):
    project.commit(package(stated, BOTH), tag="rel_1_4_46").commit().commit(package("2.0.0", FEWER))
    assert outcome(project, *flags) == ("1.4.46", [])
    assert outcome(project.write(package("1.5.0", FEWER)), *flags) == ("1.4.46", GONE)


def test_a_higher_tag_of_an_earlier_scheme_is_passed_over(project):
    project.commit(package("9.0.0", ""), tag="v9.0.0")
    assert baselines(released(project).write(package("1.0.1", BOTH))) == {"shop": "v1.0.0"}


def test_a_package_need_not_share_the_version_of_the_tags(project):
    project.commit(package("0.3.0", BOTH, folder="a/") | package("5.0.0", BOTH, "till", "b/"), tag="v5.0.0")
    assert outcome(project.write(package("0.3.1", BOTH, folder="a/")), "-p", "shop") == ("0.3.0", [])


@pytest.mark.parametrize(
    ("ours", "theirs"), [("py-1.0.0", "shop-v1.5.0"), ("shop-v1.0.0", "v1.5.0"), ("v1.0.0", "v1.5.0")]
)
@pytest.mark.parametrize(("folder", "crate"), [("python/", ""), ("", "rust/"), ("python/", "shop/")])
def test_the_tags_of_a_crate_of_the_same_name_are_its_own(project, ours, theirs, folder, crate):
    def namesake(version):
        return {f"{crate}Cargo.toml": f'[package]\nname = "shop"\nversion = "{version}"\n', f"{crate}src/lib.rs": ""}

    project.commit(package("1.0.0", BOTH, folder=folder) | namesake("1.4.0"), tag=ours)
    project.commit(package("1.0.0", FEWER, folder=folder) | namesake("1.5.0"), tag=theirs)
    project.commit(package("1.6.0", FEWER, folder=folder))
    assert outcome(project, "--language", "python") == ("1.0.0", GONE)


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Lists a file in the only index that pip knows."""
    index = tmp_path / "index/shop"
    for name in ("PIP_FIND_LINKS", "PIP_EXTRA_INDEX_URL", "PIP_NO_INDEX"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", index.parent.as_uri())

    def add(version, code, make=wheel, attributes="", **options):
        name = make(index, version, {"shop/__init__.py": code}, **options).name
        with (index / "index.html").open("a") as page:
            page.write(f'<a href="{name}" {attributes}>{name}</a>\n')

    return add


def test_the_published_baseline_is_of_the_same_line(project, publish):
    publish("1.4.0", BOTH)
    publish("1.4.1rc1", FEWER)
    publish("2.0.0", "")
    assert outcome(project.commit(package("1.4.1", FEWER)), "--baseline", "published") == ("1.4.0", GONE)
    assert outcome(project.commit(package("2.0.0", "")), "--baseline", "published") == ("2.0.0", [])
    project.git("tag", "v2.0.0")
    assert outcome(project, "--baseline", "published") == ("1.4.0", [])


def test_the_published_baseline_may_be_for_another_platform(project, publish):
    publish("1.0.0", FEWER)
    publish("1.1.0", BOTH, tag="cp39-abi3-win_amd64")
    publish("1.1.1", "", tag="cp39-abi3-win_amd64", attributes='data-yanked=""')
    assert outcome(project.write(package("1.1.3", FEWER)), "--baseline", "published") == ("1.1.0", GONE)


def test_the_published_baseline_may_be_an_sdist_whose_build_does_not_run(project, publish, tmp_path):
    def with_build(folder, version, files):
        script = f'from setuptools import setup\nopen("{tmp_path}/ran", "w")\nsetup(name="shop", packages=["shop"])\n'
        return sdist(folder, version, files | {"setup.py": script})

    publish("1.0.0", FEWER)
    publish("1.1.0", BOTH, make=with_build)
    publish("1.1.1", FEWER, make=with_build, attributes='data-yanked=""')
    assert outcome(project.write(package("1.1.2", FEWER)), "--baseline", "published") == ("1.1.0", GONE)
    assert outcome(project, "--baseline-version", "1.1.1") == ("1.1.1", [])
    assert not (tmp_path / "ran").exists()


def test_an_sdist_must_have_the_hash_that_the_index_gives(project, publish, tmp_path):
    publish("1.0.0", BOTH, make=sdist)
    page = tmp_path / "index/shop/index.html"
    page.write_text(page.read_text().replace('.gz"', f'.gz#sha256={"0" * 64}"'))
    done = project.write(package("1.0.1", BOTH)).run("semver", "--baseline", "published")
    assert (done.returncode, "its hash is not" in done.stderr) == (2, True)
