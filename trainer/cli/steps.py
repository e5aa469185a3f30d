"""Asking for a hand step by step, or for what a question lacks. The prompts go to standard error."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Mapping
from typing import NamedTuple

from solver.game.errors import InputError
from solver.game.position import Phase
from solver.notation.handfile.values import fits
from solver.notation.question.assembly import assemble
from solver.notation.question.draft import Draft, DraftError
from solver.notation.question.house import House
from solver.notation.question.parser import read_asked
from solver.notation.question.sentences import read_facts
from solver.notation.record import Game, Hand
from solver.notation.text import quote
from trainer.cli.streams import warn
from trainer.wording.drafts import ASKING, Question, questions, understood

# Until they are told, these let each answer be checked against those before it.
_STAND_INS = {"upcard": "a spade", "hand": "?"}


class _Step(NamedTuple):
    key: str
    examples: str
    is_wanted: Callable[[Hand], bool] = lambda hand: True


def _has_picked_up(hand: Hand) -> bool:
    position = hand.checked()
    return position.seat == position.dealer and position.is_picked_up


def _has_passed(hand: Hand) -> bool:
    position = hand.checked()
    return position.seat in position.passers and position.phase is not Phase.DISCARD


def _can_play(hand: Hand) -> bool:
    return hand.checked().phase is Phase.PLAY


_STEPS = (
    _Step("seat", "1, 2 or 3 from the dealer's left, or 4 for the dealer"),
    _Step("upcard", "such as 9H, or 'a heart'"),
    _Step("bids", "such as 'round 2' or 'partner ordered'; Enter if it is your first turn"),
    _Step("hand", "such as 'JH AH KC 10C 9S' or 'R+1, green ace'"),
    _Step("discard", "? if you forget; Enter to ask which is best", _has_picked_up),
    _Step("passed", "in the order passed; Enter if none has been yet", _has_passed),
    _Step("play", "in order, with ? for one you forget; Enter for none", _can_play),
    _Step("won", "such as 'me, partner, left'", lambda hand: hand.gap is not None),
    _Step("score", "yours first, such as 6-8; Enter to leave it out"),
)
_NEEDED = ("seat", *_STAND_INS)


def ask_hand(flags: Mapping[str, str]) -> list[Game]:
    _say("Tell the hand step by step, or type a whole question in one line. q quits.")
    keys: dict[str, str] = {}
    for step in _STEPS:
        if step.key in keys or ("upcard" in keys and not step.is_wanted(_read(_STAND_INS | keys, flags)[0].hands[0])):
            continue
        warn("")
        _say(ASKING[step.key])
        _show_examples(step.key)
        keys = _answered(step, keys, flags)
        if step is _STEPS[0] and "hand" in keys and "upcard" in keys:
            break
    warn("")
    warn(f'To ask this again: euchre analyze "{_line(keys)}"')
    warn("")
    return read_asked(_line(keys), flags)


def _answered(step: _Step, keys: dict[str, str], flags: Mapping[str, str]) -> dict[str, str]:
    """`keys` with the answer, once there is one that fits them."""
    while True:
        answer = _prompt()
        if not answer and step.key not in _NEEDED:
            return keys
        try:
            told = _with(keys, answer, step, flags)
            seating = {key: value for key, value in told.items() if key in ("seat", "dealer")}
            _read(_STAND_INS | (told if "upcard" in told else seating), flags)
        except InputError as error:
            _say(f"{error.cause} {error.fix}")
        else:
            return told


def _with(keys: dict[str, str], answer: str, step: _Step, flags: Mapping[str, str]) -> dict[str, str]:
    """The answer is the value asked for, or else phrases of a question."""
    if not answer:
        raise InputError("This is needed.", "Type q to quit.")
    if step.key not in ("seat", "bids") or " " not in answer or fits(step.key, answer):
        return keys | {step.key: answer}
    draft = assemble(
        answer, read_facts(answer), keys, {}, None, House(flags.get("usual rules", ""), flags.get("rules", ""))
    )
    draft.missing = {key: why for key, why in draft.missing.items() if key not in _STAND_INS}
    if not draft.is_whole:
        raise draft.error()
    return draft.keys


def complete(error: DraftError, flags: Mapping[str, str]) -> list[Game]:
    """Shows all that is known of a draft, and asks for the rest."""
    draft, answers = error.draft, dict(flags)
    for line in ["So far:", *(f"  {line}" for line in understood(draft))] if draft.keys else ():
        _say(line)
    lacking = [f"Not understood: {draft.quoted(draft.unread)}."] * bool(draft.unread)
    lacking += [f"Still needed: {', '.join(question.key for question in questions(draft))}."] * bool(questions(draft))
    _say(" ".join([*lacking, "q quits."]))
    while True:
        warn("")
        text = _reworded(draft) if draft.unread else draft.text + _settle(questions(draft)[0], answers)
        try:
            games = read_asked(text, answers)
        except DraftError as again:
            draft = again.draft
        else:
            warn("")
            return games


def _reworded(draft: Draft) -> str:
    fact = draft.unread[0]
    _say(f"What does {quote(fact.said)} mean?" + f" Did you mean '{fact.text}'?" * bool(fact.text))
    _say("  Type it another way, or press Enter to leave it out.")
    answer = _prompt()
    answer = fact.text if fact.text and answer.lower() in ("y", "yes") else answer
    return draft.text[: fact.start] + answer + draft.text[fact.end :]


def _settle(question: Question, answers: dict[str, str]) -> str:
    """Puts the answer among `answers`, or else gives it as more of the story."""
    _say(question.words)
    numbered = {str(number): reading for number, reading in enumerate(question.readings.items(), 1)}
    is_open = question.key in ("upcard", "hand", "play", "score") and len(numbered) < 2
    for number, (label, _) in () if is_open else numbered.items():
        _say(f"  {number}. {label}")
    if is_open:
        _show_examples(question.key)
    while not ((answer := _prompt()) in numbered or " " in answer or fits(question.key, answer)):
        if is_open and (answer or numbered):
            break
        _say("This is needed. Type q to quit." if is_open else f"Type a number from 1 to {len(numbered)}.")
    if answer in numbered and not is_open:
        answers[question.key] = numbered[answer][1]
    elif " " in answer and question.key != "hand" and not fits(question.key, answer):
        return f"\n{answer}"
    else:
        answers[question.key] = answer
    return ""


def _show_examples(key: str) -> None:
    examples = next(step.examples for step in _STEPS if step.key == key)
    _say(f"  {examples[0].upper()}{examples[1:]}.")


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
    return read_asked("", {**keys, **flags})
