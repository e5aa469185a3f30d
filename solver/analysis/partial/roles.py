"""A choice across completions. A card that is not certain is known by the part that it plays: 'green ace'."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import TypeAlias

from solver.analysis.partial.completions import Completion, Completions
from solver.game.actions import Action, Under, is_card
from solver.game.cards import SUIT_NAMES, Card, Deck, strength, suit_of
from solver.game.partial.holdings import cards_in, parts_of
from solver.game.position import Position
from solver.game.seats import partner_of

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


def _uncertain(completions: Completions, completion: Completion) -> dict[str, list[Card]]:
    """The cards still held, high to low, under the words for them. One that the record goes on to show is certain."""
    view, position = completions.view, completion.position
    shown, held = {*view.later, view.discard}, position.held(view.turn)
    found = kinds(view, completion)
    if view.upcard != position.upcard:
        found["up-card"] = [position.upcard]
    if view.unseen_passes(view.turn)[1]:
        gift = position.passed[view.passers.index(partner_of(view.turn))]
        if gift not in position.hand(view.turn) and (gift != position.upcard or view.turn != view.dealer):
            found["card from partner"] = [gift]
    for suit, cards in completions.fillings.remainders.items():
        words = "trump" if suit == view.trump else SUIT_NAMES[suit][:-1]
        is_other = any(suit_of(card, view.trump) == suit for card in {*completions.fillings.named} - cards)
        found[f"{'other ' * is_other}{words} still held"] = sorted(cards, key=lambda card: -strength(card, view.trump))
    return {words: [card for card in cards if card in held - shown] for words, cards in found.items()}


def roles(completions: Completions, chosen: Sequence[Completion]) -> list[dict[Role, Action]]:
    """The legal actions of each completion."""
    view, found = completions.view, list[dict[Role, Action]]()
    uncertain = [_uncertain(completions, each) for each in chosen]
    most = Counter[str]()
    for own in uncertain:
        most |= Counter({words: len(cards) for words, cards in own.items()})
    named = view.hands[view.turn] | view.whole().buried
    for completion, own in zip(chosen, uncertain, strict=True):
        names = {
            # With fewer of a kind than others have, the top one is still the highest and the last the lowest.
            card: _ORDER[most[words]][-1 if 0 < place == len(cards) - 1 else place] + words
            for words, cards in own.items()
            for place, card in enumerate(cards)
        }
        actions = completion.position.legal_actions()
        actions = [action for action in actions if not isinstance(action, Under) or action.cards <= named]
        found.append({names.get(action, action) if is_card(action) else action: action for action in actions})
    return found


def stand_ins(components: Sequence[dict[Role, Action]], deck: Deck) -> dict[Role, Action]:
    """Every role, with a different action for each: if it can be, what it is in the first component that has it."""
    every = [*dict.fromkeys(role for component in components for role in component)]
    found: dict[Role, Action] = {role: role for role in every if not isinstance(role, str)}
    for role in sorted(
        (role for role in every if role not in found), key=lambda role: sum(role in c for c in components)
    ):
        actions = chain(
            (component[role] for component in components if role in component),
            *(component.values() for component in components),
            deck,
        )
        found[role] = next(action for action in actions if action not in found.values())
    return {role: found[role] for role in every}
