"""What is said once a hand of a game is over, and of playing it again."""

from solver.game.actions import Action
from solver.game.cards import Card, card_label, sort_cards
from solver.game.position import Position
from solver.game.seats import SEATS, Seat
from trainer.wording.hands import choice_label, moment
from trainer.wording.numbers import counted

UNRATED = "A replay is unrated, and changes nothing in the game."


def cards_played_with(hand: Position, seat: Seat) -> list[Card]:
    """The seat's five cards once the bidding and the discard were over."""
    return sort_cards(hand.held(seat) | hand.played[seat], hand.trump)


def kitty(hand: Position) -> str:
    """The cards that nobody held: `Kitty: A♠ 9♠ K♦, and the discard 10♣.`"""
    face_down = set(hand.rules.deck).difference(*map(hand.hand, SEATS), [hand.upcard])
    fourth = f"the up-card {card_label(hand.upcard)}"
    if hand.discard is not None:
        fourth = f"the discard {card_label(hand.discard)}"
    return f"Kitty: {' '.join(map(card_label, sort_cards(face_down, hand.trump)))}, and {fourth}."


def decision(position: Position, action: Action) -> str:
    """`Trick 2: A♠`."""
    return f"{moment(position).capitalize()}: {choice_label(position, action)}"


def compared(now: int, then: int) -> str:
    """The player's side's net points in a replay, and in the game."""
    if now == then:
        return f"The same as in the game: {_net(now)}."
    return f"This time {_net(now)}. In the game {_net(then)}."


def _net(points: int) -> str:
    return f"{'you' if points > 0 else 'they'} scored {counted(abs(points), 'point')}" if points else "nobody scored"
