"""The play of a hand seen with all its cards face up."""

from collections.abc import Sequence
from dataclasses import replace

from solver.engine import Engine
from solver.game.actions import Action
from solver.game.cards import CARDS
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.seats import SEATS, side_of
from trainer.review.report import Hindsight, Move


def look_back(moves: Sequence[Move], names: Sequence[str], engine: Engine) -> Hindsight | None:
    """The last card that changed the result with best play, or None unless every card in play is known."""
    cards = [(index, move) for index, move in enumerate(moves) if move.position.phase is Phase.PLAY]
    if not cards:
        return None
    start = cards[0][1].position
    assert start.contract is not None
    if any(move.action == UNKNOWN for _, move in cards) or start.upcard not in CARDS:
        return None
    if not all(start.knows_hand(seat) for seat in SEATS if seat not in start.contract.absent):
        return None
    for index, move in reversed(cards):
        if len(move.position.legal_actions()) == 1:
            continue
        points = {card: _open_points(engine, move.position, card) for card in move.position.legal_actions()}
        better = max(points, key=points.__getitem__)
        if cost := points[better] - points[move.action]:
            is_maker = side_of(move.seat) == side_of(start.contract.maker)
            gain = _gain(is_maker, points[better], points[move.action])
            text = (
                f"The hand turned on {move.of(names)} in {move.moment}: with all the cards face up, "
                f"{Move(move.position, better).label} would have {gain}."
            )
            return Hindsight(text, index, better, cost)
    return Hindsight("With all the cards face up, no other card played would have changed the points.")


def with_grade(found: Hindsight | None, moves: Sequence[Move]) -> Hindsight | None:
    """Says so if the card that the hand turned on was a sound one."""
    if found is None or found.move is None:
        return found
    if (move := moves[found.move]).grade is None or move.is_error or move.is_unclear:
        return found
    text = f"{found.text} That was only bad luck: it was a sound card on what could be seen."
    return replace(found, text=text, bad_luck=True)


def _open_points(engine: Engine, position: Position, card: Action) -> int:
    """What `card` nets its side if everyone plays perfectly after it."""
    assert position.contract is not None
    points = position.maker_points(engine.maker_tricks(position.advance(card)))
    return points if side_of(position.turn) == side_of(position.contract.maker) else -points


def _gain(is_maker: bool, best: int, got: int) -> str:
    if not is_maker:
        return "euchred the makers" if best > 0 else "stopped the march"
    return "escaped the euchre" if got < 0 else "taken all five tricks"
