"""What is said of an export and an import."""

from trainer.wording.hands import listed
from trainer.wording.numbers import counted


def _contents(answers: int, mistakes: int, games: int) -> list[str]:
    parts = ((answers, "answer"), (mistakes, "mistake"), (games, "game"))
    return [counted(count, noun) for count, noun in parts if count]


def exported(answers: int, mistakes: int, games: int) -> str:
    parts = _contents(answers, mistakes, games)
    return f"Exported {listed(parts)}." if parts else "The export is empty, since there is no progress yet."


def imported(answers: int, mistakes: int, games: int, damaged: int) -> str:
    parts = _contents(answers, mistakes, games)
    left_out = f" Left out {counted(damaged, 'damaged mistake or game', 'damaged mistakes or games')}." * bool(damaged)
    return (f"Imported {listed(parts)}." if parts else "There was nothing in it that is not here already.") + left_out
