"""Hands told in part: what each spelling means, what clashes, and that every writer keeps it."""

import json
import random
from dataclasses import replace

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import solver
from solver.game.cards import JOKER, RANK_NAMES, SUIT_NAMES, UNKNOWN, card_code, printed_suit, rank_of, suit_of
from solver.game.errors import InputError
from solver.game.game import deal
from solver.game.partial.holdings import bits, cards_in, holdings, upcards
from solver.game.rules import STANDARD
from solver.game.seats import SEAT_LETTERS
from solver.notation.egn.writer import losses, write_egn
from solver.notation.handfile.writer import write, write_game
from solver.notation.reader import parse, read, read_file
from tests.records import BIDS, DEAL, EXPORT, PLAYED, TRICKS, egn, egn_deal, house_rules, other_euchres, play_on
from tests.solver.notation.egn.strict_egn import STRICT

SMALL = "9C TC QC JC 9D TD QD 9S TS QS JS"  # with hearts as trump
SOUTH = "dealer: W\nseat: S\nhand: AH KH QD KC TC\nupcard: KS\n"


def codes(cards):
    return {card_code(card) for card in cards}


def hands_meant(words, more="upcard: 9H\nseat: 1"):
    position = parse(f"hand: {words}\n{more}")
    return [codes(cards_in(each.cards)) for each in holdings(position, position.seat, position.upcard)]


@pytest.mark.parametrize(
    ("words", "cards"),
    [
        ("x", SMALL),
        ("xC", "9C TC JC QC"),
        ("small diamond", "9D TD QD"),
        ("xH", "TH QH"),
        ("small trump", "TH QH"),
        ("a club", "9C TC JC QC KC"),
        ("any club", "9C TC JC QC KC AC"),
        ("R", "JH"),
        ("left", "JD"),
        ("queen of trump", "QH"),
        ("next ace", "AD"),
        ("green ace", "AC AS"),
        ("off ace", "AC AD AS"),
        ("a bower", "JH JD"),
        ("QC or QS", "QC QS"),
    ],
)
def test_a_kind_of_card_stands_for_these(words, cards):
    known = {"AH", "KH", "KS", "KD"}
    assert {min(hand - known) for hand in hands_meant(f"AH KH KS KD, {words}")} == set(cards.split())


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("R L A K T", 1),
        ("RAK, AS AC", 1),
        ("R-Q-10, x x", 55),  # two of the eleven small cards
        ("AH KH KS KD ?", 19),
        ("R+1, green ace, x x", 4 * 2 * 55),
        ("right plus one and a green ace", 4 * 2 * 55),
        ("R L A, green king doubleton", 2 * 4),
        ("bare right, AS AC AD, ?", 14),
        ("AS AC, three trumps, no bowers", 4),
        ("JH JD, AH, queen and ten of clubs", 1),
    ],
)
def test_a_class_has_as_many_hands_as_counting_gives(words, count):
    assert len(hands_meant(words)) == count


@pytest.mark.parametrize(
    ("more", "right"),
    [
        ("upcard: 9H", "JH"),
        ("upcard: 9H\nround: 2\ntrump: clubs", "JC"),
        ("upcard: 9H\nbids: p p p p, spades", "JS"),
        ("turned down: hearts\nmaker: me\ntrump: next", "JD"),
    ],
)
def test_trump_is_the_suit_called_or_named_or_turned(more, right):
    assert all(right in hand for hand in hands_meant("R, AC AD AS AH", f"seat: 1\n{more}"))


def test_an_up_card_may_lack_its_rank():
    position = parse("seat: 1\nhand: JS AD 9S AH 10D\nupcard: a diamond")
    assert (codes(upcards(position)), position.round) == ({"9D", "JD", "QD", "KD"}, 1)
    assert parse("seat: 1\nhand: JS AD 9S AH 10D\nturned down: diamonds") == parse(f"{write(position)}round: 2")


@pytest.mark.parametrize(
    ("told", "bids"),
    [
        ("maker: partner", "order"),
        ("maker: me\nalone: yes", "pass, pass, order alone"),
        ("maker: E\ntrump: hearts", "p p p p p hearts"),
        ("maker: dealer\ntrump: spades", "p p p order"),
    ],
)
def test_the_maker_stands_for_the_bids(told, bids):
    assert parse(SOUTH + told) == parse(f"{SOUTH}bids: {bids}")


@pytest.mark.parametrize(("tricks", "score"), [("3", (1, 0)), ("5", (2, 0)), ("2", (0, 2)), ("euchred", (0, 2))])
def test_a_result_scores_a_hand_without_its_play(tricks, score):
    assert read(f"{SOUTH}maker: me\ntricks: {tricks}")[0].scores[-1] == score


