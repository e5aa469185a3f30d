"""The site's memory over a long first visit.

A page of its own does the tapping. A browser that is driven from outside keeps a copy of every download to show.
"""

import os
import re
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from solver.notation.handfile.writer import write_game
from trainer.bench.figure import Figure
from trainer.bench.speed.review import club_game
from trainer.web import headless

REVIEWS, PATIENCE = 3, 600
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1"
_NAME = "Site, peak memory of the page and its worker, as a phone"
_PAGE = (
    '<!doctype html><iframe src="site/#analyse" width="390" height="844"></iframe>'
    '<script type="module" src="tour.js"></script>'
)


def peak_memory(chromium: str, folder: Path) -> Iterator[Figure]:
    """`folder` has the site in `site`."""
    if not Path("/proc/self/status").exists():
        yield Figure(_NAME, "measured only on Linux")
        return
    (folder / "tour.html").write_text(_PAGE, encoding="utf-8")
    (folder / "tour.js").write_bytes(Path(__file__).with_name("site_tour.js").read_bytes())
    for seed in range(REVIEWS):
        (folder / f"game-{seed}.txt").write_text(write_game(club_game(seed)), encoding="utf-8")
    done, reviewing, peaks = threading.Event(), threading.Event(), Counter[str]()

    class Handler(headless.FileHandler):
        def do_GET(self) -> None:
            if self.path == "/done":
                done.set()
            if self.path.startswith("/game-"):
                reviewing.set()
            super().do_GET()

    profile, deadline = folder / "touring", time.monotonic() + PATIENCE
    with (
        headless.hosting(folder, Handler) as host,
        headless.undriven(chromium, profile, f"{host}tour.html", f"--user-agent={IPHONE}") as group,
    ):
        while not done.wait(0.05) and time.monotonic() < deadline:
            for now in _renderers(group):
                own = now["RssAnon"] + now["RssShmem"] + now["VmSwap"]
                peaks |= Counter(own=own, all=now["VmRSS"], reviews=own * reviewing.is_set())
    if not done.is_set() or not peaks:
        yield Figure(_NAME, "not measured: the visit did not finish")
        return
    yield Figure(_NAME, peaks["own"] / 2**10, "MB", at_most=280)
    yield Figure("Site, the same from the first review on", peaks["reviews"] / 2**10, "MB", at_most=280)
    yield Figure("Site, the whole visit with Chromium's own code, which all tabs share", peaks["all"] / 2**10, "MB")


def _renderers(group: int) -> Iterator[Counter[str]]:
    """The sizes of each, in kB. The page and its workers share one."""
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.getpgid(int(process.name)) == group and b"--type=renderer" in (process / "cmdline").read_bytes():
                sizes = re.findall(r"(\w+):\s+(\d+) kB", (process / "status").read_text())
                yield Counter({name: int(size) for name, size in sizes})
