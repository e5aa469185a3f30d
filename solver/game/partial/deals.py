"""Whether any deal fits a record. Each seat has a place for its card to each trick, and the rules are conditions.

After an exchange the places hold the cards as they are played, so two of them have changed hands since the deal.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache, reduce
from itertools import permutations, product
from operator import and_
from typing import NamedTuple

from solver.game.actions import SWAP_SIZE
from solver.game.cards import (
    ACE,
    CARDS,
    FULL_DECK,
    HAND_SIZE,
    JACK,
    JOKER,
    NINES_AND_TENS,
    NO_TRUMP,
    SUITS,
    UNKNOWN,
    Card,
    Deck,
    Suit,
    beats,
    make_card,
    rank_of,
    suit_of,
)
from solver.game.partial.holdings import bits, parts_of, upcards, ways_to_hold
from solver.game.partial.matching import ANYWHERE, EVERY_CARD, Condition, Deals, Grid, Places, among, at_least, only
from solver.game.position import Position
from solver.game.seats import SEATS, Seat, left_of

ASIDE = len(SEATS) * HAND_SIZE  # the place of the discard, or until there is one, of the up-card
_BELOW_JACK = bits(card for card in CARDS if rank_of(card) < JACK)


class Turn(NamedTuple):
    """One card of the play."""

    place: int
    cards: int  # those that it could be
    takes: bool | None  # whether it must beat the cards before it, or must not; None if either will do


def turns(record: Position) -> list[Turn]:
    named, found = bits(record.plays), list[Turn]()
    for number, trick in enumerate(record.tricks):
        for order, (seat, card) in enumerate(zip(trick.seats, trick.cards, strict=False)):
            cards = bits(record.told.play(len(found)).cards) & ~named if card == UNKNOWN else 1 << card
            after_winner = order - trick.seats.index(trick.winner) if _is_won(record, number) else -1
            found.append(Turn(places_of(seat)[number], cards, None if after_winner < 0 else after_winner == 0))
    return found


def _is_won(record: Position, number: int) -> bool:
    """Whether it is known who took the trick."""
    trick = record.tricks[number]
    return trick.is_complete and (
        UNKNOWN not in trick.cards or record.winners[number : number + 1] not in ((), (None,))
    )


def places_of(seat: Seat) -> Places:
    return tuple(range(seat * HAND_SIZE, (seat + 1) * HAND_SIZE))


def _unplayed(record: Position, seat: Seat) -> Places:
    """Those cards are in no order."""
    return places_of(seat)[sum(seat in trick.seats[: len(trick.cards)] for trick in record.tricks) :]


def _kitty(record: Position) -> Places:
    return tuple(range(ASIDE + 1, len(record.rules.deck)))


def _exchanges(record: Position) -> list[Places]:
    """Each way for the cards passed to lie: a place for each. Until both are passed, the first is where it was."""
    if len(record.passed) < 2:
        return [tuple(places_of(seat)[0] for seat in record.passers[: len(record.passed)])]
    first, second = (
        [place for place in places_of(seat) if place not in _unplayed(record, seat)[1:]] for seat in record.passers
    )
    return [*product(second, first), *((place, place) for place in first)]  # or the card was passed back


def _held_after(record: Position, seat: Seat, passed: Places, count: int) -> Places:
    """Those of the seat's cards when so many had been passed."""
    if count == 2 or not passed or seat not in record.passers:
        return places_of(seat)
    moved = {passed[0]: passed[-1], passed[-1]: passed[0]}
    places = tuple(moved.get(place, place) for place in places_of(seat))
    if not count:
        return places
    return tuple(place for place in places if place != passed[0]) + passed[:1] * (seat == record.passers[1])


def dealt_to(record: Position, seat: Seat, passed: Places) -> Places:
    """With the discard's, if the seat has made one. The up-card is then among them."""
    return _held_after(record, seat, passed, 0) + (ASIDE,) * (seat == record.dealer and record.discard is not None)


@lru_cache(4096)  # a hand that is being entered is replayed at each tap
def fits(record: Position) -> bool:
    """Whether some deal makes all of it true and legal."""
    return any(any(deals(record, upcard)) for upcard in upcards(record))


