"""The training commands, driven through a real terminal."""

import os
import re
import signal
import sys
from datetime import date

import pytest

from puzzles.daily import puzzles_for
from solver.game.actions import action_code
from solver.notation.handfile.parser import read_games
from trainer.practice import stats
from trainer.practice.play import game
from trainer.storage import Progress

pexpect = pytest.importorskip("pexpect")

PROMPT = r"Your (bid|discard|lead|card)> "
DAILY = ["daily", "--date", "2027-01-01"]
PUZZLES = puzzles_for(date(2027, 1, 1))


@pytest.fixture
def euchre():
    children = []

    def start(*arguments, **variables):
        environment = {**os.environ, "NO_COLOR": "1", "TERM": "xterm", "PYTHONUTF8": "1", **variables}
        command = ["-m", "trainer.cli", *map(str, arguments)]
        children.append(pexpect.spawn(sys.executable, command, env=environment, encoding="utf-8", timeout=180))
        children[-1].delaybeforesend = None
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)


def shown(child):
    return " ".join(re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", child.before).split())


def reply(child, text):
    """Wait for a prompt and answer it. Returns what was shown before the prompt."""
    child.expect(PROMPT)
    child.sendline(text)
    return shown(child)


def ending(child):
    child.expect(pexpect.EOF)
    child.close()
    assert "Traceback" not in child.before
    return shown(child)


def stored():
    return stats.summarize(Progress()).answers


def test_the_daily_asks_again_after_a_typo_resumes_and_ends_in_a_result(euchre):
    child = euchre(*DAILY)
    first = reply(child, "psas")
    assert "puzzle 1 of 5" in first
    assert "points" not in first
    assert "is not a bid" in reply(child, "99")
    assert "Type a number" in reply(child, action_code(PUZZLES[0].tempting).upper())
    decision = PUZZLES[0].decision
    assert f"{decision.choice(PUZZLES[0].tempting).loss:.2f}" in reply(child, "q").partition("costs")[2]
    assert "1 of 5 answered" in ending(child)

    child = euchre(*DAILY, EUCHRE_ASCII="1")
    for puzzle in PUZZLES[1:]:
        assert reply(child, str(puzzle.position.legal_actions().index(puzzle.decision.best.action) + 1)).isascii()
    assert "Euchre daily 2027-01-01 -++++ 4/5" in ending(child)
    assert (child.exitstatus, stored()) == (0, 5)


@pytest.mark.parametrize(
    ("stop", "status"),
    [(lambda c: c.sendintr(), 130), (lambda c: c.sendeof(), 0), (lambda c: c.kill(signal.SIGKILL), None)],
    ids=["Ctrl-C", "end of input", "kill"],
)
def test_each_answer_is_stored_before_the_next_question(euchre, stop, status):
    child = euchre("quiz")
    reply(child, "1")
    reply(child, "2")
    child.expect(PROMPT)
    stop(child)
    ending(child)
    assert (child.exitstatus, stored()) == (status, 2)


def test_two_quizzes_at_once_lose_nothing(euchre):
    children = [euchre("quiz", "--count", 8, "--seed", 1) for _ in range(2)]
    for _ in range(8):
        for child in children:
            reply(child, "1")
    assert all("out of 8 questions" in ending(child) for child in children)
    assert stored() == 16


def test_a_quiz_on_your_own_hand_explains_an_illegal_card(euchre, tmp_path):
    path = tmp_path / "hand.txt"
    path.write_text("seat: 2\nhand: JD 9H AC 9C KS\nup: QH\nbids: p p p order\nplay: TH")
    child = euchre("quiz", path, "--samples", 200)
    reply(child, "1")
    assert "At the table: pass" in reply(child, "ace of clubs")
    assert "must follow suit" in reply(child, "left bower")
    assert "out of 2 questions" in ending(child)


def test_a_fresh_quiz_deals_a_position(euchre):
    child = euchre("quiz", "--fresh", "--kind", "bid", "--count", 1, "--seed", 1, "--samples", 600)
    assert "newly dealt" in reply(child, "1")
    assert "out of 1 question" in ending(child)


def test_a_game_gives_hints_and_rethinks_resumes_and_ends_in_its_review(euchre):
    child = euchre("play", "--strength", "beginner", "--rules", "to=5", "--seed", 1)
    reply(child, "?")
    assert "Hint:" in reply(child, "q")
    assert "Saved" in ending(child)

    child, screens = euchre("play"), []
    while (found := child.expect([PROMPT, r"\n> ", "Game over"])) < 2:
        screens.append(shown(child))
        child.sendline("" if found else "3" if "order alone" in screens[-1] else "1")
    child.expect(r"\n> ")
    assert "Kitty:" in shown(child)
    child.sendline("")
    assert "Resuming game 1" in screens[0]
    assert any("Think again" in screen for screen in screens)
    assert "lost" in ending(child).lower()
    assert child.exitstatus == 0
    (saved,) = read_games(game.latest(Progress()).file.read_text())
    assert max(saved.scores[-1]) >= 5
