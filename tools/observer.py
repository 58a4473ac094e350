"""Watch a chapter run, to learn what each cell needs. See docs/browser.md.

``Observation`` is for the build. The rest runs in the chapter's kernel, where it sees each name
that a cell looks up and each import that the library makes on its behalf.
"""

import builtins
import importlib
import io
import json
import pickle
import random
import sys
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from time import process_time
from types import ModuleType
from typing import Any

LIBRARY = "cardodds"
# In every page. The library uses threadpoolctl only where there are threads.
_ALWAYS_THERE = {LIBRARY, "__main__", "lark", "mpmath", "sympy", "threadpoolctl"}
# Stands among the names for the generator behind ``random.random()`` and its like.
_SHARED_GENERATOR = "random state"
_START = f"""\
__import__("sys").path.append({str(Path(__file__).parents[1])!r})
_watcher = __import__("tools.observer").observer.Watcher(get_ipython())"""
_REPORT = "print(_watcher.report())"


class Observation:
    """Two more cells for a chapter's run: one starts the watch, and one reports."""

    def __init__(self, steps: list[Any]) -> None:
        from nbformat.v4 import new_code_cell

        self.steps = [step for step in steps if step.source.strip()]
        self.report = new_code_cell(_REPORT)
        steps[:] = [new_code_cell(_START), *steps, self.report]

    def of(self, cells: list[Any]) -> dict[int, dict[str, Any]]:
        """What was seen of each of the chapter's code cells, by its place among ``cells``."""
        reports = json.loads(self.report.outputs[0].text)
        seen = dict(zip(map(id, self.steps), reports, strict=True))
        return {place: seen[id(cell)] for place, cell in enumerate(cells) if id(cell) in seen}


@dataclass
class _Trace:
    """What one cell has done so far."""

    reads: dict[str, object] = field(default_factory=dict)
    """The names that it took from earlier cells, each with its value's fingerprint."""
    binds: set[str] = field(default_factory=set)
    looked_up: set[str] = field(default_factory=set)
    modules: set[str] = field(default_factory=set)
    generator: object = field(default_factory=random.getstate)
    started: float = field(default_factory=process_time)


_trace = _Trace()
# What each of the library's modules imports as it loads, which it does only once.
_loads: dict[str, set[str]] = defaultdict(set)
_import, _import_module = builtins.__import__, importlib.import_module


def watch_imports() -> None:
    """Call this before the library is imported."""
    builtins.__import__ = _noted_import
    importlib.import_module = _noted_import_module


def _noted_import(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> ModuleType:
    importer = (globals or {}).get("__name__") or ""
    if _package(importer) in (LIBRARY, "__main__"):
        modules = {name, *(f"{name}.{part}" for part in fromlist or ())}
        if sys._getframe(1).f_code.co_name != "<module>":
            _trace.modules |= modules
        elif importer != "__main__":
            _loads[importer] |= modules
        # A page passes over a cell's import of a package that it lacks, so only a use counts.
        elif _package(name) == LIBRARY:
            _trace.modules |= modules
    return _import(name, globals, locals, fromlist, level)


def _noted_import_module(name: str, package: str | None = None) -> ModuleType:
    if _package(name) == LIBRARY:
        _trace.modules.add(name)
    return _import_module(name, package)


def _package(module: str) -> str:
    return module.partition(".")[0]


def _packages(modules: set[str]) -> list[str]:
    """The packages that these modules load, but for those that every page has."""
    reached, waiting = set(), list(modules)
    while waiting:
        if (module := waiting.pop()) and module not in reached:
            reached.add(module)
            waiting += [*_loads.get(module, ()), module.rpartition(".")[0]]
    return sorted(set(map(_package, reached)) - _ALWAYS_THERE - sys.stdlib_module_names)


def _home(value: object) -> str:
    """The module that a value comes from."""
    if isinstance(value, ModuleType):
        return value.__name__
    return str(getattr(value if callable(value) else type(value), "__module__", None) or "")


def _fingerprint(value: object) -> object:
    """Something that differs once the value has been altered in place, or may have been."""
    if isinstance(value, Iterator):
        return object()
    is_generator = isinstance(value, random.Random) or hasattr(type(value), "bit_generator")
    is_the_chapters = type(value).__module__ == "__main__"
    if isinstance(value, Hashable) and not is_generator and not is_the_chapters:
        return None
    pickler = pickle.Pickler(content := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    # Noting which of a frame's many strings are one object would take most of the time.
    pickler.fast = _package(type(value).__module__) == "pandas"
    try:
        pickler.dump(value)
        return content.getvalue()
    except Exception:
        return repr(value)


class _Names(dict[str, Any]):
    """A kernel's global names, which tell the trace when they are used."""

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            # Python would look there next, but only after a costly exception.
            return vars(builtins)[name]
        value = self.get(name)
        if name not in _trace.looked_up:
            _trace.looked_up.add(name)
            # The shell and the build keep their own state under names like ``_this``.
            is_the_cells = not name.startswith("_")
            if is_the_cells:
                _trace.modules.add(_home(value))
            if name not in _trace.binds:
                _trace.reads[name] = _fingerprint(value) if is_the_cells else None
        return value

    def __setitem__(self, name: str, value: Any) -> None:
        _trace.binds.add(name)
        dict.__setitem__(self, name, value)


class Watcher:
    """Keeps a report on every cell that an IPython shell runs from now on."""

    def __init__(self, shell: Any) -> None:
        watch_imports()
        self.names = _Names(shell.user_ns, _watcher=self)
        self.shell, self.reports = shell, list[dict[str, Any]]()
        shell.user_module, shell.user_ns = shell.prepare_user_module(user_ns=self.names)
        sys.modules["__main__"] = shell.user_module
        shell.events.register("pre_run_cell", self._start)

    def _start(self, _: object) -> None:
        global _trace
        self.before = dict(self.names.items())
        self.shell.events.register("post_run_cell", self._finish)
        _trace = _Trace()

    def _finish(self, _: object) -> None:
        seconds = process_time() - _trace.started
        reads, changes = set(_trace.reads), set(_trace.binds)
        for name, value in self.names.items():
            # A function's ``global`` statement binds a name behind the dictionary's back.
            rebound = self.before.get(name, self) is not value
            earlier = _trace.reads.get(name)
            if rebound or (earlier is not None and earlier != _fingerprint(value)):
                changes.add(name)
        if random.getstate() != _trace.generator:
            reads.add(_SHARED_GENERATOR)
            changes.add(_SHARED_GENERATOR)
        shells_own = {*self.shell.user_ns_hidden, "_", "__", "___"}
        self.reports.append(
            {
                "reads": sorted(reads - shells_own),
                "changes": sorted(changes - shells_own),
                "packages": _packages(_trace.modules),
                "seconds": round(seconds, 2),
            }
        )

    def report(self) -> str:
        return json.dumps(self.reports)
