"""`euchre daily`."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from puzzles.daily import PER_DAY, to_dict
from solver.game.errors import InputError
from trainer.cli.options import Force
from trainer.cli.streams import can_show, print_json
from trainer.practice.clock import parse_date
from trainer.wording.numbers import counted
from trainer.wording.practice import ANSWERED_ELSEWHERE

DAYS_OF_PAGES = 30


def daily(
    date_text: Annotated[
        str, typer.Option("--date", metavar="DATE", help="Another day's puzzles, like 2027-01-31.")
    ] = "today",
    json: Annotated[bool, typer.Option("--json", help="Print the puzzles with their answers. Stores nothing.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the puzzles as web pages for a club's site.")
    ] = None,
    days: Annotated[
        int | None, typer.Option(metavar="N", help=f"With --html, how many days. By default, {DAYS_OF_PAGES}.")
    ] = None,
    card: Annotated[bool, typer.Option("--card", help="The day's card-play puzzle, not its bids.")] = False,
    force: Force = False,
) -> None:
    """Today's five bids and card play, the same for everyone."""
    day = parse_date(date_text)
    if html is None and days is not None:
        raise InputError("--days says how many web pages to write.", "Add --html DIR, or leave it out.")
    if html is not None and json:
        raise InputError("--html and --json cannot be used together.", "Leave one out.")
    if html is not None:
        from trainer.web.pages.club_pages import write_club_pages

        pages = write_club_pages(html, day, DAYS_OF_PAGES if days is None else days, force)
        print(f"Wrote {len(pages)} files. Open {html / 'index.html'}, or copy the folder to any web host.")
    elif json:
        print_json(to_dict(day))
    elif card:
        _play_card(day)
    else:
        _play(day)


def _play(day: date) -> None:
    from trainer.cli.render.asking import put_question, show_feedback
    from trainer.cli.render.terminal import console
    from trainer.practice import clock, daily
    from trainer.practice.question import Question
    from trainer.storage import Progress

    screen, progress = console(), Progress()
    state = daily.current(progress, day)
    again = "euchre daily" if day == clock.today() else f"euchre daily --date {day}"
    if state.unfinished:
        screen.print(f"You can still finish yesterday's puzzles: euchre daily --date {state.unfinished}", style="dim")
    if state.question:
        progress.check()
    else:
        screen.print(f"You have already done the puzzles of {day}.")
    while question := state.question:
        if (action := put_question(screen, question, f"Daily {day} · puzzle {question.number} of {PER_DAY}")) is None:
            screen.print(f"{len(state.answered)} of {PER_DAY} answered and saved. To carry on: {again}")
            return
        feedback = daily.answer(progress, day, question.number, action)
        if feedback.choice.action != action:
            screen.print(ANSWERED_ELSEWHERE, style="yellow")
        show_feedback(screen, feedback)
        state = daily.current(progress, day)
    screen.print()
    screen.print(state.result_line(symbols=can_show("🟩")), style="bold")
    screen.print("Paste that line in a chat: it gives nothing away.", style="dim")
    screen.print(f"Streak: {counted(state.streak.current, 'day')} (best {state.streak.longest}). For more: euchre quiz")
    if isinstance(daily.card_play(progress, day), Question):
        screen.print(f"There is a card to play as well: {again} --card")


def _play_card(day: date) -> None:
    from trainer.cli.render.asking import put_question, show_feedback, show_position
    from trainer.cli.render.terminal import console
    from trainer.practice import daily
    from trainer.practice.question import Question
    from trainer.storage import Progress

    screen, progress = console(), Progress()
    if isinstance(state := daily.card_play(progress, day), Question):
        progress.check()
        if (action := put_question(screen, state, f"Daily {day} · card play")) is None:
            return
        state = daily.answer_card_play(progress, day, action)
        if state.choice.action != action:
            screen.print(ANSWERED_ELSEWHERE, style="yellow")
    else:
        screen.print(f"You have already done the card play of {day}.")
        show_position(screen, state.question.position)
    show_feedback(screen, state)
