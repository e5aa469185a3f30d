"""Deals the unseen cards, keeps the deals that explain what was seen, and plays each choice out in them."""

from solver.kernels.bidding import usual_three
from solver.kernels.bits import lowest_index, stream, uniform
from solver.kernels.layout import (
    DEALER,
    DISCARD_PILE,
    DISCARDING,
    GIVEN,
    HIDDEN_DISCARD,
    HOLDERS,
    KITTY,
    PLAYING,
    SLOTS,
    TO_THE_END,
    UNDER,
    Choices,
    Clues,
    DealState,
    Draw,
    Ending,
    Inputs,
    Manner,
    Memo,
    Sample,
    Thought,
    Unseen,
)
from solver.kernels.manners import chance_of, soften
from solver.kernels.memo import FORGOTTEN, known_favourite, note_favourite
from solver.kernels.policy import UNCERTAIN, certain_result, play_favourite, roll_out, think
from solver.kernels.recalling import fill_gaps as fill_gaps  # exported with these
from solver.kernels.rules import act, is_bid, least_outcome, legal_actions
from solver.kernels.sized import Network
from solver.kernels.weighing import fill_hand, moment, translate, weigh
from solver.native.compiler import assign, clone, export, inline, kernel, nth
from solver.native.records import Int64s

DEALT_TOGETHER = 32
ANY_STATE = 2**16 - 1  # masking an index spares the check for a negative one
REMEMBERED_TRICKS = 3  # later cards hardly ever come up twice


@export
def replay(moments: DealState, clues: Clues) -> int:
    """From each member's state before the first action, fills in its state after each."""
    for member in range(clues.members):
        for step in range(clues.action_count):
            state = moment(moments, clues, member, step + 1)
            assign(state, moment(moments, clues, member, step))
            act(state, translate(state, clues.actions[step]))
    return clues.action_count


@inline
def deal_numbered(samples: Sample, deals: int, start: DealState, unseen: Unseen) -> None:
    """Deals each the way that its `number` names, of the `unseen.total`. Nearby numbers agree on the first cards."""
    for deal in range(deals):
        sample = nth(samples, deal)
        sample.state = unseen.start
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
    moments: DealState,
    clues: Clues,
    unseen: Unseen,
    draw: Draw,
    networks: Network,
    manners: Manner,
    inputs: Inputs,
    thought: Thought,
    memo: Memo,
    samples: Sample,
) -> int:
    """Fills `samples` with the deals kept, and returns how many. It needs room for a chunk's draws too."""
    kept = 0
    for chunk in range(draw.chunks):
        seed, member = stream(draw.seed, draw.first_chunk + chunk), (draw.first_chunk + chunk) % clues.members
        first = end = kept
        total = 0.0
        for lowest in range(0, draw.draws, DEALT_TOGETHER):
            batch, deals = nth(samples, end), min(DEALT_TOGETHER, draw.draws - lowest)
            for deal in range(deals):
                # One deal from each equal stretch of the numbering, so that the first cards fall in true proportion.
                within = int(uniform(stream(seed, lowest + deal + 1), 0) * unseen.total)
                nth(batch, deal).number = ((lowest + deal) * unseen.total + within) // draw.draws
            deal_numbered(batch, deals, moments, unseen)
            for deal in range(deals):
                luck, sample = stream(seed, lowest + deal + 1), nth(batch, deal)
                sample.chunk, sample.member = chunk, member
                sample.weight = weigh(
                    sample, moments, clues, draw.spare, draw.light, luck, networks, manners, inputs, thought, memo
                )
                total += sample.weight
                assign(nth(samples, end), clone(sample))
                end += nth(samples, end).weight > 0.0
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
    moments: DealState,
    clues: Clues,
    seed: int,
    networks: Network,
    manners: Manner,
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
        sample.weight = weigh(
            sample, moments, clues, 0, 1.0, stream(seed, deal), networks, manners, inputs, thought, memo
        )
        if sample.weight:
            state = clone(moment(moments, clues, sample.member, clues.now))
            fill_hand(state, state.turn, sample)
            favourites[deal] = think(state, networks, inputs, thought)
    return deals


