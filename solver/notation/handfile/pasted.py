"""Taking off what forums, word processors and spreadsheets add to a line."""

import re

_QUOTED = r'("(?:[^"]|"")*+")'
_ESCAPE = re.compile(rf"{_QUOTED}|\\([^\w\s]|_)|\\\s*$|&(?:amp;)?(#x200[bB]|#8203|nbsp|gt);|[\u200b\u2060\ufeff]")
_MAY_ESCAPE = re.compile(r"[\\&\u200b\u2060\ufeff]")
_COMMENT = re.compile(rf"{_QUOTED}|#.*")
_COMMENT_AFTER_TEXT = re.compile(rf"{_QUOTED}|#(?!\d).*")  # `Player #4` is a name
_HAS_TEXT = re.compile(r"(?i)[^a-z#]*+(?:[a-z][.)\t][^a-z#]*+)?(players|names|title)\b")
# Any sign at the start of a line but one that could begin a card. Word's second level of bullets is an `o`.
_BULLETS = re.compile(r"""(?:[^\w?♠-♧❤\U0001f0a0-\U0001f0df]|_|o\t|\[[x ]\])*+""")
_NUMBERING = re.compile(r"(?:\d{1,2}|[a-z])(?:[.)]|(?<=[1-5]):)(?!\d\b)")
_EMPHASIS = re.compile(r"[*`]+|~~|__+|</?(?:b|i|strong|em|code)>|\[/?(?:b|i|code)\]")

HARD_DIVIDER = re.compile(r"-{3,}|[—–]-?|(?:- ){2,}-|-{3,} .* -{3,}")
SOFT_DIVIDER = re.compile(r"(?:[=*_~─━—–•] ?){3,}")  # these may also be underlining, or stand within a hand
# A code fence, a table's ruling or heading, an empty row.
DECORATION = re.compile(r"(?i)(?:```|~~~)\w*|[\s=*_~|:,;+>\"`-]*+(?:(?:key|field)\W+value\W*)?")


def unescape(line: str) -> str:
    """Without Reddit's backslashes, entities and zero-width spaces, except between double quotes."""
    if not _MAY_ESCAPE.search(line):
        return line
    return _ESCAPE.sub(lambda found: found[1] or found[2] or " " * (found[3] in ("nbsp", "gt")), line)


def clean(line: str) -> str:
    """A line of a hand file, without escapes, quoting marks or its comment."""
    if '"' not in line:
        line = line.replace("“", '"').replace("”", '"')
    line = unescape(line)
    if "#" in line:
        line = (_COMMENT_AFTER_TEXT if _HAS_TEXT.match(line) else _COMMENT).sub(r"\1", line)
    return line.strip().lstrip("> ")


def split_bullets(line: str) -> tuple[str, str]:
    """The signs that a line starts with, and the rest."""
    found = _BULLETS.match(line)
    return (found[0], line[found.end() :]) if found else ("", line)


def unnumbered(text: str) -> str:
    """Without a list's `3.` or `c)`."""
    found = _NUMBERING.match(text)
    return split_bullets(text[found.end() :])[1] if found else text


def bare(value: str) -> str:
    """Without emphasis, or the quotes and empty cells around it."""
    return _EMPHASIS.sub("", value).strip(" \t\xa0\"'‘’_|,;")


def bare_text(value: str, opening: str) -> str:
    """A name or title, without the marks that close those of the line's `opening`."""
    value = value.strip(" \t\xa0*`|" + "_" * ("_" in opening)).rstrip(",;")
    return value.removesuffix('"') if opening.count('"') % 2 else value
