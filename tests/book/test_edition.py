"""The version, the way to cite, and the links that need the repository's address."""

import os
import tomllib
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]


def test_the_citation_and_the_changelog_name_this_version():
    assert yaml.safe_load((ROOT / "CITATION.cff").read_bytes())["version"] == VERSION
    assert f"\n## {VERSION}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")


@pytest.mark.site
def test_every_page_names_its_edition_and_invents_no_address(site):
    pages = list(site.glob("chapters/**/*.html"))
    assert pages
    for page in (path.read_text("utf-8") for path in pages):
        assert f"Version {VERSION}" in page
        assert ("mybinder.org/v2" in page) <= bool(os.environ.get("REPOSITORY"))


@pytest.mark.site
def test_a_known_repository_gives_binder_and_source_links(tmp_path, build_book, monkeypatch):
    config = {
        "execute": {"execute_notebooks": "off"},
        "sphinx": {"local_extensions": {"edition": str(ROOT / "chapters" / "_extensions")}},
    }
    (tmp_path / "_config.yml").write_text(yaml.safe_dump(config))
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: page\n")
    (tmp_path / "page.md").write_text(
        "---\njupytext:\n  text_representation: {format_name: myst}\n"
        "kernelspec: {name: python3, display_name: Python}\n---\n# A page\n"
    )
    monkeypatch.setenv("REPOSITORY", "https://github.com/OWNER/NAME.git")
    assert build_book(tmp_path).exit_code == 0
    page = (tmp_path / "_build" / "html" / "page.html").read_text("utf-8")
    assert "https://mybinder.org/v2/gh/OWNER/NAME/main?urlpath=lab/tree/" in page
    assert "https://github.com/OWNER/NAME/blob/main/page.md" in page
    assert f"Version {VERSION}." in page
