"""Why an action is against the rules, in a player's words. Only known cards can prove a fault."""

from typing import TYPE_CHECKING

from solver.game.actions import Action, Bid
from solver.game.cards import (
    DECK,
    HAND_SIZE,
    SUIT_NAMES,
    Card,
    card_label,
    left_bower,
    printed_suit,
    sort_cards,
    suit_of,
)
from solver.game.errors import IllegalError
from solver.game.seats import SEAT_NAMES, SEATS, Seat

if TYPE_CHECKING:
    from solver.game.position import Position


class RenegeError(IllegalError):
    """`seat` played `played` to trick number `trick` (from 1) while holding `held`, a card of the suit led."""

    def __init__(self, position: "Position", seat: Seat, trick: int, played: Card, held: Card) -> None:
        self.seat, self.trick, self.played, self.held = seat, trick, played, held
        lead, trump = position.tricks[trick - 1].cards[0], position.trump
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


def check(position: "Position", action: Action) -> None:
    """Raise IllegalError unless the seat on turn may take `action`."""
    if isinstance(action, Bid):
        _check_bid(position, action)
    elif position.phase == "bid":
        raise IllegalError("A card is laid down before trump has been named.", "Finish the bids with a call first.")
    elif position.phase == "over":
        raise IllegalError("A card is laid down after the hand has ended.", "Remove it, or check the bids.")
    elif position.phase == "discard":
        if action in DECK:  # otherwise it was not seen
            _check_holds(position, action, "discard")
    elif action not in DECK:
        raise IllegalError("A card that was played is missing.", "Give every card up to the last one played.")
    else:
        _check_holds(position, action, "play")
        _check_follows(position, action)


def _check_bid(position: "Position", bid: Bid) -> None:
    if position.phase != "bid":
        why = "trump was named" if position.contract else "eight passes threw the hand in"
        raise IllegalError(f"The bid '{bid.value}' comes after {why}.", "Remove the bids after that point.")
    if bid in position.legal_actions():
        return
    name, turned = SEAT_NAMES[position.turn], SUIT_NAMES[printed_suit(position.upcard)]
    if bid is Bid.PASS:
        raise IllegalError(
            "The dealer may not pass in round two (stick the dealer).",
            "Name a suit, or add the rule 'no-stick' if your table throws the hand in.",
        )
    if position.round == 2:
        raise IllegalError(
            f"{name} cannot make {turned} trump in round two: that suit was turned down.",
            "Name another suit, or check the number of passes.",
        )
    if bid is Bid.ORDER:
        raise IllegalError(
            "Under the rule 'canadian', the dealer's partner who orders must go alone.",
            "Write 'order alone', or remove the rule.",
        )
    raise IllegalError(
        f"{name} cannot call '{bid.value}' in round one, when only the up-card's suit ({turned}) can be ordered.",
        "Write 'order', or put four passes first.",
    )


def _check_holds(position: "Position", card: Card, verb: str) -> None:
    seat = position.turn
    name, label = SEAT_NAMES[seat], card_label(card)
    takes_upcard = seat == position.dealer and position.is_picked_up
    order_hint = "Check the card, and the order of play: the winner of a trick leads to the next."
    fix = order_hint if verb == "play" else "The discard is one of the dealer's five cards, or the up-card."
    if card in position.plays:
        raise IllegalError(f"{label} is played twice.", "Check the cards played.")
    if card == position.discard:
        raise IllegalError(f"{label} was discarded, so it cannot be played.", "Check the discard and the play.")
    if card == position.upcard:
        if not takes_upcard:
            where = "which the dealer took" if position.is_picked_up else "which nobody picked up"
            raise IllegalError(f"It is {name}'s turn, but {label} is the up-card, {where}.", fix)
        return
    for other in SEATS:
        if other != seat and card in position.hands[other]:
            raise IllegalError(f"It is {name}'s turn to {verb}, but {label} is in {SEAT_NAMES[other]}'s hand.", fix)
    dealt = position.hands[seat] | position.played[seat] | {card}
    if takes_upcard and position.discard is not None and position.discard in DECK:
        dealt |= {position.discard}
    if len(dealt - {position.upcard}) > HAND_SIZE:
        raise IllegalError(f"It is {name}'s turn to {verb}, but {name} does not hold {label}.", fix)


def _check_follows(position: "Position", card: Card) -> None:
    seat, trump = position.turn, position.trump
    held = position.held(seat) | {card}
    # Each known card that should have followed suit, with the first trick on which it did not.
    withheld: dict[Card, tuple[int, Card]] = {}
    for number, trick in enumerate(position.tricks, 1):
        cards = trick.cards if trick.is_complete else (*trick.cards, card)
        own, led = cards[trick.seats.index(seat)], suit_of(cards[0], trump)
        if suit_of(own, trump) != led:
            for other in sort_cards(held, trump):
                if suit_of(other, trump) == led:
                    withheld.setdefault(other, (number, own))
    # An unseen discard excuses one card, though not the one now being played.
    discard_unseen = seat == position.dealer and position.discard is not None and position.discard not in DECK
    if card in withheld or len(withheld) > discard_unseen:
        proof = card if card in withheld else next(iter(withheld))
        raise RenegeError(position, seat, *withheld[proof], proof)
