"""Plays two choices out on shared deals, and finds the principle that those deals bear out."""

import math
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from solver.analysis import play
from solver.analysis.payoffs import Payoffs
from solver.analysis.stopping import FIRST_DEALS
from solver.analysis.view import View, view_of
from solver.analysis.weights import USUAL_CHUNK, Plan, Sampler
from solver.explain.comparison import WIDE, Comparison, Option, deed
from solver.explain.facts import last_resort, plain_facts
from solver.explain.lines import Deals, Line
from solver.explain.principles import PRINCIPLES, Advice, Principle
from solver.explain.scene import Scene
from solver.explain.upshot import Result, Upshot, as_calls
from solver.game.actions import Action
from solver.game.lazy import cached_property
from solver.game.position import Position
from solver.game.rules import Rules
from solver.kernels.encoding import DEALT_AGAIN
from solver.model.model import Model
from solver.native.records import Array, joined
from solver.results import Choice, Decision
from solver.support.thread_pool import side_by_side

MOST_DEALS = 4096


class Depth(NamedTuple):
    """How many deals to begin with. A small gap takes more to account for."""

    fewest: int
    most: int
    a_point: int  # a gap of a quarter of a point gets four times this many

    def deals(self, gap: float) -> int:
        doublings = math.ceil(math.log2(self.a_point / max(gap, 0.01) / self.fewest))
        return min(self.fewest << max(doublings, 0), self.most)


# For a verdict that someone is waiting for, for one error among many, and for reasons that will be kept.
QUICK, BRIEF, THOROUGH = Depth(FIRST_DEALS, FIRST_DEALS, 64), Depth(512, 1024, 256), Depth(512, MOST_DEALS, 256)


class Finding(NamedTuple):
    """The parts of a reason, as in an `Argument`. Any may be empty."""

    principle: Principle | None = None
    heading: str = ""
    opening: str = ""
    facts: str = ""
    results: tuple[Result, ...] = ()


def upshot(scene: Scene, payoffs: Payoffs, best: Choice, other: Choice, sure: int = 0) -> Upshot:
    """With each result at what it is worth at this score."""
    worths = dict(zip(payoffs.scores[:DEALT_AGAIN].tolist(), payoffs.values.tolist(), strict=False))
    # House rules can do away with an ordinary score, such as a single point.
    scores = sorted(worths)
    values = [worths[score] for score in scores]
    deeds = deed(scene, best), deed(scene, other)
    pay, loner = scene.position.rules.loner_march, "your partner" * scene.sits_out
    return Upshot(*as_calls(best, other), deeds, lambda x: float(np.interp(x, scores, values)), pay, sure, loner)


