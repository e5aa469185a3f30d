"""The nearest change of score or card that turns a verdict round."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from solver.analysis.analyze import Options, simulate
from solver.analysis.preferences import preference_with, preferences
from solver.analysis.simulation import Effort
from solver.analysis.stopping import CLEAR, until_known
from solver.analysis.tally import VALUE
from solver.analysis.view import View
from solver.explain.comparison import deed
from solver.explain.figures import sentence
from solver.explain.scene import Holding, Scene
from solver.game.actions import Action, is_card
from solver.game.cards import JACK, Card, card_label, make_card, strength, suit_of
from solver.game.errors import InputError
from solver.game.position import Position
from solver.results import Choice

PROMISING = 0.7  # the policy's liking for the other choice, at which a change is worth valuing
MOST_VALUED = 2
EFFORT = Effort(256, 1024, until_known(0.05))


def exception(view: View, scene: Scene, best: Choice, other: Choice, seed: int, threads: int) -> str:
    """A sentence, or none if no small change makes `other` the best choice and clearly better than `best`."""
    for change, changed in islice(_promising(view, scene, best.action, other.action), MOST_VALUED):
        try:
            simulation = simulate(changed, EFFORT, Options(seed=seed, threads=threads))
        except InputError:  # no deal fits the changed hand
            continue
        was, now = (next(i for i, group in enumerate(simulation.groups) if c.action in group) for c in (best, other))
        if (
            simulation.ranking()[0] == now
            and simulation.losses()[0][was] > CLEAR * simulation.tally.errors(VALUE, now)[was]
        ):
            return sentence(f"{change}, {deed(scene, other)}")
    return ""


def _promising(view: View, scene: Scene, best: Action, other: Action) -> Iterator[tuple[str, View]]:
    for change, position in _changes(view, scene, best, other):
        if {best, other} <= set(position.legal_actions()):
            changed = View(position, view.model)
            if preferences(changed)[other] >= PROMISING:
                yield change, changed


def _changes(view: View, scene: Scene, best: Action, other: Action) -> Iterator[tuple[str, Position]]:
    """The smallest first."""
    position, seat = scene.position, scene.seat
    if scene.score not in (None, (0, 0)):
        yield "at 0-0", replace(position, score=(0, 0))
    if position.went_under == seat:
        return
    called = [suit for action in (best, other) if (suit := scene.suit_called(action)) is not None]
    hand = scene.holding(called[0] if called else scene.trump).holding(position.held(seat) & position.hands[seat])
    seen = {*position.hands[seat], *position.plays, *position.passed, position.upcard, *position.told.dead}
    seen.update(*(supposed.cards for supposed in position.told.suppose if supposed.least))
    swaps = [
        (old, new)
        for old in hand.cards
        if old not in (best, other, position.discard, *position.passed)
        for new in _neighbours(old, hand, seen, is_bid=not is_card(best))
        if suit_of(new, hand.trump) not in position.voids[seat]
    ]
    liked = (
        swap for swap, chance in zip(swaps, preference_with(view, other, swaps), strict=True) if chance >= PROMISING
    )
    for _, old, new in sorted((_distance(*swap, hand), *swap) for swap in liked):
        hands = tuple(cards - {old} | {new} if index == seat else cards for index, cards in enumerate(position.hands))
        yield f"with {card_label(new)} in place of {card_label(old)}", replace(position, hands=hands)
    if scene.round == 1 and not position.must_take_joker:
        for card in (make_card(position.turned, rank) for rank in (position.rules.deck.ranks[0], JACK)):
            if card not in seen:
                yield f"with {card_label(card)} up", replace(position, upcard=card)


def _neighbours(card: Card, hand: Holding, seen: set[Card], is_bid: bool) -> set[Card]:
    """The top and bottom free cards of its suit; and a trump for the worst side card, or the other way about."""

    def free(suit: int) -> list[Card]:
        return [other for other in hand.deck.suit_cards(suit, hand.trump) if other not in seen]

    own = free(suit_of(card, hand.trump))
    found = {*own[:1], *own[-1:]}
    if hand.side and card == min(hand.side, key=lambda side: (strength(side, hand.trump), -hand.length(side))):
        found.update(free(hand.trump)[-1:], free(hand.trump)[:is_bid])
    if [card] == hand.trumps[-1:]:
        found.update(next((free(suit)[-1:] for suit in sorted(hand.side_suits) if free(suit)), []))
    return found


def _distance(old: Card, new: Card, hand: Holding) -> float:
    changed = hand.holding([new, *(card for card in hand.cards if card != old)])
    return abs(changed.tricks - hand.tricks) + abs(strength(new, hand.trump) - strength(old, hand.trump)) / 50
