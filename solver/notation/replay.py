"""From what a record lists to a position, through the rules. All three readers build their hands with this."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from solver.game.actions import SWAP_SIZE, Bid, Under
from solver.game.bidding import check_bid
from solver.game.cards import CARDS, HAND_SIZE, NINES_AND_TENS, SUITS, Card, card_label
from solver.game.errors import IllegalError, InputError
from solver.game.legality import RenegeError, could_swap, not_in_deck
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import TRICKS, Rules
from solver.game.seats import SEAT_NAMES, SEATS, Seat, seat_number
from solver.notation.record import Hand

Bids = tuple[Bid | Under, ...]


class Swap(NamedTuple):
    """What a record says of going under, besides the cards given up."""

    taken: frozenset[Card] = frozenset()
    swapped: frozenset[Card] | None = None  # the hand afterwards, where that is given apart from the hand as dealt


NO_SWAP = Swap()


class MisplayError(IllegalError):
    """The card at `index` of `cards` cannot have been played, starting from `start`."""

    def __init__(self, fault: InputError, start: Position, cards: Sequence[Card], index: int) -> None:
        super().__init__(fault.cause + in_trick(start, index), fault.fix)
        self.start, self.cards, self.index = start, cards, index


def in_trick(start: Position, index: int) -> str:
    """Where the card at `index` of the play is, to follow the cause of an error."""
    trick = index // len(start.tricks[0].seats) + 1 if start.contract else 0
    return f" That is in trick {trick}." if 0 < trick <= TRICKS else ""


def check_deck(cards: Iterable[Card], rules: Rules) -> None:
    """Raise IllegalError at a known card that only another deck has."""
    for card in cards:
        if card in CARDS and card not in rules.deck:
            raise not_in_deck(card)


def add_hand(deal: Position, seat: Seat, cards: list[Card]) -> Position:
    """The deal with one more hand, of five cards that are each known or UNKNOWN."""
    name = f"{SEAT_NAMES[seat]}'s hand" if seat != deal.seat else "the hand"
    known = [card for card in cards if card != UNKNOWN]
    check_deck(known, deal.rules)
    for card in known:
        label = card_label(card)
        if known.count(card) > 1:
            raise IllegalError(f"{label} is in {name} twice.", "Change one of them.")
        if card == deal.upcard:
            raise IllegalError(
                f"{label} is both the up-card and in {name}.",
                "Change one of them. Only a dealer who picks it up holds it.",
            )
        for other, hand in enumerate(deal.hands):
            if other != seat and card in hand:
                raise IllegalError(f"{label} is both in {name} and in {SEAT_NAMES[other]}'s.", "Change one of them.")
    if len(cards) != HAND_SIZE:
        raise IllegalError(
            f"A hand has five cards, but {name} has {len(cards)}.",
            "Give all five as dealt, even those played since, with x for a small card and ? for any card.",
        )
    return replace(deal, hands=(*deal.hands[:seat], frozenset(known), *deal.hands[seat + 1 :]))


def with_joker_named(deal: Position, bids: Bids) -> tuple[Position, Bids]:
    """A dealer who turns up the joker names a suit. That is part of the deal, and the call is then an order."""
    if not (deal.must_take_joker and bids) or (suit := bids[0].suit) is None or suit not in SUITS:
        return deal, bids
    return replace(deal, joker_suit=suit), (Bid.from_call(None, bids[0].is_alone), *bids[1:])


def replay_bids(position: Position, bids: Iterable[Bid | Under], swap: Swap = NO_SWAP) -> Position:
    for bid in bids:
        position = _go_under(position, bid.cards, swap) if isinstance(bid, Under) else position.apply(bid)
    return position


def _go_under(position: Position, given: frozenset[Card], swap: Swap) -> Position:
    """People list the hand as it was dealt or as it was after the swap, and the cards tell which."""
    seat, after = position.turn, swap.swapped
    listed = position.hands[seat]
    low = listed & NINES_AND_TENS
    kept = listed if given else listed - low  # if this is the hand as dealt, and it lacks the cards given up
    if after is None and not listed & given and (listed & swap.taken or len(kept) > HAND_SIZE - SWAP_SIZE):
        after = listed | swap.taken
        dealt = given | (listed - swap.taken if len(swap.taken) == SWAP_SIZE else frozenset())
        position = replace(position, hands=(*position.hands[:seat], dealt, *position.hands[seat + 1 :]))
    elif after is None and not given and len(listed) == HAND_SIZE and len(low) == SWAP_SIZE:
        given = low
    position = position.apply(Under(given))
    after = position.swapped | swap.taken if after is None else after
    check_deck(after, position.rules)
    name, dealt = SEAT_NAMES[seat], position.hands[seat] | given
    elsewhere = given.union([position.upcard], *(position.hands[other] for other in SEATS if other != seat))
    if stray := (after & elsewhere) | (swap.taken & dealt):
        raise IllegalError(
            f"{name} holds {card_label(min(stray))} after going under, but it was not face down.",
            "Check the hands, and the cards given up and taken.",
        )
    if not could_swap(dealt, after):
        raise IllegalError(
            f"{name}'s hand does not fit the swap: going under keeps two cards and takes three.",
            "Check the hand, and the cards given up and taken.",
        )
    return replace(position, swapped=after)


def with_under(bids: Bids, deal: Position, seat: Seat, given: frozenset[Card]) -> Bids | None:
    """With the swap put at the seat's first turn. None if it never had one, or gave up other cards than it may."""
    passes = seat_number(seat, deal.dealer) - 1
    if bids[:passes] != (Bid.PASS,) * passes or len(given) not in (0, SWAP_SIZE) or not given <= NINES_AND_TENS:
        return None
    return (*bids[:passes], Under(given), *bids[passes:])


