"""How the players at a table are taken to play."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias


class Style(StrEnum):
    EXPERT = "expert"
    TIMID = "timid"
    BOLD = "bold"
    CLUB = "club"
    BEGINNER = "beginner"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]

    @property
    def written(self) -> str:
        return self.value

    @property
    def label(self) -> str:
        return self.capitalize()


class Leanings(NamedTuple):
    """How far a player is from the common one. No unit depends on the model."""

    calls: float = 0.0  # points that any call seems to be worth more
    alone: float = 0.0  # and a lone call more again
    waits: float = 0.0  # for next: from -1, never, to 1, always
    donates: float = 0.0  # the same
    bidding: float = 0.0  # doublings of how sharply a better bid is told from a worse one
    cards: float = 0.0  # the same for discards and cards

    def __str__(self) -> str:
        return " ".join(f"{name} {offset:+g}" for name, offset in self._asdict().items() if offset) or "calls +0"


@dataclass(frozen=True)
class Scouted:
    """A player who is known by their own leanings. The name is only a label."""

    label: str
    leanings: Leanings

    def __str__(self) -> str:
        return f"like {self.label}"

    @property
    def written(self) -> str:
        """As a `table:` line has it, which means the same wherever it is read."""
        return f"{self} ({self.leanings})"

    @property
    def meaning(self) -> str:
        return f"A scouted player, with these leanings: {self.leanings}."


Manner: TypeAlias = Style | Scouted


_MEANINGS = {
    Style.EXPERT: "A strong player whose habits are unknown.",
    Style.TIMID: "Calls and goes alone much less than is right.",
    Style.BOLD: "Calls and goes alone much more than is right.",
    Style.CLUB: "A sound social player, who goes by rules of thumb and seldom calls next or goes alone.",
    Style.BEGINNER: "Counts trumps, ignores seat and score, and often wastes a card.",
}
ALL_EXPERT: tuple[Manner, ...] = (Style.EXPERT,) * 4
