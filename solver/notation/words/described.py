"""Cards that are described rather than named: `R+1, green ace, x x`, `queen and ten of clubs`, `xC`, `a heart`."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from solver.game.cards import (
    CLUBS,
    HAND_SIZE,
    JACK,
    JOKER,
    NO_TRUMP,
    RANK_LETTERS,
    RANK_NAMES,
    STANDARD_DECK,
    SUIT_LETTERS,
    SUIT_NAMES,
    UNKNOWN,
    Card,
    Deck,
    Suit,
    bowers,
    left_bower,
    make_card,
    next_suit,
    printed_suit,
    rank_of,
)
from solver.game.errors import IllegalError, InputError, UnreadableError
from solver.game.legality import not_in_deck
from solver.game.told import Blank, Part
from solver.notation.text import plain, quote
from solver.notation.words import kinds
from solver.notation.words.card_words import Word, card_words, not_a_card
from solver.notation.words.cards import SUIT_WORDS, parse_card, parse_cards

_SUIT = "|".join([*SUIT_WORDS, "next"])
_AS_TRUMP = re.compile(rf"(?i)\(?\b(?:with|if) ({_SUIT}) (?:as|is|are|were) trumps?\b\)?")
# `R+1 in clubs`, `both bowers and the king in spades`, `R-K-10 of next`: the bowers can only be those of that suit.
_BOWERS_IN = re.compile(
    r"(?i)(\b(?:joker|benny|right|left|bowers?|[rl]{1,2}[7-9tjqkax10]*)"
    r"(?:(?:[ +-]{1,3}|(?:,| and)(?: the)? (?![1-4]|one|two|three))"
    r"(?:plus|one|two|three|[1-4]|10|[7-9tjqkax]|ace|king|queen|ten|nine|eight|seven|right|left|bower)){0,6})"
    rf" (?:in|(?:of )?(?=next ?(?:[,;]|$|and|plus|with)))\s?({_SUIT})(?!\w)"
)
_TOP_THREE = re.compile(r"(?i)\btop (?:three|3) trumps?\b")
_OF_NEXT = re.compile(r"(?i)(?:,| and).* of next")
# `two small trumps in next`, unless some other trump has been spoken of before.
_TRUMPS_IN = re.compile(rf"(?i)((?:(?!trump|bower|right|left|\b[rl](?![a-z])).)*\btrumps?) in ({_SUIT})(?!\w)")


class TwoWaysError(UnreadableError):
    """Ranks that may go with the bower before them or with the suit after them."""

    def __init__(self, words: str) -> None:
        super().__init__(
            f"In {words} after a bower, it is not clear which cards are trumps.",
            "Write the trumps together and then a comma, as in 'R L A, K of clubs'.",
        )


class Described(NamedTuple):
    parts: list[Part]  # in the order written, whole cards among them
    is_class: bool  # anything is told by its kind, so the cards left out are small
    trump: Suit


def own_trump(text: str, trump: Suit, turned: Suit) -> tuple[str, Suit]:
    """Without any `with clubs as trump`, and the suit that the rest is told by."""
    text = plain(text)
    if found := _AS_TRUMP.search(text):
        text, name = f"{text[: found.start()]},{text[found.end() :]}", found[1]
    elif (found := _BOWERS_IN.search(text) or _TRUMPS_IN.match(text)) and not _OF_NEXT.search(found[0]):
        text, name = f"{text[: found.end(1)]},{text[found.end() :]}", found[2]
    else:
        return text, trump
    if name.lower() == "next":
        kinds.need_trump("next", turned)
    return text, next_suit(turned) if name.lower() == "next" else SUIT_NAMES.index(SUIT_WORDS[name.lower()])


def parse_hand(
    text: str, trump: Suit, turned: Suit, with_bower: int | None = None, deck: Deck = STANDARD_DECK
) -> Described:
    """`turned` is the up-card's suit. `with_bower` settles a `TwoWaysError`: so many of the ranks are trumps."""
    if not re.search(r"(?i)\bxx?\b", text) and (parts := _named_cards(text, deck)) is not None:
        return Described(parts, False, trump)
    text, trump = own_trump(text, trump, turned)
    found = _describe(text, trump, deck, "off", with_bower)
    has_left = trump != NO_TRUMP and kinds.exactly(left_bower(trump)) in found.parts
    if has_left and re.search(f"(?i){SUIT_NAMES[trump][:-1]}", text):
        # Who holds J♣ and is void in spades means the cards printed so.
        printed = kinds.without(f"?{SUIT_LETTERS[trump]}", kinds.cards_of(kinds.any_printed(trump, deck)))
        found.parts[:] = [printed if part == kinds.void("trump", trump, deck) else part for part in found.parts]
    if sum(part.size for part in found.parts) > HAND_SIZE:  # so `xx` is one card that was not seen
        with suppress(InputError):
            if len(parts := _named_cards(text, deck) or []) == HAND_SIZE:
                return Described(parts, False, trump)
    return found


