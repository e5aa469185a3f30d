import json

import pytest

from puzzles import bank
from puzzles.symmetry import SWAPS
from solver.game.errors import InputError
from tests.records import egn, egn_deal
from tests.trainer.web.driving import COMMENTED, RECORD, RENEGE
from trainer.api import sharing
from trainer.api.analyse.setups import setup_json
from trainer.api.review import kept_reviews

BROKEN = RECORD + "---\ndealer: S\nsouth: JH JH\n"


def reviewed(ask, review, number=0):
    ask(kept_reviews.open_review, review=review)
    return ask(kept_reviews.graded_game, review=review, number=number)


@pytest.mark.parametrize("record", [RECORD, RENEGE, BROKEN], ids=["sound", "renege", "broken"])
def test_a_link_gives_the_same_review_at_the_same_table(ask, record):
    ask(kept_reviews.add_file, review="mine", content=record, name="home/friday.txt")
    ask(kept_reviews.set_table, review="mine", players={"Player 2": "timid"})
    mine = reviewed(ask, "mine")
    post = ask(sharing.game_post, review="mine", number=0)
    (theirs,) = {ask(sharing.open_game, record=post["record"])["id"] for _ in range(2)}
    sent = reviewed(ask, theirs, post["number"])
    assert [sent[name] for name in ("players", "score", "styles")] == [mine["players"], mine["score"], mine["styles"]]
    assert (len(sent["faults"]), len(sent["hands"])) == (len(mine["faults"]), len(mine["hands"]))
    assert "timid" in sent["styles"]
    assert "Hand 1, round 1, </script><b>3: Pass" in post["text"]


@pytest.mark.parametrize("record", ["", "é", "eNoLAAAAUwBT", "eNqrruVKAwADLQFp"[:-3]])
def test_a_damaged_link_is_refused_and_leaves_no_review(ask, record):
    with pytest.raises(InputError, match="damaged, or was cut short"):
        ask(sharing.open_game, record=record)
    assert ask(kept_reviews.listed)["reviews"] == []


def test_a_puzzle_of_the_bank_keeps_its_values_in_any_suits_and_its_text_gives_nothing_away(ask):
    for number, puzzle in enumerate(bank.Bank.read(bank.BANK_FILE).in_use[::150]):
        puzzle = puzzle.swapped(SWAPS[number % len(SWAPS)])
        setup = setup_json(puzzle.position, puzzle.position.turn)
        choices = ask(sharing.open_puzzle, **setup)["verdict"]["choices"]
        assert [each["points"] for each in choices] == [each["points"] for each in puzzle.decision.to_dict()["choices"]]
        assert "points" not in ask(sharing.puzzle_post, **setup)["text"]


def test_any_decision_can_be_a_puzzle_but_not_another_players(ask):
    hand = {"hand": ["JH", "JD", "AH", "KH", "AS"], "upcard": "9H", "seat": 1}
    replies = ask(sharing.open_puzzle, **hand)["replies"]
    assert [action for action, reply in replies.items() if reply["right"]] == ["order alone"]
    with pytest.raises(InputError, match="not on turn"):
        ask(sharing.open_puzzle, **hand, actions=["pass"])


MATCH = json.dumps([json.loads(egn(egn_deal())), json.loads(COMMENTED)])


@pytest.mark.parametrize(
    ("record", "number"),
    [(COMMENTED, 0), (MATCH, 1), (f"Nice weather today\n{RECORD}", 0)],
    ids=["egn", "match", "prose"],
)
def test_a_link_carries_the_comments_and_the_warnings(ask, record, number):
    def said(game):
        return game["warnings"], game["faults"], [(hand["notes"], hand["remarks"]) for hand in game["hands"]]

    ask(kept_reviews.add_file, review="mine", content=record)
    mine = reviewed(ask, "mine", number)
    post = ask(sharing.game_post, review="mine", number=number)
    theirs = ask(sharing.open_game, record=post["record"])["id"]
    assert mine["warnings"] or (mine["faults"] and mine["hands"][1]["remarks"])
    assert said(reviewed(ask, theirs, post["number"])) == said(mine)
    assert len(ask(kept_reviews.open_review, review=theirs)["games"]) == 1


# As the first release made them: a game by itself, and the second game of a whole file.
ALONE = "eNoVzEEKgzAQRuH9nOI_QC5gdm2NBLvqEUYn0IGIIRkXUry7Kbzlx_tdZGo5eUxVhU8qmc9Um8fD4enwchhJEudUPQIZL38bYLqpUNsP-3Ya8Y74RMy9kY6ychWPIdKi0leFW6Mb6csgRQ"  # noqa: E501
IN_FILE = "eNp9zE0KgzAQhuH9nOJj1vEAzc5WS9BV8QRjE2ggpZKfhYh3r4UKXRSX8zHvs3CWMTjWYFbgKcjsYtrOhcfPmP3TW15Xyj4Hp3GN3spM3z-NWuGscFFoyDoJLmq0lF4lPzQ6g65BbdAb3AyV6S7RapwMjd5u7SQpUVVVuz1ILvG_3h7r9XCg7-XwWxp6A69DSek"  # noqa: E501


@pytest.mark.parametrize(("record", "number", "title", "hands"), [(ALONE, 0, "Friday", 1), (IN_FILE, 1, "Saturday", 2)])
def test_a_link_of_the_first_release_opens(ask, record, number, title, hands):
    game = reviewed(ask, ask(sharing.open_game, record=record)["id"], number)
    assert (game["title"], len(game["hands"]), game["styles"][1]) == (title, hands, "timid")
