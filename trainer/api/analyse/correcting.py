"""Correcting a card or a move of a hand that has been entered, and keeping every later move that still fits.

A card belongs to its seat and its trick, not to its place in the list, since a correction can change who leads.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from solver.game.actions import ACTIONS_BY_CODE, action_label
from solver.game.cards import CARDS, HAND_SIZE, card_code
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_LETTERS, SEAT_NAMES, SOUTH, Seat
from solver.support.words import listed
from trainer.api.analyse.replaying import Replayed, replay
from trainer.api.analyse.setups import SETUP_FIELDS, UNSEEN, WON_BY, action_codes, setup_of
from trainer.api.analyse.vague import FORGOTTEN
from trainer.api.context import Context, Json
from trainer.api.fields import Fields
from trainer.api.limits import MAX_CODE
from trainer.wording.numbers import counted

_PASSED = -1


class _Turn(NamedTuple):
    trick: int  # from 1; or 0 for the discard, or `_PASSED`
    seat: Seat

    @property
    def words(self) -> str:
        whose = "your" if self.seat == SOUTH else f"{SEAT_NAMES[self.seat]}'s"
        if self.trick == _PASSED:
            return f"{whose} passed card"
        return f"{whose} card in trick {self.trick}" if self.trick else f"{whose} discard"


@dataclass
class _Record:
    bids: list[str]
    cards: dict[_Turn, str]
    winners: list[Seat]
    taken: list[str]


def correct(_context: Context, given: Json) -> Json:
    """`setup` is the hand as it stands. It is given another `hand` and `upcard`, or another `action` `at` a move."""
    fields = Fields(given, "setup", "hand", "upcard", "trump", "named", "at", "action")
    setup = fields.mapping("setup") | {"dead": None, "suppose": None, "result": None}
    found = replay(Fields(setup, *SETUP_FIELDS))
    old, meant = _record(found), _record(found)
    if "action" in fields:
        at = fields.number("at", 0, len(old.bids) + len(old.cards) - 1)
        chosen = _put_move(meant, at, fields.text("action", MAX_CODE))
    else:
        setup |= {"hand": fields.texts("hand", HAND_SIZE, MAX_CODE), "upcard": fields.text("upcard", MAX_CODE)}
        setup |= {name: given.get(name) for name in ("trump", "named")}
        chosen = _put_card(meant, found.position, _replay(setup, []).position)
    new = _fitting(setup | {"taken": meant.taken}, meant, found.position)
    actions = action_codes(new.position)
    if new.endings:
        actions.append(_without_winner(action_codes(new.endings[0])[-1]))
    return {"actions": actions, "taken": meant.taken, "notes": [*_notes(old, meant, _record(new), chosen)]}


def _replay(setup: Json, codes: list[str]) -> Replayed:
    return replay(Fields(setup | {"actions": codes}, *SETUP_FIELDS))


def _record(found: Replayed) -> _Record:
    position = found.endings[0] if found.endings else found.position
    turns = [_Turn(0, position.dealer)] * (position.discard is not None)
    turns += [_Turn(_PASSED, seat) for seat in position.passers[: len(position.passed)]]
    turns += [_Turn(number, seat) for number, trick in enumerate(position.tricks, 1) for seat in trick.seats]
    codes, count = action_codes(position), len(position.bids)
    cards = {turn: _without_winner(code) for turn, code in zip(turns, codes[count:], strict=False)}
    winners = [trick.winner for trick in found.position.tricks if trick.is_complete]
    return _Record(codes[:count], cards, winners, setup_of(position, SOUTH)["taken"])


def _without_winner(code: str) -> str:
    card, _, letter = code.rpartition(WON_BY)
    return card if card and letter in list(SEAT_LETTERS) else code


def _put_move(record: _Record, at: int, code: str) -> _Turn | None:
    """A card that stands elsewhere in the hand changes places with the old one. Returns the turn corrected."""
    if at < len(record.bids):
        record.bids[at] = code
        return None
    turn = list(record.cards)[at - len(record.bids)]
    if code in ACTIONS_BY_CODE:
        old = record.cards[turn]
        for each, card in record.cards.items():
            # A card that was passed stands twice: with the giver, and where it went next.
            if card == code and (each.trick != _PASSED or each.seat == turn.seat):
                record.cards[each] = old
            elif card == old != FORGOTTEN and turn.trick == _PASSED < each.trick:
                record.cards[each] = code
    record.cards[turn] = code
    return turn


def _put_card(record: _Record, before: Position, dealt: Position) -> _Turn | None:
    """The same for a card of the player's hand, or the up-card."""
    old, new = before.hands[SOUTH], dealt.hands[SOUTH]
    if old == new or (before.dealer == SOUTH and before.is_picked_up):
        old, new = old | {before.upcard}, new | {dealt.upcard}
    gone, come = ([card_code(card) for card in cards if card in CARDS] for cards in (old - new, new - old))
    if len(gone) != 1 or len(come) != 1:
        return None
    chosen = next((turn for turn, code in record.cards.items() if code == gone[0]), None)
    swapped = {gone[0]: come[0], come[0]: gone[0]}
    record.bids = [" ".join(swapped.get(word, word) for word in bid.split()) for bid in record.bids]  # going under
    record.cards = {turn: swapped.get(code, code) for turn, code in record.cards.items()}
    record.taken = [swapped.get(code, code) for code in record.taken]
    return chosen


