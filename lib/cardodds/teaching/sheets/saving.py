"""The files of a set of sheets and of its marks, written without harming what a folder holds."""

import hashlib
import json
import os
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cardodds.errors import InputError
from cardodds.spreadsheet import csv_file
from cardodds.teaching.judging import Verdict
from cardodds.teaching.sheets import gradebook
from cardodds.teaching.sheets.folders import recover, sole_use, write_together
from cardodds.teaching.sheets.marking import Marked
from cardodds.teaching.sheets.overrides import to_settle
from cardodds.teaching.sheets.pages import feedback_page, key_page, sheet_page
from cardodds.teaching.sheets.record import Record, read_record, record_file

KEY, RECORD, ANSWERS = "answer-key.html", "record.json", "answers.csv"
GRADEBOOK, DETAILS, SUMMARY = "gradebook.csv", "details.csv", "summary.csv"
OVERRIDES = "overrides.csv"
# What goes to students has a folder to itself, so that it can be handed out whole.
HANDOUTS, FEEDBACK = "students", "feedback"
# The digest of each file that marking wrote, by which an edited one is known.
_WRITTEN = ".written.json"


class WouldReplace(InputError):
    """A file is in the way, and nothing was written."""


class Written(NamedTuple):
    """``others`` are pages that were there already, and are no part of this set."""

    to_fill_in: Path | None
    replaced: list[Path]
    others: list[Path]
    kept_record: Path | None = None
    moved: tuple[Path, ...] = ()
    """Where the pages of an earlier set now are."""


def stored_record(folder: Path) -> Record | None:
    recover(folder)
    return read_record(folder / RECORD) if os.path.lexists(folder / RECORD) else None


def write_sheets(
    record: Record, folder: Path, *, earlier: Record | None, overwrite: bool = False
) -> Written:
    """Write the sheets, a blank answers file, the key and the record.

    ``earlier`` is the record that the folder held when the sheets were dealt. It is kept under
    another name if the new one lacks any of its problems. Edited answers are never replaced.
    """
    files = {folder / HANDOUTS / s.student.file: sheet_page(s).encode() for s in record.sheets}
    blanks = [csv_file(gradebook.blank_answers(each.sheets)) for each in (record, earlier) if each]
    with sole_use(folder):
        now = read_record(folder / RECORD) if os.path.lexists(folder / RECORD) else None
        if now != earlier:
            raise InputError(f"another run has just written to {folder}, so nothing was written")
        answers = first_name(folder / ANSWERS, lambda path: path.read_bytes() in blanks)
        files[answers] = blanks[0]
        kept = None
        if earlier and any(record.problems.get(k) != p for k, p in earlier.problems.items()):
            kept = first_name(folder / f"earlier-{RECORD}")
            files[kept] = (folder / RECORD).read_bytes()
        files[folder / RECORD] = record_file(record)
        files[folder / KEY] = key_page(record.sheets, seed=record.shown_seed).encode()
        quiet = [answers, folder / RECORD]
        replaced = write_changed(folder, files, overwrite=overwrite, spare=quiet)
    others = sorted({*(folder / HANDOUTS).glob("sheet-*.html")} - {*files})
    return Written(answers, [path for path in replaced if path not in quiet], others, kept)


def write_marks(
    marked: Marked,
    folder: Path,
    *,
    upload: gradebook.Rows | None,
    source: str,
    overwrite: bool = False,
) -> Written:
    """Write the feedback, the summary, the gradebook, and the unread answers to be settled.

    With a platform's rows to ``upload``, those are the gradebook, and ours is the details. A run
    on the same ``source`` as the last one replaces that run's files, unless they have been edited.
    """
    pages = folder / FEEDBACK
    files = {
        pages / script.student.file.replace("sheet", FEEDBACK, 1): feedback_page(script).encode()
        for script in marked.scripts
        if script.score is not None
    }
    files[folder / SUMMARY] = csv_file(gradebook.by_question(marked))
    files[folder / (DETAILS if upload else GRADEBOOK)] = csv_file(gradebook.by_student(marked))
    if upload:
        files[folder / GRADEBOOK] = csv_file(upload)
    with sole_use(folder):
        ours = _unedited(folder, source)
        overrides = None
        if any(script.count(Verdict.UNREAD) for script in marked.scripts):
            unread = csv_file(to_settle(marked))
            overrides = first_name(
                folder / OVERRIDES, lambda path: path in ours or path.read_bytes() == unread
            )
            files[overrides] = unread
        # A page left from the last run would give a total that no longer stands.
        stale = [p for p in ours if p not in files and (p.parent == pages or p.name == DETAILS)]
        digests = {
            path.relative_to(folder).as_posix(): _digest(source, content)
            for path, content in files.items()
        }
        files[folder / _WRITTEN] = json.dumps(digests, sort_keys=True).encode()
        spare = {*ours, folder / _WRITTEN}
        replaced = write_changed(folder, files, overwrite=overwrite, spare=spare, gone=stale)
    others = sorted({*pages.glob("*.html"), *folder.glob(DETAILS)} - {*files})
    return Written(overrides, [path for path in replaced if path.name != _WRITTEN], others)


def first_name(path: Path, is_free: Callable[[Path], bool] = lambda _: False) -> Path:
    """The first of answers.csv, answers-2.csv and so on that is missing or free."""
    names = (path if n == 1 else path.with_stem(f"{path.stem}-{n}") for n in count(1))
    return next(name for name in names if not os.path.lexists(name) or is_free(name))


def _unedited(folder: Path, source: str) -> set[Path]:
    """The files that are just as a marking of this source wrote them."""
    found = set()
    paths = [*folder.glob("*.csv"), *(folder / FEEDBACK).glob("*.html")]
    here = {path.relative_to(folder).as_posix(): path for path in paths}
    with suppress(OSError, ValueError, AttributeError):
        for name, digest in json.loads((folder / _WRITTEN).read_bytes()).items():
            if name in here and _digest(source, here[name].read_bytes()) == digest:
                found.add(here[name])
    return found


def _digest(source: str, content: bytes) -> str:
    return hashlib.sha256(os.fsencode(source) + content).hexdigest()[:16]


def write_changed(
    folder: Path,
    files: Mapping[Path, bytes],
    *,
    overwrite: bool,
    spare: Collection[Path],
    gone: Collection[Path] = (),
) -> list[Path]:
    """Return the files that were replaced. The ``spare`` ones need no leave."""
    present = {path for path in files if os.path.lexists(path)}
    due = {p: new for p, new in files.items() if p not in present or p.read_bytes() != new}
    replaced = [path for path in due if path in present]
    guarded = [path for path in replaced if path not in spare]
    if guarded and not overwrite:
        more = f" (one of {len(guarded)} such files)" if len(guarded) > 1 else ""
        raise WouldReplace(
            f"{guarded[0]} already exists with other content{more}, so nothing was written"
        )
    write_together(folder, due, gone)
    return replaced