def parse_kinds(text: str, trump: Suit, deck: Deck = STANDARD_DECK) -> list[Part]:
    """Cards that need not be a whole hand."""
    return _named_cards(text, deck) or _describe(text, trump, deck, "").parts


def parse_blanks(text: str, trump: Suit, deck: Deck = STANDARD_DECK) -> list[Blank]:
    """Cards one by one, as they were played. A card that is certain is a blank that can be only that card."""
    parts = _named_cards(text, deck)
    if parts is None:
        parts = _describe(re.sub(r"(?i)(?<![\w-])(?:xx?|\?\?)(?![\w?♣♦♥♠-])(?! of )", "?", text), trump, deck, "").parts
    for part in parts:
        if part.size != 1 or part.ways[0].barred or part == kinds.UPCARD_PART:
            raise UnreadableError(f"{quote(part.words)} is not one card.", "Write each card by itself, or ? for it.")
    return [_as_blank(part, trump, deck) for part in parts]


_as_blank = lru_cache(256)(kinds.as_blank)


def parse_blank(text: str, trump: Suit, deck: Deck = STANDARD_DECK) -> Blank:
    blanks = parse_blanks(text, trump, deck)
    if len(blanks) != 1:
        raise UnreadableError(
            f"One card is needed, but {quote(text)} names {len(blanks)}.", "Write it as in JS, 10♥ or 'small club'."
        )
    return blanks[0]


@lru_cache(1024)
def _named_cards(text: str, deck: Deck) -> list[Part] | None:
    try:
        cards = parse_cards(text, unknown=True)
    except InputError:
        return None
    if strays := [card for card in cards if card != UNKNOWN and card not in deck]:
        raise not_in_deck(max(strays))
    return [kinds.ANY_PART if card == UNKNOWN else kinds.exactly(card) for card in cards]


def _check_deck(words: list[Word], deck: Deck) -> None:
    marks = "".join("*" if word[:2] == ("B", "B") else word.sort for word in words)
    if "*" in marks.replace("v*", "") and not deck.has_joker:  # 'no joker' is true of any deck
        raise not_in_deck(JOKER)
    if strays := [card for card in map(parse_card, _meant(words, "c")) if card not in deck]:
        raise not_in_deck(max(strays))
    if (lowest := min(_ranks(words), default=JACK)) not in deck.ranks:
        fix = not_in_deck(make_card(CLUBS, lowest)).fix
        raise IllegalError(f"This deck has no {RANK_NAMES[lowest]}s.", fix)


def _describe(text: str, trump: Suit, deck: Deck, unsaid: str, with_bower: int | None = None) -> Described:
    words = card_words(_TOP_THREE.sub("joker right left", text) if deck.has_joker else text)
    _check_deck(words, deck)
    if bower := next((word for word in words if word.sort in "Bb"), None):
        kinds.need_trump(bower.written, trump)
    reading = _Reading(trump, deck, unsaid, with_bower)
    sorts, at = "".join(word.sort for word in words), 0
    while at < len(words):
        for pattern, read in _PATTERNS:
            if (found := pattern.match(sorts, at)) and (parts := read(reading, words[at : found.end()])) is not None:
                break
        else:
            raise _unclear(text, words, at)
        if not all(part.ways for part in parts):
            raise UnreadableError(f"No hand can hold {_written(words[at : found.end()])}.", "Check the cards.")
        reading.take(parts, found[0])
        at = found.end()
    is_class = any(word.sort in "BbtzxyXuv2" or word.meaning in ("next", "green", "off") for word in words)
    is_open = any(kinds.certain_card(part) is None and part != kinds.ANY_PART for part in reading.parts)
    return Described(reading.parts, is_class or is_open, trump)


def _written(words: list[Word]) -> str:
    return quote(" ".join(dict.fromkeys(word.written for word in words)).replace(" ,", ","))


def _unclear(text: str, words: list[Word], at: int) -> InputError:
    word = words[at]
    if {each.sort for each in words} <= set("crs?o&,"):
        try:
            parse_cards(text, unknown=True)
        except InputError as error:
            return error
    if word.sort in "rp":
        return UnreadableError(
            f"{quote(word.written)} has no suit.", "Write as in 'king of clubs', 'king of trump' or 'off king'."
        )
    if word.sort in "sjt":
        return UnreadableError(
            f"{quote(word.written)} does not say which cards, or how many.",
            "Write as in 'king of clubs', 'a small club' or 'two clubs'.",
        )
    return not_a_card(word.written)


