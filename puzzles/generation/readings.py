"""Finding the questions on reading the table in self-play, and measuring what each lesson's clue is worth."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from puzzles.generation.probes import CONTRASTS, PROBES, Probe
from puzzles.generation.self_play import decisions
from puzzles.readings import Ask, Contrast, Readings, TableQuestion, Unit
from solver.engine import default_engine
from solver.explain import Scene
from solver.game.position import Phase, Position
from solver.results import DIGITS, Reading

MEASURED = 60  # positions, for each figure


def with_chances(question: TableQuestion, reading: Reading) -> TableQuestion:
    seats, at = reading.seats, question.scene
    if question.ask is Ask.HOLDS:
        chances = [seats[seat].cards[card] for seat, card in question.pairs]
        chances += [reading.buried(question.cards[0])] * (len(question.seats) == len(seats))
    elif question.ask is Ask.LACKS:
        chances = [seats[seat].void[at.suit_of(card)] for seat, card in question.pairs]
    else:
        trumps = seats[question.seats[0]].trumps
        chances = [sum(trumps[: question.least]), sum(trumps[question.least :])]
    return replace(question, chances=tuple(round(chance, DIGITS) for chance in chances))


class _Needs:
    """One lesson's. No place holds over half of the answers, nor over a quarter for any one kind of question."""

    def __init__(self, name: str, size: int) -> None:
        self.unit, self.size = Unit(contrasts=dict.fromkeys(CONTRASTS.get(name, ()), Contrast())), size
        self.taken: Counter[object] = Counter()

    @staticmethod
    def _kind(question: TableQuestion, answer: int) -> object:
        return question.ask, len(question.seats), answer

    def has_room(self, probe: Probe) -> bool:
        answer = probe.question.answer if probe.expected is None else probe.expected
        is_spread = (
            self.taken[answer] <= self.size / 2 and self.taken[self._kind(probe.question, answer)] <= self.size / 4
        )
        return is_spread and len(self.unit.rows) <= self.size

    def offer(self, probe: Probe, read: Callable[[], Reading]) -> bool:
        if not self.has_room(probe):
            return False
        question = probe.question
        if probe.expected is not None:
            question = with_chances(question, read())
            if not question.is_clear or question.answer != probe.expected:
                return False
        self.unit.rows[question.id] = question.to_row()
        self.taken.update([question.answer, self._kind(question, question.answer)])
        return True

    def measure(self, probe: Probe, read: Callable[[], Reading]) -> None:
        """Whether or not it makes a question, so that the figure is not flattered."""
        count, likelier, other = self.unit.contrasts[probe.contrast]
        if probe.expected is not None and count < MEASURED:
            chances = with_chances(probe.question, read()).chances
            sums = likelier + chances[probe.expected], other + chances[1 - probe.expected]
            self.unit.contrasts[probe.contrast] = Contrast(count + 1, *(round(each, DIGITS) for each in sums))

    @property
    def is_met(self) -> bool:
        return len(self.unit.rows) > self.size and all(each[0] == MEASURED for each in self.unit.contrasts.values())


def _reader(position: Position) -> Callable[[], Reading]:
    return cache(lambda: default_engine().reading(position))


def _search(needs: _Needs, name: str, positions: list[Position], rng: random.Random) -> None:
    """One question from a game, and one position for each figure, so that no hand is met twice."""
    is_served, measured = False, {""}
    for position in positions:
        read = _reader(position)
        for probe in sorted(PROBES[name](Scene(position)), key=lambda _: rng.random()):
            if probe.contrast not in measured:
                needs.measure(probe, read)
                measured.add(probe.contrast)
            is_served = is_served or needs.offer(probe, read)


def fill(readings: Readings, size: int, max_games: int) -> Iterator[list[str]]:
    """Pauses after each game with the lessons that are short. A lesson keeps the questions that still suit it."""
    needs = {name: _Needs(name, size) for name in PROBES}
    for name, unit in readings.lessons.items():
        for old in map(unit.question, unit.rows) if name in needs else ():
            same = (probe for probe in PROBES[name](old.scene) if probe.question == replace(old, chances=()))
            if probe := next(same, None):
                needs[name].offer(probe, _reader(old.position))
    readings.lessons = {name: each.unit for name, each in needs.items()}
    for game in range(max_games):
        if not (short := [name for name, each in needs.items() if not each.is_met]):
            break
        rng = random.Random(f"readings:{readings.seed}:{game}")
        played = [each for each in decisions(rng, 0) if each.phase is Phase.PLAY and not Scene(each).is_alone]
        for name in short:
            _search(needs[name], name, played, rng)
        yield short
    for unit in readings.lessons.values():
        unit.worked = next(iter(unit.rows), "")
