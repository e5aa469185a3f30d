"""Kinds of card, such as 'small trump' or 'green king doubleton': which cards each stands for, and its one spelling."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations

from solver.game.cards import (
    ACE,
    CARDS,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACK,
    JOKER,
    NO_TRUMP,
    QUEEN,
    RANK_LABELS,
    RANK_NAMES,
    SPADES,
    STANDARD_DECK,
    SUIT_LETTERS,
    SUIT_NAMES,
    SUITS,
    Card,
    Deck,
    Suit,
    bowers,
    card_code,
    make_card,
    next_suit,
    rank_of,
    strength,
    suit_of,
)
from solver.game.errors import UnreadableError
from solver.game.told import ANY_CARD, Blank, Part, Way

ANY_PART = Part.of(ANY_CARD)
UPCARD_PART = Part("upcard", (Way(frozenset()),))  # stands in a dealer's hand for whichever card was turned up
_SMALL_OFF = "x"


def need_trump(word: str, trump: Suit) -> None:
    """Raise if `word`, which is relative to trump, is said of a hand that has none."""
    if trump == NO_TRUMP:
        raise UnreadableError(
            f"No trump was called, so '{word}' means no card.",
            "Name the suit, as in 'JC' or 'a small club'.",
        )


def suits_meant(group: str, trump: Suit) -> list[Suit]:
    """`group` is a suit's name, a colour, a relation to trump, or empty for all four."""
    if group in SUIT_NAMES:
        return [SUIT_NAMES.index(group)]
    if group in ("trump", "next", "green"):
        need_trump(group, trump)
    return {
        "": [*SUITS],
        "trump": [trump],
        "next": [next_suit(trump)],
        "green": [suit for suit in SUITS if suit not in (trump, next_suit(trump))],
        "off": [suit for suit in SUITS if suit != trump],
        "red": [DIAMONDS, HEARTS],
        "black": [CLUBS, SPADES],
    }[group]


def following(group: str, trump: Suit, deck: Deck = STANDARD_DECK) -> frozenset[Card]:
    return frozenset(card for suit in suits_meant(group, trump) for card in deck.suit_cards(suit, trump))


def small(cards: Iterable[Card], trump: Suit) -> frozenset[Card]:
    return frozenset(card for card in cards if rank_of(card) <= QUEEN).difference(bowers(trump))


def cards_of(part: Part) -> frozenset[Card]:
    """Every card that the part could take."""
    return frozenset().union(*(way.cards for way in part.ways))


def certain_card(part: Part) -> Card | None:
    """The card, if the part says nothing but that it is held."""
    is_plain = len(part.ways) == 1 and part.size == 1 and not part.ways[0].barred
    return min(part.ways[0].cards) if is_plain else None


of_blank = lru_cache(256)(Part.of)


@cache
def exactly(card: Card) -> Part:
    return one_of(card_code(card), [card])


def one_of(words: str, cards: Iterable[Card]) -> Part:
    return Part.of(Blank(words, frozenset(cards)))


def either(cards: Iterable[Card]) -> Part:
    listed = sorted(set(cards))
    return one_of(" or ".join(map(card_code, listed)), listed)


def any_printed(suit: Suit, deck: Deck = STANDARD_DECK) -> Part:
    return one_of(f"?{SUIT_LETTERS[suit]}", deck.suit_cards(suit, None))


def _named(group: str, trump: Suit) -> str:
    """A single suit is called trump or by its own name."""
    suits = suits_meant(group, trump)
    return group if len(suits) > 1 else "trump" if suits == [trump] else SUIT_NAMES[suits[0]]


