"""How well a deal explains what the other seats did.

A seat acts on its own cards and on what is public, so each of its actions is judged on a copy of the public state at
that moment with just that hand filled in, and the answer can be remembered by hand.
"""

from solver.kernels.bidding import relabel
from solver.kernels.bits import count, lowest_index, stream, uniform
from solver.kernels.layout import (
    ANSWERING,
    BIDDING,
    DEALER,
    DISCARD_PILE,
    DISCARDING,
    GIVEN,
    HIDDEN_DISCARD,
    KITTY,
    SWAPPED,
    UNDER,
    Clues,
    DealState,
    Inputs,
    Manner,
    Memo,
    Sample,
    Thought,
    Wave,
)
from solver.kernels.manners import chance_of, soften
from solver.kernels.memo import FORGOTTEN, expect_chance, known_chance, note_chance
from solver.kernels.policy import think
from solver.kernels.rules import is_bid, is_picked_up, legal_actions
from solver.kernels.sized import Network
from solver.native.compiler import clone, inline, kernel, nth


@inline
def moment(moments: DealState, clues: Clues, member: int, step: int) -> DealState:
    return nth(moments, member * (clues.action_count + 1) + step)


@kernel
def translate(state: DealState, action: int) -> int:
    """An action in the dealt layout, as the state now numbers it."""
    if is_bid(state) or action == HIDDEN_DISCARD:
        return action
    return lowest_index(relabel(state, 1 << action, state.trump))


@kernel
def fill_hand(state: DealState, seat: int, sample: Sample) -> None:
    """Gives a seat what is left by now of the cards that it was dealt."""
    if state.phase == BIDDING:
        state.hands[seat] = sample.dealt[seat] & ~state.upcard
        return
    cards = relabel(state, sample.dealt[seat], state.trump) & ~state.upcard
    if seat == DEALER and state.phase != ANSWERING and is_picked_up(state):
        if state.discard == 1 << HIDDEN_DISCARD:
            state.discard = relabel(state, sample.dealt[DISCARD_PILE], state.trump)
        cards = (cards | state.upcard) & ~state.discard
    state.hands[seat] = cards & ~state.gone


@kernel
def judge(state: DealState, action: int, networks: Network, manners: Manner, inputs: Inputs, thought: Thought) -> float:
    """The chance that the seat on turn takes `action`. A house rule may forbid it with this hand."""
    legal = legal_actions(state)
    if not legal >> (action & 0xFF) & 1:
        return 0.0
    if not legal & (legal - 1):
        return 1.0
    think(state, networks, inputs, thought)
    soften(state, legal, manners, thought)
    return chance_of(state, manners, thought, action)


@kernel
def judge_discard(
    first: DealState,
    sample: Sample,
    card: int,
    key: int,
    networks: Network,
    manners: Manner,
    inputs: Inputs,
    thought: Thought,
    memo: Memo,
) -> float:
    """The chance of discarding `card`. That of each of the dealer's cards is noted, from `key` up."""
    state, rest = clone(first), sample.dealt[DEALER]
    fill_hand(state, DEALER, sample)
    judge(state, lowest_index(state.upcard), networks, manners, inputs, thought)
    for place in range(count(rest)):
        note_chance(memo, key + place, thought.chances[translate(state, lowest_index(rest))])
        rest &= rest - 1
    return float(thought.chances[translate(state, lowest_index(card))])


@inline
def redraw_discard(
    state: DealState,
    sample: Sample,
    key: int,
    spare: int,
    luck: float,
    networks: Network,
    manners: Manner,
    inputs: Inputs,
    thought: Thought,
    memo: Memo,
) -> float:
    """Lets the dealer choose among the discards that fit as well as the one dealt, and returns their mean chance.

    Each such set is dealt once for each of its members, so this keeps the weights true while wasting fewer deals.
    """
    dealt = sample.dealt[DISCARD_PILE]
    options = rest = sample.dealt[DEALER] & spare if dealt & spare else dealt
    total = 0.0
    while rest:
        card = rest & -rest
        chance = known_chance(memo, key + count(sample.dealt[DEALER] & (card - 1)))
        if chance == FORGOTTEN:
            chance = judge_discard(state, sample, card, key, networks, manners, inputs, thought, memo)
        total += chance
        # Reservoir sampling, stretching what is left of one random number.
        if luck * total < chance:
            sample.dealt[DISCARD_PILE] = card
            luck *= total / chance
        else:
            luck = (luck * total - chance) / (total - chance)
        rest &= rest - 1
    return total / count(options)


