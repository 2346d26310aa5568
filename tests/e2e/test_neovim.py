"""The server under headless Neovim, set up by the lines of the manual."""

import json
import os
import re
import subprocess

import pytest
from conftest import BINARY, ROOT

NVIM = os.environ.get("NEOVIM")

SESSION = """
local function shown()
  local function name_of(found) return vim.fs.basename(vim.api.nvim_buf_get_name(found.bufnr)) end
  return vim.tbl_map(name_of, vim.diagnostic.get())
end
local seen = {}
vim.cmd.edit("pyproject.toml")
vim.wait(60000, function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)

vim.cmd("%s/3.12/3.13/")
vim.wait(60000, function() return #shown() == 2 end)
seen.broken = shown()

vim.fn.search("3.13")
vim.lsp.buf.definition()
vim.wait(60000, function() return vim.fn.expand("%:t") == "Dockerfile" end)
seen.definition = vim.fn.expand("%:t")
vim.wait(60000, function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)

vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == "use 3.13" end })
vim.wait(60000, function() return #shown() == 0 end)
seen.mended = { #shown(), vim.api.nvim_get_current_line() }
io.stdout:write(vim.json.encode(seen))
"""


@pytest.mark.skipif(not NVIM, reason="`NEOVIM` must name Neovim 0.11 or later")
def test_break_follow_and_mend_a_seam(project, tmp_path):
    manifest = '[project]\nname = "shop"\nversion = "1.0"\nrequires-python = ">=3.12"\n'
    project.commit({"pyproject.toml": manifest, "Dockerfile": "FROM python:3.12\nCOPY . .\nRUN pip install .\n"})
    setup = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.DOTALL)[0]
    script = tmp_path / "session.lua"
    script.write_text(setup + SESSION)
    environment = os.environ | {"PATH": f"{BINARY.parent}:{os.environ['PATH']}", "XDG_STATE_HOME": str(tmp_path)}
    command = [NVIM, "--clean", "--headless", "-n", "-l", script]
    done = subprocess.run(command, cwd=project.path, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert sorted(seen["broken"]) == ["Dockerfile", "pyproject.toml"]
    assert (seen["definition"], seen["mended"]) == ("Dockerfile", [0, "FROM python:3.13"])
    assert project.git("status", "--short") == ""
