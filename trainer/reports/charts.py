"""A bidding chart laid out for people: its heat map and captions, and its CSV."""

import csv
import io
from collections.abc import Sequence
from itertools import product
from typing import Any

from solver.charts import LEAST_IN_GROUP, LEAST_SUITS, MOVES, NO_TRUMP_FIELDS, Cell, Chart, Group, Spot
from solver.game.cards import JOKER, Card, card_label
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SOUTH, left_of
from solver.notation.words.rules import rule_names
from solver.notation.words.table import Table
from trainer.reports.heat import ALONE_TONE, CALL_TONE, PASS_TONE, SPARE_TONES, Heading, Heat, Sign, Tile
from trainer.wording.hands import styles_line

SHADING = "The deeper the colour, the more the move gains over the next best. Any number is that gain in points."
SKETCHED = "This is the engine's first impression. No deals have been played yet, so close squares may change."
# By how many side aces there are, and how many of those are green: a heading, and the same in a sentence.
_ACES = {
    (0, 0): ("no ace", "no side ace"),
    (1, 0): ("next ace", "the next ace"),
    (1, 1): ("green ace", "a green ace"),
    (2, 1): ("one of each", "the next ace and a green one"),
    (2, 2): ("two green", "both green aces"),
    (3, 2): ("all", "all three side aces"),  # told apart only where no trump may be called
}
_SUITS = (4, 3, LEAST_SUITS)
_BOWERS = {"left": "the left", "right": "the right", "both": "both bowers", "joker": "the joker"}
_DOING = {"P": "passing", "C": "calling", "A": "going alone", "N": "no trump", "NA": "no trump alone"}
_OTHERS = ("partner", "right opponent", "you", "left opponent")  # North to West
_SIGNS = dict(
    zip(
        MOVES,
        (
            Sign("P", "Pass", PASS_TONE),
            Sign("C", "Call", CALL_TONE),
            Sign("A", "Go alone", ALONE_TONE),
            Sign("N", "Call no trump", SPARE_TONES[0]),
            Sign("NA", "Go alone in no trump", SPARE_TONES[1]),
        ),
        strict=True,
    )
)


def every_turn(upcard: Card, score: tuple[int, int] | None, rules: Rules, styles: Table) -> list[Spot]:
    """In the order of the bidding."""
    return [
        Spot(seat, round_, upcard, score, rules, styles.styles(left_of(SOUTH, -seat), SOUTH))
        for round_, seat in product((1, 2), (1, 2, 3, 4))
    ]


def turn(spot: Spot) -> str:
    return f"{('First seat', 'Second seat', 'Third seat', 'Dealer')[spot.seat - 1]}, round {spot.round}"


def title(spots: Sequence[Spot]) -> str:
    """Of one turn, of a round, or of all eight turns."""
    spot = spots[0]
    parts = [turn(spot) if len(spots) == 1 else f"Round {spot.round}" if len(spots) == 4 else "All eight turns"]
    parts += [f"{card_label(spot.upcard)} {'up' if spot.round == 1 else 'turned down'}"]
    parts += ["score {}-{}".format(*spot.score)] if spot.score else []
    return ", ".join(parts + ([rule_names(spot.rules)] if spot.rules != STANDARD else []))


def notes(chart: Chart) -> list[str]:
    return list(filter(None, [styles_line(chart.spot.styles, _OTHERS, SOUTH), *chart.notes]))


def rule_cost(chart: Chart) -> str:
    rule = chart.rule
    if rule.cost <= rule.cost_error:
        return f"That does as well as the engine's own bidding, to within {rule.cost_error:.3f} points a hand."
    return f"That costs {rule.cost:.3f} ± {rule.cost_error:.3f} points a hand against the engine's own bidding."


def basis(chart: Chart) -> str:
    spared = " A group got no more once its move was clear." * (chart.played < chart.deals)
    passed = " in which everyone before passed" * (not chart.spot.must_take_joker)
    return f"From {chart.played:,} deals{passed}.{spared}"


def remarks(chart: Chart) -> str:
    """The small print, in one paragraph."""
    return " ".join([rule_cost(chart), basis(chart), *notes(chart)])