@inline
def chance_of_swap(
    state: DealState, given: int, networks: Network, manners: Manner, inputs: Inputs, thought: Thought
) -> float:
    """The hand on turn is as it was after the swap. Any two of its cards could be those that were kept."""
    total, firsts = 0.0, state.hands[state.turn]
    while firsts:
        seconds = firsts & (firsts - 1)
        while seconds:
            state.hands[state.turn] = given | firsts & -firsts | seconds & -seconds
            total += judge(state, UNDER | given << GIVEN, networks, manners, inputs, thought)
            seconds &= seconds - 1
        firsts &= firsts - 1
    return total / 10


@kernel
def judge_steps(
    sample: Sample,
    moments: DealState,
    clues: Clues,
    steps: int,
    networks: Network,
    manners: Manner,
    inputs: Inputs,
    thought: Thought,
) -> float:
    """The chance of one seat's bids, or of its cards."""
    chance = 1.0
    while steps:
        state = clone(nth(moments, lowest_index(steps)))
        fill_hand(state, state.turn, sample)
        chance *= judge(state, translate(state, clues.actions[lowest_index(steps)]), networks, manners, inputs, thought)
        steps &= steps - 1
    return chance


@inline
def look_up(
    batch: Sample,
    moments: DealState,
    clues: Clues,
    clue: int,
    networks: Network,
    manners: Manner,
    memo: Memo,
    wave: Wave,
) -> None:
    """Fills in the chance of one seat's bids or cards in each live deal. Most are remembered."""
    unknown = 0
    for place in range(wave.count):
        deal = wave.live[place]
        wave.chances[deal], wave.waiting[unknown] = known_chance(memo, wave.keys[deal]), deal
        unknown += wave.chances[deal] == FORGOTTEN
    for place in range(unknown):
        deal = wave.waiting[place]
        sample, chance = nth(batch, deal), known_chance(memo, wave.keys[deal])  # an earlier deal may just have asked
        if chance == FORGOTTEN:
            own = moment(moments, clues, sample.member, 0)
            chance = judge_steps(sample, own, clues, clues.steps[clue], networks, manners, wave.inputs, wave.thought)
            note_chance(memo, wave.keys[deal], chance)
        wave.chances[deal] = chance


@inline
def judge_clue(
    batch: Sample,
    moments: DealState,
    clues: Clues,
    clue: int,
    spare: int,
    networks: Network,
    manners: Manner,
    memo: Memo,
    wave: Wave,
) -> None:
    """Fills in its chance in each live deal."""
    step = lowest_index(clues.steps[clue])
    first, action = nth(moments, step), clues.actions[step]
    seat, knows_discard = first.turn & 3, first.turn == DEALER and first.phase > DISCARDING
    for place in range(wave.count):
        sample = nth(batch, wave.live[place])
        seen = lowest_index(sample.dealt[DISCARD_PILE] * knows_discard | 1 << 31) << 30 | sample.dealt[seat]
        key = wave.keys[wave.live[place]] = stream(clues.salt, (seen << 4 | clue) << 8 | sample.member)
        expect_chance(memo, key)
    if action != (SWAPPED if is_bid(first) else HIDDEN_DISCARD):
        look_up(batch, moments, clues, clue, networks, manners, memo, wave)
        return
    inputs, thought = wave.inputs, wave.thought
    for place in range(wave.count):
        deal = wave.live[place]
        sample = nth(batch, deal)
        state = moment(moments, clues, sample.member, step)
        if action == SWAPPED:
            state = clone(state)
            fill_hand(state, seat, sample)
            wave.chances[deal] = chance_of_swap(state, sample.dealt[KITTY], networks, manners, inputs, thought)
        else:
            key, luck = wave.keys[deal], uniform(wave.seeds[deal], 2)
            wave.chances[deal] = redraw_discard(
                state, sample, key, spare, luck, networks, manners, inputs, thought, memo
            )


@kernel
def weigh(
    batch: Sample,
    deals: int,
    moments: DealState,
    clues: Clues,
    spare: int,
    light: float,
    networks: Network,
    manners: Manner,
    memo: Memo,
    wave: Wave,
) -> None:
    """Gives each deal the chance that the others, with those cards, would have acted as they did.

    The wave has a seed for each, and is left with those that have any weight as its live ones.
    """
    wave.count = deals
    for deal in range(deals):
        wave.live[deal], wave.floors[deal], nth(batch, deal).weight = deal, light * uniform(wave.seeds[deal], 1), 1.0
    for clue in range(clues.count):
        judge_clue(batch, moments, clues, clue, spare, networks, manners, memo, wave)
        live = 0
        for place in range(wave.count):
            deal = wave.live[place]
            weight = nth(batch, deal).weight * wave.chances[deal]
            # Weights only fall, so a deal's fate is known as soon as it is under its floor.
            is_kept = weight > wave.floors[deal]
            nth(batch, deal).weight, wave.live[live] = weight * is_kept, deal
            live += is_kept
        wave.count = live
    for place in range(wave.count):
        sample = nth(batch, wave.live[place])
        sample.weight = max(sample.weight, light)