def _fitting(setup: Json, record: _Record, before: Position) -> Replayed:
    codes, found = list[str](), _replay(setup, [])
    while found.position.phase is not Phase.OVER and not found.endings:
        tried = ((code, _replay(setup, [*codes, code])) for code in _candidates(record, found.position, before))
        if not (step := next(((code, after) for code, after in tried if not after.fault), None)):
            break
        codes, found = [*codes, step[0]], step[1]
    return found


def _candidates(record: _Record, position: Position, before: Position) -> list[str]:
    """The move recorded for this turn. While trump is the same, a card that cannot be right counts as forgotten."""
    if position.phase is Phase.BID:
        return record.bids[len(position.bids) :][:1]
    trick = {Phase.DISCARD: 0, Phase.EXCHANGE: _PASSED}.get(position.phase, len(position.tricks))
    turn = _Turn(trick, position.turn)
    codes = [record.cards[turn]] if turn in record.cards else []
    goes_on = codes or 0 < turn.trick <= len(record.winners) or any(other.trick > turn.trick for other in record.cards)
    codes += [FORGOTTEN] * bool(goes_on and position.trump == before.trump)
    winner = record.winners[turn.trick - 1 : turn.trick] if turn.trick > 0 else []
    return [WON_BY.join([code, *(SEAT_LETTERS[seat] for seat in winner)]) for code in codes]


def _notes(old: _Record, meant: _Record, new: _Record, chosen: _Turn | None) -> Iterator[str]:
    """All that has changed besides what the player asked for."""
    for turn, code in new.cards.items():
        if turn != chosen and code in ACTIONS_BY_CODE and code != old.cards.get(turn):
            is_same = chosen is not None and code == new.cards.get(chosen)
            why = "That card was passed" if is_same else "The two cards changed places"
            yield f"{why}, so {turn.words} is now {action_label(ACTIONS_BY_CODE[code])}."
    if gaps := [turn for turn, code in new.cards.items() if code == FORGOTTEN != meant.cards.get(turn)]:
        yield f"Marked as not remembered, since what was entered does not fit: {listed([turn.words for turn in gaps])}."
    pairs = enumerate(zip(old.winners, new.winners, strict=False), 1)
    if won := [f"trick {n} to {'you' if now == SOUTH else SEAT_NAMES[now]}" for n, (was, now) in pairs if was != now]:
        yield f"That gives {listed(won)}."
    lost = sum(turn not in new.cards and code != UNSEEN for turn, code in old.cards.items())
    if lost := lost + (0 if new.cards else len(old.bids[len(new.bids) :])):
        yield f"Took back {counted(lost, 'move')} that no longer fitted."
