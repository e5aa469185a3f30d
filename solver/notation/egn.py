"""Reading Euchre Game Notation. Real files break its schema, so this takes whatever is unambiguous."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from solver.game.actions import Bid, Under
from solver.game.cards import (
    HAND_SIZE,
    SPADES,
    Card,
    printed_suit,
)
from solver.game.errors import IllegalError, InputError, UnreadableError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.rules import Rules
from solver.game.seats import SEAT_NAMES, SEATS
from solver.notation import variants
from solver.notation.actions import parse_bids
from solver.notation.egn_cards import Deck, replay_with_gaps
from solver.notation.jsontext import Node, load
from solver.notation.record import Game, Hand, Remark, add_hand, replay, swap_note
from solver.notation.rules import parse_rules
from solver.notation.scores import check_score
from solver.notation.text import check_hand_count, clean_name, quote

FILE_TYPE = "Euchre Game Notation"
BIDDING, PLAY = "EUCHRE_BIDDING", "TRICK_PLAY"


def read_games(text: str, house_rules: str = "") -> list[Game]:
    root = load(text)
    return [_read_game(game, house_rules) for game in (root.items() if isinstance(root.value, list) else [root])]


def _read_game(root: Node, house_rules: str) -> Game:
    if not isinstance(root.value, dict) or root["deals"].value is None:
        raise UnreadableError(
            "This JSON is not an EGN game: it has no 'deals'.", "Check that it is the right file.", line=1
        )
    metadata, deals = root["metadata"], root["deals"].items()
    check_hand_count(len(deals))
    if not deals:
        raise root["deals"].fault("This game has no deals.", "Record at least one.")
    rules = parse_rules(house_rules, _read_rules(metadata["ruleset"], any(map(_is_thrown_in, deals))))
    north_south, east_west = [*(side.number(range(1000)) for side in metadata["initialScore"].items(2)), 0, 0][:2]
    score = (north_south, east_west)
    with metadata["initialScore"].blamed():
        check_score(score, rules)
    hands = []
    for number, deal in enumerate(deals, 1):
        is_over = rules.winner(score) is not None
        try:
            hand = _read_deal(deal, score, replace(rules, points=True) if is_over else rules)
        except InputError as error:
            error.cause = f"Deal {number}: {error.cause}"
            hand = Hand(None, error.at(line=deal.line))
        late = ("The game had already been won, so this hand is graded on points.",) * is_over
        hand = hand.concede() if number < len(deals) else hand
        hands.append(replace(hand, line=deal.line, notes=hand.notes + late))
        score = hand.score_after(score)
    return Game(
        tuple(hands), _read_players(metadata["players"]), clean_name(metadata["title"].text(), 128), egn=root.value
    )


def _read_players(node: Node) -> tuple[str, ...]:
    names = [
        clean_name((player["name"] if isinstance(player.value, dict) else player).text()) for player in node.items()
    ]
    return tuple(
        name or default for name, default in zip([*names, *SEAT_NAMES[len(names) :]], SEAT_NAMES, strict=False)
    )


def _is_thrown_in(deal: Node) -> bool:
    with suppress(InputError):
        return [call.text().lower() for call in find_phase(deal, BIDDING)["calls"].items(8)] == ["pass"] * 8
    return False


def _read_rules(node: Node, has_throw_in: bool) -> Rules:
    players = node["num_players"].number(range(100), len(SEATS))
    if players != len(SEATS):
        raise variants.refusal(f"{players} players", "This game").at(line=node.line)
    # These two change the deck, and so every deal, whichever cards happen to show.
    if node["joker"].flag() or node["min_rank"].number(range(15), 9) != 9:
        variant = variants.JOKER if node["joker"].flag() else variants.LARGE_DECK
        raise variants.refusal(variant, "This game").at(line=node.line)
    target = node["winning_score"].number(range(1000), 0 if node["num_deals"].number(range(1000), 0) else 10)
    lead = node["loner_lead"].text().upper().replace(" ", "_")
    if lead not in ("", "LEFT_OF_DEALER", "LEFT_OF_LONER"):
        raise node["loner_lead"].fault(f"{quote(lead)} is not a loner_lead.", "Write LEFT_OF_DEALER or LEFT_OF_LONER.")
    base = Rules(
        node["std"].flag(not has_throw_in), node["canadian"].flag(), lead == "LEFT_OF_LONER", points=target == 0
    )
    march, euchred = node["loner_march_score"].number(range(100), 4), node["loner_euchred_score"].number(range(100), 2)
    with node.blamed():
        return parse_rules(
            f"{f'to={target}' if target else 'points'} loner-march={march} loner-euchred={euchred}", base
        )


def find_phase(deal: Node, kind: str) -> Node:
    key = "calls" if kind == BIDDING else "tricks"
    found = [phase for phase in deal["phases"].items() if phase["type"].text().upper() == kind or phase[key].value]
    if len(found) > 1:
        raise found[1].fault(f"There are two phases of type {kind}.", "Remove one.")
    return found[0] if found else deal.missing(kind)


def _read_deal(node: Node, score: tuple[int, int], rules: Rules) -> Hand:
    if isinstance(node.value, str):
        raise node.fault("This is a packed deal, which is not supported.", "Unpack the file with egn-convert.")
    state, bidding, play = node["initialState"], find_phase(node, BIDDING), find_phase(node, PLAY)
    if bidding["aloneDefender"].number(range(-1, 10), -1) >= 0:
        raise variants.refusal("defend alone")
    upcard = Deck(SPADES).read(state["upCard"])  # a scenario in relative suits is read with spades turned up
    if upcard == UNKNOWN:
        raise state["upCard"].fault("The up-card is not known.", "Give it as 'upCard', such as \"Jd\".")
    deal = Position(state["dealer"].number(SEATS), upcard, (frozenset(),) * 4, score=score, rules=rules)
    bids = _read_calls(bidding, upcard, bidding["isAlone"].flag() or play["isAlone"].flag())
    position = replay(deal, [(bid, bidding["calls"].line) for bid in bids]).checked()
    deck = Deck.for_deal(node, printed_suit(upcard) if position.trump is None else position.trump)
    position, notes = _read_hands(state, bidding, position, deck)
    tricks = play["tricks"].items()
    discard = deck.read(bidding["discard"])
    if position.phase is Phase.DISCARD and (discard != UNKNOWN or any(trick.value for trick in tricks)):
        with bidding["discard"].blamed():
            position = position.apply(discard)
    hand = replay_with_gaps(position, list(_read_tricks(tricks, position, deck)))
    remarks = (*_remarks(bidding["callAnnotations"], 0), *_remarks(play["playAnnotations"], len(position.actions)))
    return replace(hand, notes=notes + hand.notes, remarks=remarks)


def _read_calls(bidding: Node, upcard: Card, alone: bool) -> tuple[Bid | Under, ...]:
    bids: tuple[Bid | Under, ...] = ()
    for call in bidding["calls"].items(16):
        if call.text().lower() == "n":
            raise variants.refusal(variants.NO_TRUMP)
        if call.text().lower() == "x":
            raise call.fault("The suit that was called is not known.", "Write s, h, d or c in place of x.")
        with call.blamed():
            bids = parse_bids(call.text(), upcard, bids)
    if alone and bids and bids[-1] is not Bid.PASS:
        return (*bids[:-1], Bid.from_call(bids[-1].suit, alone=True))
    return bids


def _read_hands(state: Node, bidding: Node, position: Position, deck: Deck) -> tuple[Position, tuple[str, ...]]:
    lists = state["playerCards"].items(10)
    hands = [[deck.read(card) for card in hand.items(10)] for hand in lists] + [[] for _ in SEATS]
    notes = []
    for exchange in bidding["cardExchanges"].items(4):
        sender, receiver = (exchange[end].number(range(-1, 10), -1) for end in ("sender", "receiver"))
        if sender in SEATS and receiver in SEATS and sender != receiver:
            raise variants.refusal(variants.PARTNERS_BEST)
        if (seat := receiver if receiver in SEATS else sender) in SEATS:
            hands[seat] = []  # the record does not say both what came and what went, so the play must tell
            notes.append(swap_note(seat))
    for seat, (node, cards) in enumerate(zip(lists[: len(SEATS)], hands, strict=False)):
        if seat == position.dealer and position.is_picked_up and position.upcard in cards:
            cards.remove(position.upcard)  # listed as held after the pick-up
        with node.blamed():
            position = add_hand(position, seat, cards + [UNKNOWN] * (HAND_SIZE - len(cards)))
    return position, tuple(dict.fromkeys(notes))


def _read_tricks(tricks: list[Node], position: Position, deck: Deck) -> Iterator[tuple[list[Card], int]]:
    size = len(position.tricks[0].seats) if position.contract else len(SEATS)
    tricks = [trick for trick in tricks if any(card.text() for card in trick.items(10))]
    for number, trick in enumerate(tricks, 1):
        cards = [card for card in trick.items() if card.text()]
        if len(cards) > size or (len(cards) < size and number < len(tricks)):
            cause = f"Trick {number} has {len(cards)} cards, but {size} are playing."
            raise IllegalError(cause, "Check the trick, and 'isAlone'.", line=trick.line)
        yield from ((deck.candidates(card), trick.line) for card in cards)


def _remarks(node: Node, first: int) -> Iterator[Remark]:
    for key, notes in node.value.items() if isinstance(node.value, dict) else ():
        if re.fullmatch("[0-9]{1,2}", key):
            texts = notes if isinstance(notes, list) else [notes]
            yield from (
                Remark(first + int(key), clean_name(text, 1024)) for text in texts[:50] if isinstance(text, str)
            )
