"""Who holds what, from all the places where a text speaks of cards."""

import re
from collections import Counter
from contextlib import suppress
from itertools import islice, permutations
from typing import NamedTuple

from solver.game.cards import HAND_SIZE, Card, card_code, card_label
from solver.game.errors import InputError
from solver.game.told import Part
from solver.notation.handfile.keys import COMPASS_KEYS
from solver.notation.question.draft import Draft
from solver.notation.question.facts import Fact
from solver.notation.words import kinds
from solver.notation.words.card_words import names_suit
from solver.notation.words.cards import SUIT_WORDS, parse_cards
from solver.notation.words.described import TwoWaysError, parse_hand

_COUNT = r"\b(?:[1-5]|one|two|three|four|five|both)\b"
# 'Three hearts (J, A, 9)' and 'J♦ (left)' say the same cards twice.
_COUNTED = re.compile(
    rf"(?i){_COUNT} (?:small |low )?({'|'.join(SUIT_WORDS)}|trumps?) [(:-] (.+?)(?: \)|$|(?= (?:, |and )+{_COUNT}))"
)
_GLOSS = re.compile(
    r"(?i)\( (?:right|left|[rl])(?: bower)? \)|\b(?:right|left|both)(?: bowers?)? (?=\( j)"
    r"|\boff ?(?:suit)? (?=\w+ of |(?:10|\w)[cdhs♣♦♥♠]\b)"
)
_NAMED = re.compile(r"(?i)\b(10|[7-9tjqka]) ?([cdhs]\b|[♣♦♥♠])|\b(?:of|joker|benny)\b")
_SHARED = re.compile(
    r"(?i)\b(ace|king|queen|jack|ten|nine|eight|seven)s? of (\w{4,}s) and (clubs|diamonds|hearts|spades)\b"
)


class Held(NamedTuple):
    text: str  # as a hand file would have it
    parts: list[Part]
    is_class: bool = False
    fault: InputError | None = None

    @property
    def size(self) -> int:
        return sum(part.size for part in self.parts)

    @property
    def named(self) -> frozenset[Card]:
        return frozenset(card for part in self.parts if (card := kinds.certain_card(part)) is not None)

    def is_in(self, other: "Held") -> bool:
        return Counter(self.parts) <= Counter(other.parts)


def held(words: str, draft: Draft, with_bower: int | None = None) -> Held:
    def once(found: re.Match[str]) -> str:
        is_suited = names_suit(found[2]) or re.search(r"(?i)(right|left|bowers?)$", found[2])
        return f"{found[2]} ," if is_suited else f"{found[2].replace(' ,', '')} of {found[1]} ,"

    words = "? " * HAND_SIZE if words == "?" else words
    words = _COUNTED.sub(once, _SHARED.sub(r"\1 of \2 , \1 of \3", _GLOSS.sub(" ", words)))
    words = re.sub("([♣♦♥♠])", r" \1 ", words) if words[:1] in "♣♦♥♠" else words
    text = " ".join(word for word in words.split() if word not in "-:()[]")
    text = text.replace(" ,", ",").replace(" + ", "+").strip(", ")
    turned = draft.trump if draft.turned is None else draft.turned
    fault: InputError | None = None
    try:
        parts, is_class, _ = parse_hand(text, draft.trump, turned, with_bower, draft.deck)
    except TwoWaysError as error:
        return held(words, draft, 0)._replace(fault=error)
    except InputError as error:
        parts, is_class, fault = [], False, error
    # What stands beside five cards only describes them: 'JH JD AH 9S 9C, three trumps'.
    is_more = fault or sum(part.size for part in parts) > HAND_SIZE or len(parts) > HAND_SIZE
    cuts = re.finditer(r" (?:[,:(?-]|and )", words) if is_more else ()
    for cut in islice(cuts, 20):
        for cards, rest in permutations([words[: cut.start()], words[cut.end() :]]):
            with suppress(InputError):
                five = {*parse_cards(cards)}
                is_true = all(any(five.isdisjoint(way.barred) for way in part.ways) for part in parts if not part.size)
                if len(five) == HAND_SIZE and is_true and not _NAMED.search(rest):
                    return held(cards, draft)
    return Held(text, parts, is_class, fault)


