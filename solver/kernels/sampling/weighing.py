"""How well a deal explains what the other seats did.

A seat acts on its own cards and on what is public, so each of its actions is judged on a copy of the public state at
that moment with just that hand filled in, and the answer can be remembered by hand.
"""

from solver.kernels.bidding import relabel
from solver.kernels.bits import count, highest_index, lowest_index, stream, uniform
from solver.kernels.built import HIDDEN, IS_WIDE
from solver.kernels.choice import chance_of
from solver.kernels.layout import (
    ANSWERING,
    BIDDING,
    DEALER,
    DISCARD_PILE,
    DISCARDING,
    EXCHANGING,
    GIVEN,
    KITTY,
    PLAYING,
    SWAPPED,
    UNDER,
    Activations,
    Batch,
    ChoiceModel,
    Clues,
    DealState,
    Inputs,
    Sample,
)
from solver.kernels.network.sized import Network
from solver.kernels.people import rate_actions
from solver.kernels.rules import is_bid, is_picked_up, legal_actions
from solver.kernels.sampling.exchanging import draw_passes
from solver.kernels.sampling.keys import clue_key, member_mask, with_discard
from solver.kernels.sampling.memo import FORGOTTEN, expect, known_chance, note_chance, pair_up
from solver.kernels.sampling.queues import enlist, restart
from solver.native.compiler import assign, clone, inline, kernel, nth
from solver.native.records import Int64s


@inline
def moment(moments: DealState, clues: Clues, member: int, step: int) -> DealState:
    return nth(moments, member * (clues.action_count + 1) + step)


@kernel
def translate(state: DealState, action: int) -> int:
    """An action in the dealt layout, as the state now numbers it."""
    if is_bid(state) or action == HIDDEN:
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
        if state.discard == 1 << HIDDEN:
            state.discard = relabel(state, sample.dealt[DISCARD_PILE], state.trump)
        cards = (cards | state.upcard) & ~state.discard
    for step in range(state.passed if IS_WIDE and (seat ^ state.maker) & 1 == 0 else 0):
        card = state.passed_cards[step]
        cards ^= relabel(state, sample.passed[step], state.trump) if card == 1 << HIDDEN else card
    state.hands[seat] = cards & ~state.gone


@kernel
def judge(
    state: DealState,
    action: int,
    networks: Network,
    choice_models: ChoiceModel,
    inputs: Inputs,
    activations: Activations,
) -> float:
    """The chance that the seat on turn takes `action`. A house rule may forbid it with this hand."""
    legal = legal_actions(state)
    if not legal >> (action & 0xFF) & 1:
        return 0.0
    if not legal & (legal - 1):
        return 1.0
    rate_actions(state, networks, choice_models, inputs, activations)
    return chance_of(state, activations, action)


@kernel
def judge_discard(
    first: DealState,
    sample: Sample,
    card: int,
    key: int,
    networks: Network,
    choice_models: ChoiceModel,
    inputs: Inputs,
    activations: Activations,
    memo: Int64s,
) -> float:
    """The chance of discarding `card`. That of each of the dealer's cards is noted, from `key` up."""
    state, rest = clone(first), sample.dealt[DEALER]
    fill_hand(state, DEALER, sample)
    judge(state, lowest_index(state.upcard), networks, choice_models, inputs, activations)
    for place in range(count(rest)):
        note_chance(memo, key + place, activations.chances[translate(state, lowest_index(rest))])
        rest &= rest - 1
    return float(activations.chances[translate(state, lowest_index(card))])


@inline
def redraw_discard(
    state: DealState,
    sample: Sample,
    key: int,
    spare: int,
    luck: float,
    networks: Network,
    choice_models: ChoiceModel,
    inputs: Inputs,
    activations: Activations,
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
            chance = judge_discard(state, sample, card, key, networks, choice_models, inputs, activations, memo)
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
    state: DealState,
    given: int,
    networks: Network,
    choice_models: ChoiceModel,
    inputs: Inputs,
    activations: Activations,
) -> float:
    """The hand on turn is as it was after the swap. Any two of its cards could be those that were kept."""
    total, firsts = 0.0, state.hands[state.turn]
    while firsts:
        seconds = firsts & (firsts - 1)
        while seconds:
            state.hands[state.turn] = given | firsts & -firsts | seconds & -seconds
            total += judge(state, UNDER | given << GIVEN, networks, choice_models, inputs, activations)
            seconds &= seconds - 1
        firsts &= firsts - 1
    return total / 10


@inline
def judge_exchange(
    drawn: Sample,
    moments: DealState,
    clues: Clues,
    step: int,
    networks: Network,
    choice_models: ChoiceModel,
    batch: Batch,
) -> None:
    for place in range(batch.live.count):
        deal = batch.live.items[place]
        sample, state = nth(drawn, deal), batch.games[0]
        assign(state, moment(moments, clues, sample.member, step))
        fill_hand(state, state.maker, sample)
        fill_hand(state, state.maker ^ 2, sample)
        last = moment(moments, clues, sample.member, clues.action_count)
        cards = sample.dealt[state.maker] | sample.dealt[state.maker ^ 2] | moments.upcard
        batch.chances[deal] = draw_passes(
            state,
            last,
            cards,
            batch.seeds[deal],
            networks,
            choice_models,
            batch.inputs[0],
            batch.activations[0],
            sample,
        )


