"""Statements about who holds what: `partner has JC or JS`, `an opponent is void in clubs and the right is buried`."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import NamedTuple

from solver.game.cards import (
    CARDS,
    HAND_SIZE,
    NO_TRUMP,
    RANK_LETTERS,
    RANK_NAMES,
    STANDARD_DECK,
    SUIT_NAMES,
    SUITS,
    Card,
    Deck,
    Suit,
    bowers,
    card_code,
    card_label,
)
from solver.game.errors import InputError, UnreadableError
from solver.game.seats import SEAT_NAMES, SEATS, Seat, left_of
from solver.notation.text import plain, quote
from solver.notation.words.card_words import COUNTS
from solver.notation.words.cards import parse_card
from solver.notation.words.seats import Seating
from solver.notation.words.suppositions import claim_words, claims_in
from solver.support.words import NUMBER_WORDS, listed

BURIED, DISCARDED = len(SEATS), len(SEATS) + 1  # beside the seats; a discard is buried too
ANY_NUMBER = len(CARDS)
MAX_STATEMENT, MOST_WAYS = 400, 200
HOW = "Write as in 'partner has JC or JS', 'left has no hearts and dealer has two trumps' or 'the right is buried'."

_NOT = r"(?: not|n'?t)"
_BE = r"(?:is|are|was|were|being|to be)"
_VERBS = {
    "void": rf"{_BE}{_NOT}? (?:now )?(?:void(?: in| of)?|out of)",
    "dealt": rf"(?:{_BE}{_NOT}? dealt|started with)",
    "threw": rf"(?:discarded|threw(?: away)?|buried|did{_NOT} discard)",
    "has": rf"(?:(?:does|do|did){_NOT} (?:have|hold)|lack(?:s|ed)?|(?:still )?(?:{_BE} holding|ha(?:s|ve)(?: got)?|had"
    r"|holds?|held|having|holding|to (?:have|hold)))",
}
_GONE = rf"(?P<cards>.+?) (?P<be>{_BE}{_NOT}?) (?:both )?(?:buried|dead|out of play|in the (?:kitty|kiddy|blind|talon))"
_VERB = "|".join(f"(?P<{name}>{verb})" for name, verb in _VERBS.items())
_CLAUSE = re.compile(rf"(?i)(?:(?P<who>.+?) )??(?:{_VERB}) (?P<what>.+)")
_JOINT = re.compile(r"(?i)((?:[,;] ?| )(?:and|but|or(?! (?:more|fewer|less)\b)) |[,;] ?)")
_NUMBER = "|".join(COUNTS)
_SUITS = "|".join(["trump", *(name[:-1] for name in SUIT_NAMES)])
_NOUNS = "|".join([_SUITS, *RANK_NAMES, "bower", "card"])
_SUBJECT = re.compile(r"(?:you|[A-Z]\w+ \(\w+\))(?: and \w+(?: \(\w+\))? between them)? ha(?:s|ve|d) ")
NUMBERS = (*NUMBER_WORDS, "six", "seven", "eight", "nine", "ten")
# More than a hand holds, but a side may.
_MANY = {word: count for count in range(HAND_SIZE + 1, len(NUMBERS)) for word in (NUMBERS[count], str(count))}
_RELATIONS = ("you", "left", "partner", "right")


class Claim(NamedTuple):
    """The `holders` have from `least` to `most` of `cards` between them."""

    words: str
    holders: frozenset[int]
    cards: frozenset[Card]
    least: int
    most: int
    is_past: bool = False  # cards that they have played count too
    is_dealt: bool = False  # it is of the hands before a loner and partner passed cards


class Statement(NamedTuple):
    """True if all the claims of any one of its `ways` are."""

    words: str
    ways: tuple[tuple[Claim, ...], ...]
    joint: str = ""  # between its outermost parts

    @classmethod
    def single(cls, claim: Claim) -> "Statement":
        return cls(claim.words, ((claim,),))

    @property
    def claims(self) -> list[Claim]:
        return [*dict.fromkeys(claim for way in self.ways for claim in way)]


def joined(joint: str, some: Iterable[Statement]) -> Statement:
    """By 'and' or by 'or'. Brackets show how a mixture was taken."""
    if len(parts := [*dict.fromkeys(some)]) == 1:
        return parts[0]
    sizes = [len(part.ways) for part in parts]
    if (sum(sizes) if joint == "or" else prod(sizes)) > MOST_WAYS:
        raise UnreadableError("That statement has too many parts to count.", "Ask about fewer things at once.")
    ways = [way for part in parts for way in part.ways]
    if joint == "and":
        ways = [sum(each, ()) for each in product(*(part.ways for part in parts))]
    words = [part.words if part.joint in ("", joint) else f"({part.words})" for part in parts]
    # One player's cards need the name only once.
    is_one = len({claim.holders for way in ways for claim in way}) == 1 and " not " not in " ".join(words)
    if is_one and (subject := _SUBJECT.match(words[0])) and all(each.startswith(subject[0]) for each in words):
        words[1:] = [each.removeprefix(subject[0]) for each in words[1:]]
    return Statement(f" {joint} ".join(words), tuple(ways), joint)


class Holder(NamedTuple):
    name: str
    places: frozenset[int]


class Scope(NamedTuple):
    """What it takes to tell which players and cards the words mean. Its seats are those of the text."""

    seating: Seating
    trump: Suit
    upcard: Card | None = None
    maker: Seat | None = None
    turned: int = 0  # steps to the left from a seat of the text to that of the position
    deck: Deck = STANDARD_DECK
    is_taken_over: bool = False  # so the maker's partner is the caller

    def holder(self, seats: Iterable[Seat]) -> Holder:
        def name(seat: Seat) -> str:
            steps = (seat - (self.seating.seat or 0)) % len(SEATS)
            return f"{SEAT_NAMES[left_of(seat, self.turned)]} ({_RELATIONS[steps]})" if steps else "you"

        names = listed([*map(name, seats := sorted(seats))])
        return Holder(names + " between them" * (len(seats) > 1), frozenset(left_of(s, self.turned) for s in seats))

    @property
    def others(self) -> list[Seat]:
        return [left_of(self.seating.seat or 0, step) for step in (1, 2, 3)]

    def holders(self, text: str) -> tuple[str, list[Holder]]:
        """Who is meant, and whether any one of them will do ('or') or it is said of each ('and')."""
        who = re.sub(r"(?i)^(?:that|either(?= \S+ or )) ", "", text.strip()).lower()
        opponents = [self.holder([seat]) for seat in self.others[::2]]
        if re.fullmatch(r"(?:an|one|either|any|(?:one|either) of(?: the| my| our)?) (?:opp(?:onent)?s?|them)", who):
            return "or", opponents
        if re.fullmatch(r"(?:both|each|neither)(?: of)?(?: the| my| our)? (?:opp(?:onent)?s?|them)", who):
            return "and", opponents
        if found := re.fullmatch(r"(some|any|every|no) ?(?:one|body)(?: else)?", who):
            return "or" if found[1] in ("some", "any") else "and", [self.holder([seat]) for seat in self.others]
        if re.fullmatch(r"(?:the )?(?:kitty|blind)", who):
            return "or", [Holder("the kitty (with any discard)", frozenset([BURIED]))]
        if re.fullmatch(r"(?:the )?(?:maker|caller|loner)", who):
            if self.maker is None:
                raise UnreadableError(f"Nobody has called, so {quote(text)} is nobody yet.", "Name a seat.")
            return "or", [self.holder([left_of(self.maker, 2 * (self.is_taken_over and "caller" in who))])]
        joint = "or" if " or " in who else "and"
        return joint, [self.holder(self.seating.some(each)) for each in who.split(f" {joint} ", len(SEATS))]


class _Said(NamedTuple):
    """How the verb of a clause has its cards held."""

    scope: Scope
    holder: Holder
    verb: str = "has"  # or 'had', 'dealt', 'threw' or 'gone'
    is_denied: bool = False

    def join(self, joint: str, parts: Iterable[Statement]) -> Statement:
        return joined({"and": "or", "or": "and"}[joint] if self.is_denied else joint, parts)

    def holding(self, text: str) -> Statement:
        text = _plainer(text, self.scope)
        if found := re.fullmatch(r"(?i)neither (.+) nor (.+)|no (.+ n?or .+)", text):
            either = re.sub(r"(?i) nor | or no ", " or ", found[3] or f"{found[1]} or {found[2]}")
            if not re.search(r"(?i) or no ", text):
                return self._replace(is_denied=not self.is_denied).holding(either)
        if re.fullmatch(r"(?i)an? (?:side |off )?void|a void in a side suit", text):
            voids = (self.holding(f"no {SUIT_NAMES[suit]}") for suit in SUITS if suit != self.scope.trump)
            noun = "void" if self.scope.trump == NO_TRUMP else "side-suit void"
            some = self.claim(noun, frozenset(self.scope.deck), 1, HAND_SIZE).words
            return self.join("or", voids)._replace(words=some.replace("at least one", "a"), joint="")
        if found := re.fullmatch(rf"(?i)({_NUMBER}|no) or ({_NUMBER}) (.+)", text):
            return self.join("or", (self.holding(f"{count} {found[3]}") for count in found.group(1, 2)))
        joint = r"(?i),? or (?!more|fewer|less)" + "|, " * (" or " in text and " and " not in text)
        if len(pieces := re.split(joint, text)) > 1:
            with suppress(InputError):  # 'the ace or king of hearts' is one piece
                return self.join("or", map(self.holding, pieces))
        if found := re.fullmatch(rf"(?i)(at least |exactly |)({'|'.join(_MANY)}) ((?:{_NOUNS})s)", text):
            ((noun, cards, _, _),), count = (
                claims_in(f"no {found[3]}", False, self.scope.trump, self.scope.deck),
                _MANY[found[2].lower()],
            )
            return self.claim(noun, cards, count, ANY_NUMBER if "least" in found[1].lower() else count)
        try:
            claims = [*claims_in(text, False, self.scope.trump, self.scope.deck, HOW)]
        except InputError:
            if len(pieces := re.split(r"(?i),? (?:and|but) |, ", text)) == 1:
                raise
            return self.join("and", map(self.holding, pieces))
        return self.join("and", (self.claim(*each, text) for each in claims))

    def claim(self, noun: str, cards: frozenset[Card], least: int, most: int, text: str = "") -> Statement:
        most = ANY_NUMBER if (least < most == HAND_SIZE or most >= len(cards)) and least else most
        limit = min(len(cards), HAND_SIZE * len(self.holder.places))
        bounds = [(0, least - 1)] * bool(least) + [(most + 1, ANY_NUMBER)] * (most < limit)
        bounds = (bounds or [(limit + 1, ANY_NUMBER)]) if self.is_denied else [(least, most)]
        noun = re.sub(rf"\b[{RANK_LETTERS}][CDHS]\b", lambda code: card_label(parse_card(code[0])), noun)
        names = dict(zip(bowers(self.scope.trump), ("right", "left"), strict=False))
        if len(cards) == 1 and min(cards) in names and re.search(r"(?i)right|left|bower|\b[rl]", text):
            noun = f"the {names[min(cards)]} ({noun})"
        return joined("or", (self._claim(noun, cards, *each) for each in bounds))

    def _claim(self, noun: str, cards: frozenset[Card], least: int, most: int) -> Statement:
        (name, places), is_past = self.holder, self.verb in ("had", "dealt")
        is_plural = name == "you" or len(places) > 1
        words = claim_words(noun, len(cards), min(least, HAND_SIZE), min(most, HAND_SIZE), is_past)
        if max(least, most % ANY_NUMBER) > HAND_SIZE:
            bound = "exactly" if least == most else "at least" if least else "at most"
            words = f"{words.split()[0]} {bound} {NUMBERS[min(least or most, len(NUMBERS) - 1)]} {noun}s"
        if self.verb in ("dealt", "threw"):
            be = "were" if is_plural else "was"
            yes, no = (f"{be} dealt", f"{be} not dealt") if is_past else ("discarded", "did not discard")
            words = re.sub("^ha[sd]", yes, re.sub(r"^\w+ not have", no, words))
        elif is_plural:
            words = re.sub("^has", "have", re.sub("^does", "do", words))
        dealer = left_of(self.scope.seating.dealer, self.scope.turned)
        if self.verb == "dealt":
            cards, places = cards - {self.scope.upcard}, places | {DISCARDED} if dealer in places else places
        elif self.verb == "threw":
            if dealer not in places:
                raise UnreadableError("Only the dealer discards.", "Write as in 'dealer discarded a club'.")
            places = frozenset([DISCARDED])
        if self.verb == "gone" and len(cards) == 1 and least <= 1:
            return Statement.single(Claim(f"{noun} is {'not ' * (not least)}buried", places, cards, least, most))
        return Statement.single(Claim(f"{name} {words}", places, cards, least, most, is_past, self.verb == "dealt"))


def _plainer(text: str, scope: Scope) -> str:
    """In the words that a supposition takes."""
    text = re.sub(rf"(?i)^(?:either|all(?= (?:{_NUMBER}) )) | (?:in hand|remaining)$", "", text.strip())
    text = re.sub(rf"(?i)\b((?:{_NOUNS})s?) left$", r"\1", text)
    text = re.sub(r"(?i)^(?:zero|0|no more)(?! than) ", "no ", text)
    text = re.sub(rf"(?i)^(?:any more |any |another |some )?({_NOUNS})s$|^(?:another )?({_SUITS})$", r"a \1\2", text)
    text = re.sub(r"(?i)^(?:either |any )?bower$|^(?:one|either) of the bowers$", "a bower", text)
    if scope.upcard is not None and scope.upcard in CARDS:
        text = re.sub(r"(?i)\b(?:the )?up[- ]?card\b", card_code(scope.upcard), text)
    if found := re.fullmatch(rf"(?i)(no )?(more|fewer|less) than ({_NUMBER}) (.+)", text):
        is_more, step = found[2].lower() == "more", 0 if found[1] else 1
        count = COUNTS[found[3].lower()] + (step if is_more else -step)
        bound = "at least" if is_more != bool(found[1]) else "at most"
        return f"{bound} {count} {found[4]}" if count else f"no {found[4]}"
    return text


def parse_holding(text: str, scope: Scope, holder: Holder, verb: str = "has") -> Statement:
    """The part after the verb."""
    return _Said(scope, holder, verb).holding(" ".join(plain(text).split()))


def counts_of(text: str, scope: Scope, holder: Holder, verb: str = "has") -> list[tuple[str, Statement]]:
    """Of a kind of card such as 'trumps': holding none, just one, and so on."""
    (claim, *more) = parse_holding(f"no {text}", scope, holder, verb).claims
    if more or len(claim.cards) < 2:
        raise UnreadableError(f"{quote(text)} cannot be counted.", "Write as in 'how many trumps does partner have?'")
    names = ("none", *NUMBERS[1:-1])[: min(len(claim.cards), HAND_SIZE * len(holder.places)) + 1]
    return [(name, Statement.single(claim._replace(words=name, least=n, most=n))) for n, name in enumerate(names)]


def _clauses(text: str) -> Sequence[tuple[str, str]]:
    """Each with the word that joins it on. A piece with no verb goes with the one before, or else the one after."""
    first, *rest = _JOINT.split(text)
    found = [("", first)]
    for joint, piece in zip(rest[::2], rest[1::2], strict=True):
        if all(_CLAUSE.fullmatch(each) or re.fullmatch(_GONE, each, re.I) for each in (found[-1][1], piece)):
            found.append(("or" if "or" in joint.lower() else "and", piece))
        else:
            found[-1] = found[-1][0], found[-1][1] + joint + piece
    return found


def parse_statement(text: str, scope: Scope) -> Statement:
    """'and' binds more tightly than 'or'. 'has' speaks of the cards held now, and 'had' counts those played too."""
    if len(text) > MAX_STATEMENT:
        raise UnreadableError(f"A statement has at most {MAX_STATEMENT} characters.", "Ask about fewer things.")
    text, who = " ".join(plain(text).replace("’", "'").split()).strip(" ,;.?!"), ""
    if not text:
        raise UnreadableError("There is no statement.", HOW)
    ways: list[list[Statement]] = [[]]
    for joint, clause in _clauses(text):
        ways += [[]] * (joint == "or")
        if gone := re.fullmatch(rf"(?:that )?{_GONE}", clause, re.I):
            kitty, is_denied = scope.holders("kitty")[1][0], bool(re.search("n'?t|not", gone["be"], re.I))
            ways[-1].append(_Said(scope, kitty, "gone", is_denied).holding(gone["cards"]))
        elif (said := _CLAUSE.fullmatch(clause)) and (who := said["who"] or who):
            ways[-1].append(_clause(said, who, scope))
        else:
            raise UnreadableError(f"{quote(clause)} does not say who has what.", HOW)
    return joined("or", (joined("and", way) for way in ways))


def _clause(said: re.Match[str], who: str, scope: Scope) -> Statement:
    kind = next(name for name in _VERBS if said[name])
    verb, what, (joint, holders) = said[kind].lower(), said["what"], scope.holders(who)
    is_denied = bool(re.search(r"n'?t\b|\bnot\b|lack", verb)) != bool(re.match(r"(?i)no ?(one|body)|neither", who))
    if kind == "void":
        what = re.sub(r"(?i)(^|,? and |,? or |, )(?!and |or )", r"\1no ", what)
        what = "a void" if re.fullmatch(r"(?i)no (?:an?|some|any) (?:side |off )?suit", what) else what
    if kind in ("has", "void"):
        kind = "had" if re.match("had|held|did|lacked|was|were", verb) else "has"
    return joined(joint, (_Said(scope, holder, kind, is_denied).holding(what) for holder in holders))
