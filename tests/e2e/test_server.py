"""`seamlint server`, driven by pytest-lsp's client, and byte by byte for what no client sends."""

import asyncio
import json
import subprocess

import pytest
import pytest_lsp
from conftest import BINARY
from lsprotocol import types

pytestmark = pytest.mark.asyncio

MISMATCH = "python/image-version-mismatch"
LINT = 'query @lint(severity: ERROR, message: "a readme") { Repo { file(name: "README.md") @report } }\n'
SHOP = {
    "api/pyproject.toml": '[project]\nname = "api"\nversion = "1.0"\nrequires-python = ">=3.12"\n',
    "api/Dockerfile": "FROM python:3.12-slim\nCOPY pyproject.toml site.conf ./\nRUN pip install .\n",
    "api/site.conf": "listen 80;\n",
    "compose.yaml": "services:\n  api:\n    build: api\n    image: shop/api\n",
    "k8s/pod.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: api}\nspec:\n  containers:\n"
    "    - {name: api, image: shop/api}\n",
    ".github/workflows/ci.yml": "on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n"
    "      - uses: actions/checkout@v4\n      - run: echo 😀 && sh scripts/test.sh\n",
    "scripts/test.sh": "true\n",
    "chart/Chart.yaml": "apiVersion: v2\nname: chart\nversion: 1.0.0\n",
    "chart/values.yaml": "web:\n  port: 80\n",
    "chart/templates/map.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\ndata:\n"
    "  port: {{ .Values.web.port | quote }}\n",
    "README.md": "See [the script](scripts/test.sh).\n",
}


class Editor:
    """A client with a project, in terms of paths and texts."""

    def __init__(self, client, project):
        self.client, self.project, self.texts, self.version = client, project, {}, 0

    def uri(self, path):
        return (self.project.path / path).as_uri()

    def path(self, uri):
        return uri.removeprefix(self.project.path.as_uri() + "/")

    def document(self, path):
        return types.TextDocumentIdentifier(self.uri(path))

    def text(self, path):
        return self.texts.get(path) or (self.project.path / path).read_text()

    def position(self, path, word):
        """Of the start of a word, in UTF-16."""
        lines = self.text(path)[: self.text(path).index(word)].split("\n")
        return types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)

    def open(self, path, text=None):
        self.texts[path] = text or self.text(path)
        item = types.TextDocumentItem(self.uri(path), "text", self.version, self.texts[path])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def replace(self, path, old, new):
        if path not in self.texts:
            self.open(path)
        start = self.position(path, old)
        change = types.TextDocumentContentChangePartial(
            types.Range(start, types.Position(start.line, start.character + len(old))), new
        )
        self.texts[path] = self.texts[path].replace(old, new, 1)
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri(path))
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def codes(self):
        """The diagnostics of all files, once the server has caught up."""
        await self.actions("README.md", "See")
        found = self.client.diagnostics.items()
        return {self.path(uri): [one.code for one in diagnostics] for uri, diagnostics in found if diagnostics}

    async def comes_to(self, codes):
        async with asyncio.timeout(60):
            while await self.codes() != codes:
                await asyncio.sleep(0.05)

    async def actions(self, path, word):
        at = self.position(path, word)
        params = types.CodeActionParams(self.document(path), types.Range(at, at), types.CodeActionContext([]))
        return await self.client.text_document_code_action_async(params)

    async def definitions(self, path, word):
        params = types.DefinitionParams(self.document(path), self.position(path, word))
        found = await self.client.text_document_definition_async(params)
        return [(self.path(place.uri), place.range.start.line) for place in found]

    async def hover(self, path, word):
        params = types.HoverParams(self.document(path), self.position(path, word))
        return (await self.client.text_document_hover_async(params)).contents.value

    def lines_after(self, edit):
        """The edited lines by path. Each edit lies within a line."""
        lines = {}
        for uri, (change,) in edit.changes.items():
            start, end = change.range.start, change.range.end
            units = self.text(self.path(uri)).split("\n")[start.line].encode("utf-16-le")
            head, tail = (
                part.decode("utf-16-le") for part in (units[: 2 * start.character], units[2 * end.character :])
            )
            lines[self.path(uri)] = head + change.new_text + tail
        return lines


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig(server_command=[str(BINARY), "server", "--no-cache"]))
async def client(lsp_client: pytest_lsp.LanguageClient, project):
    project.commit(SHOP)
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    await lsp_client.initialize_session(types.InitializeParams(capabilities, root_uri=project.path.as_uri()))
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client, project):
    return Editor(client, project)


