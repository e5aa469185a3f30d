"""The keys of a hand file that tell the up-card and the bidding: `bids`, or `maker`, `trump` and `alone`."""

import re
from dataclasses import replace
from typing import NamedTuple

from solver.game.actions import SWAP_SIZE, Bid, Under
from solver.game.cards import HAND_SIZE, NO_TRUMP, SPADES, SUIT_NAMES, SUITS, Card, Deck, Suit, next_suit, some_card
from solver.game.errors import IllegalError, InputError, UnreadableError
from solver.game.position import UNKNOWN, Position
from solver.game.seats import SEAT_NAMES, seat_number
from solver.game.told import Blank
from solver.notation.handfile.blocks import Block
from solver.notation.handfile.keys import CARD_KEYS, NOTHING_YET, Entry
from solver.notation.replay import Bids, Swap, replay_bids, with_joker_named
from solver.notation.text import quote
from solver.notation.words.actions import parse_bids
from solver.notation.words.card_words import names_suit
from solver.notation.words.cards import is_joker, named_suit, parse_cards
from solver.notation.words.seats import Seating, parse_round, parse_seat
from solver.notation.words.upcards import parse_trump, parse_upcard

_FIRST_ROUND = (Bid.PASS,) * 4
_OPEN = re.compile(r"[\s,;]*\?\s*$")  # after the bids: the next answer to the call is still to be made
_ANSWERS = {"yes": True, "y": True, "true": True, "alone": True, "no": False, "n": False, "false": False}


class Turned(NamedTuple):
    card: Card
    blank: Blank | None = None
    notes: tuple[str, ...] = ()


def parse_alone(text: str) -> bool:
    if (answer := _ANSWERS.get(text.lower().strip(" ."))) is None:
        raise UnreadableError(f"{quote(text)} does not say whether the maker went alone.", "Write yes or no.")
    return answer


def _named_round(block: Block) -> int | None:
    """The round that the file names in so many words."""
    seat = block.get("seat")
    with_seat = parse_seat(seat.text).round if seat else None
    if not (entry := block.get("round")):
        return with_seat
    with entry.blamed() as text:
        number = parse_round(text)
        if with_seat not in (None, number):
            raise UnreadableError(f"This says round {number}, but the seat says round {with_seat}.", "Change one.")
    return number


def is_second_round(block: Block) -> bool:
    named, turned = _named_round(block), block.get("upcard")
    return named == 2 or (named is None and turned is not None and turned.spelling == "turneddown")


def read_upcard(block: Block, deck: Deck) -> Turned | None:
    """None if it is missing, and nothing else can stand in for it."""
    entry = block.get("upcard")
    if entry and (names_suit(entry.text) or is_joker(entry.text)):
        with entry.blamed() as text:
            return Turned(*parse_upcard(text, deck=deck))
    suit, note = _suit_unsaid(block)
    if entry is None:
        return None if suit is None else Turned(some_card(suit), None, note)
    with entry.blamed() as text:
        return Turned(*parse_upcard(text, suit, deck), note)


def _suit_unsaid(block: Block) -> tuple[Suit | None, tuple[str, ...]]:
    """The suit of an up-card that is told without one, and a note on how that was settled."""
    trump = named_suit(entry.text) if (entry := block.get("trump")) else None
    has_cards = any(map(block.get, CARD_KEYS))
    if trump is None:
        if any(names_suit(entry.text) for key in (*CARD_KEYS, "bids") if (entry := block.get(key))):
            return None, ()
        return SPADES, ("No suit is named, and any would give the same answer, so spades are taken as turned up.",)
    if not is_second_round(block):
        note = f"The up-card's suit is not given, so it is taken to be {SUIT_NAMES[trump]}, in round one."
        return trump, (note,) * has_cards
    shown = SUIT_NAMES[next_suit(trump)]
    note = f"The suit turned down is not given. It does not change the score, and is shown as {shown}."
    return (None, ()) if has_cards else (next_suit(trump), (note,))


def named_trump(block: Block, turned: Suit) -> Suit | None:
    if not (entry := block.get("trump")):
        return None
    with entry.blamed() as text:
        return parse_trump(text, turned)


def _spoken(entry: Entry, turned: Suit | None) -> Bids:
    with entry.blamed() as text:
        text = "" if text.lower() in NOTHING_YET else ", ".join(piece for piece, _ in entry.pieces)
        bids = parse_bids(_OPEN.sub("", text), turned)
        if _OPEN.search(text) and not any(bid.is_call for bid in bids):
            raise UnreadableError("'?' is not a bid.", "Leave it out: the bids stop where the question is.")
    if bids[-2:] == (Bid.PASS, Bid.TAKE_OVER) and bids[-3:-2] and bids[-3].is_call:  # told clockwise
        return (*bids[:-2], Bid.TAKE_OVER)
    return bids


def is_answer_open(block: Block) -> bool:
    return bool((entry := block.get("bids")) and _OPEN.search(entry.text))


def name_joker(block: Block, deal: Position) -> tuple[Position, Bids]:
    """With the suit that a dealer who turned up the joker named, and the bids."""
    entry, named = block.get("bids"), named_trump(block, SPADES)
    is_alone = is_said_alone(block)
    has_gone_on = any(map(block.given, ("maker", "discard", "passed", "play", "won", "tricks")))
    is_called = has_gone_on or is_alone is not None or deal.seat not in (None, deal.dealer)
    bids = _spoken(entry, None) if entry else (Bid.from_call(None, bool(is_alone)),) * is_called
    if named not in SUITS and not any(bid.suit in SUITS for bid in bids):
        with (entry or block.entries["upcard"]).blamed():
            raise UnreadableError(
                "The joker was turned up, so the dealer named trump unseen, but that suit is not given.",
                "Give it as in 'trump: hearts' or 'bids: hearts'. If it means spades, use the rule 'joker-spades'.",
            )
    return with_joker_named(deal if named is None or named not in SUITS else replace(deal, joker_suit=named), bids)


