"""Cards, hands and the card table, drawn for a terminal."""

import re
from collections.abc import Iterable, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from solver.game.actions import Action, Bid, Under, action_label
from solver.game.cards import CARDS, HAND_SIZE, SUIT_NAMES, Card, Suit, card_label, left_bower, right_bower, sort_cards
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.seats import EAST, NORTH, SEAT_NAMES, SOUTH, WEST, Seat, seat_number, side_of
from solver.notation.text import printable
from solver.notation.words.rules import rule_names
from trainer.wording import hands
from trainer.wording.prompts import likely_trump

_ORDINALS = ("1st", "2nd", "3rd")
_CARD = re.compile(r"(?:10|[9JQKA])?(?:(?P<red>[♥♦])|[♣♠])")


def prose(text: str, style: str = "") -> Text:
    """Any text, even a stranger's, made safe and with its cards coloured."""
    styled = Text(printable(text), style)
    for card in _CARD.finditer(styled.plain):
        styled.stylize("bold red" if card["red"] else "bold", *card.span())
    return styled


def action_text(action: Action, trump: Suit | None = None) -> Text:
    """A bid, or a card. Given `trump`, the bowers are marked (R) and (L)."""
    text = prose(action_label(action))
    if trump is not None and action in (right_bower(trump), left_bower(trump)):
        text.append("(R)" if action == right_bower(trump) else "(L)", "yellow")
    return text


def hand_text(cards: Iterable[Card], trump: Suit | None) -> Text:
    """Sorted as a player holds them."""
    return Text(" ").join(action_text(card, trump) for card in sort_cards(cards, trump))


def situation(position: Position, seat: Seat | None = None) -> Text:
    """Where the hand stands for `seat` (by default the one on turn), in one line; and in another, any styles."""
    seat = position.turn if seat is None else seat
    place = "dealer" if seat == position.dealer else f"{_ORDINALS[seat_number(seat, position.dealer) - 1]} seat"
    parts = [f"{SEAT_NAMES[seat]}, {place}"]
    if position.contract is None:
        parts.append(f"round {position.round}, {hands.upcard_state(position)}")
    parts += hands.bidding(position)
    if position.phase is Phase.PLAY:
        won = position.tricks_won
        parts.append(f"trick {len(position.tricks)} (won {won[side_of(seat)]}, lost {won[1 - side_of(seat)]})")
    if position.score is not None:
        ours, theirs = position.score[side_of(seat)], position.score[1 - side_of(seat)]
        parts.append(f"{'up' if ours > theirs else 'down' if ours < theirs else 'tied'} {ours}-{theirs}")
    line = " · ".join(filter(None, [*parts, rule_names(position.rules)]))
    return Text("\n").join(prose(row) for row in (line, hands.styles_line(position.styles, viewer=seat)) if row)


def trick_text(position: Position, number: int = -1) -> Text:
    """One trick with who played each card, such as `W A♠  N 10♠`."""
    trick = position.tricks[number]
    return Text("  ").join(
        Text.assemble((f"{SEAT_NAMES[seat][0]} ", "dim"), action_text(card, position.trump))
        for seat, card in zip(trick.seats, trick.cards, strict=False)
    )


def draw_tricks(position: Position, start: int = 0, parting: int | None = None) -> Table:
    """The tricks from number `start` (from 0), a row each, with who took it. `parting` (from 1) is marked."""
    table = Table.grid(padding=(0, 2))
    for number, trick in list(enumerate(position.tricks))[start:]:
        if trick.cards:
            taken = f"{SEAT_NAMES[trick.winner]} wins" if trick.is_complete else ""
            mark, style = (" <- the lines part", "bold") if number + 1 == parting else ("", "dim")
            table.add_row(Text(f"Trick {number + 1}", style), trick_text(position, number), Text(taken + mark, style))
    return table


def line_of_play(start: Position, end: Position, parting: int | None = None) -> RenderableType:
    """How a hand went on from `start`, and what it scored."""
    bids = end.history()[len(start.bids) : len(end.bids)]
    rows: list[RenderableType] = [prose(hands.bid_made(before, bid)) for before, bid in bids if bid is not Bid.PASS]
    if start.discard is None and end.discard not in (None, UNKNOWN):
        rows.append(prose(f"{SEAT_NAMES[end.dealer]} discarded {card_label(end.discard)}."))
    rows.append(draw_tricks(end, max(len(start.tricks) - 1, 0), parting))
    if end.phase is Phase.OVER:
        rows.append(Text(hands.outcome(end)))
    return Group(*rows)


def draw_seats(position: Position, names: Sequence[str] = SEAT_NAMES) -> RenderableType:
    """The four seats, with every card that `position` knows: pass `position.view(seat)` to hide the others."""
    north, east, south, west = (_seat(position, seat, names[seat]) for seat in (NORTH, EAST, SOUTH, WEST))
    table = Table.grid(padding=(0, 1))
    for _ in range(3):
        table.add_column(justify="center", width=25)
    table.add_row("", north, "")
    table.add_row(west, _middle(position), east)
    table.add_row("", south, "")
    return table


def _seat(position: Position, seat: Seat, name: str) -> RenderableType:
    contract = position.contract
    roles = ["dealer"] * (seat == position.dealer)
    if contract and seat == contract.maker:
        roles.append("alone" if contract.alone else "maker")
    elif contract and seat == contract.lone_defender:
        roles.append("defends alone")
    is_on_turn = position.phase is not Phase.OVER and seat == position.turn
    title = Text.assemble("▶ " * is_on_turn, (printable(name), "bold"), (f" ({', '.join(roles)})" * bool(roles), "dim"))
    if contract and seat in contract.absent:
        return Group(title, Text("sits out", "dim"))
    held = position.held(seat).intersection(CARDS)
    count = HAND_SIZE - len(position.played[seat]) + (position.phase is Phase.DISCARD and is_on_turn)
    if seat == position.dealer and position.discard == UNKNOWN and not position.knows_hand(seat):
        held = frozenset()  # any of them may have been the discard
    unknown = Text("?" if is_on_turn and held else "▒", "dim")
    cards = Text(" ").join([*[hand_text(held, likely_trump(position))] * bool(held), *[unknown] * (count - len(held))])
    said = [bid for before, bid in position.history()[: len(position.bids)] if before.turn == seat]
    bids = ["went under" if isinstance(bid, Under) else action_label(bid) for bid in said]
    return Group(title, cards, Text("" if position.plays else ", ".join(bids), "italic"))


def _middle(position: Position) -> RenderableType:
    if position.trump is None:
        return prose(hands.upcard_state(position))
    rows = [Text(f"{SUIT_NAMES[position.trump]} are trump", "dim")]
    if position.plays:
        rows.append(Text("tricks: N-S {}, E-W {}".format(*position.tricks_won), "dim"))
    return Group(*rows, trick_text(position))
