"""The links under a table to the CSV files of the sources' tables that it draws on."""

import re
import sys
from pathlib import Path

import pytest

from cardodds import ledger

sys.path.append(str(Path(__file__).parents[2] / "chapters" / "_extensions"))
from evidence.anchors import Linker


@pytest.mark.parametrize(
    ("ids", "links"),
    [
        (["bridge.split-law"], {}),
        (["iz.table7"], {"iz.table7": "Download as CSV"}),
        (
            ["bridge.members.longest", "bridge.members.shortest"],
            {
                "bridge.longest": "Hand patterns, table by longest suit",
                "bridge.shortest": "Hand patterns, table by shortest suit",
            },
        ),
    ],
)
def test_a_download_is_named_when_there_are_several(ids, links):
    html = Linker("page").links([item for name in ids for item in ledger.find(name)])
    assert dict(re.findall(r'/([^/]*)\.csv" download>([^<]*)', html)) == links
    assert html.count("Download as CSV") == bool(links)
