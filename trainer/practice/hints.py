"""A hint names the idea that a question turns on, and not the answer. Loads no engine."""

from puzzles.course import lesson_of
from puzzles.kinds import Kind
from puzzles.puzzle import Puzzle
from solver.explain.principles import PRINCIPLES
from solver.game.cards import NO_TRUMP
from solver.game.position import Position
from trainer.practice.lessons import LESSONS, lesson_saving

_GENERAL = {
    Kind.BID: "Count your tricks with each suit that you may name, and ask what happens if you pass.",
    Kind.DISCARD: "How many suits will you have left, and which side cards can win a trick?",
    Kind.LEAD: "Who called, which trumps are still out, and where will your side's tricks come from?",
    Kind.PLAY: "Who is winning this trick, who is still to play, and what will each of your cards win later?",
    Kind.EXCHANGE: "Which five cards give the loner the best chance of taking every trick?",
}
_ANSWERING = "How many tricks can you take with no help, and what would your partner have added?"
_WITHOUT_TRUMP = "Nothing can be trumped. Which of your cards are the highest left, and who will have the lead?"


def hint(position: Position, puzzle: Puzzle | None) -> str:
    """`puzzle` is None for a question that has not been judged yet."""
    if puzzle is not None:
        if puzzle.id in lesson_of():
            return LESSONS[lesson_of()[puzzle.id]].hint
        for name in puzzle.decision.choice(puzzle.tempting).principles:
            if name in PRINCIPLES:
                return PRINCIPLES[name].hint
        if lesson := lesson_saving(position, puzzle.decision.best.action, puzzle.tempting):
            return lesson.hint
    if position.is_answering:
        return _ANSWERING
    kind = Kind.from_position(position)
    return _WITHOUT_TRUMP if position.trump == NO_TRUMP and kind is not Kind.EXCHANGE else _GENERAL[kind]
