"""What a lesson says. Its figures, puzzles and worked deal are stored data, found under its id."""

from dataclasses import dataclass

from puzzles.sayings import MYTHS
from puzzles.sayings.advice import Advice
from solver.explain import Theme
from solver.game.actions import Action


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """The text has no measured figure in it, and a test holds its claims to those that are stored."""

    id: str  # that of its saying
    title: str
    saying: str
    truth: str = ""  # of a myth: what to do in its place
    text: tuple[str, ...]  # paragraphs
    where: str  # the positions measured, to follow "200 positions"
    is_toss_up: bool = False  # the text says that it is wrong there about as often as right
    exception: str
    is_reversed: bool = True  # in the exception the opposite is more often right. Otherwise it is only closer.
    hint: str  # the same whether or not the saying holds
    counts_points: bool = False  # it holds only for the usual scoring
    is_general: bool = False  # where a narrower lesson fits an error too, that one is chosen
    principles: tuple[str, ...] = ()  # it can be opened by these names
    themes: tuple[Theme, ...] = ()  # and by these, which also decide between lessons that fit an error

    @property
    def is_myth(self) -> bool:
        return self.id in MYTHS

    @property
    def point(self) -> str:
        return self.truth or self.saying

    def advises(self, advice: Advice, action: Action) -> bool:
        """Whether a reader would take it. An exception that is only closer advises nothing.

        Nor does that of a myth: nobody who needed a saying is sent to the lesson that calls it wrong.
        """
        if advice.is_exception and (self.is_myth or not self.is_reversed):
            return False
        if not (advice.is_exception or self.is_myth):
            return action in advice.actions
        return action not in advice.actions and (advice.instead is None or action in advice.instead)

    @property
    def command(self) -> str:
        return f"euchre learn {self.id}"

    def to_dict(self) -> dict[str, str]:
        """Enough to point to it."""
        return {"id": self.id, "title": self.title, "command": self.command}
