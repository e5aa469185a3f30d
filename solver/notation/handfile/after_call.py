"""What a hand file tells between the call and the opening lead: the answers, `discard` and `passed`."""

from solver.game.actions import Bid
from solver.game.bidding import legal_bids
from solver.game.cards import UNKNOWN, Card, card_label
from solver.game.errors import IllegalError, UnreadableError
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_NAMES
from solver.game.told import ANY_CARD
from solver.notation.handfile.blocks import Block
from solver.notation.handfile.hand_bids import is_answer_open
from solver.notation.handfile.hand_cards import with_discard
from solver.notation.replay import answer_call, pass_cards
from solver.notation.words.cards import parse_cards
from solver.notation.words.described import parse_blank


def has_many_answers(position: Position) -> bool:
    """Whether every call is answered. The answers are then nearly all passes, which nobody writes down."""
    return position.rules.partner_alone or position.rules.defend_alone_any


def read_after_call(block: Block, position: Position) -> tuple[Position, list[str]]:
    """Up to the opening lead, or to where the file stops, with notes on what was assumed."""
    if any(map(block.given, ("play", "won", "discard", "passed"))) or position.told.is_kept:
        return _read_cards(block, answer_call(position))
    if not (position.is_answering and has_many_answers(position)) or is_answer_open(block):
        return _read_cards(block, position)
    own = position
    while own.is_answering and own.turn != own.seat:
        own = own.advance(Bid.PASS)
    answered, notes = _read_cards(block, answer_call(position))
    if not own.is_answering:
        return answered, notes
    if answered.turn != own.seat:  # so the answer is all that the seat can be asking about
        return own, []
    deed = "taking over" if Bid.TAKE_OVER in legal_bids(own) else "defending alone"
    bids = ", ".join([*["pass"] * (len(own.bids) - len(position.bids)), "?"])
    return answered, [
        f"You are taken to play with your partner. To ask about {deed}, add '{bids}' to the bids.",
        *notes,
    ]


def _read_cards(block: Block, position: Position) -> tuple[Position, list[str]]:
    is_playing = bool(block.given("play") or block.given("won"))
    position = _read_discard(block, position, is_playing or bool(block.given("passed")) or position.told.is_kept)
    if entry := block.given("passed"):
        with entry.blamed() as text:
            position = _pass(position, parse_cards(text, unknown=True))
    is_hidden = position.seat is not None and position.seat not in position.passers
    if is_playing or (is_hidden and not block.get("passed")):
        return pass_cards(position, {}, is_played=True), []
    if position.phase is Phase.EXCHANGE and position.seat == position.passers[1] and not block.get("passed"):
        return position, ["Your partner passes a card first. Give it as in 'passed: AH', to be told what to give up."]
    return position, []


def _read_discard(block: Block, position: Position, has_begun: bool) -> Position:
    entry = block.get("discard")
    if entry and block.given("discard"):
        with entry.blamed() as text:
            blank = parse_blank(text, position.turned, position.rules.deck)
            if position.phase is Phase.DISCARD:
                return with_discard(position, blank)
            if blank != ANY_CARD:
                why = "sits out" if position.contract and position.round == 1 else "has not picked up"
                fix = "Check the bids, or remove the discard."
                fix += " A card that the loner gives up goes in 'passed'." * bool(position.passers)
                raise IllegalError(f"There is a discard, but the dealer {why}.", fix)
    is_unseen = has_begun or (not entry and position.seat not in (None, position.dealer))
    return position.apply(UNKNOWN) if position.phase is Phase.DISCARD and is_unseen else position


def _pass(position: Position, cards: list[Card]) -> Position:
    if not position.rules.has_exchange:
        raise IllegalError(
            "Passing a card is a house rule, and is not switched on.",
            "Add the rule 'partners-best', or 'call-for-best' if the loner passes first.",
        )
    if not position.passers:
        raise IllegalError("Cards are passed, but the maker has not gone alone.", "Check the bids, or remove 'passed'.")
    first, second = (SEAT_NAMES[seat] for seat in position.passers)
    how = f"Give the card from {first} and then that from {second}, with ? for one that was not seen."
    if len(cards) > len(position.passers):
        raise UnreadableError(f"One card goes each way, but 'passed' has {len(cards)}.", how)
    for card in cards:
        try:
            position = position.apply(card)
        except IllegalError as error:
            if card in position.rules.deck:
                error.cause, error.fix = f"{SEAT_NAMES[position.turn]} does not hold {card_label(card)} to pass.", how
            raise
    return position
