"""From a setup to its position, through the rules."""

from dataclasses import replace
from typing import NamedTuple

from solver.game.actions import SWAP_SIZE, Action, Bid, Under, action_from_code, action_label
from solver.game.cards import HAND_SIZE, NO_TRUMP, TRUMP_LETTERS, UNKNOWN, Card, Suit
from solver.game.errors import IllegalError, InputError, UnreadableError
from solver.game.partial.deals import fits
from solver.game.position import Phase, Position
from solver.game.rules import TRICKS
from solver.game.seats import SEAT_LETTERS, SEAT_NAMES, SOUTH, Seat, left_of, side_of
from solver.game.told import ANY_CARD, Blank, Told
from solver.notation.clashes import clash
from solver.notation.handfile.hand_cards import add_parts, parse_dead
from solver.notation.record import Hand
from solver.notation.replay import check_deck
from solver.notation.text import quote
from solver.notation.words.cards import parse_card
from solver.notation.words.results import parse_result
from solver.notation.words.rules import parse_rules
from solver.notation.words.scores import check_score
from solver.notation.words.seats import Seating
from solver.notation.words.suppositions import parse_suppositions
from solver.notation.words.table import parse_table
from solver.notation.words.upcards import parse_trump
from trainer.api.analyse import vague
from trainer.api.analyse.possible import unseen_cards, ways_on
from trainer.api.analyse.setups import UNSEEN, WON_BY, sees_pass, told_by
from trainer.api.fields import Fields
from trainer.api.limits import MAX_ACTIONS, MAX_CODE, MAX_LINE


class Replayed(NamedTuple):
    position: Position
    fault: InputError | None = None  # why the actions from some point on were left out
    # If one more card ends a trick and leaves open who took it: the position after it, for each who could have.
    endings: tuple[Position, ...] = ()
    unused: InputError | None = None  # why the dead cards and suppositions were left out
    conceded: int = 0  # the makers' points, where a result is told in place of the rest of the play

    @property
    def hand(self) -> Hand:
        return Hand(self.position, conceded=self.conceded)


def replay(fields: Fields) -> Replayed:
    """As many of the actions as fit: changing a card can spoil the later ones, and a link can be cut short."""
    found = _moves(fields, _codes(fields, "later"))
    if "result" in fields and (hand := with_result(found.position, fields.text("result", 20))):
        found = found._replace(position=hand.checked(), conceded=hand.conceded)
    dead, suppose = fields.text("dead", MAX_LINE, "").strip(), fields.text("suppose", MAX_LINE, "").strip()
    if not (dead or suppose):
        return found
    try:
        told = _what_ifs(found.position, dead, suppose, fields.number("since", 0, MAX_ACTIONS, default=MAX_ACTIONS))
    except InputError as error:
        return found._replace(unused=error)
    endings = [replace(end, told=replace(end.told, dead=told.dead, suppose=told.suppose)) for end in found.endings]
    endings = [end for end in endings if fits(end)] or endings
    return found._replace(position=replace(found.position, told=told), endings=tuple(endings))


def position_of(fields: Fields) -> Position:
    """After `actions`. Any `later` ones only help to work out the cards that are told in part."""
    position, fault, endings, unused, _ = replay(fields)
    if error := fault or unused or (endings and _no_winner()):
        raise error
    if _codes(fields, "later"):
        position = position.rewind(len(_moves(fields, []).position.actions))
    if is_taking(position):
        raise _nothing_taken()
    if is_naming(fields, position):
        raise IllegalError("The joker is turned up, and the suit that the dealer named is not known.", "Give it.")
    return position


def is_naming(fields: Fields, position: Position) -> bool:
    """Whether the joker is turned up, and the player has yet to say which suit the dealer named."""
    return position.must_take_joker and "named" not in fields


def is_taking(position: Position) -> bool:
    """Whether the player has gone under, and has yet to say which three cards came from the kitty."""
    return position.went_under == SOUTH and len(position.swapped - position.hands[SOUTH]) < SWAP_SIZE


