"""What the course says around a lesson's own text. The reader sits South."""

from collections.abc import Sequence

from puzzles.course import Merit, Tally
from solver.game.actions import Action
from solver.game.cards import CARDS, card_label
from solver.game.position import Phase, Position, Trick
from solver.game.seats import SEAT_NAMES, SOUTH
from solver.support.words import listed
from trainer.wording import hands

NAMES = tuple("You" if seat == SOUTH else name for seat, name in enumerate(SEAT_NAMES))
BETTER = {
    Merit.USUALLY: "usually better",
    Merit.MORE_OFTEN: "more often better than worse",
    Merit.AS_OFTEN: "better about as often as it is worse",
    Merit.LESS_OFTEN: "sometimes better, but more often worse",
    Merit.SELDOM: "seldom better",
    Merit.NO_MATTER: "seldom any better or worse",
}
_WRONG = {
    Merit.USUALLY: "usually wrong",
    Merit.MORE_OFTEN: "more often wrong than right",
    Merit.NO_MATTER: "it seldom matters",
}
ONE_DEAL = "Here is a deal that fits what you could see, picked to show the difference. Others go differently."
METHOD = "Measured by the engine on positions from its own games, with strong players in every seat."


def warning(merit: Merit, truth: str) -> str | None:
    """Under a saying that is no rule. `merit` is that of the lesson's point, which for a myth is its `truth`."""
    if truth:
        return f"Often heard, but {_WRONG.get(merit, 'not a rule')}. {truth}"
    return None if merit.is_ahead else f"A play to look for, and not a rule: it is {BETTER[merit]}."


def question(position: Position) -> str:
    if position.phase is Phase.PLAY:
        return f"What would you {'play' if position.tricks[-1].cards else 'lead'}?"
    if position.phase is Phase.EXCHANGE:
        return "Which card would you pass?"
    return f"What would you {'bid' if position.phase is Phase.BID else 'discard'}?"


def answer(position: Position, actions: Sequence[Action]) -> str:
    return f"Best: {listed([hands.choice_label(position, action) for action in actions], 'or')}."


def trick(number: int, played: Trick) -> str:
    cards = (f"{NAMES[seat]} {card_label(card)}" for seat, card in zip(played.seats, played.cards, strict=False))
    return f"Trick {number}: {', '.join(cards)}." + f" {NAMES[played.winner]} won it." * played.is_complete


def moves(position: Position, start: int) -> str:
    """The bidding from action number `start`, or else the trick that has just ended."""
    if position.plays:
        said = [trick(number, each) for number, each in enumerate(position.tricks, 1) if each.cards][-1:]
    else:
        said = [hands.bid_made(*step, NAMES) for step in position.history()[start : len(position.bids)]]
        if position.discard is not None and position.discard in CARDS:
            said.append(f"{NAMES[position.dealer]} discarded {card_label(position.discard)}.")
        said += [hands.passes(position, NAMES).replace("and You", "and you") + "."] * bool(position.passed)
    return " ".join([*said, _outcome(position)] if position.phase is Phase.OVER else said)


def instead(position: Position, action: Action, end: Position) -> str:
    call = f"{hands.call(end, NAMES)}. " if position.phase is Phase.BID and end.contract else ""
    return f"The same deal, had you chosen “{hands.choice_label(position, action)}”: {call}{_outcome(end)}"


def _outcome(end: Position) -> str:
    return hands.outcome(end, ("your side", "them"))


def findings(tally: Tally, where: str = "") -> str:
    """How often a saying was right, and what going the wrong way costs."""
    count, right, wrong = tally.positions, tally.right, tally.wrong
    said = [
        f"Of {count} {f'positions {where}' if where else 'such positions'}, the saying is right in {right or 'none'} "
        f"and wrong in {wrong or 'none'}."
    ]
    if close := count - right - wrong:
        said.append(f"The other {'one is' if close == 1 else f'{close} are'} too close to matter.")
    if right and right >= wrong:
        said.append(f"Where it is right, breaking it costs {tally.saved / right:.2f} points on average.")
    elif wrong:
        said.append(f"Where it is wrong, following it costs {tally.lost / wrong:.2f} points on average.")
    return " ".join(said)


def standing(marks: Sequence[bool], needed: int, window: int) -> str:
    if not marks:
        return f"To master it, get {needed} of your last {window} puzzles right."
    so_far = f"{sum(marks)} right of {'your last ' * (len(marks) == window)}{len(marks)}."
    return (
        f"Mastered: {so_far}" if sum(marks) >= needed else f"{so_far} To master it, get {needed} of your last {window}."
    )


def course_standing(mastered: int, lessons: int) -> str:
    return f"{mastered} of {lessons} lessons mastered."
