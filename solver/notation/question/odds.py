"""Questions of odds in plain words: `who has the left?`, `how often am I dealt both bowers?`.

One is taken out of a text only if all of it can be read. Whatever else there is goes to the reader as it stood.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from solver.game.cards import (
    FULL_DECK,
    NO_TRUMP,
    SPADES,
    STANDARD_DECK,
    SUIT_NAMES,
    SUITS,
    TRUMP_NAMES,
    Card,
    Deck,
    Suit,
)
from solver.game.errors import InputError, UnreadableError
from solver.game.seats import EAST, SOUTH
from solver.game.told import Part
from solver.notation.record import Query
from solver.notation.text import quote
from solver.notation.words.described import own_trump, parse_hand
from solver.notation.words.seats import Seating
from solver.notation.words.statements import (
    BURIED,
    MAX_STATEMENT,
    Holder,
    Scope,
    Statement,
    counts_of,
    parse_holding,
    parse_statement,
)

MOST_QUERIES = 6
_ODDS = r"(?:what(?: are| is| were| was|'?s|'re) )?(?:the |my )?(?:odds|chances?|probability|likelihood)"
_LIKELY = r"(?:most likely |probably |likely |still )?"
_HAS = r"(?:has got|has|had|holds|held|is holding|is (?:most |more )?likely to (?:have|hold))"
_GET = r"(?:get dealt|be dealt|get|have|hold|see)"
_DO = r"(?:do|does|did|will|would)"
_SELF = r"(?:i|you|one|a player)"
# Each kind of question, by its opening. `what` is the statement or the cards, and `who` and `verb` go before it.
_FORMS = [
    (kind, re.compile(f"(?i){form}"))
    for kind, form in (
        ("dealt", rf"how (?:often|likely) (?:am|are|is) {_SELF} (?:dealt|to {_GET}) (?P<what>.+)"),
        ("dealt", rf"how often (?:do|does|will|would|should) {_SELF} {_GET} (?P<what>.+)"),
        ("dealt", r"how often (?:is|are) (?P<what>.+) dealt|how (?:rare|common) (?:is|are) (?P<what2>.+)"),
        ("dealt", rf"{_ODDS} (?:of (?:me )?(?:being dealt|getting dealt|getting|having|holding)) (?P<what>.+)"),
        ("dealt", rf"{_ODDS} (?:that )?{_SELF}(?:'m dealt| am dealt| are dealt| get dealt| get) (?P<what>.+)"),
        ("that", rf"(?:{_ODDS}(?: are there)?|how likely is it|how often is it)(?: that| of)? (?P<what>.+)"),
        ("that", rf"(?:how often )?{_DO} (?P<who>.+?) (?:still )?(?P<verb>have|hold) (?P<what>.+)"),
        ("that", r"how likely (?:is|are) (?P<what>.+ to (?:have|hold|be) .+)"),
        ("that", r"(?:how often )?(?:is|are) (?P<who>.+?) (?P<what>(?:void|out of|buried|dead|in the|holding).*)"),
        ("who", rf"who(?:'s got| {_LIKELY}(?P<verb>{_HAS})| do you think has) (?P<what>.+)"),
        ("who", r"where(?:'?s| is| are) (?P<what>.+)"),
        ("void", rf"who(?:'s| is) {_LIKELY}(?:to be )?(?:void in|out of) (?P<what>.+)"),
        ("many", r"how many (?P<what>.+?) (?P<verb>do|does|did) (?P<who>.+?) (?:still )?(?:have|hold)(?: left)?"),
        ("out", r"how many (?P<what>.+?) (?:(?:are|is) (?:there )?(?:still )?(?:out|left|outstanding|in play)|remain)"),
    )
]
_OPENING = re.compile(
    r"(?i)(?:^|(?<=[.!?;,:(—–])|(?<= -)|(?<=\band)|(?<=\bso)|(?<=\bbut)|(?<=\balso))[ *_>]*"
    r"(?P<question>(?:wh(?:o|at|ere)|how|the|odds|chances?|probability|do|does|did|is|are|will)(?=[ 's])[^.!?;)\n]*)",
    re.MULTILINE,
)
_NEEDS_MARK = re.compile(r"(?i)do|did|is|are|will|the")  # without a question mark, these openings ask nothing
_TAIL = re.compile(r"(?i),|\b(?:if|given(?: that)?|assuming|supposing|when|now that|with|from|in|as|and)\b")
_FILLER = re.compile(r"(?i)(?:[ ,]+(?:right now|now|here|then|at this point|do you think|anyway|please))*[ ,*_]*$")
_RELATIVE = re.compile(r"(?i)\b(?:to|with|against|for|from|by|at|my|into) (?:my |the )?(?:[\w']+),?[ *_]*$")
_PLAYER = re.compile(r"(?i)\b(?:partner|pard|dealer|opponent|maker|caller|[lr]ho|s[1-4]|north|east|west),?[ *_]*$")
_THIS_HAND = re.compile(r"(?i)(?:this|that|it|these|those|such an?|a hand like (?:this|that|mine))(?: hand| cards)?")
_BY_TRUMP = re.compile(
    r"(?i)trump|(?<!best )bower|right|left|next|green|suited|\b(?:[rl]{1,2}[7-9tjqkax]*|x+|off|a void)\b"
)
_ANY_TABLE = Scope(Seating(EAST, SOUTH), SPADES, 0, EAST, deck=FULL_DECK)


class Asked(NamedTuple):
    """A question at one table. With more than one row it wants a table of answers, each under its label."""

    title: str
    rows: list[tuple[str, Statement]]
    is_by_trump: bool  # its words depend on a trump suit which it does not name


class HandKind(NamedTuple):
    """Hands that have the `cards` and the `parts`, and of which the `statement` is true. The rest may be anything."""

    words: str
    cards: frozenset[Card] = frozenset()
    parts: tuple[Part, ...] = ()
    statement: Statement | None = None


def depends_on_trump(text: str) -> bool:
    return bool(_BY_TRUMP.search(text)) and len({own_trump(text, suit, SPADES)[1] for suit in SUITS}) > 1


def resolve(query: Query, scope: Scope, is_named: bool = False) -> Asked:
    """Unless trump `is_named` at the table, the question may give its own, as in 'with clubs as trump'."""
    text, trump = own_trump(query.text, scope.trump, scope.trump)
    if is_named and trump != scope.trump:
        called = "The call was" if scope.trump == NO_TRUMP else "Trump is"
        raise UnreadableError(f"{called} {TRUMP_NAMES[scope.trump]}, not {SUIT_NAMES[trump]}.", "Leave the suit out.")
    scope, text, verb = scope._replace(trump=trump), text.strip(" ,"), "had" if query.is_past else "has"
    title = query.said[:1].upper() + query.said[1:] + "?"
    is_by_trump = depends_on_trump(re.sub(r"(?i)\b(?:left|right) (?=ha|is|do|hold|to)", "", query.text))
    if query.kind == "that":
        return Asked(title, [("", parse_statement(text, scope))], is_by_trump)
    if query.kind == "who":
        holders = [scope.holder([seat]) for seat in scope.others]
        rows = [(each.name, parse_holding(text, scope, each, verb)) for each in holders]
        if all(len(claim.cards) == 1 == claim.least for claim in rows[0][1].claims):
            rows.append(("buried", parse_holding(text, scope, Holder("the kitty", frozenset([BURIED])), "gone")))
        return Asked(title, rows, is_by_trump)
    holders = scope.holders(query.who)[1] if query.who else [scope.holder(scope.others)]
    if len(holders) > 1:
        raise UnreadableError(f"{quote(query.who)} is more than one hand to count.", "Name one player, or a side.")
    return Asked(title, counts_of(text, scope, holders[0], verb), is_by_trump)


def hand_kind(text: str, trump: Suit, deck: Deck = STANDARD_DECK) -> HandKind:
    """As a statement has it, so that 'two trumps' is just two; or else as a hand is described."""
    is_plain = not _BY_TRUMP.search(text)
    is_named = not (is_plain or depends_on_trump(text))
    text, trump = own_trump(text, trump, trump)
    named = f" with {SUIT_NAMES[trump]} as trump" if is_named else ""
    scope, text = _ANY_TABLE._replace(trump=trump, upcard=None, deck=deck), text.strip(" ,")
    try:
        statement = parse_holding(text, scope, Holder("you", frozenset([SOUTH])))
    except InputError:
        parts = parse_hand(text, trump, trump, deck=deck).parts
        if not parts:
            raise
        return HandKind(text + named, parts=tuple(parts))
    if is_plain:  # with no trump in question, a jack is of its own suit
        printed = {frozenset(deck.suit_cards(suit, trump)): frozenset(deck.suit_cards(suit, None)) for suit in SUITS}
        ways = [[c._replace(cards=printed.get(c.cards, c.cards)) for c in way] for way in statement.ways]
        statement = statement._replace(ways=tuple(map(tuple, ways)))
    words = re.sub(r"you (?:have|do (not) have) ", lambda found: "not " * bool(found[1]), statement.words)
    if is_plain and trump != NO_TRUMP:
        words = words.replace("trump", SUIT_NAMES[trump][:-1])
    return HandKind(re.sub(r" \(J.\)", "", words) + named, statement=statement)


def _query(said: str) -> Query | None:
    for kind, form in _FORMS:
        if not (found := form.fullmatch(said)):
            continue
        parts = {name: value or "" for name, value in found.groupdict().items()}
        what, who = parts["what"] or parts["what2"], parts.get("who", "")
        is_past = bool(re.match(r"(?i)did|had|held", parts.get("verb", "")) or re.search(r"(?i)\bdid\b", said))
        if kind == "that" and who:
            what = f"{who} {'is' if 'verb' not in parts else 'had' if is_past else 'has'} {what}"
        elif kind == "void":
            kind, what = "who", f"no {what}"
        query = Query(kind, said, "" if kind == "dealt" and _THIS_HAND.fullmatch(what) else what, who, is_past)
        with suppress(InputError):
            if kind != "dealt":
                resolve(query, _ANY_TABLE)
            elif query.text:
                hand_kind(query.text, SPADES, FULL_DECK)
            return query
    return None


def _beginnings(question: str) -> Iterator[tuple[int, int]]:
    """Where the question may end, the latest first, and where the text goes on."""
    yield len(question), len(question)
    for tail in [*_TAIL.finditer(question)][:8][::-1]:
        yield tail.start(), tail.end() if tail[0].lower() not in ("with", "from", "in", "as") else tail.start()


def split_odds(text: str) -> tuple[str, tuple[Query, ...]]:
    """The text with blanks in place of its questions of odds, and those."""
    rest, queries, at = text, list[Query](), 0
    flat = text.replace("’", "'")
    while len(queries) < MOST_QUERIES and (found := _OPENING.search(flat, at)):
        (start, stop), question, at = found.span("question"), found["question"], found.start("question") + 1
        line, is_marked = flat[flat.rfind("\n", 0, start) + 1 : start], flat[stop : stop + 1] == "?"
        if re.search(r"(?i)#(?!\d)|^\W*(?:title|players)\W*[:=]", line) or len(question) > MAX_STATEMENT:
            continue
        if not is_marked and _NEEDS_MARK.match(question):
            continue
        is_relative = _PLAYER.search(line[-40:]) and (not is_marked or _RELATIVE.search(line[-40:]))
        if question[:4].lower() == "who " and is_relative:  # 'I led to my partner, who had the right'
            continue
        for end, onward in _beginnings(question):
            if query := _query(" ".join(_FILLER.sub("", question[:end]).split())):
                at = start + onward + (is_marked and onward == len(question))
                rest = _blanked(rest, start, at, stop)
                queries.append(query)
                break
    return rest, tuple(queries)


def _blanked(text: str, start: int, end: int, stop: int) -> str:
    """A condition on the question becomes part of the story, or a what-if. No other word moves."""
    before, after = text[:start], text[end:]
    if end < stop:  # so that the rest of the sentence asks nothing
        after = text[end:stop] + text[stop : stop + 1].replace("?", ".") + text[stop + 1 :]
    is_condition = re.search(r"(?i)(?:if|given|that|assuming|supposing|when)$", text[start:end])
    is_unseen = re.match(r"(?i) (?!i |we |you )(?:[\w']+ ){1,2}(?:has|holds|is void|does ?n\S+ have) ", after)
    before = re.sub(r"(?i)(?<!what )\bif\b(?=[^.!?\n]*$)|\b(?:and|so|but|also)(?=[ *_]*$)", _spaces, before)
    return before + "." + ("suppose" if is_condition and is_unseen else "").rjust(end - start - 1) + after


def _spaces(found: re.Match[str]) -> str:
    return " " * len(found[0])
