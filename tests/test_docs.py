"""Every console and Python example of the manual runs as written, in a folder that holds the shipped examples."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)", re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+:|#)([^)#]+)")


def run(arguments, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(arguments, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert done.returncode == 0, f"{arguments[-1]}\n{done.stderr}"


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.stem)
def test_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    blocks = BLOCK.findall(page.read_text())
    for command in (command for kind, block in blocks if kind == "console" for command in COMMAND.findall(block)):
        run(["bash", "-c", command], tmp_path)
    if program := "\n".join(block for kind, block in blocks if kind == "python"):
        (tmp_path / "example.py").write_text(program)
        run([sys.executable, "example.py"], tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    assert [link for link in LINK.findall(page.read_text()) if not (page.parent / link).exists()] == []
