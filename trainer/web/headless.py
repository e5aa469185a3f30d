"""A Chromium with no window and a plain web host, for the benchmark, the tests and the screenshots."""

import importlib.util
import os
import shutil
import signal
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserContext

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


def options(chromium: str) -> dict[str, Any]:
    return {"executable_path": chromium, "args": _OFFLINE}


@contextmanager
def launch(chromium: str) -> Iterator["Browser"]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, playwright.chromium.launch(**options(chromium)) as browser:
        yield browser


@contextmanager
def launch_with_profile(chromium: str, folder: Path) -> Iterator["BrowserContext"]:
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(folder, **options(chromium)) as context,
    ):
        yield context


@contextmanager
def undriven(chromium: str, profile: Path, address: str, *flags: str) -> Iterator[int]:
    """Keeps a page open, with no tools attached to it, and gives the browser's process group."""
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []  # it will not start otherwise
    command = [chromium, "--headless", "--remote-debugging-port=0", f"--user-data-dir={profile}", *_OFFLINE, *as_root]
    # In a group of its own, since the program may be a script that starts the real one.
    with subprocess.Popen([*command, *flags, address], stderr=subprocess.DEVNULL, process_group=0) as browser:
        try:
            yield browser.pid
        finally:
            os.killpg(browser.pid, signal.SIGKILL)


class FileHandler(SimpleHTTPRequestHandler):
    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed
            super().handle()

    def log_message(self, *_: object) -> None:
        pass


class _FileHost(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def hosting(folder: Path, handler: type[FileHandler] = FileHandler, port: int = 0) -> Iterator[str]:
    """Serves the files on loopback, with no compression and no special headers, and gives the address."""
    with _FileHost(("127.0.0.1", port), partial(handler, directory=str(folder))) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()
