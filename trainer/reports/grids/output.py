"""A grid as a heat map, and as JSON."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from solver.game.actions import Action, Bid, Under, action_label
from solver.game.cards import JOKER, SUIT_SYMBOLS
from solver.results import doing
from solver.support.words import listed
from trainer.reports.grids.grid import Cell, Grid, Guess
from trainer.reports.grids.summary import summary
from trainer.reports.heat import ALONE_TONE, CALL_TONE, PASS_TONE, SPARE_TONES, Heading, Heat, Sign, Tile
from trainer.wording.hands import choice_label

_BID_SIGNS = {Bid.PASS: "P", Bid.ORDER: "O", Bid.ORDER_ALONE: "A", Bid.DEFEND_ALONE: "D", Bid.REDEAL: "R"}
_BID_SIGNS |= {Bid.TAKE_OVER: "T", Bid.NO_TRUMP: "N", Bid.NO_TRUMP_ALONE: "NA"}
_BID_TONES = {Bid.PASS: PASS_TONE, Bid.ORDER: CALL_TONE, Bid.ORDER_ALONE: ALONE_TONE}


def key(grid: Grid) -> str:
    blanks = " A blank cannot arise with these cards." * any(None in row for row in heat(grid).rows.values())
    scale = " With a score, that is the gain in your chance of winning the game, on the scale of a point."
    is_scored = any(cell.decision.objective == "win" for cell in grid.cells)
    return (
        f"The number is the best choice's lead over the next, in points.{scale * is_scored}"
        f" Choices joined by / are within error of each other.{blanks}"
    )


def to_dict(grid: Grid) -> dict[str, Any]:
    cells = [cell.to_dict() for cell in grid.cells]
    return {"vary": grid.layout.axis.value, "summary": summary(grid), "notes": grid.notes, "cells": cells}


def heat(grid: Grid, guesses: Sequence[Guess] = ()) -> Heat:
    layout, signs = grid.layout, _signs(grid, guesses)
    rows: list[list[Tile | None]] = [[None] * len(layout.columns) for _ in layout.rows]
    for place, action in guesses:
        sign, meaning, tone = signs[action]
        rows[place.row][place.column] = Tile((sign,), (tone,), 0.0, f"{meaning}, at a glance.", is_guess=True)
    for cell in grid.cells:
        best = [signs[choice.name or choice.action] for choice in cell.best]
        tile = Tile(tuple(each.sign for each in best), tuple(each.tone for each in best), _margin(cell), _words(cell))
        rows[cell.place.row][cell.place.column] = tile._replace(keys=cell.place.keys)
    shown = {layout.rows[row]: rows[row] for row in sorted({place.row for place in layout.places})}
    legend = tuple(sign for sign in signs.values() if sign.sign != sign.meaning)
    return Heat(layout.titles[0], (Heading(layout.titles[1], len(layout.columns)),), layout.columns, shown, legend)


def _signs(grid: Grid, guesses: Sequence[Guess]) -> dict[Action | str, Sign]:
    """In the order in which the cells come, so that none changes colour while the grid fills."""
    signs: dict[Action | str, Sign] = {}
    swaps, unnamed = count(1), count(1)
    # A card that is not certain is the same choice in every cell, whichever card it likeliest is there.
    found = [(choice.name or choice.action, cell.label(choice)) for cell in grid.cells for choice in cell.best]
    for action, label in [*((guess, choice_label(place.position, guess)) for place, guess in guesses), *found]:
        if action in signs:
            continue
        if isinstance(action, str):
            sign = f"x{next(unnamed)}"
        else:
            sign = f"U{next(swaps)}" if isinstance(action, Under) else _sign(action)
        taken = {each.tone for each in signs.values()}
        free = (tone for tone in (CALL_TONE, *SPARE_TONES, ALONE_TONE) if tone not in taken)
        tone = _BID_TONES.get(action) if isinstance(action, Bid) else None
        if tone is None or tone in taken:
            tone = next(free, SPARE_TONES[-1])
        signs[action] = Sign(sign, label, tone)
    return signs


def _sign(action: Action) -> str:
    if not isinstance(action, Bid):
        return "Jk" if action == JOKER else action_label(action)
    return (
        _BID_SIGNS[action]
        if action.suit is None or action in _BID_SIGNS
        else SUIT_SYMBOLS[action.suit] + "A" * action.is_alone
    )


def _margin(cell: Cell) -> float:
    return cell.rival.loss if cell.rival else 0.0


def _words(cell: Cell) -> str:
    first, *others = map(cell.label, cell.decision.choices)
    first = first[0].upper() + first[1:]
    others = [label[0].lower() + label[1:] if label[1:2].islower() else label for label in others]
    if cell.rival is None:
        return f"{first} is the only choice."
    if ties := len(cell.best) - 1:
        return f"{listed([first, *others[:ties]], 'or')}: too close to call."
    rival = doing(cell.label(cell.rival) if cell.rival.name else cell.rival.action, cell.decision.kind)
    return f"{first}, which beats {rival} by {cell.rival.loss:.2f} ± {cell.rival.loss_error:.2f}."
