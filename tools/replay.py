"""A pytest plugin that spares nbval from running what the build has just run.

With ``--nbval --replay _build/executed``, nbval is given the outputs that the build recorded, in
place of a kernel's, and compares them with the stored ones as it always does.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest


class Recording:
    """As much of nbval's ``RunningKernel`` as it uses."""

    def __init__(self, record: Path) -> None:
        cells = json.loads(record.read_bytes())["cells"]
        self.cells = (cell for cell in cells if cell["cell_type"] == "code")

    def execute_cell_input(self, source: str, **_: object) -> None:
        cell = next(self.cells, None)
        if cell is None or cell["source"] != source:
            raise LookupError("the build did not run this cell: run `make book`")
        self.messages = _messages(cell["outputs"])

    def get_message(self, *_: object, **__: object) -> dict[str, Any]:
        return next(self.messages)

    def await_reply(self, *_: object, **__: object) -> None:
        """There is nothing to wait for."""

    def is_alive(self) -> bool:
        return True

    def stop(self) -> None:
        """Nor is there anything to stop."""


def _messages(outputs: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for output in [*outputs, {"output_type": "status", "execution_state": "idle"}]:
        yield {"msg_type": output["output_type"], "content": output, "parent_header": {}}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--replay", type=Path, help="the folder of the build's records, for nbval")


def pytest_collectstart(collector: pytest.Collector) -> None:
    folder = collector.config.getoption("replay")
    if folder and isinstance(collector, pytest.File) and collector.path.suffix == ".ipynb":
        record = folder / collector.path.relative_to(collector.config.rootpath).with_suffix(".json")
        # This is where nbval would start a kernel.
        collector.setup = lambda: setattr(collector, "kernel", Recording(record))  # type: ignore[method-assign]
