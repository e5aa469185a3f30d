"""A Chromium with no window, for the benchmark, the tests and the screenshots. Players never need it."""

import importlib.util
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def find_chromium() -> str | None:
    """The one named by EUCHRE_BROWSER, or one on the PATH. None without it, or without Playwright to drive it."""
    if importlib.util.find_spec("playwright") is None:
        return None
    named = os.environ.get("EUCHRE_BROWSER")
    return next(filter(None, map(shutil.which, [named] if named else _NAMES)), None)


@contextmanager
def launch(chromium: str) -> Iterator["Browser"]:
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=_OFFLINE) as browser,
    ):
        yield browser
