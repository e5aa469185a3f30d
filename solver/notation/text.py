"""From a file as it was saved to text that can be read, and from a stranger's text to text that can be shown."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from solver.game.errors import UnreadableError

MAX_BYTES = 5_000_000
MAX_LINES = 200_000
MAX_HANDS = 1_000
MAX_NAME = 64
MAX_RTF = 60_000

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_DOCUMENTS = {
    b"PK\x03\x04": "a document from Word, Pages or a spreadsheet, or an archive",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
    b"%PDF-": "a PDF",
}
# Control codes, changes of writing direction, and halves of a surrogate pair.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")  # left in text that was copied from a terminal
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_TYPOGRAPHY = str.maketrans("‐‑‒–—―−‘’“”„♧♢♡♤❤", '-------\'\'"""♣♦♥♠♥')


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableError(
            f"This is larger than {MAX_BYTES // 1_000_000} MB, far more than any record of a game.",
            "Check that it is the right file, or split it.",
        )


def check_hand_count(count: int) -> None:
    if count > MAX_HANDS:
        raise UnreadableError(f"There are more than {MAX_HANDS:,} hands here.", "Split them into one file a game.")


def decode(data: bytes | str) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    check_size(len(data))
    text = data if isinstance(data, str) else _decode_bytes(data)
    text = re.sub("\r{1,2}\n|\r", "\n", text.replace("\x00", "").lstrip("\ufeff").rstrip("\x1a"))
    text = _COLOUR.sub("", _from_rtf(text) if text[:200].lstrip().startswith("{\\rtf") else text)
    if len(re.findall("[\x01-\x06]", text[:2000])) > 2:
        raise _not_text()
    if text.count("\n") > MAX_LINES:
        raise UnreadableError(f"This has more than {MAX_LINES:,} lines.", "Check that it is the right file.")
    return text


def _from_rtf(text: str) -> str:
    """TextEdit and WordPad save this unless they are told not to."""
    from striprtf.striprtf import rtf_to_text

    fix = "Save it as plain text. In TextEdit, choose Format and then Make Plain Text."
    if len(text) > MAX_RTF:
        raise UnreadableError(f"This rich text (RTF) is larger than {MAX_RTF // 1000} kB.", fix)
    try:
        found: str = rtf_to_text(text, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, LookupError, OverflowError):
        raise UnreadableError("This rich text (RTF) is damaged.", fix) from None
    return found.replace("\u2028", "\n").encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _refuse_document(data: bytes) -> None:
    for mark, kind in _DOCUMENTS.items():
        if data.startswith(mark):
            is_word = b"word/" in data or "WordDocument".encode("utf-16-le") in data
            raise UnreadableError(
                f"This is {'a Word document' if is_word else kind}, not a text file.",
                "Copy the text out of it, or save it as plain text (.txt).",
            )


def _decode_bytes(data: bytes) -> str:
    from charset_normalizer import from_bytes

    _refuse_document(data)
    # The first that fits. Asked to judge the text, the library takes arrows and suit symbols for damage.
    found = from_bytes(data, steps=1, chunk_size=1, threshold=10, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    if not found:
        raise _not_text()
    return str(found.best())


def _not_text() -> UnreadableError:
    return UnreadableError(
        "This is not a text file, nor binary EGN (.egnb).", "Check that it is the right file, or save it as plain text."
    )


def plain(text: str) -> str:
    """Without the typography of phones and word processors: long dashes, curly quotes, emoji marks, wide letters."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).translate(_TYPOGRAPHY)


def printable(text: str) -> str:
    """One line that no terminal can take for a command."""
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def clean_name(name: str, most: int = MAX_NAME) -> str:
    name = name[: 4 * most]
    if not name.isprintable():
        name = printable(_COLOUR.sub("", name).rstrip("\x00"))
    return unicodedata.normalize("NFC", " ".join(name.split()))[:most].strip()


def quote(value: object) -> str:
    """A piece of the input, fit to stand in a message."""
    text = printable(str(value).strip()[:41])
    return f"'{text[:37]}...'" if len(text) > 40 else f"'{text}'"


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """What a misspelt word was probably meant to be."""
    return next(iter(get_close_matches(word[:40], list(known), 1, cutoff)), None)