def with_winners(position: Position) -> list[Position]:
    """For a position whose last card ends a trick with a forgotten card: once for each player, fitting or not."""
    number = sum(position.tricks_won) - 1
    earlier = (*position.winners, *[None] * number)[:number]
    return [replace(position, winners=(*earlier, seat)) for seat in position.tricks[number].seats]


def deals(
    record: Position, upcard: Card, but: Seat | None = None, now: Position | None = None
) -> Iterator[tuple[Places, Deals]]:
    """Those that fit, with this up-card, for each way that any cards passed can lie.

    The parts told of the hand of `but` are left out. What is supposed is of the hands `now`, or else at the end.
    """
    play, count = [*_play(record)], len((now or record).passed)
    for passed in _exchanges(record):
        conditions = [*_seen(record, upcard, passed), *play, *_bidding(record, upcard, passed)]
        conditions += _supposed(record, upcard, passed, count)
        conditions += [_parts(record, seat, upcard, passed) for seat in SEATS if seat != but and parts_of(record, seat)]
        if found := Deals.of(record.rules.deck).where(ANYWHERE, *conditions):
            yield passed, found


def exactly(place: int, card: Card) -> Grid:
    return only((place,), 1 << card) & among((place,), 1 << card)


def _as_told(record: Position, seat: Seat, passed: Places) -> Places:
    """Those of the cards that the seat's hand tells of."""
    return dealt_to(record, seat, passed)[: HAND_SIZE if record.told.is_kept else None]


def _seen(record: Position, upcard: Card, passed: Places) -> Iterator[Condition]:
    told, thrown = record.told, 0 if record.discard is None else bits([record.discard])
    for seat in SEATS:
        hand = bits(record.hand(seat))
        yield [among(dealt_to(record, seat, passed), hand) & among(_as_told(record, seat, passed), hand & ~thrown)]
    yield from ([exactly(place, card)] for place, card in zip(passed, record.passed, strict=True) if card != UNKNOWN)
    if record.discard is None:
        yield [exactly(ASIDE, upcard)]
    else:
        discards = thrown or (bits(told.discard.cards) if told.discard else EVERY_CARD)
        yield [only((ASIDE,), discards) & among(_as_told(record, record.dealer, passed), 1 << upcard)]
    may_be_taken = (
        record.discard is None
        and record.round == 1
        and (not record.contract or record.is_answering or record.is_picked_up)
    )
    yield [among((ASIDE,) * (not may_be_taken) + _kitty(record), bits(told.dead))]


def _play(record: Position) -> Iterator[Condition]:
    for place, cards, _ in turns(record):
        yield [exactly(place, cards.bit_length() - 1) if cards.bit_count() == 1 else only((place,), cards)]
    for number, trick in enumerate(record.tricks):
        places = tuple(places_of(seat)[number] for seat in trick.seats[: len(trick.cards)])
        yield from (_follows(places[0], place, record.trump) for place in places[1:])
        if _is_won(record, number) and (UNKNOWN in trick.cards or record.winners):
            yield _takes(places, places_of(trick.winner)[number], record.trump, record.rules.deck)


@cache
def _suits(trump: Suit | None) -> list[int]:
    return [bits(FULL_DECK.suit_cards(suit, trump)) for suit in SUITS]


