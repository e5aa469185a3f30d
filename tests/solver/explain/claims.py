"""What each sentence of a reason says, as a count over deals played by the plain rules."""

import re
from math import prod

from solver.game.actions import Bid
from solver.game.cards import (
    ACE,
    FULL_DECK,
    JOKER,
    NO_TRUMP,
    SUIT_NAMES,
    card_label,
    left_bower,
    next_suit,
    rank_of,
    right_bower,
)
from tests.solver.explain.replay import SUIT, mean

FIGURE = r"every time|in (?:every|no) deal tried|that cannot happen|[<>]?[\d.]+%|\d\.\d|hardly a trick"
CARDS = {card_label(card): card for card in FULL_DECK}
_CARD = r"(?:(?:10|[789JQKA])[♠♥♦♣]|Joker)"
_PARTS = {
    "F": rf"(?:{FIGURE})(?: of the time| of those times)?",
    "CARD": _CARD,
    "SUIT": "spades?|hearts?|diamonds?|clubs?",
    "DEED": r"[^,.]+",
    "WAY": r"(?:[Ii]f you (?:go alone in \w+|(?:go alone at|call) no trump|call for a redeal|call \w+"
    rf"|(?:go|defend) alone|pick it up|order|pass)|[Ww]ith your partner|[Aa]lone|[Ww]ith {_CARD})",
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
        words = re.sub("^([Ii]f you|[Ww]ith) ", "", words)
        if words.lower() in ("alone", "your partner"):
            bids = [(option.choice.action, hands) for option, hands in options]
            return next(h for bid, h in bids if (bid.is_alone or bid is Bid.TAKE_OVER) == (words != "your partner"))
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
        unseen = len(self.scene.position.rules.deck) - len(seen)
        return 1 - prod((unseen - 5 * hands - n) / (unseen - n) for n in range(out))

    def net(self, hand):
        """Its sign, and whether it is more than one point."""
        size = 0 if hand.maker is None else -2 if hand.euchred else 1 + hand.march
        return size if hand.maker in self.us else -size

    def spends(self, hand):
        return SUIT[hand.trump][hand.tricks[0].cards[self.partner]] == hand.trump

    def event(self, words):
        """Something that happens in a deal."""
        me, partner, us, them = self.me, self.partner, self.us, self.them
        if match := re.fullmatch(rf"({_PARTS['CARD']}) takes a trick", words):
            return lambda h: h.wins(CARDS[match[1]])
        if match := re.fullmatch(r"(you later|you|your partner|they) trumps? (\w+s)(?: for a trick)?", words):
            seats, suit = {"your partner": [partner], "they": them}.get(match[1], [me]), suit_named(match[2])
            return lambda h: any(t.is_ruff and t.winner in seats and SUIT[h.trump][t.led] == suit for t in h.tricks)
        if match := re.fullmatch(r"your partner wins a round of (\w+)", words):
            suit = self.scene.trump if match[1] == "trumps" else suit_named(match[1])
            return lambda h: any(
                not t.is_ruff and t.winner == partner and SUIT[h.trump][t.led] == suit for t in h.tricks
            )

        if match := re.fullmatch(r"you win a round of (\w+)", words):
            return lambda h: any(t.winner == me and SUIT[h.trump][t.led] == suit_named(match[1]) for t in h.tricks)
        if match := re.fullmatch(r"your partner also wins a trick with another (\w+)", words):
            return lambda h: any(
                t.winner == partner and SUIT[h.trump][t.card] == suit_named(match[1]) and t.card in h.held[partner]
                for t in h.tricks
            )

        def pair():
            return self.scene.hand.suit(self.scene.suit_of(self.case.rival.card))

        return {
            "you are euchred": lambda h: h.euchred,
            "you make it": lambda h: h.made,
            "your side scores": lambda h: self.net(h) > 0,
            "your side scores two or more": lambda h: self.net(h) > 1,
            "it scores two or more": lambda h: self.net(h) > 1,
            "they score": lambda h: self.net(h) < 0,
            "they score two or more": lambda h: self.net(h) < -1,
            "the loner is euchred": lambda h: h.euchred and h.maker in them and h.alone,
            "one of you takes all five alone": lambda h: h.march and h.maker in us and h.alone,
            "your partner wins this trick": lambda h: h.tricks[0].winner == partner,
            "they win the next trick": lambda h: h.tricks[1].winner in them,
            "your side wins the next trick": lambda h: h.tricks[1].winner in us,
            "your partner spends a trump on it": self.spends,
            "it is overtrumped": lambda h: h.tricks[0].winner in them,
            "one of your aces takes a trick": lambda h: any(map(h.wins, self.scene.hand.aces)),
            "you take all five": lambda h: h.march and h.maker == me and h.alone,
            "your partner takes all five": lambda h: h.march and h.maker == partner and h.alone,
            "your partner is euchred": lambda h: h.euchred and h.maker == partner and h.alone,
            "you euchre them": lambda h: h.euchred and h.maker in them,
            "they win a trick with a trump": lambda h: any(
                t.winner in them and SUIT[h.trump][t.card] == h.trump for t in h.tricks
            ),
            "they take it with Joker": lambda h: h.tricks[0].card == JOKER and h.tricks[0].winner in them,
            "your side takes all five": lambda h: h.march and h.maker in us,
            "your side is euchred": lambda h: h.euchred and h.maker in us,
            "they are euchred": lambda h: h.euchred and h.maker in them,
            "they take all five": lambda h: h.march and h.maker in them,
            "the loner takes all five": lambda h: h.march and h.maker in them and h.alone,
            "one of them takes all five alone": lambda h: h.march and h.maker in them and h.alone,
            "the hand is thrown in": lambda h: h.maker is None,
            "your side wins this trick": lambda h: h.tricks[0].winner in us,
            "they win this trick": lambda h: h.tricks[0].winner in them,
            "they have to trump to beat it": lambda h: h.tricks[0].is_ruff and h.tricks[0].winner in them,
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

    def caller(self, words):
        """Who names trump after a pass."""
        scene, them, turned = self.scene, self.them, self.scene.turned
        if match := re.fullmatch(rf"you get to call ({_PARTS['SUIT']})", words):
            return lambda h: (h.caller, h.trump) == (self.me, suit_named(match[1]))
        if words.endswith("become trump"):
            suits = [suit_named(word) for word in re.findall(_PARTS["SUIT"], words)]
            return lambda h: h.trump in suits
        return {
            "your partner calls": lambda h: h.caller == self.partner,
            "your side still makes the call": lambda h: h.maker in self.us,
            "they make the call": lambda h: h.maker in them,
            "your partner picks it up alone": lambda h: (h.maker, h.trump, h.alone) == (self.partner, turned, True),
            "you get to call in round two": lambda h: h.caller == self.me,
            "your side still names trump": lambda h: h.maker in self.us,
            "the dealer picks it up": lambda h: (h.caller, h.trump) == (scene.dealer, turned),
            "the dealer has to call": lambda h: h.caller == scene.dealer and h.trump != turned,
            "they order it up": lambda h: h.maker in them and h.trump == turned,
            f"they make {SUIT_NAMES[turned]} trump themselves": lambda h: h.maker in them and h.trump == turned,
            "they call next": lambda h: h.maker in them and h.trump == next_suit(turned),
            "they name trump": lambda h: h.maker in them,
        }[words]

    def ending(self, words):
        if words == "your side scores":
            return lambda h: h.made == (h.maker in self.us)
        return lambda h: h.march if "five" in words else h.euchred if "euchred" in words else h.made

    def figures(self, text):
        """Each figure in the text, with what it ought to be. A sentence with a figure must be one that is known."""
        found, text = {}, re.sub("[Tt]he joker", "Joker", text)
        for pattern, count in (*self._other_euchres(), *self._cards(), *self._calls(), *self._results()):
            for match in re.finditer(
                re.sub(r"\b(F|CARD|SUIT|DEED|WAY)\b", lambda m: f"(?:{_PARTS[m[1]]})", pattern), text
            ):
                quoted = [each for each in re.finditer(FIGURE, text) if match.start() <= each.start() < match.end()]
                if any(each.start() not in found for each in quoted):
                    right = count(*match.groups())
                    found |= {each.start(): (each[0], value) for each, value in zip(quoted, right, strict=False)}
        unknown = [each[0] for each in re.finditer(FIGURE, text) if each.start() not in found]
        assert not unknown, text
        return list(found.values())

    def _other_euchres(self):
        best, rival, me, partner = self.best, self.rival, self.me, self.partner

        def tricks(hands, seat):
            return mean(hands, lambda h: h.count(seat))

        def gift_wins(h):
            own = {*h.held[me], *[self.scene.upcard] * (me == self.scene.dealer)}
            return any(trick.winner == me and trick.card not in own for trick in h.tricks)

        def lost_in(suits):
            suits = [suit_named(word) for word in re.findall(_PARTS["SUIT"], suits)]
            return [
                mean(rival, lambda h: sum(t.winner in self.them and SUIT[NO_TRUMP][t.led] in suits for t in h.tricks))
            ]

        def has(*suits):
            return [mean(best, lambda h, suit=suit: self.holding(h, [partner], suit_named(suit)) > 0) for suit in suits]

        def wins(*cards):
            return [
                mean(hands, lambda h, c=c: h.wins(CARDS[c])) for hands, c in zip((best, rival), cards, strict=True) if c
            ]

        yield r"In your partner's hand, (CARD) takes a trick F(?:, against F for (CARD))?", wins
        yield r"Your partner has a (SUIT) F, and a (SUIT) F", has
        yield r"The card that your partner passes takes a trick F", lambda: [mean(best, gift_wins)]
        yield r"If you pass, your partner takes F(?: tricks on average)?\.", lambda: [tricks(best, partner)]
        yield r"Alone, you take three or more tricks F", lambda: [mean(rival, lambda h: h.count(me) > 2)]
        yield r"At no trump they take F tricks on average in ([^.]+)", lost_in
        yield r"you take F tricks on average from here, against F", lambda: [tricks(best, me), tricks(rival, me)]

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

        def tricks_with(hands, cards):
            return mean(hands, lambda h: sum(map(h.wins, cards)))

        def extra(who):
            def others(hand):
                return sum(t.winner in self.us and t.card not in hand.held[self.me] for t in hand.tricks)

            def gained(one, other):
                if who == "one of your partner's cards":
                    return others(one) > others(other)
                return (
                    one.count(partner) > other.count(partner)
                    if who == "your partner"
                    else one.wins(CARDS[who]) > other.wins(CARDS[who])
                )

            pairs = [(one, other) for one, other in zip(best, rival, strict=True) if one.value > other.value]
            return [sum(one.weight * gained(one, other) for one, other in pairs) / sum(one.weight for one, _ in pairs)]

        def reads(who):
            def first(one, other):
                plays = (
                    [(seat, card) for trick in hand.tricks for seat, card in trick.cards.items()]
                    for hand in (one, other)
                )
                seat = next((a[0] for a, b in zip(*plays, strict=True) if a != b and a[0] != self.me), None)
                return seat in ([partner] if who == "your partner plays" else self.them)

            weights = [one.weight * first(one, other) for one, other in zip(best, rival, strict=True)]
            return [sum(weights) / sum(hand.weight for hand in best)]

        def beaten_anyway(card):
            pairs = [
                (one, other) for one, other in zip(best, rival, strict=True) if other.tricks[0].winner in self.them
            ]
            return [mean(rival, self.event("they win this trick")), wins([one for one, _ in pairs], card)]

        def cheaply(cards):
            named = [CARDS[card] for card in re.findall(_PARTS["CARD"], cards)]
            return [mean(rival, lambda h: h.tricks[0].card in named and h.tricks[0].winner in self.them)]

        yield (
            r"If you keep (CARD), it takes the last trick F, against F for (CARD)",
            lambda a, b: [wins(best, a), wins(rival, b)],
        )
        yield (
            r"If you keep (CARD), it takes [a-z ]+ trick F(?:, against F (?:now|if you pass it))?",
            lambda c: [wins(best, c), wins(rival, c)],
        )
        yield (
            r"(CARD) wins this trick F(?:, but if you DEED it takes a later one only F)?",
            lambda c: [wins(best, c), wins(rival, c)],
        )
        yield (
            r"your partner wins this trick F, and (CARD) takes a later one F",
            lambda c: [mean(best, covered), wins(best, c, covered)],
        )
        yield (
            r"(CARD) is enough to win this trick( F)?, and (CARD) (?:then takes another F|is still)",
            lambda a, chance, b: [*[wins(best, a)] * bool(chance), wins(best, b, lambda h: h.wins(CARDS[a]))],
        )
        yield r"The last lead is a (SUIT) F(?:, and a (SUIT) F)?", lambda *suits: [led_last(s) for s in suits if s]
        yield r"Your partner is out of (SUIT) F(?:, and out of (SUIT) F)?", lambda *suits: [void(s) for s in suits if s]
        yield r"Your partner holds (CARD) F", lambda c: [mean(best, lambda h: CARDS[c] in h.held[partner])]
        yield r"takes a trump from your partner F", lambda: [mean(rival, self.spends)]
        yield r"It is overtrumped F", lambda: [mean(rival, self.event("it is overtrumped"), self.spends)]
        yield r"They beat even (CARD) F, and if kept it takes a later trick F", beaten_anyway
        yield r"Led now, CARD is trumped F", lambda: [mean(rival, lambda h: h.tricks[0].is_ruff)]
        yield r"win the trick cheaply, with ([^.]+), F", cheaply
        yield (
            r"your trumps take F[a-z ]+, against F",
            lambda: [tricks_with(each, self.scene.hand.trumps) for each in (best, rival)],
        )
        yield r"the extra trick is taken by (CARD|your partner|one of your partner's cards) F", extra
        yield r"(your partner plays|they play) the rest differently F", reads
        yield r"If you ((?:lead|play|discard|pass) CARD), ([^,.]+?) F(?:, against F with CARD)?", self._contrast

    def _contrast(self, deed, words):
        return [mean(hands, self.event(words)) for hands in (self.after(deed), self.other(deed))]

    def _calls(self):
        best, rival, passed, me, scene = self.best, self.rival, self.passed, self.me, self.scene
        call = rival if passed is best else best

        def sequel(who, chance, how):
            called = self.caller(who)
            return [*[mean(passed, called)] * bool(chance), mean(passed, self.ending(how), called)]

        def tricks(hands):
            return mean(hands, lambda h: h.count(me))

        def bower(seats, suit):
            return [mean(best, self.has_bower(seats, suit_named(suit))), self.by_luck(suit_named(suit), len(seats))]

        def partners_trumps(counts):
            return [mean(best, lambda h: self.holding(h, [self.partner], scene.turned) in counts)]

        def ace(h):
            return any(t.winner == me and rank_of(t.card) == ACE and SUIT[h.trump][t.card] != h.trump for t in h.tricks)

        def wins_game():
            return [self.case.best.choice.win, self.case.rival.choice.win]

        def by_partner(hands):
            return mean(hands, lambda h: h.count(self.partner))

        yield r"After a pass, ([a-z, ]+?)( F)?, and ([a-z ]+?) F", sequel
        yield r"After a pass, the hand is thrown in F", lambda: [mean(passed, lambda h: h.maker is None)]
        yield (
            r"your partner picks it up only F",
            lambda: [mean(passed, lambda h: (h.caller, h.trump) == (self.partner, scene.turned))],
        )
        yield r"You take F tricks on average yourself, against F", lambda: [tricks(best), tricks(rival)]
        yield r"Your partner takes F tricks on average, against F", lambda: [by_partner(best), by_partner(rival)]
        yield (
            r"You take (?:only )?F(?: tricks on average, and your partner adds one or more F)?",
            lambda: [tricks(call), mean(call, lambda h: h.count(self.partner) > 0)],
        )
        yield r"You take two or more tricks yourself F", lambda: [mean(best, lambda h: h.count(me) > 1)]
        yield r"You take three or more tricks yourself F", lambda: [mean(best, lambda h: h.count(me) > 2)]
        yield r"You trump in for a trick F", lambda: [mean(best, lambda h: h.ruffs(me))]
        yield r"\. (?:A side ace|CARD) takes a trick F", lambda: [mean(best, ace)]
        yield r"the dealer (CARD), which takes a trick F", lambda c: [mean(rival, lambda h: h.wins(CARDS[c]))]
        yield r"has one trump or none F", lambda: partners_trumps(range(2))
        yield (
            r"(Their side|Your partner) holds a bower in (SUIT) F, and in (SUIT) only F",
            lambda who, *suits: [
                bower(self.them if who == "Their side" else [self.partner], suit)[0] for suit in suits
            ],
        )
        yield r"their side [a-z ]+ a bower in (SUIT):? F(?:, against F)?", lambda suit: bower(self.them, suit)
        yield r"likelier to hold a bower in (SUIT): F, against F", lambda suit: bower([self.partner], suit)
        yield r"wins (?:the game|it) F(?:, and [^.]+? F)?", wins_game
        yield r"If they had the lead, you would take all five only F", lambda: [mean(self.led_to(), lambda h: h.march)]
        together = passed if scene.position.is_answering else best
        yield r"Your partner takes a trick F", lambda: [mean(together, self.event("your partner takes a trick"))]

    def _results(self):
        best, rival = self.best, self.rival

        def two_events(way, words, other_way, other_words):
            second = words if other_words == "they do" else other_words
            return [mean(self.after(way), self.event(words)), mean(self.after(other_way), self.event(second))]

        def alike(way, words):
            fact = (lambda h: h.march and h.maker in self.us) if words == "you take all five" else self.event(words)
            other = self.other(way)
            is_pass = other is self.passed and (self.case.best.is_pass or self.case.rival.is_pass) and self.scene.round
            own = self.event("your side scores two or more") if is_pass and "five" in words else fact
            return [mean(self.after(way), fact), mean(other, own)]

        def price(words):
            hands, event = {
                "of being euchred": (best, "your side is euchred"),
                "that one of them takes all five alone": (best, "one of them takes all five alone"),
                "that one of you takes all five alone": (rival, "one of you takes all five alone"),
                "of taking all five": (rival, "your side takes all five"),
                "of euchring them": (rival, "they are euchred"),
                "of scoring": (rival, "your side scores"),
            }[words]
            return [mean(hands, self.event(event))]

        def in_both(words):
            return [mean(hands, self.event(words)) for hands in (best, rival)]

        yield r"(WAY), ([a-z ]+?) F, while (WAY) ([a-z ]+?) (?:only )?F", two_events
        yield r"(WAY), ([a-z ]+?) F(?:(?: instead of |[a-z, ]*?, against |, but WAY (?:that happens )?)F)?", alike
        yield r"(?:Also,|The price is that) ([a-z ]+?) F instead of F", in_both
        yield r"outweighs being euchred F instead of F", lambda: in_both("you are euchred")
        yield (
            r"outweighs the F chance (that [a-z ]+? alone|of (?:being euchred|taking all five|euchring them|scoring))",
            price,
        )
