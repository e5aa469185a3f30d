"""Whole posts: answered as they are meant, or else drafted. Never answered for another position."""

import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from solver import InputError, parse
from solver.notation.question import grammar
from solver.notation.question.draft import DraftError
from solver.notation.question.parser import read_asked
from solver.notation.words.tokens import vocabulary
from tests.records import EXAMPLES
from tests.solver.notation.question import voices

# Model-written. After each is its hand file and the decision asked about, or what a draft lacks, or just `draft`.
POSTS = [
    post.strip().rsplit("\n=> ", 1) for post in Path(__file__).with_name("posts.txt").read_text("utf-8").split("====\n")
]
ASKED = "S1, 9h up, JH JD AH 9S 9C"


def draft_of(text, flags=None):
    with pytest.raises(DraftError) as caught:
        read_asked(text, flags)
    return caught.value.draft.to_dict()


def essence(position):
    """Without the result, and the words in which a forgotten card is told."""
    plays = tuple((at, {card for card in blank.cards if card % 6 != 2}) for at, blank in position.told.plays)
    return replace(position, told=replace(position.told, tricks=None, plays=plays))


def decisions(text):
    (game,) = read_asked(text)
    position = game.hands[0].position
    return [(position.rewind(at) if at < len(position.actions) else position).phase.value for at in game.asked]


def test_posts():
    for text, meant in POSTS:
        keys, _, about = meant.partition(" @")
        if keys == "draft":
            assert draft_of(text)
        elif keys.startswith("missing"):
            draft = draft_of(text)
            assert (sorted(draft["missing"]), draft["unread"]) == (sorted(keys.split()[1:]), []), text
        else:
            assert essence(parse(text)) == essence(parse(keys.replace(" | ", "\n"))), text
            assert not about or decisions(text)[:1] in ([about], []), text


def test_the_reference_posts(shared):
    for post in map(json.loads, (shared / "posts.jsonl").read_text("utf-8").splitlines()):
        if "missing" in post:
            draft = draft_of(post["text"])
            assert (draft["missing"], draft["unread"], draft["doubts"]) == (post["missing"], [], [])
            continue
        # Who holds R-Q-9 of next has no fourth card of next. By itself, the file's `x` would allow one.
        assert parse(post["text"]) == parse(post["meant"] + "\ntrump: next" * (" of next" in post["text"]))
        assert "about" not in post or decisions(post["text"])[0] == post["about"]


def test_no_told_position_is_misread():
    outcomes = Counter(voices.outcome(voices.tell(seed)) for seed in range(400))
    assert outcomes["misread"] == 0 and outcomes["answered"] > 350


def test_nor_is_one_of_the_other_euchres():
    outcomes = Counter(voices.outcome(voices.tell(seed, is_variant=True)) for seed in range(100))
    assert outcomes["misread"] == 0 and outcomes["answered"] > 80


@pytest.mark.parametrize(
    ("more", "about"),
    [
        ("I ordered", []),
        ("I ordered. What do I lead?", ["play"]),
        ("I ordered. Was it a bad call?", ["bid"]),
        ("I ordered. Should I have gone alone?", ["bid"]),
        ("I ordered. Thoughts?", ["bid", "play"]),
        ("I ordered and got euchred. What do I lead?", ["play"]),
        ("I passed, dealer turned it down. Should I have ordered?", ["bid"]),
    ],
)
def test_the_decision_asked_about(more, about):
    assert decisions(f"{ASKED}. {more}") == about


@pytest.mark.parametrize(
    ("more", "at"),
    [("Should I have called next?", 4), ("Was that a mistake?", 4), ("Should I have ordered?", 0), ("Too thin?", 4)],
)
def test_in_round_two_the_earlier_pass_is_answered_only_if_it_is_asked_about(more, at):
    assert read_asked(f"S1, 9h turned down, JH JD AH 9S 9C. {more}")[0].asked == (at,)


@pytest.mark.parametrize(
    "aside",
    [
        "should I order?",
        "if I pass, he picks up",
        "I usually lead trump",
        "turned out he had the left",
        "would it change at 9-9?",
        "first post",
        "my partner was furious",
    ],
)
def test_the_manuals_asides_change_nothing(aside):
    assert f'"{aside}"' in (EXAMPLES.parent / "docs/reference/asking.md").read_text("utf-8")
    assert parse(f"{ASKED}. What would you do? {aside}") == parse(ASKED)


