"""What the forgotten cards of a record could have been, by the rules alone."""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from solver.game.cards import DECK, HAND_SIZE, UNKNOWN, Card, beats, strength, suit_cards, suit_of
from solver.game.holdings import WHOLE_DECK, Holding, bits, cards_in, holdings, parts_of, upcards
from solver.game.position import Position
from solver.game.seats import SEATS, Seat

# Proving that nothing fits can take very long, so a search that has tried this many cards gives the record the benefit.
PATIENCE = 4000
_GROUPS = [group for size in SEATS for group in combinations(SEATS, size + 1)]


class Turn(NamedTuple):
    """One card of the play."""

    seat: Seat
    cards: int  # those that it could be
    leads: bool
    takes: bool | None  # whether it must beat the cards before it, or must not; None if either will do


class _Table(NamedTuple):
    held: tuple[int, ...]  # the cards known to be in each hand still
    room: tuple[int, ...]  # how many others each has
    barred: tuple[int, ...]  # the suits that each has failed to follow
    free: int  # the cards not yet placed
    may_shed: int  # the cards that the dealer's discard could be, while it is not placed
    led: int = 0
    best: Card = UNKNOWN


def turns(record: Position) -> list[Turn]:
    named, found = bits(record.plays), list[Turn]()
    for trick in record.tricks:
        for place, (seat, card) in enumerate(zip(trick.seats, trick.cards, strict=False)):
            cards = bits(record.told.play(len(found)).cards) & ~named if card == UNKNOWN else 1 << card
            after_winner = place - trick.seats.index(trick.winner) if trick.is_complete else -1
            found.append(Turn(seat, cards, place == 0, None if after_winner < 0 else after_winner == 0))
    return found


