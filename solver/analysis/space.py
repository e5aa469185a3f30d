"""Working space for the kernels, of which each thread gets its own."""

import threading

from solver.kernels.layout import Inputs, Thought, Wave


class _Space(threading.local):
    def __init__(self) -> None:
        self.wave, self.inputs, self.thought = Wave.aligned(1), Inputs.new(), Thought.aligned(1)


SPACE = _Space()
