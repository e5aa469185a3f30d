"""Hand reading and odds under the other euchres, against combinatorics and the plain rules."""

import random
from dataclasses import replace
from itertools import combinations, product
from math import comb

import pytest

from solver import InputError, parse
from solver.analysis.view import View
from solver.analysis.weights import Sampler
from solver.game.cards import JOKER, NO_TRUMP, SPADES, UNKNOWN, suit_of
from solver.game.rules import BRITISH, Rules
from solver.game.seats import EAST, NORTH, SEATS, SOUTH, WEST, partner_of
from solver.notation.question.odds import hand_kind
from solver.notation.record import Query
from solver.notation.words.statements import BURIED, Claim, Statement
from tests.deals import fits
from tests.solver.analysis.test_reading import FIRST, odds
from trainer.reports.odds import asked_at, dealt
from trainer.wording.reading import reading_json

pytestmark = pytest.mark.usefixtures("few_deals")

NO_TRUMP_LEAD = FIRST + "rules: notrump\nbids: p p p p p notrump\n"
AGAINST_LONER = FIRST + "rules: partners-best\nbids: p p p p p spades alone\n"  # West, with a card from East
AGAINST_DEALER = FIRST + "rules: partners-best\nbids: p p p order alone\n"
AGAINST_WEST = FIRST + "rules: call-for-best\nbids: p order alone\n"  # whose partner deals
OWN_LONER = FIRST + "rules: partners-best\nbids: p p p p spades alone\npassed: JS TD\n"


@pytest.mark.parametrize(
    ("text", "words", "chance"),
    [
        (FIRST + "rules: joker", "partner has the joker", 5 / 19),
        (FIRST + "rules: joker", "left has two trumps", comb(6, 2) * comb(13, 3) / comb(19, 5)),
        (FIRST + "rules: cards=28", "the right is buried", 7 / 22),
        (FIRST + "rules: cards=32, joker", "left has no trumps", comb(19, 5) / comb(27, 5)),
        (FIRST + "rules: cards=32\nbids: p p p order", "dealer has 7C", 4 / 26),
        (FIRST.replace("9H", "B") + "rules: joker\nbids: hearts", "dealer has one trump", comb(13, 4) / comb(19, 4)),
        (NO_TRUMP_LEAD, "left has no diamonds", comb(13, 5) / comb(18, 5)),  # the jack is one
        (AGAINST_LONER, "left has the right", 5 / 18),
        (AGAINST_LONER + "play: AH 9D", "left has the right", 4 / 13),
        (AGAINST_DEALER, "dealer has the left", 4 / 18),
        (AGAINST_WEST, "left has 9H", 1 / 2),
        (OWN_LONER, "partner has TD", 1),
        (OWN_LONER, "partner has the left", 4 / 17),
        (OWN_LONER, "partner was dealt JS", 1),
        (OWN_LONER, "partner was dealt TD", 0),
    ],
)
def test_counting_is_exact(engine, text, words, chance):
    found = odds(engine, text, words)
    assert (found.by_deal, found.is_exact) == (pytest.approx(chance, abs=1e-12), True)


def late_view(played_at_random, seed, rules):
    """Near the end of a hand, with an exchange if there can be one. Dead cards keep the deals few."""
    hands = (played_at_random(100 * seed + tries, rules) for tries in range(100))
    hand = next(
        each for each in hands if each.plays and len(each.contract.absent) == rules.has_exchange == bool(each.passed)
    )
    position = hand.rewind(len(hand.actions) - 2 - seed % 2).cut()
    kitty = sorted(set(rules.deck).difference(*hand.hands, [hand.upcard]))
    view = position.view((hand.contract.maker + seed) % 4)
    return replace(view, told=replace(view.told, dead=frozenset(kitty[not hand.passed :])))


def ways_to_split(cards, sizes):
    if not sizes:
        yield (cards,)
        return
    for some in map(frozenset, combinations(sorted(cards), sizes[0])):
        yield from ((some, *rest) for rest in ways_to_split(cards - some, sizes[1:]))


