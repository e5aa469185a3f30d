"""The words in which players describe cards, each sorted into a class of one letter for `described` to match."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from solver.game.cards import RANK_LETTERS, RANK_NAMES, SUIT_LETTERS, SUIT_NAMES, SUIT_SYMBOLS, card_code
from solver.game.errors import InputError, UnreadableError
from solver.notation import variants
from solver.notation.text import closest, quote
from solver.notation.words.cards import MAX_WORDS, parse_cards, spell_out


class Word(NamedTuple):
    sort: str
    meaning: str
    written: str


COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5} | {str(count): count for count in range(1, 6)}
SUIT_WORDS = {
    word: name for name, symbol in zip(SUIT_NAMES, SUIT_SYMBOLS, strict=True) for word in (name, name[:-1], symbol)
}
_LETTERS = dict(zip(SUIT_LETTERS.lower(), SUIT_NAMES, strict=True))
_RANKS = dict(zip(RANK_NAMES, RANK_LETTERS, strict=True))


def _all(sort: str, meaning: str, words: str) -> dict[str, tuple[str, str]]:
    return dict.fromkeys(words.split(), (sort, meaning))


# Besides these: c is a whole card, y a small card joined to a rank (Kx), X a small card of a suit, Q any of a suit.
_VOCABULARY = {
    **{name: ("r", letter) for name, letter in _RANKS.items()},
    **{f"{name}s": ("p", letter) for name, letter in _RANKS.items()},
    **{word: ("n", str(count)) for word, count in COUNTS.items()},
    **{word: ("s", name) for word, name in (SUIT_WORDS | _LETTERS).items()},
    **{word: ("j", word) for word in ("next", "green", "red", "black")},
    **_all("j", "off", "off offsuit side outside"),
    **_all("t", "trump", "trump trumps"),
    **_all("n", "2", "both pair"),
    **_all("a", "1", "an another"),
    **_all("B", "R", "right"),
    **_all("B", "L", "left"),
    **_all("b", "", "bower bauer"),
    **_all("m", "small", "small smalls low little baby"),
    **_all("m", "lower", "lower other more"),
    **_all("m", "any", "any"),
    **_all("k", "", "card cards ones"),
    **_all("d", "1", "singleton bare lone stiff unguarded unprotected"),
    **_all("d", "2", "doubleton"),
    **_all("d", "3", "tripleton"),
    **_all("g", "", "guarded protected"),
    **_all("v", "", "void no"),
    **_all("2", "", "twosuited"),
    **_all("z", "", "junk trash garbage rags nothing"),
    **_all("u", "", "upcard"),
    **_all("?", "", "? unknown"),
    **_all("x", "", "x"),
    **_all("o", "", "of in"),
    **_all("|", "", "or"),
    **_all("+", "", "+ plus"),
    **_all("&", "", "and & with"),
    **_all(",", "", ", ; / |"),
    **_all("", "", "the my"),
}
_JOINED = [
    (re.compile(pattern, re.IGNORECASE), words)
    for pattern, words in (
        (r"\b(?:no|without(?: a| the)?) bowers?\b", "no bower"),
        (r"\b(?:(?:both|two|2|the) )+(?:bowers|bauers)\b|\bbowers\b", "right left"),
        (r"\b(right|left) (?:bower|bauer)\b", r"\1"),
        (r"\b(?:off|side|non)[- ](?:suit(?:ed)?|trump)\b", "off"),
        (r"\b(green|next)[- ]suit(?:ed)?\b", r"\1"),
        (r"\bcross[- ]?suit\b", "green"),
        (r"\b(?:two|2)[- ]suited\b", "twosuited"),
        (r"\b(?:up|turn)[- ]card\b", "upcard"),
        (r"\b(?:a )?pair of\b", "two"),
        (r"\bnothing else\b|\b(?:the )?rest (?:is |are |was |were )?(?:junk|trash|garbage|small|low)\b", "junk"),
    )
]
_RUN = re.compile(r"([cdhs♣♦♥♠]?)([rl]{0,2}[9tjqkax]*)([cdhs♣♦♥♠]?)")
_SIGNS = re.compile(r"""[,;/|+&]|[^\s,;/|+&.:()\[\]{}"']+""")
_NAMES_SUIT = re.compile(rf"(?i)[{SUIT_SYMBOLS}]|\b(?:{'|'.join(SUIT_WORDS)}|red|black)\b|[x?][cdhs]\b")


