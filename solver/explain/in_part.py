"""Reasons for a hand told in part. Facts are measured on a few of the hands that it could be, and told of one."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from solver.analysis.analyze import Options, simulate
from solver.analysis.partial.completions import Completions
from solver.analysis.partial.facts import told_in_full
from solver.analysis.partial.roles import roles
from solver.analysis.stopping import DEFAULT_EFFORT
from solver.analysis.verdict import decide
from solver.analysis.view import View
from solver.explain.comparison import MOST
from solver.explain.trial import QUICK, Finding, Trial
from solver.game.actions import Action
from solver.game.cards import CARDS, Card, card_label, sort_cards
from solver.game.errors import InputError
from solver.game.position import Position
from solver.model.model import Model
from solver.results import Choice, Decision

EFFORT = DEFAULT_EFFORT._replace(most=DEFAULT_EFFORT.least, counted=0)  # the deals that its reasons begin with


class Instance(NamedTuple):
    """One way to fill in the missing cards."""

    position: Position
    weight: float
    words: str  # such as "the discard was 9♣"
    actions: dict[Action, Action]  # what each of the verdict's choices is in it, if that is open


def gaps_filled(view: Position, position: Position) -> str:
    """Only what was missing, and then the hand as it is now, so that it is plainly the player's own."""
    seat, trump = view.turn, view.turned if position.trump is None else position.trump
    held, filled = position.held(seat), []

    def listed(cards: frozenset[Card]) -> str:
        return " ".join(map(card_label, sort_cards(cards, trump)))

    if added := held - view.held(seat) - {position.upcard}:
        missing = f"the missing {'cards are' if len(added) > 1 else 'card is'} {listed(added)}"
        filled.append(f"{missing}, so that you hold {listed(held)}" if added != held else f"you hold {listed(held)}")
    if view.upcard not in CARDS:
        filled.append(f"the up-card is {card_label(position.upcard)}")
    known = replace(view, hands=position.hands, swapped=position.swapped, upcard=position.upcard)
    filled.append(told_in_full(known, position).removeprefix("if "))
    return ", and ".join(filter(None, filled))


def instances(model: Model, view: Position, decision: Decision, seed: int, most: int) -> list[Instance]:
    """A fair sample, less any that do not offer the best choice. The likeliest comes first."""
    completions, found = Completions(view, model, seed, decision.played), []
    try:
        chosen = completions.some(most, draws=0)
    except InputError:  # no cards allow the choice that was made
        return []
    chosen.sort(key=lambda each: -each.weight)
    for completion, legal in zip(chosen, roles(completions, chosen), strict=True):
        actions = {each.action: legal[role] for each in decision.choices if (role := each.name or each.action) in legal}
        if decision.best.action in actions:
            words = gaps_filled(completions.view, completion.position)
            found.append(Instance(completion.position, completion.weight, words, actions))
    return found


class Instances:
    def __init__(self, model: Model, decision: Decision, found: list[Instance], seed: int, threads: int) -> None:
        self._model, self._decision, self._found, self._seed = model, decision, found, seed
        self._threads, self._valued = threads, dict[Position, Decision | None]()

    def _value(self, instance: Instance) -> Decision | None:
        if instance.position not in self._valued:
            try:
                view, options = View(instance.position, self._model), Options(seed=self._seed, threads=self._threads)
                self._valued[instance.position] = decide(simulate(view, EFFORT, options))
            except InputError:  # against what is supposed
                self._valued[instance.position] = None
        return self._valued[instance.position]

    def argue_all(self, others: list[Choice]) -> list[Finding]:
        return [self._argue(other) for other in others]

    def _argue(self, other: Choice) -> Finding:
        """A principle is cited if most of the instances bear it out."""
        weights, examples = defaultdict[str, float](float), dict[str, Finding]()  # by heading
        offering = [instance for instance in self._found if other.action in instance.actions]
        total = rest = sum(instance.weight for instance in offering)
        for instance in offering:
            if not MOST * total - rest < max(weights.values(), default=0) <= MOST * total and examples:
                break  # the rest could change nothing
            rest -= instance.weight
            if (own := self._value(instance)) is None:
                total -= instance.weight
                continue
            best, worse = (own.choice(instance.actions[choice.action]) for choice in (self._decision.best, other))
            if worse.loss <= best.loss:
                continue
            pair = replace(best, loss=0.0), replace(worse, loss=worse.loss - best.loss)
            trial = Trial(self._model, instance.position, replace(own, choices=pair), self._seed, QUICK, self._threads)
            found = trial.argue(pair[1])
            if facts := f"{found.opening} {found.facts}".strip():
                weights[found.heading] += instance.weight
                example = f"To fill in the gaps, say that {instance.words}. {facts}"
                examples.setdefault(found.heading, found._replace(opening="", facts=example))
        cited = next((heading for heading, weight in weights.items() if weight > MOST * total), None)
        if cited is not None:
            return examples[cited]
        return Finding(facts=next((example.facts for example in examples.values()), ""))
