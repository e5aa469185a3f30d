"""Reading the text that Trickster Cards exports for a hand: `[Tag "value"]` lines, with rows under Auction and Play."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from solver.game.actions import Bid, Under
from solver.game.cards import HAND_SIZE, Card, card_label
from solver.game.errors import IllegalError, InputError, UnreadableError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import Rules
from solver.game.seats import SEAT_NAMES, SEATS, SOUTH, Seat, left_of
from solver.notation import variants
from solver.notation.actions import parse_bids
from solver.notation.cards import parse_card, parse_cards
from solver.notation.keys import MAX_VALUE, Entry
from solver.notation.record import Game, Hand, add_hand, replay, split_games, swap_note
from solver.notation.rules import parse_rules
from solver.notation.scores import check_score
from solver.notation.seats import parse_compass
from solver.notation.text import check_hand_count, clean_name, plain, quote

_TAG = re.compile(r"""\[ ?(\w+)\s*["“”](.*)["“”]""")
_MAX_ROWS = 40


@dataclass
class _Export:
    """One hand's tags. An entry's first piece is the tag's value, and the others are the rows under it."""

    line: int
    tags: dict[str, list[Entry]] = field(default_factory=dict)

    def get(self, name: str) -> Entry | None:
        return self.tags[name][-1] if name in self.tags else None

    def value(self, name: str) -> str:
        return self.tags[name][-1].pieces[0][0] if name in self.tags else ""

    def need(self, name: str) -> Entry:
        if entry := self.get(name.lower()):
            return entry
        raise UnreadableError(f"The tag [{name}] is missing.", "Paste the whole export.", line=self.line)


def read_games(text: str, house_rules: str = "") -> list[Game]:
    hands, players = [], []
    for export in _split(text):
        try:
            hand = _read_hand(export, house_rules)
        except InputError as error:
            hand = Hand(None, error.at(line=export.line))
        hands.append(replace(hand, line=export.line))
        # The number after a name is the player's account, and "(Auto)" marks a stand-in.
        names = [clean_name(re.sub(r" \((\d+|Auto)\)$", "", export.value(seat.lower()))) or seat for seat in SEAT_NAMES]
        players.append(tuple(names))
    return split_games(hands, players)


def _split(text: str) -> list[_Export]:
    exports: list[_Export] = []
    rows: Entry | None = None
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw[: 8 * MAX_VALUE].strip().strip(">`\ufeff\u200b ")
        if tag := _TAG.match(line):
            name = tag[1].lower()
            if not exports or name == "event" or _differs(exports[-1], name, tag[2]):
                exports.append(_Export(number))
                check_hand_count(len(exports))
            entry = Entry(name, [(tag[2].strip(), number)])
            exports[-1].tags.setdefault(name, []).append(entry)
            if len(exports[-1].tags[name]) > _MAX_ROWS:
                raise UnreadableError(
                    f"The tag {quote(tag[1])} is repeated too often.", "Check the export.", line=number
                )
            rows = entry if name in ("auction", "play") else None
        elif line and rows:
            if _is_row(line) and len(rows.pieces) < _MAX_ROWS:
                rows.pieces.append((plain(line), number))
            else:
                rows = None  # prose after the block
    return exports


def _differs(export: _Export, name: str, value: str) -> bool:
    """Whether a repeated tag starts a hand whose `Event` was trimmed off."""
    return name in ("deal", "dealer") and export.value(name) not in ("", value.strip())


def _is_row(line: str) -> bool:
    """A row has mostly cards or calls in it, so that one with a typo is an error rather than prose."""
    cells = plain(line).split()
    fitting = [re.fullmatch(r"(?i)-|\?|pass|nt|alone|[♣♦♥♠?].*|[CDHS]([7-9TJQKA]|10)", cell) for cell in cells]
    return len(cells) <= 8 and 2 * sum(map(bool, fitting)) >= len(cells) > 0


def _read_hand(export: _Export, house_rules: str) -> Hand:
    rules = parse_rules(house_rules, _read_rules(export))
    if passed := export.get("cardspassed"):
        raise variants.refusal(variants.PARTNERS_BEST).at(line=passed.line)
    if contract := export.get("contract"):
        with contract.blamed() as text:
            variants.refuse_named(text.lower())
    position, notes = _read_deal(export, rules)
    if auction := export.get("auction"):
        position = replay(position, _read_auction(auction, position)).checked()
    removed = [(cards[0], entry) for entry, _, cards in _moved(export, "cardsremoved") if len(cards) == 1]
    play = export.get("play")
    if position.phase is Phase.DISCARD and removed:
        with removed[-1][1].blamed():
            position = position.apply(removed[-1][0])
    elif position.phase is Phase.DISCARD and play and play.pieces[1:]:
        position = position.apply(UNKNOWN)
    hand = _read_play(play, position) if play and play.pieces[1:] else Hand(position)
    if hand.position and hand.is_finished:  # whoever exports a hand sits South; before its end, the turn matters more
        hand = replace(hand, position=replace(hand.position, seat=SOUTH))
    return _with_score(export, replace(hand, notes=notes))


def _read_rules(export: _Export) -> Rules:
    options = (
        export.value("gameoptionsjson").replace("\\", "").replace(" ", "").replace("“", '"').replace("”", '"').lower()
    )
    event = export.value("event").lower()
    if re.search(r'"variation":1\b', options):
        raise variants.refusal(variants.BID_EUCHRE)
    auction = export.get("auction")
    is_thrown_in = auction is not None and auction.text.lower().count("pass") == 8
    stick = '"stickthedealer":true' in options if options else "stick" in event if event else not is_thrown_in
    target = re.search(r'"gameoverscore":(\d{1,3})', options) or re.search(r"play to (\d{1,3})", event)
    return parse_rules(f"to={target[1]}" if target else "", Rules(stick=stick))


def _from_seat(text: str) -> tuple[Seat, str]:
    """A value such as `S:rest`."""
    seat, _, rest = plain(text).partition(":")
    return parse_compass(seat), rest


def _moved(export: _Export, name: str) -> Iterator[tuple[Entry, Seat, list[Card]]]:
    for entry in export.tags.get(name, []):
        with entry.blamed() as text:
            seat, cards = _from_seat(text)
            moved = parse_cards(cards)
        yield entry, seat, moved


def _read_deal(export: _Export, rules: Rules) -> tuple[Position, tuple[str, ...]]:
    hands: dict[Seat, list[Card]] = {}
    with export.need("Deal").blamed() as text:
        first, listed = _from_seat(text)
        if len(listed.split()) != len(SEATS):
            raise variants.refusal(f"{len(listed.split())} players", "A deal without four hands")
        for step, hand in enumerate(listed.split()):
            hands[left_of(first, step)] = _read_suits(hand)
    with export.need("Undealt").blamed() as text:
        kitty = parse_cards(text)
        if len(kitty) > 4:
            raise variants.refusal(variants.JOKER if len(kitty) == 5 else variants.LARGE_DECK, "A larger kitty")
        if not kitty:
            raise UnreadableError("[Undealt] is empty, so the up-card is not known.", "Paste the whole export.")
    with (export.get("dealer") or export.get("auction") or export.need("Dealer")).blamed():
        dealer = (
            parse_compass(export.value("dealer"))
            if export.get("dealer")
            else left_of(parse_compass(export.value("auction")), -1)
        )
    swappers = []
    swaps = [
        (name, *move) for name in ("cardsadded", "cardsremoved") for move in _moved(export, name) if len(move[2]) > 1
    ]
    for name, entry, seat, cards in sorted(swaps, key=lambda swap: swap[1].line or 0):
        swappers.append(seat)
        if name == "cardsadded":
            hands[seat] = list(dict.fromkeys(hands[seat] + cards))
        elif UNKNOWN not in hands[seat] and (stray := set(cards) - set(hands[seat])):
            cause = f"{SEAT_NAMES[seat]} gives up {card_label(min(stray))}, but does not hold it."
            raise IllegalError(cause, "Check [Deal] and [CardsRemoved].", line=entry.line)
        else:
            hands[seat] = [card for card in hands[seat] if card not in cards]
    position = Position(dealer, kitty[0], (frozenset(),) * 4, rules=rules)
    with export.need("Deal").blamed():
        for seat, cards in hands.items():
            position = add_hand(position, seat, [UNKNOWN] * HAND_SIZE if UNKNOWN in cards else cards)
    return position, tuple(map(swap_note, dict.fromkeys(swappers)))


def _read_suits(hand: str) -> list[Card]:
    """`spades.hearts.diamonds.clubs`, or `-` for a hand that is not shown."""
    if hand in ("-", "..."):
        return [UNKNOWN]
    suits = hand.split(".")
    if len(suits) != 4:
        variants.refuse_named("joker" if len(suits) == 5 else hand.lower())
        raise UnreadableError(
            f"{quote(hand)} is not a hand.", "It should be spades.hearts.diamonds.clubs, as in 'J.KQ..QT'."
        )
    return [
        card
        for suit, ranks in zip("SHDC", suits, strict=True)
        if ranks.strip("-")
        for card in parse_cards(suit + ranks)
    ]


def _check_first(entry: Entry, expected: Seat, verb: str) -> None:
    if (named := parse_compass(entry.pieces[0][0])) != expected:
        cause = f"{SEAT_NAMES[named]} {verb} first here, but that falls to {SEAT_NAMES[expected]}."
        raise IllegalError(cause, "Check [Dealer].")


def _read_auction(auction: Entry, deal: Position) -> Iterator[tuple[Bid | Under, int | None]]:
    with auction.blamed():
        _check_first(auction, deal.turn, "bids")
    bids: tuple[Bid | Under, ...] = ()
    for row, line in auction.pieces[1:]:
        if "?" in row:
            raise UnreadableError("A suit symbol was lost when this was saved.", "Save the export as UTF-8.", line=line)
        with Entry("auction", [(row, line)]).blamed():
            earlier, bids = bids, parse_bids(re.sub("(?=[♣♦♥♠])", ",", row), deal.upcard, bids)
        called = next((index + 1 for index, bid in enumerate(bids) if bid is not Bid.PASS), len(bids))
        if any(bid is not Bid.PASS for bid in bids[called:]):
            raise variants.refusal("defend alone", "A second call").at(line=line)
        yield from ((bid, line) for bid in bids[len(earlier) : called])


def _read_play(play: Entry, position: Position) -> Hand:
    """Columns are fixed by seat, so each row is put in the order played by following the winners."""
    with play.blamed():
        first = parse_compass(play.pieces[0][0])
    contract = position.contract
    if contract is None:
        raise IllegalError("Cards are played before trump has been named.", "Check [Auction].", line=play.line)
    if contract.alone and first == left_of(contract.maker) != position.turn:
        position = replace(position, rules=replace(position.rules, loner_lead_left=True))
    if first != contract.sitting_out:
        with play.blamed():
            _check_first(play, position.turn, "leads")
    ahead, cards = position, []
    for number, (row, line) in enumerate(play.pieces[1:], 1):
        with Entry("play", [(row, line)]).blamed():
            cells = row.split()
            by_seat = {left_of(first, step): parse_card(cell) for step, cell in enumerate(cells) if cell != "-"}
            while ahead.phase is Phase.PLAY and len(ahead.tricks) == number and ahead.turn in by_seat:
                cards.append((by_seat.pop(ahead.turn), line))
                ahead = ahead.advance(cards[-1][0])
            if by_seat or len(cells) > len(SEATS):
                replay(position, cards)  # a wrong card earlier is the likelier cause
                raise IllegalError(
                    f"Trick {number} has a card played out of turn.",
                    "Each row has one column a seat, with - for no card.",
                )
    return replay(position, cards)


def _with_score(export: _Export, hand: Hand) -> Hand:
    """The export's score already counts a finished hand."""
    if not (entry := export.get("gamescores")) or hand.position is None:
        return hand
    with entry.blamed() as text:
        first, listed = _from_seat(text)
        if not re.fullmatch(r"\s*\d{1,3}(\s+\d{1,3}){1,3}\s*", listed, re.ASCII):
            raise UnreadableError(f"{quote(text)} is not a score.", "It should look like 'S:7 5 7 5'.")
        scores = [int(points) for points in listed.split()]
        gained = Hand(hand.position).score_after((0, 0))
        score = (scores[first % 2] - gained[0], scores[1 - first % 2] - gained[1])
        if min(score) < 0:
            return replace(hand, notes=(*hand.notes, "The score does not fit the result of the hand, and is left out."))
        check_score(score, hand.position.rules)
    return replace(hand, position=replace(hand.position, score=score))
