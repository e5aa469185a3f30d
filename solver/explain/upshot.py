"""Splits the gap between two choices by result, and says the results that carry it. Needs no engine.

A result's part is the change in its chance, times what it adds to an ordinary hand for the makers, at this score.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from solver.explain.figures import UNSEEN, named, number, often, percents, sentence
from solver.game.actions import Bid, is_card
from solver.game.lazy import cached_property
from solver.game.rules import STANDARD, TRICKS, TRICKS_TO_MAKE
from solver.results import Choice, Loners
from solver.support.words import percent

NEARLY = 0.8  # between two contracts, a euchre's part has the widest error, so near a tie it comes second
WORTH_ADDING = 0.45  # of the gap, for a second result to be told, whichever choice it favours
LEAST, SLIGHT, CLEARLY, OFTEN = 0.001, 0.015, 0.05, 0.25  # chances


class Result(Enum):
    EUCHRE = auto()  # whether the call is made; or, in the bidding, which side scores
    MARCH = auto()  # whether it takes all five; or, in the bidding, whether we score two or more
    TWO_LOST = auto()  # where a call beats a pass: being euchred, set against the marches that it spares you
    THEIR_LONER = auto()  # after a pass
    OUR_LONER = auto()  # after a pass


def loners(choice: Choice) -> Loners:
    """A decision stored without them was made under rules in which only a lone march scores over two."""
    ours, theirs = (sum(c for points, c in choice.outcomes.items() if sign * points > 2) for sign in (1, -1))
    return choice.loners or Loners(ours, theirs, 0.0)


def as_calls(best: Choice, other: Choice) -> tuple[Choice, Choice]:
    """To take a call over or to leave it is to make it alone or together, and is told so."""
    if Bid.TAKE_OVER not in (best.action, other.action):
        return best, other
    first, second = (replace(c, action=Bid.from_call(None, c.action is Bid.TAKE_OVER)) for c in (best, other))
    return first, second


def _is_call(choice: Choice) -> bool:
    return isinstance(choice.action, Bid) and choice.action.is_call


def _is_alone(choice: Choice) -> bool:
    return isinstance(choice.action, Bid) and choice.action.is_alone


def _chance(choice: Choice, least: int = -99, most: int = 99) -> float:
    """That the net score is within these bounds."""
    inside = [chance for points, chance in choice.outcomes.items() if least <= points <= most]
    return min(sum(inside), 1) if sum(inside) < sum(choice.outcomes.values()) else 1.0


@dataclass(frozen=True)
class Upshot:
    best: Choice
    other: Choice
    deeds: tuple[str, str]  # each follows "if you"
    worth: Callable[[int], float] = float  # of a net score
    pay: int = STANDARD.loner_march
    sure: int = 0  # the tricks that the side is proved to take after the best choice
    loner: str = ""  # who plays the side's lone hand, if that may not be "you"

    @cached_property
    def ways(self) -> tuple[str, str]:
        """Each choice, to open a sentence or to close one."""
        best, other = self.best, self.other
        if is_card(best.action):
            return f"with {named(best)}", f"with {named(other)}"
        calls = [bid for bid in (best.action, other.action) if isinstance(bid, Bid) and bid.is_call]
        if len({bid.suit for bid in calls}) == 1 < len(calls):
            return ("alone", "with your partner") if _is_alone(best) else ("with your partner", "alone")
        return f"if you {self.deeds[0]}", f"if you {self.deeds[1]}"

    @cached_property
    def _is_open(self) -> bool:
        """Whether trump is yet to be named."""
        return not is_card(self.best.action) and Bid.DEFEND_ALONE not in (self.best.action, self.other.action)

    @cached_property
    def _is_defending(self) -> bool:
        return not self._is_open and sum(self.best.theirs) > sum(self.best.ours)

    @cached_property
    def parts(self) -> dict[Result, float]:
        """They add up to the gap, and the one that carries most comes first."""
        plain = self.worth(-1 if self._is_defending else 1)
        shifts = [
            (self.worth(points), sign * chance)
            for sign, choice in ((1, self.best), (-1, self.other))
            for points, chance in choice.outcomes.items()
            if chance
        ]
        below, above = (sum((side(worth, plain) - plain) * shift for worth, shift in shifts) for side in (min, max))
        euchre, march = (above, below) if self._is_defending else (below, above)
        parts = {Result.EUCHRE: euchre, Result.MARCH: march}
        if self._is_open:
            best, other = loners(self.best), loners(self.other)
            parts[Result.THEIR_LONER] = (best.theirs - other.theirs) * (self.worth(-self.pay) - self.worth(-2))
            parts[Result.EUCHRE] -= parts[Result.THEIR_LONER]
            if _is_call(self.best) and not _is_call(self.other):
                heavy = _chance(self.best, most=-2) - _chance(self.other, most=-2)
                parts[Result.TWO_LOST] = heavy * (self.worth(-2) - self.worth(-1))
                parts[Result.EUCHRE] -= parts[Result.TWO_LOST]
            if not (_is_alone(self.best) or _is_alone(self.other)):
                parts[Result.OUR_LONER] = (best.ours - other.ours) * (self.worth(self.pay) - self.worth(2))
                parts[Result.MARCH] -= parts[Result.OUR_LONER]
        weights = {Result.EUCHRE: NEARLY if _is_call(self.best) == _is_call(self.other) else 1.0}
        return dict(sorted(parts.items(), key=lambda part: -part[1] * weights.get(part[0], 1.0)))

    @property
    def chief(self) -> Result:
        return next(iter(self.parts))

    def text(self, also: Iterable[Result] = ()) -> str:
        """The result that carries most, then any other that is asked for or that counts, for or against."""
        chief, *rest = self.parts
        if self.parts[chief] <= 0:
            return ""
        if chief is Result.EUCHRE:  # the chance of making it says how often it is not made
            rest = [result for result in rest if result is not Result.TWO_LOST]
        also = {*also, *[Result.MARCH] * (_is_alone(self.best) and not _is_alone(self.other))}
        second = max(rest, key=lambda result: abs(self.parts[result]))
        counts = abs(self.parts[second]) >= WORTH_ADDING * abs(sum(self.parts.values()))
        told = [chief, *(result for result in rest if result in also or (result is second and counts))]
        if self._is_open:
            clauses = [self._gain(result) if self.parts[result] > 0 else self._price(result) for result in told]
            if chief is Result.MARCH and self._is_either_euchred:
                clauses[1:] = [f"{self.ways[1]}, you are euchred {often(self.other.ours.euchred)}"]
            elif _is_alone(self.best) and not _is_call(self.other) and Result.EUCHRE not in told:
                clauses.append(f"{self.ways[1]}, your side scores {often(_chance(self.other, 1))}")
        else:
            clauses = [self._card(chief), *(self._more(result) for result in told[1:])]
        return " ".join(sentence(clause) for clause in dict.fromkeys(clauses) if clause) if clauses[0] else ""

    # Once trump is named

    def _event(self, result: Result) -> tuple[str, float, float]:
        """In words, and its chance after each choice."""
        choices, is_euchre = (self.best, self.other), result is Result.EUCHRE
        sides = [choice.theirs if self._is_defending else choice.ours for choice in choices]
        own, others = (side.euchred if is_euchre else side.march for side in sides)
        if self._is_defending:
            is_lone = any(loners(choice).theirs for choice in choices)
            subjects = ("the loner is", "the loner takes") if is_lone else ("they are", "they take")
        else:
            is_lone = any(loners(choice).ours for choice in choices)
            subjects = ("you are", "you take") if is_lone else ("your side is", "your side takes")
            if self.loner:
                subjects = f"{self.loner} is", f"{self.loner} takes"
        return f"{subjects[0]} euchred" if is_euchre else f"{subjects[1]} all five", own, others

    def _card(self, result: Result) -> str:
        (event, own, others), (first, second) = self._event(result), self.ways
        needed = TRICKS_TO_MAKE if result is Result.EUCHRE else 1 if self._is_defending else TRICKS
        if self.best.action is Bid.DEFEND_ALONE and result is Result.EUCHRE and own:
            together = f", against {percent(others)} {second}" * (0 < others < 1)
            return f"{first}, you euchre them {often(own, self.sure >= needed)}, for {_pay(self.best)} points{together}"
        if own == others:
            return ""
        if not own:
            return f"{second}, {event} {often(others)}, but {first} {_never(self.sure >= needed)}"
        if not others:
            return f"{first}, {event} {often(own, self.sure >= needed)}, but {second} {_never(False)}"
        if others >= 1:
            return f"{first}, {event} {often(own, self.sure >= needed)}, but {second} {often(others)}"
        return f"{first}, {event} {_instead(own, others, self.sure >= needed)}"

    def _more(self, result: Result) -> str:
        event, own, others = self._event(result)
        if abs(own - others) < SLIGHT or not 0 < others < 1 or not 0 < own < 1:
            return ""
        return f"{'also,' if self.parts[result] > 0 else 'the price is that'} {event} {_instead(own, others)}"

    # In the bidding

    @property
    def _is_either_euchred(self) -> bool:
        """Whether a pass gains by euchring them, where the call would often be euchred itself."""
        is_by_euchre = self.best.theirs.euchred > _chance(self.best, 2) / 2
        return not _is_call(self.best) and _is_call(self.other) and is_by_euchre and self.other.ours.euchred >= OFTEN

    def _gain(self, result: Result) -> str:
        if result is Result.THEIR_LONER:
            lone = loners(self.other).theirs
            return f"{self.ways[1]}, one of them takes all five alone {often(lone)}" * (lone >= LEAST)
        if result is Result.OUR_LONER:
            lone = loners(self.best).ours
            return f"{self.ways[0]}, one of you takes all five alone {often(lone)}" * (lone >= LEAST)
        if result is Result.TWO_LOST:
            own, others = (_chance(choice, most=-2) for choice in (self.best, self.other))
            first, second = self.ways
            return f"{second}, they score two or more {often(others)}, while {first} they do {_only(own, others)}"
        return self._euchres() if result is Result.EUCHRE else self._marches()

    def _euchres(self) -> str:
        (best, other), (first, second) = (self.best, self.other), self.ways
        is_sure, risk = self.sure >= TRICKS_TO_MAKE, f"{second}, you are euchred {often(other.ours.euchred)}"
        if _is_call(best) and _is_call(other):
            if not best.ours.euchred:
                return f"{risk}, but {first} {_never(is_sure)}"
            risks = percents(other.ours.euchred, best.ours.euchred)
            if other.ours.euchred < 1:
                risk = f"{second}, you are euchred {risks[0]} of the time"
            return f"{risk}, against {risks[1]} {first}" * (other.ours.euchred > best.ours.euchred)
        ours, theirs, heavy = ([_chance(c, *ends) for c in (best, other)] for ends in ((1, 99), (-99, -1), (-99, -2)))
        if _is_call(other):
            if _chance(best, 0, 0) >= 1:
                return f"{risk}, while {first} the hand is thrown in"
            steps = self.worth(1) - self.worth(-1), self.worth(-1) - self.worth(-2)
            if (theirs[1] - theirs[0]) * steps[0] > (heavy[1] - heavy[0]) * steps[1] or not heavy[0]:
                return f"{risk}, while {first} they score {_only(*theirs)}"
            return f"{risk}, while {first} they score two or more {_only(*heavy)}"
        if ours[0] > ours[1]:
            made = f"{first}, {'you make it' if _is_call(best) else 'your side scores'} {often(ours[0], is_sure)}"
            return f"{made}, while {second} your side scores {_only(ours[1], ours[0])}"
        if heavy[1] > heavy[0]:
            return self._gain(Result.TWO_LOST)
        return f"{second}, they score {often(theirs[1])}, while {first} they do {_only(*theirs)}"

    def _marches(self) -> str:
        (best, other), (first, second) = (self.best, self.other), self.ways
        march, others = (choice.ours.march if _is_call(choice) else _chance(choice, 2) for choice in (best, other))
        if march < LEAST:
            return ""
        if self._is_either_euchred:
            return f"{first}, they are euchred {often(best.theirs.euchred)}"
        if not _is_call(best):
            if others >= march:
                return self._gain(Result.OUR_LONER)
            how = ", mostly by euchring them" * (best.theirs.euchred > march / 2)
            against = f", against {percent(others)} {second}" * bool(others)
            return f"{first}, your side scores two or more {often(march)}{how}{against}"
        who = "you take" if _is_alone(best) else "your side takes"
        text = f"{first}, {who} all five {often(march, self.sure >= TRICKS)}"
        if _is_alone(best) and not _is_alone(other):
            together = f", against {percent(others)} {second}, for only two" if others < 1 else ", and not two"
            if _is_call(other) and loners(other).ours:
                together = f"{together.replace('only ', '')} unless your partner takes over"
            return f"{text}, for {_pay(best)} points{together * (_is_call(other) and others > 0)}"
        if _is_call(other):
            return text + f", against {percent(others)} {second}" * (0 < others < 1)
        return f"{text}, while {second} it scores two or more {_only(others, march)}"

    def _price(self, result: Result) -> str:
        """What the best bid gives up. A call that is often euchred is no great loss, so it is told by that."""
        best, other, second = self.best, self.other, self.ways[1]
        if result is Result.THEIR_LONER:
            event, chance = "that one of them takes all five alone", loners(best).theirs
        elif result is Result.OUR_LONER:
            event, chance = f"that one of you takes all five alone {second}", loners(other).ours
        elif result is Result.MARCH and _is_call(other):
            event, chance = f"of taking all five {second}", other.ours.march
        elif result is Result.MARCH:
            is_chief = other.theirs.euchred > other.ours.march
            event, chance = f"of euchring them {second}", other.theirs.euchred * is_chief
        elif _is_call(other) and not _is_call(best) and other.ours.euchred >= OFTEN:
            return f"{second}, you are euchred {often(other.ours.euchred)}"
        elif not _is_call(best):
            event, chance = f"of scoring {second}", _chance(other, 1)
        elif _is_call(other) and 0 < other.ours.euchred < best.ours.euchred < 1:
            return f"that outweighs being euchred {_instead(best.ours.euchred, other.ours.euchred)}"
        else:
            event, chance = "of being euchred", best.ours.euchred
        return f"that outweighs the {percent(chance)} chance {event}" * (LEAST <= chance < 1)


def _pay(choice: Choice) -> str:
    """The most that it scores."""
    return number(max(0, *(points for points, chance in choice.outcomes.items() if chance)))


def _instead(own: float, others: float, is_sure: bool = False) -> str:
    first, second = percents(own, others)
    return f"{often(own, is_sure) if own >= 1 else f'{first} of the time'} instead of {second}"


def _never(is_sure: bool) -> str:
    return "that cannot happen" if is_sure else f"that happens {UNSEEN}"


def _only(chance: float, more: float) -> str:
    return f"only {often(chance)}" if 0 < chance < min(more - CLEARLY, 0.7) else often(chance)