async def test_an_unsaved_edit_shows_at_both_ends_and_is_cleared(editor):
    assert await editor.codes() == {}
    editor.replace("api/pyproject.toml", "3.12", "3.13")
    codes = await editor.codes()
    assert codes["api/Dockerfile"] == codes["api/pyproject.toml"] == [MISMATCH]
    (diagnostic,) = editor.client.diagnostics[editor.uri("api/pyproject.toml")]
    assert diagnostic.range.start == editor.position("api/pyproject.toml", '">=3.13"')
    assert diagnostic.related_information[0].location.uri == editor.uri("api/Dockerfile")

    editor.client.text_document_did_close(types.DidCloseTextDocumentParams(editor.document("api/pyproject.toml")))
    assert await editor.codes() == {}


async def test_code_actions_mend_either_end_or_ignore(editor):
    editor.replace("api/pyproject.toml", "3.12", "3.13")
    actions = await editor.actions("api/Dockerfile", "python")
    assert [editor.lines_after(action.edit) for action in actions] == [
        {"api/Dockerfile": "FROM python:3.13-slim"},
        {"api/pyproject.toml": 'requires-python = ">=3.12"'},
        {"api/Dockerfile": f"# seamlint: ignore[{MISMATCH}]\nFROM python:3.12-slim"},
    ]
    editor.replace("api/Dockerfile", "FROM", f"# seamlint: ignore[{MISMATCH}] on purpose\nFROM")
    assert await editor.codes() == {}


async def test_changes_on_disk_are_seen(editor):
    await editor.codes()
    editor.project.git("mv", "scripts/test.sh", "scripts/check.sh")
    await editor.comes_to({".github/workflows/ci.yml": ["ci/path-missing"], "README.md": ["docs/link-missing"]})
    fix = (await editor.actions(".github/workflows/ci.yml", "scripts"))[0]
    assert fix.is_preferred
    assert editor.lines_after(fix.edit) == {".github/workflows/ci.yml": "      - run: echo 😀 && sh scripts/check.sh"}

    editor.project.write({"seamlint.toml": "ignore = [\n"})
    await editor.comes_to({"seamlint.toml": [None]})
    editor.project.write(
        {"seamlint.toml": 'ignore = ["ci", "docs", "repo"]\n', ".seamlint/lints/team/readme.graphql": LINT}
    )
    await editor.comes_to({"README.md": ["team/readme"]})


async def test_a_file_that_was_never_saved_counts(editor):
    editor.replace("api/Dockerfile", "site.conf", "new.conf")
    assert (await editor.codes())["api/Dockerfile"] == ["docker/copy-source-missing"]
    editor.open("api/new.conf", "listen 81;\n")
    assert await editor.codes() == {}


@pytest.mark.parametrize("path", ["api/pyproject.toml", "compose.yaml", "chart/values.yaml", "k8s/pod.yaml"])
async def test_a_half_typed_file_causes_no_other_diagnostics(editor, path):
    await editor.codes()
    first = SHOP[path].split("\n")[1]
    editor.replace(path, first, first + '\n"[')
    codes = await editor.codes()
    assert list(codes) == [path] and len(codes[path]) == 1


@pytest.mark.parametrize(
    ("path", "word", "target"),
    [
        ("api/Dockerfile", "site.conf", ("api/site.conf", 0)),
        ("api/Dockerfile", "pyproject", ("api/pyproject.toml", 0)),
        (".github/workflows/ci.yml", "test.sh", ("scripts/test.sh", 0)),
        ("k8s/pod.yaml", "shop/api", ("api/Dockerfile", 0)),
        ("chart/templates/map.yaml", "web.port", ("chart/values.yaml", 1)),
    ],
)
async def test_definitions_cross_seams(editor, path, word, target):
    assert await editor.definitions(path, word) == [target]


async def test_hover_shows_the_other_end_as_it_is_now(editor):
    assert 'requires-python = ">=3.12"' in await editor.hover("api/Dockerfile", "python")
    editor.replace("api/pyproject.toml", "3.12", "3.11")
    assert 'requires-python = ">=3.11"' in await editor.hover("api/Dockerfile", "python")


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ("api/site.conf", "api/etc/www.conf", {"api/Dockerfile": "COPY pyproject.toml etc/www.conf ./"}),
        ("api", "services/api", {"compose.yaml": "    build: services/api"}),
        (
            "scripts",
            "bin",
            {
                ".github/workflows/ci.yml": "      - run: echo 😀 && sh bin/test.sh",
                "README.md": "See [the script](bin/test.sh).",
            },
        ),
    ],
)
async def test_references_follow_a_rename(editor, old, new, lines):
    params = types.RenameFilesParams([types.FileRename(editor.uri(old), editor.uri(new))])
    assert editor.lines_after(await editor.client.workspace_will_rename_files_async(params)) == lines


