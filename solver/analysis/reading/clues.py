"""What each bid and card tells, in a player's words: a chance with every clue, and with that one left out."""

import math
from typing import NamedTuple

import numpy as np

from solver.analysis.reading.sight import Sight
from solver.analysis.reading.weighed import ENOUGH, Clue, Weighed, count_of, dot
from solver.game.actions import Bid, Under, is_card
from solver.game.cards import (
    ACE,
    CARDS,
    HAND_SIZE,
    JACK,
    JOKER,
    NO_TRUMP,
    SUIT_NAMES,
    SUITS,
    TRUMP_NAMES,
    Card,
    Suit,
    bowers,
    rank_name,
    rank_of,
    suit_of,
)
from solver.game.partial.holdings import bits
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_NAMES, SEATS, Seat, partner_of, side_of
from solver.native.records import Array
from solver.support.words import NUMBER_WORDS, percent, the_card

LEAST_EFFECT = 0.05
SIGNIFICANT = 3.5  # standard errors; high, because many things are looked at
MOST_CLUES = 3  # of one seat
BOWER_INTEREST = 1.5  # a player would sooner hear of a bower than of an ace that moves a little more


class _Holding(NamedTuple):
    """Something that a hand may have: from `least` to `most` cards of any one of some `kinds`."""

    words: str
    kinds: tuple[int, ...]
    least: int
    most: int = len(CARDS)
    interest: float = 1.0

    def is_in(self, hands: Array) -> Array:
        counts = np.array([count_of(hands, cards) for cards in self.kinds])
        return np.asarray(((self.least <= counts) & (counts <= self.most)).any(axis=0), float)


def card_name(card: Card, seen: Position, trump: Suit) -> str:
    """In round two a jack is no bower yet."""
    names = dict(zip(bowers(trump), ("the right", "the left"), strict=False))
    return names[card] if card in names and (seen.contract or seen.round == 1) else the_card(card)


def _holdings(sight: Sight, clue: Clue, trump: Suit) -> list[list[_Holding]]:
    """What a player would draw from the clue: single cards, and shapes. One of each is told."""
    seen, deck = sight.position, sight.position.rules.deck
    unseen = [card for card in deck if card not in sight.placed]
    suits = {suit: bits(card for card in deck.suit_cards(suit, trump) if card in unseen) for suit in SUITS}
    side = [suit for suit in SUITS if suit != trump and suits[suit]]
    if clue.is_discard:
        voids = [_Holding(f"no {SUIT_NAMES[suit]}", (suits[suit],), 0, 0) for suit in side]
        is_fresh = len(side) == len(SUITS) - 1 and not seen.voids[clue.seat] and sight.size(clue.seat) > len(side)
        return [[_Holding("a void in a side suit", tuple(suits[suit] for suit in side), 0, 0)] if is_fresh else voids]
    about = {trump}
    if is_card(clue.action) and not clue.is_unseen_exchange:
        about |= {suit_of(card, trump) for card in (clue.action, *clue.before.tricks[-1].cards[:1]) if card in CARDS}
    # A call with a partner makes an ace rarer only by filling the hand with trumps.
    is_call = isinstance(clue.action, Bid) and clue.action.is_call and not clue.action.is_alone
    tells_of_aces = trump == NO_TRUMP or not is_call
    cards = [
        _Holding(card_name(card, seen, trump), (1 << card,), 1, interest=BOWER_INTEREST if is_top else 1.0)
        for card in unseen
        for is_top in [card in (JOKER, *bowers(trump)) or (rank_of(card) == JACK and seen.contract is None)]
        if card != seen.upcard or clue.is_unseen_exchange
        if is_top or (rank_of(card) == ACE and tells_of_aces) or suit_of(card, trump) in about
    ]
    if trump == NO_TRUMP:
        noun, best = "aces", [card for card in deck if rank_of(card) == ACE]
    else:
        noun, best = "trumps" if seen.contract or seen.round == 1 else SUIT_NAMES[trump], [*deck.trumps(trump)]
    more, live = "more " * bool(seen.played[clue.seat].intersection(best)), bits(best) & bits(unseen)
    shapes = [_Holding(f"no {more}{noun}", (live,), 0, 0)]
    shapes += [_Holding(f"{NUMBER_WORDS[least]} or more {noun}", (live,), least) for least in (2, 3, 4)]
    shapes += [_Holding(f"no more {SUIT_NAMES[suit]}", (suits[suit],), 0, 0) for suit in side if suit in about]
    return [cards, shapes]


