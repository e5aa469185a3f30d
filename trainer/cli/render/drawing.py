"""Cards, hands and the card table, drawn for a terminal."""

import re
from collections.abc import Iterable, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from solver.game.actions import Action, Bid, Under, action_label
from solver.game.cards import CARDS, HAND_SIZE, JOKER, NO_TRUMP, RANK_LABELS, SUIT_NAMES, Card, Suit, bowers, sort_cards
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.seats import EAST, NORTH, SEAT_NAMES, SOUTH, WEST, Seat, seat_number, side_of
from solver.notation.text import printable
from solver.notation.words.rules import rule_names
from solver.support.words import the_card
from trainer.wording import hands
from trainer.wording.prompts import likely_trump

_ORDINALS = ("1st", "2nd", "3rd")
_CARD = re.compile(rf"(?:{'|'.join(RANK_LABELS)})?(?:(?P<red>[♥♦])|[♣♠])")


def prose(text: str, style: str = "") -> Text:
    """Any text, even a stranger's, made safe and with its cards coloured."""
    styled = Text(printable(text), style)
    for card in _CARD.finditer(styled.plain):
        styled.stylize("bold red" if card["red"] else "bold", *card.span())
    return styled


def action_text(action: Action, trump: Suit | None = None) -> Text:
    """A bid, or a card. Given `trump`, the bowers are marked (R) and (L)."""
    text = prose(action_label(action))
    if action == JOKER:
        text.stylize("bold magenta")
    elif action in bowers(trump):
        text.append("(R)" if action == bowers(trump)[0] else "(L)", "yellow")
    return text


def choice_text(position: Position, action: Action) -> Text:
    """One that the seat on turn has."""
    return prose(hands.spoken(position, action)) if isinstance(action, Bid) else action_text(action, position.trump)


def hand_text(cards: Iterable[Card], trump: Suit | None) -> Text:
    """Sorted as a player holds them."""
    return Text(" ").join(action_text(card, trump) for card in sort_cards(cards, trump))


def situation(position: Position, seat: Seat | None = None) -> Text:
    """Where the hand stands for `seat` (by default the one on turn), in one line; and in another, any styles."""
    seat = position.turn if seat is None else seat
    place = "dealer" if seat == position.dealer else f"{_ORDINALS[seat_number(seat, position.dealer) - 1]} seat"
    parts = [f"{SEAT_NAMES[seat]}, {place}"]
    if position.contract is None:
        parts.append(f"round {position.round}, " * (not position.must_take_joker) + hands.upcard_state(position))
    parts += hands.bidding(position)
    if position.passed and seat in position.passers:
        parts.append(hands.passes(position))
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
        rows.append(prose(f"{SEAT_NAMES[end.dealer]} discarded {the_card(end.discard)}."))
    if len(start.passed) < len(end.passed):
        rows.append(prose(f"{hands.passes(end)}."))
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
    is_to_pass = seat in position.passers[len(position.passed) :]
    if contract and seat in contract.absent and not is_to_pass:
        return Group(title, Text("sits out", "dim"))
    held = position.held(seat).intersection(CARDS)
    count = HAND_SIZE - len(position.played[seat]) + (position.phase is Phase.DISCARD and is_on_turn)
    if len(position.passed) == 1 and seat in position.passers:
        count += 1 if is_to_pass else -1
    is_thrown = seat == position.dealer and position.discard == UNKNOWN and not position.knows_hand(seat)
    if is_thrown or position.unseen_passes(seat)[0]:
        held = frozenset()  # any of them may have gone
    unknown = Text("?" if is_on_turn and held else "▒", "dim")
    cards = Text(" ").join([*[hand_text(held, likely_trump(position))] * bool(held), *[unknown] * (count - len(held))])
    said = [(before, bid) for before, bid in position.history()[: len(position.bids)] if before.turn == seat]
    said = [each for each in said if not (position.rules.is_variant and each[0].contract and each[1] is Bid.PASS)]
    bids = ["went under" if isinstance(bid, Under) else hands.spoken(before, bid) for before, bid in said]
    return Group(title, cards, Text("" if position.plays else ", ".join(bids), "italic"))


def _middle(position: Position) -> RenderableType:
    if position.trump is None:
        return prose(hands.upcard_state(position))
    rows = [Text("no trump" if position.trump == NO_TRUMP else f"{SUIT_NAMES[position.trump]} are trump", "dim")]
    if position.plays:
        rows.append(Text("tricks: N-S {}, E-W {}".format(*position.tricks_won), "dim"))
    return Group(*rows, trick_text(position))
