"""Any text that is no EGN game or export: a hand file, a question of one line, or a whole post."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from solver.game.errors import InputError, UnreadableError
from solver.game.seats import SOUTH, left_of
from solver.notation.handfile import pasted
from solver.notation.handfile.blocks import Block
from solver.notation.handfile.keys import CARD_KEYS, KEYS, MAX_VALUE, TEXT_KEYS, Entry, is_near_key, spell
from solver.notation.handfile.lines import split_blocks
from solver.notation.handfile.parser import read_blocks
from solver.notation.question.asked import asked_about
from solver.notation.question.draft import NEEDS, Draft, DraftError
from solver.notation.record import Game
from solver.notation.words.seats import Seating
from solver.notation.words.tokens import story_tokens

MAX_QUESTION = 10_000
_MAY_ASK_ODDS = re.compile(r"(?i)\b(?:who|where|how|odds|chance|probab|likeli|(?:do|does|did|is|are|will) .{1,400}\?)")
_LABEL = re.compile(r"(?m)^\W{0,9}([a-zA-Z][\w ]{0,12}?)\W{0,3}[:=]")


def read_games(text: str, flags: Mapping[str, str]) -> list[Game]:
    """`flags` overrule the text. `usual seat`, `usual rules` and `usual table` hold where it is silent."""
    if len(text) > MAX_QUESTION or not _MAY_ASK_ODDS.search(text):
        return _read_games(text, flags)
    from solver.notation.question.odds import split_odds

    rest, odds = split_odds(text)
    if not odds:
        return _read_games(text, flags)
    with suppress(InputError):  # a sound hand file is read whole, as it always is
        game, *more = _read_games(text, flags)
        if more or len(game.hands) > 1:
            return [game, *more]
        if not (game.is_question or game.errors):
            return [replace(game, odds=odds)]
    try:
        game, *more = _read_games(rest, flags)
    except DraftError as error:
        error.draft.text, error.draft.odds = text, odds
        raise
    from solver.notation.question.sentences import read_facts

    return [replace(game, odds=odds, only_odds=not any(fact.topic for fact in read_facts(rest))), *more]


def _read_games(text: str, flags: Mapping[str, str]) -> list[Game]:
    usual = {key.removeprefix("usual "): value for key, value in flags.items() if key.startswith("usual ") and value}
    flags = {key: value for key, value in flags.items() if not key.startswith("usual ")}
    lines = [line for line in map(pasted.clean, text[: 2 * MAX_QUESTION].split("\n")) if line]
    labels = [KEYS.get(spell(label)) for label in _LABEL.findall("\n".join(lines))]
    is_long, fault = len(text.strip()) > MAX_QUESTION, None
    if is_long and len(lines) == 1 and not any(labels):
        raise _too_long()
    has_paragraph = any(len(line) > 2 * MAX_VALUE for line in lines)  # of which a hand file would read only the start
    if is_long or (len(lines) != 1 and not has_paragraph) or {*labels[:1]} & {*TEXT_KEYS}:
        try:
            blocks = split_blocks(text)
            keys = blocks[0].entries.keys()
            if is_long and len(blocks) == 1 and blocks[0].is_told and not keys:
                raise _too_long()
            is_file = is_long or not lines or sum(bool(block.entries or block.is_told) for block in blocks) > 1
            if is_file or (keys and {*CARD_KEYS, "bids", "maker"} & {*keys, *flags}):
                games = read_blocks(blocks, {key: value for key, value in usual.items() if key not in keys} | flags)
                if is_file:
                    return games
                if not isinstance(fault := games[0].hands[0].error, UnreadableError):
                    return [_with_asked(games[0], lines) if blocks[0].prose or blocks[0].readings else games[0]]
        except UnreadableError as error:
            if is_long or not lines:
                raise
            fault = error
    # A post has labels too, so what is no sound hand file is read as one. One that is meant for a file keeps its fault.
    is_file = fault is not None and 2 * len([*filter(None, labels)]) >= max(len(lines), 3)
    has_comments = is_file or (len(lines) == 1 and not re.search(r"(?m)^#.*\n\s*\n", text))
    text = re.sub(r"#(?!\d).*", "", text) if has_comments else text
    try:
        game, draft = _read_post(text, flags, usual)
    except DraftError as error:
        if not (fault and is_file):
            raise
        draft = error.draft
    else:
        if not (fault and is_file) or _gets_past(fault, draft):
            return [game]
        if fault.line is None:  # it is a flag's
            raise fault
        draft.leave_unread(fault.line)
    raise DraftError(draft, fault.cause, fault.fix, fault.line).at(file=fault.file)


def _gets_past(fault: InputError, draft: Draft) -> bool:
    """Whether a hand file's faulty line was understood as part of a post, or is only an aside with a label."""
    facts = [fact for fact in draft.facts if fact.end and draft.line_of(fact) == fault.line]
    if any(fact.weak in ("bare", "unsure") for fact in facts):
        return False
    label, _, value = draft.text.split("\n")[(fault.line or 1) - 1].partition(":")
    label = spell(label)
    if KEYS.get(label) in ("rules", "suppose"):  # these are lists, so one item that is read does not speak for the rest
        is_keyed = any(fact.kind in ("rule", "key") for fact in facts)
        return is_keyed and not any("word" in token.senses for token in story_tokens(value))
    return ("is not a key" in fault.cause and not is_near_key(label)) or any(
        fact.mood == "told" and (fact.who or fact.value or fact.kind not in ("hold", "pass")) for fact in facts
    )


