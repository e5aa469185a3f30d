"""Whether a thing happened, or is only asked about or thought of."""

from typing import NamedTuple

from solver.notation.question.clauses import Clauses
from solver.notation.question.facts import Fact, Mood
from solver.notation.words.tokens import ENDS


class Place(NamedTuple):
    """Where a fact stands in its text."""

    words: Clauses
    span: range
    subject: int | None
    links: set[str]  # the classes of the words between the subject and the fact
    deed: Fact | None  # the last one in the sentence
    since: range  # its words
    has_hand: bool  # some cards have been told already

    @property
    def is_musing(self) -> bool:
        """After 'should' or 'might', or after a deed in the same clause that did not happen."""
        words, at = self.words, self.span.start
        is_after = self.deed and self.deed.mood != "told" and words.clause[self.since.start] is words.clause[at]
        return bool(is_after) or "modal" in words.leading[at]

    @property
    def is_variation(self) -> bool:
        """'Would it change at 9-9?' comes after the hand and a question about it, and is no part of them."""
        words, at = self.words, self.span.start
        is_other = "if" in words.leading[at] or "vary" in words.sentence[at]
        return is_other and self.has_hand and words.text.find("?", 0, words.tokens[at].start) >= 0

    @property
    def is_denied(self) -> bool:
        """'The dealer did not pick it up', but not 'why not pick it up?' or "I don't order that"."""
        words, at = self.words, self.span.start
        is_other = self.subject is not None and words.who(self.subject) != "me"
        is_plain = not (self.links & {"modal", "to"} or words.clause[at] & {"if", "habit", "ask", "modal"})
        return "not" in self.links and is_plain and (is_other or "past" in self.links)

    @property
    def is_elsewhere(self) -> bool:
        """'Last hand I got euchred.'"""
        sentence = self.words.sentence[self.span.start]
        return "earlier" in sentence and not sentence & {"card", "cards", "rank"}


def of_deed(fact: Fact, place: Place) -> Mood:
    words, span, subject, links, deed, since, _ = place
    at = span.start
    verb, leading, sentence = words.classes[at], words.leading[at], words.sentence[at]
    after, beyond = words.classes[span.stop : span.stop + 2]
    is_now = "past" not in verb | links
    if fact.weak == "against":
        return "told"
    # 'Should I order', 'I did not go alone', 'he always passes'
    is_inverted = subject is not None and words.classes[subject - 1] & {"do", "modal", "an"}
    if is_inverted or links & {"modal", "not", "to"} or "habit" in words.clause[at] or fact.mood == "asked":
        return "mused"
    # 'The plan is to pass, and then I call next', 'he orders on thin hands', 'everyone passes this'
    is_planned = deed and deed.mood != "told" and deed.kind in ("call", "pass")
    is_planned = is_planned and not any(each & {"but", "because"} for each in words.classes[since.stop : at])
    is_habit = bool("third" in verb and after & {"with", "at"} and beyond & {"word", "chat"})
    is_habit = is_habit or any(token.written.lower() == "this" for token in words.tokens[at : span.stop + 1])
    if (is_now and (is_planned or is_habit or "plan" in sentence)) or place.is_elsewhere:
        return "mused"
    if "if" in leading | verb or ("iffy" in leading and is_now) or (place.is_variation and "vary" in sentence):
        return "supposed"
    if is_now and "because" in leading and subject is not None and words.who(subject) in ("me", "us"):
        return "supposed"  # 'he hates it when I donate'
    if "ing" in verb and "after" in words.classes[at - 1]:
        return "told"
    # But 'I think partner led the ace', and 'would you call with the nine turned down?'
    is_stated = "past" in verb and (subject is not None or fact.cards or fact.suit)
    if place.is_musing and not (is_stated or (fact.kind == "pass" and fact.who != "*" and fact.cards)):
        return "mused"
    # 'I called my mom', 'we ordered pizza'
    thing = span.stop + ("an" in after)
    is_thing = words.classes[thing] & {"word", "person", "hand"} and not words.tokens[thing].written.endswith("ing")
    if is_thing and len(span) == 1 and verb & {"call", "order", "pass", "lead"} and "on_lead" not in verb:
        return "mused" if subject is None or words.who(subject) in ("me", "us") else "odd"
    is_told = _is_told_without_subject(fact, place) if subject is None else _is_told_of(subject, fact, place)
    return "told" if is_told else "mused"


