"""The best choice set against one other on the same deals, and the measured comparisons that principles share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from solver.explain.figures import of_those, often, percents, sentence
from solver.explain.reasons import is_down_to_score, named
from solver.explain.scene import Scene
from solver.game.actions import Bid, Under, is_card
from solver.game.cards import SUIT_NAMES, Card, card_label
from solver.game.rules import Rules
from solver.results import Choice, Decision
from solver.support.words import percent

if TYPE_CHECKING:
    from solver.explain.lines import Deals, Line
    from solver.native.records import Array

MOST = 0.5  # of the gap
WORTH_SAYING = 0.02  # the least chance, or difference of chances, that an argument may rest on
TELLING = 0.15  # two chances must differ by this part of their size


class Argument(NamedTuple):
    mechanism: "Array"  # the deals in which what the text describes comes about
    text: str


class Option(NamedTuple):
    choice: Choice
    line: "Line"
    deed: str  # follows "if you"

    @property
    def card(self) -> Card:
        assert is_card(self.choice.action)
        return self.choice.action

    @property
    def label(self) -> str:
        return named(self.choice)

    @property
    def is_pass(self) -> bool:
        return self.choice.action is Bid.PASS


def deed(scene: Scene, choice: Choice) -> str:
    action = choice.action
    if isinstance(action, Under):
        return "go under"
    if not isinstance(action, Bid):
        return f"{'discard' if scene.is_discarding else 'lead' if scene.is_leading else 'play'} {named(choice)}"
    if action.suit is not None:
        return f"{'go alone in' if action.is_alone else 'call'} {SUIT_NAMES[action.suit]}"
    if action is Bid.ORDER:
        return "pick it up" if scene.seat == scene.dealer else "order"
    return {Bid.ORDER_ALONE: "go alone", Bid.REDEAL: "call for a redeal"}.get(action, action.value)


def argument(mechanism: "Array", *sentences: str) -> Argument:
    return Argument(mechanism, " ".join(filter(None, sentences)))


def after(context: str, found: Argument | None) -> Argument | None:
    """With a sentence on the position before it."""
    return found and argument(found.mechanism, context, found.text)


@dataclass(frozen=True)
class Comparison:
    scene: Scene
    decision: Decision
    deals: "Deals"
    best: Option
    rival: Option
    best_under: Callable[[Rules], "Line"]  # the best choice in the same deals, under other rules

    def chance(self, fact: "Array", given: "Array | None" = None) -> float:
        return self.deals.mean(fact, given)

    @cached_property
    def edge(self) -> "Array":
        """What the best choice gains in each deal."""
        edge: Array = self.best.line.values - self.rival.line.values
        return edge

    def share(self, mechanism: "Array") -> float:
        """How much of the gap between the two choices these deals carry. It is 0 where that could be luck."""
        gains, gap = self.edge, self.deals.mean(self.edge)
        if gap <= 0 or not (self.decision.exact or self.deals.is_clearly_positive(gains * mechanism)):
            return 0.0
        # These deals may by chance show less of a gap than the verdict's did.
        return self.deals.mean(gains * mechanism) / max(gap, self.rival.choice.loss / 2)

    def first_sound(self, *arguments: Argument | None) -> Argument | None:
        """The first whose deals carry most of the gap."""
        return next((each for each in arguments if each and self.share(each.mechanism) > MOST), None)

    @property
    def is_down_to_score(self) -> bool:
        return is_down_to_score(self.decision, self.rival.choice)

    @property
    def singleton(self) -> str:
        return sentence(f"{self.best.label} is your only card in {SUIT_NAMES[self.scene.suit_of(self.best.card)]}")

    @property
    def boss(self) -> str:
        suit = self.scene.suit_of(self.best.card)
        kind = "trump" if suit == self.scene.trump else SUIT_NAMES[suit][:-1]
        return f"Nobody else has a higher {kind} than {self.best.label}."

    @property
    def last_word(self) -> str:
        opponent = next(seat for seat in self.scene.behind if seat in self.scene.them)
        return sentence(f"{self.scene.who(opponent)} plays after you")

    def _rates(self, more: "Array", less: "Array") -> tuple[float, float] | None:
        """Both chances, if the first is higher by enough to account for the deals that the best choice gains."""
        high, low = self.chance(more), self.chance(less)
        gained = self.chance(self.edge > 0) - self.chance(self.edge < 0)
        is_clear = self.decision.exact or self.deals.is_clearly_positive(1 * more - less)
        least = max(WORTH_SAYING, TELLING * min(high, 1 - low), 0.7 * gained)
        return (high, low) if is_clear and high - low >= least else None

    def _contrast(self, clause: str, fact: Callable[["Line"], "Array"], more: Option, less: Option) -> Argument | None:
        facts = fact(more.line), fact(less.line)
        if not (rates := self._rates(*facts)):
            return None
        text = f"if you {more.deed}, {clause} {often(rates[0])}"
        if rates[1]:
            text += f", against {percent(rates[1])} with {less.label}"
        return argument(facts[0] != facts[1], sentence(text))

    def gains(self, clause: str, fact: Callable[["Line"], "Array"]) -> Argument | None:
        """Something that the best card makes clearly likelier."""
        return self._contrast(clause, fact, self.best, self.rival)

    def avoids(self, clause: str, fact: Callable[["Line"], "Array"]) -> Argument | None:
        """Something that the other card makes clearly likelier."""
        return self._contrast(clause, fact, self.rival, self.best)

    def promotes(self, card: Card) -> Argument | None:
        """That a third card takes a trick more often."""
        return self.gains(f"{card_label(card)} takes a trick", lambda line: line.wins(card))

    def saved(self) -> Argument | None:
        """That the other card takes a trick more often for being kept."""
        later, now = (option.line.wins(self.rival.card) for option in (self.best, self.rival))
        if not (rates := self._rates(later, now)):
            return None
        text = f"if you keep {self.rival.label}, it takes a {'later ' * bool(self.scene.trick)}trick {often(rates[0])}"
        return argument(later != now, sentence(text + f", against {percent(rates[1])} now" * bool(rates[1])))

    def spent(self) -> Argument | None:
        """That the best card takes a trick more often for being played now."""
        now, later = (option.line.wins(self.best.card) for option in (self.best, self.rival))
        if not (rates := self._rates(now, later)):
            return None
        text = f"{self.best.label} wins this trick{f' {often(rates[0])}' * (rates[0] < 1)}"
        if rates[1]:
            text += f", but if you {self.rival.deed} it takes a later one only {often(rates[1])}"
        else:
            text += ", and is wasted if you keep it"
        return argument(now != later, sentence(text))

    def covered(self) -> Argument | None:
        """That partner wins this trick without the other card, which is left for a later one."""
        line = self.best.line
        taken = line.takes([self.scene.partner])
        chance, later = self.chance(taken), self.chance(line.wins(self.rival.card), taken)
        if min(chance, later) < TELLING:
            return None
        text = f"if you {self.best.deed}, your partner wins this trick{f' {often(chance)}' * (chance < 1)}"
        return argument(taken, sentence(f"{text}, and {self.rival.label} takes a later one {of_those(later)}"))

    def wins_trick(self) -> Argument | None:
        return self.gains("your side wins this trick", lambda line: line.takes(self.scene.us))

    def trumped(self) -> Argument | None:
        """That the other lead is likelier to be trumped."""
        clause = "the loner trumps it" if self.scene.is_alone and self.scene.is_defending else "they trump it"
        return self.avoids(clause, lambda line: line.ruffs(self.scene.them, now=True))

    def clears_trumps(self) -> Argument | None:
        """That a lead of trump protects the side's winners."""
        hand = self.scene.hand
        winners = [card for card in hand.side if len(self.scene.outranking(card)) <= 1]
        kept = (self.saved() if card == self.rival.card else self.promotes(card) for card in winners)
        context = "A trump lead draws the trumps that could take your side cards."
        return self.first_sound(self.stops_ruffs(), *(after(context, found) for found in kept))

    def stops_ruffs(self) -> Argument | None:
        return self.avoids("they trump in for a trick", lambda line: line.ruffs(self.scene.them))

    def ruffs_suit(self) -> Argument | None:
        """That parting with the best card lets its suit be trumped."""
        suit = self.scene.suit_of(self.best.card)
        return self.gains(f"you later trump {SUIT_NAMES[suit]}", lambda line: line.ruffs([self.scene.seat], suit))

    def partner_ruffs(self) -> Argument | None:
        """That partner is likelier to be out of the suit of the best lead, and wins the trick by trumping it."""
        scene = self.scene
        found = self.gains("your partner wins it with a trump", lambda line: line.ruffs([scene.partner], now=True))
        suits = [scene.suit_of(option.card) for option in (self.best, self.rival)]
        first, second = (self.chance(~self.deals.holds([scene.partner], scene.unseen.suit(suit))) for suit in suits)
        text = f"your partner is out of {SUIT_NAMES[suits[0]]}{f' {often(first)}' * (first < 1)}"
        if suits[1] != scene.trump and first < 1:
            if first <= second:
                return None
            text += f", and out of {SUIT_NAMES[suits[1]]} {percents(first, second)[1]}" * bool(second)
        return after(sentence(text), found)
