"""Writing hand files. `handfile.parse(write(position)) == position`."""

import re
from collections.abc import Iterable

from solver.game.cards import HAND_SIZE, Card, card_code, sort_cards
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import STANDARD
from solver.game.seats import SEAT_LETTERS, SEAT_NAMES, SEATS, left_of, side_of
from solver.game.styles import ALL_EXPERT
from solver.notation.record import Game
from solver.notation.rules import write_rules
from solver.notation.table import write_table
from solver.notation.text import printable


def write(position: Position) -> str:
    """One hand, with all that the position knows. Write `position.view(seat)` to keep the other hands out."""
    seat = position.seat
    lines = {"dealer": SEAT_LETTERS[position.dealer]}
    if seat is not None:
        lines["seat"] = SEAT_LETTERS[seat]
    if position.rules != STANDARD:
        lines["rules"] = write_rules(position.rules)
    if position.styles != ALL_EXPERT:
        lines["table"] = write_table(position.styles)
    if position.score is not None:
        side = side_of(seat or 0)
        lines["score"] = f"{position.score[side]}-{position.score[1 - side]}"
    known = [other for other in SEATS if position.hands[other]]
    if seat is not None and known in ([], [seat]):
        lines["hand"] = _hand(position.hands[seat])
    else:
        lines |= {SEAT_NAMES[other].lower(): _hand(position.hands[other]) for other in known}
    lines["upcard"] = card_code(position.upcard)
    if position.bids or not known or seat not in (None, left_of(position.dealer)):
        lines["bids"] = ", ".join(bid.value for bid in position.bids) or "none"
    lines |= _swap(position)
    if position.discard not in (None, UNKNOWN):
        lines["discard"] = card_code(position.discard)
    elif not position.plays and position.is_picked_up:
        # Left out, the discard is taken as made unless the dealer is the one asking.
        is_pending, is_asking = position.phase is Phase.DISCARD, seat in (None, position.dealer)
        if is_pending != is_asking:
            lines["discard"] = "not yet" if is_pending else "?"
    if position.plays:
        lines["play"] = ", ".join(" ".join(map(card_code, trick.cards)) for trick in position.tricks if trick.cards)
    return "".join(f"{key}: {value}\n" for key, value in lines.items())


def _swap(position: Position) -> dict[str, str]:
    if (seat := position.went_under) is None or not (position.hands[seat] or position.swapped):
        return {}
    dealt = position.hands[seat]
    if len(dealt) == len(position.swapped) == HAND_SIZE and position.buried:
        return {"taken": " ".join(map(card_code, sort_cards(position.swapped - dealt, None)))}
    return {"swapped": _hand(position.swapped)}


def write_game(game: Game) -> str:
    """Every readable hand of a game, with the players' names, and any notes as comments."""
    return write_games([game])


def write_games(games: Iterable[Game]) -> str:
    blocks, rules, styles, players = [], STANDARD, ALL_EXPERT, tuple(SEAT_NAMES)
    for game in games:
        head = _comments([*(alert.text for alert in game.alerts), *game.notes])
        head += f"title: {_quoted(game.title)}\n" if game.title else ""
        if game.players != players:
            head += f"players: {', '.join(map(_quoted, game.players))}\n"
        for hand in game.hands:
            if position := hand.position:
                head += _comments([*hand.notes, *(remark.text for remark in hand.remarks)])
                head += "rules: standard\n" if position.rules == STANDARD != rules else ""
                head += "table: everyone expert\n" if position.styles == ALL_EXPERT != styles else ""
                blocks.append(head + write(position))
                head, rules, styles, players = "", position.rules, position.styles, game.players
    return "---\n".join(blocks)


def _hand(cards: frozenset[Card]) -> str:
    return " ".join([*map(card_code, sort_cards(cards, None)), *"?" * (HAND_SIZE - len(cards))])


def _comments(notes: Iterable[str]) -> str:
    return "".join(f"# {printable(note)}\n" for note in notes)


def _quoted(text: str) -> str:
    """In quotes if any of it could be taken for a comment, a separator or decoration."""
    text = printable(text)
    return '"' + text.replace('"', '""') + '"' if re.search(r'[#,"*`|\\_;&“”\u200b\u2060\ufeff]', text) else text
