"""The questions that Python asks about sampled deals."""

from solver.kernels.bidding import relabel, usual_three
from solver.kernels.bits import stream
from solver.kernels.choice import chance_of, stand_in
from solver.kernels.layout import (
    BATCH,
    BIDDING,
    GIVEN,
    TO_THE_END,
    UNDER,
    Activations,
    Batch,
    ChoiceModel,
    Choices,
    Clues,
    DealState,
    Draw,
    Ending,
    Inputs,
    Round,
    Sample,
    Totals,
    Unseen,
)
from solver.kernels.network.policy import evaluate_values
from solver.kernels.network.sized import Network
from solver.kernels.people import rate_actions
from solver.kernels.rules import act, is_bid, legal_actions
from solver.kernels.sampling.dealing import draw_chunk
from solver.kernels.sampling.dealing import number_deals as number_deals  # exported with these
from solver.kernels.sampling.filling import fill_gaps as fill_gaps
from solver.kernels.sampling.keys import opening_trail, trail_after
from solver.kernels.sampling.playing import play_out
from solver.kernels.sampling.sifting import sift_deals as sift_deals
from solver.kernels.sampling.weighing import moment, translate, weigh
from solver.native.compiler import assign, brief_export, call_at, clone, export, next_ticket, nth
from solver.native.records import Float32s, Int64s


@brief_export
def replay(moments: DealState, clues: Clues) -> int:
    """From each member's state before the first action, fills in its state after each, and the trails."""
    for member in range(clues.members):
        for step in range(clues.action_count):
            state = moment(moments, clues, member, step + 1)
            assign(state, moment(moments, clues, member, step))
            act(state, translate(state, clues.actions[step]))
    clues.trails[0] = opening_trail(moments)
    for step in range(clues.action_count):
        clues.trails[step + 1] = trail_after(clues.trails[step], nth(moments, step), clues.actions[step])
    return clues.action_count


@export
def draw_deals(
    moments: DealState,
    clues: Clues,
    unseen: Unseen,
    draw: Draw,
    networks: Network,
    choice_models: ChoiceModel,
    memo: Int64s,
    batch: Batch,
    samples: Sample,
) -> int:
    """Fills `samples` with the deals kept, and returns how many. It needs room for a chunk's draws too."""
    kept = 0
    for chunk in range(draw.chunks):
        kept += draw_chunk(
            moments, clues, unseen, draw, chunk, networks, choice_models, memo, batch, nth(samples, kept)
        )
    return kept


@export
def weigh_deals(
    moments: DealState,
    clues: Clues,
    networks: Network,
    choice_models: ChoiceModel,
    memo: Int64s,
    batch: Batch,
    samples: Sample,
    deals: int,
) -> int:
    """Weighs deals that are given."""
    for first in range(0, deals, BATCH):
        together = min(BATCH, deals - first)
        for deal in range(together):
            batch.seeds[deal] = stream(0, first + deal)
        weigh(nth(samples, first), together, moments, clues, 0, 0.0, networks, choice_models, memo, batch)
    return deals


@export
def play_choices(
    moments: DealState,
    clues: Clues,
    samples: Sample,
    deals: int,
    choices: Choices,
    hidden: int,
    networks: Network,
    choice_models: ChoiceModel,
    memo: Int64s,
    batch: Batch,
    endings: Ending,
) -> int:
    play_out(moments, clues, samples, deals, choices, hidden, networks, choice_models, memo, batch, endings)
    return deals


@export
def sample_round(
    moments: DealState,
    clues: Clues,
    unseen: Unseen,
    draw: Draw,
    choices: Choices,
    work: Round,
    totals: Totals,
    networks: Network,
    choice_models: ChoiceModel,
    memo: Int64s,
    batch: Batch,
    samples: Sample,
    endings: Ending,
) -> int:
    """Draws, plays and adds up chunks until none is left. Any number of threads can join in, each with its own space.

    `totals` is [chunk][choice], so it does not matter which thread took which. Deals that are played `TO_THE_END` are
    left in `samples` and `endings`, and it returns how many.
    """
    kept = 0
    while True:
        # One member's chunks go in a row, so that its networks stay in the processor's cache.
        stride = clues.members * work.together
        member, row = divmod(next_ticket(work), (draw.chunks + stride - 1) // stride)
        if member >= clues.members:
            return kept
        deals, chunk = 0, row * stride + member
        while chunk < min((row + 1) * stride, draw.chunks):
            room = nth(samples, deals)
            deals += draw_chunk(moments, clues, unseen, draw, chunk, networks, choice_models, memo, batch, room)
            chunk += clues.members
        play_out(moments, clues, samples, deals, choices, work.hidden, networks, choice_models, memo, batch, endings)
        if work.solver:
            call_at(work.solver, endings, deals * choices.count)
        for deal in range(deals):
            weight, chunk = nth(samples, deal).weight, nth(samples, deal).chunk
            for choice in range(choices.count):
                ending, total = nth(endings, deal * choices.count + choice), nth(totals, chunk * choices.count + choice)
                least = ending.least_outcome
                total.open[least + (ending.open_result if work.solver else ending.hidden_result)] += weight
                total.hidden[least + (ending.hidden_result if work.hidden else ending.open_result)] += weight
                total.squares += weight * weight
        if work.hidden == TO_THE_END:
            samples, endings, kept = nth(samples, deals), nth(endings, deals * choices.count), kept + deals


@brief_export
def rate_choices(
    moments: DealState,
    clues: Clues,
    choices: Choices,
    players: int,
    networks: Network,
    choice_models: ChoiceModel,
    inputs: Inputs,
    activations: Activations,
) -> int:
    """For so many `choices`, fills in each chance as the mean over the members. Only the hand on turn has to be right.

    Returns the place among them of what the last member would do.
    """
    chosen = 0
    for number in range(players * clues.members):
        own, now = nth(choices, number % players), clone(moment(moments, clues, number // players, clues.now))
        now.styles[now.turn], now.scouted[now.turn] = own.style, own.scouted
        now.hands[now.turn] ^= own.swap if now.phase == BIDDING else relabel(now, own.swap, now.trump)
        best = rate_actions(now, networks, choice_models, inputs, activations)
        best |= usual_three(now, now.hands[now.turn]) << GIVEN if is_bid(now) and best == UNDER else 0
        for choice in range(own.count):
            action = translate(now, own.actions[choice])
            own.chances[choice] += chance_of(now, activations, action) / clues.members
            chosen = choice if action == best else chosen
    return chosen


@brief_export
def value_choices(
    now: DealState,
    choices: Choices,
    hands: Int64s,
    count: int,
    in_points: int,
    networks: Network,
    inputs: Inputs,
    activations: Activations,
    values: Float32s,
) -> int:
    """Fills in [hand][choice]: what it is worth to the seat on turn with each of so many hands, if it is legal."""
    state = clone(now)
    for hand in range(count):
        state.hands[state.turn] = hands[hand]
        evaluate_values(state, networks, inputs, activations)
        for choice in range(choices.count):
            action = stand_in(state, translate(state, choices.actions[choice]) & 0xFF)
            if legal_actions(state) >> action & 1:
                worth = activations.points[action] if in_points else activations.scores[action]
                values[hand * choices.count + choice] = worth
    return count
