"""The lines that make up one hand of a hand file, and where one hand ends and the next begins."""

from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from solver.game.errors import InputError
from solver.notation.handfile.keys import NOTHING_YET, Entry
from solver.notation.text import clean_name, quote

_CARRIED = {"seat", "dealer", "score", "rules", "table", "players", "title", "round"}


class Repeat(NamedTuple):
    """A key that is given again, and so may begin another hand."""

    fault: InputError
    after: str  # the key before it


@dataclass
class Block:
    """The lines of one hand."""

    entries: dict[str, Entry] = field(default_factory=dict)
    prose: list[tuple[str, int]] = field(default_factory=list)  # the lines without a key, each with its number
    heading: str = ""  # the first prose above the keys
    readings: list[str] = field(default_factory=list)  # notes on what was read though it was not written as a key
    line: int | None = None
    error: InputError | None = None
    is_softly_divided: bool = False  # from the block before
    repeat: Repeat | None = None  # what began it, if no divider did
    is_told: bool = False  # its prose names enough cards to be a hand

    @property
    def is_preamble(self) -> bool:
        """Whether it only sets the scene for a hand."""
        return self.entries.keys() <= _CARRIED and not self.is_told

    def get(self, key: str) -> Entry | None:
        """The entry, unless it is missing or was left blank."""
        entry = self.entries.get(key)
        return entry if entry and entry.text else None

    def given(self, key: str) -> Entry | None:
        """The entry, unless it also says 'none' or 'not yet'."""
        entry = self.get(key)
        return entry if entry and entry.text.lower() not in NOTHING_YET else None

    @property
    def title(self) -> str:
        title = self.entries["title"].text if "title" in self.entries else self.heading
        if len(title) > 1 and title[0] == title[-1] == '"':
            title = title[1:-1].replace('""', '"')
        return clean_name(title, 128)

    @property
    def notes(self) -> list[str]:
        unused = [f"Line {number} was not used for the hand: {quote(text)}." for text, number in self.prose]
        if len(unused) > 3:
            unused = [f"Lines {', '.join(str(number) for _, number in self.prose)} were not used for the hand."]
        return self.readings + unused

    def take_in(self, other: "Block") -> None:
        self.entries |= other.entries
        self.heading = self.heading or ("" if self.line else other.heading)
        self.prose += other.prose
        self.is_told |= other.is_told
        self.readings += other.readings
        self.line, self.error = self.line or other.line, self.error or other.error


def join_blocks(blocks: list[Block]) -> list[Block]:
    """One for each hand. Dividers also stand within a hand, and are sometimes left out between two."""
    hands = blocks[:1]
    for block, following in zip_longest(blocks[1:], blocks[2:]):
        if block.repeat:
            hands += _after_repeat(hands[-1], block, block.repeat)
        elif _is_same_hand(hands[-1], block, following):
            hands[-1].take_in(block)
        else:
            hands.append(block)
    return hands


def _is_same_hand(before: Block, block: Block, following: Block | None) -> bool:
    if not (block.entries or block.error or block.is_told):
        return True
    if not before.entries.keys().isdisjoint(block.entries):
        return False
    if before.is_preamble:
        return True
    is_between_hands = "upcard" in before.entries and following is not None and "upcard" in following.entries
    return block.is_softly_divided and not (block.is_preamble and is_between_hands)


def _after_repeat(before: Block, block: Block, repeat: Repeat) -> list[Block]:
    """`block`, if it is a hand of its own. Unless `before` clearly ends where it starts, neither can be trusted."""
    is_hand = "upcard" in block.entries and "upcard" in before.entries and len(block.entries) > 1
    if is_hand and repeat.after in ("play", "bids"):
        block.readings.append(f"Line {repeat.fault.line} was taken to start a new hand, though no --- is above it.")
        return [block]
    block.error = before.error = before.error or repeat.fault
    if not is_hand:
        before.entries = block.entries | before.entries
    return [block] * is_hand
