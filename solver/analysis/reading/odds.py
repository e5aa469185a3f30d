"""The chance of a statement about the unseen cards: by counting deals, and given all that was done."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress

import numpy as np

from solver.analysis.deals import no_deal
from solver.analysis.reading.counting import Count, face_up
from solver.analysis.reading.reading import unsure
from solver.analysis.reading.sight import Sight
from solver.analysis.reading.weighed import Deals, Weighed, at_random, count_of, dot
from solver.game.cards import HAND_SIZE, JOKER, NINES_AND_TENS, SUIT_NAMES, SUITS, UNKNOWN, Card, suit_of
from solver.game.errors import IllegalError, InputError
from solver.game.lazy import cached_property
from solver.game.partial.holdings import bits
from solver.game.position import Position
from solver.game.rules import STANDARD
from solver.game.seats import SEAT_NAMES, SEATS, partner_of
from solver.native.records import Array
from solver.notation.words.statements import BURIED, DISCARDED, NUMBERS, Claim, Statement
from solver.results import DIGITS, Odds
from solver.support.words import capitalised, listed, the_card

CASES = 384  # of a hand told in part
ENOUGH = 30_000  # effective deals, for a chance within about 1 in 200


def _is_so(statement: Statement, deals: Deals, seen: Position) -> Array:
    """[deal]"""

    def holds(claim: Claim) -> Array:
        cards = np.zeros(len(deals.weights), np.int64)
        for holder in claim.holders:
            if holder in SEATS:
                had = deals.held[holder] | deals.played[holder] * claim.is_past
                cards |= had ^ deals.moved if claim.is_dealt and holder in seen.passers else had
            else:
                cards |= deals.buried & ~bits(face_up(seen)) if holder == BURIED else deals.thrown
        count = count_of(cards, bits(claim.cards))
        return np.asarray((claim.least <= count) & (count <= claim.most))

    truths = {claim: holds(claim) for claim in statement.claims}
    return np.asarray(np.any([np.all([truths[claim] for claim in way], axis=0) for way in statement.ways], axis=0))


class _Counter:
    """Counts over every way to fill in the hand. Those that no claim can tell apart are counted once."""

    def __init__(self, sight: Sight, statements: Sequence[Statement]) -> None:
        seen, self.sight, self._counts = sight.position, sight, dict[tuple[int, bool], Count | None]()
        deck = seen.rules.deck
        kinds = [claim.cards for each in statements for claim in each.claims]
        kinds += [*(each.cards for each in seen.told.suppose), seen.told.dead, frozenset(seen.plays)]
        kinds += [frozenset([card]) for card in (*seen.passed, seen.upcard) if seen.passed]
        if seen.plays:
            kinds += [frozenset(deck.suit_cards(suit, seen.trump)) for suit in SUITS]
            kinds += [blank.cards for _, blank in seen.told.plays]
        if seen.rules.natural or seen.rules.natural_pickup or seen.went_under is not None:
            kinds += [NINES_AND_TENS, frozenset([JOKER]), *(frozenset(deck.suit_cards(suit, None)) for suit in SUITS)]
        sorts = {card: tuple(card in kind for kind in kinds) for card in deck}
        classes = [bits(card for card in deck if sorts[card] == sort) for sort in dict.fromkeys(sorts.values())]

        def kind(hand: int, laid: tuple[Card, ...]) -> Hashable:
            # A card passed may be the seat's own or partner's, and may be passed back or played.
            moves = [(hand >> card & 1, laid.index(card)) for card in laid if sight.seat in seen.passers]
            return *((hand & cards).bit_count() for cards in classes), *map(sorts.get, laid), *moves

        self._cases, self._is_all = sight.counted(kind)
        self.is_exact = self._is_all and UNKNOWN not in seen.plays
        if not any(self._each(True)):
            raise no_deal(sight.view(sight.cases[0][0]), ("No deal fits this hand.", "Check the cards."))

    def _each(self, may_throw_upcard: bool) -> Iterator[tuple[Count, float]]:
        for index, (case, number) in enumerate(self._cases):
            if (key := (index, may_throw_upcard)) not in self._counts:
                self._counts[key] = None
                with suppress(IllegalError):
                    self._counts[key] = Count.from_view(self.sight.view(case, may_throw_upcard))
            if (count := self._counts[key]) and count.total:
                yield count, number

    def truth(self, statement: Statement) -> bool | None:
        """None unless it is proved one way or the other."""
        others = {*SEATS} - {self.sight.seat}
        if not self.sight.is_told_in_full and all(c.holders <= others and not c.is_past for c in statement.claims):
            loose = Count.loosely(self.sight)
            if (ways := loose.of(statement)) in (0, loose.total):
                return bool(ways)
        found = set[bool]()
        for count, _ in self._each(True):
            ways = count.of(statement)
            found |= {ways > 0, ways == count.total}
            if len(found) > 1:
                return None
        return found.pop() if self._is_all else None

    @cached_property
    def _sample(self) -> Deals:
        return at_random(self.sight, self._cases, not any(self._each(False)))

    def by_deal(self, statement: Statement) -> float:
        """A dealer who picked up is taken to have kept the up-card, where the play allows that."""
        if UNKNOWN in self.sight.position.plays:
            return unsure(dot(self._sample.weights, _is_so(statement, self._sample, self.sight.position)))
        counts = [*self._each(False)] or [*self._each(True)]
        ways = sum(number * count.of(statement) for count, number in counts)
        return ways / sum(number * count.total for count, number in counts)

    def why_not(self, statement: Statement) -> str:
        """Each of its ways has a claim that cannot hold, or else fails as a whole."""
        causes = []
        for way in statement.ways:
            false = next((claim for claim in way if self.truth(Statement.single(claim)) is False), None)
            causes.append(_cause(self.sight, false) if false else "the cards cannot lie so that every part is true")
        return " ".join(f"{capitalised(cause)}." for cause in dict.fromkeys(causes))


def place_of(seen: Position, viewer: int, card: Card) -> str:
    """Where a card that was seen is. Empty for any other."""
    label = the_card(card)
    if (player := next((seat for seat in SEATS if card in seen.played[seat]), None)) is not None:
        return f"{'you' if player == viewer else SEAT_NAMES[player]} played {label}"
    if card == seen.discard or card in seen.buried:
        return f"you {'discarded' if card == seen.discard else 'went under with'} {label}"
    if card in seen.told.dead:
        return f"{label} is dead"
    if card in seen.passed and card not in seen.held(viewer):
        return f"you passed {label} to {SEAT_NAMES[partner_of(viewer)]}"
    if card in seen.hand(viewer) | seen.held(viewer):
        is_sure = not seen.has_forgotten(viewer) and (viewer != seen.dealer or seen.discard != UNKNOWN)
        is_sure &= not seen.unseen_passes(viewer)[0]
        return f"you {'hold' if is_sure else 'had'} {label}"
    if card != seen.upcard:
        return ""
    if seen.is_picked_up:
        return f"{SEAT_NAMES[seen.dealer]} picked up {label}"
    return f"{label} was turned down" if seen.round == 2 else f"{label} is the up-card"


def _cause(sight: Sight, claim: Claim) -> str:
    """Why a claim cannot hold."""
    seen, seats = sight.position, sorted(claim.holders.intersection(SEATS))
    places = {card: place for card in sorted(claim.cards) if (place := place_of(seen, sight.seat, card))}
    unseen, who = claim.cards - places.keys(), listed([SEAT_NAMES[seat] for seat in seats])
    if claim.least > len(claim.cards):
        return "there are not so many of those cards" if claim.cards else "the up-card is dealt to nobody"
    if claim.holders == {DISCARDED} and (seen.discard is None or claim.least > 1):
        return "nobody has discarded" if seen.discard is None else "the dealer discards only one card"
    if claim.is_dealt and seen.passed and claim.holders.intersection(seen.passers):
        return "no deal fits that, given the cards seen and those passed"
    if len(claim.cards) <= 2 and places and (not unseen or claim.least > len(unseen)):
        return listed([*places.values()])
    if seats == [sight.seat] or (claim.holders == {DISCARDED} and sight.seat == seen.dealer):
        return "your own cards say otherwise"
    if seats and sight.seat not in seats and not claim.is_past and claim.least:
        open_ = {card for card in unseen if any(suit_of(card, seen.trump) not in seen.voids[seat] for seat in seats)}
        takers = {seen.dealer, *(seen.passers if seen.passed else ())}
        taken = len(claim.cards & sight.handed_on) if takers.intersection(seats) else 0
        if HAND_SIZE * len(seats) >= claim.least > len(unseen) + taken:
            count = f"only {NUMBERS[len(unseen)]}" if unseen else "none"
            return f"{count} of those cards {'are' if len(unseen) > 1 else 'is'} unseen"
        if claim.least > len(open_) + taken and len(open_) < len(unseen):
            suits = sorted({suit_of(card, seen.trump) for card in unseen - open_})
            names = ["trump" if suit == seen.trump else SUIT_NAMES[suit] for suit in suits]
            return f"{who} did not follow {listed(names, 'or')}"
        if claim.least > (size := sum(map(sight.size, seats))):
            count = f"only {NUMBERS[size] if size <= HAND_SIZE else size}" if size else "no"
            return f"{who} {'have' if seats[1:] else 'has'} {count} card{'s' * (size != 1)}"
    if claim.is_past and len(shown := [c for c in places if any(c in seen.played[s] for s in seats)]) > claim.most:
        return listed([places[card] for card in shown])
    limits = {"the voids shown": any(seen.voids), "the house rules": seen.rules != STANDARD}
    limits |= {"what is supposed": bool(seen.told.suppose)}
    return f"no deal fits that, given {listed(['the cards seen', *(name for name in limits if limits[name])])}"


def _check_countable(sight: Sight, statements: Sequence[Statement]) -> None:
    seen = sight.position
    if seen.passed and sight.seat not in seen.passers:
        for claim in (claim for statement in statements for claim in statement.claims if claim.is_dealt):
            if len(passers := claim.holders.intersection(seen.passers)) == 1:
                name, rule = SEAT_NAMES[min(passers)], "partners-best" if seen.rules.partners_best else "call-for-best"
                raise InputError(
                    f"Under '{rule}' {name} has exchanged a card unseen, and only the hands after that are counted.",
                    f"Ask what {name} has or had, or what that side was dealt.",
                )


def odds_of(sight: Sight, statements: Sequence[Statement]) -> list[Odds]:
    _check_countable(sight, statements)
    counter, seen, deals, found = _Counter(sight, statements), sight.position, None, []
    # Until another seat has chosen something, there is nothing to weigh; but a vague hand is read by its own choices.
    has_clues = any(before.turn != sight.seat or not sight.is_told_in_full for before, _ in seen.history())
    for statement in statements:
        if (truth := counter.truth(statement)) is not None:
            found.append(Odds(float(truth), 0.0, float(truth), True, "" if truth else counter.why_not(statement)))
            continue
        chance = by_deal = counter.by_deal(statement)
        error = 0.0
        if has_clues:
            deals = deals or Weighed(sight, ENOUGH)
            is_so = _is_so(statement, deals, seen)
            chance, error = unsure(dot(deals.weights, is_so)), deals.error(is_so)
        found.append(Odds(chance, round(error, DIGITS), by_deal, counter.is_exact))
    return found
