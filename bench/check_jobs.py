"""`check`, `query`, `test` and the reports."""

import itertools
import json
import shutil
from collections.abc import Callable
from pathlib import Path

import supplies
from measure import Command, WorkNotDone, compare, measure, print_row
from monorepo import drifting_services
from supplies import BENCH, SEAMLINT, STORE

IMAGE_LINT = "python/image-version-mismatch"
CACHE = ("--cache-dir", str(STORE / "cache"))

#: Calls that a team might ban in Python.
BANNED_CALLS = (
    "eval",
    "exec",
    "print",
    "input",
    "mark_safe",
    "pickle.loads",
    "subprocess.run",
    "os.system",
    "time.sleep",
    "warnings.warn",
)


def check(folder: Path, *flags: str, did_work: Callable[[str], bool] = lambda output: "lint" in output) -> Command:
    return Command([SEAMLINT, "check", *flags], folder, did_work)


def names_all_drifts(services: int) -> Callable[[str], bool]:
    return lambda output: all(name in output for name in drifting_services(services))


def hook(folder: Path) -> Command:
    """Each run sees a commit that it has not seen before."""
    edits = itertools.count()
    dockerfile = sorted(folder.glob("services/*/Dockerfile"))[1]
    kept = dockerfile.read_text().partition("LABEL edited=")[0]

    def stage_an_edit() -> None:
        dockerfile.write_text(f"{kept}LABEL edited={dockerfile.stat().st_mtime_ns}-{next(edits)}\n")
        supplies.git(folder, "add", str(dockerfile))

    words = [SEAMLINT, "check", "--staged", "--since", "HEAD", *CACHE]
    return Command(words, folder, lambda output: "no findings" in output, (0,), stage_an_edit)


def monorepo() -> None:
    folder, found = supplies.monorepo(500), names_all_drifts(500)
    patterns = ("Dockerfile", "pyproject.toml", "skaffold.yaml", "k8s/*.yaml")
    files = [path.relative_to(folder) for pattern in patterns for path in sorted(folder.glob(f"services/*/{pattern}"))]
    conftest = [supplies.conftest(), "test", "--combine", "--policy", BENCH / "image_version.rego", *files]
    ours = {
        "`check`, one join, 500 services": check(folder, "--no-cache", "--select", IMAGE_LINT, did_work=found),
        "`check`, all lints, 500 services": check(folder, "--no-cache", did_work=found),
    }
    compare("conftest, one join", Command(conftest, folder, found), ours)
    status = Command(["git", "status"], folder, lambda output: "Dockerfile" in output)
    compare("git status", status, {"The hook, warm, 500 services": hook(folder)})


def growth() -> None:
    query = STORE / "images.graphql"
    commands: dict[str, Callable[[Path, int], Command]] = {
        "`check`, one join": lambda at, n: check(
            at, "--no-cache", "--select", IMAGE_LINT, did_work=names_all_drifts(n)
        ),
        "`check`, all lints": lambda at, n: check(at, "--no-cache", did_work=names_all_drifts(n)),
        "`check --since`": lambda at, _: check(at, "--no-cache", "--since", "HEAD"),
        "The hook": lambda at, _: hook(at),
        "`query`": lambda at, n: Command([SEAMLINT, "query", query, "--no-cache"], at, names_all_drifts(n), (0,)),
    }
    small, large = supplies.monorepo(500), supplies.monorepo(5000)
    query.write_text("{ Repo { container { workload @output build { shipped_project { name @output } } } } }")
    for work, command in commands.items():
        compare("itself on 500", command(small, 500), {f"{work}, 5,000 services": command(large, 5000)})


def projects() -> None:
    names = ("pytest-dev/pytest", "pydantic/pydantic-ai", "GoogleCloudPlatform/bank-of-anthos")
    for folder in (supplies.shop(), *map(supplies.repository, names)):
        ruff = [supplies.python_peer("ruff"), "check", "--no-cache", "--no-fix"]
        peer = Command(ruff, folder, lambda output: "All checks passed" in output or "Found" in output)
        compare("ruff check", peer, {f"`check`, {folder.name}": check(folder, "--no-cache")})