class Trial:
    """One position's deals, drawn and played as they are needed."""

    def __init__(
        self, model: Model, position: Position, decision: Decision, seed: int, depth: Depth, threads: int = 1
    ) -> None:
        self.view, self.decision, self.seed, self._depth = view_of(position, model), decision, seed, depth
        self.scene, self._threads = Scene(self.view.position), threads
        self._payoffs = Payoffs.from_position(self.view.position, self.view.seat, model)
        self._deals: dict[int, Deals] = {}
        self._lines: dict[tuple[int, Action], Line] = {}

    def begin_with(self, played: play.Played) -> None:
        if len(played.deals):
            deals = self._deals[FIRST_DEALS] = Deals(self.view, played.deals)
            for action, endings in played.endings.items():
                self._lines[FIRST_DEALS, action] = Line(deals, endings, self._payoffs.values)

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self.view, self.seed)

    @cached_property
    def advice(self) -> list[tuple[Principle, Advice]]:
        return [(principle, advice) for principle in PRINCIPLES.values() if (advice := principle.test(self.scene))]

    @cached_property
    def _plan(self) -> Plan:
        return self._sampler.usual_plan()

    def _draw(self, count: int) -> Array:
        """Any smaller sample already drawn is the start of this one."""
        if self.decision.exact:
            return self._sampler.every_deal()
        had = max((size for size in self._deals if size < count), default=0)
        ends = (had + (count - had) * part // self._threads for part in range(self._threads + 1))
        edges = sorted({end // USUAL_CHUNK for end in ends})
        draws = [partial(self._sampler.draw, self._plan, range(*pair)) for pair in pairwise(edges)]
        parts = [*([self._deals[had].samples] if had else []), *side_by_side(draws, self._threads)]
        if self._plan.light and not any(map(len, parts)):  # every deal was dropped as too light
            self._plan = self._plan._replace(light=0.0)
            return self._draw(count)
        return joined(parts)

    def line(self, deals: Deals, action: Action, rules: Rules | None = None) -> Line:
        view = self.view
        sampler = Sampler(View(replace(view.position, rules=rules), view.model), self.seed) if rules else self._sampler
        return Line(deals, play.endings(sampler, deals.samples, [action]), self._payoffs.values)

    def _count(self, other: Choice, count: int | None = None) -> int:
        return 0 if self.decision.exact else count or self._depth.deals(other.loss)

    def _play(self, wanted: list[tuple[int, Action]]) -> None:
        """Plays each of these actions, and the best, on so many deals."""
        for count in sorted({count for count, _ in wanted} - self._deals.keys()):
            self._deals[count] = Deals(self.view, self._draw(count))
        every = {(count, action) for count, other in wanted for action in (self.decision.best.action, other)}
        new = sorted(every - self._lines.keys(), key=lambda line: -line[0])
        jobs = [partial(self.line, self._deals[count], action) for count, action in new]
        self._lines.update(zip(new, side_by_side(jobs, self._threads), strict=True))

    def case(self, other: Choice, count: int | None = None) -> Comparison:
        count = self._count(other, count)
        self._play([(count, other.action)])
        deals, pair = self._deals[count], (self.decision.best, other)
        best, second = (Option(choice, self._lines[count, choice.action], deed(self.scene, choice)) for choice in pair)
        under, results = partial(self.line, deals, best.choice.action), upshot(self.scene, self._payoffs, *pair)
        return Comparison(self.scene, self.decision, deals, best, second, under, results)

    def argue_all(self, others: list[Choice]) -> list[Finding]:
        self._play([(self._count(other), other.action) for other in others])
        return [self.argue(other) for other in others]

    def counts(self, other: Choice) -> list[int]:
        """The deals for a first look, and for a second."""
        first = self._count(other)
        return sorted({first, self._count(other, min(4 * first, MOST_DEALS))})

    def argue(self, other: Choice) -> Finding:
        """A principle, or else a plain fact. Where the first look finds too little, it takes a second."""
        *early, last = self.counts(other)
        for count in early:
            if found := self.cited(case := self.case(other, count)):
                return found
            if self._depth is QUICK and (facts := plain_facts(case)):
                return Finding(None, "", facts.opening, facts.text)
        if found := self.cited(case := self.case(other, last)):
            return found
        facts = plain_facts(case) or last_resort(case)
        return Finding(None, "", facts.opening, facts.text)

    def cited(self, case: Comparison) -> Finding | None:
        """The principle that these deals best bear out, if any."""
        best, worse = (
            next({*group} for group in self.view.groups if option.choice.action in group)
            for option in (case.best, case.rival)
        )
        argued = []
        for principle, advice in self.advice:
            if principle.prefers(self.scene, advice, best, worse) and (found := principle.argue(case)):
                argued.append((principle, found))
                if case.reach(found.mechanism) >= WIDE and case.carries(found.mechanism):
                    break  # no later one could displace it
        if not (found := case.first_sound(*(each for _, each in argued))):
            return None
        principle = next(principle for principle, each in argued if each is found)
        return Finding(principle, found.heading or principle.name, found.opening, found.text, found.results)
