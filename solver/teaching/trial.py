"""Plays two choices out on shared deals, and finds the principle that those deals bear out."""

import math
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from solver.analysis.sampler import Plan, Sampler
from solver.analysis.sight import Sight
from solver.analysis.verdict import Choice, Decision
from solver.analysis.worth import Worth
from solver.game.actions import Action
from solver.game.position import Position
from solver.game.rules import Rules
from solver.model.model import Model
from solver.native.records import Array
from solver.teaching.case import Case, Option, deed
from solver.teaching.facts import plain_facts, share_of_deals
from solver.teaching.lines import Deals, Line
from solver.teaching.principles import PRINCIPLES, Advice, Principle
from solver.teaching.scene import Scene

CHUNK = 64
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
QUICK, BRIEF, THOROUGH = Depth(384, 768, 64), Depth(512, 1024, 256), Depth(512, MOST_DEALS, 256)


class Finding(NamedTuple):
    principle: Principle | None
    facts: str  # empty if the deals show nothing


class Trial:
    """One position's deals, drawn and played as they are needed."""

    def __init__(self, model: Model, position: Position, decision: Decision, seed: int, depth: Depth) -> None:
        self.sight, self.decision, self.seed, self._depth = Sight(position, model), decision, seed, depth
        self.scene = Scene(self.sight.position)
        self._sampler = Sampler(self.sight, seed)
        self._values = Worth.from_position(self.sight.position, self.sight.seat, model).values
        self._deals: dict[int, Deals] = {}
        self._lines: dict[tuple[int, Action], Line] = {}

    @cached_property
    def advice(self) -> list[tuple[Principle, Advice]]:
        return [(principle, advice) for principle in PRINCIPLES.values() if (advice := principle.test(self.scene))]

    @cached_property
    def _plan(self) -> Plan:
        return self._sampler.plan(CHUNK)._replace(light=0.0)

    def _draw(self, count: int) -> Array:
        """Any smaller sample already drawn is the start of this one."""
        if self.decision.exact:
            return self._sampler.every_deal()
        had = max((size for size in self._deals if size < count), default=0)
        more = self._sampler.draw(self._plan, range(had // CHUNK, count // CHUNK))
        return np.concatenate([self._deals[had].samples, more]) if had else more

    def line(self, deals: Deals, action: Action, rules: Rules | None = None) -> Line:
        sight = self.sight
        sampler = (
            Sampler(Sight(replace(sight.position, rules=rules), sight.model), self.seed) if rules else self._sampler
        )
        return Line(deals, sampler.endings(deals.samples, [action]), self._values)

    def case(self, other: Choice, count: int | None = None) -> Case:
        count = 0 if self.decision.exact else count or self._depth.deals(other.loss)
        if count not in self._deals:
            self._deals[count] = Deals(self.sight, self._draw(count))
        deals, options = self._deals[count], []
        for choice in (self.decision.best, other):
            if (count, choice.action) not in self._lines:
                self._lines[count, choice.action] = self.line(deals, choice.action)
            options.append(Option(choice, self._lines[count, choice.action], deed(self.scene, choice)))
        best, second = options
        return Case(self.scene, self.decision, deals, best, second, partial(self.line, deals, best.choice.action))

    def argue(self, other: Choice) -> Finding:
        """A principle, or else a plain fact. Where neither shows, it looks once more at more deals."""
        for count in (None, min(4 * self._depth.deals(other.loss), MOST_DEALS)):
            if (finding := self._find(case := self.case(other, count))).facts:
                return finding
        return Finding(None, share_of_deals(case))

    def _find(self, case: Case) -> Finding:
        other = case.rival.choice
        best, worse = (next({*g} for g in self.sight.groups if c.action in g) for c in (self.decision.best, other))
        for principle, advice in self.advice:
            if principle.prefers(self.scene, advice, best, worse) and (
                found := case.first_sound(principle.argue(case))
            ):
                return Finding(principle, found.text)
        return Finding(None, plain_facts(case))