def _too_long() -> UnreadableError:
    return UnreadableError(f"A question has at most {MAX_QUESTION:,} characters.", "Leave out the asides.")


def _with_asked(game: Game, lines: list[str]) -> Game:
    """A hand file may have a question among its lines."""
    from solver.notation.question.sentences import read_facts

    asks = [
        fact for fact in read_facts("\n".join(line for line in lines if "?" in line or "should" in line)) if fact.topic
    ]
    position = game.hands[0].position
    return replace(game, asked=asked_about(position, asks) or ()) if position and asks else game


def _read_post(text: str, flags: Mapping[str, str], usual: Mapping[str, str]) -> tuple[Game, Draft]:
    from solver.notation.question.assembly import assemble  # a hand file does not wait for the vocabulary
    from solver.notation.question.house import House
    from solver.notation.question.sentences import read_facts

    answers = {"round": "2"} if "turneddown" in flags else {}
    answers |= {KEYS[flag]: value for flag, value in flags.items() if flag in KEYS}
    table = Seating(left_of(SOUTH, -int(usual["seat"])), SOUTH) if "seat" in usual else None
    house = House(usual.get("rules", ""), answers.get("rules", ""))
    answers |= {"rules": ""} if "rules" in answers else {}
    draft = assemble(text, read_facts(text), {}, answers, table, house)
    draft.keys |= {key: usual[key] for key in ("rules", "table") if key in usual and key not in draft.keys}
    if not draft.is_whole:
        raise draft.error()
    block = Block({key: Entry(key, [(value, None)]) for key, value in draft.keys.items()})
    (game,) = read_blocks(
        [block], {flag: value for flag, value in flags.items() if flag not in KEYS or flag == "rules"}
    )
    (hand,) = game.hands
    asked = asked_about(hand.position, draft.facts) if hand.position else ()
    if hand.error and (key := (hand.error.file or "--hand").removeprefix("--")):
        draft.missing[key] = f"{hand.error.cause} {hand.error.fix}"
        raise draft.error().at(file=hand.error.file if key in flags else None)
    if asked is None and draft.topics & {"bid", "order"}:
        draft.doubt_call()
    elif asked is None:
        draft.missing["play"] = f"The story stops before your turn. Give {NEEDS['play']}."
    if not (draft.is_whole or hand.renege or draft.answered & {"bids", "maker", "play"}):
        raise draft.error()
    return replace(game, is_question=True, asked=asked or ()), draft
