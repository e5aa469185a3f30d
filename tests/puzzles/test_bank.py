import re
import subprocess
import sys
from collections import Counter

import pytest

from puzzles.bank import BANK_FILE, Bank, shipped
from puzzles.course import drills
from puzzles.generation.generate import BRITISH_SHARES, CARD_SHARES, JOKER_UP, answer_class, group_of
from puzzles.generation.verify import british_marks
from puzzles.kinds import STANDARD_KINDS, Difficulty, Kind
from puzzles.sayings import IDS, by_rules
from puzzles.symmetry import identify
from solver.explain.themes import STANDARD_THEMES, Theme
from solver.game.errors import InputError
from solver.game.rules import BRITISH
from solver.notation.words.rules import write_rules


@pytest.mark.parametrize("rules", by_rules(IDS), ids=write_rules)
def test_every_puzzle_has_one_clear_answer_and_a_wrong_one_that_tempts(rules):
    taught = {name for drill in drills().values() for name in (*drill.asked, drill.worked, drill.exception)}
    for name, puzzle in shipped(rules).items():
        position, decision = puzzle.position, puzzle.decision
        assert name == identify(position)  # so no two differ only by suit
        assert position == position.view(position.turn)
        assert {choice.action for choice in decision.choices} == set(position.legal_actions())
        assert (len(puzzle.answers) == 1) != puzzle.is_retired or (len(puzzle.answers) == 2 and name in taught)
        assert puzzle.is_retired or decision.choice(puzzle.tempting).grade.is_error
        assert puzzle.themes
        assert puzzle.is_retired or all(choice.reason for choice in decision.choices if choice.grade.is_error)


def test_a_loners_risk_is_not_told_as_if_it_were_another_choices():
    with_risk = [puzzle.values for puzzle in shipped().values() if "lone, you are euchred" in puzzle.values]
    assert len(with_risk) > 50
    assert [text for text in with_risk if re.search(r"If you [^.]*\. You are euchred", text)] == []


def test_the_full_bank_is_large_and_varied():
    in_use = Bank.read(BANK_FILE).in_use
    bids = [puzzle for puzzle in in_use if puzzle.kind is Kind.BID]
    assert len(bids) >= 1830
    assert len(in_use) - len(bids) >= 700
    turns = Counter(len(puzzle.position.bids) for puzzle in bids)
    assert min(turns[turn] for turn in range(8)) >= 100
    kinds = Counter(puzzle.kind for puzzle in shipped().values())
    assert min(kinds[kind] for kind in STANDARD_KINDS) >= 100
    levels = Counter(puzzle.difficulty for puzzle in bids)
    assert min(levels[level] for level in Difficulty) >= 150
    themes = Counter(theme for puzzle in shipped().values() for theme in puzzle.themes)
    assert [theme for theme in STANDARD_THEMES if not themes[theme]] == []
    assert themes[Theme.LATE_SCORE] >= 200


def test_the_british_bank_is_large_and_turns_on_what_is_british():
    in_use = [puzzle for puzzle in shipped(BRITISH).values() if not puzzle.is_retired]
    groups = Counter(group_of(puzzle.position) for puzzle in in_use)
    assert len(in_use) >= 300
    assert min(groups[group] for group in (*BRITISH_SHARES, *CARD_SHARES)) >= 10
    assert sum(bool(british_marks(puzzle.position)) for puzzle in in_use) >= len(in_use) / 2
    for group in (JOKER_UP, "take over", "defend alone"):
        answers = Counter(puzzle.answers[0] for puzzle in in_use if group_of(puzzle.position) == group)
        assert max(answers.values()) <= 0.75 * groups[group]


def test_no_one_answer_is_a_good_guess():
    answers = Counter(answer_class(p.decision.best.action) for p in shipped().values() if p.kind is Kind.BID)
    assert 0.25 < answers["pass"] / answers.total() < 0.5
    assert 0.1 < answers["alone"] / answers.total() < answers["call"] / answers.total() < 0.55


def test_the_bank_opens_without_the_engine():
    code = (
        "import sys, puzzles.bank as b; [*b.shipped().values()][0].decision; print({'numpy', 'numba'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_cut_off_bank_is_reported(tmp_path):
    (tmp_path / "bank.gz").write_bytes(BANK_FILE.read_bytes()[:999])
    with pytest.raises(InputError, match="cannot be read"):
        Bank.read(tmp_path / "bank.gz")


def test_a_bank_checked_with_another_model_is_refused(tmp_path):
    Bank(seed=1, model="0123456789ab").write(tmp_path / "bank.gz")
    with pytest.raises(InputError, match="checked with model 0123456789ab"):
        Bank.read(tmp_path / "bank.gz")
