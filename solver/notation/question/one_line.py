"""From a question of one line, with its phrases in any order, to the keys of a hand file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from solver.game.cards import SUITS
from solver.game.errors import InputError, UnreadableError
from solver.game.rules import TRICKS
from solver.game.seats import NORTH, SEAT_NAMES, SEATS, left_of, seat_number
from solver.notation import variants
from solver.notation.handfile.hand_cards import AFTER_PICK_UP
from solver.notation.handfile.keys import COMPASS_KEYS, KEYS, MAX_VALUE, is_near_key, spell, unknown_key
from solver.notation.handfile.phrases import fits, meaning
from solver.notation.question.phrases import NAMED_CARD, ORDINAL, SUBJECT, WHO, phrases
from solver.notation.text import closest, quote
from solver.notation.words.card_words import COUNTS, SUIT_WORDS, NotUnderstoodError
from solver.notation.words.cards import spell_out
from solver.notation.words.described import parse_hand
from solver.notation.words.results import is_result
from solver.notation.words.seats import Seating, parse_seat
from solver.notation.words.suppositions import ANY_VERB

_USED = "\0"  # stands in for each letter that a phrase has taken
_LABEL = re.compile(r"(?i)(?<![\w'])((?:turn(?:ed)? |up[ -]|my |house |what )?[a-z]+) ?[:=] ?")
_SUPPOSE = re.compile(rf"(?i)\b(?:suppos(?:e|ing)|assum(?:e|ing)|what if|if)(?: that)? (?={WHO} {ANY_VERB} )")
_HOLDS = re.compile(rf"(?i)\b{WHO} {ANY_VERB} [^,;!\0]*")
_EDGES = re.compile(
    r"(?i)^(?:(?:and|with|so|but|then|when|i'?m|playing|we play) |\s)+|(?:\s|\b(?:and|with|so|but|when|here))+$"
)
_JOINED = ("play", "table", "rules", "dead", "suppose")  # their phrases add up
_BESIDE = re.compile(r"(?i)\b(?:(?:the|my|an) )?(?:opponent|player|person) (?:on|to) my (left|right)\b")
_VERBS = r"ha(?:ve|s|d)|holds?|led|leads|(?:turn|flipp?|pick|discard|order|call|play)(?:s|ed)|pass(?:es|ed)"
_SAME_SUBJECT = re.compile(rf"(?i)\b({SUBJECT})\b([^,;!]*?) (?:and|then|and then) (?=(?:{_VERBS})\b)")
_SIDES = {"our": "us", "their": "them"}
_WORDS = (
    "seat chair dealer first second third fourth round turned down partner ordered called picked alone score suppose"
    " passed discarded opponents euchred"
)
_HOW = "Leave it out, or ask as in 'third seat, 9♥ up, R+1 and a green ace, down 6-8'."


class Fact(NamedTuple):
    at: int
    key: str
    value: str
    words: str  # as they were written


def read_line(line: str) -> dict[str, str]:
    """The keys and their values. Raises InputError at a word that is not understood, or two phrases that clash."""
    if len(line) > MAX_VALUE:
        raise UnreadableError(f"A question has at most {MAX_VALUE:,} characters.", "Write it as a hand file.")
    text = " ".join(spell_out(line).replace(_USED, " ").replace("·", ";").split())
    text = re.sub(r"(?<=[\w♣♦♥♠)])\?+(?!\w)|!+", "!", re.sub(r"\.+(?= |$)| -+ ", "; ", text))
    text, facts = _take_keyed(_with_subjects(_SUPPOSE.sub("suppose: ", _BESIDE.sub(r"\1 opponent", text))))
    text = _take_phrases(text, facts)
    facts = sorted([*facts, *_leftovers(text)])
    if hand := ", ".join(fact.value for fact in facts if fact.key == "hand"):
        _check_words(hand, is_all=all(fact.key == "hand" for fact in facts))
    keys = _merged([*facts, *_dealers(facts)])
    _check_dealing_side(keys, facts)
    _follow_up(keys, facts)
    if "tricks" in keys and not is_result(keys["tricks"]):
        keys["play"] = keys.pop("tricks")
    return {key: value for key, value in keys.items() if key.islower()}


def _with_subjects(text: str) -> str:
    """`partner dealt and turned up 9♥` becomes two phrases, each with its subject."""
    for _ in SEATS:
        text = _SAME_SUBJECT.sub(r"\1\2, \1 ", text)
    return text


def _used(text: str, start: int, end: int) -> str:
    return text[:start] + _USED * (end - start) + text[end:]


def _take_keyed(text: str) -> tuple[str, list[Fact]]:
    labels = [found for found in _LABEL.finditer(text) if _is_key(text, found)]
    facts = []
    for label, limit in zip(labels, [*(found.start() for found in labels[1:]), len(text)], strict=False):
        if (key := KEYS.get(spell(label[1]))) is None:
            raise unknown_key(label[1])
        value = "" if key == "hand" else _value(key, text[label.end() : limit])
        end = label.end() + len(value)
        facts += [Fact(label.start(), key, value.strip(), text[label.start() : end])] * bool(value)
        facts += [Fact(label.start(), "round", "2", label[1])] * (spell(label[1]) == "turneddown")
        text = _used(text, label.start(), end)
    return text, facts


def _is_key(text: str, label: re.Match[str]) -> bool:
    """A colon also follows phrases, as in `First seat: JS JC` and `Dealer: R+1`."""
    spelling, value = spell(label[1]), re.split("[,;!]", text[label.end() :])[0]
    if fits("rules", text[label.start() : label.end() + 2]) or re.search(
        rf"(?i)\b(?:{ORDINAL}) $", text[: label.start()]
    ):
        return False
    if spelling == "dealer":
        return fits("dealer", value.split(" ")[0])
    if KEYS.get(spelling) == "upcard" and re.search(rf"(?i)(?:^|[,;] ){NAMED_CARD} $", text[: label.start()]):
        return False
    return spelling in KEYS or is_near_key(spelling)


def _value(key: str, text: str) -> str:
    """As much of `text`, up to a comma, as can be the key's value."""
    first, *later = re.split("[;!]", text)[0].split(",")
    for count in range(min(len(later), 24), 0, -1):
        value = ",".join([first, *later[:count]])
        if key == "suppose":
            is_whole = all(
                _HOLDS.search(clause) and not re.match(r"(?i) ?(and )?i ", clause) for clause in later[:count]
            )
        else:
            is_whole = key not in ("dead", "taken", "discard", "upcard") and fits(key, value)
        if (
            is_whole
            and later[count - 1].strip()
            and not (key == "won" and re.fullmatch(r"(?i) ?s\d", later[count - 1]))
        ):
            return value
    return first


