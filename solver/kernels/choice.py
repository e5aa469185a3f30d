"""From scores to the chance that a person takes each action."""

from solver.kernels.bidding import usual_three
from solver.kernels.bits import count, highest_index, lowest_index, whole_suit
from solver.kernels.built import LOW_CARDS
from solver.kernels.heuristics import usual_cards
from solver.kernels.layout import GIVEN, UNDER, Activations, ChoiceModel, DealState
from solver.kernels.rules import distinct_actions, is_bid, legal_actions, live_cards, options
from solver.native.compiler import inline, kernel, nth
from solver.native.eights import Eight, each, first, larger, rows_of

USUAL_SWAP = 0.7  # how often the three cards given are the usual ones; otherwise they are any three


for_each_kind, set_for_each_kind = rows_of(Activations, "by_kind")


@inline
def quarter_exp(gaps: Eight) -> Eight:
    """exp(gap / 4) by squaring: close enough, and the same on every system."""
    steps = larger(gaps, each(-160.0)) * each(1 / 256)
    values = each(1.0) + steps + steps * steps * each(0.5)
    for _ in range(6):
        values = values * values
    return values


@inline
def to_chances(activations: Activations, legal: int, sharpness: float, loose: float, wild: float) -> None:
    """Turns the scores in `by_kind` into chances, as `ChoiceModel` describes."""
    top, actions = each(-1e30), legal
    while actions:
        top = larger(top, for_each_kind(activations, lowest_index(actions)))
        actions &= actions - 1
    sharp_total = blunt_total = each(0.0)
    actions = legal
    while actions:
        blunt = quarter_exp(each(sharpness) * (for_each_kind(activations, lowest_index(actions)) - top))
        set_for_each_kind(activations, lowest_index(actions), blunt)
        sharp_total, blunt_total = sharp_total + (blunt * blunt) * (blunt * blunt), blunt_total + blunt
        actions &= actions - 1
    if_sharp, if_blunt = each((1 - wild) * (1 - loose)) / sharp_total, each((1 - wild) * loose) / blunt_total
    if_wild = each(wild / count(legal))
    while legal:
        blunt = for_each_kind(activations, lowest_index(legal))
        chances = (blunt * blunt) * (blunt * blunt) * if_sharp + blunt * if_blunt + if_wild
        set_for_each_kind(activations, lowest_index(legal), chances)
        legal &= legal - 1


@kernel
def set_chances(activations: Activations, legal: int, sharpness: float, loose: float, wild: float) -> None:
    """The same for one kind of player, from `scores` to `chances`."""
    actions = legal
    while actions:
        set_for_each_kind(activations, lowest_index(actions), each(activations.scores[lowest_index(actions)]))
        actions &= actions - 1
    to_chances(activations, legal, sharpness, loose, wild)
    while legal:
        activations.chances[lowest_index(legal)] = first(for_each_kind(activations, lowest_index(legal)))
        legal &= legal - 1


@kernel
def pick(activations: Activations, legal: int, luck: float) -> int:
    """An action, by its chance."""
    while legal & (legal - 1):
        luck -= activations.chances[lowest_index(legal)]
        if luck < 0:
            break
        legal &= legal - 1
    return lowest_index(legal)


@inline
def choice_model_of(state: DealState, choice_models: ChoiceModel) -> ChoiceModel:
    return nth(choice_models, 2 * (state.styles[state.turn] + state.scouted[state.turn]) + (not is_bid(state)))


@inline
def touching(state: DealState, card: int) -> int:
    """The cards in the hand that play just like `card`."""
    hand = int(state.hands[state.turn])
    others = live_cards(state) & ~hand
    above, below = others & -card, others & (card - 1)
    between = ((above & -above) - 1) & -(1 << highest_index(below << 1 | 1))
    return hand & between & whole_suit(card) & (state.overs if card & state.overs else ~state.overs)


@inline
def stand_in(state: DealState, action: int) -> int:
    """The one that is scored, of the actions that play just like this one."""
    return action if is_bid(state) else lowest_index(touching(state, 1 << action) & distinct_actions(state))


@kernel
def soften(state: DealState, choice_model: ChoiceModel, activations: Activations) -> None:
    """Fills in the chances for the seat on turn, from its scores."""
    legal, scored = legal_actions(state), options(state)
    habits = usual_cards(state, legal) if choice_model.habit and not is_bid(state) else 0
    while habits:
        activations.scores[stand_in(state, lowest_index(habits))] += choice_model.habit / choice_model.sharpness
        habits &= ~touching(state, habits & -habits)
    set_chances(activations, scored, choice_model.sharpness, choice_model.loose, choice_model.wild)
    rest = 0 if is_bid(state) else legal
    while rest:
        alike = cards = touching(state, rest & -rest)
        rest, total = rest & ~alike, 0.0
        while cards:
            activations.chances[lowest_index(cards)] *= scored & cards & -cards != 0
            total += activations.chances[lowest_index(cards)]
            cards &= cards - 1
        cards, even = alike, choice_model.careless * total / count(alike)
        while cards:
            activations.chances[lowest_index(cards)] *= 1 - choice_model.careless
            activations.chances[lowest_index(cards)] += even
            cards &= cards - 1


@kernel
def chance_of(state: DealState, activations: Activations, action: int) -> float:
    """Of a legal action, once the chances are filled in. Going under names its three cards."""
    if action >> GIVEN:
        hand = state.hands[state.turn]
        lows = count(hand & LOW_CARDS)
        ways = lows * (lows - 1) * (lows - 2) / 6
        share = USUAL_SWAP * (action >> GIVEN == usual_three(state, hand)) + (1 - USUAL_SWAP) / ways
        return float(activations.chances[UNDER] * share)
    return float(activations.chances[action])
