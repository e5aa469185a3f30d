"""Cards as people type them: `Js`, `♠J`, `10d`, `AdKd`, `KQs`, `♠J9`, `jack of spades`."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import groupby

from solver.game.cards import (
    CARDS,
    JOKER,
    RANK_LETTERS,
    RANK_NAMES,
    SUIT_LETTERS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    Card,
    Suit,
    card_code,
    make_card,
)
from solver.game.errors import UnreadableError
from solver.game.position import UNKNOWN
from solver.notation import variants
from solver.notation.text import closest, plain, quote

_RANKS, _SUITS = RANK_LETTERS.lower(), SUIT_LETTERS.lower()
_JOKER = "b"  # among the letters of ranks and suits
SUIT_WORDS = {
    word: name for name, symbol in zip(SUIT_NAMES, SUIT_SYMBOLS, strict=True) for word in (name, name[:-1], symbol)
}
SUIT_SPELLINGS = SUIT_WORDS | dict(zip(_SUITS, SUIT_NAMES, strict=True))
_WORDS = {
    **dict(zip(RANK_NAMES, _RANKS, strict=True)),
    **{word: name[0] for word, name in SUIT_WORDS.items()},
    **dict.fromkeys(("of", "and", "the"), ""),
    **dict.fromkeys(("b", "joker", "benny", "bennie"), _JOKER),
}
_LOW_WORDS = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
# Unicode's pictures of cards: a row of sixteen for each suit.
_PICTURES = {
    0x1F0A0 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate("shdc")
    for column, rank in zip((7, 8, 9, 10, 11, 13, 14, 1), _RANKS, strict=True)
} | dict.fromkeys((0x1F0BF, 0x1F0DF), " joker ")  # but not the emoji, which adorns posts
_SYMBOLS = str.maketrans(SUIT_SYMBOLS, _SUITS)
_GAPS = re.compile(r"""[\s,;/|.:+&()\[\]{}"']+""")
_FORUM = re.compile(r"(?i)\(?card_(10|\w)-([cdhs])\b\)?")
_BOWER_MARK = re.compile(r"(?<=[♣♦♥♠CDHS]) ?\([LR]\)")  # as the terminal prints a hand
_SOME_CARD = re.compile(r"\b(?i:an? (?:small |low )?(?:club|diamond|heart|spade))\b|(?:^|(?<=and ))a [♣♦♥♠](?=\W*$)")
_ARTICLE = re.compile(rf"\ban?(?= (?i:{'|'.join(RANK_NAMES)}|joker|benny)\b)")
_BEST_BOWER = re.compile(r"(?i)\bbest bower\b")
# The usual spellings, which need no working out: `JS`, `Js` and `SJ`.
_CODES = {
    spelt: card for card, code in enumerate(map(card_code, CARDS)) for spelt in (code, code.capitalize(), code[::-1])
}
MAX_WORDS = 100
_HOW = "Write a rank (9 10 J Q K A) and a suit (C D H S), such as JS or 10♥."


def parse_cards(text: str, *, unknown: bool = False) -> list[Card]:
    """The cards in the order written. With `unknown`, a `?` stands for a card that was not seen."""
    with suppress(KeyError):
        return [_CODES[word] for word in text.split()]
    return list(_read_cards(text, unknown))


def named_suit(text: str) -> Suit | None:
    """The suit, if `text` is its name, letter or symbol and no more."""
    name = SUIT_SPELLINGS.get(plain(text).lower().strip(" ."))
    return None if name is None else SUIT_NAMES.index(name)


def is_joker(text: str) -> bool:
    with suppress(UnreadableError):
        return parse_cards(text) == [JOKER]
    return False


def spell_out(text: str) -> str:
    """With pictures of cards and a forum's codes as ranks and suits, and without the terminal's marks on bowers."""
    return _BOWER_MARK.sub(" ", _FORUM.sub(r" \1\2 ", plain(text).translate(_PICTURES)))


