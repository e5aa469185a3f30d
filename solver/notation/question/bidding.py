"""The bidding of a story: who made trump and in which round, or else whose turn it is."""

import re
from contextlib import suppress
from dataclasses import replace

from solver.game.cards import NO_TRUMP, SPADES, SUIT_NAMES, TRUMP_NAMES
from solver.game.errors import InputError
from solver.game.seats import SEATS, Seat, left_of, partner_of, seat_number
from solver.notation.question.draft import CHOICES, NEEDS, Draft, seats_of
from solver.notation.question.facts import Fact
from solver.notation.question.hands import held
from solver.notation.question.loners import ANSWERS, read_answers
from solver.notation.words import kinds
from solver.notation.words.cards import named_suit
from solver.notation.words.rules import named_rules
from solver.notation.words.seats import Seating
from solver.notation.words.upcards import is_no_trump

_GROUPS = (*SUIT_NAMES, "next", "green", "red", "black", "off")
_DENIED = re.compile(r"(?i)n[o']t\b")
_BOWERS = re.compile(r"(?i)\b(?:[rl]{1,2}[7-9tjqkax]*|right|left|bowers?|trumps?)\b")
_BOWERS_OF = re.compile(
    rf"(?i)(?:right|left|bowers?)(?: and| ?, \w+ ?,?(?: and)?)? (?:\w+ ){{1,3}}of ({'|'.join(SUIT_NAMES)})"
)


