"""A grid in a sentence or two: where each choice is best."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from solver.game.actions import Bid, is_card
from solver.game.cards import SUIT_NAMES
from solver.game.position import Phase
from solver.game.seats import side_of
from solver.results import Choice
from solver.support.words import listed, the_card
from trainer.reports.grids.axes import Axis, Layout
from trainer.reports.grids.grid import Cell, Grid
from trainer.wording.numbers import counted

_NOUNS = {Axis.SCORE: "score", Axis.UPCARD: "up-card", Axis.SEAT: "turn", Axis.TABLE: "table"}
_MOST_LISTED = 8  # scores, one by one
_At = tuple[int, int]


class _Block(NamedTuple):
    rows: tuple[int, ...]
    columns: tuple[int, ...]

    @property
    def places(self) -> set[_At]:
        return {(row, column) for row in self.rows for column in self.columns}


def summary(grid: Grid) -> str:
    """Whoever follows it takes the best choice in every cell, or one that ties with the best."""
    layout, cells = grid.layout, {(cell.place.row, cell.place.column): cell for cell in grid.cells}
    noun, best = _NOUNS[layout.axis], {at: _best_deeds(cell) for at, cell in cells.items()}
    # The commonest choice needs no list. Being first in a tie counts for a little more than being second.
    usual = Counter(deed for deeds in best.values() for deed in (deeds[0], *deeds)).most_common(1)[0][0]
    left, sentences = {at for at in best if usual not in best[at]}, []
    while left:
        deed = Counter(best[at][0] for at in sorted(left)).most_common(1)[0][0]
        wanted = {at for at in left if deed in best[at]}
        sentences.append(f"{deed} {_where(layout, wanted, {at for at in best if deed not in best[at]})}.")
        left -= wanted
    everywhere = f"{'with' if layout.axis is Axis.UPCARD else 'at'} every {noun}"
    sentences.append(f"Otherwise {usual[0].lower()}{usual[1:]}." if sentences else f"{usual} {everywhere}.")
    # Touching cards are equal, and not close.
    if ties := sum(any(choice.loss_error for choice in cell.best[1:]) for cell in grid.cells):
        sentences.append(f"It is too close to call for {ties} of the {counted(len(best), noun)}.")
    return " ".join(sentences)


def _best_deeds(cell: Cell) -> list[str]:
    return [_deed(cell, choice) for choice in cell.best]


def _deed(cell: Cell, choice: Choice) -> str:
    position, action, label = cell.place.position, choice.action, cell.label(choice)
    if is_card(action):
        verb = {Phase.DISCARD: "Discard", Phase.EXCHANGE: "Pass"}.get(position.phase, "Play")
        return f"{verb} {label if choice.name else the_card(action)}"
    is_defending = side_of(position.turn) != side_of(position.dealer)
    if action is Bid.ORDER and is_defending and choice.ours.euchred > 2 / 3:
        return "Donate (order it up, expecting a euchre)"
    is_named = isinstance(action, Bid) and (action.suit is not None or position.must_take_joker)
    return f"Call {label.lower()}" if is_named else label


def _where(layout: Layout, wanted: set[_At], barred: set[_At]) -> str:
    """The shortest words that take in every wanted cell and no barred one."""
    rows, columns = range(len(layout.rows)), range(len(layout.columns))

    def widest(some: tuple[int, ...]) -> _Block:
        return _Block(some, tuple(column for column in columns if all((row, column) not in barred for row in some)))

    def in_words(candidates: list[_Block]) -> str:
        return "; ".join(_PHRASES[layout.axis](layout, block) for block in _cover(layout, wanted, candidates))

    if layout.axis is not Axis.SCORE:
        return in_words([widest(some) for size in rows for some in combinations(rows, size + 1)])
    bands = [widest(tuple(rows[first:last])) for first, last in combinations(range(len(rows) + 1), 2)]
    ways = [
        in_words([_Block(band.rows, tuple(run)) for band in bands for run in _runs(band.columns)]),
        in_words(bands),
        in_words([widest((row,)) for row in rows]),
    ]
    if len(wanted) <= _MOST_LISTED:
        ways.append("at " + listed([f"{us}-{them}" for us, them in sorted(wanted)], "or"))
    return min(ways, key=len)


def _cover(layout: Layout, wanted: set[_At], candidates: list[_Block]) -> list[_Block]:
    blocks, left = list[_Block](), set(wanted)
    while left:
        # Of equals, whole rows and columns take the fewest words, and then the smallest says the least about ties.
        block = max(candidates, key=lambda each: (len(each.places & left), _wholes(layout, each), -len(each.places)))
        blocks.append(_trimmed(layout, block, wanted))
        left -= block.places
    return blocks


def _wholes(layout: Layout, block: _Block) -> int:
    return (len(block.rows) == len(layout.rows)) + (len(block.columns) == len(layout.columns))


def _trimmed(layout: Layout, block: _Block, wanted: set[_At]) -> _Block:
    """Without the columns that it holds only for their ties or blanks."""
    if len(block.columns) == len(layout.columns):
        return block
    used = [column for column in block.columns if any((row, column) in wanted for row in block.rows)]
    if layout.axis is Axis.SCORE:  # a run reads better for having no gaps
        runs = ([column for column in run if column in used] for run in _runs(block.columns))
        used = [column for run in runs if run for column in range(run[0], run[-1] + 1)]
    return block._replace(columns=tuple(used))


def _runs(numbers: Sequence[int]) -> list[list[int]]:
    return [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]


def _scores(layout: Layout, block: _Block) -> str:
    def points(who: str, some: tuple[int, ...]) -> str:
        runs = ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run) for run in _runs(some))
        return f"{who} have {listed([part for run in runs for part in run], 'or')}" * (len(some) < len(layout.rows))

    if len(block.places) == 1:
        return f"at {block.rows[0]}-{block.columns[0]}"
    return "when " + " and ".join(filter(None, [points("you", block.rows), points("they", block.columns)]))


def _upcards(layout: Layout, block: _Block) -> str:
    state = "up" if layout.places[0].position.round == 1 else "turned down"
    if len(block.columns) == len(layout.columns):
        return f"with any {listed([SUIT_NAMES[suit][:-1] for suit in block.rows], 'or')} {state}"
    cards = [the_card(place.position.upcard) for place in layout.places if (place.row, place.column) in block.places]
    return f"with {listed(cards, 'or')} {state}"


def _seats(layout: Layout, block: _Block) -> str:
    seats = [("as " if row == 3 else "in ") + layout.rows[row] for row in block.rows]
    where = "from any seat" if len(seats) == len(layout.rows) else listed(seats, "or")
    return f"{where} in {'either round' if len(block.columns) == 2 else 'round ' + layout.columns[block.columns[0]]}"


def _tables(layout: Layout, block: _Block) -> str:
    partner, opponents = (listed([layout.rows[each] for each in some], "or") for some in block)
    parts = [f"with {'an' if partner[0] in 'aeiou' else 'a'} {partner} partner", f"against {opponents} opponents"]
    return " ".join(part for part, some in zip(parts, block, strict=True) if len(some) < len(layout.rows))


_PHRASES: dict[Axis, Callable[[Layout, _Block], str]] = {
    Axis.SCORE: _scores,
    Axis.UPCARD: _upcards,
    Axis.SEAT: _seats,
    Axis.TABLE: _tables,
}
