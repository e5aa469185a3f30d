"""Each other seat's trumps, voids and cards. A chance of 0 or 1 is proved by counting, and never just sampled."""

import numpy as np

from solver.analysis.reading.clues import card_name, clue_sentences
from solver.analysis.reading.counting import Count
from solver.analysis.reading.sight import Sight
from solver.analysis.reading.weighed import ENOUGH, Weighed, count_of, dot
from solver.game.cards import HAND_SIZE, NO_TRUMP, SUIT_NAMES, SUITS, Card, Suit, next_suit, sort_cards
from solver.game.partial.holdings import bits
from solver.game.position import Position
from solver.game.seats import SEAT_NAMES, Seat, left_of
from solver.native.records import Array
from solver.notation.words.statements import BURIED, Claim, Statement
from solver.results import DIGITS, Reading, SeatReading
from solver.support.words import NUMBER_WORDS, listed, the_card

LEAST = 10.0**-DIGITS


def likely_trump(position: Position) -> Suit:
    """While trump is open: the suit on offer, or next once that is turned down."""
    turned = position.turned
    return position.trump if position.trump is not None else turned if position.round == 1 else next_suit(turned)


def unsure(chance: float) -> float:
    """As it is shown for what could go either way."""
    return round(min(max(chance, LEAST), 1 - LEAST), DIGITS)


class Reader:
    def __init__(self, sight: Sight, trump: Suit, enough: int = ENOUGH) -> None:
        self.sight, self.seen, self.trump, self.deals = sight, sight.position, trump, Weighed(sight, enough)
        self.count = Count.from_view(sight.view(sight.cases[0][0])) if sight.is_told_in_full else Count.loosely(sight)
        self.unseen, self.error = sort_cards(set(self.seen.rules.deck) - sight.placed, trump), 0.0

    def chance(self, holder: int, cards: tuple[Card, ...], counts: Array, wanted: int) -> float:
        """That a holder has just so many of the cards. `counts` is how many it has in each deal."""
        is_so = counts == wanted
        if is_so.all() or not is_so.any():
            ways = self.count.of(Statement.single(Claim("", frozenset([holder]), frozenset(cards), wanted, wanted)))
            # A loose count cannot tell the kitty from the cards that are not told.
            if not ways or (ways == self.count.total and (holder != BURIED or self.sight.is_told_in_full)):
                return float(bool(ways))
        self.error = max(self.error, self.deals.error(is_so))
        return unsure(dot(self.deals.weights, is_so))

    def seat(self, seat: Seat, clues: list[str]) -> SeatReading:
        held, suits = self.deals.held[seat], [self.seen.rules.deck.suit_cards(suit, self.trump) for suit in SUITS]
        counts = [count_of(held, bits(cards)) for cards in suits]
        numbers = () if self.trump == NO_TRUMP else range(max(self.sight.size(seat), HAND_SIZE) + 1)
        trumps = tuple(self.chance(seat, suits[self.trump], counts[self.trump], n) for n in numbers)
        void = tuple(self.chance(seat, suits[suit], counts[suit], 0) for suit in SUITS)
        cards = {card: self.chance(seat, (card,), held >> card & 1, 1) for card in self.unseen}
        sits_out = bool(self.seen.contract and seat in self.seen.contract.absent)
        found = SeatReading(trumps, void, cards, (), tuple(clues), self.sight.size(seat), sits_out)
        return found._replace(certain=tuple(self._certain(seat, found)))

    def _certain(self, seat: Seat, found: SeatReading) -> list[str]:
        seen, name, trump = self.seen, SEAT_NAMES[seat], self.trump
        if not found.size:
            return [f"{name} has no cards left."]
        deck, names = seen.rules.deck, ["trumps" if suit == seen.trump else SUIT_NAMES[suit] for suit in SUITS]
        facts = []
        if found.sits_out:
            is_to_pass = seat in seen.passers and len(seen.passed) < len(seen.passers)
            facts.append(
                f"{name} sits out{' after the exchange' if is_to_pass else ', so those five cards take no part'}."
            )
        if shown := sorted(seen.voids[seat]):
            facts.append(f"{name} has no {listed([names[suit] for suit in shown], 'or')}, having failed to follow.")
        # A suit of which no card is unseen is news of nobody.
        live = [suit for suit in SUITS if suit not in shown and found.cards.keys() & deck.suit_cards(suit, trump)]
        if voids := [names[suit] for suit in live if found.void[suit] == 1]:
            facts.append(f"{name} can have no {listed(voids, 'or')}.")
        sure = [card for card, chance in found.cards.items() if chance == 1]
        facts += [
            f"{name} has {card_name(card, seen, trump)}, which you passed." for card in sure if card in seen.passed
        ]
        if proved := [card_name(card, seen, trump) for card in sure if card not in seen.passed]:
            facts.append(f"{name} must have {listed(proved)}.")
        least, *more = np.flatnonzero(found.trumps).tolist() or [0]
        if least > len({*sure} & {*deck.trumps(trump)}):
            amount = f"{'at least' if more else 'exactly'} {NUMBER_WORDS[least]}"
            facts.append(f"{name} must have {amount} {names[trump][: -1 if least == 1 else None]}.")
        if seat == seen.dealer and seen.is_picked_up and seen.upcard in found.cards.keys() - seen.passed:
            upcard, chance = the_card(seen.upcard), found.cards[seen.upcard]
            is_passable = seen.unseen_passes(seat)[0]
            if chance == 0:
                facts.append(f"{name} must have discarded{' or passed' * is_passable} the up-card, {upcard}.")
            elif chance < 1:
                gone = "discarded or passed" if is_passable else "the discard"
                facts.append(f"{name} took {upcard}, and has it unless it was {gone}.")
        return facts


def read_table(sight: Sight, trump: Suit | None = None) -> Reading:
    """`trump` is the suit to take for it while none is named."""
    seen = sight.position
    trump = likely_trump(seen) if trump is None or seen.contract else trump
    reader = Reader(sight, trump)
    clues = clue_sentences(sight, reader.deals, trump)
    seats = {seat: reader.seat(seat, clues[seat]) for seat in (left_of(sight.seat, step) for step in (1, 2, 3))}
    buried = reader.deals.buried
    kitty = {card: reader.chance(BURIED, (card,), buried >> card & 1, 1) for card in reader.unseen}
    return Reading(sight.seat, trump, seats, kitty, round(reader.error, DIGITS))
