"""What a lesson says. Its figures, puzzles and worked deal are stored data, found under its id."""

from dataclasses import dataclass

from puzzles.sayings import MYTHS
from solver.explain import Theme


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """The text has no measured figure in it, and a test holds its claims to those that are stored."""

    id: str  # that of its saying
    title: str
    saying: str
    text: tuple[str, ...]  # paragraphs
    where: str  # the positions measured, to follow "200 positions"
    is_toss_up: bool = False  # the text says that it is wrong there about as often as right
    exception: str
    is_reversed: bool = True  # in the exception the opposite is more often right. Otherwise it is only closer.
    hint: str  # the same whether or not the saying holds
    principles: tuple[str, ...] = ()  # a mistake whose reason cites one of these leads here
    themes: tuple[Theme, ...] = ()  # and so does one of these habits

    @property
    def is_myth(self) -> bool:
        return self.id in MYTHS

    @property
    def command(self) -> str:
        return f"euchre learn {self.id}"

    def to_dict(self) -> dict[str, str]:
        """Enough to point to it."""
        return {"id": self.id, "title": self.title, "command": self.command}
