"""The styles that go by rules of thumb. They score each action as a network would, so that all are treated alike."""

from solver.kernels.bidding import relabel
from solver.kernels.bits import count, highest_index, in_lane, lowest_index, stream, top_cards, uniform, whole_suit
from solver.kernels.built import ACE_BIT, EVERY_SUIT, IS_WIDE, LANE, LANES, SECOND_BIT, SLOTS, TOP_BIT, TRUMPS, WIDTH
from solver.kernels.layout import (
    ANSWERING,
    BEGINNER,
    DEALER,
    NO_SUIT,
    PASS,
    PLAY_ALONE,
    PLAYING,
    REDEAL,
    UNDER,
    Activations,
    DealState,
)
from solver.kernels.rules import is_bid, is_giving_best, play_deck
from solver.native.compiler import inline, kernel

CALL, GO_ALONE = 7, 12  # in the count of `club_count`
NO_TRUMP_COUNT, NO_TRUMP_ALONE = 10, 14  # three for an ace, one for a king, and one more if it is with its ace
BEGINNER_CALL, BEGINNER_ALONE = 3, 5  # trumps, with the right bower as two for going alone
WASTE = 0.25  # how often a beginner lays down any legal card
FIRM = 8.0  # the lead in score that a rule gives its choice; a bid gains as much for each point of the count
SIDE_ACES = EVERY_SUIT << ACE_BIT & ~TRUMPS


@inline
def side_ranks(cards: int) -> int:
    ranks = 0
    for suit in range(1, LANES):
        ranks |= in_lane(cards, suit)
    return ranks


@inline
def lowest(cards: int) -> int:
    """Every side card of the lowest rank, or failing that the lowest trump."""
    side = cards & ~TRUMPS
    return side & EVERY_SUIT << lowest_index(side_ranks(side)) if side else cards & -cards


@inline
def highest(cards: int) -> int:
    """Of cards in one suit."""
    return 1 << highest_index(cards)


@inline
def best_cards(hand: int) -> int:
    """The highest trump, or failing that every side card of the highest rank."""
    return highest(hand & TRUMPS) if hand & TRUMPS else hand & EVERY_SUIT << highest_index(side_ranks(hand))


@kernel
def club_discards(hand: int) -> int:
    """A lone side card other than an ace if there is one, or else the lowest card."""
    singles = 0
    for suit in range(1, LANES):
        cards = hand & LANE << WIDTH * suit
        singles |= cards if count(cards) == 1 else 0
    return lowest(singles & ~SIDE_ACES if singles & ~SIDE_ACES else hand)


@inline
def club_count(hand: int) -> int:
    """Four for the top trump, three for the second, two for another, and one for a side ace."""
    return 2 * count(hand & TRUMPS) + (hand >> SECOND_BIT & 1) + 2 * (hand >> TOP_BIT & 1) + count(hand & SIDE_ACES)


@kernel
def margins(state: DealState, trump: int) -> tuple[float, float]:
    """By how much the hand is above the line for calling that suit, and for going alone in it."""
    hand, is_dealer = relabel(state, state.hands[state.turn], trump), state.turn == DEALER
    if IS_WIDE and trump == NO_SUIT:
        aces, kings = hand & SIDE_ACES, hand << 1 & SIDE_ACES
        own = 3 * count(aces) + count(kings) + count(aces & kings)
        return own - NO_TRUMP_COUNT + 0.5, own - NO_TRUMP_ALONE + 0.5
    if is_dealer and trump == 0:
        hand |= relabel(state, state.upcard, 0)
        hand ^= 1 << lowest_index(club_discards(hand))
    if state.styles[state.turn] == BEGINNER:
        trumps = count(hand & TRUMPS)
        return trumps - BEGINNER_CALL + 0.5, trumps + (hand >> TOP_BIT & 1) - BEGINNER_ALONE + 0.5
    own = club_count(hand)
    for_upcard = 0 if trump or is_dealer else 1 if state.turn == DEALER ^ 2 else -1
    return own + for_upcard - CALL + 0.5, own - GO_ALONE + 0.5


