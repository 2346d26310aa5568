"""C and C++ in `semver`, where a case file cannot say what must hold."""

import json
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import BINARY, ROOT, Project, read_case

CMAKE = "project(shop VERSION 1.0.0 LANGUAGES C)\n"
HEADER = "include/shop/shop.h"
TOTAL = "int shop_total(int price);\n"
STRICT_C = ["-Werror=implicit-function-declaration", "-Werror=incompatible-pointer-types", "-Werror=int-conversion"]
NAMES = "{ Repo { cpp_library { declaration { name @output } } } }"


def write_pair(project, old, new, cmake=CMAKE):
    for side, header in (("old", old), ("new", new)):
        project.write({f"{side}/CMakeLists.txt": cmake, f"{side}/{HEADER}": header})
    return project


def compare(project, *args, **options):
    return project.run("semver", "new", "--baseline", "old", *args, **options)


def compiles(code, project, side, is_c):
    language = ["cc", "-xc", "-std=c17", *STRICT_C] if is_c else ["c++", "-xc++", "-std=c++20"]
    folders = [f"-I{folder}" for folder in (f"{side}/include", f"{side}/src", "external")]
    command = [*language, "-fsyntax-only", *folders, "-"]
    return subprocess.run(command, cwd=project.path, input=code, capture_output=True, text=True).returncode == 0


def test_witnesses_compile_with_the_old_version_only(tmp_path):
    def verdicts(path):
        header, files = read_case(path)
        if header["bump"] != "major":
            return []
        project = Project(tmp_path / path.stem).write(files)
        findings = project.report("semver", "new", "--baseline", "old", "--no-cache")["findings"]
        is_c = path.stem.startswith("c-")
        return [
            (path.stem, code, compiles(code, project, "old", is_c), compiles(code, project, "new", is_c))
            for code in {finding.get("witness") for finding in findings} - {None, ""}
        ]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        cases = sorted((ROOT / "fixtures/cpp-api").glob("*.txtar"))
        results = [verdict for found in pool.map(verdicts, cases) for verdict in found]
    wrong = [str(result) for result in results if result[2:] != (True, False)]
    assert not wrong, "\n".join(wrong)
    assert len(results) > 50


def test_a_change_that_cannot_be_read_is_one_message_and_no_pass(project):
    def header(size):
        arrays = "".join(f"extern char shop_name{i}[LEDGER_MAX + {size}];\n" for i in range(30))
        return "#include <ledger/money.h>\n" + TOTAL + arrays

    done = compare(write_pair(project, header(1), header(2)), "--format", "json")
    report = json.loads(done.stdout)
    assert done.returncode == 2
    assert report["findings"] == []
    [notice] = report["notices"]
    assert "30 declarations" in notice["message"]
    assert "ledger/money.h" in notice["message"]


@pytest.mark.parametrize("side", ["old", "new"])
def test_a_header_that_is_no_text_is_neither_a_break_nor_a_pass(project, side):
    write_pair(project, TOTAL, TOTAL).write(
        {f"{each}/include/shop/tax.h": "int shop_tax(void);" for each in ("old", "new")}
    )
    done = compare(project.write({f"{side}/{HEADER}": TOTAL.encode("utf-16")}))
    assert (done.returncode, "UTF-16" in done.stdout, "error[" in done.stdout) == (2, True, False), done.stdout


def test_an_include_directory_mends_a_missing_header(project):
    header = "#include <ledger/money.h>\nextern char shop_name[LEDGER_MAX + {}];\n"
    write_pair(project, header.format(1), header.format(2)).write({"deps/ledger/money.h": "#define LEDGER_MAX 4\n"})
    done = compare(project, "--include-dir", str(project.path / "deps"))
    assert done.returncode == 0
    assert "6 bytes instead of 5" in done.stdout


@pytest.mark.parametrize("folder", ["generated", "new/generated"])
def test_a_generated_header_that_the_user_supplies_replaces_the_stand_in(project, folder):
    header = "#include <shop/config.h>\nextern char shop_name[SHOP_MAX + {}];\n"
    write_pair(project, header.format(1), header.format(2)).write({f"{folder}/shop/config.h": "#define SHOP_MAX 4\n"})
    assert "6 bytes instead of 5" in compare(project, "--include-dir", str(project.path / folder)).stdout


@pytest.mark.parametrize("header", ["", '#ifndef _WIN32\n#error "only for Windows"\n#endif\n' + TOTAL])
def test_an_empty_api_is_no_pass(project, header):
    assert compare(write_pair(project, header, header)).returncode == 2


def test_no_header_is_an_error(project):
    done = compare(project.write({"old/CMakeLists.txt": CMAKE, "new/CMakeLists.txt": CMAKE}))
    assert done.returncode == 2
    assert "no public header" in done.stderr


@pytest.mark.parametrize(("soversion", "status"), [(None, 0), ("1", 1), ("2", 0)])
def test_an_abi_break_needs_a_new_soversion(project, soversion, status):
    write_pair(project, "struct shop_item { int price; };\n", "struct shop_item { long price; };\n")
    if soversion:
        declared = CMAKE + "set_target_properties(shop PROPERTIES SOVERSION {})\n"
        project.write({"old/CMakeLists.txt": declared.format("${PROJECT_VERSION_MAJOR}")})
        project.write({"new/CMakeLists.txt": declared.format(soversion)})
    assert compare(project).returncode == status


