"""Working space for the kernels, of which each thread gets its own."""

import threading

from solver.kernels.layout import Activations, Batch, Inputs


class _Workspace(threading.local):
    def __init__(self) -> None:
        self.batch, self.inputs, self.activations = Batch.aligned(1), Inputs.new(), Activations.aligned(1)


WORKSPACE = _Workspace()
