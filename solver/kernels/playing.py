"""Plays each choice out in sampled deals.

A wave of deals takes its turns together. Each step is then one short loop whose branches the processor can guess, and
the memo's answers are on their way while other deals are seen to.
"""

from solver.kernels.bits import lowest_index, stream
from solver.kernels.layout import (
    DEALER,
    DISCARDING,
    HIDDEN_DISCARD,
    KITTY,
    PLAYING,
    SLOTS,
    TO_THE_END,
    WAVE,
    Choices,
    Clues,
    DealState,
    Ending,
    Memo,
    Sample,
    Wave,
)
from solver.kernels.memo import FORGOTTEN, expect_favourite, known_favourite, note_favourite
from solver.kernels.policy import UNCERTAIN, certain_result, roll_out, think
from solver.kernels.rules import act, least_outcome, legal_actions
from solver.kernels.sized import Network
from solver.kernels.weighing import fill_hand, moment, translate
from solver.native.compiler import assign, clone, inline, kernel, nth

TRICKS_TOGETHER = 3  # after which `roll_out` has a shorter way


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
    ending.least_outcome, ending.hidden_result, ending.open_result = least_outcome(state), 0, 0


@inline
def follow(wave: Wave, game: int, action: int) -> None:
    """Takes an action. A game's seed is a hash of those that every seat has seen."""
    state = wave.games[game]
    wave.seeds[game] = stream(wave.seeds[game], HIDDEN_DISCARD if state.phase == DISCARDING else action)
    act(state, action)


@kernel
def take_turns(wave: Wave, networks: Network, memo: Memo) -> None:
    """In each live game the seat on turn plays its favourite. The networks are asked only once about each view."""
    choosing = unknown = 0
    for place in range(wave.count):
        game = wave.live[place]
        state = wave.games[game]
        legal, own = legal_actions(state), (state.discard if state.turn == DEALER else 0) << SLOTS
        wave.actions[game], wave.waiting[choosing] = lowest_index(legal), game
        choosing += legal & (legal - 1) != 0
        wave.keys[game] = stream(~wave.seeds[game], state.hands[state.turn] | own)
    for place in range(choosing):
        expect_favourite(memo, wave.keys[wave.waiting[place]])
    for place in range(choosing):
        game = wave.waiting[place]
        wave.actions[game], wave.waiting[unknown] = known_favourite(memo, wave.keys[game]), game
        unknown += wave.actions[game] == FORGOTTEN
    for place in range(unknown):
        game = wave.waiting[place]
        action = known_favourite(memo, wave.keys[game])  # an earlier game may just have asked
        if action == FORGOTTEN:
            action = think(wave.games[game], networks, wave.inputs, wave.thought)
            note_favourite(memo, wave.keys[game], action)
        wave.actions[game] = action
    for place in range(wave.count):
        follow(wave, wave.live[place], wave.actions[wave.live[place]])


@inline
def finish_auctions(wave: Wave, games: int, networks: Network, memo: Memo) -> None:
    while True:
        live = 0
        for game in range(games):
            wave.live[live] = game
            live += wave.games[game].phase < PLAYING
        wave.count = live
        if not live:
            return
        take_turns(wave, networks, memo)


@inline
def finish_play(wave: Wave, games: int, is_to_the_end: bool, networks: Network, memo: Memo, endings: Ending) -> None:
    wave.count = 0
    for game in range(games):
        wave.live[wave.count] = game
        wave.count += wave.games[game].phase == PLAYING
    while wave.count:
        live = late = 0
        for place in range(wave.count):
            game = wave.live[place]
            state, result, is_late = wave.games[game], UNCERTAIN, False
            if not state.in_trick:
                tricks = state.tricks[0] + state.tricks[1]
                result = certain_result(state) if tricks == 5 or not is_to_the_end else UNCERTAIN
                is_late = (result == UNCERTAIN) & (tricks >= TRICKS_TOGETHER) & (not is_to_the_end)
                nth(endings, game).hidden_result = result
            wave.live[live], wave.waiting[late] = game, game
            live += (result == UNCERTAIN) & (not is_late)
            late += is_late
        for place in range(late):
            game = wave.waiting[place]
            nth(endings, game).hidden_result = roll_out(wave.games[game], networks, wave.inputs, wave.thought)
        wave.count = live
        take_turns(wave, networks, memo)


@kernel
def play_out(
    moments: DealState,
    clues: Clues,
    samples: Sample,
    deals: int,
    choices: Choices,
    hidden: int,
    networks: Network,
    memo: Memo,
    wave: Wave,
    endings: Ending,
) -> None:
    """Takes each choice in each deal. The policy finishes the auction, and the play too if `hidden` is set."""
    together = WAVE // choices.count
    for number in range((deals + together - 1) // together):
        first = number * together
        games, ends = 0, nth(endings, first * choices.count)
        for deal in range(first, min(first + together, deals)):
            sample = nth(samples, deal)
            dealt = clone(moment(moments, clues, sample.member, clues.now))
            dealt.kitty = sample.dealt[KITTY]
            for seat in range(4):
                fill_hand(dealt, seat, sample)
            for choice in range(choices.count):
                assign(wave.games[games], dealt)
                wave.seeds[games] = stream(~clues.salt, sample.member)
                follow(wave, games, translate(dealt, choices.actions[choice]))
                games += 1
        finish_auctions(wave, games, networks, memo)
        for game in range(games):
            describe(wave.games[game], nth(ends, game))
        if hidden:
            finish_play(wave, games, hidden == TO_THE_END, networks, memo, ends)
        for game in range(games if hidden == TO_THE_END else 0):
            state, ending = wave.games[game], nth(ends, game)
            ending.trump = state.trump
            for step in range(state.played):
                ending.history[step] = state.history[step]
