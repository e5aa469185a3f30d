"""Which bids the rules allow, and why not the others, in a player's words. Only known cards can prove a fault."""

from solver.game.actions import SWAP_SIZE, Bid, Under, action_label
from solver.game.cards import (
    ACE,
    HAND_SIZE,
    JACK,
    NINES_AND_TENS,
    NO_TRUMP,
    SUIT_NAMES,
    SUITS,
    Card,
    Suit,
    card_label,
    printed_suit,
    rank_of,
)
from solver.game.errors import IllegalError
from solver.game.seats import SEAT_NAMES, SEATS, partner_of, side_of
from solver.game.state import Phase, State

_CALLS = {suit: (Bid.from_call(suit), Bid.from_call(suit, alone=True)) for suit in (*SUITS, NO_TRUMP)}


def legal_bids(state: State) -> list[Bid | Under]:
    """Pass, the calls, the ways to go under, the redeal."""
    if state.contract:
        return [Bid.PASS, Bid.TAKE_OVER if side_of(state.turn) == side_of(state.contract.maker) else Bid.DEFEND_ALONE]
    if state.must_take_joker:
        return [Bid.ORDER, Bid.ORDER_ALONE]
    rules, seat, turned = state.rules, state.turn, state.turned
    if state.round == 2:
        suits = [suit for suit in SUITS if suit != turned]
        allowed = [suit for suit in suits if _may_name(state, suit)]
        is_stuck = rules.stick and seat == state.dealer
        allowed = (suits if is_stuck and not allowed else allowed) + [NO_TRUMP] * rules.notrump
        return [*[Bid.PASS] * (not is_stuck), *(call for suit in allowed for call in _CALLS[suit])]
    bids: list[Bid | Under] = [Bid.PASS]
    if _may_name(state, turned):
        must_go_alone = rules.canadian and seat == partner_of(state.dealer)
        bids += [Bid.ORDER_ALONE] if must_go_alone else [Bid.ORDER, Bid.ORDER_ALONE]
    hand = state.hands[seat]
    if rules.go_under and state.went_under is None and _may_go_under(hand):
        bids += Under.choices(hand) or [Under()]
    if (rules.farmer or rules.no_ace_no_face) and state.went_under != seat and _may_redeal(hand, rules.farmer):
        bids.append(Bid.REDEAL)
    return bids


def _may_name(state: State, suit: Suit) -> bool:
    """A natural trump is printed in the suit, so the left bower, the joker and the up-card are not."""
    if not (state.rules.natural or (state.rules.natural_pickup and state.round == 1 and state.turn == state.dealer)):
        return True
    hand = state.hand(state.turn)
    return len(hand) < HAND_SIZE or any(printed_suit(card) == suit for card in hand)


def _may_go_under(hand: frozenset[Card]) -> bool:
    return len(hand - NINES_AND_TENS) <= HAND_SIZE - SWAP_SIZE


def _may_redeal(hand: frozenset[Card], is_ace_allowed: bool) -> bool:
    """Nothing above a ten, or for a farmer's hand just one ace."""
    return [rank_of(card) for card in hand if rank_of(card) >= JACK] in ([], [ACE] * is_ace_allowed)


def check_bid(state: State, bid: Bid | Under) -> None:
    """Raise IllegalError unless the seat on turn may make `bid`."""
    rules = state.rules
    if bid in (Bid.DEFEND_ALONE, Bid.TAKE_OVER) and not (state.is_answering and bid in legal_bids(state)):
        raise _out_of_turn(state, bid)
    if bid.suit == NO_TRUMP:
        _check_allowed(rules.notrump, "Calling no trump", "notrump")
    if state.phase is not Phase.BID:
        thrown_in = "the redeal was called" if state.is_redealt else "eight passes threw the hand in"
        raise IllegalError(
            f"The bid '{action_label(bid)}' comes after {'trump was named' if state.contract else thrown_in}.",
            "Remove the bids after that point.",
        )
    if isinstance(bid, Under) and not state.contract:
        _check_under(state, bid.cards)
    elif bid not in legal_bids(state):
        raise _fault(state, bid)


def _out_of_turn(state: State, answer: Bid | Under) -> IllegalError:
    rules = state.rules
    if answer is Bid.TAKE_OVER:
        _check_allowed(rules.partner_alone, "Taking the hand over", "partner-alone")
        return IllegalError(
            "'take over' comes straight after a call that was not alone, from the maker's partner.", "Check the bids."
        )
    _check_allowed(rules.defend_alone or rules.defend_alone_any, "Defending alone", "defend-alone")
    if not rules.defend_alone_any:
        return IllegalError(
            "'defend alone' comes straight after a lone call, and from one defender only.",
            "Write the loner's call, then the defenders' answers from the loner's left.",
        )
    first = "the partner's answer to it, " * rules.partner_alone
    return IllegalError(
        "'defend alone' comes after the call, and from one defender only.",
        f"Write the call, {first}then the defenders' answers from the maker's left.",
    )


