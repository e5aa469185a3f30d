"""The memo's keys. Each holds only what its answer depends on, so that many questions share it.

A trail is a hash of the table, and of all that every seat has seen happen but the score. The decisions of one hand
share their trails as far as they go, and so do the cells of a grid and the ways to fill in one's own cards.
"""

from solver.kernels.bits import lowest_index, stream
from solver.kernels.built import HIDDEN, IS_WIDE
from solver.kernels.choice import choice_model_of
from solver.kernels.layout import DISCARDING, EXCHANGING, ChoiceModel, DealState
from solver.kernels.network.card_inputs import stakes
from solver.kernels.rules import is_bid
from solver.native.compiler import inline


@inline
def opening_trail(state: DealState) -> int:
    table = 0
    for seat in range(4):
        table = (table << 6 | state.scouted[seat]) << 4 | state.styles[seat]
    return stream(stream(stream(0, state.rules), state.upcard), table)


@inline
def trail_after(trail: int, state: DealState, action: int) -> int:
    is_unseen = state.phase == DISCARDING or (IS_WIDE and state.phase == EXCHANGING)
    return stream(trail, HIDDEN if is_unseen else action)


@inline
def at_score(trail: int, state: DealState) -> int:
    """With as much of the score as the rest of the hand is played by."""
    return stream(trail, ~(state.needs[0] << 8 | state.needs[1]) if is_bid(state) else stakes(state))


@inline
def with_discard(hand: int, discard: int) -> int:
    """One number for both. There may be no discard."""
    return lowest_index(discard | 1 << HIDDEN) << 56 | hand


@inline
def clue_key(trail: int, steps: int, first: DealState, salt: int) -> int:
    """For the chance of one seat's actions, before its hand is mixed in. The trail goes as far as the last of them."""
    return stream(at_score(trail + salt, first), steps)


@inline
def member_mask(state: DealState, choice_models: ChoiceModel) -> int:
    """The bits of a member that the chance of this turn's action depends on. All pairs share the value networks."""
    return 1 if choice_model_of(state, choice_models).by_values else -1


@inline
def result_key(trail: int, state: DealState) -> int:
    """For how the play comes out, once the auction is over. The trail goes as far as the decision."""
    key = stream(stream(trail + state.member, state.discard), state.gone)
    for seat in range(4):
        key = stream(key, state.hands[seat])
    bidding = ((state.passes * 8 + state.trump) * 4 + state.maker) * 2 + state.is_taken_over
    return stream(key, ((bidding * 16 + state.absent) * 16 + state.went_under) * 32 + stakes(state))
