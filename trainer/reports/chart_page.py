"""Bidding charts as a page to print: one turn, or several on one sheet. It has no script."""

from collections.abc import Mapping
from html import escape

from solver.charts import Chart, Spot
from trainer.reports import charts
from trainer.reports.heat import Heat, Tile
from trainer.web.assets import assets

_FRAME = """
body { font: 15px/1.4 system-ui, sans-serif; max-width: 100rem; margin: 1.5rem auto; padding: 0 1rem; color: #1b1f1d }
body:has(.single) { max-width: 56rem }
@media print { body { margin: 0; padding: 0; max-width: none } }
"""


def page(found: Mapping[Spot, Chart | str]) -> str:
    """A turn that has no chart has the reason in its place."""
    spots, made = list(found), [chart for chart in found.values() if not isinstance(chart, str)]
    title, is_single = escape(charts.title(spots)), len(spots) == 1
    legend = "".join(
        f'<li><b style="--hue:{tone}">{sign}</b> {meaning}</li>'
        for chart in made[-1:]  # round two may have more moves
        for sign, meaning, tone in charts.heat(chart).legend
    )
    turns = "\n".join(_turn(spot, chart, is_single) for spot, chart in found.items())
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{_FRAME}{assets()["css/heat.css"].text}</style>
<div class="chart-sheet{" single" * is_single}">
<header><h1>{title}</h1><ul class="legend">{legend}</ul></header>
{turns}
<footer>{escape(charts.key(spots))} {escape(charts.SHADING)}</footer>
</div>
</html>
"""


def _turn(spot: Spot, chart: Chart | str, is_single: bool) -> str:
    heading = f"<h2>{charts.turn(spot)}</h2>" * (not is_single)
    if isinstance(chart, str):
        return f"<section>{heading}<p>{escape(chart)}</p></section>"
    remarks = escape(charts.remarks(chart))
    rule = f'<p class="rule">{escape(chart.rule.text)}</p>'
    return f'<section>{heading}{_table(charts.heat(chart))}{rule}<p class="basis">{remarks}</p></section>'


def _table(heat: Heat) -> str:
    headings = "".join(f'<th colspan="{span}" scope="colgroup">{label}</th>' for label, span in heat.headings)
    columns = "".join(f'<th scope="col">{label}</th>' for label in heat.columns)
    rows = "\n".join(
        f'<tr><th scope="row">{label}</th>{"".join(map(_tile, tiles))}</tr>' for label, tiles in heat.rows.items()
    )
    head = f'<thead><tr><th rowspan="2" class="corner">{heat.corner}</th>{headings}</tr><tr>{columns}</tr></thead>'
    return f'<div class="heat grouped"><table>{head}\n<tbody>{rows}</tbody></table></div>'


def _tile(tile: Tile | None) -> str:
    if tile is None:
        return "<td></td>"
    first, *ties = tile.signs
    colours = f"--hue:{tile.tones[0]};--rival:{tile.tones[-1]};--lead:{tile.margin:.2f}"
    rest = f"<i>/{'/'.join(ties)}</i>" if ties else f"<small>{tile.margin:.1f}</small>"
    attributes = f'class="tile" style="{colours}" title="{escape(tile.words)}"'
    return f"<td><span {attributes}><b>{first}{'*' * tile.is_marked}</b>{rest}</span></td>"
