"""Write a notebook without solutions for each chapter that has exercises, or for those named.

Each chapter is run once, to learn its answers. A notebook that has been changed since it was
written is left alone.
"""

import argparse
import hashlib
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from nbclient.exceptions import CellExecutionError
from nbformat import from_dict

from cardodds.errors import InputError
from cardodds.resources import cores, write_whole
from cardodds.teaching.selfcheck import Sealed
from tools.students.answers import Run
from tools.students.book import Book
from tools.students.cells import Json, code, read_cells, split, tags
from tools.students.convert import student_notebook
from tools.students.markup import Markup

# Nobody sees this run, and drawing figures and typesetting results would be much of its cost.
_UNSEEN = """__import__("matplotlib").use("agg")
get_ipython().ast_node_interactivity = 'none'"""


def digest(notebook: Json) -> str:
    return hashlib.sha256(json.dumps(notebook, sort_keys=True).encode()).hexdigest()


def edited(target: Path) -> bool:
    """Whether ``target`` holds anything but a notebook just as this script wrote it."""
    if not target.exists():
        return False
    try:
        notebook = json.loads(target.read_text(encoding="utf-8"))
        return bool(notebook["metadata"].pop("cardodds_digest") != digest(notebook))
    except (ValueError, KeyError, TypeError, AttributeError):
        return True


def solve(cells: list[Json]) -> dict[str, Sealed]:
    """Run a chapter, without the cells that check its prose, and seal its answers."""
    wanted = [cell for cell in cells if "remove-cell" not in tags(cell)]
    run = Run(from_dict([code(_UNSEEN), *wanted]))
    try:
        return {label: Sealed(each.key, each.form) for label, each in run.answers().items()}
    except CellExecutionError as error:
        failed = next(c for c in run.steps if any("ename" in output for output in c.outputs))
        raise InputError(f"{error.ename}: {error.evalue}, in\n{failed.source}") from None


def write(book: Book, path: Path, target: Path) -> str:
    """Write the student's copy of one chapter, and say what was done."""
    kept = f"kept {target}, which has been edited: move it away to get a new one"
    if edited(target):
        return kept
    try:
        cells = read_cells(path)
        parts, answers = split(cells), solve(cells)
    except (InputError, SyntaxError) as error:
        raise InputError(f"{path}: {error}") from None
    notebook = student_notebook(Markup(book, path), parts, answers)
    notebook["metadata"]["cardodds_digest"] = digest(notebook)
    # Someone may have saved the notebook while the chapter ran.
    if edited(target):
        return kept
    target.parent.mkdir(parents=True, exist_ok=True)
    write_whole(target, (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode())
    return f"wrote {target}"


def _targets(source: Path, only: list[Path], out: Path) -> tuple[Book, dict[Path, Path]]:
    """The book, and where each wanted chapter goes. One chapter still refers to the others."""
    folder = source
    if source.is_file():
        source = source.resolve()
        inside = (up for up in source.parents if (up.parent / "_toc.yml").exists())
        folder, only = next(inside, source.parent), [source, *only]
    book = Book(folder)
    if not book.with_exercises:
        raise InputError(f"{folder} is not a folder of chapters with exercises")
    for path in only:
        if path.resolve() not in book.with_exercises:
            raise InputError(f"{path} is not a chapter with exercises in {folder}")
    wanted = [path.resolve() for path in only] or book.with_exercises
    return book, {path: out / path.relative_to(book.folder) for path in wanted}


def main(words: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", type=Path, help="the folder of chapters, or one chapter")
    parser.add_argument("out", type=Path, help="the folder to write to")
    parser.add_argument("only", type=Path, nargs="*", help="some of the folder's chapters")
    options = parser.parse_args(words)
    try:
        book, targets = _targets(options.chapters, options.only, options.out)
        with ThreadPoolExecutor(cores()) as pool:
            for line in pool.map(write, [book] * len(targets), targets, targets.values()):
                print(line, flush=True)
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0