def _from_now(place: int) -> Places:
    """Those of the cards that a seat holds when it is to fill this one."""
    return places_of(place // HAND_SIZE)[place % HAND_SIZE :]


@cache
def _follows(lead: int, place: int, trump: Suit) -> Condition:
    ways = ((led, way) for led in _suits(trump) for way in (only((place,), led), only(_from_now(place), ~led)))
    return [only((lead,), led) & way for led, way in ways]


@cache
def _takes(places: Places, winner: int, trump: Suit, deck: Deck) -> Condition:
    def takes_with(card: Card) -> Grid:
        suit, higher = suit_of(card, trump), bits(other for other in deck if beats(other, card, trump))
        led = EVERY_CARD if suit == trump else _suits(trump)[suit]
        return exactly(winner, card) & only(places, ~higher) & only(places[:1], led)

    return [takes_with(card) for card in deck]


def still_held(view: Position) -> Places:
    """Those of the cards of the seat on turn."""
    return places_of(view.turn)[len(view.tricks) - 1 :]


def may_play(view: Position, card: Card) -> Condition:
    """That the seat on turn holds the card, and that following suit allows it."""
    number, leader = len(view.tricks) - 1, view.tricks[-1].seats[0]
    held, lead = still_held(view), (places_of(leader)[number],)
    ways = [only(lead, led) & only(held, -1 if led >> card & 1 else ~led) for led in _suits(view.trump)]
    return [among(held, 1 << card) & way for way in (ways if leader != view.turn else [ANYWHERE])]


def _bidding(record: Position, upcard: Card, passed: Places) -> Iterator[Condition]:
    """What the house rules ask of a hand that goes under, calls for a redeal or names trump."""
    rules, contract, printed = record.rules, record.contract, _suits(None)
    if (seat := record.went_under) is not None:
        dealt, places, kitty = bits(record.hands[seat]), dealt_to(record, seat, passed), _kitty(record)
        yield [only(kitty, bits(NINES_AND_TENS)) & among(kitty, bits(record.buried)) & among((*places, *kitty), dealt)]
        yield at_least(dealt.bit_count() - (HAND_SIZE - SWAP_SIZE), kitty, dealt)
    if record.is_redealt:
        places = places_of(left_of(record.dealer, record.passes + 1))
        yield [only(places, _BELOW_JACK | bits(make_card(suit, ACE) for suit in SUITS if rules.farmer))]
        yield at_least(HAND_SIZE - 1, places, _BELOW_JACK)
    if contract and contract.trump != NO_TRUMP and not record.must_take_joker:
        is_dealer, places = contract.caller == record.dealer, dealt_to(record, contract.caller, passed)
        if rules.natural or (rules.natural_pickup and is_dealer and contract.round == 1):
            is_stuck = is_dealer and contract.round == 2 and rules.stick
            no_other_suit = [only(places, printed[record.turned] | 1 << JOKER)] * is_stuck
            yield [*at_least(1, places, printed[contract.trump] & ~(1 << upcard)), *no_other_suit]


def _supposed(record: Position, upcard: Card, passed: Places, count: int) -> Iterator[Condition]:
    """As the engine deals them: neither the discard nor the up-card is counted with other cards."""
    for _, seat, some, least, most in record.told.suppose:
        cards, places = bits(some - {upcard} or some), _held_after(record, seat, passed, count)
        if some != {upcard} or seat != record.dealer or record.round == 2 or record.discard is not None:
            yield at_least(least, places, cards)
            yield at_least(len(places) - most - (most == HAND_SIZE), places, ~cards)


def _parts(record: Position, seat: Seat, upcard: Card, passed: Places) -> Condition:
    """A part that is any one of some cards is given a place. The others are tried in each way of holding them."""
    places, parts = _as_told(record, seat, passed), parts_of(record, seat)
    others = bits(record.rules.deck) & ~(1 << upcard)
    plain = [part for part in parts if part.size == 1 and not any(way.barred for way in part.ways)]
    kinds = [bits(card for way in part.ways for card in way.cards) & others for part in plain]
    # The cards not yet played are in no order, so one order of them stands for all.
    alike = [place for place in _unplayed(record, seat) if place not in passed]
    places = (*(place for place in places if place not in (*alike, ASIDE)), *alike, *places[HAND_SIZE:])
    fixed = HAND_SIZE - len(alike)
    orders = {
        (*order[:fixed], *sorted(order[fixed:HAND_SIZE]), *order[HAND_SIZE:])
        for order in set(permutations(kinds + [-1] * (len(places) - len(kinds)), len(places)))
    }
    rest = tuple(part for part in parts if part not in plain)
    certain = bits(record.hand(seat) - ({record.discard} if record.told.is_kept else set()))
    return [
        reduce(
            and_,
            (only((place,), kind & ~hand) for place, kind in zip(places, order, strict=True) if kind != -1),
            among(places, hand) & only(places, ~(barred & others)),
        )
        for hand, barred in ways_to_hold(certain, rest, 0, others, HAND_SIZE - len(kinds))
        for order in sorted(orders)
    ]