def _take_phrases(text: str, facts: list[Fact]) -> str:
    after = re.search(f"(?i){AFTER_PICK_UP}", text)
    if after:
        facts.append(Fact(after.start(), "hand", "after the pick-up", after[0]))
        text = _used(text, *after.span())
    for pattern, templates in phrases():
        for found in pattern.finditer(text):
            groups = {name: value or "" for name, value in found.groupdict().items()}
            if groups.get("beside") and _is_between_cards(text, found):
                continue
            groups["alone"] = "yes" * bool(groups.get("alone"))
            for template in templates:
                key, _, value = template.format_map(groups).partition("=")
                facts += [Fact(found.start(), key, value, found[0])] * bool(value)
            if place := groups.get("at") or groups.get("sits"):
                _place(Fact(found.start(), "seat", place, found[0]), groups["who"], facts)
            text = _used(text, *found.span())
    return text


def _own_seat(who: str, number: int) -> str | None:
    """Where the player sits, if `who` is in that seat and is named by their relation to the player."""
    with suppress(InputError):
        seats = [seat for seat in SEATS if seat_number(Seating(NORTH, seat).one(who), NORTH) == number]
        return str(seat_number(seats[0], NORTH)) if len(seats) == 1 else None
    return None


def _place(fact: Fact, who: str, facts: list[Fact]) -> None:
    """In `partner ordered from third seat`, the seat is the partner's."""
    if own := _own_seat(who, parse_seat(fact.value).number):
        facts.append(fact._replace(value=own))
    elif who.lower() in ("", "dealer"):
        facts.append(fact)
    else:
        facts[:] = [each._replace(value=fact.value) if each[:2] == (fact.at, "maker") else each for each in facts]


