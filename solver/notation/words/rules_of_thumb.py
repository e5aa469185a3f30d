"""A rule of thumb's action, as players say it: 'next', 'go alone', 'trump' or 'the off ace'."""

import re

from solver.game.actions import Action, Bid
from solver.game.bidding import check_bid, legal_bids
from solver.game.cards import NO_TRUMP, RANK_NAMES, SUIT_NAMES, SUITS, TRUMP_NAMES, card_label, next_suit
from solver.game.errors import IllegalError, InputError, UnreadableError
from solver.game.position import Phase, Position
from solver.game.rule_of_thumb import RuleOfThumb
from solver.notation.text import plain, quote
from solver.notation.words import kinds
from solver.notation.words.actions import parse_bids
from solver.notation.words.cards import SUIT_WORDS
from solver.notation.words.described import parse_blank
from solver.support.words import the_card

MOST_LETTERS = 200
_GREEN = re.compile(
    r"\b(?:(?:a |the |my |your )?(?:better |best )?green(?: suit)?|reverse next|cross(?:ing)?(?: the river)?)\b"
)
_ANY_SUIT = re.compile(r"(?:call|name trump|make it|(?:call )?(?:my |your |the )?best suit|(?:go )?alone|a? ?loner)")
_VERB = re.compile(r"^(?:lead|play|discard|throw|drop)(?:s|ing)?\b(?: with| away)?")
_PASSING = re.compile(r"^(?:pass(?:es|ing)?|giv(?:es?|ing)(?: up)?)\b(?: (?:my )?partner)?")
_VERBS = {Phase.DISCARD: "discard", Phase.EXCHANGE: "pass"}
_ENDS = {"highest": "highest|high|top|biggest|best", "lowest": "lowest|smallest"}
_LENGTHS = {"singleton": 1, "doubleton": 2}
_HOW_CARDS = "Write as in 'trump', 'lowest trump', 'the off ace', 'next' or 'a singleton'."


def parse_rule_of_thumb(text: str, position: Position) -> RuleOfThumb:
    """For the seat on turn, whose hand may be told in part."""
    if len(text) > MOST_LETTERS:
        raise UnreadableError(f"The action is longer than {MOST_LETTERS} letters.", "Give it in a few words.")
    words = " ".join(plain(text).lower().split()).strip(".!? ").removeprefix("always").strip()
    if not words:
        raise UnreadableError("There is no action.", "Give a bid such as 'next', or a lead such as 'trump'.")
    if position.phase is not Phase.BID:
        return _card(words, position)
    if (call := re.sub(r",? (?:alone or not|or (?:go )?alone)$", "", words)) == words:
        return _bid(words, position)
    with_partner, alone = _bid(call, position), _bid(f"{call} alone", position)
    return RuleOfThumb(f"{with_partner.words} (alone or not)", with_partner.actions | alone.actions)


def _bid(words: str, position: Position) -> RuleOfThumb:
    turned, is_alone = position.turned, bool(re.search("alone|loner", words))
    if position.is_answering and is_alone:
        answer = legal_bids(position)[1]
        return RuleOfThumb(answer.value, frozenset([answer]))
    if _VERB.match(words):
        raise IllegalError("The question stops at a bid, not at a card.", "Say who called, as in 'partner ordered'.")
    if _GREEN.search(words):
        _one_bid(_GREEN.sub("next", words), position)
        suits, name = kinds.suits_meant("green", turned), "your better green suit"
    elif _ANY_SUIT.fullmatch(words.removesuffix(" alone")) or _ANY_SUIT.fullmatch(words):
        if position.round == 1:
            return _ordering(position, is_alone)
        suits, name = [suit for suit in SUITS if suit != turned], "your best suit"
    else:
        bid = _one_bid(words, position)
        if not bid.is_call:
            return RuleOfThumb("call for a redeal" if bid is Bid.REDEAL else bid.value, frozenset([bid]))
        if bid.suit is None:
            return _ordering(position, bid.is_alone)
        suits, is_alone = [bid.suit], bid.is_alone
        name = "next" if bid.suit == next_suit(turned) else TRUMP_NAMES[bid.suit]
        if bid.suit == NO_TRUMP and not position.rules.notrump:
            check_bid(position, bid)  # which names the rule
    calls = frozenset[Action](Bid.from_call(suit, is_alone) for suit in suits)
    return RuleOfThumb(f"go alone in {name}" if is_alone else f"call {name}", calls)


def _one_bid(words: str, position: Position) -> Bid:
    bids = parse_bids(words, position.turned, position.bids)[len(position.bids) :]
    if len(bids) != 1 or not isinstance(bid := bids[0], Bid):
        raise UnreadableError(f"{quote(words)} is not one bid.", "Write as in 'pass', 'order', 'next' or 'alone'.")
    if bid.suit is not None and position.round == 1:
        card = card_label(position.upcard)
        raise IllegalError("Another suit can be named only in round two.", f"Write '{card} turned down'.")
    return bid


def _ordering(position: Position, is_alone: bool) -> RuleOfThumb:
    if position.round == 2:
        raise IllegalError("The up-card has been turned down.", "Name a suit, as in 'next' or 'green'.")
    words = "go alone" if is_alone else "pick it up" if position.turn == position.dealer else "order it up"
    words = "play with your partner" if position.must_take_joker and not is_alone else words
    return RuleOfThumb(words, frozenset([Bid.from_call(None, is_alone)]))


def _card(words: str, position: Position) -> RuleOfThumb:
    trump, deck = position.trump, position.rules.deck
    assert trump is not None
    verb = _VERBS.get(position.phase) or ("play" if position.tricks[-1].cards else "lead")
    rest = re.sub(r"^(?:the|my|your|an?) ", "", _VERB.sub("", _PASSING.sub("", words)).strip())
    end = next((name for name, spellings in _ENDS.items() if re.match(rf"(?:{spellings})\b", rest)), "")
    rest = rest.partition(" ")[2] if end else rest
    if rest in ("low trump", "small trump"):
        end, rest = "lowest", "trump"
    shape = next((name for name in _LENGTHS if name in rest.split()), "")
    rest = re.sub(r"\s*\b(?:singleton|doubleton|suit|card)s?\b|^of ", "", rest).strip()
    group = SUIT_WORDS.get(rest) or {"trumps": "trump", "side": "off", "offsuit": "off"}.get(rest, rest)
    if group in ("", "trump", "next", "green", "off", "red", "black", *SUIT_NAMES):
        group = group or "off" * bool(shape)
        cards = kinds.following(group, trump, deck) if group else frozenset(deck)
        noun = "trump" if group == "trump" else group[:-1] if group in SUIT_NAMES else f"{group} card".strip()
        noun = f"{group} {shape}".removeprefix("off ") if shape else noun
    else:
        try:
            noun, cards = parse_blank(f"any {rest}" if trump == NO_TRUMP and rest in RANK_NAMES else rest, trump, deck)
        except InputError as error:
            raise UnreadableError(f"{quote(words)} is not a card to {verb}. {error.cause}", _HOW_CARDS) from None
        if len(cards) == 1:
            return RuleOfThumb(f"{verb} {the_card(min(cards))}", frozenset[Action](cards))
        noun = f"{shape} {noun.removeprefix('any ')}".strip()
    article = f"your {end}" if end else "an" if noun[0] in "aeiou" else "a"
    return RuleOfThumb(f"{verb} {article} {noun}", frozenset[Action](cards), end, _LENGTHS.get(shape, 0))
