"""Small pieces of English that several layers write."""

from collections.abc import Sequence

from solver.game.cards import JOKER, Card, card_label

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the cards and names in the rest alone."""
    return text[0].upper() + text[1:]


def the_card(card: Card) -> str:
    """Within a sentence: `10♥`, or `the joker`."""
    return "the joker" if card == JOKER else card_label(card)


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def percent(chance: float, digits: int = 0) -> str:
    """Only what is certain shows as 100%, and only what never happens as 0%."""
    if 0 < chance < 1:
        for places in (digits, max(digits, 1)):
            if 0 < round(100 * chance, places) < 100:
                return f"{chance:.{places}%}"
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{abs(chance):.{digits}%}"
