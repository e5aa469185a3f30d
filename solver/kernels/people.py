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
from solver.kernels.certainty import UNCERTAIN, certain_result
from solver.kernels.choice import choice_model_of, for_each_kind, pick, set_for_each_kind, soften, to_chances
from solver.kernels.heuristics import margins
from solver.kernels.layout import (
    BIDDING,
    CALLS,
    DEALER,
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
from solver.native.compiler import inline, kernel
from solver.native.eights import Eight, each, larger, total, where

# The kinds are worked out side by side. Each of these has a bit for the lanes of those who do so.
KINDS, DONATES, WAITS, COUNTS = 0b111111, 0b101010, 0b001100, 0b110000
NEXT = 1  # the suit of the up-card's colour
NEAR_HOME = 3  # the need of a side that may donate however far off the other is


@inline
def is_donation_spot(state: DealState) -> bool:
    """Against the dealer, when a euchre does not lose the game, and a loner could or it is nearly won."""
    ours, theirs = state.needs[0], state.needs[1]
    return bool(state.passes < DEALER and state.turn & 1 == 0 and theirs > 2 and (theirs <= 4 or ours <= NEAR_HOME))


@inline
def appeal_of_call(state: DealState, call: int, donors: int, person: ChoiceModel, activations: Activations) -> Eight:
    """How much better than a pass it seems, in points."""
    gain, suit = float(activations.scores[call] - activations.scores[PASS]), (call - 1) >> 1
    for_next = person.next if suit == NEXT else -person.next if 0 < suit < NO_SUIT else 0.0
    by_count = person.per_count * (margins(state, suit)[0] + for_next * (state.turn & 1 == 0))
    if state.passes >= DEALER:
        in_itself = activations.points[call] - (person.late if state.passes > DEALER else person.picking_up)
        waiting = gain
    else:
        # A pass is worth little with a poor hand too, so the gain alone hardly tells such a hand from a fair one.
        in_itself = activations.points[call] - (person.assisting if state.turn & 1 else person.ordering)
        waiting = min(in_itself, gain)
    sound = where(COUNTS, each(by_count), where(WAITS, each(waiting), each(in_itself)))
    return where(donors, larger(sound, each(gain)), sound)


@inline
def appeal(state: DealState, legal: int, bid: int, person: ChoiceModel, activations: Activations) -> Eight:
    if not CALLS >> bid & 1:
        return each(activations.scores[bid] - activations.scores[PASS] + person.going_alone * (bid == PLAY_ALONE))
    is_alone = LONE_CALLS >> bid & 1
    call = bid - (is_alone & legal >> (bid - 1))  # with partner, if the rules allow that
    donors = DONATES if call == bid and is_donation_spot(state) else 0  # nobody donates alone
    own = activations.scores[bid] - activations.scores[call] + person.calling + person.going_alone * is_alone
    return appeal_of_call(state, call, donors, person, activations) + each(own)


@kernel
def rate_for_each_kind(
    state: DealState, networks: Network, person: ChoiceModel, inputs: Inputs, activations: Activations
) -> int:
    """Fills in `by_kind` with the chances of the legal bids, and returns those."""
    activations.scores[PASS] = 0.0  # where there is none
    evaluate_values(state, networks, inputs, activations)
    legal = rest = legal_actions(state)
    while rest:
        set_for_each_kind(
            activations, lowest_index(rest), appeal(state, legal, lowest_index(rest), person, activations)
        )
        rest &= rest - 1
    to_chances(activations, legal, person.sharpness, person.loose, person.wild)
    return legal


@inline
def share_of(kinds: int, share: float) -> Eight:
    return where(kinds, each(share), each(1 - share))


@kernel
def rate_bids(
    state: DealState, networks: Network, person: ChoiceModel, inputs: Inputs, activations: Activations
) -> int:
    """Fills in their chances, and returns the likeliest."""
    shares = share_of(COUNTS, person.counts) * where(COUNTS, each(1.0), share_of(WAITS, person.waits))
    shares = where(KINDS, shares * share_of(DONATES, person.donates), each(0.0))
    if state.phase == BIDDING and state.passes > DEALER:
        state.passes -= 4
        rate_for_each_kind(state, networks, person, inputs, activations)
        state.passes += 4
        shares = shares * for_each_kind(activations, PASS)
    shares = shares * each(1 / total(shares))
    legal, best, best_chance = rate_for_each_kind(state, networks, person, inputs, activations), 0, -1.0
    while legal:
        chance = total(shares * for_each_kind(activations, lowest_index(legal)))
        activations.chances[lowest_index(legal)] = chance
        best, best_chance = lowest_index(legal) if chance > best_chance else best, max(chance, best_chance)
        legal &= legal - 1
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
