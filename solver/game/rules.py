"""House rules, and what a hand scores under them."""

from dataclasses import dataclass
from functools import cached_property

from solver.game.cards import Deck
from solver.game.errors import IllegalError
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
    # The other euchres.
    cards: int = 24
    joker: bool = False
    joker_spades: bool = False
    notrump: bool = False
    partners_best: bool = False
    call_for_best: bool = False
    partner_alone: bool = False
    defend_alone_any: bool = False
    no_ace_no_face: bool = False

    @cached_property
    def deck(self) -> Deck:
        return Deck(self.cards, self.joker or self.joker_spades)

    @property
    def has_exchange(self) -> bool:
        """Whether a loner and partner pass each other a card."""
        return self.partners_best or self.call_for_best

    @cached_property
    def is_variant(self) -> bool:
        """Whether this is one of the other euchres, which have their own kernels and networks."""
        bids = self.notrump or self.partner_alone or self.defend_alone_any or self.no_ace_no_face
        return bids or self.has_exchange or self.deck != Deck()

    def check(self) -> None:
        """Raise IllegalError if two of them cannot go together."""
        joker = "joker-spades" if self.joker_spades else "joker"
        deck = joker if self.deck.has_joker else f"cards={self.cards}"
        clashes = (
            (self.joker and self.joker_spades, "joker", "joker-spades", "a turned joker can mean only one thing"),
            (self.partners_best and self.call_for_best, "partners-best", "call-for-best", "only one can pass first"),
            (self.notrump and self.deck.has_joker, "notrump", joker, "the joker would have no suit to belong to"),
            (self.go_under and self.deck != Deck(), "go-under", deck, "more than three cards would lie face down"),
        )
        for is_clash, one, other, why in clashes:
            if is_clash:
                raise IllegalError(f"The rules '{one}' and '{other}' cannot go together: {why}.", "Remove one of them.")

    def maker_points(self, tricks: int, alone: bool, defended_alone: bool = False) -> int:
        """What the makers net for their tricks: negative when they are euchred."""
        if tricks == TRICKS:
            return self.loner_march if alone else 2
        if tricks >= TRICKS_TO_MAKE and not (alone and self.alone_takes_five):
            return 1
        if defended_alone:
            return -max(LONE_DEFENCE, self.loner_euchred * alone)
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
BRITISH = Rules(
    stick=False, canadian=True, loner_lead_left=True, target=11, joker=True, partner_alone=True, defend_alone_any=True
)
