"""How many of the deals that fit a view a statement is true of. It is exact, and takes no hint from any choice."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from solver.analysis.deals import possible_deals
from solver.analysis.reading.sight import Sight, hand_size
from solver.analysis.view import View
from solver.game.cards import CARDS, HAND_SIZE, JOKER, NO_TRUMP, UNKNOWN, Card, suit_of
from solver.game.errors import InputError
from solver.game.lazy import cached_property
from solver.game.partial.holdings import bits, cards_in
from solver.game.position import Position
from solver.game.seats import SEATS, Seat, partner_of
from solver.kernels.layout import DISCARD_PILE, KITTY
from solver.notation.words.statements import BURIED, DISCARDED, Claim, Statement

MOST_STATES = 150_000


class _Need(NamedTuple):
    """That some holders get from `least` to `most` of some cards that are yet to be dealt. Both sets are bits."""

    holders: int
    cards: int
    least: int
    most: int


_Formula: TypeAlias = frozenset[frozenset[_Need]]  # true if all the needs of any one are met
_ALWAYS: _Formula = frozenset([frozenset()])


def _simplest(ways: Iterable[Iterable[_Need]]) -> _Formula:
    """Without the needs that are sure to be met, or the ways that have one which cannot be."""
    kept = set()
    for way in ways:
        needs = []
        for holders, cards, least, most in way:
            size = cards.bit_count()
            least, most = max(least, 0), min(most, size)
            if least > most:
                break
            if least or most < size:
                needs.append(_Need(holders, cards, least, most))
        else:
            kept.add(frozenset(needs))
    return _ALWAYS if frozenset() in kept else frozenset(kept)


@lru_cache(1 << 14)
def _after(formula: _Formula, card: Card, holder: int) -> _Formula:
    def dealt(need: _Need) -> _Need:
        gets = need.holders >> holder & need.cards >> card & 1
        return _Need(need.holders, need.cards & ~(1 << card), need.least - gets, need.most - gets)

    return _simplest(map(dealt, way) for way in formula)


def _takers(holders: int, room: tuple[int, ...]) -> list[tuple[int, tuple[int, ...]]]:
    """Each holder that can take a card, with the room that is then left."""
    return [(at, (*room[:at], left - 1, *room[at + 1 :])) for at, left in enumerate(room) if left and holders >> at & 1]


@lru_cache(1 << 16)
def _ways(holders: tuple[int, ...], room: tuple[int, ...]) -> int:
    """To deal cards that have these possible holders."""
    return sum(_ways(holders[1:], left) for _, left in _takers(holders[0], room)) if holders else 1


class Count:
    """Holders are the four seats, the dealer's discard and the kitty. Hands are as after any exchange."""

    def __init__(self, seen: Position, holders: dict[Card, int], room: list[int], given: _Formula = _ALWAYS) -> None:
        """`holders` has the unseen cards, and `room` all but the kitty's, which takes the rest."""
        self._seen, self._holders, self._given = seen, holders, given
        self._room = (*room, len(holders) - sum(room))

    @classmethod
    def from_view(cls, view: View) -> "Count":
        """Raises IllegalError if no deal fits the cards seen."""
        seen, record = view.position, possible_deals(view, as_held=True).unseen[0]
        places = [*map(view.place, SEATS), DISCARD_PILE, KITTY]
        cards = {view.bit(card): card for card in seen.rules.deck}
        unseen = zip(record["cards"].tolist(), record["holders"][: record["count"]].tolist(), strict=False)
        holders = {cards[bit]: sum((may >> place & 1) << at for at, place in enumerate(places)) for bit, may in unseen}
        holders = {card: may for card, may in holders.items() if card not in seen.plays}
        room = [hand_size(seen, seat) - len(seen.held(seat).difference(holders)) for seat in SEATS]
        room[view.seat] = 0
        count = cls(seen, holders, [*room, int(seen.discard is not None and seen.discard not in CARDS)])
        supposed = [
            count._need(Claim("", frozenset([seat]), kind - {seen.upcard}, least, most, is_past=True))
            for _, seat, kind, least, most in seen.told.suppose
            if kind != {seen.upcard}
        ]
        count._given = _simplest([*supposed, *way] for way in count._natural_call())
        return count

    @classmethod
    def loosely(cls, sight: Sight) -> "Count":
        """For a hand told in part: what it rules out of the other hands is impossible, but it may miss some."""
        seen, others = sight.position, [seat for seat in SEATS if seat != sight.seat]

        def holders(card: Card) -> int:
            seats = others
            if card in sight.handed_on:
                is_passable = seen.passed and (card != seen.upcard or seen.dealer in seen.passers)
                seats = [*seen.passers] if is_passable else [seen.dealer]
            return 1 << KITTY | sum(1 << seat for seat in seats if suit_of(card, seen.trump) not in seen.voids[seat])

        room = [sight.size(seat) * (seat in others) for seat in SEATS]
        return cls(seen, {card: holders(card) for card in seen.rules.deck if card not in sight.placed}, [*room, 0])

    def _natural_call(self) -> list[list[_Need]]:
        """The house rules that ask for a natural trump make it certain that the caller was dealt one."""
        seen, contract, rules = self._seen, self._seen.contract, self._seen.rules
        if contract is None or contract.caller == seen.seat or contract.trump == NO_TRUMP or seen.must_take_joker:
            return [[]]
        caller, is_dealer = contract.caller, contract.caller == seen.dealer
        if not (rules.natural or (rules.natural_pickup and is_dealer and contract.round == 1)):
            return [[]]

        def had(seats: list[Seat], cards: Iterable[Card], least: int) -> _Need:
            holders = frozenset([*seats, *[DISCARDED] * is_dealer])
            return self._need(Claim("", holders, frozenset(cards), least, len(CARDS), is_past=True, is_dealt=True))

        def dealt(cards: set[Card], least: int) -> list[list[_Need]]:
            ways = [[had([caller], cards := cards - {seen.upcard}, least)]]
            if UNKNOWN in seen.passed:  # one of them may have been passed, unless the up-card was
                kept = [had([caller], [seen.upcard], 1)] * (is_dealer and seen.is_picked_up)
                ways.append([had([caller], cards, least - 1), had([caller, partner_of(caller)], cards, least), *kept])
            return ways

        is_stuck = is_dealer and rules.stick and contract.round == 2  # with no suit to name, any will do
        natural, turned = (set(rules.deck.suit_cards(suit, None)) for suit in (contract.trump, seen.turned))
        return dealt(natural, 1) + dealt(turned | {JOKER}, HAND_SIZE) * is_stuck

    def _need(self, claim: Claim) -> _Need:
        seen, unseen = self._seen, claim.cards.intersection(self._holders)
        known = len((claim.cards - unseen) & _known_places(seen, claim))
        piles = {BURIED: 1 << DISCARD_PILE | 1 << KITTY, DISCARDED: 1 << DISCARD_PILE}
        holders = sum(piles.get(each, 1 << each) for each in claim.holders)
        return _Need(holders, bits(unseen), claim.least - known, claim.most - known)

    @cached_property
    def total(self) -> int:
        return self._count(self._given)

    def of(self, statement: Statement) -> int:
        ways = product(self._given, statement.ways)
        return self._count(_simplest([*given, *map(self._need, way)] for given, way in ways))

    def _count(self, whole: _Formula) -> int:
        # Dealing one need's cards together settles it soon, which keeps the formulas few.
        needs = sorted({need.cards for way in whole for need in way}, key=lambda cards: (cards.bit_count(), cards))
        order = [*dict.fromkeys(card for cards in needs for card in cards_in(cards))]
        order += [card for card in self._holders if card not in order]
        states, total = {(whole, self._room): 1}, 0
        for index in range(len(order) + 1):
            rest = tuple(sorted(self._holders[card] for card in order[index:]))
            before, states = states, {}
            for (formula, room), ways in before.items():
                if formula == _ALWAYS:
                    total += ways * _ways(rest, room)
                elif formula:
                    for holder, left in _takers(self._holders[order[index]], room):
                        state = _after(formula, order[index], holder), left
                        states[state] = states.get(state, 0) + ways
            if len(states) > MOST_STATES:
                raise InputError("That statement has too many parts to count.", "Ask about fewer kinds of card.")
            if not states:
                break
        return total


def _moved(seen: Position) -> set[Card]:
    """The cards that were seen to change hands, and were not passed back."""
    return {card for card in seen.passed if seen.passed.count(card) == 1}


def face_up(seen: Position) -> list[Card]:
    """The up-card, for as long as it is neither in a hand nor buried."""
    return [seen.upcard] * (seen.round == 1 and (seen.contract is None or seen.is_answering))


def _known_places(seen: Position, claim: Claim) -> frozenset[Card]:
    """The cards that count towards a claim, if they are not among the unseen."""
    cards: set[Card] = set()
    for holder in claim.holders:
        if holder == DISCARDED:
            cards |= {seen.discard} if seen.discard is not None else set()
        elif holder != BURIED:
            had = seen.held(holder) | (seen.played[holder] if claim.is_past else frozenset())
            cards |= had ^ _moved(seen) if claim.is_dealt and holder in seen.passers else had
        else:
            cards |= set(seen.rules.deck).difference(seen.plays, *map(seen.held, SEATS), face_up(seen))
    return frozenset(cards)
