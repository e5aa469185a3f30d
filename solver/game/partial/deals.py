"""Whether any deal fits a record. Each seat has a place for its card to each trick, and the rules are conditions."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache, reduce
from itertools import permutations
from operator import and_
from typing import NamedTuple

from solver.game.actions import SWAP_SIZE
from solver.game.cards import (
    ACE,
    DECK,
    HAND_SIZE,
    NINES_AND_TENS,
    RANKS,
    SUITS,
    UNKNOWN,
    Card,
    Suit,
    beats,
    make_card,
    printed_suit,
    suit_cards,
    suit_of,
)
from solver.game.partial.holdings import bits, parts_of, upcards, ways_to_hold
from solver.game.partial.matching import ANYWHERE, WHOLE_DECK, Condition, Deals, Grid, Places, among, at_least, only
from solver.game.position import Position
from solver.game.seats import SEATS, Seat, left_of

ASIDE = len(SEATS) * HAND_SIZE  # the place of the discard, or until there is one, of the up-card
_KITTY = tuple(DECK[ASIDE + 1 :])
_LOW = bits(NINES_AND_TENS)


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


def dealt_to(record: Position, seat: Seat) -> Places:
    """With the discard's, if the seat has made one. The up-card is then among them."""
    return places_of(seat) + (ASIDE,) * (seat == record.dealer and record.discard is not None)


@lru_cache(4096)  # a hand that is being entered is replayed at each tap
def fits(record: Position) -> bool:
    """Whether some deal makes all of it true and legal."""
    return any(deals(record, upcard) for upcard in upcards(record))


def with_winners(position: Position) -> list[Position]:
    """For a position whose last card ends a trick with a forgotten card: once for each player, fitting or not."""
    number = sum(position.tricks_won) - 1
    earlier = (*position.winners, *[None] * number)[:number]
    return [replace(position, winners=(*earlier, seat)) for seat in position.tricks[number].seats]


def deals(record: Position, upcard: Card, but: Seat | None = None) -> Deals | None:
    """Those that fit, with this up-card. The parts told of the hand of `but` are left out."""
    conditions = [*_seen(record, upcard), *_play(record), *_bidding(record, upcard), *_supposed(record, upcard)]
    conditions += [_parts(record, seat, upcard) for seat in SEATS if seat != but and parts_of(record, seat)]
    return Deals().where(ANYWHERE, *conditions)


def exactly(place: int, card: Card) -> Grid:
    return only((place,), 1 << card) & among((place,), 1 << card)


def _as_told(record: Position, seat: Seat) -> Places:
    """Those of the cards that the seat's hand tells of."""
    return places_of(seat) if record.told.is_kept else dealt_to(record, seat)


def _seen(record: Position, upcard: Card) -> Iterator[Condition]:
    told, thrown = record.told, 0 if record.discard is None else bits([record.discard])
    for seat in SEATS:
        hand = bits(record.hand(seat))
        yield [among(dealt_to(record, seat), hand) & among(_as_told(record, seat), hand & ~thrown)]
    if record.discard is None:
        yield [exactly(ASIDE, upcard)]
    else:
        discards = thrown or (bits(told.discard.cards) if told.discard else WHOLE_DECK)
        yield [only((ASIDE,), discards) & among(_as_told(record, record.dealer), 1 << upcard)]
    may_be_taken = record.discard is None and record.round == 1 and (not record.contract or record.is_picked_up)
    yield [among(_KITTY if may_be_taken else (ASIDE, *_KITTY), bits(told.dead))]


def _play(record: Position) -> Iterator[Condition]:
    for place, cards, _ in turns(record):
        yield [exactly(place, cards.bit_length() - 1) if cards.bit_count() == 1 else only((place,), cards)]
    for number, trick in enumerate(record.tricks):
        places = tuple(places_of(seat)[number] for seat in trick.seats[: len(trick.cards)])
        yield from (_follows(places[0], place, record.trump) for place in places[1:])
        if _is_won(record, number) and (UNKNOWN in trick.cards or record.winners):
            yield _takes(places, places_of(trick.winner)[number], record.trump)


def _suits(trump: Suit | None) -> list[int]:
    return [bits(suit_cards(suit, trump)) for suit in SUITS]