def _check_allowed(is_on: bool, deed: str, rule: str) -> None:
    if not is_on:
        raise IllegalError(f"{deed} is a house rule, and is not switched on.", f"Add the rule '{rule}'.")


def _check_under(state: State, cards: frozenset[Card]) -> None:
    seat = state.turn
    name, hand = SEAT_NAMES[seat], state.hands[seat]
    _check_allowed(state.rules.go_under, "Going under", "go-under")
    if state.went_under is not None:
        raise IllegalError(
            f"Only one player a hand may go under, and {SEAT_NAMES[state.went_under]} has.", "Check the bids."
        )
    if state.round == 2:
        raise IllegalError(f"{name} may only go under before a first bid.", "Check the number of passes.")
    if len(cards) not in (0, SWAP_SIZE) or not cards <= NINES_AND_TENS:
        raise IllegalError(
            "Going under gives up three cards, each a nine or a ten.",
            "Write them as in 'under 9S 10C 9D', or just 'under' if they were not seen.",
        )
    elsewhere = {state.upcard}.union(*(state.hands[other] for other in SEATS if other != seat))
    if stray := cards & elsewhere or (len(hand | cards) > HAND_SIZE and cards - hand):
        raise IllegalError(
            f"{name} gives up {card_label(min(stray))}, but was not dealt it.",
            "Check the cards, and the number of passes before 'under'.",
        )
    if not _may_go_under(hand):
        raise IllegalError(
            f"{name} needs three nines and tens to go under.", "Check the hand, and the passes before 'under'."
        )


def _fault(state: State, bid: Bid | Under) -> IllegalError:
    name, turned = SEAT_NAMES[state.turn], state.turned
    if state.contract:
        call = "loner" if state.contract.alone else "call"
        return IllegalError(
            f"The bid '{action_label(bid)}' comes after trump was named.",
            f"{name} can only answer the {call} with '{legal_bids(state)[1].value}' or 'pass'.",
        )
    if state.must_take_joker:
        return IllegalError(
            "The joker was turned up, so there is no bidding: the dealer names trump and takes it.",
            "Give just the dealer's call, as in 'hearts' or 'hearts alone'.",
        )
    if bid is Bid.PASS:
        return IllegalError(
            "The dealer may not pass in round two (stick the dealer).",
            "Name a suit, or add the rule 'no-stick' if your table throws the hand in.",
        )
    if bid is Bid.REDEAL:
        _check_allowed(state.rules.farmer or state.rules.no_ace_no_face, "A redeal for a farmer's hand", "farmer")
        if state.round == 2 or state.went_under == state.turn:
            return IllegalError(
                f"{name} may only call a redeal before a first bid, on the hand as dealt.", "Check the bids."
            )
        low = "nines and tens" if state.rules.cards == 24 else "cards below the jack"
        kind = (
            f"farmer's hand, which is only {low}, or those and one ace" if state.rules.farmer else f"hand of only {low}"
        )
        return IllegalError(
            f"{name} has no {kind}.",
            "Check the hand, and the passes before 'redeal'.",
        )
    suit = turned if bid.suit is None else bid.suit
    if state.round == 2 and suit == turned:
        return IllegalError(
            f"{name} cannot make {SUIT_NAMES[turned]} trump in round two: that suit was turned down.",
            "Name another suit, or check the number of passes.",
        )
    if state.round == 1 and bid.suit is not None:
        return IllegalError(
            f"{name} cannot call '{action_label(bid)}' in round one,"
            f" when only the up-card's suit ({SUIT_NAMES[turned]}) can be ordered.",
            "Write 'order', or put four passes first.",
        )
    if not _may_name(state, suit):
        return IllegalError(
            f"Under the rule '{'natural' if state.rules.natural else 'natural-pickup'}', {name} needs a"
            f" {SUIT_NAMES[suit][:-1]} to make {SUIT_NAMES[suit]} trump. The left bower and the up-card do not count.",
            "Check the hand and the call, or remove the rule.",
        )
    return IllegalError(
        "Under the rule 'canadian', the dealer's partner who orders must go alone.",
        "Write 'order alone', or remove the rule.",
    )