def _is_between_cards(text: str, found: re.Match[str]) -> bool:
    """In `JS JC 9S AH 10D up 9H`, the ten is not what is up."""
    is_in_run = re.search(rf"(?i)\b{NAMED_CARD} $|[♣♦♥♠] $", text[: found.start()])
    return bool(is_in_run and re.match(rf"(?i) {NAMED_CARD}(?!\w)", text[found.end() :]))


def _leftovers(text: str) -> Iterator[Fact]:
    """What no phrase took is a house rule, or part of the hand."""
    if held := _HOLDS.search(text):
        raise UnreadableError(
            f"{quote(held[0])} speaks of cards that you could not see.", "Put 'suppose' before it, to ask a what-if."
        )
    for found in re.finditer(r"[^,;!\0]+", text):
        if words := _EDGES.sub("", found[0]):
            yield Fact(found.start(), "rules" if fits("rules", words) else "hand", words, words)


def _dealers(facts: list[Fact]) -> Iterator[Fact]:
    """Whoever deals, turns a card or picks it up tells where the player sits."""
    for fact in (fact for fact in facts if fact.key == "DEALS"):
        if fact.value.lower() in COMPASS_KEYS:
            yield fact._replace(key="dealer")
        elif own := _own_seat(fact.value, len(SEATS)):
            yield fact._replace(key="seat", value=own)
        elif fits("seat", fact.value) and parse_seat(fact.value).number != len(SEATS):
            raise UnreadableError(f"{quote(fact.words)} can only be said of the dealer.", "Check the seat.")


def _check_dealing_side(keys: dict[str, str], facts: list[Fact]) -> None:
    """`their deal` gives no seat, but rules out two."""
    number = _seat_number(keys)
    for fact in (fact for fact in facts if fact.key == "DEALS" and number):
        who = _SIDES.get(fact.value.lower(), fact.value)
        if who.lower() not in COMPASS_KEYS and NORTH not in Seating(NORTH, left_of(NORTH, number)).some(who):
            seat = next(fact for fact in [*facts, *_dealers(facts)] if fact.key == "seat")
            raise UnreadableError(f"{quote(seat.words)} and {quote(fact.words)} cannot both be true.", "Change one.")


def _merged(facts: list[Fact]) -> dict[str, str]:
    keys: dict[str, str] = {}
    firsts: dict[str, Fact] = {}
    for fact in facts:
        first = firsts.setdefault(fact.key, fact)
        if first is fact:
            keys[fact.key] = fact.value
        elif fact.key in (*_JOINED, "hand") or fact.key.isupper():
            keys[fact.key] += f", {fact.value}"
        elif _sense(fact) != _sense(first):
            raise UnreadableError(
                f"{quote(first.words)} and {quote(fact.words)} cannot both be true: each gives the {fact.key}.",
                "Remove one of them.",
            )
    return keys


def _sense(fact: Fact) -> object:
    return meaning(fact.key, fact.value) or fact.value.lower()


def _check_words(hand: str, is_all: bool) -> None:
    """Whether the cards make a hand can depend on trump, which is not known yet."""
    faults = []
    for suit in SUITS:
        try:
            parse_hand(re.sub(f"(?i){AFTER_PICK_UP}", ",", hand), suit, suit)
            return
        except NotUnderstoodError as error:
            raise _not_understood(error, is_all and hand.startswith(error.word)) from None
        except InputError as error:
            faults.append(error)
    raise faults[0]