def as_ruled(deal: Position, bids: Bids) -> tuple[Bids, list[str]]:
    """In the British game the dealer's partner who orders is alone without saying so."""
    if not (deal.rules.canadian and deal.rules.joker) or deal.must_take_joker or bids[:2] != (Bid.PASS, Bid.ORDER):
        return bids, []
    note = "The dealer's partner who orders must go alone, so that is assumed. If not, add the rule 'no-canadian'."
    return (Bid.PASS, Bid.ORDER_ALONE, *bids[2:]), [note]


def list_bids(block: Block, seating: Seating, turned: Suit) -> Bids:
    """Every bid from the dealer's left. Whether the cards allow them is for `apply_bids` to say."""
    is_second = is_second_round(block)
    if entry := block.get("bids"):
        bids = _spoken(entry, turned)
        spoken = tuple(bid for bid in bids if not isinstance(bid, Under))
        is_of_round_one = spoken != bids or {Bid.ORDER, Bid.ORDER_ALONE, Bid.REDEAL} & {*bids}
        is_short = is_second and spoken[:4] != _FIRST_ROUND and not is_of_round_one  # only round two was written down
        return _FIRST_ROUND * is_short + bids
    if entry := block.get("maker"):
        trump, is_alone = named_trump(block, turned), is_said_alone(block)
        with entry.blamed() as text:
            before = (Bid.PASS,) * (seat_number(seating.one(text), seating.dealer) - 1)
            if trump is None and is_second:
                raise UnreadableError("The suit that was called in round two is missing.", "Give it as 'trump'.")
        if trump in (None, turned) and not is_second:
            return (*before, Bid.from_call(None, bool(is_alone)))
        return (*_FIRST_ROUND, *before, Bid.from_call(trump, bool(is_alone)))
    before_seat = 0 if seating.seat is None else seat_number(seating.seat, seating.dealer) - 1
    return _FIRST_ROUND * is_second + (Bid.PASS,) * before_seat


def is_said_alone(block: Block) -> bool | None:
    if not (entry := block.get("alone")):
        return None
    with entry.blamed() as text:
        return parse_alone(text)


def apply_bids(block: Block, deal: Position, bids: Bids, seating: Seating) -> Position:
    swap = _read_swap(block)
    if not (entry := block.get("bids") or block.get("maker")):
        return replay_bids(deal, bids)
    named = _named_round(block)
    with entry.blamed():
        position = replay_bids(deal, bids, swap)
        if named not in (None, position.round) and (named == 2 or block.get("round")):
            raise IllegalError(
                f"These bids end in round {position.round}, but round {named} is named.",
                "Give every bid from the dealer's left, and leave the round out.",
            )
    _check_call(block, position, seating)
    return position


def _check_call(block: Block, position: Position, seating: Seating) -> None:
    """Both ways of telling the call may be given, if they agree."""
    contract, bids = position.contract, block.get("bids")

    def clash(key: str, instead: str) -> InputError:
        said = f"{quote(f'{key}: {block.entries[key].text}')} and {quote(f'bids: {bids and bids.text}')}"
        return IllegalError(f"{said} cannot both be true: in the bids, {instead}.", "Change or remove one.")

    if entry := block.get("maker"):
        with entry.blamed() as text:
            if contract is None or not {contract.maker, contract.caller} & seating.some(text):
                raise clash("maker", f"{SEAT_NAMES[contract.caller] if contract else 'nobody'} makes trump")
    if contract and (entry := block.get("trump")):
        with entry.blamed():
            if named_trump(block, position.turned) != contract.trump:
                is_none = contract.trump == NO_TRUMP
                raise clash("trump", "there is no trump" if is_none else f"{SUIT_NAMES[contract.trump]} are trump")
    if entry := block.get("alone"):
        with entry.blamed() as text:
            if parse_alone(text) != (is_alone := bool(contract and contract.alone)):
                raise clash("alone", "the maker goes alone" if is_alone else "nobody goes alone")


def _read_swap(block: Block) -> Swap:
    known = {}
    for key, size in (("taken", SWAP_SIZE), ("swapped", HAND_SIZE)):
        if entry := block.given(key):
            with entry.blamed() as text:
                cards = parse_cards(text, unknown=True)
                known[key] = frozenset(cards) - {UNKNOWN}
                if cards != [UNKNOWN] and len(known[key]) + cards.count(UNKNOWN) != size:
                    raise UnreadableError(
                        f"'{key}' needs {size} different cards.", "Write ? for one that is not known."
                    )
                if not ((bids := block.get("bids")) and "under" in bids.text.lower()):
                    raise IllegalError(f"'{key}' is given, but nobody goes under.", "Put 'under' in the bids.")
    taken = known.get("taken", frozenset())
    return Swap(taken, known["swapped"] | taken if "swapped" in known else None)


def swap_notes(position: Position) -> tuple[str, ...]:
    seat = position.went_under
    if seat is None or len(position.hands[seat]) < HAND_SIZE or len(position.swapped) == HAND_SIZE:
        return ()
    return (f"{SEAT_NAMES[seat]} went under. To value what follows, name the cards after 'under' and in 'taken'.",)
