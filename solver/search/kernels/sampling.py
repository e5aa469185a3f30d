"""Deals the unseen cards, weighs each deal by what the other seats did, and plays each choice out."""

from solver.search.kernels.bits import count, lowest_index, stream, uniform
from solver.search.kernels.compiler import assign, clone, export, inline, kernel, nth
from solver.search.kernels.policy import play_favourite, roll_out, set_chances, think
from solver.search.kernels.table import act, contract, legal_actions, relabel, result
from solver.search.layout import (
    BIDDING,
    DEALER,
    DISCARD_PILE,
    HIDDEN_DISCARD,
    HOLDERS,
    PLAYING,
    SLOTS,
    Choices,
    Draw,
    Ending,
    Inputs,
    Network,
    Sample,
    Table,
    Thought,
    Unseen,
    View,
)

# People are not the policy: see `set_chances`. Their cards stray from it further than their bids do.
LOOSE_BIDS, WILD_BIDS = 0.15, 0.002
LOOSE_CARDS, WILD_CARDS = 0.25, 0.04


@inline
def deal_numbered(table: Table, unseen: Unseen, number: int) -> None:
    """Deals way `number` of the `unseen.total` ways. Nearby numbers agree on where the first cards are."""
    state = unseen.start
    for index in range(unseen.count):
        holders = unseen.holders[index]
        holder = after = passed = through = 0
        for candidate in range(HOLDERS):
            following = unseen.after[candidate, state]
            if number >= through:
                holder, after, passed = candidate, following, through
            through += unseen.ways[index + 1, following] & -(holders >> candidate & 1)
        table.dealt[holder] |= unseen.cards[index]
        state, number = after, number - passed
    table.dealt[DEALER] |= table.dealt[DISCARD_PILE]
    for seat in range(4):
        table.hands[seat] = table.dealt[seat] & ~table.upcard


@kernel
def translate(table: Table, action: int) -> int:
    """An action in the dealt layout, as the table now numbers it."""
    if table.phase == BIDDING:
        return action
    return lowest_index(relabel(table.dealt[DISCARD_PILE] if action == HIDDEN_DISCARD else 1 << action, table.trump))


@inline
def redraw_discard(table: Table, thought: Thought, spare: int, luck: float) -> float:
    """Lets the dealer choose among the discards that fit as well as the one dealt, and returns their mean chance.

    Each such set is dealt once for each of its members, so this keeps the weights true while wasting fewer deals.
    """
    dealt = table.dealt[DISCARD_PILE]
    options = rest = table.dealt[DEALER] & spare if dealt & spare else dealt
    total = 0.0
    while rest:
        chance = thought.chances[translate(table, lowest_index(rest))]
        total += chance
        # Reservoir sampling, stretching what is left of one random number.
        if luck * total < chance:
            table.dealt[DISCARD_PILE] = rest & -rest
            luck *= total / chance
        else:
            luck = (luck * total - chance) / (total - chance)
        rest &= rest - 1
    return total / count(options)


@kernel
def weigh(
    table: Table, view: View, spare: int, light: float, seed: int, networks: Network, inputs: Inputs, thought: Thought
) -> float:
    """Brings a dealt table to the decision, and returns the chance that the others would have acted as they did."""
    weight, too_light = 1.0, light * uniform(seed, 1)
    replay = clone(table)
    for step in range(view.count):
        if step == view.decision:
            assign(table, replay)
        action, legal = view.actions[step], legal_actions(replay)
        if view.infer and legal & (legal - 1) and (replay.turn != view.seat or action == HIDDEN_DISCARD):
            best = think(replay, networks, inputs, thought)
            bidding = replay.phase == BIDDING
            set_chances(
                thought, legal, best, LOOSE_BIDS if bidding else LOOSE_CARDS, WILD_BIDS if bidding else WILD_CARDS
            )
            if action == HIDDEN_DISCARD:
                weight *= redraw_discard(replay, thought, spare, uniform(seed, 2))
            else:
                weight *= thought.chances[translate(replay, action)]
            # Weights only fall, so the deal's fate is known already.
            if weight < too_light:
                return 0.0
        act(replay, translate(replay, action))
    if view.decision == view.count:
        assign(table, replay)
    return max(weight, light)


@export
def draw_deals(
    start: Table,
    view: View,
    unseen: Unseen,
    draw: Draw,
    networks: Network,
    inputs: Inputs,
    thought: Thought,
    tables: Table,
    samples: Sample,
) -> int:
    """Fills `tables` and `samples` with the deals kept, and returns how many. Both need room for one more chunk's draws."""
    kept = 0
    for chunk in range(draw.chunks):
        seed = stream(draw.seed, draw.first_chunk + chunk)
        first = end = kept
        total = 0.0
        for stratum in range(draw.draws):
            # One deal from each equal stretch of the numbering, so that the first cards fall in true proportion.
            luck, table = stream(seed, stratum + 1), nth(tables, end)
            assign(table, start)
            deal_numbered(table, unseen, (stratum * unseen.total + int(uniform(luck, 0) * unseen.total)) // draw.draws)
            nth(samples, end).weight = weight = weigh(
                table, view, unseen.spare, draw.light, luck, networks, inputs, thought
            )
            total += weight
            end += weight > 0.0
        # Systematic resampling: a deal is kept once for each evenly spaced mark that its weight covers.
        reach, marks = uniform(seed, 0), 0
        for index in range(first, end):
            weight = nth(samples, index).weight
            if draw.keep:
                reach += weight * draw.keep / total
                weight, marks = (int(reach) - marks) * total / draw.keep, int(reach)
            if weight > 0.0:
                assign(nth(tables, kept), nth(tables, index))
                nth(samples, kept).weight, nth(samples, kept).chunk = weight, chunk
                kept += 1
    return kept


@inline
def describe(table: Table, ending: Ending) -> None:
    for seat in range(4):
        ending.hands[seat] = table.hands[seat]
    ending.table, ending.leader = 0, table.turn
    for step in range(table.played - 1, table.played - table.in_trick - 1, -1):
        ending.leader, card = table.history[step] // SLOTS & 3, 1 << table.history[step] % SLOTS
        ending.hands[ending.leader] |= card
        ending.table |= card
    ending.out, ending.maker, ending.maker_tricks = table.out, table.maker, table.tricks[table.maker & 1]
    ending.contract = contract(table)


@export
def play_choices(
    tables: Table,
    deals: int,
    choices: Choices,
    hidden: int,
    networks: Network,
    inputs: Inputs,
    thought: Thought,
    endings: Ending,
) -> int:
    """Takes each choice in each deal. The policy finishes the auction, and the play too if `hidden` is set."""
    for deal in range(deals):
        for choice in range(choices.count):
            table, ending = clone(nth(tables, deal)), nth(endings, deal * choices.count + choice)
            act(table, translate(table, choices.actions[choice]))
            while table.phase < PLAYING:
                play_favourite(table, networks, inputs, thought)
            describe(table, ending)
            if hidden:
                roll_out(table, networks, inputs, thought)
                ending.hidden_result = result(table)
    return deals


@export
def rate_choices(
    table: Table, view: View, choices: Choices, networks: Network, inputs: Inputs, thought: Thought
) -> int:
    """Fills in the policy's chance of each choice. Only the hand of the seat on turn has to be dealt."""
    for step in range(view.decision):
        act(table, translate(table, view.actions[step]))
    set_chances(thought, legal_actions(table), think(table, networks, inputs, thought), 0.0, 0.0)
    for choice in range(choices.count):
        choices.chances[choice] = thought.chances[translate(table, choices.actions[choice])]
    return choices.count