@inline
def describe(state: DealState, ending: Ending) -> None:
    for seat in range(4):
        ending.hands[seat] = state.hands[seat]
    ending.table, ending.leader = 0, state.turn
    for step in range(state.played - 1, state.played - state.in_trick - 1, -1):
        ending.leader, card = state.history[step] // SLOTS & 3, 1 << state.history[step] % SLOTS
        ending.hands[ending.leader] |= card
        ending.table |= card
    ending.absent, ending.maker, ending.maker_tricks = state.absent, state.maker, state.tricks[state.maker & 1]
    ending.least_outcome = least_outcome(state)


@inline
def follow(state: DealState, trail: int, action: int) -> int:
    """Takes an action. A trail is a hash of those that every seat has seen."""
    trail = stream(trail, HIDDEN_DISCARD if state.phase == DISCARDING else action)
    act(state, action)
    return trail


@kernel
def play_known(state: DealState, trail: int, networks: Network, inputs: Inputs, thought: Thought, memo: Memo) -> int:
    """`play_favourite`, asking the networks only once about each hand on each trail."""
    legal = legal_actions(state)
    if not legal & (legal - 1):
        return follow(state, trail, lowest_index(legal))
    key = stream(~trail, state.hands[state.turn] | (state.discard if state.turn == DEALER else 0) << SLOTS)
    action = known_favourite(memo, key)
    if action == FORGOTTEN:
        action = think(state, networks, inputs, thought)
        note_favourite(memo, key, action)
    return follow(state, trail, action)


@inline
def finish(state: DealState, networks: Network, inputs: Inputs, thought: Thought, ending: Ending) -> None:
    while state.phase == PLAYING and state.tricks[0] + state.tricks[1] < 5:
        play_favourite(state, networks, inputs, thought)
    ending.trump = state.trump
    for step in range(state.played):
        ending.history[step] = state.history[step]


@export
def play_choices(
    moments: DealState,
    clues: Clues,
    samples: Sample,
    deals: int,
    choices: Choices,
    hidden: int,
    networks: Network,
    inputs: Inputs,
    thought: Thought,
    memo: Memo,
    endings: Ending,
) -> int:
    """Takes each choice in each deal. The policy finishes the auction, and the play too if `hidden` is set."""
    for deal in range(deals):
        sample = nth(samples, deal)
        dealt = clone(moment(moments, clues, sample.member, clues.now))
        dealt.kitty = sample.dealt[KITTY]
        for seat in range(4):
            fill_hand(dealt, seat, sample)
        for choice in range(choices.count):
            state, ending = clone(dealt), nth(endings, deal * choices.count + choice)
            trail = follow(state, stream(~clues.salt, sample.member), translate(state, choices.actions[choice]))
            while state.phase < PLAYING:
                trail = play_known(state, trail, networks, inputs, thought, memo)
            describe(state, ending)
            if hidden:
                while state.phase == PLAYING and state.tricks[0] + state.tricks[1] < REMEMBERED_TRICKS:
                    if not state.in_trick and certain_result(state) != UNCERTAIN:
                        break
                    trail = play_known(state, trail, networks, inputs, thought, memo)
                ending.hidden_result = roll_out(state, networks, inputs, thought)
            if hidden == TO_THE_END:
                finish(state, networks, inputs, thought, ending)
    return deals


@export
def rate_choices(
    moments: DealState,
    clues: Clues,
    choices: Choices,
    networks: Network,
    manners: Manner,
    inputs: Inputs,
    thought: Thought,
) -> int:
    """Fills in the chance of each choice, as the mean over the members. Only the hand on turn has to be right.

    Returns the place among them of what the last member would do.
    """
    chosen = 0
    for member in range(clues.members):
        now = moment(moments, clues, member, clues.now)
        best = think(now, networks, inputs, thought)
        best |= usual_three(now, now.hands[now.turn]) << GIVEN if is_bid(now) and best == UNDER else 0
        soften(now, legal_actions(now), manners, thought)
        for choice in range(choices.count):
            action = translate(now, choices.actions[choice])
            choices.chances[choice] += chance_of(now, manners, thought, action) / clues.members
            chosen = choice if action == best else chosen
    return chosen
