"""Deals the unseen cards, keeps the deals that explain what was seen, and plays each choice out in them."""

from solver.kernels.bits import stream, uniform
from solver.kernels.layout import (
    DEALER,
    DISCARD_PILE,
    HOLDERS,
    PLAYING,
    SLOTS,
    Choices,
    Draw,
    Ending,
    Inputs,
    Memo,
    Network,
    Sample,
    Table,
    Thought,
    Unseen,
    View,
)
from solver.kernels.policy import play_favourite, roll_out, set_chances, think
from solver.kernels.rules import act, contract, legal_actions
from solver.kernels.weighing import fill_hand, translate, weigh
from solver.native.compiler import Int64s, assign, clone, export, inline, nth


@export
def replay(moments: Table, view: View) -> int:
    """From the table before the first action, fills in the table after each."""
    for step in range(view.count):
        table = nth(moments, step + 1)
        assign(table, nth(moments, step))
        act(table, translate(table, view.actions[step]))
    return view.count


@inline
def deal_numbered(sample: Sample, start: Table, unseen: Unseen, number: int) -> None:
    """Deals way `number` of the `unseen.total` ways. Nearby numbers agree on where the first cards are."""
    for holder in range(HOLDERS):
        sample.dealt[holder] = start.hands[holder] if holder <= DEALER else 0
    state = unseen.start
    for index in range(unseen.count):
        holder = 0
        for boundary in range(1, HOLDERS):
            holder += number >= unseen.before[index, state, boundary]
        number -= unseen.before[index, state, holder]
        state = unseen.after[state, holder]
        sample.dealt[holder] |= unseen.cards[index]
    sample.dealt[DEALER] |= sample.dealt[DISCARD_PILE]


@export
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


@export
def draw_deals(
    moments: Table,
    view: View,
    unseen: Unseen,
    draw: Draw,
    networks: Network,
    inputs: Inputs,
    thought: Thought,
    memo: Memo,
    samples: Sample,
) -> int:
    """Fills `samples` with the deals kept, and returns how many. It needs room for a chunk's draws too."""
    kept = 0
    for chunk in range(draw.chunks):
        seed = stream(draw.seed, draw.first_chunk + chunk)
        first = end = kept
        total = 0.0
        for stratum in range(draw.draws):
            # One deal from each equal stretch of the numbering, so that the first cards fall in true proportion.
            luck, sample = stream(seed, stratum + 1), nth(samples, end)
            number = (stratum * unseen.total + int(uniform(luck, 0) * unseen.total)) // draw.draws
            deal_numbered(sample, moments, unseen, number)
            sample.weight = weigh(sample, moments, view, draw.spare, draw.light, luck, networks, inputs, thought, memo)
            sample.chunk = chunk
            total += sample.weight
            end += sample.weight > 0.0
        # Systematic resampling: a deal counts once for each evenly spaced mark that its weight covers.
        reach, marks = uniform(seed, 0), 0
        for index in range(first, end):
            sample = nth(samples, index)
            if draw.keep:
                reach += sample.weight * draw.keep / total
                sample.weight, marks = (int(reach) - marks) * total / draw.keep, int(reach)
            if sample.weight > 0.0:
                assign(nth(samples, kept), clone(sample))
                kept += 1
    return kept


@export
def sift_deals(
    moments: Table,
    view: View,
    seed: int,
    networks: Network,
    inputs: Inputs,
    thought: Thought,
    memo: Memo,
    samples: Sample,
    deals: int,
    favourites: Int64s,
) -> int:
    """Gives each deal weight 1 with the chance of the clues, and then finds the favourite action; otherwise 0."""
    for deal in range(deals):
        sample = nth(samples, deal)
        sample.weight = weigh(sample, moments, view, 0, 1.0, stream(seed, deal), networks, inputs, thought, memo)
        if sample.weight:
            table = clone(nth(moments, view.count))
            fill_hand(table, table.turn, sample)
            favourites[deal] = think(table, networks, inputs, thought)
    return deals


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
    now: Table,
    samples: Sample,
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
        dealt = clone(now)
        for seat in range(4):
            fill_hand(dealt, seat, nth(samples, deal))
        for choice in range(choices.count):
            table, ending = clone(dealt), nth(endings, deal * choices.count + choice)
            act(table, translate(table, choices.actions[choice]))
            while table.phase < PLAYING:
                play_favourite(table, networks, inputs, thought)
            describe(table, ending)
            if hidden:
                ending.hidden_result = roll_out(table, networks, inputs, thought)
    return deals


@export
def rate_choices(now: Table, choices: Choices, networks: Network, inputs: Inputs, thought: Thought) -> int:
    """Fills in the policy's chance of each choice. Only the hand of the seat on turn has to be right."""
    set_chances(thought, legal_actions(now), think(now, networks, inputs, thought), 0.0, 0.0)
    for choice in range(choices.count):
        choices.chances[choice] = thought.chances[translate(now, choices.actions[choice])]
    return choices.count
