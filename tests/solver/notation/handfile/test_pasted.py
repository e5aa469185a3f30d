import io
import random
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import InputError, parse
from solver.notation.reader import read
from tests.records import EXAMPLES, EXPORT, PLAYED

HAND = "seat: 4\nhand: JD AH 9H AC 10S\nupcard: QH\n"
BIDDING = HAND + "score: 7-5\nrules: no-stick\nbids: pass, pass, pass\n"
NAMED = PLAYED + "players: Player 1, Player 2, Player 3, Player #4\n"
GAME = (EXAMPLES / "game.txt").read_text(encoding="utf-8")

LAYOUTS = [
    *(f"{bullet} {{key}}: {{value}}" for bullet in "-*+•◦▪‣·–→►♦>\uf0b7"),
    "o\t{key}: {value}",
    "{number}. {key}: {value}",
    "({number}) {key} = {value}",
    "{number}\\. {key}: {value}",
    "**{key}:** {value}",
    "**{key}**: **{value}**",
    "__{key}: {value}__",
    "\\- \\*\\*{key}\\*\\*: {value}\\",
    "`{key}: {value}`",
    "{key}: `{value}`",
    "| {key} | {value} |",
    "{key} | {value}",
    "{key}\t{value}",
    "{key},{value},,",
    '"{key}","{value}"',
    "{key};{value}",
    "{key}: “{value}”",
    "“{key}: {value}”",
    "\u200b{key}:\u00a0{value}\u200b  ",
    "{key} - {value}",
    "{key} {value}",
]
PROSE = [
    "Friday night, third game",
    "What would you do here?",
    "Go alone!",
    "Pass?",
    "Sent from my iPhone",
    "Edit: thanks, all",
    "As ever, I was too timid.",
    "Thanks",
    "League night 12/25/2026, 7:30",
]
FILLERS = ["", "&#x200B;", "***", "___", "* * *", "|---|:--:|", "| Key | Value |", "key,value", ",,,", "```"]
FACTS = ["Down 6-9", "Us: 9", "Second round", "Canadian loner", "I had the ace of spades too", "North dealt, I think"]


def positions(text):
    return [hand.checked() for game in read(text) for hand in game.hands]


def laid_out(text, layout):
    pairs = (line.split(": ") for line in text.splitlines())
    return [layout.format(key=key, value=value, number=number) for number, (key, value) in enumerate(pairs, 1)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_reads_like_the_clean_file(layout):
    for clean in (BIDDING, NAMED):
        (game,) = read("\n".join(laid_out(clean, layout)))
        assert (game.hands[0].position, game.players, game.notes) == (parse(clean), read(clean)[0].players, ())


@settings(max_examples=400)
@given(st.sampled_from([HAND, BIDDING, NAMED]), st.integers(0, 2**32))
def test_decoration_never_changes_the_answer(clean, seed):
    rng = random.Random(seed)
    lines = [rng.choice(choices) for choices in zip(*(laid_out(clean, layout) for layout in LAYOUTS), strict=True)]
    rng.shuffle(lines)
    prose = rng.sample(PROSE, rng.randrange(4))
    for extra in prose + rng.sample(FILLERS, rng.randrange(4)):
        lines.insert(rng.randrange(len(lines) + 1), extra)
    text = rng.choice(["\n", "\r\n", "\n\n"]).join(lines)
    for old, new in rng.sample([("AH", "A❤️"), ("JD", "J♦(L)"), ("QH", "(Card_Q-H)"), ("7-5", "7–5")], 2):
        text = text.replace(old, new)
    (game,) = read(text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))
    assert [hand.position for hand in game.hands] == [parse(clean)]
    assert all(any(line[:30] in note for note in game.notes) for line in prose)


@settings(max_examples=60)
@given(st.sampled_from(FACTS), st.integers(0, 3), st.sampled_from(["{}", "- {}", "**{}**", "{}."]))
def test_a_fact_is_never_passed_over(fact, place, layout):
    lines = HAND.splitlines()
    lines.insert(place, layout.format(fact))
    try:
        assert parse("\n".join(lines)) != parse(HAND)
    except InputError as error:
        assert error.line == place + 1