def _with(values: tuple[int, ...], seat: Seat, value: int) -> tuple[int, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


class Search:
    """Tries cards for the blanks of a record in which every trick has its winner."""

    def __init__(self, record: Position, patience: int = PATIENCE) -> None:
        self.record, self.turns, self.patience = record, turns(record), patience
        self._suits = [bits(suit_cards(suit_of(card, record.trump), record.trump)) for card in DECK]
        self._rising = sorted(DECK, key=lambda card: strength(card, record.trump))
        self._known = [bits(record.hand(seat) | record.played[seat]) for seat in SEATS]
        self._is_shed = record.is_picked_up and record.discard is not None

    def start(self, upcard: Card, seat: Seat | None = None, holding: Holding | None = None) -> _Table | None:
        """Before the first lead. Only the dealer's own holding says anything of the discard."""
        record, dealer = self.record, self.record.dealer
        held = [holding.cards if holding and each == seat else self._known[each] for each in SEATS]
        may_shed = holding.discards if holding and seat == dealer else WHOLE_DECK & ~bits(record.plays)
        if record.discard is not None and record.discard != UNKNOWN:
            may_shed, held[dealer] = may_shed & 1 << record.discard, held[dealer] | 1 << record.discard
        if record.is_picked_up:
            held[dealer] |= 1 << upcard
        placed = held[0] | held[1] | held[2] | held[3]
        room = tuple(HAND_SIZE + (each == dealer and record.is_picked_up) - held[each].bit_count() for each in SEATS)
        gone = bits(record.buried) | (0 if record.is_picked_up else 1 << upcard)
        if sum(held) != placed or placed & gone or min(room) < 0 or (self._is_shed and not may_shed):
            return None
        free = WHOLE_DECK & ~(placed | gone | bits(record.told.dead))
        return _Table(tuple(held), room, (0,) * len(SEATS), free, may_shed * self._is_shed)

    def shed(self, table: _Table, card: Card) -> _Table:
        """With a card that the dealer holds as the discard."""
        dealer = self.record.dealer
        return table._replace(held=_with(table.held, dealer, table.held[dealer] & ~(1 << card)), may_shed=0)

    def lay(self, table: _Table, turn: Turn, card: Card) -> _Table | None:
        """None if the card cannot be played there."""
        held, room, barred, free, may_shed, led, best = table
        seat, bit, trump = turn.seat, 1 << card, self.record.trump
        assert trump is not None
        takes = turn.leads or beats(card, best, trump)
        if turn.takes not in (None, takes):
            return None
        if not held[seat] & bit:
            if not (room[seat] and bit & free & ~barred[seat]):
                return None
            room, free = _with(room, seat, room[seat] - 1), free & ~bit
        own, led = held[seat] & ~bit, self._suits[card] if turn.leads else led
        if not bit & led:
            if withheld := own & led:
                if seat != self.record.dealer or withheld.bit_count() > 1 or not withheld & may_shed:
                    return None
                own, may_shed = own & ~led, 0
            barred = _with(barred, seat, barred[seat] | led)
        return _Table(_with(held, seat, own), room, barred, free, may_shed, led, card if takes else best)

    def options(self, table: _Table, step: int) -> Iterator[_Table]:
        """Likeliest to fit first: following suit, and low unless it is to win."""
        turn = self.turns[step]
        cards = turn.cards & (table.held[turn.seat] | table.free * (table.room[turn.seat] > 0))
        order = cards_in(cards) if cards.bit_count() < 2 else self._rising[:: -1 if turn.takes else 1]
        for some in (cards & table.led, cards & ~table.led):
            for card in order if some else ():
                if some >> card & 1 and (after := self.lay(table, turn, card)):
                    yield after

    def can_finish(self, table: _Table | None, step: int = 0) -> bool:
        if table is None:
            return False
        self.patience -= 1
        if step == len(self.turns):
            return self._can_deal(table)
        return self.patience < 0 or any(self.can_finish(after, step + 1) for after in self.options(table, step))

    def _can_deal(self, table: _Table) -> bool:
        """Whether there are cards enough for every group of hands, given their voids."""
        room, dealer = table.room, self.record.dealer
        if table.may_shed and room[dealer]:
            room = _with(room, dealer, room[dealer] - 1)
        elif table.may_shed and not table.may_shed & table.held[dealer]:
            return False
        for group in _GROUPS if any(table.barred) else _GROUPS[-1:]:
            barred = WHOLE_DECK
            for seat in group:
                barred &= table.barred[seat]
            if (table.free & ~barred).bit_count() < sum(room[seat] for seat in group):
                return False
        return True

    def allows(self, table: _Table | None, plays: Sequence[Card]) -> bool:
        """Whether the record can go on from these first cards."""
        for turn, card in zip(self.turns, plays, strict=False):
            table = table and self.lay(table, turn, card)
        return self.can_finish(table, len(plays))

    def count(self, table: _Table, step: int, end: int, rng: random.Random | None = None) -> int:
        """The ways to fill the blanks before turn `end`. With `rng`, an unbiased guess from following one of them."""
        if step == end:
            self.patience = len(DECK) ** 2
            return self.can_finish(table, step)
        options = list(self.options(table, step))
        if rng and options:
            return len(options) * self.count(options[int(rng.random() * len(options))], step + 1, end, rng)
        return sum(self.count(after, step + 1, end) for after in options)


def fits(record: Position, search: Search | None = None) -> bool:
    """False if no cards for the blanks make the record legal. Hands told as classes are tried one at a time."""
    search = search or Search(record)

    def fits_hand(upcard: Card, seat: Seat) -> bool:
        hands = holdings(record, seat, upcard)
        return any(search.can_finish(search.start(upcard, seat, holding)) for holding in hands)

    told = record.told
    classes = [s for s in SEATS if parts_of(record, s) or (s == record.dealer and (told.is_kept or told.discard))]
    return any(
        search.can_finish(search.start(upcard)) and all(fits_hand(upcard, seat) for seat in classes)
        for upcard in upcards(record)
    )
