"""A quiz: `start` one, then alternate `current` and `answer` until there is no question."""

import json
import random
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from datetime import timedelta
from enum import StrEnum
from sqlite3 import Connection, Row

from puzzles.kinds import Difficulty, Kind
from puzzles.puzzle import Puzzle
from puzzles.selection import Selection
from solver.engine import Engine, default_engine
from solver.explain import Theme
from solver.game.actions import Action, action_code, action_from_code
from solver.game.errors import InputError
from solver.game.position import Position
from solver.notation.handfile import writer
from solver.notation.handfile.parser import parse
from trainer.practice import answers, clock, picking, schedule
from trainer.practice.hints import hint
from trainer.practice.lessons import LESSONS
from trainer.practice.question import Feedback, Question, Source
from trainer.storage import DAMAGE, Progress

MAX_QUESTIONS = 1000
KEPT_FOR = timedelta(days=30)  # how long a quiz can be resumed; its answers are kept for ever


class Mode(StrEnum):
    MIXED = "mixed"  # puzzles from the bank, taking turns with mistakes that are due
    FRESH = "fresh"  # newly dealt positions; needs the engine
    MISTAKES = "mistakes"  # only the player's mistakes, the soonest due first


@dataclass(frozen=True)
class Plan:
    selection: Selection = field(default_factory=Selection)
    mode: Mode = Mode.MIXED
    count: int = 10
    seed: int | None = None  # None gives a different quiz each time
    samples: int | None = None  # for fresh positions and the player's own
    threads: int | None = None
    is_ended: bool = False  # the player has left it for its result

    @property
    def has_lookalikes(self) -> bool:
        """Whether hands on which the opposite is right are mixed in with those of the theme."""
        if self.mode is Mode.FRESH:
            return self.selection.theme in picking.OPPOSITES
        return self.mode is Mode.MIXED and self.selection.lesson is None and picking.is_mixed(self.selection)


@dataclass(frozen=True)
class Quiz:
    id: str
    plan: Plan
    question: Question | None  # None when the quiz is over, which is early if the puzzles ran out
    last: Feedback | None  # on the latest answer
    answered: int
    right: int
    cost: float


def start(progress: Progress, plan: Plan) -> str:
    """Returns the id of a new quiz. It is shorter than planned if fewer questions fit."""
    _check_count(plan.count)
    if plan.mode is Mode.FRESH and plan.selection.lesson:
        raise InputError("A lesson's puzzles are not newly dealt.", "Choose the lesson, or fresh hands.")
    if plan.mode is Mode.MISTAKES or plan.selection.lesson:  # mistakes are of any game, and a lesson has its own
        plan = replace(plan, selection=replace(plan.selection, is_british=False))
    if plan.mode is not Mode.MISTAKES and not picking.fitting(plan.selection):
        # The themes that come up only under house rules are in no puzzle, but may be among the player's mistakes.
        with progress.reading() as db:
            has_mistakes = picking.count_mistakes(db, plan.selection, 1)
        plan = replace(plan, mode=Mode.MISTAKES)
        if not has_mistakes:
            raise InputError("No puzzle fits all of those choices.", "Leave out the kind, theme, seat or difficulty.")
    with progress.writing() as db:
        if plan.mode is not Mode.FRESH:
            count = picking.count_mistakes if plan.mode is Mode.MISTAKES else picking.count_mixed
            plan = replace(plan, count=count(db, plan.selection, plan.count) or plan.count)
        return _insert(db, plan if plan.seed is not None else replace(plan, seed=secrets.randbits(31)))


