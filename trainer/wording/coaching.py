"""What a review opens with, and what Progress says of a leak."""

from collections.abc import Sequence

from solver.explain import Theme, in_prose
from solver.game.actions import Action, Bid
from solver.game.cards import NO_TRUMP
from solver.game.position import Phase, Position
from solver.game.seats import seat_number, side_of
from solver.results import Choice, Decision, doing
from solver.support.words import capitalised, percent
from trainer.review.habits import Trend
from trainer.wording.numbers import counted
from trainer.wording.verdicts import cost

NO_ORDER = "To see whether a leak is shrinking, name the files by number or date, as game-1 or 2027-01-31."
_SEATS = ("First seat", "Second seat", "Third seat", "Dealer")
_CHANGES = {"shrinking": "It is shrinking", "growing": "It is growing", None: "No clear change"}


def where(game: str, hand: int, *moment: str) -> str:
    return ", ".join([f"{game}, hand {hand}" if game else f"Hand {hand}", *moment])


def standing(position: Position) -> str:
    """Of the seat on turn: `First seat, ahead 9-6.`"""
    seat = _SEATS[seat_number(position.turn, position.dealer) - 1]
    if position.score is None:
        return f"{seat}."
    ours, theirs = position.score[side_of(position.turn)], position.score[1 - side_of(position.turn)]
    return f"{seat}, {'ahead' if ours > theirs else 'behind' if ours < theirs else 'tied'} {ours}-{theirs}."


def _is_leading(position: Position) -> bool:
    return position.phase is Phase.PLAY and not position.tricks[-1].cards


def _deed(position: Position, choice: Choice) -> str:
    deed = in_prose(doing(f"the {choice.name}" if choice.name else choice.action, position.phase), position)
    if position.turn == position.dealer:
        deed = deed.replace("ordering", "picking it up")
    return deed.replace("playing", "leading") if _is_leading(position) else deed


def erred(position: Position, decision: Decision) -> str:
    assert decision.played is not None
    own = decision.choice(decision.played)
    return f"{capitalised(_deed(position, own))} cost {cost(decision, own)}. Better: {_deed(position, decision.best)}."


def feat(position: Position, action: Action, avoided: Sequence[Theme]) -> str:
    if not isinstance(action, Bid):
        if position.phase is Phase.PLAY:
            return "A hard lead found" if _is_leading(position) else "A hard card found"
        cards = {Phase.DISCARD: "A hard discard found", Phase.EXCHANGE: "The right card passed"}
        return cards.get(position.phase, "A hard swap found")
    if action.suit == NO_TRUMP and Theme.NO_TRUMP_CALL in avoided:
        return "A no-trump call found"
    if action is Bid.PASS:
        return "A patient pass" if Theme.MISSED_WAIT in avoided else "A disciplined pass"
    feats = {
        Theme.DONATION: "A sound donation",
        Theme.MISSED_LONER: "A loner found",
        Theme.MISSED_NEXT: "A next call found",
        Theme.THIN_LONER: "Partner rightly kept in",
        Theme.TAKING_OVER: "A take-over found",
        Theme.DEFENDING_ALONE: "A lone defence found",
    }
    return next((feats[theme] for theme in avoided if theme in feats), "A hard call found")


def praised(position: Position, decision: Decision, error: Choice, difficulty: float) -> str:
    return (
        f"{capitalised(_deed(position, decision.best))} was right. An estimated {percent(min(difficulty, 0.99))} of"
        f" strong players go wrong here, most often by {_deed(position, error)}, which costs {cost(decision, error)}."
    )


def tested(errors: int, chances: int) -> str:
    if not chances:
        return "No decision left room for an error."
    if chances == 1:
        return f"One decision left room for an error, and it was {'made' if errors else 'avoided'}."
    share = f"{chances - errors:,} of the" if errors else "all" if chances > 2 else "both of the"
    return f"Right in {share} {chances:,} decisions that left room for an error."


def tally(lost: float, errors: int, chances: int, is_habit: bool) -> str:
    """The points come first, since they order the leaks."""
    count = "One slip" if errors == 1 else f"{'A habit: ' * is_habit}{errors:,} errors"
    return f"{lost:.2f} points lost. {count}{f' in {chances:,} chances' if chances > 1 else ', at the only chance'}."


def missed(lost: float, misses: int, answers: int) -> str:
    return f"{lost:.2f} points lost. Missed {misses:,} of {answers:,}."


def trend_in_games(trend: Trend, games: int) -> str:
    first, last = (f"{count:,} games" if count > 1 else "game" for count in (games // 2, games - games // 2))
    earlier, later = trend
    return (
        f"{_CHANGES[trend.direction]}: {counted(earlier.errors, 'error')} in {counted(earlier.chances, 'chance')} over"
        f" the first {first}, and {later.errors:,} in {later.chances:,} over the last {last}."
    )


def trend_in_answers(trend: Trend) -> str:
    earlier, later = trend
    return (
        f"{_CHANGES[trend.direction]}: you missed {earlier.errors:,} of your first {earlier.chances:,} new puzzles on"
        f" it, and {later.errors:,} of the last {later.chances:,}."
    )
