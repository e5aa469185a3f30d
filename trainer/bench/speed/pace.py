"""The same deals wherever the engine runs, to set the browser beside this computer."""

from time import perf_counter

from solver.engine import default_engine
from trainer.bench.positions import decisions

POSITIONS, DEALS = 12, 4096


def pace() -> list[float]:
    """The seconds that each analysis takes on one thread, reasons and all."""
    engine, times = default_engine(), []
    for position in decisions(POSITIONS):
        engine.model.forget()
        start = perf_counter()
        engine.analyze(position, DEALS, threads=1)
        times.append(perf_counter() - start)
    return times
