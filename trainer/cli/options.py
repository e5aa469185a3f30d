"""Options that several commands share. Use them as `seed: Seed = 0`."""

from enum import StrEnum
from typing import Annotated

import typer

MAX_SAMPLES = 100_000_000


class EngineName(StrEnum):
    FULL = "full"
    OPEN = "open"


Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Seed = Annotated[int, typer.Option(min=0, max=2**63 - 1, metavar="N", help="Another seed samples other deals.")]
Samples = Annotated[
    int | None,
    typer.Option(min=1, max=MAX_SAMPLES, metavar="N", help="Deals to sample. By default, until the answer is clear."),
]
Threads = Annotated[int | None, typer.Option(min=1, max=256, metavar="N", help="By default, one for each core.")]
Engine = Annotated[EngineName, typer.Option(help="'open' ranks the choices with all cards face up only.")]
# Read it with solver.notation.table.parse_rules.
HouseRules = Annotated[
    str | None,
    typer.Option("--rules", metavar="RULES", help="no-stick, canadian, loner-lead-left, to=N, renege=N, points."),
]
