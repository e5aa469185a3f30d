"""The dealer's discard."""

from solver.explain import Theme
from trainer.practice.lessons.lesson import Lesson

LESSONS = (
    Lesson(
        id="make-a-void",
        title="Making a void",
        saying="Discard to leave yourself void in a suit.",
        text=(
            "A small trump wins a trick only when you cannot follow suit. Throw your only card of a suit, and you can "
            "trump the first time that it is led.",
            "Best of all is to come down to trump and one other suit. Once trumps are gone, the second card of that "
            "suit may win too.",
        ),
        where="with a lone side card below the ace, and two or more of another side suit",
        unless="A lone ace can win a trick, and leaves you void once it is played. Keeping it is {better}.",
        hint="Voids: how many suits will you have left, and which side cards can win a trick?",
        principles=("make-a-void", "two-suits", "keep-the-ace", "void-next"),
        themes=(Theme.DISCARD,),
    ),
    Lesson(
        id="discard-lowest",
        title="Throwing the lowest card",
        saying="Always discard your lowest card.",
        truth="Discard your only card of a suit, even if you hold a lower one.",
        text=(
            "It feels wrong to throw a king and keep a nine. But a lone king falls under the ace, and while you hold "
            "it you must follow suit instead of trumping.",
            "Shape comes before size. Keep the two cards of one suit, and throw the odd one.",
        ),
        where="in which the lowest card is not alone in its suit, and a higher one below the ace is",
        unless="With no void to make but by throwing an ace, throwing the lowest card is {better}.",
        hint="Shape or size: which discard lets you trump something?",
        principles=("discard-low", "keep-trumps"),
    ),
)
