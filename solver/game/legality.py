"""Why an action is against the rules, in a player's words. Only known cards can prove a fault."""

from solver.game.actions import SWAP_SIZE, Action, Bid, Under
from solver.game.bidding import check_bid, legal_bids
from solver.game.cards import (
    CARDS,
    DECK_SIZES,
    HAND_SIZE,
    JOKER,
    NINES_AND_TENS,
    SUIT_NAMES,
    UNKNOWN,
    Card,
    bowers,
    card_label,
    printed_suit,
    suit_of,
)
from solver.game.errors import IllegalError
from solver.game.seats import SEAT_NAMES, SEATS, Seat, partner_of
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
        if JOKER in (lead, played, held):
            cause += " The joker counts as a trump."
        elif trump is not None and bowers(trump) and (left := bowers(trump)[1]) in (lead, played, held):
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
        if action not in CARDS:
            raise IllegalError("A card that was played is missing.", "Give every card up to the last one played.")
        seat = state.turn
        _check_holds(state, seat, action, "play")
        _check_follows(state, seat, action)
    elif phase in (Phase.DISCARD, Phase.EXCHANGE):
        if action in CARDS:  # otherwise it was not seen
            _check_holds(state, state.turn, action, "discard" if phase is Phase.DISCARD else "pass")
    elif phase is Phase.OVER:
        raise IllegalError("A card is laid down after the hand has ended.", "Remove it, or check the bids.")
    elif state.contract:
        answer = legal_bids(state)[1]
        who = "partner has answered the" if answer is Bid.TAKE_OVER else "defenders have answered the"
        raise IllegalError(
            f"A card is laid down before the {who} {'loner' if state.contract.alone else 'call'}.",
            f"Say '{answer.value}' or 'pass' first.",
        )
    else:
        raise IllegalError("A card is laid down before trump has been named.", "Finish the bids with a call first.")


def _check_holds(state: State, seat: Seat, card: Card, verb: str) -> None:
    if card in state.held(seat):
        return
    name, label = SEAT_NAMES[seat], card_label(card)
    takes_upcard = seat == state.dealer and state.is_picked_up
    # After an unseen card from partner, one of the seat's cards may have been theirs.
    spare = state.unseen_passes(seat)[1]
    is_gift_open = spare and not state.played[seat] & _own_cards(state, partner_of(seat))
    order_hint = "Check the card, and the order of play: the winner of a trick leads to the next."
    hints = {
        "discard": "The discard is one of the dealer's five cards, or the up-card.",
        "pass": "Check the cards passed.",
    }
    fix = hints.get(verb, order_hint)
    if card not in state.rules.deck:
        raise not_in_deck(card)
    if card in state.plays:
        raise IllegalError(f"{label} is played twice.", "Check the cards played.")
    if card == state.discard:
        raise IllegalError(f"{label} was discarded, so it cannot be played.", "Check the discard and the play.")
    if card in state.passed and not (spare and state.passers[0] == seat):  # which partner may have passed back
        raise IllegalError(f"{label} was passed, and {name} does not hold it.", "Check the cards passed, and the play.")
    if card in state.buried:
        raise IllegalError(f"{label} was given up in going under, so nobody holds it.", "Check the swap and the play.")
    if card in state.told.dead and verb == "play":
        raise IllegalError(f"{label} is played, but is said to be dead.", "Check the play and the dead cards.")
    if card == state.upcard:
        if not takes_upcard and not (is_gift_open and state.is_picked_up and partner_of(seat) == state.dealer):
            where = "which the dealer took" if state.is_picked_up else "which nobody picked up"
            raise IllegalError(f"It is {name}'s turn, but {label} is the up-card, {where}.", fix)
        return
    for other in SEATS:
        is_giver = other == partner_of(seat) and is_gift_open
        if other != seat and not is_giver and (card in state.hands[other] or card in state.hand(other)):
            raise IllegalError(f"It is {name}'s turn to {verb}, but {label} is in {SEAT_NAMES[other]}'s hand.", fix)
    five = state.shown(seat) | {card} | (state.played[seat] if spare else frozenset())
    if takes_upcard and state.discard is not None and state.discard in CARDS:
        five |= {state.discard}
    five -= {state.upcard}
    may_be_upcard = takes_upcard and state.upcard not in CARDS and state.turned in map(printed_suit, five)
    is_swap_wrong = seat == state.went_under and not spare and not could_swap(state.hands[seat], five)
    if len(five) > HAND_SIZE + may_be_upcard + spare or is_swap_wrong:
        raise IllegalError(f"It is {name}'s turn to {verb}, but {name} does not hold {label}.", fix)


def _own_cards(state: State, seat: Seat) -> frozenset[Card]:
    """Those known, before any was passed."""
    return state.hand(seat).union([state.upcard] if seat == state.dealer else [])


def not_in_deck(card: Card) -> IllegalError:
    """For a card that only another deck has."""
    rule = "joker" if card == JOKER else f"cards={next(size for size in DECK_SIZES if card < size)}"
    name = "The joker" if card == JOKER else card_label(card)
    return IllegalError(f"{name} is not in this deck.", f"Check the card, or add the rule '{rule}'.")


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
            for other in state.rules.deck.suit_cards(led, trump):
                if other in held:
                    withheld.setdefault(other, (number, own))
    # Each card discarded or passed unseen excuses one, though not the one now being played.
    discard_unseen = seat == state.dealer and state.discard is not None and state.discard not in CARDS
    if card in withheld or len(withheld) > discard_unseen + state.unseen_passes(seat)[0]:
        proof = card if card in withheld else next(iter(withheld))
        raise RenegeError(state, seat, *withheld[proof], proof)
