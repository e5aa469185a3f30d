"""Something to do with every hand of a class, such as to call next or to lead trump."""

from typing import NamedTuple

from solver.game.actions import Action, is_card
from solver.game.cards import rank_of, strength, suit_of
from solver.game.position import Position


class RuleOfThumb(NamedTuple):
    words: str  # as an order: "lead your highest trump"
    actions: frozenset[Action]
    end: str = ""  # "highest" or "lowest", of the cards that fit
    length: int = 0  # that a card's suit must have in the hand

    def choices(self, position: Position) -> list[Action]:
        """The legal actions that follow it, for a hand told in full. There may be none, or several."""
        found = [action for action in position.legal_actions() if action in self.actions]
        if (trump := position.trump) is None or not (self.end or self.length):
            return found
        suits = [suit_of(card, trump) for card in position.held(position.turn)]
        heights = {
            card: (1, strength(card, trump)) if suit_of(card, trump) == trump else (0, rank_of(card))
            for card in found
            if is_card(card) and self.length in (0, suits.count(suit_of(card, trump)))
        }
        end = (max if self.end == "highest" else min)(heights.values(), default=None)
        return [card for card, height in heights.items() if not self.end or height == end]
