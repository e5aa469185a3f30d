"""Sorting the lines of a hand file by hand and key. Every line is used, refused or noted."""

import csv
import re

from solver.game.errors import InputError, UnreadableError
from solver.notation.handfile import pasted, values
from solver.notation.handfile.blocks import Block, Repeat, join_blocks
from solver.notation.handfile.keys import KEYS, MAX_VALUE, TEXT_KEYS, Entry, guess_key, is_near_key, spell, unknown_key
from solver.notation.text import check_hand_count, plain, printable, quote
from solver.notation.words.results import is_result

MAX_RUN = 40  # lines of prose in one hand, or of one value
# In characters, not counting comments. Lines take the longer to make out, the less they look like `key: value`.
MAX_TEXT = 500_000
MAX_LOOSE = 120_000  # in lines without a key and a colon
MAX_PROSE = 30_000  # in lines that are not used

_SEPARATOR = re.compile(r"[:=：＝|\t]|[,;](?! )")
_TRICK = re.compile(r"(?i)trick ?[1-5]\b[\s.:)=|,;\"-]*")
_HEADER = re.compile(r"(?i)(?:north|east|south|west), (?:dealer|\w+ seat) ·.*\b(?:picked|ordered|called|trick)")
_CARDS = re.compile(r"(?i)\b(?:(?:10|[9tjqka])[cdhs♣♦♥♠]\W{0,3}){4}|\b[rl]\+\d|\bbowers\b.*\bup\b")
_HEADING = re.compile(r"(?i)(hand|deal) ?\d*")
_PROSE_LABELS = re.compile(
    "q|question|edit|update|notes?|ps|comments?|tldr|date|time|when|where|https?|source|from|sent|subject|re|thoughts|us|them|we|they|ns|ew"
)


def not_a_hand() -> UnreadableError:
    return UnreadableError(
        "There is no hand here: this is not a hand file, an EGN game or a Trickster export.",
        "Three lines are enough, such as 'seat: 1', 'hand: JS JC 9S AH 10D' and 'upcard: QD'.",
    )


def split_blocks(text: str) -> list[Block]:
    """One block for each hand. A faulty line spoils only its own block."""
    rows = text.split("\n")
    sorter = _Sorter()
    for number, raw in enumerate(rows, 1):
        if raw and raw[0] != "#" and (line := pasted.clean(raw[: 2 * MAX_VALUE])):
            sorter.read(line, number)
        elif not raw.strip():
            sorter.is_after_gap = True
    blocks = join_blocks(sorter.blocks)
    check_hand_count(len(blocks))
    if not any(block.entries or block.is_told for block in blocks) and len(blocks[0].prose) > 1:
        raise not_a_hand().at(line=1)
    return blocks


