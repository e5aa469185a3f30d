import csv
import json
from dataclasses import replace
from math import comb

import numpy as np
import pytest
from typer.testing import CliRunner

from solver.charts.chart import NO_RULE, Group, UnreachedError, draw_up
from solver.charts.shapes import SHAPES, shape_at
from solver.charts.spot import Spot
from solver.charts.survey import Totals
from solver.engine import Engine, default_engine
from solver.game.actions import ACTIONS_BY_CODE
from solver.game.cards import JOKER
from solver.game.errors import IllegalError
from solver.game.rules import BRITISH, Rules
from trainer.cli.app import app
from trainer.reports.charts import heat, heat_of, spreadsheet

NINE_OF_SPADES = ACTIONS_BY_CODE["9S"]


def test_the_dealers_chart_is_sensible_on_any_threads():
    spot = Spot(4, 1, NINE_OF_SPADES)
    chart = default_engine().chart(spot, 8192, threads=1)
    assert chart == default_engine().chart(spot, 8192, threads=3)
    assert chart.cells[Group("up", 0, "none", 0, 3)].best == "pass"
    assert chart.cells[Group("up", 2, "right", 0, 4)].best == "call"
    assert chart.cells[Group("up", 3, "right", 1, 3, 1)].best == "alone"
    assert abs(chart.rule.cost) < 0.1


@pytest.mark.parametrize(
    ("spot", "forbidden"),
    [(Spot(4, 2, NINE_OF_SPADES), "pass"), (Spot(2, 1, NINE_OF_SPADES, rules=Rules(canadian=True)), "call")],
)
def test_a_forbidden_move_is_never_advised(spot, forbidden):
    chart = default_engine().chart(spot, 2048)
    assert {(row["best"] == forbidden, row[f"{forbidden}_loss"]) for row in chart.rows()} == {(False, None)}
    assert ("Never pass" if forbidden == "pass" else "Pass, but go alone") in chart.rule.text


def test_a_hand_with_no_natural_trump_can_only_pass():
    chart = default_engine().chart(Spot(4, 1, ACTIONS_BY_CODE["JS"], rules=Rules(natural_pickup=True)), 4096)
    barred = [row for row in chart.rows() if row["trumps"] == (row["bowers"] == "left")]
    assert {(row["best"], row["call_loss"], row["is_close"]) for row in barred} == {("pass", None, False)}
    assert all(row["call_loss"] is not None for row in chart.rows() if row not in barred)
    assert "no natural trump" in chart.notes[0]


def test_hands_that_go_under_first_are_left_out_and_counted():
    chart = default_engine().chart(Spot(1, 1, NINE_OF_SPADES, rules=Rules(go_under=True, farmer=True)), 4096)
    assert 0.02 < 1 - chart.deals / 4096 < 0.19  # 18.6% of hands have three nines and tens
    assert f"{1 - chart.deals / 4096:.1%} of hands" in chart.notes[0]


def planted(best, moves=3, has_joker=False):
    """Totals in which each shape's move is the one that `best` gives, by a point."""
    shapes = [shape_at(index) for index in range(SHAPES)]
    is_dealt = [
        s.joker + s.right + s.left <= s.trumps <= 5 - s.next_ace - s.green_aces and 2 <= s.suits <= 3 for s in shapes
    ]
    deals = 50 * np.array(
        [dealt and not s.is_next and s.joker <= has_joker for dealt, s in zip(is_dealt, shapes, strict=True)]
    )
    values = -1.0 * (np.arange(moves) != np.array([best(s) for s in shapes])[:, None])
    products = values[:, :, None] * values[:, None, :] * deals[:, None, None]
    return Totals(deals, values * deals[:, None], products, 0 * deals, np.ones(SHAPES))


def planted_chart(best):
    return draw_up(Spot(1, 1, NINE_OF_SPADES), planted(best), planted(best))


def counted(shape):
    count = shape.trumps + shape.right + shape.green_aces
    return (count >= 3) + (count >= 5)


def test_a_planted_count_is_found():
    chart = planted_chart(counted)
    count = "Count 2 for the right bower, 1 for the left, 1 for each other trump and 1 for each green ace."
    assert chart.rule == (f"{count} Call with 3 or more, and go alone with 5 or more.", 0, 0)
    assert [chart.cells[Group("up", 2, "none", 1, 3, green)].best for green in (0, 1)] == ["pass", "call"]


