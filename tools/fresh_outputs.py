"""A Sphinx extension that runs the chapters side by side, and gives Sphinx their new outputs.

Sphinx cannot know that a number depends on the library. So every build reads every page again,
and no stored output reaches a page. A draft (``make page``) is the exception: it runs only the
chapters that it names, and is written to a folder of its own.
"""

import gc
import json
import shutil
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from cardodds.resources import cores
from tools.observer import Observation
from tools.students.answers import Run

# Beside the site: each chapter just as it ran, for nbval and the tests of the answer keys.
EXECUTED = "executed"


class ChapterError(SphinxError):
    category = "A chapter failed"


class Runs:
    """The chapters of one build, each as the text of its notebook once it has run."""

    def __init__(self) -> None:
        # One more, since a kernel also waits: to start, to stop, and between its cells.
        self.pool = ThreadPoolExecutor(cores() + 1)
        self.fresh: dict[str, Future[str]] = {}

    def start(self, app: Sphinx, env: BuildEnvironment, to_read: list[str]) -> None:
        wanted = app.config.draft_pages or env.found_docs
        record = Path(app.outdir).with_name(EXECUTED)
        shutil.rmtree(record, ignore_errors=True)
        # After those to run first, in Sphinx's own order, so that it reads while the rest run.
        for name in sorted(wanted, key=lambda name: (name not in app.config.run_first, name)):
            if (path := Path(env.doc2path(name))).suffix == ".ipynb":
                notebook = nbformat.read(path, 4)
                # Planned here, since Python 3.11 cannot parse code in two threads at once.
                run = Run(notebook.cells)
                self.fresh[name] = self.pool.submit(_run, name, notebook, run, record)

    def all_read(self, app: Sphinx, env: BuildEnvironment) -> None:
        """The cores are free now, and with no threads left Sphinx may fork to write the pages."""
        self.pool.shutdown()
        if sys.platform == "linux":
            app.parallel = cores()
        # A search for garbage in a forked process would copy all that it goes through.
        gc.disable()

    def read(self, app: Sphinx, name: str, source: list[str]) -> None:
        if name in self.fresh:
            source[0] = self.fresh[name].result()

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        """Stop what is left of a failed build, or else renew the notebooks that are downloaded."""
        self.pool.shutdown(cancel_futures=True)
        # What has piled up meanwhile is left for the end of the process.
        gc.freeze()
        gc.enable()
        for name, run in () if error else self.fresh.items():
            copy = Path(app.outdir) / "_sources" / f"{name}.ipynb"
            if copy.exists():
                copy.write_text(run.result(), "utf-8")


def _run(name: str, notebook: NotebookNode, run: Run, record: Path) -> str:
    """Run the chapter, and put the keys for its answer fields into its metadata."""
    observation = Observation(run.steps)
    try:
        answers = run.answers()
    except CellExecutionError as error:
        raise ChapterError(f"{name}: {error}") from None
    kept = record / f"{name}.json"
    kept.parent.mkdir(parents=True, exist_ok=True)
    whole = {label: asdict(answer) for label, answer in answers.items()}
    kept.write_text(json.dumps({"cells": notebook.cells, "answers": whole}), "utf-8")
    notebook.metadata["answers"] = {
        label: {"key": answer.key, "form": answer.form} for label, answer in answers.items()
    }
    notebook.metadata["observed"] = observation.of(notebook.cells)
    return json.dumps(notebook)


def _outdated(app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
    return list(app.config.draft_pages or env.found_docs)


def setup(app: Sphinx) -> dict[str, bool]:
    # Document trees are many small objects that live long, so a search for garbage finds little.
    gc.set_threshold(200_000)
    runs = Runs()
    app.add_config_value("draft_pages", [], "")
    app.add_config_value("run_first", [], "")
    app.connect("env-get-outdated", _outdated)
    app.connect("env-before-read-docs", runs.start)
    app.connect("source-read", runs.read, priority=0)
    app.connect("env-updated", runs.all_read)
    app.connect("build-finished", runs.finish, priority=0)
    return {"parallel_read_safe": False}