def _meant(words: list[Word], sorts: str) -> list[str]:
    return [word.meaning for word in words if word.sort in sorts]


def _ranks(words: list[Word]) -> list[int]:
    return [RANK_LETTERS.index(letter) for letter in _meant(words, "rp")]


def _count(words: list[Word]) -> int:
    return int(next(iter(_meant(words, "an")), 1))


class _Reading:
    """Each method reads the words that one pattern matched, or gives None if they do not mean that after all."""

    def __init__(self, trump: Suit, deck: Deck, unsaid: str, with_bower: int | None) -> None:
        self.trump, self.deck = trump, deck
        self.with_bower = with_bower
        self.unsaid = unsaid  # the suits of 'an ace'
        self.parts: list[Part] = []
        self.since_bower: str | None = None  # while a bare rank would be a trump: the signs since the last trump

    def take(self, parts: list[Part], sorts: str) -> None:
        self.parts += parts
        if not parts:
            self.since_bower = None if self.since_bower is None else self.since_bower + sorts
        elif "B" in sorts or (self.since_bower is not None and not sorts.strip("ry+n")):
            self.since_bower = ""
        else:
            self.since_bower = None

    def nothing(self, words: list[Word]) -> list[Part]:
        return []

    def single(self, words: list[Word]) -> list[Part]:
        sort, meaning, _ = words[-1]
        if sort == "c":
            return [kinds.exactly(parse_card(meaning))]
        if sort == "Q":
            return [kinds.any_printed(SUIT_NAMES.index(meaning), self.deck)]
        if sort in "xX":
            return [kinds.unranked("small", meaning, self.trump, self.deck)] * _count(words)
        if sort == "b":
            return [kinds.one_of("a bower", bowers(self.trump))] * _count(words)
        return [{"?": kinds.ANY_PART, "u": kinds.UPCARD_PART, "2": kinds.two_suited(self.trump, self.deck)}[sort]]

    def alternatives(self, words: list[Word]) -> list[Part]:
        cards = [*map(parse_card, _meant(words, "c"))]
        for group in _meant(words, "sjt"):
            cards += [card for rank in _ranks(words) for card in kinds.cards_of(kinds.ranked(rank, group, self.trump))]
        return [kinds.either(cards)]

    def shaped_card(self, words: list[Word]) -> list[Part]:
        card = parse_card(_meant(words, "c")[0])
        return kinds.suited(
            [rank_of(card)], 0, int(_meant(words, "d")[0]), SUIT_NAMES[printed_suit(card)], self.trump, self.deck
        )

    def void(self, words: list[Word]) -> list[Part]:
        return [kinds.void(_meant(words, "sjt")[0], self.trump, self.deck)]

    def lacking(self, words: list[Word]) -> list[Part]:
        """`no aces`, `no bower`, `no right`, `no ?S`."""
        if words[-1].sort == "Q":
            (part,) = self.single(words)
            return [kinds.without(part.words, kinds.cards_of(part))]
        if words[-1].sort == "b":
            return [kinds.without("bower", frozenset(bowers(self.trump)))]
        if words[-1].sort == "B":
            name, card = self._bower(words)
            return [kinds.without(name, frozenset([card]))] * (card in self.deck)
        (rank,), group = _ranks(words), "".join(_meant(words, "j"))
        cards = kinds.cards_of(kinds.ranked(rank, group, self.trump))
        return [kinds.without(f"{group} {RANK_NAMES[rank]}".strip(), cards)]

    def _bower(self, words: list[Word]) -> tuple[str, Card]:
        right, left = bowers(self.trump)
        return {"B": ("joker", JOKER), "R": ("right", right), "L": ("left", left)}[_meant(words, "B")[0]]

    def bower(self, words: list[Word]) -> list[Part] | None:
        name, card = self._bower(words)
        if lengths := _meant(words, "d"):
            return [kinds.bare_bower(name, card, self.trump, self.deck)] if lengths == ["1"] else None
        return [
            kinds.exactly(card),
            *[kinds.unranked("lower", "trump", self.trump, self.deck)] * len(_meant(words, "g")),
        ]

    def more_trumps(self, words: list[Word]) -> list[Part] | None:
        size = "small" if _meant(words, "m") == ["small"] else "lower"
        return (
            None if self.since_bower is None else [kinds.unranked(size, "trump", self.trump, self.deck)] * _count(words)
        )

    def glued_count(self, words: list[Word]) -> list[Part] | None:
        """`R+1 green ace` has two trumps, where `right plus one green ace` has one."""
        return self.more_trumps(words) if words[1].written.isdigit() else None

    def bare_ranks(self, words: list[Word]) -> list[Part] | None:
        if self.since_bower is None:
            return None
        return kinds.suited(_ranks(words), len(_meant(words, "y")), None, "trump", self.trump, self.deck)

    def ranks_before_comma(self, words: list[Word]) -> list[Part] | None:
        """In `R L A, K of clubs` the ace goes with the bowers."""
        return self.bare_ranks(words) if self.since_bower == "" else None

    def ranks_then_suit(self, words: list[Word]) -> list[Part]:
        is_trump = kinds.suits_meant(_meant(words, "sjt")[0], self.trump) == [self.trump]
        is_joined = len({word.written for word in words if word.sort in "ry"}) == 1
        has_comma = any(word.sort == "," for word in words)
        after = ("", "," * has_comma, "&" * has_comma)
        if words[0].sort != "r" or is_trump or is_joined or self.since_bower not in after:
            return self.suited(words)
        if self.with_bower is None:
            raise TwoWaysError(_written(words))
        cut = [at for at, word in enumerate(words) if word.sort in "ry"][: self.with_bower + 1][-1]
        return [*(self.bare_ranks(words[:cut]) or []), *self.suited(words[cut:])]

    def suited(self, words: list[Word]) -> list[Part]:
        ranks, groups, lengths = _ranks(words), _meant(words, "sjt"), _meant(words, "d")
        group = groups[0] if groups else self.unsaid * (ranks != [JACK] and not _meant(words, "m"))
        return kinds.suited(
            ranks, len(_meant(words, "xy")), int(lengths[0]) if lengths else None, group, self.trump, self.deck
        )

    def several(self, words: list[Word]) -> list[Part] | None:
        """`two green aces`, `the black jacks`."""
        (part,) = self.suited(words)
        cards = sorted(kinds.cards_of(part), reverse=True)
        count = _count(words) if _meant(words, "n") else len(cards) if len(cards) == 2 else None
        if count is None:
            return None
        if count > len(cards):
            return [part._replace(ways=())]
        return [*map(kinds.exactly, cards)] if count == len(cards) else [part] * count

    def unranked(self, words: list[Word]) -> list[Part] | None:
        count, group = _count(words), next(iter(_meant(words, "sjt")), "")
        if not _meant(words, "an") and re.fullmatch("[a-z]{4,}s", words[-1].written.lower()):
            return None  # 'small clubs' does not say how many
        size = next(iter(_meant(words, "m")), "a" if words[0].sort == "a" else "any")
        if size in ("a", "any") and group == "trump" and self.since_bower is not None and words[0].sort != "m":
            size = "lower"
        return [kinds.unranked(size, group, self.trump, self.deck)] * count


