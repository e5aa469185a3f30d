"""Plain text for a forum or a chat. It has no markup and needs no fixed-width font."""

from collections.abc import Sequence
from typing import Any

from solver.game.position import Position
from solver.notation.question.readback import read_back
from trainer.wording.hands import score_line
from trainer.wording.numbers import signed
from trainer.wording.verdicts import points_lost

COSTLIEST = 5
WHOLE_FILE = "This game cannot be sent by itself, so the link carries the whole file that it came from."


def puzzle(position: Position) -> str:
    """It gives no answer away."""
    return "\n".join([*read_back(position), "What would you do?"])


def position(position: Position, verdict: dict[str, Any]) -> str:
    """`verdict` is as the page draws it."""

    def line(choice: dict[str, Any]) -> str:
        win = "" if choice["win"] is None else f", {choice['win']:.1%} to win the game"
        chosen = ", and what was chosen" * (choice["action"] == verdict["played"])
        return f"{choice['label']}: {signed(choice['points'])} points{win} ({choice['grade']}{chosen})"

    words = " ".join(filter(None, [verdict["reason"], verdict["basis"]]))
    return "\n".join([*read_back(position), "", *map(line, verdict["choices"]), "", words])


def game(shown: dict[str, Any]) -> str:
    """`shown` is a reviewed game as the page draws it."""
    north, east, south, west = shown["names"]
    sides = f"{north} and {south} against {east} and {west}: {score_line(shown['score'])}."
    players = [
        points_lost(player["name"], player["figures"], player["decisions"], player["unclear"])
        for player in shown["players"]
    ]
    errors = _errors(shown["hands"], bool(shown["unclear"]))
    return "\n".join([shown["title"] or "Game review", sides, "", *players, "", *errors])


def _errors(hands: Sequence[dict[str, Any]], is_unclear: bool) -> list[str]:
    errors = [(hand["number"], step) for hand in hands for step in hand["steps"] if "themes" in step]
    lines = [
        f"Hand {number}, {step['moment']}, {step['name']}: {step['label']} ({step['grade']}, cost {step['loss']:.2f})."
        f" Best: {step['verdict']['choices'][0]['label']}."
        for number, step in sorted(errors, key=lambda error: -error[1]["loss"])[:COSTLIEST]
    ]
    among = " among the decisions that could be told" * is_unclear
    return ["The costliest errors:", *lines] if lines else [f"No errors were found{among}."]
