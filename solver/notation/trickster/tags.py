"""The lines of Trickster Cards exports, sorted by hand and tag: `[Tag "value"]`, with rows under Auction and Play."""

import re
from dataclasses import dataclass, field

from solver.game.cards import RANK_LETTERS
from solver.game.errors import UnreadableError
from solver.notation.handfile.keys import MAX_VALUE, Entry
from solver.notation.handfile.pasted import DECORATION, unescape
from solver.notation.text import check_hand_count, plain, quote

_TAG = re.compile(r"""\[ ?(\w+)\s*["“”](.*)["“”]""")
_CARD = f"[CDHS]([{RANK_LETTERS}]|10)"
_MAX_ROWS = 40
MAX_LINES = 30_000
MAX_TEXT = 1_200_000  # characters


@dataclass
class Export:
    """One hand's tags. An entry's first piece is the tag's value, and the others are the rows under it."""

    line: int
    tags: dict[str, list[Entry]] = field(default_factory=dict)
    cut: UnreadableError | None = None  # about a tag that has no end
    unused: list[int] = field(default_factory=list)  # the lines of other text

    def get(self, name: str) -> Entry | None:
        return self.tags[name][-1] if name in self.tags else None

    def value(self, name: str) -> str:
        return self.tags[name][-1].pieces[0][0] if name in self.tags else ""

    def need(self, name: str) -> Entry:
        if entry := self.get(name.lower()):
            return entry
        raise self.cut or UnreadableError(f"The tag [{name}] is missing.", "Paste the whole export.", line=self.line)


def split_exports(text: str) -> list[Export]:
    exports: list[Export] = []
    rows: Entry | None = None
    prose: list[tuple[str, int]] = []  # since the last tag or row
    lines = size = 0
    for number, raw in enumerate(text.split("\n"), 1):
        line = unescape(raw[: 8 * MAX_VALUE]).strip().strip(">`\ufeff\u200b ")
        if not line:
            continue
        lines, size = lines + 1, size + len(line)
        if lines > MAX_LINES or size > MAX_TEXT:
            raise UnreadableError("There is too much text here for Trickster exports.", "Split the file.", line=number)
        if tag := _TAG.match(line):
            name = tag[1].lower()
            if not exports or name == "event" or _differs(exports[-1], name, tag[2]):
                exports.append(Export(number))
                check_hand_count(len(exports))
            exports[-1].unused += [at for _, at in prose]
            prose = []
            entry = Entry(name, [(tag[2].strip(), number)])
            exports[-1].tags.setdefault(name, []).append(entry)
            if len(exports[-1].tags[name]) > _MAX_ROWS:
                raise UnreadableError(
                    f"The tag {quote(tag[1])} is repeated too often.", "Check the export.", line=number
                )
            rows = entry if name in ("auction", "play") else None
        elif re.match(r"""\[\w+\s*["“”]""", line) or (exports and re.fullmatch(r"\[\w*", line)):
            fault = UnreadableError(f"The tag {quote(line)} is cut short.", "Paste the whole export.", line=number)
            if not exports or line.lower().startswith("[event"):
                exports.append(Export(number))
                check_hand_count(len(exports))
            exports[-1].cut = exports[-1].cut or fault
            rows = None
        elif rows and _is_row(line, is_after_prose=bool(prose)):
            if len(rows.pieces) <= _MAX_ROWS:
                # What seemed prose between two rows is a damaged row, and reading it will say so.
                rows.pieces += [(plain(text), at) for text, at in (*prose[:1], (line, number))]
            prose = []
        elif not line.startswith("%") and not DECORATION.fullmatch(line):
            prose.append((line, number))
    if exports:
        exports[-1].unused += [number for _, number in prose]
    if not exports:
        raise UnreadableError("This Trickster export has no whole tag.", "Paste the whole export.", line=1)
    return exports


def _differs(export: Export, name: str, value: str) -> bool:
    """Whether a repeated tag starts a hand whose `Event` was trimmed off."""
    return name in ("deal", "dealer") and export.value(name) not in ("", value.strip())


def _is_row(line: str, is_after_prose: bool) -> bool:
    """A row has mostly cards or calls in it, so that one with a typo is an error rather than prose."""
    cells = plain(line).split(maxsplit=9)
    fitting = [
        re.fullmatch(r"(?i)-|\?|pass|nt(alone)?|alone|defend.*|misdeal|[♣♦♥♠?].*|JH|" + _CARD, cell) for cell in cells
    ]
    if is_after_prose:
        return len(cells) > 2 and all(fitting)
    if sum(map(bool, fitting)) > 2 and fitting[0]:
        return True
    return len(cells) <= 8 and 2 * sum(map(bool, fitting)) >= len(cells) > 0
