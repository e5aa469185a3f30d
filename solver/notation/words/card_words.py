"""The words in which players describe cards, each sorted into a class of one letter for `described` to match."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from solver.game.cards import JOKER, RANK_LETTERS, RANK_NAMES, SUIT_SYMBOLS, card_code
from solver.game.errors import InputError, UnreadableError
from solver.notation import variants
from solver.notation.text import closest, quote
from solver.notation.words.cards import MAX_WORDS, SUIT_SPELLINGS, SUIT_WORDS, parse_cards, spell_out
from solver.notation.words.tokens import Token, tokenize, vocabulary


class Word(NamedTuple):
    sort: str
    meaning: str
    written: str


COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5} | {str(count): count for count in range(1, 6)}
# Besides these: c is a whole card, y a small card joined to a rank (Kx), X a small card of a suit, Q any of a suit.
_SORTS = {
    **{"rank": "r", "ranks": "p", "count": "n", "suit": "s", "letter": "s", "group": "j", "trump": "t", "an": "a"},
    **{"bower": "B", "somebower": "b", "size": "m", "noun": "k", "shape": "d", "guarded": "g", "void": "v", "x": "x"},
    **{"suited": "2", "junk": "z", "upcard": "u", "unknown": "?", "of": "o", "or": "|", "plus": "+", "and": "&"},
    "comma": ",",
}
_RUN = re.compile(rf"([cdhs♣♦♥♠]?)(b?[rl]{{0,2}}[{RANK_LETTERS.lower()}x]*)([cdhs♣♦♥♠]?)")
_NAMES_SUIT = re.compile(rf"(?i)[{SUIT_SYMBOLS}]|\b(?:{'|'.join(SUIT_WORDS)}|red|black)\b|[x?][cdhs]\b")


def names_suit(text: str) -> bool:
    """Whether `text` tells the suits apart by more than their relation to trump."""
    words = (token.written for token in tokenize(text, "cards")[:MAX_WORDS])
    return bool(_NAMES_SUIT.search(spell_out(text))) or any(
        each.sort == "c" for word in words for each in _whole_cards(word)
    )


def card_words(text: str) -> list[Word]:
    """Raises InputError, naming it, at a word that says nothing of cards."""
    tokens = [token for token in tokenize(text, "cards") if "filler" not in token.senses]
    if len(tokens) > MAX_WORDS:
        raise UnreadableError("There are more cards here than in the deck.", "Check the line.")
    try:
        found = [word for token in tokens for word in _known(token) or _spelt(token.written)]
    except InputError:
        variants.refuse_named(text.lower())
        raise
    return [word._replace(sort="a", meaning="1") if _is_article(found, at) else word for at, word in enumerate(found)]


@lru_cache(1024)
def _whole_cards(written: str) -> list[Word]:
    with suppress(InputError):
        cards = parse_cards(written)
        return [Word("B" if card == JOKER else "c", card_code(card), written) for card in cards]
    return []


def _known(token: Token) -> list[Word]:
    if "spelt" in token.senses:
        return card_words(token.senses["spelt"].replace("_", " "))
    return [Word(_SORTS[name], value, token.written) for name, value in token.senses.items() if name in _SORTS]


@lru_cache(1024)
def _spelt(written: str) -> list[Word]:
    word = written.lower()
    if cards := _whole_cards(written):
        return cards
    if found := re.fullmatch(r"\?([cdhs♣♦♥♠])|([cdhs♣♦♥♠])\?", word):
        return [Word("Q", SUIT_SPELLINGS[found[1] or found[2]], written)]
    run = _RUN.fullmatch(word.replace("-", "").replace("10", "t"))
    if run and run[2] and not (run[1] and run[3]) and written not in ("at", "hat", "tax", "bat", "bad", "brat"):
        return _run(run[2].upper(), run[1] or run[3], written)
    if re.fullmatch(r"[2-6][cdhs♣♦♥♠]|[cdhs♣♦♥♠][2-6]|6|six", word):
        parse_cards(written)  # which says that it is not in the deck
    guess = closest(word, (known for known in vocabulary("cards") if len(known) > 3 and known.isalpha()), 0.75)
    raise not_a_card(written, guess)


def not_a_card(word: str, guess: str | None = None) -> UnreadableError:
    how = "Write cards as in 'JS 10♥', 'R+1', 'green ace' or 'x', with ? for one that is not known."
    return UnreadableError(f"{quote(word)} is not a card.", f"Did you mean '{guess}'?" if guess else how)


def _run(letters: str, suit: str, written: str) -> list[Word]:
    """Such as `RAK`, `Kx`, `xx` or `KxC`."""
    name = SUIT_SPELLINGS.get(suit, "")
    if not letters.strip("X"):
        return [Word("X" if suit else "x", name, written)] * len(letters)
    words = [Word("B" if letter in "BRL" else "y" if letter == "X" else "r", letter, written) for letter in letters]
    return words + [Word("o", "", written), Word("s", name, written), Word(",", "", "")] * bool(suit)


def _is_article(words: list[Word], at: int) -> bool:
    """`a green ace` and `A heart`, but not `R L A green ace` or `a k q of clubs`."""
    if words[at].written not in ("a", "A") or at + 1 == len(words):
        return False
    before, after = words[at - 1].sort if at else ",", words[at + 1]
    beyond = words[at + 2].sort if at + 2 < len(words) else ","
    is_small_letter, is_first = words[at].written == "a", before not in "Brj"
    if after.sort == "s":
        return after.written.lower() == after.meaning[:-1] or (is_small_letter and is_first and beyond in ",&")
    if after.sort == "r":
        is_name = after.written.lower() in RANK_NAMES
        return (is_name and (is_small_letter or is_first)) or (is_small_letter and is_first and beyond != "r")
    if after.sort in "jt":
        return is_small_letter or (is_first and after.sort == "j" and beyond in "rk")
    return after.sort in "mdbgvk" and (is_small_letter or is_first)
