"""Hand reading and odds, against combinatorics, the plain rules and the sampler of verdicts."""

import random
import re
from dataclasses import replace
from itertools import combinations
from math import comb

import pytest

from solver import InputError, parse
from solver.analysis.view import View
from solver.analysis.weights import Sampler
from solver.game.cards import STANDARD_DECK, SUITS, UNKNOWN, suit_of
from solver.game.position import Phase
from solver.game.seats import EAST, NORTH, SEATS, SOUTH, WEST
from solver.kernels.layout import DISCARD_PILE
from solver.notation.question.odds import hand_kind
from solver.notation.record import Query
from solver.notation.words.cards import parse_card
from solver.notation.words.statements import BURIED, DISCARDED, Claim, Statement
from tests.deals import every_fitting_deal
from trainer.reports.odds import asked_at

FIRST = "seat: 1\nhand: AS KC 9S AH TD\nupcard: 9H\n"  # 18 unseen cards, of which five are trumps
PLAYED = FIRST + "bids: p p p order\nplay: AS TS QS 9H JH AH TH 9C AD\n"
HANDS = comb(18, 5)


def odds(engine, text, words):
    position = parse(text)
    ((_, statement),) = asked_at(Query("that", words, words), position, position.seat).rows
    return engine.odds(position, [statement], position.seat)[0]


@pytest.mark.parametrize(
    ("words", "chance"),
    [
        ("partner has the left", 5 / 18),
        ("partner has JC or JS", 1 - comb(16, 5) / HANDS),
        ("partner has both bowers", comb(16, 3) / HANDS),
        ("partner does not have both bowers", 1 - comb(16, 3) / HANDS),
        ("left has two trumps", comb(5, 2) * comb(13, 3) / HANDS),
        ("left has no clubs or no spades", (comb(13, 5) + comb(14, 5) - comb(9, 5)) / HANDS),
        ("left has no clubs or spades", comb(9, 5) / HANDS),
        ("the opponents have at least four trumps", (5 * comb(13, 6) + comb(13, 5)) / comb(18, 10)),
        ("partner has the right and left has the left", 5 / 18 * 5 / 17),
        ("partner has the right or left has the left", 10 / 18 - 25 / 306),
        ("both bowers are buried", 3 / 18 * 2 / 17),
        ("an opponent has both bowers", 2 * comb(16, 3) / HANDS),
    ],
)
def test_counting_is_exact_and_before_any_bid_is_all_there_is(engine, words, chance):
    found = odds(engine, FIRST, words)
    assert found.by_deal == pytest.approx(chance, abs=1e-12)
    assert (found.chance, found.error) == (found.by_deal, 0)


@pytest.mark.parametrize(
    ("text", "words", "chance"),
    [
        (FIRST + "bids: p p p order", "dealer has the left", 4 / 18),
        (FIRST + "bids: p p p order", "dealer was dealt the left", 5 / 18),
        (FIRST + "bids: p p p order", "dealer has one trump", comb(13, 4) / comb(18, 4)),  # the up-card
        (FIRST + "bids: p order alone", "right has the left", 5 / 18),  # who sits out, and takes nothing
        (FIRST + "suppose: left has the right", "partner has the left", 5 / 17),
        (FIRST + "suppose: partner has a bower", "partner has both bowers", comb(16, 3) / (HANDS - comb(16, 5))),
        (FIRST + "dead: JH", "partner has the left", 5 / 17),
        ("seat: 3\nhand: JH AH ? ? ?\nupcard: 9H", "partner has the left", 5 / 21),
        ("seat: 3\nhand: JH AH ? ? ?\nupcard: 9H", "partner has no trumps", comb(17, 5) / comb(21, 5)),
        ("seat: 3\nhand: JH AH AS KS QS\nupcard: ?H", "partner has KH", 3 / 4 * 5 / 18),
    ],
)
@pytest.mark.usefixtures("few_deals")
def test_counting_respects_what_is_known_and_told(engine, text, words, chance):
    found = odds(engine, text, words)
    assert (found.by_deal, found.is_exact) == (pytest.approx(chance, abs=1e-12), True)


def test_a_forgotten_card_does_not_favour_the_hands_that_could_not_follow(engine):
    found = odds(engine, FIRST + "bids: p p p order\nplay: AS ?", "left had no spades")
    assert (found.by_deal, found.is_exact) == (pytest.approx(comb(14, 5) / HANDS, abs=0.015), False)


def late_view(played_at_random, seed):
    hand = played_at_random(seed)
    if hand.contract is None:
        return None
    position = hand.rewind(len(hand.actions) - 2 - seed % 2).cut()
    seat = random.Random(seed).choice([seat for seat in SEATS if not hand.contract.absent - {seat}] or [None])
    return None if seat is None else position.view(seat)


