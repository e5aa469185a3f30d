"""The browser front, measured against a real `euchre serve` on loopback."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException, HTTPResponse
from statistics import median
from typing import TYPE_CHECKING, Any

from solver.engine import default_engine
from solver.game.game import deal, next_deal
from solver.game.seats import NORTH, SOUTH
from solver.notation.handfile.writer import write_game
from solver.notation.record import Game
from solver.players.match import play_hand
from trainer.api.analyse.setups import setup_json
from trainer.api.context import Json
from trainer.api.limits import MAX_SAMPLES
from trainer.bench.figure import Figure
from trainer.web import headless
from trainer.web.server.app import ANALYSES_AT_ONCE

if TYPE_CHECKING:
    from playwright.sync_api import Page

HANDS = 20
CLIENTS = 20
ANSWERS_EACH = 5
PATIENCE = 120  # seconds, for any one thing
TAP_TARGET = 0.3

# Resolves, once the verdict is final, with the milliseconds from the tap to each of the first and the final frame.
_TIMED_TAP = """(code) => new Promise((resolve, reject) => {
  const advice = document.querySelector(".advice");
  const start = performance.now();
  const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const painted = () => nextFrame().then(() => performance.now() - start);
  let first;
  new MutationObserver(() => {
    const { state } = advice.dataset;
    if (state === "failed") reject(new Error(advice.textContent));
    if (state === "rough" || state === "done") first ??= painted();
    if (state === "done") resolve(Promise.all([first, painted()]));
  }).observe(advice, { attributes: true });
  document.querySelector(`[data-key="deck ${code}"]`).click();
})"""


class _Client:
    def __init__(self, address: str) -> None:
        self.address = address
        self._host = address.split("/")[2]

    @contextmanager
    def open(self, route: str, body: Json | str | None = None) -> Iterator[HTTPResponse]:
        """Leaving the block hangs up."""
        data = json.dumps(body) if isinstance(body, dict) else body
        with closing(HTTPConnection(self._host, timeout=PATIENCE)) as connection:
            connection.request(
                "GET" if data is None else "POST", f"/api/{route}", data, {"Content-Type": "application/json"}
            )
            with connection.getresponse() as response:
                if response.status != 200:
                    raise HTTPException(f"{route}: {response.status} {response.read()!r}")
                yield response

    def call(self, route: str, body: Json | str | None = None) -> Any:
        """The reply, or the last line of a job's."""
        with self.open(route, body) as response:
            reply = json.loads(response.read().splitlines()[-1])
        if "error" in reply:
            raise HTTPException(reply["error"])
        return reply

    def wait_for(self, field: str, value: object) -> float:
        start = time.perf_counter()
        while self.call("status")[field] != value:
            if time.perf_counter() - start > PATIENCE:
                raise TimeoutError(f"The server's {field} never became {value}.")
            time.sleep(0.01)
        return time.perf_counter() - start


def measure() -> Iterator[Figure]:
    rng = random.Random(0)
    views = [setup_json(deal(rng, number % 4), SOUTH) or {} for number in range(HANDS)]
    setups = [{**view, "actions": None} for view in views]
    with _served() as client:
        client.wait_for("engine", "ready")
        client.call("analyze", setups[0])
        yield from _first_verdicts(client, setups)
        yield from _on_screen(client, setups)
        yield from _during_review(client, setups, sample_record(rng))
        yield from _abandoned(client, setups)
        yield from _crowd(client, setups)


