"""Plays each choice out in sampled deals.

A batch of deals takes its turns together. Each step is then one short loop whose branches the processor can guess, and
the memo's answers are on their way while other deals are seen to.
"""

from solver.kernels.bits import beaters, lowest_index, stream
from solver.kernels.built import LED, SLOTS
from solver.kernels.certainty import UNCERTAIN, certain_result
from solver.kernels.layout import (
    BATCH,
    DEALER,
    KITTY,
    PLAYING,
    TO_THE_END,
    Batch,
    ChoiceModel,
    Choices,
    Clues,
    DealState,
    Ending,
    Sample,
)
from solver.kernels.network.policy import evaluate_batch
from solver.kernels.network.sized import Network
from solver.kernels.people import is_persons_bid, persons_bid
from solver.kernels.rules import act, candidates, least_outcome
from solver.kernels.sampling.keys import at_score, result_key, trail_after, with_discard
from solver.kernels.sampling.memo import FORGOTTEN, expect, known_answer, note_answer, pair_up
from solver.kernels.sampling.queues import enlist, restart
from solver.kernels.sampling.weighing import fill_hand, moment, translate
from solver.native.compiler import assign, inline, kernel, nth
from solver.native.records import Int64s


@inline
def describe(state: DealState, ending: Ending) -> None:
    for seat in range(4):
        ending.hands[seat] = state.hands[seat]
    ending.trick, ending.leader = 0, state.turn
    for step in range(state.played - 1, state.played - state.in_trick - 1, -1):
        ending.leader, card = state.history[step] // SLOTS & 3, 1 << state.history[step] % SLOTS
        ending.hands[ending.leader] |= card
        ending.trick |= card
    ending.absent, ending.maker, ending.maker_tricks = state.absent, state.maker, state.tricks[state.maker & 1]
    ending.least_outcome, ending.hidden_result, ending.open_result = least_outcome(state), 0, 0


@inline
def record_play(state: DealState, ending: Ending) -> None:
    ending.trump, ending.is_taken_over, trick, overs = state.trump, state.is_taken_over, -1, 0
    for step in range(state.played):
        entry = ending.history[step] = state.history[step]
        card, is_lead = 1 << entry % SLOTS, entry >= LED
        trick += is_lead
        if is_lead:
            ending.leads[trick] = entry
        if is_lead or card & overs:
            ending.takers[trick], overs = entry, beaters(card)


@inline
def follow(batch: Batch, game: int, action: int) -> None:
    """Takes an action. A game's seed is its trail."""
    state = batch.games[game]
    batch.seeds[game] = trail_after(batch.seeds[game], state, action)
    act(state, action)


@kernel
def take_turns(batch: Batch, networks: Network, memo: Int64s) -> None:
    """In each live game the seat on turn plays its favourite. The networks are asked only once about each view."""
    live, choosing, unknown = batch.live, batch.choosing, batch.unknown
    choosing.count = unknown.count = 0
    for place in range(live.count):
        game = live.items[place]
        state = batch.games[game]
        legal, own = candidates(state), state.discard if state.turn == DEALER else 0
        batch.actions[game] = lowest_index(legal)
        batch.keys[game] = stream(~batch.seeds[game], with_discard(state.hands[state.turn], own))
        enlist(choosing, game, legal & (legal - 1) != 0)
    for place in range(choosing.count):
        expect(memo, batch.keys[choosing.items[place]])
    for place in range(choosing.count):
        game = choosing.items[place]
        batch.actions[game] = known_answer(memo, batch.keys[game])
        enlist(unknown, game, batch.actions[game] == FORGOTTEN)
    pair_up(batch)
    evaluate_batch(batch, batch.asked, networks)
    for place in range(unknown.count):
        game = unknown.items[place]
        batch.actions[game] = batch.actions[batch.twins[game]]
        note_answer(memo, batch.keys[game], batch.actions[game])
    for place in range(live.count):
        follow(batch, live.items[place], batch.actions[live.items[place]])


@inline
def finish_auctions(batch: Batch, games: int, networks: Network, choice_models: ChoiceModel, memo: Int64s) -> None:
    while True:
        batch.live.count = 0
        for game in range(games):
            state = batch.games[game]
            while is_persons_bid(state):
                follow(batch, game, persons_bid(state, networks, choice_models, batch.inputs[0], batch.activations[0]))
            enlist(batch.live, game, state.phase < PLAYING)
        if not batch.live.count:
            return
        take_turns(batch, networks, memo)


@inline
def finish_play(
    batch: Batch, games: int, trail: int, is_to_the_end: bool, networks: Network, memo: Int64s, endings: Ending
) -> None:
    live, batch.live.count = batch.live, 0
    for game in range(games):
        batch.result_keys[game] = result_key(trail, batch.games[game])
        expect(memo, batch.result_keys[game])
    for game in range(games):
        is_played = batch.games[game].phase == PLAYING
        known = known_answer(memo, batch.result_keys[game]) if is_played and not is_to_the_end else FORGOTTEN
        nth(endings, game).hidden_result = max(known, 0)
        enlist(live, game, is_played and known == FORGOTTEN)
    while live.count:
        for place in range(restart(live)):
            game = live.items[place]
            state = batch.games[game]
            is_played_on = is_to_the_end and state.tricks[0] + state.tricks[1] < 5
            nth(endings, game).hidden_result = result = UNCERTAIN if is_played_on else certain_result(state)
            enlist(live, game, result == UNCERTAIN)
        take_turns(batch, networks, memo)
    for game in range(games):
        if batch.games[game].phase == PLAYING:
            note_answer(memo, batch.result_keys[game], nth(endings, game).hidden_result)


@kernel
def play_out(
    moments: DealState,
    clues: Clues,
    samples: Sample,
    deals: int,
    choices: Choices,
    hidden: int,
    networks: Network,
    choice_models: ChoiceModel,
    memo: Int64s,
    batch: Batch,
    endings: Ending,
) -> None:
    """Takes each choice in each deal. The seats finish the auction, and the play too if `hidden` is set."""
    together, trail = BATCH // choices.count, clues.trails[clues.now]
    seed = at_score(~trail, moment(moments, clues, 0, clues.now))
    for number in range((deals + together - 1) // together):
        first = number * together
        games, ends = 0, nth(endings, first * choices.count)
        for deal in range(first, min(first + together, deals)):
            sample, dealt = nth(samples, deal), batch.games[games]
            assign(dealt, moment(moments, clues, sample.member, clues.now))
            dealt.kitty, dealt.luck = sample.dealt[KITTY], dealt.member
            for seat in range(4):
                dealt.luck = stream(dealt.luck, sample.dealt[seat])
                fill_hand(dealt, seat, sample)
            for choice in range(1, choices.count):
                assign(batch.games[games + choice], dealt)
            for choice in range(choices.count):
                batch.seeds[games] = stream(seed, sample.member)
                follow(batch, games, translate(batch.games[games], choices.actions[choice]))
                games += 1
        finish_auctions(batch, games, networks, choice_models, memo)
        for game in range(games):
            describe(batch.games[game], nth(ends, game))
        if hidden:
            finish_play(batch, games, trail, hidden == TO_THE_END, networks, memo, ends)
        for game in range(games if hidden == TO_THE_END else 0):
            record_play(batch.games[game], nth(ends, game))
