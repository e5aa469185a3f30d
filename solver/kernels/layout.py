"""How the kernels see a hand. Every layout is stated here, once.

A set of cards is an integer: see `packing`. Seats count from the dealer's left, so the dealer is 3, and `seat & 1` is
the side. An action is a card's bit number, or a bid: `1 + 2 * suit + alone` calls, and the others are named below.
Rules, needs and outcomes are numbered in `encoding`.

A member of the panel is `2 * pair of networks + mirrored`. A mirrored one sees the up-card's two green suits exchanged.
"""

from typing import Annotated

from solver.game.told import MAX_SUPPOSITIONS
from solver.kernels.encoding import OUTCOMES
from solver.kernels.packing import WIDE
from solver.native.records import Numbers, Record

MOST_SLOTS = WIDE.slots
MOST_ACTIONS = 40  # in one hand

DEALER = 3
BIDDING, ANSWERING, DISCARDING, EXCHANGING, PLAYING, PASSED_OUT, REDEALT = range(7)

PASS, PLAY_ALONE, REDEAL, UNDER = 0, 9, 10, 11  # to play alone is an answer to a call: to take over, or to defend
GIVEN = 8  # UNDER with the cards to give shifted up this far; without them, the usual three are given
SWAPPED = 12  # going under, for a hand that is listed as it was afterwards
NO_SUIT, NO_TRUMP_CALL = 6, 13  # no trump as the suit of a call, and that call
CALLS, LONE_CALLS = 0b110000111111110, 0b100000101010100  # a bit for each

EXPERT, TIMID, BOLD, CLUB, BEGINNER = range(5)  # the last two go by rules of thumb
STYLES = 5

# Who can hold an unseen card: the four seats, and these.
DISCARD_PILE, KITTY = 4, 5
HOLDERS = 6


class DealState(Record):
    """One deal in progress."""

    hands: Annotated[Numbers, "i8", 4]
    tricks: Annotated[Numbers, "i8", 2]  # won, by side
    needs: Annotated[Numbers, "i8", 2]  # points short of the game, by side
    history: Annotated[Numbers, "u2", 20]  # each card played, as `(4 * led + seat) * slots + bit number`
    # Each of those led, overtook or ruffed; or it followed under or threw off, with its side winning or the other.
    deeds: Annotated[Numbers, "u1", 20]
    styles: Annotated[Numbers, "u1", 4]
    scouted: Annotated[Numbers, "u1", 4]  # how far beyond its style's a seat's own choice models are
    others: Annotated[Numbers, "u1", 2]  # by side, in training: how many networks further on its own are
    played: int  # entries in the history
    in_trick: int  # how many of them belong to the trick under way
    rules: int
    member: int  # of the panel, who plays every seat that the networks play
    values: int  # where the value networks are among the networks
    people: int  # a bit for each seat whose later bids are a person's, and not the panel's
    luck: int  # the seed of those bids
    phase: int
    turn: int
    passes: int  # before the call
    trump: int  # its lane in the dealt layout, or NO_SUIT
    maker: int  # the loner, if the hand was taken over
    absent: int  # a bit for each seat that sits out
    went_under: int  # that seat's bit
    upcard: int
    kitty: int  # the cards face down, until someone goes under
    discard: int
    gone: int  # the cards played
    voids: int  # bit `4 * suit + seat`
    past: int  # a byte for each suit, with a bit for each seat that threw it away, and then for each that led it
    led: int  # the lane of the suit led
    led_suit: int  # all its cards, or 0 before the lead
    overs: int  # the cards that would take the trick
    winner: int
    # A rollout's fourth trick: see `certainty`.
    lines: int  # the ways in which it may yet go, or 0 before it
    better_lines: int  # those with the makers' better result
    fourth_leader: int
    made_of_three: int
    # Only in the other euchres.
    deck: int  # in the play layout
    is_taken_over: int
    passed: int  # how many cards the loner and partner have passed,
    passed_cards: Annotated[Numbers, "i8", 2]  # and which


class Ending(Record):
    """A deal once trump is named and the discard made, and how it comes out."""

    hands: Annotated[Numbers, "i8", 4]  # in the play layout, with a card on the table still counted in
    trick: int  # the cards played to the trick under way
    leader: int
    absent: int
    maker: int
    maker_tricks: int  # so far
    least_outcome: int  # to which the result is added
    hidden_result: int
    open_result: int
    # Only from a hand that is played `TO_THE_END`: as in `DealState`.
    trump: int
    is_taken_over: int
    history: Annotated[Numbers, "u2", 20]
    leads: Annotated[Numbers, "u2", 5]  # of those, the first of each trick
    takers: Annotated[Numbers, "u2", 5]  # and the one that took it


TO_THE_END = 2  # for `hidden`: play every card, even once the result is certain


