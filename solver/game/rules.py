"""House rules, and what a hand scores under them."""

from dataclasses import dataclass

TARGETS = range(5, 22)
TRICKS = 5
TRICKS_TO_MAKE = 3


@dataclass(frozen=True)
class Rules:
    stick: bool = True  # the dealer may not pass in round two
    canadian: bool = False  # the dealer's partner who orders must go alone
    loner_lead_left: bool = False  # the player left of a loner leads
    target: int = 10
    renege: int = 4
    points: bool = False  # scored on total points, with no target
    loner_march: int = 4
    loner_euchred: int = 2

    def maker_points(self, tricks: int, alone: bool) -> int:
        """What the makers net for their tricks: negative when they are euchred."""
        if tricks == TRICKS:
            return self.loner_march if alone else 2
        if tricks >= TRICKS_TO_MAKE:
            return 1
        return -self.loner_euchred if alone else -2

    def winner(self, score: tuple[int, int]) -> int | None:
        """The side that has won the game at this score, if either has."""
        if self.points or max(score) < self.target:
            return None
        return score.index(max(score))


STANDARD = Rules()
