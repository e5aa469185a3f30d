"""From a text to its facts, each with its subject and mood. A word that is in none is chatter, or else unread."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from solver.notation import variants
from solver.notation.handfile.keys import COMPASS_KEYS, KEYS, spell
from solver.notation.handfile.values import fits
from solver.notation.question import moods
from solver.notation.question.clauses import PREPOSITIONS, Clauses
from solver.notation.question.facts import DEEDS, Fact, keyed
from solver.notation.question.grammar import matches
from solver.notation.words.tokens import ENDS, meant

# The classes that are not chatter, by the key on which they bear. Those of no key are unread even in a musing.
_LOUD = {
    "": {"loud", "rule", "game", "best"},
    "rules": {"rule_word"},
    "score": {"standing", "favour"},
    "round": {"turn", "down", "round", "refuse", "stuck"},
    "play": {"pick", "trick"},
}


def read_facts(text: str) -> list[Fact]:
    """In the order of the text. What is unread is among them, as a kind of its own."""
    reading = _Reading(text)
    found = sorted([*reading.labelled(), *reading.matched()], key=lambda each: each[1].start)
    reading.starts = {span.start: facts[0].kind for facts, span in found}
    for facts, span in found:
        reading.place(facts, span)
    return sorted([*reading.facts, *dict.fromkeys(reading.leftovers())], key=lambda fact: fact.start)


class _Reading(Clauses):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.facts: list[Fact] = []
        self.told: set[str] = set()  # the kinds so far
        self.starts: dict[int, str] = {}  # the kind of fact that starts at a word
        self.deed: Fact | None = None  # the last one
        self.since = range(1)  # its words
        self.calls: set[int] = set()  # where one ends
        self.musings: set[int] = set()  # the clauses with a deed that did not happen

    def at(self, span: range, **fields: Any) -> Fact:
        start, end = self.tokens[span[0]].start, self.tokens[span[-1]].end
        return replace(Fact("unread", start, end, self.text[start:end]), **fields)

    def labelled(self) -> Iterator[tuple[list[Fact], range]]:
        """`won: me, left`. The value runs on over commas for as long as it can."""
        for at in (at for at, classes in enumerate(self.classes) if "colon" in classes and at and not self.taken[at]):
            key, ends = KEYS.get(spell(self.tokens[at - 1].written), "hand"), list[int]()
            if key in ("hand", "upcard", "score", "suppose", *COMPASS_KEYS) or self.classes[at - 2] & {"nth", "who"}:
                continue
            for end, classes in enumerate(self.classes[at + 2 : min(at + 60, len(self.tokens) + 1)], at + 2):
                is_last = classes & {*ENDS, "colon"} and "unknown" not in classes
                ends += [end] * bool(is_last or "comma" in classes)
                if is_last or (ends and key in ("dead", "taken", "discard")):
                    break
            for end in reversed(ends):
                value = self.text[self.tokens[at].end : self.tokens[end - 1].end].strip(" *_")
                is_seat = key == "won" and "place" in self.classes[end - 1] and end != ends[0]
                if (fits(key, value) or (key == "tricks" and fits("play", value))) and not is_seat:
                    self.taken[at - 1 : end] = [True] * (end - at + 1)
                    yield keyed(key, value, self.at(range(at - 1, end))), range(at - 1, end)
                    break

    def matched(self) -> Iterator[tuple[list[Fact], range]]:
        for rows, span in matches(self.tokens, self.taken):
            rows += [row | {"cards": row["gloss"]} for row in rows if row["kind"] == "upcard" and "gloss" in row]
            yield [self.at(span, **row) for row in rows if row["kind"] != "upcard" or "cards" in row], span

    def place(self, facts: list[Fact], span: range) -> None:
        """The facts of one rule share their subject and their mood."""
        at, main = span.start, next((fact for fact in facts if fact.kind in DEEDS), facts[0])
        deed = self.deed if self.sentence[self.since.start] is self.sentence[at] else None
        if main.kind == "sits" and main.value and not self.is_own_seat(main, span, deed):
            return
        has_subject = main.kind in DEEDS or any(fact.who == "*" for fact in facts)
        subject, links = self.subject(at) if has_subject else (None, set())
        place = moods.Place(self, span, subject, links, deed, self.since, "hold" in self.told)
        who = self.whose(facts[-1] if facts[-1].kind == "sits" else main, place)
        if main.kind == "hold":
            is_held = links & {"have", "hand", "colon", "deal"} or "with" in self.classes[at - 1]
            value = main.value or "held" * bool(is_held or "in_hand" in self.classes[span[-1]])
            facts = [replace(main, who=who, value=value, weak="question" * ("ask" in self.clause[at]))]
            mood = moods.of_cards(facts[0], place)
            facts = [replace(main, kind="unread")] if "edit" in self.sentence[at] and len(span) < 5 else facts
        elif main.kind in DEEDS or (main.kind == "sits" and subject is not None):
            mood = moods.of_deed(main, place)
            if main.value in ("order", "pick") and place.is_denied:  # so that was a pass
                facts, mood = [replace(main, kind="pass", value="down" * (main.value == "pick"), n=1)], "told"
                who = who or "all" * (main.value == "order")
            is_question = self.sentence[at] & {"ask", "should", "what"} and "if" not in self.leading[at]
            mood = "asked" if mood == "mused" and who in ("me", "us", "") and is_question else mood
        else:
            mood = moods.of_state(main, place)
            facts[0] = replace(main, weak="unsure") if main.value == "pair" and self.is_unsure(span) else facts[0]
        is_past = "past" in self.classes[at] | self.leading[at] or "perfect" in links or main.value == "past"
        is_past = is_past or bool(deed and deed.is_past and subject is None and deed.mood == mood)
        he = next((self.who(each) for each in span if self.tokens[each].senses.get("who") == "he"), "")
        for fact in facts:
            whos = [{"*": who, "he": he}.get(each, each) for each in (fact.who, fact.whom)]
            is_whole = subject is None or (fact.kind, who) == ("hold", "me") or fact.who not in ("*", who)
            start = fact.start if is_whole else self.tokens[subject or 0].start
            said = self.text[start : fact.end]
            self.add(replace(fact, who=whos[0], whom=whos[1], mood=mood, is_past=is_past, said=said), span, subject)

    def whose(self, fact: Fact, place: moods.Place) -> str:
        at, deed = place.span.start, place.deed
        if place.subject is not None:
            who, is_pronoun = self.who(place.subject), self.tokens[place.subject].senses["who"] == "he"
            is_dealers = fact.kind in ("sits", "pass") and self.facts and self.facts[-1].whom == "dealer"
            # The turn says better who 'he' is that leads. In 'partner deals, and they turn up', they are one.
            return "" if (is_pronoun and fact.value == "lead") or (who == "them" and is_dealers) else who
        if fact.kind == "hold":  # 'partner ordered with both bowers'
            is_callers = deed and self.since.stop == at - 1 and at - 1 in self.calls and "with" in self.classes[at - 1]
            return deed.who if deed and is_callers else ""
        if (
            fact.kind == "score"
            or self.classes[at] & {"stuck", "on_lead"}
            or ({"deal", "ing"} <= self.classes[at] and self.classes[at - 1] & ENDS)
        ):
            return "me"
        is_dealers = fact.kind == "sits" and "order" not in self.classes[at]
        return self.unsaid(at, is_dealers or fact.kind == "result" or fact.value in ("pick", "down"))

    def is_unsure(self, span: range) -> bool:
        """Whether the words around two numbers may say whose they are, or that they are no score."""
        is_placed = "at" in self.classes[span.stop]
        after = self.classes[span.stop + is_placed]
        is_beside = "word" in self.classes[span.start - 1] | after or (is_placed and "chat" in after)
        theirs = (
            at for at in range(max(span.start - 4, 0), span.start) if self.tokens[at].senses.get("team") == "them"
        )
        is_beside = is_beside or any(
            at not in self.subjects and self.clause[at] is self.clause[span.start] for at in theirs
        )
        return is_beside or {"word", "team"} <= self.sentence[span.start]

    def is_own_seat(self, fact: Fact, span: range, deed: Fact | None) -> bool:
        """A seat with no subject is the asker's, but for 'partner ordered from third seat' and 'S2: JH JD'."""
        first, after = self.classes[span.start], self.classes[span.stop]
        is_next = self.clause[self.since.start] is self.clause[span.start] and "who" not in after and "as" not in first
        if deed and is_next and deed.mood == "told" and deed.kind != "turn":
            self.deed = self.facts[self.facts.index(deed)] = replace(deed, who=fact.whom)
            self.facts.append(replace(fact, who=deed.who))
            return False
        if "colon" in after:
            return "hold" not in map(self.starts.get, (span.stop + 1, span.stop + 2)) or fact.value == "after"
        return not (self.starts.get(span.stop) in ("hold", "play") and self.told & {"play", "trick"})

    def add(self, fact: Fact, span: range, subject: int | None) -> None:
        if fact.value == "same":  # 'and so does partner'
            last = self.deed if self.deed and self.deed.kind in ("pass", "play") else replace(fact, kind="remark")
            fact = replace(fact, kind=last.kind, mood=last.mood, value=last.value * (last.value in ("follow", "ruff")))
        elif (fact.kind, fact.value) == ("win", "take") and not self.told & {"play", "trick"}:
            fact = replace(fact, kind="call", value="call")
        elif fact.kind in DEEDS and (
            fact.mood == "odd" or (fact.value in ("take", "over") and fact.kind == "call" and "play" in self.told)
        ):
            fact = replace(fact, kind="unread", value="play")
        elif fact.kind == "round" and fact.n not in (1, 2):
            fact = replace(fact, kind="unread")
        first, joints = len(self.facts), {"and", "slash"}
        self.facts.append(fact)
        self.told |= {fact.kind} if fact.mood == "told" else set()
        if fact.kind in DEEDS and fact.weak != "idle":
            self.deed, self.since = fact, span
            self.musings.update([id(self.clause[span.start])] * (fact.mood != "told"))
            self.calls.update([span.stop] * (fact.kind == "call" and fact.mood == "told"))
        if (fact.kind, fact.who, fact.mood) == ("sits", "me", "told") and "who" in self.classes[span[-1]]:
            self.own.update(span)
        self.objects.update(span if fact.kind == "call" or fact.value in ("to", "back") else ())
        while fact.kind in ("pass", "play") and subject and self.classes[subject - 1] & joints:  # West and North pass
            subject, joints = subject - 2, {"comma", "and"}
            if "who" not in self.classes[subject] or self.taken[subject]:
                break
            self.subjects.add(subject)
            self.facts.insert(first, replace(fact, who=self.who(subject)))

    def leftovers(self) -> Iterator[Fact]:
        for at, token in ((at, token) for at, token in enumerate(self.tokens) if not self.taken[at]):
            classes, word = self.classes[at], range(at, at + 1)
            if "variant" in classes:
                variants.refuse_named(token.written.lower())
            if token.written in ("B", "b"):
                yield self.at(word, kind="remark", value="joker")  # it may be one, where the deck has one
            if "ask" in classes:
                yield self.at(word, kind="ask", value="any", mood="asked")
            elif "word" in classes and (guess := meant(token.written.lower())):
                yield self.at(word, text=guess)
            elif (key := self.bearing(at)) is not None:
                yield self.at(self.stretch(at), value=key)
            elif "word" in classes and self.clause[at] <= {"word", "comma", "and", "an", *ENDS}:
                is_among_cards = self.sentence[at] & {"bower", "spelt", "card", "cards"}  # so it may be one more
                yield from [self.at(word, kind="hold", mood="mentioned")] * bool(is_among_cards)

    def bearing(self, at: int) -> str | None:
        """The key on which a word that is in no fact may bear, or None if it is chatter."""
        classes, before, after = self.classes[at], self.classes[at - 1], self.classes[at + 1]
        clause, sentence = self.clause[at], self.sentence[at]
        is_mused = bool(clause & {"modal", "habit", "hindsight"} or self.leading[at] & {"if", "iffy"})
        is_mused = is_mused or id(clause) in self.musings or "vary" in sentence
        if "number" in classes:
            is_small = int(self.tokens[at].senses["number"]) < 6
            is_count = is_small and (is_mused or "ask" in clause or after & {"word", "chat", "trick"})
            return None if is_count or "unit" in after or classes & {"vague", "large"} else "score"
        if "who" in classes:  # another player's deed, in words that are not known
            verb = next(each for each in self.classes[at + 1 :] if not each & {"be", "have", "do", "not"})
            is_other = self.tokens[at].senses["who"] not in ("me", "us", "all") and at not in self.subjects
            is_deed = verb & {"word", "take", "go", "put"} and not (is_mused or before & {*PREPOSITIONS, "at"})
            return "play" if is_other and is_deed else None
        if "nth" in classes:  # 'and what about third?'
            is_first_question = "?" not in self.text[: self.tokens[at].start]
            return "" if before & {"vary", "prep"} and after & ENDS and is_first_question else None
        if classes & {"not", "void", "denial"} and "rule" in clause:  # it may be switched off
            return ""
        if "custom" in classes:  # 'at our table the dealer may pass twice'
            is_rule = sentence & {"modal", "if"} and sentence & {"pass", "alone", "order", "call", "pick", "lead"}
            return "" if is_rule and "rule" not in sentence else None
        if ("word" in classes and "and" in before and at - 1 in self.calls) or ("up" in classes and "it" in before):
            return None if is_mused else "play"
        return next((key for key, loud in _LOUD.items() if classes & loud and not (key and is_mused)), None)
