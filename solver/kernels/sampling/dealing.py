"""Deals the unseen cards, and keeps the deals that explain what was seen."""

from solver.kernels.bits import count, stream, uniform
from solver.kernels.built import IS_WIDE
from solver.kernels.layout import (
    BATCH,
    DEALER,
    DISCARD_PILE,
    HOLDERS,
    Batch,
    ChoiceModel,
    Clues,
    DealState,
    Draw,
    Sample,
    Unseen,
)
from solver.kernels.network.sized import Network
from solver.kernels.sampling.weighing import weigh
from solver.native.compiler import assign, brief_export, clone, inline, kernel, nth
from solver.native.records import Int64s

ANY_STATE = 2**16 - 1  # masking an index spares the check for a negative one


@brief_export
def number_deals(unseen: Unseen) -> int:
    """Fills in the numbering, from the last card back, and returns how many ways there are."""
    for index in range(unseen.count - 1, -1, -1):
        for state in range(unseen.start + 1):
            ways = 0
            for holder in range(HOLDERS):
                unseen.before[index, state, holder] = ways
                after = unseen.after[state, holder]
                if unseen.holders[index] >> holder & 1 and after >= 0:
                    ways += unseen.before[index + 1, after, HOLDERS] if index + 1 < unseen.count else after == 0
            unseen.before[index, state, HOLDERS] = ways
    unseen.total = int(unseen.before[0, unseen.start, HOLDERS])
    return unseen.total


@inline
def deal_numbered(samples: Sample, deals: int, start: DealState, unseen: Unseen) -> None:
    """Deals each the way that its `number` names, of the `unseen.total`. Nearby numbers agree on the first cards."""
    for deal in range(deals):
        sample = nth(samples, deal)
        sample.state, sample.passed[0], sample.passed[1] = unseen.start, unseen.passed[0], unseen.passed[1]
        for holder in range(HOLDERS):
            sample.dealt[holder] = start.hands[holder] if holder <= DEALER else 0
    # Each card waits on the last, so the processor gets on faster with one card of every deal.
    for index in range(unseen.count):
        card = unseen.cards[index]
        for deal in range(deals):
            sample = nth(samples, deal)
            holder, state, number = 0, sample.state & ANY_STATE, sample.number
            for boundary in range(1, HOLDERS):
                holder += number >= unseen.before[index, state, boundary]
            sample.number = number - unseen.before[index, state, holder]
            sample.state = unseen.after[state, holder]
            sample.dealt[holder] |= card
    for deal in range(deals):
        nth(samples, deal).dealt[DEALER] |= nth(samples, deal).dealt[DISCARD_PILE]


@inline
def is_as_supposed(sample: Sample, unseen: Unseen) -> bool:
    """The numbering can only place or bar single cards."""
    fits = True
    for index in range(unseen.suppositions):
        supposed = unseen.supposed[index]
        moved = sample.passed[0] ^ sample.passed[1] if IS_WIDE and unseen.passers >> supposed.seat & 1 else 0
        held = count((sample.dealt[supposed.seat] ^ moved) & ~sample.dealt[DISCARD_PILE] & supposed.cards)
        fits &= supposed.least <= held <= supposed.most
    return fits


@kernel
def draw_chunk(
    moments: DealState,
    clues: Clues,
    unseen: Unseen,
    draw: Draw,
    chunk: int,
    networks: Network,
    choice_models: ChoiceModel,
    memo: Int64s,
    batch: Batch,
    samples: Sample,
) -> int:
    """Fills `samples` with the deals kept, and returns how many. It needs room for all the draws."""
    seed, member = stream(draw.seed, draw.first_chunk + chunk), (draw.first_chunk + chunk) % clues.members
    end, total = 0, 0.0
    for lowest in range(0, draw.draws, BATCH):
        drawn, deals = nth(samples, end), min(BATCH, draw.draws - lowest)
        for deal in range(deals):
            sample, batch.seeds[deal] = nth(drawn, deal), stream(seed, lowest + deal + 1)
            # One deal from each equal stretch of the numbering, so that the first cards fall in true proportion.
            within = int(uniform(batch.seeds[deal], 0) * unseen.total)
            sample.number = ((lowest + deal) * unseen.total + within) // draw.draws
            sample.chunk, sample.member = chunk, member
        deal_numbered(drawn, deals, moments, unseen)
        weigh(drawn, deals, moments, clues, draw.spare, draw.light, networks, choice_models, memo, batch)
        for place in range(batch.live.count):
            sample = clone(nth(drawn, batch.live.items[place]))
            total += sample.weight
            assign(nth(samples, end + place), sample)
        end += batch.live.count
    # Systematic resampling: a deal counts once for each evenly spaced mark that its weight covers.
    reach, marks, kept = uniform(seed, 0), 0, 0
    for index in range(end):
        sample = nth(samples, index)
        if draw.keep:
            reach += sample.weight * draw.keep / total
            sample.weight, marks = (int(reach) - marks) * total / draw.keep, int(reach)
        if sample.weight > 0.0 and is_as_supposed(sample, unseen):
            assign(nth(samples, kept), clone(sample))
            kept += 1
    return kept
