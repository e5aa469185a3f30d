"""What each sentence of a reason says, as a count over deals played by the plain rules."""

import re
from math import prod

from solver.game.cards import ACE, DECK, SUIT_NAMES, card_label, left_bower, next_suit, rank_of, right_bower
from tests.solver.explain.replay import SUIT, mean

FIGURE = r"every time|[<>]?[\d.]+%|\d\.\d(?= tricks)|hardly a trick"
CARDS = {card_label(card): card for card in DECK}
_PARTS = {
    "F": rf"(?:{FIGURE})(?: of the time| of those times)?",
    "CARD": r"(?:10|[9JQKA])[♠♥♦♣]",
    "SUIT": "spades?|hearts?|diamonds?|clubs?",
    "DEED": r"[^,.]+",
}


def suit_named(word):
    return SUIT_NAMES.index(word.removesuffix("s") + "s")


class Claims:
    """`best` and `rival` are the deals after each choice, and `led_to` those after a loner without the lead."""

    def __init__(self, case, best, rival, led_to):
        self.case, self.best, self.rival, self.led_to = case, best, rival, led_to
        self.scene = scene = case.scene
        self.me, self.partner, self.us, self.them = scene.seat, scene.partner, scene.us, scene.them
        self.passed = best if case.best.is_pass else rival

    def after(self, words):
        options = ((self.case.best, self.best), (self.case.rival, self.rival))
        (hands,) = [hands for option, hands in options if words in (option.deed, option.label)]
        return hands

    def other(self, words):
        return self.rival if self.after(words) is self.best else self.best

    def holding(self, hand, seats, suit, trump=None):
        trump = self.scene.trump if trump is None else trump
        return sum(SUIT[trump][card] == suit for seat in seats for card in hand.held[seat])

    def has_bower(self, seats, suit):
        return lambda h: any(h.held[seat] & {right_bower(suit), left_bower(suit)} for seat in seats)

    def by_luck(self, suit, hands):
        seen = {*self.best[0].held[self.me], self.scene.upcard}
        out = len({right_bower(suit), left_bower(suit)} - seen)
        return 1 - prod((18 - 5 * hands - n) / (18 - n) for n in range(out))

    def event(self, words):
        """Something that happens in a deal."""
        me, partner, us, them = self.me, self.partner, self.us, self.them
        if match := re.fullmatch(rf"({_PARTS['CARD']}) takes a trick", words):
            return lambda h: h.wins(CARDS[match[1]])
        if match := re.fullmatch(r"you later trump (\w+)", words):
            suit = suit_named(match[1])
            return lambda h: any(t.is_ruff and t.winner == me and SUIT[h.trump][t.led] == suit for t in h.tricks)

        def pair():
            return self.scene.hand.suit(self.scene.suit_of(self.case.rival.card))

        return {
            "you are euchred": lambda h: h.euchred,
            "you make it": lambda h: h.made,
            "you score just one point": lambda h: h.made and not h.march,
            "you take all five": lambda h: h.march and h.maker == me and h.alone,
            "your side takes all five": lambda h: h.march and h.maker in us,
            "your side is euchred": lambda h: h.euchred and h.maker in us,
            "they are euchred": lambda h: h.euchred and h.maker in them,
            "they take all five": lambda h: h.march and h.maker in them,
            "the loner takes all five": lambda h: h.march and h.maker in them and h.alone,
            "one of them takes all five alone": lambda h: h.march and h.maker in them and h.alone,
            "the hand is thrown in": lambda h: h.maker is None,
            "your side wins this trick": lambda h: h.tricks[0].winner in us,
            "they win this trick": lambda h: h.tricks[0].winner in them,
            "they trump it": lambda h: h.tricks[0].is_ruff and h.tricks[0].winner in them,
            "the loner trumps it": lambda h: h.tricks[0].is_ruff and h.tricks[0].winner == h.maker,
            "you trump the opening lead": lambda h: (
                h.tricks[0].is_ruff
                and h.tricks[0].winner == me
                and SUIT[h.trump][h.tricks[0].led] == next_suit(h.trump)
            ),
            "your partner wins it with a trump": lambda h: h.tricks[0].is_ruff and h.tricks[0].winner == partner,
            "they trump in for a trick": lambda h: h.ruffs(*them),
            "you trump in for a trick": lambda h: h.ruffs(me),
            "your side trumps in for a trick": lambda h: h.ruffs(*us),
            "your partner trumps in for a trick": lambda h: h.ruffs(partner),
            "your partner takes a trick": lambda h: h.count(partner) > 0,
            "one of the pair takes a trick": lambda h: any(map(h.wins, pair())),
            "both take tricks": lambda h: all(map(h.wins, pair())),
            "both your trumps take tricks": lambda h: all(map(h.wins, self.scene.hand.trumps)),
        }[words]

    def caller(self, words, text):
        """Who names trump after a pass."""
        scene, them, turned = self.scene, self.them, self.scene.turned
        if match := re.fullmatch(rf"you get to call ({_PARTS['SUIT']})", words):
            return lambda h: (h.maker, h.trump) == (self.me, suit_named(match[1]))
        if words.endswith("becomes trump"):
            suits = [suit_named(word) for word in re.findall(_PARTS["SUIT"], text.partition("If you pass")[0])]
            return lambda h: h.trump in suits
        return {
            "your partner calls": lambda h: h.maker == self.partner,
            "your partner picks it up alone": lambda h: (h.maker, h.trump, h.alone) == (self.partner, turned, True),
            "you get to call in round two": lambda h: h.maker == self.me,
            "your side still names trump": lambda h: h.maker in self.us,
            "the dealer picks it up": lambda h: (h.maker, h.trump) == (scene.dealer, turned),
            "the dealer has to call": lambda h: h.maker == scene.dealer and h.trump != turned,
            "they order it up": lambda h: h.maker in them and h.trump == turned,
            f"they make {SUIT_NAMES[turned]} trump themselves": lambda h: h.maker in them and h.trump == turned,
            "they call next": lambda h: h.maker in them and h.trump == next_suit(turned),
            "they name trump": lambda h: h.maker in them,
        }[words]

    def ending(self, words):
        if words == "your side scores":
            return lambda h: h.made == (h.maker in self.us)
        return lambda h: h.march if "five" in words else h.euchred if "euchred" in words else h.made

    def layout(self, who, words):
        (seat,) = [seat for seat in range(4) if self.scene.who(seat) == who]
        if words.startswith("holds"):
            return lambda h: CARDS[words.split()[1]] in h.held[seat]
        verb, name = words.rsplit(" ", 1)
        suit = self.scene.trump if name == "trumps" else suit_named(name)
        counts = {"has no": [0], "still has": range(1, 7), "has two or more": range(2, 7)}[verb]
        return lambda h: self.holding(h, [seat], suit) in counts

    def figures(self, text):
        """Each figure in the text, with what it ought to be. A sentence with a figure must be one that is known."""
        found = {}
        for pattern, count in (*self._cards(), *self._calls(text), *self._loners()):
            for match in re.finditer(re.sub(r"\b(F|CARD|SUIT|DEED)\b", lambda m: f"(?:{_PARTS[m[1]]})", pattern), text):
                quoted = [each for each in re.finditer(FIGURE, text) if match.start() <= each.start() < match.end()]
                if any(each.start() not in found for each in quoted):
                    right = count(*match.groups())
                    found |= {each.start(): (each[0], value) for each, value in zip(quoted, right, strict=False)}
        unknown = [each[0] for each in re.finditer(FIGURE, text) if each.start() not in found]
        assert not unknown, text
        return list(found.values())

    def _cards(self):
        best, rival, partner = self.best, self.rival, self.partner

        def wins(hands, card, given=lambda h: True):
            return mean(hands, lambda h: h.wins(CARDS[card]), given)

        def covered(h):
            return h.tricks[0].winner == partner

        def led_last(suit):
            return mean(best, lambda h: SUIT[h.trump][h.tricks[-1].led] == suit_named(suit))

        def void(suit):
            return mean(best, lambda h: not self.holding(h, [partner], suit_named(suit)))

        def less_certain(first, second):
            return [second] if first > 1 - 1e-9 else [first, second]

        def better(one, other):
            return sum(a.weight * (a.value > b.value) for a, b in zip(one, other, strict=True)) / sum(
                hand.weight for hand in one
            )

        yield (
            r"If you keep (CARD), it takes the last trick F, against F for (CARD)",
            lambda a, b: [wins(best, a), wins(rival, b)],
        )
        yield (
            r"If you keep (CARD), it takes [a-z ]+ trick F(?:, against F now)?",
            lambda c: [wins(best, c), wins(rival, c)],
        )
        yield (
            r"(CARD) wins this trick(?: F)?(?:, but if you DEED it takes a later one only F)?",
            lambda c: less_certain(wins(best, c), wins(rival, c)),
        )
        yield (
            r"your partner wins this trick(?: F)?, and (CARD) takes a later one F",
            lambda c: less_certain(mean(best, covered), wins(best, c, covered)),
        )
        yield (
            r"(CARD) is enough to win this trick(?: F)?, and (CARD) then takes another F",
            lambda a, b: less_certain(wins(best, a), wins(best, b, lambda h: h.wins(CARDS[a]))),
        )
        yield r"The last lead is a (SUIT) F(?:, and a (SUIT) F)?", lambda *suits: [led_last(s) for s in suits if s]
        yield r"Your partner is out of (SUIT) F(?:, and out of (SUIT) F)?", lambda *suits: [void(s) for s in suits if s]
        yield (
            r"mostly when ([a-z ]+?) ((?:holds|has|still) [^,]+), which is F",
            lambda *w: [mean(best, self.layout(*w))],
        )
        yield r"does better in F of deals(?:, and CARD in F)?", lambda: [better(best, rival), better(rival, best)]
        yield r"With (CARD), ([a-z ]+?) F(?: instead of F)?", self._contrast
        yield r"If you ((?:lead|play|discard) CARD), ([^,.]+?) F(?:, against F with CARD)?", self._contrast

    def _contrast(self, deed, words):
        return [mean(hands, self.event(words)) for hands in (self.after(deed), self.other(deed))]

    def _calls(self, text):
        best, rival, passed, me, scene = self.best, self.rival, self.passed, self.me, self.scene
        call = rival if passed is best else best
        lone = self.event("one of them takes all five alone")

        def sequel(who, chance, how):
            called = self.caller(who, text)
            return [*[mean(passed, called)] * bool(chance), mean(passed, self.ending(how), called)]

        def tricks(hands):
            return mean(hands, lambda h: h.count(me))

        def in_suit(suit):
            return next(hands for hands in (best, rival) if hands[0].trump == suit_named(suit))

        def bower(seats, suit):
            return [mean(best, self.has_bower(seats, suit_named(suit))), self.by_luck(suit_named(suit), len(seats))]

        def partners_trumps(counts):
            return [mean(best, lambda h: self.holding(h, [self.partner], scene.turned) in counts)]

        def ace(h):
            return any(t.winner == me and rank_of(t.card) == ACE and SUIT[h.trump][t.card] != h.trump for t in h.tricks)

        def wins_game():
            return [self.case.best.choice.win, self.case.rival.choice.win]

        yield r"If you pass, ([a-z ]+?)( F)?, and ([a-z ]+?) F", sequel
        yield (
            r"If you pass, they take all five F(?: \(F alone\))?",
            lambda: [mean(passed, self.event("they take all five")), mean(passed, lone)],
        )
        yield r"[Oo]ne of them takes all five alone F", lambda: [mean(passed, lone)]
        yield r"But they name trump and make it F", lambda: [mean(passed, lambda h: h.made and h.maker in self.them)]
        yield r"a loner in SUIT comes off only F", lambda: [mean(passed, lambda h: lone(h) and h.trump == scene.turned)]
        yield (
            r"If you (DEED), you make it F(?:, and [a-z ]+ all five F)?",
            lambda deed: [mean(self.after(deed), lambda h: h.made), mean(self.after(deed), lambda h: h.march)],
        )
        yield r"If you (DEED), ([a-z ]+?) F(?:, against F if you)?", self._contrast
        yield r"In (SUIT) you have [^.]+ take F", lambda suit: [tricks(in_suit(suit))]
        yield (
            r"you take (?:only )?F(?: tricks on average, and your partner adds one or more F)?",
            lambda: [tricks(call), mean(call, lambda h: h.count(self.partner) > 0)],
        )
        yield r"you take two or more tricks yourself F", lambda: [mean(best, lambda h: h.count(me) > 1)]
        yield r"you trump in for a trick F", lambda: [mean(best, lambda h: h.ruffs(me))]
        yield r"Beside your two trumps, [^,]+? takes a trick F", lambda: [mean(best, ace)]
        yield r"the dealer (CARD), which takes a trick F", lambda c: [mean(rival, lambda h: h.wins(CARDS[c]))]
        yield r"your partner has two or more trumps F", lambda: partners_trumps(range(1, 6))
        yield r"has one trump or none F", lambda: partners_trumps(range(2))
        yield r"their side [a-z ]+ a bower in (SUIT):? F(?:, against F)?", lambda suit: bower(self.them, suit)
        yield r"likelier to hold a bower in (SUIT): F, against F", lambda suit: bower([self.partner], suit)
        yield r"wins (?:the game|it) F(?:, and [^.]+? F)?", wins_game

    def _loners(self):
        alone, together = (self.best, self.rival) if self.best[0].alone else (self.rival, self.best)

        def both(fact, *lines):
            return [mean(hands, lambda h: getattr(h, fact)) for hands in lines]

        yield r"You are euchred F", lambda: both("euchred", self.best)
        yield r"Alone you are euchred F(?:, against F)?", lambda: both("euchred", alone, together)
        yield r"(?:With your partner|Together) you take all five F, against F", lambda: both("march", together, alone)
        yield r"without your partner \(F against F\)", lambda: both("march", alone, together)
        yield r"(?:Alone you take all five|you take all five alone) F", lambda: both("march", self.best)
        yield r"If they led, it would be F", lambda: both("march", self.led_to())
        yield r"With your partner it is F", lambda: both("march", self.rival)
        yield r"Your partner takes a trick F", lambda: [mean(self.best, self.event("your partner takes a trick"))]