def piles(view, deal):
    """What each seat holds, then the buried cards and the discard."""
    *hands, discard = deal
    taken = [{view.upcard} if seat == view.dealer and view.is_picked_up else set() for seat in SEATS]
    held = [(hands[seat] | taken[seat]) - {discard, *view.plays} for seat in SEATS]
    return [*held, set(STANDARD_DECK).difference(*held, view.plays), {discard} - {None}]


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.usefixtures("few_deals")
def test_counts_and_certainties_are_those_of_every_deal_that_the_plain_rules_allow(engine, played_at_random, seed):
    view = next(filter(None, (late_view(played_at_random, seed + 100 * tries) for tries in range(50))))
    every = [piles(view, deal) for deal in every_fitting_deal(view)]
    kept = [deal for deal in every if view.upcard not in deal[DISCARDED] or view.discard != UNKNOWN] or every
    rng, live = random.Random(seed), sorted(set(STANDARD_DECK) - set(view.plays))

    def claim():
        holders = frozenset(rng.sample([*SEATS, BURIED], rng.randint(1, 2)))
        least = rng.randint(0, 2)
        cards = frozenset(rng.sample([*live, *view.plays[:2]], rng.randint(2, 5)))
        return Claim("", holders, cards, least, least + rng.randint(0, 1), rng.random() < 0.3)

    def is_so(statement, deal):
        def count(one):
            played = (view.played[seat] for seat in one.holders if seat in SEATS and one.is_past)
            return len(one.cards & set().union(*(deal[holder] for holder in one.holders), *played))

        return any(all(one.least <= count(one) <= one.most for one in way) for way in statement.ways)

    ways = ([[claim() for _ in range(rng.randint(1, 2))] for _ in range(rng.randint(1, 3))] for _ in range(12))
    statements = [Statement("", tuple(map(tuple, each))) for each in ways]
    for statement, found in zip(statements, engine.odds(view, statements, view.seat), strict=True):
        truths = {is_so(statement, deal) for deal in every}
        assert found.by_deal == pytest.approx(sum(is_so(statement, deal) for deal in kept) / len(kept))
        assert ({found.chance > 0, found.chance == 1}, bool(found.reason)) == (truths, truths == {False})
    for seat, other in engine.reading(view, view.seat).seats.items():
        for card, chance in other.cards.items():
            assert {chance > 0, chance == 1} == {card in deal[seat] for deal in every}
        for suit, chance in enumerate(other.void):
            voids = {all(suit_of(card, view.trump) != suit for card in deal[seat]) for deal in every}
            assert {chance > 0, chance == 1} == voids


@pytest.mark.parametrize("more", ["", "table: beginner", "suppose: left has a club"])
def test_the_chances_are_those_of_the_deals_behind_a_verdict(engine, more):
    position = parse(f"{PLAYED}{more}")
    sampler = Sampler(view := View(position, engine.model), 1)
    deals = sampler.draw(sampler.plan(64), range(300))
    shares = deals["weight"] / deals["weight"].sum()
    for seat, other in engine.reading(position).seats.items():
        held = deals["dealt"][:, view.place(seat)] & ~deals["dealt"][:, DISCARD_PILE]
        expected = {card: shares @ (held & view.bit(card) != 0) for card in other.cards}
        assert other.cards == pytest.approx(expected, abs=0.025)
    west = deals["dealt"][:, view.place(WEST)] & (view.bit(parse_card("JD")) | view.bit(parse_card("KH"))) != 0
    assert odds(engine, f"{PLAYED}{more}", "left has JD or KH").chance == pytest.approx(shares @ west, abs=0.02)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.usefixtures("few_deals")
def test_any_seat_at_any_moment_reads_only_what_it_saw(engine, played_at_random, seed):
    hand, rng = played_at_random(seed), random.Random(seed)
    position, seat = hand.rewind(rng.randrange(len(hand.actions))), rng.choice(SEATS)
    reading = engine.reading(position, seat)
    assert reading == engine.reading(position.cut().view(seat), seat)
    for other, found in reading.seats.items():
        trumps = [chance for card, chance in found.cards.items() if suit_of(card, reading.trump) == reading.trump]
        assert sum(found.cards.values()) == pytest.approx(found.size, abs=0.01)
        assert sum(found.trumps) == pytest.approx(1, abs=0.001)
        assert sum(n * chance for n, chance in enumerate(found.trumps)) == pytest.approx(sum(trumps), abs=0.01)
        assert found.trumps[0] == found.void[reading.trump]
        if position.phase is not Phase.DISCARD:
            held = position.held(other)
            assert all(chance == (card in held) for card, chance in found.cards.items() if chance in (0, 1))


