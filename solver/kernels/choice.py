"""From scores to the chance that a person takes each action."""

from solver.kernels.bidding import usual_three
from solver.kernels.bits import count, highest_index, lowest_index, whole_suit
from solver.kernels.layout import (
    BIDDING,
    CALLS,
    GIVEN,
    LONE_CALLS,
    NINES_AND_TENS,
    PLAYING,
    UNDER,
    Activations,
    ChoiceModel,
    DealState,
)
from solver.kernels.rules import is_bid, live_cards
from solver.native.compiler import inline, kernel, nth

USUAL_SWAP = 0.7  # how often the three cards given are the usual ones; otherwise they are any three


@inline
def quarter_exp(gap: float) -> float:
    """exp(gap / 4) by squaring: close enough, and the same on every system."""
    step = max(gap, -160.0) / 256.0
    value = 1.0 + step + step * step / 2
    for _ in range(6):
        value *= value
    return value


@kernel
def set_chances(activations: Activations, legal: int, sharpness: float, loose: float, wild: float) -> None:
    """Turns scores into chances, as `ChoiceModel` describes."""
    top, actions = -1e30, legal
    while actions:
        top = max(top, activations.scores[lowest_index(actions)])
        actions &= actions - 1
    sharp_total = blunt_total = 0.0
    actions = legal
    while actions:
        action = lowest_index(actions)
        blunt = activations.chances[action] = quarter_exp(sharpness * (activations.scores[action] - top))
        sharp_total += (blunt * blunt) * (blunt * blunt)
        blunt_total += blunt
        actions &= actions - 1
    actions = legal
    while actions:
        blunt = activations.chances[lowest_index(actions)]
        judged = (1.0 - loose) * (blunt * blunt) * (blunt * blunt) / sharp_total + loose * blunt / blunt_total
        activations.chances[lowest_index(actions)] = (1.0 - wild) * judged + wild / count(legal)
        actions &= actions - 1


@inline
def choice_model_of(state: DealState, choice_models: ChoiceModel) -> ChoiceModel:
    return nth(choice_models, 2 * state.styles[state.turn] + (not is_bid(state)))


@kernel
def soften(state: DealState, legal: int, choice_models: ChoiceModel, activations: Activations) -> None:
    """Fills in the chances for the seat on turn, from its scores."""
    choice_model = choice_model_of(state, choice_models)
    calls = legal & CALLS if state.phase == BIDDING else 0
    while calls:
        action = lowest_index(calls)
        activations.scores[action] += (
            choice_model.calling + choice_model.going_alone * (LONE_CALLS >> action & 1)
        ) / choice_model.sharpness
        calls &= calls - 1
    set_chances(activations, legal, choice_model.sharpness, choice_model.loose, choice_model.wild)


@inline
def touching(state: DealState, card: int) -> int:
    """The cards in the hand that play just like `card`."""
    hand = int(state.hands[state.turn])
    others = live_cards(state) & ~hand
    above, below = others & -card, others & (card - 1)
    between = ((above & -above) - 1) & -(1 << highest_index(below << 1 | 1))
    return hand & between & whole_suit(card) & (state.overs if card & state.overs else ~state.overs)


@kernel
def chance_of(state: DealState, choice_models: ChoiceModel, activations: Activations, action: int) -> float:
    """Of a legal action, once `soften` has run. Going under names its three cards."""
    if action >> GIVEN:
        hand = state.hands[state.turn]
        lows = count(hand & NINES_AND_TENS)
        ways = lows * (lows - 1) * (lows - 2) / 6
        share = USUAL_SWAP * (action >> GIVEN == usual_three(state, hand)) + (1 - USUAL_SWAP) / ways
        return float(activations.chances[UNDER] * share)
    if state.phase != PLAYING:
        return float(activations.chances[action])
    alike = rest = touching(state, 1 << action)
    total, careless = 0.0, choice_model_of(state, choice_models).careless
    while rest:
        total += activations.chances[lowest_index(rest)]
        rest &= rest - 1
    return float((1 - careless) * activations.chances[action] + careless * total / count(alike))