@pytest.mark.parametrize(
    ("line", "keyed"),
    [
        ("Score 9-6 us", "score: 9-6"),
        ("Down 6-9", "score: 6-9"),
        ("We’re up 9-6", "score: 9-6"),
        ("Us: 9\nThem: 6", "score: 9-6"),
        ("Round 2", "round: 2"),
        ("Second round", "round: 2"),
        ("Rd 2", "round: 2"),
        ("Farmer's hand", "rules: farmer"),
        ("We play Canadian loners", "rules: canadian"),
        ("No stick the dealer", "rules: no-stick"),
        ("No stick the dealer\nrules: to=11", "rules: no-stick, to=11"),
        ("Down 9-6\nscore: 6-9", "score: 6-9"),
        ("Dealer is West", "dealer: W"),
        ("West dealt", "dealer: W"),
        ("First to 11", "rules: to=11"),
        ("We play Canadian", "rules: canadian"),
        ("He picked it up", "bids: p p p order"),
        ("pass, pass, order", "bids: p p order"),
        ("West and North pass. East orders it up.", "bids: p p order"),
    ],
)
def test_a_fact_is_read_above_or_below_the_keys(line, keyed):
    assert parse(f"{line}\n{HAND}") == parse(f"{HAND}\n{line}") == parse(f"{line}\n---\n{HAND}") == parse(HAND + keyed)


@pytest.mark.parametrize(
    "line",
    [
        "9-6",
        "We have nine",
        "nine to six",
        "9/6",
        "They need 1",
        "Partner has the right",
        "Score 6-9 us",
        "Everyone passed the first time",
        "Should I lead the AC?",
        "Dealer scooted it away",
        "round: 3",
        "rules: no stick, farmr",
        "suppose: nothing much",
        "South, 2nd seat · East picked up 9♥ alone",
    ],
)
def test_a_fact_that_cannot_be_read_is_refused_by_its_line(line):
    for text, number in ((f"{line}\n{HAND}", 1), (f"{HAND}\n{line}", 5)):
        with pytest.raises(InputError) as caught:
            parse(text)
        assert caught.value.line == number


@pytest.mark.parametrize("title", ["First hand", "Got euchred", "Stuck dealer", "Made it"])
def test_a_title_in_the_words_of_a_question_stays_a_title(title):
    (game,) = read(f"{title}\n{HAND}")
    assert (game.title, game.hands[0].position) == (title, parse(HAND))


def test_a_bare_word_after_a_gap_is_not_guessed_to_be_a_bid():
    assert parse(BIDDING + "order") == parse(BIDDING + "\norder") != parse(BIDDING)
    with pytest.raises(InputError, match="a bid or a remark"):
        parse(BIDDING + "\nOrder")


@pytest.mark.parametrize("divider", ["***", "___", "* * *", "=====", "\\-\\-\\-", "———", "---\nHand 7"])
def test_other_dividers(divider):
    assert positions(GAME.replace("\n---\n", f"\n{divider}\n")) == positions(GAME)


@pytest.mark.parametrize(
    "text",
    [
        "seat,hand,upcard\n4,JD AH 9H AC 10S,QH",
        "| Seat | Hand | Up card |\n|-|-|-|\n| 4 | JD, AH, 9H, AC, 10S | QH |",
        "South, dealer · round 1, Q♥ up\nHand:  J♦(L) A♥ 9♥ 10♠ A♣\n\n  order alone +2.08 ±0.14   36%   best",
        "seat: 4\nhand:\n1. JD\n2. AH\n3. 9H\n4. AC\n5. 10S\nupcard:\n\nQH\ndiscard:\nThanks",
        "{\\rtf1\\ansi{\\fonttbl\\f0 Helvetica;}\n\\f0 seat: 4\\\nhand: JD AH 9H AC 10S\\par upcard: Q\\uc0\\u9829 }",
    ],
)
def test_other_shapes(text):
    assert parse(text) == parse(HAND)


def test_an_export_with_reddits_escapes():
    assert parse(EXPORT.replace("[", "\\[").replace("]", "\\]").replace("\n", "\n\n&#x200B;\n")) == parse(EXPORT)


def test_a_word_file_is_named():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("word/document.xml", HAND)
    with pytest.raises(InputError, match="a Word document"):
        parse(data.getvalue())


def test_each_game_keeps_its_own_title():
    games = read(f"title: Early\n{GAME}---\nLate one\n{GAME}---\n{GAME}")
    assert [game.title for game in games] == ["Early", "Late one", ""]
