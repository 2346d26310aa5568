"""The lints for packages and documents, beside the tools that people run for each, and on large workspaces."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import supplies
from check_jobs import check
from measure import Command, compare, measure, print_row
from workspaces import MANAGERS, write_workspace

#: Each side has done the work only if it names both faults that are planted for it.
PLANTED = ("plantedone", "plantedtwo")
ALL_UNUSED = '[lints]\n"package/dependency-unused" = { options = { all = true } }\n'


def names_planted(output: str) -> bool:
    return all(name in output for name in PLANTED)


def edit(path: Path, old: str, new: str) -> None:
    path.write_text(path.read_text().replace(old, new, 1))


def with_faults(name: str, plant: Callable[[Path], object]) -> Path:
    def make(folder: Path) -> None:
        shutil.copytree(supplies.repository(name), folder, symlinks=True)
        plant(folder)

    return supplies.stored(f"{Path(name).name}-planted", make)


def side_by_side(work: str, lints: str, peer_name: str, peer: Command, names_in: Callable[[str], set[str]]) -> None:
    """Also says how many packages or link targets each side names, and lists those that only one does."""
    command = check(peer.folder, "--no-cache", "--format", "json", "--select", lints, did_work=names_planted)
    ours, theirs = measure(command, peer)
    our_names = {name for message in re.findall(r'"message": *"(.*?)"', ours.output) for name in subjects(message)}
    their_names = names_in(theirs.output)
    counts = f"{len(our_names)} names, {len(our_names & their_names)} of the peer's {len(their_names)}"
    print_row(f"{work}: {counts}", ours, peer_name, theirs)
    print(f"only seamlint: {sorted(our_names - their_names)}", file=sys.stderr)
    print(f"only {peer_name}: {sorted(their_names - our_names)}", file=sys.stderr)


def subjects(message: str) -> list[str]:
    if message.startswith("more than five links"):
        return [Path(target).name for target in message.partition(": ")[2].split(", ")]
    quoted: list[str] = re.findall("`(.*?)`", message)
    if message.startswith("the link"):
        return [Path(quoted[0]).name]
    return quoted[1:2] if message.startswith("nothing in") or "` loads `" in message else quoted[:1]


def knip() -> None:
    def plant(entry: str, manifest: str, folder: Path) -> None:
        # knip loads the configuration of each tool, which needs the dependencies.
        supplies.call("npm", "ci", "--silent", "--ignore-scripts", folder=folder)
        edit(folder / entry, "", f"import '{PLANTED[0]}';\n")
        edit(folder / manifest, '"dependencies": {', f'"dependencies": {{ "{PLANTED[1]}": "1.0.0",')

    def names_in(output: str) -> set[str]:
        return set(re.findall(r'"name": *"(.*?)"', output))

    name = "apollographql/apollo-server"
    folder = with_faults(name, partial(plant, "packages/server/src/index.ts", "packages/server/package.json"))
    words = [supplies.knip(), "--include", "dependencies,unlisted", "--reporter", "json"]
    lints = "package/import-undeclared,package/import-dev-only,package/dependency-unused,package/plugin-undeclared"
    side_by_side(f"Imports, {Path(name).name}", lints, "knip", Command(words, folder, names_planted), names_in)


def deptry() -> None:
    def plant(package: str, folder: Path) -> None:
        (folder / "seamlint.toml").write_text(ALL_UNUSED)
        edit(folder / package / "__init__.py", "\nfrom ", f"\nimport {PLANTED[0]}\nfrom ")
        edit(folder / "pyproject.toml", "\ndependencies = [", f'\ndependencies = ["{PLANTED[1]}",')
        edit(folder / "pyproject.toml", "[dependency-groups]\n", f'[dependency-groups]\nplanted = ["{PLANTED[0]}"]\n')

    def names_in(output: str) -> set[str]:
        return set(re.findall(r"DEP\d+ '(.*?)'", output))

    for name in ("pydata/xarray", "litestar-org/litestar"):
        package = Path(name).name
        folder = with_faults(name, partial(plant, package))
        peer = Command([supplies.python_peer("deptry"), ".", "--no-ansi"], folder, names_planted)
        lints = "python/import-undeclared,package/dependency-unused"
        side_by_side(f"Imports, {Path(name).name}", lints, "deptry", peer, names_in)


def lychee() -> None:
    def plant(folder: Path) -> None:
        edit(folder / "CONTRIBUTING.md", "", f"[One]({PLANTED[0]}.md) and [two]({PLANTED[1]}.md)\n\n")

    def names_in(output: str) -> set[str]:
        return {Path(target).name for target in re.findall(r"\[ERROR\] file://([^\s#]+)", output)}

    for name in ("feast-dev/feast", "testcontainers/testcontainers-go"):
        folder = with_faults(name, plant)
        listing = subprocess.run(["git", "ls-files", "*.md"], cwd=folder, check=True, capture_output=True, text=True)
        files = [path for path in listing.stdout.splitlines() if not (folder / path).is_symlink()]
        words = [supplies.lychee(), "--offline", "--no-progress", "--mode", "plain", "--root-dir", folder, *files]
        peer = Command(words, folder, names_planted, (0, 2))
        side_by_side(f"Links, {Path(name).name}", "docs/link-missing", "lychee --offline", peer, names_in)


def workspaces() -> None:
    def command(manager: str, members: int) -> Command:
        def write(folder: Path) -> None:
            write_workspace(folder, manager, members)
            supplies.commit_all(folder, "base")

        folder = supplies.stored(f"workspace-{manager}-{members}", write)
        return check(folder, "--no-cache", did_work=lambda output: f"`outside{members - 1}`" in output)

    for manager in MANAGERS:
        work = f"`check`, {manager}, 1,000 members and 100,000 locked packages"
        compare("itself on a tenth", command(manager, 100), {work: command(manager, 1000)})
