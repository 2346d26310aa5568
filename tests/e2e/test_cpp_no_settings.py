"""C and C++ libraries as they are really built get a verdict with no settings."""

import pytest

CMAKE = "project(gauge VERSION 1.0.0 LANGUAGES C)\n"
AUTOCONF = "AC_INIT([gauge], [1.0.0])\n"
MESON = "project('gauge', 'c', version: '1.4.2')\n"
HEADER = "include/gauge.h"
WIDE_COUNT = (
    '#include "config.h"\n#if SIZEOF_LONG < 4 || !HAVE_STDINT_H\n#error no\n#else\ntypedef long count;\n#endif\n'
)

# The files, the one that declares the functions, and a function's declaration.
LIBRARIES = {
    "a stdint.h for another compiler": (
        {
            "CMakeLists.txt": CMAKE + "target_include_directories(gauge PUBLIC include old)\n",
            "old/stdint.h": "#ifndef _MSC_VER\n#error only for MSVC\n#endif\n",
            HEADER: "#include <stdint.h>\n",
        },
        HEADER,
        "uint8_t {}(void);\n",
    ),
    "template of undefs": (
        {
            "configure.ac": AUTOCONF + "AC_CONFIG_HEADERS([include/config.h])\nAC_CHECK_SIZEOF([long])\n",
            "include/config.h.in": "#undef HAVE_STDINT_H\n#undef SIZEOF_LONG\n",
            HEADER: WIDE_COUNT,
        },
        HEADER,
        "unsigned char {}(count limit[SIZEOF_LONG]);\n",
    ),
    "template that autoheader writes": (
        {
            "configure.ac": AUTOCONF
            + "AC_CONFIG_HEADERS([config.h])\nAC_CHECK_HEADER([unistd.h], AC_DEFINE(WORD, long))",
            HEADER: '#include "config.h"\n',
        },
        HEADER,
        "unsigned WORD {}(void);\n",
    ),
    "substituted type": (
        {
            "configure.ac": AUTOCONF + "size=long\nAC_SUBST([WORD], [$size])\nAC_CONFIG_FILES([src/gauge.h:made.in])\n",
            "Makefile.am": "nodist_include_HEADERS = src/gauge.h\n",
        },
        "made.in",
        "unsigned @WORD@ {}(void);\n",
    ),
    "checks of cmake": (
        {
            "CMakeLists.txt": CMAKE
            + 'check_include_file(unistd.h POSIX)\ncheck_type_size("void *" POINTER)\n'
            + "configure_file(cmake/config.h.in include/config.h)\n",
            "cmake/config.h.in": "#cmakedefine POSIX\n#cmakedefine POINTER @POINTER@\n",
            HEADER: '#include "config.h"\n#ifdef POSIX\ntypedef char handle[POINTER];\n#endif\n',
        },
        HEADER,
        "int {}(handle from[POINTER]);\n",
    ),
    "branch for this platform": (
        {
            "CMakeLists.txt": CMAKE
            + 'option(WIDE "" ON)\nif(WIN32 OR NOT WIDE)\nset(WORD __int64)\nelse()\nset(WORD long)\nendif()\n'
        },
        HEADER + ".in",
        "unsigned @WORD@ {}(void);\n",
    ),
    "configuration of meson": (
        {
            "meson.build": MESON
            + "c = configuration_data()\nif host_machine.system() == 'windows'\nc.set('WORD', '__int64')\nelse\n"
            + "c.set('WORD', get_option('word'))\nendif\nconfigure_file(output: 'config.h', configuration: c)\n",
            "meson_options.txt": "option('word', type: 'string', value: 'short')\n",
            HEADER: '#include "config.h"\n',
        },
        HEADER,
        "unsigned WORD {}(void);\n",
    ),
    "mesondefine": (
        {
            "meson.build": MESON + "configure_file(input: 'c.in', output: 'config.h', configuration: {'SIZE': 2 * 2})",
            "c.in": "#mesondefine SIZE\n",
            HEADER: '#include "config.h"\n',
        },
        HEADER,
        "int {}(char name[SIZE + 0 * SIZE]);\n",
    ),
    "export macros of its own": (
        {
            "CMakeLists.txt": CMAKE
            + "generate_export_header(gauge EXPORT_FILE_NAME linkage.h PREFIX_NAME g_ EXPORT_MACRO_NAME open)\n",
            HEADER: "#include <linkage.h>\n",
        },
        HEADER,
        "g_open int {}(void);\n",
    ),
    "error directive": (
        {HEADER: "int gauge_unit(void);\n", "include/port.h": '#ifndef GAUGE_POSIX\n#error "no platform"\n#endif\n'},
        "include/port.h",
        "int {}(void);\n",
    ),
}


@pytest.mark.parametrize("name", LIBRARIES)
def test_an_addition_passes_and_a_removal_fails(project, name):
    files, path, function = LIBRARIES[name]

    def declare(*names):
        return {path: files.get(path, "") + "".join(map(function.format, names))}

    project.commit(files | declare("gauge_read", "gauge_peak"), tag="v1.0.0")
    command = ["semver", "--baseline", "v1.0.0", "--release-type", "minor"]
    assert project.write(declare("gauge_read", "gauge_peak", "gauge_mean")).run(*command).returncode == 0
    findings = project.write(declare("gauge_read")).report(*command)["findings"]
    assert [found["item"] for found in findings if found["severity"] == "error"] == ["gauge_peak"]


