"""Finds sound seams by plain patterns, with no help from seamlint, and says how to break one end of each."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from subprocess import CalledProcessError
from typing import Any

import yaml  # type: ignore[import-untyped]
from clones import Clone

LEFT_OUT = re.compile(r"(^|/)(test[-_]?data|(test[-_])?_*fixtures_*|_?vendor(ed)?|node_modules|(third[-_]?|3rd)party)/")
SCRIPT = re.compile(
    r"(?:^|&&|;)[ \t@]*(?:(?:bash|sh|python3?|node|tsx)[ \t]+([\w./-]+\.(?:sh|py|[cm]?js|ts))|(\./[\w./-]+))(?=\s|$)",
    re.M,
)


@dataclass(frozen=True)
class Fault:
    """`changed` is moved away, or with `edit` has that pattern replaced. `user` still relies on it."""

    user: str
    changed: str
    edit: tuple[str, str] | None = None


class Tree:
    """The files of a clone's `HEAD`, which it puts in the index."""

    def __init__(self, clone: Clone) -> None:
        self.clone = clone
        clone.git("read-tree", "HEAD")
        rows = (row.split(None, 3) for row in clone.git("ls-files", "-sz").split("\0") if row)
        self.entries = {path: (mode, blob) for mode, blob, _, path in rows if mode.startswith("100")}
        self.texts: dict[str, str] = {}

    def text(self, path: str) -> str:
        if path not in self.texts:
            try:
                self.texts[path] = self.clone.git("cat-file", "blob", self.entries[path][1])
            except (KeyError, CalledProcessError):
                self.texts[path] = ""
        return self.texts[path]

    def named(self, pattern: str) -> list[str]:
        return [path for path in self.entries if re.search(pattern, path) and not LEFT_OUT.search(path)]

    def beside(self, path: str, *parts: str) -> str | None:
        found = posixpath.normpath(posixpath.join(posixpath.dirname(path), *parts))
        return found if found in self.entries else None

    def documents(self, path: str) -> list[dict[str, Any]]:
        try:
            return [item for item in yaml.load_all(self.text(path), yaml.CSafeLoader) if isinstance(item, dict)]
        except (yaml.YAMLError, ValueError):
            return []


def below(node: Any, *keys: str) -> Iterator[Any]:
    """The values at a path of keys, in which `*` is every item."""
    if not keys:
        if node is not None:
            yield node
    elif keys[0] == "*":
        for item in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
            yield from below(item, *keys[1:])
    elif isinstance(node, dict):
        yield from below(node.get(keys[0]), *keys[1:])


def values(tree: Tree, pattern: str, *keys: str) -> Iterator[tuple[str, Any]]:
    return ((path, value) for path in tree.named(pattern) for value in below(tree.documents(path), "*", *keys))


WORKFLOW = r"^\.github/workflows/[^/]+\.ya?ml$"
COMPOSE = r"(^|/)(docker-)?compose[^/]*\.ya?ml$"
DOCKERFILE = r"(^|/)Dockerfile[^/]*$"


def root_commands(tree: Tree) -> Iterator[tuple[str, str]]:
    """Scripts of steps that plainly run at the root of a checkout."""
    for path, job in values(tree, WORKFLOW, "jobs", "*"):
        checkouts = [step for step in below(job, "steps", "*") if "actions/checkout" in str(step.get("uses"))]
        moved = (
            "defaults" in job
            or "\ndefaults:" in tree.text(path)
            or any({"path", "repository", "ref"} & set(step.get("with") or ()) for step in checkouts)
        )
        for step in below(job, "steps", "*") if checkouts and not moved else ():
            script = step.get("run")
            if (
                isinstance(script, str)
                and "working-directory" not in step
                and not re.search(r"\b(cd|pushd|if)\b|\|\|", script)
            ):
                yield path, script


def scripts_in(tree: Tree, user: str, start: str, text: str) -> Iterator[Fault]:
    for match in SCRIPT.finditer(text):
        if script := tree.beside(start, match[1] or match[2]):
            yield Fault(user, script)


def renamed(pattern: str, name: str) -> tuple[str, str]:
    """An edit for a pattern in which `NAME` stands between two groups."""
    return pattern.replace("NAME", re.escape(name)), rf"\g<1>{name}-renamed\g<2>"


def ci_script(tree: Tree) -> Iterator[Fault]:
    for path, script in root_commands(tree):
        yield from scripts_in(tree, path, "", script)


