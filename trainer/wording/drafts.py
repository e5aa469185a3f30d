"""What both fronts ask about a question that could not be read in full."""

from typing import NamedTuple

from solver.notation.question.draft import CHOICES, Draft

ASKING = {
    "seat": "Where do you sit?",
    "maker": "Who made trump?",
    "trump": "Which suit was called?",
    "upcard": "Which card was turned up?",
    "hand": "What were you dealt?",
    "discard": "What did you discard?",
    "bids": "What has been bid?",
    "passed": "Which cards did the loner and partner pass?",
    "play": "Which cards have been played?",
    "won": "Who took each trick?",
    "score": "What is the score?",
}
_WAYS_OUT = {"score": "Leave the score out", "play": "Leave the play out", "discard": "Leave the discard out"}


class Question(NamedTuple):
    key: str
    words: str
    readings: dict[str, str]  # for each answer on offer, the key's value


def questions(draft: Draft) -> list[Question]:
    found = [Question(doubt.key, doubt.why, doubt.readings) for doubt in draft.doubts]
    for key, why in draft.missing.items():
        way_out = {_WAYS_OUT.get(key, "Leave it out"): ""} if key not in ("seat", "upcard", "hand") else {}
        readings = CHOICES.get(key, way_out)
        found.append(Question(key, why if why and key != "maker" else ASKING.get(key, why), readings))
    return found


def understood(draft: Draft) -> list[str]:
    return draft.hand_file.splitlines()
