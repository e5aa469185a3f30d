"""What a lesson says. Its figures, questions and worked deal are stored data, found under its id."""

from dataclasses import dataclass

from puzzles.course import Merit, figures
from puzzles.sayings import MYTHS, rules_of
from puzzles.sayings.advice import Advice
from solver.explain import Theme
from solver.game.actions import Action
from solver.game.rules import Rules
from trainer.wording import lessons as words


@dataclass(frozen=True, kw_only=True)
class Topic:
    """No text says how often anything happens. Such words are filled in from the figures, and so stay true."""

    id: str
    title: str
    saying: str
    text: tuple[str, ...]  # paragraphs
    hint: str  # the same whatever the answer

    @property
    def is_myth(self) -> bool:
        return self.id in MYTHS

    @property
    def command(self) -> str:
        return f"euchre learn {self.id}"

    def to_dict(self) -> dict[str, str]:
        """Enough to point to it."""
        return {"id": self.id, "title": self.title, "command": self.command}


@dataclass(frozen=True, kw_only=True)
class ReadingLesson(Topic):
    """One on reading the table. Its drill asks what is so, and not what to do."""

    # By the name of each contrast, a sentence with its `positions`, and its `likelier` and `other` chances.
    findings: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Lesson(Topic):
    """One on a decision. Its id is that of its saying."""

    truth: str = ""  # of a myth: what to do in its place
    where: str  # the positions measured, to follow "200 positions"
    is_toss_up: bool = False  # it is taught as a play to look for, and need not be right more often than wrong
    unless: str  # the exception, with {better} for how going against the lesson's point fares there
    counts_points: bool = False  # it holds only for the usual scoring
    is_general: bool = False  # where a narrower lesson fits an error too, that one is chosen
    principles: tuple[str, ...] = ()  # it can be opened by these names
    themes: tuple[Theme, ...] = ()  # and by these, which also decide between lessons that fit an error
    # By the name of a saying that is measured for it, a further piece of advice, and where that was measured.
    asides: tuple[tuple[str, str, str], ...] = ()

    @property
    def rules(self) -> Rules:
        return rules_of(self.id)

    @property
    def measured_asides(self) -> list[str]:
        return [f"“{saying}” {words.findings(figures()[name].usual, where)}" for name, saying, where in self.asides]

    @property
    def point(self) -> str:
        return self.truth or self.saying

    @property
    def merit(self) -> Merit:
        """Of its point, in the usual case."""
        return figures()[self.id].usual.merit(of_breaking=self.is_myth)

    @property
    def merit_of_exception(self) -> Merit:
        """Of going against its point there."""
        return figures()[self.id].exception.merit(of_breaking=not self.is_myth)

    @property
    def exception(self) -> str:
        return self.unless.format(better=words.BETTER[self.merit_of_exception])

    def saves(self, advice: Advice, best: Action, played: Action) -> bool:
        """Whether a reader would have taken `best` and not `played`. An exception counts only if it goes the other
        way, and never that of a myth: nobody who needed a saying is sent to the lesson that calls it wrong."""
        if advice.is_exception and (self.is_myth or not self.merit_of_exception.is_ahead):
            return False
        return advice.favours(played, best) if advice.is_exception or self.is_myth else advice.favours(best, played)
