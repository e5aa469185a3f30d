"""The lines of a hand file, sorted under their keys. What the values mean is for `handfile`."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from solver.game.errors import InputError, UnreadableError
from solver.notation import variants
from solver.notation.actions import parse_bids
from solver.notation.cards import parse_cards
from solver.notation.rules import parse_rules
from solver.notation.scores import parse_score
from solver.notation.text import check_hand_count, closest, plain, quote

MAX_VALUE = 1_000
MAX_RUN = 40  # lines of a title, or of one value

_SPELLINGS = {
    "seat": "myseat position",
    "dealer": "",
    "hand": "myhand cards mycards",
    **{name: f"{name[0]} {name}hand" for name in ("north", "east", "south", "west")},
    "upcard": "up turned turnedup turnup turncard turneddown",
    "score": "scores",
    "bids": "bid bidding auction calls",
    "round": "",
    "discard": "discarded",
    "play": "plays played tricks",
    "rules": "rule houserules",
    "players": "names",
    "title": "",
}
KEYS = {spelling: key for key, others in _SPELLINGS.items() for spelling in (key, *others.split())}
_ELSEWHERE = {
    **dict.fromkeys(("trump", "maker", "caller", "alone", "contract"), "Give the call in 'bids', as in 'pass, order'."),
    **dict.fromkeys(("lead", "led"), "Give the cards played in 'play'."),
    **dict.fromkeys(("to", "renege", "target"), "House rules go in 'rules', as in 'rules: to=11'."),
    "kitty": "Give only its top card, as 'upcard'.",
}
_COMMENT = re.compile(r"""("(?:[^"]|"")*")|#.*""")
_DIVIDER = re.compile(r"-{3,}|[—–]-?|(- ){2,}-|-{3,} .* -{3,}")
_DECORATION = re.compile(r"(```|~~~)\w*|[=*_~]+")
_TRICK_NUMBER = re.compile(r"(trick ?[1-5]\b[.:)=]?|[1-5][.:)])\s*", re.IGNORECASE)


@dataclass
class Entry:
    """One key's value, in pieces that each know their line. A flag's has no line."""

    spelling: str
    pieces: list[tuple[str, int | None]]

    @property
    def text(self) -> str:
        return " ".join(text for text, _ in self.pieces).strip()

    @property
    def line(self) -> int | None:
        return self.pieces[0][1]

    @contextmanager
    def blamed(self) -> Iterator[str]:
        """Lends the value, and marks any error raised meanwhile with its line or flag."""
        try:
            if len(self.text) > MAX_VALUE:
                raise UnreadableError(f"This value is over {MAX_VALUE:,} characters long.", "Check the line.")
            yield self.text
        except InputError as error:
            raise error.at(line=self.line, file=None if self.line else f"--{self.spelling}") from None


@dataclass
class Block:
    """The lines of one hand."""

    entries: dict[str, Entry] = field(default_factory=dict)
    titles: list[str] = field(default_factory=list)
    line: int | None = None
    error: InputError | None = None
    open_key: str | None = None  # the key that a line without one would continue

    def get(self, key: str) -> Entry | None:
        """The entry, unless it is missing or was left blank."""
        entry = self.entries.get(key)
        return entry if entry and entry.text else None


def split_blocks(text: str) -> list[Block]:
    """One block for each hand. A faulty line spoils only its own block."""
    blocks = [Block()]
    for number, raw in enumerate(text.split("\n"), 1):
        line = _COMMENT.sub(lambda found: found[1] or "", raw[: 2 * MAX_VALUE]).strip().lstrip(">\ufeff\u200b ")
        block = blocks[-1]
        if _DIVIDER.fullmatch(line):
            if block.entries or block.error:
                check_hand_count(len(blocks) - 1)
                blocks.append(Block())
        elif line and not block.error and not _DECORATION.fullmatch(line):
            try:
                _read_line(block, line, number)
            except InputError as error:
                block.error = error.at(line=number)
    blocks = [block for block in blocks if block.entries or block.error] or blocks[:1]
    check_hand_count(len(blocks))
    return blocks