def test_the_version_and_the_baseline_need_no_build_file(project):
    version = "#define SHOP_VERSION_MAJOR 1\n#define SHOP_VERSION_MINOR {}\n#define SHOP_VERSION_PATCH 0\n"
    project.commit({"shop.h": version.format(2) + TOTAL}, tag="v1.2.0").commit({"shop.h": version.format(3)})
    done = project.run("semver")
    assert done.returncode == 1
    assert "needs 2.0.0, declared 1.3.0" in done.stdout
    assert "version from `SHOP_VERSION_MAJOR`" in done.stdout


@pytest.mark.parametrize(
    "include", ['#include "{}"', '#include "../../../../../../..{}"', '#define P "{}"\n#include P']
)
def test_no_report_shows_a_file_from_outside(project, tmp_path, include):
    outside = tmp_path / "outside.h"
    outside.write_text("int outside_text(outside_text value);\n#error outside_text\n")
    done = compare(write_pair(project, TOTAL, include.format(outside) + "\n"))
    assert done.returncode != 0
    assert "outside_text" not in done.stdout + done.stderr


@pytest.mark.parametrize("directive", ["#embed", "%: /**/ em\\\nbed"])
def test_no_report_shows_an_embedded_file(project, tmp_path, directive):
    (tmp_path / "outside").write_text("s")
    done = compare(write_pair(project, "enum { A = 0 };", f'enum {{ A =\n{directive} "{tmp_path}/outside"\n}};'))
    assert done.returncode != 0
    assert f"to {ord('s')}" not in done.stdout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "template <class Key> struct Map { template <class Value> void put(Key *, Value); int n; void add(int); };",
            "template <class K> struct Map { template <class V> void put(K *, V); int n; void add(K *, K); };",
            "parameter 1 of `Map::add` changed from `int` to `K *`",
        ),
        (
            "template <class T> struct Box {}; template <class U> struct Box<U *> { operator U(); };",
            "template <class T> struct Box {}; template <class U> struct Box<U *> {};",
            "the function `Box<U *>::operator U` was removed",
        ),
        (
            "template <class T> struct Sink {};",
            "template <class T> struct Sink { virtual void put(const T &) = 0; };",
            "must now implement put(const T &)",
        ),
        ("int f();", "int f(); namespace open { int g();", "could not be compared: expected '}'"),
        ("enum : unsigned { ALL = ~0u };", "enum : unsigned { ALL = 1 };", "changed from 4294967295 to 1"),
    ],
    ids=["type", "path", "signature", "brace", "unsigned"],
)
def test_messages_spell_things_as_the_header_does(project, old, new, message):
    assert message in compare(write_pair(project, old, new, CMAKE.replace(" C)", " CXX)"))).stdout


def test_only_semver_needs_libclang(project):
    environment = {**os.environ, "SEAMLINT_LIBCLANG": str(project.path / "absent.so")}
    done = compare(write_pair(project, TOTAL, TOTAL), env=environment)
    assert done.returncode == 2
    assert "libclang could not be loaded" in done.stderr
    assert project.run("check", "new", env=environment).returncode == 0


def test_a_crash_of_the_parser_is_an_error(project, tmp_path):
    shutil.copy(BINARY, tmp_path / "seamlint")
    (tmp_path / "seamlint-clang").write_text("#!/bin/sh\nkill -SEGV $$\n")
    (tmp_path / "seamlint-clang").chmod(0o755)
    command = [tmp_path / "seamlint", "semver", "new", "--baseline", "old"]
    done = subprocess.run(command, cwd=write_pair(project, TOTAL, TOTAL).path, capture_output=True, text=True)
    assert done.returncode == 2
    assert "`seamlint-clang` was killed by SIGSEGV" in done.stderr


def test_queries_use_only_the_parsing_flags_of_compile_commands(project):
    command = f"cc '-DSHOP_TAX=a b' -Xclang -load -Xclang absent.so -MD -MF {project.path}/written.d -c src/shop.c"
    entry = {"directory": str(project.path), "file": "src/shop.c", "command": command}
    header = "#ifdef SHOP_TAX\nint shop_tax(void);\n#endif\n"
    project.write({"CMakeLists.txt": CMAKE, HEADER: header, "compile_commands.json": json.dumps([entry])})
    assert project.rows(NAMES) == [{"name": "shop_tax"}]
    assert not (project.path / "written.d").exists()


def test_facts_that_only_custom_lints_ask_for(project):
    header = """#include <shop/config.h>
        namespace detail { struct Cell { int n; }; struct Unused {}; }
        struct Sink { virtual void put(detail::Cell) = 0; virtual void flush(); };
        template <class T> struct Box { T item; };"""
    project.write({"CMakeLists.txt": CMAKE.replace(" C)", " CXX)"), HEADER: header, "include/shop/config.h.in": ""})

    def facts(name, fields):
        query = (
            f'{{ Repo {{ cpp_library {{ declaration {{ name @filter(op: "=", literal: "{name}") {fields} }} }} }} }}'
        )
        return [value for row in project.rows(query) for value in row.values()]

    assert facts("Cell", "is_exposed @output") + facts("Unused", "is_exposed @output") == [True, False]
    assert facts("Sink", "virtual_table @output") == [["put(detail::Cell)", "flush()"]]
    assert facts("Sink", "pure_virtuals @output") == [["put(detail::Cell)"]]
    assert facts("Sink", "member { is_pure @output }") == [True, False]
    assert facts("put", "parameter { type { declared_as @output } }") == ["detail::Cell"]
    assert facts("item", "type { is_dependent @output }") == [True]
    assert facts("Box", "header { include { is_generated @output } }") == [True]
