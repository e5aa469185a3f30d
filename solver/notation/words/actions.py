"""Bids as people write them, and any action as typed at a prompt."""

import re
from contextlib import suppress
from itertools import islice, pairwise

from solver.game.actions import SWAP_SIZE, Action, Bid, Under
from solver.game.bidding import legal_bids
from solver.game.cards import NO_TRUMP, SUIT_NAMES, SUITS, Card, Suit, bowers, next_suit
from solver.game.errors import InputError, UnreadableError
from solver.game.position import UNKNOWN, Phase, Position
from solver.notation import variants
from solver.notation.text import closest, plain, quote
from solver.notation.words.cards import MAX_WORDS, SUIT_SPELLINGS, parse_card, parse_cards
from solver.notation.words.tokens import tokenize

_PLAIN_BIDS = {"pass": Bid.PASS, "defend": Bid.DEFEND_ALONE, "redeal": Bid.REDEAL, "over": Bid.TAKE_OVER}
BID_WORDS = ("pass", "order", "alone", "next", "under", "redeal", "defend", "notrump", *SUIT_NAMES)
_UNDER = re.compile(r"(?i)\b(?:(?:go|goes|going|went)[ -]?)?under\b(?: with\b)?")
_HOW = "A bid is 'pass', 'order' or a suit such as 'hearts', and a call may be followed by 'alone'."


def parse_bids(text: str, turned: Suit | None, earlier: tuple[Bid | Under, ...] = ()) -> tuple[Bid | Under, ...]:
    """`earlier`, and then the bids in `text`. Whether they are legal is for the rules to say.

    `turned` is the suit on offer: None for a joker whose suit the call has yet to tell.
    """
    before, *swaps = _UNDER.split(plain(text))
    if len(swaps) > 1:
        raise UnreadableError("Only one player a hand may go under.", "Check the bids.")
    bids = _add_bids(before, turned, earlier)
    for swap in swaps:
        under, rest = _read_under(swap)
        bids = _add_bids(rest, turned, (*bids, under))
    return bids


def _read_under(text: str) -> tuple[Under, str]:
    """The swap that `text` starts with, and the bids after it."""
    cards: list[Card] = []
    end = 0
    for word in islice(re.finditer(r"[^\s,;]+", text), 4 * SWAP_SIZE):
        with suppress(InputError):
            cards, end = parse_cards(text[: word.end()], unknown=True) or cards, word.end()
        if len(cards) >= SWAP_SIZE:
            break
    if cards and set(cards) != {UNKNOWN} and (len({*cards} - {UNKNOWN}) != SWAP_SIZE or len(cards) != SWAP_SIZE):
        raise UnreadableError(
            "Going under gives up three cards.", "Name all three, as in 'under 9S 10C 9D', or just write 'under'."
        )
    return Under(frozenset(cards) - {UNKNOWN}), text[end:]


def _add_bids(text: str, turned: Suit | None, earlier: tuple[Bid | Under, ...]) -> tuple[Bid | Under, ...]:
    suits = dict(zip(SUIT_NAMES, SUITS, strict=True)) | {"notrump": NO_TRUMP}
    suits |= {} if turned is None else {"next": next_suit(turned)}
    bids = list(earlier)
    previous = ","
    for word, following in pairwise([*_words(text), ","]):
        if word in _PLAIN_BIDS:
            bids.append(_PLAIN_BIDS[word])
        elif word == "order":
            bids.append(Bid.ORDER_ALONE if previous == "alone" and bids.pop() else Bid.ORDER)
        elif word in suits:
            # `order hearts` and `alone in hearts` are one call each.
            alone = bids.pop().is_alone if previous in ("order", "alone") and bids[-1].suit is None else False
            is_order = bids.count(Bid.PASS) < 4 and suits[word] == turned
            bids.append(Bid.from_call(None if is_order else suits[word], alone))
        elif word == "alone":
            if previous == "pass" and following not in (*suits, "order"):
                raise UnreadableError("A pass cannot be made alone.", "Write the call too, as in 'order alone'.")
            has_call = len(bids) > len(earlier) and bids[-1].is_call
            bids.append(Bid.from_call(bids.pop().suit if has_call else None, alone=True))
        elif word != ",":
            guess = closest(word, BID_WORDS)
            raise UnreadableError(f"{quote(word)} is not a bid.", f"Did you mean '{guess}'?" if guess else _HOW)
        previous = word
    return tuple(bids)


def _words(text: str) -> list[str]:
    """Each bid or suit by its usual name, and any other word as it is."""
    text = plain(text).lower()
    if len(re.findall(r"\w+|\S", text)) > MAX_WORDS:
        raise UnreadableError("This is too long to be the bidding.", "Check the line.")
    variants.refuse_named(text)
    tokens = tokenize(re.sub(r"(?<![^\W_])p{2,8}(?![^\W_])", lambda run: " ".join(run[0]), text), "bids")
    words = (token.senses.get("bid", token.written) for token in tokens if "filler" not in token.senses)
    return [SUIT_SPELLINGS.get(word, word) for word in words]


def parse_action(text: str, position: Position) -> Action:
    """What the seat on turn means by `text`. Raises InputError, fit to show, if it is unreadable or illegal."""
    action: Action
    words = plain(text[:200]).lower().strip()
    if position.is_answering and _words(words) == ["alone"]:
        action = legal_bids(position)[1]
    elif position.phase is Phase.BID:
        bids = parse_bids(words, position.turned, position.bids)[len(position.bids) :]
        if len(bids) != 1:
            raise UnreadableError("One bid is needed.", _HOW)
        action = bids[0]
        if position.round == 2 and words.endswith("alone") and action is Bid.ORDER_ALONE:
            raise UnreadableError("Alone in which suit?", "Name it, as in 'hearts alone'.")
        if action == Under():
            action = _only_swap(position)
    elif bowers(position.trump) and (bower := re.fullmatch(r"(?:the )?(right|left)(?: bower)?", words)):
        action = bowers(position.trump)[bower[1] == "left"]
    else:
        if position.phase is Phase.EXCHANGE and words in ("p", "pass"):
            raise UnreadableError("Pass which card?", "Name it, as in 'pass 9C'.")
        action = parse_card(re.sub(r"^(play|lead|discard|drop|pass|give)\b", "", words))
    position.apply(action)
    return action


def _only_swap(position: Position) -> Under:
    position.apply(Under())
    first, *others = (action for action in position.legal_actions() if isinstance(action, Under))
    if others:
        raise UnreadableError("Under with which three cards?", f"Name them, as in '{first.value}'.")
    return first
