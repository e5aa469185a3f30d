"""`euchre play`."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from solver.engine import default_engine
from solver.explain import reason
from solver.game.actions import Action, Bid, Under, action_label
from solver.game.errors import InputError
from solver.game.position import Phase, Position
from solver.game.seats import SEAT_NAMES
from solver.notation import reader
from solver.notation.words.rules import parse_rules, rule_names
from solver.notation.words.seats import SeatName
from solver.results import Decision
from trainer.cli.options import HouseRules, TableStyles
from trainer.cli.render.asking import ask, pause, show_earlier_tricks, show_heading, show_position
from trainer.cli.render.drawing import hand_text, prose, trick_text
from trainer.cli.render.terminal import console, progress_bar, warm_engine
from trainer.cli.render.verdicts import draw_verdict
from trainer.cli.streams import warn
from trainer.practice.play import game, replay
from trainer.practice.play.game import GameState
from trainer.practice.play.replay import Replay
from trainer.practice.play.settings import Settings, Strength
from trainer.practice.play.stored_game import PLAYER, Rethink, Status
from trainer.storage import Progress
from trainer.wording import after_hand, hands, practice, verdicts

_NAMES = tuple("You" if seat == PLAYER else name for seat, name in enumerate(SEAT_NAMES))


def play(
    strength: Annotated[
        Strength | None, typer.Option(case_sensitive=False, help="Of the other three players. By default, expert.")
    ] = None,
    rules: HouseRules = None,
    table: TableStyles = None,
    tutor: Annotated[
        bool | None, typer.Option("--tutor/--no-tutor", help="Offer a rethink before a mistake. On by default.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, max=2**63 - 1, metavar="N", help="Fix the deals.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Start a new game, even if one is unfinished.")] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Carry on with the last game, and never start one.")] = False,
    number: Annotated[
        int | None, typer.Option("--game", min=1, metavar="N", help="Carry on with an earlier game.")
    ] = None,
) -> None:
    """Play a game against the engine, with hints and a tutor.

    With no options, it carries on with the game that you played last, if that is unfinished.
    """
    wants_new = new or any(option is not None for option in (strength, rules, table, tutor, seed))
    if wants_new and (resume or number):
        raise InputError("A game keeps the settings that it began with.", "Resume it with no other option.")
    house_rules = parse_rules(rules) if rules else Settings.rules
    settings = Settings(strength or Settings.strength, house_rules, tutor is not False, seed, table or "")

    progress = Progress()
    state = game.current(progress, number) if number else game.latest(progress)
    if state is None and (last := game.last_played(progress)) and last.problem:
        warn(f"euchre: {last.problem}")
    if state and state.status is Status.GAME_OVER and not number:
        state = None
    if state is None and resume:
        raise InputError("There is no unfinished game.", "Start one: euchre play")
    progress.check()
    if state and wants_new:
        print(f"Your unfinished game is kept: euchre play --game {state.id}")

    _run(progress, game.start(progress, settings) if wants_new or state is None else state)


def _run(progress: Progress, state: GameState) -> None:
    screen, settings = console(), state.settings
    screen.print(prose(f"{'Resuming game' if state.step else 'Starting game'} {state.id}. {state.terms}"))
    screen.print(f"{practice.SEATING} The tutor is {'on' if settings.tutor else 'off'}.")
    if rules := rule_names(settings.rules):
        screen.print(f"House rules: {rules}.")
    if settings.table:
        screen.print(prose(f"Table: {settings.table.rstrip('.')}."))
    warm_engine(settings.rules)
    _show_deal(screen, state)
    while state.status is not Status.GAME_OVER:
        before = state
        if state.status is Status.THEIR_TURN or (
            state.status is Status.HAND_OVER and _look_back(screen, progress, state, "next hand")
        ):
            state = game.advance(progress, state.id, state.step)
        elif state.status is Status.YOUR_TURN and (action := _own_choice(screen, progress, state)) is not None:
            state = game.act(progress, state.id, state.step, action)
        else:
            is_last = (last := game.last_played(progress)) and last.id == state.id
            again = "euchre play" if is_last else f"euchre play --game {state.id}"
            screen.print(f"Saved. To carry on: {again}\nThe hand file is {state.file}", soft_wrap=True)
            return
        if state.hand_number == before.hand_number:
            _show_moves(screen, state.position, len(before.position.actions))
            _show_notices(screen, state.notices[len(before.notices) :])
        else:
            _show_deal(screen, state)
    screen.print(f"\nGame over. {practice.game_over(*state.score)}", style="bold")
    _look_back(screen, progress, state, "review the game")
    _review(screen, progress, state)


def _look_back(screen: Console, progress: Progress, state: GameState, onward: str) -> bool:
    """Shows every card of the hand just over, and replays it as often as asked. False if the player quits."""
    hand, choices = state.position, dict(enumerate(replay.decisions(state.position), 1))
    _show_cards(screen, hand)
    while key := pause(screen, onward, {"r": "replay this hand"} if choices else {}):
        screen.print(f"From which of your decisions? {after_hand.UNRATED}")
        if number := pause(screen, "none", {str(n): after_hand.decision(*step) for n, step in choices.items()}):
            at = len(choices[int(number)][0].actions)
            _replay(screen, replay.start(progress, state.id, state.hand_number, at))
    return key is not None


def _replay(screen: Console, again: Replay) -> None:
    show_heading(screen, f"Replay from {hands.moment(again.position)}, unrated")
    show_earlier_tricks(screen, again.position)
    while again.status is not Status.HAND_OVER:
        count = len(again.position.actions)
        if again.status is Status.THEIR_TURN:
            again = again.advanced(default_engine())
        elif (action := _choose(screen, again.seen, partial(game.advice, again.status, again.seen))) is not None:
            again = again.after([action])
        else:
            screen.print("You left the replay.")
            return
        _show_moves(screen, again.seen, count)
    screen.print(after_hand.compared(again.position.points(PLAYER), again.original.points(PLAYER)))


def _show_cards(screen: Console, hand: Position) -> None:
    for seat, name in enumerate(_NAMES):
        screen.print(Text(f"  {name:<6} ") + hand_text(after_hand.cards_played_with(hand, seat), hand.trump))
    screen.print(prose(f"  {after_hand.kitty(hand)}"))


def _own_choice(screen: Console, progress: Progress, state: GameState) -> Action | None:
    return _choose(screen, state.position, partial(game.hint, progress, state), state.rethink)


def _choose(
    screen: Console, position: Position, advise: Callable[[], Decision], doubt: Rethink | None = None
) -> Action | None:
    legal = position.legal_actions()
    if len(legal) == 1:
        deed = "pass" if legal[0] is Bid.PASS else f"play {action_label(legal[0])}"
        screen.print(prose(" ".join([f"You must {deed}.", *hands.reminders(position)]), "dim"))
        return legal[0]
    if doubt:
        warning = verdicts.tutor_warning(hands.spoken(position, doubt.action), doubt.grade, doubt.loss, doubt.words)
        screen.print(prose(f"Tutor: {warning} Think again, or repeat it to play it anyway.", "yellow"))
    else:
        screen.print()
        show_position(screen, position, with_tricks=False)
    action = ask(screen, position, partial(_show_hint, screen, position, advise, doubt.action if doubt else None))
    if doubt and doubt.reason and action == doubt.action:
        screen.print(prose(f"Tutor: {doubt.reason}", "yellow"))
    return action


def _show_hint(screen: Console, position: Position, advise: Callable[[], Decision], doubted: Action | None) -> None:
    decision = advise()
    screen.print(draw_verdict(position, decision))
    screen.print(prose(f"Hint: {hands.spoken(position, decision.best.action)}. {reason(decision, doubted)}"))


def _show_deal(screen: Console, state: GameState) -> None:
    position = state.position
    ours, theirs = position.score or (0, 0)
    title = f"Hand {state.hand_number} · us {ours}, them {theirs} · {_NAMES[position.dealer]} dealt"
    show_heading(screen, f"{title} · {hands.upcard_label(position)} up")
    _show_notices(screen, state.notices)
    # On resuming, the story so far, and the table in case the tutor's question is still open.
    _show_moves(screen, position, 0)
    if state.rethink:
        show_position(screen, position, with_tricks=False)


def _show_notices(screen: Console, notices: list[str]) -> None:
    for notice in notices:
        screen.print(prose(notice, "cyan"))


def _show_moves(screen: Console, position: Position, start: int) -> None:
    for count in range(start, len(position.actions)):
        _show_move(screen, position.rewind(count), position.rewind(count + 1))
    if position.phase is Phase.OVER:
        screen.print(hands.outcome(position, ("us", "them")), style="bold")


def _show_move(screen: Console, before: Position, after: Position) -> None:
    """Bids as they are made, and cards a trick at a time: the table shows the trick under way."""
    if before.is_answering and before.rules.is_variant and after.actions[-1] is Bid.PASS:
        return  # up to three of these follow every call
    if before.phase is Phase.BID:
        screen.print(prose(hands.bid_made(before, after.actions[-1], _NAMES)))
        if isinstance(after.actions[-1], Under) and before.turn == PLAYER:
            screen.print(Text("You took ") + hand_text(after.swapped - before.hand(PLAYER), None) + Text("."))
    elif before.phase is Phase.EXCHANGE and after.phase is not Phase.EXCHANGE:
        screen.print(prose(f"{hands.passes(after.view(PLAYER), _NAMES)}."))
    elif before.phase is Phase.PLAY and (trick := after.tricks[len(before.tricks) - 1]).is_complete:
        number = len(before.tricks)
        screen.print(
            Text.assemble(f"Trick {number}: ", trick_text(after, number - 1), f"  {_NAMES[trick.winner]} won.")
        )


def _review(screen: Console, progress: Progress, state: GameState) -> None:
    from trainer.cli.render.review import review_page
    from trainer.review.grading import review_game
    from trainer.review.settings import Settings as ReviewSettings

    screen.print()
    (record,) = reader.read(game.hand_file(progress, state.id))
    with progress_bar("Reviewing") as update:
        review = review_game(
            record, ReviewSettings(seat=SeatName(PLAYER), helped=game.helped(progress, state.id)), update
        )
    screen.print(review_page(review))
    screen.print("\nTo have these mistakes come back in quizzes:", style="dim")
    screen.print(f'euchre review --seat S --save "{state.file}"', soft_wrap=True)
