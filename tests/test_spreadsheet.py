"""The CSV writer and the workbook, read back by pandas and by LibreOffice."""

import csv
import io
import os
import subprocess
import sys
from xml.etree import ElementTree

import pandas as pd
import pytest

from cardodds.display.appendix import download_rows
from cardodds.spreadsheet import csv_file, workbook_file

OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
AWKWARD = ["3-2", "1/15", "007", "=1+1", "Ёж, “♠”", 'a "b"']


@pytest.fixture(scope="module")
def opened(program, tmp_path_factory):
    """Each sheet of a file as LibreOffice holds it: rows of (type, value)."""
    folder, soffice = tmp_path_factory.mktemp("office"), program("soffice", "libreoffice")

    def cells(row):
        for cell in row.iter(f"{TABLE}table-cell"):
            kind = cell.get(f"{OFFICE}value-type")
            value = (
                float(cell.get(f"{OFFICE}value"))
                if kind == "float"
                else "".join(cell.itertext()).strip()
            )
            yield from [(kind, value)] * min(
                int(cell.get(f"{TABLE}number-columns-repeated", 1)), 20
            )

    def opened(name, content, *options):
        (folder / name).write_bytes(content)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [soffice, profile, "--headless", *options, "--convert-to", "fods", name]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        document = ElementTree.parse((folder / name).with_suffix(".fods"))
        return {
            sheet.get(f"{TABLE}name"): [list(cells(row)) for row in sheet.iter(f"{TABLE}table-row")]
            for sheet in document.iter(f"{TABLE}table")
        }

    return opened


@pytest.mark.slow
def test_every_label_of_the_workbook_stays_text_and_every_number_a_number(opened):
    tables = download_rows() | {"awkward": [["label"], *([text] for text in AWKWARD)]}
    sheets = opened("tables.xlsx", workbook_file(tables))
    assert list(sheets) == list(tables)
    assert ("string", "3-2") in [cell for row in sheets["bridge.splits"] for cell in row]
    for name, rows in tables.items():
        for row, shown in zip(rows, sheets[name][: len(rows)], strict=True):
            for value, cell in zip(row, shown, strict=False):
                if isinstance(value, float):
                    assert cell == ("float", pytest.approx(value, rel=1e-13))
                elif value:
                    assert cell == ("string", value)


@pytest.mark.slow
def test_a_spreadsheet_runs_no_formula_from_a_csv_file(opened):
    content = csv_file([["=1+1", "-5", "Ёж", 0.25]])
    [rows] = opened("rows.csv", content, "--infilter=CSV:44,34,76").values()
    assert rows[0][:4] == [("string", "'=1+1"), ("float", -5), ("string", "Ёж"), ("float", 0.25)]


def test_pandas_reads_the_labels_and_numbers_of_the_ledger():
    headings, *rows = download_rows()["ledger"]
    content = io.BytesIO(csv_file([headings, *rows]))
    frame = pd.read_csv(content, dtype={"row": str})
    assert list(frame.columns) == headings
    assert frame["row"].fillna("").tolist() == [row[headings.index("row")] for row in rows]
    assert frame.set_index("id").loc["iz.table7.kj7.z1", "exact"] == 2.275


def test_a_formula_after_a_semicolon_and_an_escape_are_made_harmless():
    [row] = csv.reader([csv_file([["Ann;=2", " @x", "'=1", "7\x1b[2J"]]).decode("utf-8-sig")])
    assert row == ["Ann;'=2", "' @x", "''=1", "7\\x1b[2J"]


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        (["verify", "iz.table7"], "iz.table7.kj7.z1,"),
        (["icm", "--stacks", "5,3", "--prizes", "8", "--names", "Ёж,José"], "Ёж,5"),
    ],
)
def test_csv_is_marked_utf8_on_any_console(words, wanted):
    def printed(encoding):
        command = [sys.executable, "-m", "cardodds", *words, "--csv"]
        environment = os.environ | {"PYTHONIOENCODING": encoding}
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    content = printed("ascii")
    assert printed("cp866") == content
    assert content.startswith(b"\xef\xbb\xbf")
    assert wanted in content.decode()
