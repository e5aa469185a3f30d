"""One hand of euchre at one moment, with as many of the cards as are known."""

from dataclasses import fields, replace

from solver.game import bidding, legality
from solver.game.actions import SWAP_SIZE, Action, Bid, Under
from solver.game.cards import CARDS, HAND_SIZE, NINES_AND_TENS, UNKNOWN, Card, sort_cards, suit_of
from solver.game.contract import Contract, Trick, after_card
from solver.game.seats import SEATS, Seat, partner_of
from solver.game.state import Phase, State
from solver.game.told import ANY_CARD, NOTHING_TOLD, Blank, Told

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
        cards = sort_cards(self.held(self.turn).intersection(CARDS), self.trump)
        if self.phase is Phase.PLAY and self.tricks[-1].cards[:1] not in ((), (UNKNOWN,)):
            led = suit_of(self.tricks[-1].cards[0], self.trump)
            cards = [card for card in cards if suit_of(card, self.trump) == led] or cards
        return [*cards]

    def apply(self, action: Action) -> "Position":
        """The position after `action`, which is `UNKNOWN` for a card laid down unseen. Raises IllegalError."""
        legality.check(self, action)
        return self.advance(action)

    def advance(self, action: Action) -> "Position":
        """`apply`, for an action already known to be legal."""
        if self.later:
            if self.later[0] != action:
                return self.cut().advance(action)
            return replace(replace(self, later=()).advance(action), later=self.later[1:])
        if isinstance(action, Bid):
            return replace(self, bids=(*self.bids, action))
        if isinstance(action, Under):
            # While it is not known which cards went, any nine or ten may have.
            kept = self.hands[self.turn] - (action.cards or NINES_AND_TENS)
            return replace(self, bids=(*self.bids, action), swapped=kept | self._left_over(self.hands))
        if self.phase is Phase.DISCARD:
            return replace(self, discard=action)
        if self.phase is Phase.EXCHANGE:
            return replace(self, passed=(*self.passed, action))
        return self._after_card(action)

    def _after_card(self, card: Card) -> "Position":
        """`replace`, but quicker: the contract stands and the tricks only grow, so neither is worked out again."""
        after, known = object.__new__(type(self)), vars(self)
        vars(after).update({name: known[name] for name in _FIELDS}, plays=(*self.plays, card))
        if contract := self.contract:
            tricks = after_card(self.tricks, card, contract, self.winners)
            vars(after).update(_auction=self._auction, contract=contract, tricks=tricks)
        return after

    def forget(self, blank: Blank = ANY_CARD) -> "Position":
        """After a card that is not remembered. Once its trick is complete, that needs an entry in `winners`."""
        plays = (*self.told.plays, (len(self.plays), blank)) if blank != ANY_CARD else self.told.plays
        return replace(self, plays=(*self.plays, UNKNOWN), told=replace(self.told, plays=plays))

    def cut(self) -> "Position":
        """As if the record stopped here."""
        if self.told == NOTHING_TOLD and not self.winners:
            return replace(self, later=())
        plays = tuple(entry for entry in self.told.plays if entry[0] < len(self.plays))
        told = replace(self.told, plays=plays, discard=None if self.discard is None else self.told.discard)
        winners = self.winners[: sum(self.tricks_won)]
        while winners[-1:] == (None,):
            winners = winners[:-1]
        return replace(self, later=(), told=told, winners=winners)

    def whole(self) -> "Position":
        """At the end of the record."""
        position = replace(self, later=())
        for action in self.later:
            position = position.advance(action)
        return position

    def _left_over(self, hands: tuple[frozenset[Card], ...]) -> frozenset[Card]:
        """The three face-down cards, if `hands` leave no doubt of them."""
        cards = frozenset(self.rules.deck).difference(*hands, [self.upcard])
        return cards if len(cards) == SWAP_SIZE else frozenset()

    def rewind(self, count: int = 0) -> "Position":
        """The same deal after only the first `count` actions."""
        bids, later = self.bids[:count], max(0, count - len(self.bids))
        discard = self.discard if later else None
        swapped = self.swapped if self.swapped and any(isinstance(bid, Under) for bid in bids) else frozenset()
        passed = self.passed[: (later := later - (discard is not None))]
        plays, rest = self.plays[: later - len(passed)], (*self.actions[count:], *self.later)
        return replace(self, bids=bids, discard=discard, passed=passed, plays=plays, swapped=swapped, later=rest)

    def history(self) -> list[tuple["Position", Action]]:
        """Each action so far, with the position in which it was taken."""
        return [(self.rewind(count), action) for count, action in enumerate(self.actions)]

    def view(self, seat: Seat) -> "Position":
        """Only what `seat` can see. All advice starts here."""
        hands = tuple(hand if other == seat else frozenset() for other, hand in enumerate(self.hands))
        discard = self.discard if seat == self.dealer or self.discard is None else UNKNOWN
        later = self._later_for(seat) if self.later and not self.is_told_in_full(seat) else ()
        passed = self.passed if seat in self.passers else (UNKNOWN,) * len(self.passed)
        told = self._told_of(seat)
        view = replace(self, hands=hands, discard=discard, passed=passed, seat=seat, later=later, told=told)
        view = view if later or not self.later else view.cut()
        view = view if self.went_under in (None, seat) else view._with_swap(frozenset(), frozenset())
        return self if view == self and not self.later else view  # which has its tricks worked out already

    def _later_for(self, seat: Seat) -> tuple[Action, ...]:
        """Without what the others went on to do unseen, or anything after a swap that changes the seat's hand."""
        whole = self.whole()
        if whole.went_under == seat != self.went_under:
            return self.later[: [isinstance(action, Under) for action in self.later].index(True) + 1]
        return whole.view(seat).actions[len(self.actions) :]

    def _told_of(self, seat: Seat) -> Told:
        """A forgotten card is one of its player's, where all of those are listed."""
        if self.told == NOTHING_TOLD and UNKNOWN not in self.plays:
            return self.told
        told, is_dealer, is_own = self.told, seat == self.dealer, self.seat in (None, seat)
        blanks, players = dict(told.plays), (player for trick in self.tricks for player in trick.seats)
        for index, (card, player) in enumerate(zip(self.plays, players, strict=False)):
            if card == UNKNOWN and len(self.hand(player)) == HAND_SIZE and self.upcard in CARDS:
                words, cards = told.play(index)
                had = self.hand(player).union([self.upcard], self.passed if player in self.passers else ())
                blanks[index] = Blank(words, cards if UNKNOWN in had else cards & had)
        return Told(
            hands=tuple(parts if other == seat else () for other, parts in enumerate(told.hands)),
            is_kept=told.is_kept and is_dealer,
            upcard=told.upcard,
            discard=told.discard if is_dealer else None,
            plays=tuple(sorted(blanks.items())),
            dead=told.dead if is_own else frozenset(),
            suppose=told.suppose if is_own else (),
        )

    def _with_swap(self, buried: frozenset[Card], swapped: frozenset[Card]) -> "Position":
        bids = tuple(Under(buried) if isinstance(bid, Under) else bid for bid in self.bids)
        return replace(self, bids=bids, swapped=swapped)

    def _only_card_gone(self, seat: Seat) -> Card:
        """For a seat that has parted with one card unseen: that card, if the play has shown it."""
        if self.has_forgotten(seat) or self.upcard not in CARDS:
            return UNKNOWN
        unplayed = self.held(seat)
        could_not_follow = {card for card in unplayed if suit_of(card, self.trump) in self.voids[seat]}
        gone = unplayed if len(self.played[seat]) == HAND_SIZE else could_not_follow
        return min(gone) if len(gone) == 1 else UNKNOWN

    def _passed_as_shown(self) -> tuple[Card, ...]:
        """The loner was given any card played that was not theirs, and gave any that cannot have been kept."""
        assert self.contract is not None
        loner, passed = self.contract.maker, dict(zip(self.passers, self.passed, strict=False))
        partner, (is_given_unseen, is_received_unseen) = partner_of(loner), self.unseen_passes(loner)
        if is_received_unseen:
            own, theirs = (
                self.hand(seat) | ({self.upcard} if seat == self.dealer else set()) for seat in (loner, partner)
            )
            is_whole = len(self.hand(loner)) == HAND_SIZE and self.upcard in CARDS
            gifts = self.played[loner] - own if is_whole else self.played[loner] & theirs
            passed[partner] = min(gifts, default=UNKNOWN)
        elif is_given_unseen and not (loner == self.dealer and self.discard == UNKNOWN):
            passed[loner] = self._only_card_gone(loner)
        return tuple(passed.values())

    def completed(self) -> "Position":
        """With the hands, and any card discarded, passed or swapped that follows, filled in from the cards played."""
        if UNKNOWN in self.passed and (passed := self._passed_as_shown()) != self.passed:
            return replace(self, passed=passed).completed()
        hands, discard = [self.shown(seat) for seat in SEATS], self.discard
        if discard == UNKNOWN and not any(self.unseen_passes(self.dealer)):
            discard = self._only_card_gone(self.dealer)
        if discard is not None and discard not in (UNKNOWN, self.upcard):
            hands[self.dealer] |= {discard}
        for seat in SEATS:
            # Such a card may be one of the parts told, or the up-card, so it cannot be listed beside them.
            if self.told.hands[seat] or (seat == self.dealer and self.is_picked_up and self.upcard not in CARDS):
                hands[seat] = self.hand(seat)
        if (under := self.went_under) is None:
            return replace(self, hands=tuple(hands), discard=discard)
        seat = under
        swapped = hands[seat]
        missing = self.hands[seat] - swapped if len(swapped) == HAND_SIZE else frozenset()
        buried = self.buried or (missing if len(missing) == SWAP_SIZE else self._left_over(tuple(hands)))
        buried = buried if buried <= NINES_AND_TENS else frozenset()
        hands[seat] = self.hands[seat] | buried
        return replace(self, hands=tuple(hands), discard=discard)._with_swap(buried, swapped)
