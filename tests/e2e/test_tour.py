"""The commands of docs/tour.md, typed in order, print what the page shows."""

import re
import subprocess

from conftest import BINARY, ROOT

MARK = "@@@\n"


def steps():
    """Each command, and what it prints."""
    page = (ROOT / "docs/tour.md").read_text()
    for kind, text in re.findall(r"^```(sh|console)\n(.*?)^```", page, flags=re.MULTILINE | re.DOTALL):
        if kind == "sh":
            yield text, ""
        else:
            yield from re.findall(r"^\$ (.*\n)((?:(?!\$ ).*\n)*)", text, flags=re.MULTILINE)


def without_counts(outputs):
    """A new lint should not outdate the page."""
    return [re.sub(r"ran \d+ lints", "ran lints", output) for output in outputs]


def test_the_tour(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(BINARY.parent), prepend=":")
    commands, shown = zip(*steps(), strict=True)
    script = "exec 2>&1\n" + f"echo {MARK}".join(commands)
    done = subprocess.run(["sh", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert without_counts(done.stdout.split(MARK)) == without_counts(shown)
    assert done.returncode == 0