def start_own(progress: Progress, decisions: Iterable[tuple[Position, Action | None]], plan: Plan | None = None) -> str:
    """A quiz on the player's own decisions, each with what was done at the table. Forced ones are left out.

    Of the plan, only the seed, the samples and the threads count.
    """
    rows = [
        (Source.OWN, writer.write(position.view(position.turn)), None if action is None else action_code(action))
        for position, action in decisions
        if schedule.can_ask(position, action)
    ][:MAX_QUESTIONS]
    if not rows:
        fix = "A question needs a known hand, up-card and earlier cards, with nothing supposed, and a choice to make."
        raise InputError("There is no decision to ask.", fix)
    with progress.writing() as db:
        quiz_id = _insert(db, replace(plan or Plan(), selection=Selection(), count=len(rows)))
        query = "INSERT INTO questions (quiz, number, source, hand, at_table) VALUES (?, ?, ?, ?, ?)"
        db.executemany(query, [(quiz_id, number, *row) for number, row in enumerate(rows, 1)])
        return quiz_id


def current(progress: Progress, quiz_id: str, engine: Engine | None = None, *, draw: bool = True) -> Quiz:
    """The quiz so far. Its question stays the same until it is answered. Without `draw`, no new one is chosen."""
    with progress.reading() as db, _explained():
        plan = _plan(db, quiz_id)
        answered, right, cost = db.execute(
            """SELECT count(*), total(is_right), total(loss) FROM questions JOIN answers ON answers.id = answer
            WHERE quiz = ?""",
            (quiz_id,),
        ).fetchone()
        previous, row = _row(db, quiz_id, answered), _row(db, quiz_id, answered + 1)
        last = _feedback(db, previous) if previous else None
        question = _question(row) if row and not plan.is_ended else None
    if draw and not (question or plan.is_ended) and answered < plan.count:
        row = _draw(progress, quiz_id, plan, answered + 1, engine or default_engine())
        question = _question(row) if row else None
    return Quiz(quiz_id, plan, question, last, answered, int(right), cost)


def end(progress: Progress, quiz_id: str) -> None:
    """No more questions are asked."""
    with progress.writing() as db, _explained():
        plan = replace(_plan(db, quiz_id), is_ended=True)
        db.execute("UPDATE quizzes SET plan = ? WHERE id = ?", (json.dumps(asdict(plan)), quiz_id))


def answer(progress: Progress, quiz_id: str, number: int, action: Action, engine: Engine | None = None) -> Feedback:
    """Store the answer to question `number`. If it was answered already, the first answer stands."""
    with progress.reading() as db, _explained():
        plan, row, previous = _plan(db, quiz_id), _row(db, quiz_id, number), _row(db, quiz_id, number - 1)
    if row is None or (previous and previous["answer"] is None):
        raise InputError(f"Question {number} has not been asked.", "Answer the questions in order.")
    puzzle = schedule.read_puzzle(row["puzzle"] or "") or _judge(row, action, plan, engine or default_engine())
    with progress.writing() as db, _explained():
        if (row := _row(db, quiz_id, number)) and row["answer"] is None:
            answer_id = answers.store(db, Source(row["source"]), puzzle, action, plan.selection.theme)
            db.execute(
                "UPDATE questions SET puzzle = ?, answer = ? WHERE quiz = ? AND number = ?",
                (puzzle.to_line(), answer_id, quiz_id, number),
            )
        row = _row(db, quiz_id, number)
        assert row is not None
        return _feedback(db, row)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except DAMAGE:
        raise InputError("This quiz is damaged.", "Start a new one. Your answers so far are kept.") from None


def _judge(row: Row, action: Action, plan: Plan, engine: Engine) -> Puzzle:
    """For a question with no stored values: one of the player's own decisions."""
    position = parse(row["hand"])
    position.apply(action)
    # Where the dealer's discard is not known, the pick-up at the table is what tells of the missing card.
    graded = action if position.knows_hand(position.turn) else _at_table(row) or action
    decision = engine.grade(position, graded, plan.samples, plan.seed or 0, plan.threads)
    other = decision.choices[1].action if action == decision.best.action else action
    return Puzzle.from_decision(position, decision, other, rating=None)


