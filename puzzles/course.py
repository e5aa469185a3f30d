"""What is stored for each lesson: its puzzles, its worked deal and its figures. Loads no engine."""

import json
from dataclasses import asdict, dataclass, field
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from solver.game.errors import InputError
from solver.support.files import write_whole

DRILLS_FILE = Path(__file__).parent / "data" / "drills.json"
FIGURES_FILE = Path(__file__).parent / "data" / "figures.json"
# Those of the lessons on the other euchres, which follow from another model.
VARIANT_DRILLS_FILE = DRILLS_FILE.with_stem("variant-drills")
VARIANT_FIGURES_FILE = FIGURES_FILE.with_stem("variant-figures")


@dataclass
class Drill:
    """A lesson's puzzles, by id."""

    plain: list[str] = field(default_factory=list)  # the lesson's main point holds
    lookalikes: list[str] = field(default_factory=list)  # the opposite is right
    # These two are shown with their answers, and so are not asked.
    worked: str = ""
    exception: str = ""
    lines: list[str] = field(default_factory=list)  # the worked deal as hand files: played right, and played wrong

    @property
    def asked(self) -> list[str]:
        return self.plain + self.lookalikes


class Merit(Enum):
    """How one side of a saying fares against the other. The course's words for how often come from this."""

    USUALLY = auto()  # it is the better in six positions of ten
    MORE_OFTEN = auto()  # the better half as often again as the worse
    AS_OFTEN = auto()
    LESS_OFTEN = auto()  # the worse half as often again as the better
    SELDOM = auto()  # and the better in under one position of ten
    NO_MATTER = auto()  # there is no clear difference in four positions of five

    @property
    def is_ahead(self) -> bool:
        return self in (Merit.USUALLY, Merit.MORE_OFTEN)


class Tally(NamedTuple):
    """How a saying fared. In the positions counted as neither right nor wrong, no difference was clear."""

    positions: int = 0
    right: int = 0  # the best way of breaking it is clearly worse than the best way of following it
    wrong: int = 0  # and the other way about
    saved: float = 0.0  # the points lost by breaking it, over the positions in which it is right
    lost: float = 0.0  # and by following it, over those in which it is wrong

    def merit(self, *, of_breaking: bool = False) -> Merit:
        """Of following the saying, or of breaking it."""
        better, worse = (self.wrong, self.right) if of_breaking else (self.right, self.wrong)
        if better + worse <= 0.2 * self.positions:
            return Merit.NO_MATTER
        if better >= 1.5 * worse:
            return Merit.USUALLY if better >= 0.6 * self.positions else Merit.MORE_OFTEN
        if worse >= 1.5 * better:
            return Merit.SELDOM if better < 0.1 * self.positions else Merit.LESS_OFTEN
        return Merit.AS_OFTEN


class Figures(NamedTuple):
    usual: Tally = Tally()
    exception: Tally = Tally()


@dataclass
class Drills:
    seed: int
    games: int = 0  # searched so far
    lessons: dict[str, Drill] = field(default_factory=dict)
    model: str = ""  # that which played out the worked deals

    @classmethod
    def read(cls, path: Path) -> "Drills":
        data = load(path)
        lessons = {name: Drill(**drill) for name, drill in data["lessons"].items()}
        return cls(data["seed"], data["games"], lessons, data.get("model", ""))

    def write(self, path: Path) -> None:
        save(path, asdict(self))


@dataclass
class Survey:
    seed: int
    model: str
    games: int = 0
    lessons: dict[str, Figures] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "Survey":
        data = load(path)
        lessons = {name: Figures(*(Tally(*tally) for tally in both)) for name, both in data["lessons"].items()}
        return cls(data["seed"], data["model"], data["games"], lessons)

    def write(self, path: Path) -> None:
        save(path, vars(self))


def load(path: Path) -> dict[str, Any]:
    try:
        data: dict[str, Any] = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        cause = f"The course's data cannot be read ({error})."
        raise InputError(cause, "Install or generate it again.", file=str(path)) from error
    return data


def save(path: Path, data: dict[str, Any]) -> None:
    """A lesson a line."""
    head = json.dumps({key: value for key, value in data.items() if key != "lessons"})[:-1]
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in data["lessons"].items())
    write_whole(path, f'{head}, "lessons": {{\n{lines}\n}}}}\n')


@cache
def drills() -> dict[str, Drill]:
    return Drills.read(DRILLS_FILE).lessons | Drills.read(VARIANT_DRILLS_FILE).lessons


@cache
def lesson_of() -> dict[str, str]:
    """The lesson that asks each puzzle, by the puzzle's id."""
    return {puzzle: name for name, drill in drills().items() for puzzle in drill.asked}


@cache
def figures() -> dict[str, Figures]:
    return Survey.read(FIGURES_FILE).lessons | Survey.read(VARIANT_FIGURES_FILE).lessons
