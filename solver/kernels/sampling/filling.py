"""Fills the gaps in a record: deals the cards at random, and lets each seat choose the ones that were forgotten."""

from solver.kernels.bits import count, lowest_index, stream, uniform
from solver.kernels.built import IS_WIDE, SLOTS
from solver.kernels.choice import chance_of
from solver.kernels.layout import (
    DEALER,
    DISCARDING,
    EXCHANGING,
    SWAPPED,
    Activations,
    ChoiceModel,
    DealState,
    FilledGaps,
    Inputs,
    PartialRecord,
)
from solver.kernels.network.sized import Network
from solver.kernels.people import rate_actions
from solver.kernels.rules import act, is_bid, legal_actions
from solver.kernels.sampling.keys import clue_key, member_mask, opening_trail, trail_after, with_discard
from solver.kernels.sampling.memo import FORGOTTEN, known_chance, note_chance
from solver.kernels.sampling.weighing import judge, translate
from solver.native.compiler import clone, export, inline, kernel, nth
from solver.native.records import Int64s

LIGHT = 0.25  # of the typical weight so far


@inline
def deal_rest(state: DealState, memory: PartialRecord, own: int, seed: int) -> None:
    free, drawn = memory.free & ~own, 0
    for seat in range(4):
        hand = own if seat == memory.seat else memory.held[seat]
        while count(hand) < 5:
            drawn += 1
            card = free & 1 << (stream(seed, drawn) & SLOTS - 1)
            hand, free = hand | card, free ^ card
        state.hands[seat] = hand


@inline
def able(state: DealState, cards: int, takes: int) -> int:
    """Those of `cards`, in the dealt layout, that the seat on turn may lay down, to win the trick or not."""
    legal, rest = legal_actions(state), cards
    if takes and state.in_trick:
        legal &= state.overs if takes > 0 else ~state.overs
    while rest:
        cards ^= 0 if legal >> translate(state, lowest_index(rest)) & 1 else rest & -rest
        rest &= rest - 1
    return cards


@kernel
def choose_card(state: DealState, cards: int, activations: Activations, luck: float, found: FilledGaps) -> int:
    """One of `cards`, by their chances, or -1. The weight falls to the chance that it was one of them."""
    total, chosen = 0.0, -1
    while cards:
        chance = chance_of(state, activations, translate(state, lowest_index(cards)))
        total += chance
        # Reservoir sampling, stretching what is left of one random number.
        if luck * total < chance:
            chosen, luck = lowest_index(cards), luck * total / chance
        else:
            luck = (luck * total - chance) / (total - chance)
        cards &= cards - 1
    found.weight *= total
    return chosen


@inline
def thin(memory: PartialRecord, step: int, luck: float, found: FilledGaps) -> None:
    """A deal that has grown light is dropped, or else made up for those that are. That spares the rest of its play."""
    weight, light = found.weight, LIGHT * memory.squares[step] / (memory.sums[step] + 1e-300)
    memory.sums[step] += weight
    memory.squares[step] += weight * weight
    found.weight = max(weight, light) * (weight > luck * light)


@kernel
def recollect(
    state: DealState,
    memory: PartialRecord,
    discards: int,
    seed: int,
    networks: Network,
    choice_models: ChoiceModel,
    memo: Int64s,
    inputs: Inputs,
    activations: Activations,
    found: FilledGaps,
) -> None:
    """Plays through the record. The weight is the chance that the seats, with these cards, would have played so."""
    dealt, trail = clone(state), opening_trail(state)
    found.weight = 1.0
    for step in range(memory.count):
        action = memory.actions[step]
        trail = trail_after(trail, state, action)
        if not is_bid(state):
            is_discard = state.phase == DISCARDING
            own = dealt.hands[state.turn] | dealt.upcard * (state.turn == DEALER)
            cards = able(state, action & own & (discards if is_discard else -1), memory.takes[step])
            card = lowest_index(cards) if cards else -1
            if cards and count(legal_actions(state)) > 1:
                rate_actions(state, networks, choice_models, inputs, activations)
                card = choose_card(state, cards, activations, uniform(seed, -step - 1), found)
            if card < 0:
                found.weight = 0.0
                return
            found.cards[step] = 0 if is_discard and memory.seat != DEALER else card
            if IS_WIDE and state.phase == EXCHANGING:
                dealt.hands[state.turn ^ 2] |= 1 << card
                found.cards[step] = 0 if (memory.seat ^ state.maker) & 1 else card
            action = translate(state, card)
        elif action != SWAPPED and step < memory.now:
            member = state.member & member_mask(state, choice_models)
            key = stream(
                clue_key(trail, 1 << step, state, memory.salt) + member, with_discard(dealt.hands[state.turn], 0)
            )
            chance = known_chance(memo, key)
            if chance == FORGOTTEN:
                chance = judge(state, action, networks, choice_models, inputs, activations)
                note_chance(memo, key, chance)
            found.weight *= chance
        thin(memory, step, uniform(~seed, step), found)
        if not found.weight:
            return
        act(state, action)


@export
def fill_gaps(
    starts: DealState,
    memory: PartialRecord,
    hands: Int64s,
    discards: Int64s,
    networks: Network,
    choice_models: ChoiceModel,
    memo: Int64s,
    inputs: Inputs,
    activations: Activations,
    found: FilledGaps,
) -> int:
    """Takes the seat's possible hands in turn. `starts` has a state for each member. Returns how many are `found`."""
    kept = 0
    for draw in range(memory.draws):
        seed, number = stream(memory.seed, draw), draw % memory.hands
        state, each = clone(nth(starts, (draw // memory.hands + number) % memory.members)), nth(found, kept)
        deal_rest(state, memory, hands[number], seed)
        each.hand = number
        recollect(state, memory, discards[number], seed, networks, choice_models, memo, inputs, activations, each)
        kept += each.weight > 0.0
    return kept