def _draw(progress: Progress, quiz_id: str, plan: Plan, number: int, engine: Engine) -> Row | None:
    rng = random.Random(f"{plan.seed}:{number}")
    is_other = number > 1 and plan.has_lookalikes and rng.random() < picking.LOOKALIKE_SHARE
    if plan.mode is Mode.FRESH:
        from puzzles.generation.fresh import deal_puzzle

        source, selection = Source.FRESH, picking.opposite(plan.selection) if is_other else plan.selection
        puzzle: Puzzle | None = deal_puzzle(selection, rng.getrandbits(48), plan.samples, plan.threads, engine=engine)
    else:
        with progress.reading() as db:
            rows = db.execute("SELECT puzzle FROM questions WHERE quiz = ?", (quiz_id,))
            asked = {Puzzle.id_in_line(row[0]) for row in rows}
            source, puzzle = Source.MISTAKE, None
            if plan.mode is Mode.MISTAKES or number % 2:
                puzzle = picking.draw_mistake(db, plan.selection, asked, only_due=plan.mode is Mode.MIXED)
            if puzzle is None and plan.mode is Mode.MIXED:
                source = Source.BANK
                puzzle = picking.draw_from_bank(db, plan.selection, asked, rng, lookalike=is_other)
                puzzle = puzzle or picking.draw_from_bank(db, plan.selection, asked, rng)
                if puzzle is None:
                    source, puzzle = Source.MISTAKE, picking.draw_mistake(db, plan.selection, asked, only_due=True)
    if puzzle is None:
        return None
    with progress.writing() as db:
        # If another request drew this question meanwhile, that one stands.
        query = "INSERT OR IGNORE INTO questions (quiz, number, source, hand, puzzle) VALUES (?, ?, ?, ?, ?)"
        db.execute(query, (quiz_id, number, source, puzzle.hand, puzzle.to_line()))
        return _row(db, quiz_id, number)


def _check_count(count: int) -> None:
    if not 1 <= count <= MAX_QUESTIONS:
        raise InputError(f"A quiz cannot have {count} questions.", f"Ask for 1 to {MAX_QUESTIONS}.")


def _insert(db: Connection, plan: Plan) -> str:
    quiz_id, now = secrets.token_hex(8), clock.now()
    db.execute("DELETE FROM quizzes WHERE started < ?", ((now - KEPT_FOR).timestamp(),))
    db.execute("INSERT INTO quizzes VALUES (?, ?, ?)", (quiz_id, now.timestamp(), json.dumps(asdict(plan))))
    return quiz_id


def _plan(db: Connection, quiz_id: str) -> Plan:
    row = db.execute("SELECT plan FROM quizzes WHERE id = ?", (quiz_id,)).fetchone()
    if row is None:
        raise InputError("There is no such quiz.", "Start a new one.")
    plan = json.loads(row[0])
    kind, theme, seat, difficulty = (plan["selection"][key] for key in ("kind", "theme", "seat", "difficulty"))
    lesson = plan["selection"].get("lesson")  # a quiz from before the course has none
    selection = Selection(
        kind and Kind(kind),
        theme and Theme(theme),
        seat,
        difficulty and Difficulty(difficulty),
        lesson and LESSONS[lesson].id,
        bool(plan["selection"].get("is_british")),
    )
    return Plan(**{**plan, "selection": selection, "mode": Mode(plan["mode"])})


def _row(db: Connection, quiz_id: str, number: int) -> Row | None:
    if not 1 <= number <= MAX_QUESTIONS:
        return None
    row: Row | None = db.execute("SELECT * FROM questions WHERE quiz = ? AND number = ?", (quiz_id, number)).fetchone()
    return row


def _question(row: Row) -> Question:
    puzzle, position = Puzzle.from_line(row["puzzle"]) if row["puzzle"] else None, parse(row["hand"])
    difficulty = puzzle.difficulty if puzzle else None
    return Question(row["number"], Source(row["source"]), position, difficulty, hint(position, puzzle))


def _feedback(db: Connection, row: Row) -> Feedback:
    feedback = answers.feedback(db, row["answer"], _question(row), Puzzle.from_line(row["puzzle"]))
    return replace(feedback, at_table=_at_table(row))


def _at_table(row: Row) -> Action | None:
    return action_from_code(row["at_table"]) if row["at_table"] else None
