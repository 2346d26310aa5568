"""Which headers CMake, Meson and Automake install, and under which names."""

import pytest

SOURCES = ["README", "src/a.h", "src/b.hpp", "src/shop/c.h", "src/shop/own/d.h", "lib/e.h", "include/usual.h"]
PROJECT = "project(shop VERSION 1.2.3 LANGUAGES NONE)\nadd_library(shop INTERFACE)\n"
FILES = "install(FILES ${H} DESTINATION include)"
SET = "target_sources(shop INTERFACE FILE_SET"

# The root's build file, that of `lib/`, and the names.
CMAKE = {
    "upper-case file": ("install(FILES README src/a.h TYPE INCLUDE)", "", "a.h"),
    "rename": ("install(FILES src/a.h DESTINATION include/shop RENAME shop.h)", "", "shop/shop.h"),
    "prefix": ("install(FILES src/a.h DESTINATION ${CMAKE_INSTALL_PREFIX}/include/shop)", "", "shop/a.h"),
    "version": ("install(FILES src/a.h DESTINATION include/shop/v${shop_VERSION_MAJOR})", "", "shop/v1/a.h"),
    "dot": ("install(DIRECTORY lib/. DESTINATION include/shop)", "", "shop/e.h"),
    "matching": ('install(DIRECTORY src/ DESTINATION include FILES_MATCHING PATTERN "*.hpp")', "", "b.hpp"),
    "pattern": ("install(DIRECTORY src/shop DESTINATION include PATTERN shop/own EXCLUDE)", "", "shop/c.h"),
    "regex": ('install(DIRECTORY src/ DESTINATION include REGEX "/(shop|a.h)$" EXCLUDE)', "", "b.hpp"),
    "public header": (
        "set_target_properties(shop PROPERTIES PUBLIC_HEADER src/a.h EXPORT_NAME x)\n"
        "install(TARGETS shop LIBRARY DESTINATION lib PUBLIC_HEADER DESTINATION include/shop)",
        "",
        "shop/a.h",
    ),
    "two bases": (f"{SET} HEADERS BASE_DIRS lib src FILES lib/e.h src/shop/c.h)", "", "e.h shop/c.h"),
    "set that grows": (
        f"{SET} api TYPE HEADERS BASE_DIRS src FILES src/a.h)\n{SET} api FILES src/shop/c.h)",
        "",
        "a.h shop/c.h",
    ),
    "own scope": (f"set(H src/a.h)\nadd_subdirectory(lib)\n{FILES}", "set(H src/b.hpp)\nlist(APPEND H x.h)", "a.h"),
    "parent scope": (f"set(H src/a.h)\nadd_subdirectory(lib)\n{FILES}", "set(H lib/e.h PARENT_SCOPE)", "e.h"),
    "optional directory": ("set(H x.h)\nif(1)\nadd_subdirectory(lib)\nendif()", f"set(H e.h)\n{FILES}", "e.h"),
    "cache": (
        f'add_subdirectory(lib)\nset(H src/a.h CACHE STRING "")\n{FILES}',
        'set(H lib/e.h CACHE STRING "")',
        "e.h",
    ),
    "removed": (f"set(H src/a.h lib/e.h)\nlist(REMOVE_ITEM H lib/e.h)\n{FILES}", "", "a.h"),
    "filtered": (f'file(GLOB_RECURSE H src/*.h)\nlist(FILTER H EXCLUDE REGEX "/shop/")\n{FILES}', "", "a.h"),
    "option": ('option(H "" ON)\ninstall(FILES src/a.h DESTINATION include/${H})', "", "ON/a.h"),
}
MESON = {
    "subdir": ("install_headers('src/a.h', subdir: meson.project_name() / 'api')", "", "shop/api/a.h"),
    "install_dir": ("install_headers('src/a.h', install_dir: get_option('includedir') / 'shop')", "", "shop/a.h"),
    "joined": ("d = 'src'\ninstall_headers(d / 'a.h', join_paths(d, 'b.hpp'), 'lib/' + 'e.h')", "", "a.h b.hpp e.h"),
    "files": ("h = ['src/a.h']\nsubdir('lib')\ninstall_headers(h + [])", "h += files('e.h')", "a.h e.h"),
    "preserved": ("install_headers('src/shop/c.h', preserve_path: true)", "", "src/shop/c.h"),
    "generated": ("install_headers(configure_file(input: 'README', output: 'made.h', copy: true))", "", "made.h"),
    "choice": ("wide = not false\ninstall_headers(wide ? 'src/a.h' : 'lib/e.h')", "", "a.h"),
    "in a branch": ("if meson.version().contains('.') == true\ninstall_headers('src/a.h')\nendif", "", "a.h"),
}
# What cannot be followed leaves the usual folder.
OTHERS = {
    "function": {"CMakeLists.txt": f"{PROJECT}function(f H)\n{FILES}\nendfunction()\nset(H src/a.h)\n{FILES}"},
    "transform": {"CMakeLists.txt": f"{PROJECT}set(H lib/e.h)\nlist(TRANSFORM H REPLACE lib/e src/a)\n{FILES}"},
    "choice": {
        "meson.build": "project('shop')\nh = dependency('z').found() ? 'src/a.h' : 'lib/e.h'\ninstall_headers(h)"
    },
    "folder": {
        "meson.build": "project('shop')\ninstall_headers('src/a.h')\ninstall_subdir('lib', install_dir: 'include')"
    },
}


