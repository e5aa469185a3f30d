"""A position as the Analyse screen keeps it in its address: one player's cards, with that player sitting South."""

from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from solver.game.actions import ACTIONS_BY_CODE, Bid
from solver.game.errors import IllegalError, UnreadableError
from solver.game.position import UNKNOWN, Phase, Position
from solver.game.seats import SOUTH, left_of
from solver.notation.cards import parse_card
from solver.notation.replay import add_hand
from solver.notation.rules import parse_rules
from solver.notation.scores import check_score
from solver.notation.text import quote
from trainer.web.forms import Form, RulesText
from trainer.web.views import UNSEEN

_Word = Annotated[str, Field(max_length=20)]
_Points = Annotated[int, Field(ge=0, le=999)]


class Replayed(NamedTuple):
    position: Position
    fault: IllegalError | None  # why the actions from some point on were left out


class Setup(Form):
    hand: Annotated[list[_Word], Field(max_length=6)]
    upcard: _Word
    seat: Literal[1, 2, 3, 4] = 1  # from the dealer's left
    score: tuple[_Points, _Points] | None = None  # the player's side first
    rules: RulesText = ""
    round: Literal[1, 2] = 1  # without `actions`, everyone has passed up to the player in this round
    actions: Annotated[list[_Word], Field(max_length=40)] | None = None

    def replay(self) -> Replayed:
        """As many of the actions as are legal: changing a card can spoil the later ones."""
        rules = parse_rules(self.rules)
        if self.score:
            check_score(self.score, rules)
        deal = Position(
            left_of(SOUTH, -self.seat), parse_card(self.upcard), (frozenset(),) * 4, rules=rules, seat=SOUTH
        )
        position = add_hand(replace(deal, score=self.score), SOUTH, [parse_card(card) for card in self.hand])
        passes = [Bid.PASS.value] * (4 * (self.round - 1) + self.seat - 1)
        for code in passes if self.actions is None else self.actions:
            if code == UNSEEN:
                continue
            if code not in ACTIONS_BY_CODE:
                raise UnreadableError(f"{quote(code)} is not a bid or a card.", "Write it like 'pass' or 'TH'.")
            try:
                position = position.apply(ACTIONS_BY_CODE[code])
            except IllegalError as fault:
                return Replayed(position, fault)
            if position.phase is Phase.DISCARD and position.dealer != SOUTH:
                position = position.apply(UNKNOWN)
        return Replayed(position, None)

    def position(self) -> Position:
        position, fault = self.replay()
        if fault:
            raise fault
        return position