def test_other_cards_in_the_other_hands_change_nothing(engine):
    deal = parse(FIRST + "west: JH JD KH QH TH\nnorth: 9C TC JC QC AC\nbids: p p")
    exchanged = replace(deal, hands=(deal.hands[WEST], *deal.hands[1:3], deal.hands[NORTH]))
    assert engine.reading(deal, SOUTH) == engine.reading(exchanged, SOUTH)


def test_a_lone_clue_is_set_against_counting(engine):
    reading = engine.reading(parse("seat: 1\nhand: AS KC 9S AH TD\nupcard: JH\nbids: p p"), SOUTH)
    (clue,) = engine.reading(parse("seat: 3\nhand: AS KC 9S AH TD\nupcard: JH")).seats[EAST].clues
    found = re.fullmatch(r"East passed the jack, so East has the left (\d+)% of the time, not (\d+)%, and .*", clue)
    assert int(found[1]) < 22 < 26 <= int(found[2]) <= 30  # of which 5 in 18 is by counting
    assert reading.seats[NORTH].clues == reading.seats[EAST].clues == ()  # who have yet to speak
    shown = re.search(r"the left (\d+)% of the time, not (\d+)%", reading.seats[WEST].clues[0])
    assert int(shown[1]) == round(100 * reading.seats[WEST].cards[parse_card("JD")])
    assert int(shown[2]) == pytest.approx(100 * 5 / 18, abs=1.3)


def test_what_is_certain_is_kept_apart(engine):
    seats = engine.reading(parse(PLAYED)).seats
    assert seats[NORTH].certain == ("North has no trumps, having failed to follow.",)
    assert seats[NORTH].trumps == (1, 0, 0, 0, 0, 0)
    assert not any(re.search(r"\b(100|0)%", clue.replace(".0%", "")) for each in seats.values() for clue in each.clues)
    thrown = engine.reading(parse(FIRST + "bids: p p p order\nplay: AH TH QH 9D"), SOUTH).seats[EAST]
    assert "East must have discarded the up-card, 9♥." in thrown.certain
    absent = engine.reading(parse(FIRST + "bids: p order alone")).seats[EAST]
    assert (absent.sits_out, absent.size, parse_card("9H") in absent.cards) == (True, 5, False)


def test_a_hand_told_in_part_is_read_as_the_mean_of_those_that_it_stands_for(engine):
    def right(hand):
        found = engine.reading(parse(f"seat: 1\nhand: {hand}\nupcard: 9H\nbids: p p p order"))
        return found.seats[EAST].cards[parse_card("JH")]

    both = right("AS KS QS TD AC"), right("AS KS QS TD KC")
    assert right("AS KS QS TD, AC or KC") == pytest.approx(sum(both) / 2, abs=0.025)


def test_before_the_call_any_suit_may_be_taken_for_trump(engine):
    position = parse(FIRST + "round: 2")
    assert [engine.reading(position, trump=suit).trump for suit in (None, 0)] == [1, 0]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("partner has KC", "You hold K♣."),
        ("dealer has JH", "East played J♥."),
        ("partner has a trump", "North did not follow trump."),
        ("left has four trumps", "Only three of those cards are unseen."),
        ("dealer has three clubs", "East has only two cards."),
        ("left has QC and partner has QC", "The cards cannot lie so that every part is true."),
        ("partner has JD or KC", "North did not follow trump. You hold K♣."),
    ],
)
def test_what_cannot_be_true_says_why(engine, words, reason):
    assert odds(engine, PLAYED, words) == (0, 0, 0, True, reason)


def test_a_hand_that_is_over_has_nothing_to_read(engine, played_at_random):
    with pytest.raises(InputError, match="is over"):
        engine.reading(played_at_random(1))


@pytest.mark.parametrize(
    ("words", "test"),
    [
        ("both bowers", lambda hand: {14, 8} <= hand),
        ("three trumps", lambda hand: len(hand & {8, *range(12, 18)}) == 3),
        ("three diamonds", lambda hand: len(hand & {*range(6, 12)}) == 3),
        ("a void", lambda hand: any(all(suit_of(card, 2) != suit for card in hand) for suit in (0, 1, 3))),
        ("two-suited", lambda hand: len({suit_of(card, 2) for card in hand}) <= 2),
        ("the right or two aces", lambda hand: 14 in hand or len(hand & {5, 11, 17, 23}) == 2),
    ],
)
def test_hands_are_counted_as_by_dealing_every_one(engine, words, test):
    hands = [hand for hand in map(set, combinations(STANDARD_DECK, 5)) if test(hand)]
    assert engine.dealt([hand_kind(words, SUITS[2])]) == (len(hands), 42_504)
    assert engine.dealt([hand_kind(words, SUITS[2])], [12]) == (sum(12 not in hand for hand in hands), 33_649)
