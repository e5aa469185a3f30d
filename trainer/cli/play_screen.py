"""A game at the terminal, from the deal to the review. This loads rich."""

from functools import partial

from rich.console import Console
from rich.rule import Rule
from rich.text import Text

from solver.game.actions import Action, Bid, Under, action_label
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_NAMES
from solver.notation import reader
from solver.notation.rules import write_rules
from solver.notation.seats import SeatName
from solver.teaching.reasons import reason
from trainer.cli.asking import ask, show_position
from trainer.cli.drawing import hand_text, prose, trick_text
from trainer.cli.terminal import console, progress_bar, warm_engine
from trainer.cli.verdicts import draw_verdict
from trainer.progress import Progress
from trainer.training import game
from trainer.training.game import PLAYER, GameState, Status
from trainer.wording import hands, training, verdicts

_NAMES = tuple("You" if seat == PLAYER else name for seat, name in enumerate(SEAT_NAMES))


def run(progress: Progress, state: GameState) -> None:
    screen, settings = console(), state.settings
    terms = training.game_terms(settings.rules, settings.strength, game.HANDS_FOR_POINTS)
    screen.print(f"{'Resuming game' if state.step else 'Starting game'} {state.id}. {terms}")
    screen.print(f"{training.SEATING} The tutor is {'on' if settings.tutor else 'off'}.")
    if rules := write_rules(settings.rules):
        screen.print(f"House rules: {rules}.")
    if settings.table:
        screen.print(prose(f"Table: {settings.table.rstrip('.')}."))
    warm_engine()
    _show_deal(screen, state)
    while state.status is not Status.GAME_OVER:
        before = state
        if state.status is not Status.YOUR_TURN:
            state = game.advance(progress, state.id, state.step)
        elif (action := _choose(screen, progress, state)) is not None:
            state = game.act(progress, state.id, state.step, action)
        else:
            screen.print(f"Saved. To carry on: euchre play\nThe hand file is {state.file}", soft_wrap=True)
            return
        _show_change(screen, before, state)
    _finish(screen, progress, state)


def _choose(screen: Console, progress: Progress, state: GameState) -> Action | None:
    position, legal = state.position, state.position.legal_actions()
    if len(legal) == 1:
        deed = "pass" if legal[0] is Bid.PASS else f"play {action_label(legal[0])}"
        screen.print(prose(" ".join([f"You must {deed}.", *hands.reminders(position)]), "dim"))
        return legal[0]
    if doubt := state.rethink:
        warning = verdicts.doubt(action_label(doubt.action), doubt.grade, doubt.loss)
        screen.print(prose(f"Tutor: {warning} Think again, or repeat it to play it anyway.", "yellow"))
    else:
        screen.print()
        show_position(screen, position, with_tricks=False)
    return ask(screen, position, partial(_show_hint, screen, progress, state))


def _show_hint(screen: Console, progress: Progress, state: GameState) -> None:
    decision = game.hint(progress, state.id)
    screen.print(draw_verdict(state.position, decision))
    screen.print(prose(f"Hint: {action_label(decision.best.action)}. {reason(decision)}"))


def _show_deal(screen: Console, state: GameState) -> None:
    position = state.position
    ours, theirs = position.score or (0, 0)
    title = f"Hand {state.hand_number} · us {ours}, them {theirs} · {_NAMES[position.dealer]} dealt"
    screen.print()
    screen.print(
        Rule(prose(f"{title} · {action_label(position.upcard)} up", "bold"), align="left", style="dim"),
        width=min(screen.width, 78),
    )
    # On resuming, the story so far, and the table in case the tutor's question is still open.
    for count in range(len(position.actions)):
        _show_move(screen, position.rewind(count), position.rewind(count + 1))
    if state.rethink:
        show_position(screen, position, with_tricks=False)


def _show_change(screen: Console, before: GameState, state: GameState) -> None:
    position = state.position
    if state.hand_number != before.hand_number:
        _show_deal(screen, state)
    else:
        for count in range(len(before.position.actions), len(position.actions)):
            _show_move(screen, position.rewind(count), position.rewind(count + 1))
    if position.phase is Phase.OVER:
        screen.print(hands.outcome(position, ("us", "them")), style="bold")


def _show_move(screen: Console, before: Position, after: Position) -> None:
    """Bids as they are made, and cards a trick at a time: the table shows the trick under way."""
    if before.phase is Phase.BID:
        screen.print(prose(hands.bid_made(before, after.actions[-1], _NAMES)))
        if isinstance(after.actions[-1], Under) and before.turn == PLAYER:
            screen.print(Text("You took ") + hand_text(after.swapped - before.hand(PLAYER), None) + Text("."))
    elif before.phase is Phase.PLAY and (trick := after.tricks[len(before.tricks) - 1]).is_complete:
        number = len(before.tricks)
        screen.print(
            Text.assemble(f"Trick {number}: ", trick_text(after, number - 1), f"  {_NAMES[trick.winner]} won.")
        )


def _finish(screen: Console, progress: Progress, state: GameState) -> None:
    from trainer.cli.review_screen import show_review
    from trainer.review.grading import review_game
    from trainer.review.settings import Settings

    screen.print(f"\nGame over. {training.game_over(*state.score)}\n", style="bold")
    (record,) = reader.read(game.hand_file(progress, state.id))
    with progress_bar("Reviewing") as update:
        review = review_game(record, Settings(seat=SeatName(PLAYER)), update)
    show_review(review)
    screen.print("\nTo have these mistakes come back in quizzes:", style="dim")
    screen.print(f'euchre review --seat S --save "{state.file}"', soft_wrap=True)
