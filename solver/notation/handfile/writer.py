"""Writing hand files. `handfile.parse(write(position)) == position`."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from solver.game.actions import Bid
from solver.game.cards import CARDS, HAND_SIZE, SUIT_NAMES, SUITS, Card, Suit, card_code, sort_cards
from solver.game.errors import InputError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import STANDARD
from solver.game.seats import SEAT_LETTERS, SEAT_NAMES, SEATS, Seat, left_of, side_of
from solver.game.styles import ALL_EXPERT
from solver.game.told import Blank, Supposition
from solver.notation.handfile.after_call import has_many_answers
from solver.notation.record import Game, Hand
from solver.notation.text import printable
from solver.notation.words import kinds
from solver.notation.words.described import parse_blanks, parse_hand
from solver.notation.words.results import write_result
from solver.notation.words.rules import write_rules
from solver.notation.words.seats import Seating
from solver.notation.words.suppositions import parse_suppositions, spell_out
from solver.notation.words.table import write_table
from solver.notation.words.upcards import parse_upcard


def write(position: Position) -> str:
    """One hand, with all that the position knows. Write `position.view(seat)` to keep the other hands out."""
    return _text(_keys(position))


def _text(lines: dict[str, str]) -> str:
    return "".join(f"{key}: {value}\n" for key, value in lines.items())


def _keys(position: Position) -> dict[str, str]:
    seat, told = position.seat, position.told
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
    known = [other for other in SEATS if position.hands[other] or told.hands[other] or _is_kept(position, other)]
    if seat is not None and known in ([], [seat]):
        lines["hand"] = _told_hand(position, seat)
    else:
        lines |= {SEAT_NAMES[other].lower(): _told_hand(position, other) for other in known}
    lines["upcard"] = _upcard(position)
    if position.bids or not known or seat not in (None, left_of(position.dealer)):
        lines["bids"] = _bids(position)
    if position.must_take_joker and not position.bids:
        lines |= {"trump": SUIT_NAMES[position.turned], "bids": "none"}
    lines |= _swap(position)
    if position.discard not in (None, UNKNOWN):
        lines["discard"] = card_code(position.discard)
    elif position.discard == UNKNOWN and told.discard:
        lines["discard"] = _blank(told.discard, position)
    elif not position.plays and position.is_picked_up:
        # Left out, the discard is taken as made unless the dealer is the one asking.
        is_pending, is_asking = position.phase is Phase.DISCARD, seat in (None, position.dealer)
        if is_pending != is_asking:
            lines["discard"] = "not yet" if is_pending else "?"
    lines |= _passed(position)
    if position.plays:
        lines["play"] = _play(position)
    if UNKNOWN in position.plays and (done := [trick for trick in position.tricks if trick.is_complete]):
        lines["won"] = ", ".join(SEAT_LETTERS[trick.winner] for trick in done)
    if told.tricks is not None and position.contract:
        lines["tricks"] = str(told.tricks)
    if told.dead:
        lines["dead"] = " ".join(map(card_code, sort_cards(told.dead, None)))
    if told.suppose:
        lines["suppose"] = ", ".join(_supposition(one, position) for one in told.suppose)
    return lines


def _bids(position: Position) -> str:
    bids = list(position.bids)
    if position.must_take_joker and bids:
        bids[0] = Bid.from_call(position.turned, bids[0].is_alone)
    is_open = position.is_answering and has_many_answers(position)
    return ", ".join([*(bid.value for bid in bids), *"?" * is_open]) or "none"


def _passed(position: Position) -> dict[str, str]:
    """Left out, the cards are taken as passed once the play has begun, or if the seat could not see them."""
    is_hidden = position.seat is not None and position.seat not in position.passers
    if position.passed == (UNKNOWN, UNKNOWN) and (position.plays or is_hidden):
        return {}
    if position.passed:
        return {"passed": " ".join(map(card_code, position.passed))}
    return {"passed": "not yet"} if position.phase is Phase.EXCHANGE and is_hidden else {}


def _trump(position: Position) -> Suit:
    """The suit by which a reader will take kinds of card."""
    return position.turned if position.trump is None else position.trump


def _is_kept(position: Position, seat: Seat) -> bool:
    return position.told.is_kept and seat == position.dealer and position.discard is not None


def _told_hand(position: Position, seat: Seat) -> str:
    """Kinds of card are told by one suit, which need not be the one that was called in the end."""
    parts, is_kept = position.told.hands[seat], _is_kept(position, seat)
    cards = [*map(card_code, sort_cards(position.hands[seat], None))]
    cards += [card_code(position.upcard) if position.upcard in CARDS else "upcard"] * is_kept
    unknown = ["?"] * (HAND_SIZE - len(cards) - sum(part.size for part in parts))
    if not parts:
        return " ".join(cards + unknown)
    words = ", ".join(part.words for part in parts)
    text = ", ".join(filter(None, [" ".join(cards), words, " ".join(unknown)]))
    for trump in dict.fromkeys([_trump(position), *SUITS]):
        with suppress(InputError):
            if tuple(parse_hand(words, trump, position.turned, deck=position.rules.deck).parts) == parts:
                return text if trump == _trump(position) else f"{text}, with {SUIT_NAMES[trump]} as trump"
    spelt = (kinds.either(kinds.cards_of(part)).words for part in parts for _ in range(part.size))
    return ", ".join([*cards, *spelt, *unknown])


def _upcard(position: Position) -> str:
    if position.upcard in CARDS:
        return card_code(position.upcard)
    if not (blank := position.told.upcard):
        return f"a {SUIT_NAMES[position.turned][:-1]}"
    with suppress(InputError):
        if parse_upcard(blank.words, deck=position.rules.deck) == (position.upcard, blank):
            return blank.words
    return kinds.either(blank.cards).words


def _blank(blank: Blank, position: Position) -> str:
    """Its own words, unless more has been learnt of it than they say."""
    with suppress(InputError):
        if parse_blanks(blank.words, _trump(position), position.rules.deck) == [blank]:
            return f"({blank.words})" if " " in blank.words else blank.words
    return f"({kinds.either(blank.cards).words})"


def _play(position: Position, rest: Sequence[Blank] = ()) -> str:
    cards = [
        _blank(position.told.play(index), position) if card == UNKNOWN else card_code(card)
        for index, card in enumerate(position.plays)
    ]
    cards += [_blank(blank, position) for blank in rest]
    size = len(position.tricks[0].seats)
    return ", ".join(" ".join(cards[at : at + size]) for at in range(0, len(cards), size))


def _supposition(one: Supposition, position: Position) -> str:
    with suppress(InputError):
        seating, deck = Seating(position.dealer), position.rules.deck
        if parse_suppositions(one.words, seating, _trump(position), position.played, deck) == (one,):
            return one.words
    return spell_out(one)


def hand_keys(hand: Hand, position: Position) -> dict[str, str]:
    """With what the record has beyond its position: the play after an open trick, and the result."""
    lines = _keys(position)
    if hand.rest:
        lines["play"] = _play(position, hand.rest)
    if hand.gap and hand.gap.won:
        won = [*([trick.winner] for trick in position.tricks if trick.is_complete), *map(sorted, hand.gap.won)]
        names = ("".join(SEAT_LETTERS[seat] for seat in seats) if len(seats) < len(SEATS) else "?" for seats in won)
        lines["won"] = ", ".join(names)
    if hand.conceded and not hand.renege:
        lines.setdefault("tricks", write_result(position, hand.conceded))
    return lines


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
                blocks.append(head + _text(hand_keys(hand, position)))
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
