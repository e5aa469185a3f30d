"""Questions on reading the table, and what is stored for each lesson that asks them. Loads no engine."""

import hashlib
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from puzzles.course import load, save
from puzzles.symmetry import Swap, swap_card, swap_position
from solver.explain import Scene
from solver.game.cards import Card, card_code
from solver.game.position import Position
from solver.game.seats import Seat
from solver.notation.handfile import writer
from solver.notation.handfile.parser import parse

READINGS_FILE = Path(__file__).parent / "data" / "readings.json"
MOST_OUT = 5  # trumps, among the answers offered
# A question of chance is asked only if its answer is this far ahead of every other.
LEAST_GAP, LEAST_RATIO = 0.2, 2.5


class Ask(StrEnum):
    """A suit is given by one of its cards. The first four are of fact, and the rest of chance."""

    TRUMPS_OUT = "trumps-out"  # none to MOST_OUT
    TOP_TRUMP = "top-trump"  # each of `rivals`
    BOSS = "boss"  # yes, no
    SHOWN_VOID = "shown-void"  # each seat, nobody
    HOLDS = "holds"  # each seat with each card; after three seats, nobody
    LACKS = "lacks"  # each seat with each suit
    TRUMPS_HELD = "trumps-held"  # fewer than `least`, or not


@dataclass(frozen=True)
class TableQuestion:
    position: Position  # the view of South, who is on turn
    ask: Ask
    seats: tuple[Seat, ...] = ()
    cards: tuple[Card, ...] = ()
    least: int = 0
    clue: int | None = None  # the place, among the actions, of the one that tells
    chances: tuple[float, ...] = ()  # of each option, in a question of chance

    @cached_property
    def scene(self) -> Scene:
        return Scene(self.position)

    @property
    def id(self) -> str:
        text = f"{writer.write(self.position)}|{self.ask}|{self.seats}|{[*map(card_code, self.cards)]}|{self.least}"
        return hashlib.sha256(text.encode()).hexdigest()[:12]

    @property
    def pairs(self) -> list[tuple[Seat, Card]]:
        return list(product(self.seats, self.cards))

    @property
    def rivals(self) -> list[Card]:
        """The trumps that South does not hold now, high to low."""
        at = self.scene
        return [card for card in at.position.rules.deck.trumps(at.trump) if card not in at.hand.trumps]

    @property
    def shown_void(self) -> list[Seat]:
        return [seat for seat in self.seats if self.scene.suit_of(self.cards[0]) in self.position.voids[seat]]

    @property
    def answer(self) -> int:
        """Its place among the options. That of a fact is worked out from the cards."""
        at = self.scene
        if self.ask is Ask.TRUMPS_OUT:
            return len(at.unseen.trumps)
        if self.ask is Ask.TOP_TRUMP:
            return self.rivals.index(at.unseen.trumps[0])
        if self.ask is Ask.BOSS:
            return int(not at.is_boss(self.cards[0]))
        if self.ask is Ask.SHOWN_VOID:
            return next(map(self.seats.index, self.shown_void), len(self.seats))
        return self.chances.index(max(self.chances))

    @property
    def is_clear(self) -> bool:
        """For a question of chance: whether one answer is far ahead, and yet not certain."""
        first, second, *_ = sorted(self.chances, reverse=True)
        return 0 < second <= min(first - LEAST_GAP, first / LEAST_RATIO)

    def swapped(self, swap: Swap) -> "TableQuestion":
        """In other suits. Two cards stay in order, so the answer may change its place."""
        cards = tuple(swap_card(card, swap) for card in self.cards)
        chances = self.chances if list(cards) == sorted(cards) else self.chances[::-1]
        return replace(self, position=swap_position(self.position, swap), cards=tuple(sorted(cards)), chances=chances)

    def to_row(self) -> list[Any]:
        return [writer.write(self.position), self.ask, self.seats, self.cards, self.least, self.clue, self.chances]

    @classmethod
    def from_row(cls, row: list[Any]) -> "TableQuestion":
        hand, ask, seats, cards, least, clue, chances = row
        return cls(parse(hand), Ask(ask), tuple(seats), tuple(cards), least, clue, tuple(chances))


class Contrast(NamedTuple):
    """Two chances that a clue drives apart, each summed over the positions measured."""

    positions: int = 0
    likelier: float = 0.0
    other: float = 0.0


@dataclass
class Unit:
    """One lesson's part. Its questions stay as rows until they are used, by ids that outlast a change of format."""

    rows: dict[str, list[Any]] = field(default_factory=dict)
    worked: str = ""  # shown with its answer, and so not asked
    contrasts: dict[str, Contrast] = field(default_factory=dict)

    @property
    def asked(self) -> list[str]:
        return [name for name in self.rows if name != self.worked]

    def question(self, name: str) -> TableQuestion:
        return TableQuestion.from_row(self.rows[name])


@dataclass
class Readings:
    seed: int
    model: str
    lessons: dict[str, Unit] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "Readings":
        data = load(path)
        lessons = {
            name: Unit(unit["rows"], unit["worked"], {key: Contrast(*each) for key, each in unit["contrasts"].items()})
            for name, unit in data["lessons"].items()
        }
        return cls(data["seed"], data["model"], lessons)

    def write(self, path: Path) -> None:
        save(path, vars(self) | {"lessons": {name: vars(unit) for name, unit in self.lessons.items()}})


@cache
def units() -> dict[str, Unit]:
    return Readings.read(READINGS_FILE).lessons