def swap_note(seat: Seat) -> str:
    return f"{SEAT_NAMES[seat]} went under, swapping cards with the kitty. The hand after the swap is taken as dealt."


def answer_call(position: Position, lone_defender: Seat | None = None) -> Position:
    """With the answers to the call that a record leaves out: a pass from each but the lone defender."""
    while position.is_answering:
        position = position.advance(Bid.DEFEND_ALONE if position.turn == lone_defender else Bid.PASS)
    if lone_defender is not None and (position.contract is None or position.contract.lone_defender != lone_defender):
        raise IllegalError(
            f"{SEAT_NAMES[lone_defender]} defends alone, but the other side has not gone alone.",
            "Check the bids, or add the rule 'defend-alone-any'.",
        )
    return position


def pass_cards(position: Position, passed: Mapping[Seat, Card], is_played: bool) -> Position:
    """With the card that each seat `passed`. One that a record leaves out, and goes on past, was not seen."""
    if strays := passed.keys() - {*position.passers}:
        raise IllegalError(
            f"{SEAT_NAMES[min(strays)]} passes a card, but nobody on that side has gone alone as maker.",
            "Check the bids.",
        )
    while position.phase is Phase.EXCHANGE and (is_played or passed.keys() & position.passers[len(position.passed) :]):
        position = position.apply(passed.get(position.turn, UNKNOWN))
    return position


def replay(start: Position, cards: Iterable[tuple[Card, int | None]]) -> Hand:
    """Play each card, given with its line. A renege is noted and play goes on; any other fault is raised."""
    position, plays = start, list(cards)
    reneges: list[RenegeError] = []
    for index, (card, line) in enumerate(plays):
        try:
            position = position.apply(card)
        except RenegeError as renege:
            reneges.append(renege.at(line=line))
            position = position.advance(card)
        except InputError as error:
            raise MisplayError(error, start, [card for card, _ in plays], index).at(line=line) from None
    if position.contract and (position.rules.natural or position.rules.natural_pickup):
        # Only now may the cards show that the maker had no natural trump.
        call = len(position.bids) - len(position.answers) - 1
        check_bid(position.completed().rewind(call), position.bids[call])
    first = min(reneges, key=lambda found: position.plays.index(found.played), default=None)
    if first:  # the card that proves it may be on a later line
        first.line = dict(plays).get(first.played, first.line)
    return Hand(position, renege=first)
