"""How a player leans, in words."""

from collections.abc import Sequence

from solver.game.styles import Style
from trainer.wording.numbers import counted


def leaning(deed: str, taken: int, chances: int, engine: int, lean: float, error: float) -> str:
    """`Calls: 12 of 40 chances, the engine 19 (-18% ± 12%): less often.`"""
    verdict = "no clear lean" if abs(lean) <= error else "more often" if lean > 0 else "less often"
    counts = f"{taken:,} of {counted(chances, 'chance')}, the engine {engine:,}"
    return f"{deed.capitalize()}: {counts} ({round(100 * lean):+}% ± {error:.0%}): {verdict}."


def nearest_style(styles: Sequence[Style]) -> str:
    """`styles` has the likeliest first, and then any that cannot be told from it."""
    if len(styles) == 1:
        return f"Nearest style: {styles[0]}. {styles[0].meaning}"
    if len(styles) in (0, len(Style)):
        return "Too few games to tell the style."
    return f"Nearest style so far: {styles[0]}, but the games are too few to tell it from {' or '.join(styles[1:])}."
