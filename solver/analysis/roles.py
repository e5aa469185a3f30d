"""A choice across completions. A card that is not certain is known by the part that it plays: 'green ace'."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

from solver.analysis.completions import Completion
from solver.game.actions import Action, is_card
from solver.game.cards import Card, strength
from solver.game.holdings import cards_in, parts_of
from solver.game.position import Position

Role: TypeAlias = Action | str

_ORDER = {
    1: [""],
    2: ["higher ", "lower "],
    3: ["highest ", "middle ", "lowest "],
    4: ["highest ", "second ", "third ", "lowest "],
    5: ["highest ", "second ", "third ", "fourth ", "lowest "],
}


def kinds(view: Position, completion: Completion) -> dict[str, list[Card]]:
    """The cards of the seat's hand that were not named, high to low, under the words that told of them."""
    seat, position = view.turn, completion.position
    found: dict[str, list[Card]] = {}
    for part, cards in zip(parts_of(view, seat), completion.parts, strict=True):
        found.setdefault("small card" if part.words == "x" else part.words, []).extend(cards_in(cards))
    found["unknown card"] = [*position.hand(seat).difference(view.hand(seat), *found.values())]
    trump = position.trump
    return {
        words: sorted(cards, key=lambda card: (-strength(card, trump), card)) for words, cards in found.items() if cards
    }


def _names(view: Position, completion: Completion) -> Iterator[tuple[Card, str]]:
    """A card that the record goes on to show is certain after all."""
    position, shown = completion.position, {*view.later, view.discard}
    if view.upcard != position.upcard and position.upcard not in shown:
        yield position.upcard, "up-card"
    for words, cards in kinds(view, completion).items():
        held = [card for card in cards if card not in shown and card not in position.plays]
        yield from ((card, order + words) for card, order in zip(held, _ORDER.get(len(held), []), strict=True))


def roles(view: Position, completion: Completion) -> dict[Role, Action]:
    """The legal actions of a completion."""
    actions = completion.position.legal_actions()
    names = dict(_names(view, completion)) if is_card(actions[0]) else {}
    return {names.get(action, action) if is_card(action) else action: action for action in actions}


def shared_roles(cases: list[tuple[dict[Role, Action], float]], is_graded: bool) -> tuple[list[Role], list[int]]:
    """The choices open in all of these weighted completions.

    Where that leaves nothing to choose, it is those open in the likeliest group of them, which is returned too.
    """
    shared = [role for role in cases[0][0] if all(role in each for each, _ in cases)]
    if len(shared) > 1 or (shared and is_graded):
        return shared, list(range(len(cases)))
    weights = defaultdict[frozenset[Role], float](float)
    for each, weight in cases:
        weights[frozenset(each)] += weight
    likeliest = max(weights, key=lambda group: (len(group) > 1, weights[group]))
    kept = [index for index, (each, _) in enumerate(cases) if likeliest <= each.keys()]
    return [role for role in cases[kept[0]][0] if role in likeliest], kept