def public_names(project, files):
    project.write(dict.fromkeys(SOURCES, "") | files)
    return " ".join(sorted(row["name"] for row in project.rows("{ Repo { cpp_library { header { name @output } } } }")))


@pytest.mark.parametrize("name", CMAKE)
def test_cmake(project, name):
    root, inner, names = CMAKE[name]
    assert public_names(project, {"CMakeLists.txt": PROJECT + root, "lib/CMakeLists.txt": inner}) == names


@pytest.mark.parametrize("name", MESON)
def test_meson(project, name):
    root, inner, names = MESON[name]
    assert public_names(project, {"meson.build": f"project('shop')\n{root}", "lib/meson.build": inner}) == names


@pytest.mark.parametrize("name", OTHERS)
def test_lists_that_are_not_literal(project, name):
    assert public_names(project, OTHERS[name]) == "usual.h"


@pytest.mark.parametrize(("folder", "name"), [("shop", "shop/a.h"), ("shop-1.0/shop", "shop/a.h"), ("$(X)", "a.h")])
def test_automake(project, folder, name):
    makefile = f"shopincludedir = $(includedir)/{folder}\nshopinclude_HEADERS = src/a.h\n"
    assert public_names(project, {"Makefile.am": makefile}) == name


@pytest.mark.parametrize(
    ("file", "text", "soversion"),
    [
        (
            "CMakeLists.txt",
            PROJECT + "set(S ${PROJECT_VERSION_MINOR})\nset_property(TARGET shop PROPERTY SOVERSION ${S})",
            "2",
        ),
        ("meson.build", "project('shop', version: files('VERSION'))\nlibrary('shop', soversion: 4)", "4"),
    ],
    ids=["cmake", "meson"],
)
def test_versions(project, file, text, soversion):
    project.write({file: text, "VERSION": "1.2.3\n", "include/shop.h": ""})
    rows = project.rows("{ Repo { cpp_library { version @output soversion @output } } }")
    assert rows == [{"version": "1.2.3", "soversion": soversion}]


@pytest.mark.parametrize("options", ["['cuda_std=c++17', 'cpp_std=gnu++14,c++11']", "{'cpp_std': 'c++14'}"])
def test_the_standard_of_meson(project, options):
    header = "#if __cplusplus == 201402\nint fourteen();\n#endif\n"
    project.write({"meson.build": f"project('shop', 'cpp', default_options: {options})", "include/shop.h": header})
    assert project.rows("{ Repo { cpp_library { declaration { name @output } } } }") == [{"name": "fourteen"}]
