"""Bids as people write them, and any action as typed at a prompt."""

import re
from itertools import pairwise

from solver.game.actions import Action, Bid, Under
from solver.game.cards import (
    SUIT_LETTERS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    Card,
    left_bower,
    next_suit,
    printed_suit,
    right_bower,
)
from solver.game.errors import UnreadableError
from solver.game.position import Phase, Position
from solver.notation import variants
from solver.notation.cards import parse_card
from solver.notation.text import closest, plain, quote

_PHRASES = {
    "pass": r"turn(s|ed)? (it )?down|pass(es|ed)?|p",
    "order": r"(order(s|ed)?|pick(s|ed)?|takes?|took)( (it|him|her|me|them))?( ?up)?|assist(s|ed)?|o",
    "alone": r"((go|goes|going|went)( it)? )?(alone|loner?|solo)",
    "": r"calls?|called|names?|named|makes?|then|and|in",
}
_SUIT_WORDS = {
    word: suit
    for suit, name in enumerate(SUIT_NAMES)
    for word in (name, name[:-1], SUIT_LETTERS[suit].lower(), SUIT_SYMBOLS[suit])
}
_HOW = "A bid is 'pass', 'order' or a suit such as 'hearts', and a call may be followed by 'alone'."


def parse_bids(text: str, upcard: Card, earlier: tuple[Bid | Under, ...] = ()) -> tuple[Bid | Under, ...]:
    """`earlier`, and then the bids in `text`. Whether they are legal is for the rules to say."""
    turned = printed_suit(upcard)
    suits = _SUIT_WORDS | {"next": next_suit(turned)}
    bids = list(earlier)
    previous = ","
    for word, following in pairwise([*_words(text), ","]):
        if word == "pass":
            bids.append(Bid.PASS)
        elif word == "order":
            bids.append(Bid.ORDER_ALONE if previous == "alone" and bids.pop() else Bid.ORDER)
        elif word in suits:
            # `order hearts` and `alone in hearts` are one call each.
            alone = bids.pop().is_alone if previous in ("order", "alone") and bids[-1].suit is None else False
            is_order = len(bids) < 4 and suits[word] == turned
            bids.append(Bid.from_call(None if is_order else suits[word], alone))
        elif word == "alone":
            if previous == "pass" and following not in (*suits, "order"):
                raise UnreadableError("A pass cannot be made alone.", "Write the call too, as in 'order alone'.")
            has_call = len(bids) > len(earlier) and bids[-1] is not Bid.PASS
            bids.append(Bid.from_call(bids.pop().suit if has_call else None, alone=True))
        elif word != ",":
            guess = closest(word, ["pass", "order", "alone", "next", *SUIT_NAMES])
            raise UnreadableError(f"{quote(word)} is not a bid.", f"Did you mean '{guess}'?" if guess else _HOW)
        previous = word
    return tuple(bids)


def _words(text: str) -> list[str]:
    text = plain(text).lower()
    variants.refuse_named(text)
    text = re.sub(f"([{SUIT_SYMBOLS},])", r" \1 ", re.sub(r"[;/|]", ",", text))
    text = re.sub(r"""[\s_.!()\[\]"'-]+""", " ", text)
    text = re.sub(r"\bp{2,8}\b", lambda run: " ".join(run[0]), text)
    for word, phrase in _PHRASES.items():
        text = re.sub(rf"\b({phrase})\b", word, text)
    return text.split()


def parse_action(text: str, position: Position) -> Action:
    """What the seat on turn means by `text`. Raises InputError, fit to show, if it is unreadable or illegal."""
    action: Action
    words = plain(text[:200]).lower().strip()
    if position.phase is Phase.BID:
        bids = parse_bids(words, position.upcard, position.bids)[len(position.bids) :]
        if len(bids) != 1:
            raise UnreadableError("One bid is needed.", _HOW)
        action = bids[0]
        if position.round == 2 and words.endswith("alone") and action.suit is None:
            raise UnreadableError("Alone in which suit?", "Name it, as in 'hearts alone'.")
    elif position.trump is not None and (bower := re.fullmatch(r"(?:the )?(right|left)(?: bower)?", words)):
        action = (right_bower if bower[1] == "right" else left_bower)(position.trump)
    else:
        action = parse_card(re.sub(r"^(play|lead|discard|drop)\b", "", words))
    position.apply(action)
    return action
