"""What is said of an export and an import."""

from collections.abc import Mapping

from solver.support.words import listed
from trainer.wording.numbers import counted


def _contents(counts: Mapping[str, int]) -> list[str]:
    nouns = ("answer", "mistake", "game", "review", "evening", "player")
    parts = [counted(counts[f"{noun}s"], noun) for noun in nouns if counts[f"{noun}s"]]
    if counts["readings"]:
        parts.append(f"{counted(counts['readings'], 'answer')} on reading the table")
    return parts + ["your usual table and settings"] * bool(counts["settings"])


def exported(counts: Mapping[str, int]) -> str:
    parts = _contents(counts)
    return f"Exported {listed(parts)}." if parts else "The export is empty, since there is no progress yet."


def imported(counts: Mapping[str, int]) -> str:
    parts, damaged = _contents(counts), counts["damaged"]
    left_out = f" Left out {counted(damaged, 'damaged mistake or game', 'damaged mistakes or games')}." * bool(damaged)
    return (f"Imported {listed(parts)}." if parts else "There was nothing in it that is not here already.") + left_out