def with_result(position: Position, result: str) -> Hand | None:
    """Scored by the makers' tricks, or by a word such as 'euchred'. None if the play so far rules that out."""
    if position.contract is None or position.phase is Phase.OVER:
        return None
    side, said = side_of(position.contract.maker), parse_result(result, position)
    able = [count for count in said if position.tricks_won[side] <= count <= TRICKS - position.tricks_won[1 - side]]
    if able and len(said) == 1:
        position = replace(position, told=replace(position.told, tricks=able[0]))
    return Hand(position, conceded=position.maker_points(able[0])) if able else None


def _nothing_taken() -> InputError:
    return IllegalError("The three cards taken in going under are not known.", "Give three that were not in sight.")


def _no_winner() -> InputError:
    return IllegalError("A trick with a forgotten card needs its winner.", "Add that to its last card, as in '?-N'.")


def _codes(fields: Fields, name: str) -> list[str]:
    return fields.texts(name, MAX_ACTIONS, MAX_CODE) if name in fields else []


def _actions(fields: Fields, deal: Position) -> list[str]:
    passes = 4 * (fields.number("round", 1, 2, default=1) - 1) + fields.number("seat", 1, 4, default=1) - 1
    return (
        _codes(fields, "actions") if "actions" in fields else [Bid.PASS.value] * (0 if deal.must_take_joker else passes)
    )


def _moves(fields: Fields, later: list[str]) -> Replayed:
    """Small cards are told by the trump that is called, so a call in round two has them read again."""
    named = read_trump(fields, "trump")
    deal = _deal(fields, named)
    codes = [] if is_naming(fields, deal) else [*_actions(fields, deal), *later]
    found = _follow(fields, deal, codes)
    called = found.position.trump
    if named is None and called not in (None, found.position.turned) and found.position.told.hands[SOUTH]:
        return _follow(fields, _deal(fields, called), codes)
    return found


def read_trump(fields: Fields, name: str) -> Suit | None:
    """A suit, or `N` for no trump."""
    if name not in fields:
        return None
    return NO_TRUMP if (text := fields.text(name, 20)) == TRUMP_LETTERS[NO_TRUMP] else parse_trump(text, 0)


def _joker_suit(fields: Fields) -> Suit:
    if (suit := read_trump(fields, "named")) is None or suit == NO_TRUMP:
        raise IllegalError("The dealer who turns up the joker names a suit.", "Give one of the four.")
    return suit


def _deal(fields: Fields, trump: Suit | None) -> Position:
    dealer = left_of(SOUTH, -fields.number("seat", 1, 4, default=1))
    rules = parse_rules(fields.text("rules", MAX_LINE, ""))
    styles = parse_table(fields.text("table", MAX_LINE, "")).styles(dealer, SOUTH)
    score = fields.pair("score", 999) if "score" in fields else None
    if score:
        check_score(score, rules)
    (upcard, blank), hands = vague.read_upcard(fields.text("upcard", MAX_CODE), rules.deck), (frozenset[Card](),) * 4
    deal = Position(dealer, upcard, hands, score=score, rules=rules, seat=SOUTH, styles=styles, told=Told(upcard=blank))
    if deal.must_take_joker and "named" in fields:
        deal = replace(deal, joker_suit=_joker_suit(fields))
    codes = [vague.FORGOTTEN if code == vague.KEPT else code for code in fields.texts("hand", HAND_SIZE + 1, MAX_CODE)]
    codes += filter(str.strip, fields.text("shape", MAX_LINE, "").split(","))
    check_deck([upcard], rules)
    parts = vague.read_parts(codes, told_by(deal) if trump is None else trump, rules.deck)
    return _checked(add_parts(deal, SOUTH, parts, False))


def _checked(position: Position) -> Position:
    if not fits(position):
        raise clash(position, {})
    return position