def _read_line(block: Block, line: str, number: int) -> None:
    label, separator, value = [*re.split("([:=：＝])", line, maxsplit=1), "", ""][:3]
    if (trick := _TRICK_NUMBER.match(line)) and (block.open_key == "play" or _is_data(line[trick.end() :])):
        _continue(block.entries.setdefault("play", Entry("play", [])), line[trick.end() :], number)
        block.open_key = "play"
        return
    if not separator:
        label, value = _split_without_colon(line, not block.entries)
    spelling = _spelling(label)
    if spelling in KEYS:
        _add(block, Entry(spelling, [(value.strip(" \t*"), number)]))
    elif not block.entries and not _is_misspelt(spelling, value):
        block.titles.append(line)
        if len(block.titles) > MAX_RUN:
            raise not_a_hand()
    elif label:
        raise _unknown_key(label, spelling)
    elif block.open_key:
        _continue(block.entries[block.open_key], line, number)
    else:
        raise UnreadableError(
            f"{quote(line)} has no key.", "Write it as 'key: value', or put # before it if it is a comment."
        )


def _continue(entry: Entry, text: str, number: int) -> None:
    if len(entry.pieces) > MAX_RUN:
        raise UnreadableError(f"'{entry.spelling}' runs on for over {MAX_RUN} lines.", "Check where it should end.")
    entry.pieces.append((text, number))


def not_a_hand() -> UnreadableError:
    return UnreadableError(
        "There is no hand here: this is not a hand file, an EGN game or a Trickster export.",
        "Three lines are enough, such as 'seat: 1', 'hand: JS JC 9S AH 10D' and 'upcard: QD'.",
    )


def _add(block: Block, entry: Entry) -> None:
    key = KEYS[entry.spelling]
    if (earlier := block.get(key)) and earlier.text != entry.text:
        raise UnreadableError(
            f"'{key}' is given twice, here and on line {earlier.line}.",
            "Remove one, or put a line of --- between two hands.",
        )
    block.entries[key] = entry
    block.line = block.line or entry.line
    block.open_key = key if key in ("play", "bids") or not entry.text else None


def _spelling(label: str) -> str:
    return re.sub(r"""'s\b|[\s*•"'_-]+""", "", plain(label).lower())


def _split_without_colon(line: str, is_on_top: bool) -> tuple[str, str]:
    """`score 9-6` is a key and a value, and so is `scroe 9-6`; `Hand 3 on Friday` is neither."""
    places = ("seat", "dealer") if is_on_top else ("seat", "dealer", "round")  # `Round 2` on top is a title
    for words in (1, 2):
        *head, value = line.split(maxsplit=words)
        spelling = _spelling("".join(head))
        is_place = spelling in places and re.fullmatch(
            r"(?i)(r\d)?s?\d\w{0,2}|[nesw]|north|east|south|west|dealer", value
        )
        if is_place or (len(spelling) > 1 and closest(spelling, KEYS, 0.8) and _is_data(value)):
            return " ".join(head), value
    return "", ""


def _is_data(value: str) -> bool:
    readers: tuple[Callable[[str], object], ...] = (parse_score, parse_cards, lambda text: parse_bids(text, 0))
    for read in readers:
        with suppress(InputError):
            if read(value):
                return True
    with suppress(InputError):
        return bool(parse_rules(value) != parse_rules(""))
    return False


def _is_misspelt(spelling: str, value: str) -> bool:
    """Whether a line above the first key is a faulty key, though a title may hold a colon too."""
    if not spelling.isalpha() or spelling in ("date", "time"):
        return False
    return spelling in _ELSEWHERE or bool(closest(spelling, KEYS, 0.75)) or _is_data(value)


def _unknown_key(label: str, spelling: str) -> UnreadableError:
    variants.refuse_named(plain(label).lower())
    guess = closest(spelling, [known for known in KEYS if len(known) > 1])
    fix = f"The keys are {', '.join(_SPELLINGS)}. Put # before a comment."
    if spelling in _ELSEWHERE:
        fix = _ELSEWHERE[spelling]
    elif guess:
        fix = f"Did you mean '{KEYS[guess]}'? If the line is a comment, put # before it."
    return UnreadableError(f"{quote(label)} is not a key.", fix)
