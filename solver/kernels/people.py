"""The chance that a person takes each action, and hands played out by people and the panel.

A person bids by what each bid is worth, so a call grows likelier as the hand grows better for it, and an absurd one is
rare in proportion to its cost. There are six kinds of bidder:

- One who *waits* sets a call against what a pass is worth: they lie in wait with a good hand, and call next with a thin
  one. One who *counts* goes by the club player's point count, whatever has been passed. The others ask only whether the
  call is worth enough in itself, as one who waits also does before the dealer has spoken.
- Any of these may *donate*: order on nothing, at a score where that can pay.

A seat is of one kind through a deal, so its pass in round one says which kinds are likely in round two.
"""

from solver.kernels.bits import lowest_index, uniform
from solver.kernels.built import BIDS
from solver.kernels.certainty import UNCERTAIN, certain_result
from solver.kernels.choice import choice_model_of, pick, set_chances, soften
from solver.kernels.heuristics import margins
from solver.kernels.layout import (
    BIDDING,
    CALLS,
    DEALER,
    KINDS,
    LONE_CALLS,
    NO_SUIT,
    PASS,
    PLAY_ALONE,
    PLAYING,
    Activations,
    ChoiceModel,
    DealState,
    Inputs,
)
from solver.kernels.network.policy import evaluate, evaluate_all, evaluate_values
from solver.kernels.network.sized import Network
from solver.kernels.rules import act, candidates, is_bid, legal_actions
from solver.native.compiler import clone, inline, kernel

DONATES, WAITS, COUNTS = 1, 2, 4  # a kind has a bit for each, but none both waits and counts
NEXT = 1  # the suit of the up-card's colour
NEAR_HOME = 3  # the need of a side that may donate however far off the other is


@inline
def is_donation_spot(state: DealState) -> bool:
    """Against the dealer, when a euchre does not lose the game, and a loner could or it is nearly won."""
    ours, theirs = state.needs[0], state.needs[1]
    return bool(state.passes < DEALER and state.turn & 1 == 0 and theirs > 2 and (theirs <= 4 or ours <= NEAR_HOME))


@inline
def appeal_of_call(state: DealState, call: int, kind: int, person: ChoiceModel, activations: Activations) -> float:
    """How much better than a pass it seems, in points."""
    gain = float(activations.worths[call] - activations.worths[PASS])
    if kind & COUNTS:
        suit = (call - 1) >> 1
        for_next = person.next if suit == NEXT else -person.next if 0 < suit < NO_SUIT else 0.0
        sound = person.per_count * (margins(state, suit)[0] + for_next * (state.turn & 1 == 0))
    elif state.passes >= DEALER:
        enough = person.late if state.passes > DEALER else person.picking_up
        sound = gain if kind & WAITS else float(activations.points[call] - enough)
    else:
        # A pass is worth little with a poor hand too, so the gain alone hardly tells such a hand from a fair one.
        sound = float(activations.points[call] - (person.assisting if state.turn & 1 else person.ordering))
        sound = min(sound, gain) if kind & WAITS else sound
    return max(sound, gain) if kind & DONATES and is_donation_spot(state) else sound


@inline
def appeal(state: DealState, legal: int, bid: int, kind: int, person: ChoiceModel, activations: Activations) -> float:
    if not CALLS >> bid & 1:
        return float(activations.worths[bid] - activations.worths[PASS] + person.going_alone * (bid == PLAY_ALONE))
    is_alone = LONE_CALLS >> bid & 1
    call = bid - (is_alone & legal >> (bid - 1))  # with partner, if the rules allow that
    kind &= ~DONATES if call != bid else kind  # nobody donates alone
    own = activations.worths[bid] - activations.worths[call] + person.calling + person.going_alone * is_alone
    return float(appeal_of_call(state, call, kind, person, activations) + own)


