"""What a player was looking at when they had to decide."""

from collections.abc import Sequence

from solver.game.cards import CARDS, HAND_SIZE, JOKER, SUIT_NAMES, UNKNOWN, Card, Suit, card_label, sort_cards
from solver.game.partial.holdings import parts_of
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_NAMES
from trainer.wording.hands import bidding, passes, upcard_state


def likely_trump(position: Position) -> Suit | None:
    """The suit to sort a hand by: trump, or in round one the suit on offer."""
    return position.turned if position.trump is None and position.round == 1 else position.trump


def named_cards(position: Position) -> frozenset[Card]:
    """Those that the seat on turn is known to hold."""
    return position.held(position.turn).intersection(CARDS)


def unnamed_cards(position: Position) -> str:
    """To append to the certain cards of the seat on turn: `, green ace, x, ?`. Empty if they are the whole hand."""
    seat, held = position.turn, named_cards(position)
    played = sum(seat in trick.seats[: len(trick.cards)] for trick in position.tricks) if position.plays else 0
    has_six = position.phase is Phase.DISCARD or (position.phase is Phase.EXCHANGE and bool(position.passed))
    missing = HAND_SIZE + has_six - played - len(held)
    if missing < 0:
        gone = "the card passed" if position.unseen_passes(seat)[0] else "the discard"
        return f", less {'the cards not remembered' if position.has_forgotten(seat) else gone}"
    parts = parts_of(position, seat)
    # Once cards have gone, the parts as told may not be those that are left.
    if played or sum(part.size for part in parts) > missing:
        parts = ()
    words = [*(part.words for part in parts), *"?" * (missing - sum(part.size for part in parts))]
    if position.phase is Phase.DISCARD and position.upcard not in CARDS:
        words[-1] = "and the up-card"
    joint = ", " if parts else " "
    return joint * bool(held and words) + joint.join(words)


def scene(position: Position, names: Sequence[str] = SEAT_NAMES) -> list[str]:
    """A line for the hand, with the up-card or with trump and its maker; and one for each trick so far."""
    cards = " ".join(map(card_label, sort_cards(named_cards(position), likely_trump(position))))
    holding = f"Holding {cards}{unnamed_cards(position)}"
    if position.trump is None:
        return [f"{holding}, with {upcard_state(position)}."]
    story = bidding(position, names)
    if position.round == 1 and position.upcard != JOKER:
        story[position.went_under is not None] += f", so {SUIT_NAMES[position.trump]} are trump"
    deeds = "; ".join(story)
    if position.passed and position.turn in position.passers:
        deeds += f". {passes(position, names)}"
    return [f"{holding}. {deeds}.", *_tricks(position, names)]


def _tricks(position: Position, names: Sequence[str]) -> list[str]:
    lines, index = [], 0
    for number, trick in enumerate(position.tricks if position.plays else (), 1):
        cards = []
        for seat, card in zip(trick.seats, trick.cards, strict=False):
            cards.append(f"{names[seat]} {position.told.play(index).words if card == UNKNOWN else card_label(card)}")
            index += 1
        if cards:
            lines.append(
                f"Trick {number}: {', '.join(cards)}" + f"; {names[trick.winner]} won" * trick.is_complete + "."
            )
    return lines
