"""The best choice set against one other on the same deals, and the measured comparisons that principles share."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from operator import methodcaller
from typing import TYPE_CHECKING, Any, NamedTuple

from solver.explain.figures import named, of_those, often, percents, sentence
from solver.explain.reasons import doing_it, is_down_to_score
from solver.explain.scene import Scene
from solver.explain.upshot import Result, Upshot
from solver.game.actions import Bid, is_card
from solver.game.cards import SUIT_NAMES, Card, card_label
from solver.game.lazy import cached_property
from solver.game.rules import TRICKS, Rules
from solver.game.seats import Seat
from solver.results import Choice, Decision
from solver.support.words import listed, percent

if TYPE_CHECKING:
    from solver.explain.lines import Deals, Line
    from solver.native.records import Array

    Fact = Callable[[Line], Array]

MOST = 0.5  # of the gap
LEAST_REACH, WIDE, NEARLY = 0.2, 0.5, 0.7  # of the gains: see `first_sound`
WORTH_SAYING, SLIGHT = 0.02, 0.011  # the least chance, and difference of chances, that an argument may rest on
LIKELY = 0.6  # the least chance at which a heading may speak of something as happening
OFTEN_EUCHRED = 0.3
TELLING = 0.15  # two chances must differ by this part of their size


class Argument(NamedTuple):
    mechanism: "Array"  # for each deal: 1 if what the text describes comes about, and -1 if the reverse does
    text: str  # follows the results
    opening: str = ""  # goes before them, so it has no figure
    heading: str = ""  # where the principle's name would not be true of this hand
    results: tuple[Result, ...] = ()  # to be told, even if they carry little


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
    if scene.position.must_take_joker and choice.action is Bid.ORDER:
        return "keep your partner in"
    return doing_it(choice, scene.position.phase, scene.seat == scene.dealer, scene.is_leading)


def argument(mechanism: "Array", *sentences: str, **rest: Any) -> Argument:
    return Argument(mechanism, " ".join(filter(None, sentences)), **rest)


def after(context: str, found: Argument | None) -> Argument | None:
    """With a sentence on the position before it."""
    return found and found._replace(text=f"{context} {found.text}".strip())


def headed(heading: str, found: Argument | None) -> Argument | None:
    return found and found._replace(heading=heading)


def together(first: Argument | None, second: Argument | None) -> Argument | None:
    """Two causes, as one argument."""
    if not (first and second):
        return None
    return argument(first.mechanism + second.mechanism * (first.mechanism == 0), first.text, second.text)


def shift(more: "Array", less: "Array") -> "Array":
    """As a mechanism: that something happens in one line and not in the other."""
    signs: Array = 1 * more - less
    return signs


@dataclass(frozen=True)
class Comparison:
    scene: Scene
    decision: Decision
    deals: "Deals"
    best: Option
    rival: Option
    best_under: Callable[[Rules], "Line"]  # the best choice in the same deals, under other rules
    upshot: Upshot

    def chance(self, fact: "Array", given: "Array | None" = None) -> float:
        return self.deals.mean(fact, given)

    @cached_property
    def edge(self) -> "Array":
        """What the best choice gains in each deal."""
        edge: Array = self.best.line.values - self.rival.line.values
        return edge

    @cached_property
    def _gap(self) -> float:
        """These deals may by chance show more or less of a gap than the verdict's did."""
        return (self.deals.mean(self.edge) + self.rival.choice.loss) / 2

    def reach(self, mechanism: "Array") -> float:
        """The share that these deals have of all that the best choice gains, before its losses are set against it."""
        gains = self.edge * (self.edge > 0)
        return self.deals.mean(gains * (mechanism > 0)) / (self.deals.mean(gains) or 1)

    def carries(self, mechanism: "Array") -> bool:
        """Whether these deals carry most of the gap: more than the rest could, even with some luck."""
        inside = self.edge * (mechanism != 0)
        rest, errors = self.edge - inside, 0 if self.decision.exact else 1
        return (
            self.deals.mean(inside) > MOST * max(self._gap, self.deals.mean(self.edge))
            and self.deals.is_clearly_positive(inside, 2 * errors)
            and self.deals.is_clearly_positive(MOST * self._gap - rest, errors)
            and self.reach(mechanism) >= LEAST_REACH
        )

    def first_sound(self, *arguments: Argument | None) -> Argument | None:
        """The first that carries most of the gap, and accounts for nearly as many of the gains as any other."""
        sound = [(self.reach(each.mechanism), each) for each in arguments if each and self.carries(each.mechanism)]
        widest = max((reach for reach, _ in sound), default=0)
        return next((each for reach, each in sound if reach >= min(NEARLY * widest, WIDE)), None)

    @property
    def is_down_to_score(self) -> bool:
        return is_down_to_score(self.decision, self.rival.choice)

    def for_fear_of_euchre(self, mechanism: "Array", text: str, opening: str) -> Argument | None:
        """Against a call, in those of these deals where it is euchred. None if its euchres are not the trouble."""
        if self.upshot.chief is not Result.EUCHRE and self.rival.choice.ours.euchred < OFTEN_EUCHRED:
            return None
        return argument(mechanism & self.rival.line.euchred, text, opening=opening, results=(Result.EUCHRE,))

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
        least = max(SLIGHT, TELLING * min(high, 1 - low), 0.7 * gained)
        return (high, low) if is_clear and high - low >= least else None

    def _contrast(self, clause: str, fact: "Fact", more: Option, less: Option, is_sure: bool) -> Argument | None:
        facts = fact(more.line), fact(less.line)
        if not (rates := self._rates(*facts)):
            return None
        text = f"if you {more.deed}, {clause} {often(rates[0], is_sure)}"
        if rates[1]:
            text += f", against {percent(rates[1])} with {less.label}"
        return argument(shift(*facts), sentence(text))

    def gains(self, clause: str, fact: "Fact", is_sure: bool = False) -> Argument | None:
        """Something that the best card makes clearly likelier."""
        return self._contrast(clause, fact, self.best, self.rival, is_sure)

    def avoids(self, clause: str, fact: "Fact", is_sure: bool = False) -> Argument | None:
        """Something that the other card makes clearly likelier."""
        return self._contrast(clause, fact, self.rival, self.best, is_sure)

    def for_a_trick(self, seats: Collection[Seat], found: Argument | None) -> Argument | None:
        """In those deals alone in which it is these seats that gain the trick, or lose it."""
        if found is None:
            return None
        more = self.best.line.tricks(seats) - self.rival.line.tricks(seats)
        return found._replace(mechanism=found.mechanism * (found.mechanism * more > 0))

    def promotes(self, card: Card) -> Argument | None:
        """That a third card takes a trick more often."""
        return self.gains(f"{card_label(card)} takes a trick", lambda line: line.wins(card))

    def saved(self) -> Argument | None:
        """That the other card takes a trick more often for being kept."""
        later, now = (option.line.wins(self.rival.card) for option in (self.best, self.rival))
        if not (rates := self._rates(later, now)):
            return None
        when = often(rates[0], self.scene.is_master(self.rival.card) and not self.scene.sits_out)
        text = f"if you keep {self.rival.label}, it takes a {'later ' * bool(self.scene.trick)}trick {when}"
        otherwise = "now" if self.scene.trick else "if you pass it"  # since it may be passed back
        against = f", against {percent(rates[1])} {otherwise}" * bool(rates[1])
        return argument(shift(later, now), sentence(text + against))

    def spent(self) -> Argument | None:
        """That the best card takes a trick more often for being played now."""
        now, later = (option.line.wins(self.best.card) for option in (self.best, self.rival))
        if not (rates := self._rates(now, later)):
            return None
        text = f"{self.best.label} wins this trick {often(rates[0], self.scene.secures_trick(self.best.card))}"
        text += (
            f", but if you {self.rival.deed} it takes a later one only {often(rates[1])}"
            if rates[1]
            else ", and is wasted if you keep it"
        )
        return argument(shift(now, later), sentence(text))

    def trump_tricks(self) -> Argument | None:
        """That the hand's trumps, between them, take more tricks."""
        trumps = self.scene.hand.trumps
        if not trumps[1:]:
            return None
        more, fewer = (option.line.tricks_with(trumps) for option in (self.best, self.rival))
        if self.chance(more) < self.chance(fewer) + 0.15:
            return None
        text = f"if you {self.best.deed}, your trumps take {self.chance(more):.1f} tricks on average"
        return argument(shift(more > fewer, more < fewer), sentence(f"{text}, against {self.chance(fewer):.1f}"))

    def suit_trumped(self) -> Argument | None:
        """That they win more tricks by trumping the suit of the other card."""
        scene, suit = self.scene, self.scene.suit_of(self.rival.card)
        return self.avoids(f"they trump {SUIT_NAMES[suit]} for a trick", lambda line: line.ruffs(scene.them, suit))

    def covered(self) -> Argument | None:
        """That partner often wins this trick without the other card, which is left for a later one."""
        scene, line = self.scene, self.best.line
        taken = line.takes([scene.partner])
        chance, later = self.chance(taken), self.chance(line.wins(self.rival.card), taken)
        if chance < TELLING:
            return None
        when = often(chance, scene.secures_trick(self.best.card))
        text = f"if you {self.best.deed}, your partner wins this trick {when}"
        if scene.is_master(self.rival.card):
            text += f", and {self.rival.label} is still a sure trick"
        elif later >= TELLING:
            text += f", and {self.rival.label} takes a later one {of_those(later)}"
        elif found := self.stranded():
            return argument(taken * found.mechanism, sentence(text), found.text)
        else:
            return None
        return argument(taken, sentence(text))

    def stranded(self) -> Argument | None:
        """That winning this trick leaves the wrong hand on lead."""
        scene = self.scene
        if scene.trick == TRICKS or self.chance(self.rival.line.takes([scene.seat])) < MOST:
            return None
        found = self.avoids("they win the next trick", lambda line: line.takes_next(scene.them))
        return after("Winning it yourself would leave you to lead.", found)

    def wins_trick(self) -> Argument | None:
        is_sure = self.scene.secures_trick(self.best.card)
        return self.gains("your side wins this trick", lambda line: line.takes(self.scene.us), is_sure)

    def beaten_cheaply(self) -> Argument | None:
        """That the other card loses to one which the best would have beaten."""
        scene, (high, low) = self.scene, (self.best.card, self.rival.card)
        between = [card for card in scene.outranking(low) if card not in scene.outranking(high)]
        if scene.suit_of(high) != scene.suit_of(low):
            return None
        cheap = self.rival.line.winner_is(between) & self.rival.line.takes(scene.them)
        names = listed([card_label(card) for card in between], "or")
        text = f"if you {self.rival.deed}, they win the trick cheaply, with {names}, {often(self.chance(cheap))}"
        return argument(cheap, sentence(text)) if self.chance(cheap) >= WORTH_SAYING else None

    def spares_partner(self) -> Argument | None:
        """That partner need not spend a trump on this trick."""
        scene = self.scene
        if scene.partner not in scene.behind or scene.trump in (
            scene.led,
            scene.suit_of(self.best.card),
            scene.suit_of(self.rival.card),
        ):
            return None
        return self.avoids(
            "your partner spends a trump on it", lambda line: line.plays([scene.partner], scene.unseen.trumps)
        )

    def forces_trump(self) -> Argument | None:
        """That they must spend a trump to beat the best card, where a lesser card beats the other."""
        scene = self.scene
        if not scene.table or scene.trump in (scene.led, scene.suit_of(self.best.card), scene.suit_of(scene.top)):
            return None
        return self.gains("they have to trump to beat it", lambda line: line.ruffs(scene.them, now=True))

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
        trumps = (
            after(f"A round of trumps now clears the way for {card_label(card)}.", self.promotes(card))
            for card in hand.trumps
            if card != self.best.card
        )
        found = self.first_sound(self.stops_ruffs(), *(after(context, found) for found in kept))
        return found or self.first_sound(*trumps, after(context, self.suit_trumped()))

    def stops_ruffs(self) -> Argument | None:
        return self.avoids("they trump in for a trick", lambda line: line.ruffs(self.scene.them))

    def ruffs_suit(self) -> Argument | None:
        """That parting with the best card lets its suit be trumped."""
        suit = self.scene.suit_of(self.best.card)
        return self.gains(f"you later trump {SUIT_NAMES[suit]}", lambda line: line.ruffs([self.scene.seat], suit))

    def our_ruffs(self) -> Argument | None:
        """That one of the side, or else the two together, make more tricks by trumping in."""
        scene = self.scene
        who = {"you trump": [scene.seat], "your partner trumps": [scene.partner], "your side trumps": scene.us}
        return self.first_sound(
            *(
                self.for_a_trick(seats, self.gains(f"{clause} in for a trick", methodcaller("ruffs", seats)))
                for clause, seats in who.items()
            )
        )

    def partner_ruffs(self) -> Argument | None:
        """That partner is likelier to be out of the suit of the best lead, and wins the trick by trumping it."""
        scene = self.scene
        found = self.gains("your partner wins it with a trump", lambda line: line.ruffs([scene.partner], now=True))
        suits = [scene.suit_of(option.card) for option in (self.best, self.rival)]
        first, second = (self.chance(~self.deals.holds([scene.partner], scene.unseen.suit(suit))) for suit in suits)
        is_shown = suits[0] in scene.position.voids[scene.partner]
        text = f"your partner is out of {SUIT_NAMES[suits[0]]}{f' {often(first)}' * (not is_shown)}"
        if suits[1] != scene.trump and not is_shown and not scene.is_boss(self.rival.card):
            if first <= second:
                return None
            text += f", and out of {SUIT_NAMES[suits[1]]} {percents(first, second)[1]}" * bool(second)
        return after(sentence(text), found)
