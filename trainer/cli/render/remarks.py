"""What a reader had to say about whole records. Every command gives it before anything else."""

from collections.abc import Iterable, Sequence
from typing import Any

from solver.notation.record import Alert, Game
from trainer.cli.streams import warn


class Remarks:
    def __init__(self, games: Iterable[Game] = ()) -> None:
        self._alerts: list[tuple[str | None, str, Alert]] = []
        self._notes: dict[tuple[str | None, str], None] = {}
        self._files: set[str | None] = set()
        for game in games:
            self.add(game)

    def add(self, game: Game, *more_notes: str, name: str = "") -> None:
        """`name` tells the game from others in its file."""
        self._files.add(game.file)
        self._alerts += [(game.file, name, alert) for alert in game.alerts]
        self._notes |= dict.fromkeys((game.file, note) for note in (*game.notes, *more_notes))

    def _placed(self, file: str | None, text: str) -> str:
        return f"{file}: {text}" if len(self._files) > 1 else text

    @property
    def alerts(self) -> list[str]:
        return [
            f"{name}: {alert.text}" if name else self._placed(file, alert.text) for file, name, alert in self._alerts
        ]

    @property
    def notes(self) -> list[str]:
        return [self._placed(*note) for note in self._notes]

    def to_dict(self) -> dict[str, Any]:
        alerts = [{"file": file, "game_name": name} | alert.to_dict() for file, name, alert in self._alerts]
        return {"alerts": alerts, "notes": self.notes}

    def warn(self) -> None:
        """For a command whose standard output is something else."""
        for line in (*self.alerts, *self.notes):
            warn(line)

    def show(self, read_as: Sequence[str] = ()) -> None:
        """`read_as` says a hand back, ahead of them."""
        from trainer.cli.render.drawing import prose
        from trainer.cli.render.terminal import console

        if read_as:
            console().print(prose(" ".join(["Read as:", *read_as]), "cyan"), "", sep="\n")
        rows = [*(prose(alert, "bold red") for alert in self.alerts), *(prose(note, "yellow") for note in self.notes)]
        if rows:
            console().print(*rows, "", sep="\n")
