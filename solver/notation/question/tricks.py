"""The discard and the tricks of a story, with a blank for each card that it passes over."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from solver.game.cards import (
    JOKER,
    NO_TRUMP,
    RANK_LABELS,
    RANK_NAMES,
    SUIT_LETTERS,
    SUIT_NAMES,
    Card,
    Suit,
    beats,
    bowers,
    card_code,
    next_suit,
    suit_of,
)
from solver.game.errors import InputError
from solver.game.rules import TRICKS
from solver.game.seats import SEAT_LETTERS, SEATS, Seat, left_of, partner_of
from solver.notation.question.draft import NEEDS, Draft
from solver.notation.question.facts import Fact
from solver.notation.words import kinds
from solver.notation.words.described import parse_blank

Cards = frozenset[Card]
_ANYONE, _UNTOLD = frozenset(SEATS), Fact("play", value="lead")
_NEXT = re.compile(r"(?i)\b(?:now|next|after)\b")
_SUITLESS = re.compile(
    r"(?i)(?:an? |the |my )?(?:(small|low|little|baby)(?: card)?|({}))".format(
        "|".join(["t", *RANK_LABELS, *RANK_NAMES])
    )
)


@dataclass
class _Trick:
    leader: Seat | None
    start: int  # in the text
    laid: dict[Seat, tuple[Cards, str]] = field(default_factory=dict)  # what each card can be, and its words
    winners: frozenset[Seat] = _ANYONE
    others: Fact | None = None  # 'the others follow'


class Tricks:
    def __init__(self, draft: Draft, known: Cards, maker: Seat) -> None:
        self.draft, self.known, self.maker, self.trump, self.me = draft, known, maker, draft.trump, draft.table.seat
        self.absent = frozenset(partner_of(seat) for seat in (draft.loner, draft.lone_defender) if seat is not None)
        self.deck, self.any = draft.deck, frozenset(draft.deck)
        self.trumps = frozenset(self.deck.trumps(self.trump)) if self.trump != NO_TRUMP else frozenset[Card]()
        self.tricks: list[_Trick] = []
        self.place = 0
        self.seen: set[Card] = set()
        self.own: list[tuple[int, str]] = []  # the asker's cards, each with where its trick is told

    def order(self, trick: _Trick) -> list[Seat]:
        return [seat for step in SEATS if (seat := left_of(trick.leader or 0, step)) not in self.absent]

    def led(self, trick: _Trick) -> Suit | None:
        suits = {suit_of(card, self.trump) for card in trick.laid.get(trick.leader or 0, (self.any, ""))[0]}
        return min(suits) if len(suits) == 1 else None

    def card(self, fact: Fact, seat: Seat, led: Suit | None, within: Cards | None = None) -> tuple[Cards, str]:
        """What a card can be, by its words, the asker's hand and the verb. 'The ace' is that of the suit led."""
        bare, said, within = _SUITLESS.fullmatch(fact.cards), self.any, within or self.any
        if bare and bare[1]:
            said = kinds.small(self.deck, self.trump)
        elif fact.cards:
            try:
                said = parse_blank(f"any {bare[2]}" if bare else fact.cards, self.trump, self.deck).cards & self.any
            except InputError:
                with suppress(InputError):
                    said = parse_blank(f"any {fact.cards}", self.trump, self.deck).cards & self.any
                self.draft.unread += [fact] * (said == self.any)
                fact = replace(fact, cards=f"any {fact.cards}")
        if fact.gloss:
            return self.card(replace(fact, cards=fact.gloss, gloss=""), seat, led, said)
        said = said & within or within
        cards = said & self.known - self.seen or said if seat == self.me and said != self.any else said
        trumps = self.trumps
        follows = self.any if led is None else kinds.following(SUIT_NAMES[led], self.trump, self.deck)
        off = self.any - trumps - (frozenset() if led is None else follows)
        by_verb = {
            "ruff": trumps,
            "off": off,
            "lead": self.any,
            "toss": follows if bare else off,
            "take": follows | trumps,
        }
        if bare or not fact.cards:
            cards = cards & by_verb.get(fact.value, follows) or cards
        self.seen |= cards if len(cards) == 1 else set()
        return cards, fact.cards * (cards == said and not bare and within == self.any)

    def spell(self, cards: Cards, words: str, has_no_left: bool = False) -> str:
        if len(cards) in (1, len(self.deck)):
            return card_code(min(cards)) if len(cards) == 1 else "?"
        for suit, name in enumerate(SUIT_NAMES):
            if cards == kinds.following(name, self.trump, self.deck) and not words:
                is_plain = suit not in (self.trump, next_suit(self.trump)) or has_no_left
                is_plain = is_plain and JOKER not in cards
                return f"?{SUIT_LETTERS[suit]}" if is_plain else f"any {name[:-1]}"
        return words or kinds.either(cards).words

    def fill(self, trick: _Trick, seats: list[Seat]) -> None:
        for seat in (seat for seat in seats if seat not in trick.laid and trick.leader is not None):
            trick.laid[seat] = self.card(trick.others or _UNTOLD, seat, self.led(trick))

    def close(self, trick: _Trick) -> None:
        """With its winner, if one card beats whatever the others were."""
        self.fill(trick, self.order(trick))
        led = self.led(trick)
        for seat, (cards, _) in trick.laid.items():
            rivals = {card for other, (each, _) in trick.laid.items() if other != seat for card in each} - self.seen
            rivals |= {min(each) for other, (each, _) in trick.laid.items() if other != seat and len(each) == 1}
            is_live = all(suit_of(card, self.trump) in (self.trump, led) for card in cards)
            if (
                is_live
                and seat in trick.winners
                and not any(beats(rival, card, self.trump) for rival in rivals for card in cards)
            ):
                trick.winners = frozenset([seat])

    def begin(self, leaders: frozenset[Seat] = _ANYONE) -> _Trick:
        if self.tricks:
            self.tricks[-1].winners &= leaders
            self.close(self.tricks[-1])
            leaders = self.tricks[-1].winners
        else:
            draft = self.draft
            loner = draft.lone_defender if draft.loner is None else draft.loner
            first = left_of(loner if loner is not None and draft.rules.loner_lead_left else draft.table.dealer)
            leaders = frozenset(self.order(_Trick(first, 0))[:1])
        self.tricks.append(_Trick(min(leaders) if len(leaders) == 1 else None, self.place))
        return self.tricks[-1]

    def discard(self, fact: Fact) -> None:
        draft, dealer = self.draft, self.draft.table.dealer
        if fact.cards:
            words = "?" if fact.cards == "?" else self.spell(*self.card(replace(fact, value="lead"), dealer, None))
            if draft.keys.setdefault("discard", words) != words and "discard" not in draft.answered:
                draft.doubt("discard", [fact], {each: each for each in (draft.keys["discard"], words)})
        elif dealer == self.me and "discard" not in draft.topics:
            draft.keys.setdefault("discard", "?")

    def follow(self, fact: Fact) -> bool:
        """False if the story cannot be followed here."""
        seats = frozenset([self.maker]) if fact.who == "maker" else self.draft.some(fact.who) - self.absent
        self.place = fact.start
        trick, count = self.tricks[-1] if self.tricks else None, len(self.tricks)
        able = self.draft.some(fact.who) if self.draft.rules.has_exchange else seats  # even a dealer who sits out
        is_picked_up = self.draft.table.dealer in able and self.draft.keys.get("round") != "2"
        is_before = not trick or "hold" in (each.kind for each in self.draft.facts if 0 <= fact.start - each.end < 6)
        if fact.cards == "?" or ((fact.kind == "discard" or fact.value == "toss") and is_before and is_picked_up):
            self.discard(fact)
        elif fact.kind == "trick":
            return (fact.n or 0) <= count or ((fact.n or 0) == count + 1 and bool(self.begin()))
        elif fact.kind == "win":
            for _ in range(fact.n or 1):
                trick = self.begin() if trick is None or (fact.n and trick.winners != _ANYONE) else trick
                others = frozenset(seat for seat in SEATS if (seat - min(seats, default=0)) % 2)
                trick.winners &= {trick.leader} if fact.value == "leader" else others if fact.value == "lost" else seats
        elif fact.kind == "turn" or (fact.value == "lead" and not fact.cards):
            if trick and trick.laid:
                self.begin(seats)
        elif fact.value == "follow" and (fact.who == "them" or len(seats) > 2) and trick and trick.laid:
            trick.others = fact
            self.fill(trick, sorted(seats) if fact.who == "them" else [])
            trick.others = None if fact.who == "them" else fact
        else:
            return self.lay(fact, seats, trick)
        return True

    def lay(self, fact: Fact, seats: frozenset[Seat], trick: _Trick | None) -> bool:
        is_lead = fact.value == "lead"
        if (
            trick is None
            or (trick.laid and (is_lead or seats <= {*trick.laid}))
            or (trick.winners != _ANYONE and not trick.laid)
        ):
            trick = self.begin(seats if is_lead else _ANYONE)
        if not trick.laid and len(seats) == 1 and (is_lead or (trick.leader is None and fact.value == "play")):
            trick.leader = min(seats)
        waiting = [seat for seat in self.order(trick) if seat not in trick.laid]
        free = [seat for seat in waiting if seat in seats]
        if trick.leader is None or not free or (len(free) > 1 and free[0] != waiting[0]):
            return False
        trick.laid[free[0]] = self.card(replace(fact, value=fact.value or "toss"), free[0], self.led(trick))
        return True

    def finish(self, last: Fact) -> None:
        """The last trick runs to its end if the story shows that it did, and otherwise as far as it is told."""
        trick, seats = self.tricks[-1], self.order(self.tricks[-1])
        has_played = self.me in trick.laid or self.me not in seats
        asks = (ask for ask in self.draft.asks if ask.topic == "lead" and not ask.is_past and ask.start > last.start)
        is_next = len(trick.laid) == len(seats) or trick.others or _NEXT.search(self.draft.text, max(last.start - 9, 0))
        if self.me in trick.laid and is_next and any(asks):
            trick.winners &= {self.me}
        is_won = trick.winners != _ANYONE and (has_played or not trick.laid)
        if is_won or (trick.others and has_played) or len(trick.laid) == len(seats):
            self.close(trick)
        elif trick.laid:
            end = self.me if trick.others and self.me is not None else max(trick.laid, key=seats.index)
            self.fill(trick, seats[: seats.index(end)])

    def read(self, events: list[Fact]) -> None:
        draft, keys = self.draft, self.draft.keys
        # If the question looks back, the story need only be followed as far as the asker's last card.
        last = max((at for at, fact in enumerate(events) if fact.who == "me" and fact.cards), default=len(events))
        is_back = (bool(draft.asks) and all(ask.is_past or ask.topic == "any" for ask in draft.asks)) or (
            not draft.topics & {"play", "now", "card"} and last == 0
        )
        stop = next((at for at, fact in enumerate(events[: 12 * TRICKS]) if not self.follow(fact)), 12 * TRICKS)
        is_followed = stop >= len(events) or (is_back and stop > last and draft.topics != {"any"})
        if is_followed and self.tricks:
            self.finish(events[-1])
        tricks = self.tricks[:-1] + [trick for trick in self.tricks[-1:] if trick.laid]
        if not (is_followed and all(trick.winners and trick.laid for trick in tricks)) or (tricks and "play" in keys):
            draft.missing |= (
                {} if draft.is_about_bid else {"play": f"The tricks cannot be followed. Give {NEEDS['play']}."}
            )
            return
        rows, won = [], []
        for trick in tricks:
            best = trick.laid.get(min(trick.winners), (self.any, ""))[0] if len(trick.winners) == 1 else self.any
            is_ruffed = best <= self.trumps and len(best) == 1 and self.led(trick) != self.trump
            has_no_left = self.seen.issuperset(bowers(self.trump)[1:]) or is_ruffed
            cards = {
                seat: self.spell(*trick.laid[seat], has_no_left) for seat in self.order(trick) if seat in trick.laid
            }
            self.own += [(trick.start, words) for seat, words in cards.items() if seat == self.me]
            rows.append(f"{SEAT_LETTERS[trick.leader or 0]} led {', '.join(cards.values())}")
            names = "".join(SEAT_LETTERS[seat] for seat in sorted(trick.winners))
            won += [names if len(names) < 3 else "?"] * (len(cards) == len(self.order(trick)))
        keys |= {
            key: value
            for key, value in (("play", " / ".join(rows)), ("won", ", ".join(won)))
            if value and key not in keys
        }
