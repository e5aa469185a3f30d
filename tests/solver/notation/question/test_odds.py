"""Statements, and questions of odds in plain words."""

import random

import pytest

from solver import InputError, parse
from solver.game.cards import HEARTS
from solver.game.seats import EAST, SOUTH
from solver.notation.question.draft import DraftError
from solver.notation.question.odds import split_odds
from solver.notation.question.parser import read_asked
from solver.notation.words.seats import Seating
from solver.notation.words.statements import Scope, parse_statement
from tests.solver.notation.question.voices import outcome, tell

HAND = "S3, JH AH KS QC 9D, 9h up"
TABLE = Scope(Seating(EAST, SOUTH), HEARTS, 12)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("partner has JC, JS or AC", "N has J♣ or J♠ or A♣"),
        ("partner has neither JC nor JS", "N does not have J♣ and N does not have J♠"),
        ("partner is void in clubs or spades", "N has no clubs or no spades"),
        ("partner isn't void in clubs", "N has at least one club"),
        ("partner has two or more trumps", "N has at least two trumps"),
        ("partner has two or three trumps left", "N has exactly two trumps or exactly three trumps"),
        ("partner has fewer than two aces", "N has at most one ace"),
        ("partner has no trump and an ace", "N has no trumps and at least one ace"),
        ("partner has the right or is void in clubs", "N has the right (J♥) or no clubs"),
        ("partner or left has AS", "N has A♠ or W has A♠"),
        ("left has AS and partner has KS or right has QS", "(W has A♠ and N has K♠) or E has Q♠"),
        ("neither opponent has AS", "W does not have A♠ and E does not have A♠"),
        ("they have six trumps", "E and W between them have exactly six trumps"),
        ("the left is in the kitty", "the left (J♦) is buried"),
        ("dealer discarded the up-card", "E discarded 9♥"),
    ],
)
def test_a_statement_is_said_back_as_it_was_taken(text, words):
    said = parse_statement(text, TABLE).words
    for name in ("North (partner)", "West (left)", "East (right)"):
        said = said.replace(name, name[0])
    assert said == words


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "no statement"),
        ("partner", "does not say who has what"),
        ("Bob has JC", "nobody at the table"),
        ("partner has a good hand", "'good' is not a card"),
        ("maker has JC", "Nobody has called"),
        ("partner discarded a club", "Only the dealer"),
        ("everyone has a void and everyone had a void", "too many parts"),
        ("partner has JC" + " or JC" * 99, "at most 400"),
    ],
)
def test_a_faulty_statement_says_what_is_wrong(text, fault):
    with pytest.raises(InputError, match=fault):
        parse_statement(text, TABLE)


def test_no_jumble_of_its_words_crashes_the_reader_of_statements():
    rng, read = random.Random(0), 0
    words = "partner left they nobody has had is not void in no a two six or and , the right bowers trumps JC buried"
    for _ in range(1500):
        text = f"{rng.choice(['partner has', 'they have', ''])} {' '.join(rng.choices(words.split(), k=3))}"
        try:
            read += bool(parse_statement(text, TABLE).ways)
        except InputError as error:
            assert error.cause
    assert read > 20


@pytest.mark.parametrize(
    ("question", "kind", "text"),
    [
        ("Who has the left?", "who", "the left"),
        ("who’s got the right", "who", "the right"),
        ("Where is the ace of spades now?", "who", "the ace of spades"),
        ("Who is void in clubs?", "who", "no clubs"),
        ("What are the odds my partner has a bower?", "that", "my partner has a bower"),
        ("Chances of the dealer having two or more trumps?", "that", "the dealer having two or more trumps"),
        ("How likely is partner to hold an ace?", "that", "partner to hold an ace"),
        ("Does S1 have the left?", "that", "S1 has the left"),
        ("Is the left buried?", "that", "the left is buried"),
        ("How many trumps does the dealer have?", "many", "trumps"),
        ("How many trumps are out?", "out", "trumps"),
        ("How often am I dealt both bowers?", "dealt", "both bowers"),
        ("What are the odds of getting a hand like this?", "dealt", ""),
    ],
)
def test_a_question_of_odds_changes_nothing_else_wherever_it_stands(question, kind, text):
    for whole in (f"{HAND}. {question}", f"{HAND}, {question}", f"{question}\n\n{HAND}"):
        (game,) = read_asked(whole)
        assert [(query.kind, query.text) for query in game.odds] == [(kind, text)]
        assert (game.hands[0].position, game.only_odds) == (parse(HAND), True)


@pytest.mark.parametrize(
    "text",
    [
        "How often do we get set?",
        "What are the odds I make it?",
        "Should I lead to my partner, who has the right?",
        "The dealer, who had the left, picked it up.",
        "Does partner have a good hand?",
        "Who leads?",
        "# who has the left?",
        "title: Who has the left?",
    ],
)
def test_other_words_are_left_to_the_reader(text):
    assert split_odds(text) == (text, ())


def test_a_decision_can_be_asked_about_too():
    (game,) = read_asked(f"{HAND}. Who has the left, and should I order?")
    assert (len(game.odds), game.asked, game.only_odds) == (1, (2,), False)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (f"{HAND}. What are the odds partner has the left if dealer has KH?", f"{HAND}, suppose dealer has KH"),
        (f"{HAND}. If the dealer picks it up, who has the left?", f"{HAND}, dealer picked it up"),
        (f"What are the odds partner has a bower, {HAND}?", HAND),
    ],
)
def test_a_condition_on_the_question_is_never_passed_over(text, meant):
    assert parse(text) == parse(meant)


def test_a_condition_that_could_not_be_seen_is_asked_about():
    with pytest.raises(DraftError, match="Suppose it"):
        parse(f"{HAND}. If dealer has KH, what are the odds partner has the left?")


def test_a_hand_file_keeps_its_verdict_and_a_draft_its_text():
    (game,) = read_asked("Who has the left?\nseat: 1\nhand: JH AH KS QC 9D\nupcard: 9H")
    assert (len(game.odds), game.only_odds) == (1, False)
    with pytest.raises(DraftError) as caught:
        read_asked(text := "Who has the left? S1, 9h up, R+1, grene ace")
    (unread,) = caught.value.draft.unread
    assert caught.value.draft.text == text
    assert text[unread.start : unread.end] == "grene"


ASIDES = ("Who has the left?", "What are the odds my partner has a bower?", "How many trumps are out?")


def test_posts_in_many_voices_read_the_same_with_a_question_of_odds():
    for seed in range(150):
        told, aside = tell(seed), ASIDES[seed % len(ASIDES)]
        assert split_odds(told.text)[1] == ()
        text = f"{aside}\n{told.text}" if seed % 2 else f"{told.text}\n{aside}"
        assert len(split_odds(text)[1]) == 1
        assert outcome(told._replace(text=text)) in ("answered", outcome(told))
