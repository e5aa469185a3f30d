"""Asking for a hand step by step. The prompts go to standard error, so that the answer can be piped."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Mapping
from typing import NamedTuple

from solver.game.errors import InputError
from solver.game.position import Phase
from solver.notation.handfile.phrases import fits
from solver.notation.question.one_line import read_line
from solver.notation.question.parser import read_asked
from solver.notation.record import Game, Hand
from trainer.cli.streams import warn

# Until they are told, these let each answer be checked against those before it.
_STAND_INS = {"upcard": "a spade", "hand": "?"}


class _Step(NamedTuple):
    key: str
    question: str
    examples: str
    is_wanted: Callable[[Hand], bool] = lambda hand: True


def _has_picked_up(hand: Hand) -> bool:
    position = hand.checked()
    return position.seat == position.dealer and position.is_picked_up


def _can_play(hand: Hand) -> bool:
    return hand.checked().phase is Phase.PLAY


_STEPS = (
    _Step("seat", "Where do you sit?", "1, 2 or 3 from the dealer's left, or 4 for the dealer"),
    _Step("upcard", "Which card was turned up?", "such as 9H, or 'a heart'"),
    _Step("bids", "What has been bid?", "such as 'round 2' or 'partner ordered'; Enter if it is your first turn"),
    _Step("hand", "What were you dealt?", "such as 'JH AH KC 10C 9S' or 'R+1, green ace'"),
    _Step("discard", "What did you discard?", "? if you forget; Enter to ask which is best", _has_picked_up),
    _Step("play", "Which cards have been played?", "in order, with ? for one you forget; Enter for none", _can_play),
    _Step("won", "Who took each trick?", "such as 'me, partner, left'", lambda hand: hand.gap is not None),
    _Step("score", "What is the score?", "yours first, such as 6-8; Enter to leave it out"),
)
_NEEDED = ("seat", *_STAND_INS)


def ask_hand(flags: Mapping[str, str]) -> list[Game]:
    _say("Tell the hand step by step, or type a whole question in one line. q quits.")
    keys: dict[str, str] = {}
    for step in _STEPS:
        if step.key in keys or ("upcard" in keys and not step.is_wanted(_read(_STAND_INS | keys, flags)[0].hands[0])):
            continue
        warn("")
        _say(step.question)
        _say(f"  {step.examples[0].upper()}{step.examples[1:]}.")
        is_first, keys = not keys, _answered(step, keys, flags)
        if is_first and "hand" in keys and "upcard" in keys:
            break
    warn("")
    warn(f'To ask this again: euchre analyze "{_line(keys)}"')
    warn("")
    return _read(keys, flags)


def _answered(step: _Step, keys: dict[str, str], flags: Mapping[str, str]) -> dict[str, str]:
    """`keys` with the answer, once there is one that fits them."""
    while True:
        answer = _prompt()
        if not answer and step.key not in _NEEDED:
            return keys
        try:
            told = keys | _keys_in(answer, step)
            seating = {key: value for key, value in told.items() if key in ("seat", "dealer")}
            _read(_STAND_INS | (told if "upcard" in told else seating), flags)
        except InputError as error:
            _say(f"{error.cause} {error.fix}")
        else:
            return told


def _keys_in(answer: str, step: _Step) -> dict[str, str]:
    """The value asked for, or else phrases of a question."""
    if not answer:
        raise InputError("This is needed.", "Type q to quit.")
    is_phrases = step.key in ("seat", "bids") and " " in answer and not fits(step.key, answer)
    keys = read_line(answer) if is_phrases else {step.key: answer}
    if step.key in _NEEDED and step.key not in keys:
        raise InputError(f"That does not give the {step.key}.", f"Type {step.examples}.")
    return keys


def _say(text: str) -> None:
    for line in textwrap.wrap(text, min(shutil.get_terminal_size().columns, 100) - 1):
        warn(line)


def _prompt() -> str:
    print("> ", end="", file=sys.stderr, flush=True)
    try:
        line = sys.stdin.readline()
    except UnicodeDecodeError:
        return "\ufffd"
    if not line or line.strip().lower() in ("quit", "exit", "q"):
        raise SystemExit(0)
    return line.strip()


def _line(keys: Mapping[str, str]) -> str:
    return "; ".join(f"{key}: {value.replace(';', ',')}" for key, value in keys.items()).replace('"', "")


def _read(keys: Mapping[str, str], flags: Mapping[str, str]) -> list[Game]:
    return read_asked(_line(keys), flags)
