"""`seamlint server`: the time from an edit to its diagnostics, and its memory over many edits."""

import json
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import supplies
from check_jobs import check, names_all_drifts
from measure import Result, WorkNotDone, measure, print_row
from supplies import SEAMLINT

SERVICE = "services/service-00001"
EDITS_EACH = 10


@dataclass
class Edit:
    path: str
    old: str
    new: str
    #: What the edited file is then reported for.
    lint: str


EDITS = {
    "a Dockerfile": Edit("Dockerfile", "python:3.12", "python:3.11", "python/image-version-mismatch"),
    "a manifest": Edit("pyproject.toml", ">=3.12", ">=3.13", "python/image-version-mismatch"),
    "a Kubernetes file": Edit("k8s/service.yaml", "Port: http", "Port: web", "k8s/target-port-name-missing"),
    "a Skaffold file": Edit("skaffold.yaml", "  REVISION:", "  REVISON:", "docker/build-arg-undeclared"),
    "Python code": Edit("src/service_00001/settings.py", '["DATABASE_URL"]', '["DB"]', "python/required-env-unset"),
    "a readme": Edit("README.md", "records", "[records](gone.md)", "docs/link-missing"),
}


class Client:
    def __init__(self, server: subprocess.Popen[bytes], folder: Path) -> None:
        assert server.stdin and server.stdout
        self.pid, self.input, self.output = server.pid, server.stdin, server.stdout
        self.folder, self.version = folder, 0
        self.send("initialize", {"rootUri": folder.as_uri(), "capabilities": {}}, id=1)
        self.send("initialized", {})

    def send(self, method: str, params: object, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def receive(self) -> Any:
        header = self.output.readline()
        if not header:
            raise WorkNotDone("the server has ended")
        self.output.readline()
        return json.loads(self.output.read(int(header.split(b":")[1])))

    def type_into(self, edit: Edit, is_faulty: bool) -> float:
        """The seconds until the file has its diagnostics. No two calls send the same text."""
        file = self.folder / SERVICE / edit.path
        self.version += 1
        text = file.read_text().replace(edit.old, edit.new if is_faulty else edit.old) + f"\n# {self.version}\n"
        document = {"uri": file.as_uri(), "version": self.version, "languageId": "text", "text": text}
        started = time.perf_counter()
        self.send("textDocument/didOpen", {"textDocument": document})
        while (params := self.receive().get("params", {})).get("version") != self.version or (
            params["uri"] != file.as_uri()
        ):
            pass
        seconds = time.perf_counter() - started
        if any(found.get("code") == edit.lint for found in params["diagnostics"]) != is_faulty:
            raise WorkNotDone(f"{edit.path} got {params['diagnostics']}")
        return seconds

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024


@contextmanager
def serving(folder: Path) -> Iterator[Client]:
    with subprocess.Popen([SEAMLINT, "server", "--no-cache"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        try:
            client = Client(server, folder)
            client.type_into(EDITS["a readme"], is_faulty=False)
            yield client
        finally:
            server.kill()


def time_edits(folder: Path) -> dict[str, Result]:
    with serving(folder) as client:
        return {
            kind: Result(median(client.type_into(edit, n % 2 == 0) for n in range(EDITS_EACH)), client.megabytes())
            for kind, edit in EDITS.items()
        }


def edits() -> None:
    for services in (500, 5000):
        folder = supplies.monorepo(services)
        (whole,) = measure(check(folder, "--no-cache", did_work=names_all_drifts(services)))
        for kind, result in time_edits(folder).items():
            print_row(f"An edit to {kind}, {services:,} services", result, "`check`", whole)


def long_session() -> None:
    """Each row has the median time of its last thousand edits, and the memory after them."""
    with serving(supplies.monorepo(20)) as client:
        kinds, results = list(EDITS.values()), []
        for _ in range(10):
            seconds = median(client.type_into(kinds[n // 2 % len(kinds)], n % 2 == 0) for n in range(1000))
            results.append(Result(seconds, client.megabytes()))
    print_row("An edit after 10,000 others, 20 services", results[-1], "itself after 1,000", results[0])