def _not_understood(error: NotUnderstoodError, is_nothing_read: bool) -> InputError:
    word = error.word.lower()
    variants.refuse_named(word)
    guess = error.guess or closest(word, _WORDS.split(), 0.8)
    cause = "There is no hand here: " * is_nothing_read + f"{quote(error.word)} is not understood."
    return UnreadableError(cause, f"Did you mean '{guess}'?" if guess and guess != word else _HOW)


def _follow_up(keys: dict[str, str], facts: list[Fact]) -> None:
    """What some phrases say only in the light of the others."""
    if "PICKED" in keys and "bids" not in keys:
        keys.setdefault("maker", "dealer")
    if "PART_SCORE" in keys and "score" not in keys:
        raise UnreadableError(
            f"{quote(keys['PART_SCORE'])} does not give both sides' points.", "Write yours first, as in 'down 6-8'."
        )
    for fact in (fact for fact in facts if fact.key == "TOOK"):
        _read_took(keys, fact)
    if "maker" in keys or "bids" in keys:
        return
    for fact in facts:
        if fact.key == "PASSED":
            _read_pass(keys, fact)
        elif fact.key == "ASK":
            _read_asking(keys, fact)


def _seat_number(keys: dict[str, str]) -> int:
    """0 if it is not given, or is given by the compass."""
    return parse_seat(keys["seat"]).number if fits("seat", keys.get("seat", "")) else 0


def _read_took(keys: dict[str, str], fact: Fact) -> None:
    who, count = fact.value.lower().split()
    if not (_seat_number(keys) and "maker" in keys):
        raise UnreadableError(f"{quote(fact.words)} needs your seat and the maker.", "Write as in 'makers took 3'.")
    seating, taken = Seating(NORTH, left_of(NORTH, _seat_number(keys))), COUNTS.get(count, 0)
    keys["tricks"] = str(taken if seating.some(keys["maker"]) <= seating.some(who) else TRICKS - taken)


def _read_pass(keys: dict[str, str], fact: Fact) -> None:
    number = _seat_number(keys)
    if keys.get("round") == "2" or "seat" not in keys:
        return
    last = len(SEAT_NAMES)
    with suppress(InputError):
        seats = Seating(NORTH, left_of(NORTH, number)).some(fact.value)
        last = max(seat_number(seat, NORTH) for seat in seats)
    if number and fact.value.lower() in ("i", "you"):
        keys["bids"] = ", ".join(["pass"] * number)
    elif (number == 1 if fact.value == "everyone" else number < last == len(SEATS)) and "round" not in keys:
        keys["round"] = "2"
    elif (last >= number and "round" not in keys) or (last > number and fact.value != "everyone"):
        raise UnreadableError(
            f"After {quote(fact.words)} it is not clear which round of bidding this is.", "Add 'round 1' or 'round 2'."
        )


def _read_asking(keys: dict[str, str], fact: Fact) -> None:
    asked, hand = fact.value.lower(), keys.get("hand", "")
    if re.search(r"\b(?:lead|discard|throw)\b", asked) and not re.search(r"\b(?:pass|order|call|pick)", asked):
        raise UnreadableError(
            f"{quote(fact.words)} needs trump to have been made.",
            "Say who made it, as in 'partner ordered' or 'I picked it up'.",
        )
    if "next" in asked and not re.search("order|pick|assist", asked):
        keys.setdefault("round", "2")
    # With `R+1, call clubs?` the bower can only be that of clubs.
    suits = re.findall("|".join([*reversed(SUIT_WORDS), "next"]), asked)
    is_by_trump = re.search(r"(?i)\b(?:[rl]{1,2}[9tjqkax]*|right|left|bowers?|trumps?)\b", hand)
    if len(suits) == 1 and is_by_trump and keys.get("round") == "2" and not re.search(r"(?i)\b(?:in|next)\b", hand):
        keys.setdefault("trump", suits[0])
