"""Reading Euchre Game Notation. Real files break its schema, so this takes whatever is unambiguous."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from solver.game.actions import Bid
from solver.game.cards import CARDS, HAND_SIZE, NINES_AND_TENS, NO_TRUMP, SPADES, SUIT_NAMES, SUITS, Card, printed_suit
from solver.game.errors import IllegalError, InputError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import Rules
from solver.game.seats import SEAT_NAMES, SEATS, Seat, partner_of
from solver.game.told import ANY_CARD, Blank
from solver.notation.egn import told as egn_told
from solver.notation.egn.cards import Spelling
from solver.notation.egn.deal import BIDDING, PLAY, calls_of
from solver.notation.egn.jsontext import Node, load
from solver.notation.egn.matches import Entry, list_games
from solver.notation.egn.packed import Unpacker
from solver.notation.egn.redeals import with_redeal
from solver.notation.egn.rules import read_ruleset
from solver.notation.forgotten import Laid, Play, replay_told
from solver.notation.handfile.hand_cards import add_parts, with_discard
from solver.notation.record import Game, Hand, Remark
from solver.notation.replay import (
    Bids,
    Swap,
    answer_call,
    pass_cards,
    replay_bids,
    swap_note,
    with_joker_named,
    with_under,
)
from solver.notation.slips import Patience, explain
from solver.notation.text import check_hand_count, clean_name
from solver.notation.words import kinds
from solver.notation.words.actions import parse_bids
from solver.notation.words.rules import parse_rules
from solver.notation.words.scores import check_score
from solver.notation.words.upcards import upcard_of

FILE_TYPE = "Euchre Game Notation"
MAX_REMARKS = 50


def read_games(content: str | bytes, house_rules: str = "") -> list[Game]:
    """From JSON as text, or from binary EGN as bytes."""
    if isinstance(content, bytes):
        from solver.notation.egn import binary  # few records need its library

        root, notes = binary.load(content)
    else:
        root, notes = load(content), []
    entries, left_out = list_games(root)
    check_hand_count(sum(len(entry.game["deals"].items()) for entry in entries))
    patience, unpacker = Patience(), Unpacker()
    first, *others = (_read_game(entry, house_rules, patience, unpacker) for entry in entries)
    return [replace(first, notes=(*notes, *left_out, *first.notes)), *others]


def _read_game(entry: Entry, house_rules: str, patience: Patience, unpacker: Unpacker) -> Game:
    root = entry.game
    still_packed, on_packing = unpacker.expand(root["deals"])
    metadata, deals = root["metadata"], root["deals"].items()
    has_throw_in = not metadata["ruleset"]["std"].text() and any(map(_is_thrown_in, deals))
    rules, notes = read_ruleset(metadata, has_throw_in, entry.is_progressive)
    rules = parse_rules(house_rules, rules)
    score, final = _read_score(metadata["initialScore"]) or (0, 0), None
    with metadata["initialScore"].blamed():
        check_score(score, rules)
    try:
        final = _read_score(metadata["finalScore"])
    except InputError as error:
        notes.append(f"The final score was passed over: {error.cause}")
    hands = []
    for number, deal in enumerate(deals, 1):
        try:
            if number in still_packed:
                raise still_packed[number]
            hand = _read_deal(deal, rules, patience)
        except InputError as error:
            error.cause = f"Deal {number}: {error.cause}"
            hand = Hand(None, error.at(line=deal.line))
        hands.append(replace(hand.concede() if number < len(deals) else hand, line=deal.line))
    hands = [*map(with_redeal, hands, hands[1:]), hands[-1]]
    hands = list(_carry_score(explain(hands, [score, *[None] * (len(hands) - 1)], final, patience), score, rules))
    players = _seated(entry.names or _read_names(metadata["players"]))
    title = clean_name(metadata["title"].text(), 128)
    return Game(tuple(hands), players, title, egn=root.value, notes=(*notes, *on_packing), final_score=final)


def _read_score(node: Node) -> tuple[int, int] | None:
    sides = [side.number(range(1000)) for side in node.items(2)]
    return (sides[0], sum(sides[1:])) if sides else None


def _carry_score(hands: list[Hand], score: tuple[int, int], rules: Rules) -> Iterator[Hand]:
    for hand in hands:
        after = hand.score_after(score)
        if hand.position and rules.winner(score) is not None:
            hand = hand.changed(rules=parse_rules("points", hand.position.rules))
            hand = hand.noted("The game had already been won, so this hand is graded on points.")
        yield hand.changed(score=score)
        score = after


def _read_names(node: Node) -> list[str]:
    return [(player["name"] if isinstance(player.value, dict) else player).text() for player in node.items()[:4]]


def _seated(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(clean_name(name) or default for name, default in zip([*names, *[""] * 4], SEAT_NAMES, strict=False))


def _is_thrown_in(deal: Node) -> bool:
    with suppress(InputError):
        return [call.text().lower() for call in find_phase(deal, BIDDING)["calls"].items(8)] == ["pass"] * 8
    return False


def find_phase(deal: Node, kind: str) -> Node:
    key = "calls" if kind == BIDDING else "tricks"
    found = [phase for phase in deal["phases"].items() if phase["type"].text().upper() == kind or phase[key].value]
    if len(found) > 1:
        raise found[1].fault(f"There are two phases of type {kind}.", "Remove one.")
    return found[0] if found else deal.missing(kind)


def find_notes(phase: Node, kind: str) -> Node:
    """Version 1.0 has other names for them."""
    new, old = ("callAnnotations", "callsAnnotations") if kind == BIDDING else ("playAnnotations", "tricksAnnotations")
    return phase[new] if phase[new].value else phase[old]


def _read_deal(node: Node, rules: Rules, patience: Patience) -> Hand:
    bidding, play = find_phase(node, BIDDING), find_phase(node, PLAY)
    if not (keys := egn_told.noted_keys(find_notes(bidding, BIDDING))):
        return _read_plain(node, rules, patience)
    hand = egn_told.read_noted(keys, [node["initialState"], bidding, play], rules, patience)
    if hand is None or hand.position is None:
        return _read_plain(node, rules, patience).noted(
            f"The notes marked '{egn_told.SIGNATURE.strip()}' do not fit this deal, and were not used."
        )
    return _with_remarks(hand, hand.position, bidding, play)


def _read_plain(node: Node, rules: Rules, patience: Patience) -> Hand:
    turned = node["initialState"]["upCard"]
    blank = Spelling(SPADES, rules.deck).blank(turned)  # a scenario in relative suits is read with spades turned up
    if len({*map(printed_suit, blank.cards)}) == 1:
        return _read_turned(node, blank, rules, patience)
    hands = []
    for suit in SUITS if patience.allows(len(SUITS)) else ():
        with suppress(InputError):
            cards = frozenset(card for card in blank.cards if printed_suit(card) == suit)
            hand = _read_turned(node, Blank(blank.words, cards), rules, patience)
            note = f"The up-card's suit is not recorded, but only {SUIT_NAMES[suit]} fit the bids and the play."
            hands += [hand.noted(note)] * (not hand.renege)
    if len(hands) != 1:
        raise turned.fault("The up-card is not known.", 'Give it as \'upCard\', such as "Jd", or "Xd" for its suit.')
    return hands[0]


def _read_turned(node: Node, turned: Blank, rules: Rules, patience: Patience) -> Hand:
    """The deal, with an up-card of a known suit."""
    state, bidding, play = node["initialState"], find_phase(node, BIDDING), find_phase(node, PLAY)
    upcard, _ = upcard_of(turned, rules.deck)
    defender = bidding["aloneDefender"].number(range(-1, len(SEATS)), -1)
    rules = replace(rules, defend_alone=True) if defender in SEATS and not rules.defend_alone_any else rules
    deal = Position(state["dealer"].number(SEATS), upcard, (frozenset(),) * 4, rules=rules)
    deal, calls = _read_calls(bidding, deal, bidding["isAlone"].flag() or play["isAlone"].flag())
    outline = replace(deal, bids=calls)
    deck = Spelling.for_deal(node, deal.turned if outline.trump is None else outline.trump, rules.deck)
    tricks, discard = play["tricks"].items(), deck.blank(bidding["discard"])
    exchanges, passed = _read_passes(bidding, deck, outline)
    swaps = _read_swaps(exchanges, deck, tricks)
    used = {"notrump": outline.trump == NO_TRUMP, "partners_best": passed and not rules.has_exchange}
    deal = replace(deal, rules=(rules := replace(rules, **{field: True for field, is_used in used.items() if is_used})))
    bids, swap, unplaced = calls, Swap(), list(swaps)
    if len(swaps) == 1:
        ((seat, (given, taken)),) = swaps.items()
        if placed := with_under(calls, deal, seat, given):
            bids, swap, unplaced = placed, Swap(taken), []
            deal = replace(deal, rules=replace(rules, go_under=True))
    deal.rules.check()
    deal = _read_hands(state, deal, deck, unplaced, is_ordered=outline.contract is not None and outline.round == 1)
    with bidding["calls"].blamed():
        position = replay_bids(deal, bids, swap)
    is_thrown = discard != ANY_CARD or (answer_call(position).is_picked_up and bool(bidding["discard"].text()))
    is_played = any(trick.value for trick in tricks)
    has_begun = is_thrown or is_played or bool(passed)
    if has_begun or bidding["aloneDefender"].text():
        with bidding.blamed():
            position = answer_call(position, defender if defender in SEATS else None)
    if position.phase is Phase.DISCARD and has_begun:
        with bidding["discard"].blamed():
            position = with_discard(position, discard)
    elif position.passers and len(discard.cards) == 1 and position.contract:  # the loner's, from six
        passed.setdefault(position.contract.maker, min(discard.cards))
    with bidding["cardExchanges"].blamed():
        position = pass_cards(position, passed, is_played)
    hand = replay_told(position, Play(list(_read_tricks(tricks, position, deck))), patience)
    return _with_remarks(hand.noted(*map(swap_note, unplaced)), position, bidding, play)


def _with_remarks(hand: Hand, position: Position, bidding: Node, play: Node) -> Hand:
    bids = position.bids[: len(position.bids) - len(position.answers)]
    call_places = [place for place, bid in enumerate(bids) if isinstance(bid, Bid)]
    call_places += call_places[-1:] * (len(calls_of(position)) - len(call_places))  # passes that only EGN has
    on_calls = _remarks(find_notes(bidding, BIDDING), [*call_places, *range(len(bids), 100)])
    on_cards = _remarks(find_notes(play, PLAY), range(len(position.actions) - len(position.plays), 200))
    remarks = tuple(islice(chain(on_calls, on_cards), MAX_REMARKS + 1))
    if len(remarks) > MAX_REMARKS:
        hand, remarks = hand.noted(f"Only the first {MAX_REMARKS} notes on this hand are shown."), remarks[:-1]
    return replace(hand, remarks=remarks)


def _read_calls(bidding: Node, deal: Position, alone: bool) -> tuple[Position, Bids]:
    bids: Bids = ()
    turned = None if deal.must_take_joker else deal.turned
    for call in bidding["calls"].items(16):
        if call.text().lower() == "x":
            raise call.fault("The suit that was called is not known.", "Write s, h, d or c in place of x.")
        with call.blamed():
            word = "notrump" if call.text().lower() == "n" else call.word()
            bids = (*bids, Bid.PASS) if word == "Pass" else parse_bids(word, turned, bids)
    if alone and bids and bids[-1].is_call:
        bids = (*bids[:-1], Bid.from_call(bids[-1].suit, alone=True))
    if not deal.must_take_joker:
        return deal, bids
    is_dealers = len(bids) in (1, len(SEATS), 2 * len(SEATS)) and set(bids[:-1]) <= {Bid.PASS}
    if not (is_dealers and bids[-1].suit in SUITS):
        raise bidding["calls"].fault(
            "The joker was turned up, but the calls do not end in a suit named by the dealer.",
            "Write s, h, d or c as the dealer's call. If the joker stands for spades, add the rule 'joker-spades'.",
        )
    return with_joker_named(deal, bids[-1:])


def _read_passes(bidding: Node, deck: Spelling, outline: Position) -> tuple[list[Node], dict[Seat, Card]]:
    """The exchanges with the kitty, and the card that each seat passed to its partner."""
    others, passed = [], {}
    loner = outline.contract.maker if outline.contract and outline.passers else None
    for exchange in bidding["cardExchanges"].items(4):
        sender, receiver = _ends(exchange)
        cards = [*map(deck.read, exchange["cards"].items(10))]
        if sender in SEATS and receiver in SEATS and sender != receiver:
            if receiver != partner_of(sender) or len(cards) > 1 or sender in passed:
                raise exchange.fault("Only a loner and partner pass cards, one each way.", "Check 'cardExchanges'.")
        elif not (sender == loner and len(cards) == 1):  # which is the loner's discard
            others.append(exchange)
            continue
        passed[sender] = cards[0] if cards else UNKNOWN
    return others, passed


def _ends(exchange: Node) -> tuple[int, int]:
    """The sender and the receiver, with -1 for the kitty."""
    return exchange["sender"].number(range(-1, 10), -1), exchange["receiver"].number(range(-1, 10), -1)


def _read_swaps(
    exchanges: list[Node], deck: Spelling, tricks: list[Node]
) -> dict[Seat, tuple[frozenset[Card], frozenset[Card]]]:
    """For each seat that swapped with the kitty, the known cards that it gave up and that it took."""
    swaps: dict[Seat, tuple[frozenset[Card], frozenset[Card]]] = {}
    for exchange in exchanges:
        sender, receiver = _ends(exchange)
        if (seat := receiver if receiver in SEATS else sender) in SEATS:
            cards = frozenset(map(deck.read, exchange["cards"].items(10))) - {UNKNOWN}
            played = {deck.read(card) for trick in tricks[:5] for card in trick.items(10)}
            is_given = sender == seat and (receiver != seat or cards <= NINES_AND_TENS - played)
            given, taken = swaps.get(seat, (frozenset(), frozenset()))
            swaps[seat] = (given | cards, taken) if is_given else (given, taken | cards)
    return swaps


def _read_hands(state: Node, deal: Position, deck: Spelling, unsure: list[Seat], is_ordered: bool) -> Position:
    """The lists of the `unsure` seats may be from before a swap or after it, so the play must tell."""
    for seat, node in enumerate(state["playerCards"].items(10)[: len(SEATS)]):
        parts = [] if seat in unsure else [kinds.of_blank(deck.blank(card)) for card in node.items(10)]
        if seat == deal.dealer and is_ordered and deal.upcard in CARDS and kinds.exactly(deal.upcard) in parts:
            parts.remove(kinds.exactly(deal.upcard))  # listed as held after the pick-up
        with node.blamed():
            deal = add_parts(deal, seat, parts + [kinds.ANY_PART] * (HAND_SIZE - len(parts)), is_kept=False)
    return deal


def _read_tricks(tricks: list[Node], position: Position, deck: Spelling) -> Iterator[Laid]:
    size = len(position.tricks[0].seats) if position.contract else len(SEATS)
    tricks = [trick for trick in tricks if any(card.text() for card in trick.items(10))]
    for number, trick in enumerate(tricks, 1):
        cards = [card for card in trick.items() if card.text()]
        if len(cards) > size or (len(cards) < size and number < len(tricks)):
            cause = f"Trick {number} has {len(cards)} cards, but {size} are playing."
            raise IllegalError(cause, "Check the trick, and 'isAlone'.", line=trick.line)
        yield from (Laid(deck.blank(card), trick.line) for card in cards)


def _remarks(node: Node, places: Sequence[int]) -> Iterator[Remark]:
    """`places` has, for each call or card, its place among the hand's actions."""
    for key, notes in node.value.items() if isinstance(node.value, dict) else ():
        if re.fullmatch("[0-9]{1,2}", key) and int(key) < len(places):
            texts = notes if isinstance(notes, list) else [notes]
            yield from (
                Remark(places[int(key)], clean_name(text, 1024))
                for text in texts[:50]
                if isinstance(text, str) and not egn_told.is_ours(text)
            )