@lru_cache(1024)
def _read_cards(text: str, unknown: bool) -> list[Card]:
    cards: list[Card] = []
    spelt = spell_out(text)
    if vague := _SOME_CARD.search(spelt):
        raise UnreadableError(
            f"{quote(vague[0])} does not say which card it is.", "Give its rank too, such as 9 or K. The ace is 'ace'."
        )
    words = _GAPS.split(_BEST_BOWER.sub("joker", _ARTICLE.sub(" ", spelt)), MAX_WORDS)
    if len(words) > MAX_WORDS or spelt.count("-") > MAX_WORDS:
        raise UnreadableError("There are more cards here than in the deck.", "Check the line.")
    try:
        pieces = [piece for word in words for piece in _pieces(word)]
    except UnreadableError:
        variants.refuse_named(spelt.lower())
        raise
    # A rank or suit that stands alone belongs with its neighbours, as in `J ♠` or `♠ J 9`; it never borrows
    # the suit of a whole card, since `JS K 9H` is more likely a slip than two hearts.
    for is_loose, run in groupby(pieces, lambda piece: piece[1] != "?" and len(_runs(piece[1])) == 1):
        found = list(run)
        if is_loose:
            found = [(" ".join(written for written, _ in found), "".join(letters for _, letters in found))]
        for written, letters in found:
            if letters == "?" and not unknown:
                raise UnreadableError(f"{quote(written)} is not a card, and this one has to be known.", _HOW)
            cards += [UNKNOWN] if letters == "?" else _read_run(letters, written)
    return cards


def parse_card(text: str, *, unknown: bool = False) -> Card:
    cards = parse_cards(text, unknown=unknown)
    if len(cards) != 1:
        raise UnreadableError(f"One card is needed, but {quote(text)} names {len(cards)}.", _HOW)
    return cards[0]


@lru_cache(1024)
def _pieces(word: str) -> list[tuple[str, str]]:
    """Each part of a word between dashes, as written and as letters."""
    if re.fullmatch(f"[{SUIT_SYMBOLS}]-+", word):  # a void, as in `♦-`
        return []
    parts = [(part, letters) for part in re.split("[-_]", word) if (letters := _letters(part))]
    joined = "".join(letters for _, letters in parts)
    is_one_suit = not {"?", _JOKER} & {*joined} and sum(letter in _SUITS for letter in joined) == 1
    return [(word, joined)] if is_one_suit else parts


def _letters(written: str) -> str:
    word = written.lower()
    if word in ("?", "??", "x", "xx", "unknown"):
        return "?"
    letters = (_WORDS | _LOW_WORDS).get(word, word.replace("10", "t").translate(_SYMBOLS))
    if letters == _JOKER or not letters.strip(_RANKS + _SUITS):
        return letters
    if re.fullmatch(f"[2-6][{_SUITS}]?|[{_SUITS}][2-6]", letters):
        cause = f"{quote(written)} is not in the euchre deck, which runs from nine to ace, or from seven with 32 cards."
        raise UnreadableError(cause, _HOW)
    if "?" in word or "\ufffd" in word:
        raise UnreadableError(
            f"{quote(written)} has no suit: its symbol may have been lost when the file was saved.",
            "Save the file as UTF-8, or write the suits as C D H S.",
        )
    guess = closest(word, [*RANK_NAMES, *SUIT_NAMES, "joker", "benny"], 0.75)
    raise UnreadableError(f"{quote(written)} is not a card.", f"Did you mean '{guess}'?" if guess else _HOW)


@lru_cache(1024)
def _runs(letters: str) -> list[str]:
    return re.findall(f"[{_RANKS}]+|[{_SUITS}]+", letters)


@lru_cache(1024)
def _read_run(letters: str, written: str) -> list[Card]:
    """Ranks and suits by turns. Whichever comes first says whether a suit follows its ranks or leads them."""
    if letters == _JOKER:
        return [JOKER]
    runs = _runs(letters)
    if len(runs) == 1:
        raise UnreadableError(f"{quote(written)} has no {'rank' if letters[0] in _SUITS else 'suit'}.", _HOW)
    suits, ranks = (runs[::2], runs[1::2]) if letters[0] in _SUITS else (runs[1::2], runs[::2])
    if len(suits) != len(ranks) or any(len(suit) > 1 for suit in suits):
        raise UnreadableError(
            f"In {quote(written)} it is not clear which suit goes with which rank.",
            "Write each card by itself, such as JS 9H.",
        )
    return [
        make_card(_SUITS.index(suit), _RANKS.index(rank))
        for suit, held in zip(suits, ranks, strict=True)
        for rank in held
    ]
