"""A position or a verdict as the page draws it. Whatever takes the rules to know is worked out here."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from solver.analysis.verdict import Decision
from solver.game.actions import Action, Bid, action_code, action_label
from solver.game.cards import (
    DECK,
    HAND_SIZE,
    SUIT_LETTERS,
    SUIT_NAMES,
    Card,
    Suit,
    card_code,
    card_label,
    left_bower,
    printed_suit,
    right_bower,
    sort_cards,
    suit_of,
)
from solver.game.position import UNKNOWN, Phase, Position, Trick
from solver.game.rules import TRICKS, TRICKS_TO_MAKE
from solver.game.seats import SEAT_LETTERS, SEAT_NAMES, SEATS, SIDE_NAMES, Seat, left_of, seat_number, side_of
from solver.notation.rules import write_rules
from solver.teaching.reasons import reason
from solver.teaching.themes import Theme

Json: TypeAlias = dict[str, Any]
UNSEEN = "X"  # among actions, a discard made face down


def label(position: Position, action: Action) -> str:
    """An action in the words that the seat on turn would use."""
    if not isinstance(action, Bid):
        return action_label(action)
    words = action.value.capitalize()
    if action in (Bid.ORDER, Bid.ORDER_ALONE):
        words = "Pick it up" if position.turn == position.dealer else "Order it up"
        words += " alone" if action.is_alone else ""
    return words


def verdict_view(position: Position, decision: Decision) -> Json:
    """The decision's JSON, with a label on each choice and the reason in words."""
    view = decision.to_dict()
    for choice, shown in zip(decision.choices, view["choices"], strict=True):
        shown["label"] = label(position, choice.action)
    missed = decision.played is not None and not decision.choice(decision.played).is_best
    view["reason"] = reason(decision, decision.played if missed else None) if len(decision.choices) > 1 else ""
    return view


def table_view(position: Position, viewer: Seat, names: Sequence[str] = SEAT_NAMES) -> Json:
    """The table with `viewer` at the bottom. Every card in `position` shows: pass a seat's view to hide the rest."""
    trump = _marked_suit(position)
    trick = _trick_on_table(position)
    ours = side_of(viewer)
    legal = position.legal_actions() if position.phase is Phase.BID or position.knows_hand(position.turn) else []
    return {
        "phase": position.phase.value,
        "turn": None if position.phase is Phase.OVER else SEAT_LETTERS[position.turn],
        "trump": None if position.trump is None else SUIT_LETTERS[position.trump],
        "upcard": card_code(position.upcard),
        "turned_down": position.round == 2,
        "picked_up": position.is_picked_up,
        "marks": {} if trump is None else _marks(trump),
        "sides": [
            {
                "name": SIDE_NAMES[side],
                "score": position.score[side] if position.score else None,
                "tricks": position.tricks_won[side],
            }
            for side in (ours, 1 - ours)
        ],
        "seats": [_seat_view(position, left_of(viewer, step), names, trump, trick) for step in SEATS],
        "trick_is_over": trick is not None and trick.is_complete,
        "situation": _situation(position, names),
        "rules": write_rules(position.rules),
        "legal": [{"action": action_code(action), "label": label(position, action)} for action in legal],
        "log": _log(position, names),
    }


def _marked_suit(position: Position) -> Suit | None:
    """Trump, or in round one the suit that would be."""
    if position.trump is None and position.round == 1:
        return printed_suit(position.upcard)
    return position.trump


def _marks(trump: Suit) -> dict[str, str]:
    bowers = {right_bower(trump): "right", left_bower(trump): "left"}
    return {card_code(card): bowers.get(card, "trump") for card in DECK if suit_of(card, trump) == trump}


def _trick_on_table(position: Position) -> Trick | None:
    """A finished trick stays in sight until the next lead."""
    return next((trick for trick in reversed(position.tricks) if trick.cards), None)


