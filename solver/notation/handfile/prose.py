"""The lines of a hand file that have no key. They are read as a post is, with the keys as facts beside them."""

from dataclasses import replace

from solver.game.errors import UnreadableError
from solver.game.rules import Rules
from solver.notation.handfile.blocks import Block
from solver.notation.handfile.keys import Entry
from solver.notation.question.assembly import assemble
from solver.notation.question.house import House
from solver.notation.question.sentences import read_facts
from solver.notation.text import quote
from solver.notation.words.rules import write_rules
from solver.notation.words.seats import Seating


def read_prose(block: Block, seating: Seating | None, rules: Rules) -> None:
    """Each line gives keys, is refused, or stays as prose."""
    text, numbers = "\n".join(line for line, _ in block.prose), [number for _, number in block.prose]
    facts = read_facts(text)
    if block.entries:
        title = len(block.prose[0][0]) * bool(block.heading)  # 'Got euchred', 'Stuck dealer'
        facts = [fact for fact in facts if fact.weak != "title" or (fact.start >= title and fact.kind != "result")]
        facts = [replace(fact, kind="unread") if fact.weak in ("bare", "unsure") else fact for fact in facts]
    told = [fact for fact in facts if fact.kind != "remark" and (fact.mood == "told" or fact.cards)]
    asked = [fact for fact in facts if fact.topic not in ("", "any", "past")]
    if not (used := sorted({numbers[text.count("\n", 0, fact.start)] for fact in told or asked})):
        return
    given = {key: entry.text for key, entry in block.entries.items()}
    if "upcard" in given and block.entries["upcard"].spelling == "turneddown":
        given.setdefault("round", "2")
    draft = assemble(text, facts, given, {}, seating, House(write_rules(rules)))
    draft.missing = {key: why for key, why in draft.missing.items() if key not in ("seat", "hand", "upcard")}
    if not draft.is_whole:
        error = draft.error()
        line = numbers[(error.line or 1) - 1] if draft.unread else used[0]
        block.error = UnreadableError(error.cause, f"{error.fix} Put # before a comment.".strip(), line=line)
        return
    adding = {key for key in ("rules", "table", "dead", "suppose") if draft.keys.get(key) != given.get(key)}
    has_seat = any(fact.kind == "sits" for fact in facts)
    new = {
        key: value
        for key, value in draft.keys.items()
        if key in adding or (key not in given and (has_seat or key not in ("seat", "dealer")))
    }
    block.entries |= {key: Entry(key, [(value, used[0])]) for key, value in new.items()}
    block.line, block.heading = block.line or used[0], block.heading * (numbers[0] not in used or not told)
    if new:
        block.prose = [(line, number) for line, number in block.prose if number not in used]
        lines = f"Lines {', '.join(map(str, used))} were" if len(used) > 1 else f"Line {used[0]} was"
        block.readings.append(f"{lines} read as {', '.join(quote(f'{key}: {value}') for key, value in new.items())}.")