def _from_now(place: int) -> Places:
    """Those of the cards that a seat holds when it is to fill this one."""
    return places_of(place // HAND_SIZE)[place % HAND_SIZE :]


@cache
def _follows(lead: int, place: int, trump: Suit) -> Condition:
    ways = ((led, way) for led in _suits(trump) for way in (only((place,), led), only(_from_now(place), ~led)))
    return [only((lead,), led) & way for led, way in ways]


@cache
def _takes(places: Places, winner: int, trump: Suit) -> Condition:
    def takes_with(card: Card) -> Grid:
        suit, higher = suit_of(card, trump), bits(other for other in DECK if beats(other, card, trump))
        led = WHOLE_DECK if suit == trump else _suits(trump)[suit]
        return exactly(winner, card) & only(places, ~higher) & only(places[:1], led)

    return [takes_with(card) for card in DECK]


def still_held(view: Position) -> Places:
    """Those of the cards of the seat on turn."""
    return places_of(view.turn)[len(view.tricks) - 1 :]


def may_play(view: Position, card: Card) -> Condition:
    """That the seat on turn holds the card, and that following suit allows it."""
    number, leader = len(view.tricks) - 1, view.tricks[-1].seats[0]
    held, lead = still_held(view), (places_of(leader)[number],)
    ways = [only(lead, led) & only(held, -1 if led >> card & 1 else ~led) for led in _suits(view.trump)]
    return [among(held, 1 << card) & way for way in (ways if leader != view.turn else [ANYWHERE])]


def _printed(suit: Suit) -> int:
    return bits(make_card(suit, rank) for rank in RANKS)


def _bidding(record: Position, upcard: Card) -> Iterator[Condition]:
    """What the house rules ask of a hand that goes under, calls for a redeal or names trump."""
    rules, contract = record.rules, record.contract
    if (seat := record.went_under) is not None:
        dealt, places = bits(record.hands[seat]), dealt_to(record, seat)
        yield [only(_KITTY, _LOW) & among(_KITTY, bits(record.buried)) & among((*places, *_KITTY), dealt)]
        yield at_least(dealt.bit_count() - (HAND_SIZE - SWAP_SIZE), _KITTY, dealt)
    if record.is_redealt:
        places = places_of(left_of(record.dealer, record.passes + 1))
        yield [only(places, _LOW | bits(make_card(suit, ACE) for suit in SUITS))]
        yield at_least(HAND_SIZE - 1, places, _LOW)
    if contract:
        is_dealer, places = contract.maker == record.dealer, dealt_to(record, contract.maker)
        if rules.natural or (rules.natural_pickup and is_dealer and contract.round == 1):
            is_stuck = is_dealer and contract.round == 2 and rules.stick
            no_other_suit = [only(places, _printed(printed_suit(upcard)))] * is_stuck
            yield [*at_least(1, places, _printed(contract.trump) & ~(1 << upcard)), *no_other_suit]


def _supposed(record: Position, upcard: Card) -> Iterator[Condition]:
    """As the engine deals them: neither the discard nor the up-card is counted with other cards."""
    for _, seat, some, least, most in record.told.suppose:
        cards = bits(some - {upcard} or some)
        if some != {upcard} or seat != record.dealer or record.round == 2 or record.discard is not None:
            yield at_least(least, places_of(seat), cards)
            yield at_least(HAND_SIZE - most, places_of(seat), ~cards)


def _parts(record: Position, seat: Seat, upcard: Card) -> Condition:
    """A part that is any one of some cards is given a place. The others are tried in each way of holding them."""
    places, parts, others = _as_told(record, seat), parts_of(record, seat), WHOLE_DECK & ~(1 << upcard)
    plain = [part for part in parts if part.size == 1 and not any(way.barred for way in part.ways)]
    kinds = [bits(card for way in part.ways for card in way.cards) & others for part in plain]
    # The cards not yet played are in no order, so one order of them stands for all.
    played = sum(seat in trick.seats[: len(trick.cards)] for trick in record.tricks)
    orders = {
        (*order[:played], *sorted(order[played:HAND_SIZE]), *order[HAND_SIZE:])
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