def _follow(fields: Fields, position: Position, codes: list[str]) -> Replayed:
    taken = frozenset(map(parse_card, fields.texts("taken", SWAP_SIZE) if "taken" in fields else []))
    is_kept = vague.KEPT in fields.texts("hand", HAND_SIZE + 1, MAX_CODE)
    codes = [code for code in codes if code != UNSEEN]
    for count, code in enumerate(codes, 1):
        if (
            is_kept
            and position.phase is Phase.DISCARD
            and code in vague.short_blanks(told_by(position), position.rules.deck)
        ):
            position = replace(position, told=replace(position.told, is_kept=True))
        try:
            ways = _after(position, code, taken)
        except InputError as fault:
            return Replayed(position, fault)
        if len(ways) > 1:
            return Replayed(position, _no_winner() if count < len(codes) else None, tuple(ways))
        (position,) = ways
    return Replayed(position)


def _read_move(position: Position, code: str) -> tuple[Action | Blank, Seat | None]:
    """The move, and who is said to have taken the trick that it ends."""
    move, mark, letter = code.rpartition(WON_BY)
    winner = SEAT_LETTERS.index(letter) if mark and letter in list(SEAT_LETTERS) else None
    move = code if winner is None else move
    try:
        return action_from_code(move), winner
    except KeyError:
        if position.phase is Phase.EXCHANGE and move == vague.FORGOTTEN:
            return ANY_CARD, winner
        if position.phase in (Phase.DISCARD, Phase.PLAY) and (
            " " in move or move in vague.short_blanks(0, position.rules.deck)
        ):
            blank = vague.read_blank(move, told_by(position), position.rules.deck)
            return min(blank.cards) if len(blank.cards) == 1 else blank, winner
        raise UnreadableError(f"{quote(code)} is not a bid or a card.", "Write it like 'pass' or 'TH'.") from None


def _after(position: Position, code: str, taken: frozenset[Card]) -> list[Position]:
    move, winner = _read_move(position, code)
    if is_taking(position):
        raise _nothing_taken()
    ways = list(ways_on(position, move))
    if not ways:
        name, label = SEAT_NAMES[position.turn], move.words if isinstance(move, Blank) else action_label(move)
        cause = f"{name} cannot have chosen {label}: no deal of the unseen cards allows it."
        raise IllegalError(cause, "Check the earlier moves.")
    if isinstance(move, Under) and position.turn == SOUTH:
        if not move.cards:
            raise IllegalError("The three cards that you gave up are missing.", "Write it like 'under 9S TC 9D'.")
        if len(taken) == SWAP_SIZE and taken <= unseen_cards(position):
            return [replace(ways[0], swapped=ways[0].swapped | taken)]
    if position.phase is not Phase.PLAY:
        return [_past_unseen(ways[0])]
    # A winner that a changed card has ruled out is asked for again.
    return [way for way in ways if way.winners[-1:] == (winner,)] or ways


def _past_unseen(position: Position) -> Position:
    """After any cards that the others discard or pass out of the player's sight."""
    if position.phase is Phase.DISCARD and position.dealer != SOUTH:
        position = position.apply(UNKNOWN)
    while position.phase is Phase.EXCHANGE and not sees_pass(position, len(position.passed), SOUTH):
        position = position.apply(UNKNOWN)
    return position


def _what_ifs(position: Position, dead: str, suppose: str, since: int) -> Told:
    """'Has' speaks of the cards held after the first `since` actions, when it was supposed."""
    told, then = position.told, position.rewind(min(since, len(position.actions)))
    if dead:
        told = replace(told, dead=parse_dead(dead, told_by(position), position.rules.deck))
    if suppose:
        seating = Seating(position.dealer, SOUTH)
        told = replace(told, suppose=parse_suppositions(suppose, seating, told_by(then), then.played, then.rules.deck))
    return _checked(replace(position, told=told)).told
