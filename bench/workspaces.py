"""Writes workspaces of any size. Each member uses the one before it, and the last asks for what is not locked."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

#: With this many locked packages for each member, a thousand members have a lock file of over 20 MB.
LOCKED_PER_MEMBER = 100
CHECKSUM = "0123456789abcdef" * 10

Files = dict[str, str]


def wanted(number: int, members: int) -> str:
    return "^2.0.0" if number == members - 1 else "^1.0.0"


def locked_names(members: int) -> Iterable[str]:
    return (f"outside{number}" for number in range(members * LOCKED_PER_MEMBER))


def npm_members(members: int) -> Files:
    files = {"package.json": json.dumps({"private": True, "workspaces": ["packages/*"]})}
    for n in range(members):
        dependencies = {f"outside{n}": wanted(n, members)} | ({f"member{n - 1}": "^1.0.0"} if n else {})
        manifest = {"name": f"member{n}", "version": "1.0.0", "files": ["index.js"], "dependencies": dependencies}
        files[f"packages/member{n}/package.json"] = json.dumps(manifest | {"scripts": {"test": "node ./index.js"}})
        files[f"packages/member{n}/index.js"] = "".join(f"require('{name}');\n" for name in dependencies)
        files[f"packages/member{n}/README.md"] = "See [the first](../member0/README.md).\n"
    return files


def npm(members: int) -> Files:
    packages: dict[str, object] = {"": {}}
    for n in range(members):
        packages[f"packages/member{n}"] = {"version": "1.0.0"}
        packages[f"node_modules/member{n}"] = {"resolved": f"packages/member{n}", "link": True}
    packages |= {f"node_modules/{name}": {"version": "1.0.0", "integrity": CHECKSUM} for name in locked_names(members)}
    lock = json.dumps({"lockfileVersion": 3, "packages": packages}, indent=2)
    return npm_members(members) | {"package-lock.json": lock}


def pnpm(members: int) -> Files:
    lock = ["lockfileVersion: '9.0'\nimporters:\n  .: {}\n"]
    for n in range(members):
        lock.append(f"  packages/member{n}:\n    dependencies:\n")
        for name in (f"outside{n}", f"member{n - 1}")[: n + 1]:
            lock.append(f"      {name}:\n        specifier: ^1.0.0\n        version: 1.0.0\n")
    lock.append("packages:\n")
    lock += (f"  {name}@1.0.0:\n    resolution: {{integrity: {CHECKSUM}}}\n" for name in locked_names(members))
    return npm_members(members) | {"pnpm-workspace.yaml": "packages: [packages/*]\n", "pnpm-lock.yaml": "".join(lock)}


def yarn(members: int) -> Files:
    entries = (f'{name}@^1.0.0:\n  version "1.0.0"\n  integrity {CHECKSUM}\n\n' for name in locked_names(members))
    return npm_members(members) | {"yarn.lock": "# yarn lockfile v1\n\n" + "".join(entries)}


def cargo(members: int) -> Files:
    files = {"Cargo.toml": '[workspace]\nmembers = ["crates/*"]\n'}
    lock = ["version = 4\n"]
    for n in range(members):
        names = (f"outside{n}", f"member{n - 1}")[: n + 1]
        head = f'name = "member{n}"\nversion = "1.0.0"\n'
        sibling = f'member{n - 1} = {{ path = "../member{n - 1}", version = "1" }}\n' if n else ""
        dependencies = f'[dependencies]\noutside{n} = "{wanted(n, members)}"\n{sibling}'
        files[f"crates/member{n}/Cargo.toml"] = f"[package]\n{head}{dependencies}"
        files[f"crates/member{n}/src/lib.rs"] = "".join(f"use {name}::*;\n" for name in names)
        lock.append(f"\n[[package]]\n{head}dependencies = {json.dumps(names)}\n")
    for name in locked_names(members):
        lock.append(
            f'\n[[package]]\nname = "{name}"\nversion = "1.0.0"\nsource = "registry+x"\nchecksum = "{CHECKSUM}"\n'
        )
    return files | {"Cargo.lock": "".join(lock)}


MANAGERS: dict[str, Callable[[int], Files]] = {"npm": npm, "pnpm": pnpm, "Yarn": yarn, "Cargo": cargo}


def write_workspace(folder: Path, manager: str, members: int) -> None:
    for path, text in MANAGERS[manager](members).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
