"""House rules, and what a hand scores under them."""

from dataclasses import dataclass

from solver.game.seats import Seat, side_of

TARGETS = range(5, 22)
TRICKS = 5
TRICKS_TO_MAKE = 3
LONE_DEFENCE = 4  # what a euchre scores for a lone defender


@dataclass(frozen=True)
class Rules:
    """`solver.notation.house_rules` has each rule's name and meaning."""

    stick: bool = True
    canadian: bool = False
    loner_lead_left: bool = False
    target: int = 10
    renege: int = 4
    points: bool = False
    loner_march: int = 4
    loner_euchred: int = 2
    natural: bool = False
    natural_pickup: bool = False
    alone_takes_five: bool = False
    defend_alone: bool = False
    go_under: bool = False
    farmer: bool = False
    point_race: bool = False

    def maker_points(self, tricks: int, alone: bool, defended_alone: bool = False) -> int:
        """What the makers net for their tricks: negative when they are euchred."""
        if tricks == TRICKS:
            return self.loner_march if alone else 2
        if tricks >= TRICKS_TO_MAKE and not (alone and self.alone_takes_five):
            return 1
        if defended_alone:
            return -max(LONE_DEFENCE, self.loner_euchred)
        return -self.loner_euchred if alone else -2

    def needs(self, score: tuple[int, int], dealer: Seat) -> tuple[int, int]:
        """How far each side is short of the target, the dealing side first."""
        side = side_of(dealer)
        return self.target - score[side], self.target - score[1 - side]

    def winner(self, score: tuple[int, int]) -> int | None:
        """The side that has won the game at this score, if either has."""
        if self.points or max(score) < self.target:
            return None
        return score.index(max(score))


STANDARD = Rules()
