"""Grading every unforced decision of a game from the view of the player who made it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from solver.engine import Engine, default_engine
from solver.explain import detect
from solver.game.actions import Action
from solver.game.errors import InputError
from solver.game.position import Position
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SEATS, Seat, left_of
from solver.notation.record import Game, Hand
from solver.results import Decision, OnProgress
from solver.support.workers import Halt, workers
from trainer.review.gaps import gap_notes, is_gradable
from trainer.review.hindsight import look_back, with_grade
from trainer.review.praise import best_of, shortlist
from trainer.review.report import GameReview, HandReview, Hindsight, Move
from trainer.review.scouting import with_evidence
from trainer.review.settings import Settings
from trainer.wording.hands import result, told_apart
from trainer.wording.prompts import scene
from trainer.wording.verdicts import why


def review_game(
    game: Game,
    settings: Settings | None = None,
    on_progress: Callable[[float], None] | None = None,
    *,
    engine: Engine | None = None,
) -> GameReview:
    """`on_progress` gets the fraction done, on the calling thread; raise from it to cancel."""
    settings, engine = settings or Settings(), engine or default_engine()
    moves = [list_moves(hand) for hand in game.hands]
    wanted = [
        (number, index)
        for number, hand in enumerate(game.hands)
        for index, move in enumerate(moves[number])
        if settings.wants(game, move.position) and is_gradable(move, hand)
    ]
    # Early decisions take longest. With the quick ones last, no thread is left to finish alone.
    wanted.sort(key=lambda place: len(moves[place[0]][place[1]].position.plays))
    chosen = [moves[number][index] for number, index in wanted]
    played = [[] if hand.renege else [*each] for hand, each in zip(game.hands, moves, strict=True)]
    with workers(settings.threads) as aside:
        # Looking back is nearly all Python, so it fits into the time that the grades spend in kernels.
        looked = aside(partial(look_back, names=told_apart(game.players), engine=engine), played)
        graded = grade_moves(chosen, settings, on_progress, engine=engine, brief=True)
        for (number, index), move in zip(wanted, graded, strict=True):
            moves[number][index] = Move(move.position, move.action) if move.is_routine else move
        _add_praise(moves, settings, engine)
        hindsights = list(looked)
    scores = game.scores
    hands = tuple(
        _review_hand(game, number, moves[number], scores[number], hindsights[number], settings, engine)
        for number in range(len(moves))
    )
    return GameReview(game, hands, is_narrowed=bool(settings.player or settings.seat))


def _add_praise(moves: list[list[Move]], settings: Settings, engine: Engine) -> None:
    """To one move of each player, if any deserves it."""
    places = [(number, at) for number, hand in enumerate(moves) for at in range(len(hand))]
    unaided = [(number, at) for number, at in places if (number + 1, at) not in settings.helped]
    by_seat = [[(number, at) for number, at in unaided if moves[number][at].seat == seat] for seat in SEATS]
    with workers(settings.threads, can_travel=True) as spread:
        find = partial(best_of, settings=settings, engine=engine)
        found = list(spread(find, [shortlist([moves[number][at] for number, at in own]) for own in by_seat]))
    for own, best in zip(by_seat, found, strict=True):
        if best:
            number, at = own[best[0]]
            moves[number][at] = replace(moves[number][at], praise=best[1])


def list_moves(hand: Hand) -> list[Move]:
    return [Move(*step) for step in hand.sound.history()] if hand.sound else []


def grade_moves(
    moves: Sequence[Move],
    settings: Settings,
    on_progress: Callable[[float], None] | None = None,
    *,
    engine: Engine | None = None,
    brief: bool = False,
) -> list[Move]:
    """The same moves with their verdicts. Each is graded by itself on one thread, so no other can affect it.

    With `brief`, only an error has its reason measured on deals. The others' come from their figures.
    """
    graded: list[Move] = []
    go_on = Halt()
    with workers(settings.threads, can_travel=True) as spread:
        try:
            for move in spread(partial(_grade, engine or default_engine(), settings, go_on, brief), moves):
                graded.append(move)
                if on_progress:
                    on_progress(len(graded) / len(moves))
        finally:
            go_on.set()  # stops the grades under way, which the pool would wait for
    return graded


def judge(
    position: Position,
    played: Action | None,
    settings: Settings,
    on_progress: OnProgress | None = None,
    *,
    engine: Engine | None = None,
) -> Decision:
    """Every front's verdict on a decision of the seat on turn: one that it faces, or one where it chose `played`."""
    engine, view = engine or default_engine(), position.view(position.turn)
    effort = (settings.samples, settings.seed, settings.threads)
    if played is None:
        return engine.analyze(view, *effort, engine=settings.engine, progress=on_progress, reasons=settings.reasons)
    return engine.grade(view, played, *effort, engine=settings.engine, progress=on_progress, reasons=settings.reasons)