async def test_a_lint_gets_errors_and_hover_while_it_is_typed(editor):
    path = ".seamlint/lints/team/readme.graphql"
    editor.open(path, LINT.replace("file(", "flie("))
    await editor.codes()
    (error,) = editor.client.diagnostics[editor.uri(path)]
    assert "did you mean `file`?" in error.message
    assert (error.range.start, error.range.end) == (editor.position(path, "flie"), editor.position(path, "(name"))
    editor.replace(path, "flie", "file")
    assert await editor.codes() == {}
    assert (await editor.hover(path, "file")).startswith("file: [File!]!\n\nIts files, sorted by path")
    assert "Where the finding points" in await editor.hover(path, "report")


async def test_completion_in_a_lint(editor):
    path = ".seamlint/lints/team/new.graphql"
    for start, wanted, unwanted in [
        ("{ Repo { doc", "docker_build", "extension"),
        ("{ Repo { file { directory { name } ", "extension", "docker_build"),
        ("{ Repo { file { any_of { not { ", "extension", "docker_build"),
        ("{ Repo { file(", "glob", "extension"),
        ("{ Repo { file { path @", "where", "path"),
        ("{ Repo { file { path @where(", "has_suffix", "label"),
        ("{ Repo { file { role @where(one_of: [TEST, ", "VENDORED", "ERROR"),
        ("query @lint(severity: ", "WARNING", "VENDORED"),
        ("fragment Mine on DockerStage { ", "base_image", "docker_build"),
    ]:
        editor.open(path, start + "\n")
        params = types.CompletionParams(editor.document(path), types.Position(0, len(start)))
        labels = [item.label for item in await editor.client.text_document_completion_async(params)]
        assert wanted in labels and unwanted not in labels, start


def framed(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def converse(project, *pieces):
    done = subprocess.run([BINARY, "server"], cwd=project.path, input=b"".join(pieces), capture_output=True, timeout=60)
    bodies = [part.partition(b"\r\n\r\n")[2] for part in done.stdout.split(b"Content-Length: ")[1:]]
    return done.returncode, [json.loads(body) for body in bodies]


async def test_malformed_messages_get_errors_and_the_server_goes_on(project):
    status, answers = converse(
        project,
        framed({"id": 1, "method": "shutdown"}),
        framed(b"{not json"),
        b"Content-Length: many\r\n\r\n",
        framed(b"[]"),
        framed({"id": 2, "method": "initialize", "params": {"rootUri": project.path.as_uri()}}),
        framed({"id": "three", "method": "no/such"}),
        framed({"id": 4, "method": "textDocument/hover", "params": {"textDocument": 7}}),
        framed({"method": "$/cancelRequest", "params": {"id": 4}}),
        framed({"id": 5, "method": "shutdown"}),
        framed({"method": "exit"}),
    )
    assert status == 0
    assert [(answer["id"], answer.get("error", {}).get("code")) for answer in answers] == [
        (1, -32002),
        (None, -32700),
        (None, -32700),
        (None, -32600),
        (2, None),
        ("three", -32601),
        (4, -32602),
        (5, None),
    ]


@pytest.mark.parametrize(("encoding", "character"), [("utf-8", 37), ("utf-16", 35), ("utf-32", 34)])
async def test_positions_follow_the_encoding_of_the_client(project, encoding, character):
    workflow = ".github/workflows/ci.yml"
    project.commit({workflow: "\ufeff" + SHOP[workflow].replace("\n", "\r\n"), "scripts/other.sh": ""})
    capabilities = {"general": {"positionEncodings": [encoding]}}
    hover = {"textDocument": {"uri": (project.path / workflow).as_uri()}, "position": {"line": 0, "character": 0}}
    _, (started, published, _) = converse(
        project,
        framed(
            {
                "id": 1,
                "method": "initialize",
                "params": {"rootUri": project.path.as_uri(), "capabilities": capabilities},
            }
        ),
        framed({"id": 2, "method": "textDocument/hover", "params": hover}),
    )
    assert started["result"]["capabilities"]["positionEncoding"] == encoding
    assert published["params"]["diagnostics"][0]["range"]["start"] == {"line": 6, "character": character}