class Hands:
    def __init__(self, draft: Draft, facts: list[Fact]) -> None:
        self.draft, self.cards = draft, {fact: held(fact.cards, draft) for fact in facts}
        self.mine = [fact for fact in facts if fact.who in ("", "me") or draft.some(fact.who) == {draft.table.seat}]
        whole = [fact for fact in self.mine if self.cards[fact].size >= HAND_SIZE]
        mentioned = [fact for fact in whole if names_suit(fact.cards)]
        whole = [fact for fact in whole if fact.mood == "told"] or mentioned[:1]
        self.whole = sorted(whole, key=lambda fact: (len(self.cards[fact].named) < HAND_SIZE, fact.value == "left"))
        named = held(draft.keys.get("hand") or (self.whole[0].cards if whole else ""), draft).named
        has_upcard = draft.table.seat == draft.table.dealer and len(draft.upcards) == 1 and "round" not in draft.keys
        # The cards that the asker can play, if all are named.
        self.known = frozenset() if len(named) < HAND_SIZE else named | draft.upcards if has_upcard else named

    def read_others(self) -> None:
        """A whole hand is a record of the deal. Less than that can only be supposed."""
        draft = self.draft
        for fact, cards in self.cards.items():
            if (fact in self.mine and draft.table.seat is not None) or fact.mood in ("mused", "mentioned"):
                continue
            seats = draft.some(fact.who)
            if cards.size >= HAND_SIZE and len(seats) == 1 and COMPASS_KEYS[min(seats)] not in draft.keys:
                draft.keys[COMPASS_KEYS[min(seats)]] = cards.text
            elif fact in self.mine:
                draft.unread.append(fact)
            elif fact.value != "held":
                draft.unread += [fact] * bool(cards.named - draft.upcards and names_suit(fact.cards))
            elif "suppose" not in draft.answered:
                readings = {"Leave it out": ""}
                readings |= {"Suppose it": f"{fact.who} had {cards.text}"} if cards.parts else {}
                why = "speaks of cards that you could not see. Put 'suppose' before it, to ask a what-if"
                draft.doubt("suppose", [fact], readings, why)

    def read_own(self, own: list[tuple[int, str]], seen: set[Card]) -> None:
        """`own` are the asker's cards among those `seen` in the tricks, each with where in the text that is told."""
        draft, keys, cards = self.draft, self.draft.keys, self.cards
        told = [fact for fact in self.mine if fact.mood == "told" and cards[fact].parts and fact.value != "after"]
        gone = {fact: [words for at, words in own if at < fact.start] for fact in told}
        is_rest = {fact: bool(gone[fact]) and cards[fact].size + len(gone[fact]) == HAND_SIZE for fact in told}
        left = [fact for fact in told if fact.value == "left" or is_rest[fact]]
        left += [fact for fact in self.whole[1:] if len(self.known) > HAND_SIZE and draft.upcards <= cards[fact].named]
        rest, played = (cards[left[-1]], gone.get(left[-1], [])) if left else (Held("", []), [])
        pieces = [] if "hand" in keys else self.whole[:1] or self.pieces([fact for fact in told if fact not in left])
        hand = held(keys.get("hand") or ", ".join([cards[fact].text for fact in pieces] or [rest.text, *played]), draft)
        if isinstance(hand.fault, TwoWaysError) and "upcard" not in draft.missing:
            hand = self.settled(hand, pieces)
            if any(doubt.key == "hand" for doubt in draft.doubts):
                keys["hand"] = hand.text
                return
        if self.known and rest.named - self.known:
            draft.doubt("hand", [*pieces, left[-1]], {hand.text: hand.text})
        elif left and rest.size + len(played) < HAND_SIZE:
            draft.missing["hand" if "play" in draft.answered and not pieces else "play"] = ""
        elif left and len(self.known) > HAND_SIZE and len(thrown := self.known - rest.named - seen) == 1:
            keys["discard"] = card_code(min(thrown)) if keys.get("discard", "?") == "?" else keys["discard"]
        is_full, could = hand.size >= HAND_SIZE, frozenset[Card]().union(*map(kinds.cards_of, hand.parts))
        is_after = hand.size == HAND_SIZE and could & draft.upcards and any(fact.value == "after" for fact in self.mine)
        keys |= {"hand": hand.text + ", after the pick-up" * bool(is_after)} if hand.text else {}
        faults = [fault for fact in self.mine if fact.mood == "told" and (fault := cards[fact].fault)]
        # 'Worth it with two trumps?' is no hand, though 'R+1?' is.
        is_aside = pieces and all(fact.weak for fact in pieces) and not re.search(r"\+|\b[RL]", hand.text)
        if not (is_full or (hand.is_class and hand.text and not is_aside)):
            draft.missing["hand"] = f"{faults[0].cause} {faults[0].fix}" if faults else ""
        for fact in self.mine if not draft.missing.get("hand") else ():
            if fact not in (*pieces, *left) and fact.value != "after" and fact.mood != "mused":
                self.check(fact, hand, seen)

    def pieces(self, facts: list[Fact]) -> list[Fact]:
        """Those that add up to the hand. A title often has part of it, which is then told again."""
        found: list[Fact] = []
        exact = [fact for fact in facts if names_suit(fact.cards) and not self.cards[fact].is_class]
        facts = exact if sum(self.cards[fact].size for fact in exact) == HAND_SIZE else facts
        for fact, cards in ((fact, self.cards[fact]) for fact in facts):
            larger = (each for each in facts if (self.cards[each].size, -each.start) > (cards.size, -fact.start))
            is_repeated = cards.named and any(cards.is_in(self.cards[each]) for each in larger)
            found += [fact] * (not is_repeated and sum(self.cards[each].size for each in found) < HAND_SIZE)
        return found

    def check(self, fact: Fact, hand: Held, seen: set[Card]) -> None:
        """Cards that are no part of the hand as told have to say nothing new."""
        draft, cards, suit = self.draft, self.cards[fact], SUIT_WORDS.get(fact.cards.lower())
        known = hand.named | seen | (draft.upcards if len(draft.upcards) == 1 else set())
        is_new = names_suit(fact.cards) and cards.named - known
        is_call = fact.mood == "told" and not fact.value and suit not in (None, draft.keys.get("trump"))  # 'Hearts!'
        is_deed = (is_call or fact.mood == "odd") and not draft.is_about_bid
        is_near = any(0 < fact.start - each.end < 20 for each in draft.told("upcard"))
        is_rank = is_near and len(draft.upcards) > 1 and not (fact.value or cards.parts)  # perhaps the up-card's
        is_again = hand.size >= HAND_SIZE or (cards.named and cards.is_in(hand))
        follows_slip = any(each.text and 0 <= fact.start - each.end < 2 for each in draft.unread)
        if is_new and fact in self.whole:
            draft.doubt("hand", self.whole, {self.cards[each].text: self.cards[each].text for each in self.whole})
        elif (is_new or is_deed or is_rank or not is_again) and not follows_slip:
            draft.unread.append(fact)

    def settled(self, hand: Held, facts: list[Fact]) -> Held:
        """In 'the right and 9, ace of spades', the nine is a trump or a spade, unless one of those is elsewhere."""
        ways = [held(hand.text, self.draft, count) for count in range(HAND_SIZE - 1)]
        ways = [way for way in ways if way.parts and not self.draft.upcards <= way.named]
        ways = [
            way for way in ways if len(way.named) == sum(kinds.certain_card(part) is not None for part in way.parts)
        ]
        readings = {}
        for way in ways:
            labels = (
                part.words if (card := kinds.certain_card(part)) is None else card_label(card) for part in way.parts
            )
            readings[" ".join(labels)] = ", ".join([*(part.words for part in way.parts), *"x" * (HAND_SIZE - way.size)])
        if len(readings) == 1:
            return held(min(readings.values()), self.draft)
        self.draft.doubt("hand", facts, readings, "makes it not clear which cards are trumps")
        sure = frozenset.intersection(*(way.named for way in ways)) if ways else ()
        return Held(" ".join(map(card_code, sorted(sure))), [])
