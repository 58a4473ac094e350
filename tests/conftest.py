import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from cardodds.cli import main
from cardodds.resources import data_directory

ROOT = Path(__file__).parents[1]

gc.set_threshold(50_000)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Start the long files first, the longest at once, so that both cores finish together."""
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    longest = {item.path for item in items if {"site", "wheel"} & set(item.keywords)}
    items.sort(
        key=lambda i: (i.path.name != "test_site.py", i.path not in longest, i.path not in slow)
    )
    # All that has been imported and collected stays, so no search for garbage need go through it.
    gc.freeze()


@pytest.fixture
def run(capsys):
    """Run the command line in this process, and return its status, output and error text."""

    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def missing():
    """Say what a test lacks. It skips, except in CI, where it fails."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def program(missing):
    """Find an outside program, by the first of its names that is installed."""

    def find(*names):
        path = next(filter(None, map(shutil.which, names)), None)
        return path or missing(f"{names[0]} is not installed")

    return find


@pytest.fixture(scope="session")
def site(missing):
    """The built book: _build/html, or the folder that BOOK_SITE names."""
    folder = Path(os.environ.get("BOOK_SITE", ROOT / "_build" / "html")).resolve()
    if not (folder / "index.html").exists():
        missing("run `make book` first")
    return folder


@pytest.fixture
def data_copy(tmp_path):
    return shutil.copytree(data_directory(), tmp_path / "data")
