"""What each lesson on reading the table may ask of a position, and for a chance, which answer its clue points to."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from puzzles.readings import MOST_OUT, Ask, TableQuestion
from solver.explain import Scene
from solver.game.actions import Bid, is_card
from solver.game.cards import ACE, JACK, SUITS, Card, Suit, make_card, next_suit, rank_of
from solver.game.position import Position
from solver.game.seats import Seat, left_of, partner_of

FRESH = 2  # after this trick, the play says more than the bidding did


class Probe(NamedTuple):
    question: TableQuestion
    expected: int | None = None  # the option that the clue points to
    contrast: str = ""  # the lesson's figure to which its two chances add


def _others(at: Scene, *but: Seat | None) -> list[Seat]:
    return [seat for seat in (at.left, at.partner, at.right) if seat not in but]


def _compare(
    at: Scene, ask: Ask, seats: list[Seat], cards: list[Card], clue: int, contrast: str = ""
) -> Iterator[Probe]:
    """The first seat and the first card are the likelier. Nothing is asked of South, or of a card seen."""
    is_open = ask is Ask.LACKS or all(card in at.unseen.cards and card != at.upcard for card in cards)
    if is_open and at.seat not in seats:
        in_order = tuple(seat for seat in _others(at) if seat in seats)
        question = TableQuestion(at.position, ask, in_order, tuple(sorted(cards)), clue=clue)
        yield Probe(question, question.pairs.index((seats[0], cards[0])), contrast)


def _who(at: Scene, seat: Seat, card: Card, clue: int) -> Iterator[Probe]:
    return _compare(at, Ask.HOLDS, [seat, *_others(at, seat)], [card], clue)


def _trumps(at: Scene, seat: Seat, least: int, has_them: bool, clue: int, contrast: str = "") -> Iterator[Probe]:
    if seat != at.seat and 0 < least <= len(at.unseen.trumps):
        yield Probe(TableQuestion(at.position, Ask.TRUMPS_HELD, (seat,), (), least, clue), int(has_them), contrast)


def _trumps_played(at: Scene, seat: Seat) -> int:
    return sum(at.suit_of(card) == at.trump for card in at.position.played[seat])


def _bowers(at: Scene) -> list[Card]:
    return list(at.position.rules.deck.trumps(at.trump)[:2])


def _green_jacks(at: Scene) -> list[Card]:
    return [make_card(suit, JACK) for suit in SUITS if suit not in (at.turned, next_suit(at.turned))]


def _unled(at: Scene) -> list[Suit]:
    led = {at.suit_of(trick.cards[0]) for trick in at.position.tricks if trick.cards}
    return [suit for suit in SUITS if suit not in (at.trump, *led) and at.unseen.suit(suit)]


def _plays(at: Scene) -> Iterator[tuple[int, Position, Card]]:
    """Each card of the others in the tricks that are over, with its place and the position before it."""
    over = len(at.position.actions) - len(at.table)
    for place, (before, card) in enumerate(at.position.history()[:over]):
        if before.phase == "play" and before.turn != at.seat and is_card(card):
            yield place, before, card


def count_trumps(at: Scene) -> Iterator[Probe]:
    if at.trick > 2 and len(at.unseen.trumps) <= MOST_OUT:
        yield Probe(TableQuestion(at.position, Ask.TRUMPS_OUT))


def boss_cards(at: Scene) -> Iterator[Probe]:
    if at.trick <= 2:
        return
    gone = at.position.plays[: len(at.position.plays) - len(at.table)]
    for card, *_ in filter(None, map(at.hand.suit, SUITS)):
        suit = at.position.rules.deck.suit_cards(at.suit_of(card), at.trump)
        if {*suit[: suit.index(card)]} & {*gone} and len(at.outranking(card)) < 2:  # so it turns on a hidden trick
            yield Probe(TableQuestion(at.position, Ask.BOSS, (), (card,)))
    if at.unseen.trumps and _bowers(at)[0] in gone:
        yield Probe(TableQuestion(at.position, Ask.TOP_TRUMP))


def remember_voids(at: Scene) -> Iterator[Probe]:
    for trick in at.position.tricks[:-1] if at.trick > 2 else ():
        question = TableQuestion(at.position, Ask.SHOWN_VOID, tuple(_others(at)), trick.cards[:1])
        if len(question.shown_void) < 2 and at.suit_of(trick.cards[0]) != at.led:
            yield Probe(question)


def read_a_pass(at: Scene) -> Iterator[Probe]:
    if at.trick > FRESH or at.maker is None or rank_of(at.upcard) == JACK:
        return
    if not at.position.is_picked_up:
        jack = make_card(at.turned, JACK)
        for green in _green_jacks(at):
            yield from _compare(at, Ask.HOLDS, [at.dealer], [green, jack], 3, "dealer")
        yield from _compare(at, Ask.HOLDS, [partner_of(at.dealer), at.dealer], [jack], 3)
    start = 0 if at.position.is_picked_up else 4
    for place, (before, bid) in list(enumerate(at.position.history()))[start : len(at.position.bids)]:
        if bid is Bid.PASS:
            yield from _compare(at, Ask.HOLDS, [at.maker, before.turn], _bowers(at)[:1], place, "maker")
            yield from _who(at, at.maker, _bowers(at)[1], place) if before.turn != at.seat else ()


def read_an_assist(at: Scene) -> Iterator[Probe]:
    maker = partner_of(at.dealer)
    if at.trick > FRESH or at.maker != maker or not at.position.is_picked_up:
        return
    yield from _compare(at, Ask.HOLDS, [maker, at.dealer], _bowers(at)[:1], 1, "right")
    yield from _trumps(at, maker, 2 - _trumps_played(at, maker), True, 1, "trumps")
    yield from _trumps(at, left_of(at.dealer), 2, False, 1) if maker != at.seat else ()
    for bower in _bowers(at):
        yield from _who(at, maker, bower, 1)


def turned_down_bower(at: Scene) -> Iterator[Probe]:
    if at.trick > FRESH or at.position.is_picked_up or rank_of(at.upcard) != JACK or at.dealer == at.seat:
        return
    other = make_card(next_suit(at.turned), JACK)
    for green in _green_jacks(at):
        yield from _compare(at, Ask.HOLDS, [at.dealer], [green, other], 3, "dealer")
    for seat in _others(at, at.dealer):
        yield from _compare(at, Ask.HOLDS, [seat, at.dealer], [other], 3)
        yield from _who(at, seat, other, 3)


def read_a_discard(at: Scene) -> Iterator[Probe]:
    if at.position.is_picked_up and at.trick == 1 and not at.position.played[at.dealer]:
        for suit, seat in ((suit, seat) for suit in _unled(at) for seat in _others(at, at.dealer)):
            cards = [make_card(suit, ACE)]
            yield from _compare(at, Ask.LACKS, [at.dealer, seat], cards, len(at.position.bids), "dealer")
    for place, before, card in _plays(at) if at.trick <= 3 else ():
        trick, seat = before.tricks[-1], before.turn
        suits = [at.suit_of(each) for each in trick.cards]
        if not suits or at.suit_of(card) in (suits[0], at.trump) or at.trump in suits:
            continue
        if trick.winner != partner_of(seat):
            yield from _trumps(at, seat, 1, False, place, "no trump") if len(suits) > 1 else ()
        elif at.suit_of(card) in _unled(at):
            for suit in {*_unled(at)} - {at.suit_of(card)}:
                cards = [make_card(each, ACE) for each in (at.suit_of(card), suit)]
                yield from _compare(at, Ask.LACKS, [seat], cards, place)


def read_a_lead(at: Scene) -> Iterator[Probe]:
    if at.trick != FRESH or at.maker is None or (seat := left_of(at.dealer)) == at.seat:
        return
    card, place = at.position.plays[0], len(at.position.actions) - len(at.position.plays)
    if at.suit_of(card) == at.trump:
        yield from _trumps(at, seat, 1, True, place) if seat == at.maker else ()
    elif seat == partner_of(at.maker):
        yield from _compare(at, Ask.HOLDS, [at.maker, seat], _bowers(at)[:1], place, "partner")
        yield from _who(at, at.maker, _bowers(at)[1], place)
    elif seat != at.maker and rank_of(card) != ACE:
        for suit, other in ((suit, other) for suit in _unled(at) for other in _others(at, seat)):
            yield from _compare(at, Ask.HOLDS, [other, seat], [make_card(suit, ACE)], place, "ace")


PROBES: dict[str, Callable[[Scene], Iterator[Probe]]] = {
    probe.__name__.replace("_", "-"): probe
    for probe in (
        *(count_trumps, boss_cards, remember_voids),
        *(read_a_pass, read_an_assist, turned_down_bower, read_a_discard, read_a_lead),
    )
}
CONTRASTS = {
    "read-a-pass": ("dealer", "maker"),
    "read-an-assist": ("right", "trumps"),
    "turned-down-bower": ("dealer",),
    "read-a-discard": ("dealer", "no trump"),
    "read-a-lead": ("ace", "partner"),
}
