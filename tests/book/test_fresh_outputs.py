"""A build never publishes a stale number."""

from pathlib import Path

import nbformat
import pytest
import yaml
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.site


def test_a_page_follows_the_code_behind_it_though_its_notebook_is_unchanged(tmp_path, build_book):
    behind = tmp_path / "behind.txt"
    cell = new_code_cell(
        f"print(int(open({str(behind)!r}).read()))", outputs=[new_output("stream", text="111111")]
    )
    notebook = new_notebook(cells=[new_markdown_cell("# A page"), cell])
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, tmp_path / "page.ipynb")
    config = {
        "execute": yaml.safe_load((ROOT / "_config.yml").read_bytes())["execute"],
        "sphinx": {"local_extensions": {"tools.fresh_outputs": str(ROOT)}},
    }
    (tmp_path / "_config.yml").write_text(yaml.safe_dump(config))
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: page\n")

    def build(value):
        behind.write_text(value)
        return build_book(tmp_path)

    for value, stale in [("222222", "111111"), ("333333", "222222")]:
        assert build(value).exit_code == 0
        for name in ("page.html", "_sources/page.ipynb"):
            text = (tmp_path / "_build" / "html" / name).read_text("utf-8")
            assert (value in text, stale in text) == (True, False)
    failed = build("no number")
    assert failed.exit_code
    assert "A chapter failed" in failed.output
    # Nor is the last run left for nbval to take as this one.
    assert not list((tmp_path / "_build" / "executed").glob("*"))
