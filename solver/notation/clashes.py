"""Which statements clash, when no deal fits all that is told of a hand."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from solver.game.cards import CARDS, JOKER, STANDARD_DECK, UNKNOWN, card_label, some_card, sort_cards
from solver.game.errors import IllegalError
from solver.game.partial.deals import fits
from solver.game.position import Position
from solver.game.seats import SEAT_NAMES, SEATS, Seat
from solver.game.told import Supposition
from solver.notation.question.readback import hand_words

_MOST_NAMED = 5


class _Statement(NamedTuple):
    key: str
    words: str
    dropped: Callable[[Position], Position]


def clash(position: Position, lines: Mapping[str, int | None]) -> IllegalError:
    """For a position that is not possible. `lines` has the line of each key of a hand file."""
    winners = tuple(trick.winner for trick in position.tricks if trick.is_complete)
    starts = (replace(position, plays=position.plays[:count], winners=winners) for count in range(len(position.plays)))
    position = next((start for start in starts if not fits(start)), replace(position, winners=winners))
    needed = []
    for statement in _statements(position):
        if fits(weaker := statement.dropped(position)):
            needed.append(statement)
        else:
            position = weaker
    if sum(position.tricks_won):
        needed += _winner(position)
    return _error(needed, lines, position)


def _winner(position: Position) -> list[_Statement]:
    """That of the last finished trick, if the fault goes with another."""
    done = [trick for trick in position.tricks if trick.is_complete]
    others = (replace(position, winners=(*position.winners[: len(done) - 1], seat)) for seat in done[-1].seats)
    if not any(fits(other) for other in others):
        return []
    return [_Statement("won", f"{SEAT_NAMES[done[-1].winner]} took trick {len(done)}", lambda same: same)]


def _error(needed: list[_Statement], lines: Mapping[str, int | None], position: Position) -> IllegalError:
    places = [lines.get(statement.key) for statement in needed]
    said = [
        f"{statement.words} (line {line})" if line and len(set(places)) > 1 else statement.words
        for statement, line in zip(needed, places, strict=True)
    ]
    if len(said) > _MOST_NAMED or not said:
        said = [*said[-1:], "the rest of the hand is as told"]
    if len(said) == 1:
        deck = position.rules.deck
        count = "three" if deck == STANDARD_DECK else deck.face_down
        face_down = f"the deck has {len(deck)} cards, of which {count} are face down"
        said.append("the tricks went as told" if position.plays else face_down)
    cause = f"These cannot {'both' if len(said) == 2 else 'all'} be true: {'; '.join(said)}."
    is_flag = any(lines.get(statement.key, 0) is None for statement in needed)  # which is then named in its place
    return IllegalError(cause, "Change one of them.", line=None if is_flag else max(filter(None, places), default=None))


def _told(position: Position, **changes: Any) -> Position:
    return replace(position, told=replace(position.told, **changes))


def _statements(position: Position) -> Iterator[_Statement]:
    told = position.told
    for seat in SEATS:
        if position.hands[seat] or told.hands[seat]:
            words = f"{SEAT_NAMES[seat]} holds {hand_words(position, seat)}"
            yield _Statement(SEAT_NAMES[seat].lower(), words, partial(_without_hand, seat))
    if position.upcard != JOKER and (position.upcard in CARDS or told.upcard):
        words = f"the up-card is {told.upcard.words if told.upcard else card_label(position.upcard)}"
        yield _Statement("upcard", words, _without_upcard)
    if position.discard is not None and (position.discard in CARDS or told.discard):
        words = f"the discard is {told.discard.words if told.discard else card_label(position.discard)}"
        yield _Statement("discard", words, lambda each: _told(replace(each, discard=UNKNOWN), discard=None))
    if known := [card_label(card) for card in position.passed if card != UNKNOWN]:
        words = f"{' and '.join(known)} {'was' if len(known) == 1 else 'were'} passed"
        yield _Statement("passed", words, lambda each: replace(each, passed=(UNKNOWN,) * len(each.passed)))
    if told.dead:
        cards = " ".join(map(card_label, sort_cards(told.dead, None)))
        words = f"{cards} {'is' if len(told.dead) == 1 else 'are'} dead"
        yield _Statement("dead", words, lambda each: _told(each, dead=frozenset()))
    for one in told.suppose:
        yield _Statement("suppose", f"it is supposed that {one.words}", partial(_without_supposition, one))
    turns = [(seat, number) for number, trick in enumerate(position.tricks, 1) for seat in trick.seats]
    for index, (card, (seat, number)) in enumerate(zip(position.plays, turns, strict=False)):
        if (name := told.play(index).words if card == UNKNOWN else card_label(card)) != "?":
            words = f"{SEAT_NAMES[seat]} played {name} in trick {number}"
            yield _Statement("play", words, partial(_without_card, index))


def _without_hand(seat: Seat, position: Position) -> Position:
    hands = tuple(frozenset() if other == seat else hand for other, hand in enumerate(position.hands))
    parts = tuple(() if other == seat else each for other, each in enumerate(position.told.hands))
    is_kept = position.told.is_kept and seat != position.dealer
    return _told(replace(position, hands=hands), hands=parts, is_kept=is_kept)


def _without_upcard(position: Position) -> Position:
    return _told(replace(position, upcard=some_card(position.turned)), upcard=None)


def _without_supposition(one: Supposition, position: Position) -> Position:
    return _told(position, suppose=tuple(other for other in position.told.suppose if other != one))


def _without_card(index: int, position: Position) -> Position:
    plays = (*position.plays[:index], UNKNOWN, *position.plays[index + 1 :])
    return _told(replace(position, plays=plays), plays=tuple(each for each in position.told.plays if each[0] != index))
