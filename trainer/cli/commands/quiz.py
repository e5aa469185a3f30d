"""`euchre quiz`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from puzzles.kinds import Difficulty, Kind
from puzzles.selection import Selection, suits_british, themes_under
from solver.game.actions import Action
from solver.game.errors import InputError
from solver.game.position import Position
from solver.game.rules import BRITISH, STANDARD, Rules
from solver.notation.words.rules import parse_rules
from trainer.cli.options import HouseRules, Samples, TableStyles, Threads
from trainer.cli.render.asking import put_question, show_feedback, show_standing
from trainer.cli.render.terminal import console, warm_engine
from trainer.cli.selection import parse_seat_number, parse_theme
from trainer.practice import course
from trainer.practice import quiz as quizzes
from trainer.practice.lessons import find
from trainer.practice.own_decisions import own_decisions
from trainer.storage import Progress, saved
from trainer.wording import practice
from trainer.wording.numbers import counted


def quiz(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="Ask the decisions of your own hand or game.")
    ] = None,
    count: Annotated[
        int | None, typer.Option("--count", "-n", min=1, max=1000, metavar="N", help="Questions. By default, 10.")
    ] = None,
    kind: Annotated[Kind | None, typer.Option(case_sensitive=False, help="Only this kind of decision.")] = None,
    theme: Annotated[str | None, typer.Option("--theme", metavar="THEME", help="Drill one theme.")] = None,
    lesson: Annotated[str | None, typer.Option("--lesson", metavar="LESSON", help="Drill one lesson.")] = None,
    seat: Annotated[
        str | None,
        typer.Option("--seat", metavar="SEAT", help="1 to 4 from the dealer's left. With a FILE, also N, E, S or W."),
    ] = None,
    difficulty: Annotated[Difficulty | None, typer.Option(case_sensitive=False, help="Only this difficulty.")] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Deal new positions.")] = False,
    mistakes: Annotated[bool, typer.Option("--mistakes", help="Only your earlier mistakes.")] = False,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="With a FILE, whose decisions to ask.")] = None,
    rules: HouseRules = None,
    table: TableStyles = None,
    themes: Annotated[bool, typer.Option("--themes", help="List the themes.")] = False,
    seed: Annotated[int | None, typer.Option(min=0, max=2**63 - 1, metavar="N", help="Fix the draw.")] = None,
    samples: Samples = None,
    threads: Threads = None,
) -> None:
    """Practise bids, discards, leads and play. Your mistakes come back."""
    if themes:
        print("\n".join(f"{each:<16} {each.meaning}" for each in themes_under(parse_rules(rules or ""))))
        return
    if fresh + mistakes + (file is not None) > 1:
        raise InputError("A FILE, --fresh and --mistakes are different kinds of quiz.", "Choose one.")
    if file is None and player is not None:
        raise InputError("--player picks a player from a record.", "Give a FILE too, or leave it out.")
    if file is None and (table or parse_rules(rules or "") not in (STANDARD, BRITISH)):
        raise InputError(
            "The puzzles are set for the standard rules and table, or for '--rules british'.",
            "Give a FILE of your own hands too.",
        )
    if file is not None and (theme or difficulty or lesson):
        raise InputError(
            "Your own hands have no theme, lesson or difficulty.", "Narrow them with --kind, --seat or --player."
        )

    drilled = None if lesson is None else find(lesson).id
    progress = Progress()
    is_british = file is None and suits_british(_usual_rules(progress) if rules is None else parse_rules(rules))
    place = None if file else parse_seat_number(seat)
    selection = Selection(kind, parse_theme(theme), place, difficulty, drilled, is_british)
    own = None if file is None else _own_decisions(file, seat, player, kind, {"rules": rules, "table": table})[:count]

    mode = quizzes.Mode.FRESH if fresh else quizzes.Mode.MISTAKES if mistakes else quizzes.Mode.MIXED
    plan = quizzes.Plan(selection, mode, count or quizzes.Plan.count, seed, samples, threads)
    quiz_id = quizzes.start(progress, plan) if own is None else quizzes.start_own(progress, own, plan)
    if fresh or own:
        warm_engine(*([position.rules for position, _ in own] if own else [selection.rules]))
    ask_all(progress, quiz_id)


def _usual_rules(progress: Progress) -> Rules:
    """Those of the usual table, which is chosen in the browser."""
    with progress.reading() as db, suppress(InputError):
        return parse_rules(next((str(value) for name, value, _ in saved.settings(db) if name == "rules"), ""))
    return STANDARD


def _own_decisions(
    file: str, seat: str | None, player: str | None, kind: Kind | None, keys: dict[str, str | None]
) -> list[tuple[Position, Action | None]]:
    from trainer.cli.inputs import Faults, given, list_files, seat_flag, viewed_by, with_slip
    from trainer.cli.render.remarks import Remarks

    if file == "-":
        raise InputError("A quiz reads your answers from standard input.", "Give the record as a file.")
    flags, faults = given(keys) | viewed_by(player, seat), Faults()
    games = [game for source in list_files([Path(file)]) for game in faults.games(source, flags)]
    if not games:
        faults.finish()
    if len(games) == len(games[0].hands) == 1 and games[0].hands[0].renege:
        raise with_slip(games[0].hands[0])
    Remarks(games).warn()
    decisions = own_decisions(games, seat_flag(seat), player)
    return [step for step in decisions if kind in (None, Kind.from_position(step[0]))]


def ask_all(progress: Progress, quiz_id: str) -> None:
    screen, state = console(), quizzes.current(progress, quiz_id)
    if state.plan.selection.is_british:
        screen.print(f"{practice.BRITISH_QUIZ} For the standard game: euchre quiz --rules standard", style="dim")
    if state.plan.has_lookalikes:
        screen.print(practice.LOOKALIKES, style="dim")
    while question := state.question:
        if (action := put_question(screen, question, f"Question {question.number} of {state.plan.count}")) is None:
            break
        show_feedback(screen, quizzes.answer(progress, quiz_id, question.number, action))
        state = quizzes.current(progress, quiz_id)
    screen.print()
    if state.question is None and state.answered < state.plan.count:
        screen.print(practice.NO_MORE if state.answered else practice.NO_MISTAKES)
    if state.answered:
        result = f"{state.right} right out of {counted(state.answered, 'question')}, {state.cost:.2f} points lost."
        screen.print(f"{result} Saved: see euchre stats", style="bold")
    if name := state.plan.selection.lesson:
        show_standing(screen, course.drill_standing(progress, name))
    elif (reading := course.contents(progress)["reading"]) and reading["due"]:
        screen.print(f"{counted(reading['due'], 'question')} on reading the table due again: {reading['command']}")