class Clues(Record):
    """What one seat has watched happen. Its moments are the states before each action and after the last."""

    actions: Annotated[Numbers, "i8", MOST_ACTIONS]  # cards are in the dealt layout
    action_count: int
    now: int  # the moment of the decision
    steps: Annotated[Numbers, "i8", 16]  # of a clue, a bit for each: one seat's bids or cards, or an unseen change
    count: int
    members: int  # each has its own run of moments
    salt: int  # of the keys in the memo: a hash of the choice models
    trails: Annotated[Numbers, "i8", MOST_ACTIONS + 1]  # for each moment: see `keys`


class Choices(Record):
    actions: Annotated[Numbers, "i8", 16]  # cards are in the dealt layout
    chances: Annotated[Numbers, "f8", 16]
    count: int
    # To rate them: the seat's own, as in `DealState`.
    style: int
    scouted: int
    swap: int  # a card to take out of its hand and one to put in, if any


class Supposed(Record):
    """That a seat holds so many of some cards, in the dealt layout."""

    seat: int
    cards: int
    least: int
    most: int


STATES = 6 * 6 * 6 * 2  # of the room left in three hands and the discard pile
MOST_UNSEEN = 28


class Unseen(Record):
    """The unseen cards, and the counts that number every way of dealing them."""

    cards: Annotated[Numbers, "i8", MOST_UNSEEN]
    holders: Annotated[Numbers, "i8", MOST_UNSEEN]  # for each card, a bit for each holder that could have it
    after: Annotated[Numbers, "i2", (STATES, HOLDERS)]  # the state once a holder takes a card, or -1 if it is full
    # [card][state][holder]: the ways to deal from this card on that give it to an earlier holder; last, all the ways
    before: Annotated[Numbers, "i8", (MOST_UNSEEN, STATES, HOLDERS + 1)]
    count: int
    start: int  # the state before any card is dealt
    total: int
    supposed: Annotated[Numbers, Supposed.dtype, MAX_SUPPOSITIONS]
    suppositions: int
    passers: int  # a bit for the loner and one for partner, once they have begun to pass cards
    passed: Annotated[Numbers, "i8", 2]  # those that were seen


class Draw(Record):
    """An order for chunks of deals. Each is an independent estimate with its own random stream, and one member's."""

    seed: int
    first_chunk: int
    chunks: int
    draws: int  # deals weighed for each chunk
    keep: int  # deals kept from them, in proportion to weight; 0 keeps all
    light: float  # a deal lighter than this is either dropped early or raised to this weight
    spare: int  # cards that could just as well be in the dealer's hand as in the discard pile


class Sieve(Record):
    """An order for deals around any of some hands, each kept with the chance that the bidding went as it did."""

    seed: int
    deck: int  # without the up-card
    hands: int  # how many there are to pick from
    wanted: int
    tries: int  # the most that may be dealt; afterwards, how many were


class Round(Record):
    """What the threads that share a `Draw` have in common."""

    next_ticket: int
    together: int  # how many of one member's chunks a thread takes at a time
    hidden: int  # whether to play the deals out, or even `TO_THE_END`
    solver: int  # the address of `judge_endings`, or 0. Where one way of judging is left out, the other stands in.


class Totals(Record):
    """Of one choice in one chunk: the weight of the deals with each outcome."""

    open: Annotated[Numbers, "f8", OUTCOMES]
    hidden: Annotated[Numbers, "f8", OUTCOMES]
    squares: float  # of the weights


class Sample(Record):
    dealt: Annotated[Numbers, "i8", HOLDERS]  # in the dealt layout, after any swap; the dealer's include the discard
    passed: Annotated[Numbers, "i8", 2]  # the cards that then went between a loner and partner
    weight: float
    chunk: int
    member: int  # whose run of moments it uses
    number: int  # while it is being dealt: among the ways to deal the rest. From a `Sieve`, which hand it has
    state: int  # while it is being dealt: that of `Unseen`. From a `Sieve`, the policy's bid


class PartialRecord(Record):
    """A record with gaps, as one seat saw it, and an order for deals that fill them. Cards are in the dealt layout."""

    actions: Annotated[Numbers, "i8", MOST_ACTIONS]  # a bid, or the set of cards that it could have been
    takes: Annotated[Numbers, "i8", MOST_ACTIONS]  # 1 for the card that won its trick, and -1 for those after it
    count: int
    now: int  # the moment of the decision, from which bids are taken as given
    held: Annotated[Numbers, "i8", 4]  # the cards that each other seat is known to have had
    free: int  # the cards that could be anywhere
    seat: int
    hands: int  # how many the seat could have had
    members: int
    salt: int  # as in `Clues`
    seed: int
    draws: int
    # By action, over the deals so far: of their weights after it, and of the squares of those.
    sums: Annotated[Numbers, "f8", MOST_ACTIONS]
    squares: Annotated[Numbers, "f8", MOST_ACTIONS]


class FilledGaps(Record):
    """One way to fill the gaps of a `PartialRecord`."""

    hand: int  # the number of the seat's own
    cards: Annotated[Numbers, "u1", MOST_ACTIONS]  # for each card that the seat saw, by action: its bit number
    weight: float


