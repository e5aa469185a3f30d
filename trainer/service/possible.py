"""What the seats whose cards are not known could do. It needs no engine, so it works before that is warm.

The rules refuse only what the known cards disprove. A move can also be impossible because no way of dealing the unseen
cards fits it: when one club is left, and all but one of the players have shown that they hold none.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from solver.game.actions import SWAP_SIZE, Action
from solver.game.cards import ACE, DECK, HAND_SIZE, NINES_AND_TENS, UNKNOWN, Card, printed_suit, rank_of, suit_of
from solver.game.errors import IllegalError
from solver.game.position import Phase, Position
from solver.game.seats import SEATS, Seat
from solver.game.told import ANY_CARD, Blank
from solver.notation.clashes import is_possible
from solver.notation.forgotten import able_to_take
from solver.notation.readback import is_partly_told
from solver.notation.slips import Patience


class _Need(NamedTuple):
    """So many of the unseen cards must come from among these."""

    size: int
    cards: frozenset[Card]


def possible_actions(view: Position, candidates: Iterable[Action]) -> list[Action]:
    return [action for action in candidates if can_make(view, action)]


def can_make(view: Position, move: Action | Blank) -> bool:
    with suppress(IllegalError):
        return any(ways_on(view, move))
    return False


def ways_on(view: Position, move: Action | Blank) -> Iterator[Position]:
    """After the move, if some deal allows it. If it ends a trick with a forgotten card, once for each winner."""
    if not isinstance(move, Blank):
        after = view.apply(move)
    elif view.phase is Phase.DISCARD:
        after = replace(view, told=replace(view.told, discard=None if move == ANY_CARD else move)).apply(UNKNOWN)
    else:
        after = view.forget(move)
    if view.phase is not Phase.PLAY:
        return filter(could_be, [after if view.seat is None else after.view(view.seat)])
    number = len(view.tricks) - 1
    if not (trick := after.tricks[number]).is_complete or UNKNOWN not in trick.cards:
        return filter(could_be, [after])
    earlier = (*view.winners, *[None] * (number - len(view.winners)))
    able = able_to_take(after, trick, len(after.plays) - len(trick.cards))
    return filter(could_be, (replace(after, winners=(*earlier, seat)) for seat in able))


@lru_cache(4096)  # each tap replays the whole hand
def could_be(view: Position) -> bool:
    """`fits_a_deal`, for a view of which anything may be told in part."""
    if UNKNOWN not in view.plays and not fits_a_deal(view):
        return False
    is_whole = view.seat is None or view.is_told_in_full(view.seat)
    return (is_whole and not is_partly_told(view)) or is_possible(view, Patience())


def unseen_cards(view: Position) -> frozenset[Card]:
    return frozenset(DECK).difference(*view.hands, view.swapped, view.plays, [view.upcard])


def fits_a_deal(view: Position) -> bool:
    """Whether the cards that `view.seat` has not seen can be shared out so that everything done was legal."""
    unseen = unseen_cards(view)
    caller = view.contract.maker if view.contract else None
    # The caller of a redeal is the one who would have been on turn.
    farmer = view.rewind(len(view.actions) - 1).turn if view.is_redealt else None
    needs, ways = [], [list[_Need]()]
    if view.went_under not in (None, view.seat):
        needs.append(_Need(SWAP_SIZE, unseen & NINES_AND_TENS))
    for seat in SEATS:
        if seat == view.seat:
            continue
        if seat == farmer:
            needs.append(_Need(HAND_SIZE - 1, unseen & NINES_AND_TENS))
            needs.append(_Need(1, frozenset(c for c in unseen if c in NINES_AND_TENS or rank_of(c) == ACE)))
        elif seat == caller:
            ways = list(_callers_hands(view, seat, unseen))
        else:
            needs.append(_rest_of_hand(view, seat, unseen))
    return any(_can_be_met([*needs, *way]) for way in ways)


def _rest_of_hand(view: Position, seat: Seat, unseen: frozenset[Card]) -> _Need:
    """A dealer who picked up may hold the up-card, or may have discarded it."""
    if seat == view.dealer and view.is_picked_up and view.upcard not in view.plays:
        unseen |= {view.upcard}
    cards = frozenset(card for card in unseen if suit_of(card, view.trump) not in view.voids[seat])
    return _Need(HAND_SIZE - len(view.played[seat]), cards)


def _callers_hands(view: Position, seat: Seat, unseen: frozenset[Card]) -> Iterator[list[_Need]]:
    """Each way in which the maker can have had the natural trump that the house rules may ask for."""
    rest, is_dealer = _rest_of_hand(view, seat, unseen), seat == view.dealer
    naturals = frozenset(card for card in DECK if printed_suit(card) == view.trump) - {view.upcard}
    is_bound = view.rules.natural or (view.rules.natural_pickup and is_dealer and view.round == 1)
    if not is_bound or view.played[seat] & naturals:
        yield [rest]
        return
    fewer = rest._replace(size=rest.size - 1)
    if rest.size:
        yield [_Need(1, rest.cards & naturals), fewer]
    if is_dealer and view.is_picked_up:  # it was the discard, so the up-card was kept
        discard = _Need(1, unseen & naturals)
        if view.upcard in view.plays:
            yield [discard, rest]
        elif rest.size:
            yield [discard, _Need(1, rest.cards & {view.upcard}), fewer]
    if is_dealer and view.round == 2 and view.rules.stick:  # stuck, with nothing but the suit turned down
        turned = frozenset(card for card in DECK if printed_suit(card) == printed_suit(view.upcard))
        if view.played[seat] <= turned:
            yield [rest._replace(cards=rest.cards & turned)]


def _can_be_met(needs: list[_Need]) -> bool:
    """Hall's theorem: every group of needs must have enough cards between them."""
    groups = (group for size in range(1, len(needs) + 1) for group in combinations(needs, size))
    return all(
        sum(need.size for need in group) <= len(frozenset[Card]().union(*(need.cards for need in group)))
        for group in groups
    )
