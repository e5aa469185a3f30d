import re

import pytest
from hypothesis import given

from solver import InputError, parse
from solver.game.actions import action_code
from solver.game.cards import DIAMONDS, HEARTS, card_code
from solver.game.rules import Rules
from solver.notation.handfile import parser as handfile
from solver.notation.house_rules import HOUSE_RULES
from solver.notation.variants import VARIANTS
from solver.notation.words.actions import parse_action, parse_bids
from solver.notation.words.cards import parse_cards
from solver.notation.words.rules import parse_rules, write_rules
from solver.notation.words.scores import parse_score
from solver.notation.words.seats import SeatName, parse_seat
from tests.records import BIDS, DEAL, EXAMPLES, house_rules


@pytest.mark.parametrize(
    "text",
    [
        "KS QS TD",
        "ks,qs,10d",
        "K♠-Q♠-10♦",
        "♠K ♠Q ♦10",
        "SKSQDT",
        "KsQs10d",
        "KQs Td",
        "♠KQ ♥- ♦T",
        "♠ K Q ♦ 10",
        "K ♠ Q ♠ 10 ♦",
        "K-Q♠ 10♦",
        "K♤ Q♠️ 10♢",
        "King of Spades, the queen of spades and ten of diamonds",
        "K Q of spades, 10 of diamonds",
        "ＫＳ\u00a0QS – 10D",
        "🂮🂭🃊",
        "(Card_K-S) (Card_Q-S)(Card_10-D)",
        "a king of spades, a queen of spades and a ten of diamonds",
    ],
)
def test_spellings_of_cards(text):
    assert [card_code(card) for card in parse_cards(text)] == ["KS", "QS", "TD"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("JS K 9H", "'K' has no suit"),
        ("Js-K-9h", "'K' has no suit"),
        ("SJ9H", "not clear"),
        ("JSH", "not clear"),
        ("♠", "no rank"),
        ("six of clubs", "not in the euchre deck"),
        ("2C", "not in the euchre deck"),
        ("JS jokre", "'joker'"),
        ("J? 9?", "UTF-8"),
        ("jack of spaeds", "spades"),
        ("a spade", "Give its rank"),
        ("JS 9H and A Diamond", "Give its rank"),
        ("a ♦", "Give its rank"),
        ("1S", "not a card"),
        ("?", "has to be known"),
    ],
)
def test_unclear_cards_are_not_guessed(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_cards(text)


@pytest.mark.parametrize(
    ("text", "bids"),
    [
        ("p pick up", "pass, order"),
        ("Pass; Order it up, alone", "pass, order alone"),
        ("pass ♥", "pass, order"),
        ("pass, order hearts alone", "pass, order alone"),
        ("pass, alone", "pass, order alone"),
        ("ppp turned it down next", "pass, pass, pass, pass, diamonds"),
        ("p-p-p-p-♠alone", "pass, pass, pass, pass, spades alone"),
        ("p p p p goes alone in clubs", "pass, pass, pass, pass, clubs alone"),
    ],
)
def test_spellings_of_bids(text, bids):
    assert ", ".join(bid.value for bid in parse_bids(text, HEARTS)) == bids


@pytest.mark.parametrize(
    ("text", "cause"),
    [("pass alone", "cannot be made alone"), ("ordre", "'order'"), ("p p p p low no trump", "low no trump")],
)
def test_faulty_bids(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_bids(text, 0)


def test_actions_at_a_prompt():
    bidding, second = parse(DEAL), parse(DEAL + "round: 2")
    following = parse(f"{DEAL}{BIDS}discard: TD\nplay: 9S")
    assert action_code(parse_action(" Alone ", bidding)) == "order alone"
    assert action_code(parse_action("next", second)) == "clubs"
    assert action_code(parse_action("right bower", following)) == "JS"
    assert action_code(parse_action("play 10 of spades", following)) == "TS"
    for text, position, cause in [
        ("", bidding, "One bid"),
        ("pass pass", bidding, "One bid"),
        ("hearts", bidding, "round one"),
        ("alone", second, "which suit"),
        ("spades", second, "turned down"),
        ("AD", following, "follow suit"),
        ("JS TS", following, "One card"),
    ]:
        with pytest.raises(InputError, match=cause):
            parse_action(text, position)


def test_the_new_bids_at_a_prompt():
    asked = parse(DEAL + "rules: defend-alone\nbids: order alone")
    assert {parse_action(text, asked).value for text in ("alone", "defend", "Defend alone")} == {"defend alone"}
    three, four = (
        parse(f"seat: 1\nupcard: QH\nrules: go-under farmer\nhand: 9S TC 9D AH {card}") for card in ("KH", "TH")
    )
    assert parse_action("go under", three).value == parse_action("under 9d 9s 10c", four).value == "under 9S 9D TC"
    assert parse_action("re-deal", four).value == "redeal"
    with pytest.raises(InputError, match="which three"):
        parse_action("under", four)


def test_seats():
    assert {parse_seat(text) for text in ("4", "S4", "4th", "dealer", "Seat 4", "fourth seat")} == {SeatName(number=4)}
    assert parse_seat("r2 s1") == SeatName(number=1, round=2)
    assert parse_seat("S") == parse_seat("south") == SeatName(2)


@pytest.mark.parametrize(
    "text", ["6-8", "6 – 8", "6/8", "6 to 8", "6:8", "down 8-6", "down 6-8", "them 8, us 6", "8-6 them"]
)
def test_a_score_is_the_own_side_first(text):
    assert parse_score(text, side=0) == (6, 8)
    assert parse_score(text, side=1) == (8, 6)


@pytest.mark.parametrize("text", ["6", "6-7-8", "-1-3", "up 5-5", "six all", "6.5-7", "6-7-", "us 6, we 7"])
def test_faulty_scores(text):
    with pytest.raises(InputError, match="score"):
        parse_score(text)


def test_rules():
    assert parse_rules("No stick; Canadian loner, to 11") == Rules(stick=False, canadian=True, target=11)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("to=100", "1 to 99"),
        ("to", "1 to 99"),
        ("canadain", "'canadian'"),
        ("stick no-stick", "contradicts"),
        ("british, notrump", "'notrump' and 'joker' cannot go together"),
        ("joker joker-spades", "cannot go together"),
        ("partners-best call-for-best", "cannot go together"),
        ("go-under cards=28", "'go-under' and 'cards=28'"),
        ("cards=30", "24, 28, 32"),
        ("cards=20", "not supported: a 20-card deck"),
        ("three-handed", "not supported: three-handed"),
        ("notrmp", "Write 'notrump' to switch it on"),
        ("no-ace-no-fase", "Write 'no-ace-no-face' to switch it on"),
        ("britsh", "'british'"),
        ("points, to=11", "no target"),
        ("points point-race", "no target"),
        ("farmer=3", "takes no number"),
        ("no-canadain", "'no-canadian'"),
        ("scerw-the-dealer-off", "'no-stick'"),
        ("fast-break", "fast break"),
    ],
)
def test_faulty_rules(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_rules(text)


@pytest.mark.parametrize(
    "text",
    ["screw-the-dealer-off", "Stick the dealer: no", "no screw the dealer",
     "std=0", "nostick", "don't stick the dealer",
     "stick (off), no joker", "no-stick no canadian", "without stick_the_dealer", "stick=false, no-trump off",
     "no-stick, no 32 cards", "no-stick, 25 cards: no", "no-stick no-notrump"],
)  # fmt: skip
def test_a_rule_can_be_switched_off_in_many_words(text):
    assert parse_rules(text) == Rules(stick=False)


@pytest.mark.parametrize("rule", HOUSE_RULES, ids=lambda rule: rule.name)
def test_every_rule_is_read_as_it_is_listed(rule):
    value = rule.numbers[-1] if rule.numbers else not rule.value()
    assert parse_rules(rule.usage.replace("N", str(value))) == Rules(**{rule.field: value})
    if not rule.numbers:
        assert not rule.value(parse_rules(f"{rule.name}-off", parse_rules(rule.name)))


def test_every_field_of_the_rules_has_a_home():
    assert sorted(rule.field for rule in HOUSE_RULES) == sorted(vars(Rules()))


def test_the_manual_lists_every_rule_and_its_keys():
    reference = EXAMPLES.parent / "docs/reference"
    rules, records = ((reference / name).read_text("utf-8") for name in ("hand-file.md", "records.md"))
    assert [rule.usage for rule in HOUSE_RULES if f"`{rule.usage}`" not in rules] == []
    keys = [key for option in (*HOUSE_RULES, *VARIANTS) for key in (option.egn, option.trickster) if key]
    assert [key for key in keys if f"`{key}`" not in records] == []


def listed_under(heading):
    """The rows of a section's first table in the manual, each as its cells."""
    page = (EXAMPLES.parent / "docs/reference/hand-file.md").read_text("utf-8").split(f"# {heading}\n")[1]
    return [row.split("|")[1:3] for row in re.search(r"(?m)(^\|.*\n)+", page)[0].splitlines()[2:]]


def test_every_spelling_in_the_manual_is_read():
    rows = {what.strip(): re.findall("`(.+?)`", cell) for what, cell in listed_under("Spellings")}

    def cards(row):
        return {" ".join(map(card_code, parse_cards(text))) for text in row}

    def last_bids(row, frame="{}"):
        return {parse_bids(frame.format(text), DIAMONDS)[-1].value for text in rows.pop(row)}

    assert cards(f"{text}S" if text in ("10", "T") else text for text in rows.pop("A card")) == {"JS", "TS"}
    assert cards(rows.pop("The joker")) == {"B"}
    assert last_bids("No trump", "p p p p {}") == {"notrump"}
    assert cards(rows.pop("Several cards")) == {"JS JC", "KS QS"}
    assert (last_bids("Pass"), last_bids("Order")) == ({"pass"}, {"order"})
    assert last_bids("A call in round two", "p p p p {}") == {"hearts"}
    assert last_bids("Alone", "order {}") == {"order alone"}
    assert {*map(parse_score, rows.pop("A score"))} == {(7, 5), (5, 5)}
    assert not rows


def test_every_kind_of_card_and_what_if_in_the_manual_is_read():
    def phrases(heading):
        return [text for cell, _ in listed_under(heading) for text in re.findall("`(.+?)`", cell)]

    kinds, start = phrases("A hand told in part"), "seat: 1\nupcard: a diamond\nhand: "
    for text in kinds:
        if ":" in text:
            assert handfile.parse(f"seat: 1\nhand: R+1\n{text}").upcard == handfile.parse(f"{start}R+1").upcard
        else:
            assert (handfile.parse(start + text) == handfile.parse(f"{start}? ? ? ? ?")) == (text == "?"), text
    claims = [text for text in phrases("What-ifs") if " " in text]
    for text in claims:
        claim = f"partner has {text}" if text.startswith("at ") else text
        assert handfile.parse(f"seat: 1\nupcard: 9H\nhand: JH AS KS 9S 9C\nsuppose: {claim}").told.suppose, text
    assert len(kinds) > 30 and len(claims) > 8


def test_later_rules_settle_whether_there_is_a_target():
    assert parse_rules("points", Rules(target=11, point_race=True)) == Rules(points=True)
    assert parse_rules("to 11", Rules(points=True)) == Rules(target=11)


@given(house_rules)
def test_rules_round_trip(rules):
    assert parse_rules(write_rules(rules)) == rules
