"""One hand as a deal of EGN."""

from collections.abc import Sequence
from typing import Any

from solver.game.actions import SWAP_SIZE, Bid
from solver.game.cards import CARDS, HAND_SIZE, JOKER, SUIT_LETTERS, Card, card_code, sort_cards
from solver.game.partial.holdings import parts_of
from solver.game.position import UNKNOWN, Position
from solver.game.seats import SEATS, Seat, partner_of, seat_number
from solver.game.told import ANY_CARD, Blank
from solver.notation.words import kinds

BIDDING, PLAY = "EUCHRE_BIDDING", "TRICK_PLAY"

_NAMED = SUIT_LETTERS.lower() + "n"  # as calls

Json = dict[str, Any]


def code(card: Card) -> str:
    return card_code(card).capitalize()


def _loose_code(cards: frozenset[Card]) -> str:
    """With X for a rank, and x for a suit, in which the cards differ."""
    if cards == ANY_CARD.cards:
        return "Xx"
    if JOKER in cards:
        return "Xx"
    ranks, suits = ({code(card)[place] for card in cards} for place in range(2))
    return (ranks.pop() if len(ranks) == 1 else "X") + (suits.pop() if len(suits) == 1 else "x")


def _codes(cards: frozenset[Card]) -> list[str]:
    return [*map(code, sort_cards(cards, None))]


def calls_of(position: Position) -> list[Bid]:
    """The passes and the call: EGN keeps swaps and lone defenders apart from them.

    It cannot skip a seat, so passes lead up to a dealer who takes the joker, or to a partner who takes over.
    """
    if (contract := position.contract) and (contract.is_taken_over or position.must_take_joker):
        passes = len(SEATS) * (contract.round - 1) + seat_number(contract.maker, position.dealer) - 1
        is_named = contract.round == 2 or position.must_take_joker
        return [*[Bid.PASS] * passes, Bid.from_call(contract.trump if is_named else None, contract.alone)]
    bids = position.bids[: len(position.bids) - len(position.answers)]
    return [bid for bid in bids if isinstance(bid, Bid) and bid is not Bid.REDEAL]


def _exchanges(position: Position, seat: Seat) -> list[Json]:
    """Cards from the kitty have no sender. Those given up must have a receiver, so the seat stands as both."""
    taken = position.swapped - position.hands[seat] if len(position.hands[seat]) == HAND_SIZE else frozenset()
    exchanges: list[Json] = [{"receiver": seat, "cards": [*_codes(taken), *["Xx"] * (SWAP_SIZE - len(taken))]}]
    return exchanges + [{"sender": seat, "receiver": seat, "cards": _codes(position.buried)}] * bool(position.buried)


def _passes(position: Position) -> list[Json]:
    """Once the play has begun, a card that was not seen needs no entry."""
    return [
        {"sender": seat, "receiver": partner_of(seat), "cards": ["Xx" if card == UNKNOWN else code(card)]}
        for seat, card in zip(position.passers, position.passed, strict=False)
        if card != UNKNOWN or not position.plays
    ]


def _listed(position: Position, seat: Seat) -> list[str]:
    loose = (_loose_code(kinds.cards_of(part)) for part in parts_of(position, seat) for _ in range(part.size))
    return [*_codes(max(position.hands[seat], position.hand(seat), key=len)), *loose]


def from_position(position: Position, rest: Sequence[Blank] = ()) -> Json:
    """`rest` is the play that the record has beyond the position."""
    turned = code(position.upcard) if position.upcard in CARDS else f"X{SUIT_LETTERS[position.turned].lower()}"
    state: Json = {"dealer": position.dealer, "upCard": turned}
    if any(hands := [_listed(position, seat) for seat in SEATS]):
        state["playerCards"] = hands
    calls = [
        "Pass" if bid is Bid.PASS else "Order" if bid.suit is None else _NAMED[bid.suit] for bid in calls_of(position)
    ]
    phases: list[Json] = [{"phaseNumber": 0, "type": BIDDING, "calls": calls}]
    phases[0]["isAlone"] = bool(position.contract and position.contract.alone)
    if position.contract and position.answers and not position.is_answering:
        phases[0]["aloneDefender"] = -1 if position.contract.lone_defender is None else position.contract.lone_defender
    swaps = [] if position.went_under is None else _exchanges(position, position.went_under)
    if exchanges := swaps + _passes(position):
        phases[0]["cardExchanges"] = exchanges
    if position.discard not in (None, UNKNOWN):
        phases[0]["discard"] = code(position.discard)
    elif position.discard == UNKNOWN and (position.told.discard or not position.plays):
        phases[0]["discard"] = _loose_code((position.told.discard or ANY_CARD).cards)
    cards = [
        _loose_code(position.told.play(index).cards) if card == UNKNOWN else code(card)
        for index, card in enumerate(position.plays)
    ]
    if cards := cards + [_loose_code(blank.cards) for blank in rest]:
        size = len(position.tricks[0].seats)
        tricks = [cards[at : at + size] for at in range(0, len(cards), size)]
        phases.append({"phaseNumber": 1, "type": PLAY, "tricks": tricks})
    return {"initialState": state, "phases": phases}