def could_be(view, held, discard):
    """Whether some deal and some passes lead to these hands by the plain rules."""
    had = [held[seat] | view.played[seat] for seat in SEATS]
    passes = [view.passed]
    if UNKNOWN in view.passed:
        first, second = (sorted(had[seat]) for seat in view.passers)
        passes = [(first[0], first[0]), *product(second, first)]
    for passed in passes:
        hands = [
            cards ^ set(passed) if seat in view.passers and len({*passed}) == 2 else cards
            for seat, cards in enumerate(had)
        ]
        if discard is not None:
            hands[view.dealer] = (hands[view.dealer] | {discard}) - {view.upcard}
        is_dealt = all(len(hand) == 5 and view.upcard not in hand for hand in hands)
        is_dealt &= hands[view.seat] == view.hands[view.seat]
        if is_dealt and fits(replace(view, hands=tuple(hands), discard=discard, passed=passed)):
            return True
    return False


def every_lie(view):
    """What each seat holds now, then the buried cards and the discard."""
    own, others = view.held(view.seat), [seat for seat in SEATS if seat != view.seat]
    gone = {view.discard, *[view.upcard] * (not view.is_picked_up)} - {None, UNKNOWN}
    unseen = frozenset(view.rules.deck).difference(own, view.plays, view.told.dead, gone)
    sizes = [5 - len(view.played[seat]) for seat in others] + [1] * (view.discard == UNKNOWN)
    for piles in ways_to_split(unseen, sizes):
        held = dict(zip(others, piles, strict=False)) | {view.seat: own}
        discard = min(piles[3]) if view.discard == UNKNOWN else view.discard
        if could_be(view, held, discard):
            yield [*map(held.get, SEATS), set(view.rules.deck).difference(*held.values(), view.plays), {discard}]


def is_counted(view, lie):
    """The up-card is not the discard, and a dealer who goes alone has not passed it."""
    gone = lie[-1] if view.discard == UNKNOWN else set()
    if UNKNOWN in view.passed and view.contract.maker == view.dealer:
        gone = gone | lie[partner_of(view.dealer)]
    return view.upcard not in gone


def assert_as_every_lie(engine, view, seed):
    every, rng = [*every_lie(view)], random.Random(seed)
    kept = [lie for lie in every if is_counted(view, lie)] or every
    live = sorted(set(view.rules.deck) - {*view.plays} - view.told.dead)

    def claim():
        least, holders = rng.randint(0, 2), frozenset(rng.sample([*SEATS, BURIED], rng.randint(1, 2)))
        return Claim("", holders, frozenset(rng.sample(live, 3)), least, least + rng.randint(0, 1))

    def is_so(statement, lie):
        def count(one):
            return sum(len(one.cards & lie[holder]) for holder in one.holders)

        return any(all(one.least <= count(one) <= one.most for one in way) for way in statement.ways)

    statements = [Statement("", ((claim(),), (claim(), claim()))) for _ in range(8)]
    for statement, found in zip(statements, engine.odds(view, statements, view.seat), strict=True):
        assert found.by_deal == pytest.approx(sum(is_so(statement, lie) for lie in kept) / len(kept))
        assert {found.chance > 0, found.chance == 1} == {is_so(statement, lie) for lie in every}
    for seat, other in engine.reading(view, view.seat).seats.items():
        assert sum(other.cards.values()) == pytest.approx(other.size, abs=0.01)
        for card, chance in other.cards.items():
            assert {chance > 0, chance == 1} == {card in lie[seat] for lie in every}


@pytest.mark.parametrize(
    ("seed", "rules"),
    [
        *enumerate([BRITISH, Rules(cards=32, joker_spades=True), Rules(cards=28, notrump=True, natural=True)]),
        *enumerate([Rules(partners_best=True), Rules(call_for_best=True, natural=True), Rules(call_for_best=True)]),
    ],
)
def test_counts_and_certainties_are_those_of_the_plain_rules(engine, played_at_random, seed, rules):
    assert_as_every_lie(engine, late_view(played_at_random, seed, rules), seed)


