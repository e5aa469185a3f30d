"""What-ifs: `partner has JC, left has no hearts`, `dealer has at least two trumps`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from solver.game.cards import HAND_SIZE, RANK_NAMES, STANDARD_DECK, SUIT_NAMES, Card, Deck, Suit, card_code
from solver.game.errors import UnreadableError
from solver.game.seats import SEAT_NAMES
from solver.game.told import MAX_SUPPOSITIONS, Part, Supposition
from solver.notation.text import plain, quote
from solver.notation.words import kinds
from solver.notation.words.card_words import COUNTS
from solver.notation.words.cards import parse_cards
from solver.notation.words.described import parse_kinds
from solver.notation.words.seats import Seating
from solver.support.words import NUMBER_WORDS, the_card

_VERB = (
    r"(?:(?P<lacks>(?:does|do|did)(?: not|n'?t) (?:have|hold)|lack(?:s|ed)?"
    r"|(?:is|are|was|were) (?:void|out)(?: in| of)?)|ha(?:s|ve|d)|holds?|held)"
)
_CLAUSE = re.compile(rf"(?i)(?:and |that )?(?P<who>.+?) (?P<verb>{_VERB}) (?P<what>.+)")
_ANY_VERB = _VERB.replace("?P<lacks>", "?:")
_BREAK = re.compile(rf"(?i)(?:[,;]|\b(?:and|but)\b)(?= ?(?:(?!and\b)[^\s,;]+ ){{1,3}}{_ANY_VERB} )")
_NUMBER = "|".join(COUNTS)
_QUANTITY = re.compile(
    rf"(?i)(?:(?P<none>no|neither)|(?P<bound>at least|at most|exactly|only|just)? ?(?P<count>{_NUMBER})"
    r"(?P<open>\+| or more| or fewer| or less)?)(?: of)? (?P<kind>.+)"
)
_NEXT_AMOUNT = re.compile(rf"(?i)(?:,| and| but| nor)+ (?=(?:no|at least|at most|exactly|{_NUMBER}) )")
_SPELT_OUT = re.compile(r"(?i)(\d) to (\d) of (.+)")
_PLURAL = re.compile(rf"(?i)\b({'|'.join([*RANK_NAMES, *(name[:-1] for name in SUIT_NAMES)])}|trump|bower|card)s\b")
_HOW = "Write as in 'partner has JC, left has no hearts, dealer has at least two trumps'."


def parse_suppositions(
    text: str, seating: Seating, trump: Suit, played: Sequence[frozenset[Card]], deck: Deck = STANDARD_DECK
) -> tuple[Supposition, ...]:
    """'has' speaks of the cards still held, so it leaves out those `played` by that seat. 'had' counts them."""
    found: list[Supposition] = []
    for clause in _BREAK.split(" ".join(plain(text).split()), MAX_SUPPOSITIONS):
        if not (said := _CLAUSE.fullmatch(clause.strip(" ,;."))):
            raise UnreadableError(f"{quote(clause)} does not say who has what.", _HOW)
        is_past = bool(re.match(r"(?i)had|held|did|lacked|was|were", said["verb"]))
        for noun, cards, least, most in claims_in(said["what"], bool(said["lacks"]), trump, deck):
            for seat in sorted(seating.some(said["who"])) if most == 0 else [seating.one(said["who"])]:
                counted = cards if is_past or len(cards) == 1 else cards - played[seat]
                words = f"{SEAT_NAMES[seat]} {claim_words(noun, len(cards), least, most, is_past)}"
                found.append(Supposition(words, seat, counted, least, most))
    if len(found) > MAX_SUPPOSITIONS:
        raise UnreadableError(f"At most {MAX_SUPPOSITIONS} things can be supposed.", "Leave some out.")
    return tuple(dict.fromkeys(found))


def spell_out(supposition: Supposition) -> str:
    """In words that mean the same whatever is trump and whatever has been played."""
    _, seat, cards, least, most = supposition
    return f"{SEAT_NAMES[seat]} had {least} to {most} of {' '.join(map(card_code, sorted(cards)))}"


def claims_in(
    what: str, lacks: bool, trump: Suit, deck: Deck, how: str = _HOW
) -> Iterator[tuple[str, frozenset[Card], int, int]]:
    """Each kind of card that is spoken of, with the least and the most that are held."""
    if found := _SPELT_OUT.fullmatch(what):
        cards = frozenset(parse_cards(found[3]))
        codes = " ".join(map(card_code, sorted(cards)))
        yield f"{found[1]} to {found[2]} of {codes}", cards, int(found[1]), int(found[2])
        return
    what = re.sub(rf"(?i)\ban? (?=(?:{'|'.join(name[:-1] for name in SUIT_NAMES)})\b)", "any ", what)
    first, *others = _NEXT_AMOUNT.split(what, HAND_SIZE)
    for piece in (first, *others):
        amount = _QUANTITY.fullmatch(piece)
        kind = _PLURAL.sub(r"\1", amount["kind"] if amount else piece)
        is_bare = re.match(r"(?i)(?:small |low |lower |off |green |next |red |black )?[a-z]{3,}( card)?$", kind)
        is_counted = (amount or lacks) and is_bare and not re.search(r"(?i)right|left|joker|benny|any|the", kind)
        parts = Counter(parse_kinds(f"one {kind}" if is_counted else amount["kind"] if amount else piece, trump, deck))
        if not parts or any(part.size != 1 or part.ways[0].barred for part in parts) or kinds.ANY_PART in parts:
            raise UnreadableError(f"{quote(piece)} cannot be {'supposed' if how is _HOW else 'asked'} of a hand.", how)
        if amount and (lacks or (len(parts) > 1 and not amount["none"])):
            raise UnreadableError(f"It is not clear how many of which cards {quote(piece)} means.", how)
        for part, count in parts.items():
            cards = kinds.cards_of(part)
            least, most = (0, 0) if lacks else _bounds(amount) if amount else (count, HAND_SIZE)
            yield _noun(part), cards, least, min(most, len(cards)) if len(cards) == 1 else most


def _bounds(amount: re.Match[str]) -> tuple[int, int]:
    if amount["none"]:
        return 0, 0
    count, way = COUNTS[amount["count"].lower()], f"{amount['bound']}{amount['open']}".lower()
    if re.search(r"least|\+|more", way):
        return count, HAND_SIZE
    return (0 if re.search("most|fewer|less", way) else count), count


def _noun(part: Part) -> str:
    if (card := kinds.certain_card(part)) is not None:
        return the_card(card)
    return "small off card" if part.words == "x" else re.sub("^(?:any|a) ", "", part.words)


def claim_words(noun: str, size: int, least: int, most: int, is_past: bool) -> str:
    has = "had" if is_past else "has"
    if _SPELT_OUT.fullmatch(noun):
        return f"had {noun}"
    if size == 1 and least <= 1:
        return f"{has} {noun}" if least else f"{'did' if is_past else 'does'} not have {noun}"
    count = least or most
    bound = "" if most == 0 else "exactly " if least == most else "at least " if least else "at most "
    noun = noun + "s" * (count != 1) if noun[-1].islower() else f"of {noun}" if count else noun
    return f"{has} {bound}{NUMBER_WORDS[count]} {noun}"
