import pytest

from puzzles import bank
from puzzles.symmetry import SWAPS
from solver.game.errors import InputError
from tests.trainer.web.driving import RECORD, RENEGE
from trainer.service import kept_reviews, sharing
from trainer.service.setups import setup_view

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
        setup = setup_view(puzzle.position, puzzle.position.turn)
        choices = ask(sharing.open_puzzle, **setup)["verdict"]["choices"]
        assert [each["points"] for each in choices] == [each["points"] for each in puzzle.decision.to_dict()["choices"]]
        assert "points" not in ask(sharing.puzzle_post, **setup)["text"]


def test_any_decision_can_be_a_puzzle_but_not_another_players(ask):
    hand = {"hand": ["JH", "JD", "AH", "KH", "AS"], "upcard": "9H", "seat": 1}
    replies = ask(sharing.open_puzzle, **hand)["replies"]
    assert [action for action, reply in replies.items() if reply["right"]] == ["order alone"]
    with pytest.raises(InputError, match="not on turn"):
        ask(sharing.open_puzzle, **hand, actions=["pass"])
