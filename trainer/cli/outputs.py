"""The kinds of file that the commands write: how each is recognised, and what replacing one could lose."""

import csv
import io
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from solver.game.errors import InputError
from solver.notation.reader import read
from solver.support.outputs import FileKind, Output
from trainer.cli.inputs import STDIN

_NOT_OURS = (ValueError, LookupError, TypeError, RecursionError, csv.Error)
_ANSWER = ("at", "source", "puzzle", "action")  # an import can change an answer's other columns, such as the rating


def output(path: Path, kind: FileKind, force: bool, inputs: Sequence[Path] = ()) -> Output:
    """Refuses, before any work is done, a file that is being read, cannot be written, or is of another kind."""
    if any(_is_same(source, path) for source in inputs):
        cause = "This file is being read, and will not be overwritten, even with --force."
        raise InputError(cause, "Choose another name.", file=str(path))
    check_writable(path)
    checked = Output(path, kind, force)
    checked.check()
    return checked


def check_writable(path: Path) -> None:
    if os.path.isdir(path) or not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise InputError("This cannot be written.", "Name a file in a folder that you may write to.", file=str(path))


def _is_same(source: Path, path: Path) -> bool:
    with suppress(OSError, ValueError):
        return os.path.samestat(os.fstat(sys.stdin.fileno()) if source == STDIN else source.stat(), path.stat())
    return False


def _page(name: str, mark: bytes) -> FileKind:
    return FileKind(name, lambda old: old.startswith(b"<!doctype html>") and mark in old)


def _csv_rows(content: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(content.decode()), strict=True))


def _is_chart_csv(old: bytes) -> bool:
    """Not once a column or a row has been added in a spreadsheet."""
    from solver.charts import NO_TRUMP_FIELDS
    from trainer.reports.charts import CSV_COLUMNS

    with suppress(*_NOT_OURS):
        rows = _csv_rows(old)
        ours = CSV_COLUMNS, CSV_COLUMNS + NO_TRUMP_FIELDS
        return bool(rows) and all(tuple(row) in ours and int(row["seat"]) for row in rows)
    return False


def _answers(content: bytes) -> Counter[tuple[str, ...]] | None:
    from trainer.practice.stats import EXPORT_COLUMNS

    with suppress(*_NOT_OURS):
        is_csv = content.splitlines()[0] == ",".join(EXPORT_COLUMNS).encode()
        rows = _csv_rows(content) if is_csv else json.loads(content)["answers"]
        if all(tuple(row) == EXPORT_COLUMNS for row in rows) and (is_csv or len(json.loads(content)) == 2):
            return Counter(tuple(row[name] for name in _ANSWER) for row in rows)
    return None


def _is_export(old: bytes) -> bool:
    from trainer.backup.transfer import unpack

    with suppress(InputError):
        return bool(unpack(old))
    return False


def _loses_progress(old: bytes, new: bytes) -> bool:
    from trainer.backup.merging import adds_to
    from trainer.backup.transfer import unpack

    return adds_to(unpack(old), unpack(new))


def _is_record(old: bytes, is_egn: bool) -> bool:
    with suppress(InputError):
        return (read(old)[0].egn is not None) == is_egn
    return False


def _loses_lines(old: bytes, new: bytes) -> bool:
    remaining = iter(new.splitlines())
    return not all(line in remaining for line in old.splitlines())


def _egn_facts(node: Any, path: tuple[str | int, ...] = ()) -> Iterator[tuple[tuple[str | int, ...], object]]:
    """Each value with its place. A note keeps its meaning wherever it stands among those on its move."""
    if isinstance(node, dict):
        for key, value in node.items():
            yield from _egn_facts(value, (*path, key))
    elif isinstance(node, list):
        is_notes = len(path) > 1 and str(path[-2]).endswith("Annotations")
        for index, value in enumerate(node):
            yield from _egn_facts(value, (*path, 0 if is_notes else index))
    else:
        yield path, node


def _loses_egn(old: bytes, new: bytes, is_reviewed: bool) -> bool:
    """A review writes its own notes afresh, and a game that has grown ends at another score."""
    from solver.notation.egn.writer import SIGNATURE

    with suppress(*_NOT_OURS):
        before, after = json.loads(old), json.loads(new)
        outgrown = {"finalScore", "num_deals"} if len(after["deals"]) > len(before["deals"]) else set()
        if "finalScore" not in after["metadata"] and (game := read(old)[0]).final_score == game.scores[-1]:
            outgrown.add("finalScore")  # a mere sum, which the first release wrote for unfinished games too
        return any(
            outgrown.isdisjoint(path) and not (is_reviewed and str(value).endswith(SIGNATURE))
            for path, value in {*_egn_facts(before)} - {*_egn_facts(after)}
        )
    return True


_OTHER_GAME = "hands or notes that the new record lacks"
HAND_FILE = FileKind("a hand file", partial(_is_record, is_egn=False), _loses_lines, _OTHER_GAME)
EGN = FileKind("an EGN game", partial(_is_record, is_egn=True), partial(_loses_egn, is_reviewed=False), _OTHER_GAME)
REVIEWED_EGN = EGN._replace(loses=partial(_loses_egn, is_reviewed=True))
REVIEW_PAGE = _page("the page of a review", b'<script type="application/json" id="data">{"games":')
SHEET_PAGE = _page("a sheet of puzzles", b"\n.problems { display: grid;")
CHART_PAGE = _page("the page of a chart", b'\n<div class="chart-sheet')
CHART_CSV = FileKind("a chart's table as it was written", _is_chart_csv)
ANSWERS = FileKind(
    "a list of answers as it was written",
    lambda old: _answers(old) is not None,
    lambda old, new: bool((_answers(old) or Counter()) - (_answers(new) or Counter())),
    "answers that are not in your progress here",
)
EXPORT = FileKind("an export of progress", _is_export, _loses_progress, "progress that has not been imported here")