def charts() -> None:
    """`helm lint` renders nothing of a chart whose library is absent, so each gets it, as after a fetch."""

    def add_library(folder: Path) -> None:
        shutil.copytree(supplies.repository("bitnami/charts"), folder, ignore=shutil.ignore_patterns(".git"))
        supplies.mark_as_root(folder)
        for chart in folder.glob("bitnami/*/Chart.yaml"):
            if chart.parent.name != "common":
                shutil.copytree(folder / "bitnami/common", chart.parent / "charts/common")

    folders = {"as committed": supplies.repository("bitnami/charts")}
    folders["with its library in each chart"] = supplies.stored("charts-with-library", add_library)
    for state, folder in folders.items():
        names = sorted(chart.parent for chart in folder.glob("bitnami/*/Chart.yaml"))
        peer = Command([supplies.helm(), "lint", *names], folder, lambda output: "chart(s) linted" in output)
        ours = check(folder, "--no-cache", did_work=lambda output: "Helm charts" in output)
        compare("helm lint", peer, {f"`check`, bitnami/charts {state}": ours})


def lint_for_call(callee: str) -> str:
    owner, _, name = callee.rpartition(".")
    function = f'(identifier) @f (#eq? @f "{name}")'
    if owner:
        function = f'(attribute object: (identifier) @o (#eq? @o "{owner}") attribute: {function})'
    query = json.dumps(f"(call function: {function}) @call")
    return f"""query @lint(severity: ERROR, message: "a call of {callee}") {{
      Repo {{ syntax_match(language: "python", query: {query}) @report }} }}"""


def syntax() -> None:
    def write_rules(folder: Path) -> None:
        (folder / "lints/calls").mkdir(parents=True)
        (folder / "rules").mkdir()
        (folder / "sgconfig.yml").write_text("ruleDirs: [rules]\n")
        for callee in BANNED_CALLS:
            name = callee.replace(".", "-").replace("_", "-")
            (folder / f"lints/calls/{name}.graphql").write_text(lint_for_call(callee))
            rule = {"kind": "call", "has": {"field": "function", "pattern": callee}}
            (folder / f"rules/{name}.yml").write_text(json.dumps({"id": name, "language": "python", "rule": rule}))

    rules, django = supplies.stored("syntax-rules", write_rules), supplies.django()
    scan = [supplies.python_peer("ast-grep"), "scan", "--config", rules / "sgconfig.yml", "--json", "django"]
    flags = ("--no-cache", "--lints", str(rules / "lints"), "--select", "calls", "--format", "json")
    ours, peer = measure(check(django, *flags), Command(scan, django, lambda output: "ruleId" in output))
    our_matches = {(f["lint"], f["file"], f["line"]) for f in json.loads(ours.output)["findings"]}
    peer_matches = {
        (f"calls/{m['ruleId']}", m["file"], m["range"]["start"]["line"] + 1) for m in json.loads(peer.output)
    }
    if our_matches != peer_matches:
        raise WorkNotDone(f"the matches differ: {sorted(our_matches ^ peer_matches)}")
    print_row(f"Ten syntax lints, Django, {len(our_matches)} lines", ours, "ast-grep scan", peer)


def reports() -> None:
    def write_lint(folder: Path) -> None:
        (folder / "many").mkdir(parents=True)
        (folder / "many/files.graphql").write_text("""query @lint(severity: ERROR, message: "`{text}`") {
          Repo { file(name: "Dockerfile") @related(label: "here") { text_line @report { text @output } } } }""")

    flags = ("--no-cache", "--lints", str(supplies.stored("report-lints", write_lint)), "--select", "many")
    for name in ("text", "json", "sarif", "github", "gitlab", "junit", "markdown"):
        small, large = (
            check(supplies.monorepo(n), *flags, "--format", name, did_work=lambda output: "WORKDIR" in output)
            for n in (500, 5000)
        )
        compare("itself on 500", small, {f"`--format {name}`, a finding for each line of 5,000 Dockerfiles": large})


def cases() -> None:
    def test(copies: int) -> Command:
        def copy(folder: Path) -> None:
            for number in range(copies):
                shutil.copytree(supplies.ROOT / "fixtures/docker", folder / str(number))

        folder = supplies.stored(f"cases-{copies}", copy)
        return Command([SEAMLINT, "test", folder], supplies.shop(), lambda output: " passed" in output, (0,))

    compare("itself on one copy", test(1), {"`test`, ten copies of the Docker cases": test(10)})
