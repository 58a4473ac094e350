"""Run a cell of a chapter. This file runs in the browser."""

import ast
import base64
import gc
import io
import json
import linecache
import pydoc
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from needs import Statement, file_of, plan

OUTPUT_LIMIT = 20_000
RICH_LIMIT = 50
ERROR_LIMIT = 2_000
FRAMES = 4
CUT = (
    f"\n[Only the first {OUTPUT_LIMIT:,} characters of output are shown.]\n"
)
ABSENT = (
    "{name} is not available in this page. Download the chapter as a "
    "notebook, with the button at the top, and run it in Jupyter."
)
# Only these are trusted to escape the text that they put into HTML.
TABLE_MAKERS = ("cardodds", "pandas")


class Output(io.TextIOBase):
    """Send text and results to the page as they come, up to the limits."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self.send = send
        self.room, self.rich_room = OUTPUT_LIMIT, RICH_LIMIT

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            fits = len(text) <= self.room
            shown = text if fits else text[: self.room] + CUT
            self.send(json.dumps({"text": shown}))
            self.room -= len(text)
        return len(text)

    def show(self, *values: Any) -> None:
        """Show values as a notebook would."""
        for value in (each for each in values if each is not None):
            text, rich = repr(value), _rich(value)
            if rich and self.rich_room and len(text) <= OUTPUT_LIMIT:
                self.rich_room -= 1
                self.send(json.dumps({"text": text} | rich))
            else:
                self.write(text + "\n")

    def show_figures(self) -> None:
        pyplot = sys.modules.get("matplotlib.pyplot")
        for number in pyplot.get_fignums() if pyplot else ():
            picture = io.BytesIO()
            pyplot.figure(number).savefig(picture, bbox_inches="tight")
            image = base64.b64encode(picture.getvalue()).decode()
            self.send(json.dumps({"text": "A figure", "image": image}))
            pyplot.close(number)


def _rich(value: Any) -> dict[str, str]:
    maker = type(value).__module__.partition(".")[0]
    if maker in TABLE_MAKERS and hasattr(value, "_repr_html_"):
        return {"html": value._repr_html_()}
    if maker == "sympy" and hasattr(value, "_repr_latex_"):
        return {"latex": value._repr_latex_().strip("$")}
    return {}


def _no_input(prompt: object = "") -> str:
    raise RuntimeError(
        "input() cannot be used here: put the value in the code"
    )


def _help(thing: object = "") -> None:
    print(pydoc.render_doc(thing or _help, renderer=pydoc.plaintext))


class Session:
    """The names of a chapter, and the statements that have made them.

    Names are kept while the reader goes down the page. Going back, or
    changing what has run, starts afresh, so no result depends on the order
    in which cells were pressed.
    """

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.names = {"__name__": "__main__", "input": _no_input}
        self.names["help"] = _help
        self.done: list[Statement] = []
        self.cells: list[str] = []

    def run(self, cells: list[str], output: Output) -> None:
        """Run the last of ``cells``, after what it needs of the others."""
        for number, code in enumerate(cells):
            file, lines = file_of(number), code.splitlines(True)
            linecache.cache[file] = (len(code), None, lines, file)
        steps, earlier = plan(cells)
        if not self._can_go_on(cells, [s for _, s in steps[:earlier]]):
            self.reset()
        self.cells = cells
        quiet = Output(lambda _: None)
        self._execute(steps[:earlier], quiet, show_last=False)
        ends_open = not cells[-1].rstrip().endswith(";")
        self._execute(steps[earlier:], output, show_last=ends_open)

    def _can_go_on(self, cells: list[str], wanted: list[Statement]) -> bool:
        """Whether the names at hand are those of a fresh run."""
        if cells[:-1][: len(self.cells)] != self.cells:
            return False
        order = {step: place for place, step in enumerate(wanted)}
        missing = [step for step in wanted if step not in self.done]
        # What has run may not have altered a name behind the plan's back...
        altered = set().union(
            *(s.binds | s.changes for s in self.done if s not in order)
        )
        if any(altered & (s.uses | s.later) for s in missing):
            return False
        # ...and what runs late may not overwrite or see what follows it.
        return not any(
            (late.binds | late.changes | late.uses | late.later)
            & (step.binds | step.changes)
            for late in missing
            for step in self.done
            if order.get(step, -1) > order[late]
        )

    def _execute(
        self, steps: list, output: Output, *, show_last: bool
    ) -> None:
        self.names["display"] = output.show
        with redirect_stdout(output), redirect_stderr(output):
            for number, step in steps:
                if step in self.done:
                    continue
                self.done.append(step)
                file, node = file_of(number), step.node
                if step.text == "plt.show()":
                    output.show_figures()
                elif isinstance(node, ast.Expr):
                    code = compile(ast.Expression(node.value), file, "eval")
                    value = eval(code, self.names)
                    if show_last and step is steps[-1][1]:
                        output.show(value)
                else:
                    module = ast.Module([node], [])
                    exec(compile(module, file, "exec"), self.names)
        output.show_figures()


def _missing(error: BaseException) -> str:
    """The package, if any, whose absence caused the error."""
    while error and not isinstance(error, ModuleNotFoundError):
        error = error.__context__
    name = (error.name or "").partition(".")[0] if error else ""
    return "" if name in {"cardodds", *sys.stdlib_module_names} else name


def _where(file: str, own: str) -> str:
    return "Line" if file == own else "In an earlier cell, line"


def _explain(error: BaseException, own: str) -> str:
    """The last few lines of the cells' code, and what went wrong."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [
        f"{_where(frame.filename, own)} {frame.lineno}: {frame.line}"
        for frame in frames
        if frame.filename.startswith("<cell ")
    ]
    summary = traceback.TracebackException.from_exception(error)
    message = "".join(summary.format_exception_only())
    if isinstance(error, SyntaxError) and error.filename:
        where = _where(error.filename, own)
        message = message.replace(f'  File "{error.filename}", line', where)
    if name := _missing(error):
        message = ABSENT.format(name=name)
    message = message.removeprefix("cardodds.errors.").rstrip()
    parts = [*dict.fromkeys(lines[-FRAMES:]), message]
    return "\n".join(part[:ERROR_LIMIT] for part in parts)


_SESSION = Session()
# sympy makes many small objects that live long: seldom look for garbage.
gc.set_threshold(50_000)


def run(cells_json: str, send: Callable[[str], object]) -> str:
    """JSON of the ``error``, if any, and of a ``missing`` package."""
    cells = json.loads(cells_json)
    try:
        _SESSION.run(cells, Output(send))
    except BaseException as error:
        _SESSION.reset()
        if not isinstance(error, SystemExit) or error.code:
            text = _explain(error, file_of(len(cells) - 1))
            return json.dumps({"error": text, "missing": _missing(error)})
    return json.dumps({"error": "", "missing": ""})
