"""The shape of a text: its sentences and clauses, and the player whom a verb is about."""

from solver.notation.words.tokens import ENDS, story_tokens

PREPOSITIONS = {"prep", "to", "with", "of"}
# What can stand between a subject and its verb.
_LINKS = {"be", "have", "do", "not", "modal", "to", "colon", "open", "close", "all", "both", "hand", "deal", "then"}


class Clauses:
    """Each list has a set of the vocabulary's classes for every word. Words of one clause share the very same set."""

    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, story_tokens(text)
        self.classes = [{*token.senses} for token in self.tokens] + [{"stop"}] * 4  # which is before the first too
        self.sentence: list[set[str]] = []
        self.clause: list[set[str]] = []
        self.leading: list[set[str]] = []  # in the clause before the word; 'iffy' if an earlier one had an 'if'
        for at, now in enumerate(self.classes[:-1]):
            before, after = self.classes[at - 1], self.classes[at + 1]
            starts = before & {*ENDS, "comma", "dash"} or now & {"joint", "if"} or ("and" in now and "who" in after)
            is_iffy = not (before & ENDS or "but" in now) and {"if", "iffy"} & (self.leading[-1] | before)
            self.leading.append(({"iffy"} if is_iffy else set()) if starts else self.leading[-1] | before)
            self.sentence.append(set() if before & ENDS else self.sentence[-1])
            self.clause.append(set() if starts else self.clause[-1])
            self.sentence[-1] |= now
            self.clause[-1] |= now
        self.taken = [False] * len(self.tokens)  # by a fact
        self.own: set[int] = set()  # the words for the asker's seat
        self.objects: set[int] = set()
        self.subjects: set[int] = set()

    def who(self, at: int) -> str:
        """'He' is the last other player who was named."""
        if (who := "me" if at in self.own else self.tokens[at].senses["who"]) != "he":
            return who
        for back in (back for back in range(at - 1, max(at - 40, -1), -1) if "who" in self.classes[back]):
            if self.tokens[back].written.lower().endswith(" dealer"):  # left of the dealer, who turned up
                return "dealer"
            who = "me" if back in self.own else self.tokens[back].senses["who"]
            if who not in ("me", "us", "all", "four", "he"):
                return who
        return ""

    def subject(self, at: int) -> tuple[int | None, set[str]]:
        """The player named just before `at`, and the classes of the words between."""
        links: set[str] = set()
        for back in range(at - 1, max(at - 9, -1), -1):
            classes, before = self.classes[back], self.classes[back - 1]
            if "who" in classes and not ("all" in classes and "who" in before):
                self.subjects.add(back)
                is_object = "object" in classes and before & {"word", "chat", "modal"} and not links
                return (None if is_object or back in self.objects else back), links
            if not (classes & _LINKS or ("newline" in classes and "colon" in before)):
                break
            links |= classes
        return None, links

    def carried(self, at: int) -> int | None:
        """The subject of the sentence so far."""
        for back in range(at - 1, max(at - 60, -1), -1):
            is_object = back in self.objects or self.classes[back - 1] & PREPOSITIONS
            is_subject = "who" in self.classes[back] and (back in self.own or not is_object)
            if is_subject and self.sentence[back] is self.sentence[at]:
                return back
        return None

    def unsaid(self, at: int, is_anyones: bool) -> str:
        """The subject that is left out before a verb, if it is beyond doubt."""
        before, carried, is_third = self.classes[at - 1], self.carried(at), "third" in self.classes[at]
        is_first = before & {*ENDS, "but"} or ("comma" in before and self.classes[at - 2] & {"card", "suit", "up"})
        if before & {"word", "chat", "because", "object"} or (carried is None and (is_third or not is_first)):
            return ""
        who = "me" if carried is None else self.who(carried)
        is_joined = is_third or before & {"and", "or", "then", "close"} or (self.taken[at - 1] and "comma" in before)
        return who if is_joined or (who == "me" and not is_anyones) else ""

    def stretch(self, at: int) -> range:
        """The word, with those around it in its clause that no fact has."""

        def is_free(other: int) -> bool:
            is_near = 0 <= other < len(self.tokens) and abs(other - at) < 9 and self.clause[other] is self.clause[at]
            return is_near and not (self.taken[other] or self.classes[other] & {*ENDS, "comma", "and", "joint"})

        start = next(back for back in range(at, -1, -1) if not is_free(back - 1))
        return range(start, next(end for end in range(at + 1, at + 10) if not is_free(end)))