INSTALLS = {
    "copied": ("install:\n\tcp a.h $(PREFIX)/include\n\tcp libgauge.a $(PREFIX)/lib\n", "a.h"),
    "listed": (
        "H = src/c.h a.h\ninstall:\n\tinstall -m 644 $(H) $(DESTDIR)/usr/include/gauge\n",
        "gauge/a.h gauge/c.h",
    ),
    "wildcard": ("H = $(wildcard src/*.h)\ninstall-headers: $(H)\n\tcp $^ $(includedir)\n", "c.h d.h"),
    "loop": ('install:\n\tfor h in a.h b.h; do \\\n\tcp $$h "$(PREFIX)/include"; done\n', "a.h b.h"),
    "folder": ("install:\n\tcp -R src $(PREFIX)/include\n", "src/c.h src/d.h"),
    "removed": ("install:\n\tcp b.h /usr/include\nuninstall:\n\trm a.h /usr/include/a.h\n", "b.h"),
}


@pytest.mark.parametrize("name", INSTALLS)
def test_what_a_makefile_installs_is_public(project, name):
    makefile, names = INSTALLS[name]
    project.write(dict.fromkeys(["a.h", "b.h", "src/c.h", "src/d.h"], "") | {"Makefile": makefile})
    rows = project.rows("{ Repo { cpp_library { header { name @output } } } }")
    assert " ".join(sorted(row["name"] for row in rows)) == names


def test_what_the_template_of_a_makefile_installs_is_public(project):
    makefile = "srcdir = @srcdir@\nincludedir = @includedir@\ninstall:\n\tcp $(srcdir)/include/a.h $(includedir)\n"
    project.write({"configure.ac": AUTOCONF, "Makefile.in": makefile, "include/a.h": "", "include/b.h": ""})
    assert project.rows("{ Repo { cpp_library { header { name @output } } } }") == [{"name": "a.h"}]


VERSIONS = {
    "m4": {"configure.ac": "m4_define([major], [1])\nm4_define([all], [major.m4_eval(2 + 2).2])\nAC_INIT([g], [all])"},
    "included m4": {"configure.ac": "m4_include([v.m4])\nAC_INIT(g, V)", "v.m4": "define(V, 1.4.2) dnl define(V, 2)"},
    "old automake": {"configure.in": "AC_INIT(g.c)\nMINOR=4\nAM_INIT_AUTOMAKE(g, 1.$MINOR.2)"},
    "makefile": {"Makefile": "VERSION = 1.4.2\n"},
    "parts in a makefile": {"Makefile": "SO_MAJOR = 7\nSO_MINOR = 0\nMAJOR := 1\nMINOR := 4\nPATCH := 2\n"},
    "macros": {HEADER: "#define GAUGE_MAJOR 1\n#define GAUGE_MINOR 4\n#define GAUGE_PATCH 2\n"},
    "beside a protocol's": {
        HEADER: "#define G_PROTOCOL_VERSION_MAJOR 9\n#define G_PROTOCOL_VERSION_MINOR 1\n"
        "#define G_VERSION_MAJOR 1\n#define G_VERSION_MINOR 4\n#define G_VERSION_PATCH 2\n"
    },
    "file": {"VERSION": "1.4.2\n"},
}


@pytest.mark.parametrize("name", VERSIONS)
def test_where_the_version_is_written(project, name):
    project.write({HEADER: ""} | VERSIONS[name])
    assert project.rows("{ Repo { cpp_library { version @output } } }") == [{"version": "1.4.2"}]


LIBTOOL = "lib_LTLIBRARIES = libgauge.la\nlibgauge_la_LDFLAGS = "
# With `#` for the number in the soname.
SONAMES = {
    "current less age": {"Makefile.am": LIBTOOL + "-version-info 1#:3:10"},
    "version number": {"Makefile.am": LIBTOOL + "-version-number #:3:1"},
    "from configure": {
        "configure.ac": AUTOCONF + "AGE=2\nCURRENT=`expr # + $AGE`\nAC_SUBST(AGE)\n",
        "Makefile.am": LIBTOOL + "-version-info $(CURRENT):0:@AGE@",
    },
    "makefile": {"Makefile": "ABI = #\nNAME = libgauge.so.$(ABI)\n$(NAME):\n\t$(CC) -Wl,-soname,$(NAME) -o $@\n"},
    "makefile for two platforms": {
        "Makefile": "ifeq ($(OS),Darwin)\nEND = 9.dylib\nelse\nEND = so.#\nendif\nFLAGS = -Wl,-soname=libgauge.$(END)\n"
    },
    "meson": {"meson.build": MESON + "v = '#.2.0'.split('.')\nlibrary('gauge', soversion: v[0].to_int() + 0)"},
    "version of a meson library": {"meson.build": MESON + "library('gauge', version: '@0@.2.0'.format(#))"},
    "cmake": {"CMakeLists.txt": CMAKE + 'math(EXPR S "1# - 10")\nset_target_properties(g PROPERTIES SOVERSION ${S})'},
    "libtool where cmake computes it": {
        "CMakeLists.txt": CMAKE + "file(STRINGS abi S)\nset_target_properties(g PROPERTIES SOVERSION ${S})",
        "Makefile.am": LIBTOOL + "-version-info #:0:0",
    },
    "second library": {"meson.build": MESON + "library('a', soversion: 1)\nlibrary('b', soversion: #)"},
}


@pytest.mark.parametrize(("soname", "status"), [("1", 1), ("2", 0)])
@pytest.mark.parametrize("name", SONAMES)
def test_an_abi_break_needs_a_new_soname(project, name, soname, status):
    def library(number, field):
        build = {path: text.replace("#", number) for path, text in SONAMES[name].items()}
        return build | {HEADER: f"struct gauge {{ {field} int high; }};\nint gauge_read(struct gauge *gauge);\n"}

    project.commit(library("1", ""), tag="v1.0.0").write(library(soname, "int low;"))
    assert project.run("semver", "--baseline", "v1.0.0", "--release-type", "minor").returncode == status
