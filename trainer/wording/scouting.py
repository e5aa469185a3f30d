"""How a player leans, in words."""

from collections.abc import Sequence

from solver.game.leanings import Fitted
from solver.game.styles import Style
from solver.support.words import listed
from trainer.wording.numbers import counted

# What each leaning is about, and what is said of a player who has more of it, and less.
_LEANINGS = {
    "calls": ("calling", "calls more readily", "calls less readily"),
    "alone": ("going alone", "goes alone more readily", "goes alone less readily"),
    "waits": ("waiting for next", "waits for next more often", "waits for next less often"),
    "donates": ("donating", "donates more often", "donates less often"),
    "bidding": ("consistency in bidding", "bids more consistently", "bids more erratically"),
    "cards": ("accuracy in play", "plays the cards more accurately", "plays the cards less accurately"),
}


def portrait(fit: Sequence[Fitted], bids: int, cards: int) -> str:
    """Only what the decisions bear out."""
    seen = f"{counted(bids, 'bid')} and {counted(cards, 'card')}"
    usual, unknown = (
        [_LEANINGS[each.name][0] for each in fit if each.verdict == verdict] for verdict in ("usual", "unknown")
    )
    leans = [
        _LEANINGS[each.name][1 if each.verdict == "more" else 2] for each in fit if each.verdict in ("more", "less")
    ]
    if not (leans or usual):
        return f"From {seen}: too few to tell this player from the common one."
    said = [
        f"From {seen}, beside the common player: {listed(leans) or 'no clear lean'}.",
        f"Not far from usual: {listed(usual)}." * bool(usual),
        f"Too few to tell: {listed(unknown)}." * bool(unknown),
    ]
    return " ".join(filter(None, said))


def player_saved(name: str, is_replaced: bool) -> str:
    return f"Saved {name}{', in place of the earlier player of that name' * is_replaced}."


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
