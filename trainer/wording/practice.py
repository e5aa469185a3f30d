"""What the quiz, the daily puzzles and the game say."""

from collections.abc import Sequence

from solver.game.actions import Action, Bid
from solver.game.cards import SUIT_NAMES
from solver.game.position import Phase, Position
from solver.game.rules import Rules
from solver.game.seats import SEAT_NAMES, SOUTH
from solver.game.styles import Scouted
from trainer.wording.hands import choice_label
from trainer.wording.numbers import counted

EARLIER_MISTAKE = "One of your mistakes, in other suits"
COMES_BACK = "This one will come back in a quiz."
LOOKALIKES = "Hands on which the opposite is right are mixed in, so the theme does not give the answer away."
MIXED_IN = "Not all of these go the same way: some are look-alikes, on which the opposite is right."
NO_MORE = "There are no more questions that fit your choices."
NO_MISTAKES = "No such mistake is waiting. They come from missed puzzles, and are saved from reviews."
ANSWERED_ELSEWHERE = "You answered this one in another window, and that answer stands."
DAILY_RESULT = "Euchre daily {date} {marks} {right}/{count}"
DAILY_MARKS = ("🟥", "🟩")  # wrong, and right
SEATING = "You sit South, with North as your partner."
BRITISH_QUIZ = "These puzzles are from the British league game, to 11. The joker is the top trump."
PASSED_FOR_YOU = "Your trumps are too weak to play alone, so you were not asked."


def rated(rating: int, change: int) -> str:
    return f"Rating {rating} ({change:+})."


def mistakes_waiting(kept: int, due: int) -> str:
    return f"{counted(kept, 'mistake')} will come back in other suits; {due:,} due now."


def mistakes_saved(new: int, left_out: int = 0) -> str:
    saved = f"Saved {counted(new, 'new mistake')}."
    why = "left out, since a question needs the hand told in full, with nothing supposed."
    return f"{saved} {left_out:,} {'was' if left_out == 1 else 'were'} {why}" if left_out else saved


def _kind(manner: str | Scouted, noun: str) -> str:
    return f"{noun} {manner}" if isinstance(manner, Scouted) else f"{manner} {noun}"


def _a(words: str) -> str:
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def game_terms(rules: Rules, others: Sequence[str | Scouted], hands: int) -> str:
    """`others` is how the other three play, from the player's left. `hands` is for a game that has no target."""
    length = f"{hands} hands for total points" if rules.points else f"Game to {rules.target}"
    left, partner, right = others
    opponents = _kind(left, "opponents") if left == right else f"opponents who are {left} (left) and {right} (right)"
    players = _kind(left, "players") if left == partner == right else f"{_a(_kind(partner, 'partner'))} and {opponents}"
    return f"{length}{' for your own total' * rules.point_race}, with {players}."


def joker_turned(position: Position) -> str:
    """To South, at the start of the hand."""
    is_own, suit = position.dealer == SOUTH, SUIT_NAMES[position.turned]
    turned = f"{'You' if is_own else SEAT_NAMES[position.dealer]} turned up the joker"
    if not position.must_take_joker:
        return f"{turned}. It stands for {suit}, and the bidding goes on."
    if is_own:
        return f"{turned}, and must take it. Trump is named unseen, so {suit} were drawn for you."
    return f"{turned}, named {suit} unseen, and must take it. Nobody else bids."


def anyway(position: Position, action: Action) -> str:
    """The button that overrules the tutor. It names its choice, since a hint beside it may name another."""
    label = choice_label(position, action)
    if position.phase is Phase.EXCHANGE:
        return f"Pass {label.removeprefix('Pass ')} anyway"
    if position.phase is not Phase.BID:
        return f"{position.phase.value.capitalize()} {label} anyway"
    is_named = isinstance(action, Bid) and action.is_call and (action.suit is not None or position.must_take_joker)
    return f"Call {label.lower()} anyway" if is_named else f"{label} anyway"


def game_over(ours: int, theirs: int) -> str:
    return f"{'You win' if ours > theirs else 'You lose' if ours < theirs else 'A draw'}, {ours}-{theirs}."
