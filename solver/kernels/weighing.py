"""How well a deal explains what the other seats did.

A seat acts on its own cards and on what is public, so each of its actions is judged on a copy of the public table at
that moment with just that hand filled in, and the answer can be remembered by hand.
"""

from solver.kernels.bits import (
    count,
    highest_index,
    lowest_index,
    stream,
    uniform,
    whole_suit,
)
from solver.kernels.layout import (
    BIDDING,
    DEALER,
    DISCARD_PILE,
    HIDDEN_DISCARD,
    MEMO_SIZE,
    Clues,
    Inputs,
    Memo,
    Sample,
    State,
    Thought,
)
from solver.kernels.policy import set_chances, think
from solver.kernels.rules import is_picked_up, legal_actions, live_cards, relabel
from solver.kernels.sized import Network
from solver.native.compiler import clone, inline, kernel, nth

# People are not the policy: see `set_chances`. Their cards stray from it further than their bids do.
LOOSE_BIDS, WILD_BIDS = 0.15, 0.002
LOOSE_CARDS, WILD_CARDS = 0.2, 0.04
CARELESS = 0.5  # how often it means nothing which of two touching cards was played


@kernel
def translate(state: State, action: int) -> int:
    """An action in the dealt layout, as the table now numbers it."""
    return action if state.phase == BIDDING else lowest_index(relabel(1 << action, state.trump))


@kernel
def fill_hand(state: State, seat: int, sample: Sample) -> None:
    """Gives a seat what is left by now of the cards that it was dealt."""
    if state.phase == BIDDING:
        state.hands[seat] = sample.dealt[seat] & ~state.upcard
        return
    cards = relabel(sample.dealt[seat], state.trump)
    if seat == DEALER and is_picked_up(state):
        if state.discard == 1 << HIDDEN_DISCARD:
            state.discard = relabel(sample.dealt[DISCARD_PILE], state.trump)
        cards = (cards | state.upcard) & ~state.discard
    state.hands[seat] = cards & ~state.gone


@inline
def touching(state: State, card: int) -> int:
    """The cards in the hand that play just like `card`."""
    hand = int(state.hands[state.turn])
    others = live_cards(state) & ~hand
    above, below = others & -card, others & (card - 1)
    between = ((above & -above) - 1) & -(1 << highest_index(below << 1 | 1))
    return hand & between & whole_suit(card) & (state.overs if card & state.overs else ~state.overs)


@kernel
def judge(state: State, sample: Sample, networks: Network, inputs: Inputs, thought: Thought) -> bool:
    """Fills in the hand on turn and, unless it has no choice, the chance of each of its actions."""
    fill_hand(state, state.turn, sample)
    legal, bidding = legal_actions(state), state.phase == BIDDING
    if not legal & (legal - 1):
        return False
    best = think(state, networks, inputs, thought)
    set_chances(thought, legal, best, LOOSE_BIDS if bidding else LOOSE_CARDS, WILD_BIDS if bidding else WILD_CARDS)
    return True


@inline
def chance_of(state: State, thought: Thought, action: int) -> float:
    alike = rest = 1 << action if state.phase == BIDDING else touching(state, 1 << action)
    total = 0.0
    while rest:
        total += thought.chances[lowest_index(rest)]
        rest &= rest - 1
    return float((1 - CARELESS) * thought.chances[action] + CARELESS * total / count(alike))


@inline
def redraw_discard(state: State, sample: Sample, thought: Thought, spare: int, luck: float) -> float:
    """Lets the dealer choose among the discards that fit as well as the one dealt, and returns their mean chance.

    Each such set is dealt once for each of its members, so this keeps the weights true while wasting fewer deals.
    """
    dealt = sample.dealt[DISCARD_PILE]
    options = rest = sample.dealt[DEALER] & spare if dealt & spare else dealt
    total = 0.0
    while rest:
        chance = thought.chances[translate(state, lowest_index(rest))]
        total += chance
        # Reservoir sampling, stretching what is left of one random number.
        if luck * total < chance:
            sample.dealt[DISCARD_PILE] = rest & -rest
            luck *= total / chance
        else:
            luck = (luck * total - chance) / (total - chance)
        rest &= rest - 1
    return total / count(options)


@kernel
def weigh(
    sample: Sample,
    moments: State,
    clues: Clues,
    spare: int,
    light: float,
    seed: int,
    networks: Network,
    inputs: Inputs,
    thought: Thought,
    memo: Memo,
) -> float:
    """The chance that the others, with these cards, would have acted as they did."""
    weight, too_light = 1.0, light * uniform(seed, 1)
    for clue in range(clues.count):
        steps = clues.steps[clue]
        first = nth(moments, lowest_index(steps))
        if clues.actions[lowest_index(steps)] == HIDDEN_DISCARD:
            state = clone(first)
            judge(state, sample, networks, inputs, thought)
            weight *= redraw_discard(state, sample, thought, spare, uniform(seed, 2))
        else:
            discard = sample.dealt[DISCARD_PILE] if first.turn == DEALER and first.discard else 0
            key = (discard << 30 | sample.dealt[first.turn]) << 3 | clue
            slot = stream(key, 0) & (MEMO_SIZE - 1)
            if memo.keys[slot] != key:
                memo.keys[slot], memo.chances[slot] = key, 1.0
                while steps:
                    state = clone(nth(moments, lowest_index(steps)))
                    if judge(state, sample, networks, inputs, thought):
                        action = translate(state, clues.actions[lowest_index(steps)])
                        memo.chances[slot] *= chance_of(state, thought, action)
                    steps &= steps - 1
            weight *= memo.chances[slot]
        # Weights only fall, so the deal's fate is known already.
        if weight < too_light:
            return 0.0
    return max(weight, light)
