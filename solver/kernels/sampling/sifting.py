"""Deals for a chart, in which the seat's own hand varies too."""

from solver.kernels.bits import stream
from solver.kernels.layout import BATCH, KITTY, Batch, ChoiceModel, Clues, DealState, Sample, Sieve
from solver.kernels.network.policy import evaluate
from solver.kernels.network.sized import Network
from solver.kernels.rules import candidates
from solver.kernels.sampling.weighing import fill_hand, moment, weigh
from solver.native.compiler import assign, clone, export, inline, nth
from solver.native.records import Int64s


@inline
def deal_around(sample: Sample, seat: int, own: int, deck: int, seed: int, batch: Batch) -> None:
    pile, left, rest = batch.keys, 0, deck & ~own
    while rest:
        pile[left], rest = rest & -rest, rest & (rest - 1)
        left += 1
    for step in range(1, 4):
        hand = 0
        for _ in range(5):
            place = (stream(seed, -left) & 0xFFFF_FFFF) * left >> 32
            left -= 1
            hand, pile[place] = hand | pile[place], pile[left]
        sample.dealt[(seat + step) & 3], deck = hand, deck ^ hand
    sample.dealt[seat], sample.dealt[KITTY] = own, deck ^ own


@export
def sift_deals(
    moments: DealState,
    clues: Clues,
    sieve: Sieve,
    hands: Int64s,
    networks: Network,
    choice_models: ChoiceModel,
    memo: Int64s,
    batch: Batch,
    samples: Sample,
) -> int:
    """Fills `samples` with those kept, and returns how many. They start as zeros, with room for a batch more."""
    seat, kept, tried = moment(moments, clues, 0, clues.now).turn, 0, 0
    while kept < sieve.wanted and tried < sieve.tries:
        # A chart does not tell the green suits apart, so it has no use for the mirrored members.
        drawn, member = nth(samples, kept), kept * clues.members // sieve.wanted & ~1
        for deal in range(BATCH):
            sample, batch.seeds[deal] = nth(drawn, deal), stream(sieve.seed, tried + deal)
            sample.member, sample.number = member, (stream(batch.seeds[deal], 0) & 0xFFFF_FFFF) * sieve.hands >> 32
            deal_around(sample, seat, hands[sample.number], sieve.deck, batch.seeds[deal], batch)
        weigh(drawn, BATCH, moments, clues, 0, 1.0, networks, choice_models, memo, batch)
        used = min(batch.live.count, sieve.wanted - kept)
        for place in range(used):
            sample = clone(nth(drawn, batch.live.items[place]))
            state = clone(moment(moments, clues, member, clues.now))
            fill_hand(state, seat, sample)
            sample.state = evaluate(state, candidates(state), networks, batch.inputs[0], batch.activations[0])
            assign(nth(drawn, place), sample)
        kept += used
        tried += batch.live.items[used - 1] + 1 if kept == sieve.wanted else BATCH
    sieve.tries = tried
    return kept