@inline
def score_bids(state: DealState, activations: Activations) -> None:
    activations.scores[PASS] = 0.0
    if state.phase == ANSWERING:
        activations.scores[PLAY_ALONE] = FIRM * (club_count(state.hands[state.turn]) - GO_ALONE + 0.5)
        return
    for place in range(LANES):
        trump = place if place < 4 else NO_SUIT
        call, alone = margins(state, trump)
        activations.scores[1 + 2 * trump] = FIRM * call
        activations.scores[2 + 2 * trump] = FIRM * (alone + (call if alone > 0 else min(call, 0.0)))
    # With no call, a new hand beats three new cards, and either beats a pass.
    activations.scores[UNDER], activations.scores[REDEAL] = FIRM / 4, FIRM / 3


@inline
def club_cards(state: DealState, legal: int) -> int:
    """Those that the rules of thumb like best."""
    me, hand = state.turn, state.hands[state.turn]
    unseen = play_deck(state) & ~(state.gone | hand)
    if not state.in_trick:
        trumps = hand & TRUMPS
        # The makers draw trumps: the maker with the top one, the partner with any on the first trick.
        if trumps and (me ^ state.maker) & 1 == 0:
            if highest(trumps) > unseen & TRUMPS or (me != state.maker and not state.played):
                return highest(trumps)
            if count(trumps) > 2:
                return lowest(trumps)
        tops, rest = 0, hand & ~TRUMPS
        while rest:
            card = rest & -rest
            tops |= card & top_cards(unseen | card)
            rest ^= card
        return lowest(tops if tops else hand)
    best = 0
    for step in range(state.played - state.in_trick, state.played):
        best |= (state.history[step] // SLOTS & 3 == state.winner) << state.history[step] % SLOTS
    is_last, takers = state.in_trick + count(state.absent) == 3, legal & state.overs
    is_safe = is_last or best & TRUMPS != 0 or best > unseen & whole_suit(best)
    if not takers or (state.winner == me ^ 2 and is_safe):
        return lowest(legal)
    return highest(takers) if takers & state.led_suit and not is_last else takers & -takers


@kernel
def usual_cards(state: DealState, legal: int) -> int:
    """To discard, to pass or to play."""
    if is_giving_best(state):
        return best_cards(legal)
    return club_cards(state, legal) if state.phase == PLAYING else club_discards(legal)


@inline
def any_of(cards: int, luck: float) -> int:
    for _ in range(int(luck * count(cards))):
        cards &= cards - 1
    return lowest_index(cards)


@kernel
def follow_heuristics(state: DealState, legal: int, activations: Activations) -> int:
    """Fills in the scores for the seat on turn, and returns what it does."""
    hand, is_beginner = state.hands[state.turn], state.styles[state.turn] == BEGINNER
    liked = 0
    if is_bid(state):
        score_bids(state, activations)
    else:
        is_shedding = state.phase != PLAYING and not is_giving_best(state)
        liked = lowest(hand) if is_beginner and is_shedding else usual_cards(state, legal)
    best, best_score, rest = 0, -1e30, legal
    while rest:
        action = lowest_index(rest)
        if not is_bid(state):
            activations.scores[action] = FIRM * (liked >> action & 1)
        if activations.scores[action] >= best_score:
            best, best_score = (
                1 << action | (best if activations.scores[action] == best_score else 0),
                activations.scores[action],
            )
        rest &= rest - 1
    # What the seat can see is the seed of its whims, so that a deal is always played the same way.
    seed = stream(hand, state.gone ^ state.upcard)
    is_wasted = is_beginner and not is_bid(state) and uniform(seed, 0) < WASTE
    return any_of(legal if is_wasted else best, uniform(seed, 1))
