"""Why an action is against the rules, in a player's words. Only known cards can prove a fault."""

from solver.game.actions import SWAP_SIZE, Action, Bid, Under
from solver.game.bidding import check_bid
from solver.game.cards import (
    DECK,
    HAND_SIZE,
    NINES_AND_TENS,
    SUIT_NAMES,
    UNKNOWN,
    Card,
    card_label,
    left_bower,
    printed_suit,
    suit_cards,
    suit_of,
)
from solver.game.errors import IllegalError
from solver.game.seats import SEAT_NAMES, SEATS, Seat
from solver.game.state import Phase, State


class RenegeError(IllegalError):
    """`seat` played `played` to trick number `trick` (from 1) while holding `held`, a card of the suit led."""

    def __init__(self, state: State, seat: Seat, trick: int, played: Card, held: Card) -> None:
        self.seat, self.trick, self.played, self.held = seat, trick, played, held
        lead, trump = state.tricks[trick - 1].cards[0], state.trump
        cause = (
            f"{SEAT_NAMES[seat]} must follow suit in trick {trick}: {SUIT_NAMES[suit_of(lead, trump)]} were led, "
            f"and {SEAT_NAMES[seat]} played {card_label(played)} while holding {card_label(held)}."
        )
        if trump is not None and (left := left_bower(trump)) in (lead, played, held):
            cause += (
                f" With {SUIT_NAMES[trump]} as trump, {card_label(left)} is the left bower:"
                f" it counts as a trump, and no longer as one of the {SUIT_NAMES[printed_suit(left)]}."
            )
        super().__init__(cause, "Check the cards and the order in which they were played.")


def check(state: State, action: Action) -> None:
    """Raise IllegalError unless the seat on turn may take `action`."""
    phase = state.phase
    if isinstance(action, (Bid, Under)):
        check_bid(state, action)
    elif phase is Phase.PLAY:
        if action not in DECK:
            raise IllegalError("A card that was played is missing.", "Give every card up to the last one played.")
        seat = state.turn
        _check_holds(state, seat, action, "play")
        _check_follows(state, seat, action)
    elif phase is Phase.DISCARD:
        if action in DECK:  # otherwise it was not seen
            _check_holds(state, state.dealer, action, "discard")
    elif phase is Phase.OVER:
        raise IllegalError("A card is laid down after the hand has ended.", "Remove it, or check the bids.")
    elif state.is_answering_loner:
        raise IllegalError(
            "A card is laid down before the defenders have answered the loner.", "Say 'defend alone' or 'pass' first."
        )
    else:
        raise IllegalError("A card is laid down before trump has been named.", "Finish the bids with a call first.")


def _check_holds(state: State, seat: Seat, card: Card, verb: str) -> None:
    if card in state.hand(seat) and card not in state.plays and card != state.discard:
        return
    name, label = SEAT_NAMES[seat], card_label(card)
    takes_upcard = seat == state.dealer and state.is_picked_up
    order_hint = "Check the card, and the order of play: the winner of a trick leads to the next."
    fix = order_hint if verb == "play" else "The discard is one of the dealer's five cards, or the up-card."
    if card in state.plays:
        raise IllegalError(f"{label} is played twice.", "Check the cards played.")
    if card == state.discard:
        raise IllegalError(f"{label} was discarded, so it cannot be played.", "Check the discard and the play.")
    if card in state.buried:
        raise IllegalError(f"{label} was given up in going under, so nobody holds it.", "Check the swap and the play.")
    if card in state.told.dead and verb == "play":
        raise IllegalError(f"{label} is played, but is said to be dead.", "Check the play and the dead cards.")
    if card == state.upcard:
        if not takes_upcard:
            where = "which the dealer took" if state.is_picked_up else "which nobody picked up"
            raise IllegalError(f"It is {name}'s turn, but {label} is the up-card, {where}.", fix)
        return
    for other in SEATS:
        if other != seat and (card in state.hands[other] or card in state.hand(other)):
            raise IllegalError(f"It is {name}'s turn to {verb}, but {label} is in {SEAT_NAMES[other]}'s hand.", fix)
    five = state.hand(seat) | state.played[seat] | {card}
    if takes_upcard and state.discard is not None and state.discard in DECK:
        five |= {state.discard}
    five -= {state.upcard}
    may_be_upcard = takes_upcard and state.upcard not in DECK and printed_suit(state.upcard) in map(printed_suit, five)
    if len(five) > HAND_SIZE + may_be_upcard or (seat == state.went_under and not could_swap(state.hands[seat], five)):
        raise IllegalError(f"It is {name}'s turn to {verb}, but {name} does not hold {label}.", fix)


def could_swap(dealt: frozenset[Card], after: frozenset[Card]) -> bool:
    """Whether going under can turn the one hand into the other, as far as either is known."""
    staying = (dealt & after) | (dealt - NINES_AND_TENS)
    if len(staying) > HAND_SIZE - SWAP_SIZE or len(after | staying) > HAND_SIZE:
        return False
    return len(dealt | after) <= HAND_SIZE + SWAP_SIZE


def _check_follows(state: State, seat: Seat, card: Card) -> None:
    if state.has_forgotten(seat):  # any card that seems withheld may have been that one
        return
    trump, held = state.trump, None
    # Each known card that should have followed suit, with the first trick on which it did not.
    withheld: dict[Card, tuple[int, Card]] = {}
    for number, trick in enumerate(state.tricks, 1):
        cards = (*trick.cards, card)
        own, led = cards[trick.seats.index(seat)], suit_of(cards[0], trump)
        if cards[0] != UNKNOWN and suit_of(own, trump) != led:
            held = held or state.held(seat) | {card}
            for other in suit_cards(led, trump):
                if other in held:
                    withheld.setdefault(other, (number, own))
    # An unseen discard excuses one card, though not the one now being played.
    discard_unseen = seat == state.dealer and state.discard is not None and state.discard not in DECK
    if card in withheld or len(withheld) > discard_unseen:
        proof = card if card in withheld else next(iter(withheld))
        raise RenegeError(state, seat, *withheld[proof], proof)
