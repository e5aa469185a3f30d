"""The hand file: one `key: value` a line, and `---` between the hands of a game. `writer` writes it."""

import csv
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from solver.game.actions import Action, Bid
from solver.game.cards import Card
from solver.game.errors import IllegalError, InputError, UnreadableError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SEAT_NAMES, SEATS, SOUTH, Seat, left_of, seat_number, side_of
from solver.notation.actions import parse_bids
from solver.notation.cards import parse_card, parse_cards
from solver.notation.keys import KEYS, Block, Entry, not_a_hand, split_blocks
from solver.notation.record import Game, Hand, add_hand, replay, split_games
from solver.notation.rules import parse_rules
from solver.notation.scores import check_score, parse_score
from solver.notation.seats import parse_compass, parse_round, parse_seat
from solver.notation.text import clean_name, decode, printable

_NOTHING_YET = ("none", "not yet", "-")
_COMPASS_KEYS = [name.lower() for name in SEAT_NAMES]


@dataclass
class _Table:
    """What carries over from one hand to the next."""

    score: tuple[int, int] | None
    added_rules: str  # from the flag, on top of those of every hand
    dealer: Seat | None = None
    seat: Seat | None = None
    rules: Rules = STANDARD
    players: tuple[str, ...] = SEAT_NAMES


def parse(text: str | bytes) -> Position:
    """The position in a hand file; in a game, that of the last hand. Raises InputError at the first fault."""
    return [hand.checked() for game in read_games(decode(text)) for hand in game.hands][-1]


def read_games(text: str, flags: Mapping[str, str] | None = None) -> list[Game]:
    """Every hand, broken ones included. `flags` are keys that replace those of the first hand, or add rules."""
    blocks = split_blocks(text)
    first = blocks[0]
    flags = dict(flags or {})
    with Entry("rules", [(flags.pop("rules", ""), None)]).blamed() as added_rules:
        parse_rules(added_rules)
    if first.entries and "hand" not in (*first.entries, *flags):
        flags.pop("seat", None)  # it only picks a player, and must not turn the file's score round
    first.entries |= {KEYS[flag]: Entry(flag, [(value, None)]) for flag, value in flags.items()}
    if not first.entries and not first.error:
        raise not_a_hand().at(line=1)
    table = _Table((0, 0) if len(blocks) > 1 else None, added_rules)
    hands, players = [], []
    for block in blocks:
        try:
            hand = _read_hand(block, table)
        except InputError as error:
            hand = Hand(None, error if error.file else error.at(line=block.line))
        hand = hand if block is blocks[-1] else hand.concede()
        hands.append(replace(hand, line=block.line))
        players.append(table.players)
        table.dealer = None if table.dealer is None else left_of(table.dealer)
        score = hand.score_after(table.score or (0, 0))
        table.score = score if table.rules.winner(score) is None else (0, 0)
    title = first.entries["title"].text if "title" in first.entries else "".join(first.titles[:1])
    if len(title) > 1 and title[0] == title[-1] == '"':
        title = title[1:-1].replace('""', '"')
    return split_games(hands, players, clean_name(title, 128))


def _read_hand(block: Block, table: _Table) -> Hand:
    try:
        _read_table(block, table)  # even of a broken hand, for the sake of the next
    except InputError as error:
        raise block.error or error from None
    if block.error:
        raise block.error
    position = _read_bids(block, _read_deal(block, table))
    position = _read_discard(block, position)
    if not (play := block.get("play")) or play.text.lower() in _NOTHING_YET:
        return Hand(position)
    with play.blamed():
        return replay(position, _read_play(play, position))


def _read_table(block: Block, table: _Table) -> None:
    if entry := block.get("rules"):
        with entry.blamed() as text:
            table.rules = parse_rules(text)
    table.rules = parse_rules(table.added_rules, table.rules)
    if entry := block.get("players"):
        with entry.blamed() as text:
            table.players = _read_players(text)
    if dealer := block.get("dealer"):
        with dealer.blamed() as text:
            table.dealer = parse_compass(text)
    if entry := block.get("seat"):
        with entry.blamed() as text:
            name = parse_seat(text)
            if name.compass is None and not dealer:
                table.dealer = left_of(SOUTH if table.seat is None else table.seat, -name.number)
            if table.dealer is None:
                raise UnreadableError(
                    "A seat given by the compass needs the dealer too.",
                    "Add a line such as 'dealer: E', or give the seat as 1 to 4 from the dealer's left.",
                )
            table.seat = name.resolve(table.dealer)
    if entry := block.get("score"):
        with entry.blamed() as text:
            score = parse_score(text, side_of(table.seat or 0))
            check_score(score, table.rules)
            table.score = score
    elif table.score and table.rules.winner(table.score) is not None:  # the target has just been lowered
        table.score = (0, 0)


def _read_players(text: str) -> tuple[str, ...]:
    names = [clean_name(name) for name in next(csv.reader([printable(text)], skipinitialspace=True))]
    if len(names) < len(SEATS) or any(names[len(SEATS) :]):
        raise UnreadableError(
            f"There are four players, not {len(names)}.", "Name North, East, South and West, with commas between."
        )
    return tuple(name or default for name, default in zip(names, SEAT_NAMES, strict=False))


