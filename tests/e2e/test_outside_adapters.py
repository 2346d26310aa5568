"""Outside adapters: the protocol, its failures, the stub, and the GitHub example against a local mock."""

import json
import shlex
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from conftest import ROOT

GITHUB = ("--adapter", shlex.join([sys.executable, "-B", str(ROOT / "examples/adapter/github_adapter.py")]))
NAMES = '{ GithubRepository(owner: "pallets") { name @output } }'


def repository(name):
    fields = {"description": None, "default_branch": "main", "archived": False, "stargazers_count": 1}
    return {"name": name, "full_name": f"pallets/{name}", **fields}


def release(tag):
    return {"tag_name": tag, "name": None, "draft": False, "prerelease": False, "published_at": None}


RESOURCES = {
    "/orgs/pallets": {"login": "pallets"},
    "/orgs/pallets/repos": [repository("flask")] + [repository(f"r{i}") for i in range(249)],
    "/repos/pallets/flask": repository("flask"),
    "/repos/pallets/flask/releases": [release(f"v1.{i}") for i in range(30)],
    "/repos/pallets/flask/releases/tags/v1.0": release("v1.0"),
}


class GithubMock(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append(self.path)
        if self.server.refusals:
            return self.answer(*self.server.refusals.pop(0))
        url = urlsplit(self.path)
        found = RESOURCES.get(url.path)
        if not isinstance(found, list):
            return self.answer(200 if found else 404, {}, found)
        query = parse_qs(url.query)
        page, size = int(query.get("page", ["1"])[0]), int(query["per_page"][0])
        link = f'<http://{self.headers["Host"]}{url.path}?per_page={size}&page={page + 1}>; rel="next"'
        self.answer(200, {"Link": link} if page * size < len(found) else {}, found[(page - 1) * size : page * size])

    def answer(self, status, headers, body=None):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def github(monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), GithubMock)
    server.seen, server.refusals = [], []
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("GITHUB_API_URL", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("GITHUB_TOKEN", raising=False)
    yield server
    server.shutdown()


def test_a_limit_reads_only_the_first_page(project, github):
    assert len(project.rows(NAMES, *GITHUB, "--limit", "5")) == 5
    assert github.seen == ["/orgs/pallets", "/orgs/pallets/repos?per_page=100"]


def test_all_pages_are_followed(project, github):
    assert len(project.rows(NAMES, *GITHUB)) == 250


def test_a_known_key_is_looked_up(project, github):
    query = '{ GithubRepository(owner: "pallets") { name @output @filter(op: "=", literal: "flask") } }'
    assert project.rows(query, *GITHUB) == [{"name": "flask"}]
    assert github.seen == ["/repos/pallets/flask"]


def test_a_short_rate_limit_is_waited_out_and_a_long_one_is_an_error(project, github):
    github.refusals = [(429, {"Retry-After": "0"})]
    assert len(project.rows(NAMES, *GITHUB)) == 250
    github.refusals = [(403, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 3000)})]
    done = project.run("query", "-", *GITHUB, input=NAMES)
    assert (done.returncode, done.stdout) == (2, "")
    assert "rate limit resets in" in done.stderr


@pytest.mark.parametrize(
    ("message", "cause"), [("You have exceeded a secondary rate limit.", "rate limit"), ("Forbidden", "answered 403")]
)
def test_a_secondary_rate_limit_is_told_from_a_refusal(project, github, message, cause):
    github.refusals = [(403, {"X-RateLimit-Remaining": "40"}, {"message": message})]
    assert cause in project.run("query", "-", *GITHUB, input=NAMES).stderr


def test_a_lint_joins_the_tree_with_github(project, github):
    lint = """query ($name: String! = "NAME") @lint(severity: ERROR, message: "{version} has no release") { Repo {
      file(name: "VERSION") { text_line @report { version: text @output @tag } }
      self @none { github_repository(owner: "pallets", name: $name) {
        release { tag_name @filter(op: "=", value: ["%version"]) } } } } }"""
    project.write({"a/VERSION": "v1.0\n", "b/VERSION": "v9.9\n"})
    for name in ("flask", "hidden"):
        project.write({f".seamlint/lints/team/{name}.graphql": lint.replace("NAME", name)})
    findings = project.report("check", "--select", "team", *GITHUB)["findings"]
    assert [(f["lint"], f["message"]) for f in findings] == [("team/flask", "v9.9 has no release")]


def test_every_field_of_the_example_resolves(project, github):
    done = project.run("test", *GITHUB)
    assert (done.returncode, done.stdout) == (0, "fields: 14 passed, 0 failed\n")


SCHEMA_ANSWER = json.dumps({"sdl": "extend type Root { Thing: [Thing] } type Thing { size: Int! }"})


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ("exit 3", "exited with 3"),
        ("exit 0", "before it answered"),
        ("sleep 30", "did not answer in time"),
        ("echo hello", "no JSON object"),
        ("echo {}", "without the list `vertices`"),
        ("""echo '{"vertices":[],"more":true}'""", "has more"),
        ("""echo '{"vertices":[1]}'; read r; echo '{"values":[]}'""", "gave 0 `values`"),
        ("""echo '{"vertices":[1]}'; read r; echo '{"values":["big"]}'""", "for `Thing.size`, which is a `Int!`"),
    ],
)
def test_a_faulty_adapter_is_named(project, answers, cause):
    project.write({"faulty.sh": f"read r; echo '{SCHEMA_ANSWER}'; read r; {answers}\n"})
    flags = ("--adapter", "sh faulty.sh", "--adapter-timeout", "1" if "sleep" in answers else "60")
    done = project.run("query", "-", *flags, input="{ Thing { size @output } }")
    assert done.returncode == 2
    assert "the adapter `sh faulty.sh`" in done.stderr
    assert cause in done.stderr


def test_the_stub_fails_its_test_until_it_is_filled_in(project):
    schema = """extend type File { owner: [Owner!]! }
    interface Owner { name: String! }
    type Team implements Owner { share: Float! }"""
    project.write({"owners.graphql": schema})
    assert project.run("new", "--adapter", "owners.graphql").returncode == 0
    flags = ("--adapter", shlex.join([sys.executable, "-B", "owners_adapter.py"]))
    done = project.run("test", *flags)
    assert done.returncode == 1
    assert "FAIL File.owner" in done.stdout
    assert "FAIL Team.share: no vertex was reached" in done.stdout

    stub = project.path / "owners_adapter.py"
    filled = 'yield {"type": "Team", "name": vertex["name"], "share": 1}'
    stub.write_text(stub.read_text().replace('raise NotImplementedError("yield each Owner")', filled))
    assert project.run("test", *flags).stdout == "fields: 3 passed, 0 failed\n"
    query = '{ Repo { file(glob: "*.graphql") { owner { __typename @output name @output } } } }'
    assert project.rows(query, *flags) == [{"__typename": "Team", "name": "owners.graphql"}]
    assert project.run("new", "--adapter", "owners.graphql").returncode == 2