def test_a_question_in_a_hand_file_counts():
    keys = "seat: 1\nupcard: 9H\nhand: JH JD AH 9S 9C\n"
    assert decisions(f"{keys}maker: me\n\nWas it a bad call?") == ["bid"]
    assert draft_of(f"{keys}\nWhat do I lead?")["missing"] == ["maker"]


def test_turning_it_down_is_the_decision_unless_the_story_goes_on():
    told = "Dealer, 9h up, JH QC AS 9S 9C. I turned it down."
    assert len(parse(told).bids) == 4
    assert len(parse(f"{told} What do I call?").bids) == len(parse(f"{told} Everyone passed again.").bids) == 7


def test_a_draft_has_everything_at_once():
    text = "10d up, 6-9 us. I have both bowers and the ace, king of clubs and 9 of spades. Partner yoinked it."
    assert draft_of(text) == {
        "hand_file": "upcard: 10d\nhand: KC JD JH 9S\n",
        "missing": ["seat"],
        "unread": ["Partner yoinked it"],
        "doubts": [
            {"text": "6-9 us", "readings": ["score: 6-9", "score: 9-6", "score:"]},
            {
                "text": "both bowers and the ace, king of clubs and 9 of spades",
                "readings": ["hand: JD, JH, AC, KC, 9S", "hand: JD, JH, AD, KC, 9S"],
            },
        ],
    }


@pytest.mark.parametrize(
    "text",
    [
        f"{ASKED}, third seat",
        f"{ASKED}, they ordered",
        f"{ASKED}, up 8-6, down 6-8",
        f"{ASKED}, QD up",
        f"{ASKED}, call next?",
        "S3, 9h up, JH JD AH 9S 9C, partner orders. Should I order?",
        f"{ASKED}, partner has the king of hearts",
        f"{ASKED}, round 1, it was turned down",
        f"{ASKED}, partner ordered clubs",
        f"{ASKED}, dealer picked it up. It's a loner. What do I lead?",
        "Dealer, 9h turned down, JH JD AH 9S 9C. Call or pass?",
        "Dealer, 10d up. I have the right and 9, ace of spades, 10 of clubs, queen of hearts",
    ],
)
def test_each_reading_of_a_doubt_settles_it_another_way(text):
    (doubt,) = draft_of(text)["doubts"]
    found = []
    for key, _, value in (reading.partition(":") for reading in doubt["readings"]):
        found.append(read_asked(text, {key: value.strip()})[0].hands[0].position)
    assert len(set(found)) == len(found) > 1


def test_a_long_post_is_read_to_its_end_or_refused():
    keys, aside = "seat: 1\nupcard: 9H\nhand: JH JD AH 9S 9C\n", "This is a long aside. " * 400
    assert parse(f"{keys}{aside}We are down 6-8.").score == (6, 8)
    with pytest.raises(InputError, match="at most 10,000"):
        parse(f"{ASKED}\n\n{aside}\n\n{aside}")


def test_the_usual_seat_holds_only_where_the_question_is_silent():
    def dealer(text):
        return read_asked(text, {"usual seat": "2"})[0].hands[0].position.dealer

    assert dealer("9h up, JH JD AH 9S 9C, I ordered, we took 4 tricks") == 0
    assert dealer(ASKED) == 1


def test_the_grammar_names_only_classes_of_the_vocabulary():
    classes = {name for senses in vocabulary().values() for name in senses}
    patterns = [*(pattern for _, pattern in grammar.RULES), *grammar.NAMES.values()]
    names = {name for pattern in patterns for _, name in grammar.ATOM.findall(pattern) if name.islower()}
    assert len(names) > 100 and names <= classes
    assert all(grammar.compiled(pattern) for _, pattern in grammar.RULES)


def test_no_text_gives_a_traceback():
    words = [word for word, senses in vocabulary().items() if senses and "chat" not in senses]
    words += [*",.:?()-\n", "JH", "9c", "R+1", "7-5", "play:", "seat:", "😂"] * 200
    outcomes = Counter()
    for seed in range(400):
        rng = random.Random(seed)
        text = rng.choice(POSTS)[0].split(" ")
        for _ in range(rng.randrange(1, 4)):
            at = rng.randrange(len(text))
            text[at : at + rng.randrange(2)] = rng.sample(words, rng.randrange(1, 3))
        try:
            outcomes[len(read_asked(" ".join(text)))] += 1
        except InputError as error:
            outcomes[bool(str(error)) and "refused"] += 1
    assert outcomes.keys() == {1, "refused"}
