"""What happened in a hand. `names` run from North to West, and `sides` has North-South first."""

from collections.abc import Sequence

from solver.game.actions import Action, Bid, action_label
from solver.game.cards import SUIT_NAMES, card_label
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import TRICKS
from solver.game.seats import SEAT_NAMES, SIDE_NAMES, side_of
from solver.notation.record import Hand
from trainer.wording.numbers import counted


def choice_label(position: Position, action: Action) -> str:
    """An action in the words that the seat on turn would use: `Pick it up alone`."""
    if not isinstance(action, Bid):
        return "an unknown card" if action == UNKNOWN else action_label(action)
    if action in (Bid.ORDER, Bid.ORDER_ALONE):
        return ("Pick it up" if position.turn == position.dealer else "Order it up") + " alone" * action.is_alone
    return action_label(action).capitalize()


def moment(position: Position) -> str:
    """`round 1`, `discard` or `trick 3`."""
    if position.phase is Phase.BID:
        return f"round {position.round}"
    return "discard" if position.phase is Phase.DISCARD else f"trick {len(position.tricks)}"


def upcard_state(position: Position) -> str:
    """`Q♥ up` or `Q♥ turned down`."""
    return f"{card_label(position.upcard)} {'up' if position.round == 1 else 'turned down'}"


def call(position: Position, names: Sequence[str] = SEAT_NAMES) -> str:
    """Who made trump and how, with no full stop: `West ordered up K♠ alone`."""
    contract = position.contract
    assert contract is not None
    if contract.round == 2:
        deed = f"called {SUIT_NAMES[contract.trump]}"
    else:
        deed = f"{'picked' if contract.maker == position.dealer else 'ordered'} up {card_label(position.upcard)}"
    return f"{names[contract.maker]} {deed}{' alone' * contract.alone}"


def bid_made(position: Position, bid: Action, names: Sequence[str] = SEAT_NAMES) -> str:
    """What the seat on turn did in the bidding: `East passed.`"""
    if bid is Bid.PASS:
        return f"{names[position.turn]} passed."
    return f"{call(position.advance(bid), names)}."


def outcome(position: Position, sides: Sequence[str] = SIDE_NAMES) -> str:
    """How a hand that is over came out: `Euchred with 2 tricks: 2 points to East-West.`"""
    contract, taken = position.contract, position.maker_tricks
    if contract is None or taken is None:
        return "Everyone passed, and the hand was thrown in."
    net = position.points(contract.maker)
    how = "A march" if taken == TRICKS else f"{'Made' if net > 0 else 'Euchred'} with {counted(taken, 'trick')}"
    return f"{how}: {_award(side_of(contract.maker), net, sides)}."


def _award(side: int, net: int, sides: Sequence[str]) -> str:
    return f"{counted(abs(net), 'point')} to {sides[side ^ (net < 0)]}"


def result(hand: Hand, names: Sequence[str] = SEAT_NAMES) -> str:
    """The call and the outcome of a recorded hand, which may be broken, reneged on or cut short."""
    position = hand.sound
    if position is None:
        return "This hand could not be read, and is left out of the score."
    if position.contract is None:
        return outcome(position) if hand.is_finished else "The bidding was not finished."
    if hand.renege:
        award = _award(1 - side_of(hand.renege.seat), position.rules.renege, SIDE_NAMES)
        ending = f"{names[hand.renege.seat]} reneged: {award}."
    elif hand.conceded:
        award = _award(side_of(position.contract.maker), hand.conceded, SIDE_NAMES)
        ending = f"The play is not all recorded, but it gave {award}."
    else:
        ending = outcome(position) if hand.is_finished else "The hand was not played out."
    return f"{call(position, names)}. {ending}"


def situation(position: Position, names: Sequence[str] = SEAT_NAMES) -> str:
    """Where a hand stands and who is to act, or else how it came out."""
    up, turn = card_label(position.upcard), names[position.turn]
    if position.contract is None:
        if position.phase is Phase.OVER:
            return outcome(position)
        if position.round == 1:
            return f"Round one: {up} is up. {turn} to bid."
        is_stuck = Bid.PASS not in position.legal_actions()
        return f"Round two: {up} was turned down. {turn} {'must name trump' if is_stuck else 'to bid'}."
    if position.phase is Phase.OVER:
        now = outcome(position)
    elif position.phase is Phase.DISCARD:
        now = f"{turn} to discard."
    else:
        now = f"Trick {len(position.tricks)}: {turn} to {'play' if position.tricks[-1].cards else 'lead'}."
    return f"{call(position, names)}{f' ({up} down)' * (position.round == 2)}. {now}"


def score_line(score: Sequence[int]) -> str:
    """`North-South 8, East-West 11`."""
    return ", ".join(f"{side} {points}" for side, points in zip(SIDE_NAMES, score, strict=True))
