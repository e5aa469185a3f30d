"""A sheet as one web page, with no script, set for A4 or US Letter."""

import re
from html import escape
from itertools import groupby

from solver.game.cards import JOKER, RANK_LABELS, card_label
from trainer.reports.sheets.layout import Block, Heading, Problem, blocks
from trainer.reports.sheets.sheet import Sheet

_RED = re.compile(f"(?:{'|'.join(RANK_LABELS)})?[♥♦]")
_STYLE = """
@page { margin: 15mm; }
body { max-width: 180mm; margin: 1em auto; padding: 0 12px; font: 11pt/1.35 Georgia, serif; color: #000; background: #fff; }
h1 { margin: 0 0 .3em; font-size: 18pt; }
h2 { margin: .9em 0 .3em; font-size: 13pt; break-after: avoid; }
p { margin: .45em 0; break-inside: avoid; }
.new-page { margin-top: 3em; break-before: page; }
.problems { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(75mm, 100%), 1fr)); gap: 4mm; }
.problem { display: flex; flex-direction: column; padding: 3mm; border: 1px solid #777; border-radius: 2mm; break-inside: avoid; }
.problem p { margin: 0; font-size: 10pt; }
.hand { display: flex; gap: 1.5mm; margin: auto 0 2mm; padding-top: 2mm; }
.hand > b { width: 11mm; padding: 4mm 0; border: 1px solid #000; border-radius: 1.5mm; font: bold 13pt Arial, sans-serif; text-align: center; }
.hand small { font-size: 9pt; }
.red { color: #b3202a; }
@media print { body { margin: 0 auto; padding: 0; } .new-page { margin-top: 0; } }
"""  # noqa: E501


def _words(text: str) -> str:
    # The selector keeps a phone from drawing a suit as an emoji.
    coloured = _RED.sub(r'<span class="red">\g<0></span>', escape(text))
    return re.sub("[♠♥♦♣]", "\\g<0>\ufe0e", coloured)


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f'<h2 class="{"new-page" * block.is_new_page}">{_words(block.text)}</h2>'
    if not isinstance(block, Problem):
        return f"<p>{_words(block)}</p>"
    number = f"<b>{block.number}.</b> " if block.number else ""
    facts = "</p><p>".join(map(_words, block.facts))
    faces = (f"<small>{card_label(card)}</small>" if card == JOKER else _words(card_label(card)) for card in block.hand)
    hand = "".join(f"<b>{face}</b>" for face in faces)
    question = f"<p><i>{_words(block.question)}</i></p>"
    return f'<section class="problem"><p>{number}{facts}</p><div class="hand">{hand}</div>{question}</section>'


def html(sheet: Sheet) -> str:
    runs = groupby(blocks(sheet), lambda block: isinstance(block, Problem))
    parts = ((is_problem, "\n".join(map(_block, run))) for is_problem, run in runs)
    body = "\n".join(f'<div class="problems">{part}</div>' if is_problem else part for is_problem, part in parts)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(sheet.title)}</title>
<style>{_STYLE}</style>
</head>
<body>
<h1>{escape(sheet.title)}</h1>
{body}
</body>
</html>
"""
