"""Small pieces of English that several layers write."""

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the cards and names in the rest alone."""
    return text[0].upper() + text[1:]
