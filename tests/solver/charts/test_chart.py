import csv
import json

import numpy as np
import pytest
from typer.testing import CliRunner

from solver.charts.chart import Group
from solver.charts.point_count import fit
from solver.charts.spot import Spot
from solver.charts.survey import SHAPES, Totals, shape_at
from solver.engine import default_engine
from solver.game.actions import ACTIONS_BY_CODE
from solver.game.rules import Rules
from trainer.cli.app import app

NINE_OF_SPADES = ACTIONS_BY_CODE["9S"]


def test_the_dealers_chart_is_sensible_on_any_threads():
    spot = Spot(4, 1, NINE_OF_SPADES)
    chart = default_engine().chart(spot, 8192, threads=1)
    assert chart == default_engine().chart(spot, 8192, threads=3)
    assert chart.cells[Group("up", 0, "none", 0, 3)].best == "pass"
    assert chart.cells[Group("up", 2, "right", 0, 4)].best == "call"
    assert chart.cells[Group("up", 3, "right", 1, 3)].best == "alone"
    assert abs(chart.rule.cost) < 0.1


@pytest.mark.parametrize(
    ("spot", "forbidden"),
    [(Spot(4, 2, NINE_OF_SPADES), "pass"), (Spot(2, 1, NINE_OF_SPADES, rules=Rules(canadian=True)), "call")],
)
def test_a_forbidden_move_is_never_advised(spot, forbidden):
    chart = default_engine().chart(spot, 2048)
    assert {(row["best"] == forbidden, row[f"{forbidden}_loss"]) for row in chart.rows()} == {(False, None)}
    assert ("Never pass" if forbidden == "pass" else "Pass, but go alone") in str(chart.rule)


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


def test_a_planted_rule_is_found():
    shapes = [shape_at(index) for index in range(SHAPES)]
    deals = np.array([s.trumps >= s.right + s.left and 1 <= s.suits <= 3 and not s.is_next for s in shapes]).astype(int)
    counts = np.array([s.trumps + s.right + s.aces for s in shapes])
    best = (counts >= 3).astype(int) + (counts >= 5)
    values = -1.0 * (np.arange(3) != best[:, None]) * deals[:, None]
    totals = Totals(deals, values, values[:, :, None] * values[:, None, :])
    rule = fit(totals, totals, [True] * 3)
    assert (tuple(rule.points), rule.call, rule.alone, rule.cost) == ((2, 1, 1, 1, 0, 0), 3, 5, 0)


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
