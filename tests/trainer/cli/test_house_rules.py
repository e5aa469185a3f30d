"""Each house rule, and the table, through the commands."""

import pytest

from tests.trainer.cli.running import QUICK, run, run_json, words

MONSTER = "seat: 4\nhand: JH JD AH KH AS\nupcard: QH\n"
FARMER = "seat: 1\nhand: 9S 9D TC TH AS\nupcard: QH\nrules: go-under, farmer\n"
DEFENDER = "seat: 1\nhand: JH JD AH KH AS\nupcard: 9H\nrules: defend-alone\nbids: p p p order alone\n"
# West goes under, and East marches alone.
GAME = """dealer: W
rules: go-under, farmer, defend-alone, alone-takes-five
north: AC KD 9C QD KC
east: JS JC AS KS QC
south: AH KH QH JH AD
west: 9H TH 9D TD TC
upcard: JD
bids: pass, pass, pass, under 9H TH 9D, pass, pass, spades alone, pass, pass
play: KD KS AD, JS JH 9C, JC QH KC, AS KH AC, QC AH QD
"""


def choices(*arguments):
    (decision,) = run_json("analyze", *arguments, *QUICK)["decisions"]
    return [choice["action"] for choice in decision["choices"]]


def test_a_swap_and_a_redeal_are_choices_that_fit_the_screen(save):
    assert {"redeal", "under 9S 9D TC"} < set(choices(save(FARMER)))
    screen = run("analyze", save(FARMER + "score: 6-7"), "--why", *QUICK).stdout
    assert "under 9♠ 9♦ 10♣" in screen and "…" not in screen
    assert max(map(len, screen.splitlines())) <= 80


def test_after_a_swap_the_cards_taken_are_asked_for_and_used(save):
    path = save(FARMER + "bids: under 9S 9D TC")
    assert "--taken" in run("analyze", path, status=2).stderr
    assert "South went under · Going under, Farmer's hand Hand: J♥(R) J♦(L) A♥" in words(
        "analyze", path, "--taken", "JH JD AH", *QUICK
    )


def test_a_defender_with_a_sure_euchre_defends_alone(save):
    assert choices(save(DEFENDER)) == ["defend alone", "pass"]
    review = words("review", save(DEFENDER.rstrip() + ", pass"), *QUICK)
    assert "loner defence: pass, blunder" in review and "East picked up 9♥ alone, so hearts are trump" in review
    quiz = words("quiz", save(DEFENDER), *QUICK, input="1\ndefend alone\n")
    assert "Defend alone: a defender may" in quiz and "✓ Right: defend alone" in quiz


def test_a_forced_pass_names_its_rule(save):
    assert "Natural trump to call" in words(
        "analyze", save("seat: 1\nhand: JD AS AC KC AD\nup: JH"), "--rules", "natural", *QUICK
    )


def test_a_point_race_shows_totals(save):
    screen = run("analyze", save(MONSTER + "score: 9-3\nrules: point-race"), *QUICK).stdout
    assert screen.splitlines()[3].split()[:3] == ["bid", "loss", "total"]
    assert "13.00" in screen.splitlines()[4] and "final total" in " ".join(screen.split())
    match = ("match", "club", "random", "--games", "2", "--rules", "point-race", "--threads", "1")
    assert "points a game" in words(*match) and "points" in run_json(*match)


def test_a_review_grades_a_swap_and_scores_by_the_rules(save, tmp_path):
    (game,) = run_json("review", save(GAME), "--egn", tmp_path / "out.egn", *QUICK)["games"]
    (hand,) = game["hands"]
    assert (hand["went_under"], hand["lone_defender"], hand["redealt"]) == ("W", None, False)
    assert hand["decisions"][3]["played"] == "under TH 9H 9D"
    assert hand["result"].startswith("West went under. East called spades alone. A march")
    assert run_json("review", tmp_path / "out.egn", *QUICK)["games"][0]["score"] == game["score"] == [0, 4]


def test_solve_and_hindsight_leave_out_both_partners_of_a_lone_defence(save):
    duel = "dealer: S\nrules: defend-alone\nnorth: AC KD 9C QD KC\neast: JS JC AS KS QC\nup: TH\n"
    duel += "bids: p p p p p p spades alone, pass, defend alone\n"
    screen = words("solve", save(duel))
    assert screen.count("sits out") == 2 and "Made with 4 tricks" in screen
    review = words("review", save(duel + "play: KD KS, JS 9C, JC KC, AS AC, QC QD"), *QUICK)
    assert "North defended alone. A march" in review and "Q♦ would have stopped the march" in review


def test_a_redeal_is_reviewed_and_keeps_the_dealer(save):
    (game,) = run_json(
        "review", save(FARMER + "bids: redeal\n---\nhand: JS JC AS KS AH\nupcard: 9C\nbids: pass"), *QUICK
    )["games"]
    first, second = game["hands"]
    assert first["redealt"] and first["decisions"][0]["played"] == "redeal"
    assert first["dealer"] == second["dealer"] and first["win_after"] == first["win_before"]


def test_a_game_offers_the_swap_and_shows_what_was_taken():
    # With this seed South bids first, on five nines and tens.
    screen = words(
        "play",
        "--seed",
        506,
        "--rules",
        "go-under, farmer",
        "--table",
        "partner bold",
        "--no-tutor",
        input="under 9h 9d 9c\n",
    )
    assert "Table: partner bold." in screen
    assert "[14] redeal" in screen and "You went under, giving up 9♥ 9♦ 9♣. You took" in screen


def test_the_table_is_said_and_changes_the_figures(save):
    path, table = save("seat: 1\nhand: JH 9H AS KC 9D\nupcard: QH"), ("--table", "partner timid, opponents club")
    assert "Table: North timid; East and West club." in words("analyze", path, *table, *QUICK)
    assert run_json("analyze", path, *table, *QUICK) != run_json("analyze", path, *QUICK)
    assert "Table: North timid" in words("quiz", path, *table)
    assert "euchre: --table: " in run("analyze", path, "--table", "partner timd", status=2).stderr


@pytest.mark.parametrize("who", [["--seat", "E"], ["--player", "east"]])
def test_a_reviews_table_is_seen_by_the_player_graded(save, who):
    (game,) = run_json("review", save(GAME), *who, "--table", "partner bold", *QUICK)["games"]
    assert game["hands"][0]["table"] == "W bold"


def test_a_chart_says_what_it_assumes(tmp_path):
    spot = ("--seat", "4", "--up", "QH", "--rules", "natural", "--table", "partner timid", "--samples", "2048")
    screen = words("chart", *spot, "--html", tmp_path / "chart.html")
    for text in (screen, (tmp_path / "chart.html").read_text(encoding="utf-8")):
        assert "Table: partner timid" in text and "no natural trump has to pass" in text
