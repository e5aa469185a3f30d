"""A position as the page draws it. Whatever takes the rules to know is worked out here."""

from collections.abc import Iterable, Sequence

from puzzles.kinds import Difficulty
from solver.explain import Theme
from solver.game.actions import Action, Under, action_code
from solver.game.cards import (
    CARDS,
    HAND_SIZE,
    JOKER,
    SUIT_LETTERS,
    TRUMP_LETTERS,
    UNKNOWN,
    Card,
    Deck,
    Suit,
    bowers,
    card_code,
    card_label,
    sort_cards,
)
from solver.game.partial.holdings import parts_of
from solver.game.position import Phase, Position, Trick
from solver.game.seats import SEAT_LETTERS, SEAT_NAMES, SEATS, SIDE_NAMES, Seat, left_of, side_of
from solver.game.styles import Style
from solver.game.told import ANY_CARD
from solver.notation.words.rules import rule_names, write_rules
from solver.results import Decision
from trainer.api.analyse import vague
from trainer.api.analyse.setups import sees_pass, told_by
from trainer.api.context import Json
from trainer.practice.lessons import lesson_for
from trainer.practice.question import is_right, themes_of_answer
from trainer.wording.hands import blank_label, choice_label, may_take_over, reminders, situation
from trainer.wording.prompts import likely_trump
from trainer.wording.verdicts import why


def replies_json(position: Position, decision: Decision, themes: Sequence[Theme] = ()) -> Json:
    """The reply to every answer, for a page that asks with no server behind it. `themes` go with a right one."""
    return {
        action_code(choice.action): {
            "right": is_right(choice),
            "reason": why(decision.with_played(choice.action)),
            "themes": [theme_json(theme) for theme in themes_of_answer(position, decision, choice.action) or themes],
            "lesson": (lesson := lesson_for(position, decision.with_played(choice.action))) and lesson.to_dict(),
        }
        for choice in decision.choices
    }


def legal_json(position: Position, actions: Iterable[Action]) -> list[Json]:
    return [
        {"action": action_code(action), "label": choice_label(position, action)}
        | ({"cards": sorted(map(card_code, action.cards))} if isinstance(action, Under) else {})
        for action in actions
    ]


def table_json(position: Position, viewer: Seat, names: Sequence[str] = SEAT_NAMES, has_log: bool = True) -> Json:
    """The table with `viewer` at the bottom. Every card in `position` shows: pass a seat's view to hide the rest."""
    trump = likely_trump(position)
    trick = _trick_on_table(position)
    ours = side_of(viewer)
    # In a hand told in part, the known cards do not show which of them may be played.
    legal = position.legal_actions() if position.phase is Phase.BID or position.knows_hand(position.turn) else []
    seats = [_seat_json(position, left_of(viewer, step), names, trump, trick) for step in SEATS]
    if position.seat == viewer:
        seats[0]["style"] = None  # the reader's own plays no part
    return {
        "phase": position.phase.value,
        "turn": None if position.phase is Phase.OVER else SEAT_LETTERS[position.turn],
        "trump": None if position.trump is None else TRUMP_LETTERS[position.trump],
        "upcard": card_code(position.upcard),
        "turned_down": position.round == 2,
        "answering_loner": position.is_answering,
        "picked_up": position.is_picked_up,
        "marks": {} if trump is None else _marks(position.rules.deck, trump),
        "sides": [
            {
                "name": SIDE_NAMES[side],
                "score": position.score[side] if position.score else None,
                "tricks": position.tricks_won[side],
            }
            for side in (ours, 1 - ours)
        ],
        "seats": seats,
        "trick_is_over": trick is not None and trick.is_complete,
        "situation": situation(position, names),
        "rules": write_rules(position.rules),
        "rule_names": rule_names(position.rules),
        "reminders": reminders(position),
        "legal": legal_json(position, legal),
        "log": _log(position, names) if has_log else [],
    } | _of_other_euchres(position)


def _of_other_euchres(position: Position) -> Json:
    """Only the fields that say something."""
    fields = {
        "joker_suit": position.upcard == JOKER and SUIT_LETTERS[position.turned],
        "is_named": position.must_take_joker and position.contract is None,
        "may_take_over": may_take_over(position),
        "passing": position.phase is Phase.EXCHANGE and ("back" if position.passed else "first"),
    }
    return {name: value for name, value in fields.items() if value}


def _marks(deck: Deck, trump: Suit) -> dict[str, str]:
    named = dict(zip(bowers(trump), ("right", "left"), strict=False))
    return {card_code(card): named.get(card, "trump") for card in sorted(deck.trumps(trump))}


def _trick_on_table(position: Position) -> Trick | None:
    """A finished trick stays in sight until the next lead."""
    return next((trick for trick in reversed(position.tricks) if trick.cards), None)