def _grade(engine: Engine, settings: Settings, go_on: Callable[..., None], brief: bool, move: Move) -> Move:
    check = go_on if settings.samples else None  # by default a grade is too brief to be worth stopping
    alone = replace(settings, threads=1, reasons=settings.reasons and not brief)
    try:
        decision = judge(move.position, move.action, alone, check, engine=engine)
    except InputError as error:  # no deal fits the record: a renege that no card has proved yet
        return replace(move, problem=error.cause)
    if len(decision.choices) == 1 and not decision.choice(move.action).is_unsettled:
        return move  # the missing cards left no choice after all
    view = move.position.view(move.seat)
    if brief and settings.reasons and decision.choice(move.action).grade.is_error:
        decision = engine.with_reasons(view, decision, settings.seed, brief=True)
    decision = replace(decision, reason=decision.reason or why(decision))
    move = with_evidence(replace(move, decision=decision), engine)
    if not move.is_error:
        return move
    themes = detect(engine.likeliest(view, move.action), decision.best.action, move.action)
    return replace(move, themes=themes, why=why(decision))


def _review_hand(
    game: Game,
    index: int,
    moves: list[Move],
    score: tuple[int, int],
    hindsight: Hindsight | None,
    settings: Settings,
    engine: Engine,
) -> HandReview:
    hand, names = game.hands[index], told_apart(game.players)
    after = hand.score_after(score)
    # A broken hand takes its dealer and rules from the nearest sound one.
    sound = [(other, found.position) for other, found in enumerate(game.hands) if found.position]
    other, position = min(sound, key=lambda found: abs(found[0] - index), default=(index, None))
    dealer, rules = (left_of(position.dealer, index - other), position.rules) if position else (0, STANDARD)
    win_before = _win_chance(engine, score, dealer, rules)
    gaps, discard_note = gap_notes([move for move in moves if settings.wants(game, move.position)], hand, names)
    gaps += dict.fromkeys(note for move in moves for note in move.what_if)
    next_dealer = hand.sound.next_dealer if hand.sound else dealer
    return HandReview(
        number=index + 1,
        hand=hand,
        moves=tuple(
            replace(m, scene=(*scene(m.position, names), *m.what_if)) if m.is_error or m.praise else m for m in moves
        ),
        score_before=score,
        score_after=after,
        win_before=win_before,
        win_after=_win_chance(engine, after, next_dealer, rules) if hand.is_finished else win_before,
        result=result(hand, names),
        hindsight=with_grade(hindsight, moves),
        notes=(*(alert.text for alert in hand.alerts(index + 1)), *hand.notes, *gaps, *filter(None, [discard_note])),
        discard_note=discard_note,
    )


def _win_chance(engine: Engine, score: tuple[int, int], dealer: Seat, rules: Rules) -> float | None:
    if rules.points or rules.point_race:
        return None
    winner = rules.winner(score)
    return round(engine.win_chance(score, dealer, rules), 4) if winner is None else float(winner == 0)
