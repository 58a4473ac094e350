"""What the cross-references of the chapters stand for, in words."""

from collections import Counter
from importlib.metadata import entry_points
from pathlib import Path

import pybtex.plugin  # type: ignore[import-untyped]
import yaml
from pybtex.database import Entry, parse_file  # type: ignore[import-untyped]
from pybtex.richtext import Text  # type: ignore[import-untyped]

from tools.students.cells import figure, markdown, read_cells
from tools.students.myst import nested

# Or pybtex reads every installed package's metadata for each name it writes, here and in Sphinx.
pybtex.plugin.entry_points = entry_points().select


class Book:
    """The titles, labels and cited works in a folder of chapters. All paths are resolved."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.titles: dict[Path, str] = {}
        self.labels: dict[str, tuple[Path, str]] = {}
        self.with_exercises: list[Path] = []
        self._numbers = _chapter_numbers(self.folder.parent / "_toc.yml")
        for path in sorted([*self.folder.rglob("*.ipynb"), *self.folder.rglob("*.md")]):
            if not any(part.startswith(".") for part in path.relative_to(self.folder).parts):
                self._index(path)
        self.works = {
            key: (_authors(entry), entry.fields.get("year", "n.d."))
            for path in self.folder.rglob("*.bib")
            for key, entry in parse_file(path, encoding="utf-8").entries.items()
        }

    def _index(self, path: Path) -> None:
        cells = [markdown(path.read_text("utf-8"))] if path.suffix == ".md" else read_cells(path)
        page = path.with_suffix("")
        found = [b for c in cells if c["cell_type"] == "markdown" for b in nested(c["source"])]
        self.titles[page] = next((b.title for b in found if b.kind == "h1"), path.stem)
        if any(block.kind == "{solution-start}" for block in found):
            self.with_exercises.append(path)
        numbered = [("Figure", figure(cell).get("name")) for cell in cells if figure(cell)]
        for block, following in zip(found, [*found[1:], *found[-1:]], strict=True):
            if block.kind == "myst_target":
                self.labels[block.body] = page, f"“{following.title or block.body}”"
            elif block.kind == "{exercise}" or block.kind.startswith("{prf:"):
                numbered.append((kind_of(block.kind), block.options.get("label")))
        counts: Counter[str] = Counter()
        for kind, label in numbered:
            counts[kind] += 1
            if label:
                self.labels[label] = page, f"{kind} {self._numbers.get(page, '')}{counts[kind]}"


def kind_of(directive: str) -> str:
    return directive.strip("{}").removeprefix("prf:").title()


def _chapter_numbers(contents: Path) -> dict[Path, str]:
    """With these, an exercise has the number that it has in the book."""
    parts = yaml.safe_load(contents.read_bytes()).get("parts", []) if contents.exists() else []
    files = [each["file"] for part in parts if part.get("numbered") for each in part["chapters"]]
    return {contents.parent / file: f"{number}." for number, file in enumerate(files, 1)}


def _authors(entry: Entry) -> str:
    people = entry.persons.get("author") or entry.persons.get("editor", [])
    names = [
        Text.from_latex(" ".join(person.prelast_names + person.last_names)).render_as("text")
        for person in people
    ]
    return f"{names[0]} et al." if names[2:] else " and ".join(names) or str(entry.key)
