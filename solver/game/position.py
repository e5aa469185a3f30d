"""One hand of euchre at one moment, with as many of the cards as are known."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from solver.game import legality
from solver.game.actions import Action, Bid
from solver.game.cards import (
    HAND_SIZE,
    SUITS,
    Card,
    Suit,
    beats,
    printed_suit,
    sort_cards,
    suit_of,
)
from solver.game.rules import STANDARD, TRICKS, Rules
from solver.game.seats import SEATS, Seat, left_of, partner_of, side_of

UNKNOWN: Card = -1  # a discard that has been made, but not seen


class Phase(StrEnum):
    BID = "bid"
    DISCARD = "discard"
    PLAY = "play"
    OVER = "over"


class Contract(NamedTuple):
    maker: Seat
    trump: Suit
    alone: bool
    round: int

    @property
    def sitting_out(self) -> Seat | None:
        return partner_of(self.maker) if self.alone else None


class Trick(NamedTuple):
    seats: tuple[Seat, ...]  # everyone who plays to it, the leader first
    cards: tuple[Card, ...]  # those played so far
    winner: Seat  # who has it so far

    @property
    def is_complete(self) -> bool:
        return len(self.cards) == len(self.seats)


@dataclass(frozen=True)
class Position:
    """Build one from the deal, and move it on with `apply`, which enforces the rules."""

    dealer: Seat
    upcard: Card
    hands: tuple[frozenset[Card], ...]  # North to West, as dealt: all five, some or none
    bids: tuple[Bid, ...] = ()
    discard: Card | None = None  # None until it is made
    plays: tuple[Card, ...] = ()
    score: tuple[int, int] | None = None  # before the hand, North-South first
    rules: Rules = STANDARD
    seat: Seat | None = None  # whose view this is

    @cached_property
    def contract(self) -> Contract | None:
        if not self.bids or self.bids[-1] is Bid.PASS:
            return None
        call = self.bids[-1]
        trump = printed_suit(self.upcard) if call.suit is None else call.suit
        return Contract(left_of(self.dealer, len(self.bids)), trump, call.is_alone, 1 if call.suit is None else 2)

    @property
    def trump(self) -> Suit | None:
        return self.contract.trump if self.contract else None

    @property
    def round(self) -> int:
        """The round of bidding that is under way, or in which trump was named."""
        return self.contract.round if self.contract else 1 if len(self.bids) < 4 else 2

    @property
    def is_picked_up(self) -> bool:
        """Whether the dealer takes the up-card: it was ordered, and the dealer is not sitting out."""
        return self.contract is not None and self.contract.round == 1 and self.contract.sitting_out != self.dealer

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The tricks played, and then the one under way, even if nobody has led to it."""
        if self.contract is None:
            return ()
        maker, trump, alone, _ = self.contract
        out = self.contract.sitting_out
        leader = left_of(maker if alone and self.rules.loner_lead_left else self.dealer)
        tricks: list[Trick] = []
        while len(tricks) < TRICKS and (not tricks or tricks[-1].is_complete):
            seats = tuple(seat for step in range(4) if (seat := (leader + step) % 4) != out)
            cards = self.plays[len(tricks) * len(seats) :][: len(seats)]
            best = 0
            for index in range(1, len(cards)):
                if beats(cards[index], cards[best], trump):
                    best = index
            leader = seats[best]
            tricks.append(Trick(seats, cards, leader))
        return tuple(tricks)

    @cached_property
    def phase(self) -> Phase:
        if self.contract is None:
            return Phase.BID if len(self.bids) < 8 else Phase.OVER
        if self.is_picked_up and self.discard is None:
            return Phase.DISCARD
        return Phase.OVER if self.tricks[-1].is_complete else Phase.PLAY

    @property
    def turn(self) -> Seat:
        """Who acts next. Once the hand is over, that is the next dealer."""
        if self.phase is Phase.BID:
            return left_of(self.dealer, len(self.bids) + 1)
        if self.phase is Phase.PLAY:
            return self.tricks[-1].seats[len(self.tricks[-1].cards)]
        return self.dealer if self.phase is Phase.DISCARD else left_of(self.dealer)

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

    def points(self, seat: Seat) -> int:
        """What the side of `seat` netted: 0 for a hand thrown in or unfinished."""
        if self.contract is None or self.maker_tricks is None:
            return 0
        points = self.rules.maker_points(self.maker_tricks, self.contract.alone)
        return points if side_of(seat) == side_of(self.contract.maker) else -points

    @cached_property
    def played(self) -> tuple[frozenset[Card], ...]:
        """The cards that each seat has played."""
        played: list[set[Card]] = [set() for _ in SEATS]
        for trick in self.tricks:
            for seat, card in zip(trick.seats, trick.cards, strict=False):
                played[seat].add(card)
        return tuple(map(frozenset, played))

    @cached_property
    def voids(self) -> tuple[frozenset[Suit], ...]:
        """The suits that each seat has failed to follow."""
        voids: list[set[Suit]] = [set() for _ in SEATS]
        for trick in self.tricks:
            suits = [suit_of(card, self.trump) for card in trick.cards]
            for seat, suit in zip(trick.seats, suits, strict=False):
                if suit != suits[0]:
                    voids[seat].add(suits[0])
        return tuple(map(frozenset, voids))

    def held(self, seat: Seat) -> frozenset[Card]:
        """The known cards still in a hand. The dealer's include the discard for as long as that is unknown."""
        cards = self.hands[seat]
        if seat == self.dealer and self.is_picked_up:
            cards = cards | {self.upcard}
            if self.discard is not None:
                cards -= {self.discard}
        return cards.difference(self.plays)

    def knows_hand(self, seat: Seat) -> bool:
        """Whether `held(seat)` is exactly what the seat holds."""
        if seat != self.dealer or self.discard != UNKNOWN:
            return len(self.hands[seat]) == HAND_SIZE
        # A dealer with four known cards is one whose missing card is the discard: see `completed`.
        return len(self.hands[seat]) == HAND_SIZE - 1

    def legal_actions(self) -> list[Action]:
        """The bids in order, or the known cards that the seat on turn may lay down."""
        if self.phase is Phase.OVER:
            return []
        if self.phase is Phase.BID:
            return [*self._legal_bids()]
        cards = sort_cards(self.held(self.turn), self.trump)
        if self.phase is Phase.PLAY and self.tricks[-1].cards:
            led = suit_of(self.tricks[-1].cards[0], self.trump)
            cards = [card for card in cards if suit_of(card, self.trump) == led] or cards
        return [*cards]

    def _legal_bids(self) -> list[Bid]:
        if self.round == 1:
            must_go_alone = self.rules.canadian and self.turn == partner_of(self.dealer)
            return [Bid.PASS, Bid.ORDER_ALONE] if must_go_alone else [Bid.PASS, Bid.ORDER, Bid.ORDER_ALONE]
        suits = [suit for suit in SUITS if suit != printed_suit(self.upcard)]
        calls = [Bid.from_call(suit, alone) for suit in suits for alone in (False, True)]
        return calls if self.rules.stick and self.turn == self.dealer else [Bid.PASS, *calls]

    def apply(self, action: Action) -> "Position":
        """The position after `action`, which is `UNKNOWN` for an unseen discard. Raises IllegalError."""
        legality.check(self, action)
        return self.advance(action)

    def advance(self, action: Action) -> "Position":
        """`apply`, for an action already known to be legal."""
        if isinstance(action, Bid):
            return replace(self, bids=(*self.bids, action))
        if self.phase is Phase.DISCARD:
            return replace(self, discard=action)
        return replace(self, plays=(*self.plays, action))

    @property
    def actions(self) -> tuple[Action, ...]:
        """Everything done so far, in order."""
        return (*self.bids, *([] if self.discard is None else [self.discard]), *self.plays)

    def rewind(self, count: int = 0) -> "Position":
        """The same deal after only the first `count` actions."""
        later = max(0, count - len(self.bids))
        discard = self.discard if later else None
        return replace(self, bids=self.bids[:count], discard=discard, plays=self.plays[: later - (discard is not None)])

    def history(self) -> list[tuple["Position", Action]]:
        """Each action so far, with the position in which it was taken."""
        return [(self.rewind(count), action) for count, action in enumerate(self.actions)]

    def view(self, seat: Seat) -> "Position":
        """Only what `seat` can see. All advice starts here."""
        hands = tuple(hand if other == seat else frozenset() for other, hand in enumerate(self.hands))
        discard = self.discard if seat == self.dealer or self.discard is None else UNKNOWN
        return replace(self, hands=hands, discard=discard, seat=seat)

    def completed(self) -> "Position":
        """With the hands, and the discard where it follows, filled in from the cards played."""
        hands = [(hand | played) - {self.upcard} for hand, played in zip(self.hands, self.played, strict=True)]
        discard = self.discard
        if discard == UNKNOWN:
            unplayed = (hands[self.dealer] | {self.upcard}) - self.played[self.dealer]
            could_not_follow = {card for card in unplayed if suit_of(card, self.trump) in self.voids[self.dealer]}
            gone = unplayed if len(self.played[self.dealer]) == HAND_SIZE else could_not_follow
            if len(gone) == 1:
                (discard,) = gone
        if discard is not None and discard not in (UNKNOWN, self.upcard):
            hands[self.dealer] |= {discard}
        return replace(self, hands=tuple(hands), discard=discard)
