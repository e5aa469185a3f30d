"""The questions that Python asks about sampled deals."""

from solver.kernels.bidding import usual_three
from solver.kernels.bits import stream
from solver.kernels.choice import chance_of, stand_in
from solver.kernels.layout import (
    BATCH,
    GIVEN,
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
from solver.kernels.network.policy import evaluate, evaluate_values
from solver.kernels.network.sized import Network
from solver.kernels.people import rate_actions
from solver.kernels.rules import act, candidates, is_bid
from solver.kernels.sampling.dealing import draw_chunk
from solver.kernels.sampling.dealing import number_deals as number_deals  # exported with these
from solver.kernels.sampling.filling import fill_gaps as fill_gaps
from solver.kernels.sampling.playing import play_out
from solver.kernels.sampling.weighing import fill_hand, moment, translate, weigh
from solver.native.compiler import assign, brief_export, call_at, clone, export, next_ticket, nth
from solver.native.records import Int64s


@brief_export
def replay(moments: DealState, clues: Clues) -> int:
    """From each member's state before the first action, fills in its state after each."""
    for member in range(clues.members):
        for step in range(clues.action_count):
            state = moment(moments, clues, member, step + 1)
            assign(state, moment(moments, clues, member, step))
            act(state, translate(state, clues.actions[step]))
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
    seed: int,
    is_sifted: int,
    networks: Network,
    choice_models: ChoiceModel,
    memo: Int64s,
    batch: Batch,
    samples: Sample,
    deals: int,
    favourites: Int64s,
) -> int:
    """Weighs deals that are given. One that `is_sifted` gets 1 with the chance of the clues, or else 0.

    Those that get 1 have the favourite action found.
    """
    for first in range(0, deals, BATCH):
        together = min(BATCH, deals - first)
        for deal in range(together):
            batch.seeds[deal] = stream(seed, first + deal)
        weigh(nth(samples, first), together, moments, clues, 0, 1.0 * is_sifted, networks, choice_models, memo, batch)
        for place in range(batch.live.count * is_sifted):
            sample = nth(samples, first + batch.live.items[place])
            state = clone(moment(moments, clues, sample.member, clues.now))
            fill_hand(state, state.turn, sample)
            favourites[first + batch.live.items[place]] = evaluate(
                state, candidates(state), networks, batch.inputs[0], batch.activations[0]
            )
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

    `totals` is [chunk][choice], so it does not matter which thread took which.
    """
    while True:
        chunk = next_ticket(work)
        if chunk >= draw.chunks:
            return 0
        deals = draw_chunk(moments, clues, unseen, draw, chunk, networks, choice_models, memo, batch, samples)
        play_out(moments, clues, samples, deals, choices, work.hidden, networks, choice_models, memo, batch, endings)
        if work.solver:
            call_at(work.solver, endings, deals * choices.count)
        for deal in range(deals):
            weight = nth(samples, deal).weight
            for choice in range(choices.count):
                ending, total = nth(endings, deal * choices.count + choice), nth(totals, chunk * choices.count + choice)
                least = ending.least_outcome
                total.open[least + (ending.open_result if work.solver else ending.hidden_result)] += weight
                total.hidden[least + (ending.hidden_result if work.hidden else ending.open_result)] += weight
                total.squares += weight * weight


@brief_export
def rate_choices(
    moments: DealState,
    clues: Clues,
    choices: Choices,
    networks: Network,
    choice_models: ChoiceModel,
    inputs: Inputs,
    activations: Activations,
) -> int:
    """Fills in the chance of each choice, as the mean over the members. Only the hand on turn has to be right.

    Returns the place among them of what the last member would do.
    """
    chosen = 0
    for member in range(clues.members):
        now = moment(moments, clues, member, clues.now)
        best = rate_actions(now, networks, choice_models, inputs, activations)
        best |= usual_three(now, now.hands[now.turn]) << GIVEN if is_bid(now) and best == UNDER else 0
        for choice in range(choices.count):
            action = translate(now, choices.actions[choice])
            choices.chances[choice] += chance_of(now, activations, action) / clues.members
            chosen = choice if action == best else chosen
    return chosen


@brief_export
def value_choices(
    now: DealState, choices: Choices, in_points: int, networks: Network, inputs: Inputs, activations: Activations
) -> int:
    """Fills in what each choice is worth, in place of its chance."""
    evaluate_values(now, networks, inputs, activations)
    for choice in range(choices.count):
        action = stand_in(now, translate(now, choices.actions[choice]) & 0xFF)
        choices.chances[choice] = activations.points[action] if in_points else activations.scores[action]
    return choices.count