def _seat_json(position: Position, seat: Seat, names: Sequence[str], trump: Suit | None, trick: Trick | None) -> Json:
    contract = position.contract
    is_maker = contract is not None and contract.maker == seat
    stage, heard = _stage_of_bidding(position), _bids(position) if contract is None or position.is_answering else []
    bids = [(before, bid) for before, bid in heard if (before.turn, _stage_of_bidding(before)) == (seat, stage)]
    is_speaking = bids and not isinstance(bids[-1][1], Under)
    laid = [code for player, code in _laid(position) if player == seat]
    has_played = trick is not None and seat in trick.seats[: len(trick.cards)]
    return {
        "seat": SEAT_LETTERS[seat],
        "name": names[seat],
        "dealer": seat == position.dealer,
        "maker": is_maker,
        "alone": is_maker and contract is not None and contract.alone,
        "out": contract is not None and seat in contract.absent,
        "defends_alone": contract is not None and contract.lone_defender == seat,
        "went_under": position.went_under == seat,
        "style": None if position.styles[seat] is Style.EXPERT else _brief(position.styles[seat].label),
        "said": choice_label(*bids[-1]) if is_speaking else None,
        "tricks": sum(each.is_complete and each.winner == seat for each in position.tricks),
        **_hand_json(position, seat, trump, HAND_SIZE - len(laid)),
        "played": laid[-1] if has_played else None,
        "winning": trick is not None and trick.winner == seat and (trick.is_complete or UNKNOWN not in trick.cards),
    } | ({"was_taken_over": True} if contract and contract.is_taken_over and contract.caller == seat else {})


def _laid(position: Position) -> list[tuple[Seat, str]]:
    """Who played each card, and its code."""
    seats = (seat for trick in position.tricks for seat in trick.seats)
    return [
        (
            seat,
            vague.blank_code(position.told.play(place), told_by(position), position.rules.deck)
            if card == UNKNOWN
            else card_code(card),
        )
        for place, (card, seat) in enumerate(zip(position.plays, seats, strict=False))
    ]


def _hand_json(position: Position, seat: Seat, trump: Suit | None, size: int) -> Json:
    """`gone` counts those of the cards shown that have been laid down, where it is not known which."""
    size += position.phase is Phase.DISCARD and seat == position.dealer
    if seat in position.passers:
        size += sum(-1 if giver == seat else 1 for giver in position.passers[: len(position.passed)])
    parts = parts_of(position, seat)
    # The up-card is not shown in an unknown hand, since it may have been the discard.
    held = position.held(seat) if (position.hand(seat) or parts) and size else frozenset()
    cards = [card_code(card) for card in sort_cards(held.intersection(CARDS), trump)]
    # A card that was not listed may be the one of unknown rank, or any of those told by their kind.
    is_intact = position.played[seat] <= position.hand(seat) | {position.upcard} and not position.has_forgotten(seat)
    is_kept = seat != position.dealer or position.told.is_kept or position.discard in (None, *position.hand(seat))
    is_passed_on = seat in position.passers and position.passed and not {*position.passed} <= _named(position, seat)
    if is_intact and is_kept and size and not is_passed_on:
        codes = vague.part_codes(parts, told_by(position), position.rules.deck)[0]
        cards += [vague.upcard_code(position)] * (not held <= {*CARDS}) + codes[: sum(part.size for part in parts)]
    return {"cards": cards, "hidden": max(0, size - len(cards)), "gone": max(0, len(cards) - size)}


def _named(position: Position, seat: Seat) -> set[Card]:
    """The cards of an exchange that cannot be among those told in part: listed, picked up, or given by partner."""
    given = (card for giver, card in zip(position.passers, position.passed, strict=False) if giver != seat)
    return {*position.hand(seat), position.upcard, *given}


def _stage_of_bidding(position: Position) -> str:
    if position.is_answering:
        return "Alone?" if position.rules.partner_alone else "Defence"
    return f"Round {position.round}"


def _bids(position: Position) -> list[tuple[Position, Action]]:
    return [(position.rewind(count), bid) for count, bid in enumerate(position.bids)]


def _log(position: Position, names: Sequence[str]) -> list[Json]:
    """What has been said and played, a row for each round and trick. `at` counts the actions before each one."""
    rows: dict[str, list[Json]] = {}

    def add(title: str, at: int, seat: Seat, words: str, won: bool = False) -> None:
        rows.setdefault(title, []).append({"at": at, "name": names[seat], "label": words, "won": won})

    for at, (before, bid) in enumerate(_bids(position)):
        add(_stage_of_bidding(before), at, before.turn, choice_label(before, bid))
    if position.discard is not None and position.discard in CARDS:
        add("Discard", len(position.bids), position.dealer, card_label(position.discard))
    elif position.discard is not None and position.seat == position.dealer:
        add("Discard", len(position.bids), position.dealer, blank_label(position.told.discard or ANY_CARD))
    start = len(position.bids) + (position.discard is not None)
    for place, (giver, card) in enumerate(zip(position.passers, position.passed, strict=False)):
        if card != UNKNOWN:
            add("Passed", start + place, giver, card_label(card))
        elif position.seat is not None and sees_pass(position, place, position.seat):
            add("Passed", start + place, giver, blank_label(ANY_CARD))
    at = first = len(position.actions) - len(position.plays)
    for number, trick in enumerate(position.tricks, 1):
        for seat, card in zip(trick.seats, trick.cards, strict=False):
            words = blank_label(position.told.play(at - first)) if card == UNKNOWN else card_label(card)
            add(f"Trick {number}", at, seat, words, trick.is_complete and trick.winner == seat)
            at += 1
    return [{"title": title, "moves": moves} for title, moves in rows.items()]


def origin(difficulty: Difficulty | None) -> str | None:
    return difficulty and difficulty.capitalize()


def theme_json(theme: Theme) -> Json:
    return {"id": theme.value, "label": theme.label, "meaning": theme.meaning}


def _brief(name: str) -> str:
    """For a badge beside a seat."""
    return name if len(name) <= 10 else f"{name[:9].rstrip()}…"
