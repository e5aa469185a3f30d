"""How the players at a table are taken to play."""

from enum import StrEnum


class Style(StrEnum):
    EXPERT = "expert"
    TIMID = "timid"
    BOLD = "bold"
    CLUB = "club"
    BEGINNER = "beginner"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


_MEANINGS = {
    Style.EXPERT: "Plays as the engine does.",
    Style.TIMID: "Calls and goes alone much less than is right.",
    Style.BOLD: "Calls and goes alone much more than is right.",
    Style.CLUB: "A sound social player, who goes by rules of thumb and seldom calls next or goes alone.",
    Style.BEGINNER: "Counts trumps, ignores seat and score, and often wastes a card.",
}
ALL_EXPERT: tuple[Style, ...] = (Style.EXPERT,) * 4