@kernel
def mix_kinds(
    state: DealState, networks: Network, person: ChoiceModel, inputs: Inputs, activations: Activations
) -> None:
    """Leaves the chance of each bid in `mixed`, and each kind's share as it would be after a pass."""
    evaluate_values(state, networks, inputs, activations)
    legal, total = legal_actions(state), 0.0
    for bid in range(BIDS):
        activations.mixed[bid] = 0.0
        activations.worths[bid] = activations.scores[bid] if legal >> bid & 1 else 0.0
    for kind in range(KINDS):
        total += activations.shares[kind]
    for kind in range(KINDS):
        if not kind & DONATES or is_donation_spot(state):  # elsewhere one who donates bids as the kind before
            rest = legal
            while rest:
                bid = lowest_index(rest)
                activations.scores[bid] = appeal(state, legal, bid, kind, person, activations)
                rest &= rest - 1
            set_chances(activations, legal, person.sharpness, person.loose, person.wild)
        rest = legal
        while rest:
            activations.mixed[lowest_index(rest)] += (
                activations.shares[kind] / total * activations.chances[lowest_index(rest)]
            )
            rest &= rest - 1
        activations.shares[kind] *= activations.chances[PASS] if legal >> PASS & 1 else 1.0


@kernel
def rate_bids(
    state: DealState, networks: Network, person: ChoiceModel, inputs: Inputs, activations: Activations
) -> int:
    """Fills in their chances, and returns the likeliest."""
    for kind in range(KINDS):
        waits = person.waits if kind & WAITS else 1 - person.waits
        share = person.counts if kind & COUNTS else (1 - person.counts) * waits
        activations.shares[kind] = share * (person.donates if kind & DONATES else 1 - person.donates)
    if state.phase == BIDDING and state.passes > DEALER:
        earlier = clone(state)
        earlier.passes -= 4
        mix_kinds(earlier, networks, person, inputs, activations)
    mix_kinds(state, networks, person, inputs, activations)
    best = 0
    for bid in range(BIDS):
        activations.chances[bid] = activations.mixed[bid]
        best = bid if activations.mixed[bid] > activations.mixed[best] else best
    return best


@kernel
def rate_actions(
    state: DealState, networks: Network, choice_models: ChoiceModel, inputs: Inputs, activations: Activations
) -> int:
    """Fills in the chance of each legal action for the seat on turn, and returns its favourite."""
    person = choice_model_of(state, choice_models)
    if person.by_values:
        return rate_bids(state, networks, person, inputs, activations)
    favourite = evaluate_all(state, networks, inputs, activations)
    soften(state, person, activations)
    return favourite


@inline
def is_persons_bid(state: DealState) -> bool:
    return bool(is_bid(state) and state.people >> state.turn & 1)


@kernel
def persons_bid(
    state: DealState, networks: Network, choice_models: ChoiceModel, inputs: Inputs, activations: Activations
) -> int:
    """Each turn has its own luck, which is the same whatever choice is being tried."""
    rate_actions(state, networks, choice_models, inputs, activations)
    turn = ((state.went_under >> state.turn & 1) * 2 + state.phase) * 32 + (state.passes & 4) + state.turn
    return pick(activations, legal_actions(state), uniform(state.luck, turn))


@kernel
def next_action(
    state: DealState, networks: Network, choice_models: ChoiceModel, inputs: Inputs, activations: Activations
) -> int:
    """What the seat on turn does in a rollout."""
    choices = candidates(state)
    if not choices & (choices - 1):
        return lowest_index(choices)
    if is_persons_bid(state):
        return persons_bid(state, networks, choice_models, inputs, activations)
    return evaluate(state, choices, networks, inputs, activations)


@kernel
def roll_out(
    state: DealState, networks: Network, choice_models: ChoiceModel, inputs: Inputs, activations: Activations
) -> int:
    """Every seat plays on, seeing only its own cards, until the result is certain. Returns that."""
    while state.phase <= PLAYING:
        result = certain_result(state) if state.phase == PLAYING else UNCERTAIN
        if result != UNCERTAIN:
            return result
        act(state, next_action(state, networks, choice_models, inputs, activations))
    return 0