_Read = Callable[[_Reading, list[Word]], list[Part] | None]
# Over the classes of `card_words`. The first that matches and can be read is taken.
_PATTERNS: list[tuple[re.Pattern[str], _Read]] = [
    (re.compile(pattern), read)
    for pattern, read in (
        (r"c(\|c)+|a?r(\|a?r)+o?[sjt]", _Reading.alternatives),
        (r"a?dc|cd(?![cjr])", _Reading.shaped_card),
        (r"a?vo?[sjt]k?|a?[sjt]v(?!o?[sjt])", _Reading.void),
        (r"vj?[rp](?!o?[st])|v[bBQ]", _Reading.lacking),
        (r"a?dB|Bd(?![cjr])", _Reading.bower),
        (r"t?a?gB|t?Bg?(ot)?", _Reading.bower),
        (r"\+nm?(t(?![rp])|(?=[,&xcXa?]|$))", _Reading.more_trumps),
        (r"\+n(?!m?j?[pks])", _Reading.glued_count),
        (r"[ry]+(?=[,&])(?!(&r)+o?[sjt])", _Reading.ranks_before_comma),
        (r"[an]?d?r([,&]?[ry])*(o[sjt]|[st]|j(?![rpkd]))(d(?![cjr]))?|x+o[sjt]", _Reading.ranks_then_suit),
        (r"n?[jt]p|npoj|np", _Reading.several),
        (r"[an]?(d[jt]|[jt]d?|s)r[ry]*(d(?![cjr]))?", _Reading.suited),
        (r"(a?dr|[an]r|mr)y*(d(?![cjr]))?|ry*d", _Reading.suited),
        (r"[ry]+", _Reading.bare_ranks),
        (r"[an]?m(k?o[sjt]|[sjt]k?(?![rp])|[st]|k?)|[an](k?o[sjt]|[sjt]k?|k)", _Reading.unranked),
        (r"[cQ?u2]|n?[xX]|[an]?b", _Reading.single),
        (r"[,&+z]", _Reading.nothing),
    )
]
