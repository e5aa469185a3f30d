"""Sets a rule of thumb against the best choice for each hand, and looks for where it goes wrong.

Whatever is chosen (a hand's best action, a kind of hand, an amendment) is chosen by the hands' opinions, and then
measured on deals that had no part in them. So a lucky run of deals flatters nothing.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import combinations

import numpy as np

from solver.always.hands import Hand, value_hands
from solver.always.results import Amendment, Figure, Kind, Price
from solver.always.traits import traits
from solver.analysis.partial.completions import Completion, Completions, Doubt
from solver.analysis.partial.sensitivity import plainest
from solver.analysis.view import own_view
from solver.explain.scene import Scene
from solver.game.actions import Action, Bid, action_code
from solver.game.cards import JOKER, SUITS
from solver.game.errors import IllegalError, InputError
from solver.game.position import Phase, Position
from solver.game.rule_of_thumb import RuleOfThumb
from solver.game.seats import SEATS
from solver.model.model import Model
from solver.native.records import Array
from solver.notation.words.kinds import ANY_PART
from solver.notation.words.rules_of_thumb import parse_rule_of_thumb
from solver.support.workers import workers

DEFAULT_DEALS = {Phase.BID: 80_000, Phase.DISCARD: 64_000, Phase.EXCHANGE: 64_000, Phase.PLAY: 64_000}
DEALS_A_HAND, FEWEST_HANDS, MOST_HANDS, JOBS = 200, 48, 4000, 24
MOST_KINDS, LEAST_SHARE, LEAST_LOSS = 3, 0.03, 0.02
WORDIER = 0.75  # one trait is preferred to two if it does this share as well
OTHER_BIDS = ("pass", "order", "next", "green", "next alone", "green alone", "alone", "no trump", "no trump alone")
OTHER_CARDS = (
    "highest trump",
    "lowest trump",
    "off ace",
    "singleton",
    "lowest off card",
    "highest off card",
    "next",
    "green",
)


@lru_cache(2)  # on the site, the job starts again each time that a piece of it comes back
def _class_of(model: Model, seen: Position, seed: int, most: int) -> tuple[list[Completion], Doubt, float]:
    """With the chance that a deal goes so."""
    completions = Completions(seen, model, seed)
    return completions.some(most), completions.doubt, completions.chance


class _Survey:
    """The hands that can follow a rule, and what each other way of playing them gains on it."""

    def __init__(self, hands: list[Hand], choices: list[list[Action]], rule: RuleOfThumb, doubt: Doubt) -> None:
        """`choices` are those that follow the rule, for each hand."""
        self.hands, self.doubt = hands, sum(doubt)
        self.weights = np.array([hand.weight for hand in hands]) / sum(hand.weight for hand in hands)
        self.own = [hand.favourite(own) for hand, own in zip(hands, choices, strict=True)]
        self.best = self._gains(lambda position: position.legal_actions())
        self.others = {"": 0 * self.best} | {
            other.words: self._gains(other.choices) for other in _other_rules(hands[0].position, rule)
        }
        found = [[*traits(Scene(hand.position), own)] for hand, own in zip(hands, self.own, strict=True)]
        table = np.array([[trait.is_true for trait in each] for each in found]).T
        sides = (((trait.words, row), (trait.opposite, ~row)) for trait, row in zip(found[0], table, strict=True))
        self.traits = {words: row for pair in sides for words, row in pair if 0 < self.weights @ row < 1 - 1e-9}

    def _gains(self, choices: Callable[[Position], list[Action]]) -> Array:
        """[part of `Hand.gap`][hand]. A hand with no such choice keeps to the rule."""
        pairs = zip(self.hands, self.own, strict=True)
        return np.array([hand.gap(hand.favourite(choices(hand.position) or [own]), own) for hand, own in pairs]).T

    def figure(self, gains: Array, among: Array | bool = True, measure: int = 0) -> Figure:
        share = float(self.weights @ np.broadcast_to(among, self.weights.shape))
        weights, values = self.weights * among / share, gains[1 + measure]
        mean = float(weights @ values)
        variance = weights**2 @ gains[3 + measure] + self.doubt / share * weights @ (values - mean) ** 2
        return Figure(mean, 1.96 * math.sqrt(variance))

    def kinds(self) -> Iterator[Kind]:
        """Each holds most of the loss that those before it leave, beyond what as many other hands would."""
        losses, left = self.best[0], self.weights.copy()
        rows = {words: row for words, row in self.traits.items() if self.weights @ row >= LEAST_SHARE}
        for _ in range(MOST_KINDS):
            if not rows or not left.any():
                return
            shares = np.array([*rows.values()]) @ left / left.sum()
            excess = np.array([*rows.values()]) @ (left * (losses - left @ losses / left.sum()))
            merits = np.where(excess > 1e-9, excess / np.sqrt(np.maximum(shares * (1 - shares), 1e-9)), 0)
            row = rows.pop(words := [*rows][plainest(merits)])
            if not merits.any():
                return
            new, left = self.figure(self.best, row & (left > 0)), left * ~row
            if new.mean - new.error > max(self.figure(self.best, ~row).mean, LEAST_LOSS):
                yield Kind(words, float(self.weights @ row), self.figure(self.best, row), self._instead(row))

    def _instead(self, row: Array) -> str:
        """Nothing, unless one other rule is shown to do better with those hands."""
        words, gains = self._other_for(row)
        return words if self.figure(gains, row).is_shown else ""

    def _other_for(self, row: Array) -> tuple[str, Array]:
        merits = np.array([self.weights * row @ gains[0] for gains in self.others.values()])
        return [*self.others.items()][plainest(merits)]

    def amendment(self) -> Amendment | None:
        conditions = {"": np.ones(len(self.hands), bool)} | self.traits
        singles = len(conditions)
        for (one, first), (other, second) in combinations(self.traits.items(), 2):
            rest = other.removeprefix("you ") if one.startswith("you ") else other
            conditions |= {f"{one} and {rest}": first & second, f"{one} or {rest}": first | second}
        opinions = np.array([gains[0] for gains in self.others.values()])
        savings = np.array([*conditions.values()]) @ (self.weights * opinions).T
        merits = savings.max(axis=1) * np.where(np.arange(len(conditions)) < singles, 1, WORDIER)
        if merits.max() <= 0:
            return None
        unless, row = [*conditions.items()][plainest(merits)]
        instead, gains = self._other_for(row)
        saves = self.figure(gains * row)
        return (
            Amendment(unless, instead, float(self.weights @ (row & (gains[0] != 0))), saves) if saves.is_shown else None
        )


def _other_rules(position: Position, rule: RuleOfThumb) -> Iterator[RuleOfThumb]:
    for words in OTHER_BIDS if position.phase is Phase.BID else OTHER_CARDS:
        with suppress(InputError):
            if (other := parse_rule_of_thumb(words, position))[1:] != rule[1:]:
                yield other


def price(
    model: Model,
    position: Position,
    rule: RuleOfThumb,
    samples: int | None,
    seed: int,
    threads: int | None,
    progress: Callable[[float], None] | None,
) -> Price:
    seen, samples = own_view(position), samples or DEFAULT_DEALS[position.phase]
    if not seen.told.hands[seen.turn] and not seen.hand(seen.turn):  # any five cards
        parts = tuple((ANY_PART,) * (seat == seen.turn) for seat in SEATS)
        seen = replace(seen, told=replace(seen.told, hands=parts))
    most, able, possible_in = max(math.ceil(samples / DEALS_A_HAND), FEWEST_HANDS), list[Completion](), 1.0
    choices_in = cache(rule.choices)
    for _ in range(2):  # the second time, with more hands to make up for those that cannot follow the rule
        found, doubt, chance = _class_of(model, seen, seed, min(round(most / possible_in), MOST_HANDS))
        able = [each for each in found if choices_in(each.position)]
        possible_in = sum(each.weight for each in able) or 1 / most
    if not able:
        for action in sorted(rule.actions & {*Bid}, key=action_code)[:1]:
            found[0].position.apply(action)  # the rules say why not
        raise IllegalError(f"None of these hands can {rule.words}.", "Check the action and the hand.")
    numbered, valued = [*enumerate(able)], list[Hand | IllegalError]()
    jobs = [numbered[job::JOBS] for job in range(min(JOBS, len(able)))]
    with workers(threads) as spread:
        for done, some in enumerate(spread(partial(value_hands, model, seed, samples / possible_in), jobs), 1):
            valued += some
            if progress:
                progress(done / len(jobs))
    if not (hands := [each for each in valued if isinstance(each, Hand)]):
        raise next(each for each in valued if isinstance(each, IllegalError))
    choices = [choices_in(hand.position) for hand in hands]
    survey = _Survey(hands, choices, rule, doubt._replace(of_sample=doubt.of_sample / possible_in))
    suits = 1 if seen.upcard == JOKER else len(SUITS)  # there is only one joker, whatever it stands for
    return Price(
        action=rule.words,
        comes_up=None if seen.told.suppose or seen.told.dead else suits * chance,
        possible_in=min(possible_in, 1.0),
        has_choice=any(
            len({hand.columns[action] for action in own}) > 1 for hand, own in zip(hands, choices, strict=True)
        ),
        loss=survey.figure(survey.best),
        win_loss=None if seen.rules.points else survey.figure(survey.best, measure=1),
        best_in=float(survey.weights @ [hand.is_best(own) for hand, own in zip(hands, choices, strict=True)]),
        exceptions=tuple(survey.kinds()),
        amendment=survey.amendment(),
        hands=len(hands),
        samples=sum(hand.samples for hand in hands),
    )