def _seat_view(position: Position, seat: Seat, names: Sequence[str], trump: Suit | None, trick: Trick | None) -> Json:
    contract = position.contract
    is_maker = contract is not None and contract.maker == seat
    size = HAND_SIZE - len(position.played[seat]) + (position.phase is Phase.DISCARD and seat == position.dealer)
    # The up-card is not shown in an unknown hand, since it may have been the discard.
    held = position.held(seat) if position.hands[seat] else frozenset()
    bids = [(before, bid) for before, bid in _bids(position) if before.turn == seat and before.round == position.round]
    played: Card | None = dict(zip(trick.seats, trick.cards, strict=False)).get(seat) if trick else None
    return {
        "seat": SEAT_LETTERS[seat],
        "name": names[seat],
        "dealer": seat == position.dealer,
        "maker": is_maker,
        "alone": is_maker and contract is not None and contract.alone,
        "out": contract is not None and contract.sitting_out == seat,
        "said": label(*bids[-1]) if bids and contract is None else None,
        "tricks": sum(each.is_complete and each.winner == seat for each in position.tricks),
        "cards": [card_code(card) for card in sort_cards(held, trump)],
        "hidden": max(0, size - len(held)),
        "played": None if played is None else card_code(played),
        "winning": trick is not None and trick.winner == seat,
    }


def _bids(position: Position) -> list[tuple[Position, Bid]]:
    return [(position.rewind(count), bid) for count, bid in enumerate(position.bids)]


def _log(position: Position, names: Sequence[str]) -> list[Json]:
    """What has been said and played, a row for each round and trick. `at` counts the actions before each one."""
    rows: dict[str, list[Json]] = {}

    def add(title: str, at: int, seat: Seat, words: str, won: bool = False) -> None:
        rows.setdefault(title, []).append({"at": at, "name": names[seat], "label": words, "won": won})

    for at, (before, bid) in enumerate(_bids(position)):
        add(f"Round {before.round}", at, before.turn, label(before, bid))
    if position.discard is not None and position.discard in DECK:
        add("Discard", len(position.bids), position.dealer, card_label(position.discard))
    at = len(position.actions) - len(position.plays)
    for number, trick in enumerate(position.tricks, 1):
        for seat, card in zip(trick.seats, trick.cards, strict=False):
            add(f"Trick {number}", at, seat, card_label(card), trick.is_complete and trick.winner == seat)
            at += 1
    return [{"title": title, "moves": moves} for title, moves in rows.items()]


def _situation(position: Position, names: Sequence[str]) -> str:
    up, turn, contract = card_label(position.upcard), names[position.turn], position.contract
    if contract is None:
        if position.phase is Phase.OVER:
            return "Everyone passed twice, and the hand is thrown in."
        if position.round == 1:
            return f"Round one: {up} is up. {turn} to bid."
        stuck = Bid.PASS not in position.legal_actions()
        return f"Round two: {up} was turned down. {turn} {'must name trump' if stuck else 'to bid'}."
    took = f"{'picked' if contract.maker == position.dealer else 'ordered'} up {up}"
    deed = took if contract.round == 1 else f"called {SUIT_NAMES[contract.trump]}"
    turned_down = f" ({up} down)" if contract.round == 2 else ""
    call = f"{names[contract.maker]} {deed}{' alone' if contract.alone else ''}{turned_down}."
    if position.phase is Phase.DISCARD:
        return f"{call} {turn} to discard."
    if position.maker_tricks is None:
        return f"{call} Trick {len(position.tricks)}: {turn} to {'play' if position.tricks[-1].cards else 'lead'}."
    taken, net = position.maker_tricks, position.points(contract.maker)
    result = "A march" if taken == TRICKS else f"Made with {taken} tricks" if taken >= TRICKS_TO_MAKE else "Euchred"
    return f"{call} {result}: {abs(net)} to {SIDE_NAMES[side_of(contract.maker) ^ (net < 0)]}."


def setup_view(position: Position, seat: Seat) -> Json | None:
    """What the Analyse screen needs to open the position as `seat` saw it. None if that hand is not known."""
    view = position.view(seat)
    if len(view.hands[seat]) < HAND_SIZE or (seat == view.dealer and view.discard == UNKNOWN):
        return None
    return {
        "hand": [card_code(card) for card in sort_cards(view.hands[seat], None)],
        "upcard": card_code(view.upcard),
        "seat": seat_number(seat, view.dealer),
        "score": view.score and [view.score[side_of(seat)], view.score[1 - side_of(seat)]],
        "rules": write_rules(view.rules),
        "actions": [UNSEEN if action == UNKNOWN else action_code(action) for action in view.actions],
    }


def theme_view(theme: Theme) -> Json:
    return {"id": theme.value, "label": theme.label, "meaning": theme.meaning}