def _is_told_of(subject: int, fact: Fact, place: Place) -> bool:
    words, span, links = place.words, place.span, place.links
    verb, sentence = words.classes[span.start], words.sentence[span.start]
    if verb & {"past", "third", "on_lead"}:
        return True
    if "place" in words.classes[subject] and not links and len(span) == 1:  # a third seat order
        return fact.kind == "pass" or "alone" in verb
    # 'I order here, right?' and "I'm going alone" are opinions.
    is_tagged = "comma" in words.classes[span.stop] and "ask" in words.classes[span.stop + 2]
    is_asked = is_tagged or "ask" in words.clause[span.start]
    is_opinion = is_asked and not (sentence - verb) & {"what", "modal", "do", "discard", "lead"}
    is_opinion = is_opinion or ("ing" in verb and "past" not in links and fact.kind in ("call", "pass"))
    return not (is_opinion and words.who(subject) == "me" and fact.kind != "sits")


def _is_told_without_subject(fact: Fact, place: Place) -> bool:
    words, span, deed, at = place.words, place.span, place.deed, place.span.start
    verb, before = words.classes[at], words.classes[at - 1]
    is_asking = "ask" in words.clause[span[-1]] or "what" in words.leading[at]
    if fact.who != "*" or (verb & {"on_lead", "suit", "deal"} and "ask" not in words.clause[at]):
        return True
    if deed and deed.mood != "told" and before & {"and", "or", "then"}:
        return False
    if "third" in verb and len(span) == 1 and "chat" in before and "person" not in before:  # thin calls
        return False
    if verb & {"past", "third"}:
        return not is_asking or deed is not None or words.carried(at) is not None
    if is_asking or "or" in before | words.classes[span.stop] or ("ing" in verb and not deed):
        return False
    if deed:  # 'I pick it up and discard', 'partner orders, alone'
        return deed.mood == "told" and bool((deed.who and before & {"and", "comma", "then"}) or fact.value == "alone")
    return "and" in before and words.carried(at) is not None and not words.sentence[at] & {"ask", "modal", "do"}


def of_cards(fact: Fact, place: Place) -> Mood:
    """Cards are told when somebody holds them, or when they stand by themselves."""
    words, span, links, at = place.words, place.span, place.links, place.span.start
    before, leading, clause = words.classes[at - 1], words.leading[at], words.clause[at]
    is_mine, is_held = fact.who in ("", "me"), bool(fact.value)
    count = sum(bool(each & {"card", "rank"}) for each in words.classes[at : span.stop])
    is_hindsight = "hindsight" in words.sentence[at] or (not is_mine and "past" in links and count < 4)
    is_option = "ask" in clause and not is_held and place.has_hand and (before & ENDS or clause & {"or", "what"})
    if links & {"modal", "not"} or is_hindsight or is_option or place.is_variation:
        return "mused"
    is_thought = leading & {"if", "iffy", "vary", "think"} or "habit" in clause or place.is_musing
    is_others = place.deed and place.deed.who not in ("me", "us") and "ask" not in clause and count < 4
    if is_thought and not (
        is_mine and is_held and not (place.has_hand or is_others or ("habit" in clause and count < 4))
    ):
        return "mentioned" if is_mine and is_held and "if" not in leading else "mused"
    has_verb = before & {"up", "down", "with", "at", "prep"} and words.classes[at - 2] & {"word", "go", "take"}
    is_deed = "word" in before and "of" not in words.classes[at] and not words.tokens[at - 1].written.endswith("ing")
    if is_deed or (has_verb and place.has_hand):  # 'I slapped down the ace'
        return "odd"
    if not is_held and {"word", "chat", "prep", "to", "be", "modal", "what", "do"} & (
        before | words.classes[span.stop]
    ):
        return "mused" if clause & {"modal", "ask"} else "mentioned"
    return "told"


def of_state(fact: Fact, place: Place) -> Mood:
    """A seat, a score or a round holds even within a question."""
    leading, sentence = place.words.leading[place.span.start], place.words.sentence[place.span.start]
    if fact.kind in ("round", "trick") and (leading & {"modal", "if"} or (place.deed and place.deed.mood != "told")):
        return "asked" if "ask" in sentence and "if" not in leading else "mused"
    is_aside = place.words.clause[place.span.start] & {"word", "chat", "have", "modal", "call"}
    if fact.kind == "round" and fact.n == 2 and is_aside and place.deed is None:  # 'I have nothing for round two'
        return "asked"
    is_unreal = "if" in leading and "were" in fact.said
    return "mused" if place.is_variation or is_unreal or (fact.kind == "score" and place.is_elsewhere) else fact.mood
