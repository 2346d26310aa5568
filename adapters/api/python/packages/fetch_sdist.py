"""Saves one sdist in the current folder, from the index and with the credentials that pip is set up for.

`pip download` would run its build, so only pip's finder and session are used. A yanked file is passed over, unless
the last argument is `exact`.
"""

import hashlib
import sys
from pathlib import Path
from typing import Any

from pip._internal.commands import create_command

name, file, mode = sys.argv[1:]
command: Any = create_command("download")
with command.main_context():
    options, _ = command.parse_args(["--no-binary=:all:", "--no-input"])
    session = command.get_default_session(options)
    finder = command._build_package_finder(options, session, ignore_requires_python=True)
    links = [found.link for found in finder.find_all_candidates(name) if found.link.filename == file]
    if not links:
        sys.exit("the index does not list it")
    link = links[0]
    if mode == "exact" or not link.is_yanked:
        response = session.get(link.url_without_fragment, headers={"Accept-Encoding": "identity"}, stream=True)
        if response.status_code != 200:
            sys.exit(f"the index answered {response.status_code}")
        content = response.raw.read()
        if link.hash and hashlib.new(link.hash_name, content).hexdigest() != link.hash:
            sys.exit("its hash is not the one that the index gives")
        Path(file).write_bytes(content)
