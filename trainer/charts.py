"""A bidding chart laid out for people: its grid and captions, as a printable page, and as CSV."""

import csv
import io
from html import escape
from itertools import product

from solver.charts.chart import LEAST_IN_GROUP, LEAST_SUITS, MOST_ACES, Cell, Chart, Group
from solver.game.cards import card_label
from solver.game.rules import STANDARD
from solver.game.seats import SOUTH
from solver.notation.rules import write_rules
from trainer.wording.hands import table

ACES = {0: "no side ace", 1: "one side ace", MOST_ACES: "two or more"}
SUITS = {4: "4", 3: "3", LEAST_SUITS: "1-2"}
COLUMNS = list(product(ACES, SUITS))
_BOWERS = {"none": "no bower", "left": "left", "right": "right", "both": "both"}
_OTHERS = ("partner", "right opponent", "you", "left opponent")  # North to West
_HUES = {"pass": 215, "call": 135, "alone": 35}
_STYLE = """
body { font: 15px/1.4 system-ui, sans-serif; max-width: 56rem; margin: 1.5rem auto; padding: 0 1rem; color: #1b1f1d }
h1 { font: 600 1.5rem Georgia, serif; margin: 0 }
.rule { border-left: 4px solid #1f6b45; background: #eef5f0; padding: .6rem .9rem }
.grid { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-size: .85em }
th, td { border: 1px solid #fff; padding: .15rem .3rem; text-align: center; white-space: nowrap }
tbody th { text-align: left; font-weight: 500 }
thead th { border-bottom-color: #999 }
td:nth-child(3n + 2) { border-left: 6px solid #fff }
td small { color: #333; margin-left: .25em }
.key { color: #555; font-size: .85rem }
* { print-color-adjust: exact; -webkit-print-color-adjust: exact }
@media print { body { margin: 0; max-width: none; font-size: 12px } }
"""


def title(chart: Chart) -> str:
    spot = chart.spot
    seat = ("First seat", "Second seat", "Third seat", "Dealer")[spot.seat - 1]
    parts = [seat, f"round {spot.round}", f"{card_label(spot.upcard)} {'up' if spot.round == 1 else 'turned down'}"]
    parts += ["score {}-{}".format(*spot.score)] if spot.score else []
    return ", ".join(parts + ([write_rules(spot.rules)] if spot.rules != STANDARD else []))


def notes(chart: Chart) -> list[str]:
    return list(filter(None, [table(chart.spot.styles, _OTHERS, SOUTH), *chart.notes]))


def rule_cost(chart: Chart) -> str:
    rule = chart.rule
    if rule.cost <= rule.cost_error:
        return f"It does as well as the engine's own bidding, to within {rule.cost_error:.3f} points a hand."
    return f"It costs {rule.cost:.3f} ± {rule.cost_error:.3f} points a hand against the engine's own bidding."


def key(chart: Chart) -> str:
    trumps = (
        "Count the left bower as a trump, and leave out the up-card."
        if chart.spot.round == 1
        else "Trump is your longest suit with the left bower; of equals, the one with better bowers, then next."
        " Next is the other suit of the up-card's colour, and green is either of the rest."
    )
    return (
        f"{trumps} A ? marks a group too close to call. From {chart.deals:,} deals in which everyone before passed;"
        f" groups that came up fewer than {LEAST_IN_GROUP} times are blank."
    )


def grid(chart: Chart) -> dict[str, list[Cell | None]]:
    """Each row's label, and its cells in the order of `COLUMNS`."""
    rows = {}
    for suit, trumps, bowers, *_ in chart.cells:
        label = f"{'' if suit == 'up' else suit + ' '}{trumps}{', ' + _BOWERS[bowers] if trumps else ''}"
        rows[label] = [chart.cells.get(Group(suit, trumps, bowers, aces, suits)) for aces, suits in COLUMNS]
    return rows


def word(cell: Cell) -> str:
    return cell.best + "?" * cell.is_close


def _heat(cell: Cell | None) -> str:
    if cell is None:
        return "<td></td>"
    colour = f"hsl({_HUES[cell.best]} 65% {95 - 30 * min(cell.margin, 1):.0f}%)"
    return f'<td style="background:{colour}">{word(cell)}<small>{cell.margin:.1f}</small></td>'


def page(chart: Chart) -> str:
    aces = "".join(f'<th colspan="{len(SUITS)}" scope="colgroup">{label}</th>' for label in ACES.values())
    suits = "".join(f'<th scope="col">{SUITS[suits]} suits</th>' for _, suits in COLUMNS)
    rows = "\n".join(
        f'<tr><th scope="row">{label}</th>{"".join(map(_heat, cells))}</tr>' for label, cells in grid(chart).items()
    )
    remarks = "".join(f"<p>{escape(note)}</p>" for note in notes(chart))
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title(chart))}</title>
<style>{_STYLE}</style>
<h1>{escape(title(chart))}</h1>
{remarks}
<p class="rule"><strong>{escape(str(chart.rule))}</strong> {escape(rule_cost(chart))}</p>
<div class="grid"><table>
<thead><tr><th rowspan="2">trumps, bowers</th>{aces}</tr><tr>{suits}</tr></thead>
<tbody>
{rows}
</tbody></table></div>
<p class="key">The number, and the depth of the colour, show how many points the move gains over the next best.
{escape(key(chart))}</p>
</html>
"""


def spreadsheet(chart: Chart) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, [*Group._fields, *Cell._fields])
    writer.writeheader()
    writer.writerows(chart.rows())
    return text.getvalue()
