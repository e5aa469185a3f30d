"""A farmer's redeal. EGN has no call for one: the bids stop in round one, and the same dealer deals again."""

from dataclasses import replace

from solver.game.actions import SWAP_SIZE, Bid
from solver.game.cards import HAND_SIZE, NINES_AND_TENS, card_label, sort_cards
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_NAMES, SEATS, Seat
from solver.notation.record import Hand


def with_redeal(hand: Hand, following: Hand) -> Hand:
    """The caller is the first to come who may hold three nines and tens, which is all that EGN asks."""
    position = hand.position
    if not (position and following.position and following.position.dealer == position.dealer):
        return hand
    on_turn = position.turn if position.phase is Phase.BID else None
    rules = position.rules
    is_allowed = (rules.farmer or rules.no_ace_no_face) and not position.must_take_joker
    while is_allowed and position.phase is Phase.BID and position.contract is None and position.round == 1:
        seat = position.turn
        has_three = seat != position.went_under and len(position.hands[seat] - NINES_AND_TENS) <= HAND_SIZE - SWAP_SIZE
        if (rules.farmer and has_three) or Bid.REDEAL in position.legal_actions():
            if seat != on_turn:
                hand = hand.noted(f"The redeal is taken as {SEAT_NAMES[seat]}'s, after passes that are not graded.")
            return _redealt(hand, position)
        position = _unseen(position, seat).advance(Bid.PASS)
    return hand


def _redealt(hand: Hand, position: Position) -> Hand:
    """A hand that the rule 'farmer' would not allow is left out, since no verdict or hand file could hold it."""
    if Bid.REDEAL not in position.legal_actions():
        seat = position.turn
        cards = " ".join(map(card_label, sort_cards(position.hands[seat], None)))
        hand = hand.noted(
            f"{SEAT_NAMES[seat]} called a redeal holding {cards}. EGN allows that with any three nines and tens."
            " The rule 'farmer' here asks for more, so those cards are left out."
        )
        position = _unseen(position, seat)
    return replace(hand, position=position.advance(Bid.REDEAL))


def _unseen(position: Position, seat: Seat) -> Position:
    hands = tuple(frozenset() if other == seat else position.hands[other] for other in SEATS)
    parts = tuple(() if other == seat else position.told.hands[other] for other in SEATS)
    return replace(position, hands=hands, told=replace(position.told, hands=parts))
