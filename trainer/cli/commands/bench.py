"""`euchre bench`: how fast everything runs on this computer."""

from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from trainer.cli import options as o


class Area(StrEnum):
    """Each is a module of `trainer.bench.speed`, but for those in `_MODULES`."""

    SIGNATURE = "signature"
    SOLVER = "solver"
    ROLLOUTS = "rollouts"
    SAMPLING = "sampling"
    ANALYSIS = "analysis"
    VARIANTS = "variants"
    GAPS = "gaps"
    GRID = "grid"
    THREADS = "threads"
    STARTUP = "startup"
    REVIEW = "review"
    TRAINING = "training"
    WEB = "web"
    SITE = "site"
    EXPLOIT = "exploit"


_MODULES = {
    Area.SIGNATURE: "trainer.bench.signature",
    Area.TRAINING: "trainer.bench.speed.practice",
    Area.EXPLOIT: "trainer.bench.strength.exploit",
}


def bench(
    areas: Annotated[list[Area] | None, typer.Argument(metavar="AREA", help=f"Only these: {', '.join(Area)}.")] = None,
    reference: Annotated[
        Path | None,
        typer.Option(
            exists=True,
            dir_okay=False,
            metavar="SCRIPT",
            help="Also run a script that times solve_deals against a rival.",
        ),
    ] = None,
    against: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, metavar="FOLDER", help="Also time the version in that folder."),
    ] = None,
    records: Annotated[
        Path | None, typer.Option(exists=True, metavar="FOLDER", help="With --against: the games to review.")
    ] = None,
    forgotten: Annotated[
        list[Path] | None,
        typer.Option(exists=True, dir_okay=False, metavar="FILE", help="With --against: another hand told in part."),
    ] = None,
    long: Annotated[bool, typer.Option("--long", help="Check memory at ten million samples, not one million.")] = False,
    as_json: o.Json = False,
) -> None:
    """Measure speed and memory on this computer.

    All areas together take about a quarter of an hour. Close other programs first. The area exploit
    trains a player against the engine, and runs only when it is named.
    """
    from itertools import chain

    from trainer.bench.speed.against import against_version
    from trainer.bench.speed.site_against import against_site
    from trainer.bench.speed.solver import against_reference
    from trainer.bench.speed.startup import long_run_memory
    from trainer.cli.render.terminal import warm_engine
    from trainer.cli.streams import print_json

    warm_engine()
    areas = areas or [area for area in Area if area is not Area.EXPLOIT]
    runs = [against_reference(reference)] if reference else []
    runs += [against_version(against, records, forgotten or [])] if against else []
    runs += [against_site(against, records)] if against and Area.SITE in areas else []
    runs += [import_module(_MODULES.get(area, f"trainer.bench.speed.{area}")).measure() for area in areas]
    runs += [long_run_memory(10**7 if long else 10**6)] if Area.STARTUP in areas else []
    figures = []
    for figure in chain(*runs):
        figures.append(figure._asdict() | {"met": figure.is_met})
        if not as_json:
            print(figure, flush=True)
    if as_json:
        print_json({"figures": figures})