def ci_make_target(tree: Tree) -> Iterator[Fault]:
    for path, script in root_commands(tree):
        for name in re.findall(r"^make ([a-z][\w-]*)\s*$", script, re.M):
            if re.search(rf"^{re.escape(name)}:", tree.text("Makefile"), re.M):
                yield Fault(path, "Makefile", renamed(r"(^|(?<=[ :]))NAME((?=[ :\n]))", name))


def ci_package_script(tree: Tree) -> Iterator[Fault]:
    for path, script in root_commands(tree):
        for name in re.findall(r"^(?:npm run|(?:pnpm|yarn|bun)(?: run)?) ([a-z][\w:-]*)\s*$", script, re.M):
            if name in json.loads(tree.text("package.json") or "{}").get("scripts", {}) and name not in (
                "install",
                "publish",
                "audit",
            ):
                yield Fault(path, "package.json", renamed(r'("scripts"[^\0]*?")NAME(":)', name))


def ci_local_action(tree: Tree) -> Iterator[Fault]:
    for keys in (("jobs", "*", "uses"), ("jobs", "*", "steps", "*", "uses")):
        for path, uses in values(tree, WORKFLOW, *keys):
            if str(uses).startswith("./") and (used := tree.beside("", uses) or tree.beside("", uses, "action.yml")):
                yield Fault(path, used)


def ci_dockerfile(tree: Tree) -> Iterator[Fault]:
    for path, step in values(tree, WORKFLOW, "jobs", "*", "steps", "*"):
        for name in below(step, "with", "file") if "build-push-action" in str(step.get("uses")) else ():
            if dockerfile := tree.beside("", str(name)):
                yield Fault(path, dockerfile)


def ci_requirements(tree: Tree) -> Iterator[Fault]:
    for path, script in root_commands(tree):
        for name in re.findall(r"\bpip3? install\b.* -r ([\w./-]+)", script):
            if requirements := tree.beside("", name):
                yield Fault(path, requirements)


def make_script(tree: Tree) -> Iterator[Fault]:
    recipes = (
        line for line in tree.text("Makefile").splitlines() if line.startswith("\t") and not re.search(r"\bcd\b", line)
    )
    yield from scripts_in(tree, "Makefile", "", "\n".join(recipes))


def package_script(tree: Tree) -> Iterator[Fault]:
    for path, script in values(tree, r"(^|/)package\.json$", "scripts", "*"):
        if not re.search(r"\bcd\b", str(script)):
            yield from scripts_in(tree, path, path, str(script))


def docker_copy(tree: Tree) -> Iterator[Fault]:
    for path in tree.named(DOCKERFILE):
        for line in re.findall(r"^COPY (?!.*--from)(.*[^\\\n])$", tree.text(path), re.M):
            for source in (word for word in line.split()[:-1] if re.fullmatch(r"\w[\w./-]*|\./[\w./-]+", word)):
                found = {tree.beside(path, source), tree.beside("", source)} - {None}
                if len(found) == 1:
                    yield Fault(path, str(found.pop()))


def compose_builds(tree: Tree) -> Iterator[tuple[str, dict[str, Any], str]]:
    for path, build in values(tree, COMPOSE, "services", "*", "build"):
        build = build if isinstance(build, dict) else {"context": build}
        if dockerfile := tree.beside(path, str(build.get("context", ".")), str(build.get("dockerfile", "Dockerfile"))):
            yield path, build, dockerfile


def compose_dockerfile(tree: Tree) -> Iterator[Fault]:
    return (Fault(path, dockerfile) for path, _, dockerfile in compose_builds(tree))


def compose_target(tree: Tree) -> Iterator[Fault]:
    for path, build, dockerfile in compose_builds(tree):
        if re.fullmatch(r"[\w-]+", name := str(build.get("target", "?"))):
            yield Fault(path, dockerfile, renamed(r"(?i)(\bAS |^FROM |--from=)NAME(\s)", name))


def compose_mount(tree: Tree) -> Iterator[Fault]:
    for path, volume in values(tree, COMPOSE, "services", "*", "volumes", "*"):
        if str(volume).startswith("./") and (mounted := tree.beside(path, str(volume).split(":")[0])):
            yield Fault(path, mounted)


def kustomize_resource(tree: Tree) -> Iterator[Fault]:
    for path, name in values(tree, r"(^|/)kustomization\.ya?ml$", "resources", "*"):
        if resource := tree.beside(path, str(name)):
            yield Fault(path, resource)


