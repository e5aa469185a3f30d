"""The cards that a loner and partner passed unseen, chosen to fit what the loner has played since."""

from solver.kernels.bidding import relabel
from solver.kernels.bits import count, lowest_index, uniform
from solver.kernels.built import LANE, LANES, SLOTS, WIDTH
from solver.kernels.layout import EXCHANGING, Activations, ChoiceModel, DealState, Inputs, Sample
from solver.kernels.network.sized import Network
from solver.kernels.people import rate_actions
from solver.kernels.rules import act
from solver.native.compiler import inline, kernel


@inline
def loners_play(last: DealState) -> tuple[int, int]:
    """The cards that the loner has played, and the others of each suit that they have shown out of."""
    played = barred = 0
    for step in range(last.played):
        played |= (last.history[step] // SLOTS & 3 == last.maker) << last.history[step] % SLOTS
    for suit in range(LANES):
        barred |= LANE << WIDTH * suit if last.voids >> (4 * suit + last.maker) & 1 else 0
    return played, barred & ~played


@inline
def can_fit(state: DealState, card: int, played: int, barred: int) -> bool:
    """Whether the loner can still end with a hand that fits, if the seat on turn passes `card`."""
    hand = state.hands[state.maker] ^ card
    lacking, extra = count(played & ~hand), count(hand & barred)
    if state.passed:
        return lacking + extra == 0
    # The pass that is still to come mends one fault.
    return extra == 0 and lacking <= 1 if state.turn == state.maker else lacking == 0 and extra <= 1


@kernel
def draw_passes(
    state: DealState,
    last: DealState,
    cards: int,
    seed: int,
    networks: Network,
    choice_models: ChoiceModel,
    inputs: Inputs,
    activations: Activations,
    sample: Sample,
) -> float:
    """Lets each of the two choose among the passes that fit, and returns the chance that they would choose such.

    `state` is before the first, with both hands. `cards` has all of theirs, in the dealt layout.
    """
    played, barred = loners_play(last)
    weight = 1.0
    while state.phase == EXCHANGING and state.passed < last.passed:
        rate_actions(state, networks, choice_models, inputs, activations)
        total, luck, rest, chosen = 0.0, uniform(seed, 3 + state.passed), cards, 0
        while rest:
            card = relabel(state, rest & -rest, state.trump) & state.hands[state.turn]
            chance = activations.chances[lowest_index(card)] if card and can_fit(state, card, played, barred) else 0.0
            total += chance
            # Reservoir sampling, stretching what is left of one random number.
            if luck * total < chance:
                chosen, luck, sample.passed[state.passed] = card, luck * total / chance, rest & -rest
            elif chance:
                luck = (luck * total - chance) / (total - chance)
            rest &= rest - 1
        if not chosen:
            return 0.0
        weight *= total
        act(state, lowest_index(chosen))
    return weight