@kernel
def judge_step(
    drawn: Sample,
    moments: DealState,
    clues: Clues,
    step: int,
    networks: Network,
    choice_models: ChoiceModel,
    batch: Batch,
) -> None:
    """Multiplies the chance of each asked deal by that of one bid or card."""
    for place in range(batch.asked.count):
        deal = batch.asked.items[place]
        if batch.chances[deal] > 0:
            sample, state = nth(drawn, deal), batch.games[0]
            assign(state, moment(moments, clues, sample.member, step))
            fill_hand(state, state.turn, sample)
            action = translate(state, clues.actions[step])
            batch.chances[deal] *= judge(state, action, networks, choice_models, batch.inputs[0], batch.activations[0])


@inline
def look_up(
    drawn: Sample,
    moments: DealState,
    clues: Clues,
    steps: int,
    networks: Network,
    choice_models: ChoiceModel,
    memo: Int64s,
    batch: Batch,
) -> None:
    """Fills in the chance of one seat's bids or cards in each live deal. Most are remembered."""
    unknown, batch.unknown.count = batch.unknown, 0
    for place in range(batch.live.count):
        deal = batch.live.items[place]
        chance = known_chance(memo, batch.keys[deal])
        batch.chances[deal] = 1.0 if chance == FORGOTTEN else chance
        enlist(unknown, deal, chance == FORGOTTEN)
    pair_up(batch)
    while steps and unknown.count:
        judge_step(drawn, moments, clues, lowest_index(steps), networks, choice_models, batch)
        steps &= steps - 1
    for place in range(unknown.count):
        deal = unknown.items[place]
        batch.chances[deal] = batch.chances[batch.twins[deal]]
        note_chance(memo, batch.keys[deal], batch.chances[deal])


@inline
def judge_clue(
    drawn: Sample,
    moments: DealState,
    clues: Clues,
    clue: int,
    spare: int,
    networks: Network,
    choice_models: ChoiceModel,
    memo: Int64s,
    batch: Batch,
) -> None:
    """Fills in its chance in each live deal."""
    step = lowest_index(clues.steps[clue])
    first, action = nth(moments, step), clues.actions[step]
    if IS_WIDE and first.phase == EXCHANGING and action == HIDDEN:
        judge_exchange(drawn, moments, clues, step, networks, choice_models, batch)
        return
    has_exchanged = IS_WIDE and first.phase == PLAYING and first.turn == first.maker and first.passed != 0
    seat, knows_discard = first.turn & 3, first.turn == DEALER and first.phase > DISCARDING
    members = member_mask(first, choice_models)
    end = highest_index(clues.steps[clue]) + 1
    after, salt = nth(moments, end), clue_key(clues.trails[end], clues.steps[clue], first, clues.salt)
    if not is_bid(first):  # what the seat knows that the trail does not
        salt = stream(
            stream(stream(salt, after.discard * (seat == DEALER)), after.passed_cards[0]), after.passed_cards[1]
        )
    picked_up = moments.upcard * is_bid(first)
    for place in range(batch.live.count):
        sample = nth(drawn, batch.live.items[place])
        hand = sample.dealt[seat] & ~picked_up ^ (sample.passed[0] ^ sample.passed[1] if has_exchanged else 0)
        seen = with_discard(hand, sample.dealt[DISCARD_PILE] * knows_discard)
        member = moment(moments, clues, sample.member, 0).member & members
        key = batch.keys[batch.live.items[place]] = stream(salt + member, seen)
        expect(memo, key)
    if action != (SWAPPED if is_bid(first) else HIDDEN):
        look_up(drawn, moments, clues, clues.steps[clue], networks, choice_models, memo, batch)
        return
    inputs, activations = batch.inputs[0], batch.activations[0]
    for place in range(batch.live.count):
        deal = batch.live.items[place]
        sample = nth(drawn, deal)
        state = moment(moments, clues, sample.member, step)
        if action == SWAPPED:
            state = clone(state)
            fill_hand(state, seat, sample)
            batch.chances[deal] = chance_of_swap(
                state, sample.dealt[KITTY], networks, choice_models, inputs, activations
            )
        else:
            key, luck = batch.keys[deal], uniform(batch.seeds[deal], 2)
            batch.chances[deal] = redraw_discard(
                state, sample, key, spare, luck, networks, choice_models, inputs, activations, memo
            )


@kernel
def weigh(
    drawn: Sample,
    deals: int,
    moments: DealState,
    clues: Clues,
    spare: int,
    light: float,
    networks: Network,
    choice_models: ChoiceModel,
    memo: Int64s,
    batch: Batch,
) -> None:
    """Gives each deal the chance that the others, with those cards, would have acted as they did.

    The batch has a seed for each, and is left with those that have any weight as its live ones.
    """
    live, batch.live.count = batch.live, deals
    for deal in range(deals):
        live.items[deal], batch.floors[deal], nth(drawn, deal).weight = deal, light * uniform(batch.seeds[deal], 1), 1.0
    for clue in range(clues.count):
        judge_clue(drawn, moments, clues, clue, spare, networks, choice_models, memo, batch)
        for place in range(restart(live)):
            deal = live.items[place]
            weight = nth(drawn, deal).weight * batch.chances[deal]
            # Weights only fall, so a deal's fate is known as soon as it is under its floor.
            is_kept = weight > batch.floors[deal]
            nth(drawn, deal).weight = weight * is_kept
            enlist(live, deal, is_kept)
    for place in range(live.count):
        sample = nth(drawn, live.items[place])
        sample.weight = max(sample.weight, light)
