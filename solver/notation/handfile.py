"""The hand file: one `key: value` a line, and `---` between the hands of a game. `writer` writes it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from solver.game.actions import SWAP_SIZE, Bid, Under
from solver.game.cards import DECK, HAND_SIZE, Card
from solver.game.errors import IllegalError, InputError, UnreadableError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.seats import SEAT_NAMES, SEATS, seat_number
from solver.notation.actions import parse_bids
from solver.notation.blocks import Block
from solver.notation.cards import parse_card, parse_cards
from solver.notation.carried import Carried
from solver.notation.games import Listed, carry_scores, split_games
from solver.notation.keys import KEYS, NOTHING_YET, Entry
from solver.notation.lines import not_a_hand, split_blocks
from solver.notation.record import Game, Hand
from solver.notation.replay import Swap, add_hand, answer_loner, in_trick, replay, replay_bids
from solver.notation.rules import parse_rules
from solver.notation.seats import parse_round, parse_seat
from solver.notation.slips import Patience, explain
from solver.notation.table import with_tables
from solver.notation.text import decode

_WHO_PLAYS = {
    2: "two play when both sides go alone",
    3: "three play when one goes alone",
    4: "four play when nobody goes alone",
}
_COMPASS_KEYS = [name.lower() for name in SEAT_NAMES]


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
    viewer = {key: flags.pop(key, "") for key in ("player", "viewer")}
    if "seat" in flags and first.entries and "hand" not in (*first.entries, *flags):
        viewer["seat"] = flags.pop("seat")  # it only picks a player, and must not turn the file's score round
    is_from_flags = not first.entries
    first.entries |= {KEYS[flag]: Entry(flag, [(value, None)]) for flag, value in flags.items()}
    if not first.entries and not first.error:
        raise not_a_hand().at(line=1)
    hands, settings, patience = [], [], Patience()
    carried = Carried(added_rules, is_from_flags)
    for block in blocks:
        carried = carried.read(block)
        hand = _read_hand(block, carried)
        if hand.error and carried.dealer is None:
            carried.faults.setdefault("dealer", hand.error)
        if isinstance(hand.error, IllegalError) and len(blocks) > 1 and patience.allows(20):
            carried = _doubt_dealer(block, carried, hand.error)
        hands.append(hand if block is blocks[-1] else hand.concede())
        carried.is_redealt = hand.position is not None and hand.position.is_redealt
        settings.append(carried)
    stated = [setting.score for setting in settings]
    hands = explain(hands, stated, None, patience)
    if len(hands) > 1:
        hands = list(carry_scores(hands, stated, [setting.rules for setting in settings]))
    listed = [
        Listed(hand, setting.players, block.title, (*block.notes, *setting.notes))
        for hand, setting, block in zip(hands, settings, blocks, strict=True)
    ]
    tables = (setting.table for setting in settings)
    return [with_tables(game, tables, {} if carried.seat is not None else viewer) for game in split_games(listed)]


def _read_hand(block: Block, carried: Carried) -> Hand:
    if error := block.error or carried.error:
        return Hand(None, error, line=block.line)
    try:
        position = _read_discard(block, _read_bids(block, _read_deal(block, carried)))
        hand = Hand(position)
        if play := block.given("play"):
            with play.blamed():
                hand = replay(position, _read_play(play, position))
    except InputError as error:
        return Hand(None, error if error.file else error.at(line=block.line), line=block.line)
    return replace(hand, line=block.line, notes=_swap_notes(position))


def _doubt_dealer(block: Block, carried: Carried, error: InputError) -> Carried:
    """A hand left out, or a wrong dealer, would spoil every later hand too. The cards can show who really dealt."""
    others = [replace(carried, dealer=seat) for seat in SEATS if seat != carried.dealer]
    fitting = [other for other in others if (hand := _read_hand(block, other)).is_finished and not hand.renege]
    if len(fitting) != 1 or fitting[0].dealer is None:
        return carried
    error.fix = f"The play fits if {SEAT_NAMES[fitting[0].dealer]} dealt: check the dealer, or look for a missing hand."
    return fitting[0]


def _missing(key: str, example: str, carried: Carried) -> UnreadableError:
    fix = f'Add --{key} "{example}".' if carried.is_from_flags else f"Add a line such as '{key}: {example}'."
    return UnreadableError(f"'{key}' is missing.", fix)


def _read_deal(block: Block, carried: Carried) -> Position:
    own = block.get("hand")
    listed = [(seat, entry) for seat, key in enumerate(_COMPASS_KEYS) if (entry := block.get(key))]
    if carried.seat is None and (own or (carried.dealer is None and not listed)):
        raise _missing("seat", "1", carried)
    if carried.dealer is None:
        raise _missing("dealer", "E", carried)
    if not (own or listed or block.get("play") or (block.get("bids") and carried.seat is None)):
        raise _missing("hand", "JS JC 9S AH 10D", carried)
    if not (turned := block.get("upcard")):
        raise _missing("upcard", "QD", carried)
    with turned.blamed() as text:
        upcard = parse_card(text)
    deal = Position(
        carried.dealer, upcard, (frozenset(),) * 4, score=carried.score, rules=carried.rules, seat=carried.seat
    )
    if own and carried.seat is not None:
        listed.append((carried.seat, own))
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
    swap = _read_swap(block)
    if not (entry := block.get("bids")):
        before_seat = 0 if deal.seat is None else seat_number(deal.seat, deal.dealer) - 1
        return replace(deal, bids=first_round * is_second + (Bid.PASS,) * before_seat)
    with entry.blamed() as text:
        text = "" if text.lower() in NOTHING_YET else ", ".join(piece for piece, _ in entry.pieces)
        bids = parse_bids(text, deal.upcard)
        spoken = tuple(bid for bid in bids if not isinstance(bid, Under))
        is_of_round_one = spoken != bids or {Bid.ORDER, Bid.ORDER_ALONE, Bid.REDEAL} & {*bids}
        if is_second and spoken[:4] != first_round and not is_of_round_one:
            bids = first_round + bids  # only round two was written down
        position = replay_bids(deal, bids, swap)
        if named not in (None, position.round) and (named == 2 or block.get("round")):
            raise IllegalError(
                f"These bids end in round {position.round}, but round {named} is named.",
                "Give every bid from the dealer's left, and leave the round out.",
            )
    return position


def _read_swap(block: Block) -> Swap:
    known = {}
    for key, size in (("taken", SWAP_SIZE), ("swapped", HAND_SIZE)):
        if entry := block.given(key):
            with entry.blamed() as text:
                cards = parse_cards(text, unknown=True)
                known[key] = frozenset(cards) - {UNKNOWN}
                if cards != [UNKNOWN] and len(known[key]) + cards.count(UNKNOWN) != size:
                    raise UnreadableError(
                        f"'{key}' needs {size} different cards.", "Write ? for one that is not known."
                    )
                if not ((bids := block.get("bids")) and "under" in bids.text.lower()):
                    raise IllegalError(f"'{key}' is given, but nobody goes under.", "Put 'under' in the bids.")
    taken = known.get("taken", frozenset())
    return Swap(taken, known["swapped"] | taken if "swapped" in known else None)


def _swap_notes(position: Position) -> tuple[str, ...]:
    seat = position.went_under
    if seat is None or len(position.hands[seat]) < HAND_SIZE or len(position.swapped) == HAND_SIZE:
        return ()
    return (f"{SEAT_NAMES[seat]} went under. To value what follows, name the cards after 'under' and in 'taken'.",)


def _read_discard(block: Block, position: Position) -> Position:
    entry, has_begun = block.get("discard"), block.given("play") is not None
    if has_begun or block.given("discard"):
        position = answer_loner(position)
    if entry and block.given("discard"):
        with entry.blamed() as text:
            card = parse_card(text, unknown=True)
            if position.phase is Phase.DISCARD:
                return position.apply(card)
            if card != UNKNOWN:
                why = "sits out" if position.contract and position.round == 1 else "has not picked up"
                raise IllegalError(
                    f"There is a discard, but the dealer {why}.", "Check the bids, or remove the discard."
                )
    is_unseen = has_begun or (not entry and position.seat not in (None, position.dealer))
    return position.apply(UNKNOWN) if position.phase is Phase.DISCARD and is_unseen else position


def _read_play(entry: Entry, position: Position) -> Iterator[tuple[Card, int | None]]:
    size = len(position.tricks[0].seats) if position.contract else 0
    groups: list[tuple[list[Card], int | None]] = []
    for text, line in entry.pieces:
        for part in re.split("[/;|]", text):
            between_commas: list[list[Card]] = []
            for piece in filter(str.strip, part.split(",")):
                if len(between_commas) + len(groups) > len(DECK):
                    raise UnreadableError("There are more cards here than in the deck.", "Check the play.", line=line)
                try:
                    between_commas.append(parse_cards(piece))
                except InputError as error:
                    before = sum(map(len, [*between_commas, *(cards for cards, _ in groups)])) + _readable(piece)
                    error.cause += in_trick(position, before)
                    raise error.at(line=line) from None
            if all(len(cards) <= 1 for cards in between_commas):
                between_commas = [[card for cards in between_commas for card in cards]]
            groups += [(cards, line) for cards in between_commas if cards]
    count = 0
    for cards, line in groups:
        # A card left out of a trick would shift every later card to the wrong player.
        if size and count % size == 0 and len(cards) in {3, 4, 5} - {size} and cards is not groups[-1][0]:
            cause = f"Trick {count // size + 1} has {len(cards)} cards, but {_WHO_PLAYS[size]}."
            raise IllegalError(cause, "Check the trick, and the bids.", line=line)
        count += len(cards)
        yield from ((card, line) for card in cards)


def _readable(text: str) -> int:
    """How many cards come before the first word that is not one."""
    count = 0
    with suppress(InputError):
        for word in text.split()[: len(DECK)]:
            count += len(parse_cards(word))
    return count
