"""Grading every unforced decision of a game from the view of the player who made it."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import partial
from threading import Event

from solver.engine import default_engine
from solver.game.cards import HAND_SIZE, SUIT_NAMES
from solver.game.errors import InputError
from solver.game.position import UNKNOWN, Phase
from solver.game.rules import STANDARD, Rules
from solver.game.seats import SIDE_NAMES, Seat, left_of, side_of
from solver.notation.record import Game, Hand
from solver.support.workers import workers
from solver.teaching.themes import detect
from trainer.review.hindsight import look_back
from trainer.review.report import GameReview, HandReview, Move
from trainer.review.settings import Settings

__all__ = ["Settings", "grade_moves", "is_gradable", "is_known", "list_moves", "review_game"]


def review_game(
    game: Game, settings: Settings | None = None, progress: Callable[[float], None] | None = None
) -> GameReview:
    """`progress` gets the fraction done, on the calling thread; raise from it to cancel."""
    settings = settings or Settings()
    moves = [list_moves(hand) for hand in game.hands]
    wanted = [
        (number, index)
        for number, hand in enumerate(game.hands)
        for index, move in enumerate(moves[number])
        if settings.wants(game, move.position) and is_gradable(move, hand)
    ]
    # Early decisions take longest. With the quick ones last, no thread is left to finish alone.
    wanted.sort(key=lambda place: len(moves[place[0]][place[1]].position.plays))
    graded = grade_moves([moves[number][index] for number, index in wanted], settings, progress)
    for (number, index), move in zip(wanted, graded, strict=True):
        moves[number][index] = move
    scores = game.scores
    hands = tuple(_review_hand(game, number, moves[number], scores[number], settings) for number in range(len(moves)))
    return GameReview(game, hands, is_narrowed=bool(settings.player or settings.seat))


def list_moves(hand: Hand) -> list[Move]:
    return [Move(*step) for step in hand.sound.history()] if hand.sound else []


def is_known(move: Move, hand: Hand) -> bool:
    """Whether the record shows what the player held and did. It may lack the card that a dealer went on to discard."""
    position = move.position
    if position.knows_hand(move.seat):
        return move.action != UNKNOWN
    lacks_discard = move.seat == position.dealer and hand.sound is not None and hand.sound.discard == UNKNOWN
    return lacks_discard and position.phase is Phase.BID and len(position.hands[move.seat]) == HAND_SIZE - 1


def is_gradable(move: Move, hand: Hand) -> bool:
    return is_known(move, hand) and len(move.position.legal_actions()) > 1


def grade_moves(
    moves: Sequence[Move], settings: Settings, progress: Callable[[float], None] | None = None
) -> list[Move]:
    """The same moves with their verdicts. Each is graded by itself on one thread, so no other can affect it."""
    graded: list[Move] = []
    abandoned = Event()

    def go_on(*_: object) -> None:
        if abandoned.is_set():
            raise CancelledError

    with workers(settings.threads) as spread:
        try:
            for move in spread(partial(_grade, settings, go_on), moves):
                graded.append(move)
                if progress:
                    progress(len(graded) / len(moves))
        finally:
            abandoned.set()  # stops the grades under way, which the pool would wait for
    return graded


def _grade(settings: Settings, go_on: Callable[..., None], move: Move) -> Move:
    from solver.teaching.reasons import reason

    view = move.position.view(move.seat)
    check = go_on if settings.samples else None  # by default a grade is too brief to be worth stopping
    try:
        decision = default_engine().grade(
            view, move.action, settings.samples, settings.seed, 1, engine=settings.engine, progress=check
        )
    except InputError as error:  # no deal fits the record: a renege that no card has proved yet
        return replace(move, problem=error.cause)
    move = replace(move, decision=decision)
    if not move.is_error:
        return move
    return replace(move, themes=detect(view, decision.best.action, move.action), why=reason(decision, move.action))


def _review_hand(game: Game, index: int, moves: list[Move], score: tuple[int, int], settings: Settings) -> HandReview:
    hand, names = game.hands[index], game.players
    after = hand.score_after(score)
    # A broken hand takes its dealer and rules from the nearest sound one.
    sound = [(other, found.position) for other, found in enumerate(game.hands) if found.position]
    other, position = min(sound, key=lambda found: abs(found[0] - index), default=(index, None))
    dealer, rules = (left_of(position.dealer, index - other), position.rules) if position else (0, STANDARD)
    win_before = _win_chance(score, dealer, rules)
    unknown = [move for move in moves if settings.wants(game, move.position) and not is_known(move, hand)]
    discard_note = _discard_note(unknown, moves, names)
    return HandReview(
        number=index + 1,
        hand=hand,
        moves=tuple(moves),
        score_before=score,
        score_after=after,
        win_before=win_before,
        win_after=_win_chance(after, left_of(dealer), rules) if hand.is_finished else win_before,
        result=_result(hand, names),
        hindsight=None if hand.renege else look_back(moves, names),
        notes=(*_renege_note(hand), *hand.notes, *_gaps(unknown, moves, names), *filter(None, [discard_note])),
        discard_note=discard_note,
    )


def _win_chance(score: tuple[int, int], dealer: Seat, rules: Rules) -> float | None:

    if rules.points:
        return None
    winner = rules.winner(score)
    return round(default_engine().win_chance(score, dealer, rules), 4) if winner is None else float(winner == 0)


def _result(hand: Hand, names: Sequence[str]) -> str:
    position = hand.sound
    if position is None:
        return "This hand could not be read, and is left out of the score."
    if position.contract is None:
        return "Everyone passed, and the hand was thrown in." if hand.is_finished else "The bidding was not finished."
    maker, trump, alone, _ = position.contract
    call = f"{names[maker]} made {SUIT_NAMES[trump]} trump{' alone' if alone else ''}"
    if hand.renege:
        gainers = SIDE_NAMES[1 - side_of(hand.renege.seat)]
        return f"{call}, and {names[hand.renege.seat]} reneged: {position.rules.renege} to {gainers}."
    if hand.conceded:
        gainers = SIDE_NAMES[side_of(maker) ^ (hand.conceded < 0)]
        return f"{call}; the play is not all recorded, but it gave {abs(hand.conceded)} to {gainers}."
    if position.maker_tricks is None:
        return f"{call}; the hand was not played out."
    points = position.points(maker)
    took = f"took {position.maker_tricks}" if points > 0 else f"was euchred with {position.maker_tricks}"
    return f"{call} and {took}: {abs(points)} to {SIDE_NAMES[side_of(maker) ^ (points < 0)]}."


def _renege_note(hand: Hand) -> list[str]:
    if hand.renege is None:
        return []
    return [f"Renege. {hand.renege.cause} If that is a typo in the record, correct it; nothing after it is graded."]


def _discard_note(unknown: list[Move], moves: list[Move], names: Sequence[str]) -> str:
    """For a dealer of whom the record lacks nothing but the discard."""
    missed = [move for move in unknown if move.seat == move.position.dealer]
    if [move.position.phase for move in missed] != [Phase.DISCARD]:
        return ""
    seat = missed[0].seat
    is_guessed = any(move.seat == seat and not move.position.knows_hand(seat) for move in moves if move.decision)
    bid = ", and the bid is graded with one card unknown" if is_guessed else ""
    return f"{names[seat]}'s discard is not in the record, so it is not graded{bid}."


def _gaps(unknown: list[Move], moves: list[Move], names: Sequence[str]) -> list[str]:
    """What else could not be graded, and why."""
    hidden = {move.seat for move in unknown if move.position.phase is not Phase.DISCARD}
    whose = ", ".join(names[seat] for seat in sorted(hidden))
    notes = [f"Not graded, since the record does not show their whole hand: {whose}."] if hidden else []
    return notes + [
        f"{names[move.seat]}'s {move.label} in {move.moment} is not graded. {move.problem}"
        for move in moves
        if move.problem
    ]
