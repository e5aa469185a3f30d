"""This version's site beside another's: the same games reviewed on each, in turns."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from solver.notation.handfile.writer import write_game
from trainer.bench.figure import Figure
from trainer.bench.speed.against import GAMES, environment, versions
from trainer.bench.speed.review import club_game
from trainer.bench.speed.site import PATIENCE_MS, time_review
from trainer.bench.speed.timing import run_euchre
from trainer.web import headless

_NAME = "Site, reviews against that version's"


def against_site(folder: Path, records: Path | None = None) -> Iterator[Figure]:
    """The games are the files in `records`, or else between club players."""
    if (chromium := headless.find_chromium()) is None:
        yield Figure(_NAME, "not measured: it needs Playwright and Chromium")
        return
    with tempfile.TemporaryDirectory() as name, headless.hosting(scratch := Path(name)) as host:
        for number, version in enumerate(versions(folder)):
            run_euchre("site", str(scratch / str(number)), environment=environment(version, scratch))
        first, *games = (scratch / f"game-{seed}.txt" for seed in range(1 + GAMES))
        for seed, file in enumerate((first, *games)):
            file.write_text(write_game(club_game(seed)), encoding="utf-8")
        if records:
            games = sorted(filter(Path.is_file, records.iterdir())) if records.is_dir() else [records]
        with headless.launch(chromium) as browser:
            pages = browser.new_page(), browser.new_page()
            for page in pages:
                page.set_default_timeout(PATIENCE_MS)
            times = [
                [time_review(page, f"{host}{number}/", file) for number, page in enumerate(pages)]
                for file in (first, *games)
            ]
    before, now = map(sum, zip(*times[1:], strict=True))  # the first also waits for the download
    yield Figure("Site, those reviews", now, "s")
    yield Figure(_NAME, before / now, "x", at_least=3)
