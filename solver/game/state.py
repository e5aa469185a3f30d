"""What has happened in a hand, and what follows from it: whose turn it is, who holds what, who scores."""

from dataclasses import dataclass, field
from enum import StrEnum

from solver.game.actions import Action, Bid, Under
from solver.game.cards import CARDS, HAND_SIZE, JOKER, SPADES, UNKNOWN, Card, Suit, printed_suit, suit_of
from solver.game.contract import Contract, Trick, after_card, new_trick
from solver.game.lazy import cached_property
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SEATS, Seat, left_of, partner_of, side_of
from solver.game.styles import ALL_EXPERT, Manner
from solver.game.told import NOTHING_TOLD, Told


class Phase(StrEnum):
    BID = "bid"
    DISCARD = "discard"
    EXCHANGE = "exchange"  # a loner and partner pass each other a card
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True)
class State:
    """The facts that the rules are applied to. `Position` adds the ways to move on from them."""

    dealer: Seat
    upcard: Card  # `some_card`, if its rank is not known
    hands: tuple[frozenset[Card], ...]  # North to West, as dealt: all five, some or none
    bids: tuple[Bid | Under, ...] = ()  # with a swap, a redeal and the answers to the call
    discard: Card | None = None  # None until it is made, and UNKNOWN if it was not seen
    plays: tuple[Card, ...] = ()  # UNKNOWN for a card that is not remembered
    score: tuple[int, int] | None = None  # before the hand, North-South first
    rules: Rules = STANDARD
    seat: Seat | None = None  # whose view this is
    swapped: frozenset[Card] = frozenset()  # what is known of the five cards held after going under
    styles: tuple[Manner, ...] = ALL_EXPERT  # North to West; that of the seat deciding plays no part
    winners: tuple[Seat | None, ...] = ()  # of the tricks; one with a forgotten card has to have its own
    told: Told = NOTHING_TOLD
    passed: tuple[Card, ...] = ()  # between a loner and partner, in order; UNKNOWN for one that was not seen
    joker_suit: Suit = SPADES  # what a joker turned up stands for; under `joker`, the dealer names it unseen
    # What the record goes on to. It only ever helps to work out a card that the seat saw and the record leaves out.
    later: tuple[Action, ...] = field(default=(), compare=False, repr=False)

    # The bidding

    @property
    def turned(self) -> Suit:
        """The suit on offer in round one."""
        return self.joker_suit if self.upcard == JOKER else printed_suit(self.upcard)

    @property
    def must_take_joker(self) -> bool:
        """Whether the joker was turned up, and the only bid is the dealer's: to take it with partner, or alone."""
        return self.upcard == JOKER and self.rules.joker

    def _bidder(self, passes: int) -> Seat:
        return self.dealer if self.must_take_joker else left_of(self.dealer, passes + 1)

    @cached_property
    def _auction(self) -> tuple[Contract | None, tuple[Bid | Under, ...], tuple[Seat, ...]]:
        """The contract so far, the answers to the call, and the seats that have still to answer."""
        index = next((index for index, bid in enumerate(self.bids) if bid.is_call), None)
        if index is None:
            return None, (), ()
        call, answers = self.bids[index], self.bids[index + 1 :]
        trump, round_ = (self.turned, 1) if call.suit is None else (call.suit, 2)
        contract = Contract(self._bidder(self.bids[:index].count(Bid.PASS)), trump, call.is_alone, round_)
        partner = (partner_of(contract.maker),) if self.rules.partner_alone and not contract.alone else ()
        if partner and answers[:1] == (Bid.TAKE_OVER,):
            contract = contract._replace(maker=partner[0], alone=True, is_taken_over=True)
        may_defend = self.rules.defend_alone_any or (self.rules.defend_alone and contract.alone)
        if answers[-1:] == (Bid.DEFEND_ALONE,):
            defender = left_of(contract.maker, 2 * (len(answers) - len(partner)) - 1)
            return contract._replace(lone_defender=defender), answers, ()
        seats = partner + (left_of(contract.maker), left_of(contract.maker, 3)) * may_defend
        return contract, answers, seats[len(answers) :]

    @cached_property
    def contract(self) -> Contract | None:
        return self._auction[0]

    @property
    def passes(self) -> int:
        """Those before the call. An answer to it is not one."""
        return self.bids[: len(self.bids) - len(self.answers)].count(Bid.PASS)

    @property
    def answers(self) -> tuple[Bid | Under, ...]:
        """What has been said to the call: by the maker's partner, who may take over, and then by the defenders."""
        return self._auction[1]

    @property
    def is_answering(self) -> bool:
        """Whether the seat on turn is to answer the call: to play alone, or to pass."""
        return not self.plays and bool(self._auction[2])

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
        """Whether the dealer takes the up-card: it was ordered, the bidding is over, and it can be of use."""
        if self.contract is None or self.contract.round == 2 or self.is_answering:
            return False
        return self.dealer not in self.contract.absent or self.dealer in self.passers

    @property
    def passers(self) -> tuple[Seat, ...]:
        """The loner and partner in the order in which they pass each other a card, if they do."""
        if not (self.rules.has_exchange and self.contract and self.contract.alone):
            return ()
        first = self.contract.maker if self.rules.call_for_best else partner_of(self.contract.maker)
        return first, partner_of(first)

    # The turn

    @cached_property
    def phase(self) -> Phase:
        if self.contract is None:
            return Phase.OVER if self.passes >= 8 or self.is_redealt else Phase.BID
        if not self.plays:
            if self.is_answering:
                return Phase.BID
            if self.discard is None and self.is_picked_up:
                return Phase.DISCARD
            if len(self.passed) < len(self.passers):
                return Phase.EXCHANGE
        return Phase.OVER if self.tricks[-1].is_complete else Phase.PLAY

    @property
    def turn(self) -> Seat:
        """Who acts next. Once the hand is over, that is the next dealer."""
        if self.phase is Phase.PLAY:
            trick = self.tricks[-1]
            return trick.seats[len(trick.cards)]
        if self.phase is Phase.EXCHANGE:
            return self.passers[len(self.passed)]
        if self.phase is not Phase.BID:
            return self.dealer if self.phase is Phase.DISCARD else self.next_dealer
        return self._auction[2][0] if self.contract else self._bidder(self.passes)

    @property
    def next_dealer(self) -> Seat:
        return self.dealer if self.is_redealt else left_of(self.dealer)

    @property
    def actions(self) -> tuple[Action, ...]:
        """Everything done so far, in order."""
        return (*self.bids, *([] if self.discard is None else [self.discard]), *self.passed, *self.plays)

    # The play

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The tricks played, and then the one under way, even if nobody has led to it."""
        if self.contract is None:
            return ()
        loner = self.contract.maker if self.contract.alone else self.contract.lone_defender
        before_leader = loner if loner is not None and self.rules.loner_lead_left else self.dealer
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
        """The known cards still in a hand. They include one discarded or passed for as long as that is unknown."""
        cards = self.hand(seat)
        if seat == self.dealer and self.is_picked_up:
            cards = cards | {self.upcard}
            if self.discard is not None:
                cards -= {self.discard}
        if self.passed and seat in self.passers:
            for giver, card in zip(self.passers, self.passed, strict=False):
                cards = cards - {card} if giver == seat else (cards | {card}) - {UNKNOWN}
        return cards.difference(self.plays)

    def unseen_passes(self, seat: Seat) -> tuple[bool, bool]:
        """Whether the seat has given, and whether it has received, a card that is not known."""
        if UNKNOWN not in self.passed or seat not in self.passers:
            return False, False
        givers = [giver for giver, card in zip(self.passers, self.passed, strict=False) if card == UNKNOWN]
        return seat in givers, partner_of(seat) in givers

    def shown(self, seat: Seat) -> frozenset[Card]:
        """`hand(seat)`, with the cards that the seat has proved to be among them by playing or passing them."""
        cards, received = set(self.hand(seat)), {self.upcard}
        if seat in self.passers:
            for giver, card in zip(self.passers, self.passed, strict=False):
                if giver != seat:
                    received.add(card)
                elif not received & {card, UNKNOWN}:
                    cards.add(card)
        # After an unseen card from partner, any card played may be that one.
        return frozenset(cards if UNKNOWN in received else cards | (self.played[seat] - received)) - {UNKNOWN}

    def knows_hand(self, seat: Seat) -> bool:
        """Whether `held(seat)` is exactly what the seat holds."""
        if self.has_forgotten(seat) or (seat == self.dealer and self.is_picked_up and self.upcard not in CARDS):
            return False
        if any(self.unseen_passes(seat)):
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
        if self.upcard not in CARDS or UNKNOWN in self.plays or len(self.hand(seat)) < HAND_SIZE:
            return False
        return (seat != self.dealer or self.discard != UNKNOWN) and not any(self.unseen_passes(seat))
