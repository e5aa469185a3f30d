"""One seat's view of a position, in the kernels' terms. Nothing that the seat cannot see gets past here."""

from dataclasses import replace
from functools import cached_property

from solver.analysis.numbering import action_numbers
from solver.game.actions import Action, Bid, Under
from solver.game.cards import DECK, HAND_SIZE, Card, printed_suit
from solver.game.errors import InputError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.seats import SEAT_NAMES, SEATS, Seat, left_of, seat_number
from solver.game.styles import Style
from solver.game.touching import touching_groups
from solver.kernels.layout import DISCARD_PILE, KITTY, SWAPPED, Choices, Clues, DealState
from solver.kernels.situations import nearest_needs, rule_bits
from solver.model.model import Model
from solver.model.styles import NUMBERS
from solver.native.records import Array


class Sight:
    """What the seat on turn knows. With `infer` off, it draws no conclusions from what the others chose to do."""

    def __init__(
        self, position: Position, model: Model, infer: bool = True, then: Bid | None = None, style: Style = Style.EXPERT
    ) -> None:
        """`then` is for a dealer whose fifth card is known only as the one discarded after that bid.

        `style` is the seat's own. Advice is for a player who will go on to play well, whatever the table says of them.
        """
        if position.phase is Phase.OVER:
            raise InputError("The hand is over, so there is no decision to make.", "Remove the last bid or card.")
        self.seat = seat = position.turn
        position = position.view(seat)
        if seat == position.went_under or (seat == position.dealer and position.discard is not None):
            position = position.completed().view(seat)
        if position.styles[seat] is not style:
            position = replace(position, styles=(*position.styles[:seat], style, *position.styles[seat + 1 :]))
        self.position, self.model, self.infer, self.then = position, model, infer, then
        self.numbers = action_numbers(printed_suit(position.upcard))
        self.record = _to_discard(position.advance(then)) if then else position  # all that tells of the hidden cards
        if not self.record.knows_hand(seat):
            raise _unknown_hand(position)
        # Without the fifth card, it is not known that a redeal or a swap of unnamed cards was allowed.
        self.actions = [
            action for action in position.legal_actions() if not then or action not in (Bid.REDEAL, Under())
        ]

    @cached_property
    def groups(self) -> list[list[Action]]:
        return [group for group in touching_groups(self.position) if group[0] in self.actions]

    def cards(self, bits: int) -> frozenset[Card]:
        """The cards in a set in the dealt layout."""
        return frozenset(card for card in DECK if bits >> self.numbers[card] & 1)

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
        """The cards that each place is known to have bid and played with."""
        position = self.position
        return [sum(map(self.bit, (position.hand(s) | position.played[s]) - {position.upcard})) for s in self._seats]

    @cached_property
    def _replayed(self) -> tuple[Array, Array]:
        position, rules, needs = self.position, self.position.rules, (0, 0)
        if rules.point_race or (position.score is not None and not rules.points):
            needs = nearest_needs(*rules.needs(position.score or (0, 0), position.dealer)[::-1])
        actions = [SWAPPED if isinstance(action, Under) else self.numbers[action] for action in self.record.actions]
        members = self.model.members
        clues = Clues.new(action_count=len(actions), now=len(position.actions), members=len(members))
        clues["actions"][0, : len(actions)] = actions
        moments = DealState.new(len(members) * (len(actions) + 1)).reshape(len(members), -1)
        moments[:, 0] = DealState.new(
            len(members),
            hands=self.known,
            needs=needs,
            rules=rule_bits(rules),
            styles=[NUMBERS[position.styles[seat]] for seat in self._seats],
            upcard=self.bit(position.upcard),
            member=members,
        )
        self.model.kernels("replay", moments, clues)
        return moments, clues

    def record_alone(self) -> tuple[Array, Array]:
        """[member][step] of states, with only the known cards dealt, and the actions that lead through them."""
        return self._replayed

    def record_with_clues(self, own_too: bool = False) -> tuple[Array, Array]:
        """With the clues in an order that rules out most deals early: the last bidder's call comes first."""
        moments, clues = self._replayed
        phases, places, now = moments["phase"][0].tolist(), moments["turn"][0].tolist(), len(self.position.actions)
        own, last = self.place(self.seat), self.record.passes - (self.record.contract is None)
        found: dict[tuple[int, bool, int], int] = {}
        for step, action in enumerate(self.record.actions if self.infer else ()):
            if action == UNKNOWN or (step < now and (own_too or places[step] != own)):
                key = phases[step], isinstance(action, Under), (last - places[step]) % 4
                found[key] = found.get(key, 0) | 1 << step
        clues = clues.copy()
        clues["steps"][0, : len(found)], clues["count"] = [found[key] for key in sorted(found)], len(found)
        return moments, clues

    def choices(self, actions: list[Action]) -> Array:
        choices = Choices.new(count=len(actions))
        choices["actions"][0, : len(actions)] = [self.numbers[action] for action in actions]
        return choices

    def filled_in(self, sample: Array) -> Position:
        """The position with every card where one `Sample` has it."""
        position, piles = (
            self.position,
            [self.cards(bits) - {self.position.upcard} for bits in sample["dealt"].tolist()],
        )
        hands = [piles[self.place(seat)] for seat in SEATS]
        if position.discard == UNKNOWN:
            position = replace(position, discard=min(piles[DISCARD_PILE], default=position.upcard))
        if (seat := position.went_under) is not None:
            buried = position.buried or piles[KITTY]
            bids = tuple(Under(buried) if isinstance(bid, Under) else bid for bid in position.bids)
            position = replace(position, bids=bids, swapped=hands[seat])
            # Which two cards were kept no longer matters.
            kept = sorted(hands[seat], key=lambda card: card not in position.hands[seat])[: HAND_SIZE - len(buried)]
            hands[seat] = buried.union(kept)
        return replace(position, hands=tuple(hands))


def _to_discard(position: Position) -> Position:
    while position.is_answering_loner:
        position = position.advance(Bid.PASS)
    return replace(position, discard=UNKNOWN)


def _unknown_hand(position: Position) -> InputError:
    seat, name = position.turn, SEAT_NAMES[position.turn]
    if len(position.hand(seat)) == HAND_SIZE:
        return InputError(f"{name} dealt and took the up-card, but the discard is not given.", "Add 'discard:'.")
    if seat == position.went_under and len(position.hands[seat]) == HAND_SIZE:
        return InputError(f"{name} went under, but the new cards are not given.", "Give the three that were taken.")
    return InputError(f"It is {name}'s turn, but {name}'s hand is not known.", "Give all five cards.")
