"""The plain figures of a verdict and of a review."""

import re

from tests.trainer.cli.running import run, run_json

QUICK = ("--samples", "512", "--threads", "1")
DONATION = "seat: 1\nhand: 9S QS TH 9H KC\nupcard: JD\nscore: 9-6\n"
WASTED_TRUMP = "seat: 3\nhand: JD 9H AC 9C KS\nupcard: QH\nbids: p p p order\nplay: AS 9S KS TS AD 9D JD\n"


def words(*arguments):
    return " ".join(run(*arguments, *QUICK).stdout.split())


def test_the_columns_are_of_one_side_and_the_others_results_come_apart(save):
    lines = run("analyze", save(DONATION)).stdout.splitlines()
    (decision,) = run_json("analyze", save(DONATION))["decisions"]
    passing = next(choice for choice in decision["choices"] if choice["action"] == "pass")
    row = next(line for line in lines if line.startswith("  pass"))
    assert abs(float(row.split()[-2].strip("%")) / 100 - passing["ours"]["euchred"]) < 0.006
    assert f"After pass, as makers they march {passing['theirs']['march']:.0%}" in "\n".join(lines)
    assert "they march point euchred" in words("analyze", save(WASTED_TRUMP.removesuffix("JD\n")))


def test_effective_deals_are_kept_for_why(save):
    assert "effective" not in words("analyze", save(DONATION))
    assert "effective" in words("analyze", save(DONATION), "--why")


def test_the_loss_comes_first_and_orders_the_choices_with_the_chance_of_winning_beside_it(save):
    lines = run("analyze", save(DONATION)).stdout.splitlines()
    (decision,) = run_json("analyze", save(DONATION))["decisions"]
    top = next(number for number, line in enumerate(lines) if line.split()[:3] == ["bid", "loss", "win"])
    shown = [line[len("  order alone") :].split()[:2] for line in lines[top + 1 : top + 4]]
    assert shown == [[f"{choice['loss']:.2f}", f"{choice['win']:.1%}"] for choice in decision["choices"]]
    assert shown == sorted(shown)


def test_with_a_score_a_cost_is_the_loss_and_then_the_chance_of_winning(save):
    record = save(DONATION + "bids: pass")
    (decision,) = run_json("review", record)["games"][0]["hands"][0]["decisions"]
    wins = {choice["action"]: choice["win"] for choice in decision["choices"]}
    loss = next(choice["loss"] for choice in decision["choices"] if choice["action"] == "pass")
    lost = f"{loss:.2f} points (chance of winning {wins['order']:.1%} to {wins['pass']:.1%})"
    screen = " ".join(run("review", record).stdout.split())
    assert f"pass, {decision['grade']}; better: order. Cost {lost}." in screen
    assert decision["principles"] == ["donate"] and decision["reason"] in screen


def test_the_typical_deal_marks_the_trick_that_its_sentence_names_in_both_lines(save):
    screen = run("analyze", save("seat: 1\nhand: JD AD KD 9D AH\nupcard: QD\nbids: order"), "--why", *QUICK).stdout
    trick = screen.partition("The lines part at trick ")[2][0]
    assert [line.split()[1] for line in screen.splitlines() if "<- the lines part" in line] == [trick] * 2


def test_a_costly_card_is_shown_with_trump_the_maker_and_the_tricks(save):
    screen = words("review", save(WASTED_TRUMP))
    assert "Holding J♦ 9♥ A♣ 9♣. West picked up Q♥, so hearts are trump." in screen
    assert "Trick 1: North A♠, East 9♠, South K♠, West 10♠; North won. Trick 2: North A♦, East 9♦." in screen


def test_a_hand_told_in_part_says_how_far_its_cases_agree(save):
    record = save("seat: 4\nhand: JH 9H AS xD xD\nupcard: KH\nbids: p p p order")
    screen, (decision,) = words("analyze", record, "--why"), run_json("analyze", record, *QUICK)["decisions"]
    assert "Hand: J♥(R) K♥ 9♥ A♠, small diamond, small diamond" in screen
    assert f"Averaged over {decision['completions']} ways to fill in the missing cards" in screen
    best = decision["choices"][0]
    assert "best in" in screen and re.search(rf"{best['name']} .*? {best['best_in']:.0%} ", screen)
    assert all(text in screen for text in (*decision["depends_on"], *(each["text"] for each in decision["examples"])))
    assert "For the rest, say that the missing cards are" in screen


def test_an_unsettled_choice_costs_nothing_and_says_what_would_settle_it(save):
    record = save("seat: 2\nhand: JH KH AS AC ?\nupcard: TH\nbids: p order")
    (game,) = run_json("review", record, *QUICK)["games"]
    assert game["players"][0]["lost_bidding"] == 0 < game["hands"][0]["decisions"][0]["choices"][1]["loss"]
    assert re.search(r"▶ order .* unsettled .* Ordering is an error for \d+% .* if the ", words("analyze", record))


def test_an_up_card_of_unknown_rank_is_shown_in_the_dealers_hand(save):
    record = "seat: 4\nhand: JH JD AH AS 9C\nupcard: a heart\nbids: p p p order\n"
    assert "Hand: J♥(R) J♦(L) A♥ A♠ 9♣ and the up-card" in words("analyze", save(record))
    assert "Holding J♥ J♦ A♥ A♠ 9♣ and the up-card." in words("review", save(record + "discard: JH"))


def test_a_what_if_says_so_in_a_verdict_and_in_a_review(save):
    record = save(DONATION + "suppose: partner has JH\nbids: order")
    for command in ("analyze", "review"):
        assert "This is a what-if. It supposes that North has J♥." in words(command, record)
