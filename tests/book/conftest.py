import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from playwright.sync_api import sync_playwright

from tools.chromium import FLAGS, NAMES

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def chromium(program):
    return program(*NAMES)


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def build_book(recwarn):
    """Run `jupyter-book build` on a folder, in this process, since Sphinx is slow to import.

    ``recwarn`` keeps what its extensions deprecate out of the report.
    """
    from jupyter_book.cli.main import build

    return lambda folder: CliRunner().invoke(build, ["-q", str(folder)])


@pytest.fixture(scope="session")
def node_module(missing):
    """Find a Node package's folder. Without it a test skips, except in CI, where it fails."""

    def find(name):
        folder = ROOT / "node_modules" / name
        if not folder.is_dir():
            missing(f"{name} is not installed: run `npm install`")
        return folder

    return find


@pytest.fixture(scope="session")
def offline_site(site, node_module, tmp_path_factory):
    """A copy of the built book with Pyodide inside."""
    node_module("pyodide")
    copy = shutil.copytree(site, tmp_path_factory.mktemp("offline") / "html")
    subprocess.run([sys.executable, ROOT / "tools" / "offline.py", copy], check=True)
    return copy


@pytest.fixture(scope="session")
def served(offline_site):
    """The address of that copy on a loopback port, with no slash at the end."""
    command = [sys.executable, ROOT / "tools" / "serve.py", offline_site, "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://[\d.:]+", server.stdout.readline())[0]
        finally:
            server.terminate()
