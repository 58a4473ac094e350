"""The stored chapters are in a state in which nbval compares everything."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted(
    path for path in (ROOT / "chapters").rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts
)

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@cache
def cells_of(path):
    return nbformat.read(path, 4).cells


def code_cells(path):
    return [cell for cell in cells_of(path) if cell.cell_type == "code"]


@each_notebook
def test_every_cell_was_run_in_order_and_none_is_exempt(path):
    cells = code_cells(path)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        assert not re.search("NBVAL_|PYTEST_VALIDATE", cell.source)
        tags = cell.metadata.get("tags", [])
        assert not any(re.match("nbval|raises-exception|skip-execution", tag) for tag in tags)


@each_notebook
def test_outputs_are_whole_and_figures_are_described(path):
    for cell in code_cells(path):
        for output in cell.outputs:
            data = output.get("data", {})
            assert output.get("name") != "stderr"
            assert not re.search(r"\.\.\.,|np\.\w+\(| at 0x", data.get("text/plain", ""))
            if "<table" in data.get("text/html", ""):
                assert "odds-table" in data["text/html"]
            if "image/png" in data:
                assert cell.metadata.mystnb.image.alt
                assert cell.metadata.mystnb.figure.caption


@each_notebook
def test_the_chapter_is_in_the_book_and_each_exercise_has_a_solution(path):
    name = path.relative_to(ROOT).with_suffix("").as_posix()
    assert re.search(rf"(file|root): {name}\n", (ROOT / "_toc.yml").read_text("utf-8"))
    text = "\n".join(cell.source for cell in cells_of(path))
    exercises = re.findall(r":label: (ex-\S+)", text)
    assert exercises == re.findall(r"\{solution-start\} (\S+)", text)
    assert exercises or name.startswith(("chapters/intro", "chapters/appendix"))


def with_one_table():
    """The chapter on points, as far as a table that holds a known number, and that table."""
    notebook = nbformat.read(ROOT / "chapters" / "bridge" / "points.ipynb", 4)
    for index, cell in enumerate(notebook.cells):
        for output in cell.get("outputs", []):
            if "0.562382" in output.get("data", {}).get("text/html", ""):
                del notebook.cells[index + 1 :]
                return notebook, output.data
    raise LookupError("the table is gone")


@pytest.mark.slow
@pytest.mark.parametrize("words", [[], ["--replay", "executed"]], ids=["run", "replayed"])
def test_nbval_notices_one_digit_in_the_middle_of_a_table(words, tmp_path):
    notebook, table = with_one_table()
    (tmp_path / "executed").mkdir()
    for name in ("right", "stale"):
        (tmp_path / "executed" / f"{name}.json").write_text(json.dumps(notebook))
    nbformat.write(notebook, tmp_path / "right.ipynb")
    table["text/html"] = table["text/html"].replace("0.562382", "0.562482", 1)
    nbformat.write(notebook, tmp_path / "stale.ipynb")
    shutil.copy(ROOT / "chapters" / "conftest.py", tmp_path)
    nbval = [sys.executable, "-m", "pytest", "-p", "tools.replay", "--nbval", "--nbval-current-env"]
    done = subprocess.run(
        [*nbval, *words],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONPATH": str(ROOT)},
    )
    assert re.findall(r"FAILED (\w+)", done.stdout) == ["stale"], done.stdout
    assert "Cell outputs differ" in done.stdout


def test_what_kernels_inherit_is_loaded_in_silence():
    """A warning given while the library is loaded for them would reach no chapter's outputs."""
    # The kernel's debugger has a warning of its own, about Python's frozen modules.
    env = os.environ | {"PYDEVD_DISABLE_FILE_VALIDATION": "1"}
    command = [sys.executable, "-m", "tools.warm_up"]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
