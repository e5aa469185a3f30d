"""The other euchres through the commands."""

from tests.trainer.cli.running import QUICK, run, run_json, words

# North takes over with a laydown, and both defenders pass with nothing.
TAKEN_OVER = """dealer: E
rules: british, partners-best
north: B JH JD AH 9C
east: 9S TS 9D TD TC
south: KH QH AS KS AC
west: QS JS QD QC JC
upcard: 9H
bids: order, take over, pass, pass
discard: TC
passed: KH 9C
"""


def test_a_dealer_with_a_turned_joker_says_the_suit():
    flags = ("--seat", 4, "--hand", "9H 7D QC JC 8C", "--up", "B", "--trump", "hearts", "--bids", "none")
    screen = run("analyze", *flags, "--rules", "british, cards=32", "--why", *QUICK).stdout
    assert "the joker up and hearts named unseen" in screen and "hearts alone" in screen
    assert "order" not in screen.lower()
    assert max(map(len, screen.splitlines())) <= 80


def test_the_card_to_pass_back_is_chosen_from_six():
    flags = ("--seat", 3, "--hand", "JD 9H KH AC 9C", "--up", "9D", "--bids", "order alone", "--passed", "9S")
    (decision,) = run_json("analyze", *flags, "--rules", "call-for-best", *QUICK)["decisions"]
    assert (decision["decision"], decision["best"], len(decision["choices"])) == ("exchange", "JD", 6)


def test_a_solution_tells_the_cards_passed(save):
    screen = words("solve", save(TAKEN_OVER.replace("passed: KH 9C", "")))
    assert "South ordered up 9♥, and North took it over alone" in screen
    assert "and North passed back" in screen and "A march: 4 points" in screen


def test_a_review_grades_the_cards_passed_and_no_routine_pass(save):
    (hand,) = run_json("review", save(TAKEN_OVER), *QUICK)["games"][0]["hands"]
    assert [each["played"] for each in hand["decisions"]] == ["order", "take over", "TC", "KH", "9C"]
    assert (hand["maker"], hand["caller"], hand["passed"]) == ("N", "S", ["KH", "9C"])


def test_a_wrong_pass_in_answer_is_an_error(save):
    record = TAKEN_OVER.replace("take over", "pass").replace("passed: KH 9C", "")
    (north,) = run_json("review", save(record), "--seat", "N", *QUICK)["players"]
    assert (north["decisions"], north["themes"]) == (1, {"taking-over": 1})


def test_a_trickster_export_at_no_trump_is_reviewed(shared):
    (hand,) = run_json("review", shared / "variants" / "notrump-call-for-best.ptn", *QUICK)["games"][0]["hands"]
    assert hand["trump"] == "N"
    assert [each["played"] for each in hand["decisions"] if each["decision"] == "exchange"] == ["9H", "AH"]