def test_a_dealer_may_tell_the_hand_after_the_pick_up():
    dealt = parse("seat: 4\nupcard: QH\nhand: JD AH 9H AC 10S\nmaker: me\ndiscard: 10S")
    assert parse("seat: 4\nupcard: QH\nhand: JD AH 9H AC QH\ndiscard: 10S") == dealt
    assert parse("seat: 4\nupcard: QH\nhand: JD AH 9H AC QH 10S").apply(dealt.discard) == dealt
    kept = parse("seat: 4\nupcard: QH\nhand: JD AH 9H AC QH")
    assert (kept.discard, kept.held(kept.dealer)) == (UNKNOWN, dealt.held(dealt.dealer))


def test_winners_come_from_won_or_from_the_cards():
    start = f"{SOUTH}{BIDS}play: AC ? TC ?"
    assert parse(f"{start}\nwon: dealer").turn == 3
    assert parse(f"{start}, JS ? ? QD").tricks[0].winner == 3  # South plays last only if West leads
    with pytest.raises(InputError, match="line 6: The cards leave open who took trick 1"):
        parse(start)
    (game,) = read(start)
    assert game.hands[0].sound.bids and game.alerts[0].trick == 1


@pytest.mark.parametrize("won", ["W E", "W, E", "west east", "left right", "dealer, S2", "4 2"])
def test_two_winners_are_never_taken_for_a_side(won):
    assert parse(f"{SOUTH}{BIDS}won: {won}").winners == (3, 1)


@pytest.mark.parametrize(
    ("words", "seat", "cards", "least", "most"),
    [
        ("partner has JC", 0, "JC", 1, 1),
        ("left has no hearts", 3, "9H TH JH QH KH AH", 0, 0),
        ("right does not have the left", 1, "JC", 0, 0),
        ("dealer has at least two trumps", 3, "9S TS JS QS KS AS JC", 2, 5),
    ],
)
def test_a_supposition(words, seat, cards, least, most):
    (found,) = parse(f"{SOUTH}suppose: {words}").told.suppose
    assert (found.seat, codes(found.cards), found.least, found.most) == (seat, set(cards.split()), least, most)


@pytest.mark.parametrize(
    ("more", "one", "other"),
    [
        ("dead: AH", "South holds A♥", "A♥ is dead (line 5)"),
        ("suppose: partner has KC", "South holds", "North has K♣"),
        ("dead: JS\nsuppose: left has JS", "J♠ is dead (line 5)", "West has J♠ (line 6)"),
        ("suppose: left has JS, partner has the right", "West has J♠", "North has J♠"),
        (f"{BIDS}maker: partner", "'maker: partner'", "'bids: pass, pass, pass, order'"),
        (f"{BIDS}play: AC ? TC JS\nwon: N", "North took trick 1", "West played J♠"),
        (f"{BIDS}play: AC ? xD 9C\nwon: N", "South holds", "South played xD in trick 1"),
        (f"{BIDS}won: N N N\ntricks: 4", "'tricks: 4'", "'won'"),
        (f"{BIDS}play: AC 9H\nsuppose: right has QC", "East has Q♣", "East played 9♥"),
    ],
)
def test_a_contradiction_names_both_statements(more, one, other):
    with pytest.raises(InputError) as caught:
        parse(SOUTH + more)
    assert one in caught.value.cause and other in caught.value.cause and caught.value.line


def loosely(rng, card, trump, chance):
    """True words for a card."""
    if rng.random() > chance:
        return card_code(card)
    if card == JOKER:
        return rng.choice(["?", "any trump", "joker"])
    suit = suit_of(card, trump)
    words = ["?", f"any {SUIT_NAMES[suit][:-1]}", f"?{card_code(card)[1]}"]
    if card_code(card)[0] in "789TQ":
        words += [f"x{card_code(card)[1]}", f"small {SUIT_NAMES[suit][:-1]}"]
    if card_code(card)[0] in "KA" and suit != trump:
        words.append(f"off {RANK_NAMES[rank_of(card)]}")
    return rng.choice(words)


