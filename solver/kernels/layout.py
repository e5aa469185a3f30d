"""How the kernels see a hand. Every layout is stated here, once.

A set of cards is an integer with one byte a suit, a higher bit beating a lower one.

    dealt layout   bytes: up-card's suit, next, green, green    bits: 9 T J Q K A
    play layout    bytes: trump, next, green, green             trump's bits: 9 T Q K A left right

Hands change from the first to the second when trump is named. Seats count from the dealer's left, so the dealer is 3,
and `seat & 1` is the side. An action is a card's bit number, or a bid: 0 passes, and `1 + 2 * suit + alone` calls.
Rules, needs and outcomes are numbered in `solver.kernels.situations`.
"""

from typing import Annotated

from solver.native.records import Numbers, Record

TRUMPS = 0x7F
EVERY_SUIT = 0x01010101  # times a rank's bit: that rank in all four suits
PLAY_DECK = 0x3F3F3B7F  # next has lost its jack
JACK_BIT, ACE_BIT, LEFT_BIT, RIGHT_BIT = 2, 5, 5, 6
SLOTS = 32  # bit numbers that a card can have

DEALER = 3
NOBODY = -1
PASS = 0
BIDDING, DISCARDING, PLAYING, PASSED_OUT = range(4)

# Who can hold an unseen card: the four seats, and these.
DISCARD_PILE, KITTY = 4, 5
HOLDERS = 6
HIDDEN_DISCARD = 31  # the action of discarding unseen: a bit that is no card


class State(Record):
    """One deal in progress."""

    hands: Annotated[Numbers, "i8", 4]
    tricks: Annotated[Numbers, "i8", 2]  # won, by side
    needs: Annotated[Numbers, "i8", 2]  # points short of the game, by side
    history: Annotated[Numbers, "u1", 24]  # each card played, as `128 * led + 32 * seat + bit number`
    played: int  # entries in the history
    in_trick: int  # how many of them belong to the trick under way
    rules: int
    phase: int
    turn: int
    passes: int
    trump: int  # its byte in the dealt layout
    maker: int
    out: int  # the loner's partner, or NOBODY
    upcard: int
    discard: int
    gone: int  # the cards played
    voids: int  # bit `4 * seat + suit`
    led: int  # the suit led, as a byte number
    led_suit: int  # all its cards, or 0 before the lead
    overs: int  # the cards that would take the trick
    winner: int


class Ending(Record):
    """A deal once trump is named and the discard made, and how it comes out."""

    hands: Annotated[Numbers, "i8", 4]  # in the play layout, with a card on the table still counted in
    table: int  # the cards played to the trick under way
    leader: int
    out: int
    maker: int
    maker_tricks: int  # so far
    contract: int
    hidden_result: int
    open_result: int


class Clues(Record):
    """What one seat has watched happen."""

    actions: Annotated[Numbers, "i8", 32]  # cards are in the dealt layout
    action_count: int
    steps: Annotated[
        Numbers, "i8", 8
    ]  # of a clue: one seat's bids, or its cards, or the discard: a bit for each action
    count: int


class Choices(Record):
    actions: Annotated[Numbers, "i8", 8]  # cards are in the dealt layout
    chances: Annotated[Numbers, "f8", 8]
    count: int


STATES = 6 * 6 * 6 * 2  # of the room left in three hands and the discard pile


class Unseen(Record):
    """The unseen cards, and the counts that number every way of dealing them."""

    cards: Annotated[Numbers, "i8", 19]
    holders: Annotated[Numbers, "i8", 19]  # for each card, a bit for each holder that it could be with
    after: Annotated[Numbers, "i2", (STATES, HOLDERS)]  # the state once a holder takes a card, or -1 if it is full
    # [card][state][holder]: the ways to deal from this card on that give it to an earlier holder; last, all the ways
    before: Annotated[Numbers, "i8", (19, STATES, HOLDERS + 1)]
    count: int
    start: int  # the state before any card is dealt
    total: int


class Draw(Record):
    """An order for chunks of deals. Each chunk is an independent estimate with its own random stream."""

    seed: int
    first_chunk: int
    chunks: int
    draws: int  # deals weighed for each chunk
    keep: int  # deals kept from them, in proportion to weight; 0 keeps all
    light: float  # a deal lighter than this is either dropped early or raised to this weight
    spare: int  # cards that could just as well be in the dealer's hand as in the discard pile


class Sample(Record):
    dealt: Annotated[Numbers, "i8", HOLDERS]  # in the dealt layout; the dealer's include the discard
    weight: float
    chunk: int


MEMO_SIZE = 2**13


class Memo(Record):
    """The chance of a clue, for hands that have come up before."""

    keys: Annotated[Numbers, "i8", MEMO_SIZE]
    chances: Annotated[Numbers, "f8", MEMO_SIZE]


MOST_UNITS = 1024  # in a network's first layer
MOST_ACTIVE = 60


class Inputs(Record):
    """The inputs that are on."""

    active: Annotated[Numbers, "i2", MOST_ACTIVE]
    count: int


class Thought(Record):
    """Working space for one look at a position."""

    pairs: Annotated[Numbers, "i4", MOST_UNITS // 2]
    scores: Annotated[Numbers, "f4", SLOTS]
    chances: Annotated[Numbers, "f8", SLOTS]


class Lesson(Record):
    """One decision from self-play, with where each legal action led in the true deal."""

    outcomes: Annotated[Numbers, "i1", SLOTS]
    emphasis: Annotated[Numbers, "f4", SLOTS]  # one over the chance of being tried, or 0 for an action that was not
    legal: int
    deal: int
    side: int
    network: int


MOST_LESSONS = 8 + 1 + 16  # in one deal: the bids, the discard and the cards before the last trick
