"""Writes two releases of a library of any size, in each language that `semver` compares.

Each module holds a class and some functions. The second release drops a function of every tenth module, and adds
one to each.
"""

from dataclasses import dataclass
from pathlib import Path

BREAK_EVERY = 10
FUNCTIONS_PER_MODULE = 8


@dataclass(frozen=True)
class Language:
    #: Paths and texts of the manifest and the root module. `{index}` lists the modules, each by an `entry`.
    files: dict[str, str]
    entry: str
    module_path: str
    record: str
    function: str


LANGUAGES = {
    "Python": Language(
        files={
            "pyproject.toml": '[project]\nname = "ledger"\nversion = "{version}"\n',
            "ledger/__init__.py": "{index}",
        },
        entry="from .part{n} import Record{n} as Record{n}\n",
        module_path="ledger/part{n}.py",
        record="class Record{n}:\n    size: int = 0\n    def total(self, rate: int = 1) -> int: ...\n",
        function="def {name}(record: Record{n}, page: int = 0) -> int: ...\n",
    ),
    "C++": Language(
        files={
            "CMakeLists.txt": "project(ledger VERSION {version} LANGUAGES CXX)\n",
            "include/ledger/ledger.hpp": "#pragma once\n{index}",
        },
        entry='#include "part{n}.hpp"\n',
        module_path="include/ledger/part{n}.hpp",
        record="#pragma once\nstruct Record{n} {{\n  int size;\n  int total(int rate = 1) const;\n}};\n",
        function="int {name}(const Record{n}& record, int page = 0);\n",
    ),
    "Rust": Language(
        files={
            "Cargo.toml": '[package]\nname = "ledger"\nversion = "{version}"\nedition = "2021"\n[workspace]\n',
            "src/lib.rs": "{index}",
        },
        entry="pub mod part{n};\n",
        module_path="src/part{n}.rs",
        record="#[derive(Clone, Debug)]\npub struct Record{n} {{ pub size: u32 }}\n",
        function="pub fn {name}(record: &Record{n}, page: u32) -> u32 {{ record.size + page }}\n",
    ),
}


def last_dropped_function(modules: int) -> str:
    return f"read_{range(0, modules, BREAK_EVERY)[-1]}_0"


def write_release(root: Path, language: Language, modules: int, is_second: bool) -> None:
    index = "".join(language.entry.format(n=n) for n in range(modules))
    version = "1.0.1" if is_second else "1.0.0"
    files = {path: text.format(index=index, version=version) for path, text in language.files.items()}
    for n in range(modules):
        first = int(is_second and n % BREAK_EVERY == 0)
        names = (f"read_{n}_{k}" for k in range(first, FUNCTIONS_PER_MODULE + is_second))
        functions = "".join(language.function.format(name=name, n=n) for name in names)
        files[language.module_path.format(n=n)] = language.record.format(n=n) + functions
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, encoding="utf-8")
