"""One seat's view of a position, in the kernels' terms. Nothing that the seat cannot see gets past here."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from solver.analysis.numbering import action_numbers
from solver.game.actions import Action, Under
from solver.game.cards import HAND_SIZE, UNKNOWN, Card
from solver.game.errors import InputError
from solver.game.lazy import cached_property
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_NAMES, SEATS, Seat, left_of, seat_number
from solver.game.styles import Manner, Style
from solver.game.touching import touching_groups
from solver.kernels.encoding import nearest_needs, rule_bits
from solver.kernels.layout import CLUB, DEALER, DISCARD_PILE, SWAPPED, Choices, Clues, DealState
from solver.model.model import Model
from solver.model.styles import numbered, salt_of, with_scouted
from solver.native.records import Array


class View:
    """What the seat on turn knows. With `infer` off, it draws no conclusions from what the others chose to do."""

    def __init__(self, position: Position, model: Model, infer: bool = True, style: Manner = Style.EXPERT) -> None:
        """`style` is the seat's own. Advice is for a player who will play on well, whatever the table says of them."""
        self.position, self.model, self.infer = own_view(position, style), model.under(position.rules), infer
        self.seat = position.turn
        if not self.position.is_told_in_full(self.seat):
            raise unknown_hand(self.position)
        self.numbers = action_numbers(position.turned, position.rules)
        self.actions = self.position.legal_actions()

    @cached_property
    def groups(self) -> list[list[Action]]:
        return touching_groups(self.position)

    @cached_property
    def choice_models(self) -> Array:
        return choice_models_at(self.position, self.model)

    def cards(self, bits: int) -> frozenset[Card]:
        """The cards in a set in the dealt layout."""
        return frozenset(card for card in self.position.rules.deck if bits >> self.numbers[card] & 1)

    def bit(self, card: Card) -> int:
        return 1 << self.numbers[card]

    def place(self, seat: Seat) -> int:
        """A seat as the kernels number it."""
        return seat_number(seat, self.position.dealer) - 1

    @cached_property
    def _seats(self) -> list[Seat]:
        """The seat in each place."""
        return [left_of(self.position.dealer, place + 1) for place in SEATS]

    @cached_property
    def known(self) -> list[int]:
        """The cards that each place is known to have bid with."""
        position = self.position
        return [sum(map(self.bit, position.shown(seat) - {position.upcard})) for seat in self._seats]

    @cached_property
    def history(self) -> tuple[Array, Array]:
        """[member][step] of states, with only the known cards dealt, and the actions that lead through them."""
        position = self.position
        actions = [SWAPPED if isinstance(action, Under) else self.numbers[action] for action in self.position.actions]
        members = self.model.members
        clues = Clues.new(action_count=len(actions), now=len(position.actions), members=len(members))
        clues["salt"] = salt_of(self.choice_models)
        clues["actions"][0, : len(actions)] = actions
        moments = DealState.new(len(members) * (len(actions) + 1)).reshape(len(members), -1)
        moments[:, 0] = starting_states(position, self.model)
        moments["hands"][:, 0] = self.known
        self.model.kernels.replay(moments, clues)
        return moments, clues

    def held(self, samples: Array, seat: Seat) -> Array:
        """For each sampled deal, the cards that the seat holds now or has played, in the dealt layout."""
        position, dealt = self.position, samples["dealt"]
        cards = dealt[:, self.place(seat)]
        if seat == position.dealer and position.is_picked_up:
            known = 0 if position.discard in (None, UNKNOWN) else self.bit(position.discard or 0)
            cards = (cards | self.bit(position.upcard)) & ~dealt[:, DISCARD_PILE] & ~known
        return cards ^ samples["passed"][:, 0] ^ samples["passed"][:, 1] if seat in position.passers else cards

    def choices(self, actions: Sequence[Action], copies: int = 1) -> Array:
        choices = Choices.new(copies, count=len(actions))
        choices["actions"][:, : len(actions)] = [self.numbers[action] for action in actions]
        return choices


_last = threading.local()


def view_of(position: Position, model: Model) -> View:
    """A verdict, its reasons and its habits ask for the same one in turn, so each thread keeps its last."""
    if getattr(_last, "asked", None) != (position, model):
        _last.view, _last.asked = View(position, model), (position, model)
    view: View = _last.view
    return view


def own_view(position: Position, style: Manner = Style.EXPERT) -> Position:
    """That of the seat on turn, with all that follows from it filled in."""
    if position.phase is Phase.OVER:
        raise InputError("The hand is over, so there is no decision to make.", "Remove the last bid or card.")
    seat = position.turn
    position = position.view(seat)
    if (
        seat == position.went_under
        or (seat == position.dealer and position.discard is not None)
        or any(position.unseen_passes(seat))
    ):
        position = position.completed().view(seat)
    if position.styles[seat] != style:
        position = replace(position, styles=(*position.styles[:seat], style, *position.styles[seat + 1 :]))
    return position


def choice_models_at(position: Position, model: Model) -> Array:
    """Those that its `starting_states` refer to."""
    return with_scouted(model.choice_models, model.people, position.styles)


def starting_states(position: Position, model: Model) -> Array:
    """For each member, the state before the first bid, with no hands dealt."""
    rules, needs = position.rules, (0, 0)
    if rules.point_race or (position.score is not None and not rules.points):
        needs = nearest_needs(*rules.needs(position.score or (0, 0), position.dealer)[::-1])
    seats = [left_of(position.dealer, place + 1) for place in SEATS]
    styles, scouted = zip(*(numbered(position.styles[seat], seat) for seat in seats), strict=True)
    return DealState.new(
        len(model.members),
        needs=needs,
        rules=rule_bits(rules),
        styles=styles,
        scouted=scouted,
        people=sum(1 << place for place in SEATS if styles[place] < CLUB and seats[place] != position.turn),
        values=model.values_at,
        upcard=1 << action_numbers(position.turned, rules)[position.upcard],
        **dict.fromkeys(("passes", "turn"), DEALER * position.must_take_joker),
        member=model.members,
    )


def unknown_hand(position: Position) -> InputError:
    seat, name = position.turn, SEAT_NAMES[position.turn]
    if len(position.hand(seat)) == HAND_SIZE:
        return InputError(f"This needs every card that {name} could see.", "Name those that are missing.")
    if seat == position.went_under and len(position.hands[seat]) == HAND_SIZE:
        return InputError(f"{name} went under, but the new cards are not given.", "Give the three that were taken.")
    return InputError(f"It is {name}'s turn, but {name}'s hand is not known.", "Give all five cards.")
