import json
import math
import random
import re
from dataclasses import replace

import pytest

import solver
from solver.game.actions import Bid
from solver.game.cards import card_label
from solver.game.errors import InputError
from trainer.cli.render.grid import vary
from trainer.reports.grids.axes import Axis, lay_out
from trainer.reports.grids.grid import Cell, Grid, fill, guesses
from trainer.reports.grids.output import heat
from trainer.reports.grids.summary import summary
from trainer.review.settings import Settings

HAND = "hand: 9S QS 10H 9H KC"
WEAK = f"seat: 1\n{HAND}\nupcard: JD"
QUICK = Settings(samples=32)


@pytest.mark.parametrize(("axis", "count"), [(Axis.SCORE, 100), (Axis.UPCARD, 19), (Axis.SEAT, 8), (Axis.TABLE, 25)])
def test_each_cell_is_the_question_that_its_keys_would_ask(axis, count):
    given = {"seat": 2, "upcard": "JD", "score": "3-7", "table": "partner timid, opponents club"}

    def asked(keys):
        lines = (f"{key}: {'{}-{}'.format(*v) if isinstance(v, list) else v}" for key, v in (given | keys).items())
        position = solver.parse("\n".join([HAND, *lines]))
        return position.view(position.turn)

    places = lay_out(asked({}), axis).places
    assert len({(place.row, place.column) for place in places}) == count
    assert [place.position for place in places] == [asked(place.keys) for place in places]


def test_the_score_is_the_deciders_own_first():
    position = solver.parse(f"seat: E\ndealer: N\n{HAND}\nupcard: JD")
    place = next(place for place in lay_out(position, Axis.SCORE).places if place.keys["score"] == [9, 6])
    assert place.position.score == (6, 9)


def test_a_cell_has_the_values_of_a_plain_analysis(engine):
    grid = fill(lay_out(solver.parse(WEAK), Axis.SEAT), QUICK, engine)
    alone = engine.analyze(solver.parse(f"seat: 3\nround: 2\n{HAND}\nupcard: JD"), 32, reasons=False)
    (cell,) = (cell for cell in grid.cells if cell.place.keys == {"seat": 3, "round": 2})
    values = (
        [(each.action, each.points, each.loss, each.loss_error) for each in one.choices]
        for one in (cell.decision, alone)
    )
    assert next(values) == next(values)


def test_it_says_where_to_donate(engine):
    layout = lay_out(solver.parse(WEAK), Axis.SCORE)
    wanted = ([0, 0], [6, 9], [9, 6], [9, 7], [9, 8])
    layout = layout._replace(places=tuple(place for place in layout.places if place.keys["score"] in wanted))
    words = summary(fill(layout, Settings(), engine))
    assert words == "Donate (order it up, expecting a euchre) at 9-6 or 9-7. Otherwise pass."


def planted(engine, axis, orders, ties=()):
    """A grid in which ordering is best in the cells `orders`, and ties with passing in `ties`."""
    position = solver.parse("seat: 1\nhand: JD JH AD AS 9C\nupcard: 9D")
    decision, layout = engine.analyze(position, 16), lay_out(position, axis)
    order, pass_ = (replace(decision.choice(bid), loss=0, loss_error=0.1) for bid in (Bid.ORDER, Bid.PASS))

    def cell(place):
        first, second = (order, pass_) if place[:2] in orders else (pass_, order)
        second = replace(second, loss=0.05 if place[:2] in ties else 0.5, is_style=False)
        return Cell(place, replace(decision, choices=(first, second)))

    return Grid(layout, tuple(map(cell, layout.places)))


@pytest.mark.parametrize(
    ("axis", "orders", "words"),
    [
        (Axis.SCORE, {(us, 9) for us in range(10)}, "Order it up when they have 9."),
        (
            Axis.SCORE,
            {(us, them) for us in (7, 8, 9) for them in (0, 1, 2, 3, 6)},
            "Order it up when you have 7 to 9 and they have 0 to 3 or 6.",
        ),
        (Axis.UPCARD, {(0, rank) for rank in range(6)} | {(3, 0)}, "Order it up with any club up; with 9♠ up."),
        (Axis.SEAT, {(0, 0), (2, 0)}, "Order it up in first seat or in third seat in round one."),
        (Axis.TABLE, {(1, column) for column in range(5)}, "Order it up with a timid partner."),
    ],
)
def test_the_summary_names_the_exceptions(engine, axis, orders, words):
    assert summary(planted(engine, axis, orders)) == f"{words} Otherwise pass."


