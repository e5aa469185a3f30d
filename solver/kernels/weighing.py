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
    Sample,
    Thought,
    Wave,
)
from solver.kernels.manners import chance_of, soften
from solver.kernels.memo import FORGOTTEN, expect, known_chance, note_chance, pair_up
from solver.kernels.policy import think, think_together
from solver.kernels.queues import enlist, restart
from solver.kernels.rules import is_bid, is_picked_up, legal_actions
from solver.kernels.sized import Network
from solver.native.compiler import assign, clone, inline, kernel, nth
from solver.native.records import Int64s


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
    memo: Int64s,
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
    memo: Int64s,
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
def judge_step(
    batch: Sample, moments: DealState, clues: Clues, step: int, networks: Network, manners: Manner, wave: Wave
) -> None:
    """Multiplies the chance of each asked deal by that of one bid or card: `judge`, for all of them together."""
    asked, choosing, wave.choosing.count = wave.asked, wave.choosing, 0
    for place in range(asked.count):
        deal = asked.items[place]
        sample, state = nth(batch, deal), wave.games[deal]
        assign(state, moment(moments, clues, sample.member, step))
        fill_hand(state, state.turn, sample)
        legal = legal_actions(state)
        wave.chances[deal] *= legal >> (translate(state, clues.actions[step]) & 0xFF) & 1
        enlist(choosing, deal, (legal & (legal - 1) != 0) & (wave.chances[deal] > 0))
    think_together(wave, choosing, networks)
    for place in range(choosing.count):
        state, thought = wave.games[choosing.items[place]], wave.thoughts[place]
        soften(state, legal_actions(state), manners, thought)
        wave.chances[choosing.items[place]] *= chance_of(state, manners, thought, translate(state, clues.actions[step]))


@inline
def look_up(
    batch: Sample,
    moments: DealState,
    clues: Clues,
    steps: int,
    networks: Network,
    manners: Manner,
    memo: Int64s,
    wave: Wave,
) -> None:
    """Fills in the chance of one seat's bids or cards in each live deal. Most are remembered."""
    unknown, wave.unknown.count = wave.unknown, 0
    for place in range(wave.live.count):
        deal = wave.live.items[place]
        chance = known_chance(memo, wave.keys[deal])
        wave.chances[deal] = 1.0 if chance == FORGOTTEN else chance
        enlist(unknown, deal, chance == FORGOTTEN)
    pair_up(wave)
    while steps and unknown.count:
        judge_step(batch, moments, clues, lowest_index(steps), networks, manners, wave)
        steps &= steps - 1
    for place in range(unknown.count):
        deal = unknown.items[place]
        wave.chances[deal] = wave.chances[wave.twins[deal]]
        note_chance(memo, wave.keys[deal], wave.chances[deal])


@inline
def judge_clue(
    batch: Sample,
    moments: DealState,
    clues: Clues,
    clue: int,
    spare: int,
    networks: Network,
    manners: Manner,
    memo: Int64s,
    wave: Wave,
) -> None:
    """Fills in its chance in each live deal."""
    step = lowest_index(clues.steps[clue])
    first, action = nth(moments, step), clues.actions[step]
    seat, knows_discard = first.turn & 3, first.turn == DEALER and first.phase > DISCARDING
    for place in range(wave.live.count):
        sample = nth(batch, wave.live.items[place])
        seen = lowest_index(sample.dealt[DISCARD_PILE] * knows_discard | 1 << 31) << 30 | sample.dealt[seat]
        key = wave.keys[wave.live.items[place]] = stream(clues.salt, (seen << 4 | clue) << 8 | sample.member)
        expect(memo, key)
    if action != (SWAPPED if is_bid(first) else HIDDEN_DISCARD):
        look_up(batch, moments, clues, clues.steps[clue], networks, manners, memo, wave)
        return
    inputs, thought = wave.inputs[0], wave.thoughts[0]
    for place in range(wave.live.count):
        deal = wave.live.items[place]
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
    memo: Int64s,
    wave: Wave,
) -> None:
    """Gives each deal the chance that the others, with those cards, would have acted as they did.

    The wave has a seed for each, and is left with those that have any weight as its live ones.
    """
    live, wave.live.count = wave.live, deals
    for deal in range(deals):
        live.items[deal], wave.floors[deal], nth(batch, deal).weight = deal, light * uniform(wave.seeds[deal], 1), 1.0
    for clue in range(clues.count):
        judge_clue(batch, moments, clues, clue, spare, networks, manners, memo, wave)
        for place in range(restart(live)):
            deal = live.items[place]
            weight = nth(batch, deal).weight * wave.chances[deal]
            # Weights only fall, so a deal's fate is known as soon as it is under its floor.
            is_kept = weight > wave.floors[deal]
            nth(batch, deal).weight = weight * is_kept
            enlist(live, deal, is_kept)
    for place in range(live.count):
        sample = nth(batch, live.items[place])
        sample.weight = max(sample.weight, light)
