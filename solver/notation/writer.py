"""Writing hand files. `handfile.parse(write(position)) == position`."""

import re
from collections.abc import Iterable

from solver.game.cards import HAND_SIZE, Card, card_code, sort_cards
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import STANDARD
from solver.game.seats import SEAT_LETTERS, SEAT_NAMES, SEATS, left_of, side_of
from solver.notation.record import Game
from solver.notation.rules import write_rules
from solver.notation.text import printable


def write(position: Position) -> str:
    """One hand, with all that the position knows. Write `position.view(seat)` to keep the other hands out."""
    seat = position.seat
    lines = {"dealer": SEAT_LETTERS[position.dealer]}
    if seat is not None:
        lines["seat"] = SEAT_LETTERS[seat]
    if position.rules != STANDARD:
        lines["rules"] = write_rules(position.rules)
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


def write_game(game: Game) -> str:
    """Every readable hand of a game, with the players' names, and any notes as comments."""
    return write_games([game])


def write_games(games: Iterable[Game]) -> str:
    blocks, rules, players = [], STANDARD, tuple(SEAT_NAMES)
    for game in games:
        head = f"title: {_quoted(game.title, '#')}\n" if game.title else ""
        if game.players != players:
            head += f"players: {', '.join(_quoted(name, '#,') for name in game.players)}\n"
        for hand in game.hands:
            if hand.position is not None:
                notes = [*hand.notes, *(remark.text for remark in hand.remarks)]
                reset = "rules: standard\n" if hand.position.rules == STANDARD != rules else ""
                blocks.append(head + "".join(f"# {printable(note)}\n" for note in notes) + reset + write(hand.position))
                head, rules, players = "", hand.position.rules, game.players
    return "---\n".join(blocks)


def _hand(cards: frozenset[Card]) -> str:
    return " ".join([*map(card_code, sort_cards(cards, None)), *"?" * (HAND_SIZE - len(cards))])


def _quoted(text: str, special: str) -> str:
    text = printable(text)
    return '"' + text.replace('"', '""') + '"' if re.search(f'[{special}"*]', text) else text
