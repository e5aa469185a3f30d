"""The one place where facts are put together. What they leave open, or disagree on, goes in the draft as a question."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product

from solver.game.cards import CARDS, SUIT_NAMES, SUITS, Card, card_code, printed_suit
from solver.game.errors import InputError, UnreadableError
from solver.game.rules import TRICKS
from solver.game.seats import SEAT_LETTERS, SEATS, SOUTH, WEST, Seat, left_of, seat_number, side_of
from solver.notation.handfile.values import meaning
from solver.notation.question.bidding import Bidding
from solver.notation.question.draft import CHOICES, NEEDS, Draft, seats_of
from solver.notation.question.facts import Fact, keyed
from solver.notation.question.hands import Hands, held
from solver.notation.question.house import House, read_rules, write_keys
from solver.notation.question.loners import ANSWERS, read_gifts, without_gift
from solver.notation.question.tricks import Tricks
from solver.notation.words.card_words import names_suit
from solver.notation.words.seats import Seating
from solver.notation.words.upcards import parse_upcard

MAX_FACTS = 800
# What each fact of the score allows, where `a` is its subject's points, `b` the others' and `end` the target.
_SCORES: dict[str, Callable[[Fact, int, int, int], bool]] = {
    "pair": lambda fact, a, b, end: {a, b} == {fact.n, fact.m},
    "exact": lambda fact, a, b, end: (a, b) == (fact.n, fact.m),
    "each": lambda fact, a, b, end: a == b == fact.n,
    "has": lambda fact, a, b, end: a == fact.n,
    "need": lambda fact, a, b, end: end - a == fact.n,
    "tied": lambda fact, a, b, end: a == b,
    "ahead": lambda fact, a, b, end: a > b,
    "favour": lambda fact, a, b, end: a > b or (a == fact.n and fact.who == "us"),  # '6-9 us' is either
    "behind": lambda fact, a, b, end: a < b,
    "ahead_by": lambda fact, a, b, end: a - b == fact.n,
    "behind_by": lambda fact, a, b, end: b - a == fact.n,
}
# The kinds of fact that an answer, or a flag, takes the place of.
_OVERRULED = {"round": "round pass", "bids": "round pass call", "play": "play win trick", "seat": "sits"}
_OVERRULED |= {"tricks": "result", "score": "score", "upcard": "upcard"}
_RESULTS = {"euchred": range(3), "made": range(3, TRICKS + 1), "march": range(TRICKS, TRICKS + 1)}


def assemble(
    text: str,
    facts: list[Fact],
    given: Mapping[str, str],
    answers: Mapping[str, str],
    usual: Seating | None,
    house: House,
) -> Draft:
    """`given` keys are facts like the rest, `answers` overrule them, and `usual` seats hold where they are silent."""
    if len(facts) > MAX_FACTS:
        raise UnreadableError("There is more here than one hand can hold.", "Leave out what is not about the hand.")
    overruled = " ".join(_OVERRULED.get(key, "") for key in answers).split()
    overruled += ["call", "play", "win", "result", "discard"] * (answers.get("maker") == "")
    facts = [fact for fact in facts if fact.kind not in overruled or fact.mood == "asked"]
    facts = [fact for fact in facts if fact.kind != "key" or fact.value not in answers]
    facts = [replace(fact, who="") if fact.kind == "call" and "maker" in answers else fact for fact in facts]
    facts = [replace(fact, suit="") if fact.kind == "call" and "trump" in answers else fact for fact in facts]
    for key, value in {**given, **answers}.items():
        facts += keyed(key, value, Fact("key", said=f"{key}: {value}")) if value else []
    draft = Draft(text, facts, {*answers})
    # 'If the dealer picks it up, what do I lead?' sets the scene, unless the bid is itself in question.
    if draft.topics & {"lead", "play", "discard"} and not (draft.topics & {"bid", "order"} or draft.told("call")):
        draft.facts = [replace(fact, mood="told") if fact.mood == "supposed" else fact for fact in facts]
    _read_keys(draft)
    read_rules(draft, house)
    _read_upcard(draft)
    bidding = Bidding(draft)
    is_seated = _read_seat(draft, bidding, usual)
    _read_score(draft)
    maker = bidding.read(is_seated)
    _read_cards(draft, maker if is_seated else None)
    if maker is not None:
        _read_result(draft, maker)
    write_keys(draft, house)
    settled = {"round"} if bidding.marks else set()
    if draft.is_about_bid and (bidding.marks or "order" in draft.topics or draft.told("call")):
        settled |= {"round", "play"}  # whatever else the others did came after the bid
    draft.unread = [fact for fact in draft.unread if fact.kind != "unread" or fact.value not in settled]
    draft.missing = {key: draft.missing[key] for key in NEEDS if key in draft.missing}
    if "play" in answers:
        draft.missing.pop("play", None)
    draft.unread.sort(key=lambda fact: fact.start)
    return draft


def _read_keys(draft: Draft) -> None:
    for fact in (fact for fact in draft.told("key", "rule") if fact.weak != "used"):
        key, value = fact.value, fact.text or fact.cards
        if fact.kind == "rule":
            key, value = "rules", f"{re.sub(' (rules|style)$', '', fact.text)} {fact.value}".strip()
        if key in draft.keys and key in ("rules", "table", "dead", "suppose", "play"):
            draft.keys[key] += f", {value}"
        elif meaning(key, draft.keys.setdefault(key, value)) != meaning(key, value):
            both = [each for each in draft.told("key") if each.value == key]
            draft.doubt(key, both, {each.text: each.text for each in both})


def _read_upcard(draft: Draft) -> None:
    """Each fact may narrow it down. 'Should I order the 9♥?' counts only if nothing else tells it."""
    facts = draft.told("upcard") or [fact for fact in draft.facts if fact.kind == "upcard"]
    calls = draft.told("call")
    is_ordered = any(fact.value in ("order", "pick") for fact in calls) and not draft.told("round")
    if is_ordered and not any(names_suit(fact.cards) for fact in facts):
        facts += [replace(fact, cards=fact.suit) for fact in calls if fact.suit in SUIT_NAMES][:1]
    for fact in facts:
        cards: frozenset[Card] = frozenset()
        for suit in (None,) if names_suit(fact.cards) else SUITS:
            with suppress(InputError):
                card, blank = parse_upcard(fact.cards, suit, draft.deck)
                cards |= (
                    {card}
                    if card in CARDS
                    else blank.cards
                    if blank
                    else {*draft.deck.suit_cards(printed_suit(card), None)}
                )
        if not cards and len(facts) > 1:
            draft.unread.append(fact)
        elif not cards or cards < draft.upcards or "upcard" not in draft.keys:
            draft.keys["upcard"] = fact.cards  # a faulty one is for the hand file's reader to explain
        draft.upcards &= cards.intersection(draft.deck) or draft.upcards
    if not draft.upcards:
        draft.upcards = frozenset(draft.deck)
        del draft.keys["upcard"]
        draft.doubt("upcard", facts, {fact.cards: fact.cards for fact in facts})
    elif len(draft.upcards) == 1 and len(facts) > 1:
        draft.keys["upcard"] = card_code(min(draft.upcards))
    named = (f"{fact.cards} {fact.suit}" for fact in draft.told("hold", "play", "call", "discard"))
    if not facts and (any(map(names_suit, named)) or not draft.told("hold")):
        draft.missing["upcard"] = ""


def _read_seat(draft: Draft, bidding: Bidding, usual: Seating | None) -> bool:
    """Of the sixteen ways to sit and deal, those that every fact allows. False if the seat is still open."""
    facts = draft.told("sits")
    holders = {fact.who or "me": fact for fact in draft.told("hold") if fact.value or not fact.who}
    is_asking = "me" in holders or any("me" in (fact.who, fact.whom) for fact in facts)
    if len(holders) == 1 and not is_asking and re.fullmatch(r"S\d|[NESW]|dealer", min(holders)):
        facts.append(replace(holders[min(holders)], whom="me"))  # 'first seat has both bowers'
    every = [Seating(left_of(WEST, step), left_of(SOUTH, turn)) for turn, step in product(SEATS, SEATS)]
    tables, narrowing = [*every], list[Fact]()

    def narrow(test: Callable[[Seating], object]) -> None:
        tables[:] = [*filter(test, tables)] or tables

    def numbers(tables: list[Seating]) -> set[str]:
        return {str(seat_number(table.seat or 0, table.dealer)) for table in tables}

    def allowed(fact: Fact) -> list[Seating]:
        return [table for table in every if seats_of(table, fact.who) & seats_of(table, fact.whom)]

    for fact in facts:
        able, count = allowed(fact), len(tables)
        if not {*able} & {*tables}:
            either = numbers(tables) | numbers(able)
            draft.doubt("seat", [*narrowing, fact], {label: n for label, n in CHOICES["seat"].items() if n in either})
        narrow(able.__contains__)
        narrowing += [fact] * (len(tables) < count)
    if usual:
        narrow(lambda table: table.seat == (SOUTH if usual.seat is None else usual.seat))
        narrow(lambda table: table.dealer == usual.dealer)
    if len(holders) > 1 and not is_asking:  # a whole deal, from nobody's view
        draft.table = tables[0]._replace(seat=None)
        draft.keys["dealer"] = SEAT_LETTERS[draft.table.dealer]
        return True
    # What is still open may follow from who could have called, who leads first, or what is asked.
    narrow(bidding.makers)
    is_leading = "lead" in draft.topics or any(fact.said.lower() == "opening lead" for fact in draft.facts)
    opening = next(iter(draft.told("play", "trick", "turn")), Fact("turn", who="me" * is_leading))
    if opening.value in ("lead", ""):
        narrow(lambda table: bidding.leader(table) in seats_of(table, opening.who))
    hints = [fact for fact in draft.facts if fact.kind == "sits" and fact.mood in ("asked", "mentioned")]
    hints += [
        replace(fact, who=fact.who or "me", whom="dealer")
        for fact in draft.facts
        if fact.kind == "discard" and not (draft.told("play", "gift") or draft.rules.has_exchange)
    ]
    for fact in hints:
        narrow(allowed(fact).__contains__)
    draft.table, is_doubted = tables[0], any(doubt.key == "seat" for doubt in draft.doubts)
    if len(numbers(tables)) > 1 or is_doubted:
        draft.missing |= {} if is_doubted else {"seat": ""}
        return False
    compass = {"seat": SEAT_LETTERS[draft.table.seat or 0], "dealer": SEAT_LETTERS[draft.table.dealer]}
    draft.keys |= {"seat": min(numbers(tables))} if draft.table.seat == SOUTH else compass
    return True


def _read_score(draft: Draft) -> None:
    if not (facts := draft.told("score")):
        return
    end = draft.rules.target
    numbers = {*range(end), *(n for fact in facts for n in (fact.n, fact.m) if n is not None)}

    def step(fact: Fact) -> int:
        return 1 if side_of(draft.table.seat or 0) in map(side_of, draft.some(fact.who)) else -1

    def allowed(fact: Fact) -> set[tuple[int, int]]:
        return {(a, b)[:: step(fact)] for a, b in product(numbers, numbers) if _SCORES[fact.value](fact, a, b, end)}  # type: ignore[misc]

    each = [*map(allowed, {replace(fact, start=0, end=0, said="") for fact in facts})] if len(facts) < 30 else [set()]
    able = set.intersection(*each)
    if len(able) == 1:  # so a stray number can add nothing
        draft.unread = [fact for fact in draft.unread if fact.value != "score"]
    elif able and all(fact.value == "pair" and fact.weak != "unsure" for fact in facts):
        # Its subject's points are first.
        able = {(fact.n or 0, fact.m or 0)[:: step(fact)] for fact in facts}  # type: ignore[misc]
    options = able or {score for scores in each if len(scores) <= 2 for score in scores}
    if len(able) == 1:
        draft.keys["score"] = "{}-{}".format(*min(able))
    elif 0 < len(options) <= 4:
        readings = {f"Us {ours}, them {theirs}": f"{ours}-{theirs}" for ours, theirs in sorted(options)}
        readings |= {"Leave the score out": ""}
        draft.doubt("score", facts, readings, "could be read both ways" * bool(able))
    else:
        draft.missing["score"] = f"{draft.quoted(facts[:1])} does not give both sides' points. Add {NEEDS['score']}."


def _read_cards(draft: Draft, maker: Seat | None) -> None:
    holds, events = [], list[Fact]()
    for fact in draft.facts:
        if events and (plays := _as_plays(draft, fact, events[-1])):
            events += plays
        elif fact.kind == "hold":
            holds.append(fact)
        elif fact.kind in ("play", "win", "trick", "discard", "turn") and fact.mood == "told":
            events.append(fact)
    if maker is None and "bids" in draft.keys:  # which a story cannot add to
        draft.unread += [fact for fact in draft.told("gift", "call") if fact.kind == "gift" or fact.value in ANSWERS]
    hands = Hands(draft, holds)
    events, received = (events, frozenset[Card]()) if maker is None else read_gifts(draft, events, hands.known)
    tricks = Tricks(draft, hands.known and hands.known | received, maker or 0)
    if maker is not None:
        tricks.read(events)
    hands.read_others()
    if "hand" not in draft.answered and draft.table.seat is not None:
        hands.read_own(tricks.own, tricks.seen | received)
    if received and "hand" in draft.keys:
        draft.keys["hand"] = without_gift(draft.keys["hand"], received)


def _as_plays(draft: Draft, fact: Fact, last: Fact) -> list[Fact]:
    """Cards that nobody is said to hold go on with the play before: 'Trick 1: AH 9H', 'S1 led AH, S2 9H'."""
    is_loose = (fact.kind, fact.mood, fact.value) == ("hold", "told", "") and last.kind in ("play", "trick")
    if not is_loose or re.search(r"[.?!]|\n\s*\n", draft.text[last.end : fact.start]):
        return []
    parts = held(fact.cards, draft).parts
    plays = [replace(fact, kind="play", value="play", cards=part.words, who="") for part in parts]
    return [replace(plays[0], who=fact.who), *plays[1:]] if 0 < len(plays) < 4 + (last.kind == "trick") else []


def _read_result(draft: Draft, maker: Seat) -> None:
    """As the makers' tricks. 'They marched' is none, when we made trump."""
    facts, able, words = draft.told("result"), {*range(TRICKS + 1)}, []
    for fact in facts:
        is_makers = side_of(maker) in map(side_of, draft.some(fact.who))
        counts = _RESULTS.get(fact.value, [fact.n or 0])
        able &= {*counts} if is_makers else {TRICKS - count for count in counts if fact.value in ("march", "tricks")}
        words += [fact.value] * (is_makers and fact.value in _RESULTS)
        asks = (ask for ask in draft.asks if ask.topic in ("lead", "play", "card", "now") and not ask.is_past)
        if fact.value == "tricks" and any(ask.start > fact.start for ask in asks):  # so far, and not in the end
            draft.missing["play"] = ""
    if not able:
        draft.doubt("tricks", [*draft.told("call")[:1], *facts], CHOICES["tricks"])
    elif facts:
        draft.keys.setdefault("tricks", "march" if "march" in words else str(min(able)) if len(able) == 1 else words[0])
