"""GitHub's repositories and releases as a seamlint adapter.

GITHUB_TOKEN authenticates it, and GITHUB_API_URL points it at GitHub Enterprise Server.
"""

import json
import os
import re
import time
from collections.abc import Iterator
from email.message import Message
from operator import itemgetter
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from seamlint_adapter import INCOMPLETE, Adapter, Values

API = os.environ.get("GITHUB_API_URL", "https://api.github.com").rstrip("/")
#: Seconds. seamlint gives up on an adapter after a minute, so a longer wait is reported instead.
LONGEST_WAIT = 15
PROPERTIES = {
    "GithubRepository": ("name", "full_name", "description", "default_branch", "archived", "stargazers_count"),
    "GithubRelease": ("tag_name", "name", "draft", "prerelease", "published_at"),
}

adapter = Adapter(Path(__file__).with_name("github.graphql"), examples={"owner": "pallets", "name": "flask"})


def request_for(url: str) -> Request:
    if urlsplit(url)[:2] != urlsplit(API)[:2]:
        raise RuntimeError(f"GitHub pointed at another host, which must not get the token: {url}")
    headers = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28", "User-Agent": "seamlint"}
    if token := os.environ.get("GITHUB_TOKEN"):
        headers["Authorization"] = f"Bearer {token}"
    return Request(url, headers=headers)


class SameHostRedirects(HTTPRedirectHandler):
    """Follows a renamed repository."""

    def redirect_request(self, req: Request, fp: Any, code: int, msg: str, headers: Any, newurl: str) -> Request:
        return request_for(newurl)


def rate_limit_wait(status: int, headers: Message, body: bytes) -> float | None:
    """The seconds that GitHub asks us to wait, if a refusal is for its rate limit."""
    if status not in (403, 429):
        return None
    if "Retry-After" in headers:
        return float(headers["Retry-After"])
    if headers.get("X-RateLimit-Remaining") == "0":
        return max(0.0, float(headers["X-RateLimit-Reset"]) - time.time())
    # A secondary limit may come with no header; only the message tells it from a lack of permission.
    return 60.0 if status == 429 or b"rate limit" in body.lower() else None


def get(url: str, retries: int = 2) -> tuple[Any, str | None]:
    """The body, or None if there is no such thing, and the address of the next page."""
    try:
        with build_opener(SameHostRedirects).open(request_for(url), timeout=20) as response:
            next_page = re.search(r'<([^>]+)>;\s*rel="next"', response.headers.get("Link", ""))
            return json.load(response), next_page[1] if next_page else None
    except HTTPError as error:
        if error.code == 404:
            return None, None
        wait = rate_limit_wait(error.code, error.headers, error.read())
        if wait is None:
            raise RuntimeError(f"GitHub answered {error.code} for {url}") from None
        if wait > LONGEST_WAIT or retries == 0:
            raise RuntimeError(f"GitHub's rate limit resets in {wait:.0f} s; a GITHUB_TOKEN raises it") from None
    time.sleep(wait)
    return get(url, retries - 1)


def address(*parts: str) -> str:
    return "/".join([API, *(quote(part, safe="") for part in parts)])


def vertex_of(record: Values, type_name: str) -> Values:
    return {name: record[name] for name in PROPERTIES[type_name]}


def listed(url: str, type_name: str) -> Iterator[Values]:
    page: str | None = f"{url}?per_page=100"
    while page:
        records, page = get(page)
        if records is None:
            raise RuntimeError(f"GitHub has nothing at {url}")
        yield from (vertex_of(record, type_name) for record in records)


def repository_named(owner: str, name: str) -> Iterator[Any]:
    record, _ = get(address("repos", owner, name))
    # GitHub also answers 404 for a private repository that the token cannot see.
    yield vertex_of(record, "GithubRepository") if record else INCOMPLETE


@adapter.entry("GithubRepository")
def repositories(arguments: Values, known: Values) -> Iterator[Any]:
    owner = arguments["owner"]
    if known.get("name"):
        return repository_named(owner, known["name"])
    # Only an organisation's own list has its private repositories.
    is_organisation = get(address("orgs", owner))[0] is not None
    return listed(address("orgs" if is_organisation else "users", owner, "repos"), "GithubRepository")


@adapter.edge("Repo.github_repository")
def repository_of_tree(vertex: Values, arguments: Values, known: Values) -> Iterator[Any]:
    return repository_named(arguments["owner"], arguments["name"])


@adapter.edge("GithubRepository.release")
def releases(vertex: Values, arguments: Values, known: Values) -> Iterator[Values]:
    parts = ("repos", *vertex["full_name"].split("/"), "releases")
    if not known.get("tag_name"):
        yield from listed(address(*parts), "GithubRelease")
    elif record := get(address(*parts, "tags", known["tag_name"]))[0]:
        yield vertex_of(record, "GithubRelease")


for owner_type, names in PROPERTIES.items():
    for property_name in names:
        adapter.property(f"{owner_type}.{property_name}")(itemgetter(property_name))

if __name__ == "__main__":
    adapter.serve()
