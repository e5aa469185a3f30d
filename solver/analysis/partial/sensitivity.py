"""Which fact about the missing cards decides a verdict, and an example of each side."""

import math
from collections.abc import Iterator

import numpy as np

from solver.analysis.partial.component import Figures
from solver.analysis.partial.facts import Fact, facts, told_in_full
from solver.analysis.partial.mixture import Mixture
from solver.analysis.partial.shares import Shares
from solver.game.actions import Bid
from solver.game.cards import Suit
from solver.game.lazy import cached_property
from solver.native.records import Array
from solver.results import Example
from solver.support.words import capitalised

LEAST_LEAD = 0.02
PLAINER = 0.9  # a plainer fact is preferred if it does this share as well
PAIRED = 8  # of the best facts, tried with each other fact
NOTABLE = 0.03  # of the completions
EXAMPLE_DEALS, EXAMPLE_TRIES = 768, 3


def percent(share: float) -> str:
    """Only all or none is rounded to that."""
    return f"{min(max(share, 0.01 * (share > 1e-9)), 1 - 0.01 * (share < 1 - 1e-9)):.0%}"


def plainest(scores: Array) -> int:
    """The first that does nearly as well as any, of some that are in order from the plainest."""
    return int(np.argmax(scores >= PLAINER * scores.max()))


class Sensitivity:
    def __init__(self, mixture: Mixture, shares: Shares) -> None:
        self.mixture, self.shares, self.weights = mixture, shares, shares.weights

    @property
    def _trump(self) -> Suit | None:
        """In round two, the suit of the best call."""
        mixture, view = self.mixture, self.mixture.seen
        if view.trump is not None or view.round == 1:
            return view.turned if view.trump is None else view.trump
        ranked = (mixture.actions[index] for index in mixture.ranking())
        return next((bid.suit for bid in ranked if isinstance(bid, Bid) and bid.is_call), None)

    @cached_property
    def _table(self) -> tuple[list[Fact], Array]:
        """The facts that hold for some completions and not all, and [fact][completion] whether each does."""
        view, trump = self.mixture.seen, self._trump
        own = [[*facts(view, component.completion, trump)] for component in self.mixture.components]
        places: dict[Fact, float] = {}
        for each in own:
            for place, fact in enumerate(each):
                places.setdefault(fact, place / len(each))
        found, sets = sorted(places, key=places.__getitem__), list(map(set, own))
        table = np.array([[fact in each for each in sets] for fact in found], bool).reshape(len(found), len(own))
        is_telling = np.asarray(table.any(axis=1) & ~table.all(axis=1))
        return [fact for fact, keep in zip(found, is_telling, strict=True) if keep], table[is_telling]

    def _explained(self, values: Array) -> Array:
        """[fact]: how much of the variance of `values` between completions it accounts for."""
        table = self._table[1]
        share = table @ self.weights
        return np.asarray((table @ (self.weights * (values - self.weights @ values))) ** 2 / (share * (1 - share)))

    def _gains(self, groups: Array, rival: int, tries: int) -> Array:
        """[group]: what is gained by taking `rival` within it, or 0 unless it is surely better there."""
        weights, gaps = groups * self.weights, self.shares.gaps[:, rival]
        share = np.maximum(weights.sum(axis=1), 1e-12)
        lead = weights @ gaps / share
        spread = np.maximum(weights @ gaps**2 / share - lead**2, 0) * sum(self.mixture.doubt) / share
        error = np.sqrt(weights**2 @ self.shares.noise[:, rival] / share**2 + spread)
        sure = max(math.sqrt(2 * math.log(tries)), 2)  # standard errors, which the luckiest of so many seldom reaches
        return np.asarray(share * lead * (lead > np.maximum(sure * error, LEAST_LEAD)))

    def _where_better(self, rival: int) -> tuple[str, float] | None:
        """A condition, of one fact or two, under which `rival` beats the best choice; and how often it holds."""
        found, table = self._table
        words = [fact.words(is_true) for fact in found for is_true in (True, False)]
        groups = np.stack([table, ~table], axis=1).reshape(len(words), -1)
        tries = len(np.unique(groups, axis=0))
        gains = self._gains(groups, rival, tries)
        best = plainest(gains)
        gain, condition, group = gains[best], words[best], groups[best]
        for fact in np.argsort(-self._explained(self.shares.gaps[:, rival]))[:PAIRED].tolist():
            for first in (2 * fact, 2 * fact + 1):
                gains = self._gains(groups & groups[first], rival, 2 * PAIRED * tries)
                if gains[second := plainest(gains)] > max(1.5 * gain * (" and " not in condition), gain):
                    gain, group = gains[second], groups[first] & groups[second]
                    condition = f"{words[first]} and {words[second]}"
        return (condition, float(self.weights @ group)) if gain else None

    def conditions(self) -> Iterator[str]:
        """When each rival that is often best is the better choice."""
        mixture, (best, *rivals) = self.mixture, self.mixture.ranking()
        seen = {tuple(self.shares.gaps[:, best])}  # touching cards need one sentence
        for rival in sorted(rivals, key=lambda index: -self.shares.best_in[index])[:2] if self._table[0] else ():
            gaps = tuple(self.shares.gaps[:, rival])
            if self.shares.best_in[rival] >= NOTABLE and gaps not in seen and (found := self._where_better(rival)):
                better, usual = mixture.doing(rival), mixture.doing(best)
                yield capitalised(f"{better} beats {usual} if {found[0]} ({percent(found[1])} of the time).")
            seen.add(gaps)

    def settler(self, index: int) -> str:
        """What would show whether a choice is an error."""
        (found, table), errors = self._table, self.shares.is_error[:, index]
        share = percent(self.shares.error_in[index])
        text = f"{self.mixture.doing(index)} is an error for {share} of the possible cards"
        if found:
            fact = plainest(self._explained(errors))
            sides = [(np.average(errors, weights=self.weights * (table[fact] == side)), side) for side in (True, False)]
            (less, _), (more, side) = sorted(sides)
            text += f": {percent(more)} if {found[fact].words(side)}, and {percent(less)} otherwise"
        return capitalised(text + ".")

    def examples(self) -> Iterator[Example]:
        """For each choice that is often best. Each is checked on more deals: the clearest may be the luckiest."""
        mixture, shares = self.mixture, self.shares
        often = {tuple(shares.gaps[:, i]): i for i in mixture.ranking()[::-1] if shares.best_in[i] >= NOTABLE}
        for index in sorted(often.values(), key=lambda index: -shares.best_in[index])[:3] if len(often) > 1 else ():
            promise = np.lexsort((self.weights, shares.is_best[:, index].round(1)))[::-1]
            promise = promise[mixture.is_open[promise, index]]
            for component in (mixture.components[number] for number in promise[:EXAMPLE_TRIES].tolist()):
                component.extend(EXAMPLE_DEALS, mixture.completions.threads)
                role = mixture.roles[index]
                columns = np.array([[component.columns[role], *component.columns.values()]])
                gaps, noise = Figures([component], columns).gaps(np.zeros(1, int))
                if (gaps + 2 * np.sqrt(noise) <= 0).all():
                    told = told_in_full(mixture.seen, component.position)
                    text = f"{mixture.name(component.roles[role])} is best {told}."
                    yield Example(mixture.actions[index], capitalised(text))
                    break