def scores_named(words):
    def numbers(clause, who):
        found = re.search(rf"{who} have ([\d ,tor]+\d|\d)", clause)
        runs = re.findall(r"(\d)(?: to (\d))?", found[1]) if found else [(0, 9)]
        return [number for low, high in runs for number in range(int(low), int(high or low) + 1)]

    named = set()
    for clause in words.split(". ")[0].split(";"):
        listed = {(int(us), int(them)) for us, them in re.findall(r"(\d)-(\d)", clause)}
        named |= listed or {(us, them) for us in numbers(clause, "you") for them in numbers(clause, "they")}
    return named


@pytest.mark.parametrize("seed", range(12))
def test_following_the_summary_is_never_wrong(engine, seed):
    rng, corner = random.Random(seed), [(us, them) for us in range(5, 10) for them in range(10)]
    orders, ties = set(rng.sample(corner, rng.randrange(6, 40))), set(rng.sample(corner, 5))
    words = summary(planted(engine, Axis.SCORE, orders, ties))
    assert orders - ties <= scores_named(words) <= orders | ties
    assert words.endswith("Otherwise pass. It is too close to call for 5 of the 100 scores.")


def test_a_tie_shows_both_choices(engine):
    tiles = heat(planted(engine, Axis.SCORE, {(9, 6), (9, 7)}, {(9, 7)})).rows["9"]
    assert [tile.signs for tile in tiles[5:8]] == [("P",), ("O",), ("O", "P")]
    assert tiles[7].words == "Order it up or pass: too close to call."


def test_progress_can_cancel(engine):
    heard = []

    def stop(grid, done):
        heard.append(done)
        if len(grid.cells) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fill(lay_out(solver.parse(WEAK), Axis.SCORE), QUICK, engine, stop)
    assert heard[-1] == 0.03


@pytest.mark.parametrize(
    ("more", "axis", "cause"),
    [
        ("rules: points", Axis.SCORE, "changes nothing"),
        ("bids: order", Axis.SEAT, "once trump is made"),
        ("bids: order", Axis.UPCARD, "once trump is made"),
        ("rules: to=22", Axis.SCORE, "too many scores"),
    ],
)
def test_what_cannot_be_varied_is_refused(more, axis, cause):
    with pytest.raises(InputError, match=cause):
        lay_out(solver.parse(f"{WEAK}\n{more}"), axis)


