"""Where `euchre analyze` gets its hands: from a question on the command line, from prompts, or from records."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from solver.notation.question.parser import read_asked
from trainer.cli.inputs import Faults, Found, find_hands, hands_of

_FILE_NAME = re.compile(r"\w\.[A-Za-z]{2,5}$|^[.~]{0,2}[/\\]|^[A-Za-z]:\\")


def find_asked(arguments: Sequence[str], flags: Mapping[str, str], number: int | None, faults: Faults) -> list[Found]:
    if is_question(arguments):
        return hands_of(read_asked(" ".join(arguments), flags), number, faults)
    if not arguments and flags.keys() <= {"rules", "table"} and sys.stdin and sys.stdin.isatty():
        from trainer.cli.steps import ask_hand

        return hands_of(ask_hand(flags), number, faults)
    return find_hands([*map(Path, arguments)], flags, number, faults)


def is_question(arguments: Sequence[str]) -> bool:
    """Several words, in quotes or not, none of which is a file or looks like the name of one."""
    is_file = (
        word == "-" or os.path.lexists(word) or os.path.isdir(os.path.dirname(word)) or _FILE_NAME.search(word)
        for word in arguments
    )
    return not any(is_file) and bool(re.search(r"\S[\s,;]+\S", " ".join(arguments)))
