"""A sheet as a run of headings, paragraphs and hands, for the page and the plain text to set in their own ways."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from solver.game.cards import NO_TRUMP, SUIT_NAMES, Card, card_label, sort_cards
from solver.game.position import Phase, Position
from solver.game.seats import SEATS, SOUTH
from solver.notation.words.rules import rule_names
from solver.support.words import capitalised, listed
from trainer.practice import course
from trainer.practice.course import worked
from trainer.practice.lessons import Lesson
from trainer.reports.sheets.sheet import Sheet
from trainer.wording import hands
from trainer.wording import lessons as words

WIDTH = 78


class Heading(NamedTuple):
    text: str
    is_new_page: bool = False


class Problem(NamedTuple):
    number: int | None
    facts: list[str]
    hand: list[Card]
    question: str


Block: TypeAlias = Heading | Problem | str


def blocks(sheet: Sheet) -> Iterator[Block]:
    if sheet.lesson:
        yield from _lesson(sheet.lesson)
        yield Heading("Try these")
    yield sheet.note
    for number, puzzle in enumerate(sheet.puzzles, 1):
        yield _problem(number, puzzle.position)
    yield Heading("Key", is_new_page=True)
    for number, puzzle in enumerate(sheet.puzzles, 1):
        yield f"{number}. {worked.answer_in_words(puzzle)}"
    yield f"The answers are the engine's, with strong players in every seat. This is draw number {sheet.seed}."


def _lesson(lesson: Lesson) -> Iterator[Block]:
    page, deal, opposite = course.page(lesson), worked.worked_deal(lesson), worked.exception(lesson)
    yield Heading(f"“{lesson.saying}”")
    yield from filter(None, [page["warning"]])
    yield from (*lesson.text, f"{page['figures']['words']} {page['method']}", *page["asides"])
    if new := [f"{capitalised(term['word'])}: {term['meaning']}" for term in page["terms"] if term["new"]]:
        yield " ".join(new)
    yield from (Heading("A worked deal"), _problem(None, deal.puzzle.position), deal.answer)
    _, _, dealt, *play, otherwise = deal.steps()
    held = (f"{words.NAMES[seat]}: {labels(_hand(dealt.position, seat))}." for seat in SEATS if seat != SOUTH)
    yield from (" ".join([dealt.text, *held]), " ".join(step.text for step in play), otherwise.text)
    yield from (Heading("The exception"), f"{lesson.exception} {page['exception_figures']['words']}")
    yield from (_problem(None, opposite.puzzle.position), opposite.answer)


def _hand(position: Position, seat: int) -> list[Card]:
    offered = position.turned if position.round == 1 else None
    return sort_cards(position.held(seat), offered if position.trump is None else position.trump)


def labels(cards: Iterable[Card]) -> str:
    return " ".join(map(card_label, cards))


def _problem(number: int | None, position: Position) -> Problem:
    """Everything that South has seen."""
    names, (ours, theirs) = words.NAMES, position.score or (0, 0)
    facts = [f"Score {ours}-{theirs}. {names[position.dealer]} dealt, and turned up {card_label(position.upcard)}."]
    if rules := rule_names(position.rules):
        facts.insert(0, f"Rules: {rules}.")
    if position.must_take_joker and position.trump is None:
        facts.append(f"You named {SUIT_NAMES[position.turned]} unseen, and must take it.")
    elif position.trump == NO_TRUMP:
        facts.append(f"{hands.call(position, names)}.")
    elif position.trump is not None:
        facts.append(f"{hands.call(position, names)}: {SUIT_NAMES[position.trump]} are trump.")
    elif position.round == 2:
        facts.append(f"It was turned down. {_passes(position, 4)}")
    else:
        facts.append(_passes(position, 0))
    if position.dealer == SOUTH and position.discard is not None:
        facts.append(f"You discarded {card_label(position.discard)}.")
    facts += [words.trick(count, trick) for count, trick in enumerate(position.tricks, 1) if trick.cards]
    choices = listed([hands.choice_label(position, action) for action in position.legal_actions()], "or")
    question = f"{choices}?" if position.phase is Phase.BID and position.round == 1 else words.question(position)
    return Problem(number, facts, _hand(position, SOUTH), question.capitalize())


def _passes(position: Position, start: int) -> str:
    passed = [words.NAMES[before.turn] for before, _ in position.history()[start:]]
    if len(position.bids) == 7 and position.rules.stick:
        return "The others passed again, so you must name trump."
    return f"{listed(passed)} passed{' again' * bool(start)}." if passed else "You speak first."


def plain_text(sheet: Sheet, page_break: str = "\f") -> str:
    parts = [f"{sheet.title}\n{'=' * len(sheet.title)}"]
    for block in blocks(sheet):
        if isinstance(block, Heading):
            title = f"{textwrap.fill(block.text, WIDTH)}\n{'-' * min(len(block.text), WIDTH)}"
            parts.append(page_break * block.is_new_page + title)
        elif isinstance(block, Problem):
            first, *rest = [*block.facts, f"You hold  {labels(block.hand)}", block.question]
            number = f"{block.number}." if block.number else ""
            parts.append("\n     ".join([f"{number:<5}{first}", *rest]))
        else:
            parts.append(textwrap.fill(block, WIDTH))
    return "\n\n".join(parts) + "\n"
