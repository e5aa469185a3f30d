"""Reading the text that Trickster Cards exports for a hand."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from solver.game.actions import SWAP_SIZE, Bid
from solver.game.cards import HAND_SIZE, JOKER, NINES_AND_TENS, STANDARD_DECK, Card, card_code, card_label
from solver.game.contract import after_card
from solver.game.errors import IllegalError, InputError, UnreadableError
from solver.game.game import points_gained
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import Rules
from solver.game.seats import SEAT_NAMES, SEATS, SOUTH, Seat, left_of, partner_of
from solver.game.told import Blank
from solver.notation import variants
from solver.notation.forgotten import Laid, Play, replay_told
from solver.notation.games import Listed, split_games
from solver.notation.handfile.keys import Entry
from solver.notation.record import Game, Hand
from solver.notation.replay import (
    Bids,
    Swap,
    add_hand,
    answer_call,
    check_deck,
    pass_cards,
    replay,
    replay_bids,
    swap_note,
    with_under,
)
from solver.notation.slips import Patience, explain
from solver.notation.text import clean_name, plain, quote
from solver.notation.trickster.deck import deck_dealt, spell_joker
from solver.notation.trickster.rules import read_options, with_deck
from solver.notation.trickster.tags import Export, split_exports
from solver.notation.words.actions import parse_bids
from solver.notation.words.cards import parse_card, parse_cards
from solver.notation.words.described import parse_blank
from solver.notation.words.rules import parse_rules
from solver.notation.words.scores import check_score
from solver.notation.words.seats import parse_compass

_MAX_MOVE = 24  # characters in a list of cards that change hands
_UNSEEN = re.compile(r"(?i)[?x]{1,2}|([cdhs♣♦♥♠])[?x]")
_ACCOUNT = re.compile(r"\s*\((\d+( \w+)?|Auto)\)$")  # "(Auto)" marks a stand-in


def read_games(text: str, house_rules: str = "") -> list[Game]:
    listed, patience = [], Patience()
    for export in split_exports(text):
        notes: list[str] = []
        try:
            spell_joker(export)
            rules, notes = _read_rules(export)
            cards, deal, on_deck = _read_deal(export, rules, house_rules)
            notes += on_deck
            hand = _read_hand(export, cards, deal, patience)
        except InputError as error:
            hand = Hand(None, error.at(line=export.line))
        if export.unused:
            first, *others = export.unused
            where = f"Line {first} and {len(others)} more are" if others else f"Line {first} is"
            notes.append(f"{where} no part of the export, and {'were' if others else 'was'} not used.")
        if export.cut and hand.position:
            notes.append(f"Line {export.cut.line} was not used. {export.cut.cause}")
        names = [clean_name(_ACCOUNT.sub("", export.value(seat.lower())[:200])) or seat for seat in SEAT_NAMES]
        listed.append(Listed(replace(hand, line=export.line), tuple(names), notes=tuple(notes)))
    hands = [part.hand for part in listed]
    hands = explain(hands, [hand.position.score if hand.position else None for hand in hands], None, patience)
    return split_games([part._replace(hand=hand) for part, hand in zip(listed, hands, strict=True)])


def _read_rules(export: Export) -> tuple[Rules, list[str]]:
    auction = export.get("auction")
    is_thrown_in = auction is not None and auction.text.lower().count("pass") == 8
    try:
        return read_options(export.value("gameoptionsjson"), export.value("event"), is_thrown_in)
    except InputError as error:
        raise error.at(line=export.line) from None


def _read_hand(export: Export, hands: dict[Seat, list[Card]], deal: Position, patience: Patience) -> Hand:
    auction, play = export.get("auction"), export.get("play")
    play = play if play and play.pieces[1:] else None
    bids, answers = _read_auction(auction, deal) if auction else ((), {})
    defender = next((seat for seat, is_alone in answers.items() if is_alone), None)
    position, notes = _bid(export, hands, deal, bids)
    passed = _read_passes(export)
    if passed and not position.rules.has_exchange:
        position = replace(position, rules=replace(position.rules, call_for_best=True))
    elif play and position.passers and not passed:
        position = replace(position, rules=replace(position.rules, call_for_best=False, partners_best=False))
        notes.append("The export shows no card passed to the loner, so this hand is valued without call for best.")
    removed = [(cards[0], entry) for entry, _, cards in _moved(export, "cardsremoved") if len(cards) == 1]
    if play and defender is None and position.is_answering:
        defender = _lone_defender(play, position)
    is_added = any(len(cards) == 1 for *_, cards in _moved(export, "cardsadded"))
    if play or removed or passed or defender is not None or is_added:
        with (auction or export.need("Deal")).blamed():
            rules = replace(position.rules, defend_alone=position.rules.defend_alone or defender is not None)
            position = answer_call(replace(position, rules=rules), defender)
    while position.is_answering and position.turn in answers:
        position = position.advance(Bid.PASS)
    if position.phase is Phase.DISCARD and removed:
        with removed[-1][1].blamed():
            position = position.apply(removed[-1][0])
    elif position.phase is Phase.DISCARD and (play or passed):
        position = position.apply(UNKNOWN)
    with (export.get("cardspassed") or export.need("Deal")).blamed():
        position = pass_cards(position, passed, is_played=bool(play))
    hand = _read_play(play, position, patience) if play else Hand(position)
    score = _read_score(export, hand)
    if score and min(score) < 0:
        score, notes = None, [*notes, "The score does not fit the result of the hand, and is left out."]
    # Whoever exports a hand sits South; before its end, the turn matters more.
    return hand.noted(*notes).changed(score=score, seat=SOUTH if hand.is_finished else None)


def _from_seat(text: str) -> tuple[Seat, str]:
    """A value such as `S:rest`."""
    seat, _, rest = plain(text).partition(":")
    return parse_compass(seat), rest


def _moved(export: Export, name: str) -> Iterator[tuple[Entry, Seat, list[Card]]]:
    for count, entry in enumerate(export.tags.get(name, [])):
        with entry.blamed() as text:
            if count > len(SEATS) or len(text) > _MAX_MOVE:
                raise UnreadableError("More cards change hands here than can.", "Check the export.")
            seat, cards = _from_seat(text)
            moved = [UNKNOWN] if _UNSEEN.fullmatch(cards.strip()) else parse_cards(cards)
        yield entry, seat, moved


def _read_passes(export: Export) -> dict[Seat, Card]:
    """By who passed it, since the lines are not in the order of play. Each is `from:to:card`."""
    passed: dict[Seat, Card] = {}
    for entry in export.tags.get("cardspassed", []):
        with entry.blamed() as text:
            giver, rest = _from_seat(text)
            taker, name = _from_seat(rest)
            card = UNKNOWN if _UNSEEN.fullmatch(name.strip()) else parse_card(name)
            if taker != partner_of(giver) or passed.setdefault(giver, card) != card:
                raise IllegalError("Only a loner and partner pass cards, one each way.", "Check [CardsPassed].")
    return passed


def _read_deal(export: Export, rules: Rules, house_rules: str) -> tuple[dict[Seat, list[Card]], Position, list[str]]:
    """The hands as listed, the deal without them, and notes on its rules. Those include any that the hand uses."""
    if contract := export.get("contract"):
        with contract.blamed() as text:
            variants.refuse_named(text.lower())
    hands: dict[Seat, list[Card]] = {}
    with export.need("Deal").blamed() as text:
        first, listed = _from_seat(text)
        if len(listed.split()) != len(SEATS):
            raise variants.refusal(f"{len(listed.split())} players", "A deal without four hands")
        for step, hand in enumerate(listed.split()):
            hands[left_of(first, step)] = _read_suits(hand)
    with export.need("Undealt").blamed() as text:
        kitty = parse_cards(re.sub(r"(?i)(?<=\w)[?x ]+$", "", text))
        if not kitty:
            raise UnreadableError("[Undealt] is empty, so the up-card is not known.", "Paste the whole export.")
        deck = deck_dealt(export, rules.deck, [*hands.values()], kitty)
    is_no_trump = bool((auction := export.get("auction")) and re.search(r"(?i)\bnt", auction.text))
    rules, notes = with_deck(rules, deck, is_no_trump)
    rules = parse_rules(house_rules, rules)
    with export.need("Undealt").blamed():
        check_deck(kitty, rules)
    with (export.get("dealer") or export.get("auction") or export.need("Dealer")).blamed():
        dealer = (
            parse_compass(export.value("dealer"))
            if export.get("dealer")
            else left_of(parse_compass(export.value("auction")), -1)
        )
    return hands, Position(dealer, kitty[0], (frozenset(),) * 4, rules=rules), notes


def _bid(export: Export, hands: dict[Seat, list[Card]], deal: Position, bids: Bids) -> tuple[Position, list[str]]:
    """The position after the auction, with going under in its place if it has one."""
    moves = [(name, *move) for name in ("cardsadded", "cardsremoved") for move in _moved(export, name) if move[2][1:]]
    swappers = list(dict.fromkeys(seat for _, _, seat, _ in moves))
    taken, given = (
        frozenset(card for name, _, _, cards in moves if name == tag for card in cards)
        for tag in ("cardsadded", "cardsremoved")
    )
    is_plain = len(swappers) == 1 and len(taken) == len(given) == SWAP_SIZE and not taken & given
    is_plain = is_plain and deal.rules.deck == STANDARD_DECK
    if placed := is_plain and with_under(bids, deal, swappers[0], given):
        bids, swappers, deal = placed, [], replace(deal, rules=replace(deal.rules, go_under=True))
    elif moves:
        # Trickster also lets a player go under out of turn. Nobody is then offered the swap a second time.
        for name, entry, seat, cards in sorted(moves, key=lambda move: move[1].line or 0):
            hands[seat] = _after_move(hands[seat], name == "cardsadded", cards, seat, entry)
        if any(len(NINES_AND_TENS.intersection(cards)) >= SWAP_SIZE for cards in hands.values()):
            deal = replace(deal, rules=replace(deal.rules, go_under=False))
    with export.need("Deal").blamed():
        for seat, cards in hands.items():
            deal = add_hand(deal, seat, [UNKNOWN] * HAND_SIZE if cards == [UNKNOWN] else cards)
    with (export.get("auction") or export.need("Deal")).blamed():
        return replay_bids(deal, bids, Swap(taken)), [*map(swap_note, swappers)]


def _after_move(hand: list[Card], is_added: bool, cards: list[Card], seat: Seat, entry: Entry) -> list[Card]:
    if is_added:
        return list(dict.fromkeys(hand + cards))
    if UNKNOWN not in hand and (stray := set(cards) - set(hand)):
        cause = f"{SEAT_NAMES[seat]} gives up {card_label(min(stray))}, but does not hold it."
        raise IllegalError(cause, "Check [Deal] and [CardsRemoved].", line=entry.line)
    return [card for card in hand if card not in cards]


def _read_suits(hand: str) -> list[Card]:
    """`spades.hearts.diamonds.clubs`, with a fifth group for the joker, or `-` for a hand that is not shown."""
    if hand in ("-", "..."):
        return [UNKNOWN]
    suits = hand.split(".")
    if len(suits) == 5 and suits[4].upper() in ("", "-", "H", "J", "B"):
        return _read_suits(hand.rpartition(".")[0]) + [JOKER] * bool(suits[4].strip("-"))
    if len(suits) != 4:
        variants.refuse_named(hand.lower())
        raise UnreadableError(
            f"{quote(hand)} is not a hand.", "It should be spades.hearts.diamonds.clubs, as in 'J.KQ..QT'."
        )
    return [
        card for suit, ranks in zip("SHDC", suits, strict=True) if ranks.strip("-") for card in _read_ranks(suit, ranks)
    ]


def _read_ranks(suit: str, ranks: str) -> list[Card]:
    known = re.sub("[?xX]", "", ranks)
    return (parse_cards(suit + known) if known else []) + [UNKNOWN] * (len(ranks) - len(known))


def _check_first(entry: Entry, expected: Seat, verb: str) -> None:
    if (named := parse_compass(entry.pieces[0][0])) != expected:
        cause = f"{SEAT_NAMES[named]} {verb} first here, but that falls to {SEAT_NAMES[expected]}."
        raise IllegalError(cause, "Check [Dealer].")


def _read_auction(auction: Entry, deal: Position) -> tuple[Bids, dict[Seat, bool]]:
    """The bids up to the call, and for each seat that speaks after it, whether that is to defend alone."""
    with auction.blamed():
        _check_first(auction, deal.turn, "bids")
    bids: Bids = ()
    answers = {}
    for row, line in auction.pieces[1:]:
        if "?" in row:
            raise UnreadableError("A suit symbol was lost when this was saved.", "Save the export as UTF-8.", line=line)
        with Entry("auction", [(row, line)]).blamed():
            cells = re.findall(r"(?i)-|(?:[♣♦♥♠]|[^\s♣♦♥♠]+)(?: ?alone)?", re.sub("(?i)(?<=nt)alone", " alone", row))
            for column, cell in enumerate(cells):
                if cell == "-" or len(bids) > 8:  # a ninth bid is refused later
                    continue
                if not (bids and bids[-1].is_call):
                    bids = (*bids, Bid.PASS) if cell.lower() == "pass" else parse_bids(cell, deal.turned, bids)
                elif cell.lower() == "pass" or parse_bids(cell, deal.turned) == (Bid.PASS,):
                    answers[left_of(deal.turn, column)] = False
                else:
                    return bids, answers | {left_of(deal.turn, column): True}
    return bids, answers


def _lone_defender(play: Entry, position: Position) -> Seat | None:
    """Where the auction does not show one: the partner of a defender who has no card in a finished trick."""
    with play.blamed():
        first = parse_compass(play.pieces[0][0])
    cells, *later = (row.split() for row, _ in play.pieces[1:])
    idle = {left_of(first, column) for column, cell in enumerate(cells) if cell == "-"} & {
        position.turn,
        partner_of(position.turn),
    }
    return partner_of(idle.pop()) if later and len(idle) == 1 else None


def _read_play(play: Entry, position: Position, patience: Patience) -> Hand:
    """Columns are fixed by seat, so each row is put in the order played by following the winners."""
    with play.blamed():
        first = parse_compass(play.pieces[0][0])
    contract = position.contract
    if contract is None:
        raise IllegalError("Cards are played before trump has been named.", "Check [Auction].", line=play.line)
    if contract.alone and first == left_of(contract.maker) != position.turn:
        position = replace(position, rules=replace(position.rules, loner_lead_left=True))
    if first not in contract.absent:
        with play.blamed():
            _check_first(play, position.turn, "leads")
    if any(_UNSEEN.fullmatch(cell) for row, _ in play.pieces[1:] for cell in row.split()):
        laid = list(_read_rows(play, first, len(position.tricks[0].seats)))
        return replay_told(position, Play(laid, is_by_seat=True), patience)
    ahead, cards = position.tricks, []
    for number, (row, line) in enumerate(play.pieces[1:], 1):
        with Entry("play", [(row, line)]).blamed():
            cells = row.split()
            by_seat = {left_of(first, step): parse_card(cell) for step, cell in enumerate(cells) if cell != "-"}
            for seat in takewhile(by_seat.__contains__, ahead[-1].seats if len(ahead) == number else ()):
                cards.append((by_seat.pop(seat), line))
                ahead = after_card(ahead, cards[-1][0], contract)
            if by_seat or len(cells) > len(SEATS):
                replay(position, cards)  # a wrong card earlier is the likelier cause
                raise IllegalError(
                    f"Trick {number} has a card played out of turn.",
                    "Each row has one column a seat, with - for no card.",
                )
    return replay(position, cards)


def _read_rows(play: Entry, first: Seat, size: int) -> Iterator[Laid]:
    """The cards of a play in which some are not known, each with its seat."""
    rows = play.pieces[1:]
    for number, (row, line) in enumerate(rows, 1):
        with Entry("play", [(row, line)]).blamed():
            cells = [(left_of(first, step), cell) for step, cell in enumerate(row.split()) if cell != "-"]
            if len(row.split()) > len(SEATS) or len(cells) > size or (len(cells) < size and number < len(rows)):
                raise IllegalError(
                    f"Trick {number} has {len(cells)} cards, but {size} are playing.",
                    "Each row has one column a seat, with ? for a card that is not known.",
                )
            laid = [Laid(_read_cell(cell), line, seat) for seat, cell in cells]
        yield from laid


def _read_cell(cell: str) -> Blank:
    unseen = _UNSEEN.fullmatch(cell)
    return parse_blank(f"?{unseen[1] or ''}" if unseen else card_code(parse_card(cell)), 0)


def _read_score(export: Export, hand: Hand) -> tuple[int, int] | None:
    """The score before the hand: the export's already counts a finished hand."""
    if not (entry := export.get("gamescores")) or hand.position is None:
        return None
    with entry.blamed() as text:
        first, listed = _from_seat(text)
        if not re.fullmatch(r"\s*\d{1,3}(\s+\d{1,3}){1,3}\s*", listed, re.ASCII):
            raise UnreadableError(f"{quote(text)} is not a score.", "It should look like 'S:7 5 7 5'.")
        scores = [int(points) for points in listed.split()]
        gained = hand.score_after((0, 0)) if hand.gap else points_gained(hand.position)
        score = (scores[first % 2] - gained[0], scores[1 - first % 2] - gained[1])
        check_score(score, hand.position.rules)
    return score
