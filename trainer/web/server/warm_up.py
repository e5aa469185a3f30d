"""Loading the engine in the background, so that the page opens at once and the puzzles work meanwhile."""

import threading
from collections.abc import Callable

from solver.engine import Engine
from solver.game.errors import InputError


class WarmUp:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.state = "loading"  # then "compiling" on the very first start, and at last "ready" or "failed"
        self.stopping = threading.Event()  # set on Ctrl-C
        self._over = threading.Event()
        self._fault = ""

    def start(self, notify: Callable[[str], None]) -> None:
        threading.Thread(target=self._run, args=[notify], name="warm-up", daemon=True).start()

    def wait(self) -> None:
        """Call this before the engine: a request that waited inside it instead would hold up Ctrl-C."""
        while not (self._over.wait(0.1) or self.stopping.is_set()):
            pass
        if self.state != "ready":
            raise InputError(self._fault or "The server is stopping.", "Start 'euchre serve' again.")

    def _run(self, notify: Callable[[str], None]) -> None:
        def note_compiling(message: str) -> None:
            self.state = "compiling"
            notify(message)

        try:
            self._engine.warm_up(note_compiling)
            self.state = "ready"
        except Exception as error:
            self.state, self._fault = "failed", f"The engine could not start. {error}"
        self._over.set()
        # Ctrl-C also ends the compiler, which is no fault to report.
        if self._fault and not self.stopping.wait(0.5):
            notify(self._fault)