class Bidding:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.passes, calls = draft, draft.told("pass"), draft.told("call")
        calls = [fact for fact in calls if fact.value not in ANSWERS]
        if any(fact.value == "over" for fact in draft.told("call")):  # 'took it over and went alone'
            over = min(fact.start for fact in draft.told("call") if fact.value == "over")
            calls = [fact for fact in calls if fact.value != "alone" or fact.start < over]
        if draft.must_take_joker:
            draft.joker_suit = next((suit for fact in calls if (suit := named_suit(fact.suit)) is not None), None)
        # The dealer picks up whoever ordered, and 'with clubs as trump' may only say how the hand is told.
        is_ordered = any(fact.value in ("order", "call") and fact.who != "dealer" for fact in calls)
        picker = "" if is_ordered or "order" in draft.keys.get("bids", "") else "dealer"
        calls = [replace(fact, who=picker) if fact.value == "pick" else fact for fact in calls]
        is_played = draft.told("play") or draft.topics & {"lead", "discard"}
        self.calls = calls if is_played or any(fact.value != "trump" for fact in calls) else []
        self.is_alone = any(fact.value == "alone" for fact in calls) or draft.keys.get("alone", "").lower() == "yes"
        named = [self.suits_of(fact) for fact in calls if fact.suit]
        self.suits = set.intersection(*named) or set.union(*named) if named else set()
        # What shows that the up-card was turned down.
        bids, last = draft.told("round", "pass"), ("dealer", "S4", "four")
        self.marks = [fact for fact in bids if fact.n == 2 or fact.who in last or fact.value == "down"]
        is_other = draft.turned is not None and bool(self.suits) and SUIT_NAMES[draft.turned] not in self.suits
        self.is_second = bool(self.marks) or is_other

    def suits_of(self, fact: Fact) -> set[str]:
        """By name, unless it is 'next' and the up-card is not known."""
        if is_no_trump(fact.suit):
            return {TRUMP_NAMES[NO_TRUMP]}
        if (suit := named_suit(fact.suit)) is not None or self.draft.turned is None:
            return {fact.suit.lower() if suit is None else SUIT_NAMES[suit]}
        return {SUIT_NAMES[suit] for suit in kinds.suits_meant(fact.suit.lower().strip(" ."), self.draft.turned)}

    def makers(self, table: Seating) -> set[Seat]:
        """Who can have made trump. In round one, that is after all who are said to have passed."""
        able = set(SEATS).intersection(*(seats_of(table, fact.who) for fact in self.calls))
        if self.draft.must_take_joker:
            return able & {table.dealer}
        passers = (seats_of(table, fact.who) for fact in self.passes if fact.who not in ("", "all"))
        passed = (min(seat_number(seat, table.dealer) for seat in seats) for seats in passers)
        last = 0 if self.is_second or not self.calls else max(passed, default=0)
        return {seat for seat in able if seat_number(seat, table.dealer) > last}

    def leader(self, table: Seating) -> Seat:
        if self.is_alone and self.draft.rules.loner_lead_left and len(makers := self.makers(table)) == 1:
            return left_of(min(makers))
        return left_of(table.dealer, 1 + (self.is_alone and self.makers(table) == {left_of(table.dealer, 3)}))

    def read(self, is_seated: bool) -> Seat | None:
        """The maker, if that is known."""
        draft, keys, maker = self.draft, self.draft.keys, None
        keys |= {"trump": min(self.suits)} if len(self.suits) == 1 else {}
        if self.calls:
            self.read_suit()
            maker = self.read_maker(is_seated)
            self.check_call()
        elif "bids" not in keys:
            self.read_passes(is_seated and draft.table.seat is not None)
            needing = draft.told("play", "win", "result", "discard", "gift", "turn")
            needing += [fact for fact in draft.facts if fact.value in ANSWERS and fact.mood in ("told", "asked")]
            if not draft.topics & {"order", "bid"}:
                needing += [ask for ask in draft.asks if ask.topic in ("lead", "discard")]
            if said := draft.quoted(needing[:1]):
                draft.missing["maker"] = f"{said} needs trump to have been made. Add {NEEDS['maker']}."
        if draft.must_take_joker and not (self.suits or "bids" in keys):
            why = "With the joker turned up, the dealer names trump before looking, so there is no best suit to name."
            draft.missing["trump"] = f"{why} Add the suit that was named, as in 'the dealer named hearts'."
            draft.missing.pop("maker", None)
        self.read_trump()
        if maker is None or not is_seated:
            return maker
        # In the British game the dealer's partner who orders is alone without saying so.
        is_ruled = draft.rules.canadian and draft.rules.joker and not self.is_second
        if is_ruled and maker == partner_of(draft.table.dealer) and "alone" not in keys:
            keys["alone"] = "yes"
        return read_answers(draft, maker, keys.get("alone", "").lower() == "yes")

    def read_suit(self) -> None:
        draft, marks = self.draft, self.marks
        draft.keys |= {"alone": "yes"} if self.is_alone and "alone" not in draft.keys else {}
        if self.is_second or (draft.told("round") and not self.passes):
            draft.keys["round"] = "2" if self.is_second else "1"
        is_ordered = any(fact.value in ("order", "pick") and not (self.suits and marks) for fact in self.calls)
        if self.is_second and is_ordered and not draft.answered & {"round", "trump"}:
            if marks:
                draft.doubt("round", [marks[0], self.calls[0]], CHOICES["round"])
            else:
                suits = sorted({*self.suits, SUIT_NAMES[draft.turned or 0]})
                draft.doubt("trump", [*draft.told("upcard")[:1], *self.calls], {name: name for name in suits})
        elif len(self.suits) > 1:
            draft.doubt("trump", self.calls, {name: name for name in sorted(self.suits)}, "could be more than one suit")
        elif self.is_second and not self.suits:
            draft.missing["trump"] = ""

    def check_call(self) -> None:
        """What is said around another player's call may show that it was not meant, or that it was alone."""
        draft, call = self.draft, self.calls[0]
        if draft.keys.get("maker") == "me" or call.end == 0 or draft.answered & {"bids", "maker", "alone"}:
            return
        loners = [fact for fact in draft.facts if fact.value == "alone" and fact.who not in ("me", "us")]
        loners = [fact for fact in loners if not _DENIED.search(draft.text, max(fact.start - 12, 0), fact.start)]
        asks = [ask for ask in draft.asks if ask.topic in ("order", "bid") and ask.value not in ("alone", *ANSWERS)]
        asks = [ask for ask in asks if not ask.is_past and ask.start > call.start]
        is_story = any(fact.is_past for fact in self.calls) or any(fact.who == "me" for fact in self.passes)
        is_answered = any(fact.value in ANSWERS for fact in draft.told("call"))
        if loners and not (self.is_alone or is_answered or draft.is_about_bid):
            readings = {"The maker went alone": "yes", "Nobody went alone": "no"}
            draft.doubt("alone", loners[:1], readings, "may or may not have happened")
        elif asks and not is_story:
            draft.doubt_call()

    def read_maker(self, is_seated: bool) -> Seat | None:
        draft, makers = self.draft, self.makers(self.draft.table)
        sure = [fact.who for fact in self.calls if draft.some(fact.who) == makers or not is_seated]
        if sure := [who for who in sure if len(draft.some(who)) == 1]:
            draft.keys["maker"] = sure[0]
        elif is_seated and len(makers) == 1:
            draft.keys["maker"] = f"S{seat_number(min(makers), draft.table.dealer)}"
        elif "bids" in draft.keys and makers:
            return None
        elif makers and (len(makers) > 2 or not is_seated or all(fact.weak == "against" for fact in self.calls)):
            draft.missing["maker"] = ""
        else:
            readings = {label: who for label, who in CHOICES["maker"].items() if not makers or draft.some(who) & makers}
            facts, why = (self.calls, "could be either of two players") if makers else (self.passes + self.calls, "")
            draft.doubt("maker", facts, readings, why)
        return min(makers) if "maker" in draft.keys and makers else None

    def number(self, who: str) -> int:
        return min(seat_number(seat, self.draft.table.dealer) for seat in self.draft.some(who))

    def read_passes(self, is_seated: bool) -> None:
        """Nobody has called. Everyone before the asker has passed; has the asker passed too?"""
        draft, passes = self.draft, self.passes
        if not is_seated:
            draft.keys |= {"round": "2"} if self.marks else {}
            return
        own = self.number("me")
        mine = [fact for fact in passes if draft.some(fact.who) == draft.some("me") and fact.who != "dealer"]
        later = [fact for fact in passes if self.number(fact.who) > own and fact not in self.marks]
        marks = self.read_round(own, mine, later)
        is_now = any(ask.topic in ("bid", "now") and not ask.is_past for ask in draft.asks)
        start, count = min((fact.start for fact in marks), default=0), 0
        is_again = own < 4 and (len(mine) > 1 or not is_now)  # if a pass is told after the card went down
        goes_on = is_now or draft.told("round") or any(fact.start > start for fact in passes)
        if mine and not marks:
            count = max(self.number(fact.who) for fact in [*mine, *later])
        elif any(fact.n == 2 or (fact.n is None and fact.start > start and is_again) for fact in mine):
            count = 4 + own
        elif mine and not goes_on and (own == 4 or any(ask.is_past for ask in draft.asks)):
            count = 4  # 'I turned it down', and the story stops
        draft.keys |= {"bids": ", ".join(["pass"] * count)} if count else {"round": "2"} if marks else {}
        wishes = [ask for ask in draft.asks if ask.kind == "pass" and not (ask.is_past or ask.value)]
        if own == 4 and marks and wishes and count != 4 and "rules" not in draft.answered:
            with suppress(InputError):
                if "stick" not in named_rules(draft.keys.get("rules", "")):
                    readings = {"Stick the dealer": "stick", "No stick the dealer": "no-stick"}
                    draft.doubt("rules", wishes[:1], readings, "is open to the dealer only without stick the dealer")

    def read_round(self, own: int, mine: list[Fact], later: list[Fact]) -> list[Fact]:
        """What shows that it is round two. 'Everyone passed' does for first seat, and does not for the dealer."""
        draft, everyone = self.draft, [fact for fact in self.passes if fact.who == "all"]
        marks, unclear = self.marks + [fact for fact in [*mine, *later] if self.number(fact.who) == 4], [*later]
        for fact in everyone:
            is_after_mine = any(each.start < fact.start for each in mine)
            marks += [fact] * bool((own == 1 and fact.value != "to") or (fact.n and own < 4) or is_after_mine)
            if (own < 4 or fact.n) and (fact.value != "to" or own == 1) and "order" not in draft.topics:
                unclear.append(fact)
        is_first = "order" in draft.topics or any(fact.value == "to" for fact in self.passes)
        for fact in (fact for fact in draft.facts if fact.mood == "asked" and not is_first):  # '9♥ up, call next?'
            is_other = fact.suit and draft.turned is not None and SUIT_NAMES[draft.turned] not in self.suits_of(fact)
            unclear += [fact] * bool((fact.kind, fact.n) == ("round", 2) or is_other)
        first = [fact for fact in draft.told("round") if fact.n == 1]
        if first and marks and len(self.passes) <= len(marks) and not everyone:
            draft.doubt("round", [first[0], marks[0]], CHOICES["round"])
        elif unclear and not (marks or mine or first):
            draft.doubt("round", unclear[:1], CHOICES["round"], "makes it not clear which round of bidding this is")
        return marks

    def read_trump(self) -> None:
        """The suit that kinds of card are told by. With `R+1, call clubs?` the bower can only be that of clubs."""
        draft, keys = self.draft, self.draft.keys
        turned = SPADES if draft.turned is None else draft.turned
        holds, asked = draft.told("hold"), {fact.suit for fact in draft.asks if fact.suit in (*SUIT_NAMES, "next")}
        words = " ; ".join(fact.cards for fact in holds)
        is_second = keys.get("round") == "2" or keys.get("bids", "").count("pass") > 4
        is_open = is_second and "trump" not in keys and not self.calls
        if is_open and _BOWERS.search(words) and not re.search(r"(?i)\bin\b|of next", words):
            is_named = any(not (cards := held(fact.cards, draft)).is_class and cards.size > 4 for fact in holds)
            if len(asked) == 1 and not is_named:
                keys["trump"] = min(asked)
            elif (found := _BOWERS_OF.search(words)) and found[1].lower() != SUIT_NAMES[turned] and not is_named:
                readings = {f"Bowers of {name}": name for name in (found[1].lower(), SUIT_NAMES[turned])}
                draft.doubt("trump", holds[:1], readings, "does not say which suit the bowers are of")
        name = keys.get("trump", "trump")
        name = name if name in _GROUPS or is_no_trump(name) else "trump"  # the hand file's reader names the fault
        draft.trump = NO_TRUMP if is_no_trump(name) else kinds.suits_meant(name, turned)[0]
