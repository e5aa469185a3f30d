"""Whether a close verdict goes the other way against other kinds of player."""

from collections.abc import Iterator
from dataclasses import replace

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


def flips(study: Study, threads: int, rival: Action | None = None) -> Iterator[str]:
    """A sentence for each common table at which a close rival, or just the one given, is clearly the better choice."""
    sight, phase, ranking = study.sight, study.sight.position.phase, study.ranking()
    losses, _ = study.losses()
    rivals = [i for i in ranking[1:] if losses[i] < CLOSE[phase] and (rival is None or rival in study.groups[i])]
    if not rivals or study.hidden_share is None or (study.samples < 2 * LEAST_DEALS and not study.tally.is_exact):
        return
    effort = Effort(LEAST_DEALS, max(study.samples // SHARE_OF_DEALS, 2 * LEAST_DEALS), until_known(0.04))
    groups = [study.groups[index] for index in (ranking[0], *rivals)]
    # Timid and bold players differ from experts only in what they bid.
    for style in _PLAYERS if phase is Phase.BID else (Style.EXPERT, Style.CLUB):
        if all(sight.position.styles[seat] is style for seat in SEATS if seat != sight.seat):
            continue
        elsewhere = Sight(replace(sight.position, styles=(style,) * len(SEATS)), sight.model)
        other = Study(elsewhere, study.seed, study.hidden_share, groups, is_shown=False)
        other.run(effort, threads)
        best, loss = other.ranking()[0], other.losses()[0][0]
        if loss >= max(CLEAR * other.tally.errors(VALUE, best)[0], BANDS[Grade.INACCURACY]):
            better, worse = (doing(other.actions[index], phase) for index in (best, 0))
            yield f"At a table of {_PLAYERS[style]}, {better} is better than {worse}, by about {loss:.2f} points."
