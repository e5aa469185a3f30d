"""A decision's choices, drawn for a terminal."""

import math
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from solver.game.position import Phase, Position
from solver.game.seats import side_of
from solver.results import Choice, Decision, Grade
from trainer.cli.render.drawing import action_text, hand_text, likely_trump, prose, situation, trick_text
from trainer.cli.render.terminal import WIDEST, console
from trainer.cli.streams import can_show
from trainer.wording.numbers import percent, signed
from trainer.wording.prompts import named_cards, unnamed_cards
from trainer.wording.verdicts import averaged, basis

GRADE_STYLES = {
    Grade.BEST: "green",
    Grade.GOOD: "green",
    Grade.INACCURACY: "yellow",
    Grade.MISTAKE: "red",
    Grade.BLUNDER: "bold red",
}
BAR_WIDTH = 10


def grade_text(grade: Grade) -> Text:
    return Text(grade.value, GRADE_STYLES[grade])


def decision_header(position: Position) -> RenderableType:
    """The situation, the hand of the seat on turn, and the trick so far."""
    cards = hand_text(named_cards(position), likely_trump(position))
    rows = [situation(position), Text("Hand:  ") + cards + prose(unnamed_cards(position))]
    if position.phase is Phase.PLAY and position.tricks[-1].cards:
        rows.append(Text("Trick: ") + trick_text(position))
    return Group(*rows)


def draw_verdict(position: Position, decision: Decision) -> RenderableType:
    """Every choice, best first, and then what the figures rest on. The one played is marked."""
    screen = console()
    # A narrow terminal loses the bars first, and then the chances.
    for has_bars, has_chances in ((True, True), (False, True), (False, False)):
        table = _choices(position, decision, has_bars, has_chances)
        if screen.measure(table, options=screen.options.update_width(2 * WIDEST)).maximum <= screen.width:
            break
    notes = [prose(note, "yellow") for note in (*decision.notes, *decision.depends_on)]
    footnotes = [
        *(_their_calls(decision) if has_chances and position.contract is None else ()),
        averaged(decision),
        basis(decision),
    ]
    examples = [prose(example.text) for example in decision.examples]
    return Group(table, *(prose(line, "dim") for line in footnotes if line), *notes, *examples)


def _choices(position: Position, decision: Decision, has_bars: bool, has_chances: bool) -> Table:
    table = Table(box=None, padding=(0, 1), collapse_padding=True, pad_edge=False, header_style="dim")
    goal = [decision.objective] * (decision.objective != "points")
    table.add_column(f"  {'card' if decision.kind is Phase.PLAY else decision.kind}", no_wrap=True)
    is_theirs, is_partial = _is_defending(position), decision.completions > 1
    results = [f"{'they' if is_theirs else 'we'} march", "point", "euchred"] * has_chances
    for heading in ["points", *[""] * has_bars, *goal, *results, *["best in"] * is_partial, ""]:
        table.add_column(heading, justify="right" if heading else "left", no_wrap=True)
    reach = [0.0, *(choice.points for choice in decision.choices)]
    plus_minus = "±" if can_show("±") else "+/-"
    for choice in decision.choices:
        error = Text(f" {plus_minus}{choice.points_error:.2f}", "dim")
        table.add_row(
            Text("▶ " if choice.action == decision.played else "  ") + _label(position, choice),
            Text.assemble((signed(choice.points), "bold" * choice.is_best), error),
            *[_bar(choice.points, min(reach), max(reach))] * has_bars,
            *[percent(choice.win or 0, 1) if choice.total is None else f"{choice.total:.2f}" for _ in goal],
            *[percent(chance) for chance in (choice.theirs if is_theirs else choice.ours)] * has_chances,
            *[percent(choice.best_in)] * is_partial,
            _mark(choice, decision),
        )
    return table


def _label(position: Position, choice: Choice) -> Text:
    return prose(choice.name) if choice.name else action_text(choice.action, position.trump)


def _mark(choice: Choice, decision: Decision) -> Text:
    if choice.is_best and len(decision.best_actions) > 1:
        return Text("tied best", "green")
    if choice.is_unsettled:
        return Text("unsettled", "yellow")
    return Text("style", "green") if choice.is_style and not choice.is_best else grade_text(choice.grade)


def draw_values(position: Position, decision: Decision) -> Table:
    """The two values behind each choice: with the cards hidden, and face up. And how popular it is."""
    table = Table(box=None, padding=(0, 1), pad_edge=False, header_style="dim")
    table.add_column("  points with")
    shown = [("cards hidden", "hidden_points")] * (decision.best.hidden_points is not None) + [
        ("cards face up", "open_points")
    ]
    for heading, _ in shown:
        table.add_column(heading, justify="right")
    table.add_column("chosen by strong players", justify="right")
    for choice in decision.choices:
        values = (signed(getattr(choice, name)) for _, name in shown)
        table.add_row(Text("  ") + _label(position, choice), *values, percent(choice.popularity or 0))
    return table


def _is_defending(position: Position) -> bool:
    return position.contract is not None and side_of(position.contract.maker) != side_of(position.turn)


def _bar(points: float, low: float, high: float) -> Text:
    """Losses grow leftwards from a line at zero, and gains rightwards, on a scale from `low` to `high`."""
    scale = BAR_WIDTH / max(high - low, 1.0)
    room = math.ceil(-low * scale)
    cells = "█" * max(round(abs(points) * scale), abs(points) >= 0.05)
    left, right = (cells, "") if points < 0 else ("", cells)
    return Text.assemble((left.rjust(room), "red"), ("│", "dim"), (right, "green"))


def _their_calls(decision: Decision) -> Iterator[str]:
    """The columns are of one side as makers, and a pass may leave it to either. Of several swaps, the best is told."""
    passes = {choice.label.split()[0]: choice for choice in reversed(decision.choices) if any(choice.theirs)}
    for choice in reversed(passes.values()):
        march, point, euchred = map(percent, choice.theirs)
        yield f"After {choice.label}, as makers they march {march}, make a point {point}, are euchred {euchred}."
