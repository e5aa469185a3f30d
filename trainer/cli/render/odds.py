"""Answers to questions of odds, drawn for a terminal."""

from collections.abc import Sequence

from rich.table import Table

from solver.support.words import percent
from trainer.cli.render.drawing import prose
from trainer.cli.render.terminal import console
from trainer.reports.odds import Answer


def show_answers(answers: Sequence[Answer]) -> None:
    screen = console()
    for index, answer in enumerate(answers):
        headline, *rest = answer["sentences"]
        print(end="\n" * bool(index))
        screen.print(prose(headline, "bold"))
        if any(row["chance"] for row in answer["rows"]):
            table = Table("", box=None, header_style="dim", pad_edge=False)
            table.add_column("given the bids and play", justify="right")
            table.add_column("by counting alone", justify="right")
            for row in answer["rows"]:
                table.add_row(prose(f"  {row['label']}"), percent(row["chance"]), percent(row["by_deal"]))
            screen.print(table)
        for sentence in rest:
            screen.print(prose(sentence))