def names_suit(text: str) -> bool:
    """Whether `text` tells the suits apart by more than their relation to trump."""
    text = spell_out(text)
    return bool(_NAMES_SUIT.search(text)) or any(map(_whole_cards, _SIGNS.findall(text)[:MAX_WORDS]))


def card_words(text: str) -> list[Word]:
    """Raises InputError, naming it, at a word that says nothing of cards."""
    text = spell_out(text)
    for pattern, words in _JOINED:
        text = pattern.sub(words, text)
    written = _SIGNS.findall(text)
    if len(written) > MAX_WORDS:
        raise UnreadableError("There are more cards here than in the deck.", "Check the line.")
    try:
        found = [word for each in written for word in _sorted(each) if word.sort]
    except InputError:
        variants.refuse_named(re.sub(r"\bno trumps?\b", "", text.lower()))  # here that is a void
        raise
    return [word._replace(sort="a", meaning="1") if _is_article(found, at) else word for at, word in enumerate(found)]


@lru_cache(1024)
def _whole_cards(written: str) -> list[Word]:
    with suppress(InputError):
        return [Word("c", card_code(card), written) for card in parse_cards(written)]
    return []


@lru_cache(1024)
def _sorted(written: str) -> list[Word]:
    word = written.lower()
    if word in _VOCABULARY:
        return [Word(*_VOCABULARY[word], written)]
    if cards := _whole_cards(written):
        return cards
    if not word.strip("?"):
        return [Word("?", "", "?")] * min(len(word), 6)
    if found := re.fullmatch(r"\?([cdhs♣♦♥♠])|([cdhs♣♦♥♠])\?", word):
        return [Word("Q", _VOCABULARY[found[1] or found[2]][1], written)]
    pieces = word.split("-")
    letters = "".join(_RANKS.get(piece, {"right": "r", "left": "l"}.get(piece, piece)) for piece in pieces)
    run = _RUN.fullmatch(letters.lower().replace("10", "t"))
    if run and run[2] and not (run[1] and run[3]) and written not in ("at", "hat", "tax"):
        return _run(run[2].upper(), run[1] or run[3], written)
    if len(pieces) > 1:
        return [found for piece in written.split("-")[:MAX_WORDS] if piece for found in _sorted(piece)]
    if re.fullmatch(r"[2-8][cdhs♣♦♥♠]|[cdhs♣♦♥♠][2-8]|[6-8]|six|seven|eight", word):
        parse_cards(written)  # which says that it is not in the deck
    guess = closest(word, (known for known in _VOCABULARY if len(known) > 3), 0.75)
    raise NotUnderstoodError(written, guess)


class NotUnderstoodError(UnreadableError):
    def __init__(self, word: str, guess: str | None) -> None:
        how = "Write cards as in 'JS 10♥', 'R+1', 'green ace' or 'x', with ? for one that is not known."
        super().__init__(f"{quote(word)} is not a card.", f"Did you mean '{guess}'?" if guess else how)
        self.word, self.guess = word, guess


def _run(letters: str, suit: str, written: str) -> list[Word]:
    """Such as `RAK`, `Kx`, `xx` or `KxC`."""
    name = _VOCABULARY[suit][1] if suit else ""
    if not letters.strip("X"):
        return [Word("X" if suit else "x", name, written)] * len(letters)
    words = [Word("B" if letter in "RL" else "y" if letter == "X" else "r", letter, written) for letter in letters]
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
        is_name = after.written.lower() in _RANKS
        return (is_name and (is_small_letter or is_first)) or (is_small_letter and is_first and beyond != "r")
    if after.sort in "jt":
        return is_small_letter or (is_first and after.sort == "j" and beyond in "rk")
    return after.sort in "mdbgvk" and (is_small_letter or is_first)
