"""What has happened in a hand, and what follows from it: whose turn it is, who holds what, who scores."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from solver.game.actions import Action, Bid, Under
from solver.game.cards import DECK, HAND_SIZE, UNKNOWN, Card, Suit, printed_suit, suit_of
from solver.game.contract import Contract, Trick, after_card, new_trick
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SEATS, Seat, left_of, side_of
from solver.game.styles import ALL_EXPERT, Manner
from solver.game.told import NOTHING_TOLD, Told

DEFENDERS = 2


class Phase(StrEnum):
    BID = "bid"
    DISCARD = "discard"
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True)
class State:
    """The facts that the rules are applied to. `Position` adds the ways to move on from them."""

    dealer: Seat
    upcard: Card  # `some_card`, if its rank is not known
    hands: tuple[frozenset[Card], ...]  # North to West, as dealt: all five, some or none
    bids: tuple[Bid | Under, ...] = ()  # with a swap, a redeal and the defenders' answers to a loner
    discard: Card | None = None  # None until it is made, and UNKNOWN if it was not seen
    plays: tuple[Card, ...] = ()  # UNKNOWN for a card that is not remembered
    score: tuple[int, int] | None = None  # before the hand, North-South first
    rules: Rules = STANDARD
    seat: Seat | None = None  # whose view this is
    swapped: frozenset[Card] = frozenset()  # what is known of the five cards held after going under
    styles: tuple[Manner, ...] = ALL_EXPERT  # North to West; that of the seat deciding plays no part
    winners: tuple[Seat | None, ...] = ()  # of the tricks; one with a forgotten card has to have its own
    told: Told = NOTHING_TOLD
    # What the record goes on to. It only ever helps to work out a card that the seat saw and the record leaves out.
    later: tuple[Action, ...] = field(default=(), compare=False, repr=False)

    # The bidding

    @cached_property
    def contract(self) -> Contract | None:
        passes = 0
        for index, bid in enumerate(self.bids):
            if bid is Bid.PASS:
                passes += 1
            elif bid.is_call:
                maker = left_of(self.dealer, passes + 1)
                trump = printed_suit(self.upcard) if bid.suit is None else bid.suit
                answers = len(self.bids) - index - 1
                defender = left_of(maker, 2 * answers - 1) if answers and self.bids[-1] is Bid.DEFEND_ALONE else None
                return Contract(maker, trump, bid.is_alone, 1 if bid.suit is None else 2, defender)
        return None

    @property
    def passes(self) -> int:
        """Those before the call. A defender's answer is not one."""
        return self.bids[: len(self.bids) - len(self.answers)].count(Bid.PASS)

    @property
    def answers(self) -> tuple[Bid | Under, ...]:
        """What the defenders have said to a lone call."""
        if not self.rules.defend_alone:
            return ()
        return next((self.bids[index + 1 :] for index, bid in enumerate(self.bids) if bid.is_call), ())

    @property
    def is_answering_loner(self) -> bool:
        """Whether a defender is now to say 'defend alone' or 'pass'."""
        if not (self.rules.defend_alone and self.contract and self.contract.alone):
            return False
        return self.contract.lone_defender is None and len(self.answers) < DEFENDERS

    @property
    def is_redealt(self) -> bool:
        return self.bids[-1:] == (Bid.REDEAL,)

    @property
    def went_under(self) -> Seat | None:
        if self.rules.go_under:
            for passes, bid in enumerate(self.bids):
                if isinstance(bid, Under):
                    return left_of(self.dealer, passes + 1)
        return None

    @property
    def buried(self) -> frozenset[Card]:
        """The cards given up in going under, if they are known."""
        if not self.rules.go_under:
            return frozenset()
        return next((bid.cards for bid in self.bids if isinstance(bid, Under)), frozenset())

    @property
    def trump(self) -> Suit | None:
        return self.contract.trump if self.contract else None

    @property
    def round(self) -> int:
        """The round of bidding that is under way, or in which trump was named."""
        return self.contract.round if self.contract else 1 if self.passes < 4 else 2

    @property
    def is_picked_up(self) -> bool:
        """Whether the dealer takes the up-card: it was ordered, the bidding is over, and the dealer is playing."""
        if self.contract is None or self.contract.round == 2:
            return False
        return not self.contract.alone or not (self.dealer in self.contract.absent or self.is_answering_loner)

    # The turn

    @cached_property
    def phase(self) -> Phase:
        if self.contract is None:
            return Phase.OVER if self.passes >= 8 or self.is_redealt else Phase.BID
        if not self.plays:
            if self.is_answering_loner:
                return Phase.BID
            if self.discard is None and self.is_picked_up:
                return Phase.DISCARD
        return Phase.OVER if self.tricks[-1].is_complete else Phase.PLAY

    @property
    def turn(self) -> Seat:
        """Who acts next. Once the hand is over, that is the next dealer."""
        if self.phase is Phase.PLAY:
            trick = self.tricks[-1]
            return trick.seats[len(trick.cards)]
        if self.phase is not Phase.BID:
            return self.dealer if self.phase is Phase.DISCARD else self.next_dealer
        if self.contract:
            return left_of(self.contract.maker, 2 * len(self.answers) + 1)
        return left_of(self.dealer, self.passes + 1)

    @property
    def next_dealer(self) -> Seat:
        return self.dealer if self.is_redealt else left_of(self.dealer)

    @property
    def actions(self) -> tuple[Action, ...]:
        """Everything done so far, in order."""
        return (*self.bids, *([] if self.discard is None else [self.discard]), *self.plays)

    # The play

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The tricks played, and then the one under way, even if nobody has led to it."""
        if self.contract is None:
            return ()
        before_leader = self.contract.maker if self.contract.alone and self.rules.loner_lead_left else self.dealer
        tricks: tuple[Trick, ...] = (new_trick(left_of(before_leader), self.contract.absent),)
        for card in self.plays:
            tricks = after_card(tricks, card, self.contract, self.winners)
        return tricks

    @property
    def tricks_won(self) -> tuple[int, int]:
        """North-South first."""
        sides = [side_of(trick.winner) for trick in self.tricks if trick.is_complete]
        return sides.count(0), sides.count(1)

    @property
    def maker_tricks(self) -> int | None:
        """None unless the hand was played out."""
        if self.contract is None or self.phase is not Phase.OVER:
            return None
        return self.tricks_won[side_of(self.contract.maker)]

    def maker_points(self, tricks: int) -> int:
        """What the makers would net for so many tricks."""
        assert self.contract is not None
        return self.rules.maker_points(tricks, self.contract.alone, self.contract.lone_defender is not None)

    def points(self, seat: Seat) -> int:
        """What the side of `seat` netted: 0 for a hand thrown in or unfinished."""
        if self.contract is None or self.maker_tricks is None:
            return 0
        points = self.maker_points(self.maker_tricks)
        return points if side_of(seat) == side_of(self.contract.maker) else -points

    @cached_property
    def played(self) -> tuple[frozenset[Card], ...]:
        """The known cards that each seat has played."""
        played: list[set[Card]] = [set() for _ in SEATS]
        for trick in self.tricks:
            for seat, card in zip(trick.seats, trick.cards, strict=False):
                played[seat].add(card)
        return tuple(frozenset(cards - {UNKNOWN}) for cards in played)

    @cached_property
    def voids(self) -> tuple[frozenset[Suit], ...]:
        """The suits that each seat has failed to follow."""
        voids: list[set[Suit]] = [set() for _ in SEATS]
        for trick in self.tricks:
            suits = [None if card == UNKNOWN else suit_of(card, self.trump) for card in trick.cards]
            for seat, suit in zip(trick.seats, suits, strict=False):
                if (led := suits[0]) is not None and suit not in (led, None):
                    voids[seat].add(led)
        return tuple(map(frozenset, voids))

    # The cards

    def hand(self, seat: Seat) -> frozenset[Card]:
        """What is known of the five cards that the seat bids and plays with: as dealt, or after going under."""
        return self.swapped if seat == self.went_under else self.hands[seat]

    def held(self, seat: Seat) -> frozenset[Card]:
        """The known cards still in a hand. The dealer's include the discard for as long as that is unknown."""
        cards = self.hand(seat)
        if seat == self.dealer and self.is_picked_up:
            cards = cards | {self.upcard}
            if self.discard is not None:
                cards -= {self.discard}
        return cards.difference(self.plays)

    def knows_hand(self, seat: Seat) -> bool:
        """Whether `held(seat)` is exactly what the seat holds."""
        if self.has_forgotten(seat) or (seat == self.dealer and self.is_picked_up and self.upcard not in DECK):
            return False
        if seat != self.dealer or self.discard != UNKNOWN:
            return len(self.hand(seat)) == HAND_SIZE
        # Four known cards will do for a dealer who is known to have kept them, and the up-card.
        is_kept = self.told.is_kept or self.hand(seat) | {self.upcard} <= {*self.plays, *self.later}
        return len(self.hand(seat)) == HAND_SIZE - 1 and is_kept

    def has_forgotten(self, seat: Seat) -> bool:
        """Whether a card that the seat has played is not known."""
        if UNKNOWN not in self.plays:
            return False
        return any((seat, UNKNOWN) in zip(trick.seats, trick.cards, strict=False) for trick in self.tricks)

    def is_told_in_full(self, seat: Seat) -> bool:
        """Whether the record has all that the seat could see."""
        if self.upcard not in DECK or UNKNOWN in self.plays or len(self.hand(seat)) < HAND_SIZE:
            return False
        return seat != self.dealer or self.discard != UNKNOWN
