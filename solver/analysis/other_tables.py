"""Whether a close verdict goes the other way against other kinds of player."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from solver.analysis.effort import CLEAR, until_known
from solver.analysis.sight import Sight
from solver.analysis.study import Effort, Study
from solver.analysis.tally import VALUE
from solver.analysis.verdict import BANDS, Grade, doing
from solver.game.actions import Action
from solver.game.position import Phase
from solver.game.seats import SEATS
from solver.game.styles import Style

# A rival further behind than this is not tried. Tables differ far more over bids than over cards.
CLOSE = {Phase.BID: 0.25, Phase.DISCARD: 0.1, Phase.PLAY: 0.1}
LEAST_DEALS = 256
SHARE_OF_DEALS = 4  # each table gets at most this fraction of the deals that the verdict took
_PLAYERS = {
    Style.EXPERT: "experts",
    Style.CLUB: "club players",
    Style.TIMID: "timid players",
    Style.BOLD: "bold players",
}


def tables_to_try(study: Study, threads: int, rival: Action | None = None) -> list[Callable[[], str]]:
    """A job for each common table. It gives a sentence if a close rival, or the one given, is clearly better there."""
    sight, phase, ranking = study.sight, study.sight.position.phase, study.ranking()
    losses, _ = study.losses()
    rivals = [i for i in ranking[1:] if losses[i] < CLOSE[phase] and (rival is None or rival in study.groups[i])]
    if not rivals or study.hidden_share is None or (study.samples < 2 * LEAST_DEALS and not study.tally.is_exact):
        return []
    groups = [study.groups[index] for index in (ranking[0], *rivals)]
    # Timid and bold players differ from experts only in what they bid.
    return [
        partial(_flip, study, groups, style, threads)
        for style in (_PLAYERS if phase is Phase.BID else (Style.EXPERT, Style.CLUB))
        if any(sight.position.styles[seat] is not style for seat in SEATS if seat != sight.seat)
    ]


def _flip(study: Study, groups: list[list[Action]], style: Style, threads: int) -> str:
    position = replace(study.sight.position, styles=(style,) * len(SEATS))
    other = Study(
        Sight(position, study.sight.model), study.seed, study.hidden_share, groups, study.worth, is_shown=False
    )
    other.run(Effort(LEAST_DEALS, max(study.samples // SHARE_OF_DEALS, 2 * LEAST_DEALS), until_known(0.04)), threads)
    best, loss = other.ranking()[0], other.losses()[0][0]
    if loss < BANDS[Grade.INACCURACY] or loss < CLEAR * other.tally.errors(VALUE, best)[0]:
        return ""
    better, worse = (doing(other.actions[index], position.phase) for index in (best, 0))
    return f"At a table of {_PLAYERS[style]}, {better} is better than {worse}, by about {loss:.2f} points."
