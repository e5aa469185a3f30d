"""One hand of euchre at one moment, with as many of the cards as are known."""

from dataclasses import fields, replace

from solver.game import bidding, legality
from solver.game.actions import SWAP_SIZE, Action, Bid, Under
from solver.game.cards import DECK, HAND_SIZE, NINES_AND_TENS, UNKNOWN, Card, sort_cards, suit_of
from solver.game.contract import Contract, Trick, after_card
from solver.game.seats import SEATS, Seat
from solver.game.state import Phase, State

__all__ = ["UNKNOWN", "Contract", "Phase", "Position", "Trick"]

_FIELDS = [field.name for field in fields(State)]


class Position(State):
    """Build one from the deal, and move it on with `apply`, which enforces the rules."""

    def legal_actions(self) -> list[Action]:
        """The bids in order, or the known cards that the seat on turn may lay down."""
        if self.phase is Phase.OVER:
            return []
        if self.phase is Phase.BID:
            return [*bidding.legal_bids(self)]
        cards = sort_cards(self.held(self.turn), self.trump)
        if self.phase is Phase.PLAY and self.tricks[-1].cards:
            led = suit_of(self.tricks[-1].cards[0], self.trump)
            cards = [card for card in cards if suit_of(card, self.trump) == led] or cards
        return [*cards]

    def apply(self, action: Action) -> "Position":
        """The position after `action`, which is `UNKNOWN` for an unseen discard. Raises IllegalError."""
        legality.check(self, action)
        return self.advance(action)

    def advance(self, action: Action) -> "Position":
        """`apply`, for an action already known to be legal."""
        if isinstance(action, Bid):
            return replace(self, bids=(*self.bids, action))
        if isinstance(action, Under):
            # While it is not known which cards went, any nine or ten may have.
            kept = self.hands[self.turn] - (action.cards or NINES_AND_TENS)
            return replace(self, bids=(*self.bids, action), swapped=kept | self._left_over(self.hands))
        if self.phase is Phase.DISCARD:
            return replace(self, discard=action)
        return self._after_card(action)

    def _after_card(self, card: Card) -> "Position":
        """`replace`, but quicker: the contract stands and the tricks only grow, so neither is worked out again."""
        after, known = object.__new__(type(self)), vars(self)
        vars(after).update({name: known[name] for name in _FIELDS}, plays=(*self.plays, card))
        if contract := self.contract:
            vars(after).update(contract=contract, tricks=after_card(self.tricks, card, contract))
        return after

    def _left_over(self, hands: tuple[frozenset[Card], ...]) -> frozenset[Card]:
        """The three face-down cards, if `hands` leave no doubt of them."""
        cards = frozenset(DECK).difference(*hands, [self.upcard])
        return cards if len(cards) == SWAP_SIZE else frozenset()

    def rewind(self, count: int = 0) -> "Position":
        """The same deal after only the first `count` actions."""
        bids, later = self.bids[:count], max(0, count - len(self.bids))
        discard = self.discard if later else None
        swapped = self.swapped if self.swapped and any(isinstance(bid, Under) for bid in bids) else frozenset()
        return replace(
            self, bids=bids, discard=discard, plays=self.plays[: later - (discard is not None)], swapped=swapped
        )

    def history(self) -> list[tuple["Position", Action]]:
        """Each action so far, with the position in which it was taken."""
        return [(self.rewind(count), action) for count, action in enumerate(self.actions)]

    def view(self, seat: Seat) -> "Position":
        """Only what `seat` can see. All advice starts here."""
        hands = tuple(hand if other == seat else frozenset() for other, hand in enumerate(self.hands))
        discard = self.discard if seat == self.dealer or self.discard is None else UNKNOWN
        view = replace(self, hands=hands, discard=discard, seat=seat)
        return view if self.went_under in (None, seat) else view._with_swap(frozenset(), frozenset())

    def _with_swap(self, buried: frozenset[Card], swapped: frozenset[Card]) -> "Position":
        bids = tuple(Under(buried) if isinstance(bid, Under) else bid for bid in self.bids)
        return replace(self, bids=bids, swapped=swapped)

    def completed(self) -> "Position":
        """With the hands, and the discard and the swap where they follow, filled in from the cards played."""
        hands = [(self.hand(seat) | self.played[seat]) - {self.upcard} for seat in SEATS]
        discard = self.discard
        if discard == UNKNOWN:
            unplayed = (hands[self.dealer] | {self.upcard}) - self.played[self.dealer]
            could_not_follow = {card for card in unplayed if suit_of(card, self.trump) in self.voids[self.dealer]}
            gone = unplayed if len(self.played[self.dealer]) == HAND_SIZE else could_not_follow
            if len(gone) == 1:
                (discard,) = gone
        if discard is not None and discard not in (UNKNOWN, self.upcard):
            hands[self.dealer] |= {discard}
        if (seat := self.went_under) is None:
            return replace(self, hands=tuple(hands), discard=discard)
        swapped = hands[seat]
        missing = self.hands[seat] - swapped if len(swapped) == HAND_SIZE else frozenset()
        buried = self.buried or (missing if len(missing) == SWAP_SIZE else self._left_over(tuple(hands)))
        buried = buried if buried <= NINES_AND_TENS else frozenset()
        hands[seat] = self.hands[seat] | buried
        return replace(self, hands=tuple(hands), discard=discard)._with_swap(buried, swapped)
