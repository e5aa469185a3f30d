"""What a puzzle asks, and how hard it is."""

from enum import StrEnum

from solver.game.position import Phase, Position


class Kind(StrEnum):
    BID = "bid"
    DISCARD = "discard"
    LEAD = "lead"
    PLAY = "play"  # a card to a trick that another has led
    EXCHANGE = "exchange"  # a card passed between a loner and partner

    @classmethod
    def from_position(cls, position: Position) -> "Kind":
        is_lead = position.phase is Phase.PLAY and not position.tricks[-1].cards
        return cls.LEAD if is_lead else cls(position.phase.value)


STANDARD_KINDS = (Kind.BID, Kind.DISCARD, Kind.LEAD, Kind.PLAY)


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"

    @classmethod
    def from_rating(cls, rating: int) -> "Difficulty":
        return cls.EASY if rating < 1400 else cls.MEDIUM if rating < 1700 else cls.HARD
