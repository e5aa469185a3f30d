"""The same position in other suits. Any change that keeps the two colours paired changes nothing in the game."""

import hashlib
import re
from dataclasses import fields, replace
from itertools import permutations
from typing import TypeAlias

from solver.game.actions import Action, Bid, Under, action_code
from solver.game.cards import (
    CARDS,
    JOKER,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    SUITS,
    Card,
    Suit,
    make_card,
    next_suit,
    printed_suit,
    rank_of,
)
from solver.game.position import Position
from solver.game.rules import STANDARD
from solver.game.seats import left_of, seat_number, side_of
from solver.game.styles import Style
from solver.results import Decision

Swap: TypeAlias = tuple[Suit, ...]  # what each suit becomes

SWAPS = [swap for swap in permutations(SUITS) if all(swap[next_suit(s)] == next_suit(swap[s]) for s in SUITS)]
_RULES = [field.name for field in fields(STANDARD)]
_SUIT = re.compile(r"[♠♥♦♣]|\b(?:[Ss]pade|[Hh]eart|[Dd]iamond|[Cc]lub(?! (?:player|table|style)))(?=s?\b)")


def swap_card(card: Card, swap: Swap) -> Card:
    return make_card(swap[printed_suit(card)], rank_of(card)) if card in CARDS and card != JOKER else card


def _swap_cards(cards: frozenset[Card], swap: Swap) -> frozenset[Card]:
    return frozenset(swap_card(card, swap) for card in cards)


def _swap_bid(bid: Bid | Under, swap: Swap) -> Bid | Under:
    if isinstance(bid, Under):
        return Under(_swap_cards(bid.cards, swap))
    return Bid.from_call(swap[bid.suit], bid.is_alone) if bid.suit is not None and bid.suit in SUITS else bid


def swap_action(action: Action, swap: Swap) -> Action:
    return _swap_bid(action, swap) if isinstance(action, Bid | Under) else swap_card(action, swap)


def swap_position(position: Position, swap: Swap) -> Position:
    return replace(
        position,
        upcard=swap_card(position.upcard, swap),
        hands=tuple(_swap_cards(hand, swap) for hand in position.hands),
        swapped=_swap_cards(position.swapped, swap),
        bids=tuple(_swap_bid(bid, swap) for bid in position.bids),
        discard=None if position.discard is None else swap_card(position.discard, swap),
        passed=tuple(swap_card(card, swap) for card in position.passed),
        plays=tuple(swap_card(card, swap) for card in position.plays),
        joker_suit=swap[position.joker_suit] if position.upcard == JOKER else position.joker_suit,
    )


def disguises(position: Position) -> list[Swap]:
    """The swaps that move the suit on offer, each to another suit than the one before. A joker that stands for spades
    must go on doing so, and then only the red suits change places."""
    suit = position.turned
    if position.upcard == JOKER and position.rules.joker_spades:
        return [swap for swap in SWAPS[1:] if swap[suit] == suit]
    moving = sorted((swap for swap in SWAPS if swap[suit] != suit), key=lambda swap: swap[suit])
    return moving[::2] + moving[1::2]


def swap_words(text: str, swap: Swap) -> str:
    """Wherever a suit is named, by its symbol or as in 'hearts' and 'a heart'."""
    names = {old: new for suit in SUITS for old, new in zip(_spellings(suit), _spellings(swap[suit]), strict=True)}
    return _SUIT.sub(lambda found: names[found[0]], text)


def _spellings(suit: Suit) -> tuple[str, ...]:
    singular = SUIT_NAMES[suit].removesuffix("s")
    return SUIT_SYMBOLS[suit], singular, singular.capitalize()


def swap_decision(decision: Decision, swap: Swap) -> Decision:
    """With its reasons, but without its other sentences."""
    choices = tuple(
        replace(choice, action=swap_action(choice.action, swap), reason=swap_words(choice.reason, swap))
        for choice in decision.choices
    )
    reason = swap_words(decision.reason, swap)
    return replace(decision, choices=choices, reason=reason, played=None, notes=(), depends_on=())


def identify(position: Position) -> str:
    """An id for the decision of the seat on turn: the same in any suits, from any chair, and in every release."""
    view = position.view(position.turn)
    side = side_of(view.turn)
    score = view.score and f"{view.score[side]}-{view.score[1 - side]}"
    # Only rules and styles that differ from the standard count, so that adding a house rule changes no id.
    rules = sorted(
        f"{name}={value}" for name in _RULES if (value := getattr(view.rules, name)) != getattr(STANDARD, name)
    )
    others = [view.styles[left_of(view.turn, step)] for step in (1, 2, 3)]
    rules += [] if {*others} == {Style.EXPERT} else ["/".join(each.written for each in others)]
    cards = min(_spell(swap_position(view, swap)) for swap in SWAPS)
    text = f"{seat_number(view.turn, view.dealer)}|{score}|{','.join(rules)}|{cards}"
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _spell(view: Position) -> str:
    actions = (
        action_code(action) if isinstance(action, Bid | Under) or action in CARDS else "?" for action in view.actions
    )
    named = [SUIT_NAMES[view.turned]] * (view.upcard == JOKER)
    return " ".join([*named, *map(action_code, (view.upcard, *sorted(view.hand(view.turn)))), "/", *actions])
