"""The command as a process: what it loads, and how it treats terminals, pipes and Ctrl-C."""

import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from tests.records import EXAMPLES

EUCHRE = [sys.executable, "-m", "trainer.cli"]
ANALYZE = [*EUCHRE, "analyze", str(EXAMPLES / "hand.txt"), "--samples", "32"]


@pytest.mark.parametrize("arguments", [["--help"], ["analyze", "-"], ["review", "-"], ["solve", "-"]])
def test_help_and_input_errors_load_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", *EUCHRE[1:], *arguments]
    done = subprocess.run(command, input="seat: 9", capture_output=True, text=True, check=False)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == (0 if arguments == ["--help"] else 2)
    assert "typer" in loaded
    assert not loaded & {"numpy", "numba", "rich", "starlette", "fsrs"}


def test_a_console_without_suit_symbols_gets_letters():
    done = subprocess.run(ANALYZE, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True, check=True)
    screen = done.stdout.decode("ascii")
    assert "JD(L) AH 9H" in screen and "+/-" in screen
    assert "?" not in screen and "\x1b" not in screen


def test_a_closed_pipe_is_no_error():
    with subprocess.Popen(ANALYZE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        complaint = process.stderr.read()
    assert b"Error" not in complaint and b"Traceback" not in complaint


def on_a_terminal(command, **environment):
    pexpect = pytest.importorskip("pexpect")
    plain = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment = plain | {"TERM": "xterm", **environment}
    # A test run that was started in the background passes on its deafness to Ctrl-C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return pexpect.spawn(command[0], command[1:], env=environment, encoding="utf-8", timeout=120, preexec_fn=listen)


def test_suits_are_coloured_unless_no_color_is_set():
    assert "31mA♥" in on_a_terminal(ANALYZE).read()
    assert "31m" not in on_a_terminal(ANALYZE, NO_COLOR="1").read()


@pytest.mark.parametrize(
    ("command", "file", "samples", "label"),
    [("analyze", "hand.txt", 10**8, "Sampling"), ("review", "game.txt", 2_000, "Reviewing")],
)
def test_a_long_run_shows_progress_and_stops_at_ctrl_c(command, file, samples, label):
    child = on_a_terminal([*EUCHRE, command, str(EXAMPLES / file), "--samples", str(samples)])
    child.expect(label)
    child.sendintr()
    rest = child.read()
    child.close()
    assert child.exitstatus == 130
    assert "Stopped." in rest and "Traceback" not in rest
    assert "\x1b[?25h" in rest  # the cursor is shown again