def _missing(key: str, example: str) -> UnreadableError:
    return UnreadableError(f"'{key}' is missing.", f"Add a line such as '{key}: {example}', or the flag --{key}.")


def _read_deal(block: Block, table: _Table) -> Position:
    own = block.get("hand")
    listed = [(seat, entry) for seat, key in enumerate(_COMPASS_KEYS) if (entry := block.get(key))]
    if table.seat is None and (own or (table.dealer is None and not listed)):
        raise _missing("seat", "1")
    if table.dealer is None:
        raise _missing("dealer", "E")
    if not (own or listed or block.get("play") or (block.get("bids") and table.seat is None)):
        raise _missing("hand", "JS JC 9S AH 10D")
    if not (turned := block.get("upcard")):
        raise _missing("upcard", "QD")
    with turned.blamed() as text:
        upcard = parse_card(text)
    deal = Position(table.dealer, upcard, (frozenset(),) * 4, score=table.score, rules=table.rules, seat=table.seat)
    if own and table.seat is not None:
        listed.append((table.seat, own))
    for seat, entry in listed:
        with entry.blamed() as text:
            earlier = deal.hands[seat]
            cards = parse_cards(text, unknown=True)
            deal = add_hand(deal, seat, cards * 5 if cards == [UNKNOWN] else cards)
            if earlier and earlier != deal.hands[seat]:
                raise IllegalError(f"'hand' and '{_COMPASS_KEYS[seat]}' are one seat's, but differ.", "Remove one.")
    return deal


def _read_round(block: Block) -> int | None:
    """The round that the file names in so many words."""
    seat = block.get("seat")
    with_seat = parse_seat(seat.text).round if seat else None
    if not (entry := block.get("round")):
        return with_seat
    with entry.blamed() as text:
        number = parse_round(text)
        if with_seat not in (None, number):
            raise UnreadableError(f"This says round {number}, but the seat says round {with_seat}.", "Change one.")
    return number


def _read_bids(block: Block, deal: Position) -> Position:
    named = _read_round(block)
    is_second = named == 2 or (named is None and block.entries["upcard"].spelling == "turneddown")
    first_round = (Bid.PASS,) * 4
    if not (entry := block.get("bids")):
        before_seat = 0 if deal.seat is None else seat_number(deal.seat, deal.dealer) - 1
        return replace(deal, bids=first_round * is_second + (Bid.PASS,) * before_seat)
    with entry.blamed() as text:
        text = "" if text.lower() in _NOTHING_YET else ", ".join(piece for piece, _ in entry.pieces)
        bids = parse_bids(text, deal.upcard)
        is_ordered = Bid.ORDER in bids or Bid.ORDER_ALONE in bids
        if is_second and bids[:4] != first_round and not is_ordered:
            bids = first_round + bids  # only round two was written down
        position = replay(deal, [(bid, entry.line) for bid in bids]).checked()
        if named not in (None, position.round) and (named == 2 or block.get("round")):
            raise IllegalError(
                f"These bids end in round {position.round}, but round {named} is named.",
                "Give every bid from the dealer's left, and leave the round out.",
            )
    return position


def _read_discard(block: Block, position: Position) -> Position:
    entry = block.get("discard")
    if entry and entry.text.lower() not in _NOTHING_YET:
        with entry.blamed() as text:
            card = parse_card(text, unknown=True)
            if position.phase is Phase.DISCARD:
                return position.apply(card)
            if card != UNKNOWN:
                why = "sits out" if position.contract and position.round == 1 else "has not picked up"
                raise IllegalError(
                    f"There is a discard, but the dealer {why}.", "Check the bids, or remove the discard."
                )
    play = block.get("play")
    has_begun = play is not None and play.text.lower() not in _NOTHING_YET
    is_unseen = has_begun or (not entry and position.seat not in (None, position.dealer))
    return position.apply(UNKNOWN) if position.phase is Phase.DISCARD and is_unseen else position


def _read_play(entry: Entry, position: Position) -> Iterator[tuple[Action, int | None]]:
    groups: list[tuple[list[Card], int | None]] = []
    for text, line in entry.pieces:
        try:
            for part in re.split("[/;|]", text):
                between_commas = [parse_cards(piece) for piece in part.split(",")]
                if all(len(cards) <= 1 for cards in between_commas):
                    between_commas = [[card for cards in between_commas for card in cards]]
                groups += [(cards, line) for cards in between_commas if cards]
        except InputError as error:
            raise error.at(line=line) from None
    size = len(position.tricks[0].seats) if position.contract else 0
    count = 0
    for cards, line in groups:
        # A card left out of a trick would shift every later card to the wrong player.
        if size and count % size == 0 and len(cards) in {3, 4, 5} - {size} and cards is not groups[-1][0]:
            why = "three play when one goes alone" if size == 3 else "four play when nobody goes alone"
            cause = f"Trick {count // size + 1} has {len(cards)} cards, but {why}."
            raise IllegalError(cause, "Check the trick, and the bids.", line=line)
        count += len(cards)
        yield from ((card, line) for card in cards)