class _Sorter:
    def __init__(self) -> None:
        self.blocks = [Block()]
        self.key = ""  # the last one read, while a line without a key could go on with its value
        self.columns: list[str] = []  # of a table with the keys across its top
        self.is_after_gap = False
        self.text = self.loose = self.prose = 0

    @property
    def block(self) -> Block:
        return self.blocks[-1]

    def read(self, line: str, number: int) -> None:
        self.text += len(line) + 1
        if self.text > MAX_TEXT or self.loose > MAX_LOOSE or self.prose > MAX_PROSE:
            raise self.block.error or UnreadableError(
                "There is too much text here for a hand file.", "Split the file.", line=number
            )
        is_hard = bool(pasted.HARD_DIVIDER.fullmatch(line))
        if is_hard or pasted.SOFT_DIVIDER.fullmatch(line):
            if self.block.entries or self.block.error or self.block.is_told:
                self._start(Block(is_softly_divided=True))
            self.block.is_softly_divided &= not is_hard
        elif not pasted.DECORATION.fullmatch(line):
            try:
                self._read_line(line, number)
            except InputError as error:
                self.block.error = self.block.error or error.at(line=number)
                self.key = ""
            self.is_after_gap = False
            if len(self.block.prose) > MAX_RUN and len(self.blocks) == 1 and not self.block.entries:
                raise not_a_hand().at(line=number)

    def _start(self, block: Block) -> None:
        check_hand_count(len(self.blocks) // 3)  # some of them may yet be joined
        self.blocks.append(block)
        self.key = ""

    def _read_line(self, line: str, number: int) -> None:
        opening, body = pasted.split_bullets(line)
        item = pasted.unnumbered(body)
        if self._read_row(line, number) or self._read_keyed(line[: len(line) - len(item)], item, number):
            return
        self.loose += len(plain(line)) + 1
        if self.block.error:
            return
        text = pasted.bare(item)
        trick = _TRICK.match(text)
        if trick and (trick.end() == len(text) or values.resembles("play", text[trick.end() :])):
            self._go_on("play", text[trick.end() :], number)
        elif self._read_colonless(text, number):
            return
        elif self.key and self._continues(text):
            as_written = pasted.bare_text(line, opening) + "," * line.endswith(",")
            self._go_on(self.key, as_written if self.key in TEXT_KEYS else text, number)
        elif item != body and body[0] in "12345" and values.fits("play", text):
            self._go_on("play", text, number)
        else:
            self.prose += len(plain(line)) + 1
            self._read_prose(text, pasted.bare(body), number)

    def _read_row(self, line: str, number: int) -> bool:
        """A spreadsheet's row of keys, or the row of values under it."""
        separator = max("|\t;,", key=line.count)
        if line.count(separator) < 2 or not (self.columns or ":" not in line):
            return False
        if not self.columns:
            labels = [spell(label) for label in line.strip(separator + " ").split(separator, len(KEYS))[:3]]
            if len(labels) == 3 and all(label in KEYS and len(label) > 1 for label in labels):
                self.columns = [label for label in line.strip(separator + " ").split(separator) if label.strip()]
            return bool(self.columns)
        cells = next(
            csv.reader([printable(line.strip("|").replace("\t", "|"))], delimiter=separator.replace("\t", "|"))
        )
        columns, self.columns = self.columns, []
        if any(map(str.strip, cells[len(columns) :])):
            raise UnreadableError(
                "This row has more cells than there are keys above it.", "Put a value with commas in quotes."
            )
        for label, cell in zip(columns, cells, strict=False):
            if spell(label) not in KEYS:
                raise unknown_key(label)
            self._add(spell(label), pasted.bare(cell), number)
        return True

    def _read_keyed(self, opening: str, item: str, number: int) -> bool:
        """`key: value`, or the same as a row of a table."""
        if not (found := _SEPARATOR.search(item, 0, 40)) or (spelling := spell(item[: found.start()])) not in KEYS:
            return False
        value = item[found.end() :]
        if len(spelling) == 1 and found[0] in ",;" and not values.resembles("hand", value):
            return False
        value = re.sub(r"^[|,;\t]" if found[0] in ":=" else r"^\s*[:=]", "", value)  # a colon beside a cell's edge
        if KEYS[spelling] == "players" and found[0] in "|\t;":
            value = value.replace(found[0], ",")
        if KEYS[spelling] in TEXT_KEYS:
            value = pasted.bare_text(value, opening + item[: found.start()])
        else:
            value = pasted.bare(value)
        self._add(spelling, value, number)
        return True

    def _read_colonless(self, text: str, number: int) -> bool:
        """`score 9-6` and `Dealer is West` name their keys. `Hand 3 on Friday` does not."""
        words = text.split(maxsplit=2)
        for count in (2, 1):
            spelling = spell("".join(words[:count]))
            if len(spelling) > 1 and spelling in KEYS:
                value = re.sub(r"(?i)^(?:is|was|are|were|[-–—→]+>?) ", "", " ".join(words[count:]))
                keys = [KEYS[spelling], *["play"] * (spelling == "tricks")]
                if not values.is_remark(value) and any(values.fits(key, value) for key in keys):
                    self._add(spelling, value, number)
                    if spelling == "round" and len(self.block.entries) == 1:  # it could have been a title
                        self.block.readings.append(f"Line {number} was read as {quote(f'round: {value}')}.")
                    return True
        return False

    def _continues(self, text: str) -> bool:
        """Whether `text` goes on with the value of the last key. Prose never does."""
        key, so_far = self.key, self.block.entries[self.key].text
        if key in TEXT_KEYS:
            return not values.is_remark(text) and (not so_far or so_far.endswith(","))
        if values.is_remark(text):
            return False
        if key == "bids" and so_far and self.is_after_gap and text[:1].isupper() != so_far[:1].isupper():
            if values.fits(key, text):
                raise UnreadableError(
                    f"{quote(text)} could be a bid or a remark.", "Move it up to the bids, or put # before it."
                )
            return False
        if key in ("bids", "play", "hand", "north", "east", "south", "west"):
            return values.resembles(key, text)
        return values.fits(key, text)

    def _go_on(self, key: str, text: str, number: int) -> None:
        entry = self.block.entries.setdefault(key, Entry(key, []))
        if len(entry.pieces) > MAX_RUN:
            raise UnreadableError(f"'{entry.spelling}' runs on for over {MAX_RUN} lines.", "Check where it should end.")
        entry.pieces.append((text, number))
        self.block.line, self.key = self.block.line or number, key

    def _add(self, spelling: str, value: str, number: int) -> None:
        spelling = "play" if spelling == "tricks" and not is_result(value) else spelling
        key, last = KEYS[spelling], next(reversed(self.block.entries), "")
        earlier = self.block.get(key)
        if earlier and earlier.text != value and value:
            same = values.meaning(key, value)
            if same is None or same != values.meaning(key, earlier.text):
                fault = UnreadableError(
                    f"'{key}' is given twice, here and on line {earlier.line}.",
                    "Remove one, or put a line of --- between two hands.",
                    line=number,
                )
                self._start(Block(repeat=Repeat(fault, last)))
        if value or not self.block.get(key):
            self.block.entries[key] = Entry(spelling, [(value, number)])
        self.block.line = self.block.line or number
        self.key = key if key in ("play", "bids") or not value else ""

    def _read_prose(self, text: str, whole: str, number: int) -> None:
        self.key = ""
        label, colon, value = [*re.split("([:=：＝])", text, maxsplit=1), "", ""][:3]
        if not colon:
            label, _, value = text.partition(" ")
        spelling, value = spell(label), pasted.bare(value)
        if spelling.isalpha() and spelling not in KEYS and not _PROSE_LABELS.fullmatch(spelling):
            if (key := guess_key(spelling)) and values.fits(key, value) and not values.is_remark(value):
                # The hand is refused, but those after it can still have its dealer or rules.
                self.block.entries.setdefault(key, Entry(key, [(value, number)]))
                raise unknown_key(label)
            is_lone_word = self.block.entries and len(label.split()) == 1
            if colon and (is_lone_word or is_near_key(spelling) or values.is_data(value)):
                raise unknown_key(label)
        if _HEADER.match(whole):
            raise UnreadableError(
                "This is the heading of a screen, which does not show the whole hand.",
                "Paste the hand file instead, with its 'bids' and 'play'.",
            )
        if len(self.block.prose) > MAX_RUN:
            raise UnreadableError(f"There are over {MAX_RUN} lines of other text here.", "Remove them.")
        is_numbering = _HEADING.fullmatch(whole)
        if not self.block.entries and not (is_numbering and len(self.blocks) > 1):
            self.block.heading = self.block.heading or whole
        if not is_numbering:
            self.block.prose.append((whole, number))
            self.block.is_told |= not self.block.entries and bool(_CARDS.search(whole))