def test_the_joker_is_counted_and_has_rows_of_its_own():
    totals = planted(lambda s: min(max(s.trumps + s.right + 2 * s.joker - 1, 0) // 2, 2), has_joker=True)
    chart = draw_up(Spot(1, 1, NINE_OF_SPADES, rules=BRITISH), totals, totals)
    assert chart.rule.text.startswith(
        "Count 3 for the joker, 2 for the right bower, 1 for the left and 1 for each other"
    )
    assert [chart.cells[Group("up", 1, bowers, 0, 3)].best for bowers in ("right", "joker")] == ["pass", "call"]
    assert heat(chart).rows["3, joker+both"][1].words.startswith("Three trumps (the joker and both bowers)")


def test_a_planted_case_of_no_trump_is_found():
    totals = planted(lambda s: 3 if s.aces >= 2 and s.trumps <= 2 else counted(s), moves=5)
    chart = draw_up(Spot(1, 2, NINE_OF_SPADES, rules=Rules(notrump=True)), totals, totals)
    assert chart.rule.text.endswith(" But call no trump with two or more side aces and at most two trumps.")
    cell = chart.cells[Group("green", 2, "none", 3, 3, 2)]
    assert (chart.rule.cost, cell.best, cell.notrump_loss, cell.call_loss) == (0, "notrump", 0, 1)
    assert [sign.sign for sign in heat(chart).legend] == ["P", "C", "A", "N", "NA"]
    assert spreadsheet([chart]).splitlines()[0].endswith("round,notrump_loss,notrump_alone_loss")


def test_no_trump_is_valued_in_round_two():
    rows = default_engine().chart(Spot(1, 2, NINE_OF_SPADES, rules=Rules(notrump=True, cards=28)), 2048).rows()
    losses = [[row["notrump_loss"] - row["call_loss"] for row in rows if row["trumps"] == count] for count in (2, 3)]
    assert np.mean(losses[0]) < np.mean(losses[1])


def test_a_turned_joker_leaves_only_the_dealer_a_choice():
    chart = default_engine().chart(Spot(4, 1, JOKER, rules=BRITISH), 2048)
    assert {row["pass_loss"] for row in chart.rows()} == {None}
    assert not any("joker" in row["bowers"] for row in chart.rows())
    with pytest.raises(UnreachedError, match="'joker' a turned joker goes to the dealer"):
        default_engine().chart(Spot(1, 1, JOKER, rules=BRITISH))
    with pytest.raises(IllegalError, match="not in this deck"):
        Spot(4, 1, JOKER)


def test_a_planted_stopper_is_found():
    chart = planted_chart(lambda s: 2 if s.trumps >= 4 else int(not (s.right or (s.left and s.trumps >= 2))))
    assert chart.rule.text.endswith("call anyway unless you have a stopper: the right or the left with another trump.")
    assert not any(cell.is_exception for cell in chart.cells.values())


def test_a_rule_owns_up_to_its_exceptions_and_never_says_never_of_them():
    chart = planted_chart(lambda s: int((s.trumps, s.right, s.left, s.next_ace, s.green_aces) != (3, 0, 0, 0, 1)))
    assert {group[:4] for group, cell in chart.cells.items() if cell.is_exception} == {("up", 3, "none", 1)}
    assert chart.rule.text == "Call. The groups marked * are exceptions."


def test_no_rule_is_given_where_none_agrees():
    chart = planted_chart(lambda s: (s.trumps + s.suits) % 2)
    assert chart.rule == (NO_RULE, 0, 0)
    assert not any(cell.is_exception for cell in chart.cells.values())


def test_the_rule_for_a_donation_agrees_with_its_chart():
    chart = default_engine().chart(Spot(1, 1, ACTIONS_BY_CODE["JS"], (9, 6)), 12_288)
    assert "unless you have a stopper: two trumps" in chart.rule.text
    assert "right" not in chart.rule.text  # it is the up-card
    assert chart.cells[Group("up", 0, "none", 0, 3)].best == "call"
    assert chart.cells[Group("up", 2, "left", 0, 3)].best == "pass"
    for cell in chart.cells.values():
        assert cell.rival != cell.best and getattr(cell, f"{cell.rival}_loss") == cell.margin


def test_aces_are_told_apart_by_colour():
    """There are two green aces to the one next ace."""
    cells = default_engine().chart(Spot(1, 1, ACTIONS_BY_CODE["JS"]), 12_288).cells
    with_next, with_green = (sum(c.deals for g, c in cells.items() if (g.aces, g.green_aces) == (1, n)) for n in (0, 1))
    assert 1.8 < with_green / with_next < 2.3


def test_every_turn_goes_on_one_sheet(tmp_path, monkeypatch):
    def sketch(_engine, spot, *_):
        if (spot.seat, spot.round) == (4, 2):
            raise UnreachedError("The bidding almost never gets this far.")
        return replace(made, spot=spot)

    made = planted_chart(counted)
    monkeypatch.setattr(Engine, "chart", sketch)
    files = ["--html", str(tmp_path / "sheet.html"), "--csv", str(tmp_path / "sheet.csv")]
    report = json.loads(CliRunner().invoke(app, ["chart", "--up", "9s", "--samples", "2048", "--json", *files]).stdout)
    turns = [(seat, round_) for round_ in (1, 2) for seat in (1, 2, 3, 4)][:-1]
    assert [(chart["seat"], chart["round"]) for chart in report["charts"]] == turns
    assert report["notes"] == ["Dealer, round 2: The bidding almost never gets this far."]
    sheet = (tmp_path / "sheet.html").read_text(encoding="utf-8")
    assert (sheet.count("<section>"), sheet.count("<table>")) == (8, 7)
    rows = csv.DictReader((tmp_path / "sheet.csv").read_text().splitlines())
    assert {(int(row["seat"]), int(row["round"])) for row in rows} == set(turns)


def test_the_command_writes_every_form(tmp_path):
    arguments = ["chart", "--seat", "R2S1", "--up", "9s", "--score", "8-8", "--samples", "3000"]
    files = ["--html", str(tmp_path / "chart.html"), "--csv", str(tmp_path / "chart.csv")]
    screen = CliRunner().invoke(app, arguments + files).stdout
    report = json.loads(CliRunner().invoke(app, [*arguments, "--json"]).stdout)
    assert screen.startswith("First seat, round 2, 9♠ turned down, score 8-8")
    assert max(map(len, screen.splitlines())) <= 80
    assert report["rule"]["text"] in (tmp_path / "chart.html").read_text(encoding="utf-8")
    rows = list(csv.DictReader((tmp_path / "chart.csv").read_text().splitlines()))
    assert [row["best"] for row in rows] == [group["best"] for group in report["groups"]]
    assert {row["suit"] for row in rows} == {"next", "green"}


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--seat", "N"], "dealer's left"), (["--seat", "1", "--samples", "9"], "2048")]
)
def test_bad_requests(flags, cause):
    result = CliRunner().invoke(app, ["chart", "--up", "9S", *flags])
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.fixture(scope="module")
def first_seats():
    return default_engine().chart(Spot(1, 1, NINE_OF_SPADES))


def test_clear_groups_are_spared_deals_and_still_count_as_often_as_they_are_dealt(first_seats):
    assert first_seats.played < first_seats.deals / 2
    for trumps in range(4):  # six are unseen, of 23 cards
        share = sum(cell.deals for group, cell in first_seats.cells.items() if group.trumps == trumps) / 120_000
        assert share == pytest.approx(comb(6, trumps) * comb(17, 5 - trumps) / comb(23, 5), abs=0.015)
    close = [cell for cell in first_seats.cells.values() if cell.is_close and cell.deals > 1000]
    assert all(cell.margin_error < 0.15 for cell in close)


def test_following_a_sketch_costs_little_in_the_deals_played(first_seats):
    sketch = default_engine().sketch(first_seats.spot)
    both = [(cell, sketch[group].best) for group, cell in first_seats.cells.items() if group in sketch]
    assert sum(cell.deals for cell, _ in both) > 0.99 * first_seats.deals
    assert sum(cell.deals * getattr(cell, f"{move}_loss") for cell, move in both) < 0.01 * first_seats.deals
    assert {move for _, move in both} == {"pass", "call", "alone"}
    assert "at a glance" in next(filter(None, heat_of(first_seats.spot, sketch).rows["0"])).words


def test_a_sketch_keeps_to_the_rules():
    barred = default_engine().sketch(Spot(4, 1, ACTIONS_BY_CODE["JS"], rules=Rules(natural_pickup=True)))
    assert {cell.best for group, cell in barred.items() if group.trumps == (group.bowers == "left")} == {"pass"}
    stuck = default_engine().sketch(Spot(4, 2, NINE_OF_SPADES, rules=Rules(notrump=True)))
    assert {cell.pass_loss for cell in stuck.values()} == {None}
    assert stuck[Group("green", 3, "right", 1, 2, 1)].best == "alone"