def key(spots: Sequence[Spot]) -> str:
    rounds, rules = {spot.round for spot in spots}, spots[0].rules
    joker = " and the joker" * (rules.deck.has_joker and spots[0].upcard != JOKER)
    sentences = [
        f"Rows are the trumps that you hold, with the left bower{joker} but without the up-card.",
        "Columns are your side aces and how many suits you hold (2 includes 1).",
        "The next ace is that of trump's colour, and the other two are green.",
        "In round two, trump is your longest suit; of equals, the one with better bowers, then next."
        " A row is next if that suit has the up-card's colour, and green if not." * (2 in rounds),
        "No trump is valued for the same hands, so a side ace is still one outside that suit."
        * (2 in rounds and rules.notrump),
        "Two moves in a cell are too close to call, and the first has the edge.",
        f"Groups that came up fewer than {LEAST_IN_GROUP} times are blank.",
    ]
    return " ".join(filter(None, sentences))


def heat(chart: Chart) -> Heat:
    return heat_of(chart.spot, chart.cells)


def heat_of(spot: Spot, cells: dict[Group, Cell]) -> Heat:
    # A hand with three side aces and a trump has all four suits.
    aces = {kind: _SUITS[: 1 if kind[0] == 3 else None] for kind in _ACES if kind[0] < 3 or spot.has_no_trump}
    columns, rows = [(kind, suits) for kind, some in aces.items() for suits in some], {}
    for suit, trumps, bowers in dict.fromkeys((group.suit, group.trumps, group.bowers) for group in cells):
        label = f"{'' if suit == 'up' else suit + ' '}{trumps}{f', {bowers}' * bool(trumps)}".replace(
            "none", "no bower"
        )
        groups = (Group(suit, trumps, bowers, count, suits, green) for (count, green), suits in columns)
        rows[label] = [_tile(group, cells[group]) if group in cells else None for group in groups]
    headings = tuple(Heading(_ACES[kind][0], len(some)) for kind, some in aces.items())
    legend = tuple(_SIGNS.values())[: len(spot.allowed)]
    return Heat("trumps / suits", headings, tuple(str(suits) for _, suits in columns), rows, legend)


def _tile(group: Group, cell: Cell) -> Tile:
    best, *rival = (_SIGNS[move] for move in (cell.best, cell.rival) if move)
    verdict = f"{best.meaning.lower()}, as the rules demand"
    if rival and cell.is_close:
        verdict = f"{best.meaning} or {rival[0].meaning}, too close to call".lower()
    elif rival:
        lead = f"{cell.margin:.2f} ± {cell.margin_error:.2f}" if cell.deals else f"about {cell.margin:.1f}, at a glance"
        verdict = f"{best.meaning.lower()}, which beats {_DOING[rival[0].sign]} by {lead}"
    signs = [best, *rival * cell.is_close]
    words = f"{_hand(group)}: {verdict}.{' This is an exception to the rule.' * cell.is_exception}"
    return Tile(
        tuple(each.sign for each in signs), tuple(each.tone for each in signs), cell.margin, words, cell.is_exception
    )


def _hand(group: Group) -> str:
    trumps = ("No trump", "One trump", "Two trumps", "Three trumps", "Four trumps", "Five trumps")[group.trumps]
    trumps += "" if group.suit == "up" else " in next" if group.suit == "next" else " in a green suit"
    bowers = "" if group.bowers == "none" else f" ({' and '.join(map(_BOWERS.__getitem__, group.bowers.split('+')))})"
    suits = "one or two" if group.suits == LEAST_SUITS else ("three", "four")[group.suits - 3]
    return f"{trumps}{bowers}, {_ACES[group.aces, group.green_aces][1]}, {suits} suits"


# New columns go last, so that a sheet built on the older ones still finds them.
CSV_COLUMNS = (
    *(name for name in Group._fields + Cell._fields if name not in ("green_aces", *NO_TRUMP_FIELDS)),
    "green_aces",
    "seat",
    "round",
)


def spreadsheet(charts: Sequence[Chart]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, CSV_COLUMNS + NO_TRUMP_FIELDS * any(chart.spot.rules.notrump for chart in charts))
    writer.writeheader()
    for chart in charts:
        spot: dict[str, Any] = {"seat": chart.spot.seat, "round": chart.spot.round}
        writer.writerows(row | spot for row in chart.rows())
    return text.getvalue()