@contextmanager
def _served() -> Iterator[_Client]:
    command = [sys.executable, "-m", "trainer.cli", "serve", "--port", "0", "--no-browser"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(command, env={**os.environ, "EUCHRE_HOME": home}, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            assert server.stdout is not None
            yield _Client(server.stdout.readline().split()[-1])
        finally:
            server.terminate()


def _first_verdict(client: _Client, setup: Json) -> float:
    """The two requests that the page makes after a tap."""
    start = time.perf_counter()
    with client.open("analyze", client.call("position", setup)["question"]) as response:
        if "verdict" not in json.loads(response.readline()):
            raise HTTPException("No verdict came.")
        return time.perf_counter() - start


def _first_verdicts(client: _Client, setups: list[Json]) -> Iterator[Figure]:
    slowest = max(_first_verdict(client, setup) for setup in setups)
    yield Figure(f"First verdict from the server, slowest of {HANDS}", slowest, "s", at_most=TAP_TARGET)


def time_tap(page: "Page", address: str, setup: Json) -> list[float]:
    """The seconds from tapping the up-card to the first verdict on screen, and to the final one."""
    page.goto(f"{address}#analyse?hand={'.'.join(setup['hand'])}&seat={setup['seat']}")
    page.locator(".deck").wait_for()  # a handle on it would keep it in the page's memory
    page.wait_for_timeout(200)  # as a person would, for the deck to be drawn
    return [milliseconds / 1000 for milliseconds in page.evaluate(_TIMED_TAP, setup["upcard"])]


def _on_screen(client: _Client, setups: list[Json]) -> Iterator[Figure]:
    if (chromium := headless.find_chromium()) is None:
        yield Figure("Last tap to a verdict on screen", "not measured: it needs Playwright and Chromium")
        return
    with headless.launch(chromium) as browser:
        page = browser.new_page()
        first, final = zip(*(time_tap(page, client.address, setup) for setup in setups), strict=True)
    yield Figure("Last tap to a verdict on screen, median", median(first), "s", at_most=TAP_TARGET)
    yield Figure(f"Last tap to a verdict on screen, slowest of {HANDS}", max(first), "s", at_most=TAP_TARGET)
    yield Figure("Last tap to the refined verdict, median", median(final), "s")


def sample_record(rng: random.Random) -> str:
    """The hand file of a whole game, rules of thumb against the engine's policy."""
    hands = []
    position = deal(rng, NORTH, (0, 0))
    while True:
        position = play_hand(position, (default_engine().player("club"), default_engine().player("policy")), 0)
        hands.append(position)
        if (following := next_deal(rng, position)) is None:
            return write_game(Game.from_positions(hands))
        position = following


def _during_review(client: _Client, setups: list[Json], record: str) -> Iterator[Figure]:
    with ThreadPoolExecutor(1) as pool:
        review = pool.submit(client.call, "review", record)
        times: list[float] = []
        while not times or not review.done():
            times.append(_first_verdict(client, setups[len(times) % HANDS]))
            time.sleep(0.1)
        review.result()
    yield Figure("First verdict during a review, median", median(times), "s", at_most=TAP_TARGET)
    yield Figure("First verdict during a review, slowest", max(times), "s", at_most=1)


def _abandoned(client: _Client, setups: list[Json]) -> Iterator[Figure]:
    client.wait_for("jobs", 0)
    before, waits = client.call("status")["cancelled"], []
    for setup in setups[: ANALYSES_AT_ONCE + 1]:
        with client.open("analyze", {**setup, "samples": MAX_SAMPLES}) as response:
            response.readline()
        waits.append(client.wait_for("jobs", 0))
    left_running = len(waits) - (client.call("status")["cancelled"] - before)
    yield Figure(f"Abandoned analyses that ran to the end, of {len(waits)}", left_running, at_most=0)
    yield Figure("An abandoned analysis stops within", max(waits), "s", at_most=1)


def _crowd(client: _Client, setups: list[Json]) -> Iterator[Figure]:
    def visit(setup: Json) -> None:
        quiz = client.call("quizzes", {"count": ANSWERS_EACH})
        client.call("analyze", setup)
        while question := quiz["question"]:
            answer = {"number": question["number"], "action": question["table"]["legal"][0]["action"]}
            client.call(f"quizzes/{quiz['id']}/answer", answer)
            quiz = client.call(f"quizzes/{quiz['id']}/next", {})

    start = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        visits = [pool.submit(visit, setups[number % HANDS]) for number in range(CLIENTS)]
    elapsed, errors = time.perf_counter() - start, sum(each.exception() is not None for each in visits)
    lost = CLIENTS * ANSWERS_EACH - client.call("stats")["answers"]
    yield Figure(f"{CLIENTS} clients at once, an analysis and {ANSWERS_EACH} answers each", elapsed, "s")
    yield Figure(f"{CLIENTS} clients at once: errors", errors, at_most=0)
    yield Figure(f"{CLIENTS} clients at once: answers lost", lost, at_most=0, at_least=0)