MEMO_HEAD = 2  # words before the first slot: see `memo`


class ChoiceModel(Record):
    """How scores become the chances that a person takes each action. There is one for each style's bids and cards."""

    sharpness: float  # what the scores are multiplied by
    loose: float  # how often they are judged a quarter as sharply as that
    wild: float  # how often the action is random
    # For cards.
    careless: float  # how often it means nothing which of two touching cards was played
    habit: float  # added to the sharpened score of the card that rules of thumb would play
    # For bids by their values, in points: see `people`.
    by_values: int  # whether the scores are what the bids are worth, and not the panel's or a rule of thumb's
    counts: float  # the share of players who go by a point count
    per_count: float  # what each unit of that seems to be worth
    next: float  # the units that they add for next in first or third seat, and take off for crossing the river
    waits: float  # the share of the others who weigh a call against what a pass is worth
    ordering: float  # what a call has to be worth in first or third seat,
    assisting: float  # to the dealer's partner,
    picking_up: float  # to a dealer who does not wait,
    late: float  # and to such a player in round two
    donates: float  # the share who donate
    calling: float  # added to the worth of every call
    going_alone: float  # and to that of every lone call


MOST_UNITS = 1024  # in a network's first layer
MOST_ACTIVE = 96
CARD_ROWS = 6  # the inputs that describe one card


class Inputs(Record):
    """The inputs that are on."""

    active: Annotated[Numbers, "i2", MOST_ACTIVE]
    count: int
    cards: int  # those to be scored, or none for a bid
    rows: Annotated[Numbers, "i2", 6 * CARD_ROWS]  # the further inputs of each
    head: int  # which output scores them
    is_valued: int  # whether the network is one that gives points too


class Activations(Record):
    """Working space for one look at a position."""

    sums: Annotated[Numbers, "i2", MOST_UNITS]  # of the first layer, before any card's own inputs
    pairs: Annotated[Numbers, "i4", MOST_UNITS // 2]
    firing: Annotated[Numbers, "i8", MOST_UNITS // 64]  # for each block of units, a bit for each pair not all zero
    scores: Annotated[Numbers, "f4", MOST_SLOTS]  # from a value network, the worth on the scale of winning
    points: Annotated[Numbers, "f4", MOST_SLOTS]  # from a value network
    chances: Annotated[Numbers, "f8", MOST_SLOTS]
    by_kind: Annotated[Numbers, "f8", (MOST_SLOTS, 8)]  # scores and then chances, for each kind of bidder in `people`


BATCH = 64


class Queue(Record):
    """Some of a batch's deals, by number."""

    items: Annotated[Numbers, "u2", BATCH]
    count: int


class Batch(Record):
    """One thread's working space, for deals that go through each step side by side."""

    # These three go by place in the queue that was last evaluated, and the rest by deal.
    activations: Annotated[Numbers, Activations.dtype, BATCH]
    inputs: Annotated[Numbers, Inputs.dtype, BATCH]
    networks: Annotated[Numbers, "i8", BATCH]  # which one those are for, or -1 for a rule of thumb
    games: Annotated[Numbers, DealState.dtype, BATCH]
    seeds: Annotated[Numbers, "i8", BATCH]
    keys: Annotated[Numbers, "i8", BATCH]  # for the memo
    result_keys: Annotated[Numbers, "i8", BATCH]
    actions: Annotated[Numbers, "i8", BATCH]
    chances: Annotated[Numbers, "f8", BATCH]
    floors: Annotated[Numbers, "f8", BATCH]  # the weight under which each is dropped
    twins: Annotated[Numbers, "u2", BATCH]  # whose answer each unknown one takes
    by_key: Annotated[Numbers, "u1", 256]  # the last of them whose key ends in each byte
    live: Queue
    choosing: Queue  # with more than one legal action
    unknown: Queue  # to the memo
    asked: Queue  # of those, one for each key


class Teaching(Record):
    """How one batch of self-play is learned from."""

    entropy: Annotated[Numbers, "f8", 2]  # the bonus for each network, in points
    rows: Annotated[Numbers, "i8", 2]  # counts the decisions that each has learned from
    firing: float  # the charge on each first-layer unit
    loose: float  # the share of the deals in which one seat bids loosely and now and then plays at random
    has_values: int  # whether the value networks are among those given
    whole: int  # deals after so many teach only their late bids
    seed: int


class Tried(Record):
    """The actions that were rolled out at one decision of self-play."""

    actions: int  # a bit for each
    outcomes: Annotated[Numbers, "i8", MOST_SLOTS]
    values: Annotated[Numbers, "f8", MOST_SLOTS]
    emphasis: Annotated[Numbers, "f8", MOST_SLOTS]  # one over the chance of being tried, or 0
    # Working space for the rollouts.
    inputs: Annotated[Numbers, Inputs.dtype, 1]
    activations: Annotated[Numbers, Activations.dtype, 1]
