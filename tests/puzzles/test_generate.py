from dataclasses import replace

from typer.testing import CliRunner

import solver
from puzzles.__main__ import app
from puzzles.bank import Bank, shipped
from puzzles.generation.fresh import deal_puzzle
from puzzles.generation.generate import Quotas, fill
from puzzles.generation.self_play import decisions
from puzzles.kinds import Kind
from puzzles.puzzle import Puzzle
from puzzles.selection import Selection
from solver.game.errors import InputError
from solver.game.rules import BRITISH


def grown(bank, games):
    for _ in fill(bank, Quotas.for_bank(bank, bids=100, cards=0), games, samples=400):
        pass
    return bank


def test_an_interrupted_run_ends_with_the_same_bank(tmp_path, monkeypatch):
    monkeypatch.setattr("puzzles.generation.generate.BATCH", 1)
    monkeypatch.setattr("puzzles.generation.generate.decisions", lambda rng, rules: decisions(rng, 0, rules))
    whole = grown(Bank(seed=5), 2)
    grown(Bank(seed=5), 1).write(tmp_path / "bank.gz")
    assert grown(Bank.read(tmp_path / "bank.gz"), 2) == whole
    assert whole.games == 2
    assert {puzzle.kind for puzzle in whole.puzzles.values()} == {Kind.BID}


def test_a_fresh_puzzle_is_new_seeded_and_of_the_kind_asked_for():
    selection = Selection(kind=Kind.BID, seat=4)
    puzzle = deal_puzzle(selection, seed=3, samples=600, threads=1)
    assert (puzzle.kind, puzzle.seat) == (Kind.BID, 4)
    assert puzzle.id not in shipped()
    assert puzzle == deal_puzzle(selection, seed=3, samples=600, threads=2)


def test_a_fresh_puzzle_can_be_british():
    assert deal_puzzle(Selection(Kind.BID, is_british=True), seed=1, samples=600, threads=1).position.rules == BRITISH


def test_a_bank_keeps_to_its_rules_and_to_their_model(tmp_path):
    Bank(1, rules=BRITISH).write(path := tmp_path / "bank.gz")
    assert Bank.read(path).rules == BRITISH
    for rules, cause in (("standard", "has other rules"), ("notrump", "standard game or the British one")):
        assert cause in str(CliRunner().invoke(app, ["generate", "--bank", str(path), "--rules", rules]).exception)
    Bank(1, model=Bank(1).model, rules=BRITISH).write(path)
    assert "recheck --variants" in str(CliRunner().invoke(app, ["spread", "--bank", str(path)]).exception)


def test_verifying_passes_a_right_answer_and_fails_a_wrong_one(tmp_path):
    puzzle = max(shipped().values(), key=lambda puzzle: puzzle.decision.choices[1].loss)
    path = tmp_path / "bank.gz"
    for choices, status in [(puzzle.decision.choices, 0), (puzzle.decision.choices[::-1], 1)]:
        decision = replace(puzzle.decision, choices=choices, samples=200)
        Bank(1, 0, {puzzle.id: Puzzle.from_decision(puzzle.position, decision, puzzle.tempting, 1500)}).write(path)
        result = CliRunner().invoke(app, ["verify", "--bank", str(path)])
        assert (result.exit_code, f"{1 - status} of 1 kept" in result.output) == (status, True)


def test_rechecking_corrects_a_wrong_answer_and_retires_a_puzzle_with_none(tmp_path):
    clear = max(shipped().values(), key=lambda puzzle: puzzle.decision.choices[1].loss)
    backwards = replace(clear.decision, choices=clear.decision.choices[::-1])
    wrong = Puzzle.from_decision(clear.position, backwards, clear.decision.best.action, 1500)
    any_card = solver.parse("seat: 1\nhand: JH JD AH KH QH\nupcard: 9D\nbids: p p p p hearts alone")
    even = Puzzle.from_decision(any_card, solver.analyze(any_card, 16), any_card.legal_actions()[-1], 1500)
    Bank(1, 0, {wrong.id: wrong, even.id: even}, "0123456789ab").write(path := tmp_path / "bank.gz")
    result = CliRunner().invoke(app, ["recheck", "--bank", str(path), "--threads", "1"])
    assert "and 1 no clear one" in result.output
    corrected, retired = Bank.read(path).puzzles.values()
    assert (corrected.id, corrected.hand, corrected.decision.best.action) == (
        clear.id,
        clear.hand,
        clear.decision.best.action,
    )
    assert corrected.decision.choice(corrected.tempting).grade.is_error
    assert [Selection().allows(puzzle) for puzzle in (corrected, retired)] == [True, False]


def test_a_calendar_is_never_replaced(tmp_path):
    (tmp_path / "calendar.txt").write_text("frozen")
    result = CliRunner().invoke(app, ["calendar", "--out", str(tmp_path / "calendar.txt")])
    assert isinstance(result.exception, InputError)
    assert (tmp_path / "calendar.txt").read_text() == "frozen"