def service_selector(tree: Tree) -> Iterator[Fault]:
    for path in tree.named(r"\.ya?ml$"):
        if "kind: Service\n" not in tree.text(path) or "{{" in tree.text(path):
            continue
        for app in (
            app
            for item in tree.documents(path)
            if item.get("kind") == "Service"
            for app in below(item, "spec", "selector", "app")
        ):
            folder = tree.named(rf"^{re.escape(posixpath.join(posixpath.dirname(path), ''))}[^/]+\.ya?ml$")
            if (
                sum(
                    app in below(tree.documents(other), "*", "spec", "template", "metadata", "labels", "app")
                    for other in folder
                )
                == 1
            ):
                yield Fault(path, path, renamed(r"(^  selector:\n    app: )NAME($)", str(app)))


def chart_value(tree: Tree) -> Iterator[Fault]:
    """A template reads `.Values.a.b` outside any condition, and `a` is renamed in the values."""
    for path in tree.named(r"(^|/)templates/[^/_]+\.ya?ml$"):
        chart = tree.beside(path, "../Chart.yaml") and tree.beside(path, "../values.yaml")
        unconditional = re.split(r"\{\{-? *(?:if|with|range|define|/\*)", tree.text(path))[0]
        for key in re.findall(r"\{\{-? *\.Values\.(\w+)\.\w", unconditional) if chart else ():
            yield Fault(path, str(chart), renamed(r"(^)NAME(:)", key))


def chart_helper(tree: Tree) -> Iterator[Fault]:
    for path in tree.named(r"(^|/)templates/[^/_]+\.ya?ml$"):
        helpers = tree.beside(path, "../Chart.yaml") and tree.beside(path, "_helpers.tpl")
        for name in re.findall(r'\{\{-? *(?:include|template) "([\w.-]+)"', tree.text(path))[:1] if helpers else ():
            yield Fault(path, str(helpers), renamed(r'(define ")NAME(")', name))


def runtime_floor(tree: Tree) -> Iterator[Fault]:
    """The manifest beside a Dockerfile with one runtime, which copies it, starts to ask for a later one."""
    for image, manifest, pattern, later in (
        (r"python:3\.(\d+)", "pyproject.toml", r"^requires-python *=.*$", 'requires-python = ">=3.{}"'),
        (r"node:(\d+)", "package.json", r'(?<="engines": \{)\s*"node": "[^"]*"', '"node": ">={}"'),
        (r"golang:1\.(\d+)", "go.mod", r"^go 1\..*$", "go 1.{}.0"),
    ):
        for path in tree.named(r"(^|/)Dockerfile$"):
            text, found = tree.text(path), tree.beside(path, manifest)
            versions = set(re.findall(rf"^FROM (?:--\S+ )?{image}", text, re.M))
            if (
                found
                and len(versions) == 1
                and re.search(rf"^COPY (--\S+ )*(\. |.*{manifest[:6]})", text, re.M)
                and not re.search(r"\buv\b", text)
            ):
                yield Fault(path, found, (pattern, later.format(int(versions.pop()) + 1)))


def python_entry_point(tree: Tree) -> Iterator[Fault]:
    for path in tree.named(r"(^|/)pyproject\.toml$"):
        for table in re.findall(r"^\[(?:project|tool\.poetry)\.scripts\]\n((?:[^\[\n].*\n)+)", tree.text(path), re.M):
            for module in re.findall(r'= *"(\w+\.[\w.]+):', table):
                name = module.replace(".", "/") + ".py"
                if source := tree.beside(path, name) or tree.beside(path, "src", name):
                    yield Fault(path, source)


def manifest_readme(tree: Tree) -> Iterator[Fault]:
    for path in tree.named(r"(^|/)(pyproject|Cargo)\.toml$"):
        for name in re.findall(r'^readme *= *"([^"]+)"', tree.text(path), re.M):
            if readme := tree.beside(path, name):
                yield Fault(path, readme)


def readme_link(tree: Tree) -> Iterator[Fault]:
    for path in tree.named(r"^(README|CONTRIBUTING)\.md$"):
        for link in re.findall(r"\]\(([\w./-]+\.\w+)\)", tree.text(path)):
            if (target := tree.beside(path, link)) and target != path:
                yield Fault(path, target)


KINDS: dict[str, Callable[[Tree], Iterator[Fault]]] = {
    kind.__name__.replace("_", "-"): kind
    for kind in (
        ci_script, ci_make_target, ci_package_script, ci_local_action, ci_dockerfile, ci_requirements,
        make_script, package_script,
        docker_copy, compose_dockerfile, compose_target, compose_mount, kustomize_resource, service_selector,
        chart_value, chart_helper, runtime_floor, python_entry_point, manifest_readme, readme_link,
    )
}  # fmt: skip
