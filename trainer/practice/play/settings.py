"""What a player chooses before a game."""

from dataclasses import dataclass
from enum import StrEnum

from solver.game.rules import STANDARD, Rules


class Strength(StrEnum):
    BEGINNER = "beginner"
    INTERMEDIATE = "intermediate"
    EXPERT = "expert"


@dataclass(frozen=True)
class Settings:
    strength: Strength = Strength.EXPERT
    rules: Rules = STANDARD
    tutor: bool = True
    seed: int | None = None  # None gives new deals. It tells every card, so a `GameState` never holds it.
    table: str = ""  # the others' styles, as in a hand file. A seat that has none plays at `strength`.