def remembered(seed, rules):
    """A hand as it was, and a hand file that tells some of the truth about it."""
    rng = random.Random(seed)
    rules = replace(rules, go_under=False, farmer=False, no_ace_no_face=False)
    real = play_on(rng, deal(rng, rng.randrange(4), (0, 0), rules), rng.randrange(30))
    seat, chance = rng.randrange(4), rng.choice([0.1, 0.3, 0.6])
    trump = real.turned if real.trump is None else real.trump
    keys = dict(line.split(": ") for line in write(real.view(seat)).splitlines())
    keys["hand"] = ", ".join(loosely(rng, card, trump, chance) for card in sorted(real.hands[seat]))
    if rng.random() < 0.3 and real.upcard != JOKER:
        keys["upcard"] = f"a {SUIT_NAMES[printed_suit(real.upcard)][:-1]}"
    if seat == real.dealer and real.discard is not None:
        keys["discard"] = loosely(rng, real.discard, trump, 0.5)
        if real.discard != real.upcard and rng.random() < 0.5:
            kept = sorted(real.hands[seat] - {real.discard})
            keys["hand"] = ", ".join(["upcard", *(loosely(rng, card, trump, chance) for card in kept)])
    if real.plays:
        keys["play"] = ", ".join(loosely(rng, card, trump, chance) for card in real.plays)
        winners = [
            SEAT_LETTERS[trick.winner] if rng.random() < 0.8 else "?" for trick in real.tricks if trick.is_complete
        ]
        keys["won"] = ", ".join(winners)
    if rng.random() < 0.3:
        keys["dead"] = card_code(min(set(rules.deck).difference(*real.hands, [real.upcard])))
    if rng.random() < 0.3:
        other = (seat + rng.randrange(1, 4)) % 4
        held = sorted(real.hands[other] - {real.discard, *real.passed})
        keys["suppose"] = f"{SEAT_LETTERS[other]} had {card_code(rng.choice(held))}"
    return real, "".join(f"{key}: {value}\n" for key, value in keys.items())


@settings(max_examples=40)
@given(st.integers(0, 2**32), st.just(STANDARD) | house_rules | other_euchres)
def test_the_truth_told_in_part_is_read_as_allowing_it_and_is_written_back(seed, rules):
    real, text = remembered(seed, rules)
    (game,) = read(text)
    (hand,) = game.hands
    told = hand.checked()
    assert real.upcard in upcards(told)
    assert bits(real.hands[told.seat]) in {each.cards for each in holdings(told, told.seat, real.upcard)}
    assert all(card in told.told.play(index).cards for index, card in enumerate(real.plays[: len(told.plays)]))
    assert [trick.seats for trick in told.tricks] == [trick.seats for trick in real.tricks][: len(told.tricks)]
    assert hand.gap or len(told.plays) == len(real.plays)

    assert parse(write(told)) == told
    jsonschema.validate(json.loads(written := write_egn(game)), STRICT)
    for again in (write_game(game), written, write_egn(read(written)[0])):
        (back,) = read(again)[0].hands
        # EGN has no view, so a hand that it can hold by itself is nobody's.
        assert replace(back.checked(), seat=back.checked().seat or told.seat) == told
        assert (back.rest, back.conceded, back.remarks) == (hand.rest, hand.conceded, ())


def test_egn_keeps_what_it_has_no_key_for_in_notes_that_an_edit_overrides():
    (game,) = read("seat: 3\nupcard: a heart\nhand: R+1, green ace\nmaker: me\ntricks: 5\n")
    written = write_egn(game)
    assert json.loads(written)["deals"][0]["initialState"] == {
        "dealer": 3,
        "upCard": "Xh",
        "playerCards": [[], [], ["Jh", "Xh", "Ax", "Xx", "Xx"], []],
    }
    assert "told in part" in losses(game)[0] and read(written)[0].scores[-1] == (2, 0)
    assert parse(written.replace(" ", "\xa0")).told == game.hands[0].position.told
    (edited,) = read(written.replace('"Ax"', '"As"'))[0].hands
    assert codes(edited.position.hands[2]) == {"JH", "AS"} and "were not used" in edited.notes[0]


def test_an_open_last_trick_is_an_alert_only_if_it_decides_the_points():
    def alerts(won):
        return [alert.text for alert in read(f"{SOUTH}{BIDS}play: {'? ' * 20}\nwon: {won}")[0].alerts]

    assert alerts("W, W, W, N") == []
    assert "points are not counted" in alerts("W, W, W, W")[0]


def test_every_format_reads_the_same_gaps():
    play = ", ".join(TRICKS).replace("9C", "?").replace("QD", "?D")
    told = parse(f"{DEAL}{BIDS}play: {play}")
    export = parse(EXPORT.replace("CA C9", "CA ??").replace("ST DQ", "ST D?").replace("W:DT", "W:??"))
    logged = parse(egn(egn_deal(tricks=play.replace("?D", "Xd").replace("?", "Xx").split(", "))))
    assert told.plays.count(UNKNOWN) == 2 and told.maker_tricks == parse(PLAYED).maker_tricks
    for other in (export, logged):
        assert (other.tricks, other.told.plays, other.discard) == (told.tricks, told.told.plays, UNKNOWN)
    assert export.score == (6, 7)


def test_an_export_may_hide_some_cards_of_a_hand():
    assert codes(parse(EXPORT.replace("9.T.K.AQ", "9.T.K.??").replace("SKSQHJDJ", "SK??????")).hands[0]) == {
        "9S",
        "TH",
        "KD",
    }


def test_a_spade_is_not_the_ace(shared):
    (game,) = read_file(shared / "misread" / "a-spade.txt")
    position = game.hands[0].checked()
    assert {code[1] for code in codes(upcards(position))} == {"S"}
    assert solver.analyze(position, samples=48).completions == len(upcards(position)) > 1
