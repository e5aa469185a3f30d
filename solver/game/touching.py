"""Cards in one hand that play alike, because no card that could still be played ranks between them."""

from itertools import groupby

from solver.game.actions import Action
from solver.game.cards import suit_of
from solver.game.position import Phase, Position


def touching_groups(position: Position) -> list[list[Action]]:
    """The legal actions, grouped by what the seat on turn knows. Each bid, or card to pass, stands alone."""
    legal = position.legal_actions()
    if position.phase not in (Phase.DISCARD, Phase.PLAY):
        return [[action] for action in legal]
    trick, trump = position.tricks[-1], position.trump
    dead = {*position.plays, position.discard if position.turn == position.dealer else None}
    if position.turn == position.went_under:
        dead |= position.buried
    if not position.is_picked_up:
        dead.add(position.upcard)
    if trick.cards:
        dead.remove(trick.cards[trick.seats.index(trick.winner)])  # it still divides the takers from the rest
    live = [card for card in position.rules.deck.order(trump) if card not in dead]
    runs = groupby(live, lambda card: (card in legal, suit_of(card, trump)))
    return [[*run] for (is_legal, _), run in runs if is_legal]