@pytest.mark.parametrize("text", [AGAINST_WEST, AGAINST_DEALER + "play: AS TS 9H JH", OWN_LONER])
def test_after_an_exchange_the_chances_are_those_of_the_deals_behind_a_verdict(engine, text):
    position = parse(text)
    view = View(position, engine.model_for(position.rules))
    deals = (sampler := Sampler(view, 1)).draw(sampler.plan(64), range(90))
    shares = deals["weight"] / deals["weight"].sum()
    for seat, other in engine.reading(position).seats.items():
        expected = {card: shares @ (view.held(deals, seat) & view.bit(card) != 0) for card in other.cards}
        assert other.cards == pytest.approx(expected, abs=0.05)


def test_the_caller_is_not_the_maker_after_a_take_over():
    position = parse(FIRST + "rules: partner-alone\nbids: p order, take over")
    asked = (asked_at(Query("that", "", f"the {who} has JH"), position, SOUTH) for who in ("caller", "maker"))
    assert [each.rows[0][1].claims[0].holders for each in asked] == [{WEST}, {EAST}]


def test_only_the_two_who_passed_know_the_cards(engine):
    hands = "west: JS JC KS QS 9C\neast: TS AC QC KH 9D\n"
    one, other = (parse(f"{AGAINST_LONER}{hands}passed: {cards}") for cards in ("TS 9C", "AC AC"))
    assert (reading := engine.reading(one, SOUTH)) == engine.reading(other, SOUTH)
    assert "East has 9♣, which you passed." in engine.reading(one, WEST).seats[EAST].certain
    assert any(clue.startswith("West exchanged a card with East") for clue in reading.seats[WEST].clues)
    with pytest.raises(InputError, match="'partners-best' West has exchanged a card unseen"):
        odds(engine, AGAINST_LONER, "left was dealt the right")


def test_no_trump_has_no_trumps_or_bowers(engine):
    position = parse(NO_TRUMP_LEAD)
    reading = engine.reading(position, SOUTH)
    shown = reading_json(position, reading)
    assert (reading.trump, reading.seats[NORTH].trumps, reading.to_dict()["N"]["trump"]) == (NO_TRUMP, (), "N")
    assert (len(shown["seats"][0]["void"]), {card["mark"] for card in shown["cards"]}) == (4, {None})
    assert shown["certain"] == ["Two aces are unseen: A♦ and A♣."]
    assert not any(words in " ".join(shown["clues"]) for words in ("trumps", "the right", "the left"))


def test_a_reading_with_the_most_trumps_names_them_all(engine):
    position = parse("seat: 1\nhand: AS KC 9S 7C 8S\nupcard: 9C\nrules: cards=32, joker\nbids: p p p p hearts")
    assert reading_json(position, engine.reading(position))["certain"][0].startswith(
        "Ten trumps are unseen: the joker, J♥"
    )


@pytest.mark.parametrize("rules", [Rules(joker=True), Rules(cards=28)])
def test_hands_are_counted_as_by_dealing_every_one(engine, rules):
    trumps = {card for card in rules.deck if suit_of(card, SPADES) == SPADES}
    hands = [hand for hand in combinations(rules.deck, 5) if len(trumps.intersection(hand)) == 3]
    kind = hand_kind("three trumps", SPADES, rules.deck)
    assert engine.dealt([kind], (), rules) == (len(hands), comb(len(rules.deck), 5))


def test_the_joker_is_one_of_the_up_cards(engine):
    """Whatever is turned up is a trump, which leaves seven."""
    answer = dealt(engine, "three trumps", rules=BRITISH)
    assert (answer["count"], answer["of"]) == (25 * comb(7, 3) * comb(17, 2), 25 * comb(24, 5))
    assert dealt(engine, "the joker", [JOKER], SPADES, BRITISH)["count"] == 0