@cache
def unranked(size: str, group: str, trump: Suit, deck: Deck = STANDARD_DECK) -> Part:
    """`size` is 'small', 'lower' (below the bowers), 'any', or 'a', which with a suit's name is never the ace."""
    if size == "a" and group in SUIT_NAMES:
        cards = following(group, trump, deck).difference([JOKER], bowers(trump)[1:])
        return one_of(f"a {group[:-1]}", (card for card in cards if rank_of(card) != ACE))
    group = _named(group or "off" * (size == "small"), trump)
    cards = following(group, trump, deck)
    noun = group[:-1] if group in SUIT_NAMES else group if group == "trump" else f"{group} card".strip()
    if size == "small":
        return one_of(_SMALL_OFF if group == "off" else f"small {noun}", small(cards, trump))
    if size == "lower" and group == "trump":
        return one_of("lower trump", cards.difference([JOKER], bowers(trump)))
    return one_of(f"any {noun}", cards) if group else ANY_PART


def ranked(rank: int, group: str, trump: Suit) -> Part:
    cards = {make_card(suit, rank) for suit in suits_meant(group, trump)}
    if group == "off" and rank == JACK:
        cards -= {*bowers(trump)}
    return exactly(min(cards)) if len(cards) == 1 else one_of(f"{group or 'any'} {RANK_NAMES[rank]}", cards)


def suited(
    ranks: Sequence[int], smalls: int, length: int | None, group: str, trump: Suit, deck: Deck = STANDARD_DECK
) -> list[Part]:
    """These ranks and so many small cards, all of one suit. With `length`, the hand has just that many of the suit."""
    suits, group = suits_meant(group, trump), _named(group, trump)
    if length is None and (len(suits) == 1 or len(ranks) == 1) and not smalls:
        return [ranked(rank, group, trump) for rank in ranks]
    if group == "trump" and length is None:
        return [*(ranked(rank, group, trump) for rank in ranks), *[unranked("small", group, trump, deck)] * smalls]
    named = len(ranks) + smalls
    length, ways = length or named, []
    for suit in suits:
        whole, top = frozenset(deck.suit_cards(suit, trump)), frozenset(make_card(suit, rank) for rank in ranks)
        floor = min((strength(card, trump) for card in top), default=len(CARDS))
        lower = frozenset(card for card in whole if strength(card, trump) < floor)
        if top <= whole and len(top) == len(ranks) and length >= named:
            for rest in combinations(sorted(small(lower, trump) if smalls else lower), length - len(ranks)):
                cards = top.union(rest)
                ways.append(Way(cards, whole - cards if smalls or length > named or named == 1 else frozenset()))
    spelt = "-".join([*(RANK_LABELS[rank] for rank in ranks), *"x" * smalls])
    words = RANK_NAMES[ranks[0]] if len(ranks) == named == 1 else spelt
    words = f"{words} of {group}" if len(suits) == 1 else f"{group} {words}".strip()
    shape = {1: "singleton", 2: "doubleton", 3: "tripleton"}.get(length, "") * (length > named or named == 1)
    return [Part(f"{words} {shape}".strip(), tuple(ways))]


def void(group: str, trump: Suit, deck: Deck = STANDARD_DECK) -> Part:
    """No card of the suit. Of several suits, none of any."""
    group = _named(group, trump)
    return without(group, following(group, trump, deck))


def without(words: str, cards: frozenset[Card]) -> Part:
    return Part(f"no {words}", (Way(frozenset(), cards),))


def bare_bower(name: str, card: Card, trump: Suit, deck: Deck = STANDARD_DECK) -> Part:
    return Part(f"bare {name}", (Way(frozenset([card]), following("trump", trump, deck) - {card}),))


@cache
def two_suited(trump: Suit, deck: Deck = STANDARD_DECK) -> Part:
    kept = combinations(SUITS, 2)
    barred = (frozenset(card for card in deck if suit_of(card, trump) not in suits) for suits in kept)
    return Part("two-suited", tuple(Way(frozenset(), cards) for cards in barred))


def as_blank(part: Part, trump: Suit, deck: Deck = STANDARD_DECK) -> Blank:
    """A part of one card, in the short spelling that suits a trick."""
    cards = cards_of(part)
    for suit, name in enumerate(SUIT_NAMES):
        if part == unranked("small", name, trump, deck):
            return Blank(f"x{SUIT_LETTERS[suit]}", cards)
    return Blank("small off card" if part.words == _SMALL_OFF else part.words, cards)
