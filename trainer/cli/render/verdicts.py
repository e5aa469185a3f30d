"""A decision's choices, drawn for a terminal."""

import math
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from solver.game.position import Phase, Position
from solver.game.seats import side_of
from solver.results import Choice, Decision, Grade, TypicalDeal
from solver.support.words import percent
from trainer.cli.render.drawing import choice_text, draw_seats, hand_text, line_of_play, prose, situation, trick_text
from trainer.cli.render.terminal import WIDEST, console
from trainer.cli.streams import can_show
from trainer.wording.hands import spoken
from trainer.wording.numbers import signed
from trainer.wording.prompts import likely_trump, named_cards, unnamed_cards
from trainer.wording.typical import parting
from trainer.wording.verdicts import FITTED, verdict_json

GRADE_STYLES = {
    Grade.BEST: "green",
    Grade.GOOD: "green",
    Grade.INACCURACY: "yellow",
    Grade.MISTAKE: "red",
    Grade.BLUNDER: "bold red",
}
BAR_WIDTH = 10
_Rows = list[tuple[Choice, dict[str, Any]]]  # each choice, with its words


def decision_header(position: Position) -> RenderableType:
    """The situation, the hand of the seat on turn, and the trick so far."""
    cards = hand_text(named_cards(position), likely_trump(position))
    rows = [situation(position), Text("Hand:  ") + cards + prose(unnamed_cards(position))]
    if position.phase is Phase.PLAY and position.tricks[-1].cards:
        rows.append(Text("Trick: ") + trick_text(position))
    return Group(*rows)


def draw_verdict(position: Position, decision: Decision) -> RenderableType:
    """Every choice, best first, and then what the figures rest on. The one played is marked."""
    screen, verdict = console(), verdict_json(position, decision)
    rows = [(choice, shown["words"]) for choice, shown in zip(decision.choices, verdict["choices"], strict=True)]
    # A narrow terminal loses the bars first, and then the chances.
    for has_bars, has_chances in ((True, True), (False, True), (False, False)):
        table = _choices(position, decision, rows, has_bars, has_chances)
        if screen.measure(table, options=screen.options.update_width(2 * WIDEST)).maximum <= screen.width:
            break
    calls = _their_calls(rows) if has_chances and position.contract is None else ()
    footnotes = [prose(line, "dim") for line in (*calls, verdict["averaged"], verdict["basis"]) if line]
    notes = [prose(note, "yellow") for note in (*verdict["notes"], *verdict["depends_on"])]
    return Group(table, *footnotes, *notes, *(prose(example["text"]) for example in verdict["examples"]))


def _choices(position: Position, decision: Decision, rows: _Rows, has_bars: bool, has_chances: bool) -> Table:
    table = Table(box=None, padding=(0, 1), collapse_padding=True, pad_edge=False, header_style="dim")
    goal = [decision.objective] * (decision.objective != "points")
    heading = {Phase.PLAY: "card", Phase.EXCHANGE: "to pass"}.get(decision.kind, decision.kind)
    table.add_column(f"  {heading}", no_wrap=True)
    is_theirs, is_partial = _is_defending(position), decision.completions > 1
    results = [f"{'they' if is_theirs else 'we'} march", "point", "euchred"] * has_chances
    for heading in ["loss", *goal, "points", *[""] * has_bars, *results, *["best in"] * is_partial, ""]:
        table.add_column(heading, justify="right" if heading else "left", no_wrap=True)
    reach = [0.0, *(choice.points for choice in decision.choices)]
    for choice, words in rows:
        error = words["error"] if can_show("±") else words["error"].replace("±", "+/-")
        table.add_row(
            Text("▶ " if choice.action == decision.played else "  ") + _label(position, choice),
            Text(words["loss"], "bold" * choice.is_best),
            *[words["goal"]] * len(goal),
            Text.assemble(words["points"], (f" {error}", "dim")),
            *[_bar(choice.points, min(reach), max(reach))] * has_bars,
            *words["theirs" if is_theirs else "ours"] * has_chances,
            *[words["best_in"]] * is_partial,
            Text(words["mark"], "yellow" if words["mark"] == "unsettled" else GRADE_STYLES[choice.grade]),
        )
    return table


def _their_calls(rows: _Rows) -> list[str]:
    """The columns are of one side as makers, and a pass may leave it to either. Of several swaps, the best is told."""
    lines: dict[str, str] = {}
    for choice, words in rows:
        if words["theirs_line"]:
            lines.setdefault(choice.label.split()[0], f"After {choice.label}, as makers {words['theirs_line']}.")
    return list(lines.values())


def _label(position: Position, choice: Choice) -> Text:
    return prose(choice.name) if choice.name else choice_text(position, choice.action)


def draw_values(position: Position, decision: Decision) -> Group:
    """The two values behind each choice: with the cards hidden, and face up. And how popular it is."""
    table = Table(box=None, padding=(0, 1), pad_edge=False, header_style="dim")
    table.add_column("  points with")
    shown = [("cards hidden", "hidden_points")] * (decision.best.hidden_points is not None) + [
        ("cards face up", "open_points")
    ]
    for heading, _ in shown:
        table.add_column(heading, justify="right")
    table.add_column("might choose it*", justify="right")
    for choice in decision.choices:
        values = (signed(getattr(choice, name)) for _, name in shown)
        table.add_row(Text("  ") + _label(position, choice), *values, percent(choice.popularity or 0))
    return Group(table, Text(f"  * The share of strong players, as estimated by {FITTED}.", "dim"))


def draw_typical_deal(example: TypicalDeal) -> Group:
    """The four hands and each line of play, with a mark at the trick where they part."""
    start, (trick, text) = example.position, parting(*example)
    rows: list[RenderableType] = [Text("A typical deal in which the choice matters", "bold"), draw_seats(start)]
    for line in example.lines:
        choice = spoken(start, line.actions[len(start.actions)])
        rows += ["", prose(f"After {choice}:", "bold"), line_of_play(start, line, trick)]
    return Group(*rows, "", prose(text))


def _is_defending(position: Position) -> bool:
    return position.contract is not None and side_of(position.contract.maker) != side_of(position.turn)


def _bar(points: float, low: float, high: float) -> Text:
    """Losses grow leftwards from a line at zero, and gains rightwards, on a scale from `low` to `high`."""
    scale = BAR_WIDTH / max(high - low, 1.0)
    room = math.ceil(-low * scale)
    cells = "█" * max(round(abs(points) * scale), abs(points) >= 0.05)
    left, right = (cells, "") if points < 0 else ("", cells)
    return Text.assemble((left.rjust(room), "red"), ("│", "dim"), (right, "green"))