def test_the_screen_fits_a_terminal_and_agrees_with_the_json(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    position = solver.parse(f"{WEAK}\nround: 2\nrules: to=7")
    vary(position, Axis.SCORE, QUICK, as_json=True)
    report = json.loads(capsys.readouterr().out)
    vary(position, Axis.SCORE, QUICK, as_json=False)
    screen = capsys.readouterr().out
    assert (report["vary"], len(report["cells"])) == ("score", 49)
    assert report["summary"] in " ".join(screen.split())
    assert max(map(len, screen.splitlines())) <= 50
    assert all(cell["losses"][cell["rival"]] == cell["margin"] for cell in report["cells"])


def test_a_card_that_is_not_certain_is_named_by_its_kind(engine):
    position = solver.parse("seat: 4\nhand: JH JD AH KH xC\nupcard: QH\nbids: pass, pass, pass, order\nrules: to=5")
    layout = lay_out(position, Axis.SCORE)
    grid = fill(layout._replace(places=layout.places[:2]), Settings(samples=96), engine)
    drawn = heat(grid)
    assert summary(grid).startswith("Discard the small club at every score.")
    assert (drawn.rows["0"][0].signs, drawn.legend[0][:2]) == (("x1",), ("x1", "the small club"))
    assert "club" in drawn.rows["0"][0].words
    assert [*grid.cells[0].to_dict()["names"].values()] == ["small club"]


def test_touching_cards_are_not_said_to_be_close(engine):
    layout = lay_out(solver.parse("seat: 1\nhand: JH JD AH KH QH\nupcard: 9H\nbids: order"), Axis.TABLE)
    grid = fill(layout._replace(places=layout.places[:2]), Settings(samples=16), engine)
    assert (len(grid.cells[0].best), "close" in summary(grid)) == (5, False)


@pytest.mark.parametrize(
    ("rules", "columns", "count"),
    [("cards=32", "7 8 9 10 J Q K A", 27), ("joker", "9 10 J Q K A", 19), ("joker-spades", "9 10 J Q K A Joker", 20)],
)
def test_the_up_cards_are_those_of_the_deck_that_can_be_bid_on(rules, columns, count):
    layout = lay_out(solver.parse(f"{WEAK}\nrules: {rules}"), Axis.UPCARD)
    assert (layout.columns, len(layout.places)) == (tuple(columns.split()), count)
    for place in layout.places:
        assert card_label(place.position.upcard).startswith(layout.columns[place.column])
        assert place.position.turned == place.row


@pytest.mark.parametrize("axis", [Axis.UPCARD, Axis.SEAT])
def test_a_joker_that_must_be_taken_has_no_bidding_to_vary(axis):
    with pytest.raises(InputError, match="'joker' nobody bids"):
        lay_out(solver.parse(f"seat: 4\n{HAND}\nupcard: B\ntrump: hearts\nbids: none\nrules: joker"), axis)


def test_no_trump_has_a_sign(engine):
    layout = lay_out(solver.parse("seat: 1\nround: 2\nhand: AS AH AD AC KC\nupcard: 9C\nrules: notrump"), Axis.SEAT)
    grid = fill(layout._replace(places=layout.places[1:2]), QUICK, engine)
    assert (heat(grid).legend[0][:2], summary(grid)[:19]) == (("NA", "No trump alone"), "Call no trump alone")


def test_cells_that_share_their_results_get_what_each_would_alone(engine):
    """The cards are played differently where one point wins, and alike where both sides are far from it."""
    places = lay_out(solver.parse("seat: 3\nhand: JH 9H AS TC 9D\nupcard: KH"), Axis.SCORE).places
    positions = [place.position for place in places if place.keys["score"] in ([0, 0], [2, 1], [9, 1], [1, 9], [9, 9])]
    together, alone = [engine.rank(position, 256) for position in positions], []
    for position in positions:
        engine.model.forget()
        alone.append(engine.rank(position, 256))
    assert together == alone


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("seat: 3\nhand: R+1, green ace, x x\nupcard: 9H", id="a class"),
        pytest.param("seat: 1\nround: 2\nhand: JD 9D AC ? ?\nupcard: KH", id="its own pass says what it is"),
        pytest.param("seat: 4\nround: 2\nhand: JS JC AS KS ?\nupcard: QS", id="a pass too odd to sift for"),
        pytest.param("seat: 2\nhand: JD AS AC ? ?\nupcard: 9H\nrules: natural", id="a bid that only some allow"),
    ],
)
def test_a_cell_for_a_hand_told_in_part_agrees_with_the_study_of_each_completion(engine, text):
    position = solver.parse(text)
    cell, studied = engine.rank(position, 3072), engine.analyze(position, 6144, reasons=False)
    assert {choice.action for choice in cell.choices} == {choice.action for choice in studied.choices}
    for choice in cell.choices:
        other = studied.choice(choice.action)
        assert abs(choice.points - other.points) < 1.5 * math.hypot(choice.points_error, other.points_error)


@pytest.mark.parametrize("hand", ["JH 9H AS TC 9D", "R+1, green ace, x x"])
def test_a_clear_cell_still_knows_its_margin(engine, hand):
    rival = engine.rank(solver.parse(f"seat: 3\nhand: {hand}\nupcard: KH")).choices[1]
    assert 2 * rival.loss_error < rival.loss < 0.75 and rival.loss_error <= 0.16


def test_every_cell_is_guessed_until_it_is_analysed(engine):
    layout = lay_out(solver.parse(WEAK), Axis.SCORE)
    first = [*guesses(layout, engine)]
    drawn = heat(Grid(layout, fill(layout._replace(places=layout.places[:1]), QUICK, engine).cells), first)
    assert [tile.is_guess for row in drawn.rows.values() for tile in row] == [False] + [True] * 99
    assert (drawn.rows["9"][6].signs, drawn.rows["6"][9].signs) == (("O",), ("P",))
    assert not [*guesses(lay_out(solver.parse("seat: 1\nhand: JH AH x x x\nupcard: 9H"), Axis.SCORE), engine)]
