"""Put the library into the site, for Pyodide to run. See docs/browser.md.

The files written are scripts, since a page opened from disk may load a
script but may not fetch anything.
"""

import base64
import io
import json
import zipfile
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from sphinx.application import Sphinx

import cardodds
from cardodds.resources import data_directory
from cardodds.teaching.sheets import TEMPLATES

from . import cells

HERE = Path(__file__).parent
CDN = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
# A stored result of more bytes than this goes in without its rows.
WHOLE_RESULT = 20_000
# Tells each page what it can offer. tools/offline.py changes it.
COPY = "copy.js"
# What a page may load from Pyodide's own distribution.
ON_DEMAND = ("numpy", "pandas", "matplotlib", "scipy")


def zipped(files: Mapping[str, bytes]) -> bytes:
    """An archive without dates, so that every build gives the same."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            members.writestr(member, content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def library_files() -> Iterator[tuple[str, bytes]]:
    """The package's source and its stored results, as in a wheel."""
    package = Path(cardodds.__file__).parent
    for name, content in package_files(package):
        if not name.startswith(TEMPLATES):
            yield name, content
    yield from pure_package("lark")
    for path in (data_directory() / "results").glob("*.zip"):
        content = path.read_bytes()
        if len(content) > WHOLE_RESULT:
            with zipfile.ZipFile(path) as result:
                content = zipped({"run.json": result.read("run.json")})
        yield f"cardodds/_data/results/{path.name}", content


def cell_files() -> Iterator[tuple[str, bytes]]:
    """What cells need beyond a calculator: all the data, and sympy."""
    for name in ("checkpoint.py", "figures.py", "output.py", "session.py"):
        yield name, (HERE / name).read_bytes()
    data = data_directory()
    for path in filter(Path.is_file, data.rglob("*")):
        name = path.relative_to(data).as_posix()
        yield f"cardodds/_data/{name}", path.read_bytes()
    yield from pure_package("sympy")
    yield from pure_package("mpmath")


def pure_package(name: str) -> Iterator[tuple[str, bytes]]:
    """An installed package, with the licence that must go with it."""
    yield from package_files(Path(find_spec(name).origin).parent)
    for file in distribution(name).files:
        if "LICENSE" in file.name:
            yield f"{name}/{file.name}", file.read_binary()


def package_files(package: Path) -> Iterator[tuple[str, bytes]]:
    for path in package.rglob("*.*"):
        name = path.relative_to(package.parent)
        if path.suffix in {".py", ".lark"} and "tests" not in name.parts:
            yield name.as_posix(), path.read_bytes()


def pyodide_version(book: Path) -> str:
    """The version pinned beside the book, or else beside the library."""
    manifest = book / "package.json"
    if not manifest.exists():
        manifest = data_directory().parent / "package.json"
    pins = json.loads(manifest.read_text("utf-8"))["devDependencies"]
    return str(pins["pyodide"])


@cache
def as_text(files: Callable[[], Iterator[tuple[str, bytes]]]) -> str:
    return base64.b64encode(zipped(dict(files()))).decode()


def pack(app: Sphinx, *_: object) -> None:
    """While the chapters run, since at the end only one core works."""
    if app.builder.format == "html":
        as_text(library_files)
        as_text(cell_files)


def write_runtime(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    version = pyodide_version(Path(app.srcdir))
    scripts = {
        "library": {
            "worker": (HERE / "worker.js").read_text("utf-8"),
            "archive": as_text(library_files),
        },
        "extras": as_text(cell_files),
        "pyodide": {"version": version, "url": CDN.format(version=version)},
    }
    folder = Path(app.outdir) / "_static" / "python"
    folder.mkdir(parents=True, exist_ok=True)
    for name, value in scripts.items():
        text = f"CardOdds.{name} = {json.dumps(value)};\n"
        (folder / f"{name}.js").write_text(text, "utf-8")
    (folder.parent / COPY).write_text(
        f"CardOdds.packages = {json.dumps(ON_DEMAND)};\n", "utf-8"
    )


def setup(app: Sphinx) -> dict[str, bool]:
    # After the scripts of chapters/_static, one of which makes CardOdds.
    app.add_js_file(COPY, priority=900)
    app.connect("env-before-read-docs", pack, priority=700)
    app.connect("source-read", cells.read)
    app.connect("doctree-read", cells.mark)
    app.connect("html-page-context", cells.write)
    app.connect("build-finished", write_runtime)
    return {"parallel_read_safe": False}
