"""libclang is found with its own headers where conda, Homebrew and LLVM's archives put it."""

import os
from pathlib import Path

import pytest
from conftest import Project

NAMES = "{ Repo { cpp_library { declaration { name @output } } } }"
HEADER = "#include <stddef.h>\n#ifdef FROM_THIS_PREFIX\nint found(void);\n#else\nint missed(void);\n#endif\n"
INSTALLED = {int(path.parts[3][5:]): path for path in Path("/usr/lib").glob("llvm-*/lib/libclang-[0-9][0-9].so.1")}


@pytest.mark.skipif(not INSTALLED, reason="needs Debian's libclang")
@pytest.mark.parametrize(
    ("variable", "value", "prefix", "name"),
    [
        ("CONDA_PREFIX", "{}/env", "env", "libclang.so.13"),
        ("HOMEBREW_PREFIX", "{}/brew", "brew/opt/llvm", "libclang.dylib"),
        ("PATH", "{}/LLVM/bin", "LLVM", "libclang.so"),
        ("SEAMLINT_LIBCLANG", "{}/own/lib/mine.so", "own", "mine.so"),
    ],
)
def test_an_installation_is_used_with_its_resource_folder(project, tmp_path, variable, value, prefix, name):
    version = max(INSTALLED)
    files = {f"lib/clang/{version}/include/stddef.h": "#define FROM_THIS_PREFIX\n", "bin/clang": ""}
    folder = Project(tmp_path / prefix).write(files).path
    (folder / "bin/clang").chmod(0o755)
    (folder / "lib" / name).symlink_to(INSTALLED[version])
    project.write({"CMakeLists.txt": "project(shop VERSION 1.0.0 LANGUAGES C)\n", "include/shop/shop.h": HEADER})
    environment = {key: text for key, text in os.environ.items() if key not in ("CONDA_PREFIX", "SEAMLINT_LIBCLANG")}
    done = project.run("query", "-", input=NAMES, env=environment | {variable: value.format(tmp_path)})
    assert done.stdout.split() == ["name", "found"], done.stderr