def _deed(clue: Clue, shows_weakness: bool) -> str:
    """A call can show weakness, where a stronger hand would have gone alone."""
    before, action = clue.before, clue.action
    is_dealer = clue.seat == before.dealer
    upcard = f"the {rank_name(before.upcard)}" if before.upcard in CARDS else "the up-card"
    if isinstance(action, Under):
        return "went under"
    if clue.is_discard:
        return "chose a discard"
    if clue.is_unseen_exchange:
        return f"exchanged a card with {SEAT_NAMES[partner_of(clue.seat)]}"
    if not isinstance(action, Bid):
        trick, card = before.tricks[-1], the_card(action)
        if before.phase is Phase.EXCHANGE:
            return f"{'discarded' if before.passed and before.rules.partners_best else 'passed you'} {card}"
        if not trick.cards:
            return f"led {card}"
        suit = suit_of(action, before.trump)
        if trick.cards[0] not in CARDS or suit == suit_of(trick.cards[0], before.trump):
            return f"played {card}"
        return f"trumped with {card}" if suit == before.trump else f"threw off {card}"
    if before.contract and side_of(clue.seat) == side_of(before.contract.maker):
        return "did not take the hand over" if action is Bid.PASS else "took the hand over"
    if before.contract:
        return "did not defend alone" if action is Bid.PASS else "chose to defend alone"
    if action is Bid.PASS and before.round == 1:
        return f"turned down {upcard}" if is_dealer else f"passed {upcard}"
    if action is Bid.PASS:
        return "passed twice"
    how = " and went alone" if action.is_alone else " but did not go alone" * shows_weakness
    if before.must_take_joker:  # which tells nothing, but for the choice of going alone
        return "went alone with the joker" if action.is_alone else "did not go alone with the joker"
    if action.suit is None:
        return f"{'picked' if is_dealer else 'ordered'} up {upcard}{how}"
    return f"called {TRUMP_NAMES[action.suit]}{' when stuck' * (is_dealer and before.rules.stick)}{how}"


class _Effect(NamedTuple):
    size: float
    words: str
    chance: float
    otherwise: float
    shows_weakness: bool


def _effect(holding: _Holding, clue: Clue, deals: Weighed, others: Weighed, weights: Array) -> _Effect | None:
    """`others` and their `weights` are the deals without the clue. None unless the difference is large and clear."""
    now = holding.is_in(deals.held[clue.seat])
    if clue.is_unseen_exchange:
        then = holding.is_in(deals.held[clue.seat] ^ deals.moved)
    else:
        then = now if others is deals else holding.is_in(others.held[clue.seat])
    chance, otherwise = dot(deals.weights, now), dot(weights, then)
    spreads = [deals.weights * (now - chance), weights * (then - otherwise)]
    noise = spreads[0] - spreads[1] if others is deals else np.concatenate(spreads)
    least = max(LEAST_EFFECT, 0 if deals.is_exact else SIGNIFICANT * math.sqrt(dot(noise, noise)))
    if abs(chance - otherwise) < least:
        return None
    # What is certain is told apart, so a clue never claims it.
    chance, otherwise = (min(max(each, 1e-4), 1 - 1e-4) for each in (chance, otherwise))
    size = abs(chance - otherwise) * holding.interest
    return _Effect(size, holding.words, chance, otherwise, (chance < otherwise) == bool(holding.least))


def clue_sentences(sight: Sight, deals: Weighed, trump: Suit) -> dict[Seat, list[str]]:
    """Each seat's most telling ones, in the order in which they happened."""
    found: dict[Seat, list[tuple[float, str]]] = {seat: [] for seat in SEATS}
    for number, clue in enumerate(deals.clues):
        if clue.is_unseen_exchange:  # it is set against the hand before it, which means nothing once that has played
            if sight.size(clue.seat) < HAND_SIZE:
                continue
        elif (is_card(clue.action) and clue.action not in CARDS and not clue.is_discard) or not sight.size(clue.seat):
            continue
        others = Weighed(sight, ENOUGH // 2, weighs_discard=False) if clue.is_discard else deals
        weights, effects = others.without(number), []
        for holdings in _holdings(sight, clue, trump):
            measured = (_effect(holding, clue, deals, others, weights) for holding in holdings)
            effects += sorted(filter(None, measured))[-1:]
        if effects:
            name, deed = SEAT_NAMES[clue.seat], _deed(clue, max(effects).shows_weakness)
            told = [
                f"{words} {percent(chance)}{' of the time' * (not at)}, not {percent(otherwise)}"
                for at, (_, words, chance, otherwise, _) in enumerate(effects)
            ]
            found[clue.seat].append((max(effects).size, f"{name} {deed}, so {name} has {', and '.join(told)}."))
    return {seat: [each[1] for each in told if each in sorted(told)[-MOST_CLUES:]] for seat, told in found.items()}
